package visibility

import (
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
)

// reachIn returns how far, in logical pixels, the filters under a group's root can carry what they are
// given. A filter's padding is in units of the view, and changes with no word to the nodes that have it,
// so no box holds it. Each frame asks the filters instead, and widens the view by this much.
func reachIn(scene *graph.Group, w window) (most float32) {
	if !scene.Has(graph.HasFilters) {
		return 0
	}
	zoom, rounding := max(w.view.Zoom, 1), 2/w.resolution
	for chain := range scene.FilterChains() {
		reach := float32(0)
		for i := range chain {
			reach += effects.Padding(chain[i:i+1])*zoom + rounding
		}
		most = max(most, reach)
	}
	return most
}
