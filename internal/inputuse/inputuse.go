// Package inputuse notes which kinds of input a game has ever asked about, so that a web page keeps
// the rest for scrolling. A WebAssembly instance is one game on one thread, so a variable will do.
// On other platforms the calls compile to nothing.
package inputuse

import "runtime"

// Kinds is a set of kinds of input.
type Kinds uint8

// The kinds.
const (
	Wheel Kinds = 1 << iota
	Touch       // also the mouse's position and left button, which the first finger stands in for
	Keys
)

var used Kinds

// Note records that the game has asked about some input.
func Note(kinds Kinds) {
	if runtime.GOOS == "js" {
		used |= kinds
	}
}

// NoteListener records that a node listens to the wheel, or else to pointers.
func NoteListener(wheel bool) {
	if wheel {
		Note(Wheel)
	} else {
		Note(Touch)
	}
}

// Used returns all that has been noted.
func Used() Kinds { return used }
