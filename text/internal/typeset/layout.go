package typeset

import (
	"bytes"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"
	"github.com/go-text/typesetting/segmenter"

	"github.com/warren2d/warren/geom"
)

// Layout is a text as glyphs at positions, in local units from the top left corner of its box. It
// does not depend on the size on screen.
type Layout struct {
	Glyphs  []Glyph // in the order of their characters
	Chars   []Char  // in the order of reading
	Lines   []Line
	Metrics Metrics
	End     int // of the last character, in bytes
}

// Metrics are the size of a text once it is laid out, in its local units.
type Metrics struct {
	Width, Height float32
	Lines         int     // an empty text has one
	LineHeight    float32 // from one baseline to the next, where no span is taller
	Baseline      float32 // from the top to the first baseline
	Truncated     bool    // MaxLines left something out
}

// Kind says what a Glyph draws.
type Kind uint8

// The kinds of glyph. An icon or an underline fills the box of its character from side to side.
const (
	Letter Kind = iota
	Icon
	Underline
)

// Glyph is one thing to draw. Its origin is relative to its line's X and baseline.
type Glyph struct {
	Face Face
	ID   GlyphID
	Char int32
	X, Y float32
	Kind Kind
}

// Char is what a reader sees as one character: a grapheme, an icon or a line's end.
type Char struct {
	Offset      int32 // in the text's bytes
	Span        int32 // -1 in a text without spans
	Line        int32
	X, Width    float32 // from its line's X
	RightToLeft bool
}

// Line is a row of characters.
type Line struct {
	End         int32 // the index after its last character
	X, Width    float32
	Top, Height float32
	Baseline    float32
}

// typesetter is the working memory of a layout, so that a text keeps only its result.
type typesetter struct {
	options Options
	spans   []Span
	out     Layout
	rows    []row   // one for each of out.Lines
	gaps    []gap   // one for each of out.Chars
	inset   float32 // the widest stroke, half of which lies on each side
	strut   extent  // of the fonts that draw text of the style's own font and size

	// The paragraph in hand.
	runes     []rune
	offsets   []int32 // of each rune and of the end, in the text's bytes
	marks     []Mark
	chars     []char
	span      int // of the last character
	levels    levels
	segments  segmenter.Segmenter
	segmented bool

	// The line in hand.
	run      Run
	shaped   []Shaped
	clusters []cluster // in the order of reading
	order    []int32   // of the clusters, from left to right
	language string    // that run.Language was made from
}

// idle holds the typesetters that are not in use. A sync.Pool would lose them to each collection,
// and changing a label would allocate.
var idle struct {
	sync.Mutex
	typesetters []*typesetter
}

func takeTypesetter() *typesetter {
	idle.Lock()
	defer idle.Unlock()
	last := len(idle.typesetters) - 1
	if last < 0 {
		return new(typesetter)
	}
	t := idle.typesetters[last]
	idle.typesetters = idle.typesetters[:last]
	return t
}

// release keeps t for the next layout, without the fonts and the text that it worked on.
func (t *typesetter) release() {
	const keptRunes = 1 << 15
	if cap(t.runes) > keptRunes || cap(t.gaps) > keptRunes {
		return
	}
	t.options, t.spans, t.out = Options{}, nil, Layout{}
	clear(t.chars)
	clear(t.clusters)
	idle.Lock()
	defer idle.Unlock()
	idle.typesetters = append(idle.typesetters, t)
}

// Arrange lays out a text, and reuses l's memory. Spans, if there are any, cover all of it in order.
func (l *Layout) Arrange(text []byte, spans []Span, options *Options) {
	*l = Layout{Glyphs: l.Glyphs[:0], Chars: l.Chars[:0], Lines: l.Lines[:0], End: len(text)}
	if options.Face == nil {
		return
	}
	t := takeTypesetter()
	t.begin(l, spans, options)
	inkEnd := len(bytes.TrimRightFunc(text, unicode.IsSpace))
	for start := 0; ; {
		end, next := paragraphAt(text, start)
		t.analyse(text, start, end)
		t.addParagraph(next < inkEnd)
		if t.full() || next == end {
			break
		}
		t.addNewline(end)
		start = next
	}
	t.stack()
	*l = t.out
	t.release()
}

func (t *typesetter) begin(l *Layout, spans []Span, options *Options) {
	t.options, t.spans, t.out = *options, spans, *l
	t.rows, t.gaps, t.span = t.rows[:0], t.gaps[:0], 0
	if options.Language != t.language {
		t.language = options.Language
		t.run.Language = language.NewLanguage(options.Language)
	}
	t.inset = options.StrokeWidth
	for i := range spans {
		t.inset = max(t.inset, spans[i].StrokeWidth)
	}
	t.strut = extentOf(options.Face, &options.Look)
}

// paragraphAt returns where the paragraph that begins at start ends, and where the next begins.
func paragraphAt(text []byte, start int) (end, next int) {
	for i := start; i < len(text); {
		r, size := utf8.DecodeRune(text[i:])
		switch r {
		case '\r':
			if bytes.HasPrefix(text[i:], []byte("\r\n")) {
				return i, i + 2
			}
			return i, i + 1
		case '\n', '\u0085', '\u2028', '\u2029':
			return i, i + size
		}
		i += size
	}
	return len(text), len(text)
}

func (t *typesetter) look(span int32) *Look { return LookOf(t.spans, span, &t.options) }

// LookOf returns the look of a character's span.
func LookOf(spans []Span, span int32, options *Options) *Look {
	if span < 0 {
		return &options.Look
	}
	return &spans[span].Look
}

// Box returns the bounds of what a glyph draws, without its stroke, from its line's X and baseline.
func (l *Layout) Box(g *Glyph, look *Look) geom.Rect {
	switch g.Kind {
	case Icon:
		return geom.R(g.X, g.Y, iconWidth(look), look.Size)
	case Underline:
		return geom.R(g.X, g.Y, l.Chars[g.Char].Width, g.Face.Extents().UnderlineHeight*look.Size)
	}
	ink := g.Face.Ink(g.ID)
	return geom.R(g.X+ink.X*look.Size, g.Y+ink.Y*look.Size, ink.W*look.Size, ink.H*look.Size)
}

// iconWidth returns the width of an icon, which is one em high.
func iconWidth(look *Look) float32 {
	if look.Icon.Height() <= 0 {
		return 0
	}
	return look.Size * look.Icon.Width() / look.Icon.Height()
}
