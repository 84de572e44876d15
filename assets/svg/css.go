package svg

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/css"
)

// sheet is the rules of a file's style elements.
type sheet struct {
	rules   map[simple][]*rule // by a part that the element itself must have
	count   int
	matches int
}

// rule is one selector with its declarations.
type rule struct {
	selector     []compound
	specificity  [3]int
	order        int
	declarations *[]declaration
}

// compound is what a selector asks of one element.
type compound struct {
	parts []simple
	child bool // the compound before it must match the parent, and not just any ancestor
}

// simple is an element's name, or after # or . its id or a class. The zero value matches all.
type simple struct {
	sigil byte
	name  string
}

// add reads a style sheet. What it cannot use goes to report.
func (s *sheet) add(text string, report func(string)) {
	parser := css.NewParser(parse.NewInputString(text), false)
	var declarations *[]declaration
	depth, skipping := 0, 0 // skipping is the depth of the block that is being passed over, or 0
	for {
		grammar, _, data := parser.Next()
		switch grammar {
		case css.ErrorGrammar:
			if !parser.HasParseError() {
				return
			}
		case css.AtRuleGrammar:
			if string(data) == "@import" {
				report("@import")
			}
		case css.BeginAtRuleGrammar, css.BeginRulesetGrammar:
			depth++
			switch {
			case skipping > 0:
			case grammar == css.BeginAtRuleGrammar:
				skipping = depth
				report(clip(string(data)))
			case depth > 1:
				skipping = depth
				report("nested CSS")
			default:
				declarations = new([]declaration)
				s.addRules(parser.Values(), declarations, report)
			}
		case css.EndAtRuleGrammar, css.EndRulesetGrammar:
			if depth == skipping {
				skipping = 0
			}
			depth = max(depth-1, 0)
		case css.DeclarationGrammar:
			if skipping == 0 && declarations != nil {
				*declarations = appendDeclaration(*declarations, string(data), parser.Values())
			}
		default:
		}
	}
}

func (s *sheet) addRules(list []css.Token, declarations *[]declaration, report func(string)) {
	for len(list) > 0 {
		end := slices.IndexFunc(list, func(t css.Token) bool { return t.TokenType == css.CommaToken })
		if end < 0 {
			end = len(list)
		}
		r, ok := parseSelector(list[:end])
		if !ok {
			// Commas inside :is() or :not() would make selectors of their arguments.
			report(describe("selector", join(list[:end])))
			if slices.ContainsFunc(list[:end], func(t css.Token) bool { return t.TokenType == css.FunctionToken }) {
				return
			}
		} else {
			s.count++
			r.order, r.declarations = s.count, declarations
			parts := r.selector[len(r.selector)-1].parts
			key := parts[len(parts)-1]
			s.rules[key] = append(s.rules[key], r)
		}
		list = list[min(end+1, len(list)):]
	}
}

// parseSelector reads names, classes, ids and *, joined by spaces or >.
func parseSelector(tokens []css.Token) (*rule, bool) {
	r, next := new(rule), compound{}
	end := func() {
		if len(next.parts) > 0 {
			r.selector, next = append(r.selector, next), compound{}
		}
	}
	for i := 0; i < len(tokens); i++ {
		kind, text := tokens[i].TokenType, string(tokens[i].Data)
		switch {
		case len(text) > maxName || i+1 < len(tokens) && len(tokens[i+1].Data) > maxName:
			return nil, false
		case kind == css.WhitespaceToken:
			end()
		case text == ">":
			end()
			next.child = true
		case text == "*":
			next.parts = append(next.parts, simple{})
		case kind == css.HashToken:
			next.parts = append(next.parts, simple{'#', text[1:]})
			r.specificity[0]++
		case text == "." && i+1 < len(tokens) && tokens[i+1].TokenType == css.IdentToken:
			i++
			next.parts = append(next.parts, simple{'.', string(tokens[i].Data)})
			r.specificity[1]++
		case kind == css.IdentToken:
			next.parts = append(next.parts, simple{name: text})
			r.specificity[2]++
		default:
			return nil, false
		}
	}
	end()
	return r, len(r.selector) > 0 && !next.child
}

func join(tokens []css.Token) string {
	var text strings.Builder
	for _, t := range tokens {
		text.Write(t.Data)
	}
	return text.String()
}

func appendDeclaration(list []declaration, name string, values []css.Token) []declaration {
	value, priority, _ := strings.Cut(join(values), "!")
	d, known := declare(name, value)
	if geometry[name] {
		d, known = invalid(name, value), true
	}
	if !known {
		return list
	}
	d.important = strings.EqualFold(strings.TrimSpace(priority), "important")
	return append(list, d)
}

func parseStyleAttribute(text string) (list []declaration) {
	parser := css.NewParser(parse.NewInputString(text), true)
	for {
		grammar, _, data := parser.Next()
		if grammar == css.DeclarationGrammar {
			list = appendDeclaration(list, string(data), parser.Values())
		} else if grammar == css.ErrorGrammar && !parser.HasParseError() {
			return list
		}
	}
}

// spend counts work towards MaxStyleMatches, and reports whether that is still within it.
func (s *sheet) spend(work int) bool {
	s.matches += work
	return s.matches <= MaxStyleMatches
}

func (s *sheet) match(selector []compound, e *element) bool {
	last := selector[len(selector)-1]
	if !s.spend(len(last.parts) * (1 + len(e.classes)/8)) {
		return false
	}
	for _, part := range last.parts {
		if !part.matches(e) {
			return false
		}
	}
	if len(selector) == 1 {
		return true
	}
	for above := e.parent; above != nil; above = above.parent {
		if s.match(selector[:len(selector)-1], above) {
			return true
		}
		if last.child {
			break
		}
	}
	return false
}

func (p simple) matches(e *element) bool {
	switch p.sigil {
	case '#':
		return e.id == p.name
	case '.':
		return slices.Contains(e.classes, p.name)
	}
	return p.name == "" || e.name == p.name
}

func (s *sheet) matching(e *element) (rules []*rule) {
	keys := []simple{{}, {name: e.name}, {'#', e.id}}
	for _, class := range e.classes {
		keys = append(keys, simple{'.', class})
	}
	for _, key := range keys {
		for _, r := range s.rules[key] {
			if s.matches > MaxStyleMatches {
				return nil
			}
			if s.match(r.selector, e) && s.spend(len(*r.declarations)) {
				rules = append(rules, r)
			}
		}
	}
	slices.SortFunc(rules, func(a, b *rule) int {
		return cmp.Or(slices.Compare(a.specificity[:], b.specificity[:]), a.order-b.order)
	})
	return rules
}

// cascade returns the declarations that win on an element: its attributes give way to the rules,
// those to its style attribute, and all to what is important.
func (s *sheet) cascade(e *element) []declaration {
	if e.cascaded {
		return e.declared
	}
	winners := map[string]declaration{}
	offer := func(list ...declaration) {
		for _, d := range list {
			key := d.property
			if d.invalid {
				key += "?"
			}
			if d.important || !winners[key].important {
				winners[key] = d
			}
		}
	}
	for name, value := range e.attributes {
		d, known := declare(name, value)
		if known {
			offer(d)
		}
	}
	for _, r := range s.matching(e) {
		offer(*r.declarations...)
	}
	if e.attributes["style"] != "" {
		offer(parseStyleAttribute(e.attributes["style"])...)
	}
	for _, key := range slices.Sorted(maps.Keys(winners)) {
		e.declared = append(e.declared, winners[key])
	}
	e.cascaded = true
	return e.declared
}
