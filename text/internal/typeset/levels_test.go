package typeset

import (
	"fmt"
	"testing"
)

func TestLevels(t *testing.T) {
	const alef, arabicOne = "\u05d0", "\u0661"
	for _, c := range []struct {
		direction  Direction
		text, want string
	}{
		{Auto, "a 12", "[0 0 0 0]"},
		{Auto, "a" + alef + " 1.2% b", "[0 1 1 2 2 2 2 0 0]"},
		{Auto, "a " + arabicOne + " " + alef, "[0 0 2 1 1]"},
		{Auto, alef + " a 1", "[1 1 2 2 2]"},
		{LeftToRight, alef + "!", "[1 0]"},
		{RightToLeft, "a!", "[2 1]"},
		{Auto, "a\u2068" + alef + " b\u2069 c", "[0 0 1 1 2 0 0 0]"},
		{Auto, "\u2067" + alef + "\u2069a", "[0 1 0 0]"},
		{Auto, "a\u202eb1\u202cc", "[0 0 1 1 1 0]"},
		{LeftToRight, alef + "\t" + alef, "[1 0 1]"},
	} {
		var l levels
		l.find([]rune(c.text), c.direction)
		if got := fmt.Sprint(l.runes); got != c.want {
			t.Errorf("%+q has levels %s, want %s", c.text, got, c.want)
		}
	}
}
