package text

import (
	"bytes"
	"image"
	"math/rand/v2"
	"runtime"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/texstate"
)

// pixels returns what the quads show now.
func (g *glyphs) pixels() (out []byte) {
	for _, q := range g.quads {
		texstate.Of(q.texture.Source()).View(func(page *image.RGBA) {
			area := pixelsOf(q.texture.Frame().Rect)
			for y := area.Min.Y; y < area.Max.Y; y++ {
				out = append(out, page.Pix[page.PixOffset(area.Min.X, y):][:4*area.Dx()]...)
			}
		})
	}
	return out
}

func (g *glyphs) show(text string, s Style) {
	l := arranged(text, s)
	g.place(&l, &s, mgl32.Vec2{}, 1)
}

func TestAtlasEvictsAroundTextOnShow(t *testing.T) {
	f := newFont()
	var workers sync.WaitGroup
	for seed := range uint64(3) {
		workers.Go(func() {
			random := rand.New(rand.NewPCG(seed, 0))
			var texts [3]glyphs
			var want [3][]byte
			for step := range 200 {
				i := max(0, random.IntN(30)-27) // the first changes all the time, and the others seldom
				if !bytes.Equal(texts[i].pixels(), want[i]) {
					t.Errorf("text %d was overwritten by step %d", i, step)
					return
				}
				texts[i].show("Wig gly", Style{Font: f, FontSize: 8 + 120*random.Float32()})
				want[i] = texts[i].pixels()
			}
		})
	}
	workers.Wait()
	if a := &f.atlas; a.round < 3 || a.area > 2*keptArea {
		t.Errorf("after %d evictions the atlas has %d pages", a.round, len(a.pages))
	}
}

func TestAtlasGrowsForLiveTextAndShrinksOnceItIsDropped(t *testing.T) {
	f := newFont()
	texts := make([]glyphs, 12)
	for i := range texts {
		texts[i].show("MW", Style{Font: f, FontSize: float32(400 + 30*i)})
	}
	if f.atlas.area < 3*keptArea {
		t.Fatalf("the texts fill only %d pixels", f.atlas.area)
	}
	var fresh glyphs
	if fresh.show("MW", Style{Font: newFont(), FontSize: 400}); !bytes.Equal(fresh.pixels(), texts[0].pixels()) {
		t.Error("the first text was overwritten")
	}
	clear(texts)
	runtime.GC()
	for i := range 150 {
		fresh.show("MW", Style{Font: f, FontSize: float32(100 + i)})
	}
	if f.atlas.area > keptArea {
		t.Errorf("the atlas still has %d pixels", f.atlas.area)
	}
}

func TestRasterScale(t *testing.T) {
	for seen, want := range map[float32]float32{0: 1, 0.5: 0.5, 1: 1, 1.0000001: 1, 1.01: 1.125, 1.25: 1.25, 1.75: 1.75, 2: 2, 3: 3, 1e9: 32, 1e-9: 1.0 / 32} {
		if got := rasterScale(seen, &Style{FontSize: 32}); got != want {
			t.Errorf("text seen at %v is rasterised at %v, want %v", seen, got, want)
		}
	}
}
