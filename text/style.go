package text

import (
	"cmp"
	"image/color"

	"github.com/warren2d/warren/text/internal/label"
	"github.com/warren2d/warren/text/internal/typeset"
)

// Align says where the shorter lines of a text go within the width of its longest.
type Align = typeset.Align

// The alignments. Justify widens the spaces of every line that does not end its paragraph.
const (
	Left    = typeset.Left
	Center  = typeset.Center
	Right   = typeset.Right
	Justify = typeset.Justify
)

// Direction is the base direction of a paragraph, which orders its runs of either direction.
type Direction = typeset.Direction

// The directions. Auto takes each paragraph's from its first letter.
const (
	Auto        = typeset.Auto
	LeftToRight = typeset.LeftToRight
	RightToLeft = typeset.RightToLeft
)

// Style says how a text looks. The zero Style is 26 units of black Go Regular. Lengths are in the
// text's local units.
type Style struct {
	Font      *Font   // nil means DefaultFont
	Fallbacks []*Font // tried in order for characters that Font lacks, and then DefaultFont
	FontSize  float32 // of the em; 0 means 26

	Fill       color.Color // nil means black
	Stroke     Stroke
	DropShadow DropShadow

	Align         Align
	LetterSpacing float32 // not applied to scripts whose letters join, such as Arabic
	LineHeight    float32 // 0 means the ascent and descent of the tallest font in use
	TabWidth      float32 // between tab stops; 0 means eight spaces
	WordWrap      bool
	WordWrapWidth float32 // with the stroke; 0 means 100
	BreakWords    bool    // with WordWrap, also break a word that is wider than a line
	MaxLines      int     // 0 means any number
	Ellipsis      string  // ends the last line if MaxLines left text out; "" means "…"

	Direction Direction
	Language  string // a BCP 47 tag such as "ja" or "sr", which selects a font's local letter forms
}

// Stroke is a line along the outline of each glyph, drawn under the fill, with round joins. It has
// a Color, where nil means black, and a Width, of which half lies outside the glyph.
type Stroke = label.Stroke

// DropShadow is the silhouette of a text, drawn behind it. It has a Color, where nil means black,
// an Offset, and a Blur as in CSS. The zero value is no shadow.
type DropShadow = label.DropShadow

// Metrics are the size of a text once it is laid out, with the stroke and without the shadow: its
// Width, Height, number of Lines, LineHeight and first Baseline, and whether it was Truncated.
type Metrics = typeset.Metrics

// Measure returns the size that text has in this style. It may be called from any goroutine.
func (s Style) Measure(text string) Metrics { return label.Measure(s.resolve(), text) }

// MeasureSpans is Measure for rich text.
func (s Style) MeasureSpans(spans ...Span) Metrics {
	return label.MeasureSpans(s.resolve(), spans, faceOf)
}

// resolve checks the style and fills in its defaults.
func (s *Style) resolve() label.Style {
	font := cmp.Or(s.Font, DefaultFont())
	r := label.Style{Package: "text", Atlas: font.atlas, Options: typeset.Options{
		Look:  typeset.Look{Face: faceOf(font), Size: cmp.Or(s.FontSize, 26), Fill: label.OrBlack(s.Fill)},
		Align: s.Align, Direction: s.Direction, Language: s.Language,
		LetterSpacing: s.LetterSpacing, LineHeight: s.LineHeight, TabWidth: s.TabWidth,
		BreakWords: s.BreakWords, KeepSpaces: !s.WordWrap, MaxLines: s.MaxLines, Ellipsis: s.Ellipsis,
	}}
	label.SetFallbacks(&r, s.Fallbacks, faceOf)
	if font != DefaultFont() {
		r.Fallbacks = append(r.Fallbacks, faceOf(DefaultFont()))
	}
	r.Finish(s.Stroke, s.DropShadow, s.WordWrap, s.WordWrapWidth)
	return r
}
