package app

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/inputuse"
	"github.com/warren2d/warren/scene"
)

// hoverInterval is the seconds between hit tests under a mouse that lies still.
const hoverInterval = 0.04

// OnInput has f called for each event, in order and before the frame's Tick and Update, until remove is
// called. Positions are in the stage's coordinates. The newest listener hears first, and nodes last.
//
// If f returns true, the event is consumed: older listeners do not hear it, nodes hear no press or wheel
// of it, and App.Input hides it as input.State.Consume says. What a listener gives to Send is heard in
// the same frame.
func (a *App) OnInput(f func(e input.Event) (consumed bool)) (remove func()) {
	mustHave(f != nil, "input listener")
	inputuse.Note(inputuse.Keys)
	return a.keyboard.listeners.add(f)
}

// HitTest returns the listening node that a click at a point would go to, on the stage or the overlay,
// or nil. The point is in the stage's coordinates, as App.Input's are.
func (a *App) HitTest(at mgl32.Vec2) scene.Node { return a.pointers.HitTest(a.view.toWindow(at)) }

func (a *App) readInput(resized bool, dt float64) {
	a.Input.Advance()
	if resized && a.Input.MouseInside() {
		// The stage may have moved under the mouse.
		a.apply(a.onStage(input.Event{Kind: input.MouseMove, Position: a.mouse}))
	}
	for range 2 { // the second time for what listeners sent, such as an on-screen button's action
		a.events = a.inbox.takeEvents(a.events)
		for _, e := range a.events {
			a.deliver(e)
		}
	}
	a.eachState(func(s *input.State) { s.Elapse(float32(dt)) })
	if a.time-a.refreshed >= hoverInterval {
		a.refreshed = a.time
		a.pointers.Refresh()
	}
}

// deliver brings the polled state up to an event before any listener hears of it, so that they can ask
// how things stood at that moment.
func (a *App) deliver(e input.Event) {
	if e.HasPosition() {
		a.mouse = e.Position
	}
	staged := a.onStage(e)
	a.apply(staged)
	staged.Modifiers |= a.Input.Modifiers()
	consumed := a.keyboard.hear(staged)
	// Nodes always hear a pointer move and come up, or their hovers and drags would never end.
	begins := e.Kind == input.Press || e.Kind == input.TouchStart || e.Kind == input.Wheel
	if !consumed || !begins {
		consumed = a.pointers.Handle(e) || consumed
	}
	if consumed {
		a.eachState((*input.State).Consume)
	}
}

func (k *keyboard) hear(e input.Event) (consumed bool) {
	for consumes := range k.listeners.backward {
		if consumes(e) {
			return true
		}
	}
	return false
}

// onStage converts an event from the window's coordinates.
func (a *App) onStage(e input.Event) input.Event {
	if e.HasPosition() {
		e.Position = a.view.toStage(e.Position)
	}
	if e.Kind == input.MouseMove {
		e.Delta = e.Delta.Mul(1 / a.view.zoom)
	}
	return e
}

func (a *App) apply(e input.Event) { a.eachState(func(s *input.State) { s.Apply(e) }) }

// eachState calls f for the state that Update sees, and for the one that Tick does.
func (a *App) eachState(f func(*input.State)) {
	f(a.Input)
	if a.game.Tick != nil {
		f(&a.ticker.input)
	}
}
