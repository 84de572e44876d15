package gl

import (
	"bytes"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
)

// blocks are the uniform blocks, by binding.
var blocks = [...]struct {
	name string
	size int
}{{"WarrenDraw", adaptor.UniformSize}, {"Params", adaptor.ParamsSize}}

var modes = [...]glapi.Enum{adaptor.Triangles: glapi.Triangles, adaptor.Lines: glapi.Lines, adaptor.Points: glapi.Points}

// SetUniforms implements adaptor.Adaptor. It uploads nothing if they are the same as last time.
func (a *Adaptor) SetUniforms(data []byte) {
	if len(data) > 0 && !bytes.Equal(data, a.uniformBytes) && a.enter() {
		a.uniformBytes = append(a.uniformBytes[:0], data...)
		a.gl.SetUniforms(a.uniforms, data)
		clear(a.state.blocks[:]) // some drivers keep a bound range on the old storage
	}
}

// BeginPass implements adaptor.Adaptor.
func (a *Adaptor) BeginPass(p *adaptor.Pass) {
	if !a.enter() {
		return
	}
	t := &a.textures[p.Target]
	a.pass, a.target = *p, t
	a.bindTarget(t.canvas)
	if a.state.viewport.change(t.size) {
		a.gl.Viewport(t.size)
	}
	var bits glapi.Enum
	if p.Clear {
		bits, t.translucent = glapi.ColorBit, p.Color[3] < 1
	}
	// The stencil shares its storage with an unused depth, since OpenGL 4.1 promises no other
	// format. Clearing both is faster than keeping one.
	if p.Stencil && (p.ClearStencil || t.stencil == 0) {
		bits |= glapi.StencilBit | glapi.DepthBit
	}
	if p.Stencil && t.stencil == 0 {
		t.stencil, a.created = a.gl.New(glapi.KindRenderbuffer), true
		a.gl.AttachStorage(glapi.DepthStencilAttachment, t.stencil, glapi.Depth24Stencil8, t.size, t.sampleCount())
		a.checkStencil(t)
	}
	if bits != 0 {
		a.drawTo(t.canvas, t.size)
		a.clear(bits, p.Color)
	}
}

// checkStencil drops a new stencil that could not be allocated, so that the target stays usable.
func (a *Adaptor) checkStencil(t *texture) {
	if err := a.gl.QuickError(); err != nil {
		a.fail(a.wrap("adding a stencil", err))
		a.gl.Delete(glapi.KindRenderbuffer, t.stencil)
		t.stencil = 0
	}
}

// Start implements adaptor.Adaptor.
func (a *Adaptor) Start(g *adaptor.Geometry) {
	if a.target != nil {
		a.useProgram(a.programs[g.Program])
		records, indices := &a.buffers[g.Records], &a.buffers[g.Indices]
		a.bindBuffer(records)
		a.bindBuffer(indices)
		records.NoteDrawn()
		indices.NoteDrawn()
	}
}

// Execute implements adaptor.Adaptor.
func (a *Adaptor) Execute(d *adaptor.Draw) {
	if a.target == nil {
		return
	}
	for slot, binding := range d.Textures {
		t := &a.textures[binding.Texture]
		a.bindTexture(firstSlotUnit+slot, t.name)
		a.bindSampler(firstSlotUnit+slot, a.sampler(binding.Sampler, t.mipmapped))
	}
	for binding, offset := range [...]int{d.Uniforms, d.Params} {
		if a.state.blocks[binding].change(offset) {
			a.gl.BindUniforms(binding, a.uniforms, offset, blocks[binding].size)
		}
	}
	a.setBlend(d.Blend)
	a.setStencil(d.Stencil, d.StencilRef)
	a.setScissor(d.Scissor)
	a.gl.DrawElements(modes[d.Topology], d.First, d.Count)
}

// EndPass implements adaptor.Adaptor.
func (a *Adaptor) EndPass() {
	t := a.target
	if t == nil {
		return
	}
	a.target = nil
	if a.pass.DiscardStencil && t.stencil != 0 {
		a.gl.Invalidate(glapi.DrawFramebuffer, glapi.DepthStencilAttachment)
	}
	if t.canvas == t.framebuffer {
		return
	}
	a.readFrom(t.canvas)
	a.drawTo(t.framebuffer, t.size)
	a.gl.Blit(t.size)
	if a.pass.DiscardSamples {
		a.gl.Invalidate(glapi.ReadFramebuffer, glapi.ColorAttachment)
	}
}
