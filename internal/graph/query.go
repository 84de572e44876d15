package graph

import (
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/spatial"
)

const (
	indexAbove = 256  // children, below which looking at each is as quick
	indexBatch = 8192 // the most that are indexed at once, unless as many have just been added
)

// Query calls visit for children of a space, among which are all whose boxes overlap a box. It may
// give one twice, and passes quickly over those in skip. The group must have been flushed, and visit must
// not change the tree.
func (g *Group) Query(branch uint32, box spatial.Box, skip bitset.Set, visit func(slot uint32)) {
	s := g.Spaces[branch]
	if s.index == nil {
		for slot := range g.Children(s).Slots() {
			if skip == nil || !skip.Has(slot) {
				visit(slot)
			}
		}
		return
	}
	s.index.Query(box, func(slots []uint32) {
		for _, slot := range slots {
			if (skip == nil || !skip.Has(slot)) && g.isChild(slot, branch) {
				visit(slot)
			}
		}
	})
}

// isChild checks an entry of an index, which may be of a node that has gone.
func (g *Group) isChild(slot, branch uint32) bool {
	return g.Units.Has(slot) && g.Pose[slot].Parent == branch
}

// TendIndex does a bounded share of the work that keeps a space's queries quick. With atOnce it
// indexes all children of a space that has no index, for a caller that has just visited each.
func (g *Group) TendIndex(branch uint32, atOnce bool) {
	s := g.Spaces[branch]
	count, whole := g.Children(s).Len(), false
	switch {
	case count < indexAbove:
		return
	case s.index == nil:
		s.index = new(spatial.Index)
		g.listLoose(s)
		whole = atOnce
	case len(s.index.Loose) > 2*count:
		g.listLoose(s)
	case s.index.Entries() > 2*count:
		for _, slot := range s.index.DropOldest() {
			if g.indexed.Has(slot) && g.isChild(slot, branch) {
				g.indexed.Remove(slot)
				s.index.Loose = append(s.index.Loose, slot)
			}
		}
	}
	// Indexing is wasted on children that move on, and a small batch is not worth a tree.
	loose := len(s.index.Loose)
	if loose < min(max(indexAbove, count/16), indexBatch) || !whole && g.Stirred > loose/2 {
		return
	}
	if !whole {
		loose = min(loose, indexBatch)
	}
	s.index.Pack(loose, func(slot uint32) (spatial.Box, bool) {
		if !g.isChild(slot, branch) || g.indexed.Has(slot) {
			return spatial.Nowhere, false
		}
		g.indexed.Add(slot)
		g.counted.Add(slot)
		return g.Box(slot), true
	})
}

// listLoose lists anew the children that the trees of a space's index do not hold.
func (g *Group) listLoose(s *Space) {
	loose := s.index.Loose[:0]
	for slot := range g.Children(s).Slots() {
		if !g.indexed.Has(slot) {
			loose = append(loose, slot)
		}
	}
	s.index.Loose = loose
}

// ChildrenAt calls visit for children of a node, among which are all whose boxes hold a point of its
// space. It may give one twice. The node's group must have been flushed.
func (n *Node) ChildrenAt(x, y float32, visit func(*Node)) {
	g, list := n.Store.Group, n.Links().Children
	if list.Len() <= smallSize {
		for child := range list.All() {
			visit(child)
		}
		return
	}
	box, branch := spatial.Point(x, y), n.Pose().Branch
	g.TendIndex(branch, true)
	g.Query(branch, box, nil, func(slot uint32) {
		if g.MayHold(slot, box) {
			visit(g.Node(slot))
		}
	})
}

// Unindexed returns the number of units that any query of the shown spaces has to look at.
func (g *Group) Unindexed() (count int) {
	for branch := range g.ShownSpaces.All() {
		if s := g.Spaces[branch]; s.index != nil {
			count += len(s.index.Loose)
		} else {
			count += g.Children(s).Len()
		}
	}
	return count
}

// MayHold reports false if a slot's box is known, or cheap to know, and misses another.
func (g *Group) MayHold(slot uint32, box spatial.Box) bool {
	return !g.Cheap(slot) || g.Box(slot).Overlaps(box)
}
