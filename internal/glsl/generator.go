package glsl

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"

	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shadercode"
)

//go:embed generator.glsl
var generatorFrame string

// generatorInterface is what generator.glsl shares with the texts below.
const generatorInterface = `struct WarrenRequest { int record; uvec2 clock; };
struct WarrenRecord { uvec4 shape; uvec4 rest; };
uvec4 warren_stored(int at);
`

// These join a translation to the batch program, which then fetches the record that was made for a
// vertex in place of the one that is stored.
const (
	generatorGLSL = generatorInterface + `%sWarrenRecord warren_made;
void warren_generate() { warren_made = warren_make(WarrenRequest(gl_VertexID >> %[2]d, warren_clock())); }
uvec4 warren_fetch(int at) {
	return at >> 1 != gl_VertexID >> %[2]d ? warren_stored(at) : (at & 1) == 0 ? warren_made.shape : warren_made.rest;
}
`
	generatorWGSL = `struct WarrenRequest { record: i32, clock: vec2u }
struct WarrenRecord { shape: vec4u, rest: vec4u }
%svar<private> warren_made: WarrenRecord;
fn warren_generate() { warren_made = warren_make(WarrenRequest(warren_gl_VertexID >> %[2]du, warren_clock())); }
fn warren_fetch(at: i32) -> vec4u {
	return select(select(warren_made.rest, warren_made.shape, (at & 1) == 0), warren_stored(at), (at >> 1u) != (warren_gl_VertexID >> %[2]du));
}
`
)

// Generator translates a source that has a generate function, into Vertex and WGSL. Its error is an *Error.
func Generator(source File) (code shadercode.Shader, err error) {
	defer catch(&err)
	c := newCompiler()
	c.suffix = "g" // it shares a stage with a shader's symbols
	macros := map[string]string{"WARREN_GENERATED": fmt.Sprintf("%#xu", uint32(gpulayout.Generated))}
	for _, constant := range gpulayout.Constants() {
		macros[constant.Name] = fmt.Sprintf("%#xu", constant.Value)
	}
	before, after, _ := strings.Cut(generatorFrame, "//-----")
	p := newParser(c)
	p.inInterface = true
	p.parseFile(c.lex(File{"warren/generator.glsl", generatorInterface}))
	p.inInterface = false
	p.parseFile(c.lex(File{"warren/generator.glsl", before}))
	p.parseFile(c.preprocess(c.lex(source), nil))
	c.checkGenerate(p, source.Name)
	p.parseFile(c.preprocess(c.lex(File{"warren/generator.glsl", after}), macros))
	for _, fn := range c.functions {
		c.summarize(fn, 0)
	}

	record := p.symbols["WarrenRecord"].typ
	entry := c.entry(p, "warren_make", "WarrenRequest", *record)
	c.checkVertexStage("generate", entry)
	code.Vertex = fmt.Sprintf(generatorGLSL, c.write(glslSyntax{}, []*function{entry}), gpulayout.CornerBits)
	code.WGSL = fmt.Sprintf(generatorWGSL, c.write(wgslSyntax{}, []*function{entry}), gpulayout.CornerBits)
	return code, nil
}

// checkGenerate finds the faults that would otherwise be blamed on generator.glsl.
func (c *compiler) checkGenerate(p *parser, file string) {
	refuse := func(message string) { fail(&Error{File: file, Line: 1, Column: 1, Message: message}) }
	if c.params != nil || c.attributes != nil {
		refuse("a generator has no Params or Attributes: it reads its table")
	}
	fits := func(fn *function) bool {
		return fn.defined && fn.result.String() == "Quad" && signature(fn.params) == "(Seed)" && fn.params[0].storage == storageValue
	}
	s := p.symbols["generate"]
	if s == nil || !slices.ContainsFunc(s.overloads, fits) {
		refuse("there is no function Quad generate(Seed s)")
	}
}
