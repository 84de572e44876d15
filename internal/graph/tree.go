package graph

// EditChildren returns the node's children, making the list if there is none.
func (n *Node) EditChildren() *List {
	links := n.Links()
	if links.Children == nil {
		links.Children = NewList(n, false)
		if g := n.Store.Group; g != nil {
			g.branchOf(n.Slot)
			n.TouchContent()
		}
	}
	return links.Children
}

// Contains reports whether other is n or one of its descendants.
func (n *Node) Contains(other *Node) bool {
	if n.Links().Children.Len() == 0 {
		return n == other
	}
	for ; other != nil && other != n; other = other.Parent() {
	}
	return other == n
}

// Insert makes child the node's child, at an index counted once it has left its old place.
func (n *Node) Insert(index int, child *Node) {
	list, sameParent := n.EditChildren(), child.Parent() == n
	if b := child.Links().Block; b != nil {
		b.List.remove(child)
		if !sameParent {
			child.LeaveLayer()
		}
	}
	list.insert(index, child)
	list.misplace(child)
	if sameParent {
		return
	}
	g, branch := n.Store.Group, uint32(0)
	if g != nil {
		branch = g.branchOf(n.Slot)
	}
	list.grow(settle(child, g, branch))
	if own := child.Rooted(); own != nil && !own.Asked {
		own.Dissolve() // it was a group only because it was rendered as a root
	}
}

// grow adds to the weight of a list and of those above it, until one is spanning.
func (l *List) grow(weight int32) {
	for l.Owner.Store.Group != nil && !l.spanning {
		if l.weight += weight; l.weight > spanningSize {
			l.Owner.TouchPlace()
			l.spanning = true
			for _, b := range l.blocks {
				b.Dirty = true
			}
		}
		l = l.Owner.Links().Block.List
	}
}

// Detach takes the node away from its parent, if it has one, and out of its layer.
func (n *Node) Detach() {
	if b := n.Links().Block; b != nil {
		b.List.remove(n)
		b.List.grow(-1)
		n.orphan()
	}
}

func (n *Node) orphan() {
	n.LeaveLayer()
	settle(n, nil, 0)
}

// DetachChildren takes away every child, in time linear in their number.
func (n *Node) DetachChildren() {
	if list := n.Links().Children; list != nil {
		list.empty((*Node).orphan)
	}
}

// Destroy detaches the node and ends it and its descendants.
func (n *Node) Destroy() {
	if b := n.Links().Block; b != nil {
		b.List.remove(n)
		b.List.grow(-1)
	}
	n.destroy()
}

func (n *Node) destroy() {
	if list := n.Links().Children; list != nil {
		list.empty((*Node).destroy)
		list.unqueue()
	}
	if r := n.Links().Rare; r != nil {
		for f := range r.OnDestroy.All() {
			f()
		}
		r.OnRender, r.Play = nil, nil
		r.OnAdvance.Clear()
		n.LeaveLayer()
		n.SetMask(nil)
		if r.Members != nil {
			n.DetachMembers()
			r.Members.unqueue()
		}
	}
	if g := n.Rooted(); g != nil {
		g.retire()
	} else {
		n.Store.vacate(n.Slot, false)
	}
	*n = Node{Slot: 1}
}

// touch marks the span that draws the block as changed.
func (b *Block) touch() {
	// While a subtree is moving to another group the climb can cross into the old one, so each step
	// asks for the group anew.
	for {
		owner := b.List.Owner
		g := owner.Store.Group
		switch {
		case g == nil:
			return
		case b.List.spanning:
			b.Dirty, g.Reordered = true, true
			return
		case owner.Has(Layered):
			g.TouchSlot(owner.Slot)
			return
		}
		b = owner.Links().Block
		if b == nil {
			return // the owner is on its way out of the group
		}
	}
}

// TouchPlace marks the span that holds the node as changed.
func (n *Node) TouchPlace() {
	if n.Has(Layered) {
		n.Rare().LayerBlock.touch()
	} else if b := n.Links().Block; b != nil {
		b.touch()
	}
}

// TouchContent marks the span that draws the node's own content as changed.
func (n *Node) TouchContent() { n.Store.Group.TouchSlot(n.Slot) }

// TouchSlot is TouchContent, given the slot.
func (g *Group) TouchSlot(slot uint32) {
	switch links := &g.Links[slot]; {
	case slot == 0:
		g.Top.Dirty, g.Reordered = true, true
	case links.Rare != nil && links.Rare.StandsFor != nil:
		links.Rare.StandsFor.TouchPlace()
	case g.Pose[slot].Flags&Layered != 0:
		if b := links.Rare.LayerBlock; b.List.Owner.Store.Group == g { // other groups may be at work
			b.touch()
		}
	case links.Block != nil:
		links.Block.touch()
	}
}

// SetUnseen changes flags that hide the node.
func (n *Node) SetUnseen(flags Flags, on bool) {
	if n.Set(flags, on) {
		n.TouchPlace()
		if g := n.Store.Group; g != nil && g.Layers.Len > 0 {
			n.touchLayered()
		}
	}
}

// ShownIn reports whether nothing from the node up to, but not including, g's root is unseen.
func (n *Node) ShownIn(g *Group) bool {
	for ; n != nil && n != g.Root; n = n.Parent() {
		if n.Has(Unseen) {
			return false
		}
	}
	return n != nil
}

// Root returns the top of the node's tree.
func (n *Node) Root() *Node {
	for n.Parent() != nil {
		n = n.Parent()
	}
	return n
}
