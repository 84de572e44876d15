package emitter

import (
	"math"

	"github.com/warren2d/warren/geom"
)

// box is a rectangle by its edges. Unlike a geom.Rect, it may be one point and still count.
type box struct{ left, top, right, bottom float32 }

var nowhere = box{math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}

func spot(x, y float32) box { return box{x, y, x, y} }

func (b box) empty() bool { return !(b.left <= b.right) }

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}

// plus returns the box of the sums of a point from each.
func (b box) plus(c box) box {
	if b.empty() || c.empty() {
		return nowhere
	}
	return box{b.left + c.left, b.top + c.top, b.right + c.right, b.bottom + c.bottom}
}

func (b box) pad(by float32) box { return b.plus(box{-by, -by, by, by}) }

func (b box) times(factor float32) box {
	return spot(b.left*factor, b.top*factor).union(spot(b.right*factor, b.bottom*factor))
}

func (b box) under(m geom.Affine) box {
	if b.empty() {
		return nowhere
	}
	r := m.ApplyRect(b.rect())
	return box{r.X, r.Y, r.Right(), r.Bottom()}
}

// radius returns how far the box reaches from the origin.
func (b box) radius() float32 {
	x, y := float64(max(-b.left, b.right)), float64(max(-b.top, b.bottom))
	return float32(math.Sqrt(x*x + y*y))
}

func (b box) rect() geom.Rect {
	if b.empty() {
		return geom.Rect{}
	}
	return geom.R(b.left, b.top, b.right-b.left, b.bottom-b.top)
}

// axesOf returns a transform without its move.
func axesOf(m geom.Affine) geom.Affine {
	m.TX, m.TY = 0, 0
	return m
}

// stretchOf returns at least the most by which a transform lengthens anything, as does that of any blend
// of two that particle.glsl makes, given the greater of theirs.
func stretchOf(m geom.Affine) float32 { return math.Sqrt2 * m.Stretch() }
