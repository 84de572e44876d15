package watch

import (
	"runtime"
	"testing"
)

func TestAListKeepsNoWatcherAlive(t *testing.T) {
	var l List
	heard := 0
	kept, left := &Watcher{OnChange: func() { heard++ }}, &Watcher{OnChange: func() { t.Error("a watcher that left was called") }}
	left.Watch(&l)
	kept.Watch(&l)
	for range 10 {
		for range 100 {
			(&Watcher{OnChange: func() { t.Error("a dropped watcher was kept alive") }}).Watch(&l)
		}
		runtime.GC()
	}
	if len(l.watchers) > 300 {
		t.Errorf("%d watchers are listed", len(l.watchers))
	}
	left.Watch(nil)
	l.Notify()
	runtime.KeepAlive(kept)
	if heard != 1 {
		t.Errorf("heard %d changes", heard)
	}
}
