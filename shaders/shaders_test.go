package shaders_test

import (
	"encoding/binary"
	"fmt"
	"log"
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

const shade = "\nvec4 shade(Fragment f) { return f.color; }"

func Example() {
	program, err := shaders.Parse(shaders.Source{
		Name: "fade",
		GLSL: "struct Params { float amount; };\nvec4 shade(Fragment f) { return sampleTexture(f.uv) * params.amount; }",
	})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(shaders.SetParams(program.NewShader(), struct{ Amount float32 }{0.5}))
	// Output: <nil>
}

func TestParamsAreLaidOutAsStd140(t *testing.T) {
	program, err := shaders.Parse(shaders.Source{
		GLSL: "\uFEFFstruct Params {\r\n  highp float a; // first\r\n  vec3 b; float c; mat3 d; vec2 e_f; vec4 g[2];\r\n};" + shade,
		WGSL: "struct Params { a: f32, /* } */ b: vec3<f32>, c: f32, d: mat3x3f, e_f: vec2f, g: array<vec4f, 2>, }",
	})
	if err != nil {
		t.Fatal(err)
	}
	s := program.NewShader()
	if err := shaders.SetParams(s, struct {
		A  float32
		B  mgl32.Vec3
		C  float32
		D  mgl32.Mat3
		EF mgl32.Vec2
		G  [2]mgl32.Vec4
	}{1, mgl32.Vec3{2}, 3, mgl32.Mat3{8: 4}, mgl32.Vec2{5}, [2]mgl32.Vec4{1: {6}}}); err != nil {
		t.Fatal(err)
	}
	for i, offset := range []int{0, 16, 28, 72, 80, 112} {
		if got := math.Float32frombits(binary.LittleEndian.Uint32((*shading.Shader)(s).Params()[offset:])); got != float32(i+1) {
			t.Errorf("offset %d holds %v", offset, got)
		}
	}
	if err := shaders.SetParams(s, struct{ A float64 }{}); err == nil {
		t.Error("a struct that does not match was accepted")
	}
}

func TestBadDeclarationsAreExplained(t *testing.T) {
	for says, source := range map[string]shaders.Source{
		"neither":                {},
		`x.glsl:3:10: field "b"`: {GLSL: "struct Params {\nfloat a;\nFragment b; };"},
		`x.wgsl:1:17: field "v"`: {WGSL: "struct Params { v: array<f32, 4> }"},
		"differ":                 {GLSL: "struct Params { float a; };" + shade, WGSL: "struct Params { a: i32 }"},
		"1024 bytes":             {GLSL: "struct Params { vec4 a[65]; };"},
		"4 extra":                {GLSL: "vec4 c = sampleExtra4(vec2(0.0));"},
		"Attributes":             {GLSL: "struct Attributes { mat4 m; };"},
	} {
		source.Name = "x"
		if _, err := shaders.Parse(source); err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("the error is %v, want one that says %q", err, says)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const clean = "// café\n#define ONE 1.0\nvec4 shade(Fragment f) {\n\treturn vec4(ONE);\n}\n"
	utf16Of := func(order binary.ByteOrder) string {
		data, err := binary.Append(nil, order, utf16.Encode([]rune("\uFEFF"+clean)))
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	translate := func(text string) string {
		program, err := shaders.Parse(shaders.Source{GLSL: text})
		if err != nil {
			return err.Error()
		}
		return (*shading.Program)(program).Code().WGSL
	}
	want := translate(clean)
	for _, text := range []string{
		"\uFEFF" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "é", "\xe9"),
		strings.ReplaceAll(clean, " ", "\u00a0"), utf16Of(binary.LittleEndian), utf16Of(binary.BigEndian),
	} {
		if got := translate(text); got != want || !strings.Contains(got, "fn shade") {
			t.Errorf("%q gives %s", text, got)
		}
	}
	if got := translate(utf16Of(binary.LittleEndian)[2:]); !strings.Contains(got, "UTF-16") {
		t.Errorf("with no mark: %s", got)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("struct Params { float a, b[2]; }; struct Attributes { vec2 c; };"+shade, "")
	f.Add("", "struct Params { a: array<vec4<f32>, 3>, /* /* */ */ b: u32 } struct Attributes { c: vec2f }")
	f.Fuzz(func(t *testing.T, glsl, wgsl string) {
		if p, err := shaders.Parse(shaders.Source{GLSL: glsl, WGSL: wgsl}); err == nil && len((*shading.Program)(p).NewShader().Params()) > 1024 {
			t.Error("the parameters are over the limit")
		}
	})
}
