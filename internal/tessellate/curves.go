package tessellate

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

const (
	maxSplits = 12    // the most times that a Bézier curve is halved
	tolerance = 0.125 // how far a segment may stray from its curve, at a detail of 1
)

// CurveKind is the form of a Curve.
type CurveKind uint8

// The kinds.
const (
	Quadratic CurveKind = iota // A is the control point
	Cubic                      // A and B are the control points
	Arc                        // start + A(cos t - 1) + B sin t, for t from 0 to Sweep
)

// Curve takes the place of the straight side that arrives at a point of a line. An Arc is measured
// from its start and not its centre, so that one with a huge radius keeps its precision.
type Curve struct {
	Kind  CurveKind
	End   int32
	A, B  mgl32.Vec2
	Sweep float32 // from 0 to 2π
}

// tangents returns the directions at both ends, of any length.
func (c *Curve) tangents(from, to vec) (start, end vec) {
	a, b := widen(c.A), widen(c.B)
	switch c.Kind {
	case Arc:
		sin, cos := math.Sincos(float64(c.Sweep))
		return b, b.times(cos).step(a, -sin)
	case Quadratic:
		b = a
	}
	return cmp.Or(a.minus(from), b.minus(from)), cmp.Or(to.minus(b), to.minus(a))
}

// Steps estimates how many segments the curve has at a detail of 1.
func (c *Curve) Steps(from, to mgl32.Vec2) float64 {
	a, b := widen(c.A), widen(c.B)
	switch c.Kind {
	case Arc:
		return 1 + float64(c.Sweep)*math.Sqrt(max(a.length(), b.length(), 4))
	case Quadratic:
		b = a
	}
	return 2 + math.Sqrt(a.minus(widen(from)).magnitude()+b.minus(widen(to)).magnitude())
}

func (c *Curve) arcSteps(detail float64) int {
	radius, sweep := max(widen(c.A).length(), widen(c.B).length()), float64(c.Sweep)
	n := steps(math.Ceil(sweep*max(math.Sqrt(radius*detail/(8*tolerance)), 6/math.Pi)), 1)
	if detail == 1 {
		n = max(n, steps(6*math.Cbrt(radius)*sweep/math.Pi, 1))
	}
	return n
}

// divide adds the points between the curve's ends.
func (c *Curve) divide(o *Outline, from, to vec, detail float64) {
	a, b := widen(c.A), widen(c.B)
	h := halver{o, 2 * tolerance / detail}
	if detail == 1 {
		h.flatness = 0.5
	}
	switch c.Kind {
	case Quadratic:
		h.quadratic(from, a, to, 0)
	case Cubic:
		h.cubic(from, a, b, to, 0)
	case Arc:
		n := c.arcSteps(detail)
		sin, cos := math.Sincos(float64(c.Sweep) / float64(n))
		spoke := vec{1, 0}
		for range n - 1 {
			spoke = spoke.turned(sin, cos)
			o.add(from.step(a, spoke.x-1).step(b, spoke.y).narrow(), Mark{Smooth: true})
		}
	}
}

// halver splits a Bézier curve until the middle of each piece can stand for it.
type halver struct {
	outline  *Outline
	flatness float64 // how far control points may be from their chord
}

func (h *halver) quadratic(a, b, c vec, depth int) {
	ab, bc := a.midway(b), b.midway(c)
	middle := ab.midway(bc)
	if depth == maxSplits || stray(a, c, b) <= h.flatness {
		h.outline.add(middle.narrow(), Mark{Smooth: true})
		return
	}
	h.quadratic(a, ab, middle, depth+1)
	h.quadratic(middle, bc, c, depth+1)
}

func (h *halver) cubic(a, b, c, d vec, depth int) {
	ab, bc, cd := a.midway(b), b.midway(c), c.midway(d)
	abc, bcd := ab.midway(bc), bc.midway(cd)
	middle := abc.midway(bcd)
	if depth == maxSplits || depth > 0 && stray(a, d, b)+stray(a, d, c) <= h.flatness {
		h.outline.add(middle.narrow(), Mark{Smooth: true})
		return
	}
	h.cubic(a, ab, abc, middle, depth+1)
	h.cubic(middle, bcd, cd, d, depth+1)
}

// stray returns the distance of p from a chord, and not from its line, which a curve may overshoot.
func stray(from, to, p vec) float64 {
	chord, off := to.minus(from), p.minus(from)
	along := off.dot(chord)
	if along > 0 {
		off = off.step(chord, -min(along/chord.dot(chord), 1))
	}
	return off.length()
}

// Bounds returns the box of the true curve, which holds its segments at any detail.
func (c *Curve) Bounds(from, to mgl32.Vec2) geom.Rect {
	var low, high mgl32.Vec2
	for axis := range 2 {
		start, end, a, b := float64(from[axis]), float64(to[axis]), float64(c.A[axis]), float64(c.B[axis])
		var first, second float64
		switch c.Kind {
		case Quadratic:
			first, second = cubicExtremes(start, (start+2*a)/3, (end+2*a)/3, end)
		case Cubic:
			first, second = cubicExtremes(start, a, b, end)
		case Arc:
			first, second = arcExtremes(start, a, b, float64(c.Sweep))
		}
		poison := (a + b + float64(c.Sweep)) * 0 // NaN, unless the curve is finite
		low[axis] = float32(min(start, end, first, second) + poison)
		high[axis] = float32(max(start, end, first, second))
	}
	return geom.Around(low, high)
}

// cubicExtremes returns the values at which one coordinate turns back, or else that at its start.
func cubicExtremes(p0, p1, p2, p3 float64) (first, second float64) {
	at := func(t float64) float64 {
		if t > 0 && t < 1 {
			u := 1 - t
			return u*u*(u*p0+3*t*p1) + t*t*(3*u*p2+t*p3)
		}
		return p0
	}
	// The slope is in proportion to a*t*t + 2*b*t + c.
	a, b, c := p3-p0+3*(p1-p2), p0-2*p1+p2, p1-p0
	q := -b - math.Copysign(math.Sqrt(b*b-a*c), b)
	return at(q / a), at(c / q)
}

// arcExtremes is cubicExtremes for an arc.
func arcExtremes(start, a, b, sweep float64) (greatest, least float64) {
	greatest, least = start, start
	peak, radius := math.Atan2(b, a), math.Hypot(a, b)
	if peak >= 0 && peak <= sweep || peak+2*math.Pi <= sweep {
		greatest += radius - a
	}
	if peak+math.Pi <= sweep {
		least -= radius + a
	}
	return greatest, least
}
