package graph

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/spatial"
	"github.com/warren2d/warren/internal/texstate"
)

// Group is a render group: the store of its root and of all descendants down to, but not
// including, nested groups. Each of those has a stand-in here, a slot that holds its place.
type Group struct {
	Store
	Root     *Node
	Asked    bool   // the user made it a group
	borrowed bool   // it is a group only so that a mask, a layer or a camera can draw it away from its place
	ShownAt  uint64 // the renderer's last frame in which a camera showed it, or 0
	Cache    *Cache // set while it is cached as a texture
	Nested   []*Group
	Top      Block // holds only the root, to draw its own content

	// By branch. Parents come before children, and 0 is the root, untransformed.
	Branches    []Branch
	joints      []joint
	Spaces      []*Space      // nil for a small container
	boxes       []spatial.Box // around its children, if it is measured
	ShownSpaces bitset.Set
	StaleSpaces bitset.Set // their transform or colour is to be sent
	measured    bitset.Set
	// For Update.
	staleBranches, deferred, reblended bitset.Set

	// By slot: what nodes are.
	Shown bitset.Set
	Units bitset.Set // children of large containers
	// Special has the slots that may be more than a leaf drawn in its place. The walk, which after a
	// sort jumps all over the group, reads this in place of each pose.
	Special bitset.Set
	small   bitset.Set // small containers
	turned  bitset.Set // for Update: those of them that have changed
	indexed bitset.Set // in a tree of their parent's index, with their present box
	counted bitset.Set // they may be indexed, or in their parent's box

	// By slot: what the renderer has yet to do.
	Stale     bitset.Set // to be packed once they are shown
	Displaced bitset.Set // the same, but of these only the position has changed, unless they are Stale too
	Restyled  bitset.Set // stale, and they draw something else now
	Due       bitset.Set // new ones, which are packed once wherever they are, so that a pan sends no sprite; while packing, the shown too
	Vacated   bitset.Set // their node has gone, whatever took its place
	Retest    bitset.Set // units that are not shown, and have changed
	Touched   bitset.Set // the draw order at or under them has changed

	HasVacated bool // Vacated is not empty
	HasSorted  bool // some list of it is or was sortable
	Pending    bool // something that is shown is stale, or a slot was vacated
	Reordered  bool // some block is dirty
	Reviewed   bool // something has been shown, or is seen in another way
	Stirred    int  // units that have changed since the culler last looked, and one more if anything has
	Visited    int  // nodes that were worked on, for the statistics

	// Slots that need attention in every frame that shows them, whether or not they changed.
	Callbacks, Cameras, WithEffects, Layers, StandIns Watched
	Listening                                         Watched // pointer events can reach them
	WithShapes                                        Watched // they have a hit area that no box holds
	Filtered                                          Watched // their filters' padding changes with no setter
	LightParts                                        Watched // see Effects.LightPart
	restless                                          Watched // their boxes change with no setter

	Clock             *Clock  // that the root is on
	loneClock         *Clock  // see setClock
	timed, withClocks Watched // slots that have a Timing; those below the root that have a clock of their own

	// Recording is what a renderer has made of the group.
	Recording Recording

	outer         *Group
	placeInOuter  int
	standIn       uint32
	watchers      Watchers
	watchedGroups [watcherKinds]Watched // stand-ins of the groups that have each
	free          []uint32
	overbright    bool // see NoteAlpha
	escaped       bool // see Escape
	spareSpace    *Space
	freeBranches  []uint32
	unsorted      []*List
	scrambled     []*List // those that Sort may have left with stale Nodes
	sorts         uint32
	reshapes      uint64        // of textures, as of the last Flush
	chains        *filterChains // nil until they are asked for
	users         *textureUsers // nil until a texture changes its shape
	visit         *Visit
}

func (g *Group) slotSets() [16]*bitset.Set {
	return [...]*bitset.Set{
		&g.Shown, &g.Units, &g.Special, &g.small, &g.indexed, &g.counted, &g.Moved, &g.Stale, &g.Restyled, &g.Retest, &g.Touched, &g.Vacated, &g.Due,
		&g.Shifted, &g.Displaced, &g.turned,
	}
}

func (g *Group) branchSets() [6]*bitset.Set {
	return [...]*bitset.Set{&g.ShownSpaces, &g.StaleSpaces, &g.measured, &g.staleBranches, &g.deferred, &g.reblended}
}

// Recording is told when its group ends.
type Recording interface{ Release() }

// Cache is the state of a group that is drawn through a texture.
type Cache struct {
	Resolution float32
	Stale      bool
	drawn      spatial.Box // of the root's space, that the texture shows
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
		w.Len--
		if w.Len == 0 {
			clear(w.Set)
			w.Set = w.Set[:0]
		}
	}
}

// Rewatch must follow a change to a node's callbacks, mask, world, listeners or particles.
func (n *Node) Rewatch() {
	if g := n.Store.Group; g != nil {
		g.watch(n.Slot, n.Rare())
		g.NoteWatchers()
	}
}

func (g *Group) watch(slot uint32, r *Rare) {
	g.Callbacks.put(slot, r.OnRender != nil || len(r.RenderHooks) > 0)
	g.Layers.put(slot, r.Members != nil)
	g.timed.put(slot, r.Timing != nil)
	g.withClocks.put(slot, slot != 0 && r.Timing != nil && r.Timing.own != nil)
	g.Cameras.put(slot, r.World != nil)
	g.Listening.put(slot, r.Pointer != nil && r.Pointer.Listens())
	g.WithShapes.put(slot, r.HitShape)
	g.LightParts.put(slot, r.Effects != nil && r.Effects.LightPart != nil)
	g.WithEffects.put(slot, r.Effects.any())
	if filtered := r.Effects != nil && len(r.Effects.Filters) > 0; filtered || g.Filtered.Contains(slot) {
		g.Filtered.put(slot, filtered)
		g.refilter()
	}
	g.restless.put(slot, r.Particles != nil && r.Particles.Dynamic() != 0)
}

func newGroup(root *Node, nodes int) *Group {
	g := &Group{Root: root, Reordered: true, reshapes: texstate.Reshaped.Count()}
	if old := root.Store.Group; old != nil {
		g.reshapes = old.reshapes
	}
	g.setClock(cmp.Or(root.ownClock(), root.Clock()))
	g.Store = Store{
		Position: make([]mgl32.Vec2, 0, nodes), Pose: make([]Pose, 0, nodes), Anchor: make([]mgl32.Vec2, 0, nodes),
		Z: make([]float32, 0, nodes), Links: make([]Links, 0, nodes), Group: g,
	}
	g.Top = Block{Nodes: []*Node{root}, Dirty: true}
	g.addBranch()
	g.Branches[0], g.Spaces[0] = plainBranch, &Space{ToGroup: plainBranch, Fade: 1}
	g.ShownSpaces.Add(0)
	return g
}

// Restyle marks what a slot draws as changed.
func (g *Group) Restyle(slot uint32) {
	g.Restyled.Add(slot)
	g.Move(slot)
}

func (g *Group) classify(slot uint32) {
	p := &g.Pose[slot]
	g.Special.Put(slot, p.Flags&(Unseen|Layered|HasEffects|standsIn) != 0 || p.Branch != 0 || p.Kind == Camera || p.Kind == Layer)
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
	g.Anchor, g.Z, g.Links = append(g.Anchor, mgl32.Vec2{}), append(g.Z, 0), append(g.Links, Links{})
	if n := len(g.Pose); n == 1 {
		g.startSets(cap(g.Pose))
	} else if n%64 == 1 {
		for _, set := range g.slotSets() {
			set.Grow(n)
		}
	}
	return uint32(len(g.Pose) - 1)
}

// startSets gives all the sets by slot their first word, and room for so many slots, in one allocation.
func (g *Group) startSets(slots int) {
	sets, words := g.slotSets(), (slots+63)/64
	memory := make(bitset.Set, len(sets)*words)
	for i, set := range sets {
		*set = memory[i*words:][:1:words]
	}
}

// vacate frees a slot whose fields have moved elsewhere or are no longer wanted.
func (s *Store) vacate(slot uint32, recycle bool) {
	s.SetPlayback(slot, nil)
	g := s.Group
	if g == nil {
		s.Links[0] = Links{}
		if recycle {
			singles.Put(s)
		}
		return
	}
	if g.Links[slot].Rare != nil {
		g.watch(slot, &noRare)
		g.StandIns.put(slot, false)
		g.watchGroup(slot, 0)
	}
	if branch := g.Pose[slot].Branch; branch != 0 {
		g.freeBranch(branch)
	}
	g.Pose[slot], g.Links[slot] = Pose{}, Links{}
	for _, set := range g.slotSets() {
		set.Remove(slot)
	}
	g.Vacated.Add(slot)
	g.free, g.Pending, g.HasVacated = append(g.free, slot), true, true
}

// nestIn puts the group in another, under a branch, or with nil in none.
func (g *Group) nestIn(outer *Group, branch uint32) {
	if g.watchers&HasFilters != 0 {
		g.outer.refilter()
		outer.refilter()
	}
	if old := g.outer; old != nil {
		last := old.Nested[len(old.Nested)-1]
		old.Nested[g.placeInOuter], last.placeInOuter = last, g.placeInOuter
		old.Nested = slices.Delete(old.Nested, len(old.Nested)-1, len(old.Nested))
		old.vacate(g.standIn, false)
	}
	g.outer = outer
	g.tellLayer()
	if outer == nil {
		return
	}
	g.placeInOuter, g.standIn = len(outer.Nested), outer.takeSlot()
	outer.Nested = append(outer.Nested, g)
	outer.Pose[g.standIn], outer.Z[g.standIn] = Pose{Parent: branch, Flags: standsIn}, g.Z[0]
	outer.Links[g.standIn] = Links{Self: g.Links[0].Self, Rare: &Rare{StandsFor: g.Root}}
	outer.StandIns.put(g.standIn, true)
	outer.classify(g.standIn)
	outer.takePlace(g.standIn)
	outer.Restyle(g.standIn)
	outer.watchGroup(g.standIn, g.watchers)
	outer.addWatchers(g.watchers)
}

// Outer returns the group that holds the root's parent, or nil.
func (g *Group) Outer() *Group { return g.outer }

// NestedAt returns the group that a slot stands in for.
func (g *Group) NestedAt(slot uint32) *Group { return g.Links[slot].Rare.StandsFor.Store.Group }

// retire ends a group whose nodes have all left.
func (g *Group) retire() {
	g.nestIn(nil, 0)
	if g.Recording != nil {
		g.Recording.Release()
	}
}

// Wasteful reports whether most of the group's memory is left over from a peak.
func (g *Group) Wasteful() bool {
	return len(g.free) > 3*g.Len()+4096 || len(g.freeBranches) > g.Len()+4096
}
