package graph

import (
	"iter"
	"math/bits"
	"slices"
)

// Home returns the group that holds the node. If none does, the top of its tree becomes one, which
// changes nothing that is drawn.
func (n *Node) Home() *Group {
	if n.Store.Group == nil {
		n.Root().MakeGroup()
	}
	return n.Store.Group
}

// Watchers is a set of the things that calls which visit a whole tree look for.
type Watchers uint8

// The things.
const (
	HasCallbacks Watchers = 1 << iota
	HasListeners
	HasHitShapes
	HasFilters
	HasLightParts
	hasPerCamera
	HasCameras // a camera's world may have any of the others

	watcherKinds = iota
)

// Has reports whether the group or one in it may have any of some things, or a camera that shows them.
// It can go on saying so after they have gone.
func (g *Group) Has(what Watchers) bool { return g.watchers&(what|HasCameras) != 0 }

// NoteWatchers tells the groups around this one what it has.
func (g *Group) NoteWatchers() {
	var has Watchers
	for what, there := range [...]bool{
		g.Callbacks.Len > 0, g.Listening.Len > 0, g.WithShapes.Len > 0, g.Filtered.Len > 0,
		g.LightParts.Len > 0, g.Root.Rare().PerCamera != nil, g.Cameras.Len > 0,
	} {
		if there {
			has |= 1 << what
		}
	}
	g.addWatchers(has)
}

func (g *Group) addWatchers(has Watchers) {
	for ; g != nil && g.watchers|has != g.watchers; g = g.outer {
		g.watchers |= has
		if g.outer != nil {
			g.outer.watchGroup(g.standIn, g.watchers)
		}
	}
}

// watchGroup notes what the group that a slot stands in for has.
func (g *Group) watchGroup(standIn uint32, has Watchers) {
	for kind := range g.watchedGroups {
		g.watchedGroups[kind].put(standIn, has&(1<<kind|HasCameras) != 0)
	}
}

func (g *Group) groupsWith(one Watchers) *Watched {
	return &g.watchedGroups[bits.TrailingZeros8(uint8(one))]
}

// NestedWith yields the groups in this one for which Has is true of one thing, and looks at no others.
func (g *Group) NestedWith(what Watchers) iter.Seq[*Group] {
	return func(yield func(*Group) bool) {
		for slot := range g.groupsWith(what).All() {
			if !yield(g.NestedAt(slot)) {
				return
			}
		}
	}
}

// Attentive returns the number of slots that listen, or that stand in for groups in which any may.
func (g *Group) Attentive() int { return g.Listening.Len + g.groupsWith(HasListeners).Len }

// Part is the part of a group that is at or under a node.
type Part struct {
	Group *Group
	Top   *Node
}

// Whole reports whether the part is all of its group.
func (p Part) Whole() bool { return p.Top == p.Group.Root }

// Holds reports whether a slot of the group is in the part.
func (p Part) Holds(slot uint32) bool { return p.Whole() || p.Top.Contains(p.Group.Node(slot)) }

// Gather lists the parts at and under a root, and in its cameras' worlds, that may have something.
// No two overlap.
func (v *Visit) Gather(root *Node, what Watchers) {
	v.roots = append(v.roots, root)
	for i := 0; i < len(v.roots); i++ {
		v.gather(Part{v.roots[i].Home(), v.roots[i]}, what)
	}
	if len(v.roots) < 3 && (len(v.roots) < 2 || !v.roots[1].Contains(root)) {
		return
	}
	// A world may hold one that was found before it.
	v.Parts = v.Parts[:0]
	for _, top := range v.roots {
		if !slices.ContainsFunc(v.roots, func(other *Node) bool { return other != top && other.Contains(top) }) {
			v.gather(Part{top.Home(), top}, what)
		}
	}
}

func (v *Visit) gather(p Part, what Watchers) {
	v.Parts = append(v.Parts, p)
	for slot := range p.Group.Cameras.All() {
		world := p.Group.Node(slot).World()
		if world != nil && p.Holds(slot) && !slices.ContainsFunc(v.roots, func(root *Node) bool { return root.Contains(world) }) {
			v.roots = append(v.roots, world)
		}
	}
	for nested := range p.Group.NestedWith(what) {
		if p.Holds(nested.standIn) {
			v.gather(Part{nested, nested.Root}, what)
		}
	}
}

// RunCallbacks calls the per-frame callbacks under a root, which may change the scene.
func (n *Node) RunCallbacks() {
	home := n.Home()
	if !home.Has(HasCallbacks) {
		return
	}
	v := home.Borrow()
	defer home.Return(v)
	v.Gather(n, HasCallbacks)
	for _, p := range v.Parts {
		v.Found = p.AppendRare(v.Found, &p.Group.Callbacks)
	}
	for _, r := range v.Found {
		if r.OnRender != nil {
			r.callOnce(r.OnRender)
		}
	}
	// Hooks come last, so that they see where those have put things.
	for _, r := range v.Found {
		for f := range r.RenderHooks.All() {
			r.callOnce(f)
		}
	}
}

// AppendRare appends the rare fields of the part's nodes in a set.
func (p Part) AppendRare(found []*Rare, set *Watched) []*Rare {
	for slot := range set.All() {
		if p.Holds(slot) {
			found = append(found, p.Group.Links[slot].Rare)
		}
	}
	return found
}

// Visit is scratch memory for gathering nodes, so that a loop over them may change the scene.
type Visit struct {
	Parts []Part
	Found []*Rare
	roots []*Node
}

// Borrow takes the group's scratch memory, which leaves none for a call that comes back meanwhile.
func (g *Group) Borrow() *Visit {
	v := g.visit
	g.visit = nil
	if v == nil {
		v = new(Visit)
	}
	return v
}

// Return undoes Borrow.
func (g *Group) Return(v *Visit) {
	clear(v.Parts)
	clear(v.Found)
	clear(v.roots)
	v.Parts, v.Found, v.roots = v.Parts[:0], v.Found[:0], v.roots[:0]
	g.visit = v
}

// callOnce calls one of a node's callbacks, unless it is one of those that is drawing the node, as into a texture.
func (r *Rare) callOnce(f func()) {
	if !r.rendering {
		r.rendering = true
		defer func() { r.rendering = false }()
		f()
	}
}

// World returns what a camera shows, or nil.
func (n *Node) World() *Node {
	if world := n.Rare().World; world != nil && !world.Destroyed() {
		return world
	}
	return nil
}

// View returns a camera's transform from its world to its own space.
func (n *Node) View() Matrix {
	v := n.Inner().(interface{ View() [6]float64 }).View()
	return Matrix{v[0], v[1], v[2], v[3], v[4], v[5]}
}

// ThroughCamera returns the context inside a camera's world, given that inside the camera.
func (c Context) ThroughCamera(camera *Node) Context {
	c.Matrix, c.Camera = c.Matrix.Mul(camera.View()), camera
	return c.Enter(camera.World())
}
