package record

import (
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/bitset"
)

// culler leaves out of a group's draw order what is far from every view. A culled item is walked
// like a hidden one, so only the spans in which something came or went are built again. The regions
// reach well past the views, so that a pan changes nothing in most frames.
type culler struct {
	unsampled, sampledOf int // frames of movement since the last sample, and the items then

	culling    bool
	shown      bitset.Set // while culling, the items that are not culled
	shownCount int
	grid       grid
	loose      bitset.Set // items that changed since the grid was made
	churn      int        // changes since the regions last shifted
	extent     geom.Rect  // of all items, if known
	hasExtent  bool
}

// cullAbove is the size below which a group is drawn or skipped as a whole.
const cullAbove = 256

var everywhere = geom.R(-1e30, -1e30, 2e30, 2e30)

// bounds returns the bounds of a slot's item, and false if it has none.
func (r *Recorder) bounds(slot uint32) (geom.Rect, bool) {
	switch it := &r.items[slot]; it.kind {
	case spriteItem:
		return r.store.Records[it.index].Bounds(), true
	case contentItem:
		v := r.contents.list[it.index]
		if bounds, known := r.store.PartBounds(&v.Part); known && v.drawing == nil {
			return bounds, true
		}
		return everywhere, true
	}
	return geom.Rect{}, false
}

func (r *Recorder) near(bounds geom.Rect) bool {
	for _, region := range r.View.Regions {
		if region.Overlaps(bounds) {
			return true
		}
	}
	return false
}

// cull runs after packing, while the group still knows what moved.
func (r *Recorder) cull() {
	g := r.group
	if r.churn += r.moved; r.moved > 0 && !r.culling {
		r.hasExtent = false
	}
	switch {
	case r.stage.config.NoCulling:
	case r.drawn < cullAbove:
		r.stopCulling()
		if r.moved == 0 && !r.hasExtent {
			r.extent, r.hasExtent = geom.Rect{}, true
			for slot := range r.items {
				bounds, _ := r.bounds(uint32(slot))
				r.extent = r.extent.Union(bounds)
			}
		}
	case !r.culling:
		if r.dueForSample() && r.mostlyAway() {
			r.culling, r.churn, r.extent, r.hasExtent = true, 0, geom.Rect{}, true
			r.grid.forget()
			r.testAll()
			r.index()
			r.rebuildAll()
		}
	default:
		if r.moved > 0 {
			for slot := range g.Moved.All() {
				r.loose.Add(slot)
				r.test(slot)
			}
		}
		if r.View.Shifted {
			r.retest()
		}
		if r.shownCount > r.drawn*3/4 {
			r.stopCulling()
		}
	}
}

// dueForSample reports whether the regions have shifted, or it is a while since things began to move.
func (r *Recorder) dueForSample() bool {
	const frames = 16
	if r.moved > 0 || r.unsampled > 0 {
		r.unsampled++
	}
	if r.View.Shifted || r.unsampled > frames || r.drawn > 2*r.sampledOf {
		r.unsampled, r.sampledOf = 0, r.drawn
		return true
	}
	return false
}

// mostlyAway looks at a sample of the items, and reports whether half are far from the views.
func (r *Recorder) mostlyAway() bool {
	const samples, golden = 64, 0x9e3779b9
	away := 0
	for i := range uint32(samples) {
		if bounds, ok := r.bounds(uint32(uint64(i*golden) * uint64(len(r.items)) >> 32)); ok && r.near(bounds) {
			away--
		} else if ok {
			away++
		}
	}
	return away > 0
}

func (r *Recorder) stopCulling() {
	if !r.culling {
		return
	}
	for slot := range r.items {
		r.items[slot].culled = false
	}
	clear(r.shown)
	r.culling, r.shownCount, r.hasExtent, r.grid = false, 0, false, grid{}
	r.rebuildAll()
}

// test culls a slot's item, or brings it back.
func (r *Recorder) test(slot uint32) {
	bounds, ok := r.bounds(slot)
	near := ok && r.near(bounds)
	if !r.extent.Covers(bounds) {
		r.extent = r.extent.Union(bounds.Pad(1, 1))
	}
	if was := r.shown.Has(slot); near && !was {
		r.shown.Add(slot)
		r.shownCount++
	} else if was && !near {
		r.shown.Remove(slot)
		r.shownCount--
	}
	if it := &r.items[slot]; ok && it.culled == near {
		it.culled = !near
		r.group.TouchSlot(slot)
	}
}

func (r *Recorder) testAll() {
	for slot := range r.items {
		r.test(uint32(slot))
	}
}

// retest follows a shift of the regions. It looks only at what was or may now be near, unless so
// much is moving that no grid would stay true.
func (r *Recorder) retest() {
	churn := r.churn
	if r.churn = 0; r.shownCount == 0 && !r.near(r.reach()) {
		return
	}
	if !r.grid.suits(r.View.Regions) || r.loose.Count() > r.drawn/8 {
		if r.testAll(); churn < r.drawn/8 {
			r.index()
		}
		return
	}
	for _, set := range [...]bitset.Set{r.shown, r.loose} {
		for slot := range set.All() {
			r.test(slot)
		}
	}
	for slot := range r.grid.around(r.View.Regions) {
		r.test(slot)
	}
}

func (r *Recorder) index() {
	clear(r.loose)
	r.grid.fill(r.View.Regions, len(r.items), r.bounds)
}

// OffScreen reports whether all of the group's own items are known to miss a rectangle of its space.
func (r *Recorder) OffScreen(view geom.Rect) bool { return r.hasExtent && !r.reach().Overlaps(view) }

// reach returns the extent, and what float32 may have lost of it if one item is very far off.
func (r *Recorder) reach() geom.Rect { return r.extent.Pad(r.extent.W/1e6, r.extent.H/1e6) }
