package text

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func rich(style Style, spans ...Span) *Text {
	t := NewText("", style)
	t.SetSpans(spans...)
	return t
}

func middle(r geom.Rect) mgl32.Vec2 { return mgl32.Vec2{r.X + r.W/2, r.Y + r.H/2} }

func pixelAt(img *image.RGBA, p mgl32.Vec2) color.RGBA { return img.RGBAAt(int(p[0]), int(p[1])) }

func TestSpansInOneDraw(t *testing.T) {
	blue := rendertest.RGB(0x0000ff)
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, wide)
		label := rich(Style{Fill: white, FontSize: 30},
			Span{Text: block}, Span{Text: block, Fill: red, FontSize: 50, Font: newFont()}, Span{Icon: rendertest.Solid(t, 8, 4, green)},
			Span{Text: "  ", Underline: true, Fill: blue}, Span{Text: "-", Stroke: Stroke{Color: red, Width: 8}},
		)
		img := rendertest.Frame(t, r, label)
		baseline := label.Metrics().Baseline
		for i, want := range []color.RGBA{white, red, green, black} {
			if got := pixelAt(img, mgl32.Vec2{middle(label.Char(i).Bounds)[0], baseline - 5}); got != want {
				t.Errorf("character %d is %v, want %v", i, got, want)
			}
		}
		_, line := find(img, func(c color.RGBA) bool { return c == blue })
		spaces := label.AppendSelection(nil, 3, 5)[0]
		if mgl32.Abs(float32(line.Dx())-spaces.W) > 1 || float32(line.Min.Y) < baseline-1 || line.Dy() > 3 {
			t.Errorf("the line under %v is %v", spaces, line)
		}
		_, reds := find(img, func(c color.RGBA) bool { return c == red })
		if float32(reds.Max.X) < label.Char(5).Bounds.Right() || !near(label.Char(2).Bounds.W, 60) || r.Stats().DrawCalls != 1 {
			t.Errorf("the stroke ends at %d, the icon is %v, and there are %d draws", reds.Max.X, label.Char(2).Bounds, r.Stats().DrawCalls)
		}
	})
}

func TestColoursChangeNoLayout(t *testing.T) {
	s := notoStyle(t)
	s.WordWrap, s.WordWrapWidth = true, 150
	const sentence = "AVA مرحبا بالعالم 12 日本語。 To"
	want := NewText(sentence, s)
	var spans []Span
	for i := range want.CharCount() {
		c := want.Char(i)
		spans = append(spans, Span{Text: sentence[c.Start:c.End], Fill: color.Gray{uint8(i)}})
	}
	got := rich(s, spans...)
	if got.Metrics() != want.Metrics() || !slices.Equal(placedOf(got), placedOf(want)) {
		t.Errorf("a span for each character gives %v, want %v", placedOf(got), placedOf(want))
	}
}

func TestALargeSpanHeightensItsOwnLine(t *testing.T) {
	label := rich(Style{}, Span{Text: "a\na"}, Span{Text: "A", FontSize: 52}, Span{Text: "\na"})
	height := Style{}.Measure("a").Height
	for char, want := range map[int]float32{0: height, 2: 2 * height, 5: height} {
		if got := label.Char(char).Bounds.H; !near(got, want) {
			t.Errorf("the line of character %d is %v high, want %v", char, got, want)
		}
	}
}

// The reference hides characters by moving them out of view.
func TestTypewriterShowsAPrefix(t *testing.T) {
	fonts := notoStyle(t).Fallbacks
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, other := b.Open(t, wide), b.Open(t, wide)
		for _, shadow := range []color.Color{red, color.NRGBA{R: 255, A: 128}} {
			build := func() *Text {
				style := Style{Fallbacks: fonts, Fill: white, WordWrap: true, WordWrapWidth: 120, Align: Center, DropShadow: DropShadow{Color: shadow, Offset: mgl32.Vec2{2, 2}}}
				return rich(style, Span{Text: "Go ", Underline: true}, Span{Icon: texture.White(), Text: " سلام ", Stroke: Stroke{Color: green, Width: 5}}, Span{Text: "now"})
			}
			label := build()
			for _, n := range []int{0, 1, 2, 4, 7, 8, 3, 12, 99, 5, -1} {
				label.SetVisibleChars(n)
				want := build()
				for i := label.VisibleChars(); i < want.CharCount(); i++ {
					want.SetCharOffset(i, 0, 500)
				}
				rendertest.Same(t, rendertest.Frame(t, r, label), rendertest.Frame(t, other, want))
			}
		}
	})
}

func TestCharEffects(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, wide)
		for _, stroke := range []float32{0, 2} {
			label := NewText(strings.Repeat(block+" ", 4), Style{Fill: white, Stroke: Stroke{Color: green, Width: stroke}})
			plain := rendertest.Frame(t, r, label)
			label.SetCharOffset(0, 0, 50)
			label.SetCharColorRGB(2, 0xff0000)
			label.SetCharColor(4, green)
			label.SetCharAlpha(6, 0.5)
			img := rendertest.Frame(t, r, label)
			for i, want := range []color.RGBA{black, red, green, rendertest.RGB(0x808080)} {
				p := middle(label.Char(2 * i).Bounds)
				rendertest.Pixel(t, img, int(p[0]), int(p[1]), want)
			}
			rendertest.Pixel(t, img, 8, 65, white)
			label.ResetChars()
			rendertest.Same(t, rendertest.Frame(t, r, label), plain)
		}
	})
}

func TestPointsCaretsAndSelections(t *testing.T) {
	s := notoStyle(t)
	label := rich(s, Span{Text: "ab "}, Span{Text: "\u05d0\u05d1\u05d2"}, Span{Text: " cd\n"})
	label.SetAnchor(0.5, 0.5)
	box := func(i int) geom.Rect { return label.Char(i).Bounds }
	if box(3).X < box(5).X || !label.Char(3).RightToLeft || !near(label.Caret(3).X, box(3).Right()) || !near(label.Caret(1).X, box(1).X) {
		t.Errorf("alef is at %v with its caret at %v, and gimel at %v", box(3), label.Caret(3), box(5))
	}
	if span, ok := label.SpanAt(middle(box(4))); span != 1 || !ok {
		t.Errorf("bet is in span %d, %v", span, ok)
	}
	if got := label.AppendSelection(nil, 4, 1); len(got) != 2 || !near(got[0].X, box(1).X) || !near(got[1].W, box(3).W) {
		t.Errorf("from b to alef is %v", got)
	}
	if end := label.Caret(10); !near(end.X, box(0).X) || !near(end.Y, box(0).Bottom()) {
		t.Errorf("the caret on the empty last line is %v", end)
	}
	for p, want := range map[mgl32.Vec2]int{{-999, -999}: 0, {999, -999}: 9, {999, 999}: 10} {
		if _, hit := label.CharAt(p); label.CaretAt(p) != want || hit {
			t.Errorf("%v gives caret %d, want %d, and hits: %v", p, label.CaretAt(p), want, hit)
		}
	}
	label.SetVisibleChars(4)
	if _, ok := label.SpanAt(middle(box(4))); ok {
		t.Error("a character that is not shown yet is hit")
	}
}

func TestEveryCharacterIsFoundAtItsPlace(t *testing.T) {
	s := notoStyle(t)
	random := rand.New(rand.NewPCG(7, 8))
	pieces := []string{"n", "fi", " ", " ", "\t", "\n", "\r\n", "日", "\u05d0", "لا", "7", "e\u0301", "\u00ad", "क्षि", "👩\u200d🚀", "\u200b", "\x00", "\xff"}
	for range 400 {
		var spans []Span
		for range random.IntN(20) {
			spans = append(spans, Span{Text: pieces[random.IntN(len(pieces))], FontSize: float32(random.IntN(2) * 40)})
		}
		s.WordWrap, s.WordWrapWidth, s.Align, s.Direction = random.IntN(2) == 0, 150, Align(random.IntN(4)), Direction(random.IntN(3))
		s.MaxLines = random.IntN(2) * 3
		label, end := rich(s, spans...), 0
		for i := range label.CharCount() {
			c := label.Char(i)
			if c.Start != end {
				t.Fatalf("%+q: character %d starts at byte %d, want %d", label.Text(), i, c.Start, end)
			}
			end = c.End
			if c.Bounds.W < 1 {
				continue
			}
			leading := label.Caret(i)
			quarter := middle(leading).Add(middle(c.Bounds)).Mul(0.5)
			if got, _ := label.CharAt(quarter); got != i || label.CaretAt(quarter) != i {
				t.Fatalf("%+q in %+v: by character %d are character %d and caret %d", label.Text(), s, i, got, label.CaretAt(quarter))
			}
		}
		if s.MaxLines == 0 && end != len(label.Text()) {
			t.Fatalf("%+q: the characters end at byte %d", label.Text(), end)
		}
	}
}

func TestCharactersOutOfRangePanic(t *testing.T) {
	label := NewText("ab", Style{})
	for _, misuse := range []func(){
		func() { label.Char(2) }, func() { label.Caret(3) }, func() { label.SetCharAlpha(-1, 0) }, func() { label.AppendSelection(nil, 0, 3) },
	} {
		func() {
			defer func() {
				if message := fmt.Sprint(recover()); !strings.Contains(message, "out of range; the text has 2") {
					t.Errorf("got %s", message)
				}
			}()
			misuse()
		}()
	}
}

// typewriters returns labels of mixed spans that are all in view, and a function that advances them.
func typewriters(n int) (*scene.Container, func()) {
	other, stage, labels := newFont(), scene.NewContainer(), make([]*Text, n)
	for i := range labels {
		labels[i] = rich(Style{FontSize: 12, Fill: white, WordWrap: true, WordWrapWidth: 160},
			Span{Text: "You found "}, Span{Text: fmt.Sprint(i), Fill: red, FontSize: 16, Stroke: Stroke{Width: 2}}, Span{Icon: texture.White()},
			Span{Text: " in the "}, Span{Text: "old warren", Font: other, Fill: green, Underline: true}, Span{Text: ", said the hare."},
		)
		stage.AddChild(at(labels[i], float32(i%40*28), float32(i/40%50*13)))
	}
	frame := 0
	return stage, func() {
		frame++
		for i, label := range labels {
			label.SetVisibleChars((frame + i) % 46)
		}
	}
}

func TestTypewritersAndWavesMakeNoGarbage(t *testing.T) {
	r, _ := rendertest.Record(t, screen)
	stage, advance := typewriters(50)
	waving, frame := stage.ChildAt(0).(*Text), 0
	rendertest.NoAllocs(t, func() {
		advance()
		frame++
		for i := range waving.CharCount() {
			waving.SetCharOffset(i, 0, float32((frame+i)%5))
			waving.SetCharColorRGB(i, uint32(frame))
		}
		if s := rendertest.Render(t, r, stage); frame > 1 && s.TextureBytes+s.IndexBytes > 0 || s.DrawCalls != 1 {
			t.Errorf("frame %d costs %+v", frame, s)
		}
	})
}

func TestATypewriterStepCostsTheSameInALongText(t *testing.T) {
	upload := func(words int) int {
		r, _ := rendertest.Record(t, screen)
		label := NewText(strings.Repeat("word ", words), Style{FontSize: 10, WordWrap: true, WordWrapWidth: 1000})
		label.SetVisibleChars(11)
		rendertest.Render(t, r, label)
		label.SetVisibleChars(12)
		return rendertest.Render(t, r, label).RecordBytes
	}
	if short, long := upload(200), upload(2000); short == 0 || long > short {
		t.Errorf("a step uploads %d bytes among 200 words, and %d among 2,000", short, long)
	}
}

// BenchmarkTypewriters is a frame in which 2,000 labels each show one more character.
func BenchmarkTypewriters(b *testing.B) {
	r, _ := rendertest.Record(b, warren.Options{Width: 1280, Height: 720})
	stage, advance := typewriters(2000)
	for range 50 {
		advance()
		rendertest.Must(b, r.Render(stage))
	}
	b.ReportAllocs()
	for b.Loop() {
		advance()
		rendertest.Must(b, r.Render(stage))
	}
}
