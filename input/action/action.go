// Package action names what a player can do, such as "jump", and binds each name to keys, buttons and the
// directions of sticks. Players can rebind them, and the bindings can be saved as JSON.
package action

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
)

// AnyGamepad is for UseGamepad.
const AnyGamepad = -1

// Map answers questions about actions from an input.State. It keeps no state of the devices, so it is
// right in Tick and in Update alike, and does not see what a listener consumed. An action also follows the
// virtual control of its name, which is how package onscreen drives it.
//
// Keep a Map for each situation in which buttons mean something else, such as play and menus, and for each
// player. It belongs to the State's goroutine. A name that NewMap was not given panics.
type Map struct {
	in       *input.State
	gamepad  int
	defaults Bindings
	bindings Bindings
	foreign  Bindings // loaded for actions that this Map lacks, and kept so that saving loses nothing
}

// NewMap returns a map with the actions of defaults, which it copies.
func NewMap(in *input.State, defaults Bindings) *Map {
	if in == nil {
		panic("action: the input state is nil")
	}
	m := &Map{in: in, gamepad: AnyGamepad, defaults: Bindings{}}
	for name, buttons := range defaults {
		m.defaults[name] = checked(buttons)
	}
	m.Reset()
	return m
}

// UseGamepad has the map hear only the gamepad with an ID, or with AnyGamepad all of them, as at first.
func (m *Map) UseGamepad(id int) {
	if id < AnyGamepad || id >= input.MaxGamepads {
		panic(fmt.Sprintf("action: gamepad %d is outside 0..%d", id, input.MaxGamepads-1))
	}
	m.gamepad = id
}

// reading sums up an action's buttons and its virtual control.
type reading struct {
	down, pressed, released, repeated bool
	steady                            bool // one has been down for all of the frame
}

func (r *reading) add(down, pressed, released, repeated bool) {
	r.down = r.down || down
	r.pressed = r.pressed || pressed
	r.released = r.released || released
	r.repeated = r.repeated || repeated
	r.steady = r.steady || down && !pressed
}

func (m *Map) read(name string) reading {
	var r reading
	for _, b := range m.bound(name) {
		device := &m.in.Buttons
		if m.onOwnGamepad(b) {
			device = &m.in.Gamepad(m.gamepad).Buttons
		}
		r.add(device.Down(b), device.JustPressed(b), device.JustReleased(b), device.Repeated(b))
	}
	v := m.in.Virtual(name)
	r.add(v.Down, v.JustPressed, v.JustReleased, v.Repeated)
	return r
}

func (m *Map) onOwnGamepad(b input.Button) bool { return b.IsPad() && m.gamepad != AnyGamepad }

// Down reports whether any of the action's buttons is held.
func (m *Map) Down(name string) bool { return m.read(name).down }

// JustPressed reports whether the action began in this frame. A second button, pressed while another
// holds the action down, does not begin it again.
func (m *Map) JustPressed(name string) bool {
	r := m.read(name)
	return r.pressed && !r.steady
}

// JustReleased reports whether the action ended in this frame. It lasts until its last button comes up.
func (m *Map) JustReleased(name string) bool {
	r := m.read(name)
	return r.released && !r.steady
}

// Repeated reports whether one of the action's buttons was pressed or repeated in this frame. It suits menus.
func (m *Map) Repeated(name string) bool { return m.read(name).repeated }

// Value returns how strongly the action is held, from 0 to 1: the most of any of its buttons.
func (m *Map) Value(name string) float32 {
	value := m.in.Virtual(name).Value
	for _, b := range m.bound(name) {
		if m.onOwnGamepad(b) {
			value = max(value, m.in.Gamepad(m.gamepad).Value(b))
		} else {
			value = max(value, m.in.Value(b))
		}
	}
	return value
}

// Axis returns the value of one action less that of its opposite, from -1 to 1.
func (m *Map) Axis(negative, positive string) float32 { return m.Value(positive) - m.Value(negative) }

// Vector returns two axes, with y pointing down. It is at most 1 long, so a diagonal is no faster.
func (m *Map) Vector(left, right, up, down string) mgl32.Vec2 {
	v := mgl32.Vec2{m.Axis(left, right), m.Axis(up, down)}
	return v.Mul(1 / max(v.Len(), 1))
}
