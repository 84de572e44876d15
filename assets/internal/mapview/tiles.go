package mapview

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// NewLayer adds the container of a layer to a parent.
func NewLayer(parent *scene.Container, name string, visible bool, offset mgl32.Vec2) *scene.Container {
	node := scene.NewContainer()
	parent.AddChild(node)
	node.SetLabel(name)
	node.SetVisible(visible)
	node.SetPosition(offset.Elem())
	return node
}

// Paint gives a node a tint whose alpha counts as opacity.
func Paint(node *scene.Container, tint color.NRGBA, opacity float32) {
	node.SetAlpha(opacity * float32(tint.A) / 255)
	tint.A = 255
	node.SetTint(tint)
}

// Palette numbers the tiles that one tile layer uses. A layer gets no others, so that many layers
// over large tilesets stay cheap, and a tall tile elsewhere does not widen what it draws.
type Palette[Key comparable] struct {
	Tiles   []scene.Tile
	numbers map[Key]scene.Cell
}

// Number returns the cell that shows a key's tile, which describe gives the first time. It is 0
// for a tile with no texture.
func (p *Palette[Key]) Number(key Key, describe func(Key) scene.Tile) scene.Cell {
	number, known := p.numbers[key]
	if known {
		return number
	}
	if p.numbers == nil {
		p.numbers = map[Key]scene.Cell{}
	}
	tile := describe(key)
	if tile.Texture != nil {
		p.Tiles = append(p.Tiles, tile)
		number = scene.Cell(len(p.Tiles))
	}
	p.numbers[key] = number
	return number
}
