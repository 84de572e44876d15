package motion

import "math"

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
func InOutQuad(t float32) float32 { return inOut(InQuad, t) }

// InCubic is the cube.
func InCubic(t float32) float32 { return t * t * t }

// OutCubic is InCubic backwards.
func OutCubic(t float32) float32 { return 1 - InCubic(1-t) }

// InOutCubic is InCubic and then OutCubic.
func InOutCubic(t float32) float32 { return inOut(InCubic, t) }

// InQuart is the fourth power.
func InQuart(t float32) float32 { return InQuad(t * t) }

// OutQuart is InQuart backwards.
func OutQuart(t float32) float32 { return 1 - InQuart(1-t) }

// InOutQuart is InQuart and then OutQuart.
func InOutQuart(t float32) float32 { return inOut(InQuart, t) }

// InQuint is the fifth power.
func InQuint(t float32) float32 { return InQuad(t*t) * t }

// OutQuint is InQuint backwards.
func OutQuint(t float32) float32 { return 1 - InQuint(1-t) }

// InOutQuint is InQuint and then OutQuint.
func InOutQuint(t float32) float32 { return inOut(InQuint, t) }

// InSine is a quarter of a wave, and the gentlest.
func InSine(t float32) float32 { return 1 - float32(math.Cos(float64(t)*math.Pi/2)) }

// OutSine is InSine backwards.
func OutSine(t float32) float32 { return 1 - InSine(1-t) }

// InOutSine is InSine and then OutSine.
func InOutSine(t float32) float32 { return inOut(InSine, t) }

// InExpo doubles ten times.
func InExpo(t float32) float32 { return float32(math.Exp2(10*float64(t))-1) / 1023 }

// OutExpo is InExpo backwards.
func OutExpo(t float32) float32 { return 1 - InExpo(1-t) }

// InOutExpo is InExpo and then OutExpo.
func InOutExpo(t float32) float32 { return inOut(InExpo, t) }

// InCirc is a quarter of a circle.
func InCirc(t float32) float32 { return 1 - float32(math.Sqrt(float64(max(1-t*t, 0)))) }

// OutCirc is InCirc backwards.
func OutCirc(t float32) float32 { return 1 - InCirc(1-t) }

// InOutCirc is InCirc and then OutCirc.
func InOutCirc(t float32) float32 { return inOut(InCirc, t) }

// InBack first draws back by a tenth.
func InBack(t float32) float32 {
	const pull = 1.70158
	return t * t * (t + pull*(t-1))
}

// OutBack is InBack backwards.
func OutBack(t float32) float32 { return 1 - InBack(1-t) }

// InOutBack is InBack and then OutBack.
func InOutBack(t float32) float32 { return inOut(InBack, t) }

// InElastic swings ever wider, like a spring.
func InElastic(t float32) float32 {
	const swings = 10.0 / 3
	return InExpo(t) * float32(math.Cos(float64(1-t)*swings*2*math.Pi))
}

// OutElastic is InElastic backwards.
func OutElastic(t float32) float32 { return 1 - InElastic(1-t) }

// InOutElastic is InElastic and then OutElastic.
func InOutElastic(t float32) float32 { return inOut(InElastic, t) }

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
func InOutBounce(t float32) float32 { return inOut(InBounce, t) }

// inOut plays a curve in the first half, and its mirror image in the second.
func inOut(in Ease, t float32) float32 {
	if t < 0.5 {
		return in(2*t) / 2
	}
	return 1 - in(2-2*t)/2
}
