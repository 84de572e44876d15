package outlines

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font/opentype/tables"
)

// combine composites two pixels, by the formulas of the W3C's Compositing and Blending.
func combine(mode tables.CompositeMode, source, backdrop pixel) pixel {
	s, b := mgl32.Vec4(source), mgl32.Vec4(backdrop)
	sa, ba := s[3], b[3]
	// How much of the source and of the backdrop each Porter-Duff mode keeps.
	shares := [...][2]float32{
		tables.CompositeClear: {0, 0}, tables.CompositeSrc: {1, 0}, tables.CompositeDest: {0, 1},
		tables.CompositeSrcOver: {1, 1 - sa}, tables.CompositeDestOver: {1 - ba, 1},
		tables.CompositeSrcIn: {ba, 0}, tables.CompositeDestIn: {0, sa},
		tables.CompositeSrcOut: {1 - ba, 0}, tables.CompositeDestOut: {0, 1 - sa},
		tables.CompositeSrcAtop: {ba, 1 - sa}, tables.CompositeDestAtop: {1 - ba, sa},
		tables.CompositeXor: {1 - ba, 1 - sa}, tables.CompositePlus: {1, 1},
	}
	var result mgl32.Vec4
	if int(mode) < len(shares) {
		result = s.Mul(shares[mode][0]).Add(b.Mul(shares[mode][1]))
	} else {
		result = s.Mul(1 - ba).Add(b.Mul(1 - sa))
		if sa*ba > 0 {
			result = result.Add(blend(mode, s.Vec3().Mul(1/sa), b.Vec3().Mul(1/ba)).Vec4(1).Mul(sa * ba))
		}
	}
	return pixel{clamp(result[0]), clamp(result[1]), clamp(result[2]), clamp(result[3])}
}

// blend mixes two colours that are not premultiplied.
func blend(mode tables.CompositeMode, s, b mgl32.Vec3) mgl32.Vec3 {
	switch mode {
	case tables.CompositeHslHue:
		return withLuminosity(withSaturation(s, saturation(b)), luminosity(b))
	case tables.CompositeHslSaturation:
		return withLuminosity(withSaturation(b, saturation(s)), luminosity(b))
	case tables.CompositeHslColor:
		return withLuminosity(s, luminosity(b))
	case tables.CompositeHslLuminosity:
		return withLuminosity(b, luminosity(s))
	}
	return mgl32.Vec3{blendChannel(mode, s[0], b[0]), blendChannel(mode, s[1], b[1]), blendChannel(mode, s[2], b[2])}
}

func blendChannel(mode tables.CompositeMode, s, b float32) float32 {
	switch mode {
	case tables.CompositeScreen:
		return s + b - s*b
	case tables.CompositeOverlay:
		return hardLight(b, s)
	case tables.CompositeDarken:
		return min(s, b)
	case tables.CompositeLighten:
		return max(s, b)
	case tables.CompositeColorDodge:
		return clamp(b / (1 - s))
	case tables.CompositeColorBurn:
		return 1 - clamp((1-b)/s)
	case tables.CompositeHardLight:
		return hardLight(s, b)
	case tables.CompositeSoftLight:
		return softLight(s, b)
	case tables.CompositeDifference:
		return mgl32.Abs(s - b)
	case tables.CompositeExclusion:
		return s + b - 2*s*b
	case tables.CompositeMultiply:
		return s * b
	}
	return s
}

func hardLight(s, b float32) float32 {
	if s <= 0.5 {
		return 2 * s * b
	}
	return 1 - 2*(1-s)*(1-b)
}

func softLight(s, b float32) float32 {
	if s <= 0.5 {
		return b - (1-2*s)*b*(1-b)
	}
	lit := float32(math.Sqrt(float64(b)))
	if b <= 0.25 {
		lit = ((16*b-12)*b + 4) * b
	}
	return b + (2*s-1)*(lit-b)
}

func grey(v float32) mgl32.Vec3 { return mgl32.Vec3{v, v, v} }

func luminosity(c mgl32.Vec3) float32 { return c.Dot(mgl32.Vec3{0.3, 0.59, 0.11}) }

func saturation(c mgl32.Vec3) float32 { return max(c[0], c[1], c[2]) - min(c[0], c[1], c[2]) }

func withSaturation(c mgl32.Vec3, to float32) mgl32.Vec3 {
	if saturation(c) == 0 {
		return mgl32.Vec3{}
	}
	return c.Sub(grey(min(c[0], c[1], c[2]))).Mul(to / saturation(c))
}

// withLuminosity shifts a colour, and then draws it towards grey until it is in range.
func withLuminosity(c mgl32.Vec3, to float32) mgl32.Vec3 {
	tint := c.Sub(grey(luminosity(c)))
	low, high, keep := min(tint[0], tint[1], tint[2]), max(tint[0], tint[1], tint[2]), float32(1)
	if to+low < 0 {
		keep = to / -low
	}
	if to+high > 1 {
		keep = min(keep, (1-to)/high)
	}
	return grey(to).Add(tint.Mul(keep))
}
