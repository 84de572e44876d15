package adaptortest

import (
	"encoding/binary"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/warren2d/warren/adaptor"
)

// side is the width and height of the usual target.
const side = 8

var (
	whole = image.Rect(0, 0, side, side)

	none  = color.RGBA{}
	white = color.RGBA{255, 255, 255, 255}
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
)

// picture gives the colour of each pixel.
type picture func(x, y int) color.RGBA

func solid(c color.RGBA) picture { return func(int, int) color.RGBA { return c } }

// gradient has no two pixels alike within 8 by 8.
func gradient(x, y int) color.RGBA { return color.RGBA{uint8(30 * x), uint8(30 * y), 77, 255} }

// with returns p under a rectangle of another picture, whose origin is the rectangle's corner.
func (p picture) with(r image.Rectangle, top picture) picture {
	return func(x, y int) color.RGBA {
		if image.Pt(x, y).In(r) {
			return top(x-r.Min.X, y-r.Min.Y)
		}
		return p(x, y)
	}
}

// quad is one record of the suite's program.
type quad struct {
	x0, y0, x1, y1 float32
	color          color.RGBA
	slot, layer    uint32
	from, to       float32 // texture coordinates, on both axes
}

func fill(r image.Rectangle, c color.RGBA) quad {
	return quad{x0: float32(r.Min.X), y0: float32(r.Min.Y), x1: float32(r.Max.X), y1: float32(r.Max.Y), color: c, to: 1}
}

func appendWords(data []byte, words ...uint32) []byte {
	for _, w := range words {
		data = binary.LittleEndian.AppendUint32(data, w)
	}
	return data
}

func records(quads ...quad) (data []byte) {
	bits := math.Float32bits
	for _, q := range quads {
		data = appendWords(data, bits(q.x0), bits(q.y0), bits(q.x1), bits(q.y1))
		data = append(data, q.color.R, q.color.G, q.color.B, q.color.A)
		data = appendWords(data, q.slot|q.layer<<8, bits(q.from), bits(q.to))
	}
	return data
}

// quadIndices returns the triangles of count quads from the first, wound both ways.
func quadIndices(first, count int) (data []byte) {
	for i := range count {
		v := uint32(4 * (first + i))
		data = appendWords(data, v, v+1, v+2, v+1, v+2, v+3)
	}
	return data
}

func putFloats(data []byte, values ...float32) {
	for i, v := range values {
		binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(v))
	}
}

const blockSize = adaptor.UniformSize + adaptor.ParamsSize

// uniforms returns both blocks, end to end, for a square target.
func uniforms(size int) []byte {
	data := make([]byte, blockSize)
	putFloats(data, 2/float32(size), 2/float32(size))
	putFloats(data[adaptor.UniformSize-16:], 1, 1, 1, 1)
	putFloats(data[blockSize-16:], 1, 1, 1, 1)
	return data
}

// rig is an open adaptor, with what most checks need already made.
type rig struct {
	adaptor.Adaptor
	t    *testing.T
	info adaptor.Info

	lastBuffer  adaptor.Buffer
	lastProgram adaptor.Program
	sizes       []int // of the textures, by handle

	program adaptor.Program // with one slot
	blank   adaptor.Texture // white
	screen  adaptor.Texture // a target
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

// init opens the device and starts handles from 1.
func (r *rig) init() {
	r.t.Helper()
	info, err := r.Init()
	r.must(err)
	*r = rig{Adaptor: r.Adaptor, t: r.t, info: info, sizes: []int{0}}
	r.program = r.compile(quadProgram(info.Dialect, 1))
	r.blank = r.image(1, solid(white))
	r.screen = r.target(side, false)
}

func (r *rig) compile(desc adaptor.ProgramDesc) adaptor.Program {
	r.t.Helper()
	r.lastProgram++
	r.must(r.CreateProgram(r.lastProgram, desc))
	return r.lastProgram
}

func (r *rig) buffer(kind adaptor.BufferKind, size int) adaptor.Buffer {
	r.t.Helper()
	r.lastBuffer++
	r.must(r.CreateBuffer(r.lastBuffer, adaptor.BufferDesc{Label: "test", Kind: kind, Size: size}))
	return r.lastBuffer
}

// write fills one range. Like paint, it then spoils the bytes, which an adaptor may not keep.
func (r *rig) write(b adaptor.Buffer, offset int, data []byte) {
	r.WriteBuffer(b, []adaptor.Range{{Offset: offset, Size: len(data)}}, data)
	clear(data)
}

func (r *rig) geometry(quads ...quad) adaptor.Geometry {
	r.t.Helper()
	g := adaptor.Geometry{
		Program: r.program,
		Records: r.buffer(adaptor.Records, len(quads)*adaptor.RecordSize),
		Indices: r.buffer(adaptor.Indices, len(quads)*24),
	}
	r.write(g.Records, 0, records(quads...))
	r.write(g.Indices, 0, quadIndices(0, len(quads)))
	return g
}

func (r *rig) texture(size int, desc adaptor.TextureDesc) adaptor.Texture {
	r.t.Helper()
	desc.Label, desc.Width, desc.Height = "test", size, size
	desc.Layers, desc.Levels = max(desc.Layers, 1), max(desc.Levels, 1)
	handle := adaptor.Texture(len(r.sizes))
	r.sizes = append(r.sizes, size)
	r.must(r.CreateTexture(handle, desc))
	return handle
}

func (r *rig) target(size int, antialias bool) adaptor.Texture {
	r.t.Helper()
	return r.texture(size, adaptor.TextureDesc{Target: true, Antialias: antialias})
}

func (r *rig) image(size int, p picture) adaptor.Texture {
	r.t.Helper()
	t := r.texture(size, adaptor.TextureDesc{})
	r.paint(r.all(t), p)
	return t
}

func (r *rig) all(t adaptor.Texture) adaptor.Region {
	return adaptor.Region{Texture: t, Rect: image.Rect(0, 0, r.sizes[t], r.sizes[t])}
}

func (r *rig) paint(to adaptor.Region, p picture) {
	var pixels []byte
	for y := range to.Rect.Dy() {
		for x := range to.Rect.Dx() {
			c := p(x, y)
			pixels = append(pixels, c.R, c.G, c.B, c.A)
		}
	}
	r.WriteTexture(to, pixels)
	clear(pixels)
}

// quads returns a plain draw of count quads from the first.
func (r *rig) quads(first, count int) adaptor.Draw {
	return adaptor.Draw{
		First: 6 * first, Count: 6 * count, Textures: []adaptor.Binding{{Texture: r.blank}},
		Params: adaptor.UniformSize, Scissor: whole,
	}
}

// sampling returns a draw of count quads from the first that samples a texture.
func (r *rig) sampling(first, count int, t adaptor.Texture, s adaptor.Sampler) adaptor.Draw {
	d := r.quads(first, count)
	d.Textures[0] = adaptor.Binding{Texture: t, Sampler: s}
	return d
}

func cleared(t adaptor.Texture) adaptor.Pass { return adaptor.Pass{Target: t, Clear: true} }

func (r *rig) pass(p adaptor.Pass, g adaptor.Geometry, draws ...adaptor.Draw) {
	r.BeginPass(&p)
	if len(draws) > 0 {
		r.Start(&g)
	}
	for i := range draws {
		r.Execute(&draws[i])
	}
	r.EndPass()
}

// frame submits one pass.
func (r *rig) frame(p adaptor.Pass, g adaptor.Geometry, draws ...adaptor.Draw) {
	r.t.Helper()
	r.SetUniforms(uniforms(r.sizes[p.Target]))
	r.pass(p, g, draws...)
	r.must(r.Submit())
}

func (r *rig) read(from adaptor.Region) picture {
	r.t.Helper()
	got := image.NewRGBA(image.Rectangle{Max: from.Rect.Size()})
	r.must(r.ReadTexture(from, got.Pix))
	return got.RGBAAt
}

// expect checks that a target is exactly a picture.
func (r *rig) expect(what string, t adaptor.Texture, want picture) {
	r.t.Helper()
	r.expectNear(what, r.all(t), want, 0)
}

// expectNear allows each channel to be off by slack, where drivers may round differently.
func (r *rig) expectNear(what string, from adaptor.Region, want picture, slack int) {
	r.t.Helper()
	got := r.read(from)
	off := func(a, b uint8) bool { return int(max(a, b)-min(a, b)) > slack }
	for y := range from.Rect.Dy() {
		for x := range from.Rect.Dx() {
			g, w := got(x, y), want(x, y)
			if off(g.R, w.R) || off(g.G, w.G) || off(g.B, w.B) || off(g.A, w.A) {
				r.t.Errorf("%s: pixel (%d, %d) is %v, want %v", what, x, y, g, w)
				return
			}
		}
	}
}
