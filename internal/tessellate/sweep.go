package tessellate

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// sweep triangulates any set of outlines in O((n + crossings) log n), by moving a line down them.
//
// The line meets a row of edges, which changes only at corners and crossings. Each run of filled
// gaps between edges has a front: the lower border of the triangles made so far. Edges inside a
// run add nothing to the mesh. Geometry decides only the order of events, and each keeps the
// structures whole whatever that order is, so rounding can cost a sliver but never a hang or a panic.
type sweep struct {
	mesh      *Mesh
	rule      Rule
	box       geom.Rect // roughly that of the corners
	corners   []corner  // corner i also owns the edge to the corner after it
	order     []uint64  // each corner's y, as a key that sorts, above its index
	sideways  bool      // x and y are swapped
	row       row
	fronts    fronts
	crossings crossingQueue
	budget    int
}

type corner struct {
	at          vec
	prev, next  int32
	top, bottom int32 // the edge's corners, in the order met
	slot        int32 // the edge's place in the row, or 0
	layer       Layer
	count       int32 // what passing the edge from left to right adds to the layer
}

// before orders points from top to bottom and then from left to right, so no edge is level.
func before(a, b vec) bool { return a.y < b.y || a.y == b.y && a.x < b.x }

// arrange puts the corners in order, and gives each edge its top and bottom. The line moves along
// the longer side of their box, across which it meets fewer edges at once.
func (s *sweep) arrange() {
	s.sideways = s.box.W > s.box.H
	if s.sideways {
		for i := range s.corners {
			c := &s.corners[i]
			c.at = vec{c.at.y, c.at.x}
		}
	}
	s.order = s.order[:0]
	for i := range s.corners {
		c := &s.corners[i]
		c.top, c.bottom = int32(i), c.next
		if before(s.corners[c.next].at, c.at) {
			c.top, c.bottom, c.count = c.next, int32(i), -c.count
		}
		key := math.Float32bits(float32(c.at.y)) | 1<<31 // the same for both zeros
		if c.at.y < 0 {
			key = ^key
		}
		s.order = append(s.order, uint64(key)<<32|uint64(i))
	}
	slices.Sort(s.order)
	for rest := s.order; len(rest) > 1; {
		level := 1
		for level < len(rest) && rest[level]>>32 == rest[0]>>32 {
			level++
		}
		if level > 1 {
			slices.SortFunc(rest[:level], func(a, b uint64) int {
				return cmp.Or(cmp.Compare(s.corners[int32(a)].at.x, s.corners[int32(b)].at.x), cmp.Compare(a, b))
			})
		}
		rest = rest[level:]
	}
}

// run stops and returns false once the budget is spent.
func (s *sweep) run() bool {
	s.crossings = s.crossings[:0]
	s.row.reset()
	s.arrange()
	s.fronts.reset(s.mesh, s.sideways)
	for _, next := range s.order {
		at := s.corners[int32(next)].at
		for len(s.crossings) > 0 && s.budget >= 0 && !before(at, s.crossings[0].due) {
			c := s.crossings.pop()
			left, right := s.corners[c.left].slot, s.corners[c.right].slot
			if left != 0 && right != 0 && s.row.after(left) == right {
				s.swap(left, c.at)
			}
		}
		if s.budget < 0 {
			return false
		}
		s.visit(int32(next))
	}
	return true
}

// addRing adds the corners of a closed outline, without repeated points. Outlines of one
// direction and count add up in their layer.
func (s *sweep) addRing(ring []mgl32.Vec2, layer Layer, count int32) {
	first := int32(len(s.corners))
	for i, p := range ring {
		if p != ring[(i+1)%len(ring)] {
			id := int32(len(s.corners))
			s.corners = append(s.corners, corner{at: widen(p), prev: id - 1, next: id + 1, layer: layer, count: count})
		}
	}
	last := int32(len(s.corners)) - 1
	if last < first {
		return
	}
	s.corners[first].prev, s.corners[last].next = last, first
	s.box = s.box.Union(geom.Around(ring[0], ring[len(ring)/4], ring[len(ring)/2], ring[3*len(ring)/4]))
}

func (s *sweep) ends(edge int32) (top, bottom vec) {
	c := &s.corners[edge]
	return s.corners[c.top].at, s.corners[c.bottom].at
}

// side is positive if p is left of the edge, and negative if it is right of it.
func (s *sweep) side(edge int32, p vec) float64 {
	top, bottom := s.ends(edge)
	return turn(top, bottom, p)
}

func (s *sweep) visit(id int32) {
	c := &s.corners[id]
	a, b := c.prev, id
	aEnds, bEnds := s.corners[a].bottom == id, c.bottom == id
	switch {
	case aEnds && bEnds:
		s.finish(a, b, c.at)
	case aEnds:
		s.follow(a, b, c.at)
	case bEnds:
		s.follow(b, a, c.at)
	default:
		s.begin(a, b, c.at)
	}
}

// begin adds two edges that start at p.
func (s *sweep) begin(a, b int32, p vec) {
	_, bottom := s.ends(b)
	if s.side(a, bottom) > 0 {
		a, b = b, a
	}
	outer := s.row.search(func(edge int32) bool { return s.side(edge, p) < 0 })
	left := s.row.insertAfter(outer)
	right := s.row.insertAfter(left)
	s.place(left, a)
	s.place(right, b)
	if s.borders(left) {
		s.openGap(left, right, s.point(p))
	}
	s.watch(outer)
	s.watch(right)
}

func (s *sweep) place(id, edge int32) {
	c, slot := &s.corners[edge], &s.row.slots[id]
	c.slot, slot.edge = id, edge
	slot.winding = s.row.slots[s.row.before(id)].winding
	slot.winding[c.layer] += c.count
	slot.filled = s.rule.fills(slot.winding)
}

// follow replaces an edge that ends at p with the one that goes on from there.
func (s *sweep) follow(old, edge int32, p vec) {
	slot := s.corners[old].slot
	s.corners[old].slot = 0
	s.corners[edge].slot = slot
	s.row.slots[slot].edge = edge
	if s.borders(slot) {
		s.extend(slot, s.point(p))
	}
	s.watch(s.row.before(slot))
	s.watch(slot)
}

// swap crosses the edge in a slot with the next one, at p.
func (s *sweep) swap(left int32, p vec) {
	right, slots := s.row.after(left), s.row.slots
	wasLeft, wasRight := s.borders(left), s.borders(right)
	a, b := slots[left].edge, slots[right].edge
	s.place(left, b)
	s.place(right, a)
	isLeft, isRight := s.borders(left), s.borders(right)
	if wasLeft || wasRight || isLeft {
		s.budget -= crossingCost
	} else {
		s.budget--
	}
	switch {
	case wasLeft != wasRight: // one border passes through
		from, to := right, right
		if wasLeft {
			from = left
		}
		if isLeft {
			to = left
		}
		slots[to].front = slots[from].front
		s.pair(to, slots[from].mate)
		s.extend(to, s.point(p))
	case wasLeft && isRight:
		s.pinch(left, right, s.point(p))
	case wasLeft:
		s.closeGap(left, right, s.point(p))
	case isLeft:
		s.openGap(left, right, s.point(p))
	}
	s.watch(s.row.before(left))
	s.watch(right)
}

// finish removes two edges that end at p.
func (s *sweep) finish(a, b int32, p vec) {
	left, right := s.row.inOrder(s.corners[a].slot, s.corners[b].slot)
	for ; s.row.after(left) != right; left = s.row.after(left) { // other edges touch p too
		s.swap(left, p)
	}
	if s.borders(left) {
		s.closeGap(left, right, s.point(p))
	}
	outer := s.row.before(left)
	s.row.remove(left)
	s.row.remove(right)
	s.corners[a].slot, s.corners[b].slot = 0, 0
	s.watch(outer)
}

// watch queues a crossing if the edge in a slot and the next one are in the wrong order where the
// first of them ends. That can hold for only one of their two orders, so they never swap back.
func (s *sweep) watch(slot int32) {
	if slot == 0 || s.row.after(slot) == 0 {
		return
	}
	left, right := s.row.slots[slot].edge, s.row.slots[s.row.after(slot)].edge
	a0, a1 := s.ends(left)
	b0, b1 := s.ends(right)
	deadline, crosses := a1, turn(b0, b1, a1) < 0
	if before(b1, a1) {
		deadline, crosses = b1, turn(a0, a1, b1) > 0
	}
	if !crosses {
		return
	}
	if b1.y-b0.y < a1.y-a0.y { // measuring along a level edge keeps its y exact
		a0, a1, b0, b1 = b0, b1, a0, a1
	}
	c := crossing{at: a0, left: left, right: right}
	from, to := turn(b0, b1, a0), turn(b0, b1, a1)
	t := from / (from - to)
	if t > 0 {
		c.at = a0.step(a1.minus(a0), min(t, 1))
	}
	c.due = deadline
	if before(c.at, deadline) {
		c.due = c.at
	}
	s.crossings.push(c)
}
