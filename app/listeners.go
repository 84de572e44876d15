package app

import "slices"

// listeners are functions that may be added and removed while they are being called.
type listeners[F any] struct{ list []*listener[F] }

type listener[F any] struct {
	call    F
	removed bool // a loop may be part way through the old list
}

func (l *listeners[F]) add(f F) (remove func()) {
	added := &listener[F]{call: f}
	l.list = append(l.list, added)
	return func() {
		added.removed = true
		l.list = slices.DeleteFunc(slices.Clone(l.list), func(other *listener[F]) bool { return other == added })
	}
}

// all yields the oldest first.
func (l *listeners[F]) all(yield func(F) bool) {
	for _, each := range l.list {
		if !each.removed && !yield(each.call) {
			return
		}
	}
}

// backward yields the newest first.
func (l *listeners[F]) backward(yield func(F) bool) {
	for _, each := range slices.Backward(l.list) {
		if !each.removed && !yield(each.call) {
			return
		}
	}
}
