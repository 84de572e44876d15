package graph

import (
	"math/bits"

	"github.com/warren2d/warren/internal/texstate"
)

// Move marks a slot's transform, colour or bounds as changed.
func (s *Store) Move(slot uint32) {
	s.Moved.Add(slot)
	if !s.Changed {
		s.announce()
	}
}

// announce tells the groups around one of its first change since it was flushed, so that no frame
// has to ask those that are still.
func (s *Store) announce() {
	s.Changed = true
	if g := s.Group; g != nil && g.outer != nil {
		g.outer.Move(g.standIn)
	}
}

// Flush takes in what the setters have marked, here and in nested groups. It makes boxes and indexes
// true, and leaves the slots in Stale for the renderer, and in Retest if they are units that are not
// shown. For a slot that is shown and in no box, that costs a 64th of a few operations.
func (g *Group) Flush() {
	if g.reshapes != texstate.Reshaped.Count() {
		g.followTextures()
	}
	if !g.Changed {
		return
	}
	for slot := range g.StandIns.Shared(g.Moved) {
		g.flushNested(slot)
	}
	for slot := range g.restless.All() {
		if g.StandIns.Contains(slot) && !g.Moved.Has(slot) {
			g.flushNested(slot)
		}
		g.flushWord(int(slot>>6), 1<<(slot&63))
	}
	for i, word := range g.Moved {
		if word != 0 {
			g.Moved[i] = 0
			g.Stale[i] |= word
			g.flushWord(i, word)
		}
	}
	if g.Pose[0].Kind != Sprite {
		g.Stale.Remove(0) // the root's transform and colour are uniforms
	}
	g.Changed = g.restless.Len > 0
	g.Stirred++
}

func (g *Group) flushNested(slot uint32) {
	nested := g.NestedAt(slot)
	nested.Flush()
	g.restless.put(slot, nested.Changed)
}

// flushWord follows a change to some slots of the i-th word of the sets.
func (g *Group) flushWord(i int, word uint64) {
	g.Stirred += bits.OnesCount64(word & g.Units[i])
	g.Pending = g.Pending || word&g.Shown[i] != 0
	g.Retest[i] |= word & g.Units[i] &^ g.Shown[i]
	for word &= g.counted[i]; word != 0; word &= word - 1 {
		g.boxChanged(uint32(i<<6 + bits.TrailingZeros64(word)))
	}
}

// followTextures marks what may have changed its size with a texture that was replaced, as when art
// is reloaded. It looks at every node, here and in nested groups.
func (g *Group) followTextures() {
	var ids []uint32
	ids, now, complete := texstate.Reshaped.Since(g.reshapes, ids)
	g.reshapes = now
	reshaped := make(map[uint32]bool, len(ids))
	for _, id := range ids {
		reshaped[id] = true
	}
	for i := range g.Links {
		slot, t := uint32(i), g.Links[i].Texture
		if playback := g.Playback(slot); playback != nil {
			playback.Player.Regrouped(g, g) // its frames may no longer be alike
		}
		if g.Pose[slot].Kind == View {
			g.Move(slot)
		} else if t != nil && (!complete || reshaped[texstate.ID(t)]) && g.Pose[slot].Flags&standsIn == 0 {
			g.Restyle(slot)
			g.Node(slot).KeepSize()
		}
	}
	for _, nested := range g.Nested {
		nested.followTextures()
	}
}

// KeepSize scales a sprite so that its texture has the width and height that were set, if any were.
func (n *Node) KeepSize() {
	size, t, pose := n.Rare().Size, n.Links().Texture, n.Pose()
	if t == nil {
		return
	}
	if size[0] != 0 {
		pose.ScaleX = FitScale(size[0], t.Width(), pose.ScaleX)
	}
	if size[1] != 0 {
		pose.ScaleY = FitScale(size[1], t.Height(), pose.ScaleY)
	}
}

// FitScale returns the scale, with the sign of the old one, that makes a length the wanted one.
func FitScale(wanted, length, old float32) float32 {
	scale := float32(1)
	if length != 0 {
		scale = wanted / length
	}
	if old < 0 {
		return -scale
	}
	return scale
}
