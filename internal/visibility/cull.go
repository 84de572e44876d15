package visibility

import (
	"math"
	"math/bits"
	"slices"

	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/spatial"
)

// Culling keeps one promise: a unit that is not shown lies outside every region of its space. So what
// comes near a view is shown at once, here, while what has left is hidden at leisure, by the sweep.
// A region reaches well past its view, so that most frames of a pan change nothing.

// cull shows all that a view of a group may show, given the context inside its root.
func (f *Finder) cull(scene *graph.Group, inside graph.Context, w window) {
	if scene.Stirred > 0 {
		f.retest(scene)
	}
	reach := reachIn(scene, w)
	// Parents come first, so this finds the spaces that it shows on the way.
	for i := range scene.ShownSpaces {
		for done := uint64(0); scene.ShownSpaces[i]&^done != 0; {
			bit := bits.TrailingZeros64(scene.ShownSpaces[i] &^ done)
			done |= 1 << bit
			f.cullSpace(scene, uint32(i<<6+bit), inside, w, reach)
		}
	}
}

// cullAgain is cull for a further view in one search. It reports whether that has shown a space or a group,
// which the earlier views must then see too: or its scale would change in the next frame, when they do.
func (f *Finder) cullAgain(scene *graph.Group, inside graph.Context, w window) bool {
	shown := func() int { return scene.ShownSpaces.Count() + scene.StandIns.CountShared(scene.Shown) }
	before := shown()
	f.cull(scene, inside, w)
	return shown() > before
}

// retest shows the units that have moved into a region.
func (f *Finder) retest(scene *graph.Group) {
	for i, word := range scene.Retest {
		if word == 0 {
			continue
		}
		scene.Retest[i] = 0
		for word &= scene.Units[i] &^ scene.Shown[i]; word != 0; word &= word - 1 {
			slot := uint32(i<<6 + bits.TrailingZeros64(word))
			regions := scene.Spaces[scene.Pose[slot].Parent].Seen.Regions
			if len(regions) > 0 && near(regions, f.boxOf(scene, slot)) {
				scene.Show(slot)
			}
		}
	}
}

// boxOf returns the box that a unit is culled by. With no culling, one that draws nothing is shown too.
func (f *Finder) boxOf(scene *graph.Group, slot uint32) spatial.Box {
	if f.noCulling && !scene.Node(slot).Has(graph.Unseen) {
		return spatial.Everywhere
	}
	return scene.Box(slot)
}

func near(regions []graph.Region, box spatial.Box) bool {
	for i := range regions {
		if regions[i].Box.Overlaps(box) {
			return true
		}
	}
	return false
}

// cullSpace is given how far, in logical pixels, filters can carry what the group draws.
func (f *Finder) cullSpace(scene *graph.Group, branch uint32, inside graph.Context, w window, reach float32) {
	space := scene.Spaces[branch]
	seen, n, clip := &space.Seen, scene.Node(space.Slot), spatial.BoxOf(w.clip)
	scene.Visited++
	if branch != 0 {
		scene.UpdateSpace(branch)
		parent := &scene.Spaces[scene.Pose[space.Slot].Parent].Seen
		inside, clip = parent.Context.Enter(n), parent.Clip
	}
	if branch != 0 && n.Has(graph.Unseen) {
		clip = spatial.Nowhere
	}
	seen.Context, seen.Clip = inside, f.clipInside(n, inside, clip, w)
	if seen.Clip.Empty() {
		return
	}
	needed := spatial.Everywhere
	if toSpace := inside.Matrix.Invert().Affine(); !f.noCulling && toSpace.Finite() {
		needed = seen.Clip.Pad(reach + (1+passes.RoundingReach)/w.resolution).Under(&toSpace)
		needed = needed.Pad((abs(needed.Left) + abs(needed.Top)) / (1 << 21)) // what float32 may have lost
	} else if !f.noCulling {
		needed = spatial.Beyond // the space is flattened, but a layer in it still draws
	}
	f.noteView(scene, seen, inside, w)
	queried := f.cover(scene, branch, needed)
	if count := scene.Children(space).Len(); 2*space.Shown < count {
		scene.TendIndex(branch, queried && 2*scene.Stirred > count)
	}
	f.showAhead(scene, space, needed, queried)
}

func abs(v float32) float32 { return float32(math.Abs(float64(v))) }

// clipInside returns the logical pixels in which what is under a node can matter, given those for the
// node itself and the context inside it.
func (f *Finder) clipInside(n *graph.Node, inside graph.Context, clip spatial.Box, w window) spatial.Box {
	layered := n.Links().Children.HasLayered()
	if clip.Empty() && (!layered || n.Has(graph.Unseen)) || !layered && !n.Has(graph.HasEffects) {
		return clip
	}
	whole := spatial.BoxOf(f.plan.Target.Bounds()).Union(spatial.BoxOf(w.clip))
	if layered { // masks do not reach what layers draw, and the filters around those do
		clip = clip.Union(whole.Pad(f.layerPadding))
	}
	if !n.Has(graph.HasEffects) {
		return clip
	}
	if mask := n.Mask(); mask != nil && !layered && !n.Rare().Effects.Inverse && !f.noCulling && !w.stencil &&
		effects.MaskKindOf(n) != effects.PictureMask { // whose filters can reach past its bounds
		effects.EnterMask(&inside, n)
		bounds := mask.Bounds(inside.Matrix.Affine(), true)
		clip = clip.Intersect(spatial.BoxOf(bounds).Pad((1 + passes.RoundingReach) / w.resolution))
	}
	if len(n.Rare().Effects.Filters) > 0 && !clip.Empty() { // a filter can read any part of its input
		clip = clip.Union(whole).Pad(w.paddingOf(n))
	}
	return clip
}

// around returns the context and the window inside the parent of a node that is shown, in the view
// that was last culled.
func (f *Finder) around(scene *graph.Group, slot uint32, w window) (graph.Context, spatial.Box) {
	if space := scene.Spaces[scene.Pose[slot].Parent]; space != nil {
		return space.Seen.Context, space.Seen.Clip
	}
	parent := scene.Node(slot).Parent()
	context, clip := f.around(scene, parent.Slot, w)
	if parent.Has(graph.Unseen) {
		return context, spatial.Nowhere
	}
	context = context.Enter(parent)
	return context, f.clipInside(parent, context, clip, w)
}

// noteView keeps a space's scale and fade, for the pipes that ask. They go by this search's views
// alone, as the picture must not depend on earlier ones.
func (f *Finder) noteView(scene *graph.Group, seen *graph.Seen, inside graph.Context, w window) {
	scale, faded := w.resolution*inside.Matrix.Affine().Stretch(), inside.Alpha < 1
	if seen.Search == f.search {
		scale, faded = max(scale, seen.Scale), faded || seen.Faded
	}
	scene.Reviewed = scene.Reviewed || scale != seen.Scale || faded != seen.Faded
	seen.Search, seen.Scale, seen.Faded = f.search, scale, faded
}

// cover makes sure that a region of a space covers a box, and is not far larger. It reports whether
// it had to look for children.
func (f *Finder) cover(scene *graph.Group, branch uint32, needed spatial.Box) (queried bool) {
	space := scene.Spaces[branch]
	seen, target := &space.Seen, uint32(f.plan.Target.Texture)
	for i := range seen.Regions {
		if r := &seen.Regions[i]; r.Box.Covers(needed) && r.Box.Side() <= 2*needed.Side() {
			r.Target, r.UsedAt = target, f.frame
			return false
		}
	}
	box := needed.Pad(needed.Side() / 8)
	known := slices.ContainsFunc(seen.Regions, func(r graph.Region) bool { return r.Box.Covers(box) })
	seen.Regions = append(seen.Regions, graph.Region{Box: box, Target: target, UsedAt: f.frame})
	seen.Shifts++
	scene.Reviewed = true
	if known || space.Shown == scene.Children(space).Len() {
		return false
	}
	show := func(slot uint32) {
		if !scene.Shown.Has(slot) && box.Overlaps(f.boxOf(scene, slot)) {
			scene.Show(slot)
		}
	}
	if !f.noCulling {
		scene.Query(branch, box, scene.Shown, show)
		return true
	}
	for slot := range scene.Children(space).Slots() { // an index leaves out what draws nothing
		show(slot)
	}
	return true
}
