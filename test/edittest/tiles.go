package edittest

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

type tileLayer = *scene.TileLayer

func init() {
	k := addKind("tiles", newTileLayer, edits[tileLayer]{
		"SetCell": func(d dice, l tileLayer) { l.SetCell(d.IntN(8)-4, d.IntN(8)-4, d.cell()) },
		"SetCells": func(d dice, l tileLayer) {
			area := d.nearCells()
			cells := make([]scene.Cell, area.Dx()*area.Dy())
			for i := range cells {
				cells[i] = d.cell()
			}
			l.SetCells(area, cells)
		},
		"Fill":           func(d dice, l tileLayer) { l.Fill(d.nearCells(), d.cell()) },
		"Fill, far away": func(d dice, l tileLayer) { l.Fill(farCells, scene.Cell(d.IntN(2))) },
		"Clear":          func(_ dice, l tileLayer) { l.Clear() },
		"SetTiles":       func(d dice, l tileLayer) { l.SetTiles(d.tiles()...) },
		"SetTime":        func(d dice, l tileLayer) { l.SetTime(time.Duration(d.IntN(40)) * tick) },
		"SortWith":       func(d dice, l tileLayer) { l.SortWith(oneOf[scene.Node](d, nil, l, l)) },
		"Play":           func(_ dice, l tileLayer) { l.Play() },
		"Stop":           func(_ dice, l tileLayer) { l.Stop() },
	})
	k.advance = func(n scene.Node, dt float32) {
		if l := n.(tileLayer); l.Playing() {
			l.SetTime(l.Time() + time.Duration(float64(dt)*1e9))
		}
	}
	k.state = func(n scene.Node) string { return n.(tileLayer).Time().String() }
}

// isRow reports whether a child is one that a tile layer has made, and so no node of the test's.
func isRow(n scene.Node) bool {
	_, row := n.(*scene.TileRow)
	return row
}

func (d dice) nearCells() image.Rectangle {
	x, y := d.IntN(8)-4, d.IntN(8)-4
	return image.Rect(x, y, x+d.IntN(5), y+d.IntN(3))
}

func (d dice) tiles() []scene.Tile {
	return []scene.Tile{
		{Texture: d.texture()},
		{Texture: d.texture(), Offset: mgl32.Vec2{d.between(-9, 9), 3}, Size: mgl32.Vec2{9, 20}, SortOffset: oneOf[float32](d, 0, 10, -3)},
		{Frames: []scene.TileFrame{{Texture: d.texture(), Duration: 3 * tick}, {Texture: d.texture(), Duration: 8 * tick}}},
	}
}

func (d dice) cell() scene.Cell { return scene.Cell(d.IntN(4) | d.IntN(16)<<28) }

// farCells make a layer large without hiding the rest of the scene.
var farCells = image.Rect(500, 500, 530, 530)

func newTileLayer(d dice) tileLayer {
	l := scene.NewTileLayer(scene.TileGrid{
		Orientation: scene.TileOrientation(d.IntN(4)), Order: scene.TileOrder(d.IntN(4)), Width: 12, Height: 10,
		HexSide: 4, StaggerX: d.oneIn(2), StaggerEven: d.oneIn(2),
	}, d.tiles()...)
	for range 30 {
		l.SetCell(d.IntN(80)-40, d.IntN(6)-3, d.cell())
	}
	l.Fill(farCells, scene.Cell(d.IntN(2)))
	if d.oneIn(4) {
		l.SortWith(l)
	}
	return l
}
