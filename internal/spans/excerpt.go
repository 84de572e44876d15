package spans

import "github.com/warren2d/warren/instructions"

// Excerpt is a copy of part of a span whose elements are all alike, which can be added as one. A sort
// has excerpts read in no order, so a short one lies within a cache line.
type Excerpt struct {
	count, cells int32
	short        [8]uint32
	long         *[]uint32
}

// Copy makes an excerpt of what was added after a mark, and reports whether there is any, and it is all alike.
func (s *Span) Copy(x *Excerpt, from Mark) bool {
	entries := s.entries[from.entry:]
	if len(entries) == 0 {
		return false
	}
	run := &s.Runs[len(s.Runs)-1]
	if run.Start.entry > from.entry || run.Instruction.Kind != instructions.None {
		return false
	}
	if len(s.Runs) > 1 && run.Start == from && s.Runs[len(s.Runs)-2].Start == from {
		return false // an instruction lies at the mark, perhaps after it
	}
	x.count, x.cells = int32(len(entries)), int32(s.cells)-from.Cell
	if copy(x.short[:], entries) < len(entries) {
		if x.long == nil {
			x.long = new([]uint32)
		}
		*x.long = append((*x.long)[:0], entries...)
	}
	return true
}

// AddExcerpt appends an excerpt that is like the element before it.
func (s *Span) AddExcerpt(x *Excerpt) {
	s.cells += int(x.cells)
	at := len(s.entries)
	switch {
	case int(x.count) > len(x.short):
		s.entries = append(s.entries, *x.long...)
	case at+len(x.short) <= cap(s.entries): // a copy of a fixed size takes no call and no loop
		short := x.short
		*(*[len(short)]uint32)(s.entries[at : at+len(short)]) = short
		s.entries = s.entries[:at+int(x.count)]
	default:
		s.entries = append(s.entries, x.short[:x.count]...)
	}
}
