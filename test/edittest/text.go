package edittest

import (
	"strconv"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/text/bitmap"
)

func init() {
	addKind("text", func(d dice) *text.Text { return text.NewText(d.words(), d.textStyle()) }, edits[*text.Text]{
		"SetText":      func(d dice, t *text.Text) { t.SetText(d.words()) },
		"SetTextBytes": func(d dice, t *text.Text) { t.SetTextBytes([]byte(d.words())) },
		"SetNumber":    func(d dice, t *text.Text) { t.SetNumber(d.IntN(300)) },
		"SetAnchor":    func(d dice, t *text.Text) { t.SetAnchor(d.between(0, 1), d.between(0, 1)) },
		"SetStyle":     func(d dice, t *text.Text) { t.SetStyle(d.textStyle()) },
	})
	addKind("bitmapText", func(d dice) *bitmap.Text { return bitmap.NewText(d.words(), d.bitmapStyle()) }, edits[*bitmap.Text]{
		"SetText":      func(d dice, t *bitmap.Text) { t.SetText(d.words()) },
		"SetTextBytes": func(d dice, t *bitmap.Text) { t.SetTextBytes([]byte(d.words())) },
		"SetNumber":    func(d dice, t *bitmap.Text) { t.SetNumber(d.IntN(300)) },
		"SetAnchor":    func(d dice, t *bitmap.Text) { t.SetAnchor(d.between(0, 1), d.between(0, 1)) },
		"SetStyle":     func(d dice, t *bitmap.Text) { t.SetStyle(d.bitmapStyle()) },
	})
}

func (d dice) words() string {
	const letters = "012AW  \n"
	word := make([]byte, d.IntN(9))
	for i := range word {
		word[i] = letters[d.Rand.IntN(len(letters))]
	}
	traced(d, strconv.Quote(string(word)))
	return string(word)
}

func (d dice) textStyle() text.Style {
	s := text.Style{FontSize: d.between(8, 24), Fill: d.color(), Align: text.Align(d.IntN(4)), WordWrap: d.oneIn(2), WordWrapWidth: 30}
	if d.oneIn(3) {
		s.Stroke = text.Stroke{Color: d.color(), Width: d.between(1, 4)}
	}
	if d.oneIn(3) {
		s.DropShadow = text.DropShadow{Color: d.color(), Offset: [2]float32{2, 3}, Blur: d.between(0, 4)}
	}
	return s
}

func (d dice) bitmapStyle() bitmap.Style {
	data := bitmap.FontData{Size: 8, LineHeight: 10, Base: 8, Range: 2}
	if d.oneIn(4) {
		data.Field = bitmap.MSDF
	}
	data.Pages = append(data.Pages, d.texture(), d.texture())
	for i, r := range "012AW " {
		data.Glyphs = append(data.Glyphs, bitmap.Glyph{Rune: r, Page: i % 2, Rect: geom.R(float32(i), 1, 5, 8), Advance: 6})
	}
	font, err := bitmap.NewFont(data)
	must(err)
	return bitmap.Style{
		Font: font, FontSize: d.between(6, 16), Fill: d.color(), Align: bitmap.Align(d.IntN(4)), WordWrap: d.oneIn(2), WordWrapWidth: 30,
	}
}
