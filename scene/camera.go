package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
)

// Camera is a node that shows another tree, its world, in a rectangle. Moving the view touches
// nothing in the world, and several cameras can show one world while it is recorded once.
//
// The view is kept in float64, so a slow pan stays smooth far from the origin. The methods of
// Container place the viewport in the camera's parent; a mask, filter or tint applies to all that
// it shows. The camera's own children are drawn over the world, unmoved by the view.
type Camera struct {
	Container
	viewport             geom.Rect
	x, y, zoom, rotation float64
	zoomed               bool // or else the zoom is 1
}

// NewCamera returns a camera that starts with the world's origin at the viewport's top left corner.
// The world needs no parent. If it has one, it is drawn there too.
func NewCamera(world Node, viewport geom.Rect) *Camera {
	c := &Camera{viewport: viewport, x: float64(viewport.W) / 2, y: float64(viewport.H) / 2}
	c.SetWorld(world)
	return c
}

// World returns what the camera shows, or nil.
func (c *Camera) World() Node { return outer(c.node().World()) }

// SetWorld changes what the camera shows. It may be nil.
func (c *Camera) SetWorld(world Node) {
	n := c.become(c, graph.Camera)
	var shown *graph.Node
	if world != nil {
		shown = adopt(world)
		if shown.Needs(n) {
			panic("scene: a camera inside its own world would make a cycle")
		}
		shown.EditRare().IsWorld = true
	}
	n.EditRare().World = shown
	n.Rewatch()
}

// Viewport returns the rectangle that the world is shown in.
func (c *Camera) Viewport() geom.Rect { return c.viewport }

// SetViewport changes the rectangle. The same point of the world stays at its centre.
func (c *Camera) SetViewport(viewport geom.Rect) { c.viewport = viewport }

// ContentBounds returns the viewport.
func (c *Camera) ContentBounds() geom.Rect { return c.viewport }

// Center returns the point of the world at the centre of the viewport.
func (c *Camera) Center() (x, y float64) { return c.x, c.y }

// LookAt puts a point of the world at the centre of the viewport.
func (c *Camera) LookAt(x, y float64) { c.x, c.y = x, y }

// Pan moves the view by a distance in the world.
func (c *Camera) Pan(dx, dy float64) { c.LookAt(c.x+dx, c.y+dy) }

// Zoom returns the size in the viewport of one unit of the world.
func (c *Camera) Zoom() float64 {
	if !c.zoomed {
		return 1
	}
	return c.zoom
}

// SetZoom magnifies the world about the centre of the viewport.
func (c *Camera) SetZoom(zoom float64) { c.zoom, c.zoomed = zoom, true }

// Roll returns the angle of the view.
func (c *Camera) Roll() float64 { return c.rotation }

// SetRoll turns the view clockwise, in radians, so that the world seems to turn the other way.
func (c *Camera) SetRoll(radians float64) { c.rotation = radians }

// View returns the transform from the world to the camera's own space, as a, b, c, d, tx, ty.
func (c *Camera) View() [6]float64 {
	sin, cos := math.Sincos(-c.rotation)
	sin, cos = sin*c.Zoom(), cos*c.Zoom()
	centerX, centerY := float64(c.viewport.X)+float64(c.viewport.W)/2, float64(c.viewport.Y)+float64(c.viewport.H)/2
	return [6]float64{cos, sin, -sin, cos, centerX - cos*c.x + sin*c.y, centerY - sin*c.x - cos*c.y}
}

func (c *Camera) view() graph.Matrix { return c.become(c, graph.Camera).View() }

func (c *Camera) toScreen() graph.Matrix { return c.node().Global().Mul(c.view()) }

// ToScreen converts a point of the world to the global space of the camera's tree.
func (c *Camera) ToScreen(p mgl32.Vec2) mgl32.Vec2 { return apply(c.toScreen(), p) }

// ToWorld undoes ToScreen.
func (c *Camera) ToWorld(p mgl32.Vec2) mgl32.Vec2 { return apply(c.toScreen().Invert(), p) }

// Shown returns the bounds of the part of the world that is in view.
func (c *Camera) Shown() geom.Rect { return c.view().Invert().Affine().ApplyRect(c.viewport) }

// IsWorld reports whether the node is an app's stage, or has been a camera's world. A game's coordinates
// are those of the nearest such node, or else of the top of the tree.
func (c *Container) IsWorld() bool {
	rare := c.node().Rare()
	return rare.IsWorld || rare.IsStage
}
