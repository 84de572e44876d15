package shading

import (
	"slices"

	"github.com/warren2d/warren/internal/shadercode"
)

var wgslFloats = [...]string{1: "f32", 2: "vec2f", 3: "vec3f", 4: "vec4f"}

// module returns the shader, the translation of batch.glsl, the functions that it only declares, and
// the entry points. The shader comes first, so that a compiler's line numbers are its own.
func (b build) module() string {
	builds := batchWGSL
	if b.host.wgsl != nil {
		builds = b.host.wgsl
	}
	batch := builds[slices.IndexFunc(builds, func(c shadercode.Batch) bool { return c.Features == b.features })]
	t := &text{}
	t.line("%s\n%s", b.WGSL, batch.WGSL)
	fetch, start := b.fetching()
	b.wgslRecords(t, fetch)
	b.wgslTextures(t)
	varyings := slices.Concat(batch.Varyings, b.wgslAttributes(t))

	t.line("struct WarrenVaryings {\n\t@builtin(position) position: vec4f,")
	for i, v := range varyings {
		interpolation := ""
		if v.Flat {
			interpolation = " @interpolate(flat)"
		}
		t.line("\t@location(%d)%s %s: %s,", i, interpolation, v.Name, v.Type)
	}
	t.line("}\n@vertex fn warren_vertex(@builtin(vertex_index) index: u32) -> WarrenVaryings {")
	t.line("\twarren_gl_VertexID = i32(index);\n\t%swarren_%svertexStage();", start, b.host.stages)
	t.line("\treturn WarrenVaryings(\n\t\twarren_gl_Position * vec4(1.0, -1.0, 1.0, 1.0),") // row 0 is at y = +1 here
	for _, v := range varyings {
		t.line("\t\t%s,", v.Name)
	}
	t.line("\t);\n}\n@fragment fn warren_fragment(in: WarrenVaryings) -> @location(0) vec4f {\n\twarren_gl_FragCoord = in.position;")
	for _, v := range varyings {
		t.line("\t%[1]s = in.%[1]s;", v.Name)
	}
	t.line("\treturn warren_%sfragmentStage();\n}", b.host.stages)
	b.bind(b.host.bindModule, t)
	return t.String()
}

func (b build) wgslRecords(t *text, fetch string) {
	t.line("@group(1) @binding(0) var<storage, read> warren_records: array<vec4u>;")
	t.line("fn %s(at: i32) -> vec4u { return warren_records[at]; }", fetch)
	t.WriteString(b.generator.WGSL)
	t.line("fn warren_slot(key: u32) -> i32 {\n\tvar slot = 0;")
	for i := b.slots - 1; i > 0; i-- {
		t.line("\tslot = select(slot, %[1]d, warren_holds(%[1]d, key));", i)
	}
	t.line("\treturn slot;\n}")
}

func (b build) wgslTextures(t *text) {
	for i := range b.textures() {
		t.line("@group(2) @binding(%d) var warren_texture%d: texture_2d_array<f32>;", 2*i, i)
		t.line("@group(2) @binding(%d) var warren_sampler%d: sampler;", 2*i+1, i)
	}
	const level = "textureSampleLevel(warren_texture%[1]d, warren_sampler%[1]d, at, layer, 0.0)"
	if b.features.Rich {
		t.line("fn warren_read(slot: i32, at: vec2f, layer: u32, dx: vec2f, dy: vec2f) -> vec4f {")
		t.pick("slot", 0, b.slots, "textureSampleGrad(warren_texture%[1]d, warren_sampler%[1]d, at, layer, dx, dy)")
	} else {
		t.line("fn warren_readLevel(slot: i32, at: vec2f, layer: u32) -> vec4f {")
		t.pick("slot", 0, b.slots, level)
	}
	if b.features.User {
		t.line("fn warren_readExtra(i: i32, at: vec2f, layer: u32) -> vec4f {")
		t.pick("i", b.slots, b.Extras, level)
	}
}

// wgslAttributes returns the varyings that carry the attributes.
func (b build) wgslAttributes(t *text) (varyings []shadercode.Varying) {
	if !b.features.User {
		return nil
	}
	attributes := b.attributes("bitcast<f32>(warren_fetch(at + %d)[%d])")
	for _, a := range attributes {
		varyings = append(varyings, shadercode.Varying{Name: a.varying, Type: wgslFloats[a.Rows]})
		t.line("var<private> %s: %s;", a.varying, wgslFloats[a.Rows])
	}
	t.line("fn warren_fetchAttributes(at: i32) {")
	for _, a := range attributes {
		t.line("\t%s = %s(%s);", a.varying, wgslFloats[a.Rows], a.words)
	}
	t.line("\twarren_receiveAttributes();\n}\nfn warren_receiveAttributes() {")
	for _, a := range attributes {
		name := a.Symbol
		if b.WrittenLines > 0 {
			name = a.Name
		}
		t.line("\tattributes.%s = %s;", name, a.varying)
	}
	t.line("}")
	return varyings
}
