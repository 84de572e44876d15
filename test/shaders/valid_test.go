//go:build !js

package shaders_test

import (
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/internal/testkit/need"
	"github.com/warren2d/warren/internal/testkit/random"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/internal/wgpu"
	"github.com/warren2d/warren/shaders"
)

var (
	rounds = flag.Int("rounds", 2, "how many rounds of random sources to check the translations of")
	keep   = flag.String("keep", "", "a `folder` to keep those translations in, for other compilers")
)

// validator gives translations to wgpu-native and to glslang.
type validator struct {
	device *wgpu.Device
	dir    string
	count  int
}

func newValidator(t testing.TB) *validator {
	need.Program(t, "glslangValidator")
	device, err := wgpu.Open(wgpu.Config{})
	need.Present(t, err)
	t.Cleanup(func() { device.Close() })
	if *keep != "" {
		return &validator{device: device, dir: *keep}
	}
	return &validator{device: device, dir: t.TempDir()}
}

// check fails the test if the source is accepted and a translation is not.
func (v *validator) check(t testing.TB, source string) (accepted bool) {
	t.Helper()
	program, err := shaders.Parse(shaders.Source{Name: "random", GLSL: source})
	if err != nil {
		return false
	}
	v.count++
	write := func(extension, text string) string {
		name := filepath.Join(v.dir, fmt.Sprintf("%s-%d.%s", filepath.Base(t.Name()), v.count, extension))
		rt.Must(t, os.WriteFile(name, []byte(text), 0o644))
		return name
	}
	write("glsl", source)
	for _, d := range []adaptor.Dialect{adaptor.WGSL, adaptor.GLSLES300, adaptor.GLSL410} {
		desc, err := (*shading.Program)(program).Expand(d, shaders.Variant{Slots: 1, Rich: true})
		rt.Must(t, err)
		var log []byte
		if d == adaptor.WGSL {
			write("wgsl", desc.Module)
			var module wgpu.ShaderModule
			module, err = v.device.CreateShaderModule("random", desc.Module)
			wgpu.Release(v.device, &module)
		} else {
			log, err = exec.Command("glslangValidator", "-l", write(d.String()+".vert", desc.Vertex), write(d.String()+".frag", desc.Fragment)).CombinedOutput()
		}
		if err != nil {
			t.Fatalf("%v of source %d: %v\n%s\n%s", d, v.count, err, log, source)
		}
	}
	return true
}

const (
	operands = `struct Params { bool b; float w[2]; mat2 m; bvec2 bs[2]; };
		struct S { vec2 v; float a[2]; };
		const S K = S(vec2(0.0, 1e39), float[](1.0, -1.0));
		float f; int i; uint u; bool b; vec2 v2; vec3 v3; vec4 v4; ivec2 i2; uvec3 u3; bvec2 b2; mat2 m2; mat3x2 m32; mat4 m4; S s; double d;
		float change(inout float x) { return x++; }
		vec4 shade(Fragment given) {`
	leaves = `f f f i i u b v2 v2 v3 v4 i2 u3 b2 m2 m32 m4 s K d params params.b params.w params.m params.bs
		0.0 1.0 2.0 (-1.0) 3e38 1e-40 0 1 (-1) 33 0x80000000 0u 4294967295u true false vec2(0) ivec2(0,1) vec3(-2) mat2(0)`
	forms = `(@+@) (@-@) (@*@) (@/@) (@%@) (@<<@) (@>>@) (@&@) (@|@) (@^@) (@<@) (@>=@) (@==@) (@!=@) (@&&@) (@||@) (@^^@) (@,@) (@?@:@)
		(@=@) (@+=@) (@*=@) (@/=@) (@<<=@) (@%=@) (@++) (--@) (-@) (+@) (!@) (~@) @[@] @[@] @.x @.yx @.xxy @.v @.a @.w @.length() change(@) S(@,@) float[](@,@)`
	calls = `float int uint bool vec2 vec3 vec4 ivec2 uvec3 bvec2 mat2 mat3x2 mat3 dvec2 dmat2 radians sin tan asin atan acosh atanh pow exp log sqrt
		inversesqrt abs sign floor round fract mod modf min max clamp mix step smoothstep isnan floatBitsToInt uintBitsToFloat packHalf2x16
		unpackSnorm2x16 length distance dot cross normalize faceforward reflect refract matrixCompMult outerProduct transpose determinant inverse
		lessThan equal any all not dFdx fwidth sampleTexture fma ldexp frexp bitCount findMSB bitfieldExtract`
)

// Expressions are put together blindly. Those that the compiler takes become operands of later ones.
func TestAcceptedExpressionsAreValid(t *testing.T) {
	v := newValidator(t)
	random.Check(t, *rounds, func(rng random.Source) {
		simple := strings.Fields(leaves)
		pool := slices.Clone(simple)
		var body strings.Builder
		for range 2500 {
			form := random.Pick(rng, strings.Fields(forms)...)
			if rng.OneIn(2) {
				form = random.Pick(rng, strings.Fields(calls)...) + "(@" + strings.Repeat(",@", rng.IntN(3)) + ")"
			}
			for strings.Contains(form, "@") {
				form = strings.Replace(form, "@", random.Pick(rng, random.Pick(rng, simple, pool)...), 1)
			}
			statement := fmt.Sprintf("if (%s == %[1]s) f++;\n", form)
			_, err := shaders.Parse(shaders.Source{GLSL: operands + statement + "}"})
			if err == nil && len(form) < 200 {
				pool = append(pool, form)
				body.WriteString(statement)
			}
		}
		if len(pool) < 200 || !v.check(t, operands+body.String()+"return vec4(f); }") {
			t.Errorf("%d expressions were not accepted together", len(pool))
		}
	})
}

func languageSources(t testing.TB) (sources []string) {
	files, err := fs.Glob(testdata, "testdata/language/*.glsl")
	rt.Must(t, err)
	for _, file := range files {
		text, err := testdata.ReadFile(file)
		rt.Must(t, err)
		sources = append(sources, zeroParams+checks+string(text))
	}
	return sources
}

func TestAcceptedMutationsAreValid(t *testing.T) {
	v := newValidator(t)
	piece := regexp.MustCompile(`\w+\s*|\W\s*`)
	sources := languageSources(t)
	random.Check(t, *rounds, func(rng random.Source) {
		for _, source := range sources {
			pieces := piece.FindAllString(source, -1)
			for range 150 {
				at := rng.IntN(len(pieces) - 8)
				from := rng.IntN(len(pieces) - 8)
				changed := slices.Concat(pieces[:at], pieces[from:from+rng.IntN(3)], pieces[at+rng.IntN(3):])
				_, err := shaders.Parse(shaders.Source{GLSL: strings.Join(changed, "")})
				if err == nil {
					pieces = changed
				}
			}
			v.check(t, strings.Join(pieces, ""))
		}
	})
}

// Each source goes to a limit of WGSL's compilers, or past one that the translation has to work round.
func TestLargeSourcesAreValid(t *testing.T) {
	v := newValidator(t)
	repeat := strings.Repeat
	for name, body := range map[string]string{
		"sum":      "x = x" + repeat(" + x * 2.0", 1000) + ";",
		"brackets": "x = " + repeat("sin(1.0 + ", 200) + "x" + repeat(")", 200) + ";",
		"else if":  repeat("if (x++ > 1.0) x = 2.0; else ", 300) + "x = 3.0;",
		"ternary":  "x = " + repeat("x > 1.0 ? sampleTexture(vec2(x)).r : ", 200) + "x;",
		"and":      "if (" + repeat("x++ > 1.0 && ", 300) + "true) x = 0.0;",
		"blocks":   repeat("if (x > 0.0) {", 59) + "x++;" + repeat("}", 59),
		"loops":    repeat("for (; x > 0.0; x--) {", 59) + "x++;" + repeat("}", 59),
		"array":    "float a[4000] = float[](x" + repeat(", 1.0", 3999) + "), b[4000]; x = a == b ? 1.0 : b[int(x)];",
	} {
		if !v.check(t, "vec4 shade(Fragment f) { float x = f.uv.x; "+body+" return vec4(x); }") {
			t.Errorf("%s was refused", name)
		}
	}
}

func FuzzAcceptedIsValid(f *testing.F) {
	v := newValidator(f)
	for _, source := range languageSources(f) {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { v.check(t, source) })
}
