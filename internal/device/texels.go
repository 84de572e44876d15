package device

import (
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

// Two things can be done to texels only by drawing them: putting them into a target's samples, and
// unpacking a compressed format. Doing that here asks nothing more of an adaptor.

// DrawPixels copies areas of a picture to the same places in a target of its size,
// which unlike WriteTexture reaches its samples. A compressed picture is drawn whole.
// It submits, so it cannot be part of a frame's passes.
func (d *Device) DrawPixels(target adaptor.Texture, from pixel.Image, areas []image.Rectangle) (err error) {
	if d.copier == 0 {
		d.copier, err = d.CreateProgram(copierSource(d.Info.Dialect))
		if err != nil {
			return err
		}
	}
	if d.check.UniformsSet() {
		d.Submit(0, false)
	}
	defer d.Submit(0, false)

	var bounds image.Rectangle
	for _, area := range areas {
		bounds = bounds.Union(area)
	}
	staged, err := d.CreateTexture(adaptor.TextureDesc{Label: "pixels to draw", Width: bounds.Dx(), Height: bounds.Dy(), Format: from.Format})
	if err != nil {
		return err
	}
	defer d.DestroyTexture(staged)
	for _, area := range areas {
		d.WriteTexture(adaptor.Region{Texture: staged, Rect: area.Sub(bounds.Min)}, from, area.Min)
	}

	// Each area is a quad. A scissor would be simpler, but Mesa's splits the samples of its edge pixels.
	records, indices := quadsOver(areas, from.Size)
	quads := adaptor.Geometry{Program: d.copier}
	quads.Records, err = d.CreateBuffer(adaptor.BufferDesc{Label: "areas to draw", Size: len(records)})
	if err != nil {
		return err
	}
	defer d.DestroyBuffer(quads.Records)
	quads.Indices, err = d.CreateBuffer(adaptor.BufferDesc{Label: "areas to draw", Kind: adaptor.Indices, Size: len(indices)})
	if err != nil {
		return err
	}
	defer d.DestroyBuffer(quads.Indices)
	d.WriteRecords(quads.Records, []adaptor.Range{{Size: len(records)}}, records)
	d.WriteIndices(quads.Indices, []adaptor.Range{{Size: len(indices)}}, indices)

	var uniforms [adaptor.ParamsSize]byte
	binary.LittleEndian.PutUint32(uniforms[0:], uint32(bounds.Min.X))
	binary.LittleEndian.PutUint32(uniforms[4:], uint32(bounds.Min.Y))
	d.SetUniforms(uniforms[:])
	d.BeginPass(adaptor.Pass{Label: "pixels", Target: target})
	d.Draw(quads, &adaptor.Draw{
		Count: len(indices) / 4, Textures: []adaptor.Binding{{Texture: staged}}, Blend: adaptor.BlendNone, Scissor: image.Rectangle{Max: from.Size},
	})
	d.EndPass()
	return nil
}

// ReadSource returns a premultiplied copy of the pixels that a source keeps, without what was drawn
// into it. For another format than RGBA8 it waits for the GPU.
func (d *Device) ReadSource(source *texture.Source) (*image.RGBA, error) {
	var stored pixel.Image
	texstate.Of(source).Read(func(levels []pixel.Image) {
		stored = levels[0]
		stored.Pix = slices.Clone(stored.Pix)
	})
	if stored.Pix == nil {
		return nil, fmt.Errorf("texture %v has no pixels", source)
	}
	img := texstate.RGBA(stored)
	if stored.Format != pixel.RGBA8 {
		var err error
		img, err = d.unpack("texture "+source.String(), stored)
		if err != nil {
			return nil, err
		}
	}
	if source.Options().Alpha == texture.Straight {
		for p := range slices.Chunk(img.Pix, 4) {
			r, g, b, _ := color.NRGBA{p[0], p[1], p[2], p[3]}.RGBA()
			p[0], p[1], p[2] = uint8(r>>8), uint8(g>>8), uint8(b>>8)
		}
	}
	return img, nil
}

// unpack has the GPU turn a picture of whole blocks into RGBA8.
func (d *Device) unpack(label string, from pixel.Image) (*image.RGBA, error) {
	if err := d.CheckFormat(label, from.Format); err != nil {
		return nil, err
	}
	target, err := d.CreateTexture(adaptor.TextureDesc{Label: label, Width: from.Size.X, Height: from.Size.Y, Target: true})
	if err != nil {
		return nil, err
	}
	defer d.DestroyTexture(target)
	whole := image.Rectangle{Max: from.Size}
	if err := d.DrawPixels(target, from, []image.Rectangle{whole}); err != nil {
		return nil, err
	}
	return d.ReadTexture(target, whole)
}

// quadsOver returns a record for each area, which starts with its corners in clip space, and their triangles.
func quadsOver(areas []image.Rectangle, target image.Point) (records, indices []byte) {
	clip := func(at, length int) uint32 { return math.Float32bits(2*float32(at)/float32(length) - 1) }
	for i, r := range areas {
		record := [adaptor.RecordSize / 4]uint32{clip(r.Min.X, target.X), clip(r.Min.Y, target.Y), clip(r.Max.X, target.X), clip(r.Max.Y, target.Y)}
		for _, word := range record {
			records = binary.LittleEndian.AppendUint32(records, word)
		}
		for _, corner := range [...]int{0, 1, 2, 1, 2, 3} {
			indices = binary.LittleEndian.AppendUint32(indices, uint32(4*i+corner))
		}
	}
	return records, indices
}

// copierSource returns a program that draws quadsOver's quads, and gives each pixel the texel at its
// own position less an origin.
func copierSource(dialect adaptor.Dialect) adaptor.ProgramDesc {
	desc := adaptor.ProgramDesc{Label: "copier", Slots: 1}
	header := "#version 410 core\n"
	fetch := "uniform usamplerBuffer warren_records;\n#define FETCH(i) texelFetch(warren_records, i)\n"
	switch dialect {
	case adaptor.WGSL:
		desc.Module = copierWGSL
		return desc
	case adaptor.GLSLES300:
		header = "#version 300 es\nprecision highp float; precision highp int; precision highp sampler2DArray;\n"
		fetch = fmt.Sprintf("uniform highp usampler2D warren_records;\n#define FETCH(i) texelFetch(warren_records, ivec2(i %% %[1]d, i / %[1]d), 0)\n",
			adaptor.RecordRowLength)
	}
	desc.Vertex, desc.Fragment = header+fetch+copierVertex, header+copierFragment
	return desc
}

const copierVertex = `void main() {
	int at = (gl_VertexID >> 2) * 2;
	vec4 corners = uintBitsToFloat(FETCH(at));
	gl_Position = vec4((gl_VertexID & 1) == 0 ? corners.x : corners.z, (gl_VertexID & 2) == 0 ? corners.y : corners.w, 0.0, 1.0);
}`

const copierFragment = `layout(std140) uniform WarrenDraw { ivec4 origin; };
uniform sampler2DArray warren_texture0;
layout(location = 0) out vec4 color;
void main() { color = texelFetch(warren_texture0, ivec3(ivec2(gl_FragCoord.xy) - origin.xy, 0), 0); }`

const copierWGSL = `@group(0) @binding(0) var<uniform> origin: vec4i;
@group(1) @binding(0) var<storage, read> records: array<vec4u>;
@group(2) @binding(0) var texels: texture_2d_array<f32>;
@vertex fn warren_vertex(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
	let corners = bitcast<vec4f>(records[(i >> 2u) * 2u]);
	return vec4f(select(corners.z, corners.x, (i & 1u) == 0u), -select(corners.w, corners.y, (i & 2u) == 0u), 0.0, 1.0);
}
@fragment fn warren_fragment(@builtin(position) at: vec4f) -> @location(0) vec4f {
	return textureLoad(texels, vec2i(at.xy) - origin.xy, 0, 0);
}`
