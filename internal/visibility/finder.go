// Package visibility finds the render groups that a frame shows, and where each is seen. It is the
// one stage that changes the scene's structure: it sorts, and makes the groups that masks, layers and
// cameras need. It runs on the goroutine that renders.
package visibility

import (
	"slices"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/record"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/spatial"
)

// Request is a tree to draw, and where.
type Request struct {
	Root   *graph.Node
	Inside graph.Context // the root
	Target passes.Target
}

// Plan is what a frame draws. It is valid until Finish.
type Plan struct {
	Request
	Groups    []*Group           // in scene order
	Recorders []*record.Recorder // of those
	Caches    []*Group           // those to draw into their textures, innermost first
	Descents  graph.Descents

	finder *Finder
}

// GroupOf returns the group that a node is the root of, if that is in the plan.
func (p *Plan) GroupOf(root *graph.Node) *Group {
	if scene := root.Rooted(); scene != nil {
		if g, ok := scene.Recording.(*Group); ok && g.finder == p.finder && g.search == p.finder.search {
			return g
		}
	}
	return nil
}

// Finish ends a frame that was recorded in full, and lets go of its scene.
func (p *Plan) Finish(cachesDrawn bool) {
	for _, g := range p.Caches {
		g.Scene.Cache.Stale = !cachesDrawn
	}
	for _, g := range p.Groups {
		g.unfinished = false
		clear(g.Views)
	}
	p.reset()
	p.Root = nil
}

func (p *Plan) reset() {
	clear(p.Groups)
	clear(p.Recorders)
	clear(p.Caches)
	p.Groups, p.Recorders, p.Caches = p.Groups[:0], p.Recorders[:0], p.Caches[:0]
	p.Descents.Forget()
}

// Finder makes the plans of one renderer.
type Finder struct {
	Detour Detour // usually nil

	gpu       *residency.Manager
	stage     *record.Stage
	sorter    graph.Sorter
	noCulling bool

	plan    Plan
	frame   uint64
	search  uint64   // counts them; a frame takes more than one if the scene's groups change
	caches  []*Group // those that the search has seen
	cameras []Camera
	memory  cacheMemory
	err     error

	// How far past the target the filters around any layer reach: as assumed, and as this search found.
	layerPadding, foundPadding float32
}

// NewFinder returns a finder whose groups are recorded by a stage.
func NewFinder(gpu *residency.Manager, stage *record.Stage, noCulling bool) *Finder {
	f := &Finder{gpu: gpu, stage: stage, noCulling: noCulling}
	f.plan.finder, f.sorter.Worker = f, stage.Worker()
	return f
}

// Trim lets go of memory that no frame has needed since the last Trim.
func (f *Finder) Trim() { f.sorter.Trim() }

// Find returns the plan for a request. With an error, the plan draws what it can.
//
// Making or ending a group moves nodes between stores, which spoils what the search has noted. So it
// starts again until a search changes nothing. That ends, as no search undoes the work of another.
func (f *Finder) Find(request Request) (*Plan, error) {
	p := &f.plan
	p.Request, f.err = request, nil
	f.frame++
	t := &p.Target
	window := window{clip: t.Bounds(), viewport: t.Bounds(), resolution: t.Resolution, opaque: t.Opaque, antialias: t.Antialias, view: t.ViewOf(&p.Inside.Matrix)}
	for again := true; again; {
		f.search++
		f.foundPadding = 0
		p.reset()
		f.forgetCaches()
		f.cameras = f.cameras[:0]
		again = !p.Root.Has(graph.Hidden|graph.Unrenderable) && f.find(p.Root.MakeGroup(), p.Inside, window) || f.resolveCaches()
		if !again {
			again = f.foundPadding > f.layerPadding
			f.layerPadding = f.foundPadding
		}
	}
	// Inner groups come first, as one can be hidden only after all that is in it.
	for _, g := range slices.Backward(p.Groups) {
		f.tidy(g)
		g.Scene.SetBlend(g.blend)
		g.Scene.SetFade(g.alpha)
		g.unfinished = true
	}
	for _, g := range p.Groups {
		g.Recorder.CheckLayers()
	}
	clear(f.cameras)
	return p, f.err
}

// window is the part of a target through which some of the scene is seen.
type window struct {
	clip              geom.Rect // in logical pixels
	viewport          geom.Rect // of the target and the cameras, which no mask or filter changes
	camera            int       // the innermost of the search's, counted from 1; or 0
	padding           float32   // of the filters around the group
	resolution        float32
	opaque, antialias bool
	stencil           bool // it is drawn as a mask's shape, which its own masks do not cut
	lit               bool // the innermost camera is under a lighting
	view              passes.View
}

// groupOf returns what this renderer has of a group, after starting anew if that is of no use.
func (f *Finder) groupOf(scene *graph.Group) *Group {
	g, ok := scene.Recording.(*Group)
	if !ok || g.finder != f || g.unfinished || g.Recorder.Wasteful() {
		if scene.Recording != nil {
			scene.Recording.Release()
		}
		g = &Group{Scene: scene, Recorder: f.stage.NewRecorder(scene), finder: f}
		scene.Recording = g
	}
	return g
}

// add puts a group in the plan, at its first view.
func (f *Finder) add(g *Group, inside graph.Context) {
	scene, p := g.Scene, &f.plan
	g.search, g.Views, g.Recorder.Opaque = f.search, g.Views[:0], true
	p.Groups, p.Recorders = append(p.Groups, g), append(p.Recorders, g.Recorder)
	if scene.Cache == nil {
		g.Cache.Release()
	}
	scene.Flush()
	scene.Sort(&f.sorter)
	g.blend, g.alpha = inside.Blend, 0
}

// find adds a group, given the context inside its root, and all that is drawn through it. It reports
// whether it changed what the groups are, so that the search must start again.
func (f *Finder) find(scene *graph.Group, inside graph.Context, w window) (regrouped bool) {
	if inside.Excluded {
		return false
	}
	if f.Detour != nil && scene.Root.Has(graph.Layered) {
		taken, regrouped := f.Detour.takes(f, scene.Root, inside, w)
		if taken {
			return regrouped
		}
	}
	if scene.Wasteful() {
		scene.Compact()
		return true
	}
	if scene.GroupForeignMembers() {
		return true
	}
	g := f.groupOf(scene)
	first := g.search != f.search
	if first {
		f.add(g, inside)
	}
	if scene.Root.Has(graph.Layered) && w.camera != 0 {
		g.Views = append(g.Views, View{inside, w.view, f.cameras[w.camera-1]})
	}
	if inside.Blend != g.blend {
		g.blend = blend.Inherit
	}
	g.alpha = max(g.alpha, inside.Alpha)
	g.Recorder.Opaque = g.Recorder.Opaque && w.opaque
	if first {
		f.cull(scene, inside, w)
	} else if f.cullAgain(scene, inside, w) {
		return true
	}

	for _, set := range [...]*graph.Watched{&scene.WithEffects, &scene.Cameras, &scene.Layers, &scene.StandIns} {
		for slot := range set.Shared(scene.Shown) {
			// It may have left the set meanwhile, as part of a mask or a world that became a group.
			if set.Contains(slot) {
				regrouped = f.findThrough(scene, set, slot, inside, w) || regrouped
			}
		}
	}
	return regrouped
}

// worldLife is the number of drawings for which a camera's world stays a group after it was last
// shown, so that one that is drawn only now and then is not recorded anew each time.
const worldLife = 120

// findThrough adds what is drawn through a slot of one of a group's sets.
func (f *Finder) findThrough(scene *graph.Group, set *graph.Watched, slot uint32, inside graph.Context, w window) (regrouped bool) {
	n := scene.Node(slot)
	scene.Visited++
	if nested := n.Rooted(); set == &scene.StandIns && nested.Spare() && (nested.ShownAt == 0 || f.frame-nested.ShownAt > worldLife) {
		nested.Dissolve()
		return true
	}
	if slot != 0 && n.Has(graph.Unseen) || set == &scene.WithEffects && n.Rare().Effects.Mask == nil {
		return false
	}
	context, clip := inside, spatial.BoxOf(w.clip)
	if slot != 0 {
		context, clip = f.around(scene, slot, w)
		if clip.Empty() && (!n.Links().Children.HasLayered() || !n.ShownIn(scene)) {
			return false
		}
		if set != &scene.WithEffects { // a mask finds its own
			context = context.Enter(n)
		}
	}
	whole := w
	w.clip = clip.Rect()
	switch set {
	case &scene.WithEffects:
		return f.findMask(n, &inside, &w)
	case &scene.Cameras:
		w.clip = f.clipInside(n, context, clip, whole).Rect()
		w.padding += w.paddingUpTo(scene.Root, n)
		return f.findWorld(n, context, w)
	case &scene.Layers:
		f.foundPadding = max(f.foundPadding, w.padding+w.paddingUpTo(scene.Root, n))
		return false
	}
	w.padding += w.paddingUpTo(scene.Root, n.Parent())
	return f.findNested(n.Rooted(), context, w)
}

// findNested is find for a group under another, which may be cached.
func (f *Finder) findNested(scene *graph.Group, inside graph.Context, w window) (regrouped bool) {
	if scene.Cache != nil {
		return f.findCache(scene, inside, w)
	}
	return f.find(scene, inside, w)
}

// paddingOf returns how far a node's filters can carry what it draws, in logical pixels.
func (w *window) paddingOf(n *graph.Node) float32 {
	return effects.Padding(n.Rare().Effects.Filters) * max(w.view.Zoom, 1)
}

// paddingUpTo adds up the padding of the filters from a node up to its group's root. It costs nothing in
// a group with no effects.
func (w *window) paddingUpTo(root, n *graph.Node) (padding float32) {
	for root.Rooted().WithEffects.Len > 0 {
		if n.Has(graph.HasEffects) {
			padding += w.paddingOf(n)
		}
		if n == root {
			break
		}
		n = n.Parent()
	}
	return padding
}

// findWorld adds what a camera shows, given the context inside the camera.
func (f *Finder) findWorld(camera *graph.Node, inside graph.Context, w window) (regrouped bool) {
	world := camera.World()
	if world == nil || world.Has(graph.Unseen) {
		return false
	}
	viewport := inside.Matrix.Affine().ApplyRect(camera.Own())
	w.clip, w.viewport = w.clip.Intersect(viewport), w.viewport.Intersect(viewport)
	if w.clip.Empty() {
		return false
	}
	regrouped = world.Rooted() == nil
	world.BorrowGroup().ShownAt = f.frame
	through := inside.ThroughCamera(camera)
	f.cameras = append(f.cameras, Camera{camera, inside.Matrix, through.Matrix})
	w.camera, w.lit = len(f.cameras), camera.Lit(w.lit)
	w.view = w.view.Through(camera, &inside.Matrix, &through.Matrix)
	if f.Detour != nil && f.Detour.replaces(camera) {
		return regrouped || f.Detour.find(f, inside, w)
	}
	return regrouped || f.find(world.Rooted(), through, w)
}
