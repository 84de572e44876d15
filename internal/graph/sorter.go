package graph

import (
	"slices"

	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/radix"
)

// Sorter is the scratch memory of sorting. The zero value is ready, and works on the caller's goroutine.
type Sorter struct {
	Worker *jobs.Worker // if set, long lists are sorted on all workers

	nodes []*Node
	keys  []uint64 // the z-index in the high half, and in the low a slot or an old place
	radix radix.Sorter
	moves []reinsertion
	peak  int
}

// Trim lets go of memory that no sort has needed since the last Trim.
func (s *Sorter) Trim() {
	if s.peak < cap(s.keys)/4 {
		*s = Sorter{Worker: s.Worker}
	}
	s.peak = 0
}

// Sort orders the lists that wait for it. Like PixiJS it leaves hidden ones until they are shown.
// Nodes of nested groups are among those sorted, so no other group may be at work meanwhile.
func (g *Group) Sort(s *Sorter) {
	g.sorts++
	// A list that has come to rest is put right, or each touch of it would cost a walk of all of it.
	g.scrambled = slices.DeleteFunc(g.scrambled, func(l *List) bool {
		if l.queuedIn == g && l.jumbled {
			return !l.scrambled
		}
		if !l.Owner.Destroyed() && l.Owner.Store.Group == g {
			l.unscramble()
		}
		return true
	})
	waiting := g.unsorted[:0]
	for _, l := range g.unsorted {
		switch {
		case l == nil:
		case l.shownIn(g):
			l.queuedIn = nil
			l.Sort(s)
		default:
			l.queuedAt = len(waiting)
			waiting = append(waiting, l)
		}
	}
	clear(g.unsorted[len(waiting):])
	g.unsorted = waiting
}

func (n *Node) key() uint32 { return radix.Key(n.Store.Z[n.Slot]) }

// Sort puts the list in order of z-index. Ties keep their order.
func (l *List) Sort(s *Sorter) {
	g := l.Owner.Store.Group
	switch {
	case !l.jumbled:
		l.sortFew(s)
	case g != nil && !l.isLayer && l.count > blockSize:
		l.sortSlots(g, s)
	default:
		l.sortNodes(s)
	}
	l.jumbled = false
}

func (s *Sorter) makeKeys(count int) []uint64 {
	s.keys, s.peak = slices.Grow(s.keys[:0], count)[:count], max(s.peak, count)
	return s.keys
}

// sortSlots sorts a list without reading a node, and leaves it scrambled.
func (l *List) sortSlots(g *Group, s *Sorter) {
	keys, z, at := s.makeKeys(l.count), g.Z, 0
	for _, b := range l.blocks {
		for _, slot := range b.Slots() {
			keys[at] = uint64(radix.Key(z[slot]))<<32 | uint64(slot)
			at++
		}
	}
	g.Visited += l.count
	keys, changed := s.radix.Sort(s.Worker, keys)
	if !changed {
		return
	}
	if !l.scrambled {
		l.scrambled, g.scrambled = true, append(g.scrambled, l)
	}
	for _, b := range l.blocks {
		differ := uint32(0)
		for i, key := range keys[:len(b.slots)] {
			differ |= b.slots[i] ^ uint32(key)
			b.slots[i] = uint32(key)
		}
		keys = keys[len(b.slots):]
		b.Dirty = b.Dirty || differ != 0
	}
	g.Reordered = true
}

func (l *List) sortNodes(s *Sorter) {
	nodes := slices.AppendSeq(s.nodes[:0], l.All())
	s.nodes = nodes
	defer clear(nodes)
	keys := s.makeKeys(len(nodes))
	for i, n := range nodes {
		keys[i] = uint64(n.key())<<32 | uint64(i)
	}
	keys, _ = s.radix.Sort(s.Worker, keys)
	for _, b := range l.blocks {
		changed := false
		for i, key := range keys[:len(b.Nodes)] {
			if n := nodes[uint32(key)]; n != b.Nodes[i] {
				b.Nodes[i], *l.home(n), changed = n, b, true
			}
		}
		keys = keys[len(b.Nodes):]
		if changed {
			l.resized(b)
		}
	}
}
