package scene

import (
	"fmt"
	"slices"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/shaders"
)

// MaskOptions change how a mask applies.
type MaskOptions struct {
	Inverse      bool // show what is outside the mask
	AlphaChannel bool // any node masks by its alpha, and not by its shape or a sprite's red
}

// Mask returns the node's mask, or nil.
func (c *Container) Mask() Node { return outer(c.node().Mask()) }

// SetMask shows the node only where the mask is, and stops the mask from being drawn. A sprite
// masks by its pixels, at the cost of an off-screen pass. Any other node masks by its shape,
// through the stencil, or for free if it is one upright rectangle; see also MaskOptions. A hidden
// mask covers nothing. Nil removes the mask, and so does destroying it.
func (c *Container) SetMask(mask Node) {
	if mask == nil {
		c.node().SetMask(nil)
		return
	}
	if handle(mask).Needs(c.node()) {
		panic("scene: a mask that holds or is masked by the node it masks would make a cycle")
	}
	c.node().SetMask(adopt(mask))
}

// MaskOptions returns how the node's mask applies.
func (c *Container) MaskOptions() MaskOptions {
	e := c.effects()
	return MaskOptions{e.Inverse, e.AlphaChannel}
}

// SetMaskOptions changes how the node's mask, now or later, applies.
func (c *Container) SetMaskOptions(o MaskOptions) {
	e := c.node().EditEffects()
	e.Inverse, e.AlphaChannel = o.Inverse, o.AlphaChannel
	c.node().EffectsChanged()
}

func (c *Container) effects() graph.Effects {
	e := c.node().Rare().Effects
	if e != nil {
		return *e
	}
	return graph.Effects{}
}

// Filters returns a copy of the list of the node's filters.
func (c *Container) Filters() []shaders.Filter { return slices.Clone(c.effects().Filters) }

// SetFilters replaces the filters, which apply in order to the node and its descendants. A filter
// can be shared by nodes, and changed between frames.
func (c *Container) SetFilters(filters ...shaders.Filter) {
	if slices.Contains(filters, nil) {
		panic("scene: a filter is nil")
	}
	e := c.node().EditEffects()
	clear(e.Filters)
	e.Filters = append(e.Filters[:0], filters...)
	c.node().EffectsChanged()
}

// FilterArea returns the area that was set, or the zero Rect.
func (c *Container) FilterArea() geom.Rect { return c.effects().FilterArea }

// SetFilterArea fixes the area, in the node's space, that its filters cover. That saves measuring
// the descendants in each frame. The zero Rect goes back to measuring.
func (c *Container) SetFilterArea(area geom.Rect) {
	c.node().EditEffects().FilterArea = area
	c.node().EffectsChanged()
}

// CacheAsTexture draws the node once into a texture, and from then on draws that as a sprite.
// Call UpdateCache after changing its descendants. Resolution 0 follows the target's and the zoom.
func (c *Container) CacheAsTexture(resolution float32) {
	if !(resolution >= 0) {
		panic(fmt.Sprintf("scene: a cache cannot have a resolution of %v", resolution))
	}
	g := c.node().MakeGroup()
	if g.Cache == nil {
		g.Cache = new(graph.Cache)
	}
	g.Cache.Resolution, g.Cache.Stale = resolution, true
	c.node().TouchPlace()
}

// IsCached reports whether the node is drawn through a texture.
func (c *Container) IsCached() bool {
	g := c.node().Rooted()
	return g != nil && g.Cache != nil
}

// UpdateCache has the next frame draw a cached node's texture again.
func (c *Container) UpdateCache() {
	if c.IsCached() {
		c.node().Rooted().Cache.Stale = true
	}
}

// Uncache undoes CacheAsTexture.
func (c *Container) Uncache() {
	if c.IsCached() {
		g := c.node().Rooted()
		g.DropProxy()
		g.Cache = nil
		c.node().TouchPlace()
		c.SetRenderGroup(g.Asked)
	}
}
