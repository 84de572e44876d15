package tessellate

import "math/bits"

const rowLevels = 10

// row holds the edges under the sweep line from left to right, as a circular skip list.
// Slot 0 is both of its ends, and stands for the empty space left of all edges.
type row struct {
	slots []slot
	free  []int32
}

// slot is an edge and the gap to its right.
type slot struct {
	edge    int32
	winding winding
	filled  bool
	mate    int32 // for an edge that borders a filled run, the slot of its other border
	front   int32 // for the left border of a filled run
	height  int
	links   [rowLevels]struct{ prev, next int32 }
}

func (r *row) reset() {
	r.slots, r.free = append(r.slots[:0], slot{height: rowLevels}), r.free[:0]
}

func (r *row) before(id int32) int32 { return r.slots[id].links[0].prev }
func (r *row) after(id int32) int32  { return r.slots[id].links[0].next }

// search returns the last slot whose edge has been passed.
func (r *row) search(passed func(edge int32) bool) (id int32) {
	for level := rowLevels - 1; level >= 0; level-- {
		for next := r.slots[id].links[level].next; next != 0 && passed(r.slots[next].edge); next = r.slots[id].links[level].next {
			id = next
		}
	}
	return id
}

// inOrder sorts two slots, in time proportional to the distance between them.
func (r *row) inOrder(a, b int32) (left, right int32) {
	for fromA, fromB := a, b; ; {
		fromA, fromB = r.after(fromA), r.after(fromB)
		if fromA == b || fromB == 0 {
			return a, b
		}
		if fromB == a || fromA == 0 {
			return b, a
		}
	}
}

func (r *row) insertAfter(prev int32) (id int32) {
	n := len(r.free)
	if n > 0 {
		id, r.free = r.free[n-1], r.free[:n-1]
	} else {
		// A hash stands in for chance: each level holds a quarter of the one below.
		id = int32(len(r.slots))
		r.slots = append(r.slots, slot{height: min(1+bits.LeadingZeros32(uint32(id)*0x9e3779b9)/2, rowLevels)})
	}
	for level := range r.slots[id].height {
		for r.slots[prev].height <= level {
			prev = r.slots[prev].links[level-1].prev
		}
		link := &r.slots[id].links[level]
		link.prev, link.next = prev, r.slots[prev].links[level].next
		r.slots[prev].links[level].next, r.slots[link.next].links[level].prev = id, id
	}
	return id
}

func (r *row) remove(id int32) {
	for level, link := range r.slots[id].links[:r.slots[id].height] {
		r.slots[link.prev].links[level].next, r.slots[link.next].links[level].prev = link.next, link.prev
	}
	r.free = append(r.free, id)
}
