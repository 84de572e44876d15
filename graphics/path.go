package graphics

import "github.com/go-gl/mathgl/mgl32"

// BeginPath drops the path, and puts the pen back at the origin.
func (c *Context) BeginPath() *Context {
	c.drawing().BeginPath()
	return c
}

// MoveTo starts a new line at (x, y).
func (c *Context) MoveTo(x, y float32) *Context {
	c.drawing().MoveTo(mgl32.Vec2{x, y})
	return c
}

// LineTo draws straight to (x, y). A line with no length is stroked as its round or square cap.
func (c *Context) LineTo(x, y float32) *Context {
	c.drawing().LineTo(mgl32.Vec2{x, y})
	return c
}

// QuadraticCurveTo draws a Bézier curve to (x, y), with one control point.
func (c *Context) QuadraticCurveTo(controlX, controlY, x, y float32) *Context {
	c.drawing().QuadraticTo(mgl32.Vec2{controlX, controlY}, mgl32.Vec2{x, y})
	return c
}

// BezierCurveTo draws a Bézier curve to (x, y), with two control points.
func (c *Context) BezierCurveTo(control1X, control1Y, control2X, control2Y, x, y float32) *Context {
	c.drawing().CubicTo(mgl32.Vec2{control1X, control1Y}, mgl32.Vec2{control2X, control2Y}, mgl32.Vec2{x, y})
	return c
}

// ArcTo draws towards the corner (x1, y1), and rounds it off so as to face (x2, y2).
func (c *Context) ArcTo(x1, y1, x2, y2, radius float32) *Context {
	c.drawing().ArcTo(mgl32.Vec2{x1, y1}, mgl32.Vec2{x2, y2}, radius)
	return c
}

// Arc draws part of a circle around (x, y), between two angles measured clockwise from the x axis.
// It goes around at most once, and angles a whole turn apart give a circle in either direction.
// A straight line joins it to the line of this path that is under way, if there is one.
func (c *Context) Arc(x, y, radius, start, end float32, counterclockwise bool) *Context {
	c.drawing().Arc(mgl32.Vec2{x, y}, radius, start, end, counterclockwise)
	return c
}

// ClosePath joins the line back to its start, and ends it.
func (c *Context) ClosePath() *Context {
	c.drawing().ClosePath()
	return c
}
