package edittest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

var geometryEdits = edits[*scene.MeshGeometry]{
	"EditPositions": func(d dice, g *scene.MeshGeometry) { copy(g.EditPositions(d.vertices(g)), d.scatter(3, 30)) },
	"EditUVs":       func(d dice, g *scene.MeshGeometry) { copy(g.EditUVs(d.vertices(g)), d.scatter(3, 2)) },
	"SetPositions":  func(d dice, g *scene.MeshGeometry) { g.SetPositions(d.shifted(g.Positions(), 20)) },
	"SetUVs":        func(d dice, g *scene.MeshGeometry) { g.SetUVs(d.shifted(g.UVs(), 0.3)) },
	"EditPositions, with NaN": func(d dice, g *scene.MeshGeometry) { // hides the mesh, or brings it back
		copy(g.EditPositions(0, min(len(g.Positions()), 1)), []mgl32.Vec2{{oneOf(d, 0, 0, float32(math.NaN()))}})
	},
}

var meshEdits = edits[*scene.Mesh]{
	"SetBatchMode":     func(d dice, m *scene.Mesh) { m.SetBatchMode(scene.BatchMode(d.IntN(3))) },
	"SetRepeatTexture": func(d dice, m *scene.Mesh) { m.SetRepeatTexture(d.oneIn(2)) },
}

// addMesh adds a kind that embeds a mesh.
func addMesh[N scene.Node](name string, make func(dice) N, mesh func(N) *scene.Mesh, own edits[N]) {
	addKind(name, make, own, through(meshEdits, mesh), through(through(geometryEdits, (*scene.Mesh).Geometry), mesh))
}

func init() {
	addShared("geometry", dice.sharedGeometry, geometryEdits)
	addMesh("mesh", newMesh, func(m *scene.Mesh) *scene.Mesh { return m }, edits[*scene.Mesh]{
		"SetTexture":          func(d dice, m *scene.Mesh) { m.SetTexture(d.texture()) },
		"Set":                 func(d dice, m *scene.Mesh) { d.fillGeometry(m.Geometry()) },
		"SetGeometry, shared": func(d dice, m *scene.Mesh) { m.SetGeometry(d.sharedGeometry()) },
		"SetGeometry": func(d dice, m *scene.Mesh) {
			m.SetGeometry(nil)
			d.fillGeometry(m.Geometry())
		},
	})

	type plane = *scene.MeshPlane
	newPlane := func(d dice) plane { return scene.NewMeshPlane(d.texture(), d.gridSide(), d.gridSide()) }
	addMesh("meshPlane", newPlane, func(p plane) *scene.Mesh { return &p.Mesh }, edits[plane]{
		"SetTexture": func(d dice, p plane) { p.SetTexture(d.texture()) },
		"Reset":      func(_ dice, p plane) { p.Reset() },
	})

	type rope = *scene.MeshRope
	newRope := func(d dice) rope { return scene.NewMeshRope(d.texture(), d.scatter(4, 30)) }
	addMesh("meshRope", newRope, func(r rope) *scene.Mesh { return &r.Mesh }, edits[rope]{
		"SetTexture":         func(d dice, r rope) { r.SetTexture(d.texture()) },
		"SetTextureScale":    func(d dice, r rope) { r.SetTextureScale(float32(d.IntN(3)) / 2) },
		"SetPoints":          func(d dice, r rope) { r.SetPoints(d.scatter(d.IntN(6), 30)) },
		"SetPoints, as many": func(d dice, r rope) { r.SetPoints(d.scatter(len(r.Points()), 30)) },
	})

	type perspective = *scene.PerspectiveMesh
	newPerspective := func(d dice) perspective { return scene.NewPerspectiveMesh(d.texture(), d.gridSide(), d.gridSide()) }
	addMesh("perspectiveMesh", newPerspective, func(p perspective) *scene.Mesh { return &p.Mesh }, edits[perspective]{
		"SetTexture": func(d dice, p perspective) { p.SetTexture(d.texture()) },
		"SetCorners": func(d dice, p perspective) {
			p.SetCorners([4]mgl32.Vec2{{d.between(0, 12), 0}, {30, d.between(0, 12)}, {d.between(5, 40), 30}, {0, d.between(15, 40)}})
		},
	})
}

func newMesh(d dice) *scene.Mesh {
	if d.oneIn(3) {
		return scene.NewMesh(d.texture(), d.sharedGeometry())
	}
	m := scene.NewMesh(d.texture(), nil)
	d.fillGeometry(m.Geometry())
	return m
}

func (d dice) sharedGeometry() *scene.MeshGeometry { return &d.shared.geometries[d.IntN(2)] }

// gridSide gives grids on both sides of the size that takes a draw.
func (d dice) gridSide() int { return oneOf(d, 2, 5, 40, 40) }

func (d dice) fillGeometry(g *scene.MeshGeometry) {
	// No lines: frames are compared across back ends, which choose different pixels for a slanted one.
	n, topology := 6*d.IntN(4), oneOf(d, scene.TriangleList, scene.TriangleStrip, scene.PointList)
	must(g.Set(scene.MeshData{Positions: d.scatter(n, 30), UVs: d.scatter(n, 1.5), Topology: topology}))
}

// vertices returns a range of up to three.
func (d dice) vertices(g *scene.MeshGeometry) (first, end int) {
	first = d.IntN(len(g.Positions()) + 1)
	return first, min(first+3, len(g.Positions()))
}

// shifted returns a copy of points that are all moved one way.
func (d dice) shifted(points []mgl32.Vec2, most float32) []mgl32.Vec2 {
	by := mgl32.Vec2{d.between(-most, most), d.between(-most, most)}
	moved := make([]mgl32.Vec2, len(points))
	for i, p := range points {
		moved[i] = p.Add(by)
	}
	return moved
}
