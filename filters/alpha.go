package filters

import "github.com/warren2d/warren/shaders"

// Alpha fades a node as one picture, so that its overlapping parts do not show through each other
// as they do with SetAlpha.
type Alpha struct {
	shaders.FilterSettings
	Alpha float32

	step step[alphaParams]
}

type alphaParams struct{ Alpha float32 }

var alphaProgram = program("alpha")

// NewAlpha returns a filter with the given opacity.
func NewAlpha(alpha float32) *Alpha { return &Alpha{Alpha: alpha} }

// Apply implements shaders.Filter, in one draw.
func (f *Alpha) Apply(pass shaders.FilterPass, from, to shaders.Image) error {
	pass.Draw(f.step.with(alphaProgram, alphaParams{f.Alpha}), from, to)
	return nil
}
