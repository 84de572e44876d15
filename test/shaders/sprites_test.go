package shaders_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/texture"
)

func newShader(t *testing.T, r *warren.Renderer, source string) *shaders.Shader {
	t.Helper()
	shader, err := r.NewShader(shaders.Source{Name: "test", GLSL: source})
	rt.Must(t, err)
	return shader
}

func square(x, y, size float32, shader *shaders.Shader) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetSize(size, size)
	s.SetShader(shader)
	return s
}

const painted = "struct Attributes { float red; vec2 rest; };\nvec4 shade(Fragment f) { return vec4(attributes.red, attributes.rest, 1.0); }"

type paint struct {
	Red  float32
	Rest mgl32.Vec2
}

// everyKind returns nodes that each cover the pixel 8, 8. The large ones take draws of their own.
func everyKind(t *testing.T) map[string]scene.Node {
	tex := rt.Solid(t, 32, 32, color.White)
	animated := scene.NewAnimatedSprite([]*texture.Texture{tex, tex})
	animated.Play()
	shape := scene.NewGraphics()
	shape.Circle(8, 8, 7).FillRGB(0xffffff, 1)
	particles := func(n int) scene.Node {
		all := make([]scene.Particle, n)
		for i := range all {
			all[i] = scene.NewParticle(tex, 0, 0)
		}
		return scene.NewParticleContainer(all...)
	}
	tiles := scene.NewTileLayer(scene.TileGrid{Width: 32, Height: 32}, scene.Tile{Texture: tex})
	tiles.SetCell(0, 0, 1)
	label := text.NewText("M", text.Style{FontSize: 24})
	label.SetPosition(0, -6)
	return map[string]scene.Node{
		"sprite": scene.NewSprite(tex), "animated": animated, "tiling": scene.NewTilingSprite(tex), "nine-slice": scene.NewNineSliceSprite(tex),
		"mesh": scene.NewMeshPlane(tex, 2, 2), "large mesh": scene.NewMeshPlane(tex, 64, 64), "graphics": shape, "text": label,
		"particles": particles(2), "many particles": particles(600), "tiles": tiles,
	}
}

func TestEveryKindOfNodeCarriesAttributes(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		shader, twin := newShader(t, r, painted), newShader(t, r, painted)
		other := newShader(t, r, "struct Attributes { float blue; };\nvec4 shade(Fragment f) { return vec4(1.0, 1.0, attributes.blue, 1.0); }")
		for name, node := range everyKind(t) {
			t.Run(name, func(t *testing.T) {
				stage := scene.NewContainer(node)
				shows := func(rgb uint32) {
					t.Helper()
					rt.Pixel(t, rt.Frame(t, r, stage), 8, 8, rt.RGB(rgb))
				}
				node.Base().SetShader(shader)
				rt.Must(t, scene.SetAttributes(node, paint{1, mgl32.Vec2{0, 0.5}}))
				shows(0xff0080)
				rt.Must(t, scene.SetAttributes(node, paint{0, mgl32.Vec2{1, 0}}))
				shows(0x00ff00)
				node.Base().SetShader(nil)
				node.Base().SetShader(twin)
				shows(0x00ff00)
				node.Base().SetShader(other)
				shows(0xffff00)
			})
		}
	})
}

func TestTenThousandSpritesThatDifferAreOneDraw(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Width: 100, Height: 100})
		shader, stage := newShader(t, r, painted), scene.NewContainer()
		var last *scene.Sprite
		for i := range 10000 {
			last = square(float32(i%100), float32(i/100), 1, shader)
			rt.Must(t, scene.SetAttributes(last, paint{float32(i%100) / 255, mgl32.Vec2{float32(i/100) / 255, 0}}))
			stage.AddChild(last)
		}
		img := rt.Frame(t, r, stage)
		if draws := r.Stats().DrawCalls; draws != 1 {
			t.Errorf("%d draws", draws)
		}
		for i := 0; i < 10000; i += 37 {
			rt.Pixel(t, img, i%100, i/100, color.RGBA{uint8(i % 100), uint8(i / 100), 0, 255})
		}
		red := float32(0)
		allocations := testing.AllocsPerRun(10, func() {
			red += 0.01
			rt.Must(t, scene.SetAttributes(last, paint{Red: red}))
		})
		stats := rt.Render(t, r, stage)
		if allocations != 0 || stats.UploadBytes() > 4096 {
			t.Errorf("one change made %v allocations, and uploaded %d bytes", allocations, stats.UploadBytes())
		}
		got, err := scene.Attributes[paint](last)
		if err != nil || got.Red != red {
			t.Errorf("got %v and %v", got, err)
		}
		for says, err := range map[string]error{
			"needs its shader": scene.SetAttributes(stage, paint{}),
			"Attributes":       scene.SetAttributes(last, struct{ Red float64 }{}),
		} {
			if err == nil || !strings.Contains(err.Error(), says) {
				t.Errorf("got %v, want %q", err, says)
			}
		}
	})
}

func TestShadersReadTheClock(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		const shade = "vec4 shade(Fragment f) { return vec4(f.time, 0.0, 0.0, 1.0); }"
		shader := newShader(t, r, shade)
		moved := square(0, 0, 8, newShader(t, r, shade+"vec2 place(Vertex v) { return v.position + vec2(64.0 * v.time, 0.0); }"))
		filtered := square(0, 16, 8, nil)
		filtered.SetFilters(filters.NewCustom(shader))
		stage := scene.NewContainer(moved, filtered)
		scene.Advance(stage, 0.25)
		stage.AddChild(scene.NewCamera(scene.NewContainer(square(-99, -99, 200, shader)), geom.R(32, 32, 8, 8)))
		for _, step := range []struct {
			x   int
			rgb uint32
		}{{20, 0x400000}, {36, 0x800000}} {
			img := rt.Frame(t, r, stage)
			for _, at := range []image.Point{{step.x, 4}, {4, 20}, {36, 36}} {
				rt.Pixel(t, img, at.X, at.Y, rt.RGB(step.rgb))
			}
			scene.Advance(stage, 0.25)
		}
		r.AddPass(&warren.Pass{
			Setup:   func(s *warren.PassSetup) { s.Read(warren.Screen) },
			Execute: func(c *warren.PassContext) error { return c.Shade(shader, blend.None, warren.Screen) },
		})
		rt.Pixel(t, rt.Frame(t, r, stage), 60, 60, rt.RGB(0xbf0000))
	})
}

func TestShadersKnowTheirPlaceInTheWorld(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Width: 32, Height: 32, Resolution: 2})
		shader := newShader(t, r, "vec4 shade(Fragment f) { return vec4((f.world - 1000.0) / 32.0, 0.0, 1.0); }")
		for name, arrange := range map[string]func(holder *scene.Container, s *scene.Sprite){
			"plain":          func(*scene.Container, *scene.Sprite) {},
			"render group":   func(holder *scene.Container, _ *scene.Sprite) { holder.SetRenderGroup(true) },
			"under a filter": func(holder *scene.Container, _ *scene.Sprite) { holder.SetFilters(filters.NewAlpha(1)) },
			"cached":         func(holder *scene.Container, _ *scene.Sprite) { holder.CacheAsTexture(0) },
			"as a filter": func(_ *scene.Container, s *scene.Sprite) {
				s.SetShader(nil)
				s.SetFilters(filters.NewCustom(shader), filters.NewAlpha(1))
			},
		} {
			t.Run(name, func(t *testing.T) {
				sprite := square(-4, -2, 40, shader)
				holder := scene.NewContainer(sprite)
				holder.SetPosition(1000, 998)
				arrange(holder, sprite)
				world := scene.NewContainer(holder)
				camera := scene.NewCamera(world, geom.R(0, 0, 32, 32))
				camera.LookAt(1016, 1014)
				camera.SetZoom(2)
				camera.SetRoll(0.5)
				check := func(root scene.Node, toWorld func(mgl32.Vec2) mgl32.Vec2) {
					t.Helper()
					img := rt.Frame(t, r, root)
					for _, at := range []image.Point{{10, 50}, {40, 12}} {
						want := toWorld(mgl32.Vec2{float32(at.X) + 0.5, float32(at.Y) + 0.5}.Mul(0.5)).Sub(mgl32.Vec2{1000, 1000}).Mul(255.0 / 32)
						rt.Pixel(t, img, at.X, at.Y, color.RGBA{uint8(want[0] + 0.5), uint8(want[1] + 0.5), 0, 255})
					}
				}
				check(scene.NewContainer(camera), camera.ToWorld)
				camera.SetWorld(nil)
				world.SetPosition(-1002, -1001) // a game that scrolls by moving its stage
				check(world, func(p mgl32.Vec2) mgl32.Vec2 { return p.Add(mgl32.Vec2{1002, 1001}) })
			})
		}
	})
}

func TestShadersKnowTheirPlaceInTheUntrimmedFrame(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		shader := newShader(t, r, "vec4 shade(Fragment f) { return vec4(f.untrimmed, 0.0, 1.0); }")
		sheet := rt.Solid(t, 64, 64, color.White)
		cut := func(frame texture.Frame) *texture.Texture {
			frame.Size = mgl32.Vec2{64, 32}
			tex, err := sheet.Source().Cut(frame)
			rt.Must(t, err)
			return tex
		}
		upright := cut(texture.Frame{Rect: geom.R(5, 5, 20, 10), Trim: geom.R(30, 12, 20, 10)})
		turned := cut(texture.Frame{Rect: geom.R(0, 20, 16, 40), Trim: geom.R(8, 4, 40, 16), Rotation: texture.Clockwise})
		sprite, mesh, filtered := scene.NewSprite(upright), scene.NewMeshPlane(upright, 2, 2), scene.NewSprite(rt.Solid(t, 64, 32, color.White))
		sprite.SetShader(shader)
		mesh.SetShader(shader)
		filtered.SetFilters(filters.NewCustom(shader))
		stages := []*scene.Container{scene.NewContainer(sprite), scene.NewContainer(mesh), scene.NewContainer(filtered)}
		for range 2 {
			for _, stage := range stages {
				rt.Pixel(t, rt.Frame(t, r, stage), 40, 14, color.RGBA{161, 116, 0, 255}) // 40.5 of 64, and 14.5 of 32
			}
			sprite.SetTexture(turned)
			mesh.SetTexture(turned)
		}
	})
}

// With the batch program's own, these are all the varyings that WebGL promises.
func TestTheMostAttributesReachBothStages(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		sprite := square(0, 0, 8, newShader(t, r, `struct Attributes { vec4 a, b, c, d, e, f, g, h; };
			vec2 place(Vertex v) { return v.position + attributes.a.xy; }
			vec4 shade(Fragment f) {
				Attributes all = attributes;
				return (all.a + all.b + all.c + all.d + all.e + all.f + all.g) * (f.untrimmed.x + f.world.x) * all.g.w + all.h;
			}`))
		rt.Must(t, scene.SetAttributes(sprite, struct{ A, B, C, D, E, F, G, H mgl32.Vec4 }{A: mgl32.Vec4{16}, H: mgl32.Vec4{0, 1, 0.5, 1}}))
		stage := scene.NewContainer(sprite)
		rt.Pixel(t, rt.Frame(t, r, stage), 20, 4, rt.RGB(0x00ff80))
		sprite.SetFlash(rt.RGB(0xff0000)) // both are bits of the quad's record, which is not its last
		sprite.SetRoundPixels(true)
		rt.Pixel(t, rt.Frame(t, r, stage), 20, 4, rt.RGB(0xffff80))
	})
}
