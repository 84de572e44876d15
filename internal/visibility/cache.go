package visibility

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
)

// cacheUse is how a group's cache is seen.
type cacheUse struct {
	search   uint64           // the last that saw it
	sighting effects.Sighting // the best in that search, with the needs of all
	waiting  bool             // in that search's list
	onScreen bool             // it was drawn for the screen, which no other target then overrules
	listed   uint64           // the last search that had it drawn
	refused  uint64           // the last drawing in which the group itself had to be drawn
	held     *heldCache
}

// CacheOf returns the group's cache, for measuring.
func (g *Group) CacheOf() *effects.Cache { return &g.Cache }

// findCache notes a view of a cached group, for resolveCaches. If no sprite can stand for the group, as
// under lights, which need its maps and blend modes, it adds the group itself.
func (f *Finder) findCache(scene *graph.Group, inside graph.Context, w window) (regrouped bool) {
	g, root := f.groupOf(scene), scene.Root
	if scene.Cache.Stale && g.cache.search != f.search {
		g.Cache.Forget()
	}
	sighting := effects.Sighting{Setting: f.setting(&w), Inside: inside, Antialias: w.antialias}
	if !(sighting.Scale() > 0) {
		return false
	}
	bounds := g.Cache.Bounds(root, &sighting.Setting)
	if g.cache.refused == f.frame || !canStandIn(scene) || differsByCamera(scene, inside.Camera) || root.Lit(w.lit) || !g.Cache.Suits(root, &inside) {
		return f.findUncached(g, inside, w)
	}
	if f.findEscaped(root, scene, inside, w) {
		return true
	}
	toLocal, margin := inside.Matrix.Invert(), float64(passes.RoundingReach/w.resolution)
	sighting.Needed = effects.BoxOf(w.clip, &graph.Identity).Pad(margin).Under(&toLocal)
	sighting.InSight = bounds.Under(&inside.Matrix).Overlaps(effects.BoxOf(w.viewport, &graph.Identity))
	use := &g.cache
	switch {
	case !sighting.Needed.Overlaps(bounds):
		if use.search != f.search {
			scene.ShowProxy(nil, mgl32.Vec2{})
			scene.Cache.Stale = false // it was measured, and the cache knows that it has no picture
		}
	case use.search != f.search:
		use.search, use.sighting, use.waiting = f.search, sighting, true
		f.caches = append(f.caches, g)
	default:
		needed := use.sighting.Needed.Union(sighting.Needed)
		if sighting.Outranks(&use.sighting) {
			use.sighting = sighting
		}
		use.sighting.Needed = needed
		if !use.waiting { // it is seen in another cache too, and must be drawn before that
			use.waiting, f.caches = true, append(f.caches, g)
		}
	}
	return false
}

// differsByCamera reports whether no one picture can stand for a group that is seen through a camera, which
// may be nil. The camera that fits an app's stage to its window changes nothing.
func differsByCamera(scene *graph.Group, camera *graph.Node) bool {
	return camera != nil && !camera.World().Rare().IsStage && scene.DiffersByCamera()
}

// canStandIn reports whether a sprite in the outer group would be drawn where a cached group is.
func canStandIn(scene *graph.Group) bool {
	if layer := scene.Root.Layer(); layer != nil && layer.Store.Group != scene.Outer() {
		return false // the proxy would be in one group and drawn by another
	}
	for n := scene.Root; n != nil; n = n.Parent() {
		if n.Has(graph.Masking) {
			return false // its shape would be a rectangle
		}
	}
	return true
}

func (f *Finder) findUncached(g *Group, inside graph.Context, w window) (regrouped bool) {
	seenCached := g.cache.search == f.search
	g.cache.refused = f.frame
	g.Cache.Hide()
	g.Scene.DropProxy()
	if seenCached { // by another view, which must now see the group too
		return true
	}
	return f.find(g.Scene, inside, w)
}

// resolveCaches follows a search. It shows the proxies of the caches in view, and adds the groups of
// those that must be drawn. The caches in those join the list meanwhile.
func (f *Finder) resolveCaches() (regrouped bool) {
	for i := 0; i < len(f.caches) && !regrouped; i++ {
		regrouped = f.resolveCache(f.caches[i])
	}
	f.forgetCaches()
	if !regrouped {
		slices.Reverse(f.plan.Caches)
		f.memory.collect(f.gpu)
	}
	return regrouped
}

func (f *Finder) forgetCaches() {
	clear(f.caches)
	f.caches = f.caches[:0]
}

func (f *Finder) resolveCache(g *Group) (regrouped bool) {
	scene, use, onScreen := g.Scene, &g.cache, f.plan.Target.BottomUp
	sighting := &use.sighting
	use.waiting = false
	good := !scene.Cache.Stale && g.Cache.Intact(f.gpu, sighting)
	if good && (onScreen || !use.onScreen) {
		good = g.Cache.Matches(scene.Root, sighting)
	}
	use.onScreen = onScreen || good && use.onScreen
	if !good {
		if err := g.Cache.Fit(f.gpu, scene.Root, sighting); err != nil {
			f.err = cmp.Or(f.err, fmt.Errorf("caching a container: %w", err))
			use.refused = f.frame
			return true
		}
		scene.Cache.Stale = true // until it is drawn
		target, inside, view := g.Cache.Drawing()
		w := window{clip: target.Bounds(), viewport: target.Bounds(), resolution: target.Resolution, antialias: target.Antialias, view: view}
		if g.Cache.Texture != nil && f.find(scene, inside, w) {
			return true // the group itself may have ended
		}
		if use.listed == f.search {
			f.plan.Caches = slices.DeleteFunc(f.plan.Caches, func(other *Group) bool { return other == g })
		}
		use.listed, f.plan.Caches = f.search, append(f.plan.Caches, g)
	}
	f.memory.touch(f.gpu, g)
	scene.ShowProxy(g.Cache.Texture, g.Cache.Anchor())
	return false
}

// findEscaped adds the groups under a cached node that layers outside it draw, in every frame.
func (f *Finder) findEscaped(cached *graph.Node, scene *graph.Group, inside graph.Context, w window) (regrouped bool) {
	if !scene.Root.Links().Children.HasLayered() {
		return false
	}
	for _, nested := range scene.Nested {
		context, shown := f.plan.Descents.Shown(inside, scene.Root, nested.Root)
		switch layer := nested.Root.Layer(); {
		case !shown:
		case layer != nil && !cached.Contains(layer):
			nested.DropProxy()
			nested.Escape()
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
