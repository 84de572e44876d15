package app

import "github.com/warren2d/warren/input"

// ticker is the state of the fixed tick.
type ticker struct {
	due float64 // ticks that time has passed for
	// input sees the same events as App.Input, but advances with ticks. So a press is reported to
	// exactly one tick, however many ticks a frame has.
	input input.State
}

// TickFraction returns how far the frame is between the last tick and the next, from 0 up to 1.
// For smooth motion keep each position from the last two ticks, and in Update place the node this
// far from the older to the newer.
func (a *App) TickFraction() float32 { return float32(max(a.ticker.due, 0)) }

func (a *App) tick(dt float64) error {
	if a.game.Tick == nil {
		return nil
	}
	const rounding = 1e-6 // keeps equal rates in step
	t := &a.ticker
	for t.due += dt * float64(a.config.TickRate); t.due >= 1-rounding; t.due-- {
		// The states trade places, not the pointers, which a game may have kept.
		*a.Input, t.input = t.input, *a.Input
		err := a.unlessLost(a.game.Tick(a, 1/float32(a.config.TickRate)))
		*a.Input, t.input = t.input, *a.Input
		if err != nil {
			return err
		}
		t.input.Advance()
	}
	return nil
}
