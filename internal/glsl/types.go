package glsl

import (
	"fmt"
	"strings"
)

// kind is what a type is made of. From kindInt to kindDouble, each converts implicitly to the later ones.
type kind uint8

const (
	kindVoid kind = iota
	kindBool
	kindInt
	kindUint
	kindFloat
	kindDouble
	kindStruct
)

// dataType is a type of GLSL. Two are the same if they are ==.
type dataType struct {
	kind          kind
	rows, columns uint8 // both 1 for a scalar; columns is 1 for a vector
	length        int32 // of an array: 0 for none, or unsized
	def           *structure
}

// unsized is the length of an array that takes it from its initialiser.
const unsized = -1

type structure struct {
	name, symbol string
	fields       []field
	components   int
	vectors      int
	depth        int
	external     bool // the batch program declares it
}

type field struct {
	name, symbol string
	typ          dataType
	at           position
	offset       int // in components
}

func scalar(k kind) dataType { return vector(k, 1) }

func vector(k kind, rows int) dataType { return dataType{kind: k, rows: uint8(rows), columns: 1} }

func matrix(k kind, columns, rows int) dataType {
	return dataType{kind: k, rows: uint8(rows), columns: uint8(columns)}
}

func (t dataType) isArray() bool     { return t.length != 0 }
func (t dataType) isAggregate() bool { return t.isArray() || t.kind == kindStruct }

// isBasic reports whether t is a scalar, vector or matrix.
func (t dataType) isBasic() bool   { return t.kind != kindVoid && !t.isAggregate() }
func (t dataType) isScalar() bool  { return t.isBasic() && t.rows == 1 }
func (t dataType) isVector() bool  { return t.isBasic() && t.rows > 1 && t.columns == 1 }
func (t dataType) isMatrix() bool  { return t.isBasic() && t.columns > 1 }
func (t dataType) isNumeric() bool { return t.isBasic() && t.kind != kindBool }
func (t dataType) isInteger() bool { return t.isBasic() && (t.kind == kindInt || t.kind == kindUint) }

// of returns the type of the same shape that is made of k.
func (t dataType) of(k kind) dataType {
	t.kind = k
	return t
}

func (t dataType) arrayOf(length int) dataType {
	t.length = int32(length)
	return t
}

// element returns the type that indexing gives, and how many indices there are.
func (t dataType) element() (dataType, int) {
	switch {
	case t.isArray():
		return t.arrayOf(0), int(t.length)
	case t.isMatrix():
		return vector(t.kind, int(t.rows)), int(t.columns)
	}
	return scalar(t.kind), int(t.rows)
}

// components counts the scalars in a value.
func (t dataType) components() int {
	n := int(t.rows) * int(t.columns)
	if t.def != nil {
		n = t.def.components
	}
	return n * max(int(t.length), 1)
}

// vectors counts the 16-byte slots that a value takes, at most, when padded as std140 has it.
func (t dataType) vectors() int {
	n := int(t.columns)
	if t.def != nil {
		n = t.def.vectors
	}
	return n * max(int(t.length), 1)
}

// convertsTo reports whether a t can stand where the other type is needed.
func (t dataType) convertsTo(other dataType) bool {
	return t == other || t.isNumeric() && other.isNumeric() && t.kind < other.kind && t.of(other.kind) == other
}

func (t dataType) String() string {
	if t.isArray() {
		if t.length == unsized {
			return t.arrayOf(0).String() + "[]"
		}
		return fmt.Sprintf("%v[%d]", t.arrayOf(0), t.length)
	}
	if t.def != nil {
		return t.def.name
	}
	if t.rows <= 1 {
		return [...]string{"void", "bool", "int", "uint", "float", "double"}[t.kind]
	}
	prefix := [...]string{kindBool: "b", kindInt: "i", kindUint: "u", kindFloat: "", kindDouble: "d"}[t.kind]
	switch t.columns {
	case 1:
		return prefix + "vec" + digit(t.rows)
	case t.rows:
		return prefix + "mat" + digit(t.rows)
	}
	return prefix + "mat" + digit(t.columns) + "x" + digit(t.rows)
}

func digit(n uint8) string { return "01234"[n : n+1] }

// builtinType returns the type that a keyword names.
func builtinType(name string) (t dataType, ok bool) {
	switch name {
	case "void":
		return dataType{}, true
	case "bool":
		return scalar(kindBool), true
	case "int":
		return scalar(kindInt), true
	case "uint":
		return scalar(kindUint), true
	case "float":
		return scalar(kindFloat), true
	case "double":
		return scalar(kindDouble), true
	}
	if len(name) < len("vec2") {
		return t, false
	}
	k := kindFloat
	i := strings.IndexByte("biud", name[0])
	if i >= 0 {
		k = [...]kind{kindBool, kindInt, kindUint, kindDouble}[i]
		name = name[1:]
	}
	isSize := func(b byte) bool { return '2' <= b && b <= '4' }
	shape, size := name[:3], name[3:]
	switch {
	case size == "" || !isSize(size[0]):
	case shape == "vec" && len(size) == 1:
		return vector(k, int(size[0]-'0')), true
	case shape != "mat" || k < kindFloat:
	case len(size) == 1:
		return matrix(k, int(size[0]-'0'), int(size[0]-'0')), true
	case len(size) == 3 && size[1] == 'x' && isSize(size[2]):
		return matrix(k, int(size[0]-'0'), int(size[2]-'0')), true
	}
	return t, false
}
