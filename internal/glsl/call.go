package glsl

import (
	"math"
	"strings"
)

// call checks a call of a function. A shader's own overloads come before built-in ones that fit as well.
func (p *parser) call(name token, args []*expr) *expr {
	var own []*function
	for s := p.symbols[name.text]; s != nil; s = s.hidden {
		if s.overloads == nil && own == nil {
			p.failf(name.at, "%s is a variable here, not a function", name.text)
		}
		own = append(own, s.overloads...)
	}
	builtins := p.overloadsOf(name.text)
	if len(own)+len(builtins) == 0 {
		p.undeclared(name)
	}
	fn, cost := p.bestOverload(own, args)
	if cost > 0 {
		builtin, builtinCost := p.bestOverload(builtins, args)
		if builtinCost < cost {
			fn = builtin
		}
	}
	if fn == nil {
		given := typeList(len(args), func(i int) dataType { return args[i].typ })
		if len(own) == 1 && len(builtins) == 0 {
			p.failf(name.at, "%s takes %s, not %s", name.text, signature(own[0].params), given)
		}
		p.failf(name.at, "no overload of %s takes %s", name.text, given)
	}
	for i, param := range fn.params {
		if param.storage == storageReference {
			p.noteWrite(args[i])
		}
		args[i] = p.coerce(args[i], param.typ, "the argument")
	}
	if fn.builtin != nil {
		return p.callBuiltin(name, fn, args)
	}
	e := callOf(fn, name.at, args...)
	p.needs.calls = append(p.needs.calls, e)
	if fn.external && !p.batch {
		p.reads[fn.name] = true
		if strings.HasPrefix(fn.name, "sample") {
			p.fragmentOnly(name.at, fn.name)
		}
	}
	return e
}

func callOf(fn *function, at position, args ...*expr) *expr {
	e := newExpr(exprCall, fn.result, at, args...)
	e.fn = fn
	return e
}

// bestOverload returns the first function that needs the least converting, or nil.
func (p *parser) bestOverload(overloads []*function, args []*expr) (best *function, least int) {
	least = math.MaxInt
	for _, fn := range overloads {
		cost, ok := conversionCost(fn, args)
		hidden := fn.builtin != nil && fn.builtin.operator != "" && fn.generic.isScalar() && !p.inLibrary
		if ok && !hidden && cost < least {
			best, least = fn, cost
		}
	}
	return best, least
}

func conversionCost(fn *function, args []*expr) (cost int, ok bool) {
	if len(fn.params) != len(args) {
		return 0, false
	}
	for i, param := range fn.params {
		given := args[i].typ
		if given == param.typ {
			continue
		}
		if param.storage == storageReference || !given.convertsTo(param.typ) {
			return 0, false
		}
		cost += int(param.typ.kind - given.kind)
	}
	return cost, true
}

func (p *parser) callBuiltin(name token, fn *function, args []*expr) *expr {
	b := fn.builtin
	if b.desktop {
		p.desktopOnly(name.at, name.text)
	}
	if b.derivative {
		p.fragmentOnly(name.at, name.text)
	}
	switch {
	case b.operator == "!":
		return p.unary("!", name.at, args[0])
	case b.operator != "":
		return p.binary(b.operator, args[0], args[1])
	case b.name == "mix" && args[2].typ.kind == kindBool:
		return p.choose(args[2], args[1], args[0])
	}
	e := callOf(fn, name.at, args...)
	if allConstant(args) {
		e.value = p.foldCall(e)
	}
	return e
}

// builtinCall calls the overload of a built-in function that takes exactly these arguments.
func (c *compiler) builtinCall(name string, args ...*expr) *expr {
	for _, fn := range c.overloadsOf(name) {
		cost, ok := conversionCost(fn, args)
		if ok && cost == 0 {
			return callOf(fn, args[0].at, args...)
		}
	}
	panic("glsl: no overload of " + name)
}

func (c *compiler) foldCall(e *expr) []float64 {
	b := e.fn.builtin
	if b.each == nil && b.whole == nil {
		body := c.readFormula(e.fn, e.args).body
		return body[len(body)-1].value.value
	}
	value := c.newValue(e.typ, e.at)
	first, last := e.args[0].value, e.args[len(e.args)-1].value
	if b.whole != nil {
		b.whole(value, first, last, e.args[0].typ)
		return value
	}
	for i := range value {
		value[i] = narrow(e.typ.kind, b.each(first[i%len(first)], last[i%len(last)]))
	}
	return value
}

// readFormula returns a built-in function as its formula defines it. Given constant arguments, it is
// folded as it is read, so that its last statement returns a constant.
func (c *compiler) readFormula(of *function, constants []*expr) *function {
	p := newParser(c)
	p.inLibrary = true
	p.folding = constants != nil
	for _, letter := range typeLetters {
		t := letterType(string(letter), of.generic)
		p.declare(string(letter), 0, &symbol{typ: &t})
	}
	fn := &function{name: of.name, result: of.result}
	for i, param := range of.params {
		v := &variable{name: "abcd"[i : i+1], typ: param.typ, storage: param.storage}
		if p.folding {
			v.value = constants[i].value
		} else {
			v.symbol = c.newSymbol(v.name)
		}
		fn.params = append(fn.params, v)
	}
	p.tokens = c.formulaTokens(of)
	p.parseBody(fn)
	return fn
}

func (c *compiler) formulaTokens(fn *function) []token {
	if fn.formula == nil {
		fn.formula = c.lex(File{"built-in " + fn.name, "{" + fn.builtin.formulaFor(fn.generic) + "}"})
	}
	return fn.formula
}

// portable returns the function that stands in for a built-in one that some back end lacks.
func (c *compiler) portable(of *function) *function {
	if of.standIn == nil {
		of.standIn = c.readFormula(of, nil)
		of.standIn.symbol = c.newTopSymbol(of.name)
		of.standIn.cheap = true
	}
	return of.standIn
}
