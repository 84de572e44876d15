package scene

import (
	"math"
	"slices"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/texstate"
)

// schedule is a group's playing sprites. Each sleeps until the group's clock reaches the next time
// that it needs the game: its next frame, or, if the GPU can choose its frames, its end.
type schedule struct {
	stepped, clocked sleepers

	cycles map[uint64]*sharedCycle // by hash
	unused int                     // of those
	draft  graph.Cycle
}

const never = math.MaxUint64

type sleepers struct {
	sprites []*AnimatedSprite
	until   []uint64
	soonest uint64 // no later than any of those
}

type sharedCycle struct {
	graph.Cycle
	users int
}

func scheduleOf(g *graph.Group) *schedule {
	s, ok := g.Schedule.(*schedule)
	if !ok {
		s = &schedule{cycles: map[uint64]*sharedCycle{}}
		g.Schedule = s
		g.NoteWatchers()
	}
	return s
}

// put has an animation sleep in the list until a time.
func (l *sleepers) put(a *animation, until uint64) {
	if a.list != l {
		a.leaveList()
		a.list, a.index = l, len(l.sprites)
		l.sprites, l.until = append(l.sprites, a.sprite), append(l.until, 0)
	}
	l.until[a.index], l.soonest = until, min(l.soonest, until)
}

func (a *animation) leaveList() {
	l := a.list
	if l == nil {
		return
	}
	last := len(l.sprites) - 1
	l.sprites[a.index], l.until[a.index] = l.sprites[last], l.until[last]
	l.sprites[last].state.index = a.index
	l.sprites[last] = nil
	l.sprites, l.until, a.list = l.sprites[:last], l.until[:last], nil
}

// Wake implements graph.Schedule.
func (s *schedule) Wake(due []graph.Player, now uint64) []graph.Player {
	// Callbacks are fields, which a game can set at any time with no word to Warren. So this one look
	// at each sprite is what an animation costs while the GPU steps it.
	for i, sprite := range s.clocked.sprites {
		if sprite.OnFrameChange != nil || sprite.OnLoop != nil {
			s.clocked.until[i], s.clocked.soonest = 0, 0
		}
	}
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

func (l *sleepers) appendDue(due []graph.Player, now uint64) []graph.Player {
	if l.soonest > now {
		return due
	}
	soonest := uint64(never)
	for i, until := range l.until {
		if until <= now {
			due = append(due, l.sprites[i].state)
		} else {
			soonest = min(soonest, until)
		}
	}
	l.soonest = soonest // those that are due go back to sleep through put
	return due
}

// AppendIn implements graph.Schedule.
func (s *schedule) AppendIn(due []graph.Player, part graph.Part) []graph.Player {
	for _, l := range [...]*sleepers{&s.stepped, &s.clocked} {
		for _, sprite := range l.sprites {
			if part.Holds(sprite.node().Slot) {
				due = append(due, sprite.state)
			}
		}
	}
	return due
}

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
