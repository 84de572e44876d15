package execute

import (
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/pipes"
)

// drawBatches draws the first batch of a list or, if it has an advanced blend mode, all that follow
// it with the same. It returns the instructions after them.
func (x *Executor) drawBatches(pipe *pipes.BatcherPipe, scene *graph.Group, list []instructions.Instruction, inside *graph.Context) []instructions.Instruction {
	batches := pipe.Batcher.Batches
	b := &batches[list[0].Batch]
	mode := x.modeOf(b, inside)
	switch {
	case x.normals:
		x.drawBatch(pipe, scene, b, inside, blend.Normal)
	case mode.Advanced():
		count := 1
		for count < len(list) && list[count].Kind == instructions.Batch && x.modeOf(&batches[list[count].Batch], inside) == mode {
			count++
		}
		x.drawBlended(pipe, scene, list[:count], inside, mode)
		return list[count:]
	case x.effects.NeedsWhite(mode):
		pixels := x.effects.AddWhite(measure(pipe, b, b.Stretch, inside))
		x.drawBatch(pipe, scene, b, inside, mode)
		x.effects.RemoveWhite(pixels)
	default:
		x.drawBatch(pipe, scene, b, inside, mode)
	}
	return list[1:]
}

// modeOf returns the blend mode to draw a batch with.
func (x *Executor) modeOf(b *batcher.Batch, inside *graph.Context) blend.Mode {
	if x.enc.Stencil != adaptor.StencilOff {
		return blend.Normal
	}
	return x.enc.Surface.Mode(b.State.Blend.Under(inside.Blend))
}

// measure returns the logical pixels that part of a batch draws on. It visits every element.
func measure(pipe *pipes.BatcherPipe, b *batcher.Batch, part spans.Stretch, inside *graph.Context) effects.Box {
	shader := (*shading.Shader)(b.State.Shader)
	if shader != nil && shader.Program().Places() || b.State.Generator != nil {
		return effects.Everywhere
	}
	return effects.BoxOf(pipe.Order.Measure(part, &pipe.Store.Store), &inside.Matrix)
}

// blendRun is the scratch memory of drawBlended: nodes that do not overlap, and so can be blended at once.
type blendRun struct {
	pieces []blendPiece
	nodes  []effects.Box
	bounds effects.Box
}

type blendPiece struct {
	spans.Piece
	batch *batcher.Batch
}

// maxBlendRun bounds the search for overlaps.
const maxBlendRun = 256

// drawBlended draws batches of an advanced mode. Each node blends with all that is behind it, earlier
// ones of these included, so the picture does not depend on which nodes are neighbours in a batch.
func (x *Executor) drawBlended(pipe *pipes.BatcherPipe, scene *graph.Group, list []instructions.Instruction, inside *graph.Context, mode blend.Mode) {
	run := &x.blending
	run.bounds = effects.Nowhere
	visible, reach := effects.BoxOf(x.enc.Surface.Visible(), &graph.Identity), 0.0
	if x.plan.Target.RoundPixels {
		reach = passes.RoundingReach / float64(x.enc.Surface.Resolution)
	}
	first, node := 0, effects.Nowhere // the pieces and the bounds of the node in hand
	endNode := func() {
		switch {
		case !node.Pad(1).Overlaps(visible):
			run.pieces = run.pieces[:first]
		default:
			if len(run.nodes) == maxBlendRun || slices.ContainsFunc(run.nodes, node.Pad(reach).Overlaps) {
				x.flushBlended(pipe, scene, first, inside, mode)
			}
			run.nodes, run.bounds = append(run.nodes, node), run.bounds.Union(node)
		}
		first, node = len(run.pieces), effects.Nowhere
	}
	for _, in := range list {
		b := &pipe.Batcher.Batches[in.Batch]
		for piece := range pipe.Order.Pieces(b.Stretch) {
			if len(run.pieces) > first && run.pieces[first].Slot != piece.Slot {
				endNode()
			}
			run.pieces = append(run.pieces, blendPiece{piece, b})
			node = node.Union(measure(pipe, b, piece.Stretch, inside))
		}
	}
	endNode()
	x.flushBlended(pipe, scene, len(run.pieces), inside, mode)
}

// flushBlended blends so many of the run's pieces, and takes them out of it.
func (x *Executor) flushBlended(pipe *pipes.BatcherPipe, scene *graph.Group, count int, inside *graph.Context, mode blend.Mode) {
	run := &x.blending
	var o effects.Offscreen
	if count > 0 && x.effects.PushBlend(&o, run.bounds) {
		for pieces := run.pieces[:count]; len(pieces) > 0; {
			// What lies between pieces of one batch is blank, or out of view.
			part, whole := *pieces[0].batch, pieces[0].batch
			part.First, part.Slot, part.Quads = pieces[0].First, pieces[0].Slot, 0
			for ; len(pieces) > 0 && pieces[0].batch == whole; pieces = pieces[1:] {
				part.Count = pieces[0].First + pieces[0].Count - part.First
				part.Quads += pieces[0].Count / spans.Cell
			}
			x.drawBatch(pipe, scene, &part, inside, blend.Normal)
		}
		x.effects.PopBlend(&o, mode)
	}
	run.pieces, run.nodes, run.bounds = slices.Delete(run.pieces, 0, count), run.nodes[:0], effects.Nowhere
}

func (x *Executor) drawBatch(pipe *pipes.BatcherPipe, scene *graph.Group, b *batcher.Batch, inside *graph.Context, mode blend.Mode) {
	own := b.State.Blend.Under(inside.Blend)
	if b.State.Blend != mode {
		changed := *b
		changed.State.Blend = mode
		b = &changed
	}
	if packed := scene.PackedAlpha(); packed != 1 {
		rest := *inside
		rest.Alpha /= packed
		inside = &rest
	}
	var drawn bool
	if x.light != nil {
		drawn = x.light.Execute(pipe, *b, *inside, scene.Clock.Now(), own)
	} else {
		drawn = pipe.Execute(x.enc, b, inside, scene.Clock.Now())
	}
	if !drawn {
		return
	}
	if x.Tally.OnBreak != nil && x.Tally.Batches > 0 {
		x.Tally.OnBreak(scene.Node(b.Slot), b.Reason)
	}
	x.Tally.Batches++
	x.Tally.Quads += b.Quads
}
