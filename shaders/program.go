// Package shaders has the types of a user's shaders and filters.
//
// A shader is one function in GLSL, and runs on every back end:
//
//	vec4 shade(Fragment f) { return sampleTexture(f.uv) * f.color; }
//
// The same shader serves sprites, meshes and filters. docs/shaders.md lists what it can use.
package shaders

//go:generate go run ../internal/shadergen

import (
	"slices"

	"github.com/warren2d/warren/internal/shading"
)

// Program is a parsed Source, which each renderer compiles once per variant. A nil *Program stands
// for Warren's own.
type Program shading.Program

// Variant is one build of a program, for Renderer.WarmUp. Its Slots are the textures that a batch may
// use, a power of two. Rich adds flashes, distance fields, straight alpha, mipmaps and tiling; a user's
// program always has it. Indirect, for Warren's own program alone, adds what the vertex stage looks up:
// the transforms of large containers, the frames of animations and the positions of bending meshes.
type Variant = shading.Variant

// Error is a fault in a shader. File, Line and Column place it in the user's own text, counting from 1,
// and Log has the compiler's words. Line and Column are 0 if a driver points at no place there.
type Error = shading.Error

// Name returns the source's name.
func (p *Program) Name() string { return (*shading.Program)(p).Name() }

// Warnings returns what compiles but may not do as its author meant, or not on every back end.
func (p *Program) Warnings() []*Error { return slices.Clone((*shading.Program)(p).Warnings()) }

// NewShader returns a shader whose parameters are zero and whose extra textures are white.
func (p *Program) NewShader() *Shader { return (*Shader)((*shading.Program)(p).NewShader()) }

// Effects returns the programs behind sprite masks and advanced blend modes, for Renderer.WarmUp.
func Effects() []*Program {
	programs := make([]*Program, len(shading.Effects))
	for i, p := range shading.Effects {
		programs[i] = (*Program)(p)
	}
	return programs
}
