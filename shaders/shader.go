package shaders

import (
	"reflect"
	"unsafe"

	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/texture"
)

// Shader is a program with values for its parameters and extra textures. Neighbours that share
// one Shader share a draw. Values are read when a frame is rendered; changing them repacks nothing.
type Shader shading.Shader

// Program returns the shader's program, or nil for a nil shader.
func (s *Shader) Program() *Program { return (*Program)((*shading.Shader)(s).Program()) }

// SetParams copies a Go struct into the shader's struct Params. Fields match by order and by name,
// ignoring case and underscores; they are float32, int32, uint32, bool, or arrays of them such as
// mgl32.Vec2. It allocates nothing.
func SetParams[P any](s *Shader, params P) error {
	memory := unsafe.Slice((*byte)(unsafe.Pointer(&params)), unsafe.Sizeof(params))
	return (*shading.Shader)(s).SetParams(reflect.TypeFor[P](), memory)
}

// SetExtra chooses the texture that sampleExtra0, sampleExtra1 and so on read.
// It panics if the program does not sample that one.
func (s *Shader) SetExtra(i int, t *texture.Texture) { (*shading.Shader)(s).SetExtra(i, t) }

// Extra returns an extra texture.
func (s *Shader) Extra(i int) *texture.Texture { return (*shading.Shader)(s).Extra(i) }
