// Package input is the state of the keyboard, mouse, touch screen and gamepads, for a game to poll.
//
// Under app.Run it is App.Input. The package knows no window system: a program with its own window
// feeds a State with Apply, and calls Advance after each frame.
package input

import (
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/inputuse"
)

// State is what the devices are doing, and what changed in this frame. Its Buttons cover the
// keyboard, the mouse and all gamepads together. The zero State has nothing pressed.
// It belongs to one goroutine.
type State struct {
	Buttons
	mouse, motion, wheel mgl32.Vec2
	mouseInside          bool
	text                 []byte
	touches              []Touch
	pads                 [MaxGamepads]Gamepad
}

// Mouse returns where the mouse, or the primary touch, was last seen.
func (s *State) Mouse() mgl32.Vec2 {
	inputuse.Note(inputuse.Touch)
	return s.mouse
}

// MouseInside reports whether the mouse is over the window.
func (s *State) MouseInside() bool { return s.mouseInside }

// MouseDelta returns how far the mouse moved in this frame.
func (s *State) MouseDelta() mgl32.Vec2 {
	inputuse.Note(inputuse.Touch)
	return s.motion
}

// Wheel returns how far the wheel turned in this frame, in notches. Positive scrolls right and down.
func (s *State) Wheel() mgl32.Vec2 {
	inputuse.Note(inputuse.Wheel)
	return s.wheel
}

// Text returns what was typed in this frame, in the player's layout, without control characters.
func (s *State) Text() string {
	inputuse.Note(inputuse.Keys)
	return string(s.text)
}

// Apply takes in an event. It ignores one that makes no sense, such as the end of an unknown touch.
func (s *State) Apply(e Event) {
	switch e.Kind {
	case Press, Release:
		if e.Button.IsPad() {
			s.applyToPad(e)
			return
		}
		if e.Button.IsMouse() {
			s.moveMouse(e.Position, !s.mouseInside)
		}
		s.set(e.Button, e.Kind == Press)
	case Repeat:
		s.repeated.add(e.Button)
	case Type:
		if !unicode.IsControl(e.Rune) {
			s.text = utf8.AppendRune(s.text, e.Rune)
		}
	case MouseMove:
		dragging := s.down.has(MouseLeft) || s.down.has(MouseRight) || s.down.has(MouseMiddle)
		s.moveMouse(e.Position, !s.mouseInside && !dragging)
		s.mouseInside = true
	case MouseLeave:
		s.mouseInside = false
	case Wheel:
		s.wheel = s.wheel.Add(e.Delta)
	case TouchStart, TouchMove, TouchEnd, TouchCancel:
		s.applyToTouch(e)
	case PadConnect, PadDisconnect, PadMove:
		s.applyToPad(e)
	case Blur:
		for b := KeyA; !b.IsPad(); b++ {
			s.set(b, false)
		}
	}
}

// moveMouse counts no motion for a jump, as when the mouse comes back at another edge.
func (s *State) moveMouse(to mgl32.Vec2, jump bool) {
	if !jump {
		s.motion = s.motion.Add(to.Sub(s.mouse))
	}
	s.mouse = to
}

// Advance starts a new frame: it forgets what changed, and keeps what is held.
func (s *State) Advance() {
	s.advance()
	s.motion, s.wheel, s.text = mgl32.Vec2{}, mgl32.Vec2{}, s.text[:0]
	s.advanceTouches()
	for i := range s.pads {
		s.pads[i].advance()
	}
}
