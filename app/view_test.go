package app

import (
	"image"
	"image/color"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

func square(x, y, side float32, rgb uint32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(side, side)
	s.SetTintRGB(rgb)
	return s
}

// litScene has a filter, a cache, two passes, and a white square in the overlay.
func litScene(a *App) error {
	hero, ball := square(10.3, 10, 6, 0xff0000), scene.NewGraphics().Circle(28, 16, 6).FillRGB(0x00ff00, 1)
	hero.SetFilters(filters.NewOutline(2, color.White))
	ball.CacheAsTexture(0)
	a.Stage.AddChild(hero, ball)
	a.Overlay.AddChild(square(0, 0, 2, 0xffffff))
	vignette, err := a.Renderer.NewShader(shaders.Source{Name: "fade", GLSL: `vec4 shade(Fragment f) { return sampleTexture(f.uv) * vec4(vec3(f.uv.x), 1.0); }`})
	lamps, night := square(8, 4, 20, 0xffffff), &warren.DrawOptions{Background: color.Gray{Y: 80}}
	a.Renderer.AddPass(&warren.Pass{
		Setup:   func(s *warren.PassSetup) { s.Write("light") },
		Execute: func(c *warren.PassContext) error { return c.Draw(lamps, night) },
	})
	a.Renderer.AddPass(&warren.Pass{
		Setup:   func(s *warren.PassSetup) { s.Read("light") },
		Execute: func(c *warren.PassContext) error { return c.Shade(vignette, blend.Multiply, "light") },
	})
	return err
}

func TestAWindowLooksAsHeadlessDoesWithTheSamePixels(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		show := func(scaling Scaling, w window) (img *image.RGBA) {
			config := Config{Width: 40, Height: 30, Scaling: scaling, Adaptor: b(), Background: color.Gray{Y: 160}, Bars: rt.RGB(0x0000ff)}
			rt.Must(t, Run(config, Game{
				Setup: func(a *App) error {
					a.inbox.setWindow(w)
					return litScene(a)
				},
				AfterRender: func(a *App) (err error) {
					a.Quit()
					img, err = a.Renderer.Screenshot()
					return err
				},
			}))
			rt.Pixel(t, img, 1, 1, rt.RGB(0xffffff)) // the passes leave the overlay alone
			return img
		}
		want := show(NoScaling, window{pixels: image.Pt(120, 90), resolution: 3})
		rt.Pixel(t, want, 60, 20, rt.RGB(0x515151))
		for _, c := range []struct {
			scaling Scaling
			window  window
			corner  image.Point
		}{
			{Letterbox, window{pixels: image.Pt(151, 90), resolution: 1.25}, image.Pt(15, 0)},
			{Integer, window{pixels: image.Pt(130, 111), resolution: 1.5}, image.Pt(5, 10)},
			{Expand, window{pixels: image.Pt(120, 90), resolution: 1}, image.Point{}},
		} {
			got := show(c.scaling, c.window)
			for i := range 114 * 84 { // clear of the overlay
				x, y := 6+i%114, 6+i/114
				if rt.Pixel(t, got, c.corner.X+x, c.corner.Y+y, want.RGBAAt(x, y)); t.Failed() {
					t.Fatalf("with scaling %d", c.scaling)
				}
			}
			if c.corner.X > 0 {
				rt.Pixel(t, got, 2, 50, rt.RGB(0x0000ff))
			}
		}
	})
}
