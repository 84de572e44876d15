package passes

import (
	"cmp"
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// quads are the rectangles that effects draw, made anew in each frame: a blank record, then a frame
// and a quad for each. They go through the same shaders as everything else.
type quads struct {
	records []gpulayout.Record
	lent    []gpulayout.Record // last frame's, which the driver may still be reading
	buffers residency.Buffers
	whole   [1]adaptor.Range
	indices int // the quads that the index buffer has
	indexed int // the most quads in one of the frame's draws that have no records
}

func (q *quads) reset() {
	q.records, q.lent = append(q.lent[:0], gpulayout.Record{}), q.records
	q.indexed = 0
}

func (q *quads) upload(gpu *residency.Manager) error {
	if len(q.records) == 1 {
		return nil
	}
	records := gpulayout.Bytes(q.records)
	if len(records) > q.buffers.Records.Size || q.indexed > q.indices {
		if err := q.grow(gpu, len(records)); err != nil {
			gpu.Free(&q.buffers)
			return err
		}
	}
	q.whole[0].Size = len(records)
	gpu.Device.WriteRecords(q.buffers.Records.Handle, q.whole[:], records)
	return nil
}

// grow makes new buffers, with indices for every second record.
func (q *quads) grow(gpu *residency.Manager, size int) error {
	b := &q.buffers
	err := gpu.Replace(&b.Records, adaptor.Records, size)
	var indices []uint32
	q.indices = max(b.Records.Size/adaptor.RecordSize/2, q.indexed+q.indexed/2)
	for i := range q.indices {
		corners := gpulayout.QuadCorners(uint32(2*i + 2))
		indices = append(indices, corners[:]...)
	}
	data := gpulayout.Bytes(indices)
	if err := cmp.Or(err, gpu.Replace(&b.Indices, adaptor.Indices, len(data))); err != nil {
		return err
	}
	gpu.Device.WriteIndices(b.Indices.Handle, []adaptor.Range{{Size: len(data)}}, data)
	return nil
}

// next returns the first index of the quad that is added next.
func (q *quads) next() int { return len(q.records) / 2 * gpulayout.QuadIndices }

func (q *quads) add(frame gpulayout.Record, shape geom.Affine) {
	q.records = append(q.records, frame, gpulayout.Record{Shape: shape, Color: rgba.White, Ref: gpulayout.Ref(len(q.records))})
}

// startQuads appends a draw of no quads yet, which are in the surface's pixels. The caller binds its texture.
func (e *Encoder) startQuads(shader *shaders.Shader, mode blend.Mode) *gpulayout.Uniforms {
	d, u := e.AddDraw(shader, shaders.Variant{Slots: 1, Rich: shader != nil}, mode)
	d.First = e.quads.next()
	u.Matrix, u.Color = [4]float32{1, 0, 0, 1}, [4]float32{1, 1, 1, 1}
	return u
}

// drawQuad is startQuads with one frame on a shape.
func (e *Encoder) drawQuad(shader *shaders.Shader, frame gpulayout.Frame, shape geom.Affine, mode blend.Mode) *gpulayout.Uniforms {
	u := e.startQuads(shader, mode)
	e.addQuad(frame, shape)
	return u
}

// addQuad adds one more to the last draw.
func (e *Encoder) addQuad(frame gpulayout.Frame, shape geom.Affine) {
	e.quads.add(frame.Record(), shape)
	e.lastDraw().Count += gpulayout.QuadIndices
}

// shapeOf returns the shape of a quad that covers pixels of the surface's grid.
func (e *Encoder) shapeOf(pixels image.Rectangle) geom.Affine {
	return e.Surface.fromGrid(e.Surface.Resolution).shape(pixels)
}

func (e *Encoder) frameOf(p *Picture) gpulayout.Frame {
	frame := gpulayout.NewFrame(rectOf(p.inTexture(p.Pixels)), gpulayout.Placement{Extent: e.graph.Size(p.resource)})
	if p.bottomUp {
		frame.Mode |= gpulayout.FlipV
	}
	return frame
}

// DrawPicture draws a picture where it belongs on the surface. extra, if it exists, is the shader's
// first extra texture.
func (e *Encoder) DrawPicture(shader *shaders.Shader, from, extra Picture, mode blend.Mode) {
	if e.joinable(shader, &from, mode) {
		e.drawInRun(shader, &from, mode)
		return
	}
	u := e.drawQuad(shader, e.frameOf(&from), e.Surface.fromGrid(from.Resolution).shape(from.Pixels), mode)
	e.bindPicture(&from)
	if !extra.Exists() || (*shading.Shader)(shader).Program().Extras() == 0 {
		e.BindExtras(shader, 0, u)
		return
	}
	u.SetExtra(0, e.frameOf(&extra))
	e.bindPicture(&extra)
	e.BindExtras(shader, 1, u)
}

func (e *Encoder) drawWhite(shape geom.Affine) {
	white := e.white()
	e.drawQuad(nil, white, shape, blend.Normal)
	e.Bind(white.Key)
}

// CanBlendBehind reports whether the adaptor has the blend states that need Features.BlendBehind.
func (e *Encoder) CanBlendBehind() bool { return e.gpu.Device.Info.Features.BlendBehind }

// BlendWhite draws white over pixels of the grid with one of the adaptor's blend states.
func (e *Encoder) BlendWhite(state adaptor.Blend, pixels image.Rectangle) {
	e.drawWhite(e.shapeOf(pixels))
	e.lastDraw().Blend = state
}

// StencilQuad changes the stencil under a rectangle, given the transform from it to logical pixels.
func (e *Encoder) StencilQuad(op adaptor.Stencil, r geom.Rect, toLogical *graph.Matrix) {
	e.Stencil = op
	e.drawWhite(gpulayout.QuadShape(e.Surface.toTexture.after(toLogical).Affine(), r))
	e.Stencil = adaptor.StencilOff
}

// StencilRects changes the stencil under rectangles of the grid, in one draw.
func (e *Encoder) StencilRects(op adaptor.Stencil, rects ...image.Rectangle) {
	e.Stencil = op
	e.drawWhite(e.shapeOf(rects[0]))
	e.Stencil = adaptor.StencilOff
	white := e.white()
	for _, r := range rects[1:] {
		e.addQuad(white, e.shapeOf(r))
	}
}
