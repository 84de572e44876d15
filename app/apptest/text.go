package apptest

import "github.com/warren2d/warren/input"

// Compose shows an input method's unfinished text, in place of the last. To finish it, Compose "" and Type
// the result.
func (g *Game) Compose(text string) { g.Send(input.Event{Kind: input.Compose, Text: text}) }

// Paste puts text on the game's clipboard at once, and presses Control and V in the next frame.
func (g *Game) Paste(text string) {
	g.t.Helper()
	if err := g.App.SetClipboard(text); err != nil {
		g.t.Fatal(err)
	}
	g.Tap(input.KeyControlLeft, input.KeyV)
}

// Drive holds an action at a value from 0 to 1, whatever it is bound to, as a touch control would.
func (g *Game) Drive(action string, value float32) {
	g.Send(input.Event{Kind: input.ControlMove, Text: action, Value: value})
}
