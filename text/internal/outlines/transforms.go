package outlines

import (
	"math"

	"github.com/go-text/typesetting/font/opentype/tables"

	"github.com/warren2d/warren/geom"
)

const (
	// one is 1 as an F2DOT14, the form of scales, alphas and angles. An angle of one is half a turn.
	one = 1 << 14
	// fixed is the variation index of values that do not vary.
	fixed = 0xffffffff
)

// delta returns what the font's axes add to the value with a variation index of base+i.
func (g *graph) delta(base uint32, i int) float32 {
	colr := g.face.COLR
	if base == fixed || colr.ItemVariationStore == nil || len(g.face.Coords()) == 0 {
		return 0
	}
	n := int(base) + i
	index := tables.VariationStoreIndex{DeltaSetOuter: uint16(n >> 16), DeltaSetInner: uint16(n)}
	if m := colr.VarIndexMap; m != nil && len(m.Map) > 0 {
		index = m.Map[min(n, len(m.Map)-1)]
	}
	return colr.ItemVariationStore.GetDelta(index, g.face.Coords())
}

// values returns the fields of a paint, in their order in the table, as the font's axes vary them.
func (g *graph) values(base uint32, fields ...int16) []float32 {
	values := make([]float32, len(fields))
	for i, field := range fields {
		values[i] = float32(field) + g.delta(base, i)
	}
	return values
}

// transformed returns the child of a paint that is a transform, and that transform. For any other
// paint the child is nil.
func (g *graph) transformed(paint tables.PaintTable) (child tables.PaintTable, m geom.Affine) {
	switch p := paint.(type) {
	case tables.PaintTransform:
		t := p.Transform
		return p.Paint, geom.Affine{A: t.Xx, B: t.Yx, C: t.Xy, D: t.Yy, TX: t.Dx, TY: t.Dy}
	case tables.PaintVarTransform:
		t := p.Transform
		d := func(i int) float32 { return g.delta(t.VarIndexBase, i) / (1 << 16) }
		return p.Paint, geom.Affine{A: t.Xx + d(0), B: t.Yx + d(1), C: t.Xy + d(2), D: t.Yy + d(3), TX: t.Dx + d(4), TY: t.Dy + d(5)}
	case tables.PaintTranslate:
		return p.Paint, geom.Translate(float32(p.Dx), float32(p.Dy))
	case tables.PaintVarTranslate:
		v := g.values(p.VarIndexBase, p.Dx, p.Dy)
		return p.Paint, geom.Translate(v[0], v[1])
	case tables.PaintScale:
		return p.Paint, scale(g.values(fixed, int16(p.ScaleX), int16(p.ScaleY)))
	case tables.PaintVarScale:
		return p.Paint, scale(g.values(p.VarIndexBase, int16(p.ScaleX), int16(p.ScaleY)))
	case tables.PaintScaleAroundCenter:
		return p.Paint, scale(g.values(fixed, int16(p.ScaleX), int16(p.ScaleY), p.CenterX, p.CenterY))
	case tables.PaintVarScaleAroundCenter:
		return p.Paint, scale(g.values(p.VarIndexBase, int16(p.ScaleX), int16(p.ScaleY), p.CenterX, p.CenterY))
	case tables.PaintScaleUniform:
		return p.Paint, scaleEvenly(g.values(fixed, int16(p.Scale)))
	case tables.PaintVarScaleUniform:
		return p.Paint, scaleEvenly(g.values(p.VarIndexBase, int16(p.Scale)))
	case tables.PaintScaleUniformAroundCenter:
		return p.Paint, scaleEvenly(g.values(fixed, int16(p.Scale), p.CenterX, p.CenterY))
	case tables.PaintVarScaleUniformAroundCenter:
		return p.Paint, scaleEvenly(g.values(p.VarIndexBase, int16(p.Scale), p.CenterX, p.CenterY))
	case tables.PaintRotate:
		return p.Paint, rotate(g.values(fixed, int16(p.Angle)))
	case tables.PaintVarRotate:
		return p.Paint, rotate(g.values(p.VarIndexBase, int16(p.Angle)))
	case tables.PaintRotateAroundCenter:
		return p.Paint, rotate(g.values(fixed, int16(p.Angle), p.CenterX, p.CenterY))
	case tables.PaintVarRotateAroundCenter:
		return p.Paint, rotate(g.values(p.VarIndexBase, int16(p.Angle), p.CenterX, p.CenterY))
	case tables.PaintSkew:
		return p.Paint, skew(g.values(fixed, int16(p.XSkewAngle), int16(p.YSkewAngle)))
	case tables.PaintVarSkew:
		return p.Paint, skew(g.values(p.VarIndexBase, int16(p.XSkewAngle), int16(p.YSkewAngle)))
	case tables.PaintSkewAroundCenter:
		return p.Paint, skew(g.values(fixed, int16(p.XSkewAngle), int16(p.YSkewAngle), p.CenterX, p.CenterY))
	case tables.PaintVarSkewAroundCenter:
		return p.Paint, skew(g.values(p.VarIndexBase, int16(p.XSkewAngle), int16(p.YSkewAngle), p.CenterX, p.CenterY))
	}
	return nil, geom.Affine{}
}

// Each of these takes a paint's own values, followed by its centre if it has one.

func scale(v []float32) geom.Affine { return around(geom.Scale(v[0]/one, v[1]/one), v[2:]) }

func scaleEvenly(v []float32) geom.Affine { return around(geom.Scale(v[0]/one, v[0]/one), v[1:]) }

func rotate(v []float32) geom.Affine { return around(geom.Rotate(v[0]/one*math.Pi), v[1:]) }

func skew(v []float32) geom.Affine {
	tan := func(angle float32) float32 { return float32(math.Tan(float64(angle) / one * math.Pi)) }
	return around(geom.Affine{A: 1, B: tan(v[1]), C: -tan(v[0]), D: 1}, v[2:])
}

func around(m geom.Affine, centre []float32) geom.Affine {
	if len(centre) == 0 {
		return m
	}
	return geom.Translate(centre[0], centre[1]).Mul(m).Mul(geom.Translate(-centre[0], -centre[1]))
}
