package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/internal/vector"
	"github.com/warren2d/warren/internal/watch"
)

// Graphics shows a vector drawing, in the same batches as sprites. The zero value is empty and
// ready to draw into.
type Graphics struct {
	Container
	context *graphics.Context
	watcher watch.Watcher
}

// NewGraphics returns a node with an empty drawing of its own.
func NewGraphics() *Graphics { return NewGraphicsFrom(nil) }

// NewGraphicsFrom returns a node that shows a drawing which other nodes may share.
func NewGraphicsFrom(context *graphics.Context) *Graphics {
	g := new(Graphics)
	g.SetContext(context)
	return g
}

// Context returns the node's drawing.
func (g *Graphics) Context() *graphics.Context {
	g.node() // panics for a node that was copied or destroyed
	if g.context == nil {
		g.SetContext(nil)
	}
	return g.context
}

// SetContext changes the drawing; nil gives the node an empty one. A drawing is tessellated once
// for all the nodes that show it, and does not keep them alive. Drawing into it changes each of
// them, so no other goroutine may be using their trees then.
func (g *Graphics) SetContext(context *graphics.Context) {
	if context == nil {
		context = graphics.NewContext()
	}
	if g.context == nil {
		InitView(g)
		g.watcher.OnChange = func() {
			if !g.Destroyed() {
				Invalidate(g)
			}
		}
	}
	if context != g.context {
		Invalidate(g)
		g.context = context
		g.watcher.Watch((*vector.Drawing)(context).Watchers())
	}
}

// ContentBounds returns the bounds of the drawing.
func (g *Graphics) ContentBounds() geom.Rect { return g.Context().Bounds() }

// Contains reports whether a fill or stroke covers a point of the node's space.
func (g *Graphics) Contains(p mgl32.Vec2) bool { return g.Context().Contains(p) }

// AsRect returns the drawing's rectangle if it is nothing more. As a mask, such a node needs
// only a scissor.
func (g *Graphics) AsRect() (geom.Rect, bool) { return g.Context().AsRect() }
