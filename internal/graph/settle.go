package graph

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

// spanningSize is the number of descendants above which a container's children are built in spans
// of their own, instead of inside the span that holds the container.
const spanningSize = 32

// settle moves the fields of n and its descendants into a group, under a branch, or each into a
// store of its own if g is nil. Nested groups only change their outer group. It returns the weight
// that n adds to the span that holds it.
func settle(n *Node, g *Group, branch uint32) int32 {
	if own := n.Rooted(); own != nil {
		own.nestIn(g)
		return 1
	}
	if g == nil && n.Store.Group == nil {
		return 1
	}
	return relocate(n, g, branch, false)
}

// relocate is settle for a node that moves whatever it was. bulk keeps the stores that a large tree
// leaves behind out of the pool, where they would outlive a collection.
func relocate(n *Node, g *Group, branch uint32, bulk bool) int32 {
	from, old := n.Store, n.Slot
	if g == nil {
		n.Store, n.Slot = singles.Get().(*Store), 0
	} else {
		n.Store, n.Slot = &g.Store, g.takeSlot()
	}
	to, slot := n.Store, n.Slot
	to.Position[slot], to.Pose[slot], to.Z[slot], to.Links[slot] = from.Position[old], from.Pose[old], from.Z[old], from.Links[old]
	to.Pose[slot].Parent, to.Pose[slot].Branch = branch, 0
	links := to.Links[slot]
	if g != nil {
		g.Move(slot)
		g.Restyle(slot)
		g.classify(slot)
	}

	weight := int32(1)
	if r := links.Rare; r != nil {
		n.Rewatch()
		if r.LayerBlock != nil {
			r.LayerBlock.touch()
		}
		if r.Members != nil {
			r.Members.enter()
			r.Members.spanning = true
			weight += spanningSize
		}
	}
	if list := links.Children; list != nil {
		list.enter()
		list.spanning = slot == 0
		if g != nil {
			branch = g.branchOf(slot)
		}
		bulk = bulk || list.count > blockSize
		for child := range list.All() {
			if g != nil && child.Store.Group == nil {
				list.weight += relocate(child, g, branch, bulk)
			} else {
				list.weight += settle(child, g, branch)
			}
		}
		list.spanning = list.weight > spanningSize || slot == 0
		weight += list.weight
	}
	from.vacate(old, !bulk) // after the children, so that branches are reused parent first
	return weight
}

// enter resets what a list knows of its group.
func (l *List) enter() {
	l.unqueue()
	l.weight, l.checked = 0, 0
	for _, b := range l.blocks {
		b.Dirty, b.Built = true, nil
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

// Spare reports whether a nested group was borrowed, and no mask or layer needs it any more.
func (g *Group) Spare() bool {
	if !g.borrowed || g.Root.Has(Masking) {
		return false
	}
	layer := g.Root.Layer()
	return layer == nil || layer.Store.Group == g.outer
}

// Compact moves a group into new arrays of just the right size, and returns the new group.
func (g *Group) Compact() *Group {
	fresh := g.Root.regroup()
	g.retire()
	if fresh.Asked, fresh.borrowed, fresh.Cache = g.Asked, g.borrowed, g.Cache; g.Cache != nil {
		g.Cache.Stale = true
	}
	return fresh
}

func (n *Node) regroup() *Group {
	g := newGroup(n, n.size())
	relocate(n, g, 0, false)
	if parent := n.Parent(); parent != nil {
		g.nestIn(parent.Store.Group)
	}
	n.TouchPlace()
	return g
}

func (n *Node) size() int {
	size := 1
	for child := range n.Links().Children.All() {
		if child.Rooted() == nil {
			size += child.size()
		}
	}
	return size
}

// Dissolve merges a group into the one around it, unless it is cached.
func (g *Group) Dissolve() {
	n := g.Root
	if g.Cache != nil {
		return
	}
	if outer := g.outer; outer != nil {
		parent := n.Parent()
		parent.Links().Children.grow(relocate(n, outer, outer.branchOf(parent.Slot), false))
	} else {
		relocate(n, nil, 0, false)
	}
	g.retire()
	n.TouchPlace()
}

// ShowProxy makes a sprite in the outer group mirror the cached group's root.
func (g *Group) ShowProxy(t *texture.Texture, anchor mgl32.Vec2) {
	root, proxy, outer := g.Root, &g.Cache.Proxy, g.outer
	if proxy.Store == nil {
		proxy.Store, proxy.Slot = &outer.Store, outer.takeSlot()
		*proxy.Links() = Links{Self: root.Links().Self, Rare: &Rare{StandsFor: root}}
		root.TouchPlace()
	}
	pose, own, r := *root.Pose(), proxy.Rare(), root.Rare()
	pose.Kind, pose.Anchor, pose.Parent = Sprite, anchor, outer.branchOf(root.Parent().Slot)
	pose.Flags &= Pivoted
	position := &outer.Position[proxy.Slot]
	if *proxy.Pose() != pose || *position != g.Position[0] || proxy.Links().Texture != t ||
		own.Pivot != r.Pivot || own.Origin != r.Origin || own.Skew != r.Skew {
		*proxy.Pose(), *position, proxy.Links().Texture = pose, g.Position[0], t
		own.Pivot, own.Origin, own.Skew = r.Pivot, r.Origin, r.Skew
		proxy.Restyle()
	}
}

// DropProxy takes a cached group's sprite out of the outer group.
func (g *Group) DropProxy() {
	if g.Cache != nil && g.Cache.Proxy.Store != nil {
		g.Cache.Proxy.Store.vacate(g.Cache.Proxy.Slot, false)
		g.Cache.Proxy = Node{}
		g.Root.TouchPlace()
	}
}
