package graph

import (
	"iter"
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

// visit is the scratch memory of Each.
type visit struct {
	found []*Rare
	roots []*Node // the first, and then the worlds of cameras
}

// Each yields the rare fields of the nodes in one watched set, at and under a root and in its
// cameras' worlds, each once. They are gathered first, so the loop may change the scene.
func (n *Node) Each(set func(*Group) *Watched) iter.Seq[*Rare] {
	return func(yield func(*Rare) bool) {
		home := n.Home()
		v := home.visit
		home.visit = visit{} // the loop may come back here
		v.roots = append(v.roots, n)
		for i := 0; i < len(v.roots); i++ {
			v.gather(v.roots[i].Home(), v.roots[i], set)
		}
		for _, r := range v.found {
			r.gathered = false
		}
		for _, r := range v.found {
			if !yield(r) {
				break
			}
		}
		clear(v.found)
		clear(v.roots)
		home.visit = visit{v.found[:0], v.roots[:0]}
	}
}

// gather takes from the part of a group that is at or under a node.
func (v *visit) gather(g *Group, top *Node, set func(*Group) *Watched) {
	whole := top == g.Root
	for slot := range set(g).All() {
		// One world may be part of another.
		if r := g.Links[slot].Rare; !r.gathered && (whole || top.Contains(g.Node(slot))) {
			r.gathered, v.found = true, append(v.found, r)
		}
	}
	for slot := range g.Cameras.All() {
		world := g.Node(slot).World()
		if world != nil && (whole || top.Contains(g.Node(slot))) && !v.roots[0].Contains(world) && !slices.Contains(v.roots, world) {
			v.roots = append(v.roots, world)
		}
	}
	for _, nested := range g.Nested {
		if whole || top.Contains(nested.Root) {
			v.gather(nested, nested.Root, set)
		}
	}
}

// RunCallbacks calls the per-frame callbacks under a root, which may change the scene.
func (n *Node) RunCallbacks() {
	for r := range n.Each(func(g *Group) *Watched { return &g.Callbacks }) {
		r.callOnRender()
	}
}

// callOnRender calls OnRender, unless it is that call which is drawing the node, as into a texture.
func (r *Rare) callOnRender() {
	if r.OnRender != nil && !r.rendering {
		r.rendering = true
		defer func() { r.rendering = false }()
		r.OnRender()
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
	c.Matrix = c.Matrix.Mul(camera.View())
	return c.Enter(camera.World())
}
