package edittest

import (
	"image"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

func init() {
	kinds = append(kinds, kind{"tiles", makeTiles, editTiles})
}

func (d dice) tiles() []scene.Tile {
	return []scene.Tile{
		{Texture: d.texture()},
		{Texture: d.texture(), Offset: mgl32.Vec2{d.between(-9, 9), 3}, Size: mgl32.Vec2{9, 20}},
		{Frames: []scene.TileFrame{{Texture: d.texture(), Duration: time.Second}, {Texture: d.texture(), Duration: time.Second}}},
	}
}

func (d dice) cell() scene.Cell { return scene.Cell(d.IntN(4) | d.IntN(16)<<28) }

// farCells make a layer large without hiding the rest of the scene.
var farCells = image.Rect(500, 500, 530, 530)

func makeTiles(d dice) scene.Node {
	l := scene.NewTileLayer(scene.TileGrid{
		Orientation: scene.TileOrientation(d.IntN(4)), Order: scene.TileOrder(d.IntN(4)), Width: 12, Height: 10,
		HexSide: 4, StaggerX: d.oneIn(2), StaggerEven: d.oneIn(2),
	}, d.tiles()...)
	for range 30 {
		l.SetCell(d.IntN(80)-40, d.IntN(6)-3, d.cell())
	}
	l.Fill(farCells, scene.Cell(d.IntN(2)))
	return l
}

func editTiles(d dice, n scene.Node) {
	switch l, x, y := n.(*scene.TileLayer), d.IntN(8)-4, d.IntN(8)-4; d.IntN(6) {
	case 0:
		l.Fill(farCells, scene.Cell(d.IntN(2)))
	case 1:
		l.Fill(image.Rect(x, y, x+d.IntN(5), y+d.IntN(3)), d.cell())
	case 2:
		l.SetTiles(d.tiles()...)
	case 3:
		l.SetTime(time.Duration(d.IntN(5)) * time.Second)
	default:
		l.SetCell(x, y, d.cell())
	}
}
