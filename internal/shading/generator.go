package shading

import "github.com/warren2d/warren/internal/shadercode"

// Generator is a translated generate function. Of its code, only Name, Vertex and WGSL are set.
type Generator struct{ code *shadercode.Shader }

// NewGenerator returns a generator that runs code.
func NewGenerator(code shadercode.Shader) *Generator { return &Generator{&code} }

// CodeOf is Program.Code for a generator. It returns nil for nil.
func CodeOf(g *Generator) *shadercode.Shader {
	if g == nil {
		return nil
	}
	return g.code
}

// fetching returns the name of the function that reads the records as they are stored, and the statement
// that must run before the vertex stage. A generator's code has its own warren_fetch, on top of that.
func (b build) fetching() (fetch, start string) {
	if b.generator.Name == "" {
		return "warren_fetch", ""
	}
	return "warren_stored", "warren_generate(); "
}
