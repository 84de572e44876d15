package motion

import (
	"math"

	"github.com/warren2d/warren/geom"
)

// Ease is a curve. It is given the share of a step's time that has passed, and returns the share of the
// way: 0 for 0 and 1 for 1, and anything between. It must do nothing else.
//
// Of this package's, In starts slowly, Out ends slowly, and InOut does both.
type Ease func(t float32) float32

// Linear keeps one speed.
func Linear(t float32) float32 { return t }

// InQuad is the square.
func InQuad(t float32) float32 { return t * t }

// OutQuad is InQuad backwards.
func OutQuad(t float32) float32 { return 1 - InQuad(1-t) }

// InOutQuad is InQuad and then OutQuad.
func InOutQuad(t float32) float32 { return unfold(t, InQuad(fold(t))) }

// InCubic is the cube.
func InCubic(t float32) float32 { return t * t * t }

// OutCubic is InCubic backwards.
func OutCubic(t float32) float32 { return 1 - InCubic(1-t) }

// InOutCubic is InCubic and then OutCubic.
func InOutCubic(t float32) float32 { return unfold(t, InCubic(fold(t))) }

// InQuart is the fourth power.
func InQuart(t float32) float32 { return InQuad(t * t) }

// OutQuart is InQuart backwards.
func OutQuart(t float32) float32 { return 1 - InQuart(1-t) }

// InOutQuart is InQuart and then OutQuart.
func InOutQuart(t float32) float32 { return unfold(t, InQuart(fold(t))) }

// InQuint is the fifth power.
func InQuint(t float32) float32 { return InQuad(t*t) * t }

// OutQuint is InQuint backwards.
func OutQuint(t float32) float32 { return 1 - InQuint(1-t) }

// InOutQuint is InQuint and then OutQuint.
func InOutQuint(t float32) float32 { return unfold(t, InQuint(fold(t))) }

// InSine is a quarter of a wave, and the gentlest.
func InSine(t float32) float32 {
	_, cos := geom.Sincos(t * (math.Pi / 2))
	return 1 - cos
}

// OutSine is InSine backwards.
func OutSine(t float32) float32 { return 1 - InSine(1-t) }

// InOutSine is InSine and then OutSine.
func InOutSine(t float32) float32 { return unfold(t, InSine(fold(t))) }

// InExpo doubles ten times.
func InExpo(t float32) float32 { return (doubled(t) - 1) * perDoubled }

// OutExpo is InExpo backwards.
func OutExpo(t float32) float32 { return 1 - InExpo(1-t) }

// InOutExpo is InExpo and then OutExpo.
func InOutExpo(t float32) float32 { return unfold(t, InExpo(fold(t))) }

// InCirc is a quarter of a circle.
func InCirc(t float32) float32 { return 1 - float32(math.Sqrt(float64(abs(1-t*t)))) }

// OutCirc is InCirc backwards.
func OutCirc(t float32) float32 { return 1 - InCirc(1-t) }

// InOutCirc is InCirc and then OutCirc.
func InOutCirc(t float32) float32 { return unfold(t, InCirc(fold(t))) }

// InBack first draws back by a tenth.
func InBack(t float32) float32 {
	const pull = 1.70158
	return t * t * (t + pull*(t-1))
}

// OutBack is InBack backwards.
func OutBack(t float32) float32 { return 1 - InBack(1-t) }

// InOutBack is InBack and then OutBack.
func InOutBack(t float32) float32 { return unfold(t, InBack(fold(t))) }

// InElastic swings ever wider, like a spring.
func InElastic(t float32) float32 {
	const swings = 10.0 / 3
	_, cos := geom.Sincos((1 - t) * (swings * 2 * math.Pi))
	return InExpo(t) * cos
}

// OutElastic is InElastic backwards.
func OutElastic(t float32) float32 { return 1 - InElastic(1-t) }

// InOutElastic is InElastic and then OutElastic.
func InOutElastic(t float32) float32 { return unfold(t, InElastic(fold(t))) }

// InBounce hops three times, each four times as high as the last.
func InBounce(t float32) float32 {
	// Each hop is a parabola of the same curvature, and so twice as wide.
	at := t * 11
	middle, half := float32(11), float32(4)
	switch {
	case at < 1:
		middle, half = 0.5, 0.5
	case at < 3:
		middle, half = 2, 1
	case at < 7:
		middle, half = 5, 2
	}
	return (half*half - (at-middle)*(at-middle)) / 16
}

// OutBounce is InBounce backwards.
func OutBounce(t float32) float32 { return 1 - InBounce(1-t) }

// InOutBounce is InBounce and then OutBounce.
func InOutBounce(t float32) float32 { return unfold(t, InBounce(fold(t))) }

// fold rises to 1 in the first half, and falls in the second. Neither it nor unfold has a branch.
func fold(t float32) float32 { return 1 - abs(2*t-1) }

// unfold turns a curve of fold(t) into the same curve and then its mirror image.
func unfold(t, eased float32) float32 {
	half := math.Float32bits(2*t-1) & signBit
	return 0.5 + math.Float32frombits(math.Float32bits(1-eased)^half)/2
}

const signBit = 1 << 31

func abs(v float32) float32 { return math.Float32frombits(math.Float32bits(v) &^ signBit) }

// doubled returns 1024 to the power of t, to three digits and several times as fast as math.Exp: it is
// a short series for the sixteenth root, squared four times.
func doubled(t float32) float32 {
	x := t * (10 * math.Ln2 / 16)
	v := 1 + x + x*x*(1.0/2+x*(1.0/6+x*(1.0/24+x*(1.0/120))))
	return InQuart(InQuart(v))
}

var perDoubled = 1 / (doubled(1) - 1)
