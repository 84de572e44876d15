// Package spatial finds things by where they are: boxes, and an index of those that stand still.
package spatial

import "github.com/warren2d/warren/geom"

// Box is an upright rectangle, edges included. It is kept by its edges, so that one far corner costs
// the others no precision.
type Box struct{ Left, Top, Right, Bottom float32 }

const far = 1e30

var (
	// Nowhere overlaps nothing, and adds nothing to a union.
	Nowhere = Box{2 * far, 2 * far, -2 * far, -2 * far}
	// Everywhere overlaps all else.
	Everywhere = Box{-far, -far, far, far}
	// Beyond overlaps little but Everywhere.
	Beyond = Box{far / 4, far / 4, far / 2, far / 2}
)

// BoxOf converts a rectangle. One that is not finite may be anywhere.
func BoxOf(r geom.Rect) Box {
	if (r.X+r.Y+r.W+r.H)*0 != 0 {
		return Everywhere
	}
	return Box{min(r.X, r.Right()), min(r.Y, r.Bottom()), max(r.X, r.Right()), max(r.Y, r.Bottom())}
}

// Point returns a box around a point, with room for what float32 may have lost of it.
func Point(x, y float32) Box {
	return Box{x, y, x, y}.Pad(1e-3 + (max(x, -x)+max(y, -y))/(1<<18))
}

// Rect converts a box.
func (b Box) Rect() geom.Rect { return geom.R(b.Left, b.Top, b.Right-b.Left, b.Bottom-b.Top) }

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return !(b.Left <= b.Right && b.Top <= b.Bottom) }

// Side returns the length of the longer side.
func (b Box) Side() float32 { return max(b.Right-b.Left, b.Bottom-b.Top) }

// Overlaps reports whether the boxes share a point.
func (b Box) Overlaps(c Box) bool {
	return b.Left <= c.Right && c.Left <= b.Right && b.Top <= c.Bottom && c.Top <= b.Bottom
}

// Covers reports whether all of c lies in b.
func (b Box) Covers(c Box) bool {
	return b.Left <= c.Left && b.Top <= c.Top && c.Right <= b.Right && c.Bottom <= b.Bottom
}

// Union returns the box around both. It compares by hand, as min and max pay for their care of NaN.
func (b Box) Union(c Box) Box {
	if c.Left < b.Left {
		b.Left = c.Left
	}
	if c.Top < b.Top {
		b.Top = c.Top
	}
	if c.Right > b.Right {
		b.Right = c.Right
	}
	if c.Bottom > b.Bottom {
		b.Bottom = c.Bottom
	}
	return b
}

// Intersect returns what the boxes share.
func (b Box) Intersect(c Box) Box {
	if !b.Overlaps(c) {
		return Nowhere
	}
	return Box{max(b.Left, c.Left), max(b.Top, c.Top), min(b.Right, c.Right), min(b.Bottom, c.Bottom)}
}

// Pad moves each edge outwards.
func (b Box) Pad(by float32) Box {
	if b.Empty() {
		return Nowhere
	}
	return Box{b.Left - by, b.Top - by, b.Right + by, b.Bottom + by}.Intersect(Everywhere)
}

// Moved returns the box at an offset. One that is not finite, as nothing is drawn there, gives Nowhere.
func (b Box) Moved(x, y float32) Box {
	if (x+y)*0 != 0 {
		return b.Under(&geom.Affine{TX: x, TY: y})
	}
	return Box{b.Left + x, b.Top + y, b.Right + x, b.Bottom + y}
}

// Under returns the box around b under a transform. One that is not finite gives Nowhere.
func (b Box) Under(m *geom.Affine) Box {
	switch {
	case b.Empty():
		return Nowhere
	case b.vast():
		return Everywhere
	case !m.Finite():
		return Nowhere
	}
	lowA, highA := ordered(m.A*b.Left, m.A*b.Right)
	lowB, highB := ordered(m.B*b.Left, m.B*b.Right)
	lowC, highC := ordered(m.C*b.Top, m.C*b.Bottom)
	lowD, highD := ordered(m.D*b.Top, m.D*b.Bottom)
	under := Box{lowA + lowC + m.TX, lowB + lowD + m.TY, highA + highC + m.TX, highB + highD + m.TY}
	if under.Empty() {
		return Everywhere // they did
	}
	return under
}

// vast reports whether a box stands for anywhere, or is so large that arithmetic on it might overflow.
func (b Box) vast() bool { return !Box{-1e15, -1e15, 1e15, 1e15}.Covers(b) }

func ordered(a, b float32) (low, high float32) {
	if a < b {
		return a, b
	}
	return b, a
}
