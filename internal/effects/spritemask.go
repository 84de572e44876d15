package effects

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

type spriteMaskParams struct {
	Axes, Offset [4]float32 // from the picture to the mask's frame; then inverse, and alpha alone
}

// maskWithSprite draws a picture through a node's sprite mask.
func (s *Stack) maskWithSprite(from passes.Picture, n *graph.Node, inside graph.Context) {
	mask, effects := n.Mask(), n.Rare().Effects
	t := mask.Texture()
	frame := unitTo(t.Quad(mask.Pose().Anchor))
	m := MaskContext(n, inside).Matrix.Mul(frame).Invert().Mul(unitTo(from.Area)).Affine()
	params := spriteMaskParams{Axes: [4]float32{m.A, m.B, m.C, m.D}, Offset: [4]float32{m.TX, m.TY}}
	if effects.Inverse {
		params.Offset[2] = 1
	}
	if effects.AlphaChannel {
		params.Offset[3] = 1
	}
	if s.maskShader == nil {
		s.maskShader = (*shaders.Shader)(shading.Named(shading.Effects, "mask").NewShader())
	}
	s.enc.Fail(shaders.SetParams(s.maskShader, params))
	s.maskShader.SetExtra(0, t)
	s.enc.DrawPicture(s.maskShader, from, passes.Picture{}, blend.Normal)
	s.maskShader.SetExtra(0, nil)
}
