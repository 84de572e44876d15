package visibility

import (
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/spatial"
)

// A quick zoom out over a crowded space would show thousands of sprites in a frame, scattered over
// the whole draw order. So those that it is heading for are shown ahead of it, in a lap of the blocks
// from the first to the last. What a block gains then pushes only blocks that are still nearly empty.
const (
	aheadAbove  = 1 << 14 // sprites that the zoom is heading for, below which showing them when due costs little
	aheadBlocks = 128     // in a frame
	aheadMost   = 8       // times the side of the view
	zoomRest    = 120     // frames with no such zoom, after which those sprites may be hidden again
)

func (f *Finder) showAhead(scene *graph.Group, space *graph.Space, needed spatial.Box, queried bool) {
	seen, list := &space.Seen, scene.Children(space)
	if list.Len() < aheadAbove || seen.SideAt == f.frame {
		return // only a frame's first view is followed
	}
	rate := needed.Side() / seen.Side
	if seen.SideAt+1 != f.frame {
		rate = 1
	}
	seen.Side, seen.SideAt = needed.Side(), f.frame
	if rate < 1.02 || rate > 1.5 { // a jump says nothing of the next frame
		return
	}
	blocks := list.Blocks()
	factor := rate // by which the view will have grown after a lap
	for done := 0; done < len(blocks) && factor < aheadMost; done += aheadBlocks {
		factor = min(factor*rate, aheadMost)
	}
	if !f.zooming(seen) {
		if float32(space.Shown)*factor*factor < aheadAbove {
			return
		}
		seen.Keep = spatial.Nowhere
	}
	seen.GrewAt = f.frame
	if !seen.Keep.Covers(magnified(needed, factor)) {
		startLap(space, needed, min(factor*factor, aheadMost*1.5), list.Len())
	}
	share := aheadBlocks
	if queried { // the frame has had work of that kind already
		share /= 2
	}
	for end := min(seen.Ahead+share, len(blocks)); seen.Ahead < end; seen.Ahead++ {
		for _, slot := range blocks[seen.Ahead].Slots() {
			if !scene.Shown.Has(slot) && scene.PlainSprite(slot) && seen.Keep.Overlaps(scene.Box(slot)) {
				scene.Show(slot)
			}
		}
	}
}

// startLap heads for a view that is larger by a factor, or for all of a space if that would be half of it.
func startLap(space *graph.Space, view spatial.Box, factor float32, children int) {
	seen := &space.Seen
	if seen.Keep.Empty() {
		seen.Density = float32(space.Shown) / (view.Side() * view.Side())
	}
	seen.Keep, seen.Ahead = seen.Keep.Union(magnified(view, factor)), 0
	expected := seen.Density * seen.Keep.Side() * seen.Keep.Side()
	if 2*expected >= float32(children) {
		seen.Keep, expected = spatial.Everywhere, float32(children)
	}
	seen.Expected = int(expected)
}

func magnified(box spatial.Box, factor float32) spatial.Box {
	return box.Pad(box.Side() * (factor - 1) / 2)
}

func (f *Finder) zooming(seen *graph.Seen) bool {
	return seen.GrewAt != 0 && f.frame-seen.GrewAt < zoomRest
}
