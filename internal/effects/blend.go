package effects

import (
	"image"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// PushBlend starts content with an advanced blend mode, within an area of logical pixels, and reports
// whether any of that can be seen.
func (s *Stack) PushBlend(o *Offscreen, area geom.Rect) bool {
	return s.pushOffscreen(o, "blend source", area, s.likeSurface(), false)
}

// PopBlend ends it.
func (s *Stack) PopBlend(o *Offscreen, mode blend.Mode) { s.blendOver(s.popOffscreen(o), mode) }

type blendParams struct {
	Place [4]float32 // the scale and offset from the source's coordinates to the backdrop's
	Mode  int32      // counted from the first advanced one
}

// blendOver draws a picture with an advanced blend mode. It copies only the backdrop under it.
func (s *Stack) blendOver(from passes.Picture, mode blend.Mode) {
	b := s.enc.Surface.ToPixels.Rect(from.Area)
	b = passes.Outward(b.X, b.Y, b.Right(), b.Bottom())
	under := image.Rect(int(b.X), int(b.Y), int(b.Right()), int(b.Bottom())).Intersect(s.enc.Surface.Scissor)
	if under.Empty() {
		return
	}
	if s.blendShader == nil {
		s.blendShader = (*shaders.Shader)(shading.Named(shading.Effects, "blend").NewShader())
	}
	backdrop := s.enc.CopyOut(under)
	m := unitTo(backdrop.Area).Invert().Mul(unitTo(from.Area)).Affine()
	s.enc.Fail(shaders.SetParams(s.blendShader, blendParams{[4]float32{m.A, m.D, m.TX, m.TY}, int32(mode - blend.Color)}))
	s.enc.DrawPicture(s.blendShader, from, backdrop, blend.Normal)
}
