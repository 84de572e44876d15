package effects

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// MaskKind says how a node is masked.
type MaskKind uint8

// The kinds.
const (
	NoMask      MaskKind = iota
	EmptyMask            // it is hidden or has no texture, and so covers nothing
	ShapeMask            // through the stencil or a scissor
	SpriteMask           // by one texture
	PictureMask          // by the alpha of all that it draws
)

// MaskKindOf returns the kind of a node's mask.
func MaskKindOf(n *graph.Node) MaskKind {
	mask := n.Mask()
	if mask == nil {
		return NoMask
	}
	sprite := mask.Pose().Kind == graph.Sprite
	plain := sprite && mask.Links().Children.Len() == 0 && !mask.Has(graph.HasEffects|graph.HasShader)
	switch {
	case mask.Has(graph.Hidden | graph.Unrenderable):
		return EmptyMask
	case n.Rare().Effects.AlphaChannel && !plain:
		return PictureMask
	case !sprite:
		return ShapeMask
	case mask.Texture() == nil || mask.Texture().Source().Destroyed():
		return EmptyMask
	}
	return SpriteMask
}

// intoMask turns the transform inside a node into that inside its mask. Transforms and contexts are
// changed in place on this path, as copying one that was just written stalls the processor.
func intoMask(m *graph.Matrix, n, camera *graph.Node) {
	if mask := n.Mask(); mask.Parent() == n && mask.Pose().OnlyMoved() {
		at := &mask.Store.Position[mask.Slot]
		m.Move(float64(at[0]), float64(at[1]))
	} else {
		*m = m.Mul(mask.ToIn(n, camera))
	}
}

// EnterMask turns the context inside a node into that inside its mask. The mask's own alpha counts, and no
// other colour or blend mode.
func EnterMask(c *graph.Context, n *graph.Node) {
	intoMask(&c.Matrix, n, c.Camera)
	c.Tint, c.Alpha, c.Blend = rgba.White, rgba.Clamp(n.Mask().Pose().Alpha), blend.Normal
	c.Excluded, c.Camera = false, nil
}

// pushMask starts a node's mask, and reports whether any of the node can be seen.
func (s *Stack) pushMask(e *Effect, setting *Setting, filtered bool) bool {
	switch MaskKindOf(e.node) {
	case NoMask:
		return true
	case EmptyMask:
		return e.node.Rare().Effects.Inverse
	case ShapeMask:
		return s.pushShape(&e.clip, e.node, &e.inside, setting)
	}
	return s.pushPlain(&e.masked, "masked", setting.masked(e.node, &e.inside), e.Shared && !filtered)
}

type maskParams struct {
	Axes, Offset [4]float32 // from the picture to the mask's frame; then inverse, and alpha alone
}

// applyMask draws a picture through a node's sprite or picture mask.
func (s *Stack) applyMask(from passes.Picture, e *Effect) {
	mask, effects := e.node.Mask(), e.node.Rare().Effects
	context := e.inside
	EnterMask(&context, e.node)
	if s.maskShader == nil {
		s.maskShader = (*shaders.Shader)(shading.Named(shading.Effects, "mask").NewShader())
	}
	var cover passes.Picture
	toMask := graph.Identity
	if MaskKindOf(e.node) == PictureMask {
		var o Offscreen
		antialias := s.enc.Surface.Antialias
		s.enter(&o, "mask", s.enc.Temporary("mask", from.Pixels, from.Resolution, antialias), antialias)
		s.trees.DrawTree(mask, context)
		cover = s.popOffscreen(&o)
	} else {
		toMask = s.spriteShape(mask, &context.Matrix).Invert().Mul(from.Shape())
		s.maskShader.SetExtra(0, mask.Texture())
	}
	m := toMask.Affine()
	if !m.Finite() { // the mask is flat, so no pixel is in it
		m.A, m.B, m.C, m.D, m.TX, m.TY = 0, 0, 0, 0, -1, -1
	}
	params := maskParams{Axes: [4]float32{m.A, m.B, m.C, m.D}, Offset: [4]float32{m.TX, m.TY}}
	if effects.Inverse {
		params.Offset[2] = 1
	}
	if effects.AlphaChannel {
		params.Offset[3] = 1
	}
	s.enc.Fail(shaders.SetParams(s.maskShader, params))
	s.composite(s.maskShader, from, cover, e.mode, true)
	s.maskShader.SetExtra(0, nil)
}

// spriteShape returns the transform from a sprite's frame to the logical pixels that it would be drawn on.
func (s *Stack) spriteShape(sprite *graph.Node, m *graph.Matrix) graph.Matrix {
	quad, setting := sprite.Texture().Quad(*sprite.Anchor()), s.setting()
	if !setting.rounds(sprite) || !upright(m) {
		shape := m.Mul(BoxOf(quad, &graph.Identity).shape())
		// An edge on pixels' centres takes them in at the left and bottom, as a drawn one does.
		nudge := gpulayout.Tie / float64(setting.Resolution)
		shape.TX, shape.TY = shape.TX-nudge, shape.TY+nudge
		return shape
	}
	b := setting.roundQuad(BoxOf(quad, m), m)
	if m.A < 0 {
		b.left, b.right = b.right, b.left
	}
	if m.D < 0 {
		b.top, b.bottom = b.bottom, b.top
	}
	return b.shape()
}
