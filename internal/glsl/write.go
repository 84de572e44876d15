package glsl

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// syntax is what differs between the languages in writing a lowered tree.
type syntax interface {
	typeName(w *writer, t dataType) string
	structure(w *writer, def *structure) string
	global(w *writer, v *variable) string
	header(w *writer, fn *function, derivatives bool) string
	local(w *writer, v *variable) string
	labels(w *writer, b branch) string
	number(w *writer, k kind, x float64) string
	// expr spells an expression, or returns "" if the languages agree on it.
	expr(w *writer, e *expr) string
}

// writer writes functions, each after the structs, globals and functions that it uses.
type writer struct {
	*compiler
	syntax syntax
	out    strings.Builder

	structs   map[*structure]bool
	variables map[*variable]bool
	written   map[*function]bool
	zeros     map[dataType]string // functions that return them
	doubles   bool
	bytes     int

	body *functionText
}

type functionText struct {
	strings.Builder
	indent      int
	nesting     int // as Chromium counts it: one for a statement that has a block, and one for the block
	derivatives bool
}

func (c *compiler) write(s syntax, functions []*function) string {
	w := &writer{
		compiler: c, syntax: s,
		structs: map[*structure]bool{}, variables: map[*variable]bool{}, written: map[*function]bool{}, zeros: map[dataType]string{},
	}
	if c.attributes != nil { // the batch program sets it, used or not
		w.variable(c.attributes)
	}
	if c.batch {
		for _, v := range c.globals {
			if v.value == nil {
				w.variable(v)
			}
		}
		for _, t := range c.shared {
			w.typeName(t)
		}
	}
	for _, fn := range functions {
		w.function(fn)
	}
	if w.doubles {
		return doublesAsFloats() + w.out.String()
	}
	return w.out.String()
}

func (w *writer) spend(at position, text string) {
	w.bytes += len(text)
	if w.bytes > maxOutputBytes {
		w.failf(at, "the translation is over the limit of %d bytes", maxOutputBytes)
	}
}

func (w *writer) typeName(t dataType) string {
	if t.def != nil && !t.def.external && !w.structs[t.def] {
		w.structs[t.def] = true
		text := w.syntax.structure(w, t.def)
		w.out.WriteString(text)
	}
	return w.syntax.typeName(w, t)
}

func (w *writer) variable(v *variable) string {
	if v.storage >= storageGlobal && !v.external && !w.variables[v] {
		w.variables[v] = true
		text := w.syntax.global(w, v)
		w.spend(v.at, text)
		w.out.WriteString(text)
	}
	return v.symbol
}

// initializer returns " = value" for a global that can have one.
func (w *writer) initializer(v *variable) string {
	if v.initial == nil || !v.isStatic() {
		return ""
	}
	return " = " + w.literal(v.typ, v.initial.value)
}

func (w *writer) function(fn *function) string {
	if fn.external || w.written[fn] {
		return fn.symbol
	}
	w.written[fn] = true
	w.lower(fn)
	caller := w.body
	w.body = &functionText{}
	w.block(fn.at, fn.body)
	text := w.syntax.header(w, fn, w.body.derivatives) + w.body.String() + "\n"
	w.out.WriteString(text)
	w.body = caller
	return fn.symbol
}

func (w *writer) print(at position, parts ...string) {
	for _, part := range parts {
		w.spend(at, part)
		w.body.WriteString(part)
	}
}

func (w *writer) newLine(at position) { w.print(at, "\n", strings.Repeat("\t", w.body.indent)) }

func (w *writer) open(at position) {
	w.body.indent++
	w.body.nesting += 2
	if w.body.nesting > 2*MaxBlockDepth {
		w.failf(at, "blocks are nested past the limit of %d", MaxBlockDepth)
	}
	w.print(at, " {")
}

func (w *writer) close(at position) {
	w.body.indent--
	w.body.nesting -= 2
	w.newLine(at)
	w.print(at, "}")
}

func (w *writer) block(at position, list []*stmt) {
	w.open(at)
	for _, s := range list {
		w.newLine(at)
		w.statement(s)
	}
	w.close(at)
}

func (w *writer) statement(s *stmt) {
	switch s.kind {
	case stmtIf:
		w.ifStatement(s)
	case stmtSwitch:
		w.print(s.at, "switch (", w.expr(s.value), ")")
		w.open(s.at)
		for _, b := range s.branches {
			w.newLine(s.at)
			w.print(s.at, w.syntax.labels(w, b))
			w.block(s.at, b.body)
		}
		w.close(s.at)
	case stmtLoop:
		step := ""
		if len(s.step) > 0 {
			step = " " + w.simple(s.step[0])
		}
		w.print(s.at, "for (; ", w.expr(s.value), ";", step, ")")
		w.block(s.at, s.body)
	default:
		w.print(s.at, w.simple(s), ";")
	}
}

func (w *writer) ifStatement(s *stmt) {
	outer := w.body.nesting
	for i, b := range s.branches {
		if i > 0 {
			w.print(s.at, " else")
		}
		if i > 0 && b.condition != nil {
			w.print(s.at, " ")
			w.body.nesting++
		}
		if b.condition != nil {
			w.print(s.at, "if (", w.expr(b.condition), ")")
		}
		w.block(s.at, b.body)
	}
	w.body.nesting = outer
}

func (w *writer) simple(s *stmt) string {
	switch s.kind {
	case stmtDeclare:
		return w.syntax.local(w, s.v) + " = " + w.expr(s.value)
	case stmtAssign:
		return w.expr(s.target) + " = " + w.expr(s.value)
	case stmtExpr:
		return w.expr(s.value)
	case stmtBreak:
		return "break"
	case stmtContinue:
		return "continue"
	case stmtDiscard:
		return "discard"
	}
	if s.value == nil {
		return "return"
	}
	return "return " + w.expr(s.value)
}

func (w *writer) expr(e *expr) string {
	if text := w.syntax.expr(w, e); text != "" {
		return text
	}
	switch e.kind {
	case exprLiteral:
		return w.literal(e.typ, e.value)
	case exprVariable:
		return w.variable(e.v)
	case exprField:
		return w.operand(e.args[0]) + "." + e.args[0].typ.def.fields[e.field].symbol
	case exprSwizzle:
		return w.operand(e.args[0]) + "." + e.lanes
	case exprIndex:
		return w.operand(e.args[0]) + "[" + w.expr(e.args[1]) + "]"
	case exprUnary:
		return e.op + w.operand(e.args[0])
	case exprBinary:
		return w.operand(e.args[0]) + " " + e.op + " " + w.operand(e.args[1])
	case exprConstruct:
		return w.call(w.typeName(e.typ), e.args...)
	case exprCall:
		if e.fn.builtin != nil {
			return w.call(e.fn.name, e.args...)
		}
		return w.call(w.function(e.fn), e.args...)
	}
	panic(fmt.Sprintf("glsl: expression of kind %d was not lowered", e.kind))
}

// operand brackets all that has an operator, as WGSL refuses many mixtures of them.
func (w *writer) operand(e *expr) string {
	text := w.expr(e)
	if e.kind == exprUnary || e.kind == exprBinary || text[0] == '-' {
		return "(" + text + ")"
	}
	return text
}

// argument brackets what has < or >, since WGSL reads f(a < b, c > d) as a template.
func (w *writer) argument(e *expr) string {
	if e.kind == exprBinary && (e.op[0] == '<' || e.op[0] == '>') {
		return w.operand(e)
	}
	return w.expr(e)
}

func (w *writer) call(name string, args ...*expr) string {
	return name + bracketed(len(args), func(i int) string { return w.argument(args[i]) })
}

func bracketed(n int, item func(int) string) string {
	var text strings.Builder
	text.WriteByte('(')
	for i := range n {
		if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(item(i))
	}
	text.WriteByte(')')
	return text.String()
}

// literal spells a finite constant of any type.
func (w *writer) literal(t dataType, value []float64) string {
	switch {
	case t == scalar(kindBool):
		return strconv.FormatBool(value[0] != 0)
	case t.isScalar():
		return w.syntax.number(w, t.kind, value[0])
	case t.kind == kindStruct && !t.isArray():
		return w.typeName(t) + bracketed(len(t.def.fields), func(i int) string {
			f := t.def.fields[i]
			return w.literal(f.typ, value[f.offset:])
		})
	}
	element, count := t.element()
	if t.isVector() && isUniform(value[:count]) {
		count = 1
	}
	return w.typeName(t) + bracketed(count, func(i int) string { return w.literal(element, value[i*element.components():]) })
}

func isUniform(value []float64) bool {
	for _, x := range value {
		if math.Float64bits(x) != math.Float64bits(value[0]) {
			return false
		}
	}
	return true
}

// decimal spells a number with a point or an exponent, in enough digits for a float of so many bits.
func decimal(x float64, bits int) string {
	if math.Abs(x) == math.MaxFloat32 { // whose shortest form is a little greater, and so out of range
		bits = 64
	}
	text := strconv.FormatFloat(x, 'g', -1, bits)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}
