package glsl

import "strings"

// The parser's methods here check what a source says, and then call the builders in build.go.

// coerce converts e to the type that something needs, if GLSL does that implicitly.
func (p *parser) coerce(e *expr, t dataType, what string) *expr {
	if e.typ == t {
		return e
	}
	if !e.typ.convertsTo(t) {
		p.failf(e.at, "%s must be %v, not %v", what, t, e.typ)
	}
	return p.promote(e, t.kind)
}

// promote is an implicit conversion.
func (p *parser) promote(e *expr, k kind) *expr {
	if e.typ.kind != k {
		p.desktopOnly(e.at, "implicit conversions")
	}
	return p.convert(e, k)
}

// balance converts one of two numeric operands to the other's kind.
func (p *parser) balance(a, b *expr) (*expr, *expr) {
	if !a.typ.isNumeric() || !b.typ.isNumeric() {
		return a, b
	}
	k := max(a.typ.kind, b.typ.kind)
	return p.promote(a, k), p.promote(b, k)
}

func (p *parser) checkedUnary(op token, e *expr) *expr {
	ok := e.typ.isNumeric()
	switch op.text {
	case "!":
		ok = e.typ == scalar(kindBool)
	case "~":
		ok = e.typ.isInteger()
	}
	if !ok {
		p.failf(op.at, "%s does not apply to %v", op.text, e.typ)
	}
	return p.unary(op.text, op.at, e)
}

func (p *parser) checkedBinary(op string, at position, a, b *expr) *expr {
	givenA, givenB := a.typ, b.typ
	if op != "<<" && op != ">>" {
		a, b = p.balance(a, b)
	}
	if !applies(op, a.typ, b.typ) {
		p.failf(at, "%s does not apply to %v and %v", op, givenA, givenB)
	}
	switch op {
	case "==":
		return p.equal(a, b)
	case "!=":
		if !a.typ.isScalar() {
			return p.unary("!", a.at, p.equal(a, b))
		}
	case "^^":
		op = "!="
	}
	return p.binary(op, a, b)
}

func applies(op string, a, b dataType) bool {
	sameShape := a.of(b.kind) == b
	switch op {
	case "==", "!=":
		return a == b && a.kind != kindVoid
	case "&&", "||", "^^":
		return a == b && a == scalar(kindBool)
	case "<", ">", "<=", ">=":
		return a == b && a.isScalar() && a.isNumeric()
	case "<<", ">>":
		return a.isInteger() && b.isInteger() && (sameShape || b.isScalar())
	case "%", "&", "|", "^":
		return a.isInteger() && b.isInteger() && (sameShape || a.isScalar() || b.isScalar())
	}
	if !a.isNumeric() || !b.isNumeric() {
		return false
	}
	if isProduct(op, a, b) {
		inner := a.columns
		if a.isVector() {
			inner = a.rows
		}
		return inner == b.rows
	}
	return sameShape || a.isScalar() || b.isScalar()
}

// isProduct reports whether an operation is a product of linear algebra.
func isProduct(op string, a, b dataType) bool {
	return op == "*" && (a.isMatrix() || b.isMatrix()) && !a.isScalar() && !b.isScalar()
}

func (p *parser) ternary(at position, condition, yes, no *expr) *expr {
	condition = p.coerce(condition, scalar(kindBool), "a condition")
	yes, no = p.balance(yes, no)
	if yes.typ != no.typ {
		p.failf(at, "the two sides of ?: are %v and %v", yes.typ, no.typ)
	}
	e := newExpr(exprTernary, yes.typ, condition.at, condition, yes, no)
	if allConstant(e.args) {
		e.value = no.value
		if condition.value[0] != 0 {
			e.value = yes.value
		}
	}
	return e
}

func (p *parser) assign(op token, target, value *expr) *expr {
	p.noteWrite(target)
	operator := strings.TrimSuffix(op.text, "=")
	if operator == "" {
		if !value.typ.convertsTo(target.typ) {
			p.failf(op.at, "cannot assign %v to %v", value.typ, target.typ)
		}
		value = p.coerce(value, target.typ, "the value")
	} else {
		result := p.checkedBinary(operator, op.at, target, value)
		if result.typ != target.typ {
			p.failf(op.at, "%s gives %v, which cannot be assigned to %v", op.text, result.typ, target.typ)
		}
		value = result.args[1]
	}
	e := newExpr(exprAssign, target.typ, target.at, target, value)
	e.op = operator
	return e
}

// increment makes ++ or --, as an exprAssign or an exprPostfix.
func (p *parser) increment(k exprKind, op token, target *expr) *expr {
	if !target.typ.isNumeric() {
		p.failf(op.at, "%s does not apply to %v", op.text, target.typ)
	}
	p.noteWrite(target)
	e := newExpr(k, target.typ, target.at, target, literal(scalar(target.typ.kind), op.at, 1))
	e.op = op.text[:1]
	return e
}

// noteWrite checks that something can be assigned to.
func (p *parser) noteWrite(target *expr) {
	v := target.root()
	if v == nil {
		p.failf(target.at, "this is not a variable, so it cannot be changed")
	}
	if v.readOnly {
		p.failf(target.at, "%s cannot be changed", v.name)
	}
	for e := target; e.kind != exprVariable; e = e.args[0] {
		for _, lane := range e.op {
			if e.kind == exprSwizzle && strings.Count(e.op, string(lane)) > 1 {
				p.failf(target.at, "a swizzle that repeats a component cannot be changed")
			}
		}
	}
	v.written = true
	if v.storage == storageGlobal && p.fn != nil {
		p.fn.effects = true
	}
}

func (p *parser) index(of, i *expr) *expr {
	if !of.typ.isArray() && !of.typ.isVector() && !of.typ.isMatrix() {
		p.failf(of.at, "%v cannot be indexed", of.typ)
	}
	if !i.typ.isScalar() || !i.typ.isInteger() {
		p.failf(i.at, "an index must be int or uint, not %v", i.typ)
	}
	_, count := of.typ.element()
	if i.value != nil && (i.value[0] < 0 || i.value[0] >= float64(count)) {
		p.failf(i.at, "index %d is outside %v", int64(i.value[0]), of.typ)
	}
	return indexOf(of, i)
}

func (p *parser) checkedConstruct(t dataType, at position, args []*expr) *expr {
	switch {
	case t.kind == kindVoid || len(args) == 0:
		p.failf(at, "%v() makes nothing", t)
	case t.isArray():
		if t.length == unsized {
			p.checkSize(at, float64(len(args))*float64(t.components()))
			t.length = int32(len(args))
		}
		p.checkCount(t, at, int(t.length), len(args))
		for i, arg := range args {
			args[i] = p.coerce(arg, t.arrayOf(0), "an element")
		}
	case t.kind == kindStruct:
		p.checkCount(t, at, len(t.def.fields), len(args))
		for i, f := range t.def.fields {
			args[i] = p.coerce(args[i], f.typ, "field "+f.name)
		}
	default:
		p.checkComponents(t, at, args)
	}
	return p.construct(t, at, args...)
}

func (p *parser) checkCount(t dataType, at position, want, got int) {
	if got != want {
		p.failf(at, "%v takes %d values, not %d", t, want, got)
	}
}

func (p *parser) checkComponents(t dataType, at position, args []*expr) {
	given := 0
	for _, arg := range args {
		if !arg.typ.isBasic() {
			p.failf(arg.at, "%v cannot be made from %v", t, arg.typ)
		}
		if given >= t.components() {
			p.failf(arg.at, "%v has all its components before this argument", t)
		}
		if t.isMatrix() && arg.typ.isMatrix() && len(args) > 1 {
			p.failf(arg.at, "a matrix that is made from a matrix takes no other argument")
		}
		given += arg.typ.components()
	}
	fills := len(args) == 1 && (args[0].typ.isScalar() || t.isMatrix() && args[0].typ.isMatrix())
	if given < t.components() && !fills {
		p.failf(at, "%v needs %d components, and has %d", t, t.components(), given)
	}
}
