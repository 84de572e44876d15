package scene

import "github.com/warren2d/warren/internal/graph"

// Advance moves time on by dt seconds for the playing animations at and under root, and in the worlds
// of its cameras. app.Run calls it before each update. Nodes that are not playing cost nothing.
func Advance(root Node, dt float32) {
	for r := range handle(root).Each(func(g *graph.Group) *graph.Watched { return &g.Animated }) {
		if r.Play != nil {
			r.Play(dt)
		}
		for f := range r.OnAdvance.All() {
			f(dt)
		}
	}
}

// OnAdvance has Advance call f, after the node's own animation and any earlier hooks, until off is
// called. f may change the scene. Nil takes all of the node's hooks off.
func OnAdvance(n Node, f func(dt float32)) (off func()) {
	h := handle(n)
	hooks := &h.EditRare().OnAdvance
	defer h.Rewatch()
	if f == nil {
		hooks.Clear()
		return func() {}
	}
	hook := hooks.Add(f)
	return func() {
		hooks.Remove(hook)
		if !h.Destroyed() {
			h.Rewatch()
		}
	}
}

// play has Advance drive one of this package's own nodes, or with nil stop.
func play(n *graph.Node, f func(dt float32)) {
	if f != nil || n.Rare().Play != nil {
		n.EditRare().Play = f
		n.Rewatch()
	}
}
