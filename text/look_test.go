package text

import (
	"image"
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
	wide = warren.Options{Width: 256, Height: 128, Background: color.Black}

	black, white = rendertest.RGB(0), rendertest.RGB(0xffffff)
	red, green   = rendertest.RGB(0xff0000), rendertest.RGB(0x00ff00)
)

// find counts the pixels that pass a test, and returns the box around them.
func find(img *image.RGBA, is func(color.RGBA) bool) (n int, around image.Rectangle) {
	for i := range img.Rect.Dx() * img.Rect.Dy() {
		x, y := i%img.Rect.Dx(), i/img.Rect.Dx()
		if is(img.RGBAAt(x, y)) {
			n, around = n+1, around.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return n, around
}

func isInk(c color.RGBA) bool { return max(c.R, c.G, c.B) > 8 }

func at(t *Text, x, y float32) *Text {
	t.SetPosition(x, y)
	return t
}

// halved returns a picture on black at half its alpha.
func halved(img *image.RGBA) *image.RGBA {
	for i := range img.Pix {
		if i%4 < 3 {
			img.Pix[i] /= 2
		}
	}
	return img
}

func TestFadedTextFadesAsAWhole(t *testing.T) {
	style := Style{FontSize: 40, LineHeight: 30, LetterSpacing: -2, Fill: red, Stroke: Stroke{Color: green, Width: 9}, DropShadow: DropShadow{Color: white, Offset: mgl32.Vec2{4, 4}, Blur: 3}}
	fades := map[string]func(label *Text, parent *scene.Container){
		"own":    func(label *Text, _ *scene.Container) { label.SetAlpha(0.5) },
		"parent": func(_ *Text, parent *scene.Container) { parent.SetAlpha(0.5) },
		"group": func(_ *Text, parent *scene.Container) {
			parent.SetRenderGroup(true)
			parent.SetAlpha(0.5)
		},
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, wide)
		for name, fade := range fades {
			label := at(NewText("", style), 10, 10)
			label.SetSpans(Span{Text: "+250 Wavy\n"}, Span{Text: "Egypt", Underline: true})
			parent := scene.NewContainer(label)
			stage := scene.NewContainer(parent)
			want := halved(rendertest.Frame(t, r, stage))
			fade(label, parent)
			got := rendertest.Frame(t, r, stage)
			if off := rendertest.Off(got, want, 4); off > 0 || r.Stats().DrawCalls != 1 {
				t.Errorf("%s alpha: %d pixels are off in %d draws; see %s", name, off, r.Stats().DrawCalls, rendertest.Save(t, name, got))
			}
		}
	})
}

func TestTranslucentColoursAreEven(t *testing.T) {
	half := color.NRGBA{255, 255, 255, 128}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, wide)
		for name, style := range map[string]Style{
			"shadow":         {Stroke: Stroke{Width: 12}, DropShadow: DropShadow{Color: half, Offset: mgl32.Vec2{0, 50}}},
			"blurred shadow": {Stroke: Stroke{Width: 12}, DropShadow: DropShadow{Color: half, Offset: mgl32.Vec2{0, 50}, Blur: 3}},
			"stroke":         {Fill: half, Stroke: Stroke{Color: half, Width: 12}},
		} {
			// Between pixels, turned and magnified, where pictures that only abut would show seams.
			label := at(NewText("mmmmmmm", style), 10.3, 10.6)
			label.SetRotation(0.05)
			label.SetScale(1.3, 1.3)
			img := rendertest.Frame(t, r, scene.NewContainer(label))
			if n, where := find(img, func(c color.RGBA) bool { return c.R > 130 }); n > 0 {
				t.Errorf("%s: %d pixels in %v are painted twice", name, n, where)
			}
			for x := float32(14); x < label.Metrics().Width-14; x += 0.5 {
				p := label.ToGlobal(mgl32.Vec2{x, label.Metrics().Baseline - 8}.Add(style.DropShadow.Offset))
				if c := img.RGBAAt(int(p[0]), int(p[1])); c.R < 125 {
					t.Fatalf("%s: there is a seam of %v at %v", name, c, p)
				}
			}
		}
	})
}

func TestEmojiCastSilhouettes(t *testing.T) {
	style := notoStyle(t)
	style.FontSize, style.DropShadow = 40, DropShadow{Color: red, Offset: mgl32.Vec2{100, 0}}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		rendertest.Pixel(t, rendertest.Frame(t, b.Open(t, wide), NewText("🟩", style)), 125, 24, red)
	})
}

func TestCentredLinesAreOnWholePixels(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, wide)
		inkOf := func(label *Text) *image.RGBA {
			img := rendertest.Frame(t, r, scene.NewContainer(label))
			_, box := find(img, isInk)
			moved := image.NewRGBA(img.Rect)
			copy(moved.Pix, img.Pix[img.PixOffset(box.Min.X, box.Min.Y):])
			return moved
		}
		want := inkOf(at(NewText("Hill", Style{Fill: white}), 20, 20))
		for _, longer := range []string{"iiiiiiiiiii", "mmmmm", "WWWWr"} {
			label := at(NewText("Hill\n"+longer, Style{Fill: white, Align: Center}), 128, 50)
			label.SetAnchor(0.5, 0.5)
			label.SetVisibleChars(4)
			got := inkOf(label)
			_, box := find(want, isInk)
			if rendertest.Off(got.SubImage(box).(*image.RGBA), want.SubImage(box).(*image.RGBA), 2) > 0 {
				t.Errorf("centred over %q, the line looks different", longer)
			}
		}
	})
}

func TestDrawnBoundsHoldAllInk(t *testing.T) {
	fonts := notoStyle(t).Fallbacks
	random := rand.New(rand.NewPCG(5, 6))
	r := rendertest.GL.Open(t, warren.Options{Width: 400, Height: 300, Background: color.Black})
	pieces := []string{"j", "Ẫ", "_", "ع", "😀", "\n", "f", "ปั่", "e\u0301\u0301\u0301"}
	for range 60 {
		style := Style{Fallbacks: fonts, FontSize: 8 + 30*random.Float32(), LineHeight: float32(random.IntN(2) * 6), Fill: white}
		style.Stroke = Stroke{Color: white, Width: float32(random.IntN(3) * 4)}
		if random.IntN(2) == 0 {
			style.DropShadow = DropShadow{Color: white, Offset: mgl32.Vec2{-9, 7}, Blur: float32(random.IntN(9))}
		}
		label := at(NewText("", style), 200, 150)
		piece := func() string { return pieces[random.IntN(len(pieces))] }
		label.SetSpans(Span{Text: piece() + piece(), Underline: true}, Span{Text: piece(), FontSize: 50, Icon: texture.White()})
		label.SetAnchor(random.Float32(), random.Float32())
		label.SetCharOffset(random.IntN(label.CharCount()), float32(random.IntN(3)*20-20), float32(random.IntN(3)*20-20))
		_, ink := find(rendertest.Frame(t, r, scene.NewContainer(label)), isInk)
		bounds := geom.Translate(200, 150).ApplyRect(label.DrawnBounds()).Pad(1, 1) // to the pixels that it touches
		if !bounds.Covers(geom.R(float32(ink.Min.X), float32(ink.Min.Y), float32(ink.Dx()), float32(ink.Dy()))) {
			t.Fatalf("%+q in %+v draws %v, outside %v", label.Text(), style, ink, bounds)
		}
	}
}
