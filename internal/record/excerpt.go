package record

import "github.com/warren2d/warren/internal/spans"

// excerpt is what a small container in a sorted list added to the draw order when it was last walked.
// A sort then moves that as one run, and visits nothing under the container. It takes 64 bytes.
type excerpt struct {
	generation uint64 // the recorder's, or 0 if there is none
	style      style
	spans.Excerpt
}

// forgetExcerpts drops those of the containers that were touched. It runs before the walk.
func (r *Recorder) forgetExcerpts() {
	g := r.group
	if g.HasSorted && len(r.excerpts) < len(g.Branches) {
		r.excerpts = append(r.excerpts, make([]excerpt, len(g.Branches)-len(r.excerpts))...)
	}
	r.dense = len(r.excerpts) > 0 && 4*g.Special.CountShared(g.Shown) > max(len(r.excerpts), 4096)
	if len(r.excerpts) > 0 {
		for slot := range g.Touched.Shared(g.Special) {
			r.excerpts[g.Pose[slot].Branch].generation = 0
		}
	}
	clear(g.Touched)
}

// unit is node for a container that keeps an excerpt.
func (w *walker) unit(slot uint32, x *excerpt) {
	if x.generation != w.r.generation {
		span, from := w.span, w.span.End()
		runs := len(span.Runs)
		w.node(slot)
		if w.span != span || len(span.Runs) > runs+1 || w.last == 0 {
			return
		}
		if span.Copy(&x.Excerpt, from) {
			x.generation, x.style = w.r.generation, w.last
		}
		return
	}
	if x.style != w.last {
		w.element = x.style.element(slot)
		w.r.Pipe.AddToBatch(w.span, &w.element)
		w.last = x.style
	}
	w.span.AddExcerpt(&x.Excerpt)
}

// prefetch reads the excerpts of some slots. They lie all over memory, and a loop this short waits for
// many at once.
func (w *walker) prefetch(slots []uint32) {
	special, poses, excerpts, sum := w.r.group.Special, w.r.group.Pose, w.r.excerpts, uint64(0)
	for _, slot := range slots {
		if special.Has(slot) {
			sum += excerpts[poses[slot].Branch].generation
		}
	}
	w.prefetched = sum
}
