package overlay

import (
	"fmt"
	"image/color"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// game returns a stage that takes three draw calls.
func game() *scene.Container {
	shade := scene.NewSprite(texture.White())
	shade.SetBlendMode(blend.Multiply)
	shade.SetLabel("shade\né")
	return scene.NewContainer(scene.NewSprite(texture.White()), shade, scene.NewSprite(texture.White()))
}

func TestReport(t *testing.T) {
	r, _ := rendertest.Record(t, warren.Options{Width: 300, Height: 200, NoAtlas: true, MaxTextures: 1})
	stage, o := game(), New(r)
	stage.AddChild(o)
	frame := func() {
		o.Update(20 * time.Millisecond)
		if s := rendertest.Render(t, r, stage); s.DrawCalls != 4 {
			t.Fatalf("the game and the overlay take %d draw calls", s.DrawCalls)
		}
	}
	for range 100 {
		frame()
	}
	text := o.text.Text()
	if !strings.HasPrefix(text, "50 fps  20.0 ms  worst 20.0\n") || !strings.Contains(text, "\ndraw calls 3  quads 3\n") ||
		!strings.HasSuffix(text, "MiB\n2 x blend mode: shade??") {
		t.Errorf("the overlay says:\n%s", text)
	}
	rendertest.NoAllocs(t, func() {
		for range 13 { // the text changes once in so many frames
			frame()
		}
	})
}

func TestGraph(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		o := New(r)
		for _, ms := range []time.Duration{8, 25, 900} {
			o.Update(ms * time.Millisecond)
		}
		img := rendertest.Frame(t, r, o)
		for i, want := range []uint32{0x4cc26a, 0xf0c040, 0xf05545} {
			x, top := margin+i*barWidth, margin+graphHeight-[]int{9, 29, 40}[i]
			rendertest.Pixel(t, img, x, top, rendertest.RGB(want))
			rendertest.Pixel(t, img, x, top-1, rendertest.RGB(0x0d1013))
		}
	})
}

func TestShowRunsUntilDestroyed(t *testing.T) {
	var o *Overlay
	rendertest.Must(t, app.Run(app.Config{Headless: true}, app.Game{
		Setup: func(a *app.App) error {
			o = Show(a)
			a.Stage.AddChild(game())
			return nil
		},
		Update: func(a *app.App, _ float32) error {
			switch a.Frame() {
			case 3:
				if text := o.text.Text(); !strings.Contains(text, "\ndraw calls 3 ") {
					t.Errorf("the overlay says:\n%s", text)
				}
				o.Destroy()
			case 5:
				a.Quit()
			}
			return nil
		},
	}))
}

func TestLinksNoShaping(t *testing.T) {
	deps, err := exec.Command("go", "list", "-deps", ".").Output()
	rendertest.Must(t, err)
	if !strings.Contains(string(deps), "text/bitmap") || strings.Contains(string(deps), "typesetting/harfbuzz") {
		t.Errorf("the overlay must link bitmap text and no shaper, and links:\n%s", deps)
	}
}

func BenchmarkUpdate(b *testing.B) {
	for _, breaks := range []int{2, 2000} {
		b.Run(fmt.Sprint(breaks, "breaks"), func(b *testing.B) {
			r, _ := rendertest.Record(b, warren.Options{})
			stage, o := scene.NewContainer(), New(r)
			for range breaks / 2 {
				stage.AddChild(game())
			}
			rendertest.Render(b, r, stage)
			b.ReportAllocs()
			for b.Loop() {
				o.Update(16 * time.Millisecond)
			}
		})
	}
}
