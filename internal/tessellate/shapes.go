package tessellate

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

const maxSteps = 4096 // the most segments in one arc, however large

// steps limits a number of segments to least..maxSteps. NaN gives least.
func steps(wanted float64, least int) int {
	if wanted > float64(least) {
		return int(min(wanted, maxSteps))
	}
	return least
}

// QuarterSteps returns the number of segments in a quarter of a circle. They stray 0.03 from it,
// which is fine enough for a detail of up to 4.
func QuarterSteps(radius, detail float64) float64 {
	if detail > 1 {
		detail = max(1, detail/4)
	}
	return 2.3 * math.Sqrt(2*radius*detail)
}

// AppendRounded appends the clockwise outline of a box whose corners are quarter ellipses with the
// given radii, each at most half of the box's size. It starts at the lower end of the right side,
// or at the top left if the corners are sharp.
func AppendRounded(dst []mgl32.Vec2, box geom.Rect, rx, ry float32, detail float64) []mgl32.Vec2 {
	left, right, top, bottom := box.X+rx, box.Right()-rx, box.Y+ry, box.Bottom()-ry
	if rx+ry == 0 {
		return append(dst, mgl32.Vec2{left, top}, mgl32.Vec2{right, top}, mgl32.Vec2{right, bottom}, mgl32.Vec2{left, bottom})
	}
	n := steps(math.Ceil(QuarterSteps(float64(rx+ry)/2, detail)), 1)
	// Corners with no straight side between them share a point.
	wide, tall := 0, 0
	if box.W > 2*rx {
		wide = 1
	}
	if box.H > 2*ry {
		tall = 1
	}
	start, half := len(dst), 2*n+wide+tall
	dst = slices.Grow(dst, 2*half+1)
	ring := dst[start : start+2*half+1]
	sin, cos := math.Sincos(math.Pi / 2 / float64(n))
	spoke := vec{1, 0}
	for i := 0; i <= n; i++ {
		if i == n {
			spoke = vec{0, 1}
		}
		x, y := float32(spoke.x)*rx, float32(spoke.y)*ry
		spoke = spoke.turned(sin, cos)
		ring[i] = mgl32.Vec2{right + x, bottom + y}
		ring[half-tall-i] = mgl32.Vec2{left - x, bottom + y}
		ring[half+i] = mgl32.Vec2{left - x, top - y}
		ring[2*half-tall-i] = mgl32.Vec2{right + x, top - y}
	}
	return dst[:start+2*half]
}

// AppendStar appends count points at equal angles around center, alternately at the two radii.
// The first is straight up, turned by rotation; direction is 1 for clockwise or -1.
func AppendStar(dst []mgl32.Vec2, center mgl32.Vec2, count int, radii [2]float32, rotation float32, direction float64) []mgl32.Vec2 {
	spoke := vec{0, -1}.turned(math.Sincos(float64(rotation)))
	sin, cos := math.Sincos(direction * 2 * math.Pi / float64(count))
	for i := range count {
		dst = append(dst, widen(center).step(spoke, float64(radii[i&1])).narrow())
		spoke = spoke.turned(sin, cos)
	}
	return dst
}
