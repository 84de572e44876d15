package bmfont

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image/color"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

func block(kind byte, values ...any) string {
	var body bytes.Buffer
	for _, v := range values {
		fixture.Must(0, binary.Write(&body, binary.LittleEndian, v))
	}
	return string(binary.LittleEndian.AppendUint32([]byte{kind}, uint32(body.Len()))) + body.String()
}

// binaryForm is the font of the other forms.
var binaryForm = "BMF\x03" + block(1, int16(-8), [12]byte{}, []byte("Two Words\x00")) + block(2, []uint16{10, 8, 2, 1, 2}, [5]byte{}) +
	block(3, []byte("b b.png\x00a.png\x00")) +
	block(4, int32(34), []int16{0, 0, 2, 1, 1, -1, 3}, []byte{0, 15}, int32(65), []int16{1, 0, 1, 1, 0, 0, 2}, []byte{1, 15}) +
	block(5, []int32{65, 34}, int16(-1))

func TestBinaryEqualsText(t *testing.T) {
	want := fixture.Must(parse(loaderOf(strings.Replace(forms["text"], "3.5", "3", 1)), "f.txt")).FontData
	l := loaderOf(binaryForm)
	if got := fixture.Must(parse(l, "f.txt")).FontData; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v\nwant %+v", got, want)
	}
	if pages := fixture.Must(Load(l, "f.txt")).Pages(); fixture.Picture(pages[0]) != "bb" || fixture.Must(l.Inspect("f.txt")).Glyphs != 2 {
		t.Error("the pages or the count are wrong")
	}
	fixture.WantError(t, fixture.Error(Load(loaderOf(binaryForm[:len(binaryForm)-1]), "f.txt")), "f.txt: at byte", "cut short")
	huge := binaryForm + block(4, make([]byte, 2*assets.MaxValues))
	l = loaderOf(huge)
	fixture.WantCheapError(t, len(huge), func() error { return fixture.Error(Load(l, "f.txt")) }, "limit of 8388608 values")
}

const atlasGenUp = `{"atlas":{"type":"mtsdf","distanceRange":4,"distanceRangeMiddle":0,"size":10,"width":8,"height":8,"yOrigin":"bottom"},
"metrics":{"emSize":1,"lineHeight":1.5,"ascender":1,"descender":-0.25},"glyphs":[{"unicode":32,"advance":0.25},
{"unicode":65,"advance":0.5,"planeBounds":{"left":-0.25,"bottom":0.25,"right":0.05,"top":0.75},"atlasBounds":{"left":0.5,"bottom":0.5,"right":3.5,"top":5.5}}],
"kerning":[{"unicode1":65,"unicode2":65,"advance":-0.25}]}`

func TestAtlasGen(t *testing.T) {
	down := strings.NewReplacer(`:"bottom"`, `:"top"`, `"ascender":1`, `"ascender":-1`, `"bottom":0.25`, `"bottom":-0.25`, `"top":0.75`, `"top":-0.75`,
		`"bottom":0.5`, `"bottom":7.5`, `"top":5.5`, `"top":2.5`).Replace(atlasGenUp)
	variants := strings.Replace(atlasGenUp, `"metrics"`, `"variants":[{"metrics"`, 1) + "]}"
	want := bitmap.FontData{
		Size: 10, LineHeight: 15, Base: 10, Field: bitmap.MSDF, Range: 4,
		Glyphs:   []bitmap.Glyph{{Rune: ' ', Advance: 2.5}, {Rune: 'A', Rect: geom.R(0.5, 2.5, 3, 5), Offset: mgl32.Vec2{-2.5, 2.5}, Advance: 5}},
		Kernings: []bitmap.Kerning{{First: 'A', Second: 'A', Amount: -2.5}},
	}
	grey := fixture.PNG(8, 8, func(int, int) color.NRGBA { return color.NRGBA{191, 191, 191, 255} })
	loader := func(text string) *assets.Loader {
		return assets.New(fixture.FS(map[string]string{"f.json": text, "f.png": grey}))
	}
	for _, text := range []string{atlasGenUp, down, variants} {
		l := loader(text)
		if got := fixture.Must(parse(l, "f.json")).FontData; !reflect.DeepEqual(got, want) {
			t.Errorf("got %+v", got)
		}
		if !fixture.Must(Load(l, "f.json")).Has('A') || fixture.Must(l.Inspect("f.json")) != (assets.Info{Kind: assets.KindBitmapFont, Glyphs: 2}) {
			t.Error("the font did not load")
		}
	}
	// With distances from -3 to 1, an outline is at three quarters.
	lopsided := fixture.Must(Load(loader(strings.Replace(atlasGenUp, `Middle":0`, `Middle":-1`, 1)), "f.json"))
	if got := fixture.Pixel(lopsided.Pages()[0], 0, 0); got != (color.RGBA{127, 127, 127, 255}) {
		t.Errorf("the outline is at %v", got)
	}
	fixture.WantError(t, fixture.Error(Load(loader(strings.Replace(atlasGenUp, `"unicode":32`, `"index":3`, 1)), "f.json")), "listed by index")
}

// TestPagesOfEveryKindDraw draws a row of 8x8 glyphs over blue, from a page of 24x12 that is of one
// colour where they all lie.
func TestPagesOfEveryKindDraw(t *testing.T) {
	black, blue, white := rendertest.RGB(0), rendertest.RGB(0x0000ff), rendertest.RGB(0xffffff)
	const sdf = "\ndistanceField fieldType=sdf distanceRange=8"
	cases := []struct {
		what, info, common string
		channels           []int
		ink, paper         color.NRGBA
		want               []color.RGBA
	}{
		{"grey", "", "alphaChnl=1", []int{15}, color.NRGBA{102, 102, 102, 255}, color.NRGBA{A: 255}, []color.RGBA{rendertest.RGB(0x6666ff)}},
		{"grey outline", "outline=1", "alphaChnl=2", []int{15}, color.NRGBA{102, 102, 102, 255}, color.NRGBA{A: 255}, []color.RGBA{rendertest.RGB(0x000033)}},
		{"black on white", "", "", []int{15}, color.NRGBA{A: 255}, color.NRGBA{255, 255, 255, 255}, []color.RGBA{black}},
		{"opaque colour", "", "", []int{15}, color.NRGBA{R: 255, A: 255}, color.NRGBA{A: 255}, []color.RGBA{rendertest.RGB(0xff0000)}},
		{"packed", "", "packed=1", []int{1, 2, 4, 8}, color.NRGBA{255, 102, 0, 0}, color.NRGBA{}, []color.RGBA{blue, rendertest.RGB(0x6666ff), white, blue}},
		{"packed, unsaid", "", "", []int{8, 1, 15}, color.NRGBA{255, 0, 0, 255}, color.NRGBA{}, []color.RGBA{white, blue, rendertest.RGB(0xff0000)}},
		{"packed outline", "outline=2", "packed=1 redChnl=2 greenChnl=2", []int{4, 2}, color.NRGBA{255, 128, 0, 0}, color.NRGBA{}, []color.RGBA{white, rendertest.RGB(0x010101)}},
		{"packed SDF", sdf, "packed=1", []int{4, 2}, color.NRGBA{160, 96, 0, 0}, color.NRGBA{}, []color.RGBA{white, blue}},
		{"SDF in all channels", sdf, "", []int{15}, color.NRGBA{160, 160, 160, 160}, color.NRGBA{}, []color.RGBA{white}},
		{"SDF in alpha over black", sdf, "", []int{15}, color.NRGBA{A: 160}, color.NRGBA{}, []color.RGBA{white}},
		{"SDF in grey", sdf, "", []int{15}, color.NRGBA{96, 96, 96, 255}, color.NRGBA{A: 255}, []color.RGBA{blue}},
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: blue})
		for _, c := range cases {
			text := fmt.Sprintf("info size=8 %s\ncommon lineHeight=8 base=8 %s\npage id=0 file=p.png", c.info, c.common)
			for i, channel := range c.channels {
				text += fmt.Sprintf("\nchar id=%d x=0 y=0 width=8 height=8 xadvance=8 chnl=%d", 'A'+i, channel)
			}
			page := fixture.PNG(24, 12, func(x, y int) color.NRGBA {
				if x < 8 && y < 8 {
					return c.ink
				}
				return c.paper
			})
			l := assets.New(fixture.FS(map[string]string{"f.fnt": text, "p.png": page}))
			font := fixture.Must(Load(l, "f.fnt"))
			img := rendertest.Frame(t, r, scene.NewContainer(bitmap.NewText("ABCD"[:len(c.want)], bitmap.Style{Font: font})))
			for i, want := range c.want {
				if got := img.RGBAAt(8*i+4, 4); got != want {
					t.Errorf("%s, glyph %d: got %v, want %v", c.what, i, got, want)
				}
			}
			l.Unload("f.fnt")
			for _, page := range font.Pages() {
				if !page.Source().Destroyed() {
					t.Errorf("%s: a page outlived the font", c.what)
				}
			}
		}
	})
}

func TestASkinNamesThePageAfterTheFont(t *testing.T) {
	l := assets.New(fixture.FS(map[string]string{
		"one.fnt":    strings.Replace(oneGlyph("lost.png", 1, ""), "base", "scaleW=64 scaleH=64 base", 1),
		"one.png":    fixture.Letters("x"), // unrelated, as its size shows
		"two.fnt":    oneGlyph("lost.png", 1, "\npage id=1 file=gone.png"),
		"skin.png":   fixture.Letters("abcd"),
		"skin.atlas": "skin.png\nlost\nbounds:3,0,1,1\none\nbounds:0,0,1,1\ntwo\nbounds:2,0,1,1\nindex:1\ntwo\nbounds:1,0,1,1\nindex:0",
	}))
	one, two := fixture.Must(Load(l, "one.fnt")).Pages(), fixture.Must(Load(l, "two.fnt")).Pages()
	if got := fixture.Picture(one[0]) + fixture.Picture(two[0]) + fixture.Picture(two[1]); got != "abc" {
		t.Errorf("the pages are %q", got)
	}
}

func TestFontCostIsLinear(t *testing.T) {
	fixture.WantLinear(t, 1000, func(glyphs int) func() {
		var chars []any
		for i := range glyphs {
			chars = append(chars, int32(200+i), []int16{0, 0, 1, 1, 0, 0, 1}, []byte{0, 1 << (i % 4)})
		}
		l := loaderOf(binaryForm + block(4, chars...))
		return func() { fixture.Must(Load(l, "f.txt")) }
	})
}
