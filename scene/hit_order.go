package scene

import (
	"slices"

	"github.com/warren2d/warren/internal/graph"
)

// lifted reports whether a node of a camera's world is drawn by a layer outside it.
func lifted(n *graph.Node) bool { return n.Has(graph.Layered) && n.Layer().Root() != n.Root() }

// drawnIn returns the layer that draws a node, if that is in its own tree or under a root, or else its parent.
func drawnIn(n, root *graph.Node) *graph.Node {
	if n.Has(graph.Layered) && (!lifted(n) || root.Contains(n.Layer())) {
		return n.Layer()
	}
	return n.Parent()
}

// liftedBy returns the layer outside a world that draws one of its hits, or nil.
func (h hit) liftedBy(world *graph.Node) *graph.Node {
	switch {
	case h.owner == nil, h.layer != nil && world.Contains(h.layer):
		return nil
	case h.layer != nil:
		return h.layer
	}
	for n := h.content; n != world; n = drawnIn(n, world) {
		if lifted(n) {
			return n.Layer()
		}
	}
	return nil
}

// hasCameras reports whether there is one in a group, or in those in it.
func hasCameras(g *graph.Group) bool {
	for nested := range g.NestedWith(graph.HasHitShapes) { // which takes in those with cameras
		if hasCameras(nested) {
			return true
		}
	}
	return g.Cameras.Len > 0
}

// gatherLifted adds the hits in a camera's world that layers outside it draw, as they are drawn in
// those layers' places. The point is in the space around the world.
func (k *picker) gatherLifted(p probe, camera *graph.Node, at point) {
	world, first := camera.World(), len(k.hits)
	if !world.Links().Children.HasLayered() && !hasCameras(world.Home()) || slices.Contains(k.worlds, world) {
		return
	}
	k.worlds = append(k.worlds, world)
	k.gatherAll(probe{world, at, true})
	k.worlds = slices.Delete(k.worlds, len(k.worlds)-1, len(k.worlds))
	end := first
	for _, h := range k.hits[first:] {
		h.layer = h.liftedBy(world)
		if h.layer == nil {
			continue
		}
		_, reached := p.reach(h.layer)
		if reached && p.shows(h.layer) || !p.root.Contains(h.layer) { // or it may be further out
			k.lenses = append(k.lenses, lens{camera, h.lens})
			h.lens = len(k.lenses)
			k.hits[end] = h
			end++
		}
	}
	k.hits = slices.Delete(k.hits, end, len(k.hits))
}

// dropLifted removes the hits, from the first on, that a layer outside the probe's root draws. The search
// around it has those.
func (k *picker) dropLifted(first int, p probe) {
	kept := slices.DeleteFunc(k.hits[first:], func(h hit) bool { return h.liftedBy(p.root) != nil })
	k.hits = k.hits[:first+len(kept)]
}

// drawnAfter reports whether a is drawn over b. Both are drawn under the root being searched.
func (k *picker) drawnAfter(a, b *graph.Node) bool {
	root := k.worlds[len(k.worlds)-1]
	depth := func(n *graph.Node) (d int, onTop bool) {
		for ; n != root; n = drawnIn(n, root) {
			d, onTop = d+1, onTop || lifted(n) && !root.Contains(n.Layer())
		}
		return d, onTop
	}
	depthA, topA := depth(a)
	depthB, topB := depth(b)
	if topA != topB {
		return topA
	}
	deeper := depthA - depthB
	for range deeper {
		a = drawnIn(a, root)
	}
	for range -deeper {
		b = drawnIn(b, root)
	}
	if a == b {
		return deeper > 0
	}
	for drawnIn(a, root) != drawnIn(b, root) {
		a, b = drawnIn(a, root), drawnIn(b, root)
	}
	siblings := drawnIn(a, root).Rare().Members
	if siblings == nil {
		siblings = drawnIn(a, root).Links().Children
	}
	siblings.Sort(&k.sorter) // a z-index may have changed since the last frame
	return siblings.Index(a) > siblings.Index(b)
}
