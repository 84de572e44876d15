package edittest

import (
	"image"
	"strconv"
	"sync"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

func init() {
	addKind("text", func(d dice) *text.Text { return text.NewText(d.words(), d.textStyle()) }, edits[*text.Text]{
		"SetText":         func(d dice, t *text.Text) { t.SetText(d.words()) },
		"SetTextBytes":    func(d dice, t *text.Text) { t.SetTextBytes([]byte(d.words())) },
		"SetNumber":       func(d dice, t *text.Text) { t.SetNumber(d.IntN(300)) },
		"SetAnchor":       func(d dice, t *text.Text) { t.SetAnchor(d.between(0, 1), d.between(0, 1)) },
		"SetStyle":        func(d dice, t *text.Text) { t.SetStyle(d.textStyle()) },
		"SetSpans":        func(d dice, t *text.Text) { t.SetSpans(d.textSpan(), d.textSpan(), d.textSpan()) },
		"SetVisibleChars": func(d dice, t *text.Text) { t.SetVisibleChars(d.IntN(9) - 1) },
		"SetCharOffset": func(d dice, t *text.Text) {
			d.aChar(t, func(i int) { t.SetCharOffset(i, d.between(-9, 9), d.between(-9, 9)) })
		},
		"SetCharColor":    func(d dice, t *text.Text) { d.aChar(t, func(i int) { t.SetCharColor(i, d.color()) }) },
		"SetCharColorRGB": func(d dice, t *text.Text) { d.aChar(t, func(i int) { t.SetCharColorRGB(i, uint32(d.IntN(1<<24))) }) },
		"SetCharAlpha":    func(d dice, t *text.Text) { d.aChar(t, func(i int) { t.SetCharAlpha(i, d.between(0, 1)) }) },
		"ResetChars":      func(_ dice, t *text.Text) { t.ResetChars() },
	})
	addKind("bitmapText", func(d dice) *bitmap.Text { return bitmap.NewText(d.words(), d.bitmapStyle()) }, edits[*bitmap.Text]{
		"SetText":         func(d dice, t *bitmap.Text) { t.SetText(d.words()) },
		"SetTextBytes":    func(d dice, t *bitmap.Text) { t.SetTextBytes([]byte(d.words())) },
		"SetNumber":       func(d dice, t *bitmap.Text) { t.SetNumber(d.IntN(300)) },
		"SetAnchor":       func(d dice, t *bitmap.Text) { t.SetAnchor(d.between(0, 1), d.between(0, 1)) },
		"SetStyle":        func(d dice, t *bitmap.Text) { t.SetStyle(d.bitmapStyle()) },
		"SetSpans":        func(d dice, t *bitmap.Text) { t.SetSpans(d.bitmapSpan(), d.bitmapSpan(), d.bitmapSpan()) },
		"SetVisibleChars": func(d dice, t *bitmap.Text) { t.SetVisibleChars(d.IntN(9) - 1) },
		"SetCharOffset": func(d dice, t *bitmap.Text) {
			d.aChar(t, func(i int) { t.SetCharOffset(i, d.between(-9, 9), d.between(-9, 9)) })
		},
		"SetCharColor":    func(d dice, t *bitmap.Text) { d.aChar(t, func(i int) { t.SetCharColor(i, d.color()) }) },
		"SetCharColorRGB": func(d dice, t *bitmap.Text) { d.aChar(t, func(i int) { t.SetCharColorRGB(i, uint32(d.IntN(1<<24))) }) },
		"SetCharAlpha":    func(d dice, t *bitmap.Text) { d.aChar(t, func(i int) { t.SetCharAlpha(i, d.between(0, 1)) }) },
		"ResetChars":      func(_ dice, t *bitmap.Text) { t.ResetChars() },
	})
}

// aChar edits one of a text's characters, if it has any.
func (d dice) aChar(t interface{ CharCount() int }, edit func(i int)) {
	if t.CharCount() > 0 {
		edit(d.IntN(t.CharCount()))
	}
}

func (d dice) textSpan() text.Span {
	s := text.Span{Text: d.words(), Underline: d.oneIn(3), Stroke: d.textStroke()}
	if d.oneIn(2) {
		s.Fill, s.FontSize = d.color(), d.between(8, 24)
	}
	if d.oneIn(4) {
		s.Icon = d.texture()
	}
	return s
}

func (d dice) bitmapSpan() bitmap.Span {
	s := d.textSpan()
	return bitmap.Span{Text: s.Text, Icon: s.Icon, FontSize: s.FontSize, Fill: s.Fill, Underline: s.Underline}
}

func (d dice) textStroke() text.Stroke {
	if d.oneIn(3) {
		return text.Stroke{Color: d.color(), Width: d.between(1, 4)}
	}
	return text.Stroke{}
}

func (d dice) words() string {
	const letters = "012AW  \n\tx"
	word := make([]byte, d.IntN(9))
	for i := range word {
		word[i] = letters[d.Rand.IntN(len(letters))]
	}
	traced(d, strconv.Quote(string(word)))
	return string(word)
}

func (d dice) textStyle() text.Style {
	s := text.Style{FontSize: d.between(8, 24), Fill: d.color(), Align: text.Align(d.IntN(4)), WordWrap: d.oneIn(2), WordWrapWidth: 30}
	s.Font, s.Stroke, s.MaxLines = textFonts()[d.IntN(fontCount)], d.textStroke(), d.IntN(3)
	if d.oneIn(3) {
		s.DropShadow = text.DropShadow{Color: d.color(), Offset: [2]float32{2, 3}, Blur: d.between(0, 4)}
	}
	return s
}

func (d dice) bitmapStyle() bitmap.Style {
	s := bitmap.Style{
		FontSize: d.between(6, 16), Fill: d.color(), Align: bitmap.Align(d.IntN(4)), WordWrap: d.oneIn(2), WordWrapWidth: 30,
		Stroke: d.textStroke(), MaxLines: d.IntN(3),
	}
	switch {
	case s.Stroke.Width > 0:
		s.Font = strokedFonts()[d.IntN(fontCount)]
	case d.oneIn(4):
		s.Font = bitmapFont(bitmap.MSDF, d.texture(), d.texture())
	default:
		s.Font = bitmapFont(bitmap.NoField, d.texture(), d.texture())
	}
	return s
}

// fontCount is enough fonts that none rasterises so much in a frame that it lets a zoom lag, and few
// enough that their pages take little memory.
const fontCount = 32

var textFonts = sync.OnceValue(func() (fonts [fontCount]*text.Font) {
	for i := range fonts {
		var err error
		fonts[i], err = text.ParseFont(goregular.TTF)
		must(err)
	}
	return fonts
})

// strokedFonts have a page that no edit changes, as strokes are traced once.
var strokedFonts = sync.OnceValue(func() (fonts [fontCount]*bitmap.Font) {
	picture := image.NewGray(image.Rect(0, 0, 16, 16))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(37 * i)
	}
	page, err := texture.New(picture, nil)
	must(err)
	for i := range fonts {
		fonts[i] = bitmapFont(bitmap.NoField, page, page)
	}
	return fonts
})

func bitmapFont(field bitmap.Field, pages ...*texture.Texture) *bitmap.Font {
	data := bitmap.FontData{Size: 8, LineHeight: 10, Base: 8, Field: field, Range: 2, Pages: pages}
	for i, r := range "012AW " {
		data.Glyphs = append(data.Glyphs, bitmap.Glyph{Rune: r, Page: i % 2, Rect: geom.R(float32(i), 1, 5, 8), Advance: 6})
	}
	font, err := bitmap.NewFont(data)
	must(err)
	return font
}
