package pictures_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// These pin the right values where PixiJS has others. test/laws tries the same things on random scenes.

var red, green, blue, white = rt.RGB(0xff0000), rt.RGB(0x00ff00), rt.RGB(0x0000ff), rt.RGB(0xffffff)

// wrappers are ways to draw a node off screen that should not show.
var wrappers = map[string]func(*scene.Container){
	"filter": func(c *scene.Container) { c.SetFilters(filters.NewAlpha(1)) },
	"mask":   func(c *scene.Container) { c.SetMask(rt.Block(-100, -100, 300, 300, white)) },
	"cache":  func(c *scene.Container) { c.CacheAsTexture(0) },
}

// wrappersKeep checks that a node looks the same in each wrapper.
func wrappersKeep(t *testing.T, r *warren.Renderer, build func() scene.Node) {
	t.Helper()
	want := rt.Frame(t, r, scene.NewContainer(build()))
	for name, wrap := range wrappers {
		n := build()
		wrap(n.Base())
		if off := rt.Off(rt.Frame(t, r, scene.NewContainer(n)), want, 2); off > 0 {
			t.Errorf("in a %s, %d pixels of a %T differ", name, off, n)
		}
	}
}

func filtered[N scene.Node](n N, list ...shaders.Filter) N {
	n.Base().SetFilters(list...)
	return n
}

func inMode[N scene.Node](n N, mode blend.Mode) N {
	n.Base().SetBlendMode(mode)
	return n
}

func TestWrappersCropNothing(t *testing.T) {
	overhanging := func() scene.Node {
		label := text.NewText("jfy", text.Style{FontSize: 30, LineHeight: 18, Stroke: text.Stroke{Width: 4, Color: red}, Fill: white})
		label.SetPosition(12, 16)
		return label
	}
	outlined := func() scene.Node {
		return scene.NewContainer(filtered(rt.Block(20, 20, 10, 10, white), filters.NewOutline(6, red)))
	}
	ink := func(img *image.RGBA) (sum int) {
		for i := 0; i < len(img.Pix); i += 4 {
			sum += int(img.Pix[i])
		}
		return sum
	}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		for _, build := range []func() scene.Node{overhanging, outlined} {
			wrappersKeep(t, r, build)
			snapshot, err := r.Snapshot(build())
			rt.Must(t, err)
			if got, want := ink(snapshot), ink(rt.Frame(t, r, build())); math.Abs(float64(got-want)) > float64(want)/200 {
				t.Errorf("a snapshot has %d of red, and the screen %d", got, want)
			}
		}
	})
}

func TestWrappersKeepAntialiasingModesAndFlashes(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Antialias: true, Resolution: 1.25, Background: rt.RGB(0x806040)})
		wrappersKeep(t, r, func() scene.Node { return scene.NewGraphics().Circle(30.3, 31, 20).FillRGB(0xffffff, 1) })
		r = b.Open(t, warren.Options{Background: rt.RGB(0x806040)})
		for mode := blend.Normal; mode.Valid(); mode++ {
			wrappersKeep(t, r, func() scene.Node {
				s := inMode(rt.Block(20.3, 10.5, 20, 20, rt.RGB(0x40c060)), mode)
				s.SetScale(1, 1)
				s.SetTexture(rt.Solid(t, 20, 20, white))
				return s
			})
		}
		wrappersKeep(t, r, func() scene.Node {
			s := rt.SpriteAt(rt.Solid(t, 9, 9, white), 5, 5)
			s.SetTint(blue)
			s.SetFlash(red)
			return s
		})
	})
}

func TestAShaderKeepsADistanceField(t *testing.T) {
	page := rt.Paint(t, 16, 16, nil, func(x, y int) color.Color {
		return color.Gray{Y: uint8(255 * min(max(1.75-math.Hypot(float64(x)-7.5, float64(y)-7.5)/4, 0), 1))}
	})
	font, err := bitmap.NewFont(bitmap.FontData{
		Size: 16, Field: bitmap.SDF, Range: 4, Pages: []*texture.Texture{page}, Glyphs: []bitmap.Glyph{{Rune: 'o', Rect: geom.R(0, 0, 16, 16)}},
	})
	rt.Must(t, err)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, label := b.Open(t, warren.Options{}), bitmap.NewText("o", bitmap.Style{Font: font, FontSize: 64, Fill: green})
		same, err := r.NewShader(shaders.Source{Name: "same", GLSL: `vec4 shade(Fragment f) { return sampleTexture(f.uv) * f.color; }`})
		rt.Must(t, err)
		want := rt.Frame(t, r, label)
		rt.Pixel(t, want, 32, 32, green)
		label.SetShader(same)
		rt.Same(t, rt.Frame(t, r, label), want)
	})
}

func TestStretchedPicturesKeepTheirEdges(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, cached, coarse := b.Open(t, warren.Options{}), scene.NewContainer(rt.Block(0, 0, 5, 5, red)), filters.NewAlpha(1)
		cached.CacheAsTexture(0)
		cached.SetScale(4, 4)
		coarse.Resolution = 0.25
		want := rt.Frame(t, r, rt.Block(0, 0, 20, 20, red))
		rt.Same(t, rt.Frame(t, r, scene.NewContainer(cached)), want)
		rt.Same(t, rt.Frame(t, r, filtered(rt.Block(0, 0, 20, 20, red), coarse)), want)
	})
}

func TestMultiplyOverTransparency(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		half := rt.Block(32, 0, 32, 64, rt.RGB(0x0000ff))
		half.SetAlpha(0.5)
		yellow, grey := inMode(rt.Block(0, 0, 64, 32, rt.RGB(0xffc000)), blend.Multiply), inMode(rt.Block(0, 16, 64, 16, rt.RGB(0x808080)), blend.Multiply)
		r, target := b.Open(t, warren.Options{}), rt.NewTarget(t, 64, 64, nil)
		rt.Must(t, r.RenderTo(target, scene.NewContainer(half, yellow, grey), nil))
		img, err := r.ReadTexture(target)
		rt.Must(t, err)
		rt.Pixel(t, img, 8, 8, rt.RGB(0xffc000))
		rt.Pixel(t, img, 8, 24, rt.RGB(0x806000))
		rt.Pixel(t, img, 40, 8, rt.RGB(0x806000))
		rt.Pixel(t, img, 8, 33, color.RGBA{})
		rt.Pixel(t, img, 40, 33, color.RGBA{0, 0, 0x80, 0x80})
	})
}

func TestMasksAndModes(t *testing.T) {
	rt.WithOneRenderer(t, map[string]func(*testing.T, *warren.Renderer){
		"by alpha": testMaskByAlpha, "overlapping holes": testOverlappingHoles, "advanced neighbours": testAdvancedNeighbours,
		"each camera's mode": testCamerasModes, "a translucent outline": testTranslucentOutline, "zoomed lengths": testZoomedLengths,
		"bad blurs": testBadBlurs,
	})
}

func testMaskByAlpha(t *testing.T, r *warren.Renderer) {
	fade := graphics.NewLinearGradient(graphics.Linear{Stops: []graphics.Stop{{Color: white}, {Offset: 1, Color: color.NRGBA{255, 255, 255, 0}}}})
	for _, build := range []func() scene.Node{
		func() scene.Node { return scene.NewGraphics().Rect(4, 4, 50, 50).Fill(graphics.Fill{Gradient: fade}) },
		func() scene.Node { return text.NewText("Wig", text.Style{FontSize: 30, Fill: white}) },
		func() scene.Node {
			c := scene.NewContainer(filtered(rt.Block(20, 20, 9, 9, white), filters.NewBlur(3)), rt.Block(2, 2, 9, 9, white))
			c.SetAlpha(0.7)
			return c
		},
	} {
		sheet := rt.MaskedBy(build(), rt.Block(0, 0, 64, 64, white))
		sheet.SetMaskOptions(scene.MaskOptions{AlphaChannel: true})
		want := rt.Frame(t, r, build())
		rt.Same(t, rt.Frame(t, r, sheet), want)
		sheet.SetMaskOptions(scene.MaskOptions{AlphaChannel: true, Inverse: true})
		for i := range want.Pix {
			want.Pix[i] = max(255-want.Pix[i], uint8(i%4/3*255))
		}
		rt.Same(t, rt.Frame(t, r, sheet), want)
	}
}

func testOverlappingHoles(t *testing.T, r *warren.Renderer) {
	holed := func(x float32, count int, content scene.Node) *scene.Container {
		holes := scene.NewGraphics()
		for range count {
			holes.Rect(x, 0, 8, 64).FillRGB(0, 1)
		}
		c := rt.MaskedBy(holes, content)
		c.SetMaskOptions(scene.MaskOptions{Inverse: true})
		return c
	}
	want := rt.Frame(t, r, scene.NewContainer(rt.Block(16, 0, 8, 64, red), rt.Block(32, 0, 32, 64, red), rt.Block(0, 0, 64, 4, blue)))
	for _, count := range []int{1, 255, 256, 257, 512} {
		stage := holed(0, count, holed(24, count, holed(8, count, rt.Block(0, 0, 64, 64, red))))
		rt.Same(t, rt.Frame(t, r, scene.NewContainer(stage, rt.MaskedBy(rt.StencilRect(0, 0, 64, 4), rt.Block(0, 0, 64, 64, blue)))), want)
	}
}

func testAdvancedNeighbours(t *testing.T, r *warren.Renderer) {
	stage := scene.NewContainer(rt.Block(0, 0, 64, 64, white))
	for _, s := range []*scene.Sprite{rt.Block(0, 0, 20, 20, rt.RGB(0x404040)), rt.Block(10, 0, 20, 20, rt.RGB(0x606060))} {
		stage.AddChild(inMode(s, blend.Difference))
	}
	rt.Pixel(t, rt.Frame(t, r, stage), 15, 5, rt.RGB(0x5f5f5f))
	passes := r.Stats().Passes
	for i := range 20 { // these overlap nothing, and so blend together
		stage.AddChild(inMode(rt.Block(float32(3*i), 40, 3, 3, red), blend.Difference))
	}
	if now := rt.Render(t, r, stage).Passes; now > passes+1 {
		t.Errorf("%d passes became %d", passes, now)
	}
}

func testCamerasModes(t *testing.T, r *warren.Renderer) {
	world := scene.NewContainer(rt.Block(0, 0, 16, 16, rt.RGB(0x404040)), inMode(rt.Block(0, 16, 16, 16, red), blend.Normal))
	stage := scene.NewContainer(rt.Block(0, 0, 64, 64, rt.RGB(0x808080)))
	modes := []blend.Mode{blend.Inherit, blend.Add, blend.Multiply, blend.Lighten}
	for i, mode := range modes {
		stage.AddChild(inMode(scene.NewCamera(world, geom.R(float32(16*i), 0, 16, 32)), mode))
	}
	img := rt.Frame(t, r, stage)
	for i, want := range []uint32{0x404040, 0xc0c0c0, 0x202020, 0x808080} {
		rt.Pixel(t, img, 16*i+4, 4, rt.RGB(want))
		rt.Pixel(t, img, 16*i+4, 20, red)
	}
}

func testTranslucentOutline(t *testing.T, r *warren.Renderer) {
	ghost := filtered(rt.Block(20, 20, 20, 20, white), filters.NewOutline(4, red))
	ghost.SetAlpha(0.5)
	img := rt.Frame(t, r, ghost)
	rt.Pixel(t, img, 20, 30, rt.RGB(0x808080))
	rt.Pixel(t, img, 18, 30, rt.RGB(0x800000))
}

func testZoomedLengths(t *testing.T, r *warren.Renderer) {
	shadow := &filters.DropShadow{Offset: [2]float32{3, 3}, Color: red}
	stage := rt.Through(filtered(rt.Block(2, 2, 5, 5, white), shadow), 4)
	for pinned, offset := range map[bool]float32{false: 12, true: 3} {
		shadow.Pinned = pinned
		rt.Same(t, rt.Frame(t, r, stage), rt.Frame(t, r, scene.NewContainer(rt.Block(8+offset, 8+offset, 20, 20, red), rt.Block(8, 8, 20, 20, white))))
	}
}

func testBadBlurs(t *testing.T, r *warren.Renderer) {
	for _, strength := range []float64{math.Inf(1), math.NaN(), 1e5} {
		stage := scene.NewContainer(filtered(rt.Block(0, 0, 9, 9, red), filters.NewBlur(float32(strength))), rt.Block(20, 20, 9, 9, green), rt.Block(-1e10, 0, 8, 8, red))
		rt.ErrorSays(t, r.Render(filtered(stage, filters.NewAlpha(1))), "limit")
		img, err := r.Screenshot()
		rt.Must(t, err)
		rt.Same(t, img, rt.Frame(t, r, rt.Block(20, 20, 9, 9, green)))
	}
}

func TestAHugeBlurTakesBoundedMemory(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	for _, strength := range []float32{3000, 30000} {
		if held := rt.Render(t, r, filtered(rt.Block(0, 0, 20, 20, red), filters.NewBlur(strength))).GPUBytes; held > 100<<20 {
			t.Errorf("a blur of %v takes %d MB", strength, held>>20)
		}
	}
}
