package graph

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// PerCamera is how a node differs from one camera to the next. Records are shared by all views, and only
// a group has a context for each, so such a node is the root of a group. It is Pivoted too, which keeps
// all this out of the paths that plain nodes take.
type PerCamera struct {
	Factor     mgl32.Vec2 // of its parallax
	Origin     mgl32.Vec2
	ExcludedBy []*Node // cameras, some of which may have been destroyed
}

var noParallax = mgl32.Vec2{1, 1}

// EditPerCamera returns the node's for writing. Call PerCameraChanged afterwards.
func (n *Node) EditPerCamera() *PerCamera {
	r := n.EditRare()
	if r.PerCamera == nil {
		r.PerCamera = &PerCamera{Factor: noParallax}
	}
	return r.PerCamera
}

// PerCameraChanged makes the node a group if it now needs to be one. The renderer ends one that is Spare.
func (n *Node) PerCameraChanged() {
	if n.perCamera() {
		n.Set(Pivoted, true)
		n.BorrowGroup().addWatchers(hasPerCamera)
	}
	n.Store.Move(n.Slot)
}

func (n *Node) perCamera() bool {
	p := n.Rare().PerCamera
	return p != nil && (p.Factor != noParallax || slices.ContainsFunc(p.ExcludedBy, (*Node).Live))
}

// HasParallax reports whether the node has parallax, and so may be drawn anywhere.
func (n *Node) HasParallax() bool {
	p := n.Rare().PerCamera
	return p != nil && p.Factor != noParallax
}

// DiffersByCamera reports whether anything in the group does, so that no one picture can stand for it.
func (g *Group) DiffersByCamera() bool {
	for nested := range g.NestedWith(hasPerCamera) {
		if nested.DiffersByCamera() {
			return true
		}
	}
	return g.Root.perCamera()
}

// ExcludedBy reports whether a camera, which may be nil, leaves out the node itself.
func (n *Node) ExcludedBy(camera *Node) bool {
	p := n.Rare().PerCamera
	return p != nil && slices.Contains(p.ExcludedBy, camera)
}

// LocalIn returns the transform from the node's space to its parent's, as a camera shows it. That may be nil.
func (n *Node) LocalIn(camera *Node) Matrix {
	m := Widen(n.Store.Local(n.Slot))
	if camera == nil || !n.HasParallax() {
		return m
	}
	if x, y, seen := n.centerAround(camera); seen {
		m = n.drifted(m, x, y)
	}
	return m
}

// drifted moves the node's transform for a camera that looks at a point of its parent.
func (n *Node) drifted(m Matrix, x, y float64) Matrix {
	if p := n.Rare().PerCamera; p != nil {
		m.TX += (1 - float64(p.Factor[0])) * (x - float64(p.Origin[0]))
		m.TY += (1 - float64(p.Factor[1])) * (y - float64(p.Origin[1]))
	}
	return m
}

// centerAround returns the point of the node's parent that a camera shows in the middle of its viewport.
// It reports false if the node is not of the camera's world, or if the camera only fits an app's stage
// to its window.
func (n *Node) centerAround(camera *Node) (x, y float64, seen bool) {
	if n == camera.World() {
		x, y = camera.Inner().(interface{ Center() (x, y float64) }).Center()
		return x, y, !n.Rare().IsStage
	}
	parent := n.Parent()
	if parent == nil {
		return 0, 0, false
	}
	x, y, seen = parent.centerAround(camera)
	x, y = parent.drifted(Widen(parent.Store.Local(parent.Slot)), x, y).Invert().Apply(x, y)
	return x, y, seen && (x+y)*0 == 0
}

// ToIn is To as a camera shows the two nodes. That may be nil.
func (n *Node) ToIn(other, camera *Node) Matrix {
	m := n.To(other)
	if camera == nil || camera.World() == nil || camera.World().Home().watchers&hasPerCamera == 0 {
		return m
	}
	x, y := n.DriftIn(camera)
	otherX, otherY := other.DriftIn(camera)
	if x == otherX && y == otherY {
		return m
	}
	return other.Global().Invert().Mul(Matrix{A: 1, D: 1, TX: x - otherX, TY: y - otherY}).Mul(n.Global())
}

// DriftIn returns how far, in global space, parallax moves the node for a camera. That may be nil.
func (n *Node) DriftIn(camera *Node) (x, y float64) {
	for ; n != nil && camera != nil; n = n.Parent() {
		if n.HasParallax() {
			around := n.Parent().Global()
			drifted, still := around.Mul(n.LocalIn(camera)), around.Mul(n.LocalIn(nil))
			x, y = x+drifted.TX-still.TX, y+drifted.TY-still.TY
		}
	}
	return x, y
}
