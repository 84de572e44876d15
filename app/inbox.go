package app

import (
	"sync"

	"github.com/warren2d/warren/input"
)

// inbox carries what the window system reports to the game's goroutine. Neither side waits for the
// other for longer than an append. Positions are in the window's logical coordinates.
type inbox struct {
	mu     sync.Mutex
	events []input.Event
	window window

	changed chan struct{} // holds a token when window has changed
	done    chan struct{} // closed by quit
	quit    func()
}

func newInbox() *inbox {
	in := &inbox{changed: make(chan struct{}, 1), done: make(chan struct{})}
	in.quit = sync.OnceFunc(func() { close(in.done) })
	return in
}

func (in *inbox) send(e input.Event) {
	in.mu.Lock()
	defer in.mu.Unlock()
	// A fast mouse reports many times a frame, and each report would cost a hit test.
	n := len(in.events)
	if n > 0 && e.Kind == input.MouseMove && in.events[n-1].Kind == input.MouseMove {
		e.Delta = e.Delta.Add(in.events[n-1].Delta)
		in.events = in.events[:n-1]
	}
	in.events = append(in.events, e)
}

func (in *inbox) setWindow(w window) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if w == in.window {
		return
	}
	in.window = w
	select {
	case in.changed <- struct{}{}:
	default:
	}
}

func (in *inbox) currentWindow() window {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.window
}

// takeEvents trades an old list for the events so far.
func (in *inbox) takeEvents(spent []input.Event) []input.Event {
	in.mu.Lock()
	defer in.mu.Unlock()
	events := in.events
	in.events = spent[:0]
	return events
}

func (in *inbox) quitting() bool {
	select {
	case <-in.done:
		return true
	default:
		return false
	}
}

// sleep returns when the window may have changed, or the game is quitting.
func (in *inbox) sleep() {
	select {
	case <-in.changed:
	case <-in.done:
	}
}
