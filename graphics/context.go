// Package graphics records vector drawings. It knows no scene and no GPU: a scene.Graphics node
// shows a [Context].
//
// Drawing has two steps. Shapes and lines build a path; then Fill, Stroke or Cut uses the path and
// starts a new one.
package graphics

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/tessellate"
	"github.com/warren2d/warren/internal/vector"
)

// Limits. What goes past one is reported by [Context.Err], and the rest is drawn.
const (
	MaxCoordinate = vector.MaxCoordinate    // of a point, and the widest stroke
	MaxSides      = vector.MaxSides         // of a regular polygon, and the most points of a star
	MaxCrossings  = tessellate.MaxCrossings // of one filled outline and its holes, or of one stroke
	MaxDashes     = vector.MaxDashes        // of one line
)

// Context is a drawing, like PixiJS's GraphicsContext. The zero Context is empty and ready to use;
// it must not be copied. Clearing and redrawing reuses its memory.
//
// Any number of goroutines may read a Context at once, as long as none draws into it.
type Context vector.Drawing

func (c *Context) drawing() *vector.Drawing { return (*vector.Drawing)(c) }

// NewContext returns an empty drawing.
func NewContext() *Context { return new(Context) }

// Clear removes the drawing, the path and the transforms.
func (c *Context) Clear() *Context {
	c.drawing().Clear()
	return c
}

// Fill paints the inside of the path, and ends the path. Straight after a Stroke it uses the same path.
func (c *Context) Fill(style Fill) *Context {
	if style.Rule > EvenOdd {
		panic("graphics: unknown Rule in a Fill")
	}
	brush := style.brush()
	c.drawing().Fill(&brush, vector.Rule(style.Rule))
	return c
}

// FillRGB is Fill with a plain colour given as 0xRRGGBB. It never allocates.
func (c *Context) FillRGB(rgb uint32, alpha float32) *Context {
	c.drawing().Fill(&vector.Brush{Color: hex(rgb, alpha)}, vector.EachShape)
	return c
}

// Stroke paints a line along each shape of the path, and ends the path. Straight after a Fill it
// uses the same path. It covers each pixel once, however its lines cross.
func (c *Context) Stroke(style Stroke) *Context {
	fill := Fill{Color: style.Color, Gradient: style.Gradient, Texture: style.Texture, Matrix: style.Matrix, Space: style.Space}
	brush := fill.brush()
	c.drawing().Stroke(&brush, style.pen(), style.Dash, style.DashOffset)
	return c
}

// StrokeRGB is Stroke with a plain colour given as 0xRRGGBB. It never allocates. Here a width of 0
// draws nothing.
func (c *Context) StrokeRGB(rgb uint32, alpha, width float32) *Context {
	pen := tessellate.Pen{Width: width, MiterLimit: defaultMiterLimit}
	c.drawing().Stroke(&vector.Brush{Color: hex(rgb, alpha)}, pen, nil, 0)
	return c
}

func hex(rgb uint32, alpha float32) color.NRGBA {
	return rgba.Unpack(rgba.WithAlpha(rgba.FromHex(rgb), rgba.Clamp(alpha)))
}

// Cut makes the path a hole in the last fill or stroke, or in both if they painted the same path,
// and ends the path. A stroke follows the edge of its holes too.
func (c *Context) Cut() *Context {
	c.drawing().Cut()
	return c
}

// PushTransform applies m to what is drawn next, inside any transforms pushed before. As on a
// canvas, shapes and lines are transformed when they are added, and the width, dashes, gradient and
// texture of a style when it is painted.
func (c *Context) PushTransform(m geom.Affine) *Context {
	c.drawing().PushTransform(m)
	return c
}

// PopTransform undoes the last PushTransform. It panics if there has been none since Clear.
func (c *Context) PopTransform() *Context {
	c.drawing().PopTransform()
	return c
}

// Bounds returns the box of each painted path, padded for a stroke by its outer width, or by its
// longest miter. It needs no tessellation.
func (c *Context) Bounds() geom.Rect { return c.drawing().Bounds() }

// Contains reports whether a fill or stroke covers p, however transparent it is there.
func (c *Context) Contains(p mgl32.Vec2) bool { return c.drawing().Contains(p) }

// AsRect returns the drawing's rectangle, if it is nothing but one Rect with an untextured fill.
func (c *Context) AsRect() (geom.Rect, bool) {
	box, _, ok := c.drawing().AsRect()
	return box, ok
}

// Err describes the first shape or stroke since Clear to go past a limit. The rest of the drawing
// is not affected. Err tessellates the drawing.
func (c *Context) Err() error { return c.drawing().Err() }
