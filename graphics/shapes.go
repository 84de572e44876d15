package graphics

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// Rect adds a rectangle to the path. As for all shapes with a size, a negative size reaches left
// or up, and a shape without area adds nothing.
func (c *Context) Rect(x, y, width, height float32) *Context {
	c.drawing().Rounded(mgl32.Vec2{x, y}, geom.R(x, y, width, height), 0, 0)
	return c
}

// RoundRect adds a rectangle with round corners. The radius is at most half of the shorter side.
func (c *Context) RoundRect(x, y, width, height, radius float32) *Context {
	radius = max(0, min(radius, mgl32.Abs(width)/2, mgl32.Abs(height)/2))
	c.drawing().Rounded(mgl32.Vec2{x, y}, geom.R(x, y, width, height), radius, radius)
	return c
}

// Circle adds a circle around (x, y).
func (c *Context) Circle(x, y, radius float32) *Context { return c.Ellipse(x, y, radius, radius) }

// Ellipse adds an ellipse around (x, y).
func (c *Context) Ellipse(x, y, radiusX, radiusY float32) *Context {
	rx, ry := mgl32.Abs(radiusX), mgl32.Abs(radiusY)
	c.drawing().Rounded(mgl32.Vec2{x, y}, geom.R(x-rx, y-ry, 2*rx, 2*ry), rx, ry)
	return c
}

// Poly adds a polygon, and copies its points. Unless it is closed, a stroke leaves out its last side.
func (c *Context) Poly(points []mgl32.Vec2, closed bool) *Context {
	c.drawing().Poly(points, closed)
	return c
}

// RegularPoly adds a polygon of at least three equal sides, with a corner straight up before rotation.
func (c *Context) RegularPoly(x, y, radius float32, sides int, rotation float32) *Context {
	c.drawing().Radial(mgl32.Vec2{x, y}, max(sides, 3), 1, [2]float32{radius, radius}, rotation, -1)
	return c
}

// Star adds a star, with a point straight up before rotation. An innerRadius of 0 means radius/2.
func (c *Context) Star(x, y float32, points int, radius, innerRadius, rotation float32) *Context {
	if innerRadius == 0 {
		innerRadius = radius / 2
	}
	c.drawing().Radial(mgl32.Vec2{x, y}, max(points, 0), 2, [2]float32{radius, innerRadius}, rotation, 1)
	return c
}
