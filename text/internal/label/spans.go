package label

import (
	"cmp"
	"image/color"

	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/text/internal/typeset"
	"github.com/warren2d/warren/texture"
)

// Span is a stretch of rich text. A field that is zero leaves the look of the text's style.
type Span[Font comparable] struct {
	Text      string
	Icon      *texture.Texture // shown before Text, one em high and in its own colours
	Font      Font
	FontSize  float32
	Fill      color.Color
	Stroke    Stroke // its Color and Width each replace the style's
	Underline bool
	Tag       string // for the game, such as the target of a link
}

// iconChar is what stands for an icon in the text: the object replacement character.
const iconChar = "\ufffc"

// span is a Span as a label keeps it. What it leaves to the style is zero.
type span struct {
	typeset.Span
	hasFill, hasStrokeColor bool
}

// SetSpans changes a label's content, and reports whether it differs. faceOf is not given the zero Font.
func SetSpans[Font comparable](l *Label, spans []Span[Font], faceOf func(Font) typeset.Face) (changed bool) {
	for i := range spans {
		l.style.checkLengths("a span", spans[i].FontSize, spans[i].Stroke.Width)
	}
	oldContent, oldSpans := l.content, l.given
	l.content, l.given = l.content[:0], l.given[:0]
	// What is appended overwrites the old, so compare each piece first.
	add := func(text string) {
		start, end := len(l.content), len(l.content)+len(text)
		changed = changed || end > len(oldContent) || string(oldContent[start:end]) != text
		l.content = append(l.content, text...)
	}
	for i := range spans {
		s := convert(&spans[i], faceOf)
		s.Start = len(l.content)
		if s.Icon != nil {
			add(iconChar)
		}
		add(spans[i].Text)
		s.End = len(l.content)
		changed = changed || i >= len(oldSpans) || oldSpans[i] != s
		l.given = append(l.given, s)
	}
	changed = changed || len(l.content) != len(oldContent) || len(l.given) != len(oldSpans)
	if changed {
		l.rewrite()
	}
	return changed
}

func convert[Font comparable](from *Span[Font], faceOf func(Font) typeset.Face) span {
	s := span{hasFill: from.Fill != nil, hasStrokeColor: from.Stroke.Color != nil}
	s.Look = typeset.Look{
		Size: from.FontSize, StrokeWidth: from.Stroke.Width, Underline: from.Underline, Icon: from.Icon,
		Fill: rgba.Pack(from.Fill), StrokeColor: rgba.Pack(from.Stroke.Color),
	}
	var none Font
	if from.Font != none {
		s.Face = faceOf(from.Font)
	}
	return s
}

// resolve fills in what the span leaves to the style.
func (s *span) resolve(style *Style) typeset.Span {
	r := s.Span
	r.Face = cmp.Or(r.Face, style.Face)
	r.Size = cmp.Or(r.Size, style.Size)
	r.StrokeWidth = cmp.Or(r.StrokeWidth, style.StrokeWidth)
	if !s.hasFill {
		r.Fill = style.Fill
	}
	if !s.hasStrokeColor {
		r.StrokeColor = style.StrokeColor
	}
	return r
}
