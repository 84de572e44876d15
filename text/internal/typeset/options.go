package typeset

import (
	"github.com/warren2d/warren/texture"
)

// Align says where the shorter lines of a text go within the width of its longest.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
	Justify
)

// Look is how a stretch of text is drawn, with every default filled in. Lengths are local units,
// and colours are packed as in package rgba.
type Look struct {
	Face        Face
	Size        float32
	StrokeWidth float32
	Fill        uint32
	StrokeColor uint32
	Underline   bool
	Icon        *texture.Texture // stands for the span's first character
}

// Span is a Look, and the bytes of the text that have it.
type Span struct {
	Look
	Start, End int
}

// Options are what applies to a whole text.
type Options struct {
	Look      // of text outside spans; a nil Face lays out nothing
	Fallbacks []Face

	Align         Align
	Direction     Direction
	Language      string
	LetterSpacing float32
	LineHeight    float32 // 0 means that of the fonts
	TabWidth      float32 // 0 means eight spaces
	WrapWidth     float32 // 0 means no wrapping
	BreakWords    bool
	KeepSpaces    bool // those that end a line count in its width
	MaxLines      int  // 0 means any number
	Ellipsis      string

	// PixiJS's BitmapText does not centre glyphs in a fixed line. It hangs them Leading below its
	// top, and draws all lines lower than their box by Drop.
	FromTop       bool
	Leading, Drop float32
}

// faceFor returns the face that draws a character best: first, then the text's own, then its
// fallbacks. If none has it, that is first.
func (o *Options) faceFor(char []rune, first Face) (Face, Match) {
	best, match := first, first.Match(char)
	try := func(face Face) {
		if match == Exact || face == first {
			return
		}
		if m := face.Match(char); m > match {
			best, match = face, m
		}
	}
	try(o.Face)
	for _, face := range o.Fallbacks {
		try(face)
	}
	return best, match
}
