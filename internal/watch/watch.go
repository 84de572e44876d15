// Package watch tells nodes that something they share has changed, without keeping them alive.
package watch

import (
	"sync"
	"sync/atomic"
	"weak"
)

// Watcher is on at most one List. Whoever wants to hear must keep it alive, and not copy it.
type Watcher struct {
	OnChange func()

	list  *List
	index int
}

// List holds the watchers of one thing. The zero value is empty. Those who only read the thing may
// join, leave and Observe on any goroutine.
type List struct {
	observed uint32 // atomic for the readers; the one who changes the thing has it to itself
	mu       sync.Mutex
	watchers []weak.Pointer[Watcher]
}

// Watch leaves the previous list and joins l, which may be nil.
func (w *Watcher) Watch(l *List) {
	if old := w.list; old != nil {
		old.mu.Lock()
		old.remove(w.index)
		old.mu.Unlock()
	}
	w.list = l
	if l == nil {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.Observe()
	if len(l.watchers) == cap(l.watchers) {
		l.each(func(*Watcher) {})
		// Room for as many again keeps the search for dropped watchers to a constant cost each.
		l.watchers = append(make([]weak.Pointer[Watcher], 0, 2*len(l.watchers)+1), l.watchers...)
	}
	w.index, l.watchers = len(l.watchers), append(l.watchers, weak.Make(w))
}

// Observe notes that somebody has read the thing, and so must hear of its next change.
func (l *List) Observe() {
	if atomic.LoadUint32(&l.observed) == 0 {
		atomic.StoreUint32(&l.observed, 1)
	}
}

// Notify calls OnChange of every watcher, unless nobody has observed the thing since the last time.
func (l *List) Notify() {
	if l.observed != 0 {
		l.observed = 0
		l.each(func(w *Watcher) { w.OnChange() })
	}
}

// each visits the live watchers and forgets the rest.
func (l *List) each(visit func(*Watcher)) {
	for i := len(l.watchers) - 1; i >= 0; i-- {
		if w := l.watchers[i].Value(); w != nil {
			visit(w)
		} else {
			l.remove(i)
		}
	}
}

func (l *List) remove(i int) {
	last := len(l.watchers) - 1
	if moved := l.watchers[last].Value(); moved != nil {
		moved.index = i
	}
	l.watchers[i] = l.watchers[last]
	l.watchers = l.watchers[:last]
}
