//go:build !js

package app

import (
	"fmt"
	"log"
	"os"
	"runtime"
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Everything in this file runs on the main thread.

// loadMappings adds the game's gamepad mappings to GLFW's, and then the player's, which Steam also
// sets. A mistake in the player's does not keep the game from starting.
func loadMappings(own string) error {
	if err := addMappings(own); err != nil {
		return fmt.Errorf("app: GamepadMappings: %w", err)
	}
	if err := addMappings(os.Getenv("SDL_GAMECONTROLLERCONFIG")); err != nil {
		log.Printf("app: SDL_GAMECONTROLLERCONFIG: %v", err)
	}
	return nil
}

// addMappings adds every good line, and names the first bad one.
func addMappings(text string) (first error) {
	for i, line := range strings.Split(strings.TrimPrefix(text, "\uFEFF"), "\n") {
		line = strings.TrimSpace(line)
		guid, _, _ := strings.Cut(line, ",")
		if line == "" || line[0] == '#' || guid == "xinput" || guid == "default" || guid == "hidapi" {
			continue // the last three name drivers of SDL's own
		}
		err := catchGLFW(func() error {
			glfw.UpdateGamepadMappings(line)
			glfw.DefaultWindowHints() // the binding keeps an error until the next call that checks
			return nil
		})
		if first == nil && (err != nil || len(guid) != 32) {
			first = fmt.Errorf("line %d does not start with a GUID of 32 digits and a name", i+1)
		}
	}
	return first
}

// An Xbox pad's GUID holds the version of its firmware, so each update drops it out of any table.
// Its layout depends only on how it is connected.
const (
	xboxSticksAndHat = "a:b0,b:b1,leftx:a0,lefty:a1,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8,"

	xboxOnLinuxUSB = xboxSticksAndHat + "x:b2,y:b3,leftshoulder:b4,rightshoulder:b5,back:b6,start:b7,guide:b8," +
		"leftstick:b9,rightstick:b10,lefttrigger:a2,rightx:a3,righty:a4,righttrigger:a5,"
	xboxOnBluetooth = xboxSticksAndHat + "x:b3,y:b4,leftshoulder:b6,rightshoulder:b7,back:b10,start:b11,guide:b12," +
		"leftstick:b13,rightstick:b14,rightx:a2,righty:a3,righttrigger:a4,lefttrigger:a5,"
)

// xboxLayout returns the layout of an Xbox One or Series pad, or "". Windows has XInput for them.
func xboxLayout(system, guid string) string {
	const usb, microsoft = "0300", "5e04" // little-endian, as are the products
	if len(guid) != 32 || guid[8:12] != microsoft {
		return ""
	}
	bus, product := guid[:4], guid[16:20]
	switch product {
	case "130b", "200b", "220b": // Series, One S and Elite 2
		if system == "linux" || system == "darwin" {
			return xboxOnBluetooth
		}
	case "d102", "dd02", "e302", "ea02", "000b", "120b": // One, One of 2015, Elite, One S, Elite 2 and Series
		if system == "linux" && bus == usb {
			return xboxOnLinuxUSB
		}
	}
	return ""
}

// recognize reports whether a joystick is a gamepad, after giving an Xbox pad the mapping that it lacks.
func recognize(joystick glfw.Joystick) bool {
	if joystick.Present() && !joystick.IsGamepad() {
		guid := joystick.GetGUID()
		layout := xboxLayout(runtime.GOOS, guid)
		if layout != "" {
			glfw.UpdateGamepadMappings(guid + ",Xbox controller," + layout)
		}
	}
	return joystick.IsGamepad()
}
