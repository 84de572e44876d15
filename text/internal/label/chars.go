package label

import (
	"fmt"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
)

// Char describes one character of a text that is laid out.
type Char struct {
	Start, End  int       // its bytes in the text
	Span        int       // the index of its span; 0 in plain text
	Line        int       // from 0
	Bounds      geom.Rect // its advance and its line's height, in the node's space
	RightToLeft bool
}

// effect is what a game has changed about a character. The zero value changes nothing.
type effect struct {
	offset  mgl32.Vec2
	fill    uint32
	hasFill bool
	fade    uint8 // 255 less the alpha
}

// CharCount returns the number of characters.
func (l *Label) CharCount() int { return len(l.Layout().Chars) }

// checkIndex panics unless i is from 0 to last.
func (l *Label) checkIndex(i, last int) {
	if i < 0 || i > last {
		panic(fmt.Sprintf("%s: character %d is out of range; the text has %d", l.style.Package, i, l.CharCount()))
	}
}

// Char describes a character.
func (l *Label) Char(i int) Char {
	l.checkIndex(i, l.CharCount()-1)
	c, end := &l.layout.Chars[i], l.layout.End
	if i+1 < len(l.layout.Chars) {
		end = int(l.layout.Chars[i+1].Offset)
	}
	return Char{int(c.Offset), end, max(int(c.Span), 0), int(c.Line), moved(l.layout.Bounds(i), l.origin()), c.RightToLeft}
}

// CharAt returns the visible character at a point.
func (l *Label) CharAt(p mgl32.Vec2) (index int, ok bool) {
	index, ok = l.Layout().CharAt(p.Sub(l.origin()))
	if !ok || index >= l.VisibleChars() {
		return 0, false
	}
	return index, true
}

// SpanAt returns the span of the visible character at a point.
func (l *Label) SpanAt(p mgl32.Vec2) (index int, ok bool) {
	char, ok := l.CharAt(p)
	if !ok || len(l.spans) == 0 {
		return 0, false
	}
	return int(l.layout.Chars[char].Span), true
}

// CaretAt returns the place between characters that is nearest to a point.
func (l *Label) CaretAt(p mgl32.Vec2) int { return l.Layout().CaretAt(p.Sub(l.origin())) }

// Caret returns the place before a character, or after the last.
func (l *Label) Caret(i int) geom.Rect {
	l.checkIndex(i, l.CharCount())
	return moved(l.layout.Caret(i), l.origin())
}

// AppendSelection appends the rectangles that cover the characters between two places.
func (l *Label) AppendSelection(rects []geom.Rect, from, to int) []geom.Rect {
	l.checkIndex(from, l.CharCount())
	l.checkIndex(to, l.CharCount())
	first, origin := len(rects), l.origin()
	rects = l.layout.Selection(rects, min(from, to), max(from, to))
	for i := first; i < len(rects); i++ {
		rects[i] = moved(rects[i], origin)
	}
	return rects
}

// VisibleChars returns how many characters show.
func (l *Label) VisibleChars() int {
	if l.limited {
		return min(l.visible, l.CharCount())
	}
	return l.CharCount()
}

// SetVisibleChars shows the first n characters, or all if n is negative, and reports whether
// that may change the picture.
func (l *Label) SetVisibleChars(n int) bool {
	limited, visible := n >= 0, max(n, 0)
	if limited == l.limited && visible == l.visible {
		return false
	}
	done := l.arranged && l.limited && limited && min(visible, l.visible) >= int(l.count)
	l.limited, l.visible = limited, visible
	return !done
}

// effectOf returns what has been changed about a character.
func (l *Label) effectOf(char int32) effect {
	if int(char) < len(l.effects) {
		return l.effects[char]
	}
	return effect{}
}

// editEffect returns the effect of a character, to change.
func (l *Label) editEffect(i int) *effect {
	count := l.CharCount()
	l.checkIndex(i, count-1)
	for len(l.effects) < count {
		l.effects = append(l.effects, effect{})
	}
	l.painter.animated, l.painter.restyled = true, true
	return &l.effects[i]
}

// SetCharOffset moves a character.
func (l *Label) SetCharOffset(i int, x, y float32) {
	if !Finite(x, y) {
		panic(fmt.Sprintf("%s: a character's offset is (%v, %v)", l.style.Package, x, y))
	}
	l.editEffect(i).offset = mgl32.Vec2{x, y}
	l.bounded = false
}

// SetCharColor replaces a character's fill. Nil restores it.
func (l *Label) SetCharColor(i int, c color.Color) {
	e := l.editEffect(i)
	e.fill, e.hasFill = rgba.Pack(c), c != nil
}

// SetCharColorRGB is SetCharColor for 0xRRGGBB.
func (l *Label) SetCharColorRGB(i int, rgb uint32) {
	e := l.editEffect(i)
	e.fill, e.hasFill = rgba.FromHex(rgb), true
}

// SetCharAlpha fades a character, with its stroke and shadow.
func (l *Label) SetCharAlpha(i int, alpha float32) {
	l.editEffect(i).fade = 255 - uint8(Round(255*rgba.Clamp(alpha)))
}

// ResetChars undoes the changes to all characters.
func (l *Label) ResetChars() {
	l.effects = l.effects[:0]
	l.painter.animated, l.painter.restyled, l.bounded = false, true, false
}
