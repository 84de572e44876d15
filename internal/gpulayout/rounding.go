package gpulayout

import "math"

// Tie is how near to halfway between two pixels a position counts as halfway. It is no short decimal or
// binary fraction, so that the errors of float32 seldom carry a position across its edge.
const Tie = 1.0 / tieParts

const (
	tieParts = 509
	// originExponent scales an origin down so far that it is 0 to all but the shader, which looks for it.
	originExponent = 80
	originScale    = 1.0 / (1 << originExponent)
)

// SetOrigin gives a record the origin of its node, from which its corners are rounded to pixels. It
// lies in two values that an upright quad, or a vertex with no margins, leaves at 0. Other records have
// no room, and are rounded without. It must come before SetFlash.
func (r *Record) SetOrigin(x, y float32) {
	first, second := &r.Shape.B, &r.Shape.C
	if r.Ref&IsVertex != 0 {
		first, second = &r.Shape.C, &r.Shape.D
	}
	r.Ref &^= HasOrigin
	if r.Ref != 0 && *first == 0 && *second == 0 && !math.IsNaN(float64(x+y)*0) {
		*first, *second = x*originScale, y*originScale
		r.Ref |= HasOrigin
	}
}
