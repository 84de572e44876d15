package pipes

import (
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/rgba"
)

// Output takes a node's content. What is given to its Packer joins the surrounding batch. It is
// valid only during Pack.
type Output struct {
	batcher.Packer

	call     *packing.Call
	kept     bool
	patching bool
	drawing  Drawing
	work     work
}

func (o *Output) draft() *packing.Draft { return (*packing.Draft)(&o.Packer) }

func (o *Output) begin(call *packing.Call) {
	o.call, o.kept = call, false
	o.drawing.parts, o.drawing.fresh = nil, false
	call.Content.Watches, call.Content.Faded = 0, call.Faded
	o.draft().Begin(call.Store, call.Setting)
}

func (o *Output) end() {
	call, content := o.call, o.call.Content
	if o.kept {
		o.draft().Abandon()
		call.Store.Upload(&content.Part, &content.Edits)
	} else {
		content.Edits = packing.Edits{}
		call.Reshaped = o.draft().End(&content.Part)
		content.Setting, content.Packed = call.Setting, true
	}
	content.Drawing = o.drawing.parts
	o.drawing.end()
	o.call = nil
}

// State returns what a pipe keeps for the node in hand. It is zero at first, and again whenever what
// was packed for the node has been dropped, as when it changes its render group or its renderer.
func State[T any](out *Output) *T {
	content := out.call.Content
	state, ok := content.State.(*T)
	if !ok {
		state = new(T)
		content.State = state
	}
	return state
}

// Keep leaves what the last Pack gave to the Packer in place, for a pipe that knows that nothing has
// changed, or that changes it through Edit. The Packer must then be given nothing. It reports false,
// and keeps nothing, if the node is new, has moved, or has changed its colour or the way it is drawn.
func (o *Output) Keep() bool {
	content := o.call.Content
	o.kept = content.Packed && content.Setting.Same(&o.call.Setting)
	return o.kept
}

// Edit returns an editor for what Keep kept or Patch was called for, and has the quads or vertices from first up to end uploaded.
func (o *Output) Edit(first, end int) Editor {
	if !o.kept && !o.patching {
		panic("pipes: Edit is for Patch, or after a Keep that succeeded")
	}
	content := o.call.Content
	e := newEditor(o.call.Store, &content.Part, &o.call.Setting, &content.Edits, first, end)
	if o.patching {
		content.Edits.Records(first*e.stride(), end*e.stride()) // the store is shared with other workers
	} else {
		o.call.Store.TouchPart(&content.Part, first*e.stride(), end*e.stride())
	}
	return e
}

// Scale returns how many pixels of the target one unit of the node's space covers, in the closest
// view. A node whose pipe asks is packed again whenever that changes.
func (o *Output) Scale() float32 {
	const tolerance = 1.001
	content, scale := o.call.Content, o.call.Scale*o.call.Setting.Transform.Stretch()
	if content.Watches&packing.WatchScale == 0 {
		content.Watches |= packing.WatchScale
		o.HoldScale(scale/tolerance, scale*tolerance)
	}
	return scale
}

// HoldScale spares a node whose pipe asked for Scale from being packed again while that stays
// between two values.
func (o *Output) HoldScale(low, high float32) {
	o.call.Content.LowScale, o.call.Content.HighScale = low, high
}

// Faded reports whether overlaps within the node's content can show, because the node or an ancestor
// is translucent, or because of its blend mode or shader. A node whose pipe asks is packed again
// whenever that changes.
func (o *Output) Faded() bool {
	setting := &o.call.Setting
	o.call.Content.Watches |= packing.WatchFade
	return o.call.Faded || rgba.Unpack(setting.Color).A < 0xff || setting.Blend != blend.Normal || setting.Shader != nil
}

// Visible appends rectangles of the node's space that together cover all that is in view, with a
// margin. A node whose pipe asks is packed again before a view leaves them.
func (o *Output) Visible(rects []geom.Rect) []geom.Rect {
	if o.call.NoCulling {
		return append(rects, graph.Of(o.call.Node.(graph.Self)).Drawn())
	}
	o.call.Content.Watches |= packing.WatchRegions
	if toLocal := o.call.Setting.Transform.Invert(); toLocal.Finite() {
		for _, region := range o.call.Regions {
			rects = append(rects, toLocal.ApplyRect(region.Box.Rect()))
		}
	}
	return rects
}

// EveryFrame has the node packed again in the next frame that shows it, for content that changes
// with no call to Invalidate.
func (o *Output) EveryFrame() { o.call.Content.Watches |= packing.WatchFrames }

// Frame returns a number that rises with each drawing of a scene, for a pipe that spreads its work.
func (o *Output) Frame() uint64 { return o.call.Frame }

// Work is a loop whose ranges are independent.
type Work interface{ Run(first, end int) }

type work struct{ loop Work }

func (w *work) Run(_ *jobs.Worker, first, end int) { w.loop.Run(first, end) }

// Parallel runs 0..n in ranges of grain on all workers, and returns when they are done.
func (o *Output) Parallel(n, grain int, w Work) {
	o.work.loop = w
	o.call.Worker.For(n, max(grain, 1), &o.work)
	o.work.loop = nil
}
