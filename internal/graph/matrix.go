package graph

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
)

// Matrix is an affine transform in float64. Groups and cameras are composed in it, so that a view
// far from the origin does not jitter.
type Matrix struct{ A, B, C, D, TX, TY float64 }

// Identity changes nothing.
var Identity = Matrix{A: 1, D: 1}

// Widen converts a transform.
func Widen(m geom.Affine) Matrix {
	return Matrix{float64(m.A), float64(m.B), float64(m.C), float64(m.D), float64(m.TX), float64(m.TY)}
}

// Affine rounds the transform to float32.
func (m Matrix) Affine() geom.Affine {
	return geom.Affine{A: float32(m.A), B: float32(m.B), C: float32(m.C), D: float32(m.D), TX: float32(m.TX), TY: float32(m.TY)}
}

// Mul returns the transform that applies n first and then m.
func (m Matrix) Mul(n Matrix) Matrix {
	tx, ty := m.Apply(n.TX, n.TY)
	return Matrix{m.A*n.A + m.C*n.B, m.B*n.A + m.D*n.B, m.A*n.C + m.C*n.D, m.B*n.C + m.D*n.D, tx, ty}
}

// Move has the transform start with a translation.
func (m *Matrix) Move(x, y float64) { m.TX, m.TY = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY }

// Finite reports whether the transform is, in float32.
func (m *Matrix) Finite() bool {
	return (float32(m.A)+float32(m.B)+float32(m.C)+float32(m.D)+float32(m.TX)+float32(m.TY))*0 == 0
}

// Apply transforms a point.
func (m Matrix) Apply(x, y float64) (float64, float64) {
	return m.A*x + m.C*y + m.TX, m.B*x + m.D*y + m.TY
}

// Invert returns the transform that undoes m.
func (m Matrix) Invert() Matrix {
	det := m.A*m.D - m.B*m.C
	return Matrix{m.D / det, -m.B / det, -m.C / det, m.A / det, (m.C*m.TY - m.D*m.TX) / det, (m.B*m.TX - m.A*m.TY) / det}
}

// Context is all that a node passes down to its descendants.
type Context struct {
	Matrix   Matrix
	Tint     uint32
	Alpha    float32
	Blend    blend.Mode
	Excluded bool  // by the camera
	Camera   *Node // the innermost that it is seen through, or nil
}

// Plain is the context above a root that is drawn with a transform.
func Plain(m Matrix) Context {
	return Context{Matrix: m, Tint: rgba.White, Alpha: 1, Blend: blend.Normal}
}

// Enter returns the context inside a child, given its parent's.
func (c Context) Enter(n *Node) Context {
	c.enter(n)
	return c
}

func (c *Context) enter(n *Node) {
	p := n.Pose()
	if m, at := &c.Matrix, &n.Store.Position[n.Slot]; p.OnlyMoved() {
		m.Move(float64(at[0]), float64(at[1]))
	} else {
		*m = m.Mul(n.LocalIn(c.Camera))
		c.Excluded = c.Excluded || n.ExcludedBy(c.Camera)
	}
	c.Tint, c.Alpha, c.Blend = rgba.Mul(p.Tint, c.Tint), rgba.Clamp(p.Alpha*c.Alpha), p.Blend.Under(c.Blend)
}

// Global returns the node's transform relative to what is above its root.
func (n *Node) Global() Matrix {
	m := Identity
	for ; n != nil; n = n.Parent() {
		if at := &n.Store.Position[n.Slot]; n.Pose().OnlyMoved() {
			m.TX, m.TY = m.TX+float64(at[0]), m.TY+float64(at[1])
		} else {
			m = Widen(n.Store.Local(n.Slot)).Mul(m)
		}
	}
	return m
}

// OnlyMoved reports whether the transform is no more than the position.
func (p *Pose) OnlyMoved() bool {
	return p.Rotation == 0 && p.ScaleX == 1 && p.ScaleY == 1 && p.Flags&Pivoted == 0
}

// To returns the transform from the node's space to another node's. Siblings, parents and children,
// as masks mostly are, are related without going through their ancestors.
func (n *Node) To(other *Node) Matrix {
	switch parent := n.Parent(); {
	case n == other:
		return Identity
	case parent == other:
		return Widen(n.Store.Local(n.Slot))
	case parent == other.Parent():
		return Widen(other.Store.Local(other.Slot)).Invert().Mul(Widen(n.Store.Local(n.Slot)))
	}
	return other.Global().Invert().Mul(n.Global())
}
