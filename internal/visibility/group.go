package visibility

import (
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/effects"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/record"
)

// Group is what a renderer keeps of a render group. The graph holds it, so it goes when the scene does.
type Group struct {
	Scene    *graph.Group
	Recorder *record.Recorder
	Cache    effects.Cache

	finder     *Finder
	search     uint64 // the last that found it
	cache      cacheUse
	edits      uint64 // of textures, when it was last found
	unfinished bool   // a frame has begun to record it, and may have ended in a panic
	views      []view // this frame's, and recent ones on other targets
}

// Release gives the group's GPU memory back in the next frame.
func (g *Group) Release() {
	g.Recorder.Release()
	g.Cache.Release()
}

// view is one way in which a group is seen.
type view struct {
	matrix     graph.Matrix // to the logical pixels of the target
	faded      bool
	clip       geom.Rect
	resolution float32
	target     adaptor.Texture
	search     uint64
}

// viewLife is the number of drawings for which a view on another target still counts, so that a
// group that is drawn into a minimap and onto the screen is not culled anew for each.
const viewLife = 8

// forgetViews starts a frame's list of views.
func (g *Group) forgetViews(target adaptor.Texture) {
	g.views = slices.DeleteFunc(g.views, func(v view) bool { return v.target == target || g.search-v.search > viewLife })
}

// summarize tells the recorder how the group is seen, with each view widened by a margin. It returns
// the scratch memory that it is given.
func (g *Group) summarize(margin float32, needed []geom.Rect) []geom.Rect {
	out, scale, faded := &g.Recorder.View, float32(0), false
	for _, v := range g.views {
		toGroup := v.matrix.Invert().Affine()
		if !toGroup.Finite() {
			continue
		}
		pad := margin + 2/v.resolution
		needed = append(needed, toGroup.ApplyRect(v.clip.Pad(pad, pad)))
		if v.search == g.search { // the picture must not depend on earlier ones
			scale = max(scale, v.resolution*v.matrix.Affine().Stretch())
			faded = faded || v.faded
		}
	}
	out.Shifted = !fits(out.Regions, needed)
	if out.Shifted {
		out.Regions = out.Regions[:0]
		for _, rect := range needed {
			pad := max(rect.W, rect.H) / 8
			out.Regions = append(out.Regions, rect.Pad(pad, pad))
		}
	}
	out.Rescaled = scale > out.Scale*1.001 || scale < out.Scale/1.001 || faded != out.Faded
	if out.Rescaled {
		out.Scale, out.Faded = scale, faded
	}
	return needed[:0]
}

// fits reports whether the regions cover what is needed, and not much more.
func fits(regions, needed []geom.Rect) bool {
	area := func(rects []geom.Rect) (sum float32) {
		for _, r := range rects {
			sum += max(r.W, r.H) * max(r.W, r.H)
		}
		return sum
	}
	for _, rect := range needed {
		if !slices.ContainsFunc(regions, func(region geom.Rect) bool { return region.Covers(rect) }) {
			return false
		}
	}
	return len(needed) == 0 || area(regions) <= 4*area(needed)
}
