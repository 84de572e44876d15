package scene

import (
	"math"

	"github.com/warren2d/warren/internal/graph"
)

// Advance moves time on by dt seconds for the playing animations at and under root, and in the worlds
// of its cameras. app.Run calls it before each update. Nodes that are not playing cost nothing.
func Advance(root Node, dt float32) {
	n := handle(root)
	home := n.Home()
	v := home.Borrow()
	defer home.Return(v)
	v.Gather(n, graph.HasAnimations)
	for _, part := range v.Parts {
		v.Found = part.AppendRare(v.Found, &part.Group.Animated)
		v.Players = tick(v.Players, part, dt)
	}
	// Only now, as callbacks may change the scene.
	for _, player := range v.Players {
		player.Step(dt)
	}
	for _, r := range v.Found {
		if r.Play != nil {
			r.Play(dt)
		}
		for f := range r.OnAdvance.All() {
			f(dt)
		}
	}
}

// tick moves a group's clock on, and appends the animations that must be updated by hand for the same
// time. Those are all of them if the clock cannot do it, as it drives a whole group, and only forwards.
func tick(due []graph.Player, part graph.Part, dt float32) []graph.Player {
	const longest = 1e6 // seconds
	g := part.Group
	if !part.Whole() || !(dt >= 0 && dt < longest) {
		if g.Schedule != nil {
			due = g.Schedule.AppendIn(due, part)
		}
		return due
	}
	now := g.Clock + uint64(math.Round(float64(dt)*second))
	if g.Schedule != nil {
		due = g.Schedule.Wake(due, now)
	}
	g.Clock = now
	return due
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
