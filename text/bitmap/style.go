package bitmap

import (
	"cmp"
	"image/color"

	"github.com/warren2d/warren/internal/rgba"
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

// Style says how a text looks. Only Font is required. Lengths are in the text's local units.
type Style struct {
	Font      *Font   // nil draws nothing
	Fallbacks []*Font // tried in order for characters that Font lacks, at the same size
	FontSize  float32 // 0 means Font's own size

	Fill       color.Color // multiplies the glyphs' colours; nil means white
	Stroke     Stroke
	DropShadow DropShadow

	Align         Align
	LetterSpacing float32
	LineHeight    float32 // 0 means that of the tallest font in use
	TabWidth      float32 // between tab stops; 0 means eight spaces
	WordWrap      bool
	WordWrapWidth float32 // with the stroke; 0 means 100
	BreakWords    bool    // with WordWrap, also break a word that is wider than a line
	MaxLines      int     // 0 means any number
	Ellipsis      string  // ends the last line if MaxLines left text out; "" means "…", or else "..."

	Direction Direction
}

// Stroke is a line along the edge of each glyph's picture, drawn under it. It has a Color, where
// nil means black, and a Width, of which half lies outside the glyph.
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
	r := label.Style{Package: "bitmap", Options: typeset.Options{
		Look:  typeset.Look{Size: s.FontSize, Fill: rgba.Pack(s.Fill)},
		Align: s.Align, Direction: s.Direction, FromTop: true,
		LetterSpacing: s.LetterSpacing, LineHeight: s.LineHeight, TabWidth: s.TabWidth,
		BreakWords: s.BreakWords, MaxLines: s.MaxLines, Ellipsis: s.Ellipsis,
	}}
	if f := s.Font; f != nil {
		r.Face, r.Size, r.Atlas = faceOf(f), cmp.Or(s.FontSize, f.size), &f.atlas
		// PixiJS draws every line lower than its box by the font's descent, and centres the em in
		// the line only if there is as much room again.
		scale := r.Size / f.size
		r.Drop = (f.lineHeight - f.base) * scale
		leading := (cmp.Or(s.LineHeight, f.lineHeight*scale) - r.Size) / 2
		if leading >= r.Drop-tie*scale {
			r.Leading = leading
		}
	}
	label.SetFallbacks(&r, s.Fallbacks, faceOf)
	r.Finish(s.Stroke, s.DropShadow, s.WordWrap, s.WordWrapWidth)
	return r
}
