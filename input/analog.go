package input

// An analogue control counts as a button that goes down at one level and comes up at a lower one, so
// that a thumb that rests near either does not make it flutter.
const (
	pressLevel   = 0.5
	releaseLevel = 0.35
)

func downAt(value float32, wasDown bool) bool {
	return value >= pressLevel || wasDown && value > releaseLevel
}

// The seconds until a held gamepad button or virtual control first repeats, and between repeats.
const (
	repeatDelay    = 0.4
	repeatInterval = 0.1
)

// repeater is the seconds left until something that is held repeats.
type repeater float32

// elapse reports whether a repeat is due. A slow frame gives one, and owes no more.
func (r *repeater) elapse(seconds float32) bool {
	*r -= repeater(seconds)
	if *r > 0 {
		return false
	}
	*r = max(*r+repeatInterval, 0)
	return true
}

// Elapse lets time pass, which repeats the gamepad buttons and virtual controls that are held. Call it
// once a frame, after the frame's events. Keys need no clock, as the system repeats them.
func (s *State) Elapse(seconds float32) {
	for i := range s.pads {
		pad := &s.pads[i]
		for b := PadSouth; pad.connected && b.IsPad(); b++ {
			if pad.down.has(b) && pad.repeaters[b-PadSouth].elapse(seconds) {
				pad.repeated.add(b)
				s.repeated.add(b)
			}
		}
	}
	for i := range s.virtuals {
		v := &s.virtuals[i]
		if v.Down && v.repeater.elapse(seconds) {
			v.Repeated = true
		}
	}
}

// Value returns how far a button is pressed, from 0 to 1. Triggers and the directions of sticks give the
// values between, beyond a dead zone.
func (g *Gamepad) Value(b Button) float32 {
	var value float32
	switch {
	case b == PadLeftTrigger:
		value = stick(g.axes[LeftTrigger], 0).X()
	case b == PadRightTrigger:
		value = stick(g.axes[RightTrigger], 0).X()
	case b >= PadLeftStickLeft && b <= PadRightStickDown:
		axis, sign := stickAxis(b)
		across := axis ^ 1 // the same stick's other axis
		value = sign * stick(g.axes[axis], g.axes[across]).X()
	}
	if value <= 0 && g.down.has(b) {
		return 1
	}
	return max(value, 0)
}

// Value returns how far a button is pressed, from 0 to 1, on the gamepad where that is most. Keys and
// mouse buttons are at 0 or 1.
func (s *State) Value(b Button) float32 {
	if !b.IsPad() && s.Down(b) {
		return 1
	}
	var most float32
	for i := range s.pads {
		if s.pads[i].connected {
			most = max(most, s.pads[i].Value(b))
		}
	}
	return most
}

// stickAxis returns the axis that a stick's direction lies on, and which way along it. The directions
// come in pairs, in the order of the axes.
func stickAxis(direction Button) (axis Axis, sign float32) {
	i := direction - PadLeftStickLeft
	return Axis(i / 2), float32(i%2)*2 - 1
}
