// Package ldtk loads the projects of the LDtk editor through an assets.Loader, and builds scene
// nodes from their levels.
//
// A Project is plain data in LDtk's own terms, with lengths in pixels. It is shared by all who load
// it, so treat it as read-only. NewView makes the nodes that draw a level.
package ldtk

import (
	"fmt"
	"image"
	"image/color"
	"iter"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/mapview"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Project is an LDtk project.
type Project struct {
	Worlds     []*World // one, unless the project has several worlds turned on
	Tilesets   []*Tileset
	Background color.NRGBA // around the levels

	entities map[string]*Entity // by IID
}

// World is levels that lie in one space.
type World struct {
	Name, IID string
	Levels    []*Level
}

// Levels yields the levels of all worlds.
func (p *Project) Levels() iter.Seq[*Level] {
	return func(yield func(*Level) bool) {
		for _, w := range p.Worlds {
			for _, l := range w.Levels {
				if !yield(l) {
					return
				}
			}
		}
	}
}

// Level returns the first level with the name or IID, or nil.
func (p *Project) Level(name string) *Level {
	for l := range p.Levels() {
		if l.Name == name || l.IID == name && name != "" {
			return l
		}
	}
	return nil
}

// Entity returns the entity with the IID, in any level, or nil.
func (p *Project) Entity(iid string) *Entity { return p.entities[iid] }

// Level is one map.
type Level struct {
	Name, IID  string
	Position   mgl32.Vec2 // in its world; in a linear layout the levels follow each other with no gap
	Size       mgl32.Vec2
	Depth      int // of levels that lie over each other, the greater is above
	Background Background
	Layers     []*Layer // bottom first, which is the reverse of the file
	Neighbours []Neighbour
	Fields     Fields
}

// Background is what lies behind a level's layers.
type Background struct {
	Color  color.NRGBA
	Image  *texture.Texture // the part of the image that is shown, or nil
	Rect   geom.Rect        // where it is shown in the level; one copy of it, if it repeats
	Repeat bool
}

// Neighbour is a level that touches another.
type Neighbour struct {
	Level *Level
	Side  string // "n", "ne", "e" and so on, "<" for below, ">" for above, or "o" for overlapping
}

// Rect returns the box around the level in its world.
func (l *Level) Rect() geom.Rect { return geom.R(l.Position[0], l.Position[1], l.Size[0], l.Size[1]) }

// Layer returns the layer with the name. If there is none it panics, and says which there are.
func (l *Level) Layer(name string) *Layer {
	layer, found := l.LookupLayer(name)
	if found {
		return layer
	}
	var names []string
	for _, layer := range l.Layers {
		names = append(names, layer.Name)
	}
	panic(fmt.Sprintf("ldtk: level %q %s", l.Name, mapview.NoLayer(name, names)))
}

// LookupLayer is Layer for one that the level need not have.
func (l *Level) LookupLayer(name string) (layer *Layer, found bool) {
	for _, layer := range l.Layers {
		if layer.Name == name {
			return layer, true
		}
	}
	return nil, false
}

// Entities yields the entities with the name in all layers, or all entities for "".
func (l *Level) Entities(name string) iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, layer := range l.Layers {
			for _, e := range layer.Entities {
				if (name == "" || e.Name == name) && !yield(e) {
					return
				}
			}
		}
	}
}

// Entity returns the first entity with the name, in any layer, or nil.
func (l *Level) Entity(name string) *Entity {
	for e := range l.Entities(name) {
		return e
	}
	return nil
}

// LayerKind says what a layer holds.
type LayerKind uint8

// The kinds of layer.
const (
	TileLayer    LayerKind = iota
	AutoLayer              // tiles that rules have placed
	IntGridLayer           // values, and tiles if it has rules
	EntityLayer
)

// Layer is a layer of any kind.
type Layer struct {
	Kind          LayerKind
	Name, IID     string
	Visible       bool
	Opacity       float32
	Offset        mgl32.Vec2 // in the level
	Parallax      mgl32.Vec2 // LDtk's factors: 0 moves with the level, and 1 stays with the camera
	Scaled        bool       // it shrinks with its parallax
	GridSize      int
	Width, Height int // in cells

	Tileset  *Tileset // nil if it has none
	Tiles    []Tile   // bottom first; several may lie in one cell
	Values   []int32  // of an IntGrid, row by row; 0 is empty
	Legend   map[int]Value
	Entities []*Entity

	hasRules  bool
	tileShift mgl32.Vec2 // of a tile that is larger or smaller than its cell
}

// Value is what a number of an IntGrid stands for.
type Value struct {
	Name  string
	Color color.NRGBA
}

// At returns an IntGrid's value at a column and row, which is 0 outside it.
func (l *Layer) At(x, y int) int {
	if x < 0 || y < 0 || x >= l.Width || y >= l.Height || l.Values == nil {
		return 0
	}
	return int(l.Values[y*l.Width+x])
}

// CellAt returns the column and row under a point in the level's pixels.
func (l *Layer) CellAt(p mgl32.Vec2) image.Point {
	cell := p.Sub(l.Offset)
	size := float64(l.GridSize)
	return image.Pt(int(math.Floor(float64(cell[0])/size)), int(math.Floor(float64(cell[1])/size)))
}

// CellRect returns the cell at a column and row, in the level's pixels.
func (l *Layer) CellRect(x, y int) geom.Rect {
	size := float32(l.GridSize)
	return geom.R(l.Offset[0]+float32(x)*size, l.Offset[1]+float32(y)*size, size, size)
}

// Tile is a tile of a layer.
type Tile struct {
	ID       int32      // in the layer's tileset
	Position mgl32.Vec2 // of its top left corner in the layer, which need not be on the grid
	Flips    scene.Cell // scene.FlipX and scene.FlipY
	Opacity  float32

	source [2]int32 // its corner in the tileset's image
}

// Tileset is an image that is cut into square tiles.
type Tileset struct {
	Name                       string
	Image                      *texture.Texture // nil for the editor's own icons, and for a lost image that nothing uses
	TileSize, Spacing, Padding int
	Data                       map[int]string   // the custom data of tiles, by ID
	Tags                       map[int][]string // the values of an enum that tiles are marked with, by ID

	uid   int
	lost  error // why there is no image
	parts map[image.Rectangle]*texture.Texture
}

// Picture is a part of a tileset's image.
type Picture struct {
	Tileset *Tileset // nil for no picture
	Rect    image.Rectangle
}

// Texture returns the picture, or nil if there is none or its tileset has no image.
func (p Picture) Texture() *texture.Texture {
	if p.Tileset == nil {
		return nil
	}
	return p.Tileset.parts[p.Rect]
}

// Picture returns the part of the layer's tileset that one of its tiles shows.
func (l *Layer) Picture(t Tile) Picture {
	if l.Tileset == nil {
		return Picture{}
	}
	corner := image.Pt(int(t.source[0]), int(t.source[1]))
	return Picture{l.Tileset, image.Rect(0, 0, l.Tileset.TileSize, l.Tileset.TileSize).Add(corner)}
}

// Entity is a thing in a level, such as the player's start or a door.
type Entity struct {
	Name, IID string
	Position  mgl32.Vec2 // of its pivot, in its layer
	Size      mgl32.Vec2
	Pivot     mgl32.Vec2 // from 0 to 1 across its size
	Tags      []string
	Color     color.NRGBA // in the editor
	Picture   Picture
	Fields    Fields

	style *entityStyle
}

// Rect returns the box around the entity in its layer.
func (e *Entity) Rect() geom.Rect {
	return geom.R(e.Position[0]-e.Pivot[0]*e.Size[0], e.Position[1]-e.Pivot[1]*e.Size[1], e.Size[0], e.Size[1])
}
