package ldtk

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// NewGrid returns an IntGrid as a tile layer that draws nothing, for queries and shadows. Its cells are
// the values, and each has one shape: the whole cell, with the Value as its Data. Its position is the
// layer's offset. It panics for another kind of layer.
func (l *Layer) NewGrid() *scene.TileLayer {
	if l.Kind != IntGridLayer {
		panic(fmt.Sprintf("ldtk: layer %q is not an IntGrid", l.Name))
	}
	size := float32(l.GridSize)
	grid := scene.NewTileLayerFunc(scene.TileGrid{Width: size, Height: size}, func(number scene.Cell) (scene.Tile, bool) {
		shape := scene.BoxShape(geom.R(0, 0, size, size))
		shape.Data = l.Legend[int(number)]
		return scene.Tile{Shapes: []scene.TileShape{shape}}, true
	})
	grid.SetPosition(l.Offset.Elem())
	for i, value := range l.Values {
		if cell := scene.Cell(value); cell != 0 && cell == cell.Tile() {
			grid.SetCell(i%l.Width, i/l.Width, cell)
		}
	}
	return grid
}

// Tiles returns the tile layers that draw a layer, bottom first. Tiles that overlap are dealt out to
// several, so their cells are not IDs: change them with SetTile.
func (v *View) Tiles(l *Layer) []*scene.TileLayer {
	v.Layer(l)
	return slices.Clone(v.tiles[l])
}

// SetTile has a cell of a layer show only one tile of the layer's tileset, or none for an ID of -1. flips
// is scene.FlipX, scene.FlipY, both or 0. It panics if the tileset has no such tile.
func (v *View) SetTile(l *Layer, x, y, id int, flips scene.Cell) {
	v.Layer(l)
	if l.Tileset == nil {
		panic(fmt.Sprintf("ldtk: layer %q has no tileset", l.Name))
	}
	if id != -1 && l.Tileset.rectOf(id).Empty() {
		panic(fmt.Sprintf("ldtk: tileset %q has no tile %d", l.Tileset.Name, id))
	}
	layers := v.tiles[l]
	for _, layer := range layers {
		layer.SetCell(x, y, 0)
	}
	layers[len(layers)-1].SetCell(x, y, scene.Cell(id+1)|flips&(scene.FlipX|scene.FlipY))
}

// SortWith has a layer's tiles sort by y with the nodes in another layer's container, as
// scene.TileLayer.SortWith does. The pictures of that layer's entities get the y of their feet as ZIndex.
func (v *View) SortWith(tiles, actors *Layer) {
	among := v.Layer(actors)
	for _, layer := range v.Tiles(tiles) {
		layer.SortWith(among)
	}
	for _, e := range actors.Entities {
		if shown := v.entities[e]; shown != nil && !shown.Destroyed() {
			shown.Base().SetZIndex(shown.Base().Y() + e.Rect().Bottom() - e.Position.Y())
		}
	}
}

// newPlaced returns the tile layer for what SetTile places, whose cells are IDs plus one.
func (l *Layer) newPlaced() *scene.TileLayer {
	set, size := l.Tileset, float32(l.GridSize)
	return scene.NewTileLayerFunc(scene.TileGrid{Width: size, Height: size}, func(number scene.Cell) (scene.Tile, bool) {
		id := int(number) - 1
		r := set.rectOf(id)
		if r.Empty() {
			return scene.Tile{}, false
		}
		picture, err := set.Image.Crop(geom.R(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy())))
		offset := l.tileShift.Add(mgl32.Vec2{0, float32(set.TileSize) - size})
		return scene.Tile{Texture: picture, Offset: offset, SortOffset: offset.Y() + set.sortOffset(id)}, err == nil
	})
}

// rectOf returns where a tile lies in the image, which is empty if that has no such tile.
func (s *Tileset) rectOf(id int) image.Rectangle {
	if s.Image == nil || id < 0 || id >= 1<<27 {
		return image.Rectangle{}
	}
	whole := image.Rect(0, 0, int(s.Image.Width()), int(s.Image.Height()))
	step := s.TileSize + s.Spacing
	columns := max((whole.Dx()-2*s.Padding+step-1)/step, 1) // the editor counts one that is cut short
	r := image.Rect(0, 0, s.TileSize, s.TileSize).Add(image.Pt(s.Padding+id%columns*step, s.Padding+id/columns*step))
	if !r.In(whole) {
		return image.Rectangle{}
	}
	return r
}

// sortOffset returns the number after "sortOffset" in a tile's custom data, which is free text.
func (s *Tileset) sortOffset(id int) float32 {
	_, rest, _ := strings.Cut(s.Data[id], "sortOffset")
	for word := range strings.FieldsFuncSeq(rest, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`":=,;}`, r) }) {
		offset, err := strconv.ParseFloat(word, 32)
		if err == nil && math.Abs(offset) <= maxReach {
			return float32(offset)
		}
		break
	}
	return 0
}
