package tessellate

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// bend is a corner of a stroke, with its sides named by the way that it turns.
type bend struct {
	at           vec
	join         Join
	in, out      vec     // the directions between which the join lies
	sin, cos     float64 // of the angle between them
	outer, inner float64 // how far the stroke reaches: positive to the left
	miter        vec     // the legs' borders meet at multiples of it
	fits         bool    // the inner borders meet within both legs
}

// corner joins two legs at the points from first to last, which are all in one place. It returns
// the rib that ends the first leg, and leaves the one that starts the second in r.last.
func (r *ribbon) corner(first, last int, in, out *leg) rib {
	o := r.outline
	b := bend{at: widen(o.Points[first]), join: r.join, in: in.heading, out: out.heading}
	b.sin, b.cos = b.in.cross(b.out), b.in.dot(b.out)
	b.miter = b.in.plus(b.out).left().times(1 / (1 + b.cos))
	r.noteTurn(b.sin)

	side, depth, reach := 1, r.right, r.left
	b.outer, b.inner = r.left, -r.right
	if b.sin < 0 {
		side, depth, reach = 0, r.left, r.right
		b.outer, b.inner = b.inner, b.outer
	}
	// Meeting at the miter shortens both inner borders, and cuts a corner off each leg's rectangle.
	// The other leg must be long enough to cover that corner.
	tan := math.Abs(b.miter.dot(b.in))
	retreat, overhang := depth*tan, depth*math.Abs(b.sin)
	b.fits = b.cos > 1e-6-1 && retreat <= in.room[side] && retreat <= out.room[side] && overhang <= in.length && overhang <= out.length
	if b.fits {
		in.room[side] -= retreat
		out.room[side] -= retreat
	} else {
		r.folded = true
	}

	onTangents := false
	if len(o.Marks) > 0 {
		onTangents = b.followCurves(o.Marks[first], o.Marks[last], in, out)
	} else if o.Smooth {
		b.join = JoinRound
	}
	if b.fits && !onTangents && tan*tan <= r.steepest[b.join] {
		r.last = r.across(b.at, b.miter)
		return r.last
	}
	return r.splitCorner(&b, overhang > out.length || depth > reach || onTangents)
}

func (r *ribbon) noteTurn(sin float64) {
	if sin < -1e-4 {
		r.turnsLeft = true
	} else if sin > 1e-4 {
		r.turnsRight = true
	}
}

// followCurves rounds the bend where curves run on smoothly. At a true corner it sets the join
// between their tangents, and returns true.
func (b *bend) followCurves(arriving, leaving Mark, in, out *leg) bool {
	if arriving.Smooth && leaving.Smooth {
		b.join = JoinRound
		return false
	}
	if arriving.In == (mgl32.Vec2{}) && leaving.Out == (mgl32.Vec2{}) {
		return false
	}
	from, to := in.along(arriving.In), out.along(leaving.Out)
	sin, cos := from.cross(to), from.dot(to)
	if cos > 0.995 {
		b.join = JoinRound
		return false
	}
	agree := sin*b.sin > 0 // at a cusp the legs may turn the other way
	if !agree {
		cos = b.cos
	}
	// Where a leg stands in for a tangent, its miter may be far longer than the true one, and the bounds.
	if b.join == JoinMiter && 1+cos < 0.95*(1+direction(arriving.In, b.in).dot(direction(leaving.Out, b.out))) {
		b.join = JoinBevel
	}
	if !agree {
		return false
	}
	b.in, b.out, b.sin, b.cos = from, to, sin, cos
	return true
}

// splitCorner gives each leg a rib of its own, and fills the join between them. Where the inner
// borders do not meet, the join spreads from the first leg's inner end, or with pivot from the
// outline, as that end may lie where the second leg does not reach.
func (r *ribbon) splitCorner(b *bend, pivot bool) rib {
	m := r.mesh
	normalIn, normalOut := b.in.left(), b.out.left()
	outerIn, outerOut := m.vertex(b.at.step(normalIn, b.outer)), m.vertex(b.at.step(normalOut, b.outer))
	var innerIn, innerOut uint32
	if b.fits {
		innerIn = m.vertex(b.at.step(b.miter, b.inner))
		innerOut = innerIn
	} else {
		innerIn, innerOut = m.vertex(b.at.step(normalIn, b.inner)), m.vertex(b.at.step(normalOut, b.inner))
	}
	arrive, leave := rib{outerIn, innerIn}, rib{outerOut, innerOut}
	from, to, spoke := outerIn, outerOut, normalIn
	if b.sin < 0 {
		arrive, leave = rib{innerIn, outerIn}, rib{innerOut, outerOut}
		from, to, spoke = outerOut, outerIn, normalOut
	}
	hub := innerIn
	if pivot && !b.fits {
		// Two flat triangles stitch the hub to the ribs, so that rounding leaves no crack.
		hub = m.vertex(b.at)
		m.triangle(arrive.right, arrive.left, hub)
		m.triangle(leave.left, leave.right, hub)
	}
	switch {
	case b.join == JoinRound:
		r.wedge(hub, b.at, spoke.times(b.outer), math.Atan2(math.Abs(b.sin), b.cos), from, to)
	case b.join == JoinMiter && b.cos > 1e-9-1 && 2 <= r.limit*r.limit*(1+b.cos):
		tip := m.vertex(b.at.step(normalIn.plus(normalOut), b.outer/(1+b.cos)))
		m.triangle(hub, from, tip)
		m.triangle(hub, tip, to)
	default:
		m.triangle(hub, from, to)
	}
	r.last = leave
	return arrive
}

// LongestMiter returns the length of an outline's longest miter in half widths, from 1 to limit.
// Points inside curves have none, and neither have corners that double back.
func LongestMiter(o *Outline, limit float32) float32 {
	points := o.Points
	n := len(points)
	if n < 3 {
		return 1
	}
	end := n
	if o.Closed {
		end = 2 * n // the second lap ends with its first side
	}
	sharpest := 1.0 // the least cosine of a turn, squared with its sign so as to need no root
	var in vec
	at := 0
	for i, previous := 1, 0; i < end; i++ {
		next := i
		if i >= n {
			next -= n
		}
		to := widen(points[next])
		out := to.minus(widen(points[at]))
		if out.magnitude() > shortest(to, 0) {
			a, b := in, out
			if len(o.Marks) > 0 {
				a, b = o.cornerTangents(at, previous, in, out)
			}
			dot := a.dot(b)
			cos := dot * math.Abs(dot) / (a.dot(a) * b.dot(b)) // NaN where there is no corner
			if cos < sharpest && cos > 4e-12-1 {
				sharpest = cos
			}
			if i > n {
				break
			}
			at, in = next, out
		}
		previous = next
	}
	cos := math.Copysign(math.Sqrt(math.Abs(sharpest)), sharpest)
	return max(1, min(float32(math.Sqrt(2/(1+cos))), limit))
}

// cornerTangents returns the true directions at the points from first to last, which are in one
// place between two sides. They are zero inside a curve.
func (o *Outline) cornerTangents(first, last int, in, out vec) (vec, vec) {
	if o.Marks[first].Smooth && o.Marks[last].Smooth {
		return vec{}, vec{}
	}
	return direction(o.Marks[first].In, in), direction(o.Marks[last].Out, out)
}
