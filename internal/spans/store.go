// Package spans holds a render group's two buffers as the CPU sees them: the store of records, and
// the draw order, cut into spans that each have a place in the index buffer.
//
// Nothing here is shared, so separate groups work on separate goroutines.
package spans

import (
	"math/bits"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/bitset"
	"github.com/warren2d/warren/internal/gpulayout"
)

// Store holds records in the places that they have on the GPU. A record keeps its place for as
// long as it exists; order lives in the indices. Record 0 is always blank.
type Store struct {
	Records []gpulayout.Record
	Dirty   bitset.Set // the records to upload
	Changed bool       // whether there are any

	free  [][]uint32 // by size class
	freed int
}

// class rounds a count up to one of 1, 2, 3, 4, 6, 8, 12, ..., so that content which changes size
// a little keeps its place, and what is freed fits something else.
func class(count int) (index, room int) {
	if count <= 2 {
		return count - 1, count
	}
	shift := bits.Len(uint(count-1)) - 2
	steps := (count-1)>>shift + 1 // 3 or 4
	return 2*shift + steps - 1, steps << shift
}

// Reserve makes room for so many more records at once.
func (s *Store) Reserve(count int) { s.Records = slices.Grow(s.Records, count) }

// Allocate returns the first of count consecutive records.
func (s *Store) Allocate(count int) uint32 {
	index, room := class(count)
	if index < len(s.free) && len(s.free[index]) > 0 {
		last := len(s.free[index]) - 1
		first := s.free[index][last]
		s.free[index], s.freed = s.free[index][:last], s.freed-room
		return first
	}
	first := max(len(s.Records), 1)
	if first == 1 {
		s.Dirty.Grow(1)
		s.Touch(0, 1)
	}
	s.Records = slices.Grow(s.Records, first+room-len(s.Records))[:first+room]
	s.Dirty.Grow(len(s.Records))
	return uint32(first)
}

// Free gives back what Allocate gave. A count of 0 is nothing.
func (s *Store) Free(first uint32, count int) {
	if count == 0 {
		return
	}
	index, room := class(count)
	for index >= len(s.free) {
		s.free = append(s.free, nil)
	}
	s.free[index] = append(s.free[index], first)
	s.freed += room
}

// Resize trades one allocation for another, unless the first has room. It keeps no contents.
func (s *Store) Resize(first uint32, from, to int) uint32 {
	if from > 0 && to > 0 {
		was, _ := class(from)
		now, _ := class(to)
		if was == now {
			return first
		}
	}
	s.Free(first, from)
	if to == 0 {
		return first
	}
	return s.Allocate(to)
}

// Wasteful reports whether most of the store is left over from a peak.
func (s *Store) Wasteful() bool { return s.freed > 7*(len(s.Records)-s.freed)+1<<15 }

// Touch marks records for upload.
func (s *Store) Touch(first uint32, count int) {
	s.Dirty.AddRange(first, first+uint32(count))
	s.Changed = true
}

// mergeGap is the most clean records that are uploaded to join two dirty ranges.
const mergeGap = 7

// TakeRanges appends the byte ranges to upload, and marks them clean.
func (s *Store) TakeRanges(ranges []adaptor.Range) []adaptor.Range {
	if !s.Changed {
		return ranges
	}
	var open adaptor.Range
	for first, end := range s.Dirty.Runs() {
		offset := int(first) * adaptor.RecordSize
		if open.Size > 0 && offset-open.Offset-open.Size > mergeGap*adaptor.RecordSize {
			ranges, open.Size = append(ranges, open), 0
		}
		if open.Size == 0 {
			open.Offset = offset
		}
		open.Size = int(end)*adaptor.RecordSize - open.Offset
	}
	clear(s.Dirty)
	s.Changed = false
	if open.Size > 0 {
		ranges = append(ranges, open)
	}
	return ranges
}

// extent gathers the bounds of records. The zero value is empty.
type extent struct {
	left, top, right, bottom float32
	started                  bool
}

// add takes in a record, unless it draws nothing.
func (e *extent) add(records []gpulayout.Record, index uint32) {
	if records[index].Ref == 0 {
		return
	}
	r := gpulayout.Bounds(records, index)
	if !e.started {
		*e = extent{r.X, r.Y, r.Right(), r.Bottom(), true}
	}
	e.left, e.top, e.right, e.bottom = min(e.left, r.X), min(e.top, r.Y), max(e.right, r.Right()), max(e.bottom, r.Bottom())
}

func (e *extent) rect() geom.Rect { return geom.R(e.left, e.top, e.right-e.left, e.bottom-e.top) }
