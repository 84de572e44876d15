package edittest

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

func init() {
	kinds = append(kinds,
		kind{"mesh", func(d dice) scene.Node {
			m := scene.NewMesh(d.texture(), nil)
			d.fillGeometry(m.Geometry())
			return m
		}, func(d dice, n scene.Node) {
			switch m := n.(*scene.Mesh); d.IntN(8) {
			case 0:
				m.SetGeometry(nil)
				fallthrough
			case 1:
				d.fillGeometry(m.Geometry())
			default:
				editMesh(d, m)
			}
		}},
		kind{"meshPlane", func(d dice) scene.Node { return scene.NewMeshPlane(d.texture(), d.gridSide(), d.gridSide()) }, func(d dice, n scene.Node) {
			if p := n.(*scene.MeshPlane); d.oneIn(4) {
				p.SetTexture(d.texture())
			} else {
				editMesh(d, &p.Mesh)
			}
		}},
		kind{"meshRope", func(d dice) scene.Node { return scene.NewMeshRope(d.texture(), d.scatter(4, 30)) }, func(d dice, n scene.Node) {
			switch r := n.(*scene.MeshRope); d.IntN(4) {
			case 0:
				r.SetTextureScale(float32(d.IntN(3)) / 2)
			case 1:
				editMesh(d, &r.Mesh)
			default:
				r.SetPoints(d.scatter(d.IntN(6), 30))
			}
		}},
		kind{"perspectiveMesh", func(d dice) scene.Node { return scene.NewPerspectiveMesh(d.texture(), d.gridSide(), d.gridSide()) }, func(d dice, n scene.Node) {
			if p := n.(*scene.PerspectiveMesh); d.oneIn(2) {
				p.SetCorners([4]mgl32.Vec2{{d.between(0, 12), 0}, {30, d.between(0, 12)}, {d.between(5, 40), 30}, {0, d.between(15, 40)}})
			} else {
				editMesh(d, &p.Mesh)
			}
		}},
	)
}

// gridSide gives grids on both sides of the size that takes a draw.
func (d dice) gridSide() int { return [...]int{2, 5, 40, 40}[d.IntN(4)] }

func (d dice) scatter(n int, side float32) []mgl32.Vec2 {
	points := make([]mgl32.Vec2, n)
	for i := range points {
		points[i] = mgl32.Vec2{d.between(0, side), d.between(0, side)}
	}
	return points
}

func (d dice) fillGeometry(g *scene.MeshGeometry) {
	// No lines: frames are compared across back ends, which choose different pixels for a slanted one.
	n, topology := 6*d.IntN(4), [...]scene.Topology{scene.TriangleList, scene.TriangleStrip, scene.PointList}[d.IntN(3)]
	if err := g.Set(scene.MeshData{Positions: d.scatter(n, 30), UVs: d.scatter(n, 1.5), Topology: topology}); err != nil {
		panic(err)
	}
}

func editMesh(d dice, m *scene.Mesh) {
	g := m.Geometry()
	first := d.IntN(len(g.Positions()) + 1)
	end := min(first+3, len(g.Positions()))
	switch d.IntN(12) {
	case 0, 1:
		m.SetTexture(d.texture())
	case 2, 3:
		m.SetBatchMode(scene.BatchMode(d.IntN(3)))
	case 4:
		m.SetRepeatTexture(d.oneIn(2))
	case 5, 6:
		copy(g.EditUVs(first, end), d.scatter(3, 2))
	case 7: // hides the mesh, or brings it back
		copy(g.EditPositions(0, min(end, 1)), []mgl32.Vec2{{[...]float32{0, 0, float32(math.NaN())}[d.IntN(3)]}})
	default:
		copy(g.EditPositions(first, end), d.scatter(3, 30))
	}
}
