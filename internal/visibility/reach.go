package visibility

import (
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
)

// A filter's padding is in units of the view, and changes with no word to the nodes that have it. So
// no box holds it. Each frame asks the filters instead, and widens the view by the furthest reach.

// reach is how far filters, one inside another, can carry what they are given.
type reach struct {
	padding float32
	depth   int // each is rounded out to whole pixels
}

func (r reach) pixels(w window) float32 {
	return r.padding*max(w.view.Zoom, 1) + 2*float32(r.depth)/w.resolution
}

func (r reach) plus(s reach) reach { return reach{r.padding + s.padding, r.depth + s.depth} }

func (r reach) max(s reach) reach { return reach{max(r.padding, s.padding), max(r.depth, s.depth)} }

// reachIn returns the furthest reach under a group's root, nested groups included.
func reachIn(scene *graph.Group) (most reach) {
	if !scene.Has(graph.HasFilters) {
		return reach{}
	}
	branch, above := uint32(0), reach{} // siblings mostly follow one another
	aboveSlot := func(slot uint32) reach {
		if parent := scene.Pose[slot].Parent; parent != branch {
			branch, above = parent, reach{}
			for n := scene.Node(slot).Parent(); n != scene.Root; n = n.Parent() {
				above = above.plus(reachOf(scene, n.Slot))
			}
		}
		return above
	}
	for slot := range scene.Filtered.All() {
		if slot != 0 {
			most = most.max(aboveSlot(slot).plus(reachOf(scene, slot)))
		}
	}
	for nested := range scene.NestedWith(graph.HasFilters) {
		most = most.max(aboveSlot(nested.StandIn()).plus(reachOf(nested, 0)).plus(reachIn(nested)))
	}
	return most
}

func reachOf(scene *graph.Group, slot uint32) reach {
	if !scene.Filtered.Contains(slot) {
		return reach{}
	}
	return reach{effects.Padding(scene.Node(slot)), 1}
}
