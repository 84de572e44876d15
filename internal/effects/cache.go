package effects

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/texture"
)

// Cache is the texture of a group that is cached as one. The zero value has none.
type Cache struct {
	Texture    *texture.Texture // nil if the group draws nothing
	Area       geom.Rect        // of the root's space
	Resolution float32

	failures uint64 // of the driver, when it was made
}

// Release gives the texture back.
func (c *Cache) Release() {
	if c.Texture != nil {
		c.Texture.Source().Destroy()
	}
	*c = Cache{}
}

// Valid reports whether what was drawn is still there, and at a resolution.
func (c *Cache) Valid(gpu *residency.Manager, resolution float32) bool {
	return c.Resolution == resolution && c.failures == gpu.Failures
}

// Context returns the context inside the root while it is drawn into the texture.
func (c *Cache) Context() graph.Context {
	return graph.Plain(graph.Widen(geom.Translate(-c.Area.X, -c.Area.Y)))
}

// Anchor returns the point of the texture at which the root's origin lies.
func (c *Cache) Anchor() mgl32.Vec2 {
	if c.Texture == nil {
		return mgl32.Vec2{}
	}
	return mgl32.Vec2{-c.Area.X / c.Texture.Width(), -c.Area.Y / c.Texture.Height()}
}

// Fit makes the texture hold a root's bounds, for a frame that goes to a target.
func (c *Cache) Fit(gpu *residency.Manager, root *graph.Node, resolution float32, target *passes.Target) error {
	b := root.Bounds(geom.Identity(), false)
	area := passes.Outward(b.X, b.Y, b.Right(), b.Bottom())
	if area.W != c.Area.W || area.H != c.Area.H || !c.Valid(gpu, resolution) {
		c.Release()
		if area.W*resolution >= 1 && area.H*resolution >= 1 {
			t, err := newCacheTexture(gpu, area, resolution, target)
			if err != nil {
				return err
			}
			c.Texture = t
		}
	}
	c.Area, c.Resolution, c.failures = area, resolution, gpu.Failures
	return nil
}

// newCacheTexture leaves clear pixels past each soft edge.
func newCacheTexture(gpu *residency.Manager, area geom.Rect, resolution float32, target *passes.Target) (*texture.Texture, error) {
	const label = "cached container"
	size, soft := [2]int{int(min(area.W, 1e9)), int(min(area.H, 1e9))}, softEdges(area, target.Bounds(), resolution)
	for axis := range size {
		if soft[axis] {
			size[axis] += int(math.Ceil(1 / float64(resolution)))
		}
	}
	whole, err := texture.NewTarget(size[0], size[1], &texture.Options{Label: label, Resolution: resolution, Antialias: target.Antialias})
	if err != nil {
		return nil, err
	}
	if err := gpu.Device.CheckTexture(label, whole.Source().Size()); err != nil {
		return nil, err
	}
	gpu.Atlas.Soften(whole.Source(), soft)
	gpu.MarkOwn(whole.Source())
	return whole.Source().Cut(texture.Frame{Rect: geom.R(0, 0, min(area.W, whole.Width()), min(area.H, whole.Height()))})
}
