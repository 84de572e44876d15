package lightpass_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lightpass"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

type lightFunc func(*lightpass.Pass) error

func (f lightFunc) Light(pass *lightpass.Pass) error { return f(pass) }

func parse(t *testing.T, glsl string) *shaders.Shader {
	program, err := shaders.Parse(shaders.Source{Name: "own", GLSL: glsl})
	rt.Must(t, err)
	return program.NewShader()
}

// squares lights 8 pixels square at each point of its data, as much as its extra texture says.
const squares = `struct Attributes { vec3 amount; };
vec2 place(Vertex v) {
	vec4 square = readData(int(v.position.x));
	attributes.amount = vec3(square.zw, 0.0);
	return square.xy + 8.0 * v.uv;
}
vec4 shade(Fragment f) { return vec4(1.0 - pow(vec3(127.0 / 255.0), attributes.amount * sampleExtra0(f.uv).rgb), 0.0); }`

func TestALightingOfAGamesOwn(t *testing.T) {
	shader := parse(t, squares)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		lamp := scene.NewContainer()
		lamp.SetPosition(10, 4)
		lightpass.InitPart(lamp)
		floor := scene.NewSprite(rt.Solid(t, 64, 64, color.White))
		floor.AddChild(lamp)
		floor.SetScale(2, 2)
		lightpass.Set(floor, lightFunc(func(pass *lightpass.Pass) error {
			light := pass.Light(mgl32.Vec3{0, 0, 0.5})
			for part := range pass.Parts {
				m := part.Transform(mgl32.Vec2{})
				for _, data := range [][]mgl32.Vec4{{{m.TX, m.TY, 0.5, 0}, {40, 40, 0, 1}}, {{m.TX + 4, m.TY, 0.5, 0}}} {
					rt.Must(t, pass.Draw(light, lightpass.Quads{Shader: shader, Count: len(data), Data: data, Blend: blend.Screen}))
				}
			}
			return nil
		}))
		r := b.Open(t, warren.Options{})
		img := rt.Frame(t, r, floor)
		for at, want := range map[image.Point]uint32{{21, 9}: 0x800080, {25, 9}: 0xff0080, {44, 44}: 0x00ff80, {21, 17}: 0x000080} {
			rt.Pixel(t, img, at.X, at.Y, rt.RGB(want))
		}
		lightpass.Set(floor, nil)
		rt.Pixel(t, rt.Frame(t, r, floor), 21, 9, rt.RGB(0xffffff))
	})
}

func TestBadDrawsAreNamed(t *testing.T) {
	good := parse(t, squares)
	late := parse(t, `vec2 place(Vertex v) { return v.uv; } vec4 shade(Fragment f) { return readData(0); }`)
	r, _ := rt.Record(t, warren.Options{})
	for want, draw := range map[string]lightFunc{
		"readData": func(p *lightpass.Pass) error {
			return p.Draw(p.Light(mgl32.Vec3{}), lightpass.Quads{Shader: late, Count: 1})
		},
		"drawn into": func(p *lightpass.Pass) error { return p.Draw(0, lightpass.Quads{Shader: good, Count: 1}) },
		"limit": func(p *lightpass.Pass) error {
			return p.Draw(p.Light(mgl32.Vec3{}), lightpass.Quads{Shader: good, Count: lightpass.MaxQuads + 1})
		},
		"pixels a side": func(p *lightpass.Pass) error {
			return p.Draw(p.Temporary("huge", image.Pt(1<<20, 1)), lightpass.Quads{Shader: good, Count: 1})
		},
		"has not been drawn": func(p *lightpass.Pass) error {
			quads := lightpass.Quads{Shader: good, Count: 1}
			quads.Images[0] = p.Temporary("blank", image.Pt(1, 1))
			return p.Draw(p.Light(mgl32.Vec3{}), quads)
		},
	} {
		node := scene.NewContainer()
		lightpass.Set(node, draw)
		if err := r.Render(node); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
