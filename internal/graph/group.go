package graph

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/rgba"
)

// Group is a render group: the store of its root and of all descendants down to, but not
// including, nested groups.
type Group struct {
	Store
	Root     *Node
	Asked    bool   // the user made it a group
	borrowed bool   // it is a group only so that a mask, a layer or a camera can draw it away from its place
	ShownAt  uint64 // the renderer's last frame in which a camera showed it, or 0
	Cache    *Cache // set while it is cached as a texture
	Nested   []*Group
	Branches []Branch // parents before children; 0 is the root, untransformed

	Restyled    bitset.Set // slots that draw something else now, or were vacated or taken
	HasRestyled bool
	// Special has the slots that may be more than a leaf drawn in its place. The walk, which after a
	// sort jumps all over the group, reads this in place of each pose.
	Special   bitset.Set
	Reordered bool  // some block is dirty
	Top       Block // holds only the root, to draw its own content

	// Slots that need attention in every frame, whether or not they changed.
	Callbacks, Animated, Cameras, WithEffects, Layers Watched
	Listening                                         Watched // slots that pointer events can reach

	// Recording is what a renderer has made of the group.
	Recording Recording

	outer        *Group
	placeInOuter int
	free         []uint32
	freeBranches []uint32
	parents      bitset.Set // slots that have a branch
	stale        bitset.Set // branches to recompute
	unsorted     []*List
	sorts        uint32
	visit        visit
}

// Recording is told when its group ends.
type Recording interface{ Release() }

// Cache is the state of a group that is drawn through a texture.
type Cache struct {
	Resolution float32
	Stale      bool
	Proxy      Node // the sprite that stands for the group in the group around it
}

// Watched is a set of slots that is usually empty.
type Watched struct {
	bitset.Set
	Len int
}

// Contains is Has for any slot.
func (w *Watched) Contains(slot uint32) bool { return int(slot>>6) < len(w.Set) && w.Has(slot) }

func (w *Watched) put(slot uint32, on bool) {
	switch has := w.Contains(slot); {
	case on && !has:
		w.Grow(int(slot) + 1)
		w.Add(slot)
		w.Len++
	case has && !on:
		w.Remove(slot)
		if w.Len--; w.Len == 0 {
			w.Set = w.Set[:0]
		}
	}
}

// Rewatch must follow a change to a node's callbacks, mask or world.
func (n *Node) Rewatch() {
	if g := n.Store.Group; g != nil {
		g.watch(n.Slot, n.Rare())
	}
}

func (g *Group) watch(slot uint32, r *Rare) {
	g.Callbacks.put(slot, r.OnRender != nil)
	g.Layers.put(slot, r.Members != nil)
	g.Animated.put(slot, r.Play != nil || len(r.OnAdvance) > 0)
	g.Cameras.put(slot, r.World != nil)
	g.Listening.put(slot, r.Pointer != nil && r.Pointer.Listens())
	g.WithEffects.put(slot, r.Effects.any())
}

func newGroup(root *Node, nodes int) *Group {
	g := &Group{Root: root, Branches: []Branch{{World: geom.Identity(), Tint: rgba.White, Alpha: 1, Blend: blend.Normal, Plain: true}}, Reordered: true}
	g.Store = Store{
		Position: make([]mgl32.Vec2, 0, nodes), Pose: make([]Pose, 0, nodes),
		Z: make([]float32, 0, nodes), Links: make([]Links, 0, nodes), Group: g,
	}
	g.Top = Block{Nodes: []*Node{root}, Dirty: true}
	g.stale.Grow(1)
	return g
}

// Restyle marks what a slot draws as changed.
func (g *Group) Restyle(slot uint32) {
	g.Restyled.Add(slot)
	g.HasRestyled = true
}

func (g *Group) classify(slot uint32) {
	if p := &g.Pose[slot]; p.Flags&(Unseen|Layered|HasEffects) != 0 || p.Branch != 0 {
		g.Special.Add(slot)
	} else {
		g.Special.Remove(slot)
	}
}

// Len returns the number of nodes in the group.
func (g *Group) Len() int { return len(g.Pose) - len(g.free) }

func (g *Group) takeSlot() uint32 {
	if n := len(g.free); n > 0 {
		slot := g.free[n-1]
		g.free = g.free[:n-1]
		return slot
	}
	g.Position, g.Pose = append(g.Position, mgl32.Vec2{}), append(g.Pose, Pose{})
	g.Z, g.Links = append(g.Z, 0), append(g.Links, Links{})
	if n := len(g.Pose); n%64 == 1 {
		g.Moved.Grow(n)
		g.Restyled.Grow(n)
		g.Special.Grow(n)
		g.parents.Grow(n)
	}
	return uint32(len(g.Pose) - 1)
}

// vacate frees a slot whose fields have moved elsewhere or are no longer wanted.
func (s *Store) vacate(slot uint32, recycle bool) {
	g := s.Group
	if g == nil {
		if s.Links[0] = (Links{}); recycle {
			singles.Put(s)
		}
		return
	}
	if g.Links[slot].Rare != nil {
		g.watch(slot, &noRare)
	}
	if branch := g.Pose[slot].Branch; branch != 0 {
		g.Branches[branch] = Branch{}
		g.freeBranches = append(g.freeBranches, branch)
		g.parents.Remove(slot)
	}
	g.Pose[slot], g.Links[slot] = Pose{}, Links{}
	g.Special.Remove(slot)
	g.free = append(g.free, slot)
	g.Restyle(slot)
}

func (g *Group) nestIn(outer *Group) {
	g.DropProxy()
	if old := g.outer; old != nil {
		last := old.Nested[len(old.Nested)-1]
		old.Nested[g.placeInOuter], last.placeInOuter = last, g.placeInOuter
		old.Nested = slices.Delete(old.Nested, len(old.Nested)-1, len(old.Nested))
	}
	if g.outer = outer; outer != nil {
		g.placeInOuter = len(outer.Nested)
		outer.Nested = append(outer.Nested, g)
	}
}

// Outer returns the group that holds the root's parent, or nil.
func (g *Group) Outer() *Group { return g.outer }

// retire ends a group whose nodes have all left.
func (g *Group) retire() {
	g.nestIn(nil)
	if g.Recording != nil {
		g.Recording.Release()
	}
}

// Wasteful reports whether most of the group's memory is left over from a peak.
func (g *Group) Wasteful() bool {
	return len(g.free) > 3*g.Len()+4096 || len(g.freeBranches) > g.Len()+4096
}
