package packing

import (
	"iter"
	"slices"

	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/internal/spatial"
)

// Part is what was packed in one go: its place among the records, and how to index them.
// The zero value is empty.
type Part struct {
	first     uint32
	count     int
	pieces    []piece
	indices   []uint32
	frames    []uint32 // each counts the part as a user
	positions uint32   // their first record, if the part is deformed
	hasQuads  bool
	strided   bool // it has records of attributes
	custom    bool // some of them are a batcher.Custom's
	unbounded bool // a shader moves its vertices
}

// piece is an element, relative to its part.
type piece struct {
	spans.State
	frame               uint32 // any of those that it uses, as they have one key
	fullShader, indexed bool
	first, count        int // indices if indexed, else quads
}

// End makes what was packed since Begin the content of a part, in place if it fits. It reports
// whether the span that holds the part must be built again.
func (d *Draft) End(part *Part) (reshaped bool) {
	store, draft := d.store, &d.part
	d.closePiece()
	first := part.first
	if bent := store.onlyBent(part, d.records); bent && part.positions != 0 {
		positions := store.positionsOf(part)
		for i := range positions {
			positions[i][0], positions[i][1] = d.records[i].Position()
		}
		store.Touch(part.positions, part.positionRecords())
		store.Bend(part)
	} else {
		store.undeform(part)
		part.first = store.Resize(first, part.count, len(d.records))
		part.count = copy(store.Records[part.first:], d.records)
		part.hasQuads, part.strided = draft.hasQuads, draft.strided
		store.Touch(part.first, part.count)
		if bent {
			store.Bend(part)
		}
	}
	reshaped = first != part.first || !slices.Equal(part.indices, draft.indices) || !slices.EqualFunc(part.pieces, draft.pieces, store.samePiece)

	for _, frame := range part.frames {
		store.Release(frame)
	}
	for _, frame := range draft.frames {
		store.Frames[frame].drafted = false
	}
	part.frames = append(part.frames[:0], draft.frames...)
	part.pieces = append(part.pieces[:0], draft.pieces...)
	part.unbounded, part.custom = draft.unbounded, draft.custom
	if reshaped {
		part.indices = append(part.indices[:0], draft.indices...)
	}
	d.Abandon()
	return reshaped
}

// Abandon ends a draft that was given nothing. It keeps no scene alive, and no peak of memory.
func (d *Draft) Abandon() {
	d.store, d.paint, d.setting = nil, Paint{}, Setting{}
	if cap(d.records) > 1<<16 && len(d.records) < cap(d.records)/8 {
		d.records = nil
	}
}

// samePiece reports whether two pieces give the same element.
func (s *Store) samePiece(old, now piece) bool {
	key := s.Frames[now.frame].Key
	sameKey := old.frame == now.frame || key != 0 && key == s.Frames[old.frame].Key
	old.frame = now.frame
	return sameKey && old == now
}

// Discard empties a part.
func (s *Store) Discard(part *Part) {
	s.undeform(part)
	s.Free(part.first, part.count)
	for _, frame := range part.frames {
		s.Release(frame)
	}
	clear(part.pieces)
	*part = Part{pieces: part.pieces[:0], indices: part.indices[:0], frames: part.frames[:0]}
}

// RecordsOf returns a part's records. The slice is valid until the store next grows.
func (s *Store) RecordsOf(part *Part) []gpulayout.Record { return s.Records[part.first:][:part.count] }

// TouchPart marks a part's records from first up to end for upload.
func (s *Store) TouchPart(part *Part, first, end int) { s.Touch(part.first+uint32(first), end-first) }

// maxPartFrames bounds the frames that Repaint has a part hold on to.
const maxPartFrames = 512

// Repaint points one of a part's records at another frame. It reports false if that could need
// another batch, or the part has been through too many frames.
func (s *Store) Repaint(part *Part, index int, paint Paint) bool {
	at := int(part.first) + index
	ref := s.Records[at].Ref
	old := slices.IndexFunc(part.frames, func(i uint32) bool { return s.Frames[i].Ref.Index() == ref.Index() })
	if old < 0 || len(part.frames) >= maxPartFrames {
		return false
	}
	space := s.Frames[part.frames[old]].link
	frame := s.find(paint, space, s.Frames[part.frames[old]].shaded)
	if !sharesKey(&s.Frames[part.frames[old]], &s.Frames[frame]) {
		return false
	}
	if !slices.Contains(part.frames, frame) {
		s.Frames[frame].inParts = true
		part.frames = append(part.frames, s.hold(frame))
	}
	s.Records[at].Ref = ref&^gpulayout.IndexMask | s.Frames[frame].Ref
	return true
}

// Elements yields a part's elements, filling in e. Its frames must have been resolved.
func (s *Store) Elements(part *Part, e *spans.Element) iter.Seq[*spans.Element] {
	return func(yield func(*spans.Element) bool) {
		for i := range part.pieces {
			piece := &part.pieces[i]
			e.State, e.Key, e.FullShader = piece.State, s.Frames[piece.frame].Key, piece.fullShader
			if piece.indexed {
				e.First, e.Quads, e.Indices = part.first, 0, part.indices[piece.first:][:piece.count]
			} else {
				e.First, e.Quads, e.Indices = part.first+uint32(piece.first), piece.count, nil
			}
			if !yield(e) {
				return
			}
		}
	}
}

// Box returns a box around what a part draws, in its space. It visits every quad and index.
func (s *Store) Box(part *Part) spatial.Box {
	box := spatial.Nowhere
	for _, piece := range part.pieces {
		for i := piece.first; i < piece.first+piece.count; i++ {
			record := part.first + uint32(i)
			if piece.indexed {
				if part.indices[i] == spans.Padding {
					continue
				}
				record = part.first + part.indices[i]>>gpulayout.CornerBits
			}
			if s.Records[record].Ref != 0 {
				box = box.Union(spatial.BoxOf(gpulayout.LocalBounds(s.Records, record)))
			}
		}
	}
	return box
}

// Unbounded reports whether only the GPU can tell where a part is drawn.
func (p *Part) Unbounded() bool { return p.unbounded }

// Outdated reports whether a part has a frame that is Outdated.
func (s *Store) Outdated(part *Part) bool {
	return slices.ContainsFunc(part.frames, func(i uint32) bool { return s.Frames[i].Outdated })
}
