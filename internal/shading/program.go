// Package shading holds the state behind package shaders' types, and makes the full text of each
// program that a driver compiles. Convert with (*shading.Shader)(s) and (*shading.Program)(p).
package shading

import (
	"slices"

	"github.com/warren2d/warren/internal/shadercode"
)

// Program is a translated shader. A nil *Program stands for Warren's own batch program.
type Program struct {
	code     *shadercode.Shader
	warnings []*Error

	readsPosition, readsWorld, readsTime bool // every draw asks
}

// NewProgram returns a program that runs code.
func NewProgram(code shadercode.Shader, warnings []*Error) *Program {
	p := &Program{code: &code, warnings: warnings}
	p.readsPosition = p.Reads("Fragment.position") || p.Reads("Vertex.position")
	p.readsWorld = p.Reads("Fragment.world")
	p.readsTime = p.Reads("Fragment.time") || p.Reads("Vertex.time")
	return p
}

// NewPrograms returns a program for each of a generated list of shaders.
func NewPrograms(list []shadercode.Shader) []*Program {
	programs := make([]*Program, len(list))
	for i, code := range list {
		programs[i] = NewProgram(code, nil)
	}
	return programs
}

// Named returns the program of a list that was made from name.glsl. It panics if there is none.
func Named(list []*Program, name string) *Program {
	i := slices.IndexFunc(list, func(p *Program) bool { return p.Name() == name })
	if i < 0 {
		panic("shading: " + name + ".glsl has not been translated: run go generate")
	}
	return list[i]
}

// Effects are the programs of shaders/*.glsl.
var Effects = NewPrograms(translated)

// Name returns the source's name.
func (p *Program) Name() string {
	if p == nil {
		return "warren/batch"
	}
	return p.code.Name
}

// Code identifies the program's present version, which never changes. Renderers keep what they have
// compiled under it, for as long as it exists.
func (p *Program) Code() *shadercode.Shader { return p.code }

// Replace makes p run a fresh program's code, if that fits p's shaders and compile accepts it.
func (p *Program) Replace(fresh *Program, compile func() error) error {
	file := fresh.Name() + ".glsl"
	if fresh.code.Fragment == "" {
		file = fresh.Name() + ".wgsl"
	}
	if !shadercode.SameFields(p.code.Params, fresh.code.Params) || !shadercode.SameFields(p.code.Attributes, fresh.code.Attributes) {
		return &Error{File: file, Log: "its Params or Attributes have changed, so the game must be built again"}
	}
	if fresh.Places() && !p.Places() { // its nodes were packed as ones that can be culled
		return &Error{File: file, Log: "it has gained a place function, so the game must be started again"}
	}
	fresh.code.Extras = max(fresh.code.Extras, p.code.Extras) // so that the game's SetExtra still works
	if err := compile(); err != nil {
		return err
	}
	*p = *fresh
	return nil
}

// Warnings returns what the compiler doubted.
func (p *Program) Warnings() []*Error {
	if p == nil {
		return nil
	}
	return p.warnings
}

// Extras returns how many extra textures the program samples.
func (p *Program) Extras() int {
	if p == nil {
		return 0
	}
	return p.code.Extras
}

// Attributes returns the fields of its struct Attributes. The caller must not change them.
func (p *Program) Attributes() []shadercode.Field { return p.code.Attributes }

// AttributeFloats returns how many float32 values its struct Attributes holds.
func (p *Program) AttributeFloats() int {
	n := 0
	for _, f := range p.code.Attributes {
		n += f.Rows
	}
	return n
}

// Places reports whether the program moves vertices, so that its geometry cannot be culled.
func (p *Program) Places() bool { return p.code.Places }

// Reads reports whether the program may use something of shaders/interface.glsl: a function, a
// variable, or a field such as "Fragment.position".
func (p *Program) Reads(name string) bool {
	if p == nil {
		return false
	}
	_, found := slices.BinarySearch(p.code.Reads, name)
	return found
}

// ReadsPosition reports whether the program may depend on where in the target it draws.
func (p *Program) ReadsPosition() bool { return p != nil && p.readsPosition }

// ReadsWorld reports whether the program may depend on where in the world it draws.
func (p *Program) ReadsWorld() bool { return p != nil && p.readsWorld }

// ReadsTime reports whether the program may depend on the clock.
func (p *Program) ReadsTime() bool { return p != nil && p.readsTime }
