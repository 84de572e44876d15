package emitter_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/emitter"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

var square = warren.Options{Width: 128, Height: 128}

func randomSettings(r *rand.Rand) emitter.Settings {
	number := func(least, most float32) float32 { return least + (most-least)*r.Float32() }
	maybe := func(least, most float32) float32 { return float32(r.IntN(2)) * number(least, most) }
	span := func(least, most float32) emitter.Range {
		low := number(least, most)
		return emitter.Range{low, number(low, most)}
	}
	s := emitter.Settings{
		Rate: number(10, 40), Duration: maybe(1.5, 3), WarmUp: maybe(0, 0.3), Seed: r.Uint32(), Space: emitter.Space(r.IntN(2)),
		Life: span(0.6, 1.5), Speed: span(-20, 60), Direction: number(-7, 7), Spread: maybe(0, 6), Outward: r.IntN(3) == 0,
		Gravity: mgl32.Vec2{maybe(-60, 60), maybe(-60, 60)}, Drag: maybe(0, 3),
		Size: span(0.7, 1.5), Rotation: span(-4, 4), Spin: span(-5, 5), Align: r.IntN(3) == 0,
		FrameRate: maybe(1, 9), RandomFrame: r.IntN(3) == 0,
	}
	if kind := emitter.ShapeKind(r.IntN(4)); kind != emitter.Point {
		s.Shape = emitter.Shape{Kind: kind, Width: number(1, 60), Height: maybe(1, 60), Hollow: min(1, maybe(0, 1.5))}
	}
	for range r.IntN(3) {
		b := emitter.Burst{Count: 1 + r.IntN(6), At: maybe(0, 1), Every: maybe(0.1, 0.6)}
		if b.Every > 0 {
			b.Times = r.IntN(4)
		}
		s.Bursts = append(s.Bursts, b)
	}
	for range r.IntN(6) {
		s.SizeOverLife, s.Colors = append(s.SizeOverLife, number(0.6, 1.5)), append(s.Colors, emitter.Color(r.IntN(1<<24)|0x808080))
	}
	for range r.IntN(6) {
		s.AlphaOverLife, s.ColorOverLife = append(s.AlphaOverLife, number(0.3, 1)), append(s.ColorOverLife, emitter.Color(r.IntN(1<<24)))
	}
	return s
}

func TestParticlesAreWhereTheModelPutsThem(t *testing.T) {
	frames := blobs(t)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		for seed := range uint64(40) {
			t.Run(fmt.Sprint(seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 1))
				settings, turn, scale := randomSettings(random), 6*random.Float32(), 0.8+random.Float32()/2
				m := model{settings, frames, func(time float64) geom.Affine {
					return geom.Translate(50+15*float32(time), 70-10*float32(time)).Mul(geom.Rotate(turn)).Mul(geom.Scale(scale, -scale))
				}}
				e := newEmitter(t, settings, frames...)
				stage, now := scene.NewContainer(e), 0.0
				e.SetTransform(m.at(0))
				for range 5 {
					dt := 0.05 + random.Float32()/3
					scene.Advance(stage, dt)
					now += float64(dt)
					e.SetTransform(m.at(now))
					want := m.sprites(now)
					alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, want))
					if e.Count() != want.ChildCount() {
						t.Fatalf("it counts %d particles, not %d", e.Count(), want.ChildCount())
					}
					bounds := e.DrawnBounds()
					for p := range want.Children() {
						own := e.Transform().Invert().Mul(p.Base().Transform()).Mul(p.Base().ChildAt(0).Base().Transform()).ApplyRect(geom.R(-6, -6, 12, 12))
						if own.X < bounds.X || own.Y < bounds.Y || own.Right() > bounds.Right() || own.Bottom() > bounds.Bottom() {
							t.Fatalf("a particle at %v is outside %v", own, bounds)
						}
					}
				}
			})
		}
	})
}

func TestThePictureIsTheSameAtAnyFrameRate(t *testing.T) {
	frames := blobs(t)
	settings := fountain
	settings.Space, settings.Bursts = emitter.World, []emitter.Burst{{Count: 9, Every: 0.5}}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		m := model{settings, frames, func(time float64) geom.Affine { return geom.Translate(50*float32(time), 64) }}
		for _, fps := range []int{1, 24, 60, 144, 1000} {
			e := newEmitter(t, settings, frames...)
			stage := scene.NewContainer(e)
			e.SetTransform(m.at(0))
			for i := range 2 * fps { // so a birth is due just as the last frame ends
				scene.Advance(stage, 1/float32(fps))
				e.SetTransform(m.at(float64(i+1) / float64(fps)))
			}
			alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, m.sprites(2)))
		}
	})
}

func TestParticlesAreExactAfterDays(t *testing.T) {
	frames := blobs(t)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		for _, space := range []emitter.Space{emitter.Local, emitter.World} {
			const days, later = 5 * 86400, 5*86400 + 0.375
			settings := fountain
			settings.Space = space
			m := model{settings, frames, func(time float64) geom.Affine { return geom.Translate(40+float32(80*max(time-days, 0)), 64) }}
			e := newEmitter(t, settings, frames...)
			stage := scene.NewContainer(e)
			e.SetTransform(m.at(0))
			rt.Render(t, r, stage)
			for range 5 {
				scene.Advance(stage, days/5)
			}
			alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, m.sprites(days)))
			scene.Advance(stage, later-days)
			e.SetTransform(m.at(later))
			alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, m.sprites(later)))
		}
	})
}

// A trail is the same whichever ancestor moves, whether before Advance or after it, through a camera, and
// whether or not it was in view meanwhile.
func TestATrailStaysInTheWorld(t *testing.T) {
	frames := blobs(t)
	settings := fountain
	settings.Space = emitter.World
	const far = 4096
	m := model{settings, frames, func(time float64) geom.Affine { return geom.Translate(-900+1000*float32(time), 64) }}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		want := rt.Frame(t, r, m.sprites(1.125))
		for name, build := range map[string]func(*emitter.Emitter) (stage, mover *scene.Container){
			"itself": func(e *emitter.Emitter) (stage, mover *scene.Container) { return scene.NewContainer(e), e.Base() },
			"a large parent": func(e *emitter.Emitter) (stage, mover *scene.Container) {
				mover = scene.NewContainer(e)
				for range 40 {
					mover.AddChild(scene.NewContainer())
				}
				return scene.NewContainer(mover), mover
			},
			"a render group": func(e *emitter.Emitter) (stage, mover *scene.Container) {
				mover = scene.NewContainer(scene.NewContainer(e))
				mover.SetRenderGroup(true)
				return scene.NewContainer(mover), mover
			},
			"under a camera": func(e *emitter.Emitter) (stage, mover *scene.Container) {
				mover = scene.NewContainer(e)
				e.SetX(far)
				camera := scene.NewCamera(scene.NewContainer(mover), geom.R(0, 0, 128, 128))
				camera.LookAt(far+64, 64)
				return scene.NewContainer(camera), mover
			},
			"in a scrolled container": func(e *emitter.Emitter) (stage, mover *scene.Container) {
				world := scene.NewContainer(e)
				e.SetWorld(world)
				world.SetX(-500)
				scene.OnAdvance(world, func(float32) { world.SetX(min(world.X()+20, 0)) })
				return scene.NewContainer(world), e.Base()
			},
		} {
			for _, movesFirst := range []bool{false, true} {
				t.Run(fmt.Sprint(name, movesFirst), func(t *testing.T) {
					stage, mover := build(newEmitter(t, settings, frames...))
					mover.SetTransform(m.at(0))
					rt.Render(t, r, stage)
					for i := range 36 {
						if movesFirst {
							mover.SetTransform(m.at(float64(i+1) / 32))
						}
						scene.Advance(stage, 1.0/32)
						mover.SetTransform(m.at(float64(i+1) / 32))
						rt.Render(t, r, stage)
					}
					alike(t, rt.Frame(t, r, stage), want) // the emitter itself has left the view
				})
			}
		}
	})
}

func TestATurningEmitterSweepsItsBirthsAround(t *testing.T) {
	frames := blobs(t)
	settings := emitter.Settings{Rate: 100, Space: emitter.World, Speed: emitter.Range{55, 55}}
	m := model{settings, frames, func(time float64) geom.Affine { return geom.Translate(64, 64).Mul(geom.Rotate(6 * float32(time))) }}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, e := b.Open(t, square), newEmitter(t, settings, frames...)
		stage := scene.NewContainer(e)
		e.SetPosition(64, 64)
		for i := range 80 {
			scene.Advance(stage, 1.0/64)
			e.SetRotation(6 * float32(i+1) / 64)
		}
		alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, m.sprites(80.0/64)))
	})
}

func TestAJumpLeavesNoStreak(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		for _, afterRender := range []bool{false, true} {
			e := newEmitter(t, emitter.Settings{Rate: 1000, Space: emitter.World, Size: emitter.Range{2, 2}})
			stage := scene.NewContainer(e)
			e.SetPosition(10, 10)
			scene.Advance(stage, 0.1)
			if afterRender {
				rt.Render(t, r, stage)
			}
			e.SetPosition(100, 100)
			e.Jump()
			scene.Advance(stage, 0.1)
			picture := rt.Frame(t, r, stage)
			rt.Pixel(t, picture, 10, 10, rt.RGB(0xffffff))
			rt.Pixel(t, picture, 100, 100, rt.RGB(0xffffff))
			if lit(picture) != 8 {
				t.Errorf("%d pixels are lit, not two squares", lit(picture))
			}
		}
	})
}

func TestBurstsStayWhereTheyWereAskedFor(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		for space, moved := range map[emitter.Space]int{emitter.Local: 30, emitter.World: 0} {
			e := newEmitter(t, emitter.Settings{Space: space, Size: emitter.Range{2, 2}, Speed: emitter.Range{20, 20}})
			e.SetPosition(10, 10)
			e.Burst(1) // before it has a world
			holder := scene.NewContainer(e)
			holder.SetPosition(5, 5)
			stage := scene.NewContainer(holder)
			e.BurstAt(3, 0, 40)
			scene.Advance(stage, 0.5)
			e.SetY(40)
			picture := rt.Frame(t, r, stage)
			rt.Pixel(t, picture, 25, 15+moved, rt.RGB(0xffffff))
			rt.Pixel(t, picture, 25, 55+moved, rt.RGB(0xffffff))
			if lit(picture) != 8 || e.Count() != 4 {
				t.Errorf("%d pixels are lit by %d particles", lit(picture), e.Count())
			}
		}
	})
}

func TestLiveParticlesKeepTheirSettings(t *testing.T) {
	frames := blobs(t)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, e := b.Open(t, square), newEmitter(t, fountain, frames...)
		stage := scene.NewContainer(e)
		e.SetPosition(40, 64)
		scene.Advance(stage, 1.01)
		before := rt.Frame(t, r, stage)
		dots := emitter.Settings{Rate: 10, Speed: emitter.Range{100, 100}, Life: emitter.Range{2, 2}, Space: emitter.World}
		rt.Must(t, e.SetSettings(dots))
		alike(t, rt.Frame(t, r, stage), before)

		// Six tenths of the wait for a birth were left, and are so at the new rate.
		scene.Advance(stage, 0.25)
		ended := fountain
		ended.Duration = 1.01
		want := model{ended, frames, still(40, 64)}.sprites(1.26)
		want.AddChild(model{dots, frames, still(40, 64)}.sprites(0.25 - 0.06))
		alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, want))
	})
}

func TestAnEmitterIsDrawnAsItsSpritesWouldBe(t *testing.T) {
	frames := blobs(t)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		shader, err := r.NewShader(shaders.Source{Name: "swap", GLSL: "vec4 shade(Fragment f) { return (sampleTexture(f.uv) * f.color).bgra; }"})
		rt.Must(t, err)
		for name, style := range map[string]func(*scene.Container){
			"added":    func(c *scene.Container) { c.SetBlendMode(blend.Add) },
			"screened": func(c *scene.Container) { c.SetBlendMode(blend.Screen) },
			"tinted":   func(c *scene.Container) { c.SetTintRGB(0x40ff80) },
			"faded":    func(c *scene.Container) { c.SetAlpha(0.6) },
			"masked":   func(c *scene.Container) { c.SetMask(rt.StencilRect(50, 30, 30, 30)) },
			"blurred":  func(c *scene.Container) { c.SetFilters(filters.NewBlur(3)) },
			"cached":   func(c *scene.Container) { c.CacheAsTexture(0) },
			"shaded": func(c *scene.Container) {
				var shade func(*scene.Container)
				shade = func(c *scene.Container) {
					c.SetShader(shader)
					for child := range c.Children() {
						shade(child.Base())
					}
				}
				shade(c)
			},
		} {
			t.Run(name, func(t *testing.T) {
				e := newEmitter(t, fountain, frames...)
				e.SetPosition(64, 64)
				picture := func(content *scene.Container, seconds float32) *image.RGBA {
					stage := scene.NewContainer(rt.Block(0, 0, 128, 60, rt.RGB(0x203040)), content)
					scene.Advance(stage, seconds)
					rt.Render(t, r, stage)
					style(content)
					return rt.Frame(t, r, stage)
				}
				alike(t, picture(scene.NewContainer(e), 2), picture(model{fountain, frames, still(64, 64)}.sprites(2), 0))
			})
		}
	})
}

func TestRoundedParticlesLieOnWholePixels(t *testing.T) {
	art := []*texture.Texture{rt.Paint(t, 3, 3, &texture.Options{Filter: texture.Nearest}, func(x, y int) color.Color {
		return color.RGBA{uint8(100 * x), uint8(100 * y), 255, 255}
	})}
	settings := fountain
	settings.Spin, settings.AlphaOverLife = emitter.Range{}, nil
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Width: 128, Height: 128, RoundPixels: true})
		for _, settings.Space = range []emitter.Space{emitter.Local, emitter.World} {
			e := newEmitter(t, settings, art...)
			stage := scene.NewContainer(e)
			e.SetPosition(64.3, 64.5)
			for i := range 8 {
				scene.Advance(stage, 0.25)
				rt.Same(t, rt.Frame(t, r, stage), rt.Frame(t, r, model{settings, art, still(64.3, 64.5)}.sprites(float64(i+1)/4)))
			}
		}
	})
}

func TestFramesMayComeFromSeveralSources(t *testing.T) {
	var frames []*texture.Texture
	for _, rgb := range []uint32{0xff0000, 0x00ff00, 0x0000ff} {
		frames = append(frames, rt.Paint(t, 4, 4, &texture.Options{NoAtlas: true}, func(int, int) color.Color { return rt.RGB(rgb) }))
	}
	settings := emitter.Settings{Rate: 32, Speed: emitter.Range{96, 96}} // so that they overlap
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, e := b.Open(t, warren.Options{Width: 128, Height: 128, MaxTextures: 2}), newEmitter(t, settings, frames...)
		stage := scene.NewContainer(e)
		e.SetPosition(8, 8)
		scene.Advance(stage, 2)
		alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, model{settings, frames, still(8, 8)}.sprites(2)))
		frames[1].Replace(rt.Solid(t, 8, 12, color.White))
		alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, model{settings, frames, still(8, 8)}.sprites(2)))
	})
}

func TestALargeEmitterIsDrawnAsASmallOne(t *testing.T) {
	frames := blobs(t)
	settings := emitter.Settings{Rate: 9000, Space: emitter.World, Shape: emitter.Shape{Kind: emitter.Rectangle, Width: 1500, Height: 1500}, Speed: emitter.Range{0, 30}}
	m := model{settings, frames, func(time float64) geom.Affine { return geom.Translate(100*float32(time), 64) }}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, e := b.Open(t, square), newEmitter(t, settings, frames...)
		stage := scene.NewContainer(e)
		e.SetTransform(m.at(0))
		for i := range 10 {
			scene.Advance(stage, 0.125)
			e.SetTransform(m.at(float64(i+1) / 8))
			rt.Render(t, r, stage)
		}
		alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, m.sprites(1.25)))
	})
}

func TestAnEmitterKeepsItsNodesTime(t *testing.T) {
	frames := blobs(t)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		for _, grouped := range []bool{false, true} {
			e := newEmitter(t, fountain, frames...)
			e.SetPosition(64, 64)
			part := scene.NewContainer(e)
			part.SetRenderGroup(grouped)
			stage, other := scene.NewContainer(part), scene.NewContainer()
			at := func(root scene.Node, seconds float64) {
				t.Helper()
				alike(t, rt.Frame(t, r, root), rt.Frame(t, r, model{fountain, frames, still(64, 64)}.sprites(seconds)))
			}
			scene.Advance(stage, 1)
			part.SetPaused(true)
			scene.Advance(stage, 0.3)
			at(stage, 1)
			part.SetPaused(false)
			part.SetTimeScale(0.25)
			scene.Advance(stage, 1)
			at(stage, 1.25)
			part.SetTimeScale(1)
			scene.Advance(part, 0.125)
			at(stage, 1.375)
			scene.Advance(other, 77)
			other.AddChild(part)
			scene.Advance(other, 0.125)
			at(other, 1.5)
		}
	})
}

func TestParticlesOutliveTheDevice(t *testing.T) {
	frames := blobs(t)
	settings := fountain
	settings.Space = emitter.World
	m := model{settings, frames, func(time float64) geom.Affine { return geom.Translate(50*float32(time), 64) }}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		faulty := adaptortest.NewFaulty(b())
		options := square
		options.Inline = true
		r, e := rt.Backend(func() adaptor.Adaptor { return faulty }).Open(t, options), newEmitter(t, settings, frames...)
		stage := scene.NewContainer(e)
		e.SetTransform(m.at(0))
		for i := range 8 {
			scene.Advance(stage, 0.25)
			e.SetTransform(m.at(float64(i+1) / 4))
			if i == 6 {
				faulty.FailAt(1, warren.ErrDeviceLost)
			}
			if err := r.Render(stage); errors.Is(err, warren.ErrDeviceLost) != (i == 6) {
				t.Fatalf("frame %d gives %v", i, err)
			}
		}
		alike(t, rt.Frame(t, r, stage), rt.Frame(t, r, m.sprites(2)))
	})
}

func TestEmittersShareADrawWithAllElse(t *testing.T) {
	frames := blobs(t)
	build := func(particles func(x float32) scene.Node) *scene.Container {
		stage := scene.NewContainer()
		for i := range 3 {
			x := float32(30 + 30*i)
			shape := scene.NewGraphics()
			shape.Circle(x, 50, 9).FillRGB(0x30a030, 1)
			playing := scene.NewAnimatedSprite(frames, 300*time.Millisecond)
			playing.SetPosition(x, 60)
			playing.Play()
			stage.AddChild(rt.Block(x-20, 40, 30, 30, rt.RGB(0x804020)), particles(x), shape, playing)
		}
		scene.Advance(stage, 2)
		return stage
	}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		rt.Must(t, r.WarmUp(nil, emitter.Variants(1)...))
		programs := rt.Render(t, r, scene.NewContainer()).Programs
		got := rt.Frame(t, r, build(func(x float32) scene.Node {
			e := newEmitter(t, fountain, frames...)
			e.SetPosition(x, 64)
			return e
		}))
		if stats := r.Stats(); stats.DrawCalls != 1 || stats.Programs != programs {
			t.Errorf("%d draws, and %d programs that were not warmed up", stats.DrawCalls, stats.Programs-programs)
		}
		alike(t, got, rt.Frame(t, r, build(func(x float32) scene.Node { return model{fountain, frames, still(x, 64)}.sprites(2) })))
	})
}

func TestParticlesAreLitAsSpritesAre(t *testing.T) {
	frames := blobs(t)
	normals := rt.Paint(t, 36, 12, nil, func(x, y int) color.Color { return color.RGBA{uint8(40 + 15*(x%12)), uint8(40 + 15*y), 220, 255} })
	rt.Must(t, frames[0].Source().SetNormalMap(normals.Source()))
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, square)
		for _, unlit := range []bool{false, true} {
			picture := func(content scene.Node) *image.RGBA {
				lamp := lights.NewPoint(90, color.White)
				lamp.SetPosition(30, 40)
				stage := scene.NewContainer(lights.NewLit(rt.Block(0, 0, 128, 60, rt.RGB(0x405060)), content, lamp))
				scene.Advance(stage, 2)
				rt.Render(t, r, stage)
				lights.SetUnlit(content, unlit)
				return rt.Frame(t, r, stage)
			}
			e := newEmitter(t, fountain, frames...)
			e.SetPosition(64, 64)
			alike(t, picture(e), picture(model{fountain, frames, still(64, 64)}.sprites(2)))
		}
	})
}
