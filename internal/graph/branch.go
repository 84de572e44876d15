package graph

import (
	"math/bits"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
)

// Branch is what a container hands down to its children, relative to the group's root: 44 bytes.
// Leaves have none, as they go straight from their parent's branch into a record.
type Branch struct {
	World  geom.Affine
	Tint   uint32
	Alpha  float32
	Blend  blend.Mode
	Plain  bool   // it changes neither transform nor colour
	slot   uint32 // 0 for a free branch
	parent uint32
}

// branchOf returns the branch of a slot, giving it one if need be. A branch always comes after its
// parent's, so that one forward pass updates them all.
func (g *Group) branchOf(slot uint32) uint32 {
	pose := &g.Pose[slot]
	if slot == 0 || pose.Branch != 0 {
		return pose.Branch
	}
	if n := len(g.freeBranches); n > 0 && g.freeBranches[n-1] > pose.Parent {
		pose.Branch, g.freeBranches = g.freeBranches[n-1], g.freeBranches[:n-1]
	} else {
		pose.Branch = uint32(len(g.Branches))
		g.Branches = append(g.Branches, Branch{})
		g.stale.Grow(len(g.Branches))
	}
	g.Branches[pose.Branch] = Branch{slot: slot, parent: pose.Parent}
	g.parents.Add(slot)
	g.classify(slot)
	g.Move(slot)
	return pose.Branch
}

// Local returns a slot's transform relative to its parent.
func (s *Store) Local(slot uint32) geom.Affine {
	p, at := &s.Pose[slot], s.Position[slot]
	if p.Flags&Pivoted == 0 {
		sin, cos := geom.Sincos(p.Rotation)
		return geom.Affine{A: cos * p.ScaleX, B: sin * p.ScaleX, C: -sin * p.ScaleY, D: cos * p.ScaleY, TX: at[0], TY: at[1]}
	}
	r := s.Links[slot].Rare
	sinX, cosX := geom.Sincos(p.Rotation + r.Skew[1])
	sinY, cosY := geom.Sincos(p.Rotation - r.Skew[0])
	m := geom.Affine{A: cosX * p.ScaleX, B: sinX * p.ScaleX, C: -sinY * p.ScaleY, D: cosY * p.ScaleY}
	at = at.Add(r.Origin).Sub(m.Apply(r.Pivot.Add(r.Origin)))
	m.TX, m.TY = at[0], at[1]
	return m
}

// Resolve works out a slot's transform, colour and blend mode relative to the group's root. It is
// spelled out in scalars, into memory that the caller has, as copying structs here costs several
// times the arithmetic.
func (g *Group) Resolve(slot uint32, out *Branch) {
	if slot == 0 {
		*out = g.Branches[0]
		return
	}
	p := &g.Pose[slot]
	a, b, c, d, x, y := p.ScaleX, float32(0), float32(0), p.ScaleY, g.Position[slot][0], g.Position[slot][1]
	if p.Flags&Pivoted != 0 {
		m := g.Local(slot)
		a, b, c, d, x, y = m.A, m.B, m.C, m.D, m.TX, m.TY
	} else if p.Rotation != 0 {
		sin, cos := geom.Sincos(p.Rotation)
		a, b, c, d = cos*a, sin*a, -sin*d, cos*d
	}
	parent := &g.Branches[p.Parent]
	m, w := &parent.World, &out.World
	w.A, w.B, w.C, w.D = m.A*a+m.C*b, m.B*a+m.D*b, m.A*c+m.C*d, m.B*c+m.D*d
	w.TX, w.TY = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY
	out.Tint, out.Alpha, out.Blend = rgba.Mul(p.Tint, parent.Tint), rgba.Clamp(p.Alpha*parent.Alpha), p.Blend.Under(parent.Blend)
}

// SetBlend gives the group the blend mode that is in effect at its root.
func (g *Group) SetBlend(mode blend.Mode) {
	if g.Branches[0].Blend != mode {
		g.Branches[0].Blend = mode
		g.Restyle(0)
		g.markChildren(0, true)
	}
}

// Update recomputes the branches at and under moved containers, and marks their children as moved.
func (g *Group) Update() {
	if !g.Changed || len(g.Branches) == 1 {
		return
	}
	moved := 0
	for i, word := range g.parents {
		for word &= g.Moved[i]; word != 0; word &= word - 1 {
			g.stale.Add(g.Pose[i<<6+bits.TrailingZeros64(word)].Branch)
			moved++
		}
	}
	if moved > len(g.Pose)/16 {
		g.updateMany()
	} else if moved > 0 {
		g.updateFew()
	}
	clear(g.stale)
}

// updateFew follows pointers from each stale branch to its children.
func (g *Group) updateFew() {
	for i := range g.stale {
		for g.stale[i] != 0 {
			branch := uint32(i<<6 + bits.TrailingZeros64(g.stale[i]))
			g.stale.Remove(branch)
			g.markChildren(g.Branches[branch].slot, g.recompute(branch))
		}
	}
}

// updateMany has every branch and node ask whether its parent is stale, which is faster per node.
func (g *Group) updateMany() {
	for i := 1; i < len(g.Branches); i++ {
		b := &g.Branches[i]
		if b.slot != 0 && (g.stale.Has(uint32(i)) || g.stale.Has(b.parent)) {
			g.stale.Add(uint32(i))
			if g.recompute(uint32(i)) {
				g.markChildren(b.slot, true)
			}
		}
	}
	for slot := range g.Pose {
		if g.stale.Has(g.Pose[slot].Parent) {
			g.Moved.Add(uint32(slot))
		}
	}
}

// recompute updates a branch, and reports whether its blend mode changed.
func (g *Group) recompute(branch uint32) bool {
	b := &g.Branches[branch]
	was := b.Blend
	g.Resolve(b.slot, b)
	b.Plain = b.World.TX == 0 && b.World == geom.Identity() && b.Tint == rgba.White && b.Alpha == 1
	return b.Blend != was
}

func (g *Group) markChildren(slot uint32, restyle bool) {
	for child := range g.Links[slot].Children.All() {
		if child.Store != &g.Store {
			if cache := child.Store.Group.Cache; cache == nil || cache.Proxy.Store == nil {
				continue
			}
			child = &child.Store.Group.Cache.Proxy
		}
		g.Move(child.Slot)
		if restyle {
			g.Restyle(child.Slot)
		}
		if g.parents.Has(child.Slot) {
			g.stale.Add(child.Pose().Branch)
		}
	}
}
