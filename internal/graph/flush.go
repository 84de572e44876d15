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
			g.Moved.Add(slot)
		}
	}
	g.flushMarks()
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

// flushMarks hands the marks on, and follows the changes of the slots that are marked or restless.
func (g *Group) flushMarks() {
	moved, restless := g.Moved, g.restless.Set
	shifted, stale, displaced := g.Shifted[:len(moved)], g.Stale[:len(moved)], g.Displaced[:len(moved)]
	units, shown, counted := g.Units[:len(moved)], g.Shown[:len(moved)], g.counted[:len(moved)]
	stirred, seen := 0, uint64(0)
	for i := range moved {
		word := moved[i] | shifted[i]
		if i < len(restless) {
			word |= restless[i]
		}
		if word == 0 {
			continue
		}
		stale[i] |= moved[i]
		displaced[i] |= shifted[i]
		moved[i], shifted[i] = 0, 0
		stirred += bits.OnesCount64(word & units[i])
		seen |= word & shown[i]
		if word&(counted[i]|^shown[i]) != 0 || g.users != nil {
			g.followWord(i, word)
		}
	}
	g.Stirred += stirred
	g.Pending = g.Pending || seen != 0
}

// followWord keeps the boxes and the indexes true after a change to some slots of the i-th word of the sets.
func (g *Group) followWord(i int, word uint64) {
	if g.users != nil {
		g.users.note(i, word&g.Restyled[i])
	}
	g.Retest[i] |= word & g.Units[i] &^ g.Shown[i]
	for word &= g.counted[i]; word != 0; word &= word - 1 {
		g.boxChanged(uint32(i<<6 + bits.TrailingZeros64(word)))
	}
}

// Packed ends the packing of the slots that are due.
func (g *Group) Packed() {
	due := g.Due
	stale, displaced, restyled := g.Stale[:len(due)], g.Displaced[:len(due)], g.Restyled[:len(due)]
	for i, word := range due {
		stale[i] &^= word
		displaced[i] &^= word
		restyled[i] &^= word
	}
	clear(due)
	g.Pending = false
}
