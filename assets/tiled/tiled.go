// Package tiled loads the maps, worlds and tilesets of the Tiled editor, as XML or JSON, through an
// assets.Loader, and builds scene nodes from them.
//
// A Map is plain data in Tiled's own terms, with lengths in pixels. It is shared by all who load
// it, so treat it as read-only. NewView makes the nodes that draw it.
package tiled

import (
	"image"
	"image/color"
	"iter"
	"sort"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/mapview"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// The limits on one map, with its tilesets and templates. Each is checked before the memory is
// taken. Compressed data may expand to exactly four bytes a cell.
const (
	MaxCells      = 1 << 26 // over all layers, empty cells too
	MaxTiles      = 1 << 20 // over all tilesets
	MaxReferences = 32      // files in one chain of tilesets and templates
)

// Map is a Tiled map.
type Map struct {
	Class          string
	Grid           scene.TileGrid // the shape and size of the cells
	Width, Height  int            // in cells; an infinite map ignores them
	Infinite       bool
	ParallaxOrigin mgl32.Vec2
	Background     color.NRGBA
	Properties     Properties
	Tilesets       []MapTileset // by rising FirstGID
	Layers         []*Layer     // bottom first
}

// MapTileset is a tileset and the GID of its tile 0 in one map.
type MapTileset struct {
	FirstGID GID
	*Tileset
}

// GID is what a cell holds: 0 for nothing, or the number of a tile with flags such as scene.FlipX.
type GID = scene.Cell

// Tile returns the tile that gid stands for, or nil if it is empty or no tileset has it.
func (m *Map) Tile(gid GID) *Tile { return tileOf(m.Tilesets, gid) }

func tileOf(sets []MapTileset, gid GID) *Tile {
	gid = gid.Tile()
	i := sort.Search(len(sets), func(i int) bool { return sets[i].FirstGID > gid }) - 1
	if i < 0 {
		return nil
	}
	return sets[i].Tiles[int(gid-sets[i].FirstGID)]
}

// AllLayers yields every layer, bottom first, and each group before the layers in it.
func (m *Map) AllLayers() iter.Seq[*Layer] {
	return func(yield func(*Layer) bool) { walk(m.Layers, yield) }
}

func walk(layers []*Layer, yield func(*Layer) bool) bool {
	for _, l := range layers {
		if !yield(l) || !walk(l.Layers, yield) {
			return false
		}
	}
	return true
}

func (m *Map) filledCells() (count int) {
	for l := range m.AllLayers() {
		for range l.Cells() {
			count++
		}
	}
	return count
}

// Layer returns the first layer with the name, at any depth. If there is none it panics, and says which
// there are.
func (m *Map) Layer(name string) *Layer {
	l, found := m.LookupLayer(name)
	if found {
		return l
	}
	var names []string
	for l := range m.AllLayers() {
		names = append(names, l.Name)
	}
	panic("tiled: the map " + mapview.NoLayer(name, names))
}

// LookupLayer is Layer for one that the map need not have.
func (m *Map) LookupLayer(name string) (l *Layer, found bool) {
	for l := range m.AllLayers() {
		if l.Name == name {
			return l, true
		}
	}
	return nil, false
}

// Object returns the first object with the name, in any layer, or nil.
func (m *Map) Object(name string) *Object {
	for l := range m.AllLayers() {
		for _, o := range l.Objects {
			if o.Name == name {
				return o
			}
		}
	}
	return nil
}

// LayerKind says which of a Layer's last fields are in use.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer LayerKind = iota
	ObjectLayer
	ImageLayer
	GroupLayer
)

// Layer is a layer of any kind. Its offset, parallax, opacity and tint are its own, before those
// of the groups around it.
type Layer struct {
	Kind        LayerKind
	ID          int
	Name, Class string
	Visible     bool
	Opacity     float32
	Tint        color.NRGBA
	Blend       blend.Mode // Inherit for Tiled's normal
	Offset      mgl32.Vec2
	Parallax    mgl32.Vec2 // 1 moves with the map, and 0 stays with the camera
	Properties  Properties

	Chunks           []Chunk // a finite map has one for the whole layer
	Objects          []*Object
	TopDown          bool             // objects are drawn by rising y, not in their order
	Image            *texture.Texture // nil if the layer has none
	RepeatX, RepeatY bool
	Layers           []*Layer

	chunkSize image.Point // if the chunks lie on a grid
	chunkAt   map[image.Point]int
}

// Chunk is a rectangle of cells, row by row.
type Chunk struct {
	Bounds image.Rectangle
	Cells  []GID
}

// At returns the cell at a column and row, which is 0 outside the layer. It takes constant time
// for chunks of one size on a grid, as Tiled writes them.
func (l *Layer) At(x, y int) GID {
	p, chunks := image.Pt(x, y), l.Chunks
	if l.chunkAt != nil {
		i, ok := l.chunkAt[p.Sub(p.Mod(image.Rectangle{Max: l.chunkSize}))]
		if !ok {
			return 0
		}
		chunks = chunks[i : i+1]
	}
	for _, c := range chunks {
		if p.In(c.Bounds) {
			return c.Cells[(y-c.Bounds.Min.Y)*c.Bounds.Dx()+x-c.Bounds.Min.X]
		}
	}
	return 0
}

func (l *Layer) indexChunks() {
	if len(l.Chunks) < 2 {
		return
	}
	l.chunkSize, l.chunkAt = l.Chunks[0].Bounds.Size(), map[image.Point]int{}
	for i, c := range l.Chunks {
		if c.Bounds.Size() != l.chunkSize || c.Bounds.Min.Mod(image.Rectangle{Max: l.chunkSize}) != (image.Point{}) {
			l.chunkAt = nil
			return
		}
		l.chunkAt[c.Bounds.Min] = i
	}
}

// Cells yields the filled cells with their columns and rows, chunk by chunk.
func (l *Layer) Cells() iter.Seq2[image.Point, GID] {
	return func(yield func(image.Point, GID) bool) {
		for _, c := range l.Chunks {
			width := c.Bounds.Dx()
			for i, gid := range c.Cells {
				if gid.Tile() != 0 && !yield(c.Bounds.Min.Add(image.Pt(i%width, i/width)), gid) {
					return
				}
			}
		}
	}
}

// Bounds returns the columns and rows that the layer's chunks cover.
func (l *Layer) Bounds() (r image.Rectangle) {
	for _, c := range l.Chunks {
		r = r.Union(c.Bounds)
	}
	return r
}
