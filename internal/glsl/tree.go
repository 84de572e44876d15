package glsl

import (
	"strconv"
	"strings"
)

type exprKind uint8

const (
	exprLiteral   exprKind = iota
	exprZero               // of an array or struct
	exprVariable           // v
	exprField              // args[0], field
	exprSwizzle            // args[0], op
	exprIndex              // args[0][args[1]]
	exprUnary              // op
	exprBinary             // op; a comparison is by components, as lessThan and equal are
	exprConstruct          // also a conversion
	exprCall               // fn
	exprSelect             // args[0] ? args[1] : args[2], by components and with all three evaluated

	// Lowering removes the rest.
	exprEqual   // of whole values
	exprTernary // args[0] ? args[1] : args[2]
	exprAssign  // op is "" or the operator before =
	exprPostfix // op is + or -
	exprComma
)

// expr is a checked expression.
type expr struct {
	typ   dataType
	op    string // an operator, or a swizzle's lanes in the letters xyzw
	args  []*expr
	value []float64 // the components of a constant, by columns; else nil
	v     *variable
	fn    *function
	at    position
	depth int32 // of the tree from here down
	field uint8
	kind  exprKind

	effects      bool // evaluating it changes something; see hasEffects
	effectsKnown bool
	lowered      bool
	costly       bool // of a lowered one: it calls a function that is not built in
}

func newExpr(k exprKind, t dataType, at position, args ...*expr) *expr {
	e := &expr{kind: k, typ: t, at: at, args: args}
	for _, arg := range args {
		e.depth = max(e.depth, arg.depth+1)
		e.costly = e.costly || arg.costly
	}
	return e
}

func literal(t dataType, at position, value ...float64) *expr {
	return &expr{kind: exprLiteral, typ: t, at: at, value: value}
}

func boolLiteral(b bool, at position) *expr { return literal(scalar(kindBool), at, truth(b)) }

func intLiteral(n int, at position) *expr { return literal(scalar(kindInt), at, float64(n)) }

func zero(t dataType, at position) *expr {
	if t.isAggregate() {
		return newExpr(exprZero, t, at)
	}
	return literal(t, at, make([]float64, t.components())...)
}

func (v *variable) use(at position) *expr {
	return &expr{kind: exprVariable, typ: v.typ, at: at, v: v, value: v.value}
}

// root returns the variable that a chain of fields, swizzles and indices starts from, or nil.
func (e *expr) root() *variable {
	for e.kind == exprField || e.kind == exprSwizzle || e.kind == exprIndex {
		e = e.args[0]
	}
	return e.v
}

type stmtKind uint8

const (
	stmtDeclare stmtKind = iota // v = value
	stmtExpr                    // value; once lowered, a call
	stmtAssign                  // target = value; made by lowering
	stmtIf                      // branches
	stmtSwitch                  // value, branches
	stmtLoop                    // while head and then value: body, step
	stmtDoLoop                  // body, while value; lowering removes it
	stmtReturn                  // value, or nil
	stmtBreak
	stmtContinue
	stmtDiscard
)

// stmt is a checked statement. There are no bare blocks, as each variable has a symbol of its own.
type stmt struct {
	kind             stmtKind
	at               position
	v                *variable
	target, value    *expr
	branches         []branch
	head, body, step []*stmt
}

// branch is an arm of an if or a switch.
type branch struct {
	before    []*stmt // what the condition needs; only within lowering
	condition *expr   // nil for else
	labels    []*expr
	isDefault bool
	body      []*stmt
}

type storage uint8

const (
	storageLocal     storage = iota
	storageTemporary         // made by lowering, and settled before any expression reads it
	storageValue             // a parameter
	storageReference         // an out or inout parameter
	storageGlobal
	storageUniform
)

type variable struct {
	name, symbol string
	typ          dataType
	at           position
	storage      storage
	value        []float64 // of a constant
	readOnly     bool
	written      bool
	external     bool // the batch program declares it
	varying      bool
	flat         bool
	binding      int   // of a uniform block
	initial      *expr // of a global
	needs        needs // of that expression
}

// needs is what a function's body or a global's initialiser refers to.
type needs struct {
	calls        []*expr
	globals      []*variable
	fragmentOnly string // the first thing that a vertex stage cannot do
	fragmentAt   position
}

type function struct {
	name, symbol string
	at           position
	result       dataType
	params       []*variable
	body         []*stmt
	defined      bool
	external     bool // another text of the same program has its body
	needs        needs

	builtin *builtin
	generic dataType  // of a built-in, what G stands for
	formula []token   // of a built-in, once needed
	standIn *function // likewise; see portable
	cheap   bool      // it is such a stand-in, and not worth a branch to avoid

	effects bool // it changes something but its result; complete after summarize
	tokens  int  // with calls inlined, after summarize
	height  int  // the longest chain of calls from it
	state   visit
	lowered bool
}

type visit uint8

const (
	unvisited visit = iota
	visiting
	visited
)

// newSymbol returns a name for the output. The number at its end keeps it apart from other symbols
// and from the words that either language reserves, as dropping underscores does from gl_ and __.
func (c *compiler) newSymbol(name string) string {
	stem := strings.TrimLeft(strings.ReplaceAll(name, "_", ""), "0123456789")
	if stem == "" {
		stem = "v"
	}
	stem = stem[:min(len(stem), 64)]
	if stem == "gl" || stem == "webgl" || stem == "GL" || stem == "warren" {
		stem += "x"
	}
	c.names[stem]++
	return stem + "_" + strconv.Itoa(c.names[stem]) + c.suffix
}

// newTopSymbol is newSymbol for a function, struct or global. The batch program's share a module with
// a shader's, so they have a prefix.
func (c *compiler) newTopSymbol(name string) string {
	if c.batch {
		return "warren_" + c.newSymbol(name)
	}
	return c.newSymbol(name)
}
