//go:build !js

package wgpu

import "math"

// recorder holds the open encoder and pass, and the structs that frequent calls point to.
type recorder struct {
	encoder, pass, commands uintptr

	passDescriptor    renderPassDescriptor
	colorAttachment   renderPassColorAttachment
	stencilAttachment renderPassDepthStencilAttachment
	offsets           [2]uint32
	texels            [2]texelCopyTextureInfo
	rows              texelCopyBufferInfo
	extent            extent3D
	group             bindGroupDescriptor
	entries           []bindGroupEntry
}

func (d *Device) encode() uintptr {
	if d.encoder == 0 {
		d.encoder = d.call(lib.DeviceCreateCommandEncoder, d.device, 0)
	}
	return d.encoder
}

// CopyBuffer records a copy of size bytes.
func (d *Device) CopyBuffer(from Buffer, fromOffset int, to Buffer, toOffset, size int) {
	d.call(lib.CommandEncoderCopyBufferToBuffer, d.encode(), uintptr(from), uintptr(fromOffset), uintptr(to), uintptr(toOffset), uintptr(size))
}

// CopyToTexture records a copy of a rectangle of pixels.
func (d *Device) CopyToTexture(from Rows, to Texel, width, height int) {
	d.call(lib.CommandEncoderCopyBufferToTexture, d.encode(), d.rowsArg(from), d.texelArg(0, to), d.extentArg(width, height))
}

// CopyToBuffer records a copy of a rectangle of pixels.
func (d *Device) CopyToBuffer(from Texel, to Rows, width, height int) {
	d.call(lib.CommandEncoderCopyTextureToBuffer, d.encode(), d.texelArg(0, from), d.rowsArg(to), d.extentArg(width, height))
}

// CopyTexture records a copy of a rectangle of pixels.
func (d *Device) CopyTexture(from, to Texel, width, height int) {
	d.call(lib.CommandEncoderCopyTextureToTexture, d.encode(), d.texelArg(0, from), d.texelArg(1, to), d.extentArg(width, height))
}

func (d *Device) texelArg(i int, t Texel) uintptr {
	d.texels[i] = texelCopyTextureInfo{t.Texture, uint32(t.Level), origin3D{uint32(t.X), uint32(t.Y), uint32(t.Layer)}, textureAspectAll}
	return ref(d, &d.texels[i])
}

func (d *Device) rowsArg(r Rows) uintptr {
	d.rows = texelCopyBufferInfo{texelCopyBufferLayout{uint64(r.Offset), uint32(r.Pitch), math.MaxUint32}, r.Buffer}
	return ref(d, &d.rows)
}

func (d *Device) extentArg(width, height int) uintptr {
	d.extent = extent3D{uint32(width), uint32(height), 1}
	return ref(d, &d.extent)
}

// Dispatch records a compute pass of one row of workgroups.
func (d *Device) Dispatch(p ComputePipeline, group BindGroup, workgroups int) {
	pass := d.call(lib.CommandEncoderBeginComputePass, d.encode(), 0)
	d.call(lib.ComputePassEncoderSetPipeline, pass, uintptr(p))
	d.call(lib.ComputePassEncoderSetBindGroup, pass, 0, uintptr(group), 0, 0)
	d.call(lib.ComputePassEncoderDispatchWorkgroups, pass, uintptr(workgroups), 1, 1)
	d.call(lib.ComputePassEncoderEnd, pass)
	d.free(lib.ComputePassEncoderRelease, pass)
}

func clearOrLoad(clear bool) loadOp {
	if clear {
		return loadOpClear
	}
	return loadOpLoad
}

func discardOrStore(discard bool) storeOp {
	if discard {
		return storeOpDiscard
	}
	return storeOpStore
}

// BeginPass opens a render pass.
func (d *Device) BeginPass(p PassDesc) {
	c := p.ClearColor
	d.colorAttachment = renderPassColorAttachment{
		view: p.Color, depthSlice: math.MaxUint32, resolveTarget: p.Resolve,
		loadOp: clearOrLoad(p.Clear), storeOp: discardOrStore(p.Discard),
		clearValue: color{float64(c[0]), float64(c[1]), float64(c[2]), float64(c[3])},
	}
	d.passDescriptor = renderPassDescriptor{label: text(p.Label), colorAttachmentCount: 1, colorAttachments: &d.colorAttachment}
	if p.Stencil != 0 {
		d.stencilAttachment = renderPassDepthStencilAttachment{view: p.Stencil, stencilLoadOp: clearOrLoad(p.ClearStencil), stencilStoreOp: discardOrStore(p.DiscardStencil)}
		d.passDescriptor.depthStencilAttachment = &d.stencilAttachment
	}
	d.pass = d.call(lib.CommandEncoderBeginRenderPass, d.encode(), ref(d, &d.passDescriptor))
}

// SetPipeline sets the pipeline of the draws that follow.
func (d *Device) SetPipeline(p RenderPipeline) {
	d.call(lib.RenderPassEncoderSetPipeline, d.pass, uintptr(p))
}

// SetBindGroup binds a group, with at most two dynamic offsets.
func (d *Device) SetBindGroup(index int, group BindGroup, offsets ...uint32) {
	n := copy(d.offsets[:], offsets)
	d.call(lib.RenderPassEncoderSetBindGroup, d.pass, uintptr(index), uintptr(group), uintptr(n), ref(d, &d.offsets))
}

// SetIndexBuffer binds a whole buffer of 32-bit indices.
func (d *Device) SetIndexBuffer(b Buffer) {
	d.call(lib.RenderPassEncoderSetIndexBuffer, d.pass, uintptr(b), uintptr(indexFormatUint32), 0, ^uintptr(0))
}

// SetScissor clips the draws that follow.
func (d *Device) SetScissor(x, y, width, height int) {
	d.call(lib.RenderPassEncoderSetScissorRect, d.pass, uintptr(x), uintptr(y), uintptr(width), uintptr(height))
}

// SetStencilReference sets what the stencil is compared with.
func (d *Device) SetStencilReference(reference uint8) {
	d.call(lib.RenderPassEncoderSetStencilReference, d.pass, uintptr(reference))
}

// Draw draws vertices without indices.
func (d *Device) Draw(count int) { d.call(lib.RenderPassEncoderDraw, d.pass, uintptr(count), 1, 0, 0) }

// DrawIndexed draws a run of indices.
func (d *Device) DrawIndexed(first, count int) {
	d.call(lib.RenderPassEncoderDrawIndexed, d.pass, uintptr(count), 1, uintptr(first), 0, 0)
}

// EndPass closes the render pass.
func (d *Device) EndPass() {
	d.call(lib.RenderPassEncoderEnd, d.pass)
	d.drop(lib.RenderPassEncoderRelease, &d.pass)
}
