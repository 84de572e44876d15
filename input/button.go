package input

import (
	"fmt"
	"slices"
)

// Button is a key, a mouse button, a gamepad button or a direction of a stick.
//
// Keys are named for their place on a US keyboard, whatever the layout in use, so W, A, S and D
// keep their shape everywhere. For what the player typed, see State.Text.
type Button uint8

// The keys. The zero Button is none.
const (
	KeyA Button = iota + 1
	KeyB
	KeyC
	KeyD
	KeyE
	KeyF
	KeyG
	KeyH
	KeyI
	KeyJ
	KeyK
	KeyL
	KeyM
	KeyN
	KeyO
	KeyP
	KeyQ
	KeyR
	KeyS
	KeyT
	KeyU
	KeyV
	KeyW
	KeyX
	KeyY
	KeyZ
	Key0
	Key1
	Key2
	Key3
	Key4
	Key5
	Key6
	Key7
	Key8
	Key9
	KeyF1
	KeyF2
	KeyF3
	KeyF4
	KeyF5
	KeyF6
	KeyF7
	KeyF8
	KeyF9
	KeyF10
	KeyF11
	KeyF12
	KeyNumpad0
	KeyNumpad1
	KeyNumpad2
	KeyNumpad3
	KeyNumpad4
	KeyNumpad5
	KeyNumpad6
	KeyNumpad7
	KeyNumpad8
	KeyNumpad9
	KeyLeft
	KeyRight
	KeyUp
	KeyDown
	KeySpace
	KeyEnter
	KeyEscape
	KeyTab
	KeyBackspace
	KeyInsert
	KeyDelete
	KeyHome
	KeyEnd
	KeyPageUp
	KeyPageDown
	KeyCapsLock
	KeyNumLock
	KeyScrollLock
	KeyPrintScreen
	KeyPause
	KeyContextMenu
	KeyShiftLeft
	KeyShiftRight
	KeyControlLeft
	KeyControlRight
	KeyAltLeft
	KeyAltRight
	KeyMetaLeft
	KeyMetaRight
	KeyBackquote
	KeyMinus
	KeyEqual
	KeyBracketLeft
	KeyBracketRight
	KeyBackslash
	KeyIntlBackslash
	KeySemicolon
	KeyQuote
	KeyComma
	KeyPeriod
	KeySlash
	KeyNumpadAdd
	KeyNumpadSubtract
	KeyNumpadMultiply
	KeyNumpadDivide
	KeyNumpadDecimal
	KeyNumpadEqual
	KeyNumpadEnter
)

// The mouse buttons.
const (
	MouseLeft Button = iota + KeyNumpadEnter + 1
	MouseRight
	MouseMiddle
	MouseBack
	MouseForward
)

// The gamepad buttons, by their place: PadSouth is A on an Xbox pad and the cross on a PlayStation's.
const (
	PadSouth Button = iota + MouseForward + 1
	PadEast
	PadWest
	PadNorth
	PadLeftBumper
	PadRightBumper
	PadLeftTrigger
	PadRightTrigger
	PadBack
	PadStart
	PadLeftStick
	PadRightStick
	PadUp
	PadDown
	PadLeft
	PadRight
	PadGuide
)

// The directions of the sticks, which are down while the stick is pushed half way or more. A State
// presses them itself, from PadMove events.
const (
	PadLeftStickLeft Button = iota + PadGuide + 1
	PadLeftStickRight
	PadLeftStickUp
	PadLeftStickDown
	PadRightStickLeft
	PadRightStickRight
	PadRightStickUp
	PadRightStickDown

	buttonCount
)

// names are in the order of the constants. Those of keys are the browser's KeyboardEvent.code.
// Players' saved bindings hold them, so none may change.
var names = [buttonCount]string{
	"None",
	"KeyA", "KeyB", "KeyC", "KeyD", "KeyE", "KeyF", "KeyG", "KeyH", "KeyI", "KeyJ", "KeyK", "KeyL",
	"KeyM", "KeyN", "KeyO", "KeyP", "KeyQ", "KeyR", "KeyS", "KeyT", "KeyU", "KeyV", "KeyW", "KeyX",
	"KeyY", "KeyZ",
	"Digit0", "Digit1", "Digit2", "Digit3", "Digit4", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9",
	"F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
	"Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4", "Numpad5", "Numpad6", "Numpad7", "Numpad8",
	"Numpad9",
	"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Space", "Enter", "Escape", "Tab", "Backspace",
	"Insert", "Delete", "Home", "End", "PageUp", "PageDown", "CapsLock", "NumLock", "ScrollLock",
	"PrintScreen", "Pause", "ContextMenu",
	"ShiftLeft", "ShiftRight", "ControlLeft", "ControlRight", "AltLeft", "AltRight", "MetaLeft",
	"MetaRight", "Backquote", "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash",
	"IntlBackslash", "Semicolon", "Quote", "Comma", "Period", "Slash", "NumpadAdd", "NumpadSubtract",
	"NumpadMultiply", "NumpadDivide", "NumpadDecimal", "NumpadEqual", "NumpadEnter",
	"MouseLeft", "MouseRight", "MouseMiddle", "MouseBack", "MouseForward",
	"PadSouth", "PadEast", "PadWest", "PadNorth", "PadLeftBumper", "PadRightBumper", "PadLeftTrigger",
	"PadRightTrigger", "PadBack", "PadStart", "PadLeftStick", "PadRightStick", "PadUp", "PadDown",
	"PadLeft", "PadRight", "PadGuide",
	"PadLeftStickLeft", "PadLeftStickRight", "PadLeftStickUp", "PadLeftStickDown",
	"PadRightStickLeft", "PadRightStickRight", "PadRightStickUp", "PadRightStickDown",
}

// IsKey reports whether b is on the keyboard.
func (b Button) IsKey() bool { return b >= KeyA && b < MouseLeft }

// IsMouse reports whether b is on the mouse.
func (b Button) IsMouse() bool { return b >= MouseLeft && b < PadSouth }

// IsPad reports whether b is on a gamepad.
func (b Button) IsPad() bool { return b >= PadSouth && b < buttonCount }

// String returns a name such as "KeyW", "ArrowLeft", "MouseRight" or "PadStart".
func (b Button) String() string {
	if b >= buttonCount {
		return fmt.Sprintf("Button(%d)", uint8(b))
	}
	return names[b]
}

// MarshalText returns the button's name, so that key bindings can be saved.
func (b Button) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText reads a name that String returns.
func (b *Button) UnmarshalText(name []byte) error {
	i := slices.Index(names[:], string(name))
	if i < 0 {
		return fmt.Errorf("input: no button is called %q", name)
	}
	*b = Button(i)
	return nil
}
