// Package label is what the two kinds of text node have in common: their content, spans and markup,
// the state of a typewriter, and how they are packed.
package label

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/text/internal/typeset"
)

// Stroke is a line along the outline of each glyph, drawn under the fill. Its joins are round.
type Stroke struct {
	Color color.Color // nil means black
	Width float32     // half of it lies outside the glyph; 0 means no stroke
}

// DropShadow is the silhouette of the text, drawn behind it. The zero value is no shadow.
type DropShadow struct {
	Color  color.Color // nil means black
	Offset mgl32.Vec2
	Blur   float32 // as in CSS: twice the standard deviation
}

// Style is the style of either kind of text, with its defaults filled in.
type Style struct {
	typeset.Options
	Package string        // names the kind in panics
	Atlas   *glyphs.Atlas // of the main font

	shadow shadow
}

type shadow struct {
	color  uint32 // zero for no shadow
	offset mgl32.Vec2
	blur   float32
}

// SetFallbacks gives a style its fallback fonts.
func SetFallbacks[Font comparable](s *Style, fonts []Font, faceOf func(Font) typeset.Face) {
	var none Font
	for _, font := range fonts {
		if font == none {
			panic(s.Package + ": style has a nil fallback font")
		}
		s.Fallbacks = append(s.Fallbacks, faceOf(font))
	}
}

// Finish sets the stroke, the shadow and the width at which lines break. It panics if any field of
// the style is out of range.
func (s *Style) Finish(stroke Stroke, drop DropShadow, wrap bool, wrapWidth float32) {
	const defaultWrapWidth = 100
	s.StrokeWidth, s.StrokeColor = stroke.Width, OrBlack(stroke.Color)
	if drop.Color != nil || drop.Offset != (mgl32.Vec2{}) || drop.Blur != 0 {
		s.shadow = shadow{OrBlack(drop.Color), drop.Offset, drop.Blur}
	}
	if wrap {
		s.WrapWidth = cmp.Or(wrapWidth, defaultWrapWidth)
	}
	switch {
	case s.Align > typeset.Justify:
		panic(fmt.Sprintf("%s: style has unknown alignment %d", s.Package, s.Align))
	case s.Direction > typeset.RightToLeft:
		panic(fmt.Sprintf("%s: style has unknown direction %d", s.Package, s.Direction))
	case !Finite(s.LetterSpacing):
		panic(fmt.Sprintf("%s: style has letter spacing %v", s.Package, s.LetterSpacing))
	case !Finite(drop.Offset[:]...):
		panic(fmt.Sprintf("%s: style has shadow offset %v", s.Package, s.shadow.offset))
	case s.MaxLines < 0:
		panic(fmt.Sprintf("%s: style has a limit of %d lines", s.Package, s.MaxLines))
	}
	s.checkLengths("style", s.Size, s.LineHeight, s.TabWidth, wrapWidth, stroke.Width, drop.Blur)
}

func (s *Style) checkLengths(owner string, lengths ...float32) {
	for _, length := range lengths {
		if length < 0 || !Finite(length) {
			panic(fmt.Sprintf("%s: %s has a size, height or width of %v; it must be finite and not negative", s.Package, owner, length))
		}
	}
}

// Decorated reports whether there is a stroke or a shadow.
func (s *Style) Decorated() bool { return s.StrokeWidth > 0 || s.shadow.color != 0 }

// OrBlack packs a colour. Nil is black.
func OrBlack(c color.Color) uint32 {
	if c == nil {
		return opaque
	}
	return rgba.Pack(c)
}

// opaque is the alpha of a packed colour.
const opaque = 0xff << 24

// Finite reports whether the values are free of NaN and infinities.
func Finite(values ...float32) bool {
	for _, v := range values {
		if !(math.Abs(float64(v)) <= math.MaxFloat32) {
			return false
		}
	}
	return true
}

// Round rounds halves up, also below zero.
func Round(v float32) float32 { return float32(math.Floor(float64(v) + 0.5)) }
