package gpu

import (
	"encoding/binary"
	"image"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/testkit/need"
)

// The rig's program shows each word of the records as one pixel, tinted by a texture.
const (
	rigWidth  = 256
	rigSource = `
@group(0) @binding(0) var<uniform> height: vec4u;
@group(1) @binding(0) var<storage, read> records: array<vec4u>;
@group(2) @binding(0) var tint: texture_2d_array<f32>;
@group(2) @binding(1) var tintSampler: sampler;

struct Varyings {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) color: vec4f,
}

@vertex fn warren_vertex(@builtin(vertex_index) i: u32) -> Varyings {
    let at = (vec2f(vec2u(i % 256u, i / 256u)) + 0.5) / vec2f(256.0, f32(height.x));
    return Varyings(vec4f(at.x * 2.0 - 1.0, 1.0 - at.y * 2.0, 0.0, 1.0), unpack4x8unorm(records[i / 4u][i % 4u]));
}

@fragment fn warren_fragment(in: Varyings) -> @location(0) vec4f {
    return in.color * textureSample(tint, tintSampler, vec2f(0.5), 0);
}`

	rigRecords, rigIndices adaptor.Buffer  = 1, 2
	rigTarget, rigWhite    adaptor.Texture = 1, 2
	rigProgram             adaptor.Program = 1
)

type rig struct {
	*Adaptor
	t        testing.TB
	size     int // bytes of records
	uniforms []byte
	draw     adaptor.Draw
}

func newRig(t testing.TB, a *Adaptor, rows int) *rig {
	t.Helper()
	if _, err := a.Init(); err != nil {
		need.Missing(t, err)
	}
	t.Cleanup(func() { a.Close() })
	r := &rig{Adaptor: a, t: t, size: 4 * rigWidth * rows, uniforms: make([]byte, adaptor.ParamsSize)}
	binary.LittleEndian.PutUint32(r.uniforms, uint32(rows))
	r.draw = adaptor.Draw{
		Count: r.size / 4, Textures: []adaptor.Binding{{Texture: rigWhite}},
		Blend: adaptor.BlendNone, Topology: adaptor.Points, Scissor: image.Rect(0, 0, rigWidth, rows),
	}
	r.must(a.CreateProgram(rigProgram, adaptor.ProgramDesc{Module: rigSource, Slots: 1}))
	r.must(a.CreateBuffer(rigRecords, adaptor.BufferDesc{Size: r.size}))
	r.must(a.CreateBuffer(rigIndices, adaptor.BufferDesc{Kind: adaptor.Indices, Size: r.size}))
	r.must(a.CreateTexture(rigTarget, adaptor.TextureDesc{Width: rigWidth, Height: rows, Layers: 1, Levels: 1, Target: true}))
	r.white(rigWhite)
	var indices []byte
	for i := range r.size / 4 {
		indices = binary.LittleEndian.AppendUint32(indices, uint32(i))
	}
	a.WriteBuffer(rigIndices, []adaptor.Range{{Size: r.size}}, indices)
	return r
}

func (r *rig) must(err error) {
	if err != nil {
		r.t.Helper()
		r.t.Fatal(err)
	}
}

func (r *rig) white(t adaptor.Texture) {
	r.must(r.CreateTexture(t, adaptor.TextureDesc{Width: 1, Height: 1, Layers: 1, Levels: 1}))
	r.WriteTexture(adaptor.Region{Texture: t, Rect: image.Rect(0, 0, 1, 1)}, []byte{255, 255, 255, 255})
}

// record draws the records into the target.
func (r *rig) record() {
	r.SetUniforms(r.uniforms)
	r.BeginPass(&adaptor.Pass{Label: "rig", Target: rigTarget, Clear: true})
	r.Start(&adaptor.Geometry{Program: rigProgram, Records: rigRecords, Indices: rigIndices})
	r.Execute(&r.draw)
	r.EndPass()
}

func (r *rig) frame() {
	r.record()
	r.must(r.Submit())
	r.must(r.Present(rigTarget, false))
}

func (r *rig) read(t adaptor.Texture) []byte {
	pixels := make([]byte, r.size)
	r.must(r.ReadTexture(adaptor.Region{Texture: t, Rect: r.draw.Scissor}, pixels))
	return pixels
}

// fill writes the same pixel to all the records, and returns the picture that they make.
func (r *rig) fill(pixel ...byte) []byte {
	data := make([]byte, 0, r.size)
	for range r.size / 4 {
		data = append(data, pixel...)
	}
	r.WriteBuffer(rigRecords, []adaptor.Range{{Size: r.size}}, data)
	return data
}

// spread returns n ranges of one record, evenly spaced.
func spread(n, size int) []adaptor.Range {
	ranges := make([]adaptor.Range, n)
	for i := range ranges {
		ranges[i] = adaptor.Range{Offset: i * (size / n) &^ 31, Size: adaptor.RecordSize}
	}
	return ranges
}
