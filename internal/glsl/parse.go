package glsl

import "strings"

// parser reads tokens, resolves names and has each node checked as it is made.
type parser struct {
	*compiler
	tokens []token
	next   int
	depth  int

	symbols map[string]*symbol
	scopes  [][]string // the names that each open scope declares

	fn       *function // being read, or nil
	needs    *needs    // of that function, or of a global's initialiser
	loops    int       // open around the next token
	switches int

	inInterface bool
	inLibrary   bool // it reads the formula of a built-in function
	folding     bool // and does so for constant arguments
}

// symbol is what a name means in one scope: one of a variable, a type, a uniform block's field or functions.
type symbol struct {
	v         *variable
	typ       *dataType
	member    *expr
	overloads []*function
	scope     int
	hidden    *symbol
}

func newParser(c *compiler) *parser {
	return &parser{compiler: c, symbols: map[string]*symbol{}, scopes: [][]string{nil}, needs: &needs{}}
}

func (p *parser) peek() token { return p.peekAt(0) }

func (p *parser) peekAt(ahead int) token { return p.tokens[min(p.next+ahead, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.peek()
	if t.kind != tokenEnd {
		p.next++
	}
	return t
}

func (p *parser) sees(text string) bool { return p.tokens[p.next].text == text }

func (p *parser) accept(text string) bool {
	if !p.sees(text) {
		return false
	}
	p.next++
	return true
}

func (p *parser) expect(text string) {
	if p.accept(text) {
		return
	}
	if text == ";" && p.peek().startsLine && p.next > 0 { // the fault is on the line before
		last := p.tokens[p.next-1]
		p.failf(last.at, `expected ";" after %v`, last)
	}
	p.unexpected(`"` + text + `"`)
}

func (p *parser) unexpected(wanted string) {
	t := p.peek()
	if t.kind == tokenStray {
		p.failf(t.at, "the character %+q is not part of GLSL", t.text)
	}
	p.failf(t.at, "expected %s, found %v", wanted, t)
}

// enter notes a level of recursion, which leave ends.
func (p *parser) enter() {
	p.depth++
	if p.depth > MaxNesting {
		p.failf(p.peek().at, "this is nested past the limit of %d", MaxNesting)
	}
}

func (p *parser) leave() { p.depth-- }

// isKeyword is true only of words that mean something here. Those that GLSL merely reserves differ
// between its versions, and are harmless as names, since every name is replaced.
func isKeyword(word string) bool {
	switch word {
	case "struct", "if", "else", "for", "while", "do", "switch", "case", "default", "break", "continue", "return", "discard",
		"true", "false", "precision":
		return true
	}
	_, isType := builtinType(word)
	return isType || isQualifier(word)
}

// newName reads the name in a declaration.
func (p *parser) newName() token {
	t := p.peek()
	if t.kind != tokenName || isKeyword(t.text) {
		p.unexpected("a name")
	}
	if strings.HasPrefix(t.text, "gl_") && !p.batch {
		p.failf(t.at, "names that start with gl_ are reserved")
	}
	return p.take()
}

func (p *parser) openScope() { p.scopes = append(p.scopes, nil) }

func (p *parser) closeScope() {
	last := len(p.scopes) - 1
	for _, name := range p.scopes[last] {
		p.symbols[name] = p.symbols[name].hidden
	}
	p.scopes = p.scopes[:last]
}

func (p *parser) declare(name string, at position, s *symbol) {
	s.scope = len(p.scopes) - 1
	s.hidden = p.symbols[name]
	if s.hidden != nil && s.hidden.scope == s.scope {
		p.failf(at, "%s is already declared", name)
	}
	p.symbols[name] = s
	p.scopes[s.scope] = append(p.scopes[s.scope], name)
}

// topSymbol names a function, struct or global in the output.
func (p *parser) topSymbol(name string) string {
	switch {
	case p.inInterface:
		return name
	case !p.batch:
		return p.newSymbol(name)
	case !strings.HasPrefix(strings.ToLower(name), "warren"):
		name = "warren_" + name
	}
	p.names[name]++
	if p.names[name] > 1 { // an overload
		return p.newTopSymbol(name)
	}
	return name
}

// desktopOnly notes something that GLSL 4.10 has and ES 3.00 lacks. A shader may use it, since what
// drivers get is a translation, but the batch program reaches WebGL as it was written.
func (p *parser) desktopOnly(at position, what string) {
	if p.batch && !p.inLibrary {
		p.failf(at, "GLSL ES 3.00 does not have %s", what)
	}
}

func (p *parser) fragmentOnly(at position, what string) {
	if p.needs.fragmentOnly == "" {
		p.needs.fragmentOnly = what
		p.needs.fragmentAt = at
	}
}
