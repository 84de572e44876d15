package glsl

import (
	"strings"

	"github.com/warren2d/warren/internal/shadercode"
)

// declareInputs declares params after struct Params, and attributes after struct Attributes.
func (p *parser) declareInputs(name token, t dataType) {
	switch name.text {
	case "Params":
		p.params = &variable{name: "params", typ: t, at: name.at, storage: storageUniform, readOnly: true}
		p.declare("params", name.at, &symbol{v: p.params})
		stored := &structure{name: "Params", symbol: "Params"}
		for _, f := range t.def.fields {
			if f.typ.def != nil || f.typ.kind == kindDouble {
				p.failf(f.at, "field %q of Params is %v; it must be a scalar, vector or matrix of 32 bits, or an array of one", f.name, f.typ)
			}
			f.typ = storedType(f.typ)
			stored.fields = append(stored.fields, f)
		}
		p.stored = &variable{symbol: "params", typ: dataType{kind: kindStruct, def: stored}, storage: storageUniform, binding: 1}
	case "Attributes":
		p.attributes = &variable{name: "attributes", symbol: "attributes", typ: t, at: name.at, storage: storageGlobal}
		p.declare("attributes", name.at, &symbol{v: p.attributes})
	}
}

// storedType returns a type that has the std140 layout of t in both languages. WGSL has no bool in a
// buffer, and packs short vectors tightly in arrays and matrices.
func storedType(t dataType) dataType {
	if t.kind == kindBool {
		t.kind = kindUint
	}
	if t.rows <= 2 && (t.isArray() || t.columns > 1) {
		return vector(t.kind, 4).arrayOf(t.components() / int(t.rows))
	}
	return t
}

func describe(f field) shadercode.Field {
	scalars := [...]shadercode.Scalar{kindBool: shadercode.Bool, kindInt: shadercode.Int, kindUint: shadercode.Uint, kindFloat: shadercode.Float}
	rows := int(f.typ.rows)
	return shadercode.Field{Name: f.name, Symbol: f.symbol, Scalar: scalars[f.typ.kind], Rows: rows, Columns: f.typ.components() / rows, Array: f.typ.isArray()}
}

func (c *compiler) paramFields() (fields []shadercode.Field) {
	if c.params == nil {
		return nil
	}
	for _, f := range c.params.typ.def.fields {
		fields = append(fields, describe(f))
		if shadercode.LayOut(fields) > shadercode.MaxParamBytes {
			c.failf(f.at, "Params is over the limit of %d bytes", shadercode.MaxParamBytes)
		}
	}
	return fields
}

func (c *compiler) attributeFields() (fields []shadercode.Field) {
	if c.attributes == nil {
		return nil
	}
	for _, f := range c.attributes.typ.def.fields {
		if f.typ.kind == kindFloat {
			fields = append(fields, describe(f))
		}
		if f.typ.kind != kindFloat || !shadercode.AreAttributes(fields) {
			c.failf(f.at, shadercode.AttributesRule)
		}
	}
	return fields
}

// countExtras counts the extra textures that a source names anywhere, so that SetExtra still works
// while a call is left out by #if.
func (c *compiler) countExtras(written []token) (count int) {
	note := func(name string) {
		index, ok := strings.CutPrefix(name, "sampleExtra")
		if ok && len(index) == 1 && isDigit(index[0]) && index[0]-'0' < shadercode.MaxExtras {
			count = max(count, int(index[0]-'0')+1)
		}
	}
	for _, t := range written {
		note(t.text)
	}
	for name := range c.reads { // which ## may have made
		note(name)
	}
	return count
}

// readParams lowers params, one of its fields, or an element of a field that is an array. It returns
// nil for any other expression.
func (l *lowerer) readParams(e *expr) *expr {
	isParams := func(e *expr) bool { return e.kind == exprVariable && e.v == l.params }
	isField := func(e *expr) bool { return e.kind == exprField && isParams(e.args[0]) }
	storedField := func(i uint8) *expr { return fieldOf(l.stored.use(e.at), int(i), e.at) }
	switch {
	case isField(e) && storedType(e.typ) == e.typ:
		return l.expr(storedField(e.field))
	case isParams(e) || isField(e) && e.typ.isArray():
		return callOf(l.loader(e), e.at)
	case isField(e) && e.typ.isMatrix():
		return l.readPadded(storedField(e.field), intLiteral(0, e.at), e.typ)
	case isField(e):
		return l.expr(l.construct(e.typ, e.at, storedField(e.field)))
	case e.kind == exprIndex && isField(e.args[0]) && e.args[0].typ.isArray():
		array := e.args[0]
		if storedType(array.typ) == array.typ {
			return nil
		}
		return l.readPadded(storedField(array.field), e.args[1], e.typ)
	}
	return nil
}

// loader returns a function that gathers the whole of params, or of an array in it.
func (c *compiler) loader(e *expr) *function {
	field := -1
	if e.kind == exprField {
		field = int(e.field)
	}
	if c.loaders[field] != nil {
		return c.loaders[field]
	}
	var parts []*expr
	for i := range int(e.typ.length) {
		parts = append(parts, indexOf(e, intLiteral(i, e.at)))
	}
	for i := 0; field < 0 && i < len(e.typ.def.fields); i++ {
		parts = append(parts, fieldOf(e, i, e.at))
	}
	body := []*stmt{{kind: stmtReturn, at: e.at, value: c.construct(e.typ, e.at, parts...)}}
	c.loaders[field] = &function{symbol: c.newSymbol("load"), at: e.at, result: e.typ, body: body, defined: true}
	return c.loaders[field]
}

// readPadded reads an element of type t from an array that has a vector for each of its columns.
func (l *lowerer) readPadded(stored, index *expr, t dataType) *expr {
	index = l.expr(l.convert(index, kindInt))
	if t.isMatrix() {
		index = l.binary("*", l.share(index), intLiteral(int(t.columns), index.at))
	}
	var columns []*expr
	for i := range int(t.columns) {
		at := index
		if i > 0 {
			at = l.binary("+", index, intLiteral(i, index.at))
		}
		columns = append(columns, swizzle(indexOf(stored, at), "xyzw"[:t.rows]))
	}
	return l.expr(l.construct(t, stored.at, columns...))
}
