package motion

import (
	"math"
	"slices"
	"time"
)

// shake is a function of the time since its start, so it looks the same at any frame rate.
type shake struct{ pixels, start, seconds float64 }

// Shake shakes the view by up to so many pixels of the viewport, dying away over a time. While several
// are under way the strongest counts, so a hail of hits does not throw the view ever further.
func (r *Rig) Shake(pixels float32, d time.Duration) {
	if pixels > 0 && pixels*0 == 0 && d > 0 {
		r.shakes = append(r.shakes, shake{float64(pixels), r.clock, d.Seconds()})
	}
}

// shaken returns how far the shakes move the view, and forgets those that are over.
func (r *Rig) shaken() (pixels [2]float64) {
	r.shakes = slices.DeleteFunc(r.shakes, func(s shake) bool { return r.clock >= s.start+s.seconds })
	if len(r.shakes) == 0 {
		return pixels
	}
	strength := 0.0
	for _, s := range r.shakes {
		strength = max(strength, s.pixels*(1-(r.clock-s.start)/s.seconds))
	}
	// Two waves on each axis that never fall in step, all slow enough to show at 30 frames a second.
	wave := func(hertz, phase float64) float64 { return math.Sin(2*math.Pi*hertz*r.clock + phase) }
	return [2]float64{
		strength * (0.7*wave(13.1, 1) + 0.3*wave(7.3, 4)),
		strength * (0.7*wave(10.7, 2.5) + 0.3*wave(6.1, 0)),
	}
}
