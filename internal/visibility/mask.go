package visibility

import (
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
)

// findMask adds a node's mask if that is to be drawn.
func (f *Finder) findMask(n *graph.Node, inside *graph.Context, w *window) (regrouped bool) {
	mask := n.Mask()
	if mask == nil {
		if n.Rare().Effects.Mask != nil {
			n.SetMask(nil) // it was destroyed, and should no longer end batches
		}
		return false
	}
	context := *inside
	if !f.plan.Descents.Into(&context, inside, n.Store.Group.Root, n) {
		return false
	}
	effects.EnterMask(&context, n)
	setting := f.setting(w)
	if !setting.NeedsRecording(n, &context.Matrix, w.antialias) {
		return false
	}
	shape := effects.MaskKindOf(n) == effects.ShapeMask
	w.opaque, w.stencil = w.opaque && shape, w.stencil || shape
	// A new group of one node changes nothing that was noted about the group around it.
	regrouped = mask.Rooted() == nil && mask.Links().Children.Len() > 0
	return f.find(mask.BorrowGroup(), context, *w) || regrouped
}

func (f *Finder) setting(w *window) effects.Setting {
	return effects.Setting{View: w.view, Resolution: w.resolution, RoundPixels: f.plan.Target.RoundPixels}
}
