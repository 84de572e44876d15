package text

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/internal/label"
	"github.com/warren2d/warren/texture"
)

const block = "█"

// blockAt returns where the block's rectangle lies for a size, from an independent font parser.
func blockAt(size int) geom.Rect {
	f, err := sfnt.Parse(goregular.TTF)
	must(err)
	id, err := f.GlyphIndex(nil, '█')
	must(err)
	b, _, err := f.GlyphBounds(nil, id, fixed.I(size), xfont.HintingNone)
	must(err)
	baseline := label.Round(Style{FontSize: float32(size)}.Measure(block).Baseline)
	return geom.R(float32(b.Min.X)/64, baseline+float32(b.Min.Y)/64, float32(b.Max.X-b.Min.X)/64, float32(b.Max.Y-b.Min.Y)/64)
}

func TestEdgesAreExactAtAnyScale(t *testing.T) {
	want, ink := image.NewRGBA(image.Rect(0, 0, 64, 64)), blockAt(48)
	for i := range 64 * 64 {
		cover := ink.Intersect(geom.R(float32(i%64), float32(i/64), 1, 1))
		want.Set(i%64, i/64, color.Gray{uint8(255 * cover.W * cover.H)})
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		label := NewText(block, Style{Font: newFont(), FontSize: 12, Fill: color.White})
		stage := scene.NewContainer(label)
		for _, c := range []struct{ own, group, resolution float32 }{{4, 1, 1}, {1, 4, 1}, {1, 1, 4}, {2, 1.6, 1.25}} {
			label.SetScale(1, 1)
			stage.SetScale(1, 1)
			r.Resize(64, 64, 1)
			rendertest.Render(t, r, stage)
			label.SetScale(c.own, c.own)
			stage.SetScale(c.group, c.group)
			r.Resize(64, 64, c.resolution)
			// The other parser rounds to 1/64 of a pixel, which is 4 of 255.
			if got := rendertest.Frame(t, r, stage); rendertest.Off(got, want, 4) > 0 {
				t.Errorf("%+v: see %s and %s", c, rendertest.Save(t, "got", got), rendertest.Save(t, "want", want))
			}
		}
	})
}

func TestStrokeAndShadow(t *testing.T) {
	red, green, blue, white := rendertest.RGB(0xff0000), rendertest.RGB(0x00ff00), rendertest.RGB(0x0000ff), rendertest.RGB(0xffffff)
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.White})
		style := Style{FontSize: 24, Fill: red, Stroke: Stroke{Color: green, Width: 8}, DropShadow: DropShadow{Color: blue, Offset: mgl32.Vec2{30, 0}}}
		label, ink := NewText(block, style), blockAt(24)
		right, middle := int(ink.Right())+4, 18
		img := rendertest.Frame(t, r, label)
		for x, want := range map[int]color.RGBA{1: green, 5: red, right - 1: red, right + 2: green, right + 6: white, 31: blue, 42: blue, right + 36: white} {
			rendertest.Pixel(t, img, x, middle, want)
		}
		rendertest.Pixel(t, img, 0, 0, white) // joins are round

		style.DropShadow.Blur = 4
		label.SetStyle(style)
		img = rendertest.Frame(t, r, label)
		for x := 27; x < 35; x++ {
			gaussian := 255 * math.Erfc((float64(x)+0.5-30)/2/math.Sqrt2) / 2
			if got := img.RGBAAt(x, middle).R; math.Abs(float64(got)-gaussian) > 20 {
				t.Errorf("the shadow at x %d leaves %d, and a Gaussian %.0f", x, got, gaussian)
			}
		}
	})
}

func TestColourGlyphsIgnoreTheFill(t *testing.T) {
	style := notoStyle(t)
	style.FontSize = 48
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		img := rendertest.Frame(t, b.Open(t, warren.Options{}), NewText("🟩", style))
		if c := img.RGBAAt(30, 28); c.G < 150 || c.R > c.G || c.B > c.G {
			t.Errorf("a green square is %v", c)
		}
	})
}

func TestTextOnShowSurvivesEviction(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, f := b.Open(t, warren.Options{Background: color.White}), newFont()
		still, busy := NewText("Wig", Style{Font: f}), NewText("ABCDEFGHIJKLMW", Style{Font: f})
		busy.SetPosition(0, 63)
		stage := scene.NewContainer(still, busy)
		want := rendertest.Frame(t, r, stage)
		for i := range 60 {
			busy.SetStyle(Style{Font: f, FontSize: 90 + float32(i)/10})
			rendertest.Render(t, r, stage)
		}
		if pictures, _ := f.atlas.Usage(); pictures > 60*14/2 {
			t.Fatalf("%d pictures are left, so few were evicted", pictures)
		}
		rendertest.Same(t, rendertest.Frame(t, r, stage), want)

		// New glyphs now take the place of old ones.
		still.SetText("new")
		got := rendertest.Frame(t, r, stage)
		rendertest.Same(t, got, rendertest.Frame(t, r, NewText("new", Style{Font: newFont()})))
	})
}

func TestTextBatchesWithSpritesAndMovesWithoutGarbage(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{MaxTextures: 1})
	var label Text
	label.SetText("Hello")
	stage := scene.NewContainer(scene.NewSprite(texture.White()), &label, scene.NewSprite(texture.White()))
	if s := rendertest.Render(t, r, stage); s.DrawCalls != 1 || s.Quads != 7 {
		t.Errorf("%d quads take %d draw calls", s.Quads, s.DrawCalls)
	}
	rendertest.NoAllocs(t, func() {
		label.SetRotation(label.Rotation() + 0.01)
		label.SetText("Hello")
		if s := rendertest.Render(t, r, stage); s.TextureBytes > 0 {
			t.Errorf("turning uploads %d bytes of glyphs", s.TextureBytes)
		}
	})
}

func TestExtremeStylesStaySmall(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{NoCulling: true})
	for _, s := range []Style{
		{FontSize: 1e30}, {FontSize: 1e-30}, {Stroke: Stroke{Width: 1e6}}, {DropShadow: DropShadow{Blur: 1e9}},
		{LetterSpacing: -1e30, WordWrap: true, BreakWords: true}, {FontSize: math.MaxFloat32, LineHeight: math.MaxFloat32},
	} {
		s.Font = newFont()
		rendertest.Render(t, r, NewText("i\ni", s))
		if _, area := s.Font.atlas.Usage(); area > 1<<20 {
			t.Errorf("%+v takes %d pixels of glyphs", s, area)
		}
	}
}

func TestLargeTextRasterisesOnlyWhatIsInView(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, f := b.Open(t, warren.Options{Background: color.Black}), newFont()
		label := NewText("ABCDEFGHIJKLMNOPQRSTUVWXYZ"+block, Style{Font: f, FontSize: 10, Fill: color.White})
		stage := scene.NewContainer(label)
		stage.SetScale(50, 50)
		rendertest.Render(t, r, stage)
		if pictures, _ := f.atlas.Usage(); pictures > 1 {
			t.Errorf("%d glyphs were rasterised to show a corner of the first", pictures)
		}
		stage.SetPosition(32-50*label.Metrics().Width, -200) // to the block's right edge
		img := rendertest.Frame(t, r, stage)
		rendertest.Pixel(t, img, 29, 32, rendertest.RGB(0xffffff))
		rendertest.Pixel(t, img, 35, 32, rendertest.RGB(0))
	})
}

func TestBadStylePanics(t *testing.T) {
	for _, s := range []Style{{FontSize: -1}, {LetterSpacing: float32(math.NaN())}, {Align: 9}, {Direction: 9}, {MaxLines: -1}, {TabWidth: -1}, {Fallbacks: []*Font{nil}}} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.HasPrefix(message, "text: style has") {
					t.Errorf("%+v panics with %s", s, message)
				}
			}()
			NewText("", s)
		}()
	}
}

func BenchmarkChangingText(b *testing.B) {
	for _, words := range []int{2, 2000} {
		b.Run(fmt.Sprint(words, "words"), func(b *testing.B) {
			r, _ := rendertest.Record(b, warren.Options{})
			label := NewText("", Style{WordWrap: true, WordWrapWidth: 600})
			texts := [2]string{strings.Repeat("quick fox ", words/2), strings.Repeat("lazy dogs ", words/2)}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				label.SetText(texts[i%2])
				rendertest.Must(b, r.Render(label))
			}
		})
	}
}
