package graph

import (
	"math/bits"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/spatial"
)

// Branch is what a container hands down to its children, relative to the space that they are packed
// in: 48 bytes. A large container's changes nothing but the blend mode. Leaves have none, as they go
// straight from their parent's branch into a record.
type Branch struct {
	World  geom.Affine
	Tint   uint32
	Alpha  float32
	Blend  blend.Mode
	Plain  bool   // it changes neither transform nor colour
	Space  uint32 // the branch of the nearest large container, which may be this one
	slot   uint32 // 0 for a free branch
	parent uint32
}

var plainBranch = Branch{World: geom.Identity(), Tint: rgba.White, Alpha: 1, Blend: blend.Normal, Plain: true}

// branchOf returns the branch of a slot that has children, giving it one if need be. A branch always
// comes after its parent's, so that one forward pass updates them all.
func (g *Group) branchOf(slot uint32) uint32 {
	pose := &g.Pose[slot]
	if slot == 0 || pose.Branch != 0 {
		return pose.Branch
	}
	if n := len(g.freeBranches); n > 0 && g.freeBranches[n-1] > pose.Parent {
		pose.Branch, g.freeBranches = g.freeBranches[n-1], g.freeBranches[:n-1]
	} else {
		pose.Branch = g.addBranch()
	}
	g.Branches[pose.Branch] = Branch{slot: slot, parent: pose.Parent}
	g.setLarge(pose.Branch, g.Links[slot].Children.large)
	g.classify(slot)
	g.Move(slot)
	g.Touched.Add(slot)
	return pose.Branch
}

func (g *Group) addBranch() uint32 {
	g.Branches, g.Spaces, g.boxes = append(g.Branches, Branch{}), append(g.Spaces, nil), append(g.boxes, spatial.Nowhere)
	if n := len(g.Branches); n%64 == 1 {
		for _, set := range g.branchSets() {
			set.Grow(n)
		}
	}
	return uint32(len(g.Branches) - 1)
}

func (g *Group) freeBranch(branch uint32) {
	g.dropSpace(branch)
	g.Branches[branch] = Branch{}
	g.freeBranches = append(g.freeBranches, branch)
	for _, set := range g.branchSets() {
		set.Remove(branch)
	}
}

// Axes returns the linear part of a slot's transform, and where it puts the slot's origin. This and
// its callers are spelled out in scalars, as the compiler keeps a struct of six fields in memory.
// Hot loops call it only for a pivoted pose, as a call spills their registers.
func (s *Store) Axes(slot uint32) (a, b, c, d, x, y float32) {
	p, at := &s.Pose[slot], &s.Position[slot]
	if p.Flags&Pivoted == 0 {
		sin, cos := geom.Sincos(p.Rotation)
		return cos * p.ScaleX, sin * p.ScaleX, -sin * p.ScaleY, cos * p.ScaleY, at[0], at[1]
	}
	r := s.Links[slot].Rare
	sinX, cosX := geom.Sincos(p.Rotation + r.Skew[1])
	sinY, cosY := geom.Sincos(p.Rotation - r.Skew[0])
	a, b, c, d = cosX*p.ScaleX, sinX*p.ScaleX, -sinY*p.ScaleY, cosY*p.ScaleY
	pivot := r.Pivot.Add(r.Origin)
	return a, b, c, d, at[0] + r.Origin[0] - (a*pivot[0] + c*pivot[1]), at[1] + r.Origin[1] - (b*pivot[0] + d*pivot[1])
}

// Local returns a slot's transform relative to its parent.
func (s *Store) Local(slot uint32) geom.Affine {
	a, b, c, d, x, y := s.Axes(slot)
	return geom.Affine{A: a, B: b, C: c, D: d, TX: x, TY: y}
}

// Resolve works out a slot's transform, colour and blend mode in the space that it is packed in.
func (g *Group) Resolve(slot uint32, out *Branch) {
	if slot == 0 {
		*out = g.Branches[0]
		return
	}
	g.compose(slot, &g.Branches[g.Pose[slot].Parent], out)
}

// compose puts a slot's pose under a parent's branch.
func (g *Group) compose(slot uint32, parent, out *Branch) {
	p := &g.Pose[slot]
	a, b, c, d, x, y := p.ScaleX, float32(0), float32(0), p.ScaleY, g.Position[slot][0], g.Position[slot][1]
	if p.Flags&Pivoted != 0 {
		a, b, c, d, x, y = g.Axes(slot)
	} else if p.Rotation != 0 {
		sin, cos := geom.Sincos(p.Rotation)
		a, b, c, d = cos*a, sin*a, -sin*d, cos*d
	}
	m, w := &parent.World, &out.World
	w.A, w.B, w.C, w.D = m.A*a+m.C*b, m.B*a+m.D*b, m.A*c+m.C*d, m.B*c+m.D*d
	w.TX, w.TY = m.A*x+m.C*y+m.TX, m.B*x+m.D*y+m.TY
	out.Tint, out.Alpha, out.Blend = rgba.Mul(p.Tint, parent.Tint), rgba.Clamp(p.Alpha*parent.Alpha), p.Blend.Under(parent.Blend)
	out.Space = parent.Space
}

// SetBlend gives the group the blend mode that is in effect at its root.
func (g *Group) SetBlend(mode blend.Mode) {
	if g.Branches[0].Blend != mode {
		g.Spaces[0].ToGroup.Blend = mode
		g.Repack(0, true)
		g.setBlend(0, mode)
		for branch := range g.ShownSpaces.All() {
			if branch != 0 {
				g.UpdateSpace(branch)
			}
		}
	}
}

// setBlend changes the blend mode that a large container hands down.
func (g *Group) setBlend(branch uint32, mode blend.Mode) {
	if b := &g.Branches[branch]; b.Blend != mode {
		b.Blend = mode
		g.repackChildren(b.slot, true)
	}
}

// Repack is Move, or Restyle, for the renderer's own use after Flush, where no box has changed.
func (g *Group) Repack(slot uint32, restyle bool) {
	g.Stale.Add(slot)
	g.Pending = true
	if restyle {
		g.Restyled.Add(slot)
	}
}

func (g *Group) repackChildren(slot uint32, restyle bool) {
	for child := range g.Links[slot].Children.Slots() {
		g.Repack(child, restyle)
	}
}

// Update recomputes the branches at and under the small containers that are stale and due, and
// makes their children stale.
func (g *Group) Update(w *jobs.Worker) {
	moved := 0
	for i, word := range g.small {
		for word &= (g.Stale[i] | g.Displaced[i]) & g.Due[i]; word != 0; word &= word - 1 {
			g.staleBranches.Add(g.Pose[i<<6+bits.TrailingZeros64(word)].Branch)
			moved++
		}
	}
	if moved > len(g.Pose)/16 {
		g.updateMany(w)
	} else if moved > 0 {
		g.updateFew()
	}
}

// updateFew follows each stale branch to its children.
func (g *Group) updateFew() {
	for i := range g.staleBranches {
		for g.staleBranches[i] != 0 {
			branch := uint32(i<<6 + bits.TrailingZeros64(g.staleBranches[i]))
			g.staleBranches.Remove(branch)
			restyle := g.recompute(branch)
			for child := range g.Links[g.Branches[branch].slot].Children.Slots() {
				g.Repack(child, restyle)
				if g.small.Has(child) {
					g.staleBranches.Add(g.Pose[child].Branch)
				}
			}
		}
	}
}

// recompute updates a branch, and reports whether its blend mode changed.
func (g *Group) recompute(branch uint32) bool {
	b := &g.Branches[branch]
	was := b.Blend
	g.compose(b.slot, &g.Branches[b.parent], b)
	b.Plain = b.World.TX == 0 && b.World == geom.Identity() && b.Tint == rgba.White && b.Alpha == 1
	return b.Blend != was
}
