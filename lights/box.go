package lights

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// box is a rectangle held as its edges, which keeps the near one exact however far off the other is.
type box struct{ left, top, right, bottom float32 }

// nowhere overlaps nothing, and adds nothing to a union.
var nowhere = box{math.MaxFloat32, math.MaxFloat32, -math.MaxFloat32, -math.MaxFloat32}

func boxOf(r geom.Rect) box { return box{r.X, r.Y, r.Right(), r.Bottom()} }

func boxAt(p mgl32.Vec2) box { return box{p[0], p[1], p[0], p[1]} }

func (b box) rect() geom.Rect { return geom.R(b.left, b.top, b.right-b.left, b.bottom-b.top) }

func (b box) empty() bool { return !(b.left < b.right && b.top < b.bottom) }

func (b *box) overlaps(c *box) bool {
	return b.left <= c.right && c.left <= b.right && b.top <= c.bottom && c.top <= b.bottom
}

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}

// include grows the box to a finite point. It is for hot loops, where min and max would be slowed by their care of NaN.
func (b *box) include(x, y float32) {
	if x < b.left {
		b.left = x
	}
	if x > b.right {
		b.right = x
	}
	if y < b.top {
		b.top = y
	}
	if y > b.bottom {
		b.bottom = y
	}
}

func (b box) cut(c box) box {
	return box{max(b.left, c.left), max(b.top, c.top), min(b.right, c.right), min(b.bottom, c.bottom)}
}

func (b box) pad(by float32) box { return box{b.left - by, b.top - by, b.right + by, b.bottom + by} }

func (b box) moved(by mgl32.Vec2) box {
	return box{b.left + by[0], b.top + by[1], b.right + by[0], b.bottom + by[1]}
}

// under returns the bounds of the box under a transform.
func (b box) under(m *geom.Affine) box {
	x, y, w, h := (b.left+b.right)/2, (b.top+b.bottom)/2, (b.right-b.left)/2, (b.bottom-b.top)/2
	x, y = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY
	w, h = abs(m.A)*w+abs(m.C)*h, abs(m.B)*w+abs(m.D)*h
	return box{x - w, y - h, x + w, y + h}
}

// outward moves the edges out to multiples of a step.
func (b box) outward(step float32) box {
	floor := func(v float32) float32 { return step * float32(math.Floor(float64(v/step))) }
	return box{floor(b.left), floor(b.top), -floor(-b.right), -floor(-b.bottom)}
}

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

func hypot(x, y float32) float32 {
	return float32(math.Sqrt(float64(x)*float64(x) + float64(y)*float64(y)))
}

// scaleOf returns how much a transform magnifies lengths, on average, and whether it mirrors.
func scaleOf(m *geom.Affine) (scale float32, mirrors bool) {
	area := m.A*m.D - m.B*m.C
	return float32(math.Sqrt(math.Abs(float64(area)))), area < 0
}

// finite reports whether a sum of values is, and so each of them.
func finite(sum float32) bool { return sum*0 == 0 }
