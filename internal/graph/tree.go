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
	list := n.EditChildren()
	if child.Parent() == n {
		list.remove(child)
		list.insert(index, child)
		list.misplace(child)
		return
	}
	if child.unlink() {
		child.LeaveLayer()
	}
	// Sizes come first, so that the child moves under a parent that is as large as it will be.
	list.reweigh(child.weight())
	list.addLayered(child.layered())
	list.insert(index, child)
	list.misplace(child)
	g, branch := n.branch()
	move(child, g, branch)
	if own := child.Rooted(); own != nil && !own.Asked {
		own.Dissolve() // it was a group only because it was rendered as a root
	}
}

// unlink takes a node out of its parent's list, and reports whether it had a parent.
func (n *Node) unlink() bool {
	if n.Links().Block == nil {
		return false
	}
	list := n.Links().Block.List
	n.leavePlace()
	list.remove(n)
	list.reweigh(-n.weight())
	list.addLayered(-n.layered())
	return true
}

// Detach takes the node away from its parent, if it has one, and out of its layer.
func (n *Node) Detach() {
	if n.unlink() {
		n.orphan()
	}
}

func (n *Node) orphan() {
	n.LeaveLayer()
	move(n, nil, 0)
}

// DetachChildren takes away every child, in time linear in their number.
func (n *Node) DetachChildren() {
	list := n.Links().Children
	if list == nil {
		return
	}
	list.empty((*Node).orphan)
	if g, branch := n.branch(); g != nil && g.Spaces[branch] != nil {
		g.Spaces[branch].Shown, g.Spaces[branch].index = 0, nil
	}
	list.reweigh(-list.weight)
	list.addLayered(-list.layered)
}

// Destroy detaches the node and ends it and its descendants.
func (n *Node) Destroy() {
	n.unlink()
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
		r.RenderHooks.Clear()
		r.OnRender = nil
		n.LeaveLayer()
		n.SetMask(nil)
		if r.Members != nil {
			n.DetachMembers()
			r.Members.unqueue()
		}
	}
	n.leaveClock()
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
		case b.List.large:
			// In a scrambled list the block may not be the one that now holds what changed.
			b.Dirty, b.List.allDirty, g.Reordered = true, b.List.allDirty || b.List.scrambled, true
			return
		case owner.Has(Layered):
			g.TouchSlot(owner.Slot)
			return
		}
		g.Touched.Add(owner.Slot)
		b = owner.Links().Block
		if b == nil {
			return // the owner is on its way out of the group
		}
	}
}

// TouchPlace marks the span that holds the node as changed.
func (n *Node) TouchPlace() {
	if g := n.Store.Group; g != nil {
		g.Touched.Add(n.Slot)
	}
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
	g.Touched.Add(slot)
	switch links := &g.Links[slot]; {
	case slot == 0:
		g.Top.Dirty, g.Reordered = true, true
	case g.Pose[slot].Flags&standsIn != 0:
		g.touchPlaceOf(links.Rare.StandsFor.Links())
	default:
		g.touchPlaceOf(links)
	}
}

// touchPlaceOf is TouchPlace for a place in this group only, as others may be at work.
func (g *Group) touchPlaceOf(links *Links) {
	b := links.Block
	if links.Rare != nil && links.Rare.LayerBlock != nil {
		b = links.Rare.LayerBlock
	}
	if b != nil && b.List.Owner.Store.Group == g {
		b.touch()
	}
}

// SetUnseen changes flags that hide the node.
func (n *Node) SetUnseen(flags Flags, on bool) {
	if n.Set(flags, on) {
		n.TouchPlace()
		n.Store.Move(n.Slot)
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
