package graph

import (
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/spatial"
)

// smallSize is the most descendants that a small container has. A group's root is always large, and
// so is the parent of a large container. So a group is a skeleton of large containers, and the
// children of those, each with all that is under it if it is small, are its units.
//
// A unit is culled, measured and walked as one. A large container has a Space, and each block of its
// children is a span of the draw order.
const smallSize = 32

// Space is the coordinates inside a large container. Its children are packed in them, and the GPU
// applies the rest, so moving, tinting or fading the container touches none of them.
type Space struct {
	Slot    uint32
	ToGroup Branch  // the transform and colour from here to the group's root, as of the last view
	Fade    float32 // the share of ToGroup's alpha that is left to the GPU
	Shown   int     // how many children are
	Seen    Seen

	index *spatial.Index // of the children; nil until it pays
}

// Seen is what package visibility has worked out about the views of a space.
type Seen struct {
	// Regions are where the space was lately in view, with a margin. A child that is not shown lies
	// outside them all.
	Regions []Region
	Shifts  uint32  // counts the changes of the regions
	Scale   float32 // target pixels per unit, in the closest view
	Faded   bool    // some view is translucent

	Search  uint64      // the last that saw it
	Context Context     // inside the container, in the view in hand
	Clip    spatial.Box // of that view, in the target's logical pixels

	Side     float32     // of the last view
	SideAt   uint64      // which frame that was
	GrewAt   uint64      // the last frame in which a view zoomed out
	Keep     spatial.Box // since then, where sprites are worth keeping
	Density  float32     // of its shown children when that began, for each square of the view's side
	Expected int         // how many it is likely to show
	Ahead    int         // the block that showing sprites ahead of the zoom has reached
}

// Region is a box of a space that covers a view.
type Region struct {
	Box    spatial.Box
	Target uint32 // that the view is on
	UsedAt uint64 // a frame
}

// SpaceOf returns the space that a slot's record lies in.
func (g *Group) SpaceOf(slot uint32) *Space { return g.Spaces[g.Branches[g.Pose[slot].Parent].Space] }

// Children returns the children of a space's container.
func (g *Group) Children(s *Space) *List { return g.Links[s.Slot].Children }

// UpdateSpace brings a space in line with its container, once its parent's is.
func (g *Group) UpdateSpace(branch uint32) {
	s := g.Spaces[branch]
	pose := &g.Pose[s.Slot]
	var now Branch
	g.compose(s.Slot, &g.Spaces[pose.Parent].ToGroup, &now)
	fade, packed := now.Alpha, float32(1)
	if g.overbright {
		fade, packed = 1, now.Alpha
	}
	if b := &g.Branches[branch]; b.Alpha != packed {
		b.Alpha, b.Plain = packed, packed == 1
		g.repackChildren(s.Slot, false)
	}
	if now != s.ToGroup || fade != s.Fade {
		s.ToGroup, s.Fade = now, fade
		g.StaleSpaces.Add(branch)
		g.Pending = true
	}
	g.setBlend(branch, now.Blend)
}

// NoteAlpha must follow a change to a node's alpha. One above 1 undoes some of its ancestors' fade, and
// a record cannot hold it. So from then on the group's large containers fade on the CPU.
func (s *Store) NoteAlpha(alpha float32) {
	if g := s.Group; alpha > 1 && g != nil {
		g.overbright = true
		if g.Cache != nil && g.outer != nil { // its proxy may have it
			g.outer.overbright = true
		}
	}
}

// weight returns what a node adds to the size of its parent, which need be exact only up to smallSize.
func (n *Node) weight() int {
	if n.Rooted() != nil {
		return 1
	}
	return n.weightAlone()
}

// weightAlone is weight for a node that is not a group.
func (n *Node) weightAlone() int {
	if list := n.Links().Children; list != nil {
		return min(1+list.weight, smallSize+1)
	}
	return 1
}

// reweigh adds to the size of a list and of those above it. As weights are capped, it climbs no more
// than smallSize levels.
func (l *List) reweigh(by int) {
	for by != 0 {
		owner := l.Owner
		before := owner.weight()
		l.weight += by
		if g := owner.Store.Group; g != nil && owner.Slot != 0 && l.large != (l.weight > smallSize) {
			g.resize(l)
		}
		block := owner.Links().Block
		if block == nil {
			return
		}
		l, by = block.List, owner.weight()-before
	}
}

// resize makes a small container large, or a large one small.
func (g *Group) resize(l *List) {
	slot := l.Owner.Slot
	branch := g.Pose[slot].Branch
	l.large = !l.large
	g.setLarge(branch, l.large)
	g.Move(slot)
	l.Owner.TouchPlace()
	for _, b := range l.blocks {
		b.Dirty = true
		for _, child := range b.Slots() {
			g.Units.Put(child, l.large)
			g.indexed.Remove(child)
			if g.Shown.Has(slot) && !g.Shown.Has(child) && !l.large {
				g.showTree(child)
			}
			if l.large && g.Shown.Has(child) {
				g.Spaces[branch].Shown++
			}
			g.restyleTree(child)
		}
	}
}

// setLarge gives a branch a space, or takes that away.
func (g *Group) setLarge(branch uint32, large bool) {
	b, at := &g.Branches[branch], g.joints[branch]
	g.small.Put(at.slot, !large)
	g.ShownSpaces.Put(branch, large && g.Shown.Has(at.slot))
	g.dropSpace(branch)
	if large {
		g.Spaces[branch] = g.newSpace(at.slot)
		g.StaleSpaces.Add(branch)
		b.Blend = g.Pose[at.slot].Blend.Under(g.Branches[at.parent].Blend)
		b.World, b.Tint, b.Alpha, b.Plain, b.Space = geom.Identity(), rgba.White, 1, true, branch
	}
}

// newSpace reuses the last that was dropped, for a container of pooled nodes that fills and empties.
func (g *Group) newSpace(slot uint32) *Space {
	s := g.spareSpace
	if s == nil {
		s = new(Space)
	}
	*s, g.spareSpace = Space{Slot: slot, Seen: Seen{Regions: s.Seen.Regions[:0]}}, nil
	return s
}

func (g *Group) dropSpace(branch uint32) {
	if s := g.Spaces[branch]; s != nil {
		s.index, g.spareSpace, g.Spaces[branch] = nil, s, nil
	}
}

// restyleTree has a node packed anew, with all that is under it and in the same space.
func (g *Group) restyleTree(slot uint32) {
	g.Restyle(slot)
	if g.small.Has(slot) {
		for child := range g.Links[slot].Children.Slots() {
			g.restyleTree(child)
		}
	}
}
