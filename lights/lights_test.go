package lights_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const side = 64

var small = warren.Options{Background: color.Black}

func box(x, y, w, h float32, rgb uint32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(w, h)
	s.SetTintRGB(rgb)
	return s
}

func floor() *scene.Sprite { return box(-2000, -2000, 4000, 4000, 0xffffff) }

func at[N scene.Node](n N, x, y float32) N {
	n.Base().SetPosition(x, y)
	return n
}

// even returns a light that is as bright at its rim as at its centre.
func even(x, y, radius float32) *lights.Point {
	l := at(lights.NewPoint(radius, nil), x, y)
	l.SetFalloff(0)
	l.SetShadows(true)
	return l
}

func gray(share float64) color.RGBA {
	v := uint8(math.Round(255 * min(share, 1)))
	return color.RGBA{v, v, v, 255}
}

func TestLightsGiveTheirStatedAmounts(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, small)
		art := box(0, 0, side, side, 0x804020)
		lit := lights.NewLit(art)
		rt.Pixel(t, rt.Frame(t, r, lit), 9, 9, rt.RGB(0))
		ambient := lights.NewAmbient(nil)
		lit.AddChild(ambient)
		if got := rt.Frame(t, r, lit).RGBAAt(9, 9); got != rt.RGB(0x804020) {
			t.Errorf("under white light the art is %v", got)
		}
		ambient.SetIntensity(1.5)
		rt.Pixel(t, rt.Frame(t, r, lit), 9, 9, rt.RGB(0xc06030))

		ambient.SetIntensity(0.125)
		art.SetTintRGB(0xffffff)
		point := at(lights.NewPoint(40, nil), 20.5, 30.5)
		point.SetAlpha(0.75)
		lit.AddChild(point)
		img := rt.Frame(t, r, lit)
		for x := range side {
			d := math.Abs(float64(x-20)) / 40
			rt.Pixel(t, img, x, 30, gray(0.125+0.75*math.Pow(max(1-d*d, 0), 3)))
		}

		point.SetVisible(false)
		ambient.Destroy()
		spot := at(lights.NewSpot(100, math.Pi/2, color.RGBA{255, 0, 0, 255}), 32, 4)
		spot.SetFalloff(0)
		spot.SetRotation(math.Pi / 2)
		lit.AddChild(spot, lights.NewDirectional(color.RGBA{0, 0, 128, 255}))
		img = rt.Frame(t, r, lit)
		rt.Pixel(t, img, 36, 50, rt.RGB(0xff0080))
		rt.Pixel(t, img, 60, 20, rt.RGB(0x000080))
		rt.Pixel(t, img, 32, 1, rt.RGB(0x000080))
	})
}

func TestWhatIsNotLit(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		for _, background := range []color.Color{color.Black, color.Transparent} {
			r := b.Open(t, warren.Options{Background: background})
			added, multiplied, veil := box(8, 0, 8, 8, 0x200000), box(16, 0, 8, 8, 0x808080), box(24, 0, 8, 8, 0xffffff)
			added.SetBlendMode(blend.Add)
			multiplied.SetBlendMode(blend.Multiply)
			veil.SetAlpha(0.5)
			unlit := scene.NewContainer(scene.NewContainer(veil))
			lights.SetUnlit(unlit, true)
			flashing, bar, above := box(32, 0, 8, 8, 0xffffff), box(40, 0, 8, 8, 0x00ff00), scene.NewRenderLayer()
			flashing.SetFlashRGB(0x0000ff)
			above.Attach(bar)
			inner := lights.NewLit(box(48, 0, 8, 8, 0xffffff), lights.NewAmbient(rt.RGB(0xff0000)))
			lit := lights.NewLit(box(0, 0, side, 8, 0xffffff), added, multiplied, unlit, flashing, bar, inner, lights.NewAmbient(rt.RGB(0x404040)))
			stage := scene.NewContainer(box(0, 8, 8, 8, 0xffff00), lit, above)
			img := rt.Frame(t, r, stage)
			for i, want := range []uint32{0x404040, 0x604040, 0x202020, 0xa0a0a0, 0x4040ff, 0x00ff00, 0xff0000} {
				rt.Pixel(t, img, 8*i+4, 4, rt.RGB(want))
			}
			rt.Pixel(t, img, 4, 12, rt.RGB(0xffff00))
			rt.Pixel(t, img, 30, 30, color.RGBAModel.Convert(background).(color.RGBA))
			lights.SetUnlit(unlit, false)
			rt.Pixel(t, rt.Frame(t, r, stage), 28, 4, rt.RGB(0x404040))
		}
	})
}

func TestSpritesThatOptOutStayInTheirBatch(t *testing.T) {
	r := rt.GL.Open(t, small)
	frames := []*texture.Texture{rt.Solid(t, 8, 8, color.White), rt.Solid(t, 8, 8, rt.RGB(0xff0000))}
	lit := lights.NewLit(lights.NewAmbient(rt.RGB(0x404040)))
	var sprites []*scene.AnimatedSprite
	for i := range 8 {
		sprites = append(sprites, at(scene.NewAnimatedSprite(frames, time.Second), float32(8*i), 0))
		sprites[i].Play()
		lit.AddChild(sprites[i])
	}
	rt.Render(t, r, lit)
	for i, s := range sprites {
		lights.SetUnlit(s, i%2 == 0)
	}
	for _, want := range []uint32{0xffffff, 0xff0000} {
		img := rt.Frame(t, r, lit)
		rt.Pixel(t, img, 4, 4, rt.RGB(want))
		rt.Pixel(t, img, 12, 4, rt.RGB(want&0x404040))
		if r.Stats().DrawCalls != 1 {
			t.Errorf("%d draws", r.Stats().DrawCalls)
		}
		scene.Advance(lit, 1.25)
	}
	sprites[0].AddChild(box(0, 8, 8, 8, 0x00ff00))
	sprites[2].SetMask(scene.NewGraphics().Rect(0, 0, 1, 1).FillRGB(0xffffff, 1))
	img := rt.Frame(t, r, lit)
	rt.Pixel(t, img, 4, 12, rt.RGB(0x00ff00))
	rt.Pixel(t, img, 20, 4, rt.RGB(0))
	sprites[0].RemoveChildren()
	sprites[2].SetMask(nil)
	if rt.Render(t, r, lit).DrawCalls != 1 {
		t.Errorf("%d draws, once they are plain again", r.Stats().DrawCalls)
	}
	sprites[0].AddChild(box(0, 8, 8, 8, 0x0000ff))
	rt.Pixel(t, rt.Frame(t, r, lit), 4, 12, rt.RGB(0x0000ff))
}

func TestEffectsInsideAreLitFirst(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, small)
		lit := lights.NewLit(at(lights.NewPoint(60, nil), 20, 20))
		var boxes []*scene.Sprite
		for i := range 16 { // enough to share targets
			boxes = append(boxes, box(float32(i%4*16), float32(i/4*16), 14, 14, 0xffffff))
			lit.AddChild(boxes[i])
		}
		before := box(60, 60, 2, 2, 0xff0000)
		before.SetFilters(filters.NewAlpha(1))
		stage := scene.NewContainer(before, lit)
		want := rt.Frame(t, r, stage)
		for _, s := range boxes {
			s.SetFilters(filters.NewAlpha(1))
		}
		rt.Same(t, rt.Frame(t, r, stage), want)
	})
}

func TestBadValuesHarmNoOtherLight(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, small)
		lit := lights.NewLit(floor(), even(10, 32, 90), lights.NewRectOccluder(geom.R(30, 20, 6, 20)))
		want := rt.Frame(t, r, lit)
		for _, bad := range []float32{nan, inf, -inf, -1e10, 3e38} {
			flat, sun := even(50, 30, 50), lights.NewDirectional(nil)
			flat.SetScale(0, bad)
			sun.SetRotation(nan)
			dim := even(50, 30, 50)
			dim.SetIntensity(oneOr(bad > 0, nan, bad))
			lit.AddChild(even(bad, 30, 50), even(50, 30, oneOr(bad == 3e38, -1, bad)), flat, sun, dim,
				lights.NewOccluder(mgl32.Vec2{bad, bad}, mgl32.Vec2{bad, 9}, mgl32.Vec2{bad, 1}), at(lights.NewRectOccluder(geom.R(0, 0, 9, 9)), bad, 0),
				lights.NewOccluder(), lights.NewOccluder(mgl32.Vec2{20, 20}))
			rt.Same(t, rt.Frame(t, r, lit), want)
		}
	})
}

func oneOr(first bool, a, b float32) float32 {
	if first {
		return a
	}
	return b
}

func TestLightHoldsStillOnRoundedPixels(t *testing.T) {
	r := rt.GL.Open(t, warren.Options{Background: color.Black, RoundPixels: true})
	lamp := at(lights.NewPoint(30, nil), 30.3, 30.7)
	lamp.SetShadows(true)
	wall := at(scene.NewContainer(box(0, 0, 5, 5, 0xff0000), lights.NewRectOccluder(geom.R(0, 0, 5, 5))), 38.4, 28.2)
	camera := scene.NewCamera(lights.NewLit(floor(), lamp, wall), geom.R(0, 0, side, side))
	stage := scene.NewContainer(camera)
	first := rt.Frame(t, r, stage)
	for range 9 {
		camera.Pan(0.23, 0)
		img, matches := rt.Frame(t, r, stage), false
		for shift := range 4 {
			matches = matches || rt.Off(crop(img, 0), crop(first, shift), 2) == 0
		}
		if !matches {
			t.Fatalf("the light slid under the art (see %s)", rt.Save(t, "got", img))
		}
	}
}

func crop(img *image.RGBA, left int) *image.RGBA {
	return &image.RGBA{Pix: img.Pix[4*left:], Stride: img.Stride, Rect: image.Rect(0, 0, side-4, side)}
}

func TestAViewFarFromTheOriginIsLitAlike(t *testing.T) {
	r := rt.GL.Open(t, small)
	picture := func(far int) *image.RGBA {
		layer := scene.NewTileLayer(scene.TileGrid{Width: 8, Height: 8}, scene.Tile{Texture: rt.Solid(t, 8, 8, color.White)})
		layer.Fill(image.Rect(far/8+4, 2, far/8+6, 5), 1)
		layer.AddChild(lights.NewTileOccluder(layer))
		lit := lights.NewLit(box(float32(far), 0, side, side, 0x8080ff), layer, even(float32(far+10), 30, 90))
		camera := scene.NewCamera(lit, geom.R(0, 0, side, side))
		camera.Pan(float64(far)+0.3, 0)
		return rt.Frame(t, r, scene.NewContainer(camera))
	}
	rt.Same(t, picture(4_000_000), picture(0))
}
