// Package bitmap draws text from fonts whose glyphs are already pictures, as PixiJS's BitmapText
// does. It is the fastest way to show text that changes every frame. With a distance field font it
// stays sharp at any size.
//
// Package assets/bmfont loads a Font from BMFont files, and NewFont makes one from plain data.
package bitmap

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/text/internal/label"
	"github.com/warren2d/warren/texture"
)

// Field says what a font's pages hold.
type Field uint8

// The kinds of page. Load those of an MSDF font with texture.Straight, as their colours are distances.
const (
	NoField Field = iota // ordinary pictures
	SDF                  // a signed distance field, in alpha or in grey
	MSDF                 // a multi-channel signed distance field
)

// FontData describes a font in the terms of a BMFont file. Lengths are in the logical units of the pages.
type FontData struct {
	Face       string
	Size       float32 // at which the glyphs were drawn; the sign, a flag in BMFont files, is ignored
	LineHeight float32 // 0 means Size
	Base       float32 // from the top of a line to its baseline; 0 means LineHeight
	// Pages may be frames of an atlas, trimmed and rotated ones too.
	Pages    []*texture.Texture
	Glyphs   []Glyph   // of two for one rune, the later wins
	Kernings []Kerning // those that name a rune without a glyph are ignored
	Field    Field
	Range    float32 // of a distance field: the distance between its darkest and brightest values
}

// Glyph is the picture of one rune.
type Glyph struct {
	Rune    rune       // -1 is the glyph for missing characters, as in BMFont files
	Page    int        // index into FontData.Pages
	Rect    geom.Rect  // in the page; it has no area for a glyph that draws nothing
	Offset  mgl32.Vec2 // from the pen, at the top of the line, to the top left corner of Rect
	Advance float32    // how far the pen moves on
}

// Kerning moves Second, and all after it, by Amount where it follows First.
type Kerning struct {
	First, Second rune
	Amount        float32
}

// Font is a set of glyphs. It never changes, so any number of texts and goroutines may share one.
type Font struct {
	face                   string
	size, lineHeight, base float32
	pages                  []*texture.Texture
	field                  Field
	fieldRange             float32

	ascii   [utf8.RuneSelf]*glyph
	others  map[rune]*glyph
	kerning map[[2]rune]float32 // pairs that are not both ASCII
	reach   geom.Rect           // of all ASCII glyphs, from the pen
	box     func() *glyph       // for a missing character

	serial uint64
	atlas  glyphs.Atlas // for strokes and shadows
}

type glyph struct {
	texture       *texture.Texture // nil if nothing is drawn
	ink           geom.Rect        // what the texture covers, from the pen on the baseline
	distanceRange float32          // in texels; 0 for an ordinary picture
	left          float32          // of its rectangle, from the pen
	advance       float32
	kerning       *[utf8.RuneSelf]float32 // by the ASCII rune before; nil if there are no such pairs
}

// NewFont checks data and returns its font. It copies no pixels, and keeps none of data's slices.
func NewFont(data FontData) (*Font, error) {
	f := &Font{
		face: data.Face, size: max(data.Size, -data.Size), field: data.Field, fieldRange: data.Range,
		pages:  append([]*texture.Texture(nil), data.Pages...),
		others: map[rune]*glyph{}, kerning: map[[2]rune]float32{},
	}
	f.lineHeight = cmp.Or(data.LineHeight, f.size)
	f.base = cmp.Or(data.Base, f.lineHeight)
	f.box, f.serial = sync.OnceValue(f.makeBox), glyphs.NextSerial()
	if err := f.load(data); err != nil {
		return nil, fmt.Errorf("bitmap: font %q: %w", data.Face, err)
	}
	return f, nil
}

func (f *Font) load(data FontData) error {
	switch {
	case f.size == 0 || !label.Finite(f.size):
		return fmt.Errorf("size is %v", data.Size)
	case f.lineHeight < 0 || !label.Finite(f.lineHeight, f.base):
		return fmt.Errorf("line height is %v and base is %v", data.LineHeight, data.Base)
	case f.field > MSDF:
		return fmt.Errorf("unknown kind of distance field %d", f.field)
	case f.field != NoField && (f.fieldRange <= 0 || !label.Finite(f.fieldRange)):
		return fmt.Errorf("distance field has range %v", f.fieldRange)
	case len(data.Glyphs) == 0:
		return errors.New("it has no glyphs")
	}
	for i, page := range f.pages {
		if page == nil {
			return fmt.Errorf("page %d is nil", i)
		}
	}
	slots := make([]glyph, len(data.Glyphs))
	for i, g := range data.Glyphs {
		if err := f.addGlyph(&slots[i], g); err != nil {
			return fmt.Errorf("glyph %U: %w", g.Rune, err)
		}
	}
	for _, k := range data.Kernings {
		if !label.Finite(k.Amount) {
			return fmt.Errorf("kerning of %U and %U is %v", k.First, k.Second, k.Amount)
		}
		f.addKerning(k)
	}
	return nil
}

func (f *Font) addGlyph(slot *glyph, g Glyph) (err error) {
	r := g.Rect
	*slot = glyph{left: g.Offset[0], advance: g.Advance}
	switch {
	case !label.Finite(r.X, r.Y, r.W, r.H, g.Offset[0], g.Offset[1], g.Advance):
		return errors.New("a length is not finite")
	case r.W < 0 || r.H < 0:
		return fmt.Errorf("size %vx%v is negative", r.W, r.H)
	case r.Empty():
	case g.Page < 0 || g.Page >= len(f.pages):
		return fmt.Errorf("page %d does not exist; there are %d", g.Page, len(f.pages))
	default:
		if slot.texture, err = f.pages[g.Page].Crop(r); err != nil {
			return err
		}
	}
	t := slot.texture
	if t != nil {
		slot.ink = t.Frame().Trim
		slot.ink.X += g.Offset[0]
		slot.ink.Y += label.Round(g.Offset[1]) - f.base
		if f.field != NoField {
			slot.distanceRange = f.fieldRange * t.Source().Options().Resolution
		}
	}
	if isASCII(g.Rune) {
		f.ascii[g.Rune] = slot
		f.reach = f.reach.Union(slot.ink)
	} else {
		f.others[g.Rune] = slot
	}
	return nil
}

func (f *Font) addKerning(k Kerning) {
	second := f.glyph(k.Second)
	switch {
	case second == nil || f.glyph(k.First) == nil:
	case isASCII(k.First | k.Second):
		if second.kerning == nil {
			second.kerning = new([utf8.RuneSelf]float32)
		}
		second.kerning[k.First] = k.Amount
	default:
		f.kerning[[2]rune{k.First, k.Second}] = k.Amount
	}
}

func isASCII(r rune) bool { return uint32(r) < utf8.RuneSelf }

func (f *Font) glyph(r rune) *glyph {
	if isASCII(r) {
		return f.ascii[r]
	}
	return f.others[r]
}

// kern returns the kerning between before and r, whose glyph is g.
func (f *Font) kern(before, r rune, g *glyph) float32 {
	if !isASCII(before | r) {
		return f.kerning[[2]rune{before, r}]
	}
	if g.kerning == nil {
		return 0
	}
	return g.kerning[before]
}

// Face returns the font's name.
func (f *Font) Face() string { return f.face }

// Size returns the size at which the glyphs were drawn.
func (f *Font) Size() float32 { return f.size }

// LineHeight returns the distance between lines at the font's own size.
func (f *Font) LineHeight() float32 { return f.lineHeight }

// Base returns the distance from the top of a line to its baseline at the font's own size.
func (f *Font) Base() float32 { return f.base }

// Field returns the kind of distance field that the pages hold, and its range.
func (f *Font) Field() (Field, float32) { return f.field, f.fieldRange }

// Pages returns the page textures. Do not change the slice.
func (f *Font) Pages() []*texture.Texture { return f.pages }

// Has reports whether the font has a glyph for r.
func (f *Font) Has(r rune) bool { return f.glyph(r) != nil }
