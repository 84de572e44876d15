package graph

import (
	"iter"
	"slices"
)

// Hook is a function that was added to a node, and may be taken off again.
type Hook[F any] struct {
	Func    F
	Kept    bool // by Trim
	removed bool
}

// Hooks is a list of them. It is replaced and not edited, as a loop may be part way through it.
type Hooks[F any] []*Hook[F]

// Add appends a function.
func (h *Hooks[F]) Add(f F) *Hook[F] {
	hook := &Hook[F]{Func: f}
	*h = append(*h, hook)
	return hook
}

// Remove takes a hook off, if it is still on.
func (h *Hooks[F]) Remove(hook *Hook[F]) {
	if i := slices.Index(*h, hook); i >= 0 {
		hook.removed = true
		*h = slices.Concat((*h)[:i], (*h)[i+1:])
	}
}

// Clear takes every hook off.
func (h *Hooks[F]) Clear() {
	for _, hook := range *h {
		hook.removed = true
	}
	*h = nil
}

// Trim takes off every hook that is not Kept.
func (h *Hooks[F]) Trim() {
	var kept Hooks[F]
	for _, hook := range *h {
		if hook.Kept {
			kept = append(kept, hook)
		} else {
			hook.removed = true
		}
	}
	*h = kept
}

// All yields the functions in the order in which they were added. The loop may change the list.
func (h Hooks[F]) All() iter.Seq[F] {
	return func(yield func(F) bool) {
		for _, hook := range h {
			if !hook.removed && !yield(hook.Func) {
				return
			}
		}
	}
}
