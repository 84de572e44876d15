package scene_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/mesh"
	"github.com/warren2d/warren/scene"
)

func ExampleMesh() {
	wedge, err := scene.NewMeshGeometry(scene.MeshData{Positions: []mgl32.Vec2{{0, 0}, {10, 0}, {0, 10}}})
	if err != nil {
		panic(err)
	}
	mesh := scene.NewMesh(nil, wedge)
	fmt.Println(mesh.Contains(mgl32.Vec2{8, 8}))
	wedge.EditPositions(1, 2)[0] = mgl32.Vec2{10, 9}
	wedge.EditPositions(2, 3)[0] = mgl32.Vec2{9, 10}
	fmt.Println(mesh.Contains(mgl32.Vec2{8, 8}))
	// Output:
	// false
	// true
}

func TestMeshesRefuseBadInput(t *testing.T) {
	three := []mgl32.Vec2{{0, 0}, {4, 0}, {0, 4}}
	g, _ := scene.NewMeshGeometry(scene.MeshData{Positions: three})
	version := (*mesh.Geometry)(g).Data().Version
	for want, data := range map[string]scene.MeshData{
		"index 1 of a mesh is 3": {Positions: three, Indices: []uint32{0, 3, 1}},
		"is 4294967295":          {Positions: three, Indices: []uint32{0, 1, math.MaxUint32}},
		"3 positions and 2 UVs":  {Positions: three, UVs: three[:2]},
		"whole shapes of 2":      {Positions: three, Topology: scene.LineList},
		"topology 9":             {Topology: 9},
		"over the limits":        {Positions: make([]mgl32.Vec2, scene.MaxMeshVertices+2)},
	} {
		if err := g.Set(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
	refuses(t, map[string]func(){
		"2 values":     func() { g.SetPositions(three[:2]) },
		"range 2 to 4": func() { g.EditUVs(2, 4) },
		"batch mode 3": func() { scene.NewMesh(nil, g).SetBatchMode(3) },
		"1 by 10":      func() { scene.NewMeshPlane(nil, 1, 0) },
		"at most":      func() { scene.NewPerspectiveMesh(nil, math.MaxInt32, math.MaxInt32) },
	})
	if (*mesh.Geometry)(g).Data().Version != version || !slices.Equal(g.Positions(), three) {
		t.Error("a refused call changed the geometry")
	}
}

func TestSharedGeometryUpdatesMeshesButDoesNotKeepThem(t *testing.T) {
	g, _ := scene.NewMeshGeometry(scene.MeshData{Positions: []mgl32.Vec2{{0, 0}, {4, 0}, {0, 4}}})
	kept, left, destroyed, dropped := scene.NewMesh(nil, g), scene.NewMesh(nil, g), scene.NewMesh(nil, g), weak.Make(scene.NewMesh(nil, g))
	left.SetGeometry(nil)
	destroyed.Destroy()
	runtime.GC()
	if dropped.Value() != nil {
		t.Error("the geometry keeps a dropped mesh alive")
	}
	for _, x := range []float32{9, 7} {
		g.EditPositions(1, 2)[0][0] = x
		if got := kept.ContentBounds(); got != geom.R(0, 0, x, 4) || !left.ContentBounds().Empty() {
			t.Errorf("bounds are %v and %v", got, left.ContentBounds())
		}
	}
	g.Positions()[1][0] = float32(math.NaN())
	g.SetPositions(g.Positions())
	if kept.ContentBounds() != (geom.Rect{}) || kept.Contains(mgl32.Vec2{1, 1}) {
		t.Errorf("a mesh that is not finite has the bounds %v", kept.ContentBounds())
	}
}

func TestMeshContains(t *testing.T) {
	// An L, with a triangle of no area across its gap.
	corners := []mgl32.Vec2{{0, 0}, {2, 0}, {0, 8}, {2, 6}, {8, 8}, {8, 6}, {8, 6}, {2, 0}}
	g, _ := scene.NewMeshGeometry(scene.MeshData{Positions: corners, Topology: scene.TriangleStrip})
	m := scene.NewMesh(nil, g)
	for i := range 100 {
		x, y := float32(i%10)-0.5, float32(i/10)-0.5
		if want := x > 0 && x < 8 && y > 0 && y < 8 && (x < 2 || y > 6); m.Contains(mgl32.Vec2{x, y}) != want {
			t.Errorf("%v, %v: want %v", x, y, want)
		}
	}
	if err := g.Set(scene.MeshData{Positions: corners, Topology: scene.LineStrip}); err != nil || m.Contains(mgl32.Vec2{1, 1}) || new(scene.Mesh).Contains(mgl32.Vec2{}) {
		t.Error("lines or an empty mesh contain a point", err)
	}
}

// A projection keeps lines straight, so the middle of the picture is where the diagonals cross.
func TestPerspectiveKeepsCornersAndDiagonals(t *testing.T) {
	d, p := rand.New(rand.NewPCG(3, 4)), scene.NewPerspectiveMesh(nil, 5, 5)
	for round := range 100 {
		c := [4]mgl32.Vec2{{0, 0}, {100, 0}, {100, 100}, {0, 100}}
		for i := range c {
			c[i] = c[i].Add(mgl32.Vec2{d.Float32() * 40, d.Float32() * 40})
		}
		if round%2 == 0 {
			c[1], c[3] = c[3], c[1] // seen from behind
		}
		p.SetCorners(c)
		at := p.Geometry().Positions()
		for i, vertex := range [...]int{0, 4, 24, 20} {
			way, off := c[(i+2)%4].Sub(c[i]).Normalize(), at[[...]int{6, 8, 18, 16}[i]].Sub(c[i])
			if at[vertex].Sub(c[i]).Len() > 1e-3 || mgl32.Abs(way[0]*off[1]-way[1]*off[0]) > 1e-3 {
				t.Fatalf("corner %d of %v is at %v, and its neighbour %v from it", i, c, at[vertex], off)
			}
		}
	}
	p.SetCorners([4]mgl32.Vec2{{0, 0}, {9, 9}, {9, 0}, {0, 9}})
	if !p.ContentBounds().Empty() {
		t.Errorf("crossed corners cover %v", p.ContentBounds())
	}
}

func TestZeroValuesOfMeshesAndPanels(t *testing.T) {
	var (
		plane  scene.MeshPlane
		rope   scene.MeshRope
		nine   scene.NineSliceSprite
		tiling scene.TilingSprite
	)
	stage, tex := scene.NewContainer(&plane, &rope, &nine, &tiling), filmStrip(1)[0]
	plane.SetTexture(tex)
	rope.SetPoints([]mgl32.Vec2{{0, 0}, {5, 0}})
	nine.SetWidth(7)
	nine.SetTexture(tex)
	tiling.SetTexture(tex)
	tiling.SetAnchor(1, 1)
	for i, want := range []geom.Rect{geom.R(0, 0, 1, 1), geom.R(0, -0.5, 5, 1), geom.R(0, 0, 7, 1), geom.R(-1, -1, 1, 1)} {
		if child := stage.ChildAt(i); child.Base().LocalBounds() != want || child != []scene.Node{&plane, &rope, &nine, &tiling}[i] {
			t.Errorf("%T has the bounds %v, want %v", child, child.Base().LocalBounds(), want)
		}
	}
}
