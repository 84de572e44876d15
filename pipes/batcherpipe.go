package pipes

import (
	"cmp"
	"runtime"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/spans"
)

// BatcherPipe takes one render group, or one Drawing, from packed records to draws. The renderer
// runs it; a pipe's author has no use for it. In each frame its stages are
//
//	Resolve     on the goroutine that renders
//	BuildStart  on a worker, if the draw order changed
//	AddToBatch  on any workers, for each element of the spans that changed
//	BuildEnd    on a worker
//	Break       on a worker
//	Upload      on the goroutine that renders
//	Execute     the same, for each batch
type BatcherPipe struct {
	Store   *packing.Store // the records
	Order   spans.Layout   // the draw order, which the scene walk appends spans to
	Batcher batcher.Batcher
	Buffers *residency.Buffers

	Indirect bool   // some records need the indirect variant of the shader
	Clock    uint64 // for those that are playing, or 0

	set      instructions.Set
	upToDate bool // set has the draw order's batches,
	opaque   bool // for this kind of target

	rebuilt    bool // BuildStart was called in this frame
	newIndices bool // the index buffer must be made, and is about to be filled
	quiet      int  // frames since indices were last written

	epoch    uint64        // of the atlas, at the last Resolve
	moved    []uint32      // scratch memory
	resolved time.Duration // when all textures were last placed
}

// Resolve puts the records' textures on the GPU. It reports whether any has moved to another key,
// so that every span must be built again.
func (p *BatcherPipe) Resolve(gpu *residency.Manager) (rekeyed bool) {
	if p.Buffers == nil {
		p.Buffers, p.epoch = gpu.NewBuffers(), gpu.Atlas.Epoch
		runtime.AddCleanup(p, (*residency.Buffers).Release, p.Buffers)
	}
	gpu.Hold(p.Buffers)
	all := gpu.Now-p.resolved > gpu.IdleTime/4
	p.moved = p.moved[:0]
	if p.epoch != gpu.Atlas.Epoch {
		var complete bool
		p.moved, p.epoch, complete = gpu.Atlas.Moved.Since(p.epoch, p.moved)
		all = all || !complete
	}
	if all {
		p.resolved = gpu.Now
	}
	return p.Store.Resolve(gpu.Atlas, p.moved, all)
}

// BuildStart empties the draw order. Spans that have not changed are then appended as they are.
func (p *BatcherPipe) BuildStart() {
	p.Order.Reset()
	p.rebuilt, p.upToDate = true, false
}

// AddToBatch appends an element to a span of the draw order. Break decides later which batch it falls in.
func (p *BatcherPipe) AddToBatch(span *spans.Span, e *spans.Element) { span.Add(e) }

// BuildEnd gives the spans their places in the index buffer, and writes the indices that changed.
func (p *BatcherPipe) BuildEnd(w *jobs.Worker) {
	const restAfter = 30 // quiet frames, when the memory for staging indices is given back
	if p.rebuilt {
		p.Order.Place()
	}
	p.newIndices = p.Buffers.Indices.Outgrown(p.Order.IndexBytes())
	if p.rebuilt || p.newIndices {
		p.Order.Stage(w, p.newIndices)
		p.rebuilt, p.quiet = false, 0
		return
	}
	p.quiet++
	if p.quiet == restAfter {
		p.Order.Trim(true)
	}
}

// Break splits the draw order into batches of so many texture slots, for a target that is opaque or
// not, and returns the instruction set. It costs nothing if it has been done.
func (p *BatcherPipe) Break(slots int, opaque bool) []instructions.Instruction {
	if !p.upToDate || p.opaque != opaque {
		p.upToDate, p.opaque = true, opaque
		p.Batcher.Break(p.Order.Spans(), &p.set, slots, opaque)
	}
	return p.set.List()
}

// Upload queues the indices and records that changed. If they do not fit the device, nothing is drawn.
func (p *BatcherPipe) Upload(gpu *residency.Manager) (err error) {
	indices := &p.Buffers.Indices
	ranges, data := p.Order.TakeIndices()
	if p.newIndices {
		err = gpu.Replace(indices, adaptor.Indices, p.Order.IndexBytes())
	}
	if indices.Handle != 0 {
		gpu.Device.WriteIndices(indices.Handle, ranges, data)
	}
	p.Order.Trim(false)
	return cmp.Or(err, gpu.WriteRecords(&p.Buffers.Records, &p.Store.Store))
}

// Execute draws a batch, given the context inside the group's root, and its clock. It reports false if
// the batch is not on the GPU.
func (p *BatcherPipe) Execute(enc *passes.Encoder, b *batcher.Batch, inside *graph.Context, clock uint64) bool {
	records, indices := p.Buffers.Records.Handle, p.Buffers.Indices.Handle
	if records == 0 || indices == 0 {
		return false
	}
	keys := b.Textures.Keys()
	variant := shading.VariantFor(len(keys), b.FullShader)
	variant.Indirect = b.State.Shader == nil && (p.Indirect || p.Store.Deformed > 0)
	variant.Generator = b.State.Generator
	variant = enc.Variant(variant)
	d, u := enc.AddDraw(b.State.Shader, variant, b.State.Blend)
	d.Geometry.Records, d.Geometry.Indices = records, indices
	d.First, d.Count, d.Topology = b.First, b.Count, b.State.Topology
	enc.SetTransform(u, &inside.Matrix)
	u.Color = rgba.Premultiplied(inside.Tint, inside.Alpha)
	if variant.Indirect {
		u.SetClock(p.Clock)
	}
	if b.State.Shader != nil {
		u.SetTrimmed()
	}
	if b.State.Blend != blend.Normal || !enc.Surface.Opaque {
		u.Set(gpulayout.WritesAlpha)
	}
	for slot := range variant.Slots {
		key := keys[min(slot, len(keys)-1)]
		u.SetKey(slot, key)
		enc.Bind(key)
	}
	enc.BindExtras(b.State.Shader, 0, u)
	if variant.Generator != nil {
		u.SetClock(clock)
	}
	return true
}
