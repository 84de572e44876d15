package filters

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/shaders"
)

// ColorMatrix changes each pixel's colour by a Matrix.
type ColorMatrix struct {
	shaders.FilterSettings
	Matrix Matrix
	// Fade mixes the original colours back in, from 0 for none to 1 for no effect. It is 1 minus
	// PixiJS's alpha.
	Fade float32

	step step[colorMatrixParams]
}

type colorMatrixParams struct {
	Channels mgl32.Mat4
	Offset   mgl32.Vec4
}

var colorMatrixProgram = program("colormatrix")

// NewColorMatrix returns a filter that applies matrices in order, in one draw. With none it changes
// nothing.
func NewColorMatrix(matrices ...Matrix) *ColorMatrix {
	f := &ColorMatrix{Matrix: Identity()}
	for _, m := range matrices {
		f.Matrix = f.Matrix.Then(m)
	}
	return f
}

// Apply implements shaders.Filter, in one draw.
func (f *ColorMatrix) Apply(pass shaders.FilterPass, from, to shaders.Image) error {
	var params colorMatrixParams
	identity := Identity()
	for row := range 4 {
		var mixed [5]float32
		for i := range mixed {
			mixed[i] = f.Matrix[5*row+i]*(1-f.Fade) + identity[5*row+i]*f.Fade
		}
		params.Channels.SetRow(row, mgl32.Vec4(mixed[:4]))
		params.Offset[row] = mixed[4]
	}
	pass.Draw(f.step.with(colorMatrixProgram, params), from, to)
	return nil
}
