package tessellate

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// MaxCrossings is how often the outlines of a Region may cross. Every crossing on its border adds
// triangles, and a scribble has about as many as the square of its length. One that lies hidden
// inside costs only time, and counts for a sixteenth.
const MaxCrossings = 1 << 18

const (
	crossingCost    = 16 // in hidden crossings
	cornerAllowance = 64 // what each corner may cost, however little is left of a Budget
)

// Budget bounds the work on many regions and dashes together, beyond what is linear in their points.
type Budget int

// FullBudget is enough for eight regions of MaxCrossings.
const FullBudget Budget = 8 * MaxCrossings * crossingCost

// Layer is one of the sets of outlines that a Rule combines.
type Layer uint8

// The layers.
const (
	Body Layer = iota
	Hole
	InnerBand
	OuterBand
)

// Rule says which points of a Region are filled.
type Rule uint8

// The rules. A point is inside if the Body goes around it and no Hole does.
const (
	NonZero Rule = iota // inside
	EvenOdd             // inside, where the Body goes around an odd number of times
	Bands               // the InnerBand inside, and the OuterBand elsewhere
)

// winding counts how often each layer goes around a point.
type winding [4]int32

func (r Rule) fills(w winding) bool {
	inside := w[Body] != 0 && w[Hole] == 0
	switch {
	case r == NonZero:
		return inside
	case r == EvenOdd:
		return inside && w[Body]&1 != 0
	case inside:
		return w[InnerBand] != 0
	}
	return w[OuterBand] != 0
}

// Region is an area given by outlines and triangles, any of which may touch or cross.
// The zero Region is empty.
type Region struct {
	sweep sweep

	sides []side  // scratch for AddTriangles; side 0 ends a list
	first []int32 // for each vertex, the first of the sides that leave it
	ring  []mgl32.Vec2
}

// side is an edge of a triangle that no neighbour has cancelled.
type side struct{ to, next int32 }

// AddRing adds a closed outline, whose direction counts.
func (r *Region) AddRing(ring []mgl32.Vec2, layer Layer) { r.sweep.addRing(ring, layer, 1) }

// AddSolid adds count to what a closed outline goes around, whatever its direction. So solids that
// overlap do not cancel out.
func (r *Region) AddSolid(ring []mgl32.Vec2, layer Layer, count int32) {
	if !Clockwise(ring) {
		count = -count
	}
	r.sweep.addRing(ring, layer, count)
}

// AddTriangles adds what a mesh covers between two offsets that follow its last Rebase. Sides that
// triangles share are left out.
func (r *Region) AddTriangles(m *Mesh, from, to Offset, layer Layer) {
	positions := m.Positions[from.Positions:to.Positions]
	base := uint32(from.Positions - m.base)
	r.sides = append(r.sides[:0], side{})
	r.first = r.first[:0]
	for range positions {
		r.first = append(r.first, 0)
	}
	for t := m.Indices[from.Indices:to.Indices]; len(t) >= 3; t = t[3:] {
		a, b, c := int32(t[0]-base), int32(t[1]-base), int32(t[2]-base)
		if anticlockwise(widen(positions[a]), widen(positions[b]), widen(positions[c])) {
			b, c = c, b
		}
		r.addSide(a, b)
		r.addSide(b, c)
		r.addSide(c, a)
	}
	// As many sides leave each vertex as arrive, so a walk can stop only where it began.
	for start := range r.first {
		r.ring = r.ring[:0]
		for at := int32(start); r.first[at] != 0; {
			r.ring = append(r.ring, positions[at])
			taken := r.sides[r.first[at]]
			r.first[at] = taken.next
			at = taken.to
		}
		r.sweep.addRing(r.ring, layer, 1)
	}
}

// anticlockwise is false for a triangle so thin that rounding decides. Such a one keeps the order
// that it was given, in which it cancels the sides of its neighbours.
func anticlockwise(a, b, c vec) bool {
	area := turn(a, b, c)
	if area >= 0 {
		return false
	}
	size := b.minus(a).magnitude() + c.minus(a).magnitude()
	return -area > epsilon*size*(a.magnitude()+size)
}

func (r *Region) addSide(from, to int32) {
	link := &r.first[to]
	// The search is short: a side that it misses is still cancelled by its winding.
	for range 8 {
		if *link == 0 {
			break
		}
		back := &r.sides[*link]
		if back.to == from {
			*link = back.next
			return
		}
		link = &back.next
	}
	r.sides = append(r.sides, side{to, r.first[from]})
	r.first[from] = int32(len(r.sides) - 1)
}

// Fill covers the region once, and empties it. Past MaxCrossings or the budget, it adds nothing to
// the mesh and returns false.
func (r *Region) Fill(m *Mesh, rule Rule, budget *Budget) bool {
	s, start := &r.sweep, m.End()
	allowance := cornerAllowance * len(s.corners)
	limit := min(MaxCrossings*crossingCost, int(*budget)+allowance)
	s.mesh, s.rule, s.budget = m, rule, limit
	ok := s.run()
	budget.Spend(limit - s.budget - allowance)
	s.corners, s.box = s.corners[:0], geom.Rect{}
	if !ok {
		m.Remove(start, m.End())
		*r = Region{} // lets go of buffers that may be huge
	}
	return ok
}

// Spend takes a cost from the budget, and reports whether there was enough. A corner of an outline
// costs about 4, and a vertex of a mesh 16.
func (b *Budget) Spend(cost int) bool {
	enough := cost <= int(*b)
	*b = max(0, *b-Budget(max(0, cost)))
	return enough
}
