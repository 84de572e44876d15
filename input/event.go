package input

import "github.com/go-gl/mathgl/mgl32"

// Kind says what an Event reports, and so which of its fields count.
type Kind uint8

// The kinds of event.
const (
	Press         Kind = iota + 1 // Button; Position for the mouse, ID for a gamepad, Rune for Shortcut
	Release                       // as Press
	Repeat                        // Button, a held key
	Type                          // Rune
	MouseMove                     // Position; Delta for a captured mouse, whose Position stays
	MouseLeave                    // the mouse left the window
	Wheel                         // Position, Delta
	TouchStart                    // ID, Position
	TouchMove                     // ID, Position
	TouchEnd                      // ID, Position
	TouchCancel                   // ID, Position: the system took the touch away
	PadConnect                    // ID
	PadDisconnect                 // ID
	PadMove                       // ID, Axis, Value
	Blur                          // the window lost the keyboard: keys and mouse buttons come up
	Compose                       // Text, an input method's unfinished text, in place of the last; "" ends it
	ControlMove                   // Text, the name of a virtual control; Value
)

// Event is one thing that the player did. Package app makes these; a program with its own window,
// or a test, can make them too.
type Event struct {
	Kind      Kind
	Button    Button
	Axis      Axis
	Modifiers Modifiers // held at that moment. A State adds those that it has seen go down
	Rune      rune
	ID        int // of a touch, or of a gamepad from 0 to MaxGamepads-1
	Position  mgl32.Vec2
	Delta     mgl32.Vec2 // notches of the wheel, or a captured mouse's motion; positive is right and down
	Value     float32
	Text      string
}

// HasPosition reports whether the event's Position counts.
func (e Event) HasPosition() bool {
	switch e.Kind {
	case Press, Release:
		return e.Button.IsMouse()
	case MouseMove, Wheel, TouchStart, TouchMove, TouchEnd, TouchCancel:
		return true
	}
	return false
}
