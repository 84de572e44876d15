package vector

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/texture"
)

// Brush is what a fill or stroke is painted with.
type Brush struct {
	Color   color.NRGBA
	Local   bool // ToUV is from a space that runs from 0 to 1 across each shape, and not from the drawing's
	Repeat  bool
	solid   bool // the texture is known to be opaque
	Texture *texture.Texture
	ToUV    geom.Affine
}

// Opaque reports whether the brush is known to hide all that it covers.
func (b *Brush) Opaque() bool { return b.Color.A == 255 && (b.Texture == nil || b.solid) }

func (b *Brush) perShape() bool { return b.Local && b.Texture != nil }

// Stop is a gradient's colour at an offset from 0 to 1.
type Stop struct {
	Offset float32
	Color  color.NRGBA
}

// Linear returns a gradient along a line. There must be stops, and they must be in order.
// With repeat it starts again past each end, and otherwise keeps that end's colour.
func Linear(start, end mgl32.Vec2, stops []Stop, repeat bool) Brush {
	along := cmp.Or(end.Sub(start), mgl32.Vec2{0, 1})
	along = along.Mul(1 / along.LenSqr())
	toUV := geom.Affine{A: along[0], C: along[1], TX: -along.Dot(start), TY: 0.5}
	if !repeat {
		toUV = geom.Affine{A: (rampSize - 1.0) / rampSize, D: 1, TX: 0.5 / rampSize}.Mul(toUV)
	}
	b := gradient(stops, cone{}, toUV)
	b.Repeat = repeat
	return b
}

// Radial returns a gradient from one circle to another, with stops as for Linear. Its texture is
// the square around the outer circle.
func Radial(inner mgl32.Vec2, innerRadius float32, outer mgl32.Vec2, outerRadius float32, stops []Stop) Brush {
	const middle = (rampCenter + 0.5) / rampSize
	scale := rampRadius / (rampSize * outerRadius)
	toUV := geom.Affine{A: scale, D: scale, TX: middle - scale*outer[0], TY: middle - scale*outer[1]}
	toCone := 0.5 / outerRadius
	return gradient(stops, cone{true, inner.Sub(outer).Mul(toCone), innerRadius * toCone}, toUV)
}

func gradient(stops []Stop, shape cone, toUV geom.Affine) Brush {
	return Brush{
		Color: color.NRGBA{255, 255, 255, 255}, Texture: ramp(stops).texture(shape), ToUV: toUV,
		solid: !slices.ContainsFunc(stops, func(s Stop) bool { return s.Color.A < 255 }),
	}
}
