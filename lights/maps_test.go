package lights_test

import (
	"image"
	"image/color"
	"math"
	"testing"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// A normal that leans right and a little up, so that no turn or flip leaves it as it was.
var (
	leaning       = point{0.6, -0.3} // on the screen
	leaningPixels = color.RGBA{128 + 76, 128 + 38, 128 + 94, 255}
)

func filled(t testing.TB, size int, o *texture.Options, c color.Color) *texture.Texture {
	return rt.Paint(t, size, size, o, func(int, int) color.Color { return c })
}

func sloped(t testing.TB, size int, o *texture.Options) *texture.Texture {
	art := filled(t, size, o, color.White)
	rt.Must(t, art.Source().SetNormalMap(filled(t, size, o, leaningPixels).Source()))
	return art
}

// compass has red light come from the right, and green from below.
func compass(content ...scene.Node) *lights.Lit {
	red, green := lights.NewDirectional(rt.RGB(0x660000)), lights.NewDirectional(rt.RGB(0x006600))
	red.SetRotation(math.Pi)
	green.SetRotation(-math.Pi / 2)
	return lights.NewLit(append(content, red, green)...)
}

// shaded returns white under the compass, with a normal that leans some way on the screen.
func shaded(lean point) color.RGBA {
	z := math.Sqrt(1 - float64(lean.Dot(lean)))
	level := func(toward float32) uint8 { return uint8(0x66*(1+1.5*(float64(toward)+z-1)/math.Sqrt2) + 0.5) }
	return color.RGBA{level(lean[0]), level(lean[1]), 0, 255}
}

func TestNormalsFollowTheirPicture(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, small)
		check := func(name string, n scene.Node, lean point) {
			t.Run(name, func(t *testing.T) { rt.Pixel(t, rt.Frame(t, r, at(compass(n), 32, 32)), 33, 33, shaded(lean)) })
		}
		art := sloped(t, 16, nil)
		sprite := func(picture *texture.Texture, change func(*scene.Sprite)) *scene.Sprite {
			s := scene.NewSprite(picture)
			s.SetAnchor(0.5, 0.5)
			change(s)
			return s
		}
		asItIs := func(*scene.Sprite) {}
		check("upright", sprite(art, asItIs), leaning)
		check("flipped", sprite(art, func(s *scene.Sprite) { s.SetScale(-3, 1) }), point{-0.6, -0.3})
		check("turned", sprite(art, func(s *scene.Sprite) { s.SetRotation(1) }), polar(1, 0.6).Add(polar(1+math.Pi/2, -0.3)))
		for rotation, lean := range map[texture.Rotation]point{
			texture.Clockwise: {-0.3, -0.6}, texture.CounterClockwise: {0.3, 0.6}, texture.FlippedY: {0.6, 0.3}, texture.Transposed: {-0.3, 0.6},
		} {
			frame, err := art.Source().Cut(texture.Frame{Rect: geom.R(2, 2, 8, 8), Rotation: rotation, Size: point{12, 12}, Trim: geom.R(1, 2, 8, 8)})
			rt.Must(t, err)
			check("frame", sprite(frame, asItIs), lean)
		}
		for _, o := range []texture.Options{{NoAtlas: true}, {Mipmaps: true}, {Alpha: texture.Straight}, {Filter: texture.Nearest}, {Wrap: texture.Repeat}} {
			check("options", sprite(sloped(t, 16, &o), func(s *scene.Sprite) { s.SetScale(0.4, 0.4) }), leaning)
		}
		tiles := scene.NewTileLayer(scene.TileGrid{}, scene.Tile{Texture: art})
		tiles.SetCell(0, 0, 1|scene.FlipDiagonal|scene.FlipX)
		check("tile", tiles, point{0.3, 0.6})
		check("tiling", scene.NewTilingSprite(art), leaning)
		check("rope", scene.NewMeshRope(art, []point{{0, -10}, {0, 10}}), point{0.3, 0.6})
		check("covered", scene.NewContainer(sprite(art, asItIs), box(0, 0, 4, 4, 0xffffff)), point{})
		check("cached", scene.NewContainer(sprite(art, func(s *scene.Sprite) { s.CacheAsTexture(0) })), leaning)

		dissolve, err := r.NewShader(shaders.Source{Name: "half", GLSL: `vec4 shade(Fragment f) { return sampleTexture(f.uv) * step(f.uv.x, 0.5); }`})
		rt.Must(t, err)
		behind := box(0, 0, 4, 4, 0xffffff)
		check("shaded away", scene.NewContainer(behind, sprite(art, func(s *scene.Sprite) { s.SetShader(dissolve) })), point{})
		check("shaded", at(sprite(art, func(s *scene.Sprite) { s.SetShader(dissolve) }), 5, 0), leaning)

		camera := scene.NewCamera(compass(sprite(art, asItIs)), geom.R(0, 0, side, side))
		camera.LookAt(0, 0)
		camera.SetRoll(2)
		camera.SetZoom(3)
		rt.Pixel(t, rt.Frame(t, r, scene.NewContainer(camera)), 33, 33, shaded(leaning))

		target, err := texture.NewTarget(16, 16, nil) // which is the other way up
		rt.Must(t, err)
		rt.Must(t, r.RenderTo(target, compass(scene.NewSprite(art)), nil))
		rt.Pixel(t, rt.Frame(t, r, scene.NewSprite(target)), 8, 8, shaded(leaning))
	})
}

func TestMapsFollowAnAnimation(t *testing.T) {
	r := rt.GL.Open(t, small)
	sheet := rt.Solid(t, 16, 8, color.White)
	glow := rt.Paint(t, 16, 8, nil, func(x, _ int) color.Color { return rt.RGB(0xff0000 >> (x / 8 * 8)) })
	rt.Must(t, sheet.Source().SetGlowMap(glow.Source()))
	first, err := sheet.Crop(geom.R(0, 0, 8, 8))
	rt.Must(t, err)
	second, err := sheet.Crop(geom.R(8, 0, 8, 8))
	rt.Must(t, err)
	sprite := scene.NewAnimatedSprite([]*texture.Texture{first, second}, time.Second/10)
	sprite.Play()
	lit := lights.NewLit(sprite)
	rt.Pixel(t, rt.Frame(t, r, lit), 4, 4, rt.RGB(0xff0000))
	for sprite.Texture() != second {
		scene.Advance(lit, 0.004)
	}
	rt.Pixel(t, rt.Frame(t, r, lit), 4, 4, rt.RGB(0x00ff00))
	sprite.SetAlpha(0.5)
	rt.Pixel(t, rt.Frame(t, r, lit), 4, 4, rt.RGB(0x008000))
}

// Sources of every kind of home, through growth, regrouping, updates and eviction.
func TestMapsStayWithTheirSources(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		var now time.Duration
		r := b.Open(t, warren.Options{Background: color.Black, MaxTextures: 4, Clock: func() time.Duration { return now }})
		lit := compass()
		var sources []*texture.Source
		glowOf := func(i int) color.RGBA { return color.RGBA{B: uint8(20 + 10*i), A: 255} }
		check := func() {
			t.Helper()
			img := rt.Frame(t, r, lit)
			for i, s := range sources {
				want := shaded(point{})
				if s.NormalMap() != nil && !s.NormalMap().Destroyed() {
					want = shaded(leaning)
				}
				if s.GlowMap() != nil {
					want.B = glowOf(i).B
				}
				rt.Pixel(t, img, i%8*8+4, i/8*8+4, want)
			}
		}
		for i := range 20 {
			size := []int{500, 520, 500, 16}[i%4]
			art := plain(t, size, color.RGBA{255, 255, 255, 255})
			rt.Must(t, art.Source().SetGlowMap(plain(t, size, glowOf(i)).Source()))
			if i%5 != 0 {
				rt.Must(t, art.Source().SetNormalMap(plain(t, size, leaningPixels).Source()))
			}
			sprite := at(scene.NewSprite(art), float32(i%8*8), float32(i/8*8))
			sprite.SetSize(8, 8)
			lit.AddChild(sprite)
			sources = append(sources, art.Source())
			if i%3 == 1 {
				check()
			}
		}
		rt.Must(t, sources[1].SetNormalMap(nil))
		rt.Must(t, sources[2].SetGlowMap(nil))
		rt.Must(t, sources[0].SetNormalMap(sources[4].NormalMap()))
		sources[6].NormalMap().Destroy()
		check()
		glowOf = func(i int) color.RGBA { return color.RGBA{B: uint8(250 - 10*i), A: 255} }
		for i, s := range sources {
			if s.GlowMap() != nil {
				rt.Must(t, s.GlowMap().Update(uniform(s.Size().X, glowOf(i)), image.Point{}))
			}
		}
		check()
		now += time.Hour
		rt.Render(t, r, scene.NewContainer())
		check()
	})
}

func uniform(size int, c color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, size, size))
	for i := 0; i < len(img.Pix); i += 4 {
		img.Pix[i], img.Pix[i+1], img.Pix[i+2], img.Pix[i+3] = c.R, c.G, c.B, c.A
	}
	return img
}

func plain(t testing.TB, size int, c color.RGBA) *texture.Texture {
	art, err := texture.New(uniform(size, c), nil)
	rt.Must(t, err)
	return art
}

func TestABatchWithEverySlotTakenIsLit(t *testing.T) {
	r := rt.GPU.Open(t, warren.Options{Background: color.Black, NoAtlas: true})
	lit := compass()
	for i := range 32 {
		lit.AddChild(at(scene.NewSprite(sloped(t, 8, nil)), float32(i%8*8), float32(i/8*8)))
	}
	img := rt.Frame(t, r, lit)
	for i := range 32 {
		rt.Pixel(t, img, i%8*8+4, i/8*8+4, shaded(leaning))
	}
}

func TestMapsThatCannotWorkAreRefused(t *testing.T) {
	art := plain(t, 8, leaningPixels)
	target, err := texture.NewTarget(8, 8, nil)
	rt.Must(t, err)
	for name, err := range map[string]error{
		"size":     art.Source().SetNormalMap(plain(t, 9, leaningPixels).Source()),
		"target":   target.Source().SetGlowMap(art.Source()),
		"shared":   texture.White().Source().SetGlowMap(plain(t, 1, leaningPixels).Source()),
		"straight": art.Source().SetGlowMap(filled(t, 8, &texture.Options{Alpha: texture.Straight}, color.White).Source()),
	} {
		if err == nil {
			t.Errorf("%s: no error", name)
		}
	}
	r, _ := rt.Record(t, small)
	if r.RenderTo(sloped(t, 8, nil), box(0, 0, 1, 1, 0), nil) == nil {
		t.Error("a source with a map was drawn into")
	}
}
