package outlines

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
)

func TestTransforms(t *testing.T) {
	const quarterTurn, eighthTurn = one / 2, one / 4
	child := tables.PaintSolid{}
	g := graph{face: font.NewFace(&font.Font{COLR: &tables.COLR1{}})}
	// Where each takes (10, 20). Angles are counter-clockwise, with y up.
	for want, paint := range map[mgl32.Vec2]tables.PaintTable{
		{-20, 10}: tables.PaintRotate{Paint: child, Angle: quarterTurn},
		{0, 10}:   tables.PaintVarRotateAroundCenter{Paint: child, Angle: quarterTurn, CenterX: 10, CenterY: 10},
		{-10, 20}: tables.PaintSkew{Paint: child, XSkewAngle: eighthTurn},
		{10, 25}:  tables.PaintSkewAroundCenter{Paint: child, YSkewAngle: eighthTurn, CenterX: 5},
		{15, 20}:  tables.PaintScaleUniformAroundCenter{Paint: child, Scale: one / 2, CenterX: 20, CenterY: 20},
		{75, 106}: tables.PaintTransform{Paint: child, Transform: tables.Affine2x3{Xx: 1, Yx: 2, Xy: 3, Yy: 4, Dx: 5, Dy: 6}},
	} {
		_, m := g.transformed(paint)
		if got := m.Apply(mgl32.Vec2{10, 20}); got.Sub(want).Len() > 0.001 {
			t.Errorf("%T gives %v, want %v", paint, got, want)
		}
	}
}

func TestCombine(t *testing.T) {
	halfRed, blue := pixel{0.5, 0, 0, 0.5}, pixel{0, 0, 1, 1}
	light, dark := pixel{0.75, 0.75, 0.75, 1}, pixel{0.125, 0.125, 0.125, 1}
	opaque := func(v float32) pixel { return pixel{v, v, v, 1} }
	for mode, c := range map[tables.CompositeMode]struct{ source, backdrop, want pixel }{
		tables.CompositeSrcIn:         {blue, halfRed, pixel{0, 0, 0.5, 0.5}},
		tables.CompositeDestOut:       {halfRed, blue, pixel{0, 0, 0.5, 0.5}},
		tables.CompositeSrcAtop:       {halfRed, blue, pixel{0.5, 0, 0.5, 1}},
		tables.CompositePlus:          {halfRed, blue, pixel{0.5, 0, 1, 1}},
		tables.CompositeScreen:        {light, dark, opaque(0.78125)},
		tables.CompositeOverlay:       {light, dark, opaque(0.1875)},
		tables.CompositeHardLight:     {light, dark, opaque(0.5625)},
		tables.CompositeSoftLight:     {light, dark, opaque(0.234375)},
		tables.CompositeColorDodge:    {light, dark, opaque(0.5)},
		tables.CompositeColorBurn:     {light, light, opaque(2.0 / 3)},
		tables.CompositeDifference:    {dark, light, opaque(0.625)},
		tables.CompositeHslSaturation: {light, blue, opaque(0.11)},
		tables.CompositeHslColor:      {blue, opaque(0.555), pixel{0.5, 0.5, 1, 1}},
	} {
		if got := combine(mode, c.source, c.backdrop); mgl32.Vec4(got).Sub(c.want).Len() > 0.001 {
			t.Errorf("mode %d gives %v, want %v", mode, got, c.want)
		}
	}
}
