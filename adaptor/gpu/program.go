package gpu

import (
	"errors"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

// program is a shader module, with a pipeline for each state that it has been drawn in.
type program struct {
	label     string
	module    wgpu.ShaderModule
	layout    wgpu.PipelineLayout
	pipelines map[pipelineState]wgpu.RenderPipeline
}

// pipelineState is what WebGPU bakes into a pipeline. It has a few hundred values.
type pipelineState struct {
	blend                   adaptor.Blend
	topology                adaptor.Topology
	stencil                 adaptor.Stencil
	hasStencil, antialiased bool // of the pass
}

// CreateProgram compiles WGSL, and checks its entry points and bindings by making a pipeline.
func (a *Adaptor) CreateProgram(handle adaptor.Program, desc adaptor.ProgramDesc) error {
	d := a.device
	layouts, err := a.layouts.forSlots(d, desc.Slots)
	if err != nil {
		return wrap(err)
	}
	p := &program{label: desc.Label, layout: layouts.pipeline, pipelines: map[pipelineState]wgpu.RenderPipeline{}}
	err = d.Checked(func() (err error) {
		p.module, err = d.CreateShaderModule(desc.Label, desc.Module)
		if err == nil {
			_, err = p.pipeline(d, pipelineState{})
		}
		return err
	})
	if err == nil {
		*at(&a.programs, handle) = p
		return nil
	}
	p.release(d)
	if errors.Is(err, wgpu.ErrLost) || errors.Is(err, wgpu.ErrOutOfMemory) {
		return wrap(err)
	}
	return &adaptor.CompileError{Log: err.Error()}
}

// DestroyProgram frees a program and its pipelines, once the work that uses them is done.
func (a *Adaptor) DestroyProgram(handle adaptor.Program) {
	p := at(&a.programs, handle)
	(*p).release(a.device)
	*p = nil
}

func (p *program) release(d *wgpu.Device) {
	if p == nil {
		return
	}
	for _, pipeline := range p.pipelines {
		wgpu.Release(d, &pipeline)
	}
	wgpu.Release(d, &p.module)
}

func (p *program) pipeline(d *wgpu.Device, s pipelineState) (wgpu.RenderPipeline, error) {
	if pipeline, ok := p.pipelines[s]; ok {
		return pipeline, nil
	}
	stencil := stencilModes[s.stencil]
	desc := wgpu.PipelineDesc{
		Label: p.label, Layout: p.layout, Module: p.module, Vertex: "warren_vertex", Fragment: "warren_fragment",
		Topology: topologies[s.topology], Format: colorFormat, Samples: samples(s.antialiased), WriteMask: stencil.color,
	}
	if s.blend != adaptor.BlendNone {
		e := s.blend.Equation()
		desc.Blend = wgpu.BlendState{
			Color: wgpu.BlendComponent{Operation: operations[e.Op], SrcFactor: factors[e.SrcColor], DstFactor: factors[e.DstColor]},
			Alpha: wgpu.BlendComponent{Operation: operations[e.Op], SrcFactor: factors[e.SrcAlpha], DstFactor: factors[e.DstAlpha]},
		}
	}
	if s.hasStencil {
		desc.StencilCompare, desc.StencilPass = stencil.compare, stencil.pass
	}
	pipeline, err := d.CreateRenderPipeline(desc)
	if err == nil {
		p.pipelines[s] = pipeline
	}
	return pipeline, err
}

func samples(antialiased bool) int {
	if antialiased {
		return antialiasSamples
	}
	return 1
}

var topologies = [...]wgpu.PrimitiveTopology{
	adaptor.Triangles: wgpu.PrimitiveTopologyTriangleList,
	adaptor.Lines:     wgpu.PrimitiveTopologyLineList,
	adaptor.Points:    wgpu.PrimitiveTopologyPointList,
}

var factors = [...]wgpu.BlendFactor{
	adaptor.Zero:             wgpu.BlendFactorZero,
	adaptor.One:              wgpu.BlendFactorOne,
	adaptor.OneMinusSrcAlpha: wgpu.BlendFactorOneMinusSrcAlpha,
	adaptor.OneMinusSrcColor: wgpu.BlendFactorOneMinusSrc,
	adaptor.DstColor:         wgpu.BlendFactorDst,
	adaptor.OneMinusDstAlpha: wgpu.BlendFactorOneMinusDstAlpha,
}

var operations = [...]wgpu.BlendOperation{
	adaptor.OpAdd:             wgpu.BlendOperationAdd,
	adaptor.OpMin:             wgpu.BlendOperationMin,
	adaptor.OpMax:             wgpu.BlendOperationMax,
	adaptor.OpReverseSubtract: wgpu.BlendOperationReverseSubtract,
}

var stencilModes = [...]struct {
	compare wgpu.CompareFunction
	pass    wgpu.StencilOperation
	color   wgpu.ColorWriteMask
}{
	adaptor.StencilOff:          {wgpu.CompareFunctionAlways, wgpu.StencilOperationKeep, wgpu.ColorWriteMaskAll},
	adaptor.StencilTest:         {wgpu.CompareFunctionEqual, wgpu.StencilOperationKeep, wgpu.ColorWriteMaskAll},
	adaptor.StencilIncrement:    {wgpu.CompareFunctionEqual, wgpu.StencilOperationIncrementWrap, wgpu.ColorWriteMaskNone},
	adaptor.StencilDecrement:    {wgpu.CompareFunctionEqual, wgpu.StencilOperationDecrementWrap, wgpu.ColorWriteMaskNone},
	adaptor.StencilIncrementAll: {wgpu.CompareFunctionAlways, wgpu.StencilOperationIncrementWrap, wgpu.ColorWriteMaskNone},
	adaptor.StencilDecrementAll: {wgpu.CompareFunctionAlways, wgpu.StencilOperationDecrementWrap, wgpu.ColorWriteMaskNone},
}
