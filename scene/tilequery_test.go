package scene_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// slopes returns a layer of 16-pixel cells whose tile 1 is a ramp, given anticlockwise, and whose tile 2
// is twice as tall, stretched, and has a box that sticks far out.
func slopes(grid scene.TileGrid) *scene.TileLayer {
	grid.Width, grid.Height = 16, 16
	ramp := scene.TileShape{Points: []mgl32.Vec2{{0, 16}, {16, 16}, {16, 8}}, Data: "ramp"}
	return scene.NewTileLayer(grid,
		scene.Tile{Texture: texture.Blank(16, 16), Shapes: []scene.TileShape{ramp}},
		scene.Tile{Texture: texture.Blank(8, 16), Size: mgl32.Vec2{16, 32}, Offset: mgl32.Vec2{1, 2}, Shapes: []scene.TileShape{scene.BoxShape(geom.R(-30, 2, 4, 6))}},
	)
}

func pointsOf(s scene.CellShape) (points []mgl32.Vec2) {
	for i := range s.Len() {
		points = append(points, s.Point(i))
	}
	return points
}

func TestShapesAreFlippedAsPicturesAre(t *testing.T) {
	everywhere := geom.R(-1e4, -1e4, 2e4, 2e4)
	for cell, want := range map[scene.Cell][]mgl32.Vec2{
		1:                                    {{32, 8}, {32, 16}, {16, 16}},
		1 | scene.FlipX:                      {{32, 16}, {16, 16}, {16, 8}},
		1 | scene.FlipY:                      {{16, 0}, {32, 0}, {32, 8}},
		1 | scene.FlipDiagonal | scene.FlipX: {{24, 16}, {16, 16}, {16, 0}},
		2:                                    {{-43, -10}, {-35, -10}, {-35, 2}, {-43, 2}},
		2 | scene.FlipDiagonal:               {{33, -58}, {33, -50}, {21, -50}, {21, -58}},
	} {
		l := slopes(scene.TileGrid{})
		l.SetCell(1, 0, cell)
		found := slices.Collect(l.ShapesIn(everywhere))
		if len(found) != 1 {
			t.Fatalf("cell %x has %d shapes", cell, len(found))
		}
		s := found[0]
		if !slices.Equal(pointsOf(s), want) || s.Bounds != geom.Around(want...) || s.Box != (len(want) == 4) || s.Cell != cell || s.At != image.Pt(1, 0) {
			t.Errorf("cell %x has %+v with the points %v, want %v", cell, s, pointsOf(s), want)
		}
	}
}

func TestQueriesFindWhatALookAtEveryCellDoes(t *testing.T) {
	d := rand.New(rand.NewPCG(3, 4))
	inside := func(a, b geom.Rect) bool {
		return a.X < b.Right() && b.X < a.Right() && a.Y < b.Bottom() && b.Y < a.Bottom()
	}
	for round := range 100 {
		l := slopes(scene.TileGrid{
			Orientation: scene.TileOrientation(round % 5), Order: scene.TileOrder(d.IntN(4)), HexSide: 6,
			StaggerX: d.IntN(2) == 0, StaggerEven: d.IntN(2) == 0, Skew: mgl32.Vec2{5, -3},
		})
		for range 1500 {
			l.SetCell(d.IntN(80)-40, d.IntN(80)-40, scene.Cell(d.IntN(3)|d.IntN(16)<<28))
		}
		all := slices.Collect(l.ShapesIn(geom.R(-1e4, -1e4, 2e4, 2e4)))
		if len(all) != l.CellCount() {
			t.Fatalf("%d cells have %d shapes", l.CellCount(), len(all))
		}
		for range 10 {
			r := geom.R(float32(d.IntN(150)-75)*8, float32(d.IntN(150)-75)*8, float32(1+d.IntN(20))*8, float32(1+d.IntN(20))*8)
			var got, want [2][]image.Point
			for at := range l.CellsIn(r) {
				got[0] = append(got[0], at)
			}
			for s := range l.ShapesIn(r) {
				got[1] = append(got[1], s.At)
			}
			for _, s := range all {
				if inside(l.Grid().CellRect(s.At.X, s.At.Y), r) {
					want[0] = append(want[0], s.At)
				}
				if inside(s.Bounds, r) {
					want[1] = append(want[1], s.At)
				}
			}
			if !slices.Equal(got[0], want[0]) || !slices.Equal(got[1], want[1]) {
				t.Fatalf("on %+v, %v has the cells and shapes %v, want %v", l.Grid(), r, got, want)
			}
		}
	}
}

func TestQueriesAllocateNothingAndMayEdit(t *testing.T) {
	l := slopes(scene.TileGrid{})
	l.Fill(image.Rect(-50, -50, 50, 50), 1)
	found := 0
	allocs := testing.AllocsPerRun(10, func() {
		found = 0
		for s := range l.ShapesIn(geom.R(-20, -20, 40, 40)) {
			for range l.CellsIn(geom.Rect{X: s.Point(0).X(), Y: s.Point(0).Y()}) {
				found++
			}
		}
	})
	if allocs != 0 || found != 12 {
		t.Errorf("%v allocations, and %d cells", allocs, found)
	}
	for at := range l.CellsIn(geom.R(0, 0, float32(math.NaN()), 9)) {
		t.Errorf("%v is in no rectangle", at)
	}
	revision := l.Revision()
	for at, cell := range l.CellsIn(geom.R(-1e3, -1e3, 2e3, 2e3)) {
		l.SetCell(at.X, at.Y, 0)
		l.SetCell(at.X+500, at.Y, cell)
	}
	if l.CellCount() != 100*100 || l.Cell(0, 0) != 0 || l.Revision() <= revision {
		t.Errorf("after moving every cell there are %d", l.CellCount())
	}
}

func BenchmarkShapesIn(b *testing.B) {
	l := slopes(scene.TileGrid{})
	l.Fill(image.Rect(0, 0, 1000, 1000), 1)
	for b.Loop() {
		for range l.ShapesIn(geom.R(8000, 8000, 12, 24)) {
		}
	}
}
