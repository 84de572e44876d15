package bitmap

import (
	"image"
	"image/color"
	"slices"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/bidi"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/label"
	"github.com/warren2d/warren/text/internal/typeset"
	"github.com/warren2d/warren/texture"
)

// face is a Font as the layout and the rasteriser see it, which keeps those methods out of Font's.
// The ID of a glyph is its rune, or one of the two below.
type face Font

const (
	missing typeset.GlyphID = -1
	blank   typeset.GlyphID = -2
)

func (f *face) font() *Font { return (*Font)(f) }

func faceOf(f *Font) typeset.Face { return (*face)(f) }

func (f *face) Serial() uint64 { return f.serial }

func (f *face) Extents() typeset.Extents {
	thickness := max(1, label.Round(f.size/16))
	return typeset.Extents{
		Ascent: f.base / f.size, Descent: (f.lineHeight - f.base) / f.size, Space: f.space() / f.size,
		UnderlineTop: thickness / f.size, UnderlineHeight: thickness / f.size,
	}
}

// space returns the advance of a space. A font of digits may have none.
func (f *face) space() float32 {
	if g := f.ascii[' ']; g != nil {
		return g.advance
	}
	return max(1, label.Round(f.size/3))
}

// spaceFor returns the advance of a kind of space that the font lacks.
func (f *face) spaceFor(r rune) float32 {
	switch r {
	case '\u2001', '\u2003', '\u3000': // an em
		return f.size
	case '\u2000', '\u2002': // an en
		return label.Round(f.size / 2)
	case '\u2006', '\u2009', '\u200a', '\u202f': // the thin ones
		return label.Round(f.space() / 2)
	case '\u2007': // a digit
		if g := f.ascii['0']; g != nil {
			return g.advance
		}
	}
	return f.space()
}

func (f *face) Match(char []rune) typeset.Match {
	if len(char) == 1 && f.font().Has(char[0]) {
		return typeset.Exact
	}
	match, _ := typeset.Cover(char, f.font().Has)
	return match
}

// Shape gives each rune its glyph, with kerning. A character whose first rune is missing is one box.
func (f *face) Shape(glyphs []typeset.Shaped, run *typeset.Run) []typeset.Shaped {
	first, scale := len(glyphs), run.Size/f.size
	for start := run.Start; start < run.End; {
		end := start + 1
		for end < run.End && run.Marks[end]&typeset.StartsChar == 0 {
			end++
		}
		char := run.Text[start:end]
		if len(char) > 1 {
			char = f.compose(char)
		}
		at := len(glyphs)
		for _, r := range char {
			id, advance := f.glyphFor(r, run.RightToLeft)
			glyphs = append(glyphs, typeset.Shaped{ID: id, Rune: int32(start), Advance: advance * scale})
		}
		if run.RightToLeft { // marks stay after their letter when the run is turned round
			slices.Reverse(glyphs[at:])
		}
		start = end
	}
	if run.RightToLeft {
		slices.Reverse(glyphs[first:])
	}
	f.kern(glyphs[first:], scale)
	return glyphs
}

func (f *face) compose(char []rune) []rune {
	match, composed := typeset.Cover(char, f.font().Has)
	if match == typeset.Missing {
		return char[:1]
	}
	return composed
}

func (f *face) glyphFor(r rune, rightToLeft bool) (id typeset.GlyphID, advance float32) {
	if typeset.Invisible(r) {
		return blank, 0
	}
	if rightToLeft {
		r = mirrored(r)
	}
	g := f.font().glyph(r)
	switch {
	case g != nil:
		return typeset.GlyphID(r), g.advance
	case unicode.Is(unicode.Zs, r):
		return blank, f.spaceFor(r)
	case r == utf8.RuneError && f.ascii['?'] != nil:
		return '?', f.ascii['?'].advance
	}
	return missing, f.box().advance
}

// mirrored returns the other of a pair of brackets, and any other rune as it is.
func mirrored(r rune) rune {
	properties, _ := bidi.LookupRune(r)
	if !properties.IsBracket() {
		return r
	}
	var from, to [utf8.UTFMax]byte
	other, _ := utf8.DecodeRune(bidi.AppendReverse(to[:0], utf8.AppendRune(from[:0], r)))
	return other
}

// kern adds kerning to the advance of the left glyph of each pair. It sees through what has no width.
func (f *face) kern(glyphs []typeset.Shaped, scale float32) {
	var left *typeset.Shaped
	for i := range glyphs {
		right := &glyphs[i]
		if left != nil && left.ID >= 0 && right.ID >= 0 {
			left.Advance += scale * f.font().kern(rune(left.ID), rune(right.ID), f.glyph(right.ID))
		}
		if right.ID != blank || right.Advance != 0 {
			left = right
		}
	}
}

// noGlyph draws nothing.
var noGlyph glyph

func (f *face) glyph(id typeset.GlyphID) *glyph {
	switch id {
	case blank:
		return &noGlyph
	case missing:
		return f.box()
	}
	return f.font().glyph(rune(id))
}

// makeBox returns the font's own glyph for missing characters, or else draws a hollow box.
func (f *Font) makeBox() *glyph {
	if g := f.others[rune(missing)]; g != nil && g.texture != nil {
		return g
	}
	const largest = 256 // pixels; the box of a larger font is magnified
	unit := max(1, f.size/largest)
	height := max(3, int(label.Round(0.7*f.size/unit)))
	width, line := max(3, height*5/8), max(1, height/12)
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	hollow := picture.Rect.Inset(line)
	for i := range width * height {
		if at := image.Pt(i%width, i/width); !at.In(hollow) {
			picture.Set(at.X, at.Y, color.White)
		}
	}
	t, err := texture.New(picture, &texture.Options{Label: "missing glyph", Filter: texture.Nearest})
	if err != nil {
		panic(err) // the picture is neither empty nor large
	}
	w, h, gap := unit*float32(width), unit*float32(height), unit*float32(line)
	return &glyph{texture: t, ink: geom.R(gap, -h, w, h), left: gap, advance: w + 2*gap}
}

func scaled(r geom.Rect, by float32) geom.Rect { return geom.R(r.X*by, r.Y*by, r.W*by, r.H*by) }

func (f *face) Ink(id typeset.GlyphID) geom.Rect { return scaled(f.glyph(id).ink, 1/f.size) }

func (g *glyph) paint() batcher.Paint {
	return batcher.Paint{Texture: g.texture, DistanceRange: g.distanceRange}
}

func (f *face) Sprite(id typeset.GlyphID, size float32) (batcher.Paint, geom.Rect) {
	g := f.glyph(id)
	return g.paint(), scaled(g.ink, size/f.size)
}

// Grid keeps pixel art on whole pixels, and is finer for text that is smaller than its font.
func (f *face) Grid(size float32) float32 { return min(1, size/f.size) }

// tie is how far below a half, in units of the font, still rounds up. It makes up for the error of
// float32, so that glyphs snap where PixiJS's do.
const tie = 1e-3

func snap(v float32) float32 { return label.Round(v + tie) }

// baseline returns a baseline at which the top of the line is on a whole unit of the font.
func (f *face) baseline(y, scale float32) float32 { return (snap(y/scale-f.base) + f.base) * scale }

func (f *face) Snap(l *typeset.Layout, spans []typeset.Span, o *typeset.Options) {
	scale := o.Size / f.size
	for i := range l.Glyphs {
		g := &l.Glyphs[i]
		char := &l.Chars[g.Char]
		start, step, left := l.Lines[char.Line].X, scale, float32(0)
		switch g.Kind {
		case typeset.Underline: // its ends must meet its neighbours'
			continue
		case typeset.Icon:
			g.Y = snap(g.Y/scale) * scale
		case typeset.Letter:
			own := g.Face.(*face)
			ownScale := typeset.LookOf(spans, char.Span, o).Size / own.size
			step, left = min(scale, ownScale), own.glyph(g.ID).left*ownScale
		}
		g.X = snap((start+g.X+left)/step)*step - left - snap(start/scale)*scale
	}
	for i := range l.Lines {
		line := &l.Lines[i]
		line.X, line.Baseline = snap(line.X/scale)*scale, f.baseline(line.Baseline, scale)
	}
}
