package contract

import "fmt"

// A handle is a slot in its low bits and a generation above them. The generation changes each time
// that the slot is used again, so a handle that outlives its resource is noticed. Adaptors are given
// only the slot.
const (
	slotBits = 22
	// NextGeneration is what to add to a handle for the next one in its slot.
	NextGeneration = 1 << slotBits
	// MaxSlot is the most resources of one kind.
	MaxSlot = NextGeneration - 1
)

// Slot returns a handle without its generation.
func Slot[H ~uint32](h H) H { return h & MaxSlot }

// table holds the description of each live resource of one kind.
type table[H ~uint32, D any] struct {
	slots []slot[H, D]
	count int
}

type slot[H ~uint32, D any] struct {
	handle H // 0 if the slot is free
	desc   D
}

// find returns the description behind a handle, or nil if that is not live.
func (t *table[H, D]) find(h H) *D {
	i := int(Slot(h))
	if i == 0 || i >= len(t.slots) || t.slots[i].handle != h {
		return nil
	}
	return &t.slots[i].desc
}

func (t *table[H, D]) add(h H, desc D) error {
	i := int(Slot(h))
	if i >= len(t.slots) {
		t.slots = append(t.slots, make([]slot[H, D], i+1-len(t.slots))...)
	}
	if i == 0 || t.slots[i].handle != 0 {
		return fmt.Errorf("%T %d is not a free handle", h, i)
	}
	t.slots[i] = slot[H, D]{h, desc}
	t.count++
	return nil
}

func (t *table[H, D]) remove(h H) (D, error) {
	var none D
	found := t.find(h)
	if found == nil {
		return none, notLive(h)
	}
	desc := *found
	t.slots[Slot(h)] = slot[H, D]{}
	t.count--
	return desc, nil
}

func notLive[H ~uint32](h H) error {
	return fmt.Errorf("%T %d is not live in generation %d", h, Slot(h), h>>slotBits)
}
