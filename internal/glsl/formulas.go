package glsl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// formulaBuiltins are the functions that every back end gets as GLSL of ours.
var formulaBuiltins = []builtin{
	{name: "mod", signatures: "G:G,G G:G,S", kinds: "fd", replaced: always, formula: "return a - b * floor(a / b);"},
	{name: "modf", signatures: "G:G,&G", kinds: "fd", replaced: always, formula: "b = trunc(a); return a - b;"},
	// WGSL refuses equal edges, and neither language defines falling ones.
	{name: "smoothstep", signatures: "G:G,G,G G:S,S,G", kinds: "fd", replaced: always, formula: `
		G t = clamp((c - a) / (b - a), 0.0, 1.0);
		return t * (t * (3.0 - 2.0 * t));`},
	{name: "isnan", signatures: "B:G", kinds: "fd", replaced: always,
		formula: "return greaterThan(floatBitsToUint(F(a)) & 0x7fffffffu, U(0x7f800000u));"},
	{name: "isinf", signatures: "B:G", kinds: "fd", replaced: always,
		formula: "return equal(floatBitsToUint(F(a)) & 0x7fffffffu, U(0x7f800000u));"},

	{name: "matrixCompMult", signatures: "G:G,G", kinds: "fd", shapes: matrices, replaced: always, formula: "return G(`a[#] * b[#]`);"},
	{name: "outerProduct", signatures: "G:C,R", kinds: "fd", shapes: matrices, replaced: always, formula: "return G(`a * b[#]`);"},
	{name: "inverse", signatures: "G:G", kinds: "fd", shapes: squares, replaced: always, formula: "return G($adjugate) / determinant(a);"},

	// GLSL 4.10 lacks some of these, and ES 3.00 others.
	{name: "packUnorm2x16", signatures: "uint:vec2", shapes: single, replaced: always, formula: `
		uvec2 n = uvec2(roundEven(clamp(a, 0.0, 1.0) * 65535.0));
		return n.x | n.y << 16;`},
	{name: "packSnorm2x16", signatures: "uint:vec2", shapes: single, replaced: always, formula: `
		uvec2 n = uvec2(ivec2(roundEven(clamp(a, -1.0, 1.0) * 32767.0))) & 0xffffu;
		return n.x | n.y << 16;`},
	{name: "packHalf2x16", signatures: "uint:vec2", shapes: single, replaced: always, formula: `
		vec2 size = min(abs(a), 65536.0);
		uvec2 exponent = max(floatBitsToUint(size) >> 23, 113u);
		uvec2 n = uvec2(roundEven(size * uintBitsToFloat(264u - exponent << 23))) + (exponent - 113u << 10);
		uvec2 signed = n | uvec2(isnan(a)) * 0x7e00u | floatBitsToUint(a) >> 16 & 0x8000u;
		return signed.x | signed.y << 16;`},
	{name: "unpackUnorm2x16", signatures: "vec2:uint", shapes: single, replaced: always, formula: "return vec2(a & 0xffffu, a >> 16) / 65535.0;"},
	{name: "unpackSnorm2x16", signatures: "vec2:uint", shapes: single, replaced: always,
		formula: "return max(vec2(ivec2(a << 16, a) >> 16) / 32767.0, -1.0);"},
	{name: "unpackHalf2x16", signatures: "vec2:uint", shapes: single, replaced: always, formula: `
		uvec2 n = uvec2(a, a >> 16);
		uvec2 exponent = n >> 10 & 31u;
		vec2 finite = vec2(n & 1023u | min(exponent, 1u) << 10) * uintBitsToFloat(max(exponent, 1u) + 102u << 23);
		uvec2 special = uvec2(equal(exponent, uvec2(31u)));
		uvec2 size = (1u - special) * floatBitsToUint(finite) + special * (0x7f800000u | (n & 1023u) << 13);
		return uintBitsToFloat(size | (n & 0x8000u) << 16);`},
	{name: "packUnorm4x8", signatures: "uint:vec4", shapes: single, replaced: always, desktop: true, formula: `
		uvec4 n = uvec4(roundEven(clamp(a, 0.0, 1.0) * 255.0));
		return n.x | n.y << 8 | n.z << 16 | n.w << 24;`},
	{name: "packSnorm4x8", signatures: "uint:vec4", shapes: single, replaced: always, desktop: true, formula: `
		uvec4 n = uvec4(ivec4(roundEven(clamp(a, -1.0, 1.0) * 127.0))) & 255u;
		return n.x | n.y << 8 | n.z << 16 | n.w << 24;`},
	{name: "unpackUnorm4x8", signatures: "vec4:uint", shapes: single, replaced: always, desktop: true,
		formula: "return vec4(uvec4(a) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;"},
	{name: "unpackSnorm4x8", signatures: "vec4:uint", shapes: single, replaced: always, desktop: true,
		formula: "return max(vec4(ivec4(a) << ivec4(24, 16, 8, 0) >> 24) / 127.0, -1.0);"},

	{name: "fma", signatures: "G:G,G,G", kinds: "fd", replaced: always, desktop: true, formula: "return a * b + c;"},
	{name: "ldexp", signatures: "G:G,I", kinds: "fd", replaced: always, desktop: true, formula: `
		I n = clamp(b, -252, 254);
		return a * intBitsToFloat((n >> 1) + 127 << 23) * intBitsToFloat(n - (n >> 1) + 127 << 23);`},
	{name: "frexp", signatures: "G:G,&I", kinds: "fd", replaced: always, desktop: true, formula: `
		U bits = floatBitsToUint(F(a));
		U nonzero = min(bits & 0x7f800000u, 1u);
		b = (I(bits >> 23 & 255u) - 126) * I(nonzero);
		return ldexp(a, -b);`},
	{name: "bitfieldExtract", signatures: "G:G,int,int", kinds: "iu", replaced: always, desktop: true,
		formula: "return c == 0 ? G(0) : a << 32 - b - c >> 32 - c;"},
	{name: "bitfieldInsert", signatures: "G:G,G,int,int", kinds: "iu", replaced: always, desktop: true, formula: `
		S mask = S(d == 0 ? 0u : 0xffffffffu >> 32 - d << c);
		return a & ~mask | b << c & mask;`},
	{name: "bitfieldReverse", signatures: "G:G", kinds: "iu", replaced: always, desktop: true, formula: `
		U ones = U(a) >> 1 & 0x55555555u | (U(a) & 0x55555555u) << 1;
		U twos = ones >> 2 & 0x33333333u | (ones & 0x33333333u) << 2;
		U fours = twos >> 4 & 0x0f0f0f0fu | (twos & 0x0f0f0f0fu) << 4;
		U bytes = fours >> 8 & 0x00ff00ffu | (fours & 0x00ff00ffu) << 8;
		return G(bytes >> 16 | bytes << 16);`},
	{name: "bitCount", signatures: "I:G", kinds: "iu", replaced: always, desktop: true, formula: `
		U twos = U(a) - (U(a) >> 1 & 0x55555555u);
		U fours = (twos & 0x33333333u) + (twos >> 2 & 0x33333333u);
		return I((fours + (fours >> 4) & 0x0f0f0f0fu) * 0x01010101u >> 24);`},
	{name: "findLSB", signatures: "I:G", kinds: "iu", replaced: always, desktop: true,
		formula: "return bitCount(~U(a) & U(a) - 1u) | -I(equal(a, G(0)));"},
	{name: "findMSB", signatures: "I:G", kinds: "iu", replaced: always, desktop: true, formula: `
		U one = U(a ^ -G(lessThan(a, G(0))));
		U two = one | one >> 1;
		U four = two | two >> 2;
		U eight = four | four >> 4;
		U sixteen = eight | eight >> 8;
		return bitCount(sixteen | sixteen >> 16) - 1;`},
	{name: "uaddCarry", signatures: "G:G,G,&G", kinds: "u", replaced: always, desktop: true, formula: "c = G(lessThan(a + b, a)); return a + b;"},
	{name: "usubBorrow", signatures: "G:G,G,&G", kinds: "u", replaced: always, desktop: true, formula: "c = G(lessThan(a, b)); return a - b;"},
	{name: "umulExtended", signatures: "void:G,G,&G,&G", kinds: "u", replaced: always, desktop: true, formula: `
		G first = (a >> 16) * (b & 0xffffu) + ((a & 0xffffu) * (b & 0xffffu) >> 16);
		G second = (a & 0xffffu) * (b >> 16) + (first & 0xffffu);
		c = (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16);
		d = a * b;`},
	{name: "imulExtended", signatures: "void:G,G,&G,&G", kinds: "i", replaced: always, desktop: true, formula: `
		U high, low;
		umulExtended(U(a), U(b), high, low);
		c = G(high) - (a >> 31 & b) - (b >> 31 & a);
		d = G(low);`},
}

// formulaFor returns the formula of one overload. Text between backquotes is repeated for each column
// of G, with its number for #. $determinant and $adjugate are those of the matrix a.
func (b *builtin) formulaFor(g dataType) string {
	indices := []int{0, 1, 2, 3}[:g.columns]
	if before, rest, found := strings.Cut(b.formula, "`"); found {
		column, after, _ := strings.Cut(rest, "`")
		var columns []string
		for _, i := range indices {
			columns = append(columns, strings.ReplaceAll(column, "#", strconv.Itoa(i)))
		}
		return before + strings.Join(columns, ", ") + after
	}
	if !strings.Contains(b.formula, "$") {
		return b.formula
	}
	var adjugate []string
	for _, column := range indices {
		for _, row := range indices {
			adjugate = append(adjugate, cofactor(indices, indices, row, column))
		}
	}
	return strings.NewReplacer("$determinant", minor(indices, indices), "$adjugate", strings.Join(adjugate, ", ")).Replace(b.formula)
}

// minor spells the determinant of some columns and rows of a.
func minor(columns, rows []int) string {
	if len(columns) == 1 {
		return fmt.Sprintf("a[%d][%d]", columns[0], rows[0])
	}
	var terms []string
	for i, row := range rows {
		terms = append(terms, fmt.Sprintf("a[%d][%d] * %s", columns[0], row, cofactor(columns, rows, 0, i)))
	}
	return "(" + strings.Join(terms, " + ") + ")"
}

func cofactor(columns, rows []int, i, j int) string {
	without := func(list []int, i int) []int { return slices.Concat(list[:i], list[i+1:]) }
	text := minor(without(columns, i), without(rows, j))
	if (i+j)%2 == 1 {
		return "-" + text
	}
	return text
}
