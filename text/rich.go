package text

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/label"
)

// Span is a stretch of rich text. A field that is zero leaves the look of the text's Style.
//
//	Text      string
//	Icon      *texture.Texture // shown before Text, one em high and in its own colours
//	Font      *Font
//	FontSize  float32
//	Fill      color.Color
//	Stroke    Stroke // its Color and Width each replace the style's
//	Underline bool
//	Tag       string // for the game, such as the target of a link
type Span = label.Span[*Font]

// Markup turns text with tags, such as "[color=gold]12[/color] [icon=coin]", into spans. The zero
// value knows the tags color, size, stroke, u and tag, and its fields give names for others.
//
//	Fonts  map[string]*Font            // for [font=NAME]
//	Icons  map[string]*texture.Texture // for [icon=NAME]
//	Styles map[string]Span             // for [NAME], such as [b]
//
//	func (m Markup) Parse(source string) ([]Span, error)
type Markup = label.Markup[*Font]

// MarkupError is the error of Markup.Parse. It has a Reason, and the Offset, Line and Column of the fault.
type MarkupError = label.MarkupError

// Escape returns markup that shows text as it is. Use it on all that a player wrote.
func Escape(text string) string { return label.Escape(text) }

// Char describes what a reader sees as one character: a grapheme, an icon or the end of a line.
//
//	Start, End  int       // its bytes in Text.Text
//	Span, Line  int       // both from 0
//	Bounds      geom.Rect // its advance and its line's height, in the node's space
//	RightToLeft bool
type Char = label.Char

// SetSpans changes the text to rich text. It copies the spans, and costs only the comparison if
// they are the same again. It panics if a length is negative or not finite.
func (t *Text) SetSpans(spans ...Span) { t.edit(label.SetSpans(t.core(), spans, faceOf)) }

// CharCount returns the number of characters that are laid out, with those of an ellipsis.
func (t *Text) CharCount() int { return t.core().CharCount() }

// Char describes a character. They are numbered in the order of reading. Like the other methods
// that take such a number, it panics if that is out of range.
func (t *Text) Char(i int) Char { return t.core().Char(i) }

// VisibleChars returns how many characters show.
func (t *Text) VisibleChars() int { return t.core().VisibleChars() }

// SetVisibleChars shows only the first n characters, or all if n is negative. It moves none of
// them, and stays in force when the text changes.
func (t *Text) SetVisibleChars(n int) { t.edit(t.core().SetVisibleChars(n)) }

// SetCharOffset draws a character away from its place, and changes no layout. Offsets, colours and
// alphas of characters last until the text changes.
func (t *Text) SetCharOffset(i int, x, y float32) {
	t.core().SetCharOffset(i, x, y)
	t.edit(true)
}

// SetCharColor replaces the fill of a character. Nil restores it.
func (t *Text) SetCharColor(i int, c color.Color) {
	t.core().SetCharColor(i, c)
	t.edit(true)
}

// SetCharColorRGB is SetCharColor for 0xRRGGBB, without garbage.
func (t *Text) SetCharColorRGB(i int, rgb uint32) {
	t.core().SetCharColorRGB(i, rgb)
	t.edit(true)
}

// SetCharAlpha fades a character, with its stroke and shadow.
func (t *Text) SetCharAlpha(i int, alpha float32) {
	t.core().SetCharAlpha(i, alpha)
	t.edit(true)
}

// ResetChars removes the offsets, colours and alphas of all characters.
func (t *Text) ResetChars() {
	t.core().ResetChars()
	t.edit(true)
}

// CharAt returns the visible character at a point of the node's space, if there is one.
func (t *Text) CharAt(p mgl32.Vec2) (index int, ok bool) { return t.core().CharAt(p) }

// SpanAt is CharAt for the index of a span, among those given to SetSpans.
func (t *Text) SpanAt(p mgl32.Vec2) (index int, ok bool) { return t.core().SpanAt(p) }

// CaretAt returns the place between characters, from 0 to CharCount, where a click at a point of
// the node's space puts the caret.
func (t *Text) CaretAt(p mgl32.Vec2) int { return t.core().CaretAt(p) }

// Caret returns the place before character i, or for CharCount after the last, as a rectangle with
// no width and the height of the line.
func (t *Text) Caret(i int) geom.Rect { return t.core().Caret(i) }

// AppendSelection appends the rectangles that cover the characters between two carets. A line has
// several where directions are mixed.
func (t *Text) AppendSelection(rects []geom.Rect, from, to int) []geom.Rect {
	return t.core().AppendSelection(rects, from, to)
}
