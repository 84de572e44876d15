package warren_test

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var black, red, green, blue, white = rt.RGB(0), rt.RGB(0xff0000), rt.RGB(0x00ff00), rt.RGB(0x0000ff), rt.RGB(0xffffff)

// crowd returns a container of sprites in rows, all at once on a 64 by 64 screen if the step is 0.
func crowd(t *texture.Texture, n int, step float32) (*scene.Container, []*scene.Sprite) {
	parent, sprites, side := scene.NewContainer(), make([]*scene.Sprite, n), int(math.Ceil(math.Sqrt(float64(n))))
	for i := range sprites {
		sprites[i] = rt.SpriteAt(t, step*float32(i%side), step*float32(i/side))
		parent.AddChild(sprites[i])
	}
	return parent, sprites
}

func TestEveryWayToReorderReachesTheScreen(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		for name, raise := range map[string]func(parent *scene.Container, under, over *scene.Sprite){
			"SwapChildren":  func(p *scene.Container, under, over *scene.Sprite) { p.SwapChildren(under, over) },
			"AddChild":      func(p *scene.Container, under, _ *scene.Sprite) { p.AddChild(under) },
			"AddChildAt":    func(p *scene.Container, _, over *scene.Sprite) { p.AddChildAt(over, 0) },
			"ReparentChild": func(p *scene.Container, under, _ *scene.Sprite) { p.ReparentChild(under) },
			"SetZIndex":     func(_ *scene.Container, under, _ *scene.Sprite) { under.SetZIndex(1) },
			"Attach": func(p *scene.Container, under, _ *scene.Sprite) {
				layer := scene.NewRenderLayer()
				p.AddChild(layer)
				layer.Attach(under)
			},
			"a swap does not undo the z-indices": func(p *scene.Container, under, over *scene.Sprite) {
				under.SetZIndex(1)
				rt.Render(t, r, p)
				p.SwapChildren(under, over)
				p.AddChild(over)
			},
		} {
			t.Run(name, func(t *testing.T) {
				under, over := scene.NewSprite(rt.Solid(t, 8, 8, red)), scene.NewSprite(rt.Solid(t, 8, 8, green))
				parent := scene.NewContainer(under, over)
				rt.Pixel(t, rt.Frame(t, r, parent), 4, 4, green)
				raise(parent, under, over)
				rt.Pixel(t, rt.Frame(t, r, parent), 4, 4, red)
			})
		}
	})
}

func TestEditingATextureInUse(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, tex := b.Open(t, warren.Options{}), rt.Solid(t, 16, 16, red)
		s := scene.NewSprite(tex)
		stage := scene.NewContainer(s)
		rt.Pixel(t, rt.Frame(t, r, stage), 30, 30, black)
		tex.Replace(rt.Solid(t, 32, 32, green))
		rt.Pixel(t, rt.Frame(t, r, stage), 30, 30, green)
		if s.Width() != 32 {
			t.Errorf("the sprite reports a width of %v", s.Width())
		}
		patch := image.NewRGBA(image.Rect(5, 5, 7, 8))
		rt.Must(t, tex.Source().Update(patch, image.Pt(10, 20)))
		img := rt.Frame(t, r, stage)
		rt.Pixel(t, img, 11, 22, black)
		rt.Pixel(t, img, 12, 22, green)
		if r.Stats().TextureBytes != len(patch.Pix) {
			t.Errorf("a patch of %d bytes uploaded %d", len(patch.Pix), r.Stats().TextureBytes)
		}
	})
}

func TestBecomingARenderGroupChangesNoPixel(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Background: color.Gray{Y: 128}})
		inner := scene.NewContainer(rt.SpriteAt(rt.Solid(t, 20, 20, white), 2, 3))
		outer := scene.NewContainer(inner)
		inner.SetPosition(9, 7)
		inner.SetTintRGB(0xff8040)
		inner.SetAlpha(0.5)
		outer.SetBlendMode(blend.Multiply)
		stage := scene.NewContainer(outer)
		want := rt.Frame(t, r, stage)
		rt.Pixel(t, want, 20, 20, rt.RGB(0x806050))
		for _, toggle := range []*scene.Container{inner, outer, inner, outer} {
			toggle.SetRenderGroup(!toggle.IsRenderGroup())
			rt.Same(t, rt.Frame(t, r, stage), want)
		}
	})
}

func TestHidingOneSpriteOfABatch(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{NoAtlas: true})
		first := scene.NewSprite(rt.Solid(t, 8, 8, red))
		stage := scene.NewContainer(first, rt.SpriteAt(rt.Solid(t, 8, 8, green), 8, 0))
		for _, want := range []color.RGBA{red, black, red} {
			first.SetVisible(want == red)
			img := rt.Frame(t, r, stage)
			rt.Pixel(t, img, 4, 4, want)
			rt.Pixel(t, img, 12, 4, green)
		}
	})
}

func TestPastTheSixteenBitIndexBoundary(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		for _, n := range []int{16383, 16384, 16385, 100000} {
			stage, sprites := crowd(texture.White(), n, 0)
			sprites[n-1].SetPosition(20, 20)
			sprites[n-1].SetSize(10, 10)
			img := rt.Frame(t, r, stage)
			rt.Pixel(t, img, 28, 21, white)
			rt.Pixel(t, img, 21, 28, white)
			if r.Stats().DrawCalls != 1 || r.Stats().Quads != n {
				t.Errorf("%d quads gave %+v", n, r.Stats())
			}
		}
	})
}

func TestEveryBreakIsExplained(t *testing.T) {
	r, recorded := rt.Record(t, warren.Options{NoAtlas: true, MaxTextures: 2, Inline: true})
	r.ReportBreaks(true)
	stage, sprites := crowd(texture.White(), 8, 1)
	sprites[1].SetBlendMode(blend.Add)
	sprites[3].SetBlendMode(blend.Screen)
	sprites[5].SetTexture(rt.Solid(t, 1, 1, red))
	sprites[6].SetTexture(rt.Solid(t, 1, 1, green))
	check := func(want ...warren.Break) {
		t.Helper()
		stats := rt.Render(t, r, stage)
		if len(r.Breaks()) != len(want) || stats.DrawCalls != len(want)+1 || len(recorded.Draws()) != stats.DrawCalls {
			t.Fatalf("%d draws, %d counted, with breaks %v", len(recorded.Draws()), stats.DrawCalls, r.Breaks())
		}
		for i, got := range r.Breaks() {
			if got != want[i] {
				t.Errorf("break %d is for %v at child %d", i, got.Reason, stage.ChildIndex(got.Node))
			}
		}
	}
	at := func(i int, reason batcher.Reason) warren.Break { return warren.Break{Node: sprites[i], Reason: reason} }
	later := []warren.Break{at(3, batcher.BlendChanged), at(4, batcher.BlendChanged), at(6, batcher.TexturesFull)}
	check(later...)
	r.SetBackground(color.Transparent) // alpha now matters, so additive sprites take their own draw
	check(append([]warren.Break{at(1, batcher.BlendChanged), at(2, batcher.BlendChanged)}, later...)...)
}

func TestPanningALargeWorldUploadsNoSprites(t *testing.T) {
	for _, byCamera := range []bool{true, false} {
		r, _ := rt.Record(t, warren.Options{Width: 320, Height: 200})
		world, _ := crowd(rt.Solid(t, 32, 32, red), 100000, 32)
		world.SetRenderGroup(true)
		camera, stage := scene.NewCamera(world, geom.R(0, 0, 320, 200)), scene.NewContainer()
		stage.AddChild(camera)
		if !byCamera {
			stage = scene.NewContainer(world)
		}
		rt.Render(t, r, stage)
		quiet := 0
		for frame := range 300 {
			camera.Pan(3, 2)
			if !byCamera {
				world.SetPosition(float32(-3*frame), float32(-2*frame))
			}
			stats := rt.Render(t, r, stage)
			if stats.RecordBytes > 0 || stats.Quads > 300 || stats.Quads < 70 || stats.DrawCalls != 1 {
				t.Fatalf("frame %d: %+v", frame, stats)
			}
			if stats.IndexBytes == 0 {
				quiet++
			}
		}
		if quiet < 250 {
			t.Errorf("only %d of 300 frames uploaded no indices", quiet)
		}
	}
}

// Time cannot be asserted on, but quadratic work would make this test take minutes.
func TestClearingALargeContainer(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	for name, empty := range map[string]func(*scene.Container){
		"RemoveChildren": (*scene.Container).RemoveChildren,
		"Destroy":        (*scene.Container).Destroy,
		"from the front": func(c *scene.Container) {
			for c.ChildCount() > 0 {
				c.RemoveChild(c.ChildAt(0))
			}
		},
	} {
		parent, sprites := crowd(texture.White(), 100000, 0)
		stage := scene.NewContainer(parent)
		full := rt.Render(t, r, stage)
		empty(parent)
		rt.Render(t, r, stage)
		if after := rt.Render(t, r, stage); after.Quads != 0 || after.GPUBytes > full.GPUBytes-100000*32 {
			t.Errorf("%s left %+v", name, after)
		}
		if last := sprites[len(sprites)-1]; !last.Destroyed() && last.Parent() != nil {
			t.Errorf("%s left a child", name)
		}
	}
}

func TestASteadyFrameAllocatesNothing(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		frames := []*texture.Texture{rt.Solid(t, 1, 1, red), rt.Solid(t, 1, 1, green), rt.Solid(t, 1, 1, blue)}
		stage, sprites := crowd(frames[0], 2000, 1)
		for i, s := range sprites {
			s.SetBlendMode([]blend.Mode{blend.Normal, blend.Screen}[i%2])
		}
		tick := 0
		rt.NoAllocs(t, func() {
			tick++
			for i, s := range sprites {
				s.SetTexture(frames[(i+tick)%3])
			}
			if stats := rt.Render(t, r, stage); stats.DrawCalls != 2000 {
				t.Fatalf("%d draw calls", stats.DrawCalls)
			}
		})
	})
}

func TestTilesNeitherBleedNorPart(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Background: rt.RGB(0xff00ff)})
		for _, options := range []texture.Options{{}, {Filter: texture.Nearest}, {NoAtlas: true}, {Filter: texture.Nearest, NoAtlas: true}} {
			sheet := rt.Paint(t, 23, 21, &options, func(x, y int) color.Color {
				if image.Pt(x, y).In(image.Rect(7, 5, 15, 13)) {
					return green
				}
				return rt.RGB(0xff00ff)
			})
			tile, err := sheet.Source().Cut(texture.Frame{Rect: geom.R(7, 5, 8, 8)})
			rt.Must(t, err)
			world, _ := crowd(tile, 40*40, 8)
			camera := scene.NewCamera(world, geom.R(0, 0, 64, 64))
			scaled, _ := crowd(tile, 40*40, 8) // a plain container is transformed on the CPU instead
			roots := []scene.Node{camera, scene.NewContainer(scaled)}
			for step := range 160 {
				zoom := 0.3 + float64(step*step)*0.0004
				camera.LookAt(160+float64(step)*0.07, 160-float64(step)*0.125)
				camera.SetZoom(zoom)
				scaled.SetScale(float32(zoom), float32(zoom))
				scaled.SetPosition(0.498-float32(float64(step%9+1)*8*zoom), 0.502-float32(float64(step%7+1)*8*zoom)) // an edge by a pixel's centre
				img := rt.Frame(t, r, roots[min(step%4, 1)])
				for i := range 64 * 64 {
					if got := img.RGBAAt(i%64, i/64); got != green {
						t.Fatalf("%+v, step %d: pixel %d,%d is %v", options, step, i%64, i/64, got)
					}
				}
			}
		}
	})
}

func TestASlowPanFarAwayDoesNotJitter(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		ramp := rt.Paint(t, 4, 4, nil, func(x, y int) color.Color { return color.Gray{Y: uint8(x%2*200 + y*10)} })
		view := func(origin float32, pan float64) *image.RGBA {
			camera := scene.NewCamera(scene.NewContainer(rt.SpriteAt(ramp, origin, origin)), geom.R(0, 0, 64, 64))
			camera.SetZoom(8)
			camera.LookAt(float64(origin)+pan, float64(origin)+pan/2)
			return rt.Frame(t, r, camera)
		}
		for step := range 12 {
			rt.Same(t, view(1e6, float64(step)*0.011), view(0, float64(step)*0.011))
		}
	})
}

func TestGreyStaysGrey(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		grey := rt.RGB(0x808080)
		img := rt.Frame(t, b.Open(t, warren.Options{Background: grey}), scene.NewSprite(rt.Solid(t, 8, 8, grey)))
		if img.RGBAAt(4, 4) != grey || img.RGBAAt(20, 20) != grey {
			t.Errorf("the texel is %v and the background %v", img.RGBAAt(4, 4), img.RGBAAt(20, 20))
		}
	})
}

func TestAChangeOfResolutionKeepsTheLayout(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, stage := b.Open(t, warren.Options{}), rt.SpriteAt(rt.Solid(t, 32, 32, red), 32, 32)
		for _, scale := range []float32{2, 1, 1.25} {
			side := int(64 * scale)
			r.Resize(side, side, scale)
			img := rt.Frame(t, r, stage)
			rt.Pixel(t, img, side/2-1, side/2-1, black)
			rt.Pixel(t, img, side/2, side/2, red)
			rt.Pixel(t, img, side-1, side-1, red)
		}
		r.Resize(0, 0, 1)
		if stats := rt.Render(t, r, stage); stats.Passes != 0 {
			t.Errorf("a screen with no area took %d passes", stats.Passes)
		}
	})
}

func TestRenderingWithNoDisplay(t *testing.T) {
	cmd := exec.Command(os.Args[0], "-test.run=^TestGreyStaysGrey$", "-test.v")
	cmd.Env = append(os.Environ(), "DISPLAY=", "WAYLAND_DISPLAY=")
	if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS: TestGreyStaysGrey") {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestWhatCannotBeDrawnHarmsNoNeighbour(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		for i, spoil := range []func(*scene.Sprite){
			func(s *scene.Sprite) { s.SetPosition(nan, 0) },
			func(s *scene.Sprite) { s.SetRotation(inf) },
			func(s *scene.Sprite) { s.SetScale(inf, 1) },
			func(s *scene.Sprite) { s.SetAlpha(nan) },
			func(s *scene.Sprite) { s.Parent().SetSkew(nan, 0) },
			func(s *scene.Sprite) { s.Parent().SetRenderGroup(true); s.Parent().SetScale(1, nan) },
			func(s *scene.Sprite) { s.Texture().Source().Destroy() },
		} {
			t.Run(fmt.Sprint(i), func(t *testing.T) {
				victim, tex := scene.NewSprite(rt.Solid(t, 64, 64, red)), rt.Solid(t, 8, 8, green)
				before, after := rt.SpriteAt(tex, 0, 0), rt.SpriteAt(tex, 40, 40)
				want := rt.Frame(t, r, scene.NewContainer(before, after))
				stage := scene.NewContainer(before, scene.NewContainer(victim), after)
				rt.Pixel(t, rt.Frame(t, r, stage), 20, 20, red)
				spoil(victim)
				rt.Same(t, rt.Frame(t, r, stage), want)
			})
		}
	})
}

func TestStraightAlphaIsAppliedOnce(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Background: rt.RGB(0x000080)})
		tex := rt.Paint(t, 16, 8, &texture.Options{Alpha: texture.Straight}, func(x, _ int) color.Color { return color.NRGBA{255, 0, 255, uint8(x / 8 * 255)} })
		s := scene.NewSprite(tex)
		s.SetAlpha(0.5)
		s.SetBlendMode(blend.Screen)
		img := rt.Frame(t, r, s)
		rt.Pixel(t, img, 2, 2, rt.RGB(0x000080))
		rt.Pixel(t, img, 12, 2, rt.RGB(0x8000c0))
	})
}

func TestMipmapsAndWrapping(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		stripes := func(x, _ int) color.Color { return color.Gray{Y: uint8(x % 8 / 7 * 240)} }
		small := scene.NewSprite(rt.Paint(t, 256, 256, &texture.Options{Mipmaps: true}, stripes))
		small.SetScale(1.0/16, 1.0/16)
		rt.Pixel(t, rt.Frame(t, r, small), 8, 8, rt.RGB(0x1e1e1e))

		wrapped := scene.NewSprite(rt.Paint(t, 8, 8, &texture.Options{Wrap: texture.Repeat}, stripes))
		wrapped.SetScale(4, 4)
		rt.Pixel(t, rt.Frame(t, r, wrapped), 0, 8, rt.RGB(0x5a5a5a)) // 3/8 of the far edge
		if got := wrapped.ToLocal(mgl32.Vec2{4, 8}); got != (mgl32.Vec2{1, 2}) {
			t.Errorf("rendering changed the root's transform: %v", got)
		}
	})
}

func TestAnEdgeThroughPixelCentresFallsAsInPixiJS(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		img := rt.Frame(t, b.Open(t, warren.Options{}), rt.SpriteAt(rt.Solid(t, 20, 20, red), 10.5, 10.5))
		rt.Pixel(t, img, 10, 10, black)
		rt.Pixel(t, img, 10, 11, red)
		rt.Pixel(t, img, 29, 30, red)
		rt.Pixel(t, img, 30, 30, black)
	})
}
