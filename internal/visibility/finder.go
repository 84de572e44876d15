// Package visibility finds the render groups that a frame shows, and where each is seen. It is the
// one stage that changes the scene's structure: it sorts, and makes the groups that masks, layers and
// cameras need. It runs on the goroutine that renders.
package visibility

import (
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/record"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/texstate"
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
	gpu    *residency.Manager
	stage  *record.Stage
	sorter graph.Sorter

	plan   Plan
	frame  uint64
	search uint64  // counts them; a frame takes more than one if the scene's groups change
	margin float32 // the widest filter padding
	needed []geom.Rect
	caches []*Group // those that the search has seen
	memory cacheMemory
	err    error
}

// NewFinder returns a finder whose groups are recorded by a stage.
func NewFinder(gpu *residency.Manager, stage *record.Stage) *Finder {
	f := &Finder{gpu: gpu, stage: stage}
	f.plan.finder = f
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
	window := window{clip: t.Bounds(), resolution: t.Resolution, opaque: t.Opaque, antialias: t.Antialias, view: t.ViewOf(&p.Inside.Matrix)}
	for regrouped := true; regrouped; {
		f.search++
		f.margin = 0
		p.reset()
		f.forgetCaches()
		regrouped = !p.Root.Has(graph.Hidden|graph.Unrenderable) && f.find(p.Root.MakeGroup(), p.Inside, window) || f.resolveCaches()
	}
	for _, g := range p.Groups {
		f.needed = g.summarize(f.margin, f.needed)
		g.unfinished = true
	}
	return p, f.err
}

// window is the part of a target through which some of the scene is seen.
type window struct {
	clip              geom.Rect // in logical pixels
	resolution        float32
	opaque, antialias bool
	view              passes.View
}

// groupOf returns what this renderer has of a group, after starting anew if that is of no use.
func (f *Finder) groupOf(scene *graph.Group) *Group {
	g, ok := scene.Recording.(*Group)
	edits := texstate.Replaced.Count()
	if !ok || g.finder != f || g.unfinished || g.Recorder.Wasteful() || g.edits != edits && g.Recorder.Outdated() {
		if scene.Recording != nil {
			scene.Recording.Release()
		}
		g = &Group{Scene: scene, Recorder: f.stage.NewRecorder(scene), finder: f}
		scene.Recording = g
	}
	g.edits = edits
	return g
}

// worldLife is the number of drawings for which a camera's world stays a group after it was last
// shown, so that one that is drawn only now and then is not recorded anew each time.
const worldLife = 120

// regroup ends the groups in a group that are no longer needed, and makes those that its layers need.
// It reports whether there were any.
func (f *Finder) regroup(scene *graph.Group) (regrouped bool) {
	if scene.Wasteful() {
		scene.Compact()
		return true
	}
	for i := len(scene.Nested) - 1; i >= 0; i-- {
		nested := scene.Nested[i]
		if nested.Spare() && (nested.ShownAt == 0 || f.frame-nested.ShownAt > worldLife) {
			nested.Dissolve()
			regrouped = true
		}
	}
	return regrouped || scene.GroupForeignMembers()
}

// add puts a group in the plan, at its first view.
func (f *Finder) add(g *Group, inside graph.Context) {
	scene, p := g.Scene, &f.plan
	g.search, g.Recorder.View.Opaque = f.search, true
	g.forgetViews(p.Target.Texture)
	p.Groups, p.Recorders = append(p.Groups, g), append(p.Recorders, g.Recorder)
	if scene.Cache == nil {
		g.Cache.Release()
	}
	scene.Sort(&f.sorter)
	g.Recorder.CheckLayers()
	scene.SetBlend(inside.Blend)
	if scene.Pose[0].Kind != graph.Sprite {
		scene.Moved.Remove(0) // the root's transform and colour are uniforms
	}
}

// find adds a group, given the context inside its root, and all that is drawn through it. It reports
// whether it changed what the groups are, so that the search must start again.
func (f *Finder) find(scene *graph.Group, inside graph.Context, w window) (regrouped bool) {
	if f.regroup(scene) {
		return true
	}
	g := f.groupOf(scene)
	if g.search != f.search {
		f.add(g, inside)
	}
	g.views = append(g.views, view{inside.Matrix, inside.Alpha < 1, w.clip, w.resolution, f.plan.Target.Texture, f.search})
	g.Recorder.View.Opaque = g.Recorder.View.Opaque && w.opaque

	// A slot can leave these sets meanwhile, as part of a mask or a world that becomes a group.
	for slot := range scene.WithEffects.All() {
		if scene.WithEffects.Contains(slot) {
			regrouped = f.findMask(scene.Node(slot), inside, w) || regrouped
		}
	}
	for slot := range scene.Cameras.All() {
		if scene.Cameras.Contains(slot) {
			regrouped = f.findWorld(scene.Node(slot), inside, w) || regrouped
		}
	}
	for i := 0; i < len(scene.Nested); i++ {
		nested := scene.Nested[i]
		switch context, shown := f.plan.Descents.Shown(inside, scene.Root, nested.Root); {
		case !shown:
		case nested.Cache != nil:
			regrouped = f.findCache(nested, context, w) || regrouped
		default:
			regrouped = f.find(nested, context, w) || regrouped
		}
	}
	return regrouped
}

// findWorld adds what a camera shows, given the context inside its group's root.
func (f *Finder) findWorld(camera *graph.Node, inside graph.Context, w window) (regrouped bool) {
	context, shown := f.plan.Descents.Shown(inside, camera.Store.Group.Root, camera)
	world := camera.World()
	if !shown || world == nil || world.Has(graph.Unseen) {
		return false
	}
	w.clip = w.clip.Intersect(context.Matrix.Affine().ApplyRect(camera.Own()))
	if w.clip.Empty() {
		return false
	}
	regrouped = world.Rooted() == nil && world.Parent() != nil
	world.BorrowGroup().ShownAt = f.frame
	inside = context.ThroughCamera(camera)
	w.view = w.view.Through(camera, &context.Matrix, &inside.Matrix)
	return regrouped || f.find(world.Rooted(), inside, w)
}
