package bmfont

import (
	"fmt"
	"image/color"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

var forms = map[string]string{
	"text": `info face="Two Words" size=-8 charset= padding=1,1,1,1
common	lineHeight=10 base=8
page id=1 file="b b.png"
page id=0 file=a.png
chars count=7
char id=34   letter=""" x=0 y=0 width=2 height=1 xoffset=1 yoffset=-1 xadvance=3.5 page=1
char id=65 letter=" " x=1 y=0 width=1 height=1 xadvance=2
kerning first=65 second=34 amount=-1`,
	"XML": `<font><info face="Two Words" size="8"/><common lineHeight="10" base="8"/>
<pages><page id="1" file="b b.png"/><page id="0" file="a.png"/></pages><chars count="7">
<char id="34" char="&quot;" x="0" y="0" width="2" height="1" xoffset="1" yoffset="-1" xadvance="3.5" page="1"/>
<char id="65" x="1" y="0" width="1" height="1" xadvance="2"/></chars><kernings><kerning first="65" second="34" amount="-1"/></kernings></font>`,
	"JSON": `{"info":{"face":"Two Words","size":8,"charset":["A"],"padding":[1,1,1,1]},"common":{"lineHeight":10,"base":8},"pages":["b b.png","a.png"],"chars":[
{"id":34,"x":0,"y":0,"width":2,"height":1,"xoffset":1,"yoffset":-1,"xadvance":3.5,"page":0},
{"id":65,"x":1,"y":0,"width":1,"height":1,"xadvance":2,"page":1}],"kernings":[{"first":65,"second":34,"amount":-1}]}`,
}

var pageA, pageB = fixture.Letters("aa"), fixture.Letters("bb")

func loaderOf(text string) *assets.Loader {
	return assets.New(fixture.FS(map[string]string{"f.txt": text, "a.png": pageA, "b b.png": pageB}))
}

func TestEveryFormGivesTheSameFont(t *testing.T) {
	want := bitmap.FontData{
		Face: "Two Words", Size: 8, LineHeight: 10, Base: 8,
		Glyphs: []bitmap.Glyph{
			{Rune: '"', Rect: geom.R(0, 0, 2, 1), Offset: mgl32.Vec2{1, -1}, Advance: 3.5},
			{Rune: 'A', Page: 1, Rect: geom.R(1, 0, 1, 1), Advance: 2},
		},
		Kernings: []bitmap.Kerning{{First: 'A', Second: '"', Amount: -1}},
	}
	for form, text := range forms {
		l := loaderOf("\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"))
		if got := fixture.Must(parse(l, "f.txt")).FontData; !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", form, got)
		}
		if pages := fixture.Must(Load(l, "f.txt")).Pages(); fixture.Picture(pages[0])+fixture.Picture(pages[1]) != "bbaa" {
			t.Errorf("%s: the pages are mixed up", form)
		}
		if info := fixture.Must(l.Inspect("f.txt")); info != (assets.Info{Kind: assets.KindBitmapFont, Glyphs: 2}) {
			t.Errorf("%s: got %+v", form, info)
		}
	}
}

func oneGlyph(image string, size int, extra string) string {
	return fmt.Sprintf("common lineHeight=40 base=30\npage id=0 file=%s\nchar id=65 x=0 y=0 width=%d height=%[2]d xadvance=9 %s", image, size, extra)
}

func TestPageMayBeAnAtlasRegion(t *testing.T) {
	l := assets.New(fixture.FS(map[string]string{
		"ui/f.fnt": oneGlyph("small.png", 1, ""), "ui/a.atlas": "broken", "ui/skin.png": fixture.Letters("xb xa"),
		"ui/skin.atlas": "skin.png\nsmall\nbounds:1,0,2,1\noffsets:0,1,2,2\nrotate:90",
	}))
	if got := fixture.Picture(fixture.Must(Load(l, "ui/f.fnt")).Pages()[0]); got != "ab .." {
		t.Errorf("the page is %q", got)
	}
}

func TestDenserPagesGiveLogicalSizes(t *testing.T) {
	f := fixture.Must(Load(assets.New(fixture.FS(map[string]string{"f.fnt": oneGlyph("f@2x.png", 4, ""), "f@2x.png": fixture.Blank(4, 4)})), "f.fnt"))
	if f.Size() != 20 || f.Base() != 15 {
		t.Errorf("the size is %v and the base %v", f.Size(), f.Base())
	}
}

func TestUndeclaredDistanceFields(t *testing.T) {
	disc := func(shade func(level func(fieldRange float64) uint8) color.NRGBA) string {
		return fixture.PNG(40, 40, func(x, y int) color.NRGBA {
			return shade(func(r float64) uint8 {
				return uint8(255 * min(max(0.5+(12-math.Hypot(float64(x-20), float64(y-20)))/r, 0), 1))
			})
		})
	}
	type level = func(float64) uint8
	for _, c := range []struct {
		name, page string
		field      bitmap.Field
		fieldRange float32
	}{
		{"pixels", disc(func(v level) color.NRGBA { return color.NRGBA{v(6), 255, 0, 255} }), bitmap.MSDF, 6},
		{"negative", disc(func(v level) color.NRGBA { return color.NRGBA{^v(3), 255, 0, 255} }), bitmap.MSDF, 3},
		{"a-sdf", disc(func(v level) color.NRGBA { return color.NRGBA{255, 255, 255, v(8)} }), bitmap.SDF, 8},
		{"a-msdf", disc(func(v level) color.NRGBA { return color.NRGBA{v(0.01), 255, 0, 255} }), bitmap.MSDF, usualRange},
		{"glow", disc(func(v level) color.NRGBA { return color.NRGBA{255, 255, 255, v(8)} }), bitmap.NoField, 0},
		{"yellow-on-green", disc(func(v level) color.NRGBA { return color.NRGBA{v(1), 255, 0, 255} }), bitmap.NoField, 0},
	} {
		l := assets.New(fixture.FS(map[string]string{"f.fnt": oneGlyph(c.name+".png", 40, ""), c.name + ".png": c.page}))
		f := fixture.Must(Load(l.With(texture.Options{Filter: texture.Nearest}), "f.fnt"))
		field, fieldRange := f.Field()
		page := f.Pages()[0]
		if field != c.field || mgl32.Abs(fieldRange-c.fieldRange) > 0.1 || fixture.Pixel(page, 20, 20).R != 255 || (page.Source().Options().Filter == texture.Linear) != (field != bitmap.NoField) {
			t.Errorf("%s: field %v of range %v, with %v inside and %+v", c.name, field, fieldRange, fixture.Pixel(page, 20, 20), page.Source().Options())
		}
		l.Unload("f.fnt")
		if !page.Source().Destroyed() {
			t.Errorf("%s: the page outlived the font", c.name)
		}
	}
}

func TestOffsetsFromTheBaseline(t *testing.T) {
	for yoffset, want := range map[int]mgl32.Vec2{-20: {-2, 8}, -2: {0, -2}, 6: {0, 6}} {
		f := fixture.Must(parse(loaderOf(oneGlyph("a.png", 24, fmt.Sprint("yoffset=", yoffset))), "f.txt"))
		f.settleBaseline()
		if f.Glyphs[0].Offset != want {
			t.Errorf("%d became %v, want %v", yoffset, f.Glyphs[0].Offset, want)
		}
	}
}

func TestBrokenFontsNameThePlace(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "f.txt:1:1: not a BMFont",
		"BMF\x02":                            "binary",
		"common lineHeight=1":                "no characters",
		"common lineHeight=1\nchar id=65 x=": `f.txt:2:1: "y" is missing`,
		oneGlyph("a.png", 1, "\nkerning first=A second=1 amount=1"): `f.txt:4:9: first is "A"`,
		oneGlyph("a.png", 1, "page=3"):                              "f.txt:3:1: character 65 is on page 3",
		oneGlyph("no.png", 1, ""):                                   `f.txt:2:1: cannot find "no.png"`,
		strings.Replace(oneGlyph("a.png", 1, ""), "x=0", "x=9", 1):  "f.txt:3:1: character 65 lies outside",
	} {
		_, err := Load(loaderOf(text), "f.txt")
		fixture.WantError(t, err, want)
	}
}

func FuzzFont(f *testing.F) {
	f.Add(binaryForm)
	f.Add(strings.ReplaceAll(atlasGenUp, `:8,`, `:2,`))
	for _, text := range forms {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		l := assets.New(fixture.FS(map[string]string{"f.txt": text, "a.png": pageA, "b b.png": pageB, "f.png": fixture.Blank(2, 2)}))
		if _, err := Load(l, "f.txt"); err != nil {
			fixture.WantError(t, err, "f.txt")
		}
	})
}
