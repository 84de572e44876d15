package glsl

import (
	"fmt"
	"strings"
)

// qualifiers are those that mean something to the translation. Precision does not: all is highp.
type qualifiers struct {
	constant, uniform, in, out, flat bool
}

func isQualifier(word string) bool {
	switch word {
	case "const", "uniform", "in", "out", "inout", "attribute", "varying", "flat", "smooth", "centroid", "invariant", "layout",
		"highp", "mediump", "lowp":
		return true
	}
	return false
}

func (p *parser) seesQualifier() bool {
	// precise is a qualifier in 4.10 and a name in ES 3.00.
	return isQualifier(p.peek().text) || p.sees("precise") && p.peekAt(1).kind == tokenName
}

func (p *parser) parseQualifiers() (q qualifiers) {
	for p.seesQualifier() {
		switch p.take().text {
		case "const":
			q.constant = true
		case "uniform":
			q.uniform = true
		case "in", "attribute", "varying":
			q.in = true
		case "out":
			q.out = true
		case "inout":
			q.in, q.out = true, true
		case "flat":
			q.flat = true
		case "layout":
			p.expect("(")
			for !p.sees(")") && p.peek().kind != tokenEnd {
				p.take()
			}
			p.expect(")")
		}
	}
	return q
}

func (p *parser) typeNamed(t token) (dataType, bool) {
	if t.kind != tokenName {
		return dataType{}, false
	}
	s := p.symbols[t.text]
	if s != nil && s.typ != nil {
		return *s.typ, true
	}
	return builtinType(t.text)
}

// parseType reads a type's name or a struct, and the brackets of an array.
func (p *parser) parseType() dataType {
	if p.sees("struct") {
		return p.parseBrackets(p.parseStruct())
	}
	name := p.peek()
	t, ok := p.typeNamed(name)
	switch {
	case ok:
	case strings.Contains(name.text, "sampler2D") || strings.Contains(name.text, "sampler3D") || strings.Contains(name.text, "samplerCube"):
		p.failf(name.at, "a shader has no samplers: call sampleTexture, or sampleExtra0 to sampleExtra3")
	case name.kind == tokenName && !isKeyword(name.text):
		p.failf(name.at, "there is no type %s", name.text)
	default:
		p.unexpected("a type")
	}
	p.take()
	if t.kind == kindDouble {
		p.noteDouble(name.at)
	}
	return p.parseBrackets(t)
}

func (p *parser) noteDouble(at position) {
	const message = "only desktop OpenGL has double precision: the other back ends compute this as float"
	p.desktopOnly(at, "double precision")
	for _, w := range p.warnings {
		if w.Message == message {
			return
		}
	}
	if !p.inLibrary {
		p.warn(at, message)
	}
}

// parseBrackets makes t an array, if brackets follow.
func (p *parser) parseBrackets(t dataType) dataType {
	for p.sees("[") {
		at := p.take().at
		if t.isArray() || t.kind == kindVoid {
			p.failf(at, "there are no arrays of %v", t)
		}
		if p.accept("]") {
			t.length = unsized
			continue
		}
		length := p.parseTernary()
		if length.value == nil || !length.typ.isScalar() || !length.typ.isInteger() || length.value[0] < 1 {
			p.failf(length.at, "an array's length must be a constant integer above zero")
		}
		p.checkSize(length.at, length.value[0]*float64(t.components()))
		t.length = int32(length.value[0])
		p.expect("]")
	}
	return t
}

func (c *compiler) checkSize(at position, components float64) {
	if components > MaxComponents {
		c.failf(at, "this type is over the limit of %d components", MaxComponents)
	}
}

// checkStorable fails unless a variable, field or parameter can have the type.
func (p *parser) checkStorable(name token, t dataType) {
	if t.kind == kindVoid {
		p.failf(name.at, "%s cannot be void", name.text)
	}
	if t.length == unsized {
		p.failf(name.at, "array %s needs a length", name.text)
	}
}

func (p *parser) parseStruct() dataType {
	p.enter()
	defer p.leave()
	name := p.take()
	named := !p.sees("{")
	if named {
		name = p.newName()
	}
	t := p.parseFields(name)
	if !named {
		return t
	}
	p.declare(name.text, name.at, &symbol{typ: &t})
	if p.inInterface {
		p.shared = append(p.shared, t)
	} else if p.fn == nil && !p.batch {
		p.declareInputs(name, t)
	}
	return t
}

// parseFields reads the braces of a struct or a uniform block.
func (p *parser) parseFields(name token) dataType {
	def := &structure{name: name.text, symbol: p.topSymbol(name.text), external: p.inInterface && !p.batch}
	p.expect("{")
	for len(def.fields) == 0 || !p.accept("}") {
		at := p.peek().at
		if p.parseQualifiers() != (qualifiers{}) {
			p.failf(at, "a field can have no qualifier but a precision")
		}
		t := p.parseType()
		for more := true; more; more = p.accept(",") {
			fieldName := p.newName()
			p.addField(def, fieldName, p.parseBrackets(t))
		}
		p.expect(";")
	}
	return dataType{kind: kindStruct, def: def}
}

func (p *parser) addField(def *structure, name token, t dataType) {
	p.checkStorable(name, t)
	if def.find(name.text) >= 0 {
		p.failf(name.at, "%s already has a field %s", def.name, name.text)
	}
	if len(def.fields) == MaxMembers {
		p.failf(name.at, "%s is over the limit of %d fields", def.name, MaxMembers)
	}
	f := field{name: name.text, symbol: name.text, typ: t, at: name.at, offset: def.components}
	if !p.inInterface {
		f.symbol = p.newSymbol(name.text)
	}
	def.fields = append(def.fields, f)
	def.components += t.components()
	p.checkSize(name.at, float64(def.components))
	depth := 1
	if t.def != nil {
		depth += t.def.depth
	}
	if depth == webGLStructDepth+1 && def.depth < depth {
		p.warn(name.at, fmt.Sprintf("WebGL refuses structs that are nested more than %d deep", webGLStructDepth))
	}
	def.depth = max(def.depth, depth)
	def.vectors += t.vectors()
	if def.depth > MaxStructDepth {
		p.failf(name.at, "structs are nested past the limit of %d", MaxStructDepth)
	}
}

func (def *structure) find(name string) int {
	for i := range def.fields {
		if def.fields[i].name == name {
			return i
		}
	}
	return -1
}
