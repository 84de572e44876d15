package adaptortest

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strings"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/texture/pixel"
)

// sample is a block of one colour. Zeros make up its length.
type sample struct {
	block string
	color color.RGBA
}

const (
	redBC1  = "\x00\xf8\x00\x00\x00\x00\x00\x00"
	redETC2 = "\xf8\x00\x00\x02\x00\x00\x00\x00"
	six     = "\x00\x00\x00\x00\x00\x00"
)

var samples = map[pixel.Format]sample{
	pixel.RGBA8:     {"\x10\x20\x30\x40", color.RGBA{16, 32, 48, 64}},
	pixel.BC1:       {redBC1, red},
	pixel.BC1Opaque: {"\x00\x00\xff\xff\xff\xff\xff\xff", color.RGBA{A: 255}},
	pixel.BC2:       {strings.Repeat("\x88", 8) + redBC1, color.RGBA{255, 0, 0, 136}},
	pixel.BC3:       {"\x80\x00" + six + redBC1, color.RGBA{255, 0, 0, 128}},
	pixel.BC4:       {"\xc8", color.RGBA{200, 0, 0, 255}},
	pixel.BC5:       {"\xc8\x00" + six + "\x64", color.RGBA{200, 100, 0, 255}},
	pixel.BC6H:      {"\xe3\x7f", red},
	pixel.BC7:       {"\xc0\x3f\x00\x00\x00\x00\x80", color.RGBA{254, 0, 0, 128}},
	pixel.ETC2RGB:   {redETC2, color.RGBA{255, 2, 2, 255}},
	pixel.ETC2RGBA1: {redETC2, color.RGBA{255, 2, 2, 255}},
	pixel.ETC2RGBA:  {"\x80\x00" + six + redETC2, color.RGBA{255, 2, 2, 128}},
	pixel.EACR:      {"\xc8", color.RGBA{199, 0, 0, 255}},
	pixel.EACRG:     {"\xc8\x00" + six + "\x64", color.RGBA{199, 100, 0, 255}},
}

// astcSample is a block with one colour for all of its pixels, however many they are.
var astcSample = sample{"\xfc\xfd\xff\xff\xff\xff\xff\xff\xff\xff\x00\x00\x00\x00\x80\x80", color.RGBA{255, 0, 0, 128}}

// checkFormats writes a layer with one block in its middle, and levels that end inside a block. The
// colours of a format with no sample go unchecked.
func checkFormats(r *rig) {
	inside, far := fill(whole, white), fill(whole, white)
	inside.layer, inside.from, inside.to = 1, 0.35, 0.65
	far.layer, far.to = 1, 1000
	g := r.geometry(inside, far)
	r.t.Log("formats:", r.info.Features.Formats)
	for format := range r.info.Features.Formats.All() {
		spec := format.Spec()
		s, known := samples[format]
		if spec.Family == pixel.ASTC4x4.Spec().Family {
			s, known = astcSample, true
		}
		block := make([]byte, spec.Bytes)
		copy(block, s.block)

		size := spec.Block.Mul(3)
		desc := adaptor.TextureDesc{Label: spec.Name, Width: size.X, Height: size.Y, Layers: 2, Levels: pixel.Levels(size), Format: format}
		t := adaptor.Texture(len(r.sizes))
		r.must(r.CreateTexture(t, desc))
		top := pixel.NewImage(format, size)
		copy(top.Pix[top.Offset(spec.Block):], block)
		r.WriteTexture(adaptor.Region{Texture: t, Layer: 1, Rect: image.Rectangle{Max: size}}, top.Pix)
		for level := 1; level < desc.Levels; level++ {
			size := desc.LevelSize(level)
			r.WriteTexture(adaptor.Region{Texture: t, Layer: 1, Level: level, Rect: image.Rectangle{Max: size}}, bytes.Repeat(block, format.Bytes(size)/len(block)))
		}
		if err := r.Submit(); err != nil {
			r.t.Errorf("writing %v: %v", format, err)
		}
		for quad, what := range []string{"the middle block", "the last level"} {
			d := r.sampling(quad, 1, t, nearest)
			d.Blend = adaptor.BlendNone
			r.frame(cleared(r.screen), g, d)
			if known {
				r.expectNear(fmt.Sprint(what, " of ", format), r.all(r.screen), solid(s.color), 1)
			}
		}
		r.DestroyTexture(t)
	}
}

// checkDiscard draws frames that discard what they are done with. An adaptor may ignore the hints.
func checkDiscard(r *rig) {
	corner := image.Rect(0, 0, 3, 5)
	g := r.geometry(fill(corner, white), fill(whole, green))
	mark, masked := r.quads(0, 1), r.quads(1, 1)
	mark.Stencil, masked.Stencil, masked.StencilRef = adaptor.StencilIncrementAll, adaptor.StencilTest, 1
	for _, antialias := range []bool{false, true} {
		t := r.target(side, antialias)
		for range 2 {
			r.SetUniforms(uniforms(side))
			r.pass(adaptor.Pass{Target: t, Clear: true, Color: [4]float32{0, 0, 1, 1}, Stencil: true, ClearStencil: true}, g, mark)
			r.pass(adaptor.Pass{Target: t, Stencil: true, DiscardStencil: true, DiscardSamples: antialias}, g, masked)
			r.must(r.Submit())
			r.expect(fmt.Sprint("after discarding, antialias ", antialias), t, solid(blue).with(corner, solid(green)))
		}
	}
}
