package input

import (
	"strings"
	"unicode"
)

// Label returns a short English name to show to a player, such as "W", "Left Shift" or "Right Click".
// A key has the name that it has on a US keyboard: App.KeyName follows the player's layout.
func (b Button) Label() string {
	const punctuation = "`-=[]\\\\;',./"
	name := b.String()
	switch {
	case b >= KeyA && b <= Key9:
		return name[len(name)-1:]
	case b >= KeyBackquote && b <= KeySlash:
		return punctuation[b-KeyBackquote:][:1]
	case b >= KeyF1 && b <= KeyF12, b >= buttonCount:
		return name
	case b >= KeyLeft && b <= KeyDown:
		return strings.TrimPrefix(name, "Arrow")
	case b >= KeyShiftLeft && b <= KeyMetaRight:
		key, side, _ := strings.Cut(words(name), " ")
		return side + " " + key
	case b >= MouseLeft && b <= MouseMiddle:
		return strings.TrimPrefix(name, "Mouse") + " Click"
	case b >= PadLeftBumper && b <= PadRightTrigger, b == PadLeftStick, b == PadRightStick, b >= PadLeftStickLeft:
		return words(strings.TrimPrefix(name, "Pad"))
	}
	return words(name)
}

// words turns "PageUp" into "Page Up".
func words(name string) string {
	var spaced strings.Builder
	for i, r := range name {
		if i > 0 && !unicode.IsLower(r) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
	}
	return spaced.String()
}
