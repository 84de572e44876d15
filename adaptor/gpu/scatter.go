package gpu

import (
	_ "embed"
	"encoding/binary"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

//go:embed scatter.wgsl
var scatterSource string

const (
	minScatterRanges = 12      // fewer are cheaper as copies than as a compute pass
	maxScatterBytes  = 4096    // of a range that one invocation copies
	packetBytes      = 1 << 20 // of one pass's ranges and their table
	workgroupSize    = 64      // as in the shader
)

// scatterer writes many short ranges of a buffer for the price of one: they are uploaded as a
// packet, and a compute shader puts each in its place. It is made on first use.
type scatterer struct {
	pipeline wgpu.ComputePipeline
	layout   wgpu.BindGroupLayout
	packet   wgpu.Buffer
}

func (s *scatterer) create(d *wgpu.Device) (err error) {
	s.layout, err = d.CreateBindGroupLayout(
		wgpu.Slot{Kind: wgpu.SlotReadOnlyStorage, Stages: wgpu.ShaderStageCompute},
		wgpu.Slot{Kind: wgpu.SlotStorage, Stages: wgpu.ShaderStageCompute})
	if err != nil {
		return err
	}
	s.packet, err = d.CreateBuffer("scatter", packetBytes, wgpu.BufferUsageStorage|wgpu.BufferUsageCopyDst)
	if err != nil {
		return err
	}
	layout, err := d.CreatePipelineLayout(s.layout)
	if err != nil {
		return err
	}
	defer wgpu.Release(d, &layout)
	module, err := d.CreateShaderModule("scatter", scatterSource)
	if err != nil {
		return err
	}
	defer wgpu.Release(d, &module)
	s.pipeline, err = d.CreateComputePipeline(layout, module, "scatter")
	return err
}

func (s *scatterer) release(d *wgpu.Device) {
	wgpu.Release(d, &s.pipeline)
	wgpu.Release(d, &s.layout)
	wgpu.Release(d, &s.packet)
}

func tableBytes(ranges int) int { return 4 + 8*(ranges+1) }

// scatterBatch returns how many of the ranges to take so that the short ones among them fit in a
// packet, how many those are, and their bytes.
func scatterBatch(ranges []adaptor.Range) (n, short, shortBytes int) {
	for i, r := range ranges {
		if r.Size > maxScatterBytes {
			continue
		}
		if tableBytes(short+1)+shortBytes+r.Size > packetBytes {
			return i, short, shortBytes
		}
		short++
		shortBytes += r.Size
	}
	return len(ranges), short, shortBytes
}

// beginScatter records the upload and the pass for a packet, which the caller then fills. After
// a failure the packer has no memory.
func (a *Adaptor) beginScatter(to *buffer, ranges, bytes int) packer {
	d, s := a.device, &a.scatter
	if s.pipeline == 0 && !a.ok(s.create(d)) {
		s.release(d)
		return packer{}
	}
	if to.scatter == 0 {
		var err error
		to.scatter, err = d.CreateBindGroup(s.layout, wgpu.Entry{Buffer: s.packet, Size: packetBytes}, wgpu.Entry{Buffer: to.handle, Size: to.size})
		if !a.ok(err) {
			return packer{}
		}
	}
	a.countPass()
	table := tableBytes(ranges)
	memory, from, offset, err := a.staging.reserve(table+bytes, 16)
	if !a.ok(err) {
		return packer{}
	}
	d.CopyBuffer(from, offset, s.packet, 0, len(memory))
	d.Dispatch(s.pipeline, to.scatter, (ranges+workgroupSize-1)/workgroupSize)
	binary.LittleEndian.PutUint32(memory, uint32(ranges))
	binary.LittleEndian.PutUint32(memory[table-4:], uint32(len(memory)/4))
	return packer{memory: memory, entry: 4, data: table}
}

// packer fills a packet.
type packer struct {
	memory      []byte
	entry, data int // where the next of each goes
}

func (p *packer) add(offset int, data []byte) {
	binary.LittleEndian.PutUint64(p.memory[p.entry:], uint64(offset/4)|uint64(p.data/4)<<32)
	p.entry += 8
	p.data += copy(p.memory[p.data:], data)
}
