package apptest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
)

// point is in the window's logical coordinates.
type point = mgl32.Vec2

// Send queues events for the next frame, in order. The other methods for input are short for it.
// Positions are in the window's logical coordinates: see CenterOf and App.ToWindow.
func (g *Game) Send(events ...input.Event) {
	for _, e := range events {
		if e.Kind == input.MouseMove {
			g.mouse = e.Position
		}
		g.App.Send(e)
	}
}

// Press holds keys or buttons down: the mouse's where it last moved to, and those of gamepad 0.
func (g *Game) Press(buttons ...input.Button) {
	for _, b := range buttons {
		g.sendButton(input.Press, b)
	}
}

// Release lets keys or buttons up.
func (g *Game) Release(buttons ...input.Button) {
	for _, b := range buttons {
		g.sendButton(input.Release, b)
	}
}

// Tap presses buttons in order and releases them in reverse, within one frame. Several make a shortcut,
// as in Tap(input.KeyControlLeft, input.KeyV).
func (g *Game) Tap(buttons ...input.Button) {
	g.Press(buttons...)
	for i := len(buttons) - 1; i >= 0; i-- {
		g.Release(buttons[i])
	}
}

// Repeat has a held key repeat once.
func (g *Game) Repeat(key input.Button) { g.sendButton(input.Repeat, key) }

func (g *Game) sendButton(kind input.Kind, b input.Button) {
	e := input.Event{Kind: kind, Button: b}
	switch {
	case b.IsMouse():
		e.Position = g.mouse
	case b.IsPad():
		g.connectPad()
	}
	g.Send(e)
}

// MoveAxis moves a stick or a trigger of gamepad 0.
func (g *Game) MoveAxis(axis input.Axis, value float32) {
	g.connectPad()
	g.Send(input.Event{Kind: input.PadMove, Axis: axis, Value: value})
}

// connectPad plugs gamepad 0 in, unless it is or is about to be.
func (g *Game) connectPad() {
	next := g.App.Frame() + 1
	if !g.App.Input.Gamepad(0).Connected() && g.padFrame != next {
		g.padFrame = next
		g.Send(input.Event{Kind: input.PadConnect})
	}
}

// Type enters text, a character at a time. It presses no keys.
func (g *Game) Type(text string) {
	for _, r := range text {
		g.Send(input.Event{Kind: input.Type, Rune: r})
	}
}

// MoveMouse moves the mouse.
func (g *Game) MoveMouse(to mgl32.Vec2) { g.Send(input.Event{Kind: input.MouseMove, Position: to}) }

// Click moves the mouse and taps its left button.
func (g *Game) Click(at mgl32.Vec2) {
	g.MoveMouse(at)
	g.Tap(input.MouseLeft)
}

// Scroll turns the wheel by notches, where the mouse is. Positive ones scroll right and down.
func (g *Game) Scroll(right, down float32) {
	g.Send(input.Event{Kind: input.Wheel, Position: g.mouse, Delta: mgl32.Vec2{right, down}})
}

// dragFrames is the number of frames in which a drag or a swipe moves.
const dragFrames = 4

// Drag moves the mouse along a line with its left button down. It plays six frames.
func (g *Game) Drag(from, to mgl32.Vec2) {
	g.t.Helper()
	g.MoveMouse(from)
	g.Press(input.MouseLeft)
	g.slide(from, to, g.MoveMouse)
	g.Release(input.MouseLeft)
	g.Step(1)
}

// Swipe is Drag with finger 0.
func (g *Game) Swipe(from, to mgl32.Vec2) {
	g.t.Helper()
	g.TouchStart(0, from)
	g.slide(from, to, func(at point) { g.TouchMove(0, at) })
	g.TouchEnd(0, to)
	g.Step(1)
}

func (g *Game) slide(from, to point, move func(point)) {
	g.t.Helper()
	g.Step(1)
	for left := dragFrames - 1; left >= 0; left-- {
		move(to.Add(from.Sub(to).Mul(float32(left) / dragFrames)))
		g.Step(1)
	}
}

// TouchStart puts a finger down.
func (g *Game) TouchStart(finger int, at mgl32.Vec2) {
	g.Send(input.Event{Kind: input.TouchStart, ID: finger, Position: at})
}

// TouchMove moves a finger that is down.
func (g *Game) TouchMove(finger int, to mgl32.Vec2) {
	g.Send(input.Event{Kind: input.TouchMove, ID: finger, Position: to})
}

// TouchEnd lifts a finger.
func (g *Game) TouchEnd(finger int, at mgl32.Vec2) {
	g.Send(input.Event{Kind: input.TouchEnd, ID: finger, Position: at})
}

// Touch puts finger 0 down and lifts it, within one frame.
func (g *Game) Touch(at mgl32.Vec2) {
	g.TouchStart(0, at)
	g.TouchEnd(0, at)
}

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
