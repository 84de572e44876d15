package glsl

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/internal/shadercode"
)

const shade = "\nvec4 shade(Fragment f) { return f.color; }\n"

func options(t testing.TB) Options {
	text, err := os.ReadFile("../../shaders/interface.glsl")
	if err != nil {
		t.Fatal(err)
	}
	return Options{Interface: File{"interface", string(text)}}
}

func compile(t testing.TB, source string) (shadercode.Shader, []*Error, error) {
	return Shader(File{"x.glsl", source}, options(t))
}

func inShade(body string) string { return "vec4 shade(Fragment f) {\n" + body + "\nreturn f.color; }" }

// In each source, § marks where the error must point.
func TestErrors(t *testing.T) {
	for says, source := range map[string]string{
		"no function vec4 shade":      "§float x;",
		"shade must be declared as":   "vec3 §shade(Fragment f) { return vec3(0.0); }",
		"has no main":                 "void §main() {}",
		"no #version":                 "#§version 300 es",
		"no samplers":                 "uniform §sampler2D image;",
		"no in, out or varying":       "§varying vec2 uv;",
		"comment has no end":          "float x; §/* é",
		`"\u2212" is not part`:        "/* é */ float x = §−1.0;",
		"has no #endif":               "#§ifdef A\n",
		"#error too old":              "#if __VERSION__ < 400\n#§error too old\n#endif",
		"takes 1 arguments, not 2":    "#define F(x) x\nfloat y = §F(1, 2);",
		"already defined as":          "#define A 1\n#define §A 2",
		"division by zero":            "#if 1 §/ 0\n#endif",
		"inside is not declared":      "#define M \\\r\n 1.0 + inside\r\nfloat a\\\r\nb = §M;",
		"argument is not declared":    "#define M(x) x\rfloat y = M(\r§argument);",
		"A is not declared":           "#define A B\n#define B A\n#line 50\nint x = §A;",
		`expected ";" after "1.0"`:    inShade("float x = §1.0"),
		"this { has no }":             "void f() §{ if (true) {}",
		"is a } missing":              "void f() { \nvoid §g() {}",
		"there is no type float3":     inShade("§float3 x;"),
		"is not a number":             inShade("float x = §1.0.0;"),
		"does not fit in 32 bits":     inShade("int x = §4294967296;"),
		"x must be int, not float":    inShade("int x = §1.0;"),
		"condition must be bool":      inShade("if (§1) {}"),
		"+ does not apply to vec2":    inShade("f.uv §+ f.color;"),
		"% does not apply to float":   inShade("1.0 §% 2.0;"),
		"< does not apply to vec2":    inShade("f.uv §< f.uv;"),
		"cannot assign vec4 to vec2":  inShade("f.uv §= f.color;"),
		"*= gives vec2":               inShade("f.uv.x §*= f.uv;"),
		"vec2 has no components .z":   inShade("f.uv.§z;"),
		"has no components .xg":       inShade("f.uv.§xg;"),
		"Fragment has no field u":     inShade("f.§u;"),
		"repeats a component":         inShade("§f.uv.xx = f.uv;"),
		"k cannot be changed":         inShade("const int k = 1; §k++;"),
		"params cannot be changed":    "struct Params { float a; };\n" + inShade("§params.a = 1.0;"),
		"is not a variable":           "void g(out float x) {}\n" + inShade("g(§1.0);"),
		"not a constant expression":   inShade("const float k = §f.uv.x;"),
		"must be a constant integer":  inShade("int n = 2; float a[§n];"),
		"index 2 is outside float[2]": inShade("float a[2]; a[§1 + 1];"),
		"vec3 needs 3 components":     inShade("§vec3(f.uv);"),
		"has all its components":      inShade("vec2(f.uv, §1.0);"),
		"no overload of mix takes":    inShade("§mix(f.uv, f.color, 0.5);"),
		"no overload of lessThan":     inShade("§lessThan(1.0, 2.0);"),
		"g takes (int), not (vec2)":   "void g(int x) {}\n" + inShade("§g(f.uv);"),
		"is a variable here":          inShade("float step = 1.0; §step(0.0, 1.0);"),
		"x is already declared":       inShade("int x; int §x;"),
		"g() is already defined":      "void g() {}\nvoid §g() {}",
		"has no body":                 "float g();\n" + inShade("f.uv.x = §g();"),
		"is recursive":                "void g();\nvoid h() { §g(); }\nvoid g() { h(); }",
		"shade returns vec4":          inShade("§return;"),
		"continue is outside":         inShade("switch (1) { default: §continue; }"),
		"already has this case":       inShade("switch (1) { case 1: §case 2 - 1: break; }"),
		"two sides of ?:":             inShade("true §? f.uv : 1.0;"),
		"place reaches sampleTexture": "vec2 g() { return §sampleTexture(vec2(0.0)).xy; }\nvec2 place(Vertex v) { return g(); }" + shade,
		"place reaches dFdx":          "vec2 place(Vertex v) { return §dFdx(v.uv); }" + shade,
		"over the limit of 1024":      "struct Params { vec4 a[64]; float §b; };",
		"each a float or a vector":    "struct Attributes { int §n; };",
	} {
		before, after, _ := strings.Cut(source, "§")
		lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(before), "\n")
		line, column := len(lines), 1+len([]rune(lines[len(lines)-1]))
		_, _, err := compile(t, before+after)
		e, ok := errors.AsType[*Error](err)
		if !ok || e.File != "x.glsl" || e.Line != line || e.Column != column || !strings.Contains(e.Message, says) {
			t.Errorf("%q gives %v, want %d:%d and %q", source, err, line, column, says)
		}
	}
}

func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i+1, i)
	}
	return text.String()
}

func TestLimits(t *testing.T) {
	repeat := strings.Repeat
	for name, source := range map[string]string{
		"size":            repeat(" ", MaxSourceBytes+1),
		"brackets":        "int x = " + repeat("(", 100000),
		"signs":           "int x = " + repeat("- ", 100000),
		"assignments":     inShade("int x; " + repeat("x = ", 100000)),
		"ternaries":       "int x = " + repeat("true ? 1 : ", 50000),
		"operators":       inShade("f.uv" + repeat("+f.uv", 100000) + ";"),
		"swizzles":        inShade("f.uv" + repeat(".yx", 100000) + ";"),
		"braces":          inShade(repeat("{", 100000)),
		"blocks":          inShade(repeat("if (f.uv.x > 0.0) {", MaxBlockDepth) + repeat("}", MaxBlockDepth)),
		"#if":             repeat("#if 1\n", 100000),
		"#if brackets":    "#if " + repeat("(", 100000),
		"macro doubling":  "#define M0 x\n" + numbered(60, "#define M%d M%[2]d M%[2]d\n") + "M60",
		"empty macros":    "#define M0\n" + numbered(60, "#define M%d M%[2]d M%[2]d\n") + "M60",
		"macro arguments": "#define M(x) x x\n" + repeat("M(", 100) + "1" + repeat(")", 100),
		"macro nesting":   "#define M(x) x\n" + repeat("M(", 100000) + "1" + repeat(")", 100000),
		"pasting":         "#define P(x) x##x\n#define M(x) P(x)\n" + repeat("M(", 60) + "a" + repeat(")", 60),
		"array":           "float a[1000000000];",
		"struct size":     "struct S0 { mat4 m[64]; };" + numbered(8, "struct S%d { S%[2]d a, b; };"),
		"struct depth":    "struct S0 { int n; };" + numbered(100, "struct S%d { S%d a; };"),
		"inner structs":   repeat("struct { ", 100000),
		"constants":       "struct S { mat4 m[512]; }; const mat4 m[] = mat4[](mat4(1)" + repeat(", mat4(1)", 511) + ");" + numbered(1000, "const S s%[1]d = S(m);"),
		"call depth":      "void f0() {}" + numbered(10000, "void f%d() { f%d(); }") + shade,
		"inlining":        "void f0() {}" + numbered(80, "void f%d() { f%[2]d(); f%[2]d(); }") + inShade("f80();"),
		"cases":           inShade("switch (1) {" + numbered(2000, "case %[1]d:") + "}"),
		"output": "struct S { mat4 m[512]; }; const S k = S(mat4[](mat4(0.123456)" + repeat(", mat4(0.123456)", 511) + "));" +
			numbered(500, "const S s%[1]d = k;") + inShade(numbered(500, "f.color = s%[1]d.m[int(f.uv.x)][0];")),
	} {
		_, _, err := compile(t, source)
		if err == nil || !strings.Contains(err.Error(), "the limit of") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestDeclarationsAreRead(t *testing.T) {
	code, warnings, err := compile(t, `#define LIGHTS 2
		const int N = LIGHTS * 2;
		struct Params { vec4 lights[N]; highp float a, b; };
		struct Attributes { vec3 glow; };
		uniform float unset;
		vec4 unused() { return sampleExtra2(vec2(0.0)); }
		float place(float position) { return position; }
		vec4 shade(Fragment f) { return vec4(f.texel, place(1.0), 1.0); }`)
	if err != nil {
		t.Fatal(err)
	}
	want := []shadercode.Field{
		{Name: "lights", Rows: 4, Columns: 4, Array: true}, {Name: "a", Rows: 1, Columns: 1, Offset: 64}, {Name: "b", Rows: 1, Columns: 1, Offset: 68},
	}
	if !shadercode.SameFields(code.Params, want) || len(code.Attributes) != 1 || code.Extras != 3 || code.Places {
		t.Errorf("got %+v", code)
	}
	if !slices.Equal(code.Reads, []string{"Fragment.texel", "sampleExtra2"}) || strings.Contains(code.WGSL+code.Fragment, "unused") {
		t.Errorf("it reads %q, in:\n%s", code.Reads, code.WGSL)
	}
	if len(warnings) != 1 || warnings[0].Line != 5 {
		t.Errorf("the warnings are %v", warnings)
	}
}

func TestWarnings(t *testing.T) {
	for says, source := range map[string]string{
		"double precision": "double a, b = 1.0lf;",
		"more than 4 deep": "struct S0 { int n; };" + numbered(4, "struct S%d { S%d a, b; };"),
		"over 64 KiB":      "float a[4096], b[4097];",
	} {
		_, warnings, err := compile(t, source+shade)
		if err != nil || len(warnings) != 1 || !strings.Contains(warnings[0].Message, says) {
			t.Errorf("%q gives %v and %v", source, warnings, err)
		}
	}
}

func TestTheBatchProgramMustBeES(t *testing.T) {
	for _, source := range []string{"float x = 1;", "float x; float y = x;", "int n = bitCount(1);"} {
		_, err := Batch(File{"batch", source}, options(t))
		if err == nil || !strings.Contains(err.Error(), "ES 3.00 does not have") {
			t.Errorf("%q gives %v", source, err)
		}
	}
}

// A formula is read only when a shader needs it, so a mistake in one overload could hide.
func TestEveryBuiltinFoldsAndTranslates(t *testing.T) {
	for _, b := range slices.Concat(nativeBuiltins, formulaBuiltins) {
		var body strings.Builder
		for _, fn := range newCompiler().overloadsOf(b.name) {
			if b.operator != "" && fn.generic.isScalar() {
				continue
			}
			var variables, constants []string
			body.WriteString("{")
			for i, param := range fn.params {
				fmt.Fprintf(&body, "%v v%d;", param.typ, i)
				variables = append(variables, fmt.Sprint("v", i))
				constants = append(constants, param.typ.String()+"(1)")
			}
			call := b.name + "(" + strings.Join(variables, ", ") + ");"
			if fn.effects {
				body.WriteString(call + "}\n")
			} else {
				fmt.Fprintf(&body, "%v x = %s const %[1]v k = %[3]s(%s); }\n", fn.result, call, b.name, strings.Join(constants, ", "))
			}
		}
		if _, _, err := compile(t, inShade(body.String())); err != nil {
			t.Errorf("%s: %v", b.name, err)
		}
	}
}

// longShader has 500 lines that are all reached.
func longShader() string {
	const function = `// Layer %[1]d of the effect.
vec3 layer%[1]d(vec2 uv, inout float depth) {
    vec2 cell = floor(uv * SCALE + params.offset);
    vec3 color = layer%[2]d(uv.yx, depth);
    for (int i = -1; i <= 1; i++) {
        vec2 away = fract(uv * SCALE) - hash(cell + vec2(float(i), 0.0));
        float angle = atan(away.y, away.x) + params.time;
        away = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * away;
        if (dot(away, away) < depth && mod(cell.x, 2.0) > 0.5) {
            depth = min(depth, length(away));
            color.rg += sampleTexture(uv + away * 0.1).gr * smoothstep(1.0, 0.0, depth);
        }
    }
    color = depth > 0.5 ? mix(color, vec3(0.2, 0.4, 0.8), 0.25) : pow(color, vec3(2.2));
    return clamp(color, 0.0, 1.0);
}

`
	return `#define SCALE (4.0 * 2.0)
struct Params { vec2 offset; float time; };
float hash(vec2 p) { return fract(sin(dot(p, vec2(12.0, 78.0))) * 437.5); }
vec3 layer0(vec2 uv, inout float depth) { return vec3(uv, depth); }
` + numbered(29, function) + "vec4 shade(Fragment f) {\n    float depth = 1.0;\n    return vec4(layer29(f.uv, depth), 1.0); }\n"
}

func BenchmarkTranslate500Lines(b *testing.B) {
	source, o := File{"long", longShader()}, options(b)
	if lines := strings.Count(source.Text, "\n"); lines != 500 {
		b.Fatalf("%d lines", lines)
	}
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := Shader(source, o); err != nil {
			b.Fatal(err)
		}
	}
}

// The test module's FuzzAcceptedIsValid also gives the translations to real compilers.
func FuzzShader(f *testing.F) {
	o := options(f)
	f.Add("#define M(a, b) a##b\n#if defined(M) && 1\nstruct Params { bool M(o, n); mat2 m[2]; };\n#endif\n" + inShade("if (params.on) f.uv *= params.m[1];"))
	f.Add("struct S { float a[2]; } s; void g(out vec2 v) { v++; }" + inShade("switch (1) { case 0: g(f.uv.yx); default: s = s == s ? s : S(float[](1., 2.)); }"))
	f.Add(inShade("for (int i = 0; i++ < 2 || true; i--, i++) do { f.uv[i] = mod(1.0 / 0.0, inverse(mat2(i))[0].x); continue; } while (false);"))
	f.Fuzz(func(t *testing.T, source string) {
		code, _, err := Shader(File{"x", source}, o)
		if err == nil && (code.WGSL == "" || code.Fragment == "") {
			t.Error("there is neither a translation nor an error")
		}
	})
}
