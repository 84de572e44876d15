package visibility

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
)

// findMask notes a node's padding, and adds its mask if that is to be drawn into the stencil.
func (f *Finder) findMask(n *graph.Node, inside graph.Context, w window) (regrouped bool) {
	f.margin = max(f.margin, effects.Padding(n))
	mask := n.Mask()
	if mask == nil && n.Rare().Effects.Mask != nil {
		n.SetMask(nil) // it was destroyed, and should no longer end batches
	}
	if mask == nil || mask.Pose().Kind == graph.Sprite {
		return false
	}
	context, shown := f.plan.Descents.Shown(inside, n.Store.Group.Root, n)
	if !shown {
		return false
	}
	context = effects.MaskContext(n, context)
	if !effects.NeedsStencil(n, geom.Scale(w.resolution, w.resolution).Mul(context.Matrix.Affine()), w.antialias) {
		return false
	}
	// A new group of one node changes nothing that was noted about the group around it.
	context.Blend = blend.Normal
	regrouped = mask.Rooted() == nil && mask.Links().Children.Len() > 0
	return f.find(mask.BorrowGroup(), context, w) || regrouped
}
