package glsl

import (
	"errors"
	"strconv"
	"strings"

	"github.com/warren2d/warren/internal/shadercode"
)

// precedence is higher for a binary operator that binds more tightly, and 0 for any other token.
func precedence(op string) int {
	switch op {
	case "||":
		return 1
	case "^^":
		return 2
	case "&&":
		return 3
	case "|":
		return 4
	case "^":
		return 5
	case "&":
		return 6
	case "==", "!=":
		return 7
	case "<", ">", "<=", ">=":
		return 8
	case "<<", ">>":
		return 9
	case "+", "-":
		return 10
	case "*", "/", "%":
		return 11
	}
	return 0
}

// limited bounds the depth of trees that loops build, and so that of every recursion over them.
func (p *parser) limited(e *expr) *expr {
	if e.depth > MaxOperators {
		p.failf(e.at, "this expression is over the limit of %d operators in a row", MaxOperators)
	}
	return e
}

func (p *parser) parseExpression() *expr {
	e := p.parseAssignment()
	for p.accept(",") {
		last := p.parseAssignment()
		e = p.limited(newExpr(exprComma, last.typ, e.at, e, last))
	}
	return e
}

func (p *parser) parseAssignment() *expr {
	target := p.parseTernary()
	op := p.peek()
	switch op.text {
	case "=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=":
		p.take()
		p.enter()
		defer p.leave()
		return p.assign(op, target, p.parseAssignment())
	}
	return target
}

func (p *parser) parseTernary() *expr {
	condition := p.parseBinary(1)
	if !p.sees("?") {
		return condition
	}
	p.enter()
	defer p.leave()
	at := p.take().at
	yes := p.parseExpression()
	p.expect(":")
	return p.ternary(at, condition, yes, p.parseAssignment())
}

func (p *parser) parseBinary(least int) *expr {
	left := p.parseUnary()
	for precedence(p.peek().text) >= least {
		op := p.take()
		right := p.parseBinary(precedence(op.text) + 1)
		left = p.limited(p.checkedBinary(op.text, op.at, left, right))
	}
	return left
}

func (p *parser) parseUnary() *expr {
	p.enter()
	defer p.leave()
	op := p.peek()
	switch op.text {
	case "++", "--":
		p.take()
		return p.increment(exprAssign, op, p.parseUnary())
	case "+", "-", "!", "~":
		p.take()
		return p.checkedUnary(op, p.parseUnary())
	}
	e := p.parsePrimary()
	for {
		op := p.peek()
		switch op.text {
		case "[":
			p.take()
			e = p.index(e, p.parseExpression())
			p.expect("]")
		case ".":
			p.take()
			e = p.parseMember(e)
		case "++", "--":
			p.take()
			e = p.increment(exprPostfix, op, e)
		default:
			return e
		}
		p.limited(e)
	}
}

func (p *parser) parseMember(of *expr) *expr {
	if p.peek().kind != tokenName {
		p.unexpected("the name of a field")
	}
	name := p.take()
	if name.text == "length" && p.accept("(") {
		p.expect(")")
		if !of.typ.isArray() {
			p.failf(name.at, "only an array has length(), and this is %v", of.typ)
		}
		return intLiteral(int(of.typ.length), of.at)
	}
	if of.typ.isVector() {
		return swizzle(of, p.lanes(name, of.typ))
	}
	i := -1
	if of.typ.def != nil && !of.typ.isArray() {
		i = of.typ.def.find(name.text)
	}
	if i < 0 {
		p.failf(name.at, "%v has no field %s", of.typ, name.text)
	}
	if of.typ.def.external {
		p.reads[of.typ.def.name+"."+name.text] = true
	}
	return fieldOf(of, i, of.at)
}

// lanes returns a swizzle in the letters xyzw.
func (p *parser) lanes(name token, of dataType) string {
	for _, letters := range [...]string{"xyzw", "rgba", "stpq"} {
		if len(name.text) <= 4 && strings.Trim(name.text, letters[:of.rows]) == "" {
			return strings.Map(func(r rune) rune { return rune("xyzw"[strings.IndexRune(letters, r)]) }, name.text)
		}
	}
	p.failf(name.at, "%v has no components .%.40s", of, name.text)
	return ""
}

func (p *parser) parsePrimary() *expr {
	t := p.peek()
	if _, isType := p.typeNamed(t); isType {
		made := p.parseType()
		return p.checkedConstruct(made, t.at, p.parseArguments())
	}
	switch {
	case t.kind == tokenNumber:
		e := p.number(p.take())
		if e.typ.kind == kindDouble {
			p.noteDouble(t.at)
		}
		return e
	case t.text == "true" || t.text == "false":
		return boolLiteral(p.take().text == "true", t.at)
	case p.accept("("):
		e := p.parseExpression()
		p.expect(")")
		return e
	case t.kind != tokenName || isKeyword(t.text):
		p.unexpected("an expression")
	}
	p.take()
	if p.sees("(") {
		return p.call(t, p.parseArguments())
	}
	return p.named(t)
}

func (p *parser) parseArguments() (args []*expr) {
	p.expect("(")
	if p.sees("void") && p.peekAt(1).text == ")" {
		p.take()
	}
	if p.accept(")") {
		return nil
	}
	for more := true; more; more = p.accept(",") {
		args = append(args, p.parseAssignment())
	}
	p.expect(")")
	return args
}

func (p *parser) named(name token) *expr {
	s := p.symbols[name.text]
	switch {
	case s == nil:
		p.undeclared(name)
	case s.member != nil:
		return fieldOf(s.member.args[0], int(s.member.field), name.at)
	case s.v == nil:
		p.failf(name.at, "function %s is used without a call", name.text)
	}
	if s.v.external {
		p.reads[name.text] = true
	} else if s.v.storage == storageGlobal {
		p.needs.globals = append(p.needs.globals, s.v)
	}
	return s.v.use(name.at)
}

func (p *parser) undeclared(name token) {
	hint := ""
	switch name.text {
	case "gl_FragCoord":
		hint = ": use the position of shade's Fragment"
	case "gl_FragColor":
		hint = ": return the colour from shade"
	case "texture", "texture2D", "textureLod", "texelFetch":
		hint = ": call sampleTexture, or sampleExtra0 to sampleExtra3"
	case "params":
		hint = ": declare struct Params above this"
	case "attributes":
		hint = ": declare struct Attributes above this"
	}
	if strings.HasPrefix(name.text, "sampleExtra") {
		hint = ": there are " + strconv.Itoa(shadercode.MaxExtras) + " extra textures, numbered from 0"
	}
	p.failf(name.at, "%.80s is not declared%s", name.text, hint)
}

func (c *compiler) number(t token) *expr {
	text := strings.ToLower(t.text)
	k := kindInt
	var value float64
	var err error
	if !isHex(text) && strings.ContainsAny(text, ".e") {
		k = kindFloat
		bits := 32
		if strings.HasSuffix(text, "lf") {
			k, bits = kindDouble, 64
			text = text[:len(text)-2]
		} else {
			text = strings.TrimSuffix(text, "f")
		}
		value, err = strconv.ParseFloat(text, bits)
		if errors.Is(err, strconv.ErrRange) { // which GLSL makes infinite
			err = nil
		}
	} else {
		if strings.HasSuffix(text, "u") {
			k = kindUint
			text = text[:len(text)-1]
		}
		var n uint64
		n, err = strconv.ParseUint(text, 0, 32)
		value = wrap(k, int64(n))
	}
	if errors.Is(err, strconv.ErrRange) {
		c.failf(t.at, "%v does not fit in 32 bits", t)
	}
	// Go has underscores, 0b and 0o, and GLSL does not.
	if err != nil || strings.ContainsAny(text, "_o") || strings.HasPrefix(text, "0b") {
		c.failf(t.at, "%v is not a number", t)
	}
	return literal(scalar(k), t.at, value)
}
