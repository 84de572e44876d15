package pipes

import (
	"slices"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/rgba"
)

// Drawing is content so large that it takes buffers and a draw of its own. It lasts from one Pack
// to the next, in numbered parts, so that a pipe sends only what changed. The node's transform and
// colour are applied on the GPU. The value is valid only during Pack: keep notes on it in State.
type Drawing struct {
	parts  *packing.Drawing
	fresh  bool
	packer batcher.Packer
}

// Drawing returns the node's drawing, which is drawn after anything given to the Packer. It ends
// with the first Pack that does not ask for it.
func (o *Output) Drawing() *Drawing {
	d := &o.drawing
	if d.parts != nil {
		return d
	}
	setting := o.call.Setting
	setting.Transform, setting.Color = geom.Identity(), rgba.White
	d.parts = o.call.Content.Drawing
	if d.parts == nil || !d.parts.Setting.Same(&setting) || d.parts.Store.Wasteful() {
		d.parts, d.fresh = &packing.Drawing{Setting: setting}, true
	}
	return d
}

// Fresh reports whether the drawing was made in this Pack, and so is empty. That happens at first,
// when the node's group, renderer, blend mode or shader has changed, and after it shrank a lot.
func (d *Drawing) Fresh() bool { return d.fresh }

// Pack replaces a part with what pack writes. Number parts from 0 up, without large gaps.
func (d *Drawing) Pack(part int, pack func(*batcher.Packer)) {
	all := d.parts
	for part >= len(all.Parts) {
		all.Parts = append(all.Parts, new(packing.DrawingPart))
	}
	draft, p := (*packing.Draft)(&d.packer), all.Parts[part]
	draft.Begin(&all.Store, all.Setting)
	pack(&d.packer)
	if draft.End(&p.Part) {
		p.Stale, all.Stale = true, true
	}
}

// Edit returns an editor for a part, and has its quads or vertices from first up to end uploaded.
func (d *Drawing) Edit(part, first, end int) Editor {
	return newEditor(&d.parts.Store, &d.parts.Parts[part].Part, &d.parts.Setting, first, end)
}

// Show chooses the parts that are drawn, back to front, each at most once.
func (d *Drawing) Show(parts ...int) {
	if all := d.parts; !slices.Equal(all.Shown, parts) {
		all.Shown, all.Stale = append(all.Shown[:0], parts...), true
	}
}
