package device

import "github.com/warren2d/warren/internal/contract"

// handles issues the handles of one kind. A slot that is used again gets its next generation.
type handles[H ~uint32] struct {
	slots H
	free  []H
}

// issue returns 0, which no call accepts, if every slot is taken.
func (h *handles[H]) issue() H {
	last := len(h.free) - 1
	switch {
	case last >= 0:
		handle := h.free[last]
		h.free = h.free[:last]
		return handle
	case h.slots == contract.MaxSlot:
		return 0
	}
	h.slots++
	return h.slots
}

func (h *handles[H]) revoke(handle H) {
	if handle != 0 {
		h.free = append(h.free, handle+contract.NextGeneration)
	}
}
