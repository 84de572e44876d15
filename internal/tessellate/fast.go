package tessellate

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// These are short cuts for what games redraw in every frame: charts, and the borders of bars.
// By count of instructions they about halve the cost of redrawing either.

// miters is trace for as long as the corners are plain miters that fit. It returns the first point
// that is not one.
func (r *ribbon) miters(at, end int, in *leg) int {
	join := r.join
	if r.outline.Smooth {
		join = JoinRound
	}
	steepest := r.steepest[join]
	points, m := r.outline.Points[:end], r.mesh
	positions, indices, last := m.Positions, m.Indices, r.last
	heading, length, roomLeft, roomRight := in.heading, in.length, in.room[0], in.room[1]
	from := widen(points[at])
	for ; at+1 < len(points); at++ {
		to := widen(points[at+1])
		side := to.minus(from)
		next := side.length()
		ahead := side.times(1 / next)
		sin, scale := heading.cross(ahead), 1/(1+heading.dot(ahead))
		depth, room := r.right, roomRight
		if sin < 0 {
			depth, room = -r.left, roomLeft
		}
		overhang := depth * sin
		retreat := overhang * scale
		plain := next > shortest(to, r.half) && scale < 5e5 && scale > 0 && sin*sin*scale*scale <= steepest
		if !plain || retreat > room || retreat > next || overhang > length || overhang > next {
			break
		}
		roomLeft, roomRight = next, next-retreat
		if sin < 0 {
			roomLeft, roomRight = roomRight, roomLeft
		}
		r.noteTurn(sin)
		miter, first := heading.plus(ahead).left().times(scale), uint32(len(positions)-m.base)
		positions = append(positions, from.step(miter, r.left).narrow(), from.step(miter, -r.right).narrow())
		indices = append(indices, last.left, first, first+1, last.left, first+1, last.right)
		from, heading, length, last = to, ahead, next, rib{first, first + 1}
	}
	m.Positions, m.Indices, r.last = positions, indices, last
	*in = leg{heading, length, [2]float64{roomLeft, roomRight}}
	return at
}

// StrokeRounded strokes the outline that AppendRounded gave for a box with circular corners, with
// no overlap. It adds nothing and returns false if the radius is too small for that.
func (m *Mesh) StrokeRounded(outline []mgl32.Vec2, box geom.Rect, radius float32, pen Pen) bool {
	outer, inner := pen.Width*(0.5-pen.Inset), pen.Width*(0.5+pen.Inset)
	precise := float64(radius) > 1e-4*(math.Abs(float64(box.X))+math.Abs(float64(box.Y))+float64(box.W+box.H))
	if inner > radius || outer > radius || !precise {
		return false
	}
	left, top, right, bottom := box.X+radius, box.Y+radius, box.Right()-radius, box.Bottom()-radius
	beyond := func(x, low, high float32) float32 {
		if x < low {
			return x - low
		}
		if x > high {
			return x - high
		}
		return 0
	}
	outer, inner = outer/radius, inner/radius
	first := m.nextIndex()
	positions, indices := slices.Grow(m.Positions, 2*len(outline)), slices.Grow(m.Indices, 6*len(outline))
	from, to := first+2*uint32(len(outline)-1), first
	for _, p := range outline {
		x, y := beyond(p[0], left, right), beyond(p[1], top, bottom)
		positions = append(positions, mgl32.Vec2{p[0] + x*outer, p[1] + y*outer}, mgl32.Vec2{p[0] - x*inner, p[1] - y*inner})
		indices = append(indices, from, to, to+1, from, to+1, from+1)
		from, to = to, to+2
	}
	m.Positions, m.Indices = positions, indices
	return true
}
