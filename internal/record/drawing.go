package record

import (
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/pipes"
)

// Drawing is a node's content that has a BatcherPipe of its own.
type Drawing struct {
	Pipe pipes.BatcherPipe

	parts   *packing.Drawing
	slot    uint32
	element spans.Element // scratch memory
}

// DrawingAt returns the drawing that an instruction for a slot stands for.
func (r *Recorder) DrawingAt(slot uint32) *Drawing { return r.contentAt(slot).drawing }

func (r *Recorder) shownDrawings(yield func(*Drawing) bool) {
	if r.contents.empty() {
		return
	}
	for slot := range r.contents.withDrawing.Shared(r.group.Shown) {
		if !yield(r.DrawingAt(slot)) {
			return
		}
	}
}

// followDrawing starts or ends a content's drawing, after its pipe has.
func (r *Recorder) followDrawing(c *content) {
	if c.drawing == nil && c.Drawing == nil || c.drawing != nil && c.drawing.parts == c.Drawing {
		return
	}
	if c.drawing != nil {
		release(&c.drawing.Pipe)
		c.drawing = nil
	}
	if c.Drawing != nil {
		c.drawing = &Drawing{parts: c.Drawing, slot: c.slot}
		c.drawing.Pipe.Store = &c.Drawing.Store
	}
	r.contents.withDrawing.Put(c.slot, c.drawing != nil)
	r.group.TouchSlot(c.slot)
}

func (d *Drawing) resolve(gpu *residency.Manager) {
	if d.Pipe.Resolve(gpu) {
		d.parts.Stale = true
		for _, part := range d.parts.Parts {
			part.Stale = true
		}
	}
}

// build gives each part that is shown a span.
func (d *Drawing) build(w *jobs.Worker) {
	if d.parts.Stale {
		d.parts.Stale = false
		d.Pipe.BuildStart()
		d.element.Slot = d.slot
		for _, i := range d.parts.Shown {
			part := d.parts.Parts[i]
			if part.Stale {
				part.Stale = false
				part.Span.Reset(0)
				for e := range d.parts.Store.Elements(&part.Part, &d.element) {
					d.Pipe.AddToBatch(&part.Span, e)
				}
			}
			d.Pipe.Order.Append(&part.Span)
		}
	}
	d.Pipe.BuildEnd(w)
}
