// Package shaders_test runs translated shaders on the real drivers, and in browsers.
package shaders_test

import (
	"embed"
	"io/fs"
	"path"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

//go:embed testdata
var testdata embed.FS

// checks comes before a source that has a function test. The pixel is white unless a check fails, and then
// has the check's line. I and F hide a number from the compiler, unless FOLDED is defined.
const checks = `
int failed = 0;
Fragment fragment;
#ifdef FOLDED
#define I(x) (x)
#define F(x) (x)
#else
#define I(x) ((x) + params.zero)
#define F(x) ((x) + float(params.zero))
#endif
#define CHECK(holds) { if (!(holds) && failed == 0) failed = __LINE__; }
#define NEAR(got, want) CHECK(distance(got, want) < 0.002)
void test();
vec4 shade(Fragment f) {
    fragment = f;
    test();
    return failed == 0 ? vec4(1.0) : vec4(failed / 256, failed % 256, 0, 255) / 255.0;
}
#line 1
`

// runChecks draws a source's checks, after declarations that have struct Params.
func runChecks[P any](t *testing.T, r *warren.Renderer, declarations, source string, params P) {
	t.Helper()
	shader, err := r.NewShader(shaders.Source{Name: "checks", GLSL: declarations + checks + source})
	rt.Must(t, err)
	rt.Must(t, shaders.SetParams(shader, params))
	sprite := scene.NewSprite(texture.White())
	sprite.SetSize(4, 4)
	sprite.SetShader(shader)
	got := rt.Frame(t, r, scene.NewContainer(sprite)).RGBAAt(1, 1)
	if got != rt.RGB(0xffffff) {
		t.Errorf("the check on line %d fails (0 if nothing was drawn)", 256*int(got.R)+int(got.G))
	}
}

const zeroParams = "struct Params { int zero; };\n"

func TestTheLanguage(t *testing.T) {
	files, err := fs.Glob(testdata, "testdata/language/*.glsl")
	rt.Must(t, err)
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		for _, file := range files {
			source, err := testdata.ReadFile(file)
			rt.Must(t, err)
			for name, macro := range map[string]string{"folded": "#define FOLDED\n", "computed": ""} {
				t.Run(path.Base(file)+"/"+name, func(t *testing.T) {
					runChecks(t, r, macro+zeroParams, string(source), struct{ Zero int32 }{})
				})
			}
		}
	})
}

func TestParamsOfEveryType(t *testing.T) {
	const declarations = `const int N = 1 + 2;
		struct Params {
			int zero; bool on; bvec3 flags; float weights[N]; uint mask; vec2 points[2]; mat2 turn; ivec2 cell;
			vec3 colors[2]; float after; bool switches[2]; mat2 turns[2]; mat3x2 affine; mat2x3 tall; int one[1]; uvec4 last;
		};`
	const source = `float sum(float w[N]) { return w[0] + w[1] + w[2]; }
		void test() {
			CHECK(params.on && params.flags == bvec3(true, false, true) && params.mask == 0x80000001u && params.cell == ivec2(-1, 2));
			int i = I(1);
			CHECK(params.weights[i++] == 2.0 && params.weights[i] == 3.0 && sum(params.weights) == 6.0 && params.weights.length() == 3);
			CHECK(params.points[I(1)].y == 7.0 && params.turn == mat2(1, 2, 3, 4) && params.turn[I(1)].x == 3.0);
			CHECK(params.colors[I(1)] == vec3(4, 5, 6) && params.after == 9.0 && !params.switches[0] && params.switches[I(1)]);
			CHECK(params.turns[I(1)] == mat2(5, 6, 7, 8) && params.affine * vec3(1) == vec2(9, 12) && params.tall[1].z == 6.0);
			Params all = params;
			CHECK(all.one[0] == 11 && all.last.w == 12u && all.turns[1][1].y == 8.0 && all == params);
		}`
	params := struct {
		Zero     int32
		On       bool
		Flags    [3]bool
		Weights  [3]float32
		Mask     uint32
		Points   [2]mgl32.Vec2
		Turn     mgl32.Mat2
		Cell     [2]int32
		Colors   [2]mgl32.Vec3
		After    float32
		Switches [2]bool
		Turns    [2]mgl32.Mat2
		Affine   [6]float32
		Tall     [6]float32
		One      [1]int32
		Last     [4]uint32
	}{
		0, true, [3]bool{true, false, true}, [3]float32{1, 2, 3}, 0x80000001, [2]mgl32.Vec2{1: {6, 7}}, mgl32.Mat2{1, 2, 3, 4}, [2]int32{-1, 2},
		[2]mgl32.Vec3{1: {4, 5, 6}}, 9, [2]bool{1: true}, [2]mgl32.Mat2{1: {5, 6, 7, 8}}, [6]float32{1, 2, 3, 4, 5, 6}, [6]float32{5: 6},
		[1]int32{11}, [4]uint32{3: 12},
	}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		runChecks(t, b.Open(t, warren.Options{}), declarations, source, params)
	})
}
