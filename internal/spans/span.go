package spans

import (
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// State is what the elements of a batch have in common.
type State struct {
	Shader    *shaders.Shader    // nil for Warren's own
	Generator *shaders.Generator // nil for records that are drawn as they are
	Blend     blend.Mode
	Topology  adaptor.Topology
}

// Merged returns the state in which additive elements share a draw with normal ones.
func (s State) Merged() State {
	if s.Blend == blend.Add && s.Shader == nil {
		s.Blend = blend.Normal
	}
	return s
}

// Element is something to draw with one texture: quads, or a mesh.
type Element struct {
	State
	Key        gpulayout.Key
	FullShader bool     // the basic variant cannot draw it
	Slot       uint32   // of its node, reported when it starts a batch
	First      uint32   // its first record
	Quads      int      // consecutive records, if there are no Indices
	Indices    []uint32 // relative to First's first corner, in whole cells
}

// Cell is the unit of the index buffer. Six indices are a whole number of any primitive, so blank
// cells can pad the space between spans.
//
// Some phones shade every vertex from a draw's lowest index to its highest. So among triangles a blank
// repeats a neighbour's index, which has no area. Among lines and points it is index 0, which has no colour.
const Cell = gpulayout.QuadIndices

// Padding stands in an Element's Indices for a blank.
const Padding = 1 << 31

// wholeQuad marks an entry of a span as a quad's record, which expands to a cell. The other entries
// are indices as they are.
const wholeQuad = 1 << 31

// Span is a stretch of the draw order that is built as a whole. It keeps 4 bytes for each quad.
// The zero value is empty.
type Span struct {
	Runs []Run

	// A uniform span has only one state, give or take additive blending, and few keys. A batch can
	// then take it whole, however its textures interleave.
	Uniform    bool
	Mixed      bool // it has both additive and normal elements
	FullShader bool // some element needs it
	Keys       []gpulayout.Key

	entries []uint32
	cells   int
	thin    bool // it has lines or points
	inline  struct {
		runs [1]Run
		keys [2]gpulayout.Key
	} // enough for most

	changed bool
	offset  int    // its first cell in the index buffer
	laidOut uint64 // the layout that offset is from
}

// Run is consecutive elements with the same state and key, or else one instruction.
type Run struct {
	State
	Key         gpulayout.Key
	Slot        uint32
	Start       Mark
	FullShader  bool
	Instruction instructions.Instruction
}

// Mark is a place in a span.
type Mark struct{ Cell, entry int32 }

// Reset empties the span. A new one makes room for so many quads, so that it has its memory before a
// pan brings what is culled into view.
func (s *Span) Reset(quads int) {
	if s.Runs == nil {
		s.entries, s.Runs, s.Keys = make([]uint32, 0, quads), s.inline.runs[:0], s.inline.keys[:0]
	}
	clear(s.Runs)
	s.entries, s.Runs, s.Keys, s.cells = s.entries[:0], s.Runs[:0], s.Keys[:0], 0
	s.Uniform, s.Mixed, s.FullShader, s.thin, s.changed = true, false, false, false, true
}

// End returns the place after all that the span holds.
func (s *Span) End() Mark { return Mark{int32(s.cells), int32(len(s.entries))} }

// Index returns where a place lies in the index buffer, once the span has been placed.
func (s *Span) Index(at Mark) int { return Cell * (s.offset + int(at.Cell)) }

// Add appends an element. One with no key is left out.
func (s *Span) Add(e *Element) {
	n := len(s.Runs)
	if n == 0 || s.Runs[n-1].Key != e.Key || s.Runs[n-1].State != e.State || s.Runs[n-1].FullShader != e.FullShader ||
		e.BlendsAlone() && s.Runs[n-1].Slot != e.Slot {
		if e.Key == 0 {
			return
		}
		s.startRun(e)
	}
	for i := range uint32(e.Quads) {
		s.entries = append(s.entries, wholeQuad|(e.First+i))
	}
	s.cells += e.Quads
	if len(e.Indices) == 0 {
		return
	}
	at, base := len(s.entries), e.First<<gpulayout.CornerBits
	s.entries = append(s.entries, e.Indices...)
	added := s.entries[at:]
	for i := range added {
		added[i] += base
	}
	blank := added[0]
	if e.Topology != adaptor.Triangles {
		blank = 0
	}
	for i := len(added) - 1; e.Indices[i] == Padding; i-- {
		added[i] = blank
	}
	s.cells += len(added) / Cell
}

// AddQuad appends a quad with the state, key and shader of the element before it.
func (s *Span) AddQuad(record uint32) {
	s.entries = append(s.entries, wholeQuad|record)
	s.cells++
}

func (s *Span) startRun(e *Element) {
	s.Runs = append(s.Runs, Run{State: e.State, Key: e.Key, Slot: e.Slot, FullShader: e.FullShader, Start: s.End()})
	s.thin = s.thin || e.Topology != adaptor.Triangles
	if !s.Uniform {
		return
	}
	s.Mixed = s.Mixed || e.State != s.Runs[0].State
	s.FullShader = s.FullShader || e.FullShader
	if !slices.Contains(s.Keys, e.Key) {
		s.Keys = append(s.Keys, e.Key)
	}
	s.Uniform = len(s.Keys) <= shading.MaxSlots && e.Merged() == s.Runs[0].Merged()
}

// Interrupt appends an instruction, which ends the batch before it.
func (s *Span) Interrupt(in instructions.Instruction) {
	s.Runs = append(s.Runs, Run{Instruction: in, Start: s.End()})
	s.Uniform = false
}

// firstIndex returns the first index of a span that has any.
func (s *Span) firstIndex() uint32 {
	if s.entries[0]&wholeQuad != 0 {
		return s.entries[0] << gpulayout.CornerBits
	}
	return s.entries[0]
}

// expand writes the span's indices.
func (s *Span) expand(out []uint32) {
	for _, entry := range s.entries {
		if entry&wholeQuad == 0 {
			out[0], out = entry, out[1:]
			continue
		}
		// QuadCorners, spelled out: the compiler would build the array on the stack and copy it.
		corner, quad := entry<<gpulayout.CornerBits, (*[Cell]uint32)(out)
		quad[0], quad[1], quad[2], quad[3], quad[4], quad[5] = corner, corner+1, corner+3, corner, corner+3, corner+2
		out = out[Cell:]
	}
}

// Stretch is part of a layout's draw order.
type Stretch struct {
	FirstSpan, LastSpan int
	From, To            Mark
}

// Measure returns the bounds of what a stretch draws. It visits every element.
func (l *Layout) Measure(stretch Stretch, store *Store) geom.Rect {
	var extent extent
	for i := stretch.FirstSpan; i <= stretch.LastSpan; i++ {
		entries := l.spans[i].entries
		if i == stretch.LastSpan {
			entries = entries[:stretch.To.entry]
		}
		if i == stretch.FirstSpan {
			entries = entries[stretch.From.entry:]
		}
		for _, entry := range entries {
			if entry&wholeQuad == 0 {
				entry >>= gpulayout.CornerBits
			}
			extent.add(store.Records, entry&^wholeQuad)
		}
	}
	return extent.rect()
}
