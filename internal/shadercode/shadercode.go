// Package shadercode describes translated shaders. Package glsl makes them and package shading runs
// them; as both import only this, a game with no shader of its own links no compiler.
package shadercode

import "slices"

// Limits on a shader's declarations.
const (
	MaxExtras     = 4    // textures besides the one being drawn
	MaxAttributes = 8    // fields of struct Attributes
	MaxParamBytes = 1024 // of struct Params, as the GPU reads it
)

// Shader is a shade function, and perhaps a place function, ready to be joined to the batch program.
// Each text declares the variables params and attributes that it uses.
type Shader struct {
	Name             string
	Vertex, Fragment string // GLSL that is valid as both 4.10 and ES 3.00
	WGSL             string
	Params           []Field
	Attributes       []Field
	Extras           int  // how many extra textures it samples
	Places           bool // it has a place function
	WrittenLines     int  // of WGSL that is its author's own and no translation; else 0
	// Reads has the fields of Fragment and Vertex that it may read, such as "Fragment.position", and
	// the functions and variables of shaders/interface.glsl that it may use. It is sorted.
	Reads []string
}

// Scalar is the type of a field's components.
type Scalar uint8

// The scalars. Each takes four bytes on the GPU.
const (
	Float Scalar = iota
	Int
	Uint
	Bool
)

// Field is a member of Params or Attributes.
type Field struct {
	Name    string // as its author wrote it
	Symbol  string // in the translated text; an author's own WGSL has Name
	Scalar  Scalar
	Rows    int
	Columns int  // of all of an array's elements together; they lie 16 bytes apart
	Array   bool // so it is aligned to 16 bytes, even with one element
	Offset  int
}

// SameFields reports whether two structs have the same names, types and layout.
func SameFields(a, b []Field) bool {
	return slices.EqualFunc(a, b, func(x, y Field) bool {
		x.Symbol, y.Symbol = "", ""
		return x == y
	})
}

// AttributesRule says what AreAttributes checks.
const AttributesRule = "Attributes may have up to 8 fields, each a float or a vector of floats"

// AreAttributes reports whether struct Attributes can have these fields.
func AreAttributes(fields []Field) bool {
	return len(fields) <= MaxAttributes && !slices.ContainsFunc(fields, func(f Field) bool { return f.Scalar != Float || f.Columns > 1 || f.Array })
}

// End returns the offset after the field's last component.
func (f Field) End() int { return f.Offset + 16*(f.Columns-1) + 4*f.Rows }

// LayOut sets the fields' offsets by the std140 rules, and returns how many bytes they take.
func LayOut(fields []Field) (size int) {
	next := 0
	for i := range fields {
		f := &fields[i]
		padded := f.Array || f.Columns > 1
		align := 4 * f.Rows
		if padded || f.Rows == 3 {
			align = 16
		}
		f.Offset = (next + align - 1) / align * align
		size = f.End()
		next = size
		if padded {
			next = f.Offset + 16*f.Columns
		}
	}
	return size
}
