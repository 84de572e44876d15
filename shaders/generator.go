package shaders

import (
	"errors"

	"github.com/warren2d/warren/internal/glsl"
	"github.com/warren2d/warren/internal/shading"
)

// Generator is a GLSL function that works out quads in the vertex stage, from a number, the clock and a
// table that a pipe fills. They are then drawn as sprites are, with any shader. See pipes.Output.Generate.
type Generator = shading.Generator

// ParseGenerator checks a source that has the function Quad generate(Seed s), and translates it for every
// back end. A fault in it is an *Error. Its WGSL is not used.
func ParseGenerator(source Source) (*Generator, error) {
	file, err := decode(source.Name+".glsl", source.GLSL)
	if err != nil {
		return nil, err
	}
	code, err := glsl.Generator(file)
	if fault, ok := errors.AsType[*glsl.Error](err); ok {
		return nil, &Error{File: fault.File, Line: fault.Line, Column: fault.Column, Log: fault.Message}
	}
	code.Name = file.Name
	return shading.NewGenerator(code), nil
}
