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

// Shift is Move for a change of position alone, which costs a sprite far less.
func (s *Store) Shift(slot uint32) {
	s.Shifted.Add(slot)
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
// true, and leaves the slots in Stale or Displaced for the renderer, and in Retest if they are units that are not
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
		if shifted := g.Shifted[i]; word|shifted != 0 {
			g.Moved[i], g.Shifted[i] = 0, 0
			g.Stale[i] |= word
			g.Displaced[i] |= shifted
			g.flushWord(i, word|shifted)
		}
	}
	g.Displaced.Remove(0)
	if g.Pose[0].Kind != Sprite {
		g.Stale.Remove(0) // the root's transform and colour are uniforms
	}
	g.Changed = g.restless.Len > 0
	g.Stirred++
}

func (g *Group) flushNested(slot uint32) {
	nested := g.NestedAt(slot)
	nested.Flush()
	g.takeVisits(nested)
	g.restless.put(slot, nested.Changed)
}

// flushWord follows a change to some slots of the i-th word of the sets.
func (g *Group) flushWord(i int, word uint64) {
	g.Stirred += bits.OnesCount64(word & g.Units[i])
	g.Pending = g.Pending || word&g.Shown[i] != 0
	if g.users != nil {
		g.users.note(i, word&g.Restyled[i])
	}
	g.Retest[i] |= word & g.Units[i] &^ g.Shown[i]
	for word &= g.counted[i]; word != 0; word &= word - 1 {
		g.boxChanged(uint32(i<<6 + bits.TrailingZeros64(word)))
	}
}
