package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/spatial"
)

// HitArea is a shape that a point can be in. geom.Rect is one. A View that is a HitArea is hit in
// that shape, and not in all of its bounds.
type HitArea interface {
	Contains(p mgl32.Vec2) bool
}

// HitFunc makes a HitArea of a function.
type HitFunc func(p mgl32.Vec2) bool

// Contains calls f.
func (f HitFunc) Contains(p mgl32.Vec2) bool { return f(p) }

// picker finds the listening node under a point, by the sets of listeners and the boxes that groups
// keep. Its fields are scratch memory.
type picker struct {
	hits   []hit
	found  path
	lenses []lens
	worlds []*graph.Node // being searched, outermost first
	sorter graph.Sorter
}

// hit is content under the point.
type hit struct {
	content *graph.Node
	owner   *graph.Node // the nearest listening node at or above it; nil for a camera's world
	at      point       // for a world, in the space around it

	// If the content is of a camera's world and a layer outside that draws it: the layer, and the last
	// of the cameras between them, among the picker's lenses and counted from 1.
	layer *graph.Node
	lens  int
}

// lens is a camera that a lifted hit came through, after another or none.
type lens struct {
	camera *graph.Node
	inner  int
}

// probe is a point in the space around a root.
type probe struct {
	root    *graph.Node
	at      point
	inWorld bool // it came through a camera
}

// point is in float64, as a camera's view is.
type point struct {
	x, y   float64
	camera *graph.Node // the last that it came through, or nil
}

func (p point) vec() mgl32.Vec2 { return mgl32.Vec2{float32(p.x), float32(p.y)} }

// undo returns the point that m takes to p. If m flattens the plane that is NaN, and hits nothing.
func (p point) undo(m graph.Matrix) point {
	x, y := m.Invert().Apply(p.x, p.y)
	return point{x, y, p.camera}
}

// into converts from the space of n's parent.
func (p point) into(n *graph.Node) point { return p.undo(n.LocalIn(p.camera)) }

// pick returns the path for an event at a point. It is valid until the next call.
func (k *picker) pick(root *graph.Node, at mgl32.Vec2) path {
	clear(k.found)
	k.found = k.found[:0]
	if !root.Destroyed() {
		k.search(probe{root: root, at: point{x: float64(at[0]), y: float64(at[1])}})
	}
	clear(k.lenses)
	k.lenses = k.lenses[:0]
	return k.found
}

// search reports whether a listening node is hit, and adds the path from it up to the probe's root.
func (k *picker) search(p probe) bool {
	if slices.Contains(k.worlds, p.root) {
		return false // cameras that show each other
	}
	k.worlds = append(k.worlds, p.root)
	first := len(k.hits)
	defer func() {
		k.hits = slices.Delete(k.hits, first, len(k.hits))
		k.worlds = slices.Delete(k.worlds, len(k.worlds)-1, len(k.worlds))
	}()

	k.gatherAll(p)
	k.dropLifted(first, p)
	for len(k.hits) > first {
		top := first
		for i := first + 1; i < len(k.hits); i++ {
			if !k.drawnAfter(k.hits[top].content, k.hits[i].content) {
				top = i // a tie is a camera and its world, which was gathered later
			}
		}
		h := k.hits[top]
		switch {
		case h.lens != 0:
			k.climbThrough(h.owner, h.lens, p.root)
		case h.owner != nil:
			k.climb(h.owner, p.root)
		case k.search(probe{h.content.World(), h.at, true}):
			k.climbOut(h.content, p.root)
		default:
			k.hits = slices.Delete(k.hits, top, top+1)
			continue
		}
		return true
	}
	return false
}

// climbThrough adds the path from a lifted hit's owner, out through its cameras, up to a root.
func (k *picker) climbThrough(owner *graph.Node, last int, root *graph.Node) {
	l := k.lenses[last-1]
	if l.inner == 0 {
		k.climb(owner, l.camera.World())
	} else {
		k.climbThrough(owner, l.inner, l.camera.World())
	}
	k.climbOut(l.camera, root)
}

// climbOut goes on from the top of a camera's world.
func (k *picker) climbOut(camera, root *graph.Node) {
	k.found = append(k.found, stop{node: camera, world: camera.World()})
	if camera != root {
		k.climb(camera.Parent(), root)
	}
}

func (k *picker) climb(n, root *graph.Node) {
	for ; n != root.Parent(); n = n.Parent() {
		if interactionOf(n).Listens() {
			k.found = append(k.found, stop{node: n})
		}
	}
}

func (k *picker) gatherAll(p probe) {
	home := p.root.Home()
	if home.Attentive() > 0 {
		home.Flush()
	}
	k.gather(p, home)
	k.gatherShapes(p, home)
}

// gather adds the hits on the listeners and cameras of a group and of those in it.
func (k *picker) gather(p probe, g *graph.Group) {
	// Among many listeners, the index finds the few at the point. But they are quicker to ask than is a
	// far larger crowd that moves around them, and so is in no index.
	attentive := g.Attentive()
	if attentive > 64 && (8*attentive > g.Len() || 8*attentive > g.Unindexed()) {
		top := g.Root
		if p.root.Store.Group == g {
			top = p.root
		}
		at, ok := p.reach(top)
		if ok {
			k.descend(p, top, at)
		}
	} else {
		k.askListeners(p, g)
	}
	for slot := range g.Cameras.All() {
		n := g.Node(slot)
		at, ok := p.reach(n)
		if !ok || n.World() == nil || !covers(n, at) {
			continue
		}
		at = at.undo(n.View())
		at.camera = n
		if p.shows(n) {
			k.hits = append(k.hits, hit{content: n, at: at})
		}
		k.gatherLifted(p, n, at)
	}
}

func (k *picker) askListeners(p probe, g *graph.Group) {
	branch, inParent := ^uint32(0), spatial.Box{} // siblings mostly follow one another
	for slot := range g.Listening.All() {
		n := g.Node(slot)
		if n != p.root && slot != 0 {
			parent := g.Pose[slot].Parent
			if parent != branch {
				at, _ := p.reach(n.Parent())
				branch, inParent = parent, spatial.Point(at.vec().Elem())
			}
			if !g.MayHold(slot, inParent) {
				continue
			}
		}
		if at, ok := p.reach(n); ok {
			k.collect(p, n, n, at)
		}
	}
	for nested := range g.NestedWith(graph.HasListeners) {
		if !blocked(nested.Root) {
			k.gather(p, nested)
		}
	}
}

// descend looks for listeners at and under a node that admits the probe.
func (k *picker) descend(p probe, n *graph.Node, at point) {
	if interactionOf(n).Listens() {
		k.collect(p, n, n, at)
	}
	n.ChildrenAt(float32(at.x), float32(at.y), func(child *graph.Node) {
		nested := child.Rooted()
		if nested != nil {
			if nested.Has(graph.HasListeners) {
				k.gather(p, nested)
			}
			return
		}
		inside := at.into(child)
		if admits(child, inside) {
			k.descend(p, child, inside)
		}
	})
}

// gatherShapes adds the hits on hit areas that no box holds, which must each be asked.
func (k *picker) gatherShapes(p probe, g *graph.Group) {
	for slot := range g.WithShapes.All() {
		n := g.Node(slot)
		if _, ok := p.reach(n); !ok || !p.shows(n) {
			continue
		}
		owner := n
		for owner != p.root && !interactionOf(owner).Listens() {
			owner = owner.Parent()
		}
		if interactionOf(owner).Listens() {
			k.hits = append(k.hits, hit{content: n, owner: owner})
		}
	}
	for nested := range g.NestedWith(graph.HasHitShapes) {
		k.gatherShapes(p, nested)
	}
}

// collect adds the hits at and under n, down to the nodes that listen for themselves.
func (k *picker) collect(p probe, owner, n *graph.Node, at point) {
	hasArea := interactionOf(n).area != nil
	if (hasArea || covers(n, at)) && p.shows(n) {
		k.hits = append(k.hits, hit{content: n, owner: owner})
	}
	if hasArea {
		return
	}
	n.ChildrenAt(float32(at.x), float32(at.y), func(child *graph.Node) {
		if interactionOf(child).Listens() {
			return
		}
		inside := at.into(child)
		if admits(child, inside) {
			k.collect(p, owner, child, inside)
		}
	})
}

func blocked(n *graph.Node) bool { return n.Has(graph.Unseen) || interactionOf(n).ignored }

// admits reports whether a point in n's space may hit n or its descendants.
func admits(n *graph.Node, at point) bool {
	area := interactionOf(n).area
	return !blocked(n) && !n.ExcludedBy(at.camera) && (area == nil || area.Contains(at.vec()))
}

// covers reports whether n's own content is at a point in its space.
func covers(n *graph.Node, at point) bool {
	if !n.Own().Contains(at.vec()) {
		return false
	}
	shape, ok := n.Content().(HitArea)
	return !ok || shape.Contains(at.vec())
}

// reach returns the probe in n's space, if n is under the root and all from there down admit it.
func (p probe) reach(n *graph.Node) (at point, ok bool) {
	if n == nil {
		return at, false
	}
	at, ok = p.at, true
	if n != p.root {
		at, ok = p.reach(n.Parent())
	}
	if !ok {
		return at, false
	}
	at = at.into(n)
	return at, admits(n, at)
}

// shows reports whether n is drawn at the probe, given the layers and masks that it is drawn under.
func (p probe) shows(n *graph.Node) bool {
	for ; ; n = drawnIn(n, p.root) {
		mask := n.Mask()
		if mask != nil {
			at, ok := p.reach(n)
			at = at.undo(mask.ToIn(n, at.camera))
			at.camera = nil // a mask is the same in all
			covered := !mask.Has(graph.Hidden|graph.Unrenderable) && maskCovers(mask, at)
			if !ok || covered == n.Rare().Effects.Inverse {
				return false
			}
		}
		if n == p.root {
			return true
		}
		if lifted(n) {
			return p.inWorld
		}
		if n.Has(graph.Layered) {
			if _, ok := p.reach(n.Layer()); !ok {
				return false
			}
		}
	}
}

// maskCovers takes a sprite as its whole rectangle, as PixiJS does.
func maskCovers(n *graph.Node, at point) bool {
	if covers(n, at) {
		return true
	}
	for child := range n.Links().Children.All() {
		if !child.Has(graph.Unseen) && maskCovers(child, at.into(child)) {
			return true
		}
	}
	return false
}
