package wgpu

// CopyBuffer records a copy of size bytes.
func (d *Device) CopyBuffer(from Buffer, fromOffset int, to Buffer, toOffset, size int) {
	d.record(opCopyBuffer, int(from), fromOffset, int(to), toOffset, size)
}

// CopyToTexture records a copy of a rectangle of pixels.
func (d *Device) CopyToTexture(from Rows, to Texel, width, height int) {
	d.record(opCopyToTexture).rows(from).texel(to).ints(width, height)
}

// CopyToBuffer records a copy of a rectangle of pixels.
func (d *Device) CopyToBuffer(from Texel, to Rows, width, height int) {
	d.record(opCopyToBuffer).texel(from).rows(to).ints(width, height)
}

// CopyTexture records a copy of a rectangle of pixels.
func (d *Device) CopyTexture(from, to Texel, width, height int) {
	d.record(opCopyTexture).texel(from).texel(to).ints(width, height)
}

// Dispatch records a compute pass of one row of workgroups.
func (d *Device) Dispatch(p ComputePipeline, group BindGroup, workgroups int) {
	d.record(opDispatch, int(p), int(group), workgroups)
}

// BeginPass opens a render pass.
func (d *Device) BeginPass(p PassDesc) {
	d.record(opBeginPass, int(p.Color), int(p.Resolve)).flag(p.Clear).flag(p.Discard).floats(p.ClearColor[:]...)
	d.ints(int(p.Stencil)).flag(p.ClearStencil).flag(p.DiscardStencil)
}

// SetPipeline sets the pipeline of the draws that follow.
func (d *Device) SetPipeline(p RenderPipeline) { d.record(opSetPipeline, int(p)) }

// SetBindGroup binds a group, with at most two dynamic offsets.
func (d *Device) SetBindGroup(index int, group BindGroup, offsets ...uint32) {
	d.record(opSetBindGroup, index, int(group), len(offsets))
	d.words = append(d.words, offsets...)
}

// SetIndexBuffer binds a whole buffer of 32-bit indices.
func (d *Device) SetIndexBuffer(b Buffer) { d.record(opSetIndexBuffer, int(b)) }

// SetScissor clips the draws that follow.
func (d *Device) SetScissor(x, y, width, height int) { d.record(opSetScissor, x, y, width, height) }

// SetStencilReference sets what the stencil is compared with.
func (d *Device) SetStencilReference(reference uint8) {
	d.record(opSetStencilReference, int(reference))
}

// Draw draws vertices without indices.
func (d *Device) Draw(count int) { d.record(opDraw, count) }

// DrawIndexed draws a run of indices.
func (d *Device) DrawIndexed(first, count int) { d.record(opDrawIndexed, count, first) }

// EndPass closes the render pass.
func (d *Device) EndPass() { d.record(opEndPass) }
