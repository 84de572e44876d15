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
	// expr prints an expression, unless the languages agree on it.
	expr(w *writer, e *expr) (printed bool)
}

// writer writes functions, each after the structs, globals and functions that it uses.
type writer struct {
	*compiler
	syntax syntax
	out    []string // finished declarations

	structs   map[*structure]bool
	variables map[*variable]bool
	written   map[*function]bool
	zeros     map[dataType]string // functions that return them
	doubles   bool
	bytes     int

	text []byte // the bodies being written, each caller's before its callee's
	body bodyState
	at   position // of the statement being written
}

type bodyState struct {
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
		return doublesAsFloats() + strings.Join(w.out, "")
	}
	return strings.Join(w.out, "")
}

// declare adds a finished struct, global or function.
func (w *writer) declare(text string) {
	w.out = append(w.out, text)
	w.bytes += len(text)
	w.checkLength()
}

func (w *writer) checkLength() {
	if w.bytes+len(w.text) > maxOutputBytes {
		w.failf(w.at, "the translation is over the limit of %d bytes", maxOutputBytes)
	}
}

func (w *writer) typeName(t dataType) string {
	if t.def != nil && !t.def.external && !w.structs[t.def] {
		w.structs[t.def] = true
		w.declare(w.syntax.structure(w, t.def))
	}
	return w.syntax.typeName(w, t)
}

func (w *writer) variable(v *variable) string {
	if v.storage >= storageGlobal && !v.external && !w.variables[v] {
		w.variables[v] = true
		w.declare(w.syntax.global(w, v))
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
	caller, callAt, start := w.body, w.at, len(w.text)
	w.body, w.at = bodyState{}, fn.at
	w.block(fn.body)
	header := w.syntax.header(w, fn, w.body.derivatives)
	text := header + string(w.text[start:]) + "\n"
	w.body, w.at, w.text = caller, callAt, w.text[:start]
	w.declare(text)
	return fn.symbol
}

func (w *writer) print(parts ...string) {
	for _, part := range parts {
		w.text = append(w.text, part...)
	}
}

func (w *writer) newLine() {
	w.checkLength()
	w.print("\n")
	for range w.body.indent {
		w.print("\t")
	}
}

func (w *writer) open() {
	w.body.indent++
	w.body.nesting += 2
	if w.body.nesting > 2*MaxBlockDepth {
		w.failf(w.at, "blocks are nested past the limit of %d", MaxBlockDepth)
	}
	w.print(" {")
}

func (w *writer) close() {
	w.body.indent--
	w.body.nesting -= 2
	w.newLine()
	w.print("}")
}

func (w *writer) block(list []*stmt) {
	w.open()
	for _, s := range list {
		w.at = s.at
		w.newLine()
		w.statement(s)
	}
	w.close()
}

func (w *writer) statement(s *stmt) {
	switch s.kind {
	case stmtIf:
		w.ifStatement(s)
	case stmtSwitch:
		w.between("switch (", s.value, ")")
		w.open()
		for _, b := range s.branches {
			w.newLine()
			w.print(w.syntax.labels(w, b))
			w.block(b.body)
		}
		w.close()
	case stmtLoop:
		w.between("for (; ", s.value, ";")
		for _, step := range s.step {
			w.print(" ")
			w.simple(step)
		}
		w.print(")")
		w.block(s.body)
	default:
		w.simple(s)
		w.print(";")
	}
}

func (w *writer) ifStatement(s *stmt) {
	outer := w.body.nesting
	for i, b := range s.branches {
		switch {
		case i == 0:
			w.between("if (", b.condition, ")")
		case b.condition != nil:
			w.between(" else if (", b.condition, ")")
			w.body.nesting++
		default:
			w.print(" else")
		}
		w.block(b.body)
	}
	w.body.nesting = outer
}

func (w *writer) simple(s *stmt) {
	switch s.kind {
	case stmtDeclare:
		w.print(w.syntax.local(w, s.v), " = ")
	case stmtAssign:
		w.between("", s.target, " = ")
	case stmtBreak:
		w.print("break")
	case stmtContinue:
		w.print("continue")
	case stmtDiscard:
		w.print("discard")
	case stmtReturn:
		w.print("return")
		if s.value != nil {
			w.print(" ")
		}
	}
	if s.value != nil {
		w.expr(s.value)
	}
}

func (w *writer) between(before string, e *expr, after string) {
	w.print(before)
	w.expr(e)
	w.print(after)
}

func (w *writer) expr(e *expr) {
	if w.syntax.expr(w, e) {
		return
	}
	switch e.kind {
	case exprLiteral:
		w.print(w.literal(e.typ, e.value))
	case exprVariable:
		w.print(w.variable(e.v))
	case exprField:
		w.operand(e.args[0])
		w.print(".", e.args[0].typ.def.fields[e.field].symbol)
	case exprSwizzle:
		w.operand(e.args[0])
		w.print(".", e.op)
	case exprIndex:
		w.operand(e.args[0])
		w.between("[", e.args[1], "]")
	case exprUnary:
		w.print(e.op)
		w.operand(e.args[0])
	case exprBinary:
		w.operand(e.args[0])
		w.print(" ", e.op, " ")
		w.operand(e.args[1])
	case exprConstruct:
		w.call(w.typeName(e.typ), e.args...)
	case exprCall:
		if e.fn.builtin != nil {
			w.call(e.fn.name, e.args...)
		} else {
			w.call(w.function(e.fn), e.args...)
		}
	default:
		panic(fmt.Sprintf("glsl: expression of kind %d was not lowered", e.kind))
	}
}

// operand brackets all that has an operator, as WGSL refuses many mixtures of them.
func (w *writer) operand(e *expr) {
	negative := e.kind == exprLiteral && e.typ.isScalar() && math.Signbit(e.value[0])
	if e.kind == exprUnary || e.kind == exprBinary || negative {
		w.between("(", e, ")")
	} else {
		w.expr(e)
	}
}

// argument prints the argument at an index. It brackets what has < or >, since WGSL reads
// f(a < b, c > d) as a template.
func (w *writer) argument(i int, prefix string, e *expr) {
	if i > 0 {
		w.print(", ")
	}
	if e.kind == exprBinary && (e.op[0] == '<' || e.op[0] == '>') {
		w.between("(", e, ")")
	} else {
		w.between(prefix, e, "")
	}
}

func (w *writer) call(name string, args ...*expr) {
	w.print(name, "(")
	for i, arg := range args {
		w.argument(i, "", arg)
	}
	w.print(")")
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
