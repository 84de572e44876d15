package pipes

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/scene"
)

// RunCallbacks calls the per-frame callbacks under a root, which may change the scene.
func RunCallbacks(root scene.Node) {
	root.Base().Visible() // panics for a destroyed node, and sets up a zero one
	for r := range handle(root).MakeGroup().Each(func(g *graph.Group) *graph.Watched { return &g.Callbacks }) {
		r.CallOnRender()
	}
}

// Prepare finds the groups that the frame shows and where they are seen, and does all that changes
// the scene's structure: sorting, and making the groups that masks and layers need.
func (p *Pipeline) Prepare(root scene.Node, target Target) {
	root.Base().Visible()
	p.root, p.target, p.err = handle(root), target, nil
	for again := true; again; {
		p.frame++
		p.descents.Forget()
		clear(p.recorders)
		p.recorders, p.caches, p.margin = p.recorders[:0], p.caches[:0], 0
		f := finder{Pipeline: p, clip: target.bounds(), resolution: target.Resolution, opaque: target.Opaque, antialias: target.Antialias}
		again = !p.root.Has(graph.Hidden|graph.Unrenderable) && f.find(p.root.MakeGroup(), target.inside(p.root))
	}
	for _, r := range p.recorders {
		r.look(p.margin)
		r.torn = true
	}
}

// finder is the way that part of the scene is seen.
type finder struct {
	*Pipeline
	clip              geom.Rect
	resolution        float32
	opaque, antialias bool
}

// recorderOf returns the group's recorder, after starting a new one if the last is of no use.
func (p *Pipeline) recorderOf(g *graph.Group) *recorder {
	r, ok := g.Recording.(*recorder)
	if edits := texstate.Replaced.Count(); !ok || r.pipeline != p || r.torn || r.Wasteful() || r.edits != edits && r.outdated() {
		r = newRecorder(p, g)
	} else {
		r.edits = edits
	}
	return r
}

func (r *recorder) outdated() bool {
	for _, d := range r.drawings {
		if d.Outdated() {
			return true
		}
	}
	return r.Outdated()
}

// find adds a group, given the context inside its root, and all that is drawn through it. It reports
// whether it changed what the groups are, so that the search must start again.
func (f finder) find(g *graph.Group, inside graph.Context) (again bool) {
	if g.Wasteful() {
		g.Compact()
		return true
	}
	for i := len(g.Nested) - 1; i >= 0; i-- {
		if nested := g.Nested[i]; nested.Spare() {
			nested.Dissolve()
			again = true
		}
	}
	if again || g.GroupStrays() {
		return true
	}
	r := f.recorderOf(g)
	if r.frame != f.frame {
		r.frame, r.onOpaque = f.frame, true
		r.forgetSights()
		f.recorders = append(f.recorders, r)
		if g.Cache == nil && r.cache.texture != nil {
			r.cache.release()
		}
		g.Sort(&f.sorter)
		checkGuests(g)
		g.SetBlend(inside.Blend)
		if g.Pose[0].Kind != graph.Sprite {
			g.Moved.Remove(0) // the root's transform and colour are uniforms
		}
	}
	r.sights = append(r.sights, sight{inside.Matrix, f.clip, f.resolution, f.target.Texture, f.frame})
	r.onOpaque = r.onOpaque && f.opaque

	for slot := range g.Affected.All() {
		if g.Affected.Contains(slot) { // or it was in a mask that has just become a group
			again = f.findEffects(handle(g.Links[slot].Self.(scene.Node)), inside) || again
		}
	}
	for slot := range g.Cameras.All() {
		if !g.Cameras.Contains(slot) {
			continue // it was in a world that has just become a group
		}
		camera := handle(g.Links[slot].Self.(scene.Node))
		if context, shown := f.shownUnder(inside, g.Root, camera); shown && camera.World() != nil && !camera.World().Has(graph.Unseen) {
			through, world := f, camera.World()
			if through.clip = f.clip.Intersect(context.Matrix.Affine().ApplyRect(camera.Own())); through.clip.Empty() {
				continue
			}
			regrouped := world.Rooted() == nil && world.Parent() != nil
			world.MakeGroup()
			again = regrouped || through.find(world.Rooted(), throughCamera(context, camera)) || again
		}
	}
	for i := 0; i < len(g.Nested); i++ {
		nested := g.Nested[i]
		if context, shown := f.shownUnder(inside, g.Root, nested.Root); shown && nested.Cache != nil {
			again = f.findCache(nested, context) || again
		} else if shown {
			again = f.find(nested, context) || again
		}
	}
	return again
}

// shownUnder returns the context inside a node, given that inside an ancestor, and whether the node
// is drawn when the ancestor is.
func (p *Pipeline) shownUnder(inside graph.Context, ancestor, n *graph.Node) (graph.Context, bool) {
	context, shown := p.descents.Descend(inside, ancestor, n)
	return context, shown && (n == ancestor || !n.Has(graph.Unseen))
}

func throughCamera(inside graph.Context, camera *graph.Node) graph.Context {
	inside.Matrix = inside.Matrix.Mul(camera.View())
	return inside.Enter(camera.World())
}

func maskContext(inside graph.Context, n, mask *graph.Node) graph.Context {
	if mask.Parent() == n {
		return inside.Enter(mask)
	}
	inside.Matrix = inside.Matrix.Mul(mask.To(n))
	return inside
}

// findEffects notes a node's padding, and adds its mask if that is to be drawn into the stencil.
func (f finder) findEffects(n *graph.Node, inside graph.Context) (again bool) {
	if chain, ok := chainOf(n.Rare().Effects.Filters, f.resolution); ok {
		f.margin = max(f.margin, chain.padding)
	}
	mask := n.Mask()
	if mask == nil && n.Rare().Effects.Mask != nil {
		n.SetMask(nil) // it was destroyed, and should no longer end batches
	}
	if mask == nil || mask.Pose().Kind == graph.Sprite {
		return false
	}
	context, shown := f.shownUnder(inside, n.Store.Group.Root, n)
	if !shown {
		return false
	}
	context = maskContext(context, n, mask)
	if _, ok := scissorOf(n, mask, geom.Scale(f.resolution, f.resolution).Mul(context.Matrix.Affine()), f.antialias); ok {
		return false
	}
	// A new group nested in one that was already found changes nothing that was noted about that.
	context.Blend = blend.Normal
	regrouped := mask.Rooted() == nil && mask.Links().Children.Len() > 0
	return f.find(mask.BorrowGroup(), context) || regrouped
}

// KeepGrouping returns a function that undoes what drawing a node as a root does to its tree's
// render groups, so that a picture of one node does not split the batch that it is in.
func KeepGrouping(node scene.Node) (restore func()) {
	was := handle(node).Rooted() != nil || node.Base().Parent() == nil
	return func() {
		if !was && !node.Destroyed() {
			node.Base().SetRenderGroup(node.Base().IsRenderGroup())
		}
	}
}
