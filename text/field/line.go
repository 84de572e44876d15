package field

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
)

// maxCharBytes bounds the text by MaxLength, as a character can have any number of accents. The longest
// emoji has 35 bytes.
const maxCharBytes = 64

// line is the text and how it is edited. Places are byte offsets, each at the start of a character or at the
// end. The label says where characters start, so an accent or an emoji is never split.
type line struct {
	label     Label
	maxLength int

	text          string
	anchor, caret int    // the selection's ends
	composition   string // shown at the caret; there is then no selection
}

// stride is how far a key moves or erases.
type stride uint8

const (
	byCharacter stride = iota
	byWord
	byLine
)

// oneLine returns text as a field can hold it: with a space between lines, and with no control characters
// or runes that accept refuses.
func oneLine(text string, accept func(rune) bool) string {
	text = strings.ReplaceAll(strings.Trim(text, "\r\n"), "\r\n", "\n")
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\r' || r == '\t' || r == '\u2028' || r == '\u2029' {
			r = ' '
		}
		if unicode.IsControl(r) || accept != nil && !accept(r) {
			return -1
		}
		return r
	}, text)
}

// index returns the first of the label's characters that starts at or after an offset.
func (l *line) index(offset int) int {
	return sort.Search(l.label.CharCount(), func(i int) bool { return l.label.Char(i).Start >= offset })
}

// offset returns where one of the label's characters starts, or for CharCount where the last ends.
func (l *line) offset(index int) int {
	if index == 0 {
		return 0
	}
	return l.label.Char(index - 1).End
}

// settle drops any composition, so that the label's characters are those of the text.
func (l *line) settle() {
	l.composition = ""
	l.label.SetText(l.text)
}

func (l *line) selection() (start, end int) { return min(l.anchor, l.caret), max(l.anchor, l.caret) }

func (l *line) selectAll() { l.composition, l.anchor, l.caret = "", 0, len(l.text) }

func (l *line) moveTo(offset int, extend bool) {
	l.caret = offset
	if !extend {
		l.anchor = offset
	}
}

func (l *line) offsetAt(p mgl32.Vec2) int {
	l.settle()
	return l.offset(l.label.CaretAt(p))
}

func (l *line) rightToLeft() bool { return l.label.CharCount() > 0 && l.label.Char(0).RightToLeft }

func (l *line) reset(text string) {
	l.text, l.anchor, l.caret = "", 0, 0
	l.insert(text)
}

// insert puts as much of a text as fits at the caret, in place of the selection. If there is nothing to
// put, the selection stays.
func (l *line) insert(text string) {
	start, end := l.selection()
	before, after := l.text[:start], l.text[end:]
	room := min(l.maxLength, 1<<20)*maxCharBytes - len(before) - len(after)
	if len(text) > room {
		text = strings.ToValidUTF8(text[:room], "")
	}
	l.label.SetText(before + text + after)
	excess := l.label.CharCount() - l.maxLength
	if excess > 0 {
		last := max(l.index(start+len(text))-excess, 0)
		text = text[:min(max(l.offset(last)-start, 0), len(text))]
	}
	if text != "" {
		l.replace(start, end, text)
	}
	l.settle()
}

func (l *line) replace(start, end int, text string) {
	l.text = l.text[:start] + text + l.text[end:]
	l.settle()
	l.moveTo(l.offset(l.index(start+len(text))), false) // its neighbours may have joined it
}

func (l *line) eraseSelection() {
	start, end := l.selection()
	l.replace(start, end, "")
}

// erase removes the selection, or else a stride from the caret.
func (l *line) erase(forward bool, by stride) {
	if l.anchor == l.caret {
		l.move(forward, by, true)
	}
	l.eraseSelection()
}

func (l *line) compose(text string) {
	if text != "" && l.anchor != l.caret {
		l.eraseSelection()
	}
	l.composition = text
}

func (l *line) move(forward bool, by stride, extend bool) {
	l.settle()
	start, end := l.selection()
	collapses := start < end && by == byCharacter && !extend
	switch {
	case collapses && forward:
		l.moveTo(end, false)
	case collapses:
		l.moveTo(start, false)
	default:
		l.moveTo(l.offset(l.stepFrom(l.index(l.caret), forward, by)), extend)
	}
}

func (l *line) stepFrom(index int, forward bool, by stride) int {
	count := l.label.CharCount()
	switch {
	case by == byWord:
		return l.skip(l.skip(index, forward, false), forward, true)
	case by == byLine && forward:
		return count
	case by == byLine:
		return 0
	case forward:
		return min(index+1, count)
	}
	return max(index-1, 0)
}

// skip passes the characters that are part of a word, or those that are not.
func (l *line) skip(index int, forward, word bool) int {
	for forward && index < l.label.CharCount() && l.inWord(index) == word {
		index++
	}
	for !forward && index > 0 && l.inWord(index-1) == word {
		index--
	}
	return index
}

func (l *line) inWord(index int) bool {
	r, _ := utf8.DecodeRuneInString(l.text[l.offset(index):])
	return unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_'
}

// selectWord selects the word that touches a place, or else the gap between two.
func (l *line) selectWord(offset int) {
	l.settle()
	index := l.index(offset)
	for _, word := range [...]bool{true, false} {
		l.anchor, l.caret = l.offset(l.skip(index, false, word)), l.offset(l.skip(index, true, word))
		if l.anchor != l.caret {
			return
		}
	}
}
