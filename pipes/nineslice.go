package pipes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func init() { Register(func() Pipe[*scene.NineSliceSprite] { return new(nineSlicePipe) }) }

// nineSlicePipe packs each slice as a frame of its own, so that filtering never mixes one into the next.
type nineSlicePipe struct {
	slices map[slicing]*[9]*texture.Texture // nil where all was trimmed away

	positions, uvs []mgl32.Vec2
	indices        []uint32
}

type slicing struct {
	texture *texture.Texture
	version uint32
	borders texture.Borders
}

// maxSlicings bounds what a pipe remembers.
const maxSlicings = 256

// cuts are the edges of the slices along one axis.
type cuts struct{ from, to [4]float32 } // in the picture, and in the node's space

func cutsOf(start, length, picture, before, after, shrink float32) cuts {
	return cuts{
		from: [4]float32{0, before, picture - after, picture},
		to:   [4]float32{start, start + before*shrink, start + length - after*shrink, start + length},
	}
}

func (p *nineSlicePipe) Pack(s *scene.NineSliceSprite, out *Output) {
	t, b, w, h := s.Texture(), s.Borders(), s.Width(), s.Height()
	if t == nil || !(w > 0 && h > 0) {
		return
	}
	shrink, area := min(1, w/(b.Left+b.Right), h/(b.Top+b.Bottom)), s.ContentBounds()
	xs, ys := cutsOf(area.X, w, t.Width(), b.Left, b.Right, shrink), cutsOf(area.Y, h, t.Height(), b.Top, b.Bottom, shrink)
	texel := 1 / t.Source().Options().Resolution
	if s.Shader() != nil || !xs.apart(texel) || !ys.apart(texel) {
		p.packGrid(out, t, &xs, &ys)
		return
	}
	for i, slice := range p.slicesOf(t, b, &xs, &ys) {
		if slice != nil {
			left, right := xs.place(i%3, slice.Frame().Trim.X, slice.Frame().Trim.Right())
			top, bottom := ys.place(i/3, slice.Frame().Trim.Y, slice.Frame().Trim.Bottom())
			p.packSlice(out, slice, left, top, right, bottom)
		}
	}
	out.Quad(batcher.Paint{Texture: t}, geom.R(area.X, area.Y, 0, 0), batcher.White) // so that replacing it packs the node again
}

// apart reports whether the slices can be frames: there is a centre, and none is thinner than a texel.
func (c *cuts) apart(texel float32) bool {
	before, after := c.from[1], c.from[3]-c.from[2]
	return c.from[2]-c.from[1] >= texel && (before == 0 || before >= texel) && (after == 0 || after >= texel)
}

// place returns where a stretch of a slice's picture goes.
func (c *cuts) place(slice int, start, end float32) (first, last float32) {
	length := c.from[slice+1] - c.from[slice]
	at := func(part float32) float32 { return c.to[slice]*(1-part) + c.to[slice+1]*part }
	return at(start / length), at(end / length)
}

func (p *nineSlicePipe) slicesOf(t *texture.Texture, b texture.Borders, xs, ys *cuts) *[9]*texture.Texture {
	key := slicing{t, texstate.Version(t), b}
	if known := p.slices[key]; known != nil {
		return known
	}
	if p.slices == nil || len(p.slices) == maxSlicings {
		p.slices = map[slicing]*[9]*texture.Texture{}
	}
	all := new([9]*texture.Texture)
	for i := range all {
		x, y := xs.from[i%3:], ys.from[i/3:]
		all[i], _ = t.Source().Cut(t.Frame().Crop(geom.R(x[0], y[0], x[1]-x[0], y[1]-y[0]))) // fails for an empty one
	}
	p.slices[key] = all
	return all
}

// packSlice packs a turned slice as vertices: see packStrip.
func (p *nineSlicePipe) packSlice(out *Output, slice *texture.Texture, left, top, right, bottom float32) {
	paint, m := batcher.Paint{Texture: slice}, &out.call.Setting.Transform
	if m.B == 0 && m.C == 0 {
		out.Quad(paint, geom.R(left, top, right-left, bottom-top), batcher.White)
		return
	}
	p.positions = append(p.positions[:0], mgl32.Vec2{left, top}, mgl32.Vec2{right, top}, mgl32.Vec2{left, bottom}, mgl32.Vec2{right, bottom})
	out.Mesh(paint, batcher.Mesh{Positions: p.positions, UVs: tileUVs, Indices: tileIndices}, batcher.White)
}

// stop is a line of a grid: where it lies in the node's space, and across the picture.
type stop struct{ at, uv float32 }

// stops appends the lines of a grid along one axis. Each slice's coordinates stand still over its outer
// half texels, as those of a frame of its own would, unless the borders leave no centre.
func (c *cuts) stops(all []stop, halfTexel float32) []stop {
	if c.from[1] >= c.from[2] {
		for i, at := range c.to {
			all = append(all, stop{at, c.from[i] / c.from[3]})
		}
		return all
	}
	for slice := range 3 {
		length := c.from[slice+1] - c.from[slice]
		if length == 0 {
			continue
		}
		inset := min(halfTexel, length/2)
		first, last := c.place(slice, inset, length-inset)
		low, high := (c.from[slice]+inset)/c.from[3], (c.from[slice+1]-inset)/c.from[3]
		all = append(all, stop{c.to[slice], low}, stop{first, low}, stop{last, high}, stop{c.to[slice+1], high})
	}
	return all
}

// packGrid packs one mesh of the whole picture. A shader needs that for its coordinates to span the
// node, and so do slices that cannot be frames.
func (p *nineSlicePipe) packGrid(out *Output, t *texture.Texture, xs, ys *cuts) {
	var memory [2][12]stop
	halfTexel := 0.5 / t.Source().Options().Resolution
	columns, rows := xs.stops(memory[0][:0], halfTexel), ys.stops(memory[1][:0], halfTexel)
	side := uint32(len(columns))
	p.positions, p.uvs, p.indices = p.positions[:0], p.uvs[:0], p.indices[:0]
	for row, y := range rows {
		for column, x := range columns {
			i := uint32(len(p.positions))
			if row%4 < 3 && column%4 < 3 {
				p.indices = append(p.indices, i, i+1, i+side, i+1, i+side+1, i+side)
			}
			p.positions, p.uvs = append(p.positions, mgl32.Vec2{x.at, y.at}), append(p.uvs, mgl32.Vec2{x.uv, y.uv})
		}
	}
	out.Mesh(picturePaint(t, false), batcher.Mesh{Positions: p.positions, UVs: p.uvs, Indices: p.indices}, batcher.White)
}
