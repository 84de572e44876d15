package pipes_test

import (
	"image/color"
	"math"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// rowGLSL lays four squares in a row, which slides down by a pixel a second.
const rowGLSL = `
float seconds(uvec2 clock) { return (float(clock.y) * 4294967296.0 + float(clock.x)) / 1e9; }

Quad generate(Seed s) {
	vec2 at = vec2(uintBitsToFloat(table(2).x) * float(s.index), round(seconds(s.clock)));
	return Quad(mat2(1.0), at, vec4(0, 0, 4, 4), vec4(1), s.index < 4 ? s.index % 2 : -1);
}`

type row struct {
	scene.Container
	content pipes.Generated
	step    float32
}

func (*row) ContentBounds() geom.Rect { return geom.R(0, 0, 64, 64) }
func (*row) DrawnBounds() geom.Rect   { return geom.R(0, 0, 64, 64) }

type rowPipe struct{}

func (rowPipe) Pack(r *row, out *pipes.Output) {
	table, _ := out.Generate(r.content)
	table.Set(2, [4]uint32{math.Float32bits(r.step)})
}

func init() { pipes.Register(func() pipes.Pipe[*row] { return rowPipe{} }) }

func TestGeneratedQuadsAreDrawnAsSpritesAre(t *testing.T) {
	generator, err := shaders.ParseGenerator(shaders.Source{Name: "row", GLSL: rowGLSL})
	rt.Must(t, err)
	textures := []*texture.Texture{
		rt.Solid(t, 4, 4, rt.RGB(0xff8000)),
		rt.Paint(t, 4, 4, &texture.Options{NoAtlas: true}, func(x, y int) color.Color { return color.RGBA{uint8(60 * x), uint8(60 * y), 200, 255} }),
	}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		rt.Must(t, r.WarmUp(nil, shaders.Variant{Slots: 1, Generator: generator}))
		shader, err := r.NewShader(shaders.Source{Name: "swap", GLSL: `struct Attributes { float by; };
			float seconds(float s) { return s; }
			vec4 shade(Fragment f) { return (sampleTexture(f.uv) * f.color * sampleExtra3(f.uv)).bgra * seconds(attributes.by); }`})
		rt.Must(t, err)
		for _, quads := range []int{5, 5000} {
			node := &row{content: pipes.Generated{Generator: generator, Quads: quads, Rows: 3, Textures: textures}, step: 5}
			scene.InitView(node)
			squares := scene.NewContainer()
			for i := range 4 {
				squares.AddChild(scene.NewSprite(textures[i%2]))
			}
			got, want, seconds := scene.NewContainer(node), scene.NewContainer(squares), float32(0)
			scene.OnAdvance(got, func(float32) {})
			both := func(edit func(*scene.Container)) func() {
				return func() {
					edit(node.Base())
					edit(squares)
				}
			}
			shade := func(n scene.Node) {
				n.Base().SetShader(shader)
				rt.Must(t, scene.SetAttributes(n, struct{ By float32 }{0.5}))
			}
			for _, edit := range []func(){
				func() {},
				func() { seconds = 9; scene.Advance(got, 9) },
				func() { node.step = 7; scene.Invalidate(node) },
				both(func(c *scene.Container) { c.SetPosition(3, 2) }),
				both(func(c *scene.Container) { c.SetScale(2, 3) }),
				both(func(c *scene.Container) { c.SetTintRGB(0x80ff40) }),
				both(func(c *scene.Container) { c.SetBlendMode(blend.Add) }),
				func() {
					shade(node)
					for square := range squares.Children() {
						shade(square)
					}
				},
			} {
				edit()
				for i := range 4 {
					squares.ChildAt(i).Base().SetPosition(node.step*float32(i), seconds)
				}
				rt.Same(t, rt.Frame(t, r, got), rt.Frame(t, r, want))
			}
		}
	})
}

func TestAFaultInAGeneratorNamesItsPlace(t *testing.T) {
	for source, words := range map[string]string{
		"float f() { return 1.0; }":                         "bad.glsl:1:1: there is no function Quad generate(Seed s)",
		"Quad generate(Seed s) {\n return 1; }":             "bad.glsl:2:",
		"Quad generate(Seed s) { discard; }":                "generate reaches discard",
		"struct Params { float a; };" + rowGLSL:             "has no Params",
		"Quad generate(Seed s) { sampleTexture(vec2(0)); }": "sampleTexture",
	} {
		_, err := shaders.ParseGenerator(shaders.Source{Name: "bad", GLSL: source})
		rt.ErrorSays(t, err, words)
	}
}
