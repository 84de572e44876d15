package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
)

// These are the drawing methods of graphics.Context, which documents them in full. They return the
// node, so that a chain of them can be given to AddChild.

// Clear removes the drawing, the path and the transforms.
func (g *Graphics) Clear() *Graphics {
	g.Context().Clear()
	return g
}

// Fill paints the inside of the path, and ends it.
func (g *Graphics) Fill(style graphics.Fill) *Graphics {
	g.Context().Fill(style)
	return g
}

// FillRGB is Fill with a plain colour given as 0xRRGGBB. It never allocates.
func (g *Graphics) FillRGB(rgb uint32, alpha float32) *Graphics {
	g.Context().FillRGB(rgb, alpha)
	return g
}

// Stroke paints a line along the path, and ends it.
func (g *Graphics) Stroke(style graphics.Stroke) *Graphics {
	g.Context().Stroke(style)
	return g
}

// StrokeRGB is Stroke with a plain colour given as 0xRRGGBB. It never allocates.
func (g *Graphics) StrokeRGB(rgb uint32, alpha, width float32) *Graphics {
	g.Context().StrokeRGB(rgb, alpha, width)
	return g
}

// Cut makes the path a hole in the last fill or stroke.
func (g *Graphics) Cut() *Graphics {
	g.Context().Cut()
	return g
}

// PushTransform applies m to what is drawn next. It does not change the node's own transform.
func (g *Graphics) PushTransform(m geom.Affine) *Graphics {
	g.Context().PushTransform(m)
	return g
}

// PopTransform undoes the last PushTransform.
func (g *Graphics) PopTransform() *Graphics {
	g.Context().PopTransform()
	return g
}

// Rect adds a rectangle to the path.
func (g *Graphics) Rect(x, y, width, height float32) *Graphics {
	g.Context().Rect(x, y, width, height)
	return g
}

// RoundRect adds a rectangle with round corners.
func (g *Graphics) RoundRect(x, y, width, height, radius float32) *Graphics {
	g.Context().RoundRect(x, y, width, height, radius)
	return g
}

// Circle adds a circle around (x, y).
func (g *Graphics) Circle(x, y, radius float32) *Graphics {
	g.Context().Circle(x, y, radius)
	return g
}

// Ellipse adds an ellipse around (x, y).
func (g *Graphics) Ellipse(x, y, radiusX, radiusY float32) *Graphics {
	g.Context().Ellipse(x, y, radiusX, radiusY)
	return g
}

// Poly adds a polygon, and copies its points.
func (g *Graphics) Poly(points []mgl32.Vec2, closed bool) *Graphics {
	g.Context().Poly(points, closed)
	return g
}

// RegularPoly adds a polygon of equal sides.
func (g *Graphics) RegularPoly(x, y, radius float32, sides int, rotation float32) *Graphics {
	g.Context().RegularPoly(x, y, radius, sides, rotation)
	return g
}

// Star adds a star. An innerRadius of 0 means radius/2.
func (g *Graphics) Star(x, y float32, points int, radius, innerRadius, rotation float32) *Graphics {
	g.Context().Star(x, y, points, radius, innerRadius, rotation)
	return g
}

// BeginPath drops the path.
func (g *Graphics) BeginPath() *Graphics {
	g.Context().BeginPath()
	return g
}

// MoveTo starts a new line at (x, y).
func (g *Graphics) MoveTo(x, y float32) *Graphics {
	g.Context().MoveTo(x, y)
	return g
}

// LineTo draws straight to (x, y).
func (g *Graphics) LineTo(x, y float32) *Graphics {
	g.Context().LineTo(x, y)
	return g
}

// QuadraticCurveTo draws a Bézier curve with one control point.
func (g *Graphics) QuadraticCurveTo(controlX, controlY, x, y float32) *Graphics {
	g.Context().QuadraticCurveTo(controlX, controlY, x, y)
	return g
}

// BezierCurveTo draws a Bézier curve with two control points.
func (g *Graphics) BezierCurveTo(control1X, control1Y, control2X, control2Y, x, y float32) *Graphics {
	g.Context().BezierCurveTo(control1X, control1Y, control2X, control2Y, x, y)
	return g
}

// ArcTo draws towards the corner (x1, y1), and rounds it off so as to face (x2, y2).
func (g *Graphics) ArcTo(x1, y1, x2, y2, radius float32) *Graphics {
	g.Context().ArcTo(x1, y1, x2, y2, radius)
	return g
}

// Arc draws part of a circle around (x, y).
func (g *Graphics) Arc(x, y, radius, start, end float32, counterclockwise bool) *Graphics {
	g.Context().Arc(x, y, radius, start, end, counterclockwise)
	return g
}

// ClosePath joins the line back to its start.
func (g *Graphics) ClosePath() *Graphics {
	g.Context().ClosePath()
	return g
}
