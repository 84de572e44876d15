package aseprite

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// The modes are those of the W3C's Compositing and Blending, on colours that are not premultiplied.
// The sums round as Aseprite's do, so that a frame equals its export to the last bit. Its older
// versions get hue and saturation wrong where two channels are equal, and that is not imitated.

type blendMode int

// The modes, by their numbers in the file.
const (
	normal blendMode = iota
	multiplied
	screened
	overlay
	darken
	lighten
	colorDodge
	colorBurn
	hardLight
	softLight
	difference
	exclusion
	hue
	saturation
	colored
	luminosity
	addition
	subtract
	divide
)

// inGrey returns the mode that Aseprite draws with in a grey sprite.
func (m blendMode) inGrey() blendMode {
	switch m {
	case hue, saturation, colored, luminosity:
		return normal
	case addition:
		return exclusion
	}
	return m
}

// multiply takes 255 for one. The first number may be negative.
func multiply(a, b int) int {
	product := a*b + 128
	return (product + product>>8) >> 8
}

// quotient returns a over b, with 255 for one and at most that.
func quotient(a, b int) int {
	switch {
	case a == 0:
		return 0
	case a >= b:
		return 255
	}
	return (a*255 + b/2) / b
}

// blend draws a pixel that is not transparent over another.
func (m blendMode) blend(under, over color.NRGBA, opacity int) color.NRGBA {
	alpha := multiply(int(over.A), opacity)
	plain := cover(under, over, alpha)
	if m == normal || under.A == 0 {
		return plain
	}
	// The mode counts for as much as there is something under the pixel.
	full := cover(under, m.mix(under, over), alpha)
	return between(between(plain, full, int(under.A)), full, multiply(int(under.A), alpha))
}

// cover draws a colour over a pixel, with the given alpha in place of its own.
func cover(under, over color.NRGBA, alpha int) color.NRGBA {
	if under.A == 0 || alpha == 255 {
		over.A = uint8(alpha)
		return over
	}
	total := alpha + int(under.A) - multiply(int(under.A), alpha)
	channel := func(from, to uint8) uint8 { return uint8(int(from) + (int(to)-int(from))*alpha/total) }
	return color.NRGBA{channel(under.R, over.R), channel(under.G, over.G), channel(under.B, over.B), uint8(total)}
}

// between goes a share of the way from one colour to another of the same alpha.
func between(a, b color.NRGBA, share int) color.NRGBA {
	channel := func(from, to uint8) uint8 { return uint8(int(from) + multiply(int(to)-int(from), share)) }
	return color.NRGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), a.A}
}

// mix returns the colour that the mode gives for two opaque ones.
func (m blendMode) mix(under, over color.NRGBA) color.NRGBA {
	if m < hue || m > luminosity {
		channel := func(u, o uint8) uint8 { return uint8(m.mixChannel(int(u), int(o))) }
		return color.NRGBA{R: channel(under.R, over.R), G: channel(under.G, over.G), B: channel(under.B, over.B)}
	}
	u, o := fractions(under), fractions(over)
	var c mgl64.Vec3
	switch m {
	case hue:
		c = withLuma(withSpread(o, spread(u)), luma(u))
	case saturation:
		c = withLuma(withSpread(u, spread(o)), luma(u))
	case colored:
		c = withLuma(o, luma(u))
	default:
		c = withLuma(u, luma(o))
	}
	return color.NRGBA{R: uint8(int(255 * c[0])), G: uint8(int(255 * c[1])), B: uint8(int(255 * c[2]))}
}

func (m blendMode) mixChannel(under, over int) int {
	switch m {
	case multiplied:
		return multiply(under, over)
	case screened:
		return under + over - multiply(under, over)
	case overlay:
		return hardLight.mixChannel(over, under)
	case darken:
		return min(under, over)
	case lighten:
		return max(under, over)
	case colorDodge:
		return quotient(under, 255-over)
	case colorBurn:
		return 255 - quotient(255-under, over)
	case hardLight:
		if over < 128 {
			return multiplied.mixChannel(under, 2*over)
		}
		return screened.mixChannel(under, 2*over-255)
	case softLight:
		return int(255*soften(float64(under)/255, float64(over)/255) + 0.5)
	case difference:
		return max(under-over, over-under)
	case exclusion:
		return under + over - 2*multiply(under, over)
	case addition:
		return min(under+over, 255)
	case subtract:
		return max(under-over, 0)
	}
	return quotient(under, over)
}

func soften(under, over float64) float64 {
	if over <= 0.5 {
		return under - (1-2*over)*under*(1-under)
	}
	lit := math.Sqrt(under)
	if under <= 0.25 {
		lit = ((16*under-12)*under + 4) * under
	}
	return under + (2*over-1)*(lit-under)
}

func fractions(c color.NRGBA) mgl64.Vec3 {
	return mgl64.Vec3{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255}
}

// luma converts each product, which keeps a compiler from fusing it with the sum and rounding otherwise.
func luma(c mgl64.Vec3) float64 { return float64(0.3*c[0]) + float64(0.59*c[1]) + float64(0.11*c[2]) }

func spread(c mgl64.Vec3) float64 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

func withSpread(c mgl64.Vec3, wanted float64) (out mgl64.Vec3) {
	least, have := min(c[0], c[1], c[2]), spread(c)
	if have > 0 {
		for i, v := range c {
			out[i] = (v - least) * wanted / have
		}
	}
	return out
}

// withLuma shifts a colour, and then draws it towards its grey until it is in range.
func withLuma(c mgl64.Vec3, wanted float64) mgl64.Vec3 {
	shift := wanted - luma(c)
	c = c.Add(mgl64.Vec3{shift, shift, shift})
	grey, least, most := luma(c), min(c[0], c[1], c[2]), max(c[0], c[1], c[2])
	for i := range c {
		if least < 0 {
			c[i] = grey + (c[i]-grey)*grey/(grey-least)
		}
		if most > 1 {
			c[i] = grey + (c[i]-grey)*(1-grey)/(most-grey)
		}
	}
	return c
}
