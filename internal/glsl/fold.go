package glsl

import (
	"math"
	"slices"
)

// A constant's components are float64 whatever their kind, as that holds every int, uint and float
// exactly. Folding never fails: where GLSL leaves a result undefined, it gives what WGSL does at run time.

func truth(b bool) float64 {
	if b {
		return 1
	}
	return 0
}

// wrap keeps the low 32 bits of an integer.
func wrap(k kind, n int64) float64 {
	if k == kindUint {
		return float64(uint32(n))
	}
	return float64(int32(n))
}

// narrow rounds a result to what its kind can hold.
func narrow(k kind, x float64) float64 {
	switch k {
	case kindFloat:
		return float64(float32(x))
	case kindInt, kindUint:
		return wrap(k, int64(x))
	}
	return x
}

func isFinite(value []float64) bool {
	// A double that is too great for a float counts as infinite, as it is on most back ends.
	return !slices.ContainsFunc(value, func(x float64) bool { return math.IsNaN(x) || math.Abs(x) > math.MaxFloat32 })
}

func convertScalar(x float64, from, to kind) float64 {
	switch {
	case to == kindBool:
		return truth(x != 0)
	case to >= kindFloat || from < kindFloat:
		return narrow(to, x)
	case math.IsNaN(x):
		return 0
	case to == kindUint:
		return math.Trunc(min(max(x, 0), math.MaxUint32))
	}
	return wrap(to, int64(min(max(x, math.MinInt32), math.MaxInt32)))
}

func foldUnary(op string, k kind, x float64) float64 {
	switch op {
	case "-":
		return narrow(k, -x)
	case "!":
		return truth(x == 0)
	case "~":
		return wrap(k, ^int64(x))
	}
	return x
}

func foldScalars(op string, k kind, a, b float64) float64 {
	switch op {
	case "&&":
		return truth(a != 0 && b != 0)
	case "||":
		return truth(a != 0 || b != 0)
	case "==":
		return truth(a == b)
	case "!=", "^^":
		return truth(a != b)
	case "<":
		return truth(a < b)
	case ">":
		return truth(a > b)
	case "<=":
		return truth(a <= b)
	case ">=":
		return truth(a >= b)
	case "+":
		return narrow(k, a+b)
	case "-":
		return narrow(k, a-b)
	}
	switch {
	case k < kindFloat:
		return wrap(k, foldIntegers(op, int64(a), int64(b)))
	case op == "*":
		return narrow(k, a*b)
	}
	return narrow(k, a/b)
}

func foldIntegers(op string, a, b int64) int64 {
	switch op {
	case "*":
		return a * b
	case "&":
		return a & b
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "<<":
		return a << (b & 31)
	case ">>":
		return a >> (b & 31)
	}
	if b == 0 {
		b = 1
	}
	if op == "/" {
		return a / b
	}
	return a % b
}

// foldProduct multiplies a, which has inner columns, by b, which has inner rows.
func foldProduct(out []float64, k kind, a, b []float64, inner int) {
	rows := len(a) / inner
	for i := range out {
		column, row := i/rows, i%rows
		for j := range inner {
			out[i] = narrow(k, out[i]+narrow(k, a[j*rows+row]*b[column*inner+j]))
		}
	}
}
