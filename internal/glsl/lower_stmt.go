package glsl

import "slices"

// lowerer rewrites a function in the subset that GLSL and WGSL share. There, only statements have
// effects, so the order of evaluation is the same on every driver: from left to right.
type lowerer struct {
	*compiler
	fn    *function
	out   []*stmt
	loops int
	// inSwitch is the innermost switch around the statement, unless there is a loop within it.
	inSwitch *openSwitch
}

// openSwitch is a switch whose cases are being lowered. A continue in one sets a flag and breaks, since
// Mesa, among other drivers, gets it wrong.
type openSwitch struct{ continued *variable }

// lower replaces a function's body, once.
func (c *compiler) lower(fn *function) {
	if fn.lowered {
		return
	}
	fn.lowered = true
	l := &lowerer{compiler: c, fn: fn}
	fn.params = slices.Clone(fn.params)
	for i, v := range fn.params {
		if v.storage == storageValue && v.written { // WGSL's parameters are constant
			fn.params[i] = &variable{symbol: c.newSymbol(v.name), typ: v.typ, storage: storageValue}
			v.storage = storageLocal
			l.emit(&stmt{kind: stmtDeclare, at: v.at, v: v, value: fn.params[i].use(v.at)})
		}
	}
	l.statements(fn.body)
	if fn.result.kind != kindVoid && !jumps(l.out) { // GLSL lets a function run off its end
		l.returnZero(fn.at)
	}
	fn.body = l.out
}

func (l *lowerer) emit(s *stmt) { l.out = append(l.out, s) }

// capture returns the statements that do emits.
func (l *lowerer) capture(do func()) []*stmt {
	outer := l.out
	l.out = nil
	do()
	inner := l.out
	l.out = outer
	return inner
}

func (l *lowerer) block(list []*stmt) []*stmt { return l.capture(func() { l.statements(list) }) }

// jumps reports whether a lowered list never reaches its end, as WGSL judges it. Nothing may follow
// such a list, or browsers warn of it; and a function with a result must be one.
func jumps(list []*stmt) bool {
	if len(list) == 0 {
		return false
	}
	last := list[len(list)-1]
	switch last.kind {
	case stmtReturn, stmtBreak, stmtContinue:
		return true
	case stmtIf:
		hasElse := last.branches[len(last.branches)-1].condition == nil
		return hasElse && !slices.ContainsFunc(last.branches, func(b branch) bool { return !jumps(b.body) })
	case stmtSwitch: // each of whose cases jumps
		return !slices.ContainsFunc(last.branches, breaks)
	}
	return false
}

// breaks reports whether a branch has a break of its own, and not of a loop or switch within it.
func breaks(b branch) bool {
	return slices.ContainsFunc(b.body, func(s *stmt) bool {
		return s.kind == stmtBreak || s.kind == stmtIf && slices.ContainsFunc(s.branches, breaks)
	})
}

func (l *lowerer) statements(list []*stmt) {
	for _, s := range list {
		if jumps(l.out) {
			return
		}
		l.statement(s)
	}
}

func (l *lowerer) statement(s *stmt) {
	switch s.kind {
	case stmtDeclare, stmtReturn:
		lowered := &stmt{kind: s.kind, at: s.at, v: s.v}
		if s.value != nil {
			lowered.value = l.expr(s.value)
		}
		l.emit(lowered)
	case stmtExpr:
		l.effect(s.value)
	case stmtIf:
		branches := make([]branch, len(s.branches))
		for i, b := range s.branches {
			branches[i] = l.guard(b.condition)
			branches[i].body = l.block(b.body)
		}
		l.chain(s.at, branches)
	case stmtSwitch:
		l.switchStatement(s)
	case stmtLoop, stmtDoLoop:
		l.loop(s)
	case stmtContinue:
		l.continueStatement(s.at)
	case stmtDiscard:
		l.emit(s)
		if l.loops > 0 { // WGSL runs on after discard, and this may be the loop's only end
			l.returnZero(s.at)
		}
	default:
		l.emit(s)
	}
}

func (l *lowerer) continueStatement(at position) {
	if l.inSwitch == nil {
		l.emit(&stmt{kind: stmtContinue, at: at})
		return
	}
	if l.inSwitch.continued == nil {
		l.inSwitch.continued = &variable{symbol: l.newSymbol("continued"), typ: scalar(kindBool)}
	}
	l.emit(assignment(l.inSwitch.continued.use(at), boolLiteral(true, at)))
	l.emit(&stmt{kind: stmtBreak, at: at})
}

func (l *lowerer) returnZero(at position) {
	s := &stmt{kind: stmtReturn, at: at}
	if l.fn.result.kind != kindVoid {
		s.value = zero(l.fn.result, at)
	}
	l.emit(s)
}

// guard returns a branch with no body yet. A nil condition is else.
func (l *lowerer) guard(condition *expr) (b branch) {
	if condition != nil {
		b.before = l.capture(func() { b.condition = l.expr(condition) })
	}
	return b
}

func when(condition *expr, body ...*stmt) *stmt {
	return &stmt{kind: stmtIf, at: condition.at, branches: []branch{{condition: condition, body: body}}}
}

func assignment(target, value *expr) *stmt {
	return &stmt{kind: stmtAssign, at: target.at, target: target, value: value}
}

// longestChain bounds a chain of else if or ?:, each link of which WGSL's compilers count as nesting.
const longestChain = 8

// chain emits lowered branches, of which the first whose condition holds is run.
func (l *lowerer) chain(at position, branches []branch) {
	needsRoom := slices.ContainsFunc(branches[1:], func(b branch) bool { return len(b.before) > 0 })
	if len(branches) <= longestChain && !needsRoom {
		l.out = append(l.out, branches[0].before...)
		l.emit(&stmt{kind: stmtIf, at: at, branches: branches})
		return
	}
	open := l.variable("open", boolLiteral(true, at))
	for _, b := range branches {
		body := b.body
		if b.condition != nil {
			body = slices.Insert(body, 0, assignment(open, boolLiteral(false, at)))
			body = append(b.before, when(b.condition, body...))
		}
		l.emit(when(open, body...))
	}
}

// loop emits a loop whose step is at most one statement, and whose condition needs none.
func (l *lowerer) loop(s *stmt) {
	var condition *expr
	test := l.capture(func() {
		l.statements(s.head)
		condition = l.expr(s.value)
	})
	step := l.block(s.step)
	outer := l.inSwitch
	l.inSwitch = nil
	l.loops++
	body := l.block(s.body)
	l.loops--
	l.inSwitch = outer

	loop := &stmt{kind: stmtLoop, at: s.at, value: condition}
	var between []*stmt // what runs before every round but the first
	if len(step) == 1 && (step[0].kind == stmtAssign || step[0].kind == stmtExpr) {
		loop.step = step
	} else {
		between = step
	}
	if len(test) > 0 || len(between) > 0 || s.kind == stmtDoLoop {
		loop.value = boolLiteral(true, s.at)
		test = append(test, when(l.expr(l.unary("!", s.at, condition)), &stmt{kind: stmtBreak, at: s.at}))
	}
	if s.kind == stmtDoLoop {
		between, test = test, nil
	}
	if len(between) > 0 {
		again := l.variable("again", boolLiteral(false, s.at))
		loop.body = []*stmt{when(again, between...), assignment(again, boolLiteral(true, s.at))}
	}
	loop.body = slices.Concat(loop.body, test, body)
	l.emit(loop)
}

func (l *lowerer) switchStatement(s *stmt) {
	outer := l.inSwitch
	l.inSwitch = &openSwitch{}
	cases := l.capture(func() { l.cases(s) })
	continued := l.inSwitch.continued
	l.inSwitch = outer
	if continued == nil {
		l.out = append(l.out, cases...)
		return
	}
	l.emit(&stmt{kind: stmtDeclare, at: s.at, v: continued, value: boolLiteral(false, s.at)})
	l.out = append(l.out, cases...)
	l.emit(when(continued.use(s.at), l.capture(func() { l.continueStatement(s.at) })...))
}

// cases emits a switch that has a default, and in which no case falls into the next.
func (l *lowerer) cases(s *stmt) {
	selector := l.expr(s.value)
	branches := slices.Clone(s.branches)
	fallsThrough := false
	for i := range branches {
		branches[i].body = l.block(branches[i].body)
		fallsThrough = fallsThrough || i+1 < len(branches) && !jumps(branches[i].body)
	}
	if !fallsThrough {
		l.emitSwitch(selector, branches)
		return
	}
	// The first switch finds where to start, and the second is there for break to leave.
	start := l.variable("start", intLiteral(len(branches), s.at))
	var bodies []*stmt
	for i := range branches {
		bodies = append(bodies, when(l.binary("<=", start, intLiteral(i, s.at)), branches[i].body...))
		branches[i].body = []*stmt{assignment(start, intLiteral(i, s.at))}
	}
	l.emitSwitch(selector, branches)
	l.emitSwitch(start, []branch{{isDefault: true, body: bodies}})
}

func (l *lowerer) emitSwitch(selector *expr, branches []branch) {
	if !slices.ContainsFunc(branches, func(b branch) bool { return b.isDefault }) {
		branches = append(branches, branch{isDefault: true})
	}
	for i, b := range branches {
		if !jumps(b.body) {
			branches[i].body = append(b.body, &stmt{kind: stmtBreak, at: selector.at})
		}
	}
	l.emit(&stmt{kind: stmtSwitch, at: selector.at, value: selector, branches: branches})
}
