package passes

import (
	"math"

	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
)

// View is what the cameras that show some of a scene do to it, apart from placing it.
type View struct {
	Zoom   float32     // all of theirs, multiplied: the logical pixels in one unit of a filter's lengths
	Camera *graph.Node // the innermost, or nil

	// These are logical pixels, of the innermost camera or else of the target.
	origin [2]float64 // of what it shows
	center [2]float64
}

// ViewOf returns the view of a root, given the transform inside it.
func (t *Target) ViewOf(inside *graph.Matrix) View {
	bounds := t.Bounds()
	return View{1, nil, [2]float64{inside.TX, inside.TY}, [2]float64{float64(bounds.X + bounds.W/2), float64(bounds.Y + bounds.H/2)}}
}

// Through returns the view of a camera's world, given the transforms inside the camera and the world.
func (v View) Through(camera *graph.Node, inside, world *graph.Matrix) View {
	lens, viewport := camera.View(), camera.Own()
	x, y := inside.Apply(float64(viewport.X)+float64(viewport.W)/2, float64(viewport.Y)+float64(viewport.H)/2)
	return View{v.Zoom * float32(math.Hypot(lens.A, lens.B)), camera, [2]float64{world.TX, world.TY}, [2]float64{x, y}}
}

// Rounding to pixels has three parts, each rounded alone: the view's origin, a node's origin from
// there, and its corners from that. So a pan moves all still nodes by the same pixels, a node that
// the view follows stays in one place, and none changes its size. The batch shader does the same.

// RoundingReach is the most pixels by which rounding can move an edge.
const RoundingReach = 3

// Round returns the nearest whole pixel. Halves go up.
func Round(pixels float64) float64 { return math.Floor(pixels + 0.5 + gpulayout.Tie) }

// Edge returns the edge between pixels that a shape's edge along an axis comes to, where x is 0. One on
// their centres takes them in at the left and bottom, as PixiJS's do.
func Edge(pixels float64, axis int) float64 {
	if axis == 0 {
		return -Round(-pixels)
	}
	return Round(pixels)
}

// Shift returns how far, on the grid of a resolution, the view's origin moves when it is rounded. The
// point that the view looks at is rounded as a node there would be, so that the two step together.
func (v *View) Shift(resolution float32) (x, y float64) {
	shift := func(axis int) float64 {
		origin, center := v.origin[axis]*float64(resolution), v.center[axis]*float64(resolution)
		looked := Round(center - origin)
		// Such a node is kept clear of the step to the next pixel, where float32 could put it on either side.
		const clearance = gpulayout.Tie / 2
		past := center - origin + 0.5 + gpulayout.Tie - looked
		shift := Round(center) - looked - origin + min(max(past, clearance), 1-clearance) - past
		if !(math.Abs(shift) < 2) { // the view is too far out for float64, or not finite
			return 0
		}
		return shift
	}
	return shift(0), shift(1)
}
