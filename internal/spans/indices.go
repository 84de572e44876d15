package spans

import (
	"math"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/jobs"
)

const cellBytes = 4 * Cell

// staging is the part of the index buffer that is about to be uploaded. The whole buffer exists
// only on the GPU; spans hold it in a sixth of the space.
type staging struct {
	writes  []write
	ranges  []adaptor.Range
	indices []uint32
	spare   []interval
	blank   uint32 // the index for blanks before the span being planned
}

// write is a span, or blank cells if that is nil, and its first cell among the staged indices.
type write struct {
	span  *Span
	first int
	cells int
	blank uint32
}

// IndexBytes returns the size that the index buffer needs.
func (l *Layout) IndexBytes() int {
	if len(l.spans) == 0 {
		return 0
	}
	last := l.spans[len(l.spans)-1]
	return cellBytes * max(last.offset+last.cells, l.Expected)
}

// Stage writes out the indices that bring the index buffer up to date, or that fill a new one.
func (l *Layout) Stage(w *jobs.Worker, newBuffer bool) {
	const grain = 256 // spans, which take about as long as waking a worker
	l.plan(newBuffer)
	size := Cell * l.staged.cells()
	l.staged.indices = slices.Grow(l.staged.indices[:0], size)[:size]
	w.For(len(l.staged.writes), grain, &l.staged)
}

func (l *Layout) plan(newBuffer bool) {
	if !l.thin && slices.ContainsFunc(l.spans, func(s *Span) bool { return s.thin }) {
		l.thin, newBuffer = true, true
	}
	if newBuffer {
		l.filled, l.extent = l.filled[:0], 0
	}
	staged := &l.staged
	staged.writes, staged.ranges = staged.writes[:0], staged.ranges[:0]
	// What is undefined counts as filled, which also keeps the list from running out.
	stale, filled := append(l.filled, interval{l.extent, math.MaxInt}), staged.spare[:0]
	staged.spare = stale[:0]
	end := 0
	for _, s := range l.spans {
		if s.cells == 0 {
			continue
		}
		staged.blank = 0
		if !l.thin && (s.changed || newBuffer || stale[0].first < s.offset) {
			staged.blank = s.firstIndex()
		}
		// The gap before the span must be blank, wherever it was not.
		for ; stale[0].first < s.offset; stale = stale[1:] {
			staged.add(nil, max(stale[0].first, end), min(stale[0].end, s.offset), end)
			if stale[0].end > s.offset {
				break
			}
		}
		if s.changed || newBuffer {
			staged.add(s, s.offset, s.offset+s.cells, end)
		}
		end, s.changed = s.offset+s.cells, false
		filled = append(filled, interval{s.offset, end})
	}
	l.filled, l.extent = filled, end
}

func (st *staging) cells() int {
	if len(st.writes) == 0 {
		return 0
	}
	last := st.writes[len(st.writes)-1]
	return last.first + last.cells
}

// add plans a write of the cells from first up to end. Those from blankFrom up to first are blank,
// so a range that reaches them can be carried across a short gap.
func (st *staging) add(s *Span, first, end, blankFrom int) {
	const shortGap = 32
	if end <= first {
		return
	}
	if len(st.ranges) > 0 {
		open := &st.ranges[len(st.ranges)-1]
		reached := (open.Offset + open.Size) / cellBytes
		if reached >= blankFrom && first-reached <= shortGap {
			if first > reached {
				st.writes = append(st.writes, write{nil, st.cells(), first - reached, st.blank})
			}
			st.writes = append(st.writes, write{s, st.cells(), end - first, st.blank})
			open.Size = end*cellBytes - open.Offset
			return
		}
	}
	st.writes = append(st.writes, write{s, st.cells(), end - first, st.blank})
	st.ranges = append(st.ranges, adaptor.Range{Offset: first * cellBytes, Size: (end - first) * cellBytes})
}

// Run carries out some of the planned writes, on a worker.
func (st *staging) Run(_ *jobs.Worker, first, end int) {
	for _, w := range st.writes[first:end] {
		out := st.indices[Cell*w.first:][:Cell*w.cells]
		if w.span == nil {
			for i := range out {
				out[i] = w.blank
			}
		} else {
			w.span.expand(out)
		}
	}
}

// TakeIndices returns the ranges to upload and their bytes, which are valid until the next Stage.
func (l *Layout) TakeIndices() ([]adaptor.Range, []byte) {
	staged := &l.staged
	ranges := staged.ranges
	clear(staged.writes)
	staged.writes, staged.ranges = staged.writes[:0], staged.ranges[:0]
	if len(ranges) == 0 {
		return nil, nil
	}
	return ranges, gpulayout.Bytes(staged.indices)
}

// Trim lets go of staging memory that the last build did not need, or all of it.
func (l *Layout) Trim(all bool) {
	indices := l.staged.indices
	if cap(indices) > 1<<14 && (all || len(indices) < cap(indices)/16) {
		l.staged.indices = nil
	}
}
