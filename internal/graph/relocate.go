package graph

// move puts the fields of n and its descendants into a group, under a branch, or each into a store of
// its own if g is nil. Nested groups only change their outer group.
func move(n *Node, g *Group, branch uint32) {
	if own := n.Rooted(); own != nil {
		own.nestIn(g, branch)
		own.retime()
	} else if g != nil || n.Store.Group != nil {
		relocate(n, g, branch, false)
	}
}

// relocate is move for a node that moves whatever it was. bulk keeps the stores that a large tree
// leaves behind out of the pool, where they would outlive a collection.
func relocate(n *Node, g *Group, branch uint32, bulk bool) {
	from, old := n.Store, n.Slot
	n.Links().Children.unscramble()
	if g == nil {
		n.Store, n.Slot = singles.Get().(*Store), 0
	} else {
		n.Store, n.Slot = &g.Store, g.takeSlot()
	}
	to, slot := n.Store, n.Slot
	to.Position[slot], to.Pose[slot], to.Z[slot], to.Links[slot] = from.Position[old], from.Pose[old], from.Z[old], from.Links[old]
	to.Anchor[slot] = from.Anchor[old]
	to.Pose[slot].Parent, to.Pose[slot].Branch = branch, 0
	links := to.Links[slot]
	if g != nil {
		g.NoteAlpha(g.Pose[slot].Alpha)
		g.Due.Add(slot)
		g.Pending = true
		g.classify(slot)
		g.Restyle(slot)
		if slot == 0 {
			g.Shown.Add(0)
		} else {
			g.takePlace(slot)
		}
	}
	playback := from.Playback(old)
	if playback != nil {
		to.SetPlayback(slot, playback)
	}
	if r := links.Rare; r != nil {
		n.Rewatch()
		if r.LayerBlock != nil {
			r.LayerBlock.touch()
		}
		if r.Members != nil {
			r.Members.enter()
		}
	}
	if playback != nil || links.Rare != nil {
		n.followClock()
	}
	if list := links.Children; list != nil {
		list.enter()
		if g != nil {
			branch = g.branchOf(slot)
		}
		bulk = bulk || list.count > blockSize
		for child := range list.All() {
			if g != nil && child.Store.Group == nil {
				relocate(child, g, branch, bulk)
			} else {
				move(child, g, branch)
			}
		}
	}
	from.vacate(old, !bulk) // after the children, so that branches are reused parent first
}

// enter resets what a list knows of its group.
func (l *List) enter() {
	l.unqueue()
	l.checked, l.large = 0, l.isLayer || l.weight > smallSize || l.Owner.Rooted() != nil
	for _, b := range l.blocks {
		b.Dirty, b.Built, b.slots = true, nil, b.slots[:0]
	}
	l.queue()
}

// MakeGroup makes the node the root of a render group, if it is not one, and returns the group.
// It takes time in proportion to the descendants.
func (n *Node) MakeGroup() *Group {
	g := n.BorrowGroup()
	g.borrowed = false
	return g
}

// BorrowGroup is MakeGroup for a group that lasts only until it is Spare.
func (n *Node) BorrowGroup() *Group {
	if n.Rooted() == nil {
		n.regroup().borrowed = true
	}
	return n.Rooted()
}

// Spare reports whether a nested group was borrowed, and no mask, layer or camera needs it any more.
func (g *Group) Spare() bool {
	if !g.borrowed || g.Root.Has(Masking) || g.Root.perCamera() {
		return false
	}
	layer := g.Root.Layer()
	return layer == nil || layer.Store.Group == g.outer
}

// Compact moves a group into new arrays of just the right size, and returns the new group.
func (g *Group) Compact() *Group {
	fresh := g.Root.regroup()
	fresh.Asked, fresh.borrowed, fresh.ShownAt, fresh.Cache = g.Asked, g.borrowed, g.ShownAt, g.Cache
	if g.Cache != nil {
		g.Cache.Stale = true
	}
	return fresh
}

// regroup moves a node and its descendants into a new group.
func (n *Node) regroup() *Group {
	old, weight, siblings := n.Rooted(), n.weight(), n.leaveSlot()
	g := newGroup(n, n.size())
	relocate(n, g, 0, false)
	if old != nil {
		old.retire()
	}
	if siblings != nil {
		g.nestIn(siblings.Owner.branch())
		siblings.reweigh(1 - weight)
	}
	n.TouchPlace()
	return g
}

// leaveSlot goes before a node gets another slot but keeps its parent. It returns the parent's
// children, or nil.
func (n *Node) leaveSlot() *List {
	if n.Links().Block == nil {
		return nil
	}
	siblings := n.Links().Block.List
	siblings.unscramble()
	n.leavePlace()
	n.Links().Block.forgetSlots()
	return siblings
}

// branch returns the group and branch that a node's children hang from, or nil.
func (n *Node) branch() (*Group, uint32) {
	if g := n.Store.Group; g != nil {
		return g, g.branchOf(n.Slot)
	}
	return nil, 0
}

func (n *Node) size() int {
	size := 1
	for child := range n.Links().Children.All() {
		if child.Rooted() == nil {
			size += child.size()
		} else {
			size++
		}
	}
	return size
}

// Dissolve merges a group into the one around it, unless it is cached or differs by camera.
func (g *Group) Dissolve() {
	n := g.Root
	if g.Cache != nil {
		return
	}
	if n.perCamera() {
		g.borrowed = true
		return
	}
	var outer *Group
	var branch uint32
	if b := n.Links().Block; b != nil {
		b.List.reweigh(n.weightAlone() - 1)
		outer, branch = n.leaveSlot().Owner.branch()
	}
	g.nestIn(nil, 0)
	relocate(n, outer, branch, false)
	g.retire()
	n.TouchPlace()
}
