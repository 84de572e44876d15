package warren_test

import (
	"errors"
	"io"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// lamp is a user's node, drawn by a user's pipe with a user's batcher.
type lamp struct {
	scene.Container
	batcher *batcher.Custom[lampAttributes]
	light   mgl32.Vec3
	broken  bool
}

type lampAttributes struct {
	Unused [4]float32
	Shift  mgl32.Vec2
	Light  mgl32.Vec3
}

func (*lamp) ContentBounds() geom.Rect { return geom.R(0, 0, 16, 8) }

type lampPipe struct{}

func (lampPipe) Pack(l *lamp, out *pipes.Output) {
	if l.broken {
		panic(io.ErrUnexpectedEOF)
	}
	l.batcher.Quad(&out.Packer, batcher.Paint{}, geom.R(0, 0, 8, 8), batcher.White, lampAttributes{Light: l.light})
	moved := lampAttributes{Shift: mgl32.Vec2{8, 0}, Light: mgl32.Vec3{1, 1, 1}}
	l.batcher.Mesh(&out.Packer, batcher.Paint{}, batcher.Mesh{
		Positions: []mgl32.Vec2{{0, 0}, {8, 0}, {0, 8}}, Indices: []uint32{0, 1, 2},
	}, batcher.White, []lampAttributes{moved, moved, moved})
}

func init() { pipes.Register(func() pipes.Pipe[*lamp] { return lampPipe{} }) }

func newLamps(t *testing.T, r *warren.Renderer, lights ...mgl32.Vec3) (*scene.Container, []*lamp) {
	shader, err := r.NewShader(shaders.Source{
		Name: "lamp",
		GLSL: `struct Attributes { vec4 unused; vec2 shift; vec3 light; };
			vec2 place(Vertex v) { return v.position + attributes.shift; }
			vec4 shade(Fragment f) { return vec4(attributes.light, 1.0) * f.color; }`,
		WGSL: `struct Attributes { unused: vec4f, shift: vec2f, light: vec3f }
			fn place(v: Vertex) -> vec2f { return v.position + attributes.shift; }
			fn shade(f: Fragment) -> vec4f { return vec4(attributes.light, 1.0) * f.color; }`,
	})
	rt.Must(t, err)
	if _, err := batcher.NewCustom[struct{ Light mgl32.Vec3 }](shader); err == nil {
		t.Error("attributes that do not match were accepted")
	}
	custom, err := batcher.NewCustom[lampAttributes](shader)
	rt.Must(t, err)
	stage, lamps := scene.NewContainer(), []*lamp(nil)
	for i, light := range lights {
		l := &lamp{batcher: custom, light: light}
		scene.InitView(l)
		l.SetPosition(0, float32(8*i))
		stage.AddChild(l)
		lamps = append(lamps, l)
	}
	return stage, lamps
}

func TestAUsersPipeAndBatcher(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		stage, lamps := newLamps(t, r, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{0, 1, 0})
		stage.AddChild(rt.SpriteAt(rt.Solid(t, 4, 4, blue), 40, 40))
		img := rt.Frame(t, r, stage)
		rt.Pixel(t, img, 4, 4, red)
		rt.Pixel(t, img, 4, 12, green)
		rt.Pixel(t, img, 9, 9, white)
		rt.Pixel(t, img, 42, 42, blue)

		lamps[1].light = mgl32.Vec3{0, 0, 1}
		scene.Invalidate(lamps[1])
		rt.Pixel(t, rt.Frame(t, r, stage), 4, 12, blue)
		if stats := r.Stats(); stats.DrawCalls != 2 || stats.IndexBytes != 0 {
			t.Errorf("%+v", stats)
		}
	})
}

func TestAPanicInAJobReachesRenderAndIsSurvived(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{Workers: 4})
	group, lamps := newLamps(t, r, mgl32.Vec3{})
	group.SetRenderGroup(true)
	stage, _ := crowd(texture.White(), 20000, 0)
	stage.AddChild(group)
	lamps[0].broken = true
	func() {
		defer func() {
			if err, _ := recover().(error); !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("the panic is %v", err)
			}
		}()
		rt.Render(t, r, stage)
	}()
	lamps[0].broken = false
	if stats := rt.Render(t, r, stage); stats.Quads != 20002 {
		t.Errorf("after the panic: %+v", stats)
	}
}
