package glsl

// condition evaluates the expression of an #if.
type condition struct {
	*preprocessor
	at     position
	tokens []token
	depth  int
}

func (pp *preprocessor) evaluate(word token, tokens []token) int64 {
	// defined comes first, to keep its operand from being expanded, and again for macros that hold it.
	c := condition{preprocessor: pp, at: word.at}
	c.tokens = pp.replaceDefined(pp.expand(nil, pp.replaceDefined(tokens), 0))
	value := c.binary(1, true)
	if len(c.tokens) > 0 {
		pp.failf(c.tokens[0].at, "expected the end of the line, found %v", c.tokens[0])
	}
	return value
}

func (pp *preprocessor) replaceDefined(tokens []token) (out []token) {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if t.text == "defined" {
			rest := tokens[i+1:]
			i++
			if len(rest) > 2 && rest[0].text == "(" && rest[2].text == ")" {
				rest = rest[1:]
				i += 2
			}
			name := pp.macroName(t, rest)
			t.kind, t.text = tokenNumber, "0"
			if pp.macros[name] != nil {
				t.text = "1"
			}
		}
		out = append(out, t)
	}
	return out
}

func (c *condition) next() token {
	if len(c.tokens) == 0 {
		c.failf(c.at, "the line ends in the middle of an expression")
	}
	t := c.tokens[0]
	c.tokens = c.tokens[1:]
	return t
}

// binary reads operators that bind at least as tightly as least. An operand that && or || skips is
// not live, and may divide by zero.
func (c *condition) binary(least int, live bool) int64 {
	left := c.unary(live)
	for len(c.tokens) > 0 && precedence(c.tokens[0].text) >= least {
		op := c.next()
		skipped := op.text == "&&" && left == 0 || op.text == "||" && left != 0
		right := c.binary(precedence(op.text)+1, live && !skipped)
		if right == 0 && live && (op.text == "/" || op.text == "%") {
			c.failf(op.at, "division by zero")
		}
		left = int64(foldScalars(op.text, kindInt, float64(left), float64(right)))
	}
	return left
}

func (c *condition) unary(live bool) int64 {
	t := c.next()
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > MaxNesting {
		c.failf(t.at, "this is nested past the limit of %d", MaxNesting)
	}
	switch t.text {
	case "+":
		return c.unary(live)
	case "-":
		return -c.unary(live)
	case "~":
		return ^c.unary(live)
	case "!":
		return int64(truth(c.unary(live) == 0))
	case "(":
		value := c.binary(1, live)
		end := c.next()
		if end.text != ")" {
			c.failf(end.at, `expected ")", found %v`, end)
		}
		return value
	}
	if t.kind == tokenName { // of no macro
		return 0
	}
	if t.kind == tokenNumber {
		number := c.number(t)
		if number.typ.isInteger() {
			return int64(number.value[0])
		}
	}
	c.failf(t.at, "expected an integer, found %v", t)
	return 0
}
