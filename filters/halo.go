package filters

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/shaders"
)

// haloParams are for the last draw of an outline, a shadow or a glow. That colours a spread-out copy
// of the node's alpha, and puts the node over it. halo.glsl describes the fields.
type haloParams struct {
	Color                          mgl32.Vec4
	Offset                         mgl32.Vec2
	Outer, Inner, Keep, Cut, Solid float32
}

var haloProgram = program("halo")

// blurredHalo draws a halo that is spread by a blur.
type blurredHalo struct {
	blurrer blurrer
	step    step[haloParams]
}

func (h *blurredHalo) draw(pass shaders.FilterPass, from, to shaders.Image, strength float32, quality int, params haloParams) error {
	spread := from
	if strength != 0 {
		spread = pass.Temporary()
		if err := h.blurrer.blur(pass, from, spread, mgl32.Vec2{strength, strength}, quality, 0); err != nil {
			return err
		}
	}
	pass.DrawWith(h.step.with(haloProgram, params), spread, from, to)
	return nil
}

func oneUnless(b bool) float32 {
	if b {
		return 0
	}
	return 1
}
