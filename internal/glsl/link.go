package glsl

import "slices"

// summarize finds what a function's calls add to it, and refuses recursion.
func (c *compiler) summarize(fn *function, depth int) {
	if fn.state == visited {
		return
	}
	fn.state = visiting
	for _, call := range fn.needs.calls {
		callee := call.fn
		if callee.state == visiting {
			c.failf(call.at, "this call of %s is recursive, which GLSL does not allow", callee.name)
		}
		if depth < MaxCallDepth {
			c.summarize(callee, depth+1)
		}
		if depth == MaxCallDepth || callee.height == MaxCallDepth {
			c.failf(call.at, "calls are nested past the limit of %d", MaxCallDepth)
		}
		fn.height = max(fn.height, callee.height+1)
		fn.effects = fn.effects || callee.effects
		fn.tokens = min(fn.tokens+callee.tokens, MaxInlined+1)
	}
	fn.state = visited
}

// reach is all that a stage may run.
type reach struct {
	functions map[*function]bool
	globals   map[*variable]bool
	needs     []*needs // of both, in the order found
}

func reachOf(n *needs) *reach {
	r := &reach{functions: map[*function]bool{}, globals: map[*variable]bool{}, needs: []*needs{n}}
	for i := 0; i < len(r.needs); i++ {
		for _, call := range r.needs[i].calls {
			if !r.functions[call.fn] {
				r.functions[call.fn] = true
				r.needs = append(r.needs, &call.fn.needs)
			}
		}
		for _, v := range r.needs[i].globals {
			if !r.globals[v] {
				r.globals[v] = true
				r.needs = append(r.needs, &v.needs)
			}
		}
	}
	return r
}

// isStatic reports whether a global can be given its first value where it is declared.
func (v *variable) isStatic() bool { return v.initial.value != nil && isFinite(v.initial.value) }

// entry returns the function that the batch program calls by a name, or nil if the shader has none.
// It gives globals their first values, and then calls the shader's.
func (c *compiler) entry(p *parser, name, paramType string, result dataType) *function {
	s := p.symbols[name]
	if s == nil {
		return nil
	}
	i := slices.IndexFunc(s.overloads, func(fn *function) bool {
		if len(fn.params) != 1 {
			return false
		}
		t := fn.params[0].typ
		return t.def != nil && t.def.external && t.String() == paramType
	})
	if i < 0 {
		return nil
	}
	own := s.overloads[i]
	if own.result != result || own.params[0].storage != storageValue {
		c.failf(own.at, "%s must be declared as %v %[1]s(%[3]s)", name, result, paramType)
	}
	param := &variable{symbol: c.newSymbol("input"), typ: own.params[0].typ, storage: storageValue}
	call := callOf(own, own.at, param.use(own.at))
	fn := &function{name: name, symbol: name, at: own.at, result: result, params: []*variable{param}, defined: true}
	fn.needs.calls = []*expr{call}
	reached := reachOf(&fn.needs)
	tokens := own.tokens
	for _, v := range c.globals {
		if !reached.globals[v] || v.isStatic() || v.value != nil && v.typ.isBasic() {
			continue
		}
		fn.body = append(fn.body, expression(newExpr(exprAssign, v.typ, v.at, v.use(v.at), v.initial)))
		for _, call := range v.needs.calls {
			tokens = min(tokens+call.fn.tokens, MaxInlined+1)
		}
	}
	if tokens > MaxInlined {
		c.failf(own.at, "with its calls inlined, %s is over the limit of %d tokens", name, MaxInlined)
	}
	fn.body = append(fn.body, &stmt{kind: stmtReturn, at: own.at, value: call})
	return fn
}

func (c *compiler) checkVertexStage(name string, entry *function) {
	for _, n := range reachOf(&entry.needs).needs {
		if n.fragmentOnly != "" {
			c.failf(n.fragmentAt, "%s reaches %s, which only shade can use", name, n.fragmentOnly)
		}
	}
}
