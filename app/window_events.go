package app

import (
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
)

// windowEvents carries news of the window to the game's goroutine. Unlike input, it is heard while
// the game is paused.
type windowEvents struct {
	mu      sync.Mutex
	pending []func()
	asks    atomic.Bool // OnClose has been called

	// The rest belongs to the game's goroutine.
	blurred bool
	onFocus listeners[func(bool)]
	onClose listeners[func() bool]
	drops   any // see onDrop
}

// onDrop keeps its type out of App's. Through fs.FS that would link date formatting into every game,
// which is 25 kB of a browser's download.
func (e *windowEvents) onDrop() *listeners[func(Drop)] {
	if e.drops == nil {
		e.drops = new(listeners[func(Drop)])
	}
	return e.drops.(*listeners[func(Drop)])
}

// pageEvents is a platform that reports nothing until it is asked to, as listening changes what a page does.
type pageEvents interface {
	watchFocus()
	watchClose()
	watchDrops()
}

// post has the game's goroutine call f before the next frame. It wakes a paused game to do so.
func (a *App) post(f func()) {
	e := &a.windowEvents
	e.mu.Lock()
	e.pending = append(e.pending, f)
	e.mu.Unlock()
	select {
	case a.inbox.changed <- struct{}{}:
	default:
	}
}

// hearWindow calls what has been posted.
func (a *App) hearWindow() {
	e := &a.windowEvents
	e.mu.Lock()
	pending := e.pending
	e.pending = nil
	e.mu.Unlock()
	for _, f := range pending {
		f()
	}
}

// Focused reports whether the game has the keyboard. A headless game has it until SendFocus says otherwise.
func (a *App) Focused() bool {
	if p, ok := a.platform.(pageEvents); ok {
		p.watchFocus()
	}
	return !a.windowEvents.blurred
}

// OnFocus has f called between frames whenever Focused changes, until remove is called. It is called
// in a paused game too, so it is the place to stop the music when the window is minimised. In a
// browser it must not block.
func (a *App) OnFocus(f func(focused bool)) (remove func()) {
	mustHave(f != nil, "focus listener")
	if p, ok := a.platform.(pageEvents); ok {
		p.watchFocus()
	}
	return a.windowEvents.onFocus.add(f)
}

// SendFocus changes Focused as the window system would, for tests: without the focus, keys and mouse buttons
// come up. Any goroutine may call it.
func (a *App) SendFocus(focused bool) {
	if !focused {
		a.Send(input.Event{Kind: input.Blur})
	}
	a.postFocus(focused)
}

// postFocus is for a window, which reports the Blur among its own events.
func (a *App) postFocus(focused bool) {
	a.post(func() {
		e := &a.windowEvents
		if focused != e.blurred {
			return
		}
		e.blurred = !focused
		for f := range e.onFocus.all {
			f(focused)
		}
	})
}

// OnClose has f asked, between frames, whenever the player tries to close the window, until remove is
// called. If it returns false the game goes on, and a minimised window comes back: the game can then
// put its own question, and call Quit.
//
// In a browser f must not block, and false has the browser ask whether to leave the page.
func (a *App) OnClose(f func() (mayClose bool)) (remove func()) {
	mustHave(f != nil, "close listener")
	if p, ok := a.platform.(pageEvents); ok {
		p.watchClose()
	}
	a.windowEvents.asks.Store(true)
	return a.windowEvents.onClose.add(f)
}

// RequestClose does what the window's close button does: it quits unless a function given to
// OnClose refuses. Any goroutine may call it.
func (a *App) RequestClose() {
	if !a.windowEvents.asks.Load() {
		a.Quit()
		return
	}
	a.post(func() {
		switch {
		case a.mayClose():
			a.Quit()
		case a.inbox.currentWindow().hidden:
			a.RequestFocus()
		}
	})
}

func (a *App) mayClose() bool {
	for agrees := range a.windowEvents.onClose.all {
		if !agrees() {
			return false
		}
	}
	return true
}

// Drop is what the player has dragged from another program and let go of over the window.
type Drop struct {
	Position mgl32.Vec2 // on the stage
	Files    []DroppedFile
}

// DroppedFile is a file or a folder. Read it with fs.ReadFile(f.FS, f.Name), or with assets.New(f.FS).
type DroppedFile struct {
	// FS is the folder that it came from. In a browser that holds only what was dropped along with it.
	FS   fs.FS
	Name string
	// Path is the system's own, which a browser does not tell.
	Path string
}

// OnDrop has f called between frames with each drop of files, until remove is called.
func (a *App) OnDrop(f func(Drop)) (remove func()) {
	mustHave(f != nil, "drop listener")
	if p, ok := a.platform.(pageEvents); ok {
		p.watchDrops()
	}
	return a.windowEvents.onDrop().add(f)
}

// SendDrop queues a drop as if the player had made it, with its position in the window's logical
// coordinates. Any goroutine may call it.
func (a *App) SendDrop(drop Drop) {
	a.post(func() {
		drop.Position = a.view.toStage(drop.Position)
		for f := range a.windowEvents.onDrop().all {
			f(drop)
		}
	})
}
