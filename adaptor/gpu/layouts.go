package gpu

import (
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

// The bind groups of adaptor.WGSL.
const (
	uniformsGroup = iota
	recordsGroup
	texturesGroup
)

const bothStages = wgpu.ShaderStageVertex | wgpu.ShaderStageFragment

// layouts holds the few unchanging objects that programs and bind groups share.
type layouts struct {
	uniforms, records wgpu.BindGroupLayout
	bySlots           []slotLayouts
	samplers          [2 * len(addressModes)]wgpu.Sampler
}

// slotLayouts serve all programs with one number of textures.
type slotLayouts struct {
	textures wgpu.BindGroupLayout
	pipeline wgpu.PipelineLayout
}

var addressModes = [...]wgpu.AddressMode{
	adaptor.WrapClamp:  wgpu.AddressModeClampToEdge,
	adaptor.WrapRepeat: wgpu.AddressModeRepeat,
	adaptor.WrapMirror: wgpu.AddressModeMirrorRepeat,
}

func samplerIndex(s adaptor.Sampler) byte {
	if s.Nearest {
		return 2*byte(s.Wrap) + 1
	}
	return 2 * byte(s.Wrap)
}

func (l *layouts) create(d *wgpu.Device) (err error) {
	for i := range l.samplers {
		filter := [2]wgpu.FilterMode{wgpu.FilterModeLinear, wgpu.FilterModeNearest}[i%2]
		l.samplers[i], err = d.CreateSampler(filter, addressModes[i/2])
		if err != nil {
			return err
		}
	}
	block := wgpu.Slot{Kind: wgpu.SlotUniform, Stages: bothStages}
	l.uniforms, err = d.CreateBindGroupLayout(block, block)
	if err != nil {
		return err
	}
	l.records, err = d.CreateBindGroupLayout(wgpu.Slot{Kind: wgpu.SlotReadOnlyStorage, Stages: wgpu.ShaderStageVertex})
	return err
}

func (l *layouts) forSlots(d *wgpu.Device, slots int) (_ slotLayouts, err error) {
	s := at(&l.bySlots, slots)
	if s.textures == 0 {
		pair := []wgpu.Slot{{Kind: wgpu.SlotTextureArray, Stages: bothStages}, {Kind: wgpu.SlotSampler, Stages: bothStages}}
		s.textures, err = d.CreateBindGroupLayout(slices.Repeat(pair, slots)...)
	}
	if s.pipeline == 0 && err == nil {
		s.pipeline, err = d.CreatePipelineLayout(l.uniforms, l.records, s.textures)
	}
	return *s, err
}

func (l *layouts) release(d *wgpu.Device) {
	for i := range l.bySlots {
		wgpu.Release(d, &l.bySlots[i].pipeline)
		wgpu.Release(d, &l.bySlots[i].textures)
	}
	for i := range l.samplers {
		wgpu.Release(d, &l.samplers[i])
	}
	wgpu.Release(d, &l.uniforms)
	wgpu.Release(d, &l.records)
}
