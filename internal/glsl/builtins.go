package glsl

import (
	"math"
	"strings"
)

// builtin describes a family of GLSL's functions.
type builtin struct {
	name string
	// Each signature is "result:parameters", in type names and typeLetters, with & before an out
	// parameter. It stands for one overload for each of the kinds (b, i, u, f, d) in each of the shapes.
	signatures string
	kinds      string
	shapes     shapes

	// One of these four computes a constant.
	operator string                                       // it is this operator, by components
	each     func(first, last float64) float64            // one component, from those of the first and last arguments
	whole    func(out, first, last []float64, t dataType) // t is the first argument's type
	formula  string                                       // a body in GLSL, with parameters a, b, c and d; see formulaFor

	replaced   replaced
	wgsl       string // its name there, if different
	desktop    bool   // ES 3.00 lacks it
	derivative bool
}

type shapes uint8

const (
	generic shapes = iota // a scalar and the vectors
	vectors
	matrices
	squares
	single // the signature has no letters
)

// replaced says when the output has the formula in place of the back end's own function.
type replaced uint8

const (
	never      replaced = iota
	forScalars          // WGSL has it only for vectors
	always              // a back end lacks it, or gives other results where shaders rely on the usual ones
)

// typeLetters name types by the generic type G of an overload: S is its scalar; B, I, U and F are
// its shape in bool, int, uint and float; C, R and T are a matrix's column, row and transpose.
const typeLetters = "GSBIUFCRT"

func letterType(name string, g dataType) dataType {
	switch name {
	case "G":
		return g
	case "S":
		return scalar(g.kind)
	case "B":
		return g.of(kindBool)
	case "I":
		return g.of(kindInt)
	case "U":
		return g.of(kindUint)
	case "F":
		return g.of(kindFloat)
	case "C":
		return vector(g.kind, int(g.rows))
	case "R":
		return vector(g.kind, int(g.columns))
	case "T":
		return matrix(g.kind, int(g.rows), int(g.columns))
	}
	t, _ := builtinType(name)
	return t
}

func builtinsNamed(name string) (found []*builtin) {
	for _, table := range [][]builtin{nativeBuiltins, formulaBuiltins} {
		for i := range table {
			if table[i].name == name {
				found = append(found, &table[i])
			}
		}
	}
	return found
}

// overloadsOf returns the built-in functions that have a name.
func (c *compiler) overloadsOf(name string) []*function {
	overloads, known := c.builtins[name]
	if known {
		return overloads
	}
	for _, b := range builtinsNamed(name) {
		for _, g := range b.generics() {
			for signature := range strings.FieldsSeq(b.signatures) {
				overloads = append(overloads, b.overload(signature, g))
			}
		}
	}
	c.builtins[name] = overloads
	return overloads
}

func (b *builtin) generics() (all []dataType) {
	if b.shapes == single {
		return []dataType{scalar(kindFloat)}
	}
	for _, letter := range b.kinds {
		k := kindBool + kind(strings.IndexRune("biufd", letter))
		if b.shapes == generic {
			all = append(all, scalar(k))
		}
		for rows := 2; rows <= 4; rows++ {
			switch b.shapes {
			case squares:
				all = append(all, matrix(k, rows, rows))
			case matrices:
				all = append(all, matrix(k, 2, rows), matrix(k, 3, rows), matrix(k, 4, rows))
			default:
				all = append(all, vector(k, rows))
			}
		}
	}
	return all
}

func (b *builtin) overload(signature string, g dataType) *function {
	result, params, _ := strings.Cut(signature, ":")
	fn := &function{name: b.name, result: letterType(result, g), builtin: b, generic: g}
	for param := range strings.SplitSeq(params, ",") {
		name, out := strings.CutPrefix(param, "&")
		v := &variable{typ: letterType(name, g), storage: storageValue}
		if out {
			v.storage = storageReference
			fn.effects = true
		}
		fn.params = append(fn.params, v)
	}
	return fn
}

func floatBits(x float64) float64 { return float64(math.Float32bits(float32(x))) }

func bitsFloat(x float64) float64 { return float64(math.Float32frombits(uint32(int64(x)))) }

func foldDot(out, a, b []float64, t dataType) { foldProduct(out, t.kind, a, b, len(a)) }

func foldTranspose(out, m, _ []float64, t dataType) {
	rows, columns := int(t.rows), int(t.columns)
	for i, x := range m {
		out[i%rows*columns+i/rows] = x
	}
}

func foldAny(out, v, _ []float64, _ dataType) {
	for _, x := range v {
		out[0] = max(out[0], x)
	}
}

// nativeBuiltins are those that both languages have.
var nativeBuiltins = []builtin{
	{name: "radians", signatures: "G:G", kinds: "f", formula: "return a * 0.017453292519943295;"},
	{name: "degrees", signatures: "G:G", kinds: "f", formula: "return a * 57.29577951308232;"},
	{name: "sin", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Sin(x) }},
	{name: "cos", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Cos(x) }},
	{name: "tan", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Tan(x) }},
	{name: "asin", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Asin(x) }},
	{name: "acos", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Acos(x) }},
	{name: "atan", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Atan(x) }},
	{name: "atan", signatures: "G:G,G", kinds: "f", each: math.Atan2, wgsl: "atan2"},
	{name: "sinh", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Sinh(x) }},
	{name: "cosh", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Cosh(x) }},
	{name: "tanh", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Tanh(x) }},
	{name: "asinh", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Asinh(x) }},
	{name: "acosh", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Acosh(x) }},
	{name: "atanh", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Atanh(x) }},

	{name: "pow", signatures: "G:G,G", kinds: "f", each: math.Pow},
	{name: "exp", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Exp(x) }},
	{name: "log", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Log(x) }},
	{name: "exp2", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Exp2(x) }},
	{name: "log2", signatures: "G:G", kinds: "f", each: func(x, _ float64) float64 { return math.Log2(x) }},
	{name: "sqrt", signatures: "G:G", kinds: "fd", each: func(x, _ float64) float64 { return math.Sqrt(x) }},
	{name: "inversesqrt", signatures: "G:G", kinds: "fd", formula: "return 1.0 / sqrt(a);", wgsl: "inverseSqrt"},

	{name: "abs", signatures: "G:G", kinds: "ifd", each: func(x, _ float64) float64 { return math.Abs(x) }},
	{name: "sign", signatures: "G:G", kinds: "ifd", each: func(x, _ float64) float64 { return truth(x > 0) - truth(x < 0) }},
	{name: "floor", signatures: "G:G", kinds: "fd", each: func(x, _ float64) float64 { return math.Floor(x) }},
	{name: "ceil", signatures: "G:G", kinds: "fd", each: func(x, _ float64) float64 { return math.Ceil(x) }},
	{name: "trunc", signatures: "G:G", kinds: "fd", each: func(x, _ float64) float64 { return math.Trunc(x) }},
	{name: "roundEven", signatures: "G:G", kinds: "fd", each: func(x, _ float64) float64 { return math.RoundToEven(x) }, wgsl: "round"},
	{name: "round", signatures: "G:G", kinds: "fd", formula: "return roundEven(a);"},
	{name: "fract", signatures: "G:G", kinds: "fd", formula: "return a - floor(a);"},
	{name: "min", signatures: "G:G,G G:G,S", kinds: "iufd", each: func(a, b float64) float64 { return -greater(-a, -b) }},
	{name: "max", signatures: "G:G,G G:G,S", kinds: "iufd", each: greater},
	{name: "clamp", signatures: "G:G,G,G G:G,S,S", kinds: "iufd", formula: "return min(max(a, b), c);"},
	{name: "mix", signatures: "G:G,G,G G:G,G,S G:G,G,B", kinds: "fd", formula: "return a * (1.0 - c) + b * c;"},
	{name: "step", signatures: "G:G,G G:S,G", kinds: "fd", each: func(edge, x float64) float64 { return truth(x >= edge) }},

	{name: "floatBitsToInt", signatures: "I:G", kinds: "f", each: func(x, _ float64) float64 { return floatBits(x) }, wgsl: "bitcast"},
	{name: "floatBitsToUint", signatures: "U:G", kinds: "f", each: func(x, _ float64) float64 { return floatBits(x) }, wgsl: "bitcast"},
	{name: "intBitsToFloat", signatures: "F:G", kinds: "i", each: func(x, _ float64) float64 { return bitsFloat(x) }, wgsl: "bitcast"},
	{name: "uintBitsToFloat", signatures: "F:G", kinds: "u", each: func(x, _ float64) float64 { return bitsFloat(x) }, wgsl: "bitcast"},

	{name: "length", signatures: "S:G", kinds: "fd", formula: "return sqrt(dot(a, a));"},
	{name: "distance", signatures: "S:G,G", kinds: "fd", formula: "return length(a - b);"},
	{name: "dot", signatures: "S:G,G", kinds: "fd", whole: foldDot, formula: "return a * b;", replaced: forScalars},
	{name: "cross", signatures: "vec3:vec3,vec3", shapes: single, formula: "return a.yzx * b.zxy - a.zxy * b.yzx;"},
	{name: "normalize", signatures: "G:G", kinds: "fd", formula: "return a / length(a);", replaced: forScalars},
	{name: "faceforward", signatures: "G:G,G,G", kinds: "fd", formula: "return dot(c, b) < 0.0 ? a : -a;", replaced: forScalars, wgsl: "faceForward"},
	{name: "reflect", signatures: "G:G,G", kinds: "fd", formula: "return a - 2.0 * dot(b, a) * b;", replaced: forScalars},
	{name: "refract", signatures: "G:G,G,S", kinds: "fd", replaced: forScalars, formula: `
		S along = dot(b, a);
		S k = 1.0 - c * c * (1.0 - along * along);
		return k < 0.0 ? G(0.0) : c * a - (c * along + sqrt(k)) * b;`},
	{name: "transpose", signatures: "T:G", kinds: "fd", shapes: matrices, whole: foldTranspose},
	{name: "determinant", signatures: "S:G", kinds: "fd", shapes: squares, formula: "return $determinant;"},

	// Only formulas see these take scalars.
	{name: "lessThan", signatures: "B:G,G", kinds: "iufd", operator: "<"},
	{name: "lessThanEqual", signatures: "B:G,G", kinds: "iufd", operator: "<="},
	{name: "greaterThan", signatures: "B:G,G", kinds: "iufd", operator: ">"},
	{name: "greaterThanEqual", signatures: "B:G,G", kinds: "iufd", operator: ">="},
	{name: "equal", signatures: "B:G,G", kinds: "biufd", operator: "=="},
	{name: "notEqual", signatures: "B:G,G", kinds: "biufd", operator: "!="},
	{name: "not", signatures: "G:G", kinds: "b", operator: "!"},
	{name: "any", signatures: "S:G", kinds: "b", shapes: vectors, whole: foldAny},
	{name: "all", signatures: "S:G", kinds: "b", shapes: vectors, formula: "return !any(not(a));"},

	{name: "dFdx", signatures: "G:G", kinds: "f", formula: "return G(0.0);", wgsl: "dpdx", derivative: true},
	{name: "dFdy", signatures: "G:G", kinds: "f", formula: "return G(0.0);", wgsl: "dpdy", derivative: true},
	{name: "fwidth", signatures: "G:G", kinds: "f", formula: "return G(0.0);", derivative: true},
}

// greater ignores a NaN, as GPUs do.
func greater(a, b float64) float64 {
	if a < b || math.IsNaN(a) {
		return b
	}
	return a
}
