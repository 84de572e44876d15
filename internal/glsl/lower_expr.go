package glsl

import "slices"

// deepestExpr bounds the brackets in one expression of the output, well within what WGSL's parsers take.
const deepestExpr = 32

// expr emits the effects of e, and returns an expression with none for its value. That is right until
// the next effect: see keep.
//
// The result is a literal or depends on a variable. So WGSL evaluates nothing as it compiles, when
// it would refuse an overflow, a division by zero or an argument out of range.
func (l *lowerer) expr(e *expr) *expr {
	if e.lowered {
		return e
	}
	var out *expr
	if e.value != nil && e.typ.isBasic() {
		out = l.constant(e)
	} else {
		out = l.computed(e)
		if out.value != nil && e.value == nil || out.depth > deepestExpr {
			out = l.temporary(out)
		}
	}
	out.lowered = true
	return out
}

func (l *lowerer) constant(e *expr) *expr {
	if isFinite(e.value) {
		if e.kind == exprLiteral {
			return e
		}
		return literal(e.typ, e.at, e.value...)
	}
	if !e.typ.isScalar() {
		parts := make([]*expr, len(e.value))
		for i, x := range e.value {
			parts[i] = l.expr(literal(scalar(e.typ.kind), e.at, x))
		}
		return newExpr(exprConstruct, e.typ, e.at, parts...)
	}
	bits := l.temporary(literal(scalar(kindUint), e.at, floatBits(e.value[0])))
	return l.convert(l.builtinCall("uintBitsToFloat", bits), e.typ.kind)
}

func (l *lowerer) computed(e *expr) *expr {
	stored := l.readParams(e)
	if stored != nil {
		return stored
	}
	switch e.kind {
	case exprZero:
		return e
	case exprVariable:
		return rebuilt(e)
	case exprAssign, exprPostfix:
		return l.assign(e, true)
	case exprComma:
		l.effect(e.args[0])
		return l.expr(e.args[1])
	case exprTernary:
		return l.ternary(e)
	case exprCall:
		return l.call(e, true)
	case exprBinary:
		if e.op == "&&" || e.op == "||" {
			return l.shortCircuit(e)
		}
	case exprIndex:
		if hasEffects(e.args[1]) && e.root() != nil && e.root() != l.params { // so as not to copy a whole array
			return l.place(e, true)
		}
	}
	var room [4]*expr
	args := l.operands(room[:0], e.args)
	switch e.kind {
	case exprUnary:
		return l.unaryOperation(e, args[0])
	case exprBinary:
		return l.binaryOperation(e, args[0], args[1])
	case exprEqual:
		return l.comparison(args[0], args[1])
	case exprConstruct:
		return l.constructor(e, args)
	}
	return rebuilt(e, args...)
}

// rebuilt returns e with other operands, and not as a constant.
func rebuilt(e *expr, args ...*expr) *expr {
	if e.value == nil && slices.Equal(e.args, args) { // most of a tree needs no change
		return e
	}
	out := newExpr(e.kind, e.typ, e.at, slices.Clone(args)...)
	out.op, out.v, out.fn, out.field = e.op, e.v, e.fn, e.field
	return out
}

func hasEffects(e *expr) bool {
	if !e.effectsKnown {
		e.effectsKnown = true
		e.effects = e.kind == exprAssign || e.kind == exprPostfix || e.kind == exprCall && e.fn.effects ||
			slices.ContainsFunc(e.args, hasEffects)
	}
	return e.effects
}

// lastEffect returns the index of the last expression that has effects, or -1.
func lastEffect(list []*expr) int {
	for i, e := range slices.Backward(list) {
		if hasEffects(e) {
			return i
		}
	}
	return -1
}

// operands lowers a list into out from left to right, and keeps each value that a later operand might change.
func (l *lowerer) operands(out, list []*expr) []*expr {
	last := lastEffect(list)
	for i, e := range list {
		out = append(out, l.expr(e))
		if i < last {
			out[i] = l.keep(out[i])
		}
	}
	return out
}

// variable declares a local with a lowered value.
func (l *lowerer) variable(name string, value *expr) *expr {
	v := &variable{symbol: l.newSymbol(name), typ: value.typ}
	l.emit(&stmt{kind: stmtDeclare, at: value.at, v: v, value: value})
	e := v.use(value.at)
	e.lowered = true
	return e
}

func (l *lowerer) temporary(value *expr) *expr {
	e := l.variable("t", value)
	e.v.storage = storageTemporary
	return e
}

// keep returns a lowered value in a form that no later effect changes.
func (l *lowerer) keep(e *expr) *expr {
	if e.kind == exprLiteral || e.kind == exprVariable && e.v.storage == storageTemporary {
		return e
	}
	return l.temporary(e)
}

// share returns a lowered value in a form that costs nothing to repeat.
func (l *lowerer) share(e *expr) *expr {
	if e.kind == exprLiteral || e.kind == exprVariable {
		return e
	}
	return l.temporary(e)
}

// effect lowers an expression whose value is not wanted.
func (l *lowerer) effect(e *expr) {
	switch {
	case e.kind == exprAssign || e.kind == exprPostfix:
		l.assign(e, false)
	case e.kind == exprCall && (e.fn.effects || e.typ.kind == kindVoid):
		l.call(e, false)
	case e.kind == exprTernary:
		yes, no := l.guard(e.args[0]), branch{}
		yes.body = l.capture(func() { l.effect(e.args[1]) })
		no.body = l.capture(func() { l.effect(e.args[2]) })
		l.chain(e.at, []branch{yes, no})
	case e.kind == exprComma:
		l.effect(e.args[0])
		l.effect(e.args[1])
	case hasEffects(e):
		l.expr(e)
	}
}

// place lowers something that can be assigned to. If it is to last, later effects do not move it.
// Only its last step can be a swizzle.
func (l *lowerer) place(e *expr, lasting bool) *expr {
	if e.kind == exprVariable {
		return l.computed(e)
	}
	if e.kind != exprIndex {
		of := l.place(e.args[0], lasting)
		if of.kind != exprSwizzle {
			return rebuilt(e, of)
		}
		lanes := []byte(e.op)
		for i, lane := range lanes {
			lanes[i] = of.op[laneIndex(lane)]
		}
		return swizzle(of.args[0], string(lanes))
	}
	of := l.place(e.args[0], lasting || hasEffects(e.args[1]))
	index := l.expr(e.args[1])
	if of.kind == exprSwizzle {
		lanes := make([]float64, len(of.op))
		for i := range lanes {
			lanes[i] = float64(laneIndex(of.op[i]))
		}
		index = l.expr(indexOf(literal(of.typ.of(kindInt), e.at, lanes...), index))
		of = of.args[0]
	}
	if lasting {
		index = l.keep(index)
	}
	return rebuilt(e, of, index)
}

// store emits an assignment to a lowered place. WGSL assigns to one component at a time.
func (l *lowerer) store(target, value *expr) {
	if target.kind != exprSwizzle || len(target.op) == 1 {
		l.emit(assignment(target, value))
		return
	}
	value = l.keep(value)
	for i := range target.op {
		l.emit(assignment(swizzle(target.args[0], target.op[i:i+1]), l.expr(laneOf(value, i))))
	}
}

func (l *lowerer) assign(e *expr, wanted bool) (result *expr) {
	stepwise := e.args[0].kind == exprSwizzle // the first store could change an index of the next
	target := l.place(e.args[0], hasEffects(e.args[1]) || stepwise)
	value := l.expr(e.args[1])
	if e.op != "" {
		old := l.expr(target)
		if wanted && e.kind == exprPostfix {
			old = l.temporary(old)
			result = old
		}
		value = l.expr(l.binary(e.op, old, value))
	}
	if wanted && result == nil {
		value = l.temporary(value)
		result = value
	}
	l.store(target, value)
	return result
}

func (l *lowerer) shortCircuit(e *expr) *expr {
	left := l.expr(e.args[0])
	right := l.guard(e.args[1])
	if len(right.before) == 0 {
		return rebuilt(e, left, right.condition)
	}
	result := l.temporary(left)
	undecided := result
	if e.op == "||" {
		undecided = l.unary("!", e.at, result)
	}
	l.emit(when(undecided, append(right.before, assignment(result, right.condition))...))
	return result
}

// ternary lowers a chain of ?: to selections if all of it is cheap to evaluate, and else to branches.
func (l *lowerer) ternary(e *expr) *expr {
	var branches []branch
	var values []*expr
	cheap := e.typ.isScalar() || e.typ.isVector()
	add := func(condition, value *expr) {
		b := l.guard(condition)
		b.body = l.capture(func() { value = l.expr(value) })
		if len(branches) > 0 && condition != nil {
			cheap = cheap && len(b.before) == 0 && !b.condition.costly
		}
		cheap = cheap && len(b.body) == 0 && !value.costly
		branches = append(branches, b)
		values = append(values, value)
	}
	last := e
	for ; last.kind == exprTernary && (last.value == nil || last == e); last = last.args[2] {
		add(last.args[0], last.args[1])
	}
	add(nil, last)
	if cheap && len(branches) <= longestChain {
		l.out = append(l.out, branches[0].before...)
		result := values[len(values)-1]
		for i := len(values) - 2; i >= 0; i-- {
			result = newExpr(exprSelect, e.typ, e.at, branches[i].condition, values[i], result)
		}
		return result
	}
	result := l.temporary(zero(e.typ, e.at))
	for i := range branches {
		branches[i].body = append(branches[i].body, assignment(result, values[i]))
	}
	l.chain(e.at, branches)
	return result
}

// call lowers a call. An out argument is copied in and out, as GLSL defines it: WGSL has no pointer to
// a component, and refuses two pointers to one variable.
func (l *lowerer) call(e *expr, wanted bool) (result *expr) {
	fn := e.fn
	b := fn.builtin
	if b != nil {
		if b.replaced == never || b.replaced == forScalars && !fn.generic.isScalar() {
			return l.nativeCall(e, l.operands(nil, e.args))
		}
		fn = l.portable(fn)
	}
	if !fn.defined && !fn.external {
		l.failf(e.at, "%s%s is declared but has no body", fn.name, signature(fn.params))
	}
	args := make([]*expr, len(e.args))
	targets := make([]*expr, len(e.args))
	last := lastEffect(e.args)
	for i, arg := range e.args {
		if fn.params[i].storage == storageReference {
			targets[i] = l.place(arg, true)
			args[i] = l.temporary(l.expr(targets[i]))
			continue
		}
		args[i] = l.expr(arg)
		if i < last {
			args[i] = l.keep(args[i])
		}
	}
	result = callOf(fn, e.at, args...)
	result.costly = result.costly || !fn.cheap
	if !wanted {
		l.emit(expression(result))
	} else if fn.effects {
		result = l.temporary(result)
	}
	for i, target := range targets {
		if target != nil {
			l.store(target, args[i])
		}
	}
	return result
}
