package typeset

import (
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
)

const (
	noBreakSpace = '\u00a0'
	joiner       = '\u200d'
	softHyphen   = '\u00ad'
	// nothing stands in for control characters. It has no width, direction or effect on breaks.
	nothing = '\u2063'
)

// class is what a character does in a line.
type class uint8

const (
	letter class = iota
	icon
	fixedSpace // it does not break, but Justify widens it
	hyphen     // soft: it shows only at the end of a line
	// These may hang past the end of a line.
	space
	tab
	invisible
)

// char is a character of the paragraph in hand.
type char struct {
	traits
	start   int32 // of its runes
	offset  int32 // in the text's bytes
	span    int32
	advance float32 // were the paragraph one line
	class   class
	breaks  bool // a line may start with it
}

// traits are what must be the same for characters to be shaped together.
type traits struct {
	face   Face
	size   float32
	script language.Script
	level  int8 // of bidirectional embedding
}

// analyse splits the bytes from start to end into characters, and finds their traits.
func (t *typesetter) analyse(text []byte, start, end int) {
	ascii := t.decode(text, start, end)
	t.marks = zeroed(t.marks, len(t.runes))
	t.levels.find(t.runes, t.options.Direction)
	t.chars, t.segmented = t.chars[:0], false
	if ascii { // each rune is a character, and the segmenter costs more than all the rest
		for i := range t.runes {
			t.addChar(i, i+1)
		}
	} else {
		t.addGraphemes()
	}
	t.findScripts()
}

func (t *typesetter) addGraphemes() {
	t.segment()
	start := 0
	for graphemes := t.segments.GraphemeIterator(); graphemes.Next(); {
		g := graphemes.Grapheme()
		end := g.Offset + len(g.Text)
		// go-text 0.3.5 splits a sequence at its joiner if it directly follows another emoji.
		joined := end < len(t.runes) && t.runes[end-1] == joiner && isPictograph(t.runes[start]) && isPictograph(t.runes[end])
		if !joined {
			t.addChar(start, end)
			start = end
		}
	}
}

// isPictograph takes in the emoji that are newer than Go's tables.
func isPictograph(r rune) bool { return r >= 0x1f000 && r <= 0x1faff || unicode.IsSymbol(r) }

func (t *typesetter) decode(text []byte, start, end int) (ascii bool) {
	t.runes, t.offsets = t.runes[:0], t.offsets[:0]
	ascii = true
	for i := start; i < end; {
		r, size := utf8.DecodeRune(text[i:end])
		ascii = ascii && r < utf8.RuneSelf
		if r != '\t' && unicode.IsControl(r) {
			r = nothing
		}
		t.runes = append(t.runes, r)
		t.offsets = append(t.offsets, int32(i))
		i += size
	}
	t.offsets = append(t.offsets, int32(end))
	return ascii
}

func (t *typesetter) segment() {
	if !t.segmented {
		t.segments.Init(t.runes)
		t.segmented = true
	}
}

// spanAt returns the span that holds a byte. Offsets must be asked for in order.
func (t *typesetter) spanAt(offset int32) int32 {
	if len(t.spans) == 0 {
		return -1
	}
	for t.span+1 < len(t.spans) && t.spans[t.span].End <= int(offset) {
		t.span++
	}
	return int32(t.span)
}

func (t *typesetter) addChar(start, end int) {
	runes := t.runes[start:end]
	c := char{start: int32(start), offset: t.offsets[start], class: classOf(runes)}
	c.span = t.spanAt(c.offset)
	look := t.look(c.span)
	c.traits = traits{face: look.Face, size: look.Size, level: t.levels.runes[start]}
	t.marks[start] |= StartsChar
	var before *char
	if len(t.chars) > 0 {
		before = &t.chars[len(t.chars)-1]
	}
	if before != nil && before.span != c.span {
		t.marks[start-1] |= EndsSpan
		before = nil
	}
	switch {
	case look.Icon != nil && int(c.offset) == t.spans[c.span].Start:
		c.class = icon
	case c.class == hyphen || c.class == invisible:
		if before != nil { // so as not to split a run
			c.face = before.face
		}
	case c.class != tab:
		c.face = t.choose(runes, look.Face)
	}
	t.chars = append(t.chars, c)
}

// choose returns the face for a character. Where no font has a special hyphen, it puts a plain one.
func (t *typesetter) choose(runes []rune, first Face) Face {
	face, match := t.options.faceFor(runes, first)
	if match == Missing && (runes[0] == '\u2010' || runes[0] == '\u2011') {
		runes[0] = '-' // the segmenter has its own copy
		face, _ = t.options.faceFor(runes, first)
	}
	return face
}

func classOf(runes []rune) class {
	switch r := runes[0]; {
	case r > ' ' && r < utf8.RuneSelf || len(runes) > 1:
		return letter
	case r == '\t':
		return tab
	case r == noBreakSpace:
		return fixedSpace
	case r == '\u2007' || r == '\u202f': // the figure space and the narrow no-break space
		return letter
	case r == softHyphen:
		return hyphen
	case unicode.IsSpace(r):
		return space
	case Invisible(r):
		return invisible
	}
	return letter
}

// findScripts gives digits, marks and punctuation the script of the letter before, or else the first.
func (t *typesetter) findScripts() {
	current := language.Common
	for i := range t.chars {
		script := scriptOf(t.runes[t.chars[i].start])
		if script.Strong() {
			if current == language.Common {
				for j := range i {
					t.chars[j].script = script
				}
			}
			current = script
		}
		t.chars[i].script = current
	}
}

func scriptOf(r rune) language.Script {
	switch {
	case r >= utf8.RuneSelf:
		return language.LookupScript(r)
	case unicode.IsLetter(r):
		return language.Latin
	}
	return language.Common
}

// runeAt returns the index of the first rune of a character, or of the paragraph's end.
func (t *typesetter) runeAt(i int) int {
	if i == len(t.chars) {
		return len(t.runes)
	}
	return int(t.chars[i].start)
}

// trimmed returns end, moved back over what may hang past the end of a line.
func (t *typesetter) trimmed(start, end int) int {
	for end > start && t.chars[end-1].class >= space {
		end--
	}
	return end
}
