package glsl

import (
	"cmp"
	"fmt"
	"math"
	"strconv"
	"strings"
)

type wgslSyntax struct{}

// wgslNumeric names a scalar, vector or matrix.
func wgslNumeric(t dataType) string {
	name := [...]string{kindBool: "bool", kindInt: "i32", kindUint: "u32", kindFloat: "f32", kindDouble: "f32"}[t.kind]
	switch {
	case t.isMatrix():
		return "mat" + digit(t.columns) + "x" + digit(t.rows) + "f"
	case t.isScalar():
		return name
	case t.kind == kindBool:
		return "vec" + digit(t.rows) + "<bool>"
	}
	return "vec" + digit(t.rows) + name[:1]
}

func (s wgslSyntax) typeName(w *writer, t dataType) string {
	switch {
	case t.isArray():
		return fmt.Sprintf("array<%s, %d>", s.typeName(w, t.arrayOf(0)), t.length)
	case t.def != nil:
		return t.def.symbol
	}
	return wgslNumeric(t)
}

func (wgslSyntax) structure(w *writer, def *structure) string {
	var text strings.Builder
	fmt.Fprintf(&text, "struct %s {\n", def.symbol)
	for _, f := range def.fields {
		fmt.Fprintf(&text, "\t%s: %s,\n", f.symbol, w.typeName(f.typ))
	}
	return text.String() + "}\n"
}

func (wgslSyntax) global(w *writer, v *variable) string {
	if v.storage == storageUniform {
		return fmt.Sprintf("@group(0) @binding(%d) var<uniform> %s: %s;\n", v.binding, v.symbol, w.typeName(v.typ))
	}
	return fmt.Sprintf("var<private> %s: %s%s;\n", v.symbol, w.typeName(v.typ), w.initializer(v))
}

func (wgslSyntax) header(w *writer, fn *function, derivatives bool) string {
	text := "fn " + fn.symbol + bracketed(len(fn.params), func(i int) string {
		v := fn.params[i]
		if v.storage == storageReference {
			return v.symbol + ": ptr<function, " + w.typeName(v.typ) + ">"
		}
		return v.symbol + ": " + w.typeName(v.typ)
	})
	if fn.result.kind != kindVoid {
		text += " -> " + w.typeName(fn.result)
	}
	if derivatives { // GLSL allows them under a branch
		return "@diagnostic(off, derivative_uniformity)\n" + text
	}
	return text
}

func (wgslSyntax) local(_ *writer, v *variable) string { return "var " + v.symbol }

func (wgslSyntax) labels(w *writer, b branch) string {
	if b.isDefault { // which takes the other labels' values anyway
		return "default:"
	}
	values := bracketed(len(b.labels), func(i int) string { return w.literal(b.labels[i].typ, b.labels[i].value) })
	return "case " + values[1:len(values)-1] + ":"
}

func (wgslSyntax) number(_ *writer, k kind, x float64) string {
	switch {
	case k == kindUint:
		return strconv.FormatInt(int64(x), 10) + "u"
	case k == kindInt && x == math.MinInt32: // whose magnitude is no i32
		return "i32(-2147483648)"
	case k == kindInt:
		return strconv.FormatInt(int64(x), 10) + "i"
	}
	return decimal(narrow(kindFloat, x), 32) + "f"
}

func (wgslSyntax) expr(w *writer, e *expr) (printed bool) {
	switch {
	case e.kind == exprZero:
		w.call(w.typeName(e.typ))
	case e.kind == exprSelect:
		w.call("select", e.args[2], e.args[1], e.args[0])
	case e.kind == exprVariable && e.v.storage == storageReference:
		w.print("(*", e.v.symbol, ")")
	case e.kind != exprCall:
		return false
	case e.fn.builtin == nil:
		w.print(w.function(e.fn), "(")
		for i, arg := range e.args {
			if e.fn.params[i].storage == storageReference {
				w.argument(i, "&", arg)
			} else {
				w.argument(i, "", arg)
			}
		}
		w.print(")")
	default:
		name := cmp.Or(e.fn.builtin.wgsl, e.fn.name)
		if name == "bitcast" {
			name += "<" + w.typeName(e.typ) + ">"
		}
		w.body.derivatives = w.body.derivatives || e.fn.builtin.derivative
		w.call(name, e.args...)
	}
	return true
}
