package spans

// Layout gives each span a place in the index buffer, in draw order, with a little blank space
// after it. A span that changes is rewritten where it is; one that outgrows its space pushes only
// as many neighbours as it must; and space left by removals is swept out a few spans at a time.
// The zero value is empty.
type Layout struct {
	Expected int // quads that it is about to grow to, for which the buffer is sized now, while that is cheap

	spans   []*Span
	count   uint64     // of layouts so far
	filled  []interval // the cells that are not blank, as the GPU has them or will after the upload
	extent  int        // cells from here on are undefined
	sweepAt int        // the cell that compaction has reached, or 0 if none is under way
	thin    bool       // some span has had lines or points, so blanks are zeros
	staged  staging
}

type interval struct{ first, end int }

// Reset begins a new list of spans.
func (l *Layout) Reset() {
	clear(l.spans)
	l.spans = l.spans[:0]
}

// Append adds the next span of the draw order. If it is unchanged, that costs next to nothing.
func (l *Layout) Append(s *Span) {
	if len(s.Runs) > 0 {
		l.spans = append(l.spans, s)
	}
}

// Spans returns the spans in draw order. None is empty.
func (l *Layout) Spans() []*Span { return l.spans }

// slack returns the blank cells that a span of a size is given. The GPU runs blank cells through
// the vertex shader, so this is also the share of its work that is wasted.
func slack(cells int) int { return cells / 16 }

// sweepCells is how much compaction an edit pays for, besides half of what it changed itself.
const sweepCells = 512

// Place gives the spans their places. Those that changed or moved are then in the next Plan.
func (l *Layout) Place() {
	budget := sweepCells + l.chooseCompaction()/2
	end, gap := 0, 0 // of the last span that has its place, and the slack that it wants
	for i := 0; i < len(l.spans); {
		s := l.spans[i]
		if l.sweepAt > 0 && budget > 0 && l.keeps(s, end) && s.offset >= l.sweepAt {
			l.sweepAt = s.offset + 1
			if s.offset > end+gap {
				s.offset, s.changed = end+gap, true
				budget -= s.cells
			}
		}
		if l.keeps(s, end) && !l.outgrown(i) {
			i++
		} else {
			i = l.spread(i, end, gap)
		}
		last := l.spans[i-1]
		end, gap = last.offset+last.cells, slack(last.cells)
	}
	if budget > 0 {
		l.sweepAt = 0 // it reached the end
	}
	l.count++
	for _, s := range l.spans {
		s.laidOut = l.count
	}
}

// chooseCompaction decides what to do about blank space, and returns the cells that changed. All is
// laid out anew if half of the buffer is blank, or if most of it is about to be written anyway.
// With a fifth blank, a sweep starts. Tiny buffers are left alone.
func (l *Layout) chooseCompaction() (changed int) {
	const tiny = 64
	content := 0
	for _, s := range l.spans {
		content += s.cells
		if s.changed {
			changed += s.cells
		}
	}
	blank := l.extent - content - tiny
	if blank > content || changed > content*3/4 && blank > content/8 {
		l.count++ // no span keeps its place
		l.sweepAt = 0
	} else if l.sweepAt == 0 && blank > content/4 {
		l.sweepAt = 1
	}
	return changed
}

// keeps reports whether a span has a place, and one that is not before a cell.
func (l *Layout) keeps(s *Span, cell int) bool {
	return s.laidOut == l.count && l.count > 0 && s.offset >= cell
}

// outgrown reports whether a span reaches into the place of the next.
func (l *Layout) outgrown(i int) bool {
	if i+1 == len(l.spans) {
		return false
	}
	s, next := l.spans[i], l.spans[i+1]
	return next.laidOut == l.count && next.offset < s.offset+s.cells
}

// spread places the spans from first on, up to one that can stay where it is, and returns that one's
// index. The span before them ends at start, and wants a gap after it.
func (l *Layout) spread(first, start, gap int) int {
	head := l.spans[first]
	if l.keeps(head, start) {
		start = min(head.offset, start+gap)
	}
	next, cells, spare := l.findRoom(first, start)

	// A head that grew, or that was inserted and pushed several others, is where the edits are. Half
	// of the spare room goes behind it, and the rest is shared out by size.
	behindHead := 0
	if l.keeps(head, 0) || first > 0 && next-first > 2 {
		behindHead = spare / 2
	}
	before := 0
	for _, s := range l.spans[first:next] {
		offset := start + before + (spare-behindHead)*before/max(cells, 1)
		if s != head {
			offset += behindHead
		}
		s.changed = s.changed || !l.keeps(s, 0) || s.offset != offset
		s.offset = offset
		before += s.cells
	}
	return next
}

// findRoom returns the first span after first that need not move if those before it are placed from
// start on, with their cells and the room that they have to spare. Spans that are pushed must be left
// half of their slack, or the next edit would push them all again.
func (l *Layout) findRoom(first, start int) (next, cells, spare int) {
	cells = l.spans[first].cells
	for next = first + 1; next < len(l.spans); next++ {
		pushed := cells - l.spans[first].cells
		s := l.spans[next]
		if l.keeps(s, start+cells+slack(pushed)/2) {
			return next, cells, min(s.offset-start-cells, slack(cells))
		}
		cells += s.cells
	}
	return next, cells, slack(cells)
}
