// Package input is the state of the keyboard, mouse, touch screen and gamepads, for a game to poll.
//
// Under app.Run it is App.Input. The package knows no window system: a program with its own window
// feeds a State with Apply, and calls Elapse before and Advance after each frame's update.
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
	virtuals             []namedVirtual
	modifiers            modifierKeys
	events               []Event

	before   checkpoint // from before the latest event
	consumed buttonSet  // keys that are held, but whose press was consumed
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
// Where its order among other keys matters, as in a text field, use Events.
func (s *State) Text() string {
	inputuse.Note(inputuse.Keys)
	return string(s.text)
}

// Events returns what happened in this frame, in order, but for what was consumed or made no sense.
// However slow the frame, none is lost. The slice is valid until the next frame.
func (s *State) Events() []Event {
	inputuse.Note(inputuse.Keys)
	return s.events
}

// Apply takes in an event. It ignores one that makes no sense, such as the end of an unknown touch.
func (s *State) Apply(e Event) {
	s.before = s.checkpoint(e)
	if s.apply(e) {
		e.Modifiers |= s.Modifiers()
		s.events = append(s.events, e)
	}
}

func (s *State) apply(e Event) (counts bool) {
	switch e.Kind {
	case Press, Release:
		if e.Button.IsPad() {
			return s.applyToPad(e)
		}
		return s.applyToButton(e)
	case Repeat:
		if e.Button == 0 || s.consumed.has(e.Button) {
			return false
		}
		s.repeated.add(e.Button)
	case Type:
		if unicode.IsControl(e.Rune) {
			return false
		}
		s.text = utf8.AppendRune(s.text, e.Rune)
	case MouseMove:
		dragging := s.down.has(MouseLeft) || s.down.has(MouseRight) || s.down.has(MouseMiddle)
		s.moveMouse(e.Position, !s.mouseInside && !dragging)
		s.motion = s.motion.Add(e.Delta)
		s.mouseInside = true
	case MouseLeave:
		s.mouseInside = false
	case Wheel:
		s.wheel = s.wheel.Add(e.Delta)
	case TouchStart, TouchMove, TouchEnd, TouchCancel:
		return s.applyToTouch(e)
	case PadConnect, PadDisconnect, PadMove:
		return s.applyToPad(e)
	case ControlMove:
		s.moveVirtual(e.Text, e.Value)
	case Blur:
		for b := KeyA; !b.IsPad(); b++ {
			s.set(b, false)
		}
		s.modifiers, s.consumed = 0, buttonSet{}
	}
	return true
}

func (s *State) applyToButton(e Event) (counts bool) {
	down := e.Kind == Press
	if e.Button.IsMouse() {
		s.moveMouse(e.Position, !s.mouseInside)
	}
	s.modifiers.set(e.Button, down)
	s.consumed.remove(e.Button)
	counts = e.Button != 0 && s.down.has(e.Button) != down
	s.set(e.Button, down)
	return counts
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
	s.events = s.events[:0]
	s.advanceTouches()
	s.advanceVirtuals()
	for i := range s.pads {
		s.pads[i].advance()
	}
}
