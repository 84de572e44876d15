package input

import "github.com/go-gl/mathgl/mgl32"

// checkpoint is what the latest event may have changed, as it was before.
type checkpoint struct {
	buttons, pad          Buttons
	mouse, motion, wheel  mgl32.Vec2
	text, touches, events int // lengths
}

func (s *State) checkpoint(e Event) checkpoint {
	c := checkpoint{
		buttons: s.Buttons, mouse: s.mouse, motion: s.motion, wheel: s.wheel,
		text: len(s.text), touches: len(s.touches), events: len(s.events),
	}
	pad := s.padOf(e)
	if pad != nil {
		c.pad = pad.Buttons
	}
	return c
}

// Consume hides the event that was last applied, because a listener has dealt with it.
//
// A consumed press or touch is as if it had never begun: it is not down, does not repeat, and is not
// released. After a consumed release the button is up, but not just released. A consumed move adds
// nothing to MouseDelta. Events that only say how things stand, such as PadMove and Blur, stay.
func (s *State) Consume() {
	before := &s.before
	if len(s.events) <= before.events {
		return // it was ignored, or is consumed already
	}
	e := s.events[before.events]
	pad := s.padOf(e)
	switch e.Kind {
	case Press, Repeat:
		s.Buttons = before.buttons
		if pad != nil {
			pad.Buttons = before.pad
		}
		if e.Button.IsKey() && !s.down.has(e.Button) {
			s.consumed.add(e.Button)
		}
	case Release, TouchEnd:
		s.released = before.buttons.released
		if pad != nil {
			pad.released = before.pad.released
		}
	case TouchStart:
		s.Buttons, s.mouse, s.touches = before.buttons, before.mouse, s.touches[:before.touches]
	case MouseMove, TouchMove:
		s.motion = before.motion
	case Wheel, Type, Compose:
		s.wheel, s.text = before.wheel, s.text[:before.text]
	default:
		return
	}
	s.events = s.events[:before.events]
}
