package main

import (
	"fmt"
	"go/format"

	"github.com/warren2d/warren/internal/glsl"
)

// particles ends the file of package emitter, whose one source is a generator and no shader.
func (g *generator) particles() ([]byte, error) {
	source, err := g.read(emitterFolder + "/particle.glsl")
	if err != nil {
		return nil, err
	}
	code, err := glsl.Generator(source)
	if err != nil {
		return nil, err
	}
	fmt.Fprintf(g, "var translated = shadercode.Shader{\nName: %q,\nVertex: `%s`,\nWGSL: `%s`,\n}\n", source.Name, code.Vertex, code.WGSL)
	return format.Source([]byte(g.String()))
}
