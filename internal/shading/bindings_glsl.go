package shading

import "github.com/warren2d/warren/adaptor"

// A stage of OpenGL's is batch.glsl, the shader, and last the functions that batch.glsl only declares.

var glslFloats = [...]string{1: "float", 2: "vec2", 3: "vec3", 4: "vec4"}

// startStage writes all that comes before the bindings. The shader is empty in a stage that it has no part in.
func (b build) startStage(d adaptor.Dialect, stage, shader string) *text {
	t := &text{}
	if d == adaptor.GLSLES300 {
		t.line("#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2DArray;")
	} else {
		t.line("#version 410 core")
	}
	for _, macro := range append(b.features.Macros(), stage) {
		t.line("#define %s 1", macro)
	}
	t.WriteString(b.host.macro)
	t.WriteString(batchGLSL)
	t.WriteString(b.host.glsl)
	t.WriteString(shader)
	for _, a := range b.glslAttributes() {
		t.line("WARREN_VARYING %s %s;", glslFloats[a.Rows], a.varying)
	}
	return t
}

func (b build) glslAttributes() []attribute {
	return b.attributes("uintBitsToFloat(warren_fetch(at + %d)[%d])")
}

func (b build) vertexStage(d adaptor.Dialect) string {
	t := b.startStage(d, "VERTEX", b.Vertex)
	fetch, start := b.fetching()
	if d == adaptor.GLSLES300 {
		t.line("uniform highp usampler2D warren_records;")
		t.line("uvec4 %s(int at) { return texelFetch(warren_records, ivec2(at %% %[2]d, at / %[2]d), 0); }", fetch, adaptor.RecordRowLength)
	} else {
		t.line("uniform usamplerBuffer warren_records;")
		t.line("uvec4 %s(int at) { return texelFetch(warren_records, at); }", fetch)
	}
	t.WriteString(b.generator.Vertex)
	t.line("int warren_slot(uint key) {\n\tint slot = 0;")
	for i := b.slots - 1; i > 0; i-- {
		t.line("\tslot = warren_holds(%[1]d, key) ? %[1]d : slot;", i)
	}
	t.line("\treturn slot;\n}")
	t.line("void warren_fetchAttributes(int at) {")
	for _, a := range b.glslAttributes() {
		t.line("\t%s = %s(%s);", a.varying, glslFloats[a.Rows], a.words)
		if b.Places {
			t.line("\tattributes.%s = %s;", a.Symbol, a.varying)
		}
	}
	t.line("}\nvoid main() { %swarren_%svertexStage(); }", start, b.host.stages)
	b.bind(b.host.bindVertex, t)
	return t.String()
}

func (b build) fragmentStage(d adaptor.Dialect) string {
	t := b.startStage(d, "FRAGMENT", b.Fragment)
	for i := range b.textures() {
		t.line("uniform sampler2DArray warren_texture%d;", i)
	}
	const level = "textureLod(warren_texture%d, vec3(at, layer), 0.0)"
	if b.features.Rich {
		t.line("vec4 warren_read(int slot, vec2 at, uint layer, vec2 dx, vec2 dy) {")
		t.pick("slot", 0, b.slots, "textureGrad(warren_texture%d, vec3(at, layer), dx, dy)")
	} else {
		t.line("vec4 warren_readLevel(int slot, vec2 at, uint layer) {")
		t.pick("slot", 0, b.slots, level)
	}
	if b.features.User {
		t.line("vec4 warren_readExtra(int i, vec2 at, uint layer) {")
		t.pick("i", b.slots, b.Extras, level)
		t.line("void warren_receiveAttributes() {")
		for _, a := range b.glslAttributes() {
			t.line("\tattributes.%s = %s;", a.Symbol, a.varying)
		}
		t.line("}")
	}
	t.line("layout(location = 0) out vec4 warren_out;")
	t.line("void main() { warren_out = warren_%sfragmentStage(); }", b.host.stages)
	b.bind(b.host.bindFragment, t)
	return t.String()
}

// pick ends a function, in either language, that reads one of count textures from first on.
func (t *text) pick(index string, first, count int, read string) {
	for i := 1; i < count; i++ {
		t.line("\tif (%s == %d) {", index, i)
		t.line("\t\treturn "+read+";\n\t}", first+i)
	}
	if count == 0 {
		t.line("\treturn vec4(1.0);\n}")
	} else {
		t.line("\treturn "+read+";\n}", first)
	}
}
