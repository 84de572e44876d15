package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
)

// LocalBounds returns the bounds of the node and its visible descendants, in the node's space.
// It visits each of them.
func (c *Container) LocalBounds() geom.Rect { return c.node().Bounds(geom.Identity(), false) }

// Bounds is LocalBounds in global space. It is empty for a hidden node.
func (c *Container) Bounds() geom.Rect {
	if !c.Visible() {
		return geom.Rect{}
	}
	return c.node().Bounds(c.GlobalTransform(), false)
}

// unscaled returns the size that Width and Height multiply by the scale.
func (c *Container) unscaled() mgl32.Vec2 {
	n := c.node()
	bounds := n.Own()
	if n.Pose().Kind != graph.Sprite {
		bounds = c.LocalBounds()
	}
	return mgl32.Vec2{bounds.W, bounds.H}
}

// Width returns the width of the local bounds times the scale. For a nine-slice or tiling sprite it
// is that of the rectangle, in the node's own space.
func (c *Container) Width() float32 { return c.length(0) }

// Height is Width for the height.
func (c *Container) Height() float32 { return c.length(1) }

func (c *Container) length(axis int) float32 {
	p := panelOf(c.node())
	if p != nil {
		return p.size[axis]
	}
	return mgl32.Abs(c.Scale()[axis]) * c.unscaled()[axis]
}

// SetWidth scales the node to a width, and keeps any flip. A sprite keeps the width when its texture
// changes. A nine-slice or tiling sprite changes its rectangle instead, and leaves the scale alone.
func (c *Container) SetWidth(width float32) { c.setLength(0, width) }

// SetHeight is SetWidth for the height.
func (c *Container) SetHeight(height float32) { c.setLength(1, height) }

func (c *Container) setLength(axis int, length float32) {
	n := c.node()
	p := panelOf(n)
	if p != nil {
		p.resize(axis, length)
		return
	}
	scale := c.Scale()
	scale[axis] = graph.FitScale(length, c.unscaled()[axis], scale[axis])
	c.SetScale(scale.Elem())
	if n.Pose().Kind == graph.Sprite {
		n.EditRare().Size[axis] = length
	}
}

// SetSize calls SetWidth and SetHeight.
func (c *Container) SetSize(width, height float32) {
	c.SetWidth(width)
	c.SetHeight(height)
}
