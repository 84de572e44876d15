package shading

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/warren2d/warren/internal/shadercode"
	"github.com/warren2d/warren/texture"
)

// Shader is a program with values for its parameters and extra textures.
type Shader struct {
	program *Program
	params  []byte
	checked reflect.Type // the Go type last found to match the parameters
	extras  [shadercode.MaxExtras]*texture.Texture
}

// NewShader returns a shader whose parameters are zero and whose extra textures are white.
func (p *Program) NewShader() *Shader {
	s := &Shader{program: p}
	n := len(p.code.Params)
	if n > 0 {
		s.params = make([]byte, p.code.Params[n-1].End())
	}
	return s
}

// Program returns the shader's program, or nil for a nil shader.
func (s *Shader) Program() *Program {
	if s == nil {
		return nil
	}
	return s.program
}

// Params returns the parameters as the GPU reads them. The caller must not change them.
func (s *Shader) Params() []byte { return s.params }

// SetParams copies the parameters from the memory of a Go struct of type t.
func (s *Shader) SetParams(t reflect.Type, memory []byte) error {
	fields := s.program.code.Params
	if t != s.checked {
		if err := match(t, fields, s.program.Name()+"'s Params"); err != nil {
			return err
		}
		s.checked = t
	}
	from := 0
	for _, f := range fields {
		if f.Scalar != shadercode.Bool { // Go aligns all but bools to four bytes
			from = (from + 3) &^ 3
		}
		for column := range f.Columns {
			to := s.params[f.Offset+16*column:][:4*f.Rows]
			if f.Scalar != shadercode.Bool {
				from += copy(to, memory[from:])
				continue
			}
			for row := range f.Rows {
				to[4*row] = memory[from]
				from++
			}
		}
	}
	return nil
}

// MatchAttributes checks that a Go struct has the fields of the program's Attributes.
func (p *Program) MatchAttributes(t reflect.Type) error {
	return match(t, p.code.Attributes, p.Name()+"'s Attributes")
}

// match checks that a Go struct has the same fields, in order, as a shader's.
func match(t reflect.Type, fields []shadercode.Field, what string) error {
	if t.Kind() != reflect.Struct || t.NumField() != len(fields) {
		return fmt.Errorf("shaders: %v is not a struct with the %d fields of %s", t, len(fields), what)
	}
	kinds := [...]reflect.Kind{
		shadercode.Float: reflect.Float32, shadercode.Int: reflect.Int32, shadercode.Uint: reflect.Uint32, shadercode.Bool: reflect.Bool,
	}
	plain := func(name string) string { return strings.ReplaceAll(name, "_", "") }
	for i, f := range fields {
		given := t.Field(i)
		scalar, count := given.Type, 1
		for scalar.Kind() == reflect.Array {
			count *= scalar.Len()
			scalar = scalar.Elem()
		}
		want := kinds[f.Scalar]
		if !strings.EqualFold(plain(given.Name), plain(f.Name)) || scalar.Kind() != want || count != f.Rows*f.Columns {
			return fmt.Errorf("shaders: field %s of %v does not match %s of %s, which is %d of %v", given.Name, t, f.Name, what, f.Rows*f.Columns, want)
		}
	}
	return nil
}

// SetExtra chooses an extra texture. It panics if the program does not sample that one.
func (s *Shader) SetExtra(i int, t *texture.Texture) {
	if i < 0 || i >= s.program.Extras() {
		panic(fmt.Sprintf("shaders: %s does not call sampleExtra%d", s.program.Name(), i))
	}
	s.extras[i] = t
}

// Extra returns an extra texture.
func (s *Shader) Extra(i int) *texture.Texture {
	if s.extras[i] == nil {
		return texture.White()
	}
	return s.extras[i]
}
