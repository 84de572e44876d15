package input

import "unicode"

// Modifiers is a set of modifier keys, of either side of the keyboard.
type Modifiers uint8

// The modifiers. Meta is Command on a Mac, and the Windows key elsewhere.
const (
	Shift Modifiers = 1 << iota
	Control
	Alt
	Meta
)

// modifierKeys has a bit for each of the eight keys from KeyShiftLeft, which are in the order of Modifiers.
type modifierKeys uint8

func (k *modifierKeys) set(b Button, down bool) {
	if b < KeyShiftLeft || b > KeyMetaRight {
		return
	}
	*k &^= 1 << (b - KeyShiftLeft)
	if down {
		*k |= 1 << (b - KeyShiftLeft)
	}
}

// Modifiers returns the modifier keys that are held, also those whose press was consumed.
func (s *State) Modifiers() Modifiers {
	const eitherSide = 0b11
	var held Modifiers
	for i := range 4 {
		if s.modifiers>>(2*i)&eitherSide != 0 {
			held |= 1 << i
		}
	}
	return held
}

// Shortcut returns the character of a key that is pressed or repeated with Control or Command, such as
// 'c' for copying, and otherwise 0. It follows the player's layout. In a layout with no Latin letters it
// goes by the key's place, as desktop programs do.
func (e Event) Shortcut() rune {
	altGraph := e.Modifiers&Alt != 0 // which Windows reports as Control and Alt
	switch {
	case e.Kind != Press && e.Kind != Repeat, e.Modifiers&(Control|Meta) == 0, altGraph:
		return 0
	case e.Rune > 0 && e.Rune <= unicode.MaxASCII:
		return unicode.ToLower(e.Rune)
	case e.Button >= KeyA && e.Button <= KeyZ:
		return 'a' + rune(e.Button-KeyA)
	case e.Button >= Key0 && e.Button <= Key9:
		return '0' + rune(e.Button-Key0)
	}
	return 0
}
