package filters_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/filters"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

var black, gray, red, green, blue, white = rt.RGB(0), rt.RGB(0x808080), rt.RGB(0xff0000), rt.RGB(0x00ff00), rt.RGB(0x0000ff), rt.RGB(0xffffff)

func box(x, y, w, h float32, c color.Color, list ...shaders.Filter) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(w, h)
	s.SetTint(c)
	s.SetFilters(list...)
	return s
}

// builtIn returns one of each filter, set so that it changes a white box.
func builtIn(t testing.TB) map[string]shaders.Filter {
	return map[string]shaders.Filter{
		"alpha":        filters.NewAlpha(0.5),
		"blur":         filters.NewBlur(2),
		"colorMatrix":  filters.NewColorMatrix(filters.Vintage()),
		"displacement": &filters.Displacement{Map: scene.NewSprite(rt.Solid(t, 4, 4, red)), Scale: mgl32.Vec2{8, 8}, FilterSettings: shaders.FilterSettings{Padding: 4}},
		"noise":        filters.NewNoise(0.5),
		"outline":      filters.NewOutline(3, red),
		"shadow":       filters.NewDropShadow(4, 4),
		"glow":         filters.NewGlow(6, green),
		"bloom":        filters.NewBloom(2),
	}
}

// TestPixels shares a renderer among its parts, as compiling the shaders is most of the work.
func TestPixels(t *testing.T) {
	frames := map[string]*image.RGBA{}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Background: blue})
		for _, p := range filters.Programs() {
			rt.Must(t, r.WarmUp(p, shaders.Variant{Slots: 1, Rich: true}))
		}
		for name, test := range map[string]func(*testing.T, *warren.Renderer){
			"alpha": testAlpha, "colorMatrix": testColorMatrix, "blur": testBlur, "displacement": testDisplacement, "noise": testNoise,
			"outline": testOutline, "shadow": testShadow, "glow": testGlow, "bloom": testBloom, "zero": testZeroValues,
		} {
			t.Run(name, func(t *testing.T) { test(t, r) })
		}
		for name, f := range builtIn(t) {
			t.Run("shared "+name, func(t *testing.T) {
				own := builtIn(t)[name]
				shared := rt.Frame(t, r, scene.NewContainer(box(6, 6, 20, 12, white, f), box(40, 30, 8, 24, white, f)))
				rt.Same(t, shared, rt.Frame(t, r, scene.NewContainer(box(6, 6, 20, 12, white, f), box(40, 30, 8, 24, white, own))))
				if rt.Off(shared, rt.Frame(t, r, scene.NewContainer(box(6, 6, 20, 12, white), box(40, 30, 8, 24, white))), 8) < 50 {
					t.Error("the filter changed next to nothing")
				}
				if other := frames[name]; other != nil { // the other back end's
					rt.Same(t, shared, other)
				}
				frames[name] = shared
			})
		}
	})
}

func testAlpha(t *testing.T, r *warren.Renderer) {
	both := scene.NewContainer(box(0, 0, 20, 20, green), box(10, 10, 20, 20, red))
	both.SetFilters(filters.NewAlpha(0.5))
	rt.Pixel(t, rt.Frame(t, r, both), 15, 15, rt.RGB(0x800080))
}

func testColorMatrix(t *testing.T, r *warren.Renderer) {
	f := filters.NewColorMatrix(filters.Hue(120), filters.Brightness(0.5))
	node := box(0, 0, 8, 8, red, f)
	rt.Pixel(t, rt.Frame(t, r, node), 4, 4, rt.RGB(0x008000))
	f.Fade = 0.5
	rt.Pixel(t, rt.Frame(t, r, node), 4, 4, rt.RGB(0x804000))
	f.Matrix, f.Fade = filters.Contrast(-1), 0
	node.SetAlpha(0.5)
	rt.Pixel(t, rt.Frame(t, r, node), 4, 4, rt.RGB(0x4040bf))
}

func testBlur(t *testing.T, r *warren.Renderer) {
	for _, f := range []*filters.Blur{{StrengthX: 3}, {StrengthX: 2, Quality: 1, KernelSize: 3}, {StrengthX: -1, KernelSize: 15}} {
		f.Padding = 16
		img, light := rt.Frame(t, r, box(24, 24, 16, 16, white, f)), 0
		for x := range 64 {
			light += int(img.RGBAAt(x, 30).R)
		}
		if edge := img.RGBAAt(23, 30); math.Abs(float64(light-16*255)) > 40 || edge.R < 40 || edge.R > 128 {
			t.Errorf("%+v: a row holds %d of light and the edge is %v", f, light, edge)
		}
		rt.Pixel(t, img, 40, 30, img.RGBAAt(23, 30))
		rt.Pixel(t, img, 30, 23, blue)
	}
}

func testDisplacement(t *testing.T, r *warren.Renderer) {
	f := filters.NewDisplacement(scene.NewSprite(rt.Solid(t, 4, 4, rt.RGB(0xff8000))))
	f.Padding = 12
	stage := scene.NewContainer(box(24, 24, 8, 8, white, f), f.Map)
	img := rt.Frame(t, r, stage)
	rt.Pixel(t, img, 16, 28, white)
	rt.Pixel(t, img, 28, 28, blue)
	rt.Pixel(t, img, 1, 1, blue)
	f.Map.SetRotation(math.Pi / 2)
	rt.Pixel(t, rt.Frame(t, r, stage), 28, 16, white)
	f.Map.SetScale(0, 1)
	rt.Pixel(t, rt.Frame(t, r, stage), 28, 28, white)
	f.Map.Destroy()
	rt.Pixel(t, rt.Frame(t, r, stage), 28, 28, white)
}

func testNoise(t *testing.T, r *warren.Renderer) {
	f := filters.NewNoise(0.5)
	node := box(0, 0, 64, 64, gray, f)
	first, sum, seen := rt.Frame(t, r, node), 0, map[uint8]bool{}
	for i := 0; i < len(first.Pix); i += 4 {
		if v := first.Pix[i]; v < 63 || v > 193 || v != first.Pix[i+2] {
			t.Fatalf("a pixel is %v", first.Pix[i:i+4])
		}
		sum, seen[first.Pix[i]] = sum+int(first.Pix[i]), true
	}
	if mean := sum / (64 * 64); mean < 125 || mean > 130 || len(seen) < 120 {
		t.Errorf("the mean is %d, over %d levels", mean, len(seen))
	}
	rt.Pixel(t, rt.Frame(t, r, box(7, 9, 11, 13, gray, f)), 10, 12, first.RGBAAt(10, 12))
	f.Seed++
	if rt.Off(first, rt.Frame(t, r, node), 2) < 3500 {
		t.Error("another seed gave much the same grain")
	}
}

// One pixel is the thinnest thing that an outline could step over.
func testOutline(t *testing.T, r *warren.Renderer) {
	for _, thickness := range []float32{2, 7, 25} {
		img := rt.Frame(t, r, box(32, 32, 1, 1, white, filters.NewOutline(thickness, red)))
		for i := range 64 * 64 {
			away, got := float32(math.Hypot(float64(i%64-32), float64(i/64-32))), img.RGBAAt(i%64, i/64)
			if away < thickness-1 && got.R < 200 || away > thickness+2 && got.R > 30 {
				t.Fatalf("thickness %v: %v at a distance of %v (see %s)", thickness, got, away, rt.Save(t, "got", img))
			}
		}
		rt.Pixel(t, img, 32, 32, white)
	}
	img := rt.Frame(t, r, box(20, 20, 10, 10, white, &filters.Outline{Thickness: 2, Knockout: true}))
	for x, want := range map[int]color.RGBA{17: blue, 18: black, 19: black, 20: blue, 31: black, 32: blue} {
		rt.Pixel(t, img, x, 25, want)
	}
}

func testShadow(t *testing.T, r *warren.Renderer) {
	f := filters.NewDropShadow(20, -10)
	node := box(10, 30, 24, 24, white, f)
	img := rt.Frame(t, r, node)
	rt.Pixel(t, img, 42, 32, rt.RGB(0x00007f))
	rt.Pixel(t, img, 32, 32, white)
	f.Blur, f.ShadowOnly, f.Color = 0, true, red
	img = rt.Frame(t, r, node)
	for x, want := range map[int]color.RGBA{29: blue, 30: red, 53: red, 54: blue} {
		rt.Pixel(t, img, x, 32, want)
	}
}

func testGlow(t *testing.T, r *warren.Renderer) {
	f := filters.NewGlow(8, green)
	node := box(16, 16, 32, 32, red, f)
	img := rt.Frame(t, r, node)
	rt.Pixel(t, img, 15, 32, green)
	rt.Pixel(t, img, 16, 32, red)
	rt.Pixel(t, img, 7, 32, blue)
	f.OuterStrength, f.InnerStrength, f.Knockout = 0, 4, true
	img = rt.Frame(t, r, node)
	rt.Pixel(t, img, 15, 32, blue)
	rt.Pixel(t, img, 16, 32, green)
	rt.Pixel(t, img, 32, 32, blue)
}

func testBloom(t *testing.T, r *warren.Renderer) {
	stage := scene.NewContainer(box(0, 0, 64, 64, black), box(4, 4, 20, 20, red), box(40, 40, 20, 20, rt.RGB(0x700000)))
	stage.SetFilters(filters.NewBloom(3))
	img := rt.Frame(t, r, stage)
	if spill := img.RGBAAt(25, 14); spill.R < 60 || spill.G > 0 {
		t.Errorf("beside the bright box is %v", spill)
	}
	rt.Pixel(t, img, 39, 50, black)
	rt.Pixel(t, img, 50, 50, rt.RGB(0x700000))
}

func testZeroValues(t *testing.T, r *warren.Renderer) {
	want := rt.Frame(t, r, box(8, 8, 16, 16, red))
	for _, f := range []shaders.Filter{
		&filters.Blur{}, &filters.Displacement{}, &filters.Noise{}, &filters.Outline{}, &filters.DropShadow{}, &filters.Glow{}, &filters.Bloom{}, &filters.Custom{},
	} {
		rt.Same(t, rt.Frame(t, r, box(8, 8, 16, 16, red, f)), want)
	}
}

func TestBadFieldsAreErrors(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	nan := float32(math.NaN())
	for words, f := range map[string]shaders.Filter{
		"quality 1000":   &filters.Blur{StrengthX: 1, Quality: 1000},
		"quality -1":     &filters.Glow{Distance: 1, Quality: -1},
		"quality 33":     &filters.Bloom{Quality: 33},
		"kernel size 4":  &filters.Blur{KernelSize: 4},
		"thickness NaN":  &filters.Outline{Thickness: nan},
		"thickness 2000": &filters.Outline{Thickness: 2000},
		"limit":          filters.NewBlur(1e9),
	} {
		if err := r.Render(box(0, 0, 8, 8, red, f)); err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("the error is %v, want one that says %q", err, words)
		}
	}
	rt.Render(t, r, box(0, 0, 8, 8, red, filters.NewBlur(1)))
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	for name, f := range builtIn(t) {
		t.Run(name, func(t *testing.T) {
			node := box(0, 0, 9, 9, red, f, f)
			stage, frame := scene.NewContainer(node, box(20, 20, 9, 9, red, f)), 0
			rt.NoAllocs(t, func() {
				frame++
				node.SetPosition(float32(frame%8), 4)
				rt.Render(t, r, stage)
			})
		})
	}
}

func TestAChainOfTenHoldsThreeTargets(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	random := rand.New(rand.NewPCG(1, 1))
	names := []string{"alpha", "blur", "colorMatrix", "displacement", "noise", "outline", "shadow", "glow", "bloom"}
	for range 20 {
		all := builtIn(t)
		var chain []shaders.Filter
		for range 10 {
			chain = append(chain, all[names[random.IntN(len(names))]])
		}
		if stats := rt.Render(t, r, box(8, 8, 16, 16, red, chain...)); stats.TemporaryTargets > 3 || stats.DrawCalls < 11 {
			t.Errorf("%d targets for %d draws", stats.TemporaryTargets, stats.DrawCalls)
		}
	}
}

func apply(m filters.Matrix, c mgl32.Vec4) (out mgl32.Vec4) {
	for row := range out {
		out[row] = mgl32.Vec4(m[5*row:]).Dot(c) + m[5*row+4]
	}
	return out
}

func TestPresets(t *testing.T) {
	given := mgl32.Vec4{0.6, 0.3, 0, 1}
	for name, c := range map[string]struct {
		m    filters.Matrix
		want mgl32.Vec4
	}{
		"identity":   {filters.Identity(), given},
		"tint":       {filters.Tint(color.NRGBA{0x80, 0xff, 0, 0x40}), mgl32.Vec4{0.3, 0.3, 0, 1}},
		"grayscale":  {filters.Grayscale(0.5), mgl32.Vec4{0.45, 0.45, 0.45, 1}},
		"b&w":        {filters.BlackAndWhite(), mgl32.Vec4{0.36, 0.36, 0.36, 1}},
		"hue":        {filters.Hue(-120), mgl32.Vec4{0.3, 0, 0.6, 1}},
		"contrast":   {filters.Contrast(1), mgl32.Vec4{0.7, 0.1, -0.5, 1}},
		"desaturate": {filters.Desaturate(), mgl32.Vec4{0.3, 0.3, 0.3, 1}},
		"negative":   {filters.Negative(), mgl32.Vec4{0.4, 0.7, 1, 1}},
		"bgr":        {filters.ToBGR(), mgl32.Vec4{0, 0.3, 0.6, 1}},
		"night":      {filters.Night(0), mgl32.Vec4{-0.15, -0.06, 0.03, 1}},
		"tone":       {filters.ColorTone(0, 0, nil, nil), mgl32.Vec4{0.357, 1.069, 0.421, 0.599}},
		"predator":   {filters.Predator(0.5), mgl32.Vec4{2.850, -0.369, -1.199, 1}},
	} {
		if got := apply(c.m, given); got.Sub(c.want).Len() > 0.005 {
			t.Errorf("%s gives %v, want %v", name, got, c.want)
		}
	}
}

func TestThenAppliesInOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 100 {
		var a, b filters.Matrix
		for i := range a {
			a[i], b[i] = random.Float32(), random.Float32()
		}
		c := mgl32.Vec4{random.Float32(), random.Float32(), random.Float32(), random.Float32()}
		if got, want := apply(a.Then(b), c), apply(b, apply(a, c)); got.Sub(want).Len() > 1e-4 {
			t.Fatalf("%v, want %v", got, want)
		}
	}
}
