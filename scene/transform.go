package scene

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
)

// Position returns the node's position in its parent.
func (c *Container) Position() mgl32.Vec2 {
	n := c.node()
	return n.Store.Position[n.Slot]
}

// SetPosition moves the node within its parent.
func (c *Container) SetPosition(x, y float32) {
	n := c.node()
	s, slot := n.Store, n.Slot
	at := &s.Position[slot]
	at[0], at[1] = x, y
	s.Shift(slot)
}

// X returns the x of the node's position.
func (c *Container) X() float32 { return c.Position()[0] }

// SetX moves the node, and keeps its y.
func (c *Container) SetX(x float32) { c.SetPosition(x, c.Y()) }

// Y returns the y of the node's position.
func (c *Container) Y() float32 { return c.Position()[1] }

// SetY moves the node, and keeps its x.
func (c *Container) SetY(y float32) { c.SetPosition(c.X(), y) }

// Rotation returns the node's rotation.
func (c *Container) Rotation() float32 { return c.node().Pose().Rotation }

// SetRotation turns the node clockwise, in radians.
func (c *Container) SetRotation(radians float32) {
	n := c.node()
	s, slot := n.Store, n.Slot
	s.Pose[slot].Rotation = radians
	s.Move(slot)
}

// Scale returns the node's scale.
func (c *Container) Scale() mgl32.Vec2 {
	p := c.node().Pose()
	return mgl32.Vec2{p.ScaleX, p.ScaleY}
}

// SetScale stretches the node. A negative scale flips it.
func (c *Container) SetScale(x, y float32) {
	n := c.node()
	s, slot := n.Store, n.Slot
	s.Pose[slot].ScaleX, s.Pose[slot].ScaleY = x, y
	s.Move(slot)
}

func (c *Container) reshape() *graph.Rare {
	n := c.node()
	n.Set(graph.Pivoted, true)
	n.Store.Move(n.Slot)
	return n.EditRare()
}

// Pivot returns the node's pivot.
func (c *Container) Pivot() mgl32.Vec2 { return c.node().Rare().Pivot }

// SetPivot chooses the local point that lies at the node's position, and that it turns about.
func (c *Container) SetPivot(x, y float32) { c.reshape().Pivot = mgl32.Vec2{x, y} }

// Origin returns the node's origin.
func (c *Container) Origin() mgl32.Vec2 { return c.node().Rare().Origin }

// SetOrigin chooses the local point that the node turns and scales about, without moving it.
func (c *Container) SetOrigin(x, y float32) { c.reshape().Origin = mgl32.Vec2{x, y} }

// Skew returns the node's skew.
func (c *Container) Skew() mgl32.Vec2 { return c.node().Rare().Skew }

// SetSkew shears the node, in radians.
func (c *Container) SetSkew(x, y float32) { c.reshape().Skew = mgl32.Vec2{x, y} }

// Transform returns the transform from the node's space to its parent's.
func (c *Container) Transform() geom.Affine {
	n := c.node()
	return n.Store.Local(n.Slot)
}

// SetTransform sets the position, scale, rotation and skew that give a transform.
func (c *Container) SetTransform(m geom.Affine) {
	const aligned = 1e-5
	w := graph.Widen(m)
	skewX, skewY := -math.Atan2(-w.C, w.D), math.Atan2(w.B, w.A)
	rotation, scaleX := 0.0, math.Hypot(w.A, w.B)
	if between := math.Abs(skewX + skewY); between < aligned || math.Abs(between-2*math.Pi) < aligned {
		rotation, skewX, skewY = skewY, 0, 0
	} else if math.Abs(between-math.Pi) < aligned {
		rotation, skewX, skewY, scaleX = skewY-math.Pi, 0, 0, -scaleX
	}
	c.SetRotation(float32(rotation))
	c.SetScale(float32(scaleX), float32(math.Hypot(w.C, w.D)))
	if skew := (mgl32.Vec2{float32(skewX), float32(skewY)}); skew != c.Skew() {
		c.SetSkew(skew[0], skew[1])
	}
	at := m.Apply(c.Pivot().Add(c.Origin())).Sub(c.Origin())
	c.SetPosition(at[0], at[1])
}

// GlobalTransform returns the transform from the node's space to that around the root of its tree.
// It is always current, and takes time in proportion to the node's depth.
func (c *Container) GlobalTransform() geom.Affine { return c.node().Global().Affine() }

// ToGlobal converts a point in the node's space to the space around the root of its tree.
func (c *Container) ToGlobal(p mgl32.Vec2) mgl32.Vec2 { return apply(c.node().Global(), p) }

// ToLocal undoes ToGlobal.
func (c *Container) ToLocal(p mgl32.Vec2) mgl32.Vec2 { return apply(c.node().Global().Invert(), p) }

func apply(m graph.Matrix, p mgl32.Vec2) mgl32.Vec2 {
	x, y := m.Apply(float64(p[0]), float64(p[1]))
	return mgl32.Vec2{float32(x), float32(y)}
}
