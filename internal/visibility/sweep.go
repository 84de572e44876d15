package visibility

import (
	"math/bits"
	"slices"

	"github.com/warren2d/warren/internal/graph"
)

// sweep goes round a group's shown units, some in each frame, and hides those that have left the regions.
type sweep struct {
	word    int    // of the slots, where it goes on
	left    int    // words to the end of the round; 0 between rounds
	due     bool   // something has changed since the round began
	restsAt uint64 // the frame in which the last round began
	finding bool   // the last frame hid many
}

const (
	// Nodes to look at in a frame: few while that finds little, and many when it is likely to find more.
	sweepFew, sweepMany = 256, 8192
	sweepRest           = 16 // frames between rounds, when only nodes have moved
	// regionLife is the number of drawings for which a region on another target still counts, so that
	// a group that is drawn into a minimap and onto the screen is not culled anew for each.
	regionLife = 8
)

// tidy ends a frame's culling of a group.
func (f *Finder) tidy(g *Group) {
	scene, s := g.Scene, &g.sweep
	s.due, scene.Stirred = s.due || scene.Stirred > 0, 0
	budget := min(sweepFew, 16+scene.Len()/64)
	if dropped := f.dropRegions(scene); dropped || s.left == 0 && s.due && f.frame-s.restsAt >= sweepRest {
		s.left, s.due, s.restsAt, s.finding = len(scene.Shown), false, f.frame, dropped
	}
	if s.finding {
		budget = sweepMany
	}
	tested, hidden, visited := 0, 0, scene.Visited // a unit of many nodes takes more of the budget
	for ; s.left > 0 && max(tested, scene.Visited-visited) < budget; s.left-- {
		s.word = (s.word + 1) % len(scene.Shown)
		for word := scene.Shown[s.word] & scene.Units[s.word]; word != 0; word &= word - 1 {
			slot := uint32(s.word<<6 + bits.TrailingZeros64(word))
			tested++
			if scene.Shown.Has(slot) && f.hasLeft(scene, slot) { // it may have gone with an earlier one
				scene.Hide(slot)
				hidden++
			}
		}
	}
	// A large container goes only after its children, so another round follows one that hid any.
	s.finding, s.due = 4*hidden > tested, s.due || hidden > 0
}

// dropRegions ends the regions that no view needs, and reports whether anything may be hidden for it.
func (f *Finder) dropRegions(scene *graph.Group) (dropped bool) {
	target := uint32(f.plan.Target.Texture)
	for branch := range scene.ShownSpaces.All() {
		seen := &scene.Spaces[branch].Seen
		count := len(seen.Regions)
		seen.Regions = slices.DeleteFunc(seen.Regions, func(r graph.Region) bool {
			return r.UsedAt != f.frame && (r.Target == target && seen.Search == f.search || f.frame-r.UsedAt > regionLife)
		})
		if len(seen.Regions) != count {
			seen.Shifts++
			scene.Reviewed, dropped = true, true
		}
		if seen.GrewAt != 0 && !f.zooming(seen) {
			seen.GrewAt, seen.Expected, dropped = 0, 0, true
		}
	}
	return dropped
}

func (f *Finder) hasLeft(scene *graph.Group, slot uint32) bool {
	if !scene.Cheap(slot) {
		return false
	}
	seen, box := &scene.Spaces[scene.Pose[slot].Parent].Seen, f.boxOf(scene, slot)
	return !near(seen.Regions, box) && (seen.GrewAt == 0 || !seen.Keep.Overlaps(box) || !scene.PlainSprite(slot))
}
