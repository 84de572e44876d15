package text

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/harfbuzz"
	"golang.org/x/text/width"

	"github.com/warren2d/warren/text/internal/typeset"
)

// face is a Font as the layout and the rasteriser see it, which keeps those methods out of Font's.
type face Font

func (f *face) font() *Font { return (*Font)(f) }

func faceOf(f *Font) typeset.Face { return (*face)(f) }

func (f *face) Extents() typeset.Extents { return f.extents }

func (f *face) Serial() uint64 { return f.serial }

func (f *face) Match(char []rune) typeset.Match {
	if len(char) == 1 && char[0] < utf8.RuneSelf && f.ascii[char[0]] {
		return typeset.Exact
	}
	match, _ := typeset.Cover(char, f.font().Has)
	if match != typeset.Exact {
		return match
	}
	wantsColor, cares := presentation(char)
	if cares && wantsColor != f.colors(char) {
		return typeset.OtherStyle
	}
	return typeset.Exact
}

// presentation says whether a character asks to be an emoji in colour, or plain text, or neither.
func presentation(char []rune) (color, cares bool) {
	const textSelector, emojiSelector, joiner, keycap = '\ufe0e', '\ufe0f', '\u200d', '\u20e3'
	base := char[0]
	switch {
	case slices.Contains(char, textSelector):
		return false, true
	case slices.Contains(char, emojiSelector) || slices.Contains(char, keycap):
		return true, true
	case base < '\u231a' || base > '\u2b55' && base < 0x1f000 || !unicode.Is(unicode.So, base):
		return false, false
	}
	// Among these symbols, the wide ones are those that are emoji by default.
	isSkinTone := func(r rune) bool { return r >= 0x1f3fb && r <= 0x1f3ff }
	color = width.LookupRune(base).Kind() == width.EastAsianWide || unicode.Is(unicode.Regional_Indicator, base) ||
		slices.Contains(char, joiner) || slices.ContainsFunc(char, isSkinTone)
	return color, color
}

// colors reports whether the font draws a character in colour. That takes shaping, as the glyph of
// a keycap's digit may be plain.
func (f *face) colors(char []rune) bool {
	if !f.pictorial {
		return false
	}
	var id font.GID
	f.font().use(func() {
		b := f.buffer
		b.Clear()
		b.AddRunes(char, 0, len(char))
		b.GuessSegmentProperties()
		b.Shape(f.shaper, nil)
		id = b.Info[0].Glyph
	})
	form := f.font().info(id).form
	return form == layered || form == colorBitmap
}

// optionalLigatures are the features that letter spacing and the edges of spans turn off.
var optionalLigatures = [...]opentype.Tag{opentype.MustNewTag("liga"), opentype.MustNewTag("clig")}

func (f *face) Shape(glyphs []typeset.Shaped, run *typeset.Run) []typeset.Shaped {
	f.font().use(func() {
		b := f.buffer
		b.Clear()
		b.AddRunes(run.Text, run.Start, run.End-run.Start)
		b.Props = harfbuzz.SegmentProperties{Language: run.Language, Script: run.Script, Direction: harfbuzz.LeftToRight}
		if run.RightToLeft {
			b.Props.Direction = harfbuzz.RightToLeft
		}
		b.Shape(f.shaper, f.featuresFor(run))
		scale := run.Size / f.em
		for i := range b.Info {
			at := &b.Pos[i]
			glyphs = append(glyphs, typeset.Shaped{
				ID: typeset.GlyphID(b.Info[i].Glyph), Rune: int32(b.Info[i].Cluster),
				X: float32(at.XOffset) * scale, Y: -float32(at.YOffset) * scale, Advance: float32(at.XAdvance) * scale,
			})
		}
	})
	return glyphs
}

// featuresFor turns optional ligatures off after the letters that need it, which never include an
// emoji sequence that a font joins as a ligature. The font is locked.
func (f *face) featuresFor(run *typeset.Run) []harfbuzz.Feature {
	const most = 64 // the shaper takes time for each range at each glyph
	f.features = f.features[:0]
	turnOff := func(start, end int) {
		for _, tag := range optionalLigatures {
			f.features = append(f.features, harfbuzz.Feature{Tag: tag, Start: start, End: end})
		}
	}
	for i := run.Start; i < run.End-1 && len(f.features) <= most; i++ {
		if run.Marks[i]&typeset.EndsSpan != 0 && unicode.IsLetter(run.Text[i]) && unicode.IsLetter(run.Text[i+1]) {
			turnOff(i, i+1)
		}
	}
	hasLetters := f.ascii['f'] || !f.pictorial
	if run.Spaced && hasLetters || len(f.features) > most {
		f.features = f.features[:0]
		turnOff(harfbuzz.FeatureGlobalStart, harfbuzz.FeatureGlobalEnd)
	}
	return f.features
}
