package glsl

import (
	"slices"
	"strings"
)

func (p *parser) parseFile(tokens []token) {
	p.tokens, p.next = tokens, 0
	for p.peek().kind != tokenEnd {
		if !p.accept(";") {
			p.parseDeclaration()
		}
	}
}

// parseDeclaration reads a declaration of any kind. For local variables, it returns their statements.
func (p *parser) parseDeclaration() []*stmt {
	if p.accept("precision") {
		p.parseQualifiers()
		p.take() // a type, which may be a sampler's
		p.expect(";")
		return nil
	}
	at := p.peek().at
	q := p.parseQualifiers()
	if q.uniform && p.peekAt(1).text == "{" {
		p.parseUniformBlock()
		return nil
	}
	if p.fn != nil && (q.uniform || q.in || q.out) {
		p.failf(at, "a local variable can have no qualifier but const and a precision")
	}
	if (q.in || q.out) && !p.batch {
		p.failf(at, "a shader has no in, out or varying variables: use Fragment, struct Attributes and the result of shade")
	}
	t := p.parseType()
	if p.accept(";") {
		return nil
	}
	if p.peekAt(1).text == "(" {
		p.parseFunction(t)
		return nil
	}
	var list []*stmt
	for more := true; more; more = p.accept(",") {
		if p.fn == nil {
			p.parseGlobal(q, t)
		} else {
			list = append(list, p.parseLocal(q, t)...)
		}
	}
	p.expect(";")
	return list
}

// parseVariable reads a name and its initialiser, which is nil if there is none.
func (p *parser) parseVariable(q qualifiers, t dataType) (v *variable, initial *expr) {
	name := p.newName()
	t = p.parseBrackets(t)
	if p.accept("=") {
		initial = p.parseAssignment()
		if t.length == unsized && initial.typ.isArray() {
			t.length = initial.typ.length
		}
		initial = p.coerce(initial, t, name.text)
	}
	p.checkStorable(name, t)
	if t.vectors() > webGLVectors {
		p.warn(name.at, "WebGL may refuse "+name.text+", which takes over 64 KiB there")
	}
	v = &variable{name: name.text, typ: t, at: name.at, readOnly: q.constant || q.uniform}
	if q.constant && initial == nil {
		p.failf(name.at, "constant %s needs a value", name.text)
	}
	if q.constant && initial.value == nil {
		p.failf(initial.at, "the value of constant %s is not a constant expression", name.text)
	}
	if q.constant || p.folding {
		v.value = initial.value
	}
	p.declare(name.text, name.at, &symbol{v: v})
	return v, initial
}

func (p *parser) parseLocal(q qualifiers, t dataType) []*stmt {
	v, initial := p.parseVariable(q, t)
	if v.value != nil && v.typ.isBasic() { // each use is replaced by the value
		return nil
	}
	v.symbol = p.newSymbol(v.name)
	if initial == nil { // as browsers do
		initial = zero(v.typ, v.at)
	}
	return []*stmt{{kind: stmtDeclare, at: v.at, v: v, value: initial}}
}

func (p *parser) parseGlobal(q qualifiers, t dataType) {
	p.needs = &needs{}
	v, initial := p.parseVariable(q, t)
	v.symbol = p.topSymbol(v.name)
	v.storage = storageGlobal
	v.needs = *p.needs
	v.varying = q.in || q.out
	v.flat = q.flat
	v.external = p.inInterface && !p.batch
	v.readOnly = v.readOnly || v.external
	if q.uniform {
		if p.batch {
			p.failf(v.at, "the batch program's uniforms belong in its block")
		}
		p.warn(v.at, "nothing can set uniform "+v.name+": make it a field of struct Params")
	}
	if initial == nil {
		initial = zero(v.typ, v.at)
	} else if initial.value == nil {
		p.desktopOnly(initial.at, "globals whose first value is not constant")
	}
	v.initial = initial
	p.globals = append(p.globals, v)
}

// parseUniformBlock reads the batch program's block, whose fields are names at the top level.
func (p *parser) parseUniformBlock() {
	name := p.newName()
	if !p.batch {
		p.failf(name.at, "a shader has no uniform blocks: declare struct Params")
	}
	t := p.parseFields(name)
	p.expect(";")
	block := &variable{name: name.text, symbol: "warren", typ: t, storage: storageUniform, readOnly: true}
	for i, f := range t.def.fields {
		if f.typ.def != nil || storedType(f.typ) != f.typ {
			p.failf(f.at, "WGSL lays out %v differently: use vectors of four", f.typ)
		}
		p.declare(f.name, f.at, &symbol{member: fieldOf(block.use(f.at), i, f.at)})
	}
}

func (p *parser) parseFunction(result dataType) {
	name := p.newName()
	if result.length == unsized {
		p.failf(name.at, "the array that %s returns needs a length", name.text)
	}
	params := p.parseParameters()
	if p.fn != nil && !p.sees(";") {
		p.failf(name.at, "function %s is inside another: is a } missing?", name.text)
	}
	if p.fn != nil {
		p.failf(name.at, "function %s must be declared outside other functions", name.text)
	}
	if name.text == "main" && !p.batch {
		p.failf(name.at, "a shader has no main: write vec4 shade(Fragment f)")
	}
	fn := p.declareFunction(name, result, params)
	if p.accept(";") {
		return
	}
	if fn.defined {
		p.failf(name.at, "%s%s is already defined", name.text, signature(params))
	}
	fn.params, fn.at = params, name.at
	if !p.sees("{") {
		p.unexpected(`"{" or ";"`)
	}
	p.parseBody(fn)
}

func (p *parser) parseBody(fn *function) {
	p.fn, p.needs = fn, &fn.needs
	p.openScope()
	for _, v := range fn.params {
		if v.name != "" {
			p.declare(v.name, v.at, &symbol{v: v})
		}
		fn.effects = fn.effects || v.storage == storageReference
	}
	start := p.next
	fn.body = p.parseBlock()
	fn.tokens = p.next - start
	fn.defined, fn.external = true, false
	p.closeScope()
	p.fn, p.needs = nil, &needs{}
}

func (p *parser) parseParameters() (params []*variable) {
	p.expect("(")
	if p.sees("void") && p.peekAt(1).text == ")" {
		p.take()
	}
	if p.accept(")") {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		name := token{at: p.peek().at}
		q := p.parseQualifiers()
		if q.uniform || q.constant && q.out {
			p.failf(name.at, "a parameter is in, const in, out or inout")
		}
		if len(params) == MaxMembers {
			p.failf(name.at, "this is over the limit of %d parameters", MaxMembers)
		}
		t := p.parseType()
		if p.peek().kind == tokenName {
			name = p.newName()
			t = p.parseBrackets(t)
		}
		p.checkStorable(name, t)
		v := &variable{name: name.text, symbol: p.newSymbol(name.text), typ: t, at: name.at, storage: storageValue, readOnly: q.constant}
		if q.out {
			v.storage = storageReference
		}
		params = append(params, v)
	}
	p.expect(")")
	return params
}

// declareFunction returns the function that an earlier prototype declared, or else a new one.
func (p *parser) declareFunction(name token, result dataType, params []*variable) *function {
	s := p.symbols[name.text]
	if s == nil || s.overloads == nil || s.scope != len(p.scopes)-1 {
		s = &symbol{}
		p.declare(name.text, name.at, s)
	}
	for _, fn := range s.overloads {
		if !slices.EqualFunc(fn.params, params, func(a, b *variable) bool { return a.typ == b.typ }) {
			continue
		}
		if fn.result != result || !slices.EqualFunc(fn.params, params, func(a, b *variable) bool { return a.storage == b.storage }) {
			p.failf(name.at, "%s%s was declared with another result or other qualifiers", name.text, signature(params))
		}
		return fn
	}
	if len(s.overloads) == MaxMembers {
		p.failf(name.at, "%s is over the limit of %d overloads", name.text, MaxMembers)
	}
	if builtinsNamed(name.text) != nil {
		p.desktopOnly(name.at, "overloads of built-in functions")
	}
	fn := &function{name: name.text, at: name.at, result: result, params: params, external: p.inInterface || p.batch}
	fn.symbol = name.text
	if !p.batch || !p.sees(";") {
		fn.symbol = p.topSymbol(name.text)
	}
	s.overloads = append(s.overloads, fn)
	p.functions = append(p.functions, fn)
	return fn
}

func signature(params []*variable) string {
	return typeList(len(params), func(i int) dataType { return params[i].typ })
}

func typeList(n int, typeOf func(int) dataType) string {
	names := make([]string, n)
	for i := range names {
		names[i] = typeOf(i).String()
	}
	return "(" + strings.Join(names, ", ") + ")"
}
