package tessellate

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Join is the shape of a stroke's corners.
type Join uint8

// The joins.
const (
	JoinMiter Join = iota
	JoinRound
	JoinBevel
)

// Cap is the shape of a stroke's ends.
type Cap uint8

// The caps.
const (
	CapButt Cap = iota
	CapRound
	CapSquare
)

// Pen describes a stroke. No field has a default.
type Pen struct {
	Width      float32
	Inset      float32 // from -0.5 to 0.5: moves the stroke to the right of its way, in widths
	MiterLimit float32
	Join       Join
	Cap        Cap
}

// ribbon lays a stroke as a run of quads between ribs, the lines across it. What it covers is the
// union of a rectangle on each leg, a wedge outside each corner, and the caps. All its triangles
// are given clockwise, so that Region.AddTriangles finds their shared sides.
type ribbon struct {
	mesh        *Mesh
	outline     *Outline
	join        Join
	left, right float64 // how far the stroke reaches to each side of the outline
	half, limit float64
	detail      float64
	last        rib
	// For each join, the turn up to which a miter is that join or too close to be told from it, as
	// the square of the tangent of half of its angle.
	steepest [3]float64

	// What tells whether the stroke can overlap itself.
	folded                bool // the inside of a corner lies over itself
	turnsLeft, turnsRight bool
}

type rib struct{ left, right uint32 }

// reversals counts how often one coordinate changes its direction along the outline, up to most.
func (o *Outline) reversals(axis, most int) (count int) {
	var heading float32
	from := o.Points[0][axis]
	if o.Closed {
		from = o.Points[len(o.Points)-1][axis]
	}
	for i := 0; i < len(o.Points) && count < most; i++ {
		to := o.Points[i][axis]
		if to < from && heading > 0 || to > from && heading < 0 {
			count++
		}
		if to != from {
			heading, from = to-from, to
		}
	}
	return count
}

// leg is one straight part of an outline.
type leg struct {
	heading vec // of length 1
	length  float64
	room    [2]float64 // what corners have left of its left and right borders
}

// between sets the leg. It returns false for points that differ by no more than rounding, which
// give no direction.
func (l *leg) between(from, to vec, half float64) bool {
	d := to.minus(from)
	length := d.length()
	l.heading, l.length = d.times(1/length), length
	l.room[0], l.room[1] = length, length
	return length > shortest(to, half)
}

// shortest returns the length under which a leg near a point is only rounding.
func shortest(near vec, half float64) float64 { return 1e-5*half + epsilon*near.magnitude() }

// direction returns a tangent with a length of 1, or otherwise if it has none.
func direction(tangent mgl32.Vec2, otherwise vec) vec {
	t := widen(tangent)
	if t == (vec{}) {
		return otherwise
	}
	return t.times(1 / t.length())
}

// along returns the direction of a curve's tangent at an end of the leg. It returns the leg's own
// if there is none, or if the curve turns too sharply there for a quad to follow.
func (l *leg) along(tangent mgl32.Vec2) vec {
	t := direction(tangent, l.heading)
	if t.dot(l.heading) > 0.95 {
		return t
	}
	return l.heading
}

// Stroke draws a line along an outline, in time linear in its points, and reports whether the
// triangles may overlap. They do not if no corner is too tight for the width, and the outline is
// convex or never turns back along one of the axes.
func (m *Mesh) Stroke(o *Outline, pen Pen, detail float64) (mayOverlap bool) {
	if len(o.Points) == 0 {
		return false
	}
	width, inset := float64(pen.Width), float64(pen.Inset)
	r := ribbon{
		mesh: m, outline: o, join: pen.Join, left: width * (0.5 - inset), right: width * (0.5 + inset),
		half: width / 2, limit: float64(pen.MiterLimit), detail: detail,
	}
	const straight = 1e-6
	r.steepest = [...]float64{
		JoinMiter: max(r.limit*r.limit-1, straight),
		JoinRound: min(tolerance/(detail*max(r.left, r.right)), 0.25),
		JoinBevel: straight,
	}
	if o.Closed && r.loop() {
		return r.folded || r.turnsLeft && r.turnsRight || o.reversals(0, 3) > 2
	}
	r.line(pen.Cap)
	return r.folded || o.reversals(0, 1) > 0 && o.reversals(1, 1) > 0
}

// advance sets the leg from a point to the next that differs from it, and returns the index of
// that one. If there is none before end, it returns end.
func (r *ribbon) advance(l *leg, from, end int) int {
	points := r.outline.Points[:end]
	at := widen(points[from])
	for next := from + 1; next < len(points); next++ {
		if l.between(at, widen(points[next]), r.half) {
			return next
		}
	}
	return end
}

// loop strokes a closed outline. It returns false for one that is a single point.
func (r *ribbon) loop() bool {
	points := r.outline.Points
	var closing, in leg
	end := len(points)
	for end > 1 && !closing.between(widen(points[end-1]), widen(points[0]), r.half) {
		end--
	}
	next := r.advance(&in, 0, end)
	if next == end {
		return false
	}
	seam := r.corner(end%len(points), next-1, &closing, &in)
	last := r.trace(next, end, &in)
	from := r.last
	r.quad(from, r.corner(last, end-1, &in, &closing))
	r.quad(r.last, seam)
	return true
}

func (r *ribbon) line(ends Cap) {
	o, end := r.outline, len(r.outline.Points)
	var in leg
	next := r.advance(&in, 0, end)
	if next == end {
		r.dot(ends)
		return
	}
	at, heading := widen(o.Points[0]), r.endHeading(&in, o.mark(next-1).Out)
	r.last = r.across(at, heading.left())
	r.cap(ends, rib{r.last.right, r.last.left}, at, heading, -1)

	last := r.trace(next, end, &in)
	at, heading = widen(o.Points[last]), r.endHeading(&in, o.mark(last).In)
	tail := r.across(at, heading.left())
	r.quad(r.last, tail)
	r.cap(ends, tail, at, heading, 1)
}

// endHeading returns the direction of a cap. On a curve that is the tangent, so that arcs meet.
func (r *ribbon) endHeading(l *leg, tangent mgl32.Vec2) vec {
	heading := l.along(tangent)
	slant := math.Abs(heading.cross(l.heading))
	l.room[0] -= slant * r.left
	l.room[1] -= slant * r.right
	r.folded = r.folded || min(l.room[0], l.room[1]) < 0
	return heading
}

// dot draws the caps of a line with no length.
func (r *ribbon) dot(ends Cap) {
	if ends == CapButt {
		return
	}
	at, heading := widen(r.outline.Points[0]), direction(r.outline.mark(0).Out, vec{1, 0})
	r.left, r.right = r.half, r.half // a point has no inside
	middle := r.across(at, heading.left())
	r.cap(ends, rib{middle.right, middle.left}, at, heading, -1)
	r.cap(ends, middle, at, heading, 1)
}

// trace turns the corners from a point up to the last before end. It returns that one, and leaves
// in as the leg that leads to it.
func (r *ribbon) trace(at, end int, in *leg) int {
	var out leg
	mitered := true // after a corner that was no plain miter, the next is seldom one
	for {
		if mitered && len(r.outline.Marks) == 0 {
			at = r.miters(at, end, in)
		}
		next := r.advance(&out, at, end)
		if next == end {
			return at
		}
		from := r.last
		arrive := r.corner(at, next-1, in, &out)
		r.quad(from, arrive)
		mitered = arrive == r.last
		at, *in = next, out
	}
}

// across returns a rib in the direction of, and scaled by, the vector toLeft.
func (r *ribbon) across(at, toLeft vec) rib {
	m := r.mesh
	first := m.nextIndex()
	m.Positions = append(m.Positions, at.step(toLeft, r.left).narrow(), at.step(toLeft, -r.right).narrow())
	return rib{first, first + 1}
}

func (r *ribbon) quad(from, to rib) {
	r.mesh.Indices = append(r.mesh.Indices, from.left, to.left, to.right, from.left, to.right, from.right)
}

// cap closes a rib, on the side ahead of it (1) or behind it (-1). The rib is named as seen
// looking out of the stroke.
func (r *ribbon) cap(shape Cap, end rib, at, heading vec, side float64) {
	normal := heading.left()
	switch shape {
	case CapSquare:
		tip := r.across(at.step(heading, side*r.half), normal)
		if side < 0 {
			tip = rib{tip.right, tip.left}
		}
		r.quad(end, tip)
	case CapRound:
		center := at.step(normal, (r.left-r.right)/2)
		r.wedge(end.left, center, normal.times(side*r.half), math.Pi, end.left, end.right)
	}
}

// wedge joins hub to an arc around center, whose spoke turns clockwise by angle between two vertices.
func (r *ribbon) wedge(hub uint32, center, spoke vec, angle float64, from, to uint32) {
	n := steps(math.Ceil(max(QuarterSteps(spoke.length(), r.detail), 2)*angle/(math.Pi/2)), 1)
	sin, cos := math.Sincos(angle / float64(n))
	for range n - 1 {
		spoke = spoke.turned(sin, cos)
		next := r.mesh.vertex(center.plus(spoke))
		if from != hub {
			r.mesh.triangle(hub, from, next)
		}
		from = next
	}
	r.mesh.triangle(hub, from, to)
}
