package passes

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// Enlargement places a picture of pixel art on a surface.
type Enlargement struct {
	Area   image.Rectangle // of the surface's grid, all of which is drawn on: past its edges, the picture repeats them
	Origin [2]float64      // where on that grid the origin of the picture's own lands
	Scale  float64
	Mode   blend.Mode
}

type enlargeParams struct {
	Corner [2]float32
	Scale  float32
}

// NewEnlarger returns a shader for DrawEnlarged.
func NewEnlarger() *shaders.Shader {
	return (*shaders.Shader)(shading.Named(shading.Effects, "enlarge").NewShader())
}

// DrawEnlarged draws a picture with sharp pixels. The surface must be all of a target's texture.
func (e *Encoder) DrawEnlarged(enlarger *shaders.Shader, from Picture, to Enlargement) {
	first := e.Surface.Pixels.Min
	e.Fail(shaders.SetParams(enlarger, enlargeParams{
		Corner: [2]float32{
			float32(to.Origin[0] + to.Scale*float64(from.Pixels.Min.X) - float64(first.X)),
			float32(to.Origin[1] + to.Scale*float64(from.Pixels.Min.Y) - float64(first.Y)),
		},
		Scale: float32(to.Scale),
	}))
	e.drawQuad(enlarger, e.frameOf(&from), e.shapeOf(to.Area), to.Mode)
	e.bindPicture(&from)
}

// Crop returns part of a picture, given on its grid.
func (p *Picture) Crop(pixels image.Rectangle) Picture {
	part := *p
	part.Pixels, part.at = pixels, p.inTexture(pixels).Min
	return part
}

// Redirect has the draws that follow go to another target with the same grid. The scissor stays, and no
// stencil may be in force.
func (e *Encoder) Redirect(t *Target) {
	e.ensureCleared()
	scissor := e.Surface.Scissor
	e.EnterTarget(t)
	e.Surface.Scissor = scissor
}

// Untouched reports whether nothing has been drawn on a surface that starts cleared.
func (s *Surface) Untouched() bool { return s.clear }

// Mark is a moment between Begin and Flush.
type Mark struct{ passes, draws int }

// Mark returns the present one.
func (e *Encoder) Mark() Mark { return Mark{len(e.passes), len(e.draws)} }

// NeededBackdrop reports whether any draw into the surface since a mark would look different if it were
// made on a transparent picture, which was then laid over the surface. It visits only those draws.
func (e *Encoder) NeededBackdrop(since Mark) bool {
	for i := max(since.passes-1, 0); i < len(e.passes); i++ {
		p := &e.passes[i]
		if p.copyFrom == e.Surface.resource && i >= since.passes {
			return true
		}
		for d := p.lastDraw; p.target == e.Surface.resource && d > since.draws; d = e.draws[d-1].previous {
			if e.draws[d-1].Blend != adaptor.BlendNormal {
				return true
			}
		}
	}
	return false
}
