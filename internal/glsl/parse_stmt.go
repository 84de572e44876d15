package glsl

func (p *parser) parseBlock() (list []*stmt) {
	open := p.peek()
	p.expect("{")
	p.openScope()
	for !p.closes(open) {
		list = append(list, p.parseStatement()...)
	}
	p.closeScope()
	return list
}

// closes takes the brace that closes open, if it is next.
func (p *parser) closes(open token) bool {
	if p.peek().kind == tokenEnd {
		p.failf(open.at, "this { has no }")
	}
	return p.accept("}")
}

// parseScoped reads the statement that an if or a loop controls.
func (p *parser) parseScoped() []*stmt {
	p.openScope()
	defer p.closeScope()
	return p.parseStatement()
}

func (p *parser) parseStatement() []*stmt {
	p.enter()
	defer p.leave()
	word := p.peek()
	switch word.text {
	case "{":
		return p.parseBlock()
	case "if":
		return []*stmt{p.parseIf()}
	case "switch":
		return p.parseSwitch()
	case "for", "while":
		return p.parseLoop()
	case "do":
		return []*stmt{p.parseDoLoop()}
	case "return", "break", "continue", "discard":
		s := p.parseJump()
		p.expect(";")
		return []*stmt{s}
	case "case", "default":
		p.failf(word.at, "%s must be directly inside a switch", word.text)
	}
	return p.parseSimple()
}

// parseSimple reads a declaration, an expression or nothing, and the semicolon.
func (p *parser) parseSimple() []*stmt {
	if p.accept(";") {
		return nil
	}
	if p.seesDeclaration() {
		return p.parseDeclaration()
	}
	s := expression(p.parseExpression())
	p.expect(";")
	return []*stmt{s}
}

func expression(e *expr) *stmt { return &stmt{kind: stmtExpr, at: e.at, value: e} }

// seesDeclaration tells float[2] a from float[2](a, b).
func (p *parser) seesDeclaration() bool {
	first := p.peek()
	if p.seesQualifier() || first.text == "struct" || first.text == "precision" {
		return true
	}
	if _, isType := p.typeNamed(first); !isType {
		// Two names in a row declare something of an unknown type.
		return first.kind == tokenName && p.symbols[first.text] == nil && !isKeyword(first.text) && p.peekAt(1).kind == tokenName
	}
	open := 0
	for ahead := 1; ; ahead++ {
		t := p.peekAt(ahead)
		switch {
		case t.text == "[":
			open++
		case t.text == "]":
			open--
		case open <= 0 || t.kind == tokenEnd:
			return t.text != "("
		}
	}
}

func (p *parser) parseCondition() *expr {
	return p.coerce(p.parseExpression(), scalar(kindBool), "a condition")
}

// parseIf reads a chain of else if as one statement, so that its length is not nesting.
func (p *parser) parseIf() *stmt {
	s := &stmt{kind: stmtIf, at: p.peek().at}
	for p.accept("if") {
		p.expect("(")
		condition := p.parseCondition()
		p.expect(")")
		s.branches = append(s.branches, branch{condition: condition, body: p.parseScoped()})
		if !p.accept("else") {
			return s
		}
	}
	s.branches = append(s.branches, branch{body: p.parseScoped()})
	return s
}

func (p *parser) parseLoop() (list []*stmt) {
	word := p.take()
	s := &stmt{kind: stmtLoop, at: word.at, value: boolLiteral(true, word.at)}
	p.openScope()
	defer p.closeScope()
	p.expect("(")
	if word.text == "while" {
		p.parseLoopCondition(s)
	} else {
		list = p.parseSimple()
		if !p.sees(";") {
			p.parseLoopCondition(s)
		}
		p.expect(";")
		if !p.sees(")") {
			s.step = []*stmt{expression(p.parseExpression())}
		}
	}
	p.expect(")")
	s.body = p.parseLoopBody()
	return append(list, s)
}

// parseLoopCondition reads an expression, or the declaration of a bool.
func (p *parser) parseLoopCondition(s *stmt) {
	if !p.seesDeclaration() {
		s.value = p.parseCondition()
		return
	}
	p.parseQualifiers()
	t := p.parseType()
	if p.peekAt(1).text != "=" {
		p.unexpected("a name and its value")
	}
	s.head = p.parseLocal(qualifiers{}, t)
	s.value = p.coerce(s.head[0].v.use(s.head[0].at), scalar(kindBool), "a condition")
}

func (p *parser) parseLoopBody() []*stmt {
	p.loops++
	defer func() { p.loops-- }()
	return p.parseScoped()
}

func (p *parser) parseDoLoop() *stmt {
	s := &stmt{kind: stmtDoLoop, at: p.take().at}
	s.body = p.parseLoopBody()
	p.expect("while")
	p.expect("(")
	s.value = p.parseCondition()
	p.expect(")")
	p.expect(";")
	return s
}

func (p *parser) parseJump() *stmt {
	word := p.take()
	s := &stmt{at: word.at}
	switch word.text {
	case "break":
		s.kind = stmtBreak
		if p.loops+p.switches == 0 {
			p.failf(s.at, "break is outside a loop or switch")
		}
	case "continue":
		s.kind = stmtContinue
		if p.loops == 0 {
			p.failf(s.at, "continue is outside a loop")
		}
	case "discard":
		s.kind = stmtDiscard
		p.fn.effects = true
		p.fragmentOnly(s.at, "discard")
	default:
		s.kind = stmtReturn
		void := p.fn.result.kind == kindVoid
		if void != p.sees(";") {
			p.failf(s.at, "%s returns %v", p.fn.name, p.fn.result)
		}
		if !void {
			s.value = p.coerce(p.parseExpression(), p.fn.result, "the result of "+p.fn.name)
		}
	}
	return s
}

// parseSwitch returns the switch, after the variables that it declares: later cases see those of earlier ones.
func (p *parser) parseSwitch() (list []*stmt) {
	s := &stmt{kind: stmtSwitch, at: p.take().at}
	p.expect("(")
	s.value = p.parseExpression()
	if !s.value.typ.isScalar() || !s.value.typ.isInteger() {
		p.failf(s.value.at, "a switch needs an int or uint, not %v", s.value.typ)
	}
	p.expect(")")
	open := p.peek()
	p.expect("{")
	p.openScope()
	p.switches++
	seen := map[int64]bool{}
	afterLabel := false
	for !p.closes(open) {
		if p.sees("case") || p.sees("default") {
			if !afterLabel {
				s.branches = append(s.branches, branch{})
			}
			p.parseLabel(&s.branches[len(s.branches)-1], s.value.typ, seen)
			afterLabel = true
			continue
		}
		if len(s.branches) == 0 {
			p.unexpected("case or default")
		}
		afterLabel = false
		b := &s.branches[len(s.branches)-1]
		declares := p.seesDeclaration()
		for _, inner := range p.parseStatement() {
			if declares {
				first := zero(inner.v.typ, inner.at)
				if inner.v.value != nil {
					first = inner.value
				}
				list = append(list, &stmt{kind: stmtDeclare, at: inner.at, v: inner.v, value: first})
				inner = expression(newExpr(exprAssign, inner.v.typ, inner.at, inner.v.use(inner.at), inner.value))
			}
			b.body = append(b.body, inner)
		}
	}
	p.switches--
	p.closeScope()
	return append(list, s)
}

func (p *parser) parseLabel(b *branch, t dataType, seen map[int64]bool) {
	const defaultKey = 1 << 40 // no label has this value
	word := p.take()
	key := int64(defaultKey)
	if word.text == "default" {
		b.isDefault = true
	} else {
		label := p.parseTernary()
		if label.value == nil || !label.typ.isScalar() || !label.typ.isInteger() {
			p.failf(label.at, "a case needs a constant integer")
		}
		if label.typ != t {
			p.desktopOnly(label.at, "cases of another type than their switch")
		}
		label = p.convert(label, t.kind)
		key = int64(label.value[0])
		b.labels = append(b.labels, literal(t, label.at, label.value[0]))
	}
	if seen[key] {
		p.failf(word.at, "the switch already has this %s", word.text)
	}
	if len(seen) == MaxCases {
		p.failf(word.at, "the switch is over the limit of %d cases", MaxCases)
	}
	seen[key] = true
	p.expect(":")
}
