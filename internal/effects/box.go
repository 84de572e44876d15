package effects

import (
	"image"
	"math"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
)

// Box is a rectangle held as its edges, in float64. Unlike a geom.Rect, it keeps its near edge
// exactly when the other is very far away.
type Box struct{ left, top, right, bottom float64 }

const far = 1e30

var (
	// Nowhere adds nothing to a union.
	Nowhere = Box{far, far, -far, -far}
	// Everywhere stands for what only the GPU can measure.
	Everywhere = Box{-far, -far, far, far}
)

// BoxOf returns the bounds of a rectangle under a transform.
func BoxOf(r geom.Rect, m *graph.Matrix) Box {
	x, y := float64(r.X), float64(r.Y)
	return Box{x, y, x + float64(r.W), y + float64(r.H)}.Under(m)
}

// pixelBox converts pixels of the grid of a resolution to logical ones.
func pixelBox(r image.Rectangle, resolution float32) Box {
	return Box{float64(r.Min.X), float64(r.Min.Y), float64(r.Max.X), float64(r.Max.Y)}.times(1 / float64(resolution))
}

// Under returns the bounds of the box under a transform. If those are not finite, it is nowhere.
func (b Box) Under(m *graph.Matrix) Box {
	if b == Nowhere {
		return b
	}
	left, right := span(m.A*b.left, m.A*b.right, m.C*b.top, m.C*b.bottom)
	top, bottom := span(m.B*b.left, m.B*b.right, m.D*b.top, m.D*b.bottom)
	b = Box{left + m.TX, top + m.TY, right + m.TX, bottom + m.TY}
	if (b.left+b.top+b.right+b.bottom)*0 != 0 {
		return Nowhere
	}
	return b
}

// span returns the least and the greatest sum of one of the first two and one of the last two.
func span(a0, a1, b0, b1 float64) (low, high float64) {
	if a0 > a1 {
		a0, a1 = a1, a0
	}
	if b0 > b1 {
		b0, b1 = b1, b0
	}
	return a0 + b0, a1 + b1
}

// Union returns the smallest box that covers both.
func (b Box) Union(c Box) Box {
	return Box{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}

// cut moves each edge in to the other box's. Boxes that miss each other give one that is inside out
// by the gap between them, which padding can close.
func (b Box) cut(c Box) Box {
	return Box{max(b.left, c.left), max(b.top, c.top), min(b.right, c.right), min(b.bottom, c.bottom)}
}

// Intersect returns what the boxes share.
func (b Box) Intersect(c Box) Box {
	b = b.cut(c)
	if b.Empty() {
		return Nowhere
	}
	return b
}

// Empty reports whether the box has no area.
func (b Box) Empty() bool { return !(b.left < b.right && b.top < b.bottom) }

// Overlaps reports whether the boxes share more than an edge.
func (b Box) Overlaps(c Box) bool { return !b.cut(c).Empty() }

func (b Box) unbounded() bool { return max(b.size()) > far/1e10 }

func (b Box) covers(c Box) bool { return b.Union(c) == b }

// Pad moves each edge out.
func (b Box) Pad(by float64) Box { return Box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b Box) times(s float64) Box { return Box{b.left * s, b.top * s, b.right * s, b.bottom * s} }

func (b Box) size() (w, h float64) { return b.right - b.left, b.bottom - b.top }

// shape returns the transform from the unit square to the box.
func (b Box) shape() graph.Matrix {
	return graph.Matrix{A: b.right - b.left, D: b.bottom - b.top, TX: b.left, TY: b.top}
}

// slack forgives the rounding of float32, so that what is meant to be whole stays so.
const slack = 1.0 / 1024

// outward moves the edges out to whole numbers.
func (b Box) outward() Box {
	return Box{math.Floor(b.left + slack), math.Floor(b.top + slack), math.Ceil(b.right - slack), math.Ceil(b.bottom - slack)}
}

// pixels returns those of the grid of a resolution that the box touches.
func (b Box) pixels(resolution float32) image.Rectangle {
	const limit = 1 << 29
	b = b.times(float64(resolution)).outward()
	whole := func(v float64) int { return int(max(min(v, limit), -limit)) }
	return image.Rectangle{Min: image.Pt(whole(b.left), whole(b.top)), Max: image.Pt(whole(b.right), whole(b.bottom))}
}
