package glsl

import "slices"

type macro struct {
	takesArgs bool
	params    []string
	body      []token
	expanding bool
}

func (pp *preprocessor) define(name string, at position, rest []token) {
	m := &macro{body: rest}
	if len(rest) > 0 && rest[0].text == "(" && !rest[0].spaced {
		m.takesArgs = true
		m.params, m.body = pp.macroParams(rest)
	}
	n := len(m.body)
	if n > 0 && (m.body[0].text == "##" || m.body[n-1].text == "##") {
		pp.failf(at, "## in macro %s needs a token on each side", name)
	}
	if name == "defined" {
		pp.failf(at, "a macro cannot be named defined")
	}
	old := pp.macros[name]
	if old != nil && !old.equal(m) {
		pp.failf(at, "macro %s is already defined as something else", name)
	}
	pp.macros[name] = m
}

func (m *macro) equal(other *macro) bool {
	return m.takesArgs == other.takesArgs && slices.Equal(m.params, other.params) &&
		slices.EqualFunc(m.body, other.body, func(a, b token) bool { return a.text == b.text })
}

// macroParams splits "(a, b) body".
func (pp *preprocessor) macroParams(tokens []token) (params []string, body []token) {
	if len(tokens) > 1 && tokens[1].text == ")" {
		return nil, tokens[2:]
	}
	for i := 1; i+1 < len(tokens) && len(params) < MaxMembers; i += 2 {
		if tokens[i].kind != tokenName || slices.Contains(params, tokens[i].text) {
			break
		}
		params = append(params, tokens[i].text)
		if tokens[i+1].text == ")" {
			return params, tokens[i+2:]
		}
		if tokens[i+1].text != "," {
			break
		}
	}
	pp.failf(tokens[0].at, "a macro's parameters are up to %d different names, with commas between and ) after", MaxMembers)
	return nil, nil
}

// pending is the tokens still to be scanned: the source's at the bottom, and above them those of
// each macro that is being expanded.
type pending []replacement

type replacement struct {
	tokens []token
	of     *macro
}

// peek returns the next token, or nil. A macro can be used again once its tokens have been passed.
func (p *pending) peek() *token {
	for len(*p) > 0 {
		top := (*p)[len(*p)-1]
		if len(top.tokens) > 0 {
			return &top.tokens[0]
		}
		if top.of != nil {
			top.of.expanding = false
		}
		*p = (*p)[:len(*p)-1]
	}
	return nil
}

// take removes the token that peek found.
func (p pending) take() token {
	top := &p[len(p)-1]
	t := top.tokens[0]
	top.tokens = top.tokens[1:]
	return t
}

// expand appends tokens to out, with their macros replaced.
func (pp *preprocessor) expand(out, tokens []token, depth int) []token {
	input := pending{{tokens: tokens}}
	for input.peek() != nil {
		t := input.take()
		var m *macro
		if t.kind == tokenName && !t.expanded {
			m = pp.macros[t.text]
		}
		switch {
		case m == nil:
			out = append(out, t)
		case t.text == "__LINE__":
			out = append(out, pp.lineToken(t.at))
		case m.expanding:
			t.expanded = true
			out = append(out, t)
		case m.takesArgs && (input.peek() == nil || input.peek().text != "("):
			out = append(out, t)
		default:
			if depth+len(input) > MaxNesting {
				pp.failf(t.at, "macros are nested past the limit of %d", MaxNesting)
			}
			args := pp.macroArgs(&input, t, m)
			body := pp.substitute(t, m, args, depth+len(input))
			m.expanding = true
			input = append(input, replacement{body, m})
		}
	}
	return out
}

func (pp *preprocessor) spend(at position, tokens int) {
	pp.expansion += tokens
	if pp.expansion > MaxExpansion {
		pp.failf(at, "macros expand past the limit of %d tokens", MaxExpansion)
	}
}

func (pp *preprocessor) macroArgs(input *pending, name token, m *macro) [][]token {
	if !m.takesArgs {
		return nil
	}
	input.take()
	args := [][]token{nil}
	for open := 1; ; {
		if input.peek() == nil {
			pp.failf(name.at, "this call of macro %s has no )", name.text)
		}
		t := input.take()
		pp.spend(name.at, 1)
		switch t.text {
		case "(":
			open++
		case ")":
			open--
		}
		if open == 0 {
			break
		}
		if open == 1 && t.text == "," {
			args = append(args, nil)
		} else {
			args[len(args)-1] = append(args[len(args)-1], t)
		}
	}
	if len(m.params) == 0 && len(args) == 1 && args[0] == nil {
		return nil
	}
	if len(args) != len(m.params) {
		pp.failf(name.at, "macro %s takes %d arguments, not %d", name.text, len(m.params), len(args))
	}
	return args
}

// substitute returns a macro's body with its arguments in it. The body's own tokens get the position
// of the call, which is where an error in them is reported.
func (pp *preprocessor) substitute(name token, m *macro, args [][]token, depth int) []token {
	out := make([]token, 0, len(m.body))
	expanded := make([][]token, len(args))
	canPaste := false // the operand before ## was not empty
	for i, t := range m.body {
		if t.text == "##" {
			continue
		}
		pasted := i > 0 && m.body[i-1].text == "##"
		t.at = name.at
		piece := []token{t}
		n := slices.Index(m.params, t.text)
		if n >= 0 {
			piece = args[n]
			if !pasted && (i+1 == len(m.body) || m.body[i+1].text != "##") {
				if expanded[n] == nil {
					expanded[n] = pp.expand([]token{}, args[n], depth+1)
				}
				piece = expanded[n]
			}
		}
		pp.spend(name.at, max(len(piece), 1))
		if pasted && canPaste && len(piece) > 0 {
			out[len(out)-1] = pp.paste(out[len(out)-1], piece[0])
			out = append(out, piece[1:]...)
			continue
		}
		out = append(out, piece...)
		canPaste = len(piece) > 0 || pasted && canPaste
	}
	return out
}

func (pp *preprocessor) paste(left, right token) token {
	joined := left.text + right.text
	pp.spend(left.at, len(joined))
	kind, text := firstToken(joined)
	if text != joined {
		pp.failf(left.at, "## cannot make one token of %v and %v", left, right)
	}
	return token{kind: kind, text: text, at: left.at}
}
