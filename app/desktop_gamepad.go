//go:build !js

package app

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/input"
)

// gamepads reads the joysticks that GLFW has a standard layout for. With none plugged in it makes
// no call. It belongs to the main thread.
type gamepads struct {
	present [input.MaxGamepads]bool
	states  [input.MaxGamepads]padState
}

func (g *gamepads) watch() {
	for id := range g.present {
		g.present[id] = recognize(glfw.Joystick(id))
	}
	glfw.SetJoystickCallback(func(joystick glfw.Joystick, event glfw.PeripheralEvent) {
		if joystick < input.MaxGamepads {
			g.present[joystick] = event == glfw.Connected && recognize(joystick)
		}
	})
}

func (g *gamepads) poll(in *inbox) {
	for id := range g.present {
		switch {
		case g.present[id]:
			g.states[id].update(id, readPad(glfw.Joystick(id).GetGamepadState()), in)
		case g.states[id].connected:
			g.states[id].update(id, padState{}, in)
		}
	}
}

var padButtons = [...]input.Button{
	glfw.ButtonA: input.PadSouth, glfw.ButtonB: input.PadEast,
	glfw.ButtonX: input.PadWest, glfw.ButtonY: input.PadNorth,
	glfw.ButtonLeftBumper: input.PadLeftBumper, glfw.ButtonRightBumper: input.PadRightBumper,
	glfw.ButtonBack: input.PadBack, glfw.ButtonStart: input.PadStart, glfw.ButtonGuide: input.PadGuide,
	glfw.ButtonLeftThumb: input.PadLeftStick, glfw.ButtonRightThumb: input.PadRightStick,
	glfw.ButtonDpadUp: input.PadUp, glfw.ButtonDpadDown: input.PadDown,
	glfw.ButtonDpadLeft: input.PadLeft, glfw.ButtonDpadRight: input.PadRight,
}

func readPad(reading *glfw.GamepadState) padState {
	if reading == nil {
		return padState{}
	}
	pad := padState{connected: true, axes: reading.Axes}
	for i, action := range reading.Buttons {
		if action == glfw.Press {
			pad.buttons |= padBit(padButtons[i])
		}
	}
	// GLFW's triggers rest at -1, and are not buttons. One that the mapping lacks reads exactly 0.
	for i, button := range [...]input.Button{input.PadLeftTrigger, input.PadRightTrigger} {
		pull := &pad.axes[int(input.LeftTrigger)+i]
		if *pull != 0 {
			*pull = (*pull + 1) / 2
		}
		if *pull > 0.25 {
			pad.buttons |= padBit(button)
		}
	}
	return pad
}
