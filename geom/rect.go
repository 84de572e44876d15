// Package geom holds the two shapes that mgl32 lacks: rectangles and 2D affine transforms.
//
// Throughout Warren x points right, y points down and angles are radians, clockwise.
package geom

import "github.com/go-gl/mathgl/mgl32"

// Rect is an axis-aligned rectangle. The zero Rect is empty.
type Rect struct{ X, Y, W, H float32 }

// R is shorthand for Rect{x, y, w, h}.
func R(x, y, w, h float32) Rect { return Rect{x, y, w, h} }

// Around returns the smallest rectangle that holds the points.
func Around(points ...mgl32.Vec2) Rect {
	if len(points) == 0 {
		return Rect{}
	}
	lo, hi := points[0], points[0]
	for _, p := range points[1:] {
		lo[0], lo[1] = min(lo[0], p[0]), min(lo[1], p[1])
		hi[0], hi[1] = max(hi[0], p[0]), max(hi[1], p[1])
	}
	return Rect{lo[0], lo[1], hi[0] - lo[0], hi[1] - lo[1]}
}

// Right returns the x of the right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom returns the y of the bottom edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Empty reports whether r has no area. A rectangle with a NaN size is empty.
func (r Rect) Empty() bool { return !(r.W > 0 && r.H > 0) }

// Contains reports whether p is in r. The right and bottom edges are outside.
func (r Rect) Contains(p mgl32.Vec2) bool {
	return p[0] >= r.X && p[0] < r.Right() && p[1] >= r.Y && p[1] < r.Bottom()
}

// Covers reports whether all of s is in r.
func (r Rect) Covers(s Rect) bool {
	return s.X >= r.X && s.Y >= r.Y && s.Right() <= r.Right() && s.Bottom() <= r.Bottom()
}

// Overlaps reports whether r and s touch, if only at an edge. A Rect with no size counts as a point.
// For collisions, where a body that rests on a tile is not in it, use Intersects.
func (r Rect) Overlaps(s Rect) bool {
	return s.X <= r.Right() && r.X <= s.Right() && s.Y <= r.Bottom() && r.Y <= s.Bottom()
}

// Intersects reports whether r and s share some area. Edges that only touch do not count, and an empty
// Rect intersects nothing.
func (r Rect) Intersects(s Rect) bool { return !r.Intersect(s).Empty() }

// Union returns the smallest rectangle that covers both. The zero Rect adds nothing.
func (r Rect) Union(s Rect) Rect {
	if r == (Rect{}) {
		return s
	}
	if s == (Rect{}) {
		return r
	}
	x, y := min(r.X, s.X), min(r.Y, s.Y)
	return Rect{x, y, max(r.Right(), s.Right()) - x, max(r.Bottom(), s.Bottom()) - y}
}

// Intersect returns the area that r and s share, or the zero Rect.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	shared := Rect{x, y, min(r.Right(), s.Right()) - x, min(r.Bottom(), s.Bottom()) - y}
	if shared.Empty() {
		return Rect{}
	}
	return shared
}

// Pad moves the left and right edges out by x, and the top and bottom edges by y.
func (r Rect) Pad(x, y float32) Rect { return Rect{r.X - x, r.Y - y, r.W + 2*x, r.H + 2*y} }
