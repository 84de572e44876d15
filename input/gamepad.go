package input

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// MaxGamepads is the number of gamepads that a State follows.
const MaxGamepads = 8

// Axis is an analogue control of a gamepad. Sticks run from -1 to 1, with y pointing down, and
// triggers from 0 to 1.
type Axis uint8

// The axes.
const (
	LeftX Axis = iota
	LeftY
	RightX
	RightY
	LeftTrigger
	RightTrigger

	axisCount
)

// deadZone is how far from the centre a worn stick may come to rest.
const deadZone = 0.2

// Gamepad is one controller in the standard layout. One that is not connected reads as at rest.
type Gamepad struct {
	Buttons
	connected bool
	axes      [axisCount]float32
	repeaters [buttonCount - PadSouth]repeater
}

// Connected reports whether the gamepad is plugged in.
func (g *Gamepad) Connected() bool { return g.connected }

// Axis returns the position of an axis, with no dead zone.
func (g *Gamepad) Axis(axis Axis) float32 { return g.axes[axis] }

// LeftStick returns the left stick's position: zero near the centre, and at most 1 long.
func (g *Gamepad) LeftStick() mgl32.Vec2 { return stick(g.axes[LeftX], g.axes[LeftY]) }

// RightStick is LeftStick for the right stick.
func (g *Gamepad) RightStick() mgl32.Vec2 { return stick(g.axes[RightX], g.axes[RightY]) }

func stick(x, y float32) mgl32.Vec2 {
	raw := mgl32.Vec2{x, y}
	length := raw.Len()
	if length <= deadZone {
		return mgl32.Vec2{}
	}
	return raw.Mul((min(length, 1) - deadZone) / (1 - deadZone) / length)
}

// Gamepad returns the gamepad with an ID from 0 to MaxGamepads-1. A gamepad keeps its ID while it
// is connected. Any other ID panics.
func (s *State) Gamepad(id int) *Gamepad {
	if id < 0 || id >= MaxGamepads {
		panic(fmt.Sprintf("input: gamepad %d is outside 0..%d", id, MaxGamepads-1))
	}
	return &s.pads[id]
}

// padOf returns the gamepad that an event is about, or nil.
func (s *State) padOf(e Event) *Gamepad {
	about := e.Button.IsPad() || e.Kind == PadConnect || e.Kind == PadDisconnect || e.Kind == PadMove
	if !about || e.ID < 0 || e.ID >= MaxGamepads {
		return nil
	}
	return &s.pads[e.ID]
}

func (s *State) applyToPad(e Event) (counts bool) {
	pad := s.padOf(e)
	if pad == nil {
		return false
	}
	pad.connected = e.Kind != PadDisconnect
	switch e.Kind {
	case Press, Release:
		if pad.down.has(e.Button) == (e.Kind == Press) {
			return false
		}
		s.setPadButton(pad, e.Button, e.Kind == Press)
	case PadMove:
		if e.Axis >= axisCount {
			return false
		}
		s.moveAxis(pad, e.Axis, e.Value)
	case PadDisconnect:
		clear(pad.axes[:])
		for b := PadSouth; b.IsPad(); b++ {
			s.setPadButton(pad, b, false)
		}
	}
	return true
}

func (s *State) moveAxis(pad *Gamepad, moved Axis, value float32) {
	pad.axes[moved] = value
	for b := PadLeftStickLeft; b <= PadRightStickDown; b++ {
		axis, sign := stickAxis(b)
		if axis == moved {
			s.setPadButton(pad, b, downAt(sign*value, pad.down.has(b)))
		}
	}
}

// setPadButton also keeps the state's own copy of the button, which is down while any pad's is.
func (s *State) setPadButton(pad *Gamepad, b Button, down bool) {
	if !pad.down.has(b) {
		pad.repeaters[b-PadSouth] = repeatDelay
	}
	pad.set(b, down)
	for i := range s.pads {
		down = down || s.pads[i].down.has(b)
	}
	s.set(b, down)
}
