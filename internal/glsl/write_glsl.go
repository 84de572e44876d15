package glsl

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// glslSyntax writes what is valid as both GLSL 4.10 and ES 3.00.
type glslSyntax struct{}

func (s glslSyntax) typeName(w *writer, t dataType) string {
	switch {
	case t.isArray():
		return fmt.Sprintf("%s[%d]", s.typeName(w, t.arrayOf(0)), t.length)
	case t.def != nil:
		return t.def.symbol
	}
	w.doubles = w.doubles || t.kind == kindDouble
	return t.String()
}

// doublesAsFloats returns the macros that a text with doubles starts with.
func doublesAsFloats() string {
	text := "#ifdef GL_ES\n#define WARREN_DOUBLE(x, rounded) rounded\n"
	for rows := 1; rows <= 4; rows++ {
		for columns := 1; columns <= 4 && (rows > 1 || columns == 1); columns++ {
			text += fmt.Sprintf("#define %v %v\n", matrix(kindDouble, columns, rows), matrix(kindFloat, columns, rows))
		}
	}
	return text + "#else\n#define WARREN_DOUBLE(x, rounded) x\n#endif\n"
}

// declaration puts an array's length after the name, which old mobile drivers take more surely.
func declaration(w *writer, t dataType, symbol string) string {
	if t.isArray() {
		return fmt.Sprintf("%s %s[%d]", w.typeName(t.arrayOf(0)), symbol, t.length)
	}
	return w.typeName(t) + " " + symbol
}

func glslFields(w *writer, def *structure) string {
	var text strings.Builder
	for _, f := range def.fields {
		text.WriteString("\t" + declaration(w, f.typ, f.symbol) + ";\n")
	}
	return def.symbol + " {\n" + text.String() + "}"
}

func (glslSyntax) structure(w *writer, def *structure) string {
	return "struct " + glslFields(w, def) + ";\n"
}

func (glslSyntax) global(w *writer, v *variable) string {
	if v.storage == storageUniform {
		return "layout(std140) uniform " + glslFields(w, v.typ.def) + " " + v.symbol + ";\n"
	}
	text := declaration(w, v.typ, v.symbol) + w.initializer(v) + ";\n"
	if v.value != nil && v.isStatic() {
		return "const " + text
	}
	return text
}

func (glslSyntax) header(w *writer, fn *function, _ bool) string {
	return w.typeName(fn.result) + " " + fn.symbol + bracketed(len(fn.params), func(i int) string {
		v := fn.params[i]
		if v.storage == storageReference {
			return "inout " + declaration(w, v.typ, v.symbol)
		}
		return declaration(w, v.typ, v.symbol)
	})
}

func (glslSyntax) local(w *writer, v *variable) string { return declaration(w, v.typ, v.symbol) }

func (glslSyntax) labels(w *writer, b branch) string {
	if b.isDefault {
		return "default:"
	}
	labels := make([]string, len(b.labels))
	for i, label := range b.labels {
		labels[i] = "case " + w.literal(label.typ, label.value) + ":"
	}
	return strings.Join(labels, " ")
}

func (glslSyntax) number(w *writer, k kind, x float64) string {
	switch {
	case k == kindUint:
		return strconv.FormatInt(int64(x), 10) + "u"
	case k == kindInt && x == math.MinInt32:
		return "int(0x80000000u)"
	case k == kindInt:
		return strconv.FormatInt(int64(x), 10)
	case k == kindDouble:
		w.doubles = true
		return "WARREN_DOUBLE(" + decimal(x, 64) + "lf, " + decimal(narrow(kindFloat, x), 32) + ")"
	}
	return decimal(x, 32)
}

func (s glslSyntax) expr(w *writer, e *expr) (printed bool) {
	switch {
	case e.kind == exprZero:
		w.print(s.zero(w, e.typ))
	case e.kind == exprSelect && e.args[0].typ.isVector():
		w.call("mix", e.args[2], e.args[1], e.args[0])
	case e.kind == exprSelect:
		w.between("(", e.args[0], " ? ")
		w.expr(e.args[1])
		w.between(" : ", e.args[2], ")")
	case (e.kind == exprUnary || e.kind == exprBinary) && e.typ.kind == kindBool && e.typ.isVector():
		i := slices.IndexFunc(nativeBuiltins, func(b builtin) bool { return b.operator == e.op })
		w.call(nativeBuiltins[i].name, e.args...)
	default:
		return false
	}
	return true
}

// zero spells the zero of any type. That of an array or struct comes from a function, so that the
// text does not grow with the type's size.
func (s glslSyntax) zero(w *writer, t dataType) string {
	if t.isBasic() {
		return w.literal(t, zero(t, 0).value)
	}
	if w.zeros[t] == "" {
		var body string
		if t.isArray() {
			body = fmt.Sprintf("%s;\n\tfor (int i = 0; i < %d; i++) a[i] = %s;\n\treturn a;", declaration(w, t, "a"), t.length, s.zero(w, t.arrayOf(0)))
		} else {
			body = "return " + w.typeName(t) + bracketed(len(t.def.fields), func(i int) string { return s.zero(w, t.def.fields[i].typ) }) + ";"
		}
		w.zeros[t] = w.newSymbol("zero")
		w.declare(fmt.Sprintf("%s %s() {\n\t%s\n}\n", w.typeName(t), w.zeros[t], body))
	}
	return w.zeros[t] + "()"
}
