// Package execute runs the instruction sets of a frame's groups, and so lists its draws. It runs on
// the goroutine that renders.
package execute

import (
	"cmp"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/visibility"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/shaders"
)

// Config is the part of a renderer's options that executing needs.
type Config struct {
	MaxTextures int
}

// Tally counts what was executed since it was last reset.
type Tally struct {
	Batches, Quads   int
	TemporaryTargets int // the most held at once
	// OnBreak, if set, hears of each batch after the first: the node that it starts with, and why.
	OnBreak func(*graph.Node, batcher.Reason)
}

// Executor turns plans into passes.
type Executor struct {
	Tally Tally
	// Above, if set, is a render group among the root's children that is drawn apart from the rest: alone
	// if OnlyAbove is set, and otherwise not at all.
	Above     *graph.Node
	OnlyAbove bool

	gpu      *residency.Manager
	enc      *passes.Encoder
	effects  *effects.Stack
	slots    int
	blending blendRun
	observer observer // usually nil

	clock uint64 // the latest of the last scene that had one running, for Shade

	light   Light // that batches are drawn in, or nil
	normals bool  // those are drawn, and not colours
	masking bool  // a mask is

	plan *visibility.Plan
	tree tree
}

// tree is the root that is being drawn, and the context inside it.
type tree struct {
	root   *graph.Node
	inside graph.Context
}

// New returns an executor that draws through an encoder.
func New(gpu *residency.Manager, enc *passes.Encoder, config Config) *Executor {
	x := &Executor{gpu: gpu, enc: enc, slots: config.MaxTextures}
	x.effects = effects.NewStack(enc, x)
	return x
}

// Execute queues the passes of a plan that has been recorded and uploaded. It reports whether it
// queued any. With an error too, something was left out.
func (x *Executor) Execute(plan *visibility.Plan) (drawn bool, err error) {
	x.plan = plan
	x.light, x.normals, x.masking = nil, false, false // after a panic too
	x.enc.Begin(&plan.Target)
	x.enc.World = passes.World{}
	x.enterWorld(plan.Root, &plan.Inside.Matrix)
	for _, g := range plan.Caches {
		x.drawCache(g)
	}
	x.effects.EnterTarget(&plan.Target, plan.Target.ViewOf(&plan.Inside.Matrix))
	if x.OnlyAbove {
		x.tree = tree{plan.Root, plan.Inside}
		x.drawGroup(x.Above, plan.Inside.Enter(x.Above))
		x.tree = tree{}
	} else {
		x.DrawTree(plan.Root, plan.Inside)
	}
	x.effects.LeaveTarget()
	if x.observer != nil && x.observer.again(x) {
		return x.Execute(plan)
	}
	return x.flush()
}

// Shade queues a draw of one whole target, with perhaps a second as its extra texture, into another.
func (x *Executor) Shade(target *passes.Target, shader *shaders.Shader, mode blend.Mode, sources []passes.Target) error {
	x.enc.Begin(target)
	x.enc.World = passes.World{ToLogical: graph.Identity, Clock: x.clock}
	x.effects.Shade(target, shader, mode, sources)
	_, err := x.flush()
	return err
}

func (x *Executor) flush() (drawn bool, err error) {
	err = x.enc.Flush()
	if !x.enc.Failed() {
		x.Tally.TemporaryTargets = max(x.Tally.TemporaryTargets, x.enc.TemporaryTargets())
	}
	return err == nil, cmp.Or(err, x.enc.Omitted())
}

// drawCache fills a cached group's texture.
func (x *Executor) drawCache(g *visibility.Group) {
	if g.Cache.Texture == nil {
		return
	}
	memory, err := x.gpu.TargetOf(g.Cache.Source())
	if err != nil {
		x.enc.Fail(err)
		return
	}
	target, inside, _ := g.Cache.Drawing()
	memory.Resolution = target.Resolution
	target.Target = memory
	x.effects.EnterCache(&g.Cache, &target, x.plan.Target.Bounds())
	world, toWorld := x.worldOf(g.Scene.Root)
	toLogical := inside.Matrix.Mul(toWorld.Invert())
	outer := x.enterWorld(world, &toLogical)
	x.DrawTree(g.Scene.Root, inside)
	x.enc.World = outer
	x.effects.LeaveTarget()
}

// Recorded reports whether a node is the root of a group in the plan.
func (x *Executor) Recorded(root *graph.Node) bool { return x.plan.GroupOf(root) != nil }

// DrawTree draws a node as the root of a tree, given the context inside it.
func (x *Executor) DrawTree(root *graph.Node, inside graph.Context) {
	outer := x.tree
	x.tree = tree{root, inside}
	if root.Has(graph.Masking) && root != x.plan.Root {
		x.drawMask(root, inside)
	} else {
		x.drawGroup(root, inside)
	}
	x.tree = outer
}

// drawGroup draws the group that a node is the root of, if that is in the plan.
func (x *Executor) drawGroup(root *graph.Node, inside graph.Context) {
	g := x.plan.GroupOf(root)
	if g == nil || inside.Excluded || !inside.Matrix.Finite() {
		return
	}
	e := effects.Effect{Unfiltered: x.normals}
	if root.Has(graph.HasEffects) && !x.effects.Push(&e, root, &inside) {
		return
	}
	x.runContent(root, &inside, g, g.Recorder.Pipe.Break(x.slots, x.enc.Surface.Opaque), &inside)
	x.effects.Pop(&e)
}

// run executes instructions up to the end, or to a pop that has no push, and returns those after it.
func (x *Executor) run(g *visibility.Group, list []instructions.Instruction, inside graph.Context) []instructions.Instruction {
	for len(list) > 0 {
		in, rest := list[0], list[1:]
		if x.observer != nil {
			x.observer.before(x, g, in, inside)
		}
		switch in.Kind {
		case instructions.Batch:
			rest = x.drawBatches(&g.Recorder.Pipe, g.Scene, list, &inside)
		case instructions.Drawing:
			x.drawDrawing(g, in.Node.Slot, inside)
		case instructions.Group:
			if in.Node != x.Above {
				x.drawNested(g.Scene, in.Node, inside)
			}
		case instructions.Camera:
			x.drawCamera(g.Scene, in.Node, inside)
		case instructions.PushEffect, instructions.PushClip:
			rest = x.drawWithEffects(g, list, &inside)
		case instructions.PopEffect, instructions.PopClip:
			return rest
		}
		if x.observer != nil {
			x.observer.after(x, in)
		}
		list = rest
	}
	return nil
}

func (x *Executor) drawNested(outer *graph.Group, root *graph.Node, inside graph.Context) {
	context, shown := x.plan.Descents.Shown(inside, outer.Root, root)
	if !shown && root.Has(graph.Layered) { // it may lie in another group than the layer that draws it
		context, shown = x.plan.Descents.Shown(x.tree.inside, x.tree.root, root)
	}
	if shown {
		x.drawGroup(root, context)
	} else if g := x.plan.GroupOf(root); g != nil && root.Root() != x.tree.root.Root() { // or in a camera's world
		for _, view := range g.Views {
			var clip effects.Clip
			if x.effects.PushCamera(&clip, view.Node, &view.Matrix, &view.World) {
				x.enc.View = view.Seen // through the cameras around that one too
				around := x.enterWorld(view.Node.World(), &view.World)
				x.drawGroup(root, view.Inside)
				x.enc.World = around
				x.effects.PopClip(&clip)
			}
		}
	}
}

func (x *Executor) drawCamera(outer *graph.Group, camera *graph.Node, inside graph.Context) {
	world := camera.World()
	if world == nil || world.Has(graph.Unseen) {
		return
	}
	context, _ := x.plan.Descents.Descend(inside, outer.Root, camera)
	inside = context.ThroughCamera(camera)
	var clip effects.Clip
	if x.effects.PushCamera(&clip, camera, &context.Matrix, &inside.Matrix) {
		around := x.enterWorld(world, &inside.Matrix)
		x.DrawTree(world, inside)
		x.enc.World = around
		x.effects.PopClip(&clip)
	}
}

// shareAbove is the number of nodes with effects in a group below which shared targets would be mostly empty.
const shareAbove = 8

// drawWithEffects executes the instructions from a push to its pop, and returns those after it.
func (x *Executor) drawWithEffects(g *visibility.Group, list []instructions.Instruction, inside *graph.Context) []instructions.Instruction {
	n, body := list[0].Node, list[1:]
	e := effects.Effect{Unfiltered: x.normals}
	e.Shared = g.Scene.WithEffects.Len >= shareAbove && n.Lighter() == nil && needsNoPass(&g.Recorder.Pipe, body, inside.Blend)
	context := *inside
	x.plan.Descents.Into(&context, inside, g.Scene.Root, n)
	if !x.effects.Push(&e, n, &context) {
		return afterPop(body)
	}
	rest := x.runContent(n, &context, g, body, inside)
	x.effects.Pop(&e)
	return rest
}

// needsNoPass reports whether the instructions up to the next pop are drawn off screen, and need no
// pass but their own.
func needsNoPass(pipe *pipes.BatcherPipe, list []instructions.Instruction, inherited blend.Mode) bool {
	for _, in := range list {
		if in.Kind != instructions.Batch {
			return in.Kind == instructions.PopEffect
		}
		state := &pipe.Batcher.Batches[in.Batch].State
		if state.Blend.Under(inherited).Advanced() || state.Shader != nil {
			return false
		}
	}
	return false
}

// afterPop returns the instructions after the first pop that has no push.
func afterPop(list []instructions.Instruction) []instructions.Instruction {
	for depth := 1; depth > 0; list = list[1:] {
		if list[0].Pushes() {
			depth++
		} else if list[0].Pops() {
			depth--
		}
	}
	return list
}

func (x *Executor) drawDrawing(g *visibility.Group, slot uint32, inside graph.Context) {
	var own graph.Branch
	g.Scene.Resolve(slot, &own)
	space := g.Scene.Spaces[own.Space]
	inside.Matrix = inside.Matrix.Mul(graph.Widen(space.ToGroup.World)).Mul(graph.Widen(own.World))
	inside.Tint = rgba.Mul(rgba.Mul(inside.Tint, space.ToGroup.Tint), own.Tint)
	inside.Alpha = inside.Alpha * space.Fade * float32(rgba.WithAlpha(0, own.Alpha)>>24) / 255 // in 8 bits, as a record would have it
	if !inside.Matrix.Finite() {
		return
	}
	pipe := &g.Recorder.DrawingAt(slot).Pipe
	for list := pipe.Break(x.slots, x.enc.Surface.Opaque); len(list) > 0; {
		list = x.drawBatches(pipe, g.Scene, list, &inside)
	}
}
