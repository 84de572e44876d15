package text

import (
	"image/color"
	"math"
	"runtime"
	"strconv"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

var screen = warren.Options{Width: 1280, Height: 720}

func TestAtlasGrowsForLiveTextAndShrinksOnceItIsGone(t *testing.T) {
	const small = 2 << 20
	for _, destroy := range []bool{true, false} {
		r, _ := rendertest.Record(t, screen)
		f, stage := newFont(), scene.NewContainer()
		var kept []*Text
		for i := range 12 {
			label := NewText("MW", Style{Font: f, FontSize: float32(400 + 30*i)})
			stage.AddChild(label)
			if destroy {
				kept = append(kept, label)
			}
		}
		rendertest.Render(t, r, stage)
		if _, area := f.atlas.Usage(); area < 2*small {
			t.Fatalf("the texts fill only %d pixels", area)
		}
		for _, label := range kept {
			label.Destroy()
		}
		r.Close()
		r, _ = rendertest.Record(t, screen)
		runtime.GC()
		runtime.GC()
		label := NewText("MW", Style{})
		for i := range 150 {
			label.SetStyle(Style{Font: f, FontSize: float32(100 + i)})
			rendertest.Render(t, r, label)
		}
		if _, area := f.atlas.Usage(); area > small {
			t.Errorf("destroy=%v: the atlas still has %d pixels", destroy, area)
		}
		runtime.KeepAlive(kept)
	}
}

func TestRenderersShareAFont(t *testing.T) {
	f := newFont()
	var renderers sync.WaitGroup
	for n := range 3 {
		r, _ := rendertest.Record(t, screen)
		renderers.Go(func() {
			label := NewText("Wig gly", Style{})
			for i := range 40 {
				label.SetStyle(Style{Font: f, FontSize: float32(10 + 3*i + n), DropShadow: DropShadow{Color: color.NRGBA{A: uint8(127 + 128*(i%2))}}})
				if err := r.Render(label); err != nil || r.Stats().Quads == 0 {
					t.Errorf("frame %d drew %d quads: %v", i, r.Stats().Quads, err)
				}
			}
		})
	}
	renderers.Wait()
}

func TestPulsingTextSettles(t *testing.T) {
	for _, c := range []struct{ size, alpha float32 }{{16, 1}, {64, 1}, {64, 0.5}, {120, 1}} {
		r, _ := rendertest.Record(t, screen)
		title := NewText("Game over", Style{Font: newFont(), FontSize: c.size, Stroke: Stroke{Width: 6}, DropShadow: DropShadow{Offset: mgl32.Vec2{3, 3}, Blur: 4}})
		title.SetAnchor(0.5, 0.5)
		title.SetPosition(640, 360)
		title.SetAlpha(c.alpha)
		stage, bytes := scene.NewContainer(title), 0
		for i := range 120 {
			scale := float32(2.5 + 1.5*math.Sin(float64(i%40)*2*math.Pi/40))
			title.SetScale(scale, scale)
			stats := rendertest.Render(t, r, stage)
			if i >= 80 {
				bytes += stats.TextureBytes
			}
		}
		if bytes > 0 {
			t.Errorf("%+v: the third pulse uploads %d bytes", c, bytes)
		}
	}
}

// Every label has a size of its own, so none shares a picture.
func TestOnlyLabelsInViewAreRasterised(t *testing.T) {
	pictures := func(n int) int {
		r, _ := rendertest.Record(t, warren.Options{Width: 300, Height: 300})
		f, stage := newFont(), scene.NewContainer()
		stage.SetRenderGroup(true)
		for i := range n {
			label := NewText("Orc "+strconv.Itoa(i), Style{Font: f, FontSize: 12 + float32(i)/1000})
			label.SetPosition(float32(i%10*200), float32(i/10*200))
			stage.AddChild(label)
		}
		for i := range 10 {
			stage.SetScale(1+float32(i)/20, 1+float32(i)/20)
			rendertest.Render(t, r, stage)
		}
		count, _ := f.atlas.Usage()
		return count
	}
	if few, many := pictures(200), pictures(2000); many > few {
		t.Errorf("with the same view, 200 labels have %d pictures and 2,000 have %d", few, many)
	}
}

func TestOnlyTheLinesInViewOfALongTextAreRasterised(t *testing.T) {
	pictures := func(lines int) int {
		r, _ := rendertest.Record(t, warren.Options{})
		label := NewText("", Style{Font: newFont()})
		var spans []Span
		for i := range lines {
			spans = append(spans, Span{Text: "Credits\n", FontSize: 20 + float32(i)/1000})
		}
		label.SetSpans(spans...)
		rendertest.Render(t, r, label)
		count, _ := label.Style().Font.atlas.Usage()
		return count
	}
	if few, many := pictures(200), pictures(2000); many != few || few > 200 {
		t.Errorf("200 lines have %d pictures and 2,000 have %d", few, many)
	}
}

func TestAZoomSpreadsItsWork(t *testing.T) {
	worst := func(n int) (most int) {
		r, _ := rendertest.Record(t, screen)
		f, stage := newFont(), scene.NewContainer()
		for i := range n {
			stage.AddChild(NewText("abcdefghijklmnop", Style{Font: f, FontSize: 24 + float32(i)/1000}))
		}
		rendertest.Render(t, r, stage)
		stage.SetScale(1.02, 1.02)
		before, _ := f.atlas.Usage()
		first := before
		for range 40 {
			rendertest.Render(t, r, stage)
			now, _ := f.atlas.Usage()
			most, before = max(most, now-before), now
		}
		if before < 2*first && n < 50 || rendertest.Render(t, r, stage).TextureBytes > 0 {
			t.Errorf("%d labels have not caught up: they had %d pictures, and now %d", n, first, before)
		}
		stage.SetScale(1.25, 1.25)
		rendertest.Render(t, r, stage)
		if late := rendertest.Render(t, r, stage).TextureBytes; late > 0 {
			t.Errorf("after a jump, %d bytes of glyphs come a frame late", late)
		}
		return most
	}
	if few, many := worst(40), worst(160); many > few+16 {
		t.Errorf("the worst frame rasterises %d glyphs of 40 labels, and %d of 160", few, many)
	}
}
