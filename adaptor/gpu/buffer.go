package gpu

import (
	"fmt"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

type buffer struct {
	handle  wgpu.Buffer
	size    int
	records wgpu.BindGroup // for drawing, if it holds records
	scatter wgpu.BindGroup // for scattered writes, once it has had any
}

func (b *buffer) release(d *wgpu.Device) {
	wgpu.Release(d, &b.records)
	wgpu.Release(d, &b.scatter)
	wgpu.Release(d, &b.handle)
}

// CreateBuffer makes a buffer.
func (a *Adaptor) CreateBuffer(handle adaptor.Buffer, desc adaptor.BufferDesc) (err error) {
	*at(&a.buffers, handle), err = a.newBuffer(desc)
	if err == nil {
		a.spoilBuffer(handle, desc)
	}
	return wrap(err)
}

func (a *Adaptor) newBuffer(desc adaptor.BufferDesc) (b buffer, err error) {
	d := a.device
	usage, limit := wgpu.BufferUsageCopyDst|wgpu.BufferUsageStorage, d.Info.MaxStorage
	if desc.Kind == adaptor.Indices {
		usage, limit = usage|wgpu.BufferUsageIndex, d.Info.MaxBuffer
	}
	if desc.Size > limit {
		return b, fmt.Errorf("buffer %q has %d bytes, and the device allows %d", desc.Label, desc.Size, limit)
	}
	b.size = max(alignUp(desc.Size, 4), adaptor.RecordSize)
	b.handle, err = d.CreateBuffer(desc.Label, b.size, usage)
	if err == nil && desc.Kind == adaptor.Records {
		b.records, err = d.CreateBindGroup(a.layouts.records, wgpu.Entry{Buffer: b.handle, Size: b.size})
	}
	if err != nil {
		b.release(d)
	}
	return b, err
}

// DestroyBuffer frees a buffer once the work that uses it is done.
func (a *Adaptor) DestroyBuffer(handle adaptor.Buffer) { at(&a.buffers, handle).release(a.device) }

// WriteBuffer copies data once, into staging memory. Each long range then costs one GPU copy, and
// the short ones share one compute pass.
func (a *Adaptor) WriteBuffer(handle adaptor.Buffer, ranges []adaptor.Range, data []byte) {
	b := &a.buffers[handle]
	for len(ranges) > 0 {
		n, short, shortBytes := scatterBatch(ranges)
		var pack packer
		if short >= minScatterRanges && b.size <= a.device.Info.MaxStorage {
			pack = a.beginScatter(b, short, shortBytes)
		}
		for _, r := range ranges[:n] {
			if pack.memory != nil && r.Size <= maxScatterBytes {
				pack.add(r.Offset, data[:r.Size])
			} else {
				a.upload(b.handle, r.Offset, data[:r.Size])
			}
			data = data[r.Size:]
		}
		ranges = ranges[n:]
	}
}

const minUniformBytes = 64 << 10

// uniformBuffer holds the bytes of SetUniforms.
type uniformBuffer struct {
	handle    wgpu.Buffer
	group     wgpu.BindGroup
	size      int
	oversized int // how many submits in a row have used less than a quarter
}

func (u *uniformBuffer) release(d *wgpu.Device) {
	wgpu.Release(d, &u.group)
	wgpu.Release(d, &u.handle)
}

// SetUniforms uploads the bytes that the next draws point into.
func (a *Adaptor) SetUniforms(data []byte) {
	u := &a.uniforms
	u.oversized++
	if u.size == minUniformBytes || len(data) > u.size/4 {
		u.oversized = 0
	}
	if len(data) > u.size || u.oversized > idleSubmits {
		if !a.ok(a.resizeUniforms(max(minUniformBytes, alignUp(len(data)+len(data)/2, adaptor.UniformAlign)))) {
			return
		}
	}
	a.upload(u.handle, 0, data[:len(data)&^3])
}

func (a *Adaptor) resizeUniforms(size int) (err error) {
	d, u := a.device, uniformBuffer{size: size}
	u.handle, err = d.CreateBuffer("uniforms", size, wgpu.BufferUsageUniform|wgpu.BufferUsageCopyDst)
	if err != nil {
		return err
	}
	u.group, err = d.CreateBindGroup(a.layouts.uniforms,
		wgpu.Entry{Buffer: u.handle, Size: adaptor.UniformSize}, wgpu.Entry{Buffer: u.handle, Size: adaptor.ParamsSize})
	if err == nil {
		a.uniforms, u = u, a.uniforms
	}
	u.release(d)
	return err
}
