package batcher

import (
	"slices"

	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/spans"
)

// Reason says why a batch could not continue the one before it.
type Reason uint8

// The reasons.
const (
	First        Reason = iota // it starts its render group or drawing
	TexturesFull               // every texture slot was taken
	BlendChanged
	TopologyChanged
	BatcherChanged // another shader, and so perhaps other attributes
	AfterGroup     // it follows a nested render group or a camera
	AfterDrawing   // it follows content that takes a draw of its own
	EffectEdge     // a mask or a filter starts or ends
)

func (r Reason) String() string {
	return [...]string{
		"start of group", "texture slots full", "blend mode", "topology", "batcher",
		"after render group", "after large content", "mask or filter",
	}[r]
}

// TextureArray is the textures of a batch, by slot.
type TextureArray struct {
	keys  [shading.MaxSlots]gpulayout.Key
	count int
}

// Keys returns the slots in use.
func (t *TextureArray) Keys() []gpulayout.Key { return t.keys[:t.count] }

// Add puts keys in the array, if all of them fit in so many slots.
func (t *TextureArray) Add(slots int, keys ...gpulayout.Key) bool {
	count := t.count
	for _, key := range keys {
		if !slices.Contains(t.keys[:count], key) {
			if count == slots {
				return false
			}
			t.keys[count] = key
			count++
		}
	}
	t.count = count
	return true
}

// Batch is one indexed draw.
type Batch struct {
	State        spans.State
	Textures     TextureArray
	FullShader   bool // the basic variant of the shader cannot draw it
	First, Count int  // indices, with any padding between spans
	Quads        int  // drawn; two triangles of a mesh count as one
	Reason       Reason
	Slot         uint32 // of the node that it starts with
	Stretch      spans.Stretch
}
