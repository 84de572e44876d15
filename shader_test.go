package warren_test

import (
	"errors"
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

func TestUsersShaders(t *testing.T) {
	rt.WithOneRenderer(t, map[string]func(*testing.T, *warren.Renderer){
		"everywhere": testShaderEverywhere, "placing": testShaderPlaces, "errors": testShaderErrors,
	})
}

func testShaderEverywhere(t *testing.T, r *warren.Renderer) {
	shader, err := r.NewShader(shaders.Source{
		Name: "mix",
		GLSL: `struct Params { float gain; vec3 lift; };
			vec4 shade(Fragment f) { return sampleTexture(f.uv) * f.color * sampleExtra0(f.uv) * params.gain + vec4(params.lift, 0.0); }`,
		WGSL: `struct Params { gain: f32, lift: vec3f }
			fn shade(f: Fragment) -> vec4f { return sampleTexture(f.uv) * f.color * sampleExtra0(f.uv) * params.gain + vec4(params.lift, 0.0); }`,
	})
	rt.Must(t, err)
	type params struct {
		Gain float32
		Lift mgl32.Vec3
	}
	rt.Must(t, shaders.SetParams(shader, params{1, mgl32.Vec3{0, 0, 0.25}}))
	rt.ErrorSays(t, shaders.SetParams(shader, struct{ Gain, Lift float32 }{}), "Lift")
	shader.SetExtra(0, rt.Paint(t, 1, 2, &texture.Options{Filter: texture.Nearest}, func(_, y int) color.Color { return []color.RGBA{red, green}[y] }))

	yellow := rt.RGB(0xffff00)
	sprite, twin, filtered := rt.Block(0, 0, 16, 64, yellow), rt.Block(16, 0, 16, 64, yellow), rt.Block(48, 0, 16, 64, yellow)
	mesh := scene.NewMeshPlane(rt.Solid(t, 16, 64, yellow), 2, 2)
	mesh.SetPosition(32, 0)
	for _, node := range []scene.Node{sprite, twin, mesh} {
		node.Base().SetShader(shader)
	}
	filtered.SetFilters(filters.NewCustom(shader))
	stage := scene.NewContainer(sprite, twin, mesh, filtered)
	check := func(root scene.Node, top, bottom uint32) {
		t.Helper()
		img := rt.Frame(t, r, root)
		for x := 8; x < 64; x += 16 {
			rt.Pixel(t, img, x, 8, rt.RGB(top))
			rt.Pixel(t, img, x, 56, rt.RGB(bottom))
		}
	}
	check(stage, 0xff0040, 0x00ff40)
	if r.Stats().DrawCalls != 3 {
		t.Errorf("%d draws, want one for the three nodes that share the shader and two for the filter", r.Stats().DrawCalls)
	}
	rt.Must(t, shaders.SetParams(shader, params{Gain: 0.5}))
	check(stage, 0x800000, 0x008000)

	post := &warren.Pass{
		Setup:   func(s *warren.PassSetup) { s.Read(warren.Screen) },
		Execute: func(c *warren.PassContext) error { return c.Shade(shader, blend.None, warren.Screen) },
	}
	r.AddPass(post)
	defer r.RemovePass(post)
	check(rt.Block(0, 0, 64, 64, yellow), 0x800000, 0x008000)
}

func testShaderPlaces(t *testing.T, r *warren.Renderer) {
	shader, err := r.NewShader(shaders.Source{
		GLSL: `vec2 place(Vertex v) { return v.position + vec2(200.0 + 16.0 * v.uv.x, 0.0); }
			vec4 shade(Fragment f) { return vec4(f.position / 64.0, 0.0, 1.0); }`,
		WGSL: `fn place(v: Vertex) -> vec2f { return v.position + vec2(200.0 + 16.0 * v.uv.x, 0.0); }
			fn shade(f: Fragment) -> vec4f { return vec4(f.position / 64.0, 0.0, 1.0); }`,
	})
	rt.Must(t, err)
	offScreen := rt.Block(-200, 0, 16, 32, white)
	offScreen.SetShader(shader)
	img := rt.Frame(t, r, scene.NewContainer(offScreen))
	rt.Pixel(t, img, 31, 15, rt.RGB(0x7e3e00))
	rt.Pixel(t, img, 32, 15, black)
}

func testShaderErrors(t *testing.T, r *warren.Renderer) {
	_, err := r.NewShader(shaders.Source{Name: "art/wave", GLSL: "/* one\ntwo */\nvec4 shade(Fragment f) {\n\treturn missing;\n}"})
	want := shaders.Error{File: "art/wave.glsl", Line: 4, Column: 9, Log: "missing is not declared"}
	if fault, ok := errors.AsType[*shaders.Error](err); !ok || *fault != want {
		t.Errorf("the error is %v", err)
	}
	_, err = r.NewShader(shaders.Source{Name: "art/wave", WGSL: "/* one\ntwo */\nfn shade(f: Fragment) -> vec4f {\n\treturn missing;\n}"})
	if r.Info().Dialect == adaptor.WGSL {
		rt.ErrorSays(t, err, "art/wave.wgsl:4:9")
		rt.ErrorSays(t, err, "missing")
	} else {
		rt.ErrorSays(t, err, "this back end needs art/wave.glsl")
	}
	rt.Pixel(t, rt.Frame(t, r, rt.Block(0, 0, 8, 8, green)), 1, 1, green)
}
