package graph

// A node is shown if it may be in view. Only those are transformed, packed and walked: what is done
// to the others waits in Stale and Restyled. The parent of a shown node is shown, and so are the
// children of a small container that is. Showing more than is in view is never wrong.

// Show shows a unit whose parent is shown. A large one starts with none of its children.
func (g *Group) Show(slot uint32) {
	g.Spaces[g.Pose[slot].Parent].Shown++
	g.TouchSlot(slot)
	g.showTree(slot)
}

func (g *Group) showTree(slot uint32) {
	g.Shown.Add(slot)
	g.Pending, g.Reviewed = true, true
	g.visitTree(slot, true)
}

// Hide undoes Show.
func (g *Group) Hide(slot uint32) {
	g.Spaces[g.Pose[slot].Parent].Shown--
	g.TouchSlot(slot)
	g.hideTree(slot)
}

func (g *Group) hideTree(slot uint32) {
	g.Shown.Remove(slot)
	g.visitTree(slot, false)
}

// visitTree passes a change of Shown on to what is under a slot, and to the layers that draw any of it.
func (g *Group) visitTree(slot uint32, shown bool) {
	g.Visited++
	if !g.Special.Has(slot) {
		return
	}
	pose := &g.Pose[slot]
	if pose.Flags&Layered != 0 {
		g.TouchSlot(slot)
	}
	if pose.Flags&standsIn != 0 && shown {
		g.NestedAt(slot).tellLayer()
	}
	if pose.Branch == 0 {
		return
	}
	space := g.Spaces[pose.Branch]
	if space != nil {
		g.ShownSpaces.Put(pose.Branch, shown)
		g.StaleSpaces.Add(pose.Branch)
		had := space.Shown
		space.Shown, space.Seen = 0, Seen{Regions: space.Seen.Regions[:0], Shifts: space.Seen.Shifts + 1}
		if had == 0 {
			return
		}
	}
	for _, b := range g.Links[slot].Children.blocks {
		b.Dirty = true
		for _, child := range b.Slots() {
			if shown {
				g.showTree(child)
			} else if g.Shown.Has(child) {
				g.hideTree(child)
			}
		}
	}
}

// place returns the group and slot that hold a node's place among its siblings: for a group's root,
// its stand-in in the group around it. The group is nil if there is none.
func (n *Node) place() (*Group, uint32) {
	if own := n.Rooted(); own != nil {
		return own.outer, own.standIn
	}
	return n.Store.Group, n.Slot
}

// takePlace follows the filling of a slot, whose parent is in the group.
func (g *Group) takePlace(slot uint32) {
	parent := g.Pose[slot].Parent
	space := g.Spaces[parent]
	g.Units.Put(slot, space != nil)
	g.Shown.Put(slot, space == nil && g.Shown.Has(g.joints[parent].slot))
	g.indexed.Put(slot, space != nil && space.index != nil) // so that Flush makes it loose
	g.counted.Put(slot, g.indexed.Has(slot) || g.measured.Has(parent))
}

// leavePlace goes before a node leaves its parent or its slot.
func (n *Node) leavePlace() {
	g, slot := n.place()
	if g != nil && g.Units.Has(slot) {
		g.Units.Remove(slot)
		if g.Shown.Has(slot) {
			g.Spaces[g.Pose[slot].Parent].Shown--
		}
	}
}

// InView reports whether the group's place is shown, or it has none, or has escaped from a cache.
func (g *Group) InView() bool { return g.outer == nil || g.escaped || g.outer.Shown.Has(g.standIn) }

// Escape notes that a layer draws the group from outside a cache that it is in. What is shown in there
// follows the cache's picture, and says nothing of the view.
func (g *Group) Escape() {
	if !g.escaped {
		g.escaped = true
		g.tellLayer()
	}
}

// tellLayer must follow whatever may bring a group into view, as a layer asks only about members that are.
func (g *Group) tellLayer() {
	if b := g.Root.Rare().LayerBlock; b != nil {
		b.touch()
	}
}

// SetBounded says whether a View's pipe was found to draw only what its bounds can tell.
func (n *Node) SetBounded(on bool) {
	n.Set(Bounded, on)
	if n.Pose().Kind == View {
		n.Store.Move(n.Slot)
	}
}

// HasDrawnBounds reports whether a View says how far it draws, and so needs no SetBounded.
func (n *Node) HasDrawnBounds() bool {
	_, ok := n.Content().(overhanging)
	return ok
}

// PlainSprite reports whether a slot is a sprite and no more, which costs the least to pack.
func (g *Group) PlainSprite(slot uint32) bool {
	return !g.Special.Has(slot) && g.Pose[slot].Kind == Sprite && g.Pose[slot].Flags&HasShader == 0
}
