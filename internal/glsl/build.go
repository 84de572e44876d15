package glsl

import (
	"slices"
	"strings"
)

// The builders here take operands that are known to fit, and fold those that are constant.

func allConstant(args []*expr) bool {
	return !slices.ContainsFunc(args, func(e *expr) bool { return e.value == nil })
}

// newValue returns room for a constant of type t.
func (c *compiler) newValue(t dataType, at position) []float64 {
	c.constants += t.components()
	if c.constants > maxConstants {
		c.failf(at, "constants are over the limit of %d components in all", maxConstants)
	}
	return make([]float64, t.components())
}

func (c *compiler) unary(op string, at position, arg *expr) *expr {
	e := newExpr(exprUnary, arg.typ, at, arg)
	e.op = op
	if arg.value != nil {
		e.value = c.newValue(e.typ, at)
		for i, x := range arg.value {
			e.value[i] = foldUnary(op, e.typ.kind, x)
		}
	}
	return e
}

func isComparison(op string) bool {
	return precedence(op) == precedence("==") || precedence(op) == precedence("<")
}

func (c *compiler) binary(op string, a, b *expr) *expr {
	t := a.typ
	product := isProduct(op, a.typ, b.typ)
	switch {
	case product && a.typ.isVector():
		t = vector(t.kind, int(b.typ.columns))
	case product:
		t = matrix(t.kind, int(b.typ.columns), int(a.typ.rows))
	case isComparison(op):
		t = t.of(kindBool)
	case t.isScalar():
		t = b.typ.of(t.kind)
	}
	e := newExpr(exprBinary, t, a.at, a, b)
	e.op = op
	if !allConstant(e.args) {
		return e
	}
	e.value = c.newValue(t, e.at)
	if product {
		foldProduct(e.value, t.kind, a.value, b.value, int(b.typ.rows))
		return e
	}
	for i := range e.value {
		e.value[i] = foldScalars(op, a.typ.kind, a.value[i%len(a.value)], b.value[i%len(b.value)])
	}
	return e
}

// equal compares whole values.
func (c *compiler) equal(a, b *expr) *expr {
	if a.typ.isScalar() {
		return c.binary("==", a, b)
	}
	e := newExpr(exprEqual, scalar(kindBool), a.at, a, b)
	if allConstant(e.args) {
		c.newValue(a.typ, a.at) // for the time that it takes
		e.value = []float64{truth(slices.Equal(a.value, b.value))}
	}
	return e
}

// choose makes an exprSelect.
func (c *compiler) choose(condition, yes, no *expr) *expr {
	e := newExpr(exprSelect, yes.typ, condition.at, condition, yes, no)
	if allConstant(e.args) {
		e.value = c.newValue(e.typ, e.at)
		for i := range e.value {
			e.value[i] = no.value[i]
			if condition.value[i%len(condition.value)] != 0 {
				e.value[i] = yes.value[i]
			}
		}
	}
	return e
}

// convert changes the kind of a scalar, vector or matrix.
func (c *compiler) convert(e *expr, k kind) *expr {
	if e.typ.kind == k {
		return e
	}
	return c.construct(e.typ.of(k), e.at, e)
}

// splat repeats a scalar to the shape of like, and leaves anything else as it is.
func (c *compiler) splat(e *expr, like dataType) *expr {
	if !e.typ.isScalar() || like.isScalar() {
		return e
	}
	return c.construct(like.of(e.typ.kind), e.at, e)
}

func (c *compiler) construct(t dataType, at position, args ...*expr) *expr {
	e := newExpr(exprConstruct, t, at, args...)
	if !allConstant(args) {
		return e
	}
	e.value = c.newValue(t, at)
	if t.isAggregate() {
		rest := e.value
		for _, arg := range args {
			rest = rest[copy(rest, arg.value):]
		}
		return e
	}
	for i, from := range componentSources(t, args) {
		e.value[i] = from.fill
		if from.arg >= 0 {
			arg := args[from.arg]
			e.value[i] = convertScalar(arg.value[from.component], arg.typ.kind, t.kind)
		}
	}
	return e
}

// componentSource says where a constructor takes one component from: an argument or, if arg is -1, fill.
type componentSource struct {
	arg, component int
	fill           float64
}

func componentSources(t dataType, args []*expr) []componentSource {
	all := make([]componentSource, t.components())
	first := args[0].typ
	arg, component := 0, 0
	for i := range all {
		column, row := i/int(t.rows), i%int(t.rows)
		switch {
		case len(args) == 1 && first.isScalar():
			if t.isMatrix() && column != row {
				all[i].arg = -1
			}
		case t.isMatrix() && first.isMatrix():
			all[i].component = column*int(first.rows) + row
			if column >= int(first.columns) || row >= int(first.rows) {
				all[i] = componentSource{arg: -1, fill: truth(column == row)}
			}
		default:
			all[i] = componentSource{arg: arg, component: component}
			component++
			if component == args[arg].typ.components() {
				arg, component = arg+1, 0
			}
		}
	}
	return all
}

func fieldOf(of *expr, i int, at position) *expr {
	f := of.typ.def.fields[i]
	e := newExpr(exprField, f.typ, at, of)
	e.field = uint8(i)
	if of.value != nil {
		e.value = of.value[f.offset:][:f.typ.components()]
	}
	return e
}

func indexOf(of, i *expr) *expr {
	if of.typ.isVector() && i.value != nil {
		return laneOf(of, int(i.value[0]))
	}
	t, _ := of.typ.element()
	e := newExpr(exprIndex, t, of.at, of, i)
	if allConstant(e.args) {
		e.value = of.value[int(i.value[0])*t.components():][:t.components()]
	}
	return e
}

func laneOf(of *expr, i int) *expr { return swizzle(of, "xyzw"[i:i+1]) }

func laneIndex(letter byte) int { return strings.IndexByte("xyzw", letter) }

func swizzle(of *expr, lanes string) *expr {
	e := newExpr(exprSwizzle, vector(of.typ.kind, len(lanes)), of.at, of)
	e.op = lanes
	if of.value != nil {
		e.value = make([]float64, len(lanes))
		for i := range e.value {
			e.value[i] = of.value[laneIndex(lanes[i])]
		}
	}
	return e
}

// componentOf returns one scalar of a scalar, vector or matrix.
func componentOf(of *expr, i int) *expr {
	rows := int(of.typ.rows)
	if of.typ.isMatrix() {
		of = indexOf(of, intLiteral(i/rows, of.at))
	}
	if rows == 1 {
		return of
	}
	return laneOf(of, i%rows)
}
