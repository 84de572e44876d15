package pipes

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/scene"
)

func init() { Register(func() Pipe[*scene.NineSliceSprite] { return new(nineSlicePipe) }) }

// nineSlicePipe packs a grid of four by four vertices into the surrounding batch.
type nineSlicePipe struct{ positions, uvs [16]mgl32.Vec2 }

var nineSliceIndices = func() (indices []uint32) {
	for _, i := range [...]uint32{0, 1, 2, 4, 5, 6, 8, 9, 10} {
		indices = append(indices, i, i+1, i+4, i+1, i+5, i+4)
	}
	return indices
}()

func (p *nineSlicePipe) Pack(s *scene.NineSliceSprite, out *Output) {
	t, b, w, h := s.Texture(), s.Borders(), s.Width(), s.Height()
	if t == nil || !(w > 0 && h > 0) {
		return
	}
	shrink, area := min(1, w/(b.Left+b.Right), h/(b.Top+b.Bottom)), s.ContentBounds()
	xs, ys := [4]float32{0, b.Left * shrink, w - b.Right*shrink, w}, [4]float32{0, b.Top * shrink, h - b.Bottom*shrink, h}
	us, vs := [4]float32{0, b.Left / t.Width(), 1 - b.Right/t.Width(), 1}, [4]float32{0, b.Top / t.Height(), 1 - b.Bottom/t.Height(), 1}
	for i := range p.positions {
		p.positions[i], p.uvs[i] = mgl32.Vec2{area.X + xs[i%4], area.Y + ys[i/4]}, mgl32.Vec2{us[i%4], vs[i/4]}
	}
	out.Mesh(picturePaint(t, false), batcher.Mesh{Positions: p.positions[:], UVs: p.uvs[:], Indices: nineSliceIndices}, batcher.White)
}
