// Package glsl compiles Warren's shaders. It reads GLSL ES 3.00, and what GLSL 4.10 adds to its
// functions and expressions, and writes both WGSL and GLSL that every driver takes alike.
//
// A source passes through these stages:
//
//	lex.go, preprocess.go   text to tokens, with macros expanded
//	parse_*.go              tokens to a tree; each node is checked and folded as it is made
//	link.go                 which functions each stage reaches, and what they may do there
//	lower_*.go              to a subset that both languages share, in which expressions have no effects
//	write*.go               that subset to text
//
// The package has no variable that needs initialising at run time, so that the linker drops all of
// it from a game that never calls it.
package glsl

import (
	"maps"
	"slices"

	"github.com/warren2d/warren/internal/shadercode"
)

// Limits on a source. Below them, time and memory are in proportion to its expanded size.
const (
	MaxSourceBytes = 1 << 20
	MaxExpansion   = 1 << 20 // tokens that macros make or take as arguments, in all
	MaxNesting     = 256     // of brackets, statements, #if and macro calls
	MaxCallDepth   = 200     // WebGL takes 256, with those of the batch program
	MaxOperators   = 4096    // in a row, as in a+b+c
	MaxBlockDepth  = 60      // of blocks in the translation; Chromium takes no more than 63
	MaxStructDepth = 12
	MaxComponents  = 1 << 14 // scalars in one array or struct
	MaxMembers     = 255     // fields of a struct, or parameters of a function
	MaxCases       = 1023    // labels of one switch
	MaxInlined     = 1 << 22 // tokens of a stage with each call replaced by its function, as drivers do
	maxConstants   = 1 << 22 // scalars in all folded values
	maxOutputBytes = 1 << 24
)

// WebGL's own limits. A source that is past one still runs elsewhere, so it gets a warning.
const (
	webGLStructDepth = 4
	webGLVectors     = 4096 // in one variable, where each scalar of an array takes a vector
)

// File is a named text.
type File struct{ Name, Text string }

// Options are what a source is compiled against.
type Options struct {
	// Interface declares the structs, functions and variables that the batch program gives to shaders.
	Interface File
	// Macros are defined before the first line.
	Macros map[string]string
}

// compiler holds what the stages of one compilation share.
type compiler struct {
	sources  sources
	warnings []*Error
	batch    bool   // the source is the batch program, which OpenGL gets as it is
	suffix   string // of every symbol that is made

	functions  []*function // in order of declaration
	globals    []*variable
	shared     []dataType // the interface's structs
	params     *variable  // nil if there is no such struct
	attributes *variable
	stored     *variable // params, in the types that the GPU's buffer has

	builtins  map[string][]*function // the overloads of those met so far
	comparers map[dataType]*function
	loaders   map[int]*function // by the field of Params, or -1
	names     map[string]int    // how many symbols have each stem
	reads     map[string]bool
	constants int
}

func newCompiler() *compiler {
	return &compiler{
		builtins:  map[string][]*function{},
		comparers: map[dataType]*function{},
		loaders:   map[int]*function{},
		names:     map[string]int{},
		reads:     map[string]bool{},
	}
}

// Shader translates a source that has a shade function. Its error is an *Error. Warnings tell of
// things that compile but may not do what their author meant.
func Shader(source File, o Options) (code shadercode.Shader, warnings []*Error, err error) {
	defer catch(&err)
	c := newCompiler()
	p, written := c.parse(source, o)
	code.Extras = c.countExtras(written)
	code.Params = c.paramFields()
	code.Attributes = c.attributeFields()

	entries := []*function{c.entry(p, "shade", "Fragment", vector(kindFloat, 4))}
	if entries[0] == nil {
		fail(&Error{File: source.Name, Line: 1, Column: 1, Message: "there is no function vec4 shade(Fragment f)"})
	}
	code.Fragment = c.write(glslSyntax{}, entries)
	place := c.entry(p, "place", "Vertex", vector(kindFloat, 2))
	if place != nil {
		c.checkVertexStage("place", place)
		code.Places = true
		code.Vertex = c.write(glslSyntax{}, []*function{place})
		entries = append(entries, place)
	}
	code.WGSL = c.write(wgslSyntax{}, entries)
	code.Reads = slices.Sorted(maps.Keys(c.reads))
	return code, c.warnings, nil
}

// stageVariables are GLSL's own, which the entry points of package shading copy in and out.
const stageVariables = "int gl_VertexID; vec4 gl_Position; float gl_PointSize; vec4 gl_FragCoord;\n"

// Batch translates every function of the batch program to WGSL. Names at the top level that do not
// come from the interface get the prefix warren_, unless they have it or their function has no body.
func Batch(source File, o Options) (code shadercode.Batch, err error) {
	defer catch(&err)
	c := newCompiler()
	c.batch = true
	c.parse(source, o)
	code.WGSL = c.write(wgslSyntax{}, c.functions)
	for _, v := range c.globals {
		if v.varying {
			code.Varyings = append(code.Varyings, shadercode.Varying{Name: v.symbol, Type: wgslNumeric(v.typ), Flat: v.flat})
		}
	}
	return code, nil
}

// parse reads the interface and then the source. It also returns the source's tokens as written.
func (c *compiler) parse(source File, o Options) (*parser, []token) {
	p := newParser(c)
	p.inInterface = true
	p.parseFile(c.preprocess(c.lex(o.Interface), o.Macros))
	p.inInterface = false
	if c.batch {
		p.parseFile(c.lex(File{"GLSL", stageVariables}))
	} else {
		p.openScope() // so that the interface can grow without taking a name that a shader has
	}
	written := c.lex(source)
	p.parseFile(c.preprocess(written, o.Macros))
	for _, fn := range c.functions {
		c.summarize(fn, 0)
	}
	return p, written
}
