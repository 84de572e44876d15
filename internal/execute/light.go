package execute

import (
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/visibility"
	"github.com/warren2d/warren/pipes"
)

// Package lightpass does the lighting, through these interfaces, so that only a game with lights links it.

// Lighter is the graph.Effects.Lighter of a node that is lit, or that opts out.
type Lighter interface {
	// Draw draws the content, as often as it needs to.
	Draw(x *Executor, c Content)
}

// Light is in force while lit content is drawn.
type Light interface {
	// Execute stands for pipe.Execute. own is the batch's blend mode, before any effect flattened it.
	// It takes copies, as pointers would put every frame's values on the heap.
	Execute(pipe *pipes.BatcherPipe, b batcher.Batch, inside graph.Context, clock uint64, own blend.Mode) bool
}

// Content is what a node and its descendants draw, inside its mask and filters.
type Content struct {
	Node   *graph.Node
	Inside graph.Context // the node

	group   *visibility.Group
	list    []instructions.Instruction
	inGroup graph.Context
}

// Draw draws content in a light, or with nil in none. For its normals, filters are left out and nothing is tallied.
func (x *Executor) Draw(c *Content, light Light, normals bool) {
	outer, tally, observer := x.light, x.Tally, x.observer
	x.light, x.normals = light, normals
	if normals {
		x.Tally.OnBreak, x.observer = nil, nil
	}
	x.run(c.group, c.list, c.inGroup)
	if normals {
		x.Tally, x.observer = tally, observer
	}
	x.light, x.normals = outer, false
}

// Encoder returns what the executor draws through.
func (x *Executor) Encoder() *passes.Encoder { return x.enc }

// RoundsPixels reports whether every node snaps to pixels in this frame.
func (x *Executor) RoundsPixels() bool { return x.plan.Target.RoundPixels }

// runContent is run for the instructions of a node with effects, given the context inside that too.
func (x *Executor) runContent(n *graph.Node, own *graph.Context, g *visibility.Group, list []instructions.Instruction, inside *graph.Context) []instructions.Instruction {
	lighter, ok := n.Lighter().(Lighter)
	if !ok || x.masking {
		return x.run(g, list, *inside)
	}
	if !x.normals { // what has its own light, or none, leaves the normals behind it alone
		lighter.Draw(x, Content{n, *own, g, list, *inside})
	}
	if n == g.Scene.Root {
		return nil
	}
	return afterPop(list)
}

// drawMask draws the tree of a mask, which no light changes.
func (x *Executor) drawMask(root *graph.Node, inside graph.Context) {
	light, normals, masking := x.light, x.normals, x.masking
	x.light, x.normals, x.masking = nil, false, true
	x.drawGroup(root, inside)
	x.light, x.normals, x.masking = light, normals, masking
}
