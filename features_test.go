package warren_test

import (
	"image/color"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

func TestFeaturesCombined(t *testing.T) {
	rt.WithOneRenderer(t, map[string]func(*testing.T, *warren.Renderer){
		"a layer's member is all that a cache holds": func(t *testing.T, r *warren.Renderer) {
			member, layer := rt.Block(8, 8, 8, 8, red), scene.NewRenderLayer()
			cached := scene.NewContainer(member)
			cached.CacheAsTexture(0)
			layer.Attach(member)
			rt.Pixel(t, rt.Frame(t, r, scene.NewContainer(cached, layer)), 12, 12, rt.RGB(0xff0000))
		},
		"a filter sees an additive sprite's alpha": func(t *testing.T, r *warren.Renderer) {
			spark := rt.Block(8, 8, 8, 8, red)
			spark.SetBlendMode(blend.Add)
			spark.SetFilters(filters.NewOutline(2, color.White))
			rt.Pixel(t, rt.Frame(t, r, scene.NewContainer(spark)), 7, 12, rt.RGB(0xffffff))
		},
		"an alpha above 1 undoes a render group's fade": func(t *testing.T, r *warren.Renderer) {
			bright := rt.Block(8, 8, 8, 8, red)
			bright.SetAlpha(1.5)
			group := scene.NewContainer(bright)
			group.SetRenderGroup(true)
			stage := scene.NewContainer(group)
			for alpha, want := range map[float32]uint32{0.4: 0x990000, 0.8: 0xff0000, 0: 0} {
				group.SetAlpha(alpha)
				rt.Pixel(t, rt.Frame(t, r, stage), 12, 12, rt.RGB(want))
			}
		},
		"a shape's own mask cuts none of its groups": func(t *testing.T, r *warren.Renderer) {
			part := scene.NewGraphics().Rect(8, 8, 8, 8).FillRGB(0xffffff, 1)
			part.SetRenderGroup(true)
			shape := scene.NewContainer(rt.MaskedBy(rt.StencilRect(500, 500, 4, 4), part))
			rt.Pixel(t, rt.Frame(t, r, rt.MaskedBy(shape, rt.Block(0, 0, 32, 32, red))), 12, 12, rt.RGB(0xff0000))
		},
		"a filter around a flattened layer keeps its members": func(t *testing.T, r *warren.Renderer) {
			member, layer := rt.Block(8, 8, 8, 8, red), scene.NewRenderLayer()
			flat := scene.NewContainer(layer)
			flat.SetScale(0, 1)
			flat.SetFilters(filters.NewAlpha(1))
			layer.Attach(member)
			rt.Pixel(t, rt.Frame(t, r, scene.NewContainer(member, flat)), 12, 12, rt.RGB(0xff0000))
		},
		"small filters share draws, and keep their order": func(t *testing.T, r *warren.Renderer) {
			plain, filtered := scene.NewContainer(), scene.NewContainer()
			half, tinted := filters.NewAlpha(0.5), filters.NewAlpha(1)
			const count = 60
			for i := range count {
				x, y, shade := float32(i*23%56), float32(i*37%53), rt.RGB(uint32(i)*0x3b5917)
				block, twin := rt.Block(x, y, 7, 7, shade), rt.Block(x, y, 7, 7, shade)
				block.SetFilters(tinted)
				if i%2 == 0 {
					block.SetFilters(half)
					twin.SetAlpha(0.5)
				}
				filtered.AddChild(block)
				plain.AddChild(twin)
			}
			if off := rt.Off(rt.Frame(t, r, plain), rt.Frame(t, r, filtered), 3); off > 0 {
				t.Errorf("%d pixels differ", off)
			}
			if draws := r.Stats().DrawCalls; draws > count*3/2 {
				t.Errorf("%d filtered sprites take %d draws", count, draws)
			}
		},
	})
}
