package pipes

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/scene"
)

func init() { Register(func() Pipe[*scene.TilingSprite] { return new(tilingPipe) }) }

// tilingPipe packs four vertices into the surrounding batch, and leaves the repeating to the GPU.
type tilingPipe struct{ positions, uvs [4]mgl32.Vec2 }

var tilingIndices = []uint32{0, 1, 3, 0, 3, 2}

func (p *tilingPipe) Pack(s *scene.TilingSprite, out *Output) {
	t := s.Texture()
	if t == nil {
		return
	}
	w, h, offset, scale := s.Width(), s.Height(), s.TilePosition(), s.TileScale()
	anchor := mgl32.Vec2{s.Anchor()[0] * w, s.Anchor()[1] * h}
	originX, originY := float64(offset[0]), float64(offset[1])
	if s.ApplyAnchorToTexture() {
		originX, originY = originX+float64(anchor[0]), originY+float64(anchor[1])
	}
	sin, cos := math.Sincos(float64(s.TileRotation()))
	tileW, tileH := float64(t.Width())*float64(scale[0]), float64(t.Height())*float64(scale[1])
	var wholeU, wholeV float64
	for i, corner := range [...]mgl32.Vec2{{0, 0}, {w, 0}, {0, h}, {w, h}} {
		x, y := float64(corner[0])-originX, float64(corner[1])-originY
		u, v := (cos*x+sin*y)/tileW, (cos*y-sin*x)/tileH
		if i == 0 { // without its whole tiles, a pattern that has scrolled far stays sharp
			wholeU, wholeV = math.Floor(u), math.Floor(v)
		}
		p.positions[i], p.uvs[i] = corner.Sub(anchor), mgl32.Vec2{float32(u - wholeU), float32(v - wholeV)}
	}
	out.Mesh(picturePaint(t, true), batcher.Mesh{Positions: p.positions[:], UVs: p.uvs[:], Indices: tilingIndices}, batcher.White)
}
