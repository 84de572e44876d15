package scene

import (
	"fmt"
	"image"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tiles"
)

// TileShape is an outline in a tile, for collisions or shadows. Its points are in the units of the
// tile's picture, from its top left corner before any trimming.
type TileShape struct {
	Points []mgl32.Vec2
	Open   bool // it is a line through the points, and has no inside
	Data   any  // the game's
}

// BoxShape returns the outline of a rectangle.
func BoxShape(r geom.Rect) TileShape {
	return TileShape{Points: []mgl32.Vec2{{r.X, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom()}, {r.X, r.Bottom()}}}
}

// copyShapes leaves out those with no points.
func copyShapes(shapes []TileShape) (copied []tiles.Shape) {
	for _, s := range shapes {
		if len(s.Points) == 0 {
			continue
		}
		points, area, upright := slices.Clone(s.Points), float32(0), true
		for i, p := range points {
			next := points[(i+1)%len(points)]
			area += p[0]*next[1] - next[0]*p[1]
			upright = upright && (p[0] == next[0]) != (p[1] == next[1])
		}
		if area*0 != 0 {
			panic(fmt.Sprintf("scene: a tile's shape has the points %v", points))
		}
		if area < 0 && !s.Open {
			slices.Reverse(points)
		}
		box := upright && len(points) == 4 && area != 0 && !s.Open
		copied = append(copied, tiles.Shape{Points: points, Open: s.Open, Box: box, Data: s.Data})
	}
	return copied
}

// CellShape is one of a tile's shapes as it lies in a cell, in the layer's own space: flipped, turned,
// moved and stretched as the picture is. It is a plain value, and may be kept.
type CellShape struct {
	At     image.Point // the column and row
	Cell   Cell
	Bounds geom.Rect
	Box    bool // the shape is just its Bounds
	Open   bool
	Data   any

	points    []mgl32.Vec2
	transform geom.Affine
}

// Len returns the number of points.
func (s *CellShape) Len() int { return len(s.points) }

// Point returns a point. Those of a closed shape go clockwise, however it is flipped.
func (s *CellShape) Point(i int) mgl32.Vec2 {
	if m := &s.transform; m.A*m.D < m.B*m.C {
		i = len(s.points) - 1 - i
	}
	return s.transform.Apply(s.points[i])
}

// CellsIn yields, in draw order, the filled cells whose boxes overlap a rectangle of the layer's own
// space. One that only touches it is left out, and a rectangle with no size is a point. It allocates
// nothing, and the loop may change the layer.
func (l *TileLayer) CellsIn(r geom.Rect) iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) { l.cellsIn(r, yield) }
}

func (l *TileLayer) cellsIn(r geom.Rect, yield func(image.Point, Cell) bool) {
	layer := l.layer()
	if layer.Count == 0 || !tiles.Askable(r) {
		return
	}
	layer.Near(layer.Grid.Window(r), func(at image.Point, cell uint32) bool {
		return !tiles.Meets(layer.Grid.Box(at), r) || yield(at, Cell(cell))
	})
}

// ShapesIn is CellsIn for the shapes whose bounds overlap the rectangle, wherever their cells are.
func (l *TileLayer) ShapesIn(r geom.Rect) iter.Seq[CellShape] {
	return func(yield func(CellShape) bool) { l.shapesIn(r, yield) }
}

func (l *TileLayer) shapesIn(r geom.Rect, yield func(CellShape) bool) {
	layer := l.layer()
	if layer.Count == 0 || !tiles.Askable(r) {
		return
	}
	layer.Near(layer.ShapeWindow(r), func(at image.Point, cell uint32) bool {
		tile := layer.Tile(cell)
		if tile == nil || len(tile.Shapes) == 0 {
			return true
		}
		m := layer.ShapeTransform(at, cell, tile)
		upright := m.B == 0 && m.C == 0 || m.A == 0 && m.D == 0
		for i := range tile.Shapes {
			s := &tile.Shapes[i]
			bounds := s.Bounds(&m)
			if tiles.Meets(bounds, r) && !yield(CellShape{at, Cell(cell), bounds, s.Box && upright, s.Open, s.Data, s.Points, m}) {
				return false
			}
		}
		return true
	})
}

// Revision returns a number that rises with each change to the cells or the tiles, and not with time.
func (l *TileLayer) Revision() uint64 { return l.tiles.Edits + l.tiles.TileSet }

// HasShapes reports whether a cell's tile has any shapes.
func (l *TileLayer) HasShapes(cell Cell) bool {
	tile := l.layer().Tile(uint32(cell))
	return tile != nil && len(tile.Shapes) > 0
}
