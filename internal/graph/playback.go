package graph

import (
	"math/bits"
	"slices"

	"github.com/warren2d/warren/texture"
)

// Playback is an animation that its node's clock drives.
type Playback struct {
	Player Player

	// While Cycle is set the frame is a function of the group's clock, which the vertex shader works
	// out, and the node's own texture is only one of the same shape.
	Cycle *Cycle
	// The place in the cycle, from 0 up to 1<<32, is Phase + Rate*clock>>32. It wraps as the integers do.
	Phase uint32
	Rate  uint64
}

// Player is the state of an animation.
type Player interface {
	// Retime follows a change of its node's clock, which may be nil, or of its group or Pace.
	Retime(*Clock)
	// Step moves it on by hand, and runs its callbacks.
	Step(dt float32)
}

// Schedule knows when the animations that a clock drives next need the game.
type Schedule interface {
	// Wake appends those that do by a time, to which the clock is about to move. They must then be stepped.
	Wake(due []Player, now uint64) []Player
	// AppendAll appends every one.
	AppendAll(players []Player) []Player
	// Looks counts the times that Wake has read when an animation is due.
	Looks() int
}

// Cycle is the textures of a loop in the order of play, all with one size and trim. It never changes.
type Cycle struct {
	Steps []*texture.Texture
	Ends  []uint32 // where each step ends, from 0 up to 1<<32, less one; nil if they are equally long
}

// Step returns the step of the cycle at a time. The shader does the same sums, so the two always agree.
func (p *Playback) Step(clock uint64) int {
	place := p.Phase + uint32(p.Rate*clock>>32)
	if p.Cycle.Ends == nil {
		step, _ := bits.Mul32(place, uint32(len(p.Cycle.Steps)))
		return int(step)
	}
	step, _ := slices.BinarySearch(p.Cycle.Ends, place)
	return step
}

// Playback returns a slot's, or nil.
func (s *Store) Playback(slot uint32) *Playback {
	if int(slot) < len(s.playbacks) {
		return s.playbacks[slot]
	}
	return nil
}

// SetPlayback gives a slot a playback, or with nil takes that away.
func (s *Store) SetPlayback(slot uint32, p *Playback) {
	if missing := int(slot) + 1 - len(s.playbacks); missing > 0 {
		if p == nil {
			return
		}
		s.playbacks = append(s.playbacks, make([]*Playback, missing)...)
	}
	s.playbacks[slot] = p
}

// Texture returns the texture that a sprite shows, or nil.
func (n *Node) Texture() *texture.Texture {
	if p := n.Store.Playback(n.Slot); p != nil && p.Cycle != nil {
		return p.Cycle.Steps[p.Step(n.Store.Group.Clock.Now())]
	}
	return n.Links().Texture
}
