package scene_test

import (
	"fmt"
	"image"
	"maps"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func ExampleTileLayer() {
	grid := scene.TileGrid{Orientation: scene.Isometric, Width: 64, Height: 32}
	ground := scene.NewTileLayer(grid, scene.Tile{Texture: texture.White()})
	ground.Fill(image.Rect(-10, -10, 10, 10), 1)
	at := grid.CellAt(mgl32.Vec2{40, 30})
	ground.SetCell(at.X, at.Y, 0)
	fmt.Println(at, ground.CellCount())
	// Output: (1,0) 399
}

// Where Tiled puts cell 3, 1 of each grid.
var tileBoxes = map[scene.TileGrid]geom.Rect{
	{Width: 32, Height: 16}:                                                                               geom.R(96, 16, 32, 16),
	{Width: 32, Height: 16, Order: scene.LeftUp}:                                                          geom.R(96, 16, 32, 16),
	{Width: 32, Height: 16, Orientation: scene.Isometric}:                                                 geom.R(16, 32, 32, 16),
	{Width: 33, Height: 17, Orientation: scene.Staggered}:                                                 geom.R(112, 8, 32, 16),
	{Width: 32, Height: 16, Orientation: scene.Staggered, StaggerX: true}:                                 geom.R(48, 24, 32, 16),
	{Width: 14, Height: 12, Orientation: scene.Hexagonal, HexSide: 6, StaggerEven: true}:                  geom.R(42, 9, 14, 12),
	{Width: 32, Height: 28, Orientation: scene.Hexagonal, HexSide: 16, StaggerX: true, StaggerEven: true}: geom.R(72, 28, 32, 28),
}

func TestTileGridConverts(t *testing.T) {
	for grid, want := range tileBoxes {
		if got := grid.CellRect(3, 1); got != want {
			t.Errorf("%+v puts cell 3, 1 at %v, want %v", grid, got, want)
		}
		for i := range 49 {
			cell := image.Pt(i%7-3, i/7-3)
			box := grid.CellRect(cell.X, cell.Y)
			// Just inside the middle of each side of the box is inside every kind of outline.
			for _, p := range []mgl32.Vec2{{0.5, 0.5}, {0.02, 0.5}, {0.98, 0.5}, {0.5, 0.02}, {0.5, 0.98}, {0.26, 0.26}, {0.74, 0.74}} {
				if got := grid.CellAt(mgl32.Vec2{box.X + p[0]*box.W, box.Y + p[1]*box.H}); got != cell {
					t.Fatalf("%+v: point %v of cell %v is in %v", grid, p, cell, got)
				}
			}
			if corner := grid.CellAt(mgl32.Vec2{box.X + 1, box.Y + 1}); (corner == cell) != (grid.Orientation == scene.Orthogonal) {
				t.Fatalf("%+v: the corner of the box of cell %v is in %v", grid, cell, corner)
			}
		}
	}
}

func TestTileLayerKeepsCells(t *testing.T) {
	for grid := range tileBoxes {
		l, want, dice := scene.NewTileLayer(grid, scene.Tile{}, scene.Tile{}), map[image.Point]scene.Cell{}, rand.New(rand.NewPCG(1, 2))
		for range 40 {
			r := image.Rect(dice.IntN(90)-45, dice.IntN(90)-45, dice.IntN(90)-45, dice.IntN(90)-45)
			cells, uniform := make([]scene.Cell, r.Dx()*r.Dy()), dice.IntN(2) == 0
			for i := range cells {
				if !uniform {
					cells[i] = scene.Cell(1+dice.IntN(2)) | scene.FlipY
				}
				want[r.Min.Add(image.Pt(i%r.Dx(), i/r.Dx()))] = cells[i]
			}
			if uniform {
				l.Fill(r, scene.FlipX)
			} else {
				l.SetCells(r, cells)
			}
			maps.DeleteFunc(want, func(_ image.Point, c scene.Cell) bool { return c == 0 })
			var bounds geom.Rect
			for at, cell := range want {
				bounds = bounds.Union(grid.CellRect(at.X, at.Y))
				if l.Cell(at.X, at.Y) != cell {
					t.Fatalf("%+v: cell %v is %x, want %x", grid, at, l.Cell(at.X, at.Y), cell)
				}
			}
			if got := maps.Collect(l.Cells()); !maps.Equal(got, want) || l.CellCount() != len(want) || l.LocalBounds() != bounds {
				t.Fatalf("%+v: %d cells (counted %d) in %v, want %d in %v", grid, len(got), l.CellCount(), l.LocalBounds(), len(want), bounds)
			}
		}
	}
}

func TestZeroTileLayerWorks(t *testing.T) {
	var l scene.TileLayer
	l.SetTiles(scene.Tile{Texture: texture.White(), Size: mgl32.Vec2{8, 4}}, scene.Tile{Texture: texture.White(), Size: mgl32.Vec2{8, 10}})
	l.SetCell(-1, 0, 2)
	if got, want := l.LocalBounds(), geom.R(-8, -6, 8, 10); got != want {
		t.Errorf("the bounds are %v, want %v", got, want)
	}
}

func expectRefusal(t *testing.T, want string, misuse func()) {
	t.Helper()
	defer func() {
		t.Helper()
		if message := fmt.Sprint(recover()); !strings.HasPrefix(message, "scene: ") || !strings.Contains(message, want) {
			t.Errorf("the panic is %q, want one about %q", message, want)
		}
	}()
	misuse()
}

func TestTileLayerRefusesBadInput(t *testing.T) {
	l := scene.NewTileLayer(scene.TileGrid{}, scene.Tile{Texture: texture.White()})
	expectRefusal(t, "tile 2 is out of range", func() { l.SetCells(image.Rect(0, 0, 2, 1), []scene.Cell{1, 2}) })
	expectRefusal(t, "1 cells were given", func() { l.SetCells(image.Rect(0, 0, 2, 1), []scene.Cell{1}) })
	expectRefusal(t, "out of range", func() { l.SetCell(0, -scene.MaxTileCoordinate, 1) })
	expectRefusal(t, "out of range", func() { l.SetCell(math.MaxInt, 0, 1) })
	expectRefusal(t, "more than", func() { l.Fill(image.Rect(0, 0, 1<<20, 1<<20), 1) })
	expectRefusal(t, "size", func() { l.SetTiles(scene.Tile{Size: mgl32.Vec2{-1, 1}}) })
	expectRefusal(t, "tile grid", func() { scene.NewTileLayer(scene.TileGrid{Width: float32(math.NaN())}) })
	if l.CellCount() != 0 {
		t.Errorf("refused calls filled %d cells", l.CellCount())
	}
	l.Destroy()
	expectRefusal(t, "destroyed", func() { l.SetCell(0, 0, 1) })
}
