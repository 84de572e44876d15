package effects

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// repeats reports whether the parts of a node's picture should blend with one another in the mode
// that the picture then blends with. For most modes that gives what drawing them directly does. The
// others would leave a clear picture clear, and a lone sprite has nothing to blend with.
func repeats(n *graph.Node, mode blend.Mode) bool {
	loneSprite := n.Pose().Kind == graph.Sprite && n.Links().Children.Len() == 0
	return mode != blend.Erase && !replaces(mode) && !loneSprite
}

// replaces reports whether a mode changes what lies behind a clear pixel.
func replaces(mode blend.Mode) bool { return mode == blend.Min || mode == blend.None }

// PushBlend starts content with an advanced blend mode, within an area of logical pixels, and reports
// whether any of that can be seen.
func (s *Stack) PushBlend(o *Offscreen, area Box) bool {
	return s.pushPlain(o, "blend source", s.withRounding(area), false)
}

// PopBlend ends it.
func (s *Stack) PopBlend(o *Offscreen, mode blend.Mode) { s.blendOver(s.popOffscreen(o), mode) }

func (s *Stack) withRounding(area Box) Box {
	return area.Pad(passes.RoundingReach / float64(s.enc.Surface.Resolution))
}

// under returns the surface's pixels that can be drawn to in an area.
func (s *Stack) under(area Box) image.Rectangle {
	return area.pixels(s.enc.Surface.Resolution).Intersect(s.enc.Surface.Scissor)
}

// NeedsWhite reports whether a mode must be drawn between AddWhite and RemoveWhite.
func (s *Stack) NeedsWhite(mode blend.Mode) bool {
	return mode == blend.Multiply && !s.enc.Surface.Opaque && s.enc.CanBlendBehind()
}

// AddWhite puts white behind an area, and leaves its alpha. Multiplying it then keeps the source's
// colour where the surface is clear, which the GPU's blender alone cannot do. It returns the pixels
// for RemoveWhite.
func (s *Stack) AddWhite(area Box) image.Rectangle {
	pixels := s.under(s.withRounding(area))
	if !pixels.Empty() {
		s.enc.BlendWhite(adaptor.BlendAddBehind, pixels)
	}
	return pixels
}

// RemoveWhite takes out as much white as still shows through.
func (s *Stack) RemoveWhite(pixels image.Rectangle) {
	if !pixels.Empty() {
		s.enc.BlendWhite(adaptor.BlendSubtractBehind, pixels)
	}
}

// composite draws a picture onto the surface through a shader, in any blend mode. With sparing set,
// its clear pixels leave the surface as it is.
func (s *Stack) composite(shader *shaders.Shader, from, extra passes.Picture, mode blend.Mode, sparing bool) {
	enc := s.enc
	switch mode = enc.Surface.Mode(mode); {
	case mode.Advanced() || sparing && replaces(mode):
		shaded := enc.Temporary("blend source", from.Pixels, from.Resolution, false)
		s.shadeInto(shaded, "blend source", shader, from, extra)
		s.blendOver(shaded, mode)
	case s.NeedsWhite(mode):
		pixels := s.AddWhite(pixelBox(from.Pixels, from.Resolution))
		enc.DrawPicture(shader, from, extra, mode)
		s.RemoveWhite(pixels)
	default:
		enc.DrawPicture(shader, from, extra, mode)
	}
}

// shadeInto fills a picture with another of the same pixels, through a shader.
func (s *Stack) shadeInto(to passes.Picture, label string, shader *shaders.Shader, from, extra passes.Picture) {
	outer := s.enc.Enter(label, to, false)
	s.enc.Unclip()
	s.enc.DrawPicture(shader, from, extra, blend.None)
	s.enc.Leave(outer)
}

type blendParams struct {
	Place [4]float32 // the scale and offset from the source's coordinates to the backdrop's
	Mode  int32      // counted from the first advanced one; below that, the blender does the work
}

// blendOver draws a picture through the blend shader. It copies only the backdrop under it.
func (s *Stack) blendOver(from passes.Picture, mode blend.Mode) {
	under := s.under(pixelBox(from.Pixels, from.Resolution))
	if under.Empty() {
		return
	}
	if s.blendShader == nil {
		s.blendShader = (*shaders.Shader)(shading.Named(shading.Effects, "blend").NewShader())
	}
	backdrop := from
	if mode.Advanced() {
		backdrop = s.enc.CopyOut(under)
	}
	m := backdrop.Shape().Invert().Mul(from.Shape()).Affine()
	s.enc.Fail(shaders.SetParams(s.blendShader, blendParams{[4]float32{m.A, m.D, m.TX, m.TY}, int32(mode) - int32(blend.Color)}))
	s.enc.DrawPicture(s.blendShader, from, backdrop, mode)
}
