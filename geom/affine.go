package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// Affine maps (x, y) to (A*x + C*y + TX, B*x + D*y + TY), like PixiJS's Matrix.
type Affine struct{ A, B, C, D, TX, TY float32 }

// Identity returns the transform that changes nothing.
func Identity() Affine { return Affine{A: 1, D: 1} }

// Translate returns a move by (x, y).
func Translate(x, y float32) Affine { return Affine{A: 1, D: 1, TX: x, TY: y} }

// Scale returns a stretch about the origin.
func Scale(x, y float32) Affine { return Affine{A: x, D: y} }

// Rotate returns a clockwise turn about the origin.
func Rotate(radians float32) Affine {
	sin, cos := Sincos(radians)
	return Affine{A: cos, B: sin, C: -sin, D: cos}
}

// FromMat3 takes the affine part of a homogeneous 2D matrix.
func FromMat3(m mgl32.Mat3) Affine { return Affine{m[0], m[1], m[3], m[4], m[6], m[7]} }

// Mat3 returns m as a homogeneous 2D matrix.
func (m Affine) Mat3() mgl32.Mat3 { return mgl32.Mat3{m.A, m.B, 0, m.C, m.D, 0, m.TX, m.TY, 1} }

// Mul returns the transform that applies n first and then m.
func (m Affine) Mul(n Affine) Affine {
	return Affine{
		m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B,
		m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D,
		m.A*n.TX + m.C*n.TY + m.TX, m.B*n.TX + m.D*n.TY + m.TY,
	}
}

// Apply transforms a point.
func (m Affine) Apply(p mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{m.A*p[0] + m.C*p[1] + m.TX, m.B*p[0] + m.D*p[1] + m.TY}
}

// ApplyRect returns the bounds of r once transformed.
func (m Affine) ApplyRect(r Rect) Rect {
	ax, ay, cx, cy := m.A*r.W, m.B*r.W, m.C*r.H, m.D*r.H
	x, y := m.A*r.X+m.C*r.Y+m.TX, m.B*r.X+m.D*r.Y+m.TY
	return Rect{x + min(ax, 0) + min(cx, 0), y + min(ay, 0) + min(cy, 0), abs(ax) + abs(cx), abs(ay) + abs(cy)}
}

// Invert returns the transform that undoes m. If m flattens the plane, the result is not finite.
func (m Affine) Invert() Affine {
	a, b, c, d, tx, ty := float64(m.A), float64(m.B), float64(m.C), float64(m.D), float64(m.TX), float64(m.TY)
	det := a*d - b*c
	return Affine{
		float32(d / det), float32(-b / det), float32(-c / det), float32(a / det),
		float32((c*ty - d*tx) / det), float32((b*tx - a*ty) / det),
	}
}

// Stretch returns the greater of the factors by which m lengthens the two axes.
func (m Affine) Stretch() float32 {
	return float32(math.Sqrt(float64(max(m.A*m.A+m.B*m.B, m.C*m.C+m.D*m.D))))
}

// Finite reports whether m is free of NaN and infinities.
func (m Affine) Finite() bool { return (m.A+m.B+m.C+m.D+m.TX+m.TY)*0 == 0 }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }
