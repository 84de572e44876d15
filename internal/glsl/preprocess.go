package glsl

import (
	"slices"
	"strconv"
	"strings"
)

type preprocessor struct {
	*compiler
	macros     map[string]*macro
	groups     []group
	expansion  int // tokens so far, against MaxExpansion
	lineOffset int // from #line, for __LINE__ alone: errors give the line that an editor shows
}

// group is an open #if.
type group struct {
	at      position
	active  bool
	decided bool // no later branch can be active
	hasElse bool
}

// preprocess obeys directives and expands macros.
func (c *compiler) preprocess(tokens []token, predefined map[string]string) []token {
	pp := &preprocessor{compiler: c, macros: map[string]*macro{}}
	pp.predefine("GL_ES", "1")
	pp.predefine("GL_FRAGMENT_PRECISION_HIGH", "1")
	pp.predefine("__VERSION__", "300")
	pp.predefine("__FILE__", "0")
	pp.predefine("__LINE__", "0")
	for name, value := range predefined {
		pp.predefine(name, value)
	}
	out := make([]token, 0, len(tokens)+len(tokens)/4)
	for tokens[0].kind != tokenEnd {
		n := 1
		if startsDirective(tokens[0]) {
			for !tokens[n].startsLine {
				n++
			}
			pp.directive(tokens[1:n])
		} else {
			for tokens[n].kind != tokenEnd && !startsDirective(tokens[n]) {
				n++
			}
			if pp.active() {
				out = pp.expand(out, tokens[:n], 0)
			}
		}
		tokens = tokens[n:]
	}
	if len(pp.groups) > 0 {
		c.failf(pp.groups[len(pp.groups)-1].at, "this has no #endif")
	}
	return append(out, tokens[0])
}

func startsDirective(t token) bool { return t.startsLine && t.text == "#" }

// predefine makes a macro that stands for one token.
func (pp *preprocessor) predefine(name, value string) {
	kind, _ := firstToken(value)
	pp.macros[name] = &macro{body: []token{{kind: kind, text: value}}}
}

func (pp *preprocessor) active() bool {
	return len(pp.groups) == 0 || pp.groups[len(pp.groups)-1].active
}

func (pp *preprocessor) directive(line []token) {
	if len(line) == 0 {
		return
	}
	word, rest := line[0], line[1:]
	switch word.text {
	case "if", "ifdef", "ifndef":
		if len(pp.groups) == MaxNesting {
			pp.failf(word.at, "#if is nested past the limit of %d", MaxNesting)
		}
		active := pp.active() && pp.holds(word, rest)
		pp.groups = append(pp.groups, group{at: word.at, active: active, decided: active || !pp.active()})
	case "elif", "else", "endif":
		pp.nextBranch(word, rest)
	default:
		if pp.active() {
			pp.command(word, rest)
		}
	}
}

func (pp *preprocessor) nextBranch(word token, rest []token) {
	if len(pp.groups) == 0 {
		pp.failf(word.at, "#%s has no #if", word.text)
	}
	if word.text == "endif" {
		pp.groups = pp.groups[:len(pp.groups)-1]
		return
	}
	g := &pp.groups[len(pp.groups)-1]
	if g.hasElse {
		pp.failf(word.at, "#%s comes after #else", word.text)
	}
	g.hasElse = word.text == "else"
	g.active = !g.decided && (g.hasElse || pp.holds(word, rest))
	g.decided = g.decided || g.active
}

func (pp *preprocessor) holds(word token, rest []token) bool {
	if word.text == "if" || word.text == "elif" {
		return pp.evaluate(word, rest) != 0
	}
	defined := pp.macros[pp.macroName(word, rest)] != nil
	return defined == (word.text == "ifdef")
}

func (pp *preprocessor) macroName(word token, rest []token) string {
	if len(rest) == 0 || rest[0].kind != tokenName {
		pp.failf(word.at, "#%s needs a name", word.text)
	}
	return rest[0].text
}

func (pp *preprocessor) command(word token, rest []token) {
	switch word.text {
	case "define":
		pp.define(pp.macroName(word, rest), rest[0].at, rest[1:])
	case "undef":
		delete(pp.macros, pp.macroName(word, rest))
	case "error":
		pp.failf(word.at, "#error%s", spell(rest))
	case "pragma":
	case "line":
		rest = pp.expand(nil, rest, 0)
		if len(rest) == 2 && rest[1].kind == tokenNumber { // the second is a file's number
			rest = rest[:1]
		}
		pp.lineOffset = int(pp.evaluate(word, rest)) - pp.lineOf(word.at) - 1
	case "extension":
		required := slices.ContainsFunc(rest, func(t token) bool { return t.text == "require" })
		if required && rest[0].text != "GL_OES_standard_derivatives" { // ES 3.00 has that built in
			pp.failf(rest[0].at, "extension %s is not on every back end", rest[0].text)
		}
	case "version":
		pp.failf(word.at, "a shader has no #version line: Warren adds the one that the back end needs")
	default:
		pp.failf(word.at, "there is no directive #%.40s", word.text)
	}
}

func (pp *preprocessor) lineOf(at position) int {
	line, _ := pp.sources.find(at).locate(at)
	return line
}

func (pp *preprocessor) lineToken(at position) token {
	return token{kind: tokenNumber, text: strconv.Itoa(pp.lineOf(at) + pp.lineOffset), at: at}
}

func spell(tokens []token) string {
	var text strings.Builder
	for _, t := range tokens {
		if t.spaced {
			text.WriteByte(' ')
		}
		text.WriteString(t.text)
	}
	return text.String()
}
