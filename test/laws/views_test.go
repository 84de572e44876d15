package laws

import (
	"image"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
)

// viewMagnifies draws a scene on the same pixels twice: by the screen's resolution, and by a camera's
// zoom, between bars as an app's scaling has them.
func viewMagnifies(t *trial) error {
	s := t.sample()
	defer s.Destroy()
	for range 3 {
		n := oneOf(t, s.nodes...).Base()
		if t.oneIn(3) {
			n.CacheAsTexture(0)
		} else {
			n.SetFilters(filters.NewOutline(2, nil), filters.NewDropShadow(3, 2))
		}
	}
	for _, n := range s.nodes {
		for _, f := range n.Base().Filters() {
			if noise, ok := f.(*filters.Noise); ok {
				noise.Amount = 0 // its grain is fixed to the target, and so moves with the bars
			}
		}
	}
	graph.Of(s.Stage).EditRare().IsStage = true
	r := t.renderer(setup{round: t.oneIn(6)})
	want := t.frame(r, s.Stage)

	// A filter of low resolution has pixels of several, on a grid that the bars must not shift.
	pixels, resolution := t.pixels(), oneOf[float32](t, 1, 1, 0.5, 2)
	bar := oneOf(t, 0, int(4*t.resolution))
	r.Resize(pixels+2*bar, pixels, resolution)
	viewport := geom.R(float32(bar)/resolution, 0, float32(pixels)/resolution, float32(pixels)/resolution)
	for _, n := range s.nodes {
		n.Base().UpdateCache()
	}
	got := t.frame(r, scene.NewContainer(zoomed(s.Stage, viewport, float64(t.resolution/resolution))))
	return t.same(got.SubImage(image.Rect(bar, 0, bar+pixels, pixels)).(*image.RGBA), want)
}

// optimisationsAreInvisible compares a renderer with one that has no culling, no atlas, and one texture in a batch.
func optimisationsAreInvisible(t *trial) error {
	s := t.sample()
	defer s.Destroy()
	for range t.IntN(6) {
		oneOf(t, s.nodes...).Base().SetBlendMode(oneOf(t, blend.Difference, blend.Difference, blend.Exclusion, blend.Multiply, blend.Add))
	}
	if t.oneIn(4) { // a crowd far away, among the rest, and one bad value
		picked := oneOf(t, s.nodes...)
		parent := picked.Base()
		if _, isLayer := picked.(*scene.RenderLayer); isLayer {
			parent = s.Stage
		}
		for i := range 300 {
			x := float32(5000 + i)
			if i == 0 {
				x = oneOf[float32](t, x, -1e10, 3e38)
			}
			parent.AddChildAt(box(x, 0, 8, 8, 0xffffff), t.IntN(parent.ChildCount()+1))
		}
		for above := parent; above != nil; above = above.Parent() {
			above.Uncache() // it would be too large
		}
	}
	got := t.frame(t.renderer(setup{}), s.Stage)
	return t.same(got, t.frame(t.renderer(setup{plain: true}), s.Stage))
}
