package tiles

import (
	"cmp"
	"image"
	"iter"
	"math/bits"
	"slices"

	"github.com/warren2d/warren/geom"
)

// A chunk is side places of side lines. One line of a chunk is a strip.
const (
	sideBits = 5
	side     = 1 << sideBits
)

type chunk struct {
	cells  [side][side]uint32
	filled [side]uint32 // a bit for each cell
	stamps [side]uint64 // when each strip last changed
	count  int
	at     image.Point

	bounds   geom.Rect // of its cells' boxes, when it was last measured
	reshaped bool      // cells were filled or emptied since
}

// Store holds cells by spot. Only chunks with something in them take memory.
type Store struct {
	found []*chunk // the scratch memory of Strips

	Count int    // of filled cells
	Edits uint64 // rises with each change
	// Measured counts the chunks that Bounds has looked at.
	Measured int

	chunks map[image.Point]*chunk
	last   *chunk // the one that was last written, at lastAt
	lastAt image.Point
	spare  *chunk

	bounds   geom.Rect // zero if not known
	reshaped []*chunk
}

func chunkOf(spot image.Point) image.Point { return image.Pt(spot.X>>sideBits, spot.Y>>sideBits) }

// Get returns a cell, or 0.
func (s *Store) Get(spot image.Point) uint32 {
	c := s.chunks[chunkOf(spot)]
	if c != nil {
		return c.cells[spot.Y&(side-1)][spot.X&(side-1)]
	}
	return 0
}

// Set writes a cell. 0 empties it.
func (s *Store) Set(spot image.Point, cell uint32) {
	at, c := chunkOf(spot), s.last
	if c == nil || at != s.lastAt {
		c = s.chunks[at]
		if c == nil && cell == 0 {
			return
		}
		if c == nil {
			c = s.add(at)
		}
		s.last, s.lastAt = c, at
	}
	place, line := spot.X&(side-1), spot.Y&(side-1)
	old := c.cells[line][place]
	if old == cell {
		return
	}
	s.Edits++
	c.cells[line][place], c.stamps[line] = cell, s.Edits
	if old != 0 && cell != 0 {
		return
	}
	c.filled[line] ^= 1 << place
	if !c.reshaped {
		c.reshaped, s.reshaped = true, append(s.reshaped, c)
	}
	change := 1
	if cell == 0 {
		change = -1
	}
	c.count, s.Count = c.count+change, s.Count+change
	if c.count == 0 {
		delete(s.chunks, at)
		s.last, s.spare = nil, c
	}
	if len(s.reshaped) > 2*len(s.chunks)+16 { // nobody asks for the bounds, and emptied chunks pile up
		s.reshaped = slices.DeleteFunc(s.reshaped, func(c *chunk) bool { return c.count == 0 && c != s.spare })
		s.bounds = geom.Rect{}
	}
}

func (s *Store) add(at image.Point) *chunk {
	if s.chunks == nil {
		s.chunks = map[image.Point]*chunk{}
	}
	c := s.spare
	s.spare = nil
	if c == nil {
		c = new(chunk)
	}
	c.at, s.chunks[at] = at, c
	return c
}

// Clear empties every cell.
func (s *Store) Clear() { *s = Store{Edits: s.Edits + 1} }

// Bounds returns the bounds of the filled cells' boxes. It looks at the chunks in which cells were
// filled or emptied, and at the rest only if one of those has drawn back from an edge.
func (s *Store) Bounds(g *Grid) geom.Rect {
	known := s.bounds != geom.Rect{}
	for _, c := range s.reshaped {
		old := c.bounds
		c.measure(g)
		known = known && !drewBack(old, c.bounds, s.bounds)
		s.bounds = s.bounds.Union(c.bounds)
	}
	s.Measured += len(s.reshaped)
	clear(s.reshaped)
	s.reshaped = s.reshaped[:0]
	if !known {
		s.bounds = geom.Rect{}
		for _, c := range s.chunks {
			s.bounds = s.bounds.Union(c.bounds)
		}
		s.Measured += len(s.chunks)
	}
	return s.bounds
}

// drewBack reports whether a part of some bounds lay on one of their edges, and no longer does.
func drewBack(old, now, all geom.Rect) bool {
	if old == (geom.Rect{}) {
		return false
	}
	inner, gone := all.Pad(-all.W*1e-6, -all.H*1e-6), now == geom.Rect{} // for the rounding of float32
	return old.X <= inner.X && (gone || now.X > old.X) || old.Right() >= inner.Right() && (gone || now.Right() < old.Right()) ||
		old.Y <= inner.Y && (gone || now.Y > old.Y) || old.Bottom() >= inner.Bottom() && (gone || now.Bottom() < old.Bottom())
}

func (c *chunk) measure(g *Grid) {
	origin := c.at.Mul(side)
	c.bounds, c.reshaped = geom.Rect{}, false
	for line, filled := range c.filled {
		if filled != 0 {
			first := g.Cell(origin.X+bits.TrailingZeros32(filled), origin.Y+line)
			last := g.Cell(origin.X+bits.Len32(filled)-1, origin.Y+line)
			c.bounds = c.bounds.Union(g.Box(first)).Union(g.Box(last))
		}
	}
}

// Strip is a run of a line: the unit that is culled and packed.
type Strip struct {
	First image.Point // the spot of its first cell
	chunk *chunk
}

// Compare orders strips as they are drawn.
func Compare(a, b image.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) }

// Len returns the number of filled cells.
func (s Strip) Len() int { return bits.OnesCount32(s.chunk.filled[s.First.Y&(side-1)]) }

// Stamp returns a number that changes with the strip's cells.
func (s Strip) Stamp() uint64 { return s.chunk.stamps[s.First.Y&(side-1)] }

// Cells yields the column and row of each filled cell, and its content, in draw order.
func (s Strip) Cells(g *Grid) iter.Seq2[image.Point, uint32] {
	return func(yield func(image.Point, uint32) bool) {
		for place, cell := range &s.chunk.cells[s.First.Y&(side-1)] {
			if cell != 0 && !yield(g.Cell(s.First.X+place, s.First.Y), cell) {
				return
			}
		}
	}
}

// Everywhere is the window that holds every spot.
var Everywhere = image.Rect(-4*Limit, -4*Limit, 4*Limit, 4*Limit)

// Strips returns the strips that have cells and touch any of the windows, in draw order, in the
// memory of buffer. Its time follows the windows or the store, whichever is smaller.
func (s *Store) Strips(buffer []Strip, windows ...image.Rectangle) []Strip {
	strips, chunks := buffer[:0], s.chunksIn(windows)
	for len(chunks) > 0 {
		row := 1
		for row < len(chunks) && chunks[row].at.Y == chunks[0].at.Y {
			row++
		}
		for line := range side {
			for _, c := range chunks[:row] {
				first := image.Pt(c.at.X*side, c.at.Y*side+line)
				area := image.Rect(first.X, first.Y, first.X+side, first.Y+1)
				if c.filled[line] != 0 && slices.ContainsFunc(windows, area.Overlaps) {
					strips = append(strips, Strip{first, c})
				}
			}
		}
		chunks = chunks[row:]
	}
	clear(s.found)
	return strips
}

// chunksIn returns the chunks that touch any of the windows, row by row.
func (s *Store) chunksIn(windows []image.Rectangle) []*chunk {
	found := s.found[:0]
	for _, window := range windows {
		span := image.Rectangle{chunkOf(window.Min), chunkOf(window.Max.Add(image.Pt(side-1, side-1)))}
		if int64(span.Dx())*int64(span.Dy()) > int64(len(s.chunks)) {
			for at, c := range s.chunks {
				if at.In(span) {
					found = append(found, c)
				}
			}
			continue
		}
		for i := range span.Dx() * span.Dy() {
			c := s.chunks[span.Min.Add(image.Pt(i%span.Dx(), i/span.Dx()))]
			if c != nil {
				found = append(found, c)
			}
		}
	}
	slices.SortFunc(found, func(a, b *chunk) int { return Compare(a.at, b.at) })
	s.found = slices.Compact(found)
	return s.found
}
