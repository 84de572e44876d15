// Package instructions holds what a render group keeps between frames: its batches, and what
// lies between them, in the order in which they are executed.
package instructions

import "github.com/warren2d/warren/internal/graph"

// Kind says what an instruction does.
type Kind uint8

// The kinds. Pushes and pops pair up like brackets.
const (
	None       Kind = iota
	Batch           // one indexed draw
	Drawing         // a node's content that is so large that it has buffers of its own
	Group           // a nested render group
	Camera          // another tree, through a view
	PushEffect      // what follows is drawn off screen, for a node's filters or sprite mask
	PopEffect       // up to here
	PushClip        // what follows is masked by a shape, and nothing more
	PopClip         // up to here
)

// Instruction is one step of a set: 16 bytes.
type Instruction struct {
	Kind  Kind
	Batch uint32      // for a Batch, which of its batcher's
	Node  *graph.Node // for the other kinds, the node that it is about
}

// Pushes reports whether the instruction starts a node's mask or filters.
func (in Instruction) Pushes() bool { return in.Kind == PushEffect || in.Kind == PushClip }

// Pops reports whether the instruction ends them.
func (in Instruction) Pops() bool { return in.Kind == PopEffect || in.Kind == PopClip }

// Set is a list of instructions. The zero value is empty.
type Set struct {
	list  []Instruction
	depth int
}

// Reset empties the set and keeps its memory.
func (s *Set) Reset() {
	clear(s.list)
	s.list, s.depth = s.list[:0], 0
}

// Add appends an instruction.
func (s *Set) Add(in Instruction) {
	s.list = append(s.list, in)
	switch in.Kind {
	case PushEffect:
		s.depth++
	case PopEffect:
		s.depth--
	}
}

// InEffect reports whether the next instruction will be drawn off screen.
func (s *Set) InEffect() bool { return s.depth > 0 }

// List returns the instructions. It is valid until Reset.
func (s *Set) List() []Instruction { return s.list }
