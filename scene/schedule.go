package scene

import (
	"slices"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/texstate"
)

// schedule is a clock's playing sprites. Each sleeps until the next time that it needs the game: its
// next frame, or, if the GPU can choose its frames, its end.
type schedule struct {
	stepped, clocked sleepers

	cycles map[uint64]*sharedCycle // by hash
	unused int                     // of those
	draft  graph.Cycle
}

type sharedCycle struct {
	graph.Cycle
	users int
}

func scheduleOf(c *graph.Clock) *schedule {
	s, ok := c.Schedule.(*schedule)
	if !ok {
		s = &schedule{cycles: map[uint64]*sharedCycle{}}
		c.Schedule = s
	}
	return s
}

// Wake implements graph.Schedule.
func (s *schedule) Wake(due []graph.Player, now uint64) []graph.Player {
	s.findCallbacks()
	first := len(due)
	due = s.clocked.appendDue(s.stepped.appendDue(due, now), now)
	for _, player := range due[first:] {
		a := player.(*animation)
		a.catchUp()
		a.since = now
		s.stepped.put(a, now) // in case a callback panics before its turn
	}
	return due
}

// findCallbacks makes due the sprites that the GPU steps and that have been given a callback. Those are
// fields, which a game sets with no word to Warren, so this reads two of each sprite: about a nanosecond.
func (s *schedule) findCallbacks() {
	for i, sprite := range s.clocked.sprites {
		if sprite.listens() {
			s.clocked.set(i, 0)
		}
	}
}

// AppendAll implements graph.Schedule.
func (s *schedule) AppendAll(players []graph.Player) []graph.Player {
	for _, l := range [...]*sleepers{&s.stepped, &s.clocked} {
		for _, sprite := range l.sprites {
			players = append(players, sprite.state)
		}
	}
	return players
}

// Looks implements graph.Schedule.
func (s *schedule) Looks() int { return s.stepped.looks + s.clocked.looks }

// share returns a cycle that is like the draft, so that sprites which play the same frames share
// their records, and counts one more user of it.
func (s *schedule) share() *sharedCycle {
	hash := uint64(len(s.draft.Ends))
	for i, t := range s.draft.Steps {
		hash = (hash + uint64(texstate.ID(t))) * 0x9e3779b97f4a7c15
		if i < len(s.draft.Ends) {
			hash ^= uint64(s.draft.Ends[i])
		}
	}
	c := s.cycles[hash]
	if c == nil || !slices.Equal(c.Steps, s.draft.Steps) || !slices.Equal(c.Ends, s.draft.Ends) {
		s.forgetUnused()
		c = &sharedCycle{Cycle: graph.Cycle{Steps: slices.Clone(s.draft.Steps), Ends: append([]uint32(nil), s.draft.Ends...)}}
		s.cycles[hash] = c
	} else if c.users == 0 {
		s.unused--
	}
	clear(s.draft.Steps)
	c.users++
	return c
}

func (s *schedule) release(c *sharedCycle) {
	c.users--
	if c.users == 0 {
		s.unused++
	}
}

// forgetUnused keeps a few cycles that nothing plays, as a sprite that switches will want them again.
func (s *schedule) forgetUnused() {
	if s.unused < 64+len(s.cycles)/2 {
		return
	}
	for hash, c := range s.cycles {
		if c.users == 0 {
			delete(s.cycles, hash)
		}
	}
	s.unused = 0
}
