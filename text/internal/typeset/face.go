package typeset

import (
	"slices"
	"unicode"

	"github.com/go-text/typesetting/language"
	"golang.org/x/text/unicode/norm"

	"github.com/warren2d/warren/geom"
)

// Face is a font as a layout sees it. Its methods may be called from any goroutine.
type Face interface {
	// Match says how well the face draws a character, which is the runes of one grapheme.
	Match(char []rune) Match
	// Shape appends the glyphs of a run, in the order that they are seen from left to right.
	Shape(glyphs []Shaped, run *Run) []Shaped
	// Extents returns the face's own measures.
	Extents() Extents
	// Ink returns the bounds of a glyph from its origin on the baseline, in ems.
	Ink(id GlyphID) geom.Rect
}

// GlyphID names a glyph of a face.
type GlyphID int32

// Match is how well a face draws a character. The first face with the best match draws it.
type Match uint8

// The matches, from the worst.
const (
	Missing    Match = iota
	BaseOnly         // it lacks a mark, or part of an emoji sequence
	OtherStyle       // it is in colour where text is asked for, or the reverse
	Exact
)

// Extents are the measures of a face, in ems.
type Extents struct {
	Ascent, Descent float32 // both positive
	Space           float32 // the advance of a space
	UnderlineTop    float32 // below the baseline
	UnderlineHeight float32
}

// Run is a stretch of a paragraph in one face, size, script and direction.
type Run struct {
	Text        []rune // the whole paragraph, as context
	Marks       []Mark // for each rune of Text
	Start, End  int
	Size        float32
	Script      language.Script
	Language    language.Language
	RightToLeft bool
	Spaced      bool // letter spacing applies, so optional ligatures should not
}

// Mark says what starts or ends at a rune.
type Mark uint8

// The marks.
const (
	StartsChar Mark = 1 << iota
	EndsSpan        // a ligature with the next rune would have two colours
)

// Shaped is a glyph of a run. Lengths are local units, and Y points down.
type Shaped struct {
	ID      GlyphID
	Rune    int32 // the index in Run.Text of the first rune that it shows
	X, Y    float32
	Advance float32
}

// Invisible reports whether a rune only steers layout or shaping, and needs no glyph.
func Invisible(r rune) bool {
	return r >= softHyphen && unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) &&
		!unicode.Is(unicode.Prepended_Concatenation_Mark, r)
}

// Cover matches a character against the runes that a font has. It also returns the runes to draw,
// which are composed if the font has "ë" and no diaeresis on its own.
func Cover(char []rune, has func(rune) bool) (Match, []rune) {
	lacks := func(r rune) bool { return !has(r) && !Invisible(r) }
	if !slices.ContainsFunc(char, lacks) {
		return Exact, char
	}
	if len(char) > 1 && unicode.In(char[1], unicode.Mn, unicode.Hangul) && !Invisible(char[1]) {
		composed := []rune(norm.NFC.String(string(char)))
		if !slices.ContainsFunc(composed, lacks) {
			return Exact, composed
		}
	}
	if has(char[0]) {
		return BaseOnly, char
	}
	return Missing, char
}
