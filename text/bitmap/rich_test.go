package bitmap

import (
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var (
	onBlack      = warren.Options{Background: color.Black}
	black, white = rendertest.RGB(0), rendertest.RGB(0xffffff)
	red, green   = rendertest.RGB(0xff0000), rendertest.RGB(0x00ff00)
)

// blocks is a font in which a is a white block of 4 by 8 that stands on the baseline, and advances by 5.
func blocks(t testing.TB) *Font {
	page := rendertest.Solid(t, 4, 8, color.White)
	return must(NewFont(FontData{Size: 8, Pages: []*texture.Texture{page}, Glyphs: []Glyph{{Rune: 'a', Rect: geom.R(0, 0, 4, 8), Advance: 5}}}))
}

func TestPlainTextLooksAsItsLayout(t *testing.T) {
	r, random := rendertest.GL.Open(t, onBlack), rand.New(rand.NewPCG(3, 4))
	for range 100 {
		fast, slow := plainPair(random)
		rendertest.Same(t, rendertest.Frame(t, r, scene.NewContainer(fast)), rendertest.Frame(t, r, scene.NewContainer(slow)))
	}
}

func TestSpansTypewriterAndBox(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, onBlack)
		label := NewText("", Style{Font: blocks(t)})
		spans := must(Markup{Icons: map[string]*texture.Texture{"gem": rendertest.Solid(t, 2, 2, green)}}.Parse("a[color=red][size=16]a[/size][u] [/u][/color][icon=gem]ë"))
		label.SetSpans(spans...)
		// The baseline is at 16. From the left: a block, a large one, a space of 3, the icon, a box.
		want := map[[2]int]color.RGBA{{0, 7}: black, {0, 8}: white, {5, 0}: red, {12, 15}: red, {16, 17}: red, {16, 15}: black, {18, 8}: green, {25, 15}: green, {27, 12}: white, {28, 12}: black}
		img := rendertest.Frame(t, r, label)
		for p, c := range want {
			rendertest.Pixel(t, img, p[0], p[1], c)
		}
		if span, _ := label.SpanAt(mgl32.Vec2{20, 10}); span != 3 || r.Stats().DrawCalls != 1 {
			t.Errorf("the icon is span %d, in %d draws", span, r.Stats().DrawCalls)
		}
		label.SetVisibleChars(2)
		img = rendertest.Frame(t, r, label)
		rendertest.Pixel(t, img, 12, 15, red)
		rendertest.Pixel(t, img, 16, 17, black)
		rendertest.Pixel(t, img, 18, 8, black)
	})
}

func TestStrokeAndShadow(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, onBlack)
		label := NewText("aa", Style{Font: blocks(t), Stroke: Stroke{Color: red, Width: 4}, DropShadow: DropShadow{Color: green, Offset: mgl32.Vec2{0, 20}}})
		stage := scene.NewContainer(label)
		for _, alpha := range []float32{1, 0.5} {
			stage.SetAlpha(alpha)
			img := rendertest.Frame(t, r, stage)
			for x, c := range []color.RGBA{red, red, white, white, white, white, red, white, white, white, white, red, red, black} {
				shadow := green
				if c == black {
					shadow = black
				}
				for y, c := range map[int]color.RGBA{6: c, 26: shadow} {
					rendertest.Pixel(t, img, x, y, color.RGBA{uint8(float32(c.R) * alpha), uint8(float32(c.G) * alpha), uint8(float32(c.B) * alpha), 255})
				}
			}
		}
		if m := label.Metrics(); m.Width != 14 || m.Height != 12 {
			t.Errorf("with the stroke the text is %+v", m)
		}
	})
}

func TestCentredTextIsOnWholePixels(t *testing.T) {
	r := rendertest.GL.Open(t, onBlack)
	for _, text := range []string{"a", "aa", "aaa\naa"} {
		label := NewText(text, Style{Font: blocks(t), LineHeight: 9, Align: Center})
		label.SetAnchor(0.5, 0.5)
		label.SetPosition(32, 32)
		for _, v := range rendertest.Frame(t, r, scene.NewContainer(label)).Pix {
			if v != 0 && v != 255 {
				t.Fatalf("%q has grey pixels", text)
			}
		}
		if box := label.ContentBounds(); box.X != float32(int(box.X)) || box.Y != float32(int(box.Y)) {
			t.Errorf("%q is at %v", text, box)
		}
	}
}

func TestDrawnBoundsHoldGlyphsBelowTheBox(t *testing.T) {
	for _, text := range []string{"T", "T\nT"} {
		label := NewText(text, Style{Font: testFont(15), LineHeight: 8})
		lastTop := label.Metrics().Height - 8
		if want := geom.R(-1, lastTop+5+3, 6, 10); !label.DrawnBounds().Covers(want) || label.ContentBounds().Covers(want) {
			t.Errorf("%q has bounds %v and %v, and a glyph at %v", text, label.ContentBounds(), label.DrawnBounds(), want)
		}
	}
}
