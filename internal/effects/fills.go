package effects

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/graph"
)

// crowded is the number of children from which measuring only those that are shown saves much.
const crowded = 256

// fills reports whether the bounds of a node's content are sure to cover a box, going by what is shown
// of a crowd at or under it. A filter on a wide world then need not measure the rest.
func (s *Setting) fills(n *graph.Node, m *graph.Matrix, box Box) bool {
	g, list := n.Store.Group, n.Links().Children
	if g == nil || list == nil || !list.Large() || box.unbounded() {
		return false
	}
	var inside graph.Matrix // outside the loops, which keeps it off the heap
	if list.Len() < crowded {
		for child := range list.All() {
			if own := child.Rooted(); child.Has(graph.Unseen|graph.Layered|graph.HasEffects) || own != nil && (own.Cache != nil || child.ExcludedBy(s.View.Camera)) {
				continue
			}
			inside = m.Mul(child.LocalIn(s.View.Camera))
			if s.fills(child, &inside, box) {
				return true
			}
		}
		return false
	}
	branch, bounds := n.Pose().Branch, Nowhere
	if 2*g.Spaces[branch].Shown > list.Len() {
		return false
	}
	for slot := range g.Units.Shared(g.Shown) {
		if child := g.Node(slot); g.Pose[slot].Parent == branch && !child.Has(graph.Unseen|graph.Layered) {
			inside = m.Mul(child.LocalIn(s.View.Camera))
			bounds = bounds.Union(s.descendant(child, &inside))
		}
	}
	return bounds.covers(box)
}

// masked returns the bounds of the picture that a sprite or picture mask is applied to. For a crowd
// those are the mask's, as a blank margin costs less than measuring, and under this blend changes nothing.
func (s *Setting) masked(n *graph.Node, inside *graph.Context) Box {
	if len(n.Rare().Effects.Filters) == 0 && inside.Blend.Under(blend.Normal) == blend.Normal && holdsCrowd(n) {
		return s.maskBounds(n, &inside.Matrix)
	}
	return s.drawn(n, &inside.Matrix)
}

func holdsCrowd(n *graph.Node) bool {
	list := n.Links().Children
	if list == nil || !list.Large() {
		return false
	}
	if list.Len() >= crowded {
		return true
	}
	for child := range list.All() {
		if !child.Has(graph.Unseen) && holdsCrowd(child) {
			return true
		}
	}
	return false
}
