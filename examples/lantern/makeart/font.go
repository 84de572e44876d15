package main

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Each strip starts at the height of a capital. The seventh row stands on the baseline.
var alphabet = []struct{ letters, drawing string }{
	{"ABCDEFGHIJKLM", `
		.WWW. WWWW. .WWW. WWWW. WWWW WWWW .WWW. W...W WWW ..WW W...W W... W.....W
		W...W W...W W...W W...W W... W... W...W W...W .W. ...W W..W. W... WW...WW
		W...W W...W W.... W...W W... W... W.... W...W .W. ...W W.W.. W... W.W.W.W
		WWWWW WWWW. W.... W...W WWW. WWW. W..WW WWWWW .W. ...W WW... W... W..W..W
		W...W W...W W.... W...W W... W... W...W W...W .W. ...W W.W.. W... W.....W
		W...W W...W W...W W...W W... W... W...W W...W .W. W..W W..W. W... W.....W
		W...W WWWW. .WWW. WWWW. WWWW W... .WWWW W...W WWW .WW. W...W WWWW W.....W`},
	{"NOPQRSTUVWXYZ", `
		W...W .WWW. WWWW. .WWW. WWWW. .WWW. WWWWW W...W W...W W.....W W...W W...W WWWWW
		WW..W W...W W...W W...W W...W W...W ..W.. W...W W...W W.....W W...W W...W ....W
		W.W.W W...W W...W W...W W...W W.... ..W.. W...W W...W W..W..W .W.W. W...W ...W.
		W..WW W...W WWWW. W...W WWWW. .WWW. ..W.. W...W W...W W..W..W ..W.. .W.W. ..W..
		W...W W...W W.... W...W W.W.. ....W ..W.. W...W .W.W. W..W..W .W.W. ..W.. .W...
		W...W W...W W.... W..W. W..W. W...W ..W.. W...W .W.W. W..W..W W...W ..W.. W....
		W...W .WWW. W.... .WW.W W...W .WWW. ..W.. .WWW. ..W.. .WW.WW. W...W ..W.. WWWWW`},
	{"abcdefghijklmı", `
		.... W... ... ...W .... .WW .... W... W .W W... W. ....... .
		.... W... ... ...W .... W.. .... W... . .. W... W. ....... .
		.WW. WWW. .WW .WWW .WW. WWW .WWW WWW. W .W W..W W. WWW.WW. W
		...W W..W W.. W..W W..W W.. W..W W..W W .W W.W. W. W..W..W W
		.WWW W..W W.. W..W WWWW W.. W..W W..W W .W WW.. W. W..W..W W
		W..W W..W W.. W..W W... W.. W..W W..W W .W W.W. W. W..W..W W
		.WWW WWW. .WW .WWW .WWW W.. .WWW W..W W .W W..W .W W..W..W W
		.... .... ... .... .... ... ...W .... . .W .... .. ....... .
		.... .... ... .... .... ... .WW. .... . W. .... .. ....... .`},
	{"nopqrstuvwxyzß", `
		.... .... .... .... .... .... ... .... ..... ..... ..... .... .... .WW.
		.... .... .... .... .... .... W.. .... ..... ..... ..... .... .... W..W
		WWW. .WW. WWW. .WWW W.WW .WWW WWW W..W W...W W...W W...W W..W WWWW W.W.
		W..W W..W W..W W..W WW.. W... W.. W..W W...W W.W.W .W.W. W..W ...W W..W
		W..W W..W W..W W..W W... .WW. W.. W..W .W.W. W.W.W ..W.. W..W .WW. W..W
		W..W W..W W..W W..W W... ...W W.. W..W .W.W. W.W.W .W.W. W..W W... W..W
		W..W .WW. WWW. .WWW W... WWW. .WW .WWW ..W.. .W.W. W...W .WWW WWWW W.W.
		.... .... W... ...W .... .... ... .... ..... ..... ..... ...W .... ....
		.... .... W... ...W .... .... ... .... ..... ..... ..... .WW. .... ....`},
	{"0123456789#$%&@", `
		.WW. ..W. .WW. WWW. ..WW WWWW .WW. WWWW .WW. .WW. .W.W. ..W.. WW..W .WW.. .WWW.
		W..W .WW. W..W ...W .W.W W... W... ...W W..W W..W .W.W. .WWWW WW..W W..W. W...W
		W..W ..W. ...W ...W W..W WWW. WWW. ...W W..W W..W WWWWW W.W.. ...W. W.W.. W.WWW
		W..W ..W. ..W. .WW. W..W ...W W..W ..W. .WW. W..W .W.W. .WWW. ..W.. .W... W.W.W
		W..W ..W. .W.. ...W WWWW ...W W..W ..W. W..W .WWW WWWWW ..W.W .W... W.W.W W.WWW
		W..W ..W. W... ...W ...W W..W W..W .W.. W..W ...W .W.W. WWWW. W..WW W..W. W....
		.WW. .WWW WWWW WWW. ...W .WW. .WW. .W.. .WW. .WW. .W.W. ..W.. W..WW .WW.W .WWW.`},
	{" !\"'()*+,-./:;<=>?[\\]^_`{|}~×", `
		.. W W.W W .W W. ... ... .. ... . ..W . .. ... ... ... .WW. WW W.. WW .W. .... W. .WW W WW. ..... .....
		.. W W.W W W. .W W.W ... .. ... . ..W . .. ..W ... W.. W..W W. W.. .W W.W .... .W .W. W .W. ..... .....
		.. W ... . W. .W .W. .W. .. ... . .W. W .W .W. WWW .W. ...W W. .W. .W ... .... .. .W. W .W. .W... W...W
		.. W ... . W. .W W.W WWW .. WWW . .W. . .. W.. ... ..W ..W. W. .W. .W ... .... .. W.. W ..W W.W.W .W.W.
		.. W ... . W. .W ... .W. .. ... . .W. . .. .W. WWW .W. .W.. W. .W. .W ... .... .. .W. W .W. ...W. ..W..
		.. . ... . W. .W ... ... .. ... . W.. . .. ..W ... W.. .... W. ..W .W ... .... .. .W. W .W. ..... .W.W.
		.. W ... . .W W. ... ... .W ... W W.. W .W ... ... ... .W.. WW ..W WW ... WWWW .. .WW W WW. ..... W...W
		.. . ... . .. .. ... ... W. ... . ... . W. ... ... ... .... .. ... .. ... .... .. ... . ... ..... .....`},
}

// accents are grave, acute, circumflex, tilde, diaeresis, ring and cedilla.
const accents, accentDrawings = "\u0300\u0301\u0302\u0303\u0308\u030a\u0327", `
	W.. ..W .W. .W.W ... WWW .W.
	.W. .W. W.W W.W. W.W W.W WW.`

const (
	lineHeight = 12
	capTop     = 3 // leaves room for a capital's accent
	baseline   = capTop + 7
)

// glyphs draws the alphabet, and the letters of Latin-1 that are one of them with an accent.
func glyphs() map[rune]*canvas {
	all := map[rune]*canvas{}
	for _, row := range alphabet {
		drawings := strip(row.drawing)
		for i, letter := range []rune(row.letters) {
			all[letter] = drawings[i].cut(0, -capTop, drawings[i].w, lineHeight)
		}
	}
	marks := map[rune]*canvas{}
	for i, drawing := range strip(accentDrawings) {
		marks[[]rune(accents)[i]] = drawing
	}
	for letter := 'À'; letter <= 'ÿ'; letter++ {
		parts := []rune(strings.Replace(norm.NFD.String(string(letter)), "i", "ı", 1))
		if len(parts) != 2 {
			continue
		}
		base, mark := all[parts[0]], marks[parts[1]]
		top := 0
		if parts[1] == '\u0327' {
			top = baseline
		} else if parts[0] >= 'a' {
			top = 2
		}
		c := newCanvas(max(base.w, mark.w), lineHeight)
		c.paste(base, (c.w-base.w)/2, 0)
		c.paste(mark, (c.w-mark.w)/2, top)
		all[letter] = c
	}
	return all
}

// addFont writes white letters with a dark shadow, which a tint leaves dark.
func (f files) addFont() {
	const columns, cellW, cellH = 20, 8, lineHeight + 1
	all := glyphs()
	page := newCanvas(columns*cellW, (len(all)/columns+1)*cellH)
	var chars []string
	for letter := ' '; letter <= 'ÿ'; letter++ {
		glyph := all[letter]
		if glyph == nil {
			continue
		}
		left, top := len(chars)%columns*cellW, len(chars)/columns*cellH
		for x, y := range glyph.all() {
			if glyph.filled(x, y) {
				page.dot(left+x, top+y, 0xffffff)
				page.dot(left+x, top+y+1, ink)
			}
		}
		chars = append(chars, fmt.Sprintf("char id=%d x=%d y=%d width=%d height=%d xoffset=0 yoffset=0 xadvance=%d page=0 chnl=15\n",
			letter, left, top, glyph.w, cellH, glyph.w+1))
	}
	f.addPNG("font", page.colors())
	f["font.fnt"] = fmt.Appendf(nil, `info face="Lantern" size=%[1]d
common lineHeight=%[1]d base=%[1]d scaleW=%d scaleH=%d pages=1
page id=0 file="font.png"
chars count=%d
%s`, lineHeight, page.w, page.h, len(chars), strings.Join(chars, ""))
}
