package app

import "github.com/warren2d/warren/input"

// hoverInterval is the seconds between hit tests under a mouse that lies still.
const hoverInterval = 0.04

// keyboard is the state of text input, and who listens to events.
type keyboard struct{}

// readInput brings the polled state up to date before any node hears of an event, so that listeners
// can ask it about modifier keys.
func (a *App) readInput(resized bool, _ float64) {
	a.Input.Advance()
	if resized && a.Input.MouseInside() {
		a.apply(input.Event{Kind: input.MouseMove, Position: a.mouse}) // the stage may have moved under it
	}
	a.events = a.inbox.takeEvents(a.events)
	for _, e := range a.events {
		a.apply(e)
	}
	for _, e := range a.events {
		a.pointers.Handle(e)
	}
	if a.time-a.refreshed >= hoverInterval {
		a.refreshed = a.time
		a.pointers.Refresh()
	}
}

func (a *App) apply(e input.Event) {
	if e.HasPosition() {
		a.mouse, e.Position = e.Position, a.view.toStage(e.Position)
	}
	a.Input.Apply(e)
	if a.game.Tick != nil {
		a.ticker.input.Apply(e)
	}
}
