package graph

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/spatial"
)

// Branch is what a container hands down to its children, relative to the space that they are packed
// in: 40 bytes. A large container's changes nothing but the blend mode. Leaves have none, as they go
// straight from their parent's branch into a record.
type Branch struct {
	World geom.Affine
	Tint  uint32
	Alpha float32
	Blend blend.Mode
	Plain bool   // it changes neither transform nor colour
	Space uint32 // the branch of the nearest large container, which may be this one
}

// joint is where a branch hangs in the tree. A free branch has the zero value.
type joint struct{ slot, parent uint32 }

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
	g.Branches[pose.Branch], g.joints[pose.Branch] = Branch{}, joint{slot, pose.Parent}
	g.setLarge(pose.Branch, g.Links[slot].Children.large)
	g.classify(slot)
	g.Move(slot)
	g.Touched.Add(slot)
	return pose.Branch
}

func (g *Group) addBranch() uint32 {
	g.Branches, g.joints = append(g.Branches, Branch{}), append(g.joints, joint{})
	g.Spaces, g.boxes = append(g.Spaces, nil), append(g.boxes, spatial.Nowhere)
	if n := len(g.Branches); n%64 == 1 {
		for _, set := range g.branchSets() {
			set.Grow(n)
		}
	}
	return uint32(len(g.Branches) - 1)
}

func (g *Group) freeBranch(branch uint32) {
	g.dropSpace(branch)
	g.Branches[branch], g.joints[branch] = Branch{}, joint{}
	g.freeBranches = append(g.freeBranches, branch)
	for _, set := range g.branchSets() {
		set.Remove(branch)
	}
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
	var local [1]Local
	g.Locals([]uint32{slot}, local[:])
	out.hang(parent, &g.Pose[slot], &local[0])
}

// hang makes a branch that of a pose, whose transform is local, under a parent. It reports whether the
// blend mode changed.
func (b *Branch) hang(parent *Branch, pose *Pose, local *Local) (reblended bool) {
	m, w := &parent.World, &b.World
	x, y := m.A*local.TX+m.C*local.TY+m.TX, m.B*local.TX+m.D*local.TY+m.TY
	w.A, w.B, w.C, w.D = m.A*local.A+m.C*local.B, m.B*local.A+m.D*local.B, m.A*local.C+m.C*local.D, m.B*local.C+m.D*local.D
	w.TX, w.TY = x, y
	mode := pose.Blend.Under(parent.Blend)
	reblended = mode != b.Blend
	b.Alpha, b.Blend, b.Space = rgba.Clamp(pose.Alpha*parent.Alpha), mode, parent.Space
	b.Tint, b.Plain = pose.Tint, false
	if parent.Tint != rgba.White || x == 0 {
		b.hangRarely(parent)
	}
	return reblended
}

// hangRarely is a call of its own, so that hang keeps nothing on the stack.
//
//go:noinline
func (b *Branch) hangRarely(parent *Branch) {
	b.Tint = rgba.Mul(b.Tint, parent.Tint)
	b.Plain = b.World == geom.Identity() && b.Tint == rgba.White && b.Alpha == 1
}

// SetBlend gives the group the blend mode that is in effect at its root.
func (g *Group) SetBlend(mode blend.Mode) {
	if g.Branches[0].Blend != mode {
		g.Spaces[0].ToGroup.Blend = mode
		g.Repack(0, true)
		g.setBlend(0, mode)
		g.updateSpaces()
	}
}

// SetFade gives the group the greatest alpha that is in effect at its root. That is left to the GPU,
// unless a node's alpha is above 1: see NoteAlpha.
func (g *Group) SetFade(alpha float32) {
	if !g.overbright || !(alpha > 0) {
		alpha = 1
	}
	if root := &g.Branches[0]; root.Alpha != alpha {
		root.Alpha, root.Plain, g.Spaces[0].ToGroup.Alpha = alpha, alpha == 1, alpha
		g.Repack(0, false)
		g.repackChildren(0, false)
		g.updateSpaces()
	}
}

// PackedAlpha returns the share of its root's alpha that the group's records have.
func (g *Group) PackedAlpha() float32 { return g.Branches[0].Alpha }

func (g *Group) updateSpaces() {
	for branch := range g.ShownSpaces.All() {
		if branch != 0 {
			g.UpdateSpace(branch)
		}
	}
}

// setBlend changes the blend mode that a large container hands down.
func (g *Group) setBlend(branch uint32, mode blend.Mode) {
	if b := &g.Branches[branch]; b.Blend != mode {
		b.Blend = mode
		g.repackChildren(g.joints[branch].slot, true)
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
