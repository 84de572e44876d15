package gpu

import (
	"image"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

// pass remembers what is bound in the open pass, so that no call repeats it.
type pass struct {
	open    bool // false if the pass could not begin, and its draws are dropped
	program *program

	pipelineOf *program
	state      pipelineState
	records    wgpu.BindGroup
	indices    wgpu.Buffer
	textures   []adaptor.Binding
	offsets    [2]int
	scissor    image.Rectangle
	stencilRef uint8
}

// BeginPass starts drawing into a target.
func (a *Adaptor) BeginPass(p *adaptor.Pass) {
	d, t := a.device, &a.textures[p.Target]
	antialiased := t.multisampled.view != 0
	desc := wgpu.PassDesc{Label: p.Label, Color: t.drawn, Clear: p.Clear, ClearColor: p.Color, ClearStencil: p.ClearStencil, DiscardStencil: p.DiscardStencil}
	if antialiased {
		desc.Color, desc.Resolve, desc.Discard = t.multisampled.view, t.drawn, p.DiscardSamples
	}
	if p.Stencil {
		if t.stencil.view == 0 && !a.ok(t.attach(d, &t.stencil, "stencil", wgpu.TextureFormatStencil8, samples(antialiased))) {
			return
		}
		desc.Stencil = t.stencil.view
	}
	a.countPass()
	d.BeginPass(desc)
	a.pass = pass{
		open: true, state: pipelineState{hasStencil: p.Stencil, antialiased: antialiased},
		textures: a.pass.textures[:0], offsets: [2]int{-1}, scissor: image.Rectangle{Max: t.size},
	}
}

// Start binds a program and geometry.
func (a *Adaptor) Start(g *adaptor.Geometry) {
	d, p := a.device, &a.pass
	if !p.open {
		return
	}
	p.program = a.programs[g.Program]
	records := a.noRecords.records
	if g.Records != 0 {
		records = a.buffers[g.Records].records
	}
	if records != p.records {
		p.records = records
		d.SetBindGroup(recordsGroup, records)
	}
	indices := a.buffers[g.Indices].handle
	if indices != p.indices {
		p.indices = indices
		d.SetIndexBuffer(indices)
	}
}

// Execute binds what differs from the previous draw, and draws.
func (a *Adaptor) Execute(draw *adaptor.Draw) {
	d, p := a.device, &a.pass
	if !p.open {
		return
	}
	state := p.state
	state.blend, state.topology, state.stencil = draw.Blend, draw.Topology, draw.Stencil
	if state != p.state || p.program != p.pipelineOf {
		pipeline, err := p.program.pipeline(d, state)
		if !a.ok(err) {
			return
		}
		p.state, p.pipelineOf = state, p.program
		d.SetPipeline(pipeline)
	}
	offsets := [2]int{draw.Uniforms, draw.Params}
	if offsets != p.offsets {
		if max(draw.Uniforms+adaptor.UniformSize, draw.Params+adaptor.ParamsSize) > a.uniforms.size && a.err != nil {
			return // the buffer could not grow, and an invalid draw would cost the frame's uploads too
		}
		p.offsets = offsets
		d.SetBindGroup(uniformsGroup, a.uniforms.group, uint32(draw.Uniforms), uint32(draw.Params))
	}
	if !slices.Equal(draw.Textures, p.textures) {
		group, err := a.textureGroup(draw.Textures)
		if !a.ok(err) {
			return
		}
		p.textures = append(p.textures[:0], draw.Textures...)
		d.SetBindGroup(texturesGroup, group)
	}
	s := draw.Scissor
	if s != p.scissor {
		p.scissor = s
		d.SetScissor(s.Min.X, s.Min.Y, s.Dx(), s.Dy())
	}
	if draw.Stencil != adaptor.StencilOff && draw.StencilRef != p.stencilRef {
		p.stencilRef = draw.StencilRef
		d.SetStencilReference(draw.StencilRef)
	}
	d.DrawIndexed(draw.First, draw.Count)
}

// EndPass finishes the pass.
func (a *Adaptor) EndPass() {
	if a.pass.open {
		a.pass.open = false
		a.device.EndPass()
	}
}
