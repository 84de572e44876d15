package graph

import (
	"slices"
	"sort"
)

// SetZ changes a node's z-index, and has its parent and its layer sort it again.
func (n *Node) SetZ(z float32) {
	s, slot := n.Store, n.Slot
	if s.Z[slot] == z {
		return
	}
	s.Z[slot] = z
	if g := n.Rooted(); g != nil && g.outer != nil {
		g.outer.Z[g.standIn] = z
	}
	links := &s.Links[slot]
	if b := links.Block; b != nil && !b.List.jumbled {
		b.List.SetSortable(true)
		b.List.misplace(n)
	}
	if links.Rare != nil && links.Rare.LayerBlock != nil {
		links.Rare.LayerBlock.List.misplace(n)
	}
}

// SetSortable turns sorting by z-index on or off.
func (l *List) SetSortable(on bool) {
	if l.Sortable != on {
		l.forgetMisplaced()
		l.Sortable, l.jumbled = on, on
		l.queue()
	}
}

// setMisplaced notes whether a node waits to be sorted in this list, and reports whether that is a change.
func (l *List) setMisplaced(n *Node, on bool) bool {
	if !l.isLayer {
		return n.Set(misplaced, on)
	}
	r := n.EditRare()
	was := r.misplacedInLayer
	r.misplacedInLayer = on
	return was != on
}

// misplace notes that a node may be out of order. Past a share of the list, sorting all of it is
// cheaper than moving each.
func (l *List) misplace(n *Node) {
	switch {
	case !l.Sortable || l.jumbled:
		return
	case len(l.misplaced) >= min(l.count/32, 8192):
		l.forgetMisplaced()
		l.jumbled = true
	case l.setMisplaced(n, true):
		l.misplaced = append(l.misplaced, n)
	}
	l.queue()
}

func (l *List) forgetMisplaced() {
	for _, n := range l.misplaced {
		l.setMisplaced(n, false)
	}
	l.misplaced = slices.Delete(l.misplaced, 0, len(l.misplaced))
}

// queue asks the list's group to sort it before the next frame, if it needs that.
func (l *List) queue() {
	g := l.Owner.Store.Group
	if g != nil && l.Sortable {
		g.HasSorted = true
	}
	if g != l.queuedIn && g != nil && (l.jumbled || len(l.misplaced) > 0) {
		l.queuedIn, l.queuedAt = g, len(g.unsorted)
		g.unsorted = append(g.unsorted, l)
	}
}

// unqueue is for a list that leaves its group, which must not keep a pointer into another tree.
func (l *List) unqueue() {
	if g := l.queuedIn; g != nil {
		g.unsorted[l.queuedAt] = nil
		l.queuedIn = nil
	}
}

// shownIn is the owner's ShownIn, worked out once for each list in a Sort, however deep the tree.
func (l *List) shownIn(g *Group) bool {
	if owner := l.Owner; l.checked != g.sorts {
		l.checked, l.shown = g.sorts, owner == g.Root || !owner.Has(Unseen) && owner.Links().Block.List.shownIn(g)
	}
	return l.shown
}

// sortFew takes the misplaced nodes out and puts each where a stable sort of everything would.
func (l *List) sortFew(s *Sorter) {
	moves := s.moves[:0]
	for rank, order := range s.radix.Order(len(l.misplaced), func(i int) uint32 { return uint32(l.Index(l.misplaced[i])) }) {
		n, place := l.misplaced[uint32(order)], int(order>>32)
		moves = append(moves, reinsertion{n, n.key(), place - rank}) // its place among the nodes that stay
	}
	l.forgetMisplaced()
	for _, m := range moves {
		l.remove(m.node)
	}
	for i, m := range moves {
		firstTie := sort.Search(l.count, func(k int) bool { return l.At(k).key() >= m.key })
		afterTies := sort.Search(l.count, func(k int) bool { return l.At(k).key() > m.key })
		moves[i].place = min(max(m.place, firstTie), afterTies)
	}
	for rank, order := range s.radix.Order(len(moves), func(i int) uint32 { return moves[i].key }) {
		m := moves[uint32(order)]
		l.insert(m.place+rank, m.node)
	}
	clear(moves)
	s.moves = moves
}

type reinsertion struct {
	node  *Node
	key   uint32
	place int
}
