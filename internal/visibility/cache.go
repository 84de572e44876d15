package visibility

import (
	"cmp"
	"fmt"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
)

// findCache shows a cached group's proxy in the group around it, and adds the group itself only if
// its texture must be drawn.
func (f *Finder) findCache(scene *graph.Group, inside graph.Context, w window) (regrouped bool) {
	if layer := scene.Root.Layer(); layer != nil && layer.Store.Group != scene.Outer() {
		scene.DropProxy() // the proxy would be in one group and drawn by another
		return f.find(scene, inside, w)
	}
	if f.findEscaped(scene.Root, scene, inside, w) {
		return true
	}
	g, resolution := f.groupOf(scene), cmp.Or(scene.Cache.Resolution, f.plan.CacheResolution)
	if !g.Cache.Valid(f.gpu, resolution) {
		scene.Cache.Stale = true
	}
	if scene.Cache.Stale && g.cacheDrawn != f.search {
		if err := g.Cache.Fit(f.gpu, scene.Root, resolution, &f.plan.Target); err != nil {
			f.err = cmp.Or(f.err, fmt.Errorf("caching a container: %w", err))
			scene.DropProxy()
			return f.find(scene, inside, w)
		}
		w.clip, w.resolution, w.opaque = geom.R(0, 0, g.Cache.Area.W, g.Cache.Area.H), resolution, false
		if f.find(scene, g.Cache.Context(), w) {
			return true // the group itself may have ended
		}
		g.cacheDrawn = f.search
		f.plan.Caches = append(f.plan.Caches, g)
	}
	scene.ShowProxy(g.Cache.Texture, g.Cache.Anchor())
	return false
}

// findEscaped adds the groups under a cached node that layers outside it draw, in every frame.
func (f *Finder) findEscaped(cached *graph.Node, scene *graph.Group, inside graph.Context, w window) (regrouped bool) {
	for _, nested := range scene.Nested {
		context, shown := f.plan.Descents.Shown(inside, scene.Root, nested.Root)
		switch layer := nested.Root.Layer(); {
		case !shown:
		case layer != nil && !cached.Contains(layer):
			nested.DropProxy()
			regrouped = f.find(nested, context, w)
		default:
			regrouped = f.findEscaped(cached, nested, context, w)
		}
		if regrouped {
			return true
		}
	}
	return false
}
