//go:build !js

package wgpu

import (
	"math"
	"strings"
	"unsafe"
)

// create calls a constructor. Its failure is returned here, and spoils nothing that is recorded.
func create[T Object, D any](d *Device, function, parent uintptr, descriptor *D) (T, error) {
	handle, err := d.construct(function, parent, ref(d, descriptor))
	object := T(handle)
	if err != nil {
		Release(d, &object)
	}
	return object, err
}

// construct returns a handle to release even if it fails.
func (d *Device) construct(function, parent, descriptor uintptr) (uintptr, error) {
	earlier := d.faults.take()
	handle := d.call(function, parent, descriptor)
	err := d.faults.take()
	d.faults.fail(earlier)
	return handle, err
}

func release[T Object](d *Device, object T) {
	var function uintptr
	switch any(object).(type) {
	case Buffer:
		function = lib.BufferRelease
	case Texture:
		function = lib.TextureRelease
	case TextureView:
		function = lib.TextureViewRelease
	case Sampler:
		function = lib.SamplerRelease
	case BindGroupLayout:
		function = lib.BindGroupLayoutRelease
	case BindGroup:
		function = lib.BindGroupRelease
	case PipelineLayout:
		function = lib.PipelineLayoutRelease
	case ShaderModule:
		function = lib.ShaderModuleRelease
	case RenderPipeline:
		function = lib.RenderPipelineRelease
	case ComputePipeline:
		function = lib.ComputePipelineRelease
	}
	d.free(function, uintptr(object))
}

// text makes a user's string safe for Rust, which trusts it to be UTF-8.
func text(s string) string { return strings.ToValidUTF8(s, "\uFFFD") }

// CreateBuffer makes a buffer of zeros.
func (d *Device) CreateBuffer(label string, size int, usage BufferUsage) (Buffer, error) {
	return create[Buffer](d, lib.DeviceCreateBuffer, d.device, &bufferDescriptor{label: text(label), usage: usage, size: uint64(size)})
}

// CreateTexture makes a texture of zeros.
func (d *Device) CreateTexture(t TextureDesc) (Texture, error) {
	return create[Texture](d, lib.DeviceCreateTexture, d.device, &textureDescriptor{
		label: text(t.Label), usage: t.Usage, dimension: textureDimension2D, format: t.Format,
		size:          extent3D{uint32(t.Width), uint32(t.Height), uint32(t.Layers)},
		mipLevelCount: uint32(t.Levels), sampleCount: uint32(t.Samples),
	})
}

// CreateView makes a view of the whole of a texture.
func (d *Device) CreateView(t Texture, dimension TextureViewDimension) (TextureView, error) {
	return create[TextureView](d, lib.TextureCreateView, uintptr(t), &textureViewDescriptor{
		dimension: dimension, mipLevelCount: math.MaxUint32, arrayLayerCount: math.MaxUint32, aspect: textureAspectAll,
	})
}

// CreateSampler makes a sampler that filters within and between mip levels alike.
func (d *Device) CreateSampler(filter FilterMode, address AddressMode) (Sampler, error) {
	between := mipmapFilterModeLinear
	if filter == FilterModeNearest {
		between = mipmapFilterModeNearest
	}
	return create[Sampler](d, lib.DeviceCreateSampler, d.device, &samplerDescriptor{
		addressModeU: address, addressModeV: address, addressModeW: address,
		magFilter: filter, minFilter: filter, mipmapFilter: between, lodMaxClamp: 32, maxAnisotropy: 1,
	})
}

// CreateBindGroupLayout makes a layout.
func (d *Device) CreateBindGroupLayout(slots ...Slot) (BindGroupLayout, error) {
	entries := make([]bindGroupLayoutEntry, len(slots))
	for i, slot := range slots {
		e := &entries[i]
		e.binding, e.visibility = uint32(i), slot.Stages
		switch slot.Kind {
		case SlotUniform:
			e.buffer = bufferBindingLayout{type_: bufferBindingTypeUniform, hasDynamicOffset: 1}
		case SlotReadOnlyStorage:
			e.buffer.type_ = bufferBindingTypeReadOnlyStorage
		case SlotStorage:
			e.buffer.type_ = bufferBindingTypeStorage
		case SlotTextureArray:
			e.texture = textureBindingLayout{sampleType: textureSampleTypeFloat, viewDimension: TextureViewDimension2DArray}
		case SlotSampler:
			e.sampler.type_ = samplerBindingTypeFiltering
		}
	}
	return create[BindGroupLayout](d, lib.DeviceCreateBindGroupLayout, d.device,
		&bindGroupLayoutDescriptor{entryCount: len(entries), entries: unsafe.SliceData(entries)})
}

// CreateBindGroup fills each slot of a layout.
func (d *Device) CreateBindGroup(layout BindGroupLayout, fill ...Entry) (BindGroup, error) {
	entries := d.entries[:0]
	for i, e := range fill {
		entry := bindGroupEntry{binding: uint32(i), buffer: e.Buffer, size: uint64(e.Size), sampler: e.Sampler, textureView: e.View}
		entries = append(entries, entry)
	}
	d.entries = entries
	d.group = bindGroupDescriptor{layout: layout, entryCount: len(entries), entries: unsafe.SliceData(entries)}
	return create[BindGroup](d, lib.DeviceCreateBindGroup, d.device, &d.group)
}

// CreatePipelineLayout numbers bind group layouts from 0.
func (d *Device) CreatePipelineLayout(groups ...BindGroupLayout) (PipelineLayout, error) {
	return create[PipelineLayout](d, lib.DeviceCreatePipelineLayout, d.device,
		&pipelineLayoutDescriptor{bindGroupLayoutCount: len(groups), bindGroupLayouts: unsafe.SliceData(groups)})
}

// CreateShaderModule compiles WGSL.
func (d *Device) CreateShaderModule(label, source string) (ShaderModule, error) {
	code := shaderSourceWGSL{chainedStruct{sType: sTypeShaderSourceWGSL}, text(source)}
	return create[ShaderModule](d, lib.DeviceCreateShaderModule, d.device, &shaderModuleDescriptor{&code.chain, text(label)})
}

// CreateComputePipeline makes a pipeline.
func (d *Device) CreateComputePipeline(layout PipelineLayout, module ShaderModule, entry string) (ComputePipeline, error) {
	return create[ComputePipeline](d, lib.DeviceCreateComputePipeline, d.device,
		&computePipelineDescriptor{layout: layout, compute: programmableStageDescriptor{module: module, entryPoint: entry}})
}

// CreateRenderPipeline makes a pipeline.
func (d *Device) CreateRenderPipeline(p PipelineDesc) (RenderPipeline, error) {
	target := colorTargetState{format: p.Format, writeMask: p.WriteMask}
	if p.Blend != (BlendState{}) {
		target.blend = &p.Blend
	}
	descriptor := renderPipelineDescriptor{
		label: text(p.Label), layout: p.Layout,
		vertex:      vertexState{module: p.Module, entryPoint: p.Vertex},
		primitive:   primitiveState{topology: p.Topology},
		multisample: multisampleState{count: uint32(p.Samples), mask: math.MaxUint32},
		fragment:    &fragmentState{module: p.Module, entryPoint: p.Fragment, targetCount: 1, targets: &target},
	}
	if p.StencilCompare != 0 {
		face := stencilFaceState{p.StencilCompare, StencilOperationKeep, StencilOperationKeep, p.StencilPass}
		if p.StencilPass != StencilOperationKeep {
			// With no depth this never happens. It makes wgpu set the reference, which Vulkan
			// wants for every stencil test, even one that always passes.
			face.depthFailOp = StencilOperationReplace
		}
		descriptor.depthStencil = &depthStencilState{
			format: TextureFormatStencil8, depthWriteEnabled: optionalBoolFalse, depthCompare: CompareFunctionAlways,
			stencilFront: face, stencilBack: face, stencilReadMask: 0xff, stencilWriteMask: 0xff,
		}
	}
	return create[RenderPipeline](d, lib.DeviceCreateRenderPipeline, d.device, &descriptor)
}
