package tiles

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// Shape is an outline in a tile's picture.
type Shape struct {
	Points []mgl32.Vec2 // at least one; clockwise unless it is open
	Open   bool
	Box    bool // it is an upright rectangle
	Data   any
}

// Near calls yield, in draw order, for the filled cells in a window of spots. yield may change the
// layer, and ask again.
func (l *Layer) Near(window image.Rectangle, yield func(image.Point, uint32) bool) {
	var strips []Strip
	if last := len(l.spareStrips) - 1; last >= 0 {
		strips, l.spareStrips = l.spareStrips[last], l.spareStrips[:last]
	}
	strips = l.Strips(strips, window)
	l.visit(strips, window, yield)
	clear(strips)
	l.spareStrips = append(l.spareStrips, strips)
}

func (l *Layer) visit(strips []Strip, window image.Rectangle, yield func(image.Point, uint32) bool) {
	for _, s := range strips {
		line, end := s.First.Y, min(s.First.X+side, window.Max.X)
		// A chunk that is emptied meanwhile may be used again elsewhere.
		for place := max(s.First.X, window.Min.X); place < end && s.chunk.at == chunkOf(s.First); place++ {
			cell := s.chunk.cells[line&(side-1)][place&(side-1)]
			if cell != 0 && !yield(l.Grid.Cell(place, line), cell) {
				return
			}
		}
	}
}

// ShapeWindow returns spots that include those of all cells whose shapes touch a rectangle.
func (l *Layer) ShapeWindow(r geom.Rect) image.Rectangle {
	l.remeasure()
	box, reach := l.Grid.Box(image.Point{}), l.shapeReach
	right, bottom := reach.Right()-box.Right(), reach.Bottom()-box.Bottom()
	return l.Grid.Window(geom.R(r.X-right, r.Y-bottom, r.W+reach.W-box.W, r.H+reach.H-box.H)).Inset(-1)
}

// ShapeTransform returns the transform from a tile's picture, untrimmed, to the layer's space. A tile with
// no picture has its Size, or else the cell's.
func (l *Layer) ShapeTransform(cell image.Point, flags uint32, tile *Tile) geom.Affine {
	width, height := l.Grid.Width, l.Grid.Height
	w, h := tile.sizeOr(width, height)
	if picture := tile.Frames[0].Texture; picture != nil {
		width, height = float64(picture.Width()), float64(picture.Height())
		w, h = tile.sizeOr(width, height)
	} else {
		width, height = w, h
	}
	p := l.place(cell, flags, tile, w, h)
	x, y := p.at(0, 0)
	rightX, rightY := p.at(1, 0)
	downX, downY := p.at(0, 1)
	return geom.Affine{
		A: float32((rightX - x) / width), B: float32((rightY - y) / width),
		C: float32((downX - x) / height), D: float32((downY - y) / height),
		TX: float32(x), TY: float32(y),
	}
}

// Bounds returns the bounds of the shape under a transform.
func (s *Shape) Bounds(m *geom.Affine) geom.Rect {
	low := m.Apply(s.Points[0])
	high := low
	for _, point := range s.Points[1:] {
		p := m.Apply(point)
		low = mgl32.Vec2{min(low[0], p[0]), min(low[1], p[1])}
		high = mgl32.Vec2{max(high[0], p[0]), max(high[1], p[1])}
	}
	return geom.R(low[0], low[1], high[0]-low[0], high[1]-low[1])
}

// Meets reports whether two rectangles share more than an edge. One with no width or height, as that
// of a point or a level line, counts as reaching a hair to the right and down.
func Meets(a, b geom.Rect) bool {
	return meets(a.X, a.Right(), b.X, b.Right()) && meets(a.Y, a.Bottom(), b.Y, b.Bottom())
}

func meets(lowA, highA, lowB, highB float32) bool {
	return lowA == lowB || lowA < lowB && lowB < highA || lowB < lowA && lowA < highB
}

// Askable reports whether a rectangle is finite, and its size not negative.
func Askable(r geom.Rect) bool {
	return r.W >= 0 && r.H >= 0 && !math.IsNaN(float64(r.X*0+r.Y*0+r.W*0+r.H*0))
}
