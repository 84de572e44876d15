package glsl

import "slices"

// The methods here take lowered operands, and spell an operation with those that WGSL has too.

func (l *lowerer) unaryOperation(e, arg *expr) *expr {
	switch {
	case e.op == "+":
		return arg
	case e.op == "-" && e.typ.isMatrix():
		return l.binary("*", arg, literal(scalar(e.typ.kind), e.at, -1))
	case e.op == "-" && e.typ.kind == kindUint:
		return l.binary("-", zero(e.typ, e.at), arg)
	}
	return rebuilt(e, arg)
}

func (l *lowerer) binaryOperation(e, a, b *expr) *expr {
	if e.typ.isMatrix() && e.op != "*" && (e.op == "/" || a.typ != b.typ) {
		return l.byColumns(e, a, b)
	}
	switch e.op {
	case "<<", ">>":
		b = l.convert(b, kindUint)
		if b.value != nil {
			b = l.binary("&", b, literal(scalar(kindUint), e.at, 31))
		}
		b = l.expr(l.splat(b, e.typ))
	case "&", "|", "^":
		a, b = l.expr(l.splat(a, e.typ)), l.expr(l.splat(b, e.typ))
	case "/", "%":
		if slices.Contains(b.value, 0) {
			b = l.temporary(b)
		}
	}
	return rebuilt(e, a, b)
}

func (l *lowerer) byColumns(e, a, b *expr) *expr {
	a, b = l.share(a), l.share(b)
	column := func(of *expr, i int) *expr {
		if of.typ.isScalar() {
			return of
		}
		return indexOf(of, intLiteral(i, e.at))
	}
	columns := make([]*expr, e.typ.columns)
	for i := range columns {
		columns[i] = l.expr(l.binary(e.op, column(a, i), column(b, i)))
	}
	return newExpr(exprConstruct, e.typ, e.at, columns...)
}

// constructor gives a vector or matrix exactly the components that it needs, in its own kind.
func (l *lowerer) constructor(e *expr, args []*expr) *expr {
	t, first := e.typ, args[0].typ
	if len(args) == 1 && first == t {
		return args[0]
	}
	isConversion := len(args) == 1 && first.of(t.kind) == t && !t.isMatrix()
	if t.isAggregate() || isConversion {
		return rebuilt(e, args...)
	}
	if !fitsDirectly(t, args) {
		args = l.pickComponents(t, args)
	}
	for i, arg := range args {
		args[i] = l.expr(l.convert(arg, t.kind))
	}
	if t.isScalar() {
		return args[0]
	}
	return rebuilt(e, args...)
}

// fitsDirectly reports whether WGSL has a constructor that takes arguments of these shapes.
func fitsDirectly(t dataType, args []*expr) bool {
	given := 0
	for _, arg := range args {
		isColumnOrScalar := arg.typ.rows == args[0].typ.rows && (arg.typ.rows == t.rows || arg.typ.isScalar())
		if arg.typ.isMatrix() || t.isMatrix() && !isColumnOrScalar {
			return false
		}
		given += arg.typ.components()
	}
	return given == t.components() || given == 1 && t.isVector()
}

func (l *lowerer) pickComponents(t dataType, args []*expr) (picked []*expr) {
	if args[0].typ.isVector() && !t.isMatrix() && args[0].typ.rows > t.rows {
		return []*expr{swizzle(args[0], "xyzw"[:t.rows])}
	}
	for i, arg := range args {
		args[i] = l.share(arg)
	}
	for _, from := range componentSources(t, args) {
		if from.arg < 0 {
			picked = append(picked, literal(scalar(t.kind), args[0].at, from.fill))
		} else {
			picked = append(picked, componentOf(args[from.arg], from.component))
		}
	}
	if allConstant(picked) {
		picked[0] = l.temporary(l.expr(picked[0]))
	}
	return picked
}

func (l *lowerer) comparison(a, b *expr) *expr {
	if a.typ.isVector() {
		return l.builtinCall("all", l.binary("==", a, b))
	}
	return callOf(l.comparer(a.typ, a.at), a.at, a, b)
}

// comparer returns a function that is == for a matrix, array or struct.
func (c *compiler) comparer(t dataType, at position) *function {
	fn := c.comparers[t]
	if fn != nil {
		return fn
	}
	a := &variable{symbol: c.newSymbol("a"), typ: t, storage: storageValue}
	b := &variable{symbol: c.newSymbol("b"), typ: t, storage: storageValue}
	fn = &function{symbol: c.newTopSymbol("equal"), at: at, result: scalar(kindBool), params: []*variable{a, b}, defined: true}
	c.comparers[t] = fn
	returns := func(result bool) *stmt { return &stmt{kind: stmtReturn, at: at, value: boolLiteral(result, at)} }
	compare := func(x, y *expr) *stmt { return when(c.unary("!", at, c.equal(x, y)), returns(false)) }
	if t.kind == kindStruct && !t.isArray() {
		for i := range t.def.fields {
			fn.body = append(fn.body, compare(fieldOf(a.use(at), i, at), fieldOf(b.use(at), i, at)))
		}
	} else {
		_, count := t.element()
		i := &variable{symbol: c.newSymbol("i"), typ: scalar(kindInt)}
		next := newExpr(exprAssign, i.typ, at, i.use(at), c.binary("+", i.use(at), intLiteral(1, at)))
		fn.body = []*stmt{{kind: stmtDeclare, at: at, v: i, value: intLiteral(0, at)}, {
			kind: stmtLoop, at: at, value: c.binary("<", i.use(at), intLiteral(count, at)), step: []*stmt{expression(next)},
			body: []*stmt{compare(indexOf(a.use(at), i.use(at)), indexOf(b.use(at), i.use(at)))},
		}}
	}
	fn.body = append(fn.body, returns(true))
	return fn
}

// nativeCall calls a function that both languages have.
func (l *lowerer) nativeCall(e *expr, args []*expr) *expr {
	if e.fn.name != "refract" { // whose last argument is a scalar in WGSL too
		for i, arg := range args {
			args[i] = l.expr(l.splat(arg, e.fn.generic))
		}
	}
	switch e.fn.name {
	case "round": // GLSL lets a driver round halves either way
		return l.builtinCall("roundEven", args[0])
	case "clamp":
		if !inOrder(args[1].value, args[2].value) { // WGSL refuses such bounds, or may take the median
			return l.builtinCall("min", l.builtinCall("max", args[0], args[1]), args[2])
		}
	case "pow":
		product := l.smallPower(args[0], args[1].value)
		if product != nil {
			return product
		}
	}
	return rebuilt(e, args...)
}

// inOrder reports whether two bounds are constant, with low nowhere above high.
func inOrder(low, high []float64) bool {
	return low != nil && slices.EqualFunc(low, high, func(a, b float64) bool { return a <= b })
}

// smallPower multiplies out an exponent of 1 to 4, or returns nil. Shaders square negative numbers with
// pow, which is undefined, and works only on drivers that do the same.
func (l *lowerer) smallPower(base *expr, exponent []float64) *expr {
	if exponent == nil || slices.Min(exponent) != slices.Max(exponent) {
		return nil
	}
	switch exponent[0] {
	case 1:
		return base
	case 2:
		base = l.share(base)
		return l.binary("*", base, base)
	case 3:
		base = l.share(base)
		return l.binary("*", l.binary("*", base, base), base)
	case 4:
		return l.smallPower(l.smallPower(base, []float64{2}), []float64{2})
	}
	return nil
}
