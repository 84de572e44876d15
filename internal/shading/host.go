package shading

import "github.com/warren2d/warren/internal/shadercode"

// Host is the batch program with a file of shaders/hosts after it. Only a game that asks for one links it.
type Host struct {
	name     string
	macro    string // the line that defines it
	number   int    // counted from 1
	stages   string // what the names of the stages' functions start with, after "warren_"
	glsl     string
	wgsl     []shadercode.Batch
	textures int // that it binds after the extras
	// These write the functions that the file only declares.
	bindVertex, bindFragment, bindModule func(b build, t *text)
}

// Hosts is how many there are.
const Hosts = 2

// Hosted returns the variant under a host.
func Hosted(v Variant, h *Host) Variant {
	v.host = h
	return v
}

// HostNumber tells a variant's host from others, counting from 1. It is 0 for none.
func HostNumber(v Variant) int {
	if v.host == nil {
		return 0
	}
	return v.host.number
}

// Lit returns the host that draws normals, or colours in the light of a last texture.
func Lit() *Host { return &lit }

var lit = Host{
	name: "lit", macro: "#define LIT 1\n", number: 1, glsl: litGLSL, wgsl: litWGSL, textures: 1,
	bindFragment: func(b build, t *text) {
		t.line("vec4 warren_readLight(vec2 pixel) {")
		t.line("\treturn textureLod(warren_texture%[1]d, vec3(pixel / vec2(textureSize(warren_texture%[1]d, 0).xy), 0.0), 0.0);\n}", b.slots+b.Extras)
	},
	bindModule: func(b build, t *text) {
		t.line("fn warren_readLight(pixel: vec2f) -> vec4f {\n\tlet size = vec2f(textureDimensions(warren_texture%d));", b.slots+b.Extras)
		t.line("\treturn textureSampleLevel(warren_texture%[1]d, warren_sampler%[1]d, pixel / size, 0, 0.0);\n}", b.slots+b.Extras)
	},
}

// Quads returns the host for quads that have no records. It needs a shader with a place function.
func Quads() *Host { return &quads }

var quads = Host{
	name: "quads", macro: "#define QUADS 1\n", number: 2, stages: "quads_", glsl: quadsGLSL, wgsl: quadsWGSL,
	bindVertex: func(b build, t *text) { b.sendAttributes(t, "void", false) },
	bindModule: func(b build, t *text) { b.sendAttributes(t, "fn", b.WrittenLines > 0) },
}

func (b build) sendAttributes(t *text, keyword string, ownNames bool) {
	t.line("%s warren_sendAttributes() {", keyword)
	for _, a := range b.glslAttributes() {
		name := a.Symbol
		if ownNames {
			name = a.Name
		}
		t.line("\t%s = attributes.%s;", a.varying, name)
	}
	t.line("}")
}

// bind calls one of a host's functions, if it has that.
func (b build) bind(write func(build, *text), t *text) {
	if write != nil {
		write(b, t)
	}
}
