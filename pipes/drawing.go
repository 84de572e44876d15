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
	edited []*packing.DrawingPart
}

// Drawing returns the node's drawing, which is drawn after anything given to the Packer. It ends
// with the first Pack that does not ask for it.
func (o *Output) Drawing() *Drawing {
	d := &o.drawing
	if d.parts != nil {
		return d
	}
	setting := o.call.Setting
	setting.Transform, setting.Space, setting.Color = geom.Identity(), 0, rgba.White
	d.parts = o.call.Content.Drawing
	if d.parts == nil || !d.parts.Follow(&setting) || d.parts.Store.Wasteful() {
		d.parts, d.fresh = &packing.Drawing{Setting: setting}, true
		d.parts.Store.MayDeform = true // a draw of its own slows no neighbour down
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
	p.Edits = packing.Edits{}
	draft.Begin(&all.Store, all.Setting)
	pack(&d.packer)
	if draft.End(&p.Part) {
		p.Stale, all.Stale = true, true
	}
}

// Edit returns an editor for a part, and has its quads or vertices from first up to end uploaded.
func (d *Drawing) Edit(part, first, end int) Editor {
	store, p := &d.parts.Store, d.parts.Parts[part]
	e := newEditor(store, &p.Part, &d.parts.Setting, &p.Edits, first, end)
	d.uploadVertices()
	d.edited = append(d.edited, p)
	store.TouchPart(&p.Part, first*e.stride(), end*e.stride())
	if 2*(end-first)*e.stride() > len(store.RecordsOf(&p.Part)) {
		p.Edits.Records(first*e.stride(), end*e.stride()) // so that sending positions apart would save nothing
	}
	return e
}

// uploadVertices marks what Editor.Vertices or Move has written in the part that was last edited, so that
// separate ranges of a part are not joined.
func (d *Drawing) uploadVertices() {
	if n := len(d.edited); n > 0 {
		d.parts.Store.Upload(&d.edited[n-1].Part, &d.edited[n-1].Edits)
	}
}

func (d *Drawing) end() {
	for _, p := range d.edited {
		d.parts.Store.Upload(&p.Part, &p.Edits)
	}
	clear(d.edited)
	d.parts, d.edited = nil, d.edited[:0]
}

// Show chooses the parts that are drawn, back to front, each at most once.
func (d *Drawing) Show(parts ...int) {
	if all := d.parts; !slices.Equal(all.Shown, parts) {
		all.Shown, all.Stale = append(all.Shown[:0], parts...), true
	}
}
