package packing

import "github.com/warren2d/warren/internal/texstate"

// replacements is what a store keeps to follow the textures that are replaced.
type replacements struct {
	replaced uint64   // textures, as of the last Refresh
	ids      []uint32 // scratch
	outdated []uint32 // the frames that the last Refresh marked

	// byTexture is nil until a store with many frames meets a replacement. An entry may be repeated, or of
	// a frame that is now another's.
	byTexture map[uint32][]uint32
	listed    int
}

// Replaced says which users of a store's frames must be packed again, if theirs is Outdated. Sprites
// seldom must, as they merely point at a frame, and the graph sees to their size.
type Replaced struct{ Parts, Sprites bool }

// Refresh follows the textures that were replaced. Among many frames, it looks only at theirs.
func (s *Store) Refresh() (r Replaced) {
	const few = 64
	if texstate.Replaced.Count() == s.replaced {
		return r
	}
	for _, i := range s.outdated {
		s.Frames[i].Outdated = false
	}
	s.outdated = s.outdated[:0]
	complete := false
	if len(s.Frames) > few {
		s.ids, s.replaced, complete = texstate.Replaced.Since(s.replaced, s.ids[:0])
	} else {
		s.replaced = texstate.Replaced.Count()
	}
	if !complete {
		for i := range uint32(len(s.Frames)) {
			s.refresh(i, &r)
		}
		return r
	}
	if s.byTexture == nil {
		s.byTexture, s.listed = map[uint32][]uint32{}, 0
		for i := range uint32(len(s.Frames)) {
			s.listFrame(i)
		}
	}
	for _, id := range s.ids {
		for _, i := range s.byTexture[id] {
			s.refresh(i, &r)
		}
	}
	return r
}

func (s *Store) refresh(i uint32, r *Replaced) {
	f := &s.Frames[i]
	if f.paint.Texture == nil || texstate.Version(f.paint.Texture) == f.version {
		return
	}
	fullShader := f.FullShader
	s.describe(i)
	restyled := f.FullShader != fullShader
	if f.inParts || restyled {
		f.Outdated, s.outdated = true, append(s.outdated, i)
		r.Parts, r.Sprites = true, r.Sprites || restyled
	}
}

// listFrame adds a frame to byTexture, or drops that once most of it is stale.
func (s *Store) listFrame(i uint32) {
	switch t := s.Frames[i].paint.Texture; {
	case s.byTexture == nil || t == nil:
	case s.listed > 2*len(s.Frames):
		s.byTexture = nil
	default:
		s.byTexture[texstate.ID(t)] = append(s.byTexture[texstate.ID(t)], i)
		s.listed++
	}
}
