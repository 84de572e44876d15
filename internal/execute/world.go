package execute

import (
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
)

// enterWorld has shaders see the space inside a node as the world, and returns the world before.
func (x *Executor) enterWorld(root *graph.Node, toLogical *graph.Matrix) (around passes.World) {
	around = x.enc.World
	x.enc.World = passes.World{ToLogical: *toLogical, Clock: root.Clock().ShaderTime(around.Clock)}
	if x.enc.World.Clock != 0 {
		x.clock = x.enc.World.Clock
	}
	return around
}

// worldOf returns the world that a node is in, and the transform from inside the node to inside that.
func (x *Executor) worldOf(n *graph.Node) (world *graph.Node, toWorld graph.Matrix) {
	toWorld = graph.Identity
	for ; n != x.plan.Root && n.Parent() != nil && !n.Rare().IsWorld; n = n.Parent() {
		toWorld = graph.Widen(n.Store.Local(n.Slot)).Mul(toWorld)
	}
	return n, toWorld
}
