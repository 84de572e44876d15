package app_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/random"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

const stageWidth, stageHeight = 40, 30

var pixelConfig = app.Config{Width: stageWidth, Height: stageHeight, Rendering: app.PixelArt, Background: rt.RGB(0x203040), Bars: rt.RGB(0x0000ff)}

// startPixelArt opens a stage of 40x30 in a window that is a whole multiple of it.
func startPixelArt(t *testing.T, device adaptor.Adaptor, scale int) *apptest.Game {
	config := pixelConfig
	config.Adaptor = device
	g := apptest.Start(t, config, app.Game{})
	g.Resize(stageWidth*scale, stageHeight*scale, 1)
	return g
}

func box(x, y, width, height float32, rgb uint32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(width, height)
	s.SetTintRGB(rgb)
	return s
}

func frame(g *apptest.Game) *image.RGBA {
	g.Step(1)
	return g.Screenshot()
}

// extent returns the bounds of the pixels of one colour.
func extent(picture *image.RGBA, rgb uint32) (bounds image.Rectangle) {
	for y := range picture.Rect.Dy() {
		for x := range picture.Rect.Dx() {
			if picture.RGBAAt(x, y) == rt.RGB(rgb) {
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return bounds
}

// busyStage has all that is otherwise drawn finer than the stage's pixels.
func busyStage(t *testing.T, a *app.App) {
	turned, outlined := box(8.3, 2.6, 9, 5, 0xff8000), box(20.4, 3, 5, 5, 0xff0000)
	turned.SetRotation(0.5)
	outlined.SetFilters(filters.NewOutline(1, color.White), filters.NewBlur(1))
	ball := scene.NewGraphics().Circle(31, 20, 6).FillRGB(0x00ff00, 1)
	ball.CacheAsTexture(0)
	masked, mask := box(0, 14, 14, 14, 0xffff00), scene.NewGraphics().Circle(7, 21, 6).FillRGB(0xffffff, 1)
	masked.SetMask(mask)
	camera := scene.NewCamera(box(0, 0, 3, 3, 0xff00ff), geom.R(15, 15, 9, 9))
	camera.SetZoom(1.5)
	camera.SetRoll(0.3)
	camera.LookAt(1.2, 1.7)
	a.Stage.AddChild(turned, outlined, ball, masked, mask, camera)

	fade, err := a.Renderer.NewShader(shaders.Source{GLSL: `vec4 shade(Fragment f) { return sampleTexture(f.uv) * vec4(vec3(0.5 + 0.5 * f.uv.x), 1.0); }`})
	rt.Must(t, err)
	lamp, night := scene.NewGraphics().Circle(18, 12, 14).FillRGB(0xffffff, 1), &warren.DrawOptions{Background: color.Gray{Y: 128}}
	a.Renderer.AddPass(&warren.Pass{
		Setup:   func(s *warren.PassSetup) { s.Write("light") },
		Execute: func(c *warren.PassContext) error { return c.Draw(lamp, night) },
	})
	a.Renderer.AddPass(&warren.Pass{
		Setup:   func(s *warren.PassSetup) { s.Read("light") },
		Execute: func(c *warren.PassContext) error { return c.Shade(fade, blend.Multiply, "light") },
	})
}

// covered returns the average of a picture over the square of some side at a point.
func covered(picture *image.RGBA, x, y, side float64) color.RGBA {
	var sum [3]float64
	share := func(from float64, texel int) float64 {
		return max(min(from+side, float64(texel+1))-max(from, float64(texel)), 0) / side
	}
	for i := range 4 {
		column, row := int(x)+i%2, int(y)+i/2
		c := picture.RGBAAt(min(column, picture.Rect.Dx()-1), min(row, picture.Rect.Dy()-1))
		for j, value := range []uint8{c.R, c.G, c.B} {
			sum[j] += float64(value) * share(x, column) * share(y, row)
		}
	}
	return color.RGBA{uint8(sum[0] + 0.5), uint8(sum[1] + 0.5), uint8(sum[2] + 0.5), 0xff}
}

func TestPixelArtIsTheSmallPictureEnlarged(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		config := pixelConfig
		config.Adaptor, config.Rendering, config.Options.RoundPixels = b(), nil, true
		plain := apptest.Start(t, config, app.Game{})
		busyStage(t, plain.App)
		small := frame(plain)

		config = pixelConfig
		config.Adaptor, config.Options.Antialias = b(), true
		g := apptest.Start(t, config, app.Game{})
		busyStage(t, g.App)
		check := func(width, height int, resolution float32) {
			g.Resize(width, height, resolution)
			got := frame(g)
			scale := min(float64(width)/stageWidth, float64(height)/stageHeight)
			size := image.Pt(int(math.Round(stageWidth*scale)), int(math.Round(stageHeight*scale)))
			area := image.Rectangle{Max: size}.Add(image.Pt(width, height).Sub(size).Div(2))
			want := image.NewRGBA(got.Rect)
			for i := range width * height {
				at, c := image.Pt(i%width, i/width), rt.RGB(0x0000ff)
				if at.In(area) {
					c = covered(small, float64(at.X-area.Min.X)/scale, float64(at.Y-area.Min.Y)/scale, 1/scale)
				}
				want.SetRGBA(at.X, at.Y, c)
			}
			rt.Same(t, got, want)
			if scale == math.Floor(scale) && rt.Off(got, want, 0) > 0 {
				t.Errorf("at scale %v, %d pixels are not exactly the art's colours", scale, rt.Off(got, want, 0))
			}
		}
		check(40, 30, 1)
		check(130, 90, 1.25)
		check(280, 230, 3)
		random.Check(t, 6, func(rng random.Source) {
			check(rng.Between(41, 200), rng.Between(31, 150), random.Pick[float32](rng, 1, 1.5, 2))
		})
	})
}

func TestAnExpandedPixelStageFillsTheWindow(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		config := pixelConfig
		config.Adaptor, config.Scaling = b(), app.Expand
		g := apptest.Start(t, config, app.Game{})
		g.App.Stage.AddChild(box(50, 29, 1, 1, 0xff0000))
		g.Resize(202, 120, 2)
		if got := extent(frame(g), 0xff0000); got != image.Rect(200, 116, 202, 120) {
			t.Errorf("the stage's last pixel is at %v", got)
		}
	})
}

// checkers returns a world in which no two pixels that are near each other are alike.
func checkers(t *testing.T) (world *scene.Sprite, at func(x, y int) color.RGBA) {
	at = func(x, y int) color.RGBA { return color.RGBA{uint8(x * 37), uint8(y * 41), uint8(x*y + 99), 0xff} }
	return scene.NewSprite(rt.Paint(t, 200, 200, nil, func(x, y int) color.Color { return at(x, y) })), at
}

func TestASmoothCameraMovesByPixelsOfTheWindow(t *testing.T) {
	const scale = 4
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		g := startPixelArt(t, b(), scale)
		world, at := checkers(t)
		camera, hud := scene.NewCamera(scene.NewContainer(world), geom.R(0, 0, stageWidth, stageHeight)), box(2, 3, 6, 2, 0xffffff)
		g.App.Stage.AddChild(camera, hud)
		g.App.SetSmoothCamera(camera)
		random.Check(t, 16, func(rng random.Source) {
			left, top := rng.Between(10, 600), rng.Between(10, 600) // of the view, in the window's pixels
			camera.LookAt(float64(left)/scale+stageWidth/2, float64(top)/scale+stageHeight/2)
			camera.SetFilters()
			if rng.Between(0, 2) == 0 {
				camera.SetFilters(filters.NewAlpha(1))
			}
			got := frame(g)
			want := image.NewRGBA(got.Rect)
			for i := range len(got.Pix) / 4 {
				p := image.Pt(i%got.Rect.Dx(), i/got.Rect.Dx())
				want.SetRGBA(p.X, p.Y, at((left+p.X)/scale, (top+p.Y)/scale))
				if p.Div(scale).In(image.Rect(2, 3, 8, 5)) {
					want.SetRGBA(p.X, p.Y, rt.RGB(0xffffff))
				}
			}
			rt.Same(t, got, want)
		})
		if camera.Viewport() != geom.R(0, 0, stageWidth, stageHeight) {
			t.Errorf("the viewport has become %v", camera.Viewport())
		}

		g.App.SetSmoothCamera(nil)
		camera.LookAt(50, 50)
		whole := frame(g)
		camera.LookAt(50.25, 49.75)
		rt.Same(t, frame(g), whole)
	})
}

func TestASmoothCameraShowsNoGapAndKeepsToItsViewport(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		g := startPixelArt(t, b(), 4)
		sky, panel := box(0, 0, stageWidth, stageHeight, 0x80c0ff), box(0, 24, stageWidth, 6, 0x804000)
		camera := scene.NewCamera(scene.NewContainer(box(10, 10, 2, 100, 0xff0000)), geom.R(0, 0, stageWidth, 24))
		g.App.Stage.AddChild(sky, panel, camera)
		g.App.SetSmoothCamera(camera)
		for _, step := range []int{-2, -1, 1, 2} {
			camera.LookAt(20+float64(step)/4, 12+float64(step)/4)
			got := frame(g)
			background, pole, strip := extent(got, 0x203040), extent(got, 0xff0000), extent(got, 0x804000)
			if !background.Empty() || pole != image.Rect(40-step, 40-step, 48-step, 96) || strip != image.Rect(0, 96, 160, 120) {
				t.Errorf("at step %d the background shows in %v, the pole is at %v and the panel at %v", step, background, pole, strip)
			}
		}
	})
}

func TestOnlyTheWorldSlides(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		g := startPixelArt(t, b(), 4)
		moon, hud, tree, bar := box(5, 5, 2, 2, 0xffff00), box(30, 2, 6, 2, 0xffffff), box(10, 10, 2, 2, 0x00ff00), box(20, 10, 2, 2, 0xff0000)
		world, bars := scene.NewContainer(tree, bar), scene.NewRenderLayer()
		camera := scene.NewCamera(world, geom.R(0, 0, stageWidth, stageHeight))
		camera.Pan(0.25, 0)
		bars.Attach(bar)
		g.App.Stage.AddChild(box(0, 0, stageWidth, stageHeight, 0x80c0ff), moon, camera, hud, bars)
		g.App.SetSmoothCamera(camera)
		check := func(when string, moonAt int) {
			got := frame(g)
			for rgb, want := range map[uint32]int{0xffff00: moonAt, 0xffffff: 120, 0x00ff00: 39, 0xff0000: 79} {
				if at := extent(got, rgb).Min.X; at != want {
					t.Errorf("%s, %06x starts at %d, want %d", when, rgb, at, want)
				}
			}
			rt.Pixel(t, got, 159, 60, rt.RGB(0x80c0ff))
		}
		check("at first", 20)
		camera.SetFilters(filters.NewAlpha(1))
		check("with a filter on the camera", 20)
		camera.SetFilters()

		shadow := box(0, 20, 5, 5, 0x808080)
		shadow.SetBlendMode(blend.Multiply)
		world.AddChild(shadow)
		check("with a shadow on the sky", 19)
		rt.Pixel(t, g.Screenshot(), 8, 90, rt.RGB(0x406080))
	})
}

func TestEachParallaxLayerSlidesAtItsOwnSpeed(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		g := startPixelArt(t, b(), 8)
		world := scene.NewContainer()
		camera := scene.NewCamera(world, geom.R(0, 0, stageWidth, stageHeight))
		g.App.Stage.AddChild(camera, box(1, 28, 2, 1, 0xffffff))
		g.App.SetSmoothCamera(camera)
		factors := []float32{0, 0.25, 0.5, 1, 1.5}
		addLayer := func(factor, y float32, rgb uint32) {
			layer := scene.NewContainer(box(20, y, 2, 1, rgb))
			layer.SetParallax(factor, 1)
			layer.SetParallaxOrigin(stageWidth/2, 0)
			world.AddChild(layer)
		}
		for i, factor := range factors {
			addLayer(factor, float32(i), uint32(0xff0000+i))
		}
		for pan := 0; pan <= 36; pan += 4 { // in the window's pixels
			camera.LookAt(stageWidth/2+float64(pan)/8, stageHeight/2)
			got := frame(g)
			for i, factor := range factors {
				if at, want := extent(got, uint32(0xff0000+i)).Min.X, 160-int(factor*float32(pan)); at != want {
					t.Errorf("after a pan of %d, the layer of %v is at %d, want %d", pan, factor, at, want)
				}
			}
		}

		// With more layers than slices, the world and the HUD still get theirs.
		for i := range 20 {
			addLayer(0.03*float32(i+1), 10, 0x00ff00)
		}
		addLayer(1, 20, 0xffff00)
		got := frame(g)
		if hero, hud := extent(got, 0xffff00).Min.X, extent(got, 0xffffff).Min.X; hero != 160-36 || hud != 8 || extent(got, 0x00ff00).Empty() {
			t.Errorf("the world is at %d and the HUD at %d", hero, hud)
		}
	})
}

func TestAShadeOfTheStagesSizeCoversASmoothCamera(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		for name, add := range map[string]func(a *app.App, shade *scene.Sprite){
			"after it": func(a *app.App, shade *scene.Sprite) { a.Stage.AddChild(shade) },
			"under the stage's filter": func(a *app.App, shade *scene.Sprite) {
				a.Stage.AddChild(shade)
				a.Stage.SetFilters(filters.NewAlpha(1))
			},
			"in a pass": func(a *app.App, shade *scene.Sprite) {
				a.Renderer.AddPass(&warren.Pass{Execute: func(c *warren.PassContext) error { return c.Draw(shade, nil) }})
			},
		} {
			g := startPixelArt(t, b(), 4)
			camera := scene.NewCamera(box(-50, -50, 200, 200, 0xffffff), geom.R(0, 0, stageWidth, stageHeight))
			camera.Pan(0.25, -0.25)
			shade := box(0, 0, stageWidth, stageHeight, 0xff0000)
			shade.SetBlendMode(blend.Multiply)
			g.App.Stage.AddChild(camera)
			g.App.SetSmoothCamera(camera)
			add(g.App, shade)
			got := frame(g)
			if !extent(got, 0xffffff).Empty() || extent(got, 0xff0000) != got.Rect {
				t.Errorf("%s, it covers %v and leaves %v", name, extent(got, 0xff0000), extent(got, 0xffffff))
			}
		}
	})
}

func TestWhatFollowsASmoothCameraBlendsAsBefore(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		g := startPixelArt(t, b(), 4)
		camera := scene.NewCamera(box(-50, -50, 200, 200, 0x804020), geom.R(0, 0, stageWidth, stageHeight))
		camera.Pan(0.25, 0.25)
		veil, hud := box(10, 10, 10, 10, 0x4080c0), box(2, 3, 6, 2, 0xffffff)
		veil.SetAlpha(0.8)
		g.App.Stage.AddChild(camera, veil, hud)
		for _, mode := range []blend.Mode{blend.Normal, blend.Add, blend.Multiply, blend.Screen, blend.Overlay} {
			veil.SetBlendMode(mode)
			g.App.SetSmoothCamera(nil)
			want, batches := frame(g), g.App.Renderer.Stats().Batches
			g.App.SetSmoothCamera(camera)
			got := frame(g)
			rt.Pixel(t, got, 60, 60, want.RGBAAt(60, 60))
			if at := extent(got, 0xffffff); at != image.Rect(8, 12, 32, 20) || g.App.Renderer.Stats().Batches != batches {
				t.Errorf("after %v the HUD is at %v, in %d batches", mode, at, g.App.Renderer.Stats().Batches)
			}
			if mode == blend.Normal || mode == blend.Add {
				rt.Same(t, got, want) // these stay still themselves
			}
		}
	})
}

func TestCrispNodesKeepTheWindowsResolution(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		for _, smooth := range []bool{false, true} {
			g := startPixelArt(t, b(), 4)
			a := g.App
			tag, sign := box(0.25, -1, 0.5, 0.75, 0xff0000), box(30.25, 2, 0.25, 0.5, 0x00ff00)
			hero := scene.NewContainer(box(0, 0, 2, 2, 0xffff00), tag)
			hero.SetPosition(110, 110)
			camera := scene.NewCamera(scene.NewContainer(hero), geom.R(0, 0, stageWidth, stageHeight))
			camera.LookAt(120.25, 115)
			a.Stage.AddChild(sign, camera, box(28, 0, 5, 5, 0x888888))
			a.Overlay.AddChild(box(1, 1, 1, 1, 0xffffff))
			a.Crisp().Attach(tag, sign)
			tag.SetFilters(filters.NewOutline(0.5, rt.RGB(0xff00ff)))
			shift := 0
			if smooth {
				a.SetSmoothCamera(camera)
				shift = -1
			}
			for range 2 { // from the first frame on
				got := frame(g)
				for rgb, want := range map[uint32]image.Rectangle{
					0xffff00: image.Rect(40+shift, 40, 48+shift, 48), 0xff0000: image.Rect(41+shift, 36, 43+shift, 39),
					0x00ff00: image.Rect(121, 8, 122, 10), 0xffffff: image.Rect(1, 1, 2, 2),
				} {
					if at := extent(got, rgb); at != want {
						t.Errorf("smooth %v: %06x is at %v, want %v", smooth, rgb, at, want)
					}
				}
				rt.Pixel(t, got, 39+shift, 37, rt.RGB(0xff00ff)) // the outline is in the stage's units
			}

			hero.SetVisible(false)
			a.Crisp().Detach(sign)
			got := frame(g)
			if !extent(got, 0xff0000).Empty() || !extent(got, 0x00ff00).Empty() {
				t.Error("a hidden or detached node is still drawn above")
			}
		}
	})
}

func TestTimeAndPointersReachAPixelStage(t *testing.T) {
	g := startPixelArt(t, record.New(), 1)
	g.Resize(333, 222, 1.5)
	nodes := []*scene.Sprite{box(100, 100, 2, 2, 0), box(105, 100, 1, 1, 0), box(1, 1, 2, 2, 0)}
	camera := scene.NewCamera(scene.NewContainer(nodes[0], nodes[1]), geom.R(0, 0, stageWidth, stageHeight))
	camera.LookAt(103.4, 98.7)
	g.App.Stage.AddChild(camera, nodes[2])
	g.App.SetSmoothCamera(camera)
	g.App.Crisp().Attach(nodes[1])
	g.Step(1)
	var heard []string
	var elapsed float32
	for i, node := range nodes {
		node.On(scene.Click, func(e *scene.Event) { heard = append(heard, fmt.Sprintf("%d %.1f", i, e.Global)) })
		scene.OnAdvance(node, func(dt float32) { elapsed += dt })
	}
	for _, node := range nodes {
		g.Click(g.CenterOf(node))
		g.Step(1)
	}
	if got := fmt.Sprint(heard); got != "[0 [101.0 101.0] 1 [105.5 100.5] 2 [2.0 2.0]]" || !mgl32.FloatEqualThreshold(elapsed, 9*apptest.FrameTime, 1e-4) {
		t.Errorf("clicks %s, and %v seconds", got, elapsed)
	}
}

func TestASteadyPixelArtFrameCostsNothing(t *testing.T) {
	g := startPixelArt(t, record.New(), 5)
	a := g.App
	disc := func() scene.Node { return scene.NewGraphics().Circle(9, 9, 8).FillRGB(0xffffff, 1) }
	crisp, cached := disc(), scene.NewContainer(disc())
	cached.CacheAsTexture(0)
	camera := scene.NewCamera(scene.NewContainer(disc(), crisp, cached), geom.R(0, 0, stageWidth, stageHeight))
	a.Stage.AddChild(box(0, 0, 5, 5, 0), camera, disc())
	a.SetSmoothCamera(camera)
	a.Crisp().Attach(crisp)
	rt.NoAllocs(t, func() {
		camera.Pan(0.01, 0)
		g.Step(1)
	})
	// The records are those of the quads that enlarge the three slices.
	if s := a.Renderer.Stats(); s.IndexBytes+s.TextureBytes > 0 || s.RecordBytes > 8*32 || s.DrawCalls > 7 {
		t.Errorf("a steady frame costs %+v", s)
	}
}

func TestPixelArtOutlastsALostDevice(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		device := adaptortest.NewFaulty(b())
		config := pixelConfig
		config.Adaptor = device
		config.Options.OnTargetsLost = func(lost []*texture.Source) { t.Errorf("the game was told of %v", lost) }
		g := apptest.Start(t, config, app.Game{})
		g.Resize(100, 75, 1)
		busyStage(t, g.App)
		want := frame(g)
		device.FailAt(20, adaptor.ErrDeviceLost)
		g.Step(2)
		if device.Failed() == "" {
			t.Fatal("nothing was lost")
		}
		rt.Same(t, frame(g), want)
	})
}

// BenchmarkPixelArtFrame is what the mode adds to an empty frame, with three slices and a crisp node.
func BenchmarkPixelArtFrame(b *testing.B) {
	config := pixelConfig
	config.Adaptor = record.New()
	g := apptest.Start(b, config, app.Game{})
	tag := box(0, 0, 1, 1, 0)
	camera := scene.NewCamera(scene.NewContainer(box(0, 0, 9, 9, 0), tag), geom.R(0, 0, stageWidth, stageHeight))
	g.App.Stage.AddChild(box(0, 0, 5, 5, 0), camera, box(0, 0, 5, 5, 0))
	g.App.SetSmoothCamera(camera)
	g.App.Crisp().Attach(tag)
	b.ReportAllocs()
	for b.Loop() {
		g.Step(1)
	}
}

func TestLayersLeadIntoAndOutOfCrispNodes(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		g := startPixelArt(t, b(), 4)
		a := g.App
		for _, inCamera := range []bool{false, true} {
			for _, cached := range []bool{false, true} {
				shadow, bar, badge := box(2.25, 0, 2, 2, 0xff0000), box(20.25, 4, 1, 1, 0x00ff00), box(30, 20, 2, 2, 0xff00ff)
				ground, bars := scene.NewRenderLayer(), scene.NewRenderLayer()
				hero, hud := scene.NewContainer(box(0.25, 0, 1, 1, 0xffff00), shadow), scene.NewContainer(bars)
				hero.SetPosition(10, 10)
				if cached {
					badge.CacheAsTexture(0)
					shadow.CacheAsTexture(0)
				}
				world := scene.NewContainer(ground, hero, bar, badge, box(13, 10, 1, 2, 0x888888))
				a.Stage.RemoveChildren()
				a.Stage.AddChild(world, hud)
				if inCamera {
					world.RemoveFromParent()
					camera := scene.NewCamera(world, geom.R(0, 0, stageWidth, stageHeight))
					camera.LookAt(stageWidth/2, stageHeight/2)
					a.Stage.AddChild(camera)
				}
				a.Crisp().Attach(hero, hud, badge)
				ground.Attach(shadow)
				bars.Attach(bar)
				for i := range 2 {
					got := frame(g)
					for rgb, want := range map[uint32]image.Rectangle{
						0xffff00: image.Rect(41, 40, 45, 44),
						0xff0000: image.Rect(48, 40, 52, 48), // on the grid, and half covered
						0x00ff00: image.Rect(81, 16, 85, 20),
						0xff00ff: image.Rect(120, 80, 128, 88),
					} {
						if at := extent(got, rgb); at != want {
							t.Errorf("camera %v, cached %v, frame %d: %06x is at %v, want %v", inCamera, cached, i, rgb, at, want)
						}
					}
				}
			}
		}
	})
}
