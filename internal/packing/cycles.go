package packing

import (
	"slices"

	"github.com/warren2d/warren/internal/graph"
)

// Cycle is the frames of an animation's steps, in consecutive records, for the GPU to choose among.
type Cycle struct {
	Frames []uint32
	// Clocked says that any of them can be drawn in one batch. It is known once they are resolved.
	Clocked bool

	users int
}

// AcquireCycle returns the frames of a cycle, and counts one more user of them.
func (s *Store) AcquireCycle(of *graph.Cycle) *Cycle {
	c := s.cycles[of]
	if c == nil {
		c = s.addCycle(of)
	}
	c.users++
	if c.users == 1 {
		s.unused -= len(c.Frames)
	}
	return c
}

// ReleaseCycle undoes AcquireCycle.
func (s *Store) ReleaseCycle(c *Cycle) {
	c.users--
	if c.users == 0 {
		s.unused += len(c.Frames)
	}
}

func (s *Store) addCycle(of *graph.Cycle) *Cycle {
	c, first := &Cycle{Frames: make([]uint32, len(of.Steps))}, s.Allocate(len(of.Steps))
	for step, t := range of.Steps {
		var end uint32
		if of.Ends != nil {
			end = of.Ends[step]
		}
		i := s.add(Paint{Texture: t}, end, first+uint32(step))
		s.Frames[i].inCycle, s.Frames[i].users, c.Frames[step] = true, 1, i
	}
	if s.cycles == nil {
		s.cycles = map[*graph.Cycle]*Cycle{}
	}
	s.cycles[of] = c
	s.unused += len(c.Frames)
	return c
}

func (s *Store) dropUnusedCycles() {
	var unused []*Cycle
	for of, c := range s.cycles {
		if c.users == 0 {
			unused = append(unused, c)
			delete(s.cycles, of)
		}
	}
	// A map's order would make the records' places differ from run to run.
	slices.SortFunc(unused, func(a, b *Cycle) int { return int(a.Frames[0]) - int(b.Frames[0]) })
	for _, c := range unused {
		s.Free(s.Frames[c.Frames[0]].Ref.Index(), len(c.Frames))
		s.unused -= len(c.Frames)
		for _, i := range c.Frames {
			s.remove(i)
		}
	}
}

func (s *Store) checkCycles() {
	for _, c := range s.cycles {
		first := &s.Frames[c.Frames[0]]
		clocked := !slices.ContainsFunc(c.Frames, func(i uint32) bool {
			f := &s.Frames[i]
			return f.Key == 0 || f.Key != first.Key || f.FullShader != first.FullShader
		})
		s.CycleSplit = s.CycleSplit || c.Clocked && !clocked
		c.Clocked = clocked
	}
}
