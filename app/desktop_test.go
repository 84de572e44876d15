//go:build !js

package app

import (
	"testing"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/input"
)

func TestEveryKeyCanBePressed(t *testing.T) {
	reached := map[input.Button]bool{}
	for key := glfw.KeyUnknown; key <= glfw.KeyLast; key++ {
		reached[keyButton(key)] = true
	}
	for b := input.KeyA; b.IsKey(); b++ {
		if !reached[b] {
			t.Errorf("no GLFW key is %v", b)
		}
	}
}

func TestReadPad(t *testing.T) {
	reading := glfw.GamepadState{Axes: [6]float32{glfw.AxisLeftY: -1, glfw.AxisLeftTrigger: -1, glfw.AxisRightTrigger: 1}}
	reading.Buttons[glfw.ButtonDpadLeft] = glfw.Press
	want := padState{true, padBit(input.PadLeft) | padBit(input.PadRightTrigger), [6]float32{input.LeftY: -1, input.RightTrigger: 1}}
	if got := readPad(&reading); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestPacerHoldsBackOnlyWhereVSyncDoesNot(t *testing.T) {
	for _, presentTakes := range []time.Duration{0, time.Second / 60} {
		var p pacer
		var slept time.Duration
		now := time.Unix(1000, 0)
		for range 600 {
			delay := p.delay(now, 60)
			slept, now = slept+delay, now.Add(delay+presentTakes)
		}
		if total := now.Sub(time.Unix(1000, 0)).Seconds(); total < 9.7 || total > 10 || presentTakes > 0 && slept > 0 {
			t.Errorf("with presents of %v, 600 frames took %v s and slept %v", presentTakes, total, slept)
		}
	}
}

func TestXboxPadsOfAnyFirmware(t *testing.T) {
	for _, c := range []struct{ system, guid, want string }{
		{"linux", "030000005e040000120b000017050000", xboxOnLinuxUSB},
		{"linux", "050000005e040000130b000023050000", xboxOnBluetooth},
		{"darwin", "030000005e040000130b000023050000", xboxOnBluetooth},
		{"darwin", "030000005e040000120b000017050000", ""}, // another driver, and another layout
		{"windows", "030000005e040000130b000000000000", ""},
		{"linux", "030000005e0400002700000000010000", ""}, // a SideWinder
		{"linux", "030000004c050000120b000017050000", ""},
		{"linux", "", ""},
	} {
		if got := xboxLayout(c.system, c.guid); got != c.want {
			t.Errorf("%s on %s: got %q", c.guid, c.system, got)
		}
	}
}
