package filters

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/shaders"
)

// MaxThickness is the widest outline.
const MaxThickness = 1024

// Outline draws a line around a node's opaque pixels. Unless Padding is set, it pads to fit.
type Outline struct {
	shaders.FilterSettings
	Thickness float32
	Color     color.Color // nil means black
	Knockout  bool        // draw the line alone

	dilate step[dilateParams]
	halo   step[haloParams]
}

type dilateParams struct{ Radius mgl32.Vec2 }

var dilateProgram = program("dilate")

// NewOutline returns an outline.
func NewOutline(thickness float32, c color.Color) *Outline {
	return &Outline{Thickness: thickness, Color: c}
}

// Settings implements shaders.Filter.
func (f *Outline) Settings() shaders.FilterSettings {
	if !(f.Thickness <= MaxThickness) {
		return f.FilterSettings // Apply says what is wrong
	}
	return padded(f.FilterSettings, f.Thickness+1)
}

// Apply implements shaders.Filter, in two draws for a thickness of 1, and one more each time that it
// triples.
func (f *Outline) Apply(pass shaders.FilterPass, from, to shaders.Image) error {
	if !(f.Thickness >= 0 && f.Thickness <= MaxThickness) {
		return fmt.Errorf("filters: thickness %v is not from 0 to %d", f.Thickness, MaxThickness)
	}
	// A step is no longer than the thinnest line has become, so it leaves no gap.
	spread := from
	for left, width := f.Thickness, float32(1); left > 0; left, width = left-width, 3*width {
		radius, next := min(left, width), pass.Temporary()
		pass.Draw(f.dilate.with(dilateProgram, dilateParams{across(pass, mgl32.Vec2{radius, radius})}), spread, next)
		spread = next
	}
	params := haloParams{Color: premultiplied(f.Color, black), Outer: oneUnless(f.Thickness == 0), Keep: oneUnless(f.Knockout), Solid: 1}
	pass.DrawWith(f.halo.with(haloProgram, params), spread, from, to)
	return nil
}
