package packing

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// Store is records, and a hash table of the frames that they refer to. The zero value is empty.
type Store struct {
	spans.Store
	Frames []Frame // entry 0 is unused

	buckets    []uint32
	freeFrame  uint32
	unused     int      // frames that are kept in case they are wanted again, as an animation's are
	unresolved []uint32 // frames that are new since the last Resolve
}

// Frame is a paint in use by a store's records.
type Frame struct {
	Trim       geom.Rect
	Size       mgl32.Vec2
	Ref        gpulayout.Ref // to its record, with no flags
	Key        gpulayout.Key // 0 until it is resolved
	FullShader bool

	paint    Paint
	version  uint32
	users    int32
	next     uint32 // in its hash bucket, or among the free
	resolved bool
	drafted  bool // the draft in hand has listed it
}

// Acquire returns the index of a paint's frame, and counts one more user of it.
func (s *Store) Acquire(paint Paint) uint32 {
	i := s.find(paint)
	s.Frames[i].users++
	if s.Frames[i].users == 1 {
		s.unused--
	}
	return i
}

// Release undoes Acquire.
func (s *Store) Release(i uint32) {
	s.Frames[i].users--
	if s.Frames[i].users == 0 {
		s.unused++
	}
}

func (s *Store) bucket(t *texture.Texture) *uint32 {
	return &s.buckets[int(texstate.ID(t))&(len(s.buckets)-1)]
}

func (s *Store) find(paint Paint) uint32 {
	if s.buckets == nil {
		s.Frames, s.buckets = make([]Frame, 1, 2), make([]uint32, 2)
	}
	for i := *s.bucket(paint.Texture); i != 0; i = s.Frames[i].next {
		if s.Frames[i].paint == paint {
			return i
		}
	}
	return s.add(paint)
}

func (s *Store) add(paint Paint) uint32 {
	i := s.freeFrame
	if i == 0 {
		i, s.Frames = uint32(len(s.Frames)), append(s.Frames, Frame{})
	}
	s.freeFrame = s.Frames[i].next
	cut, bucket := paint.Texture.Frame(), s.bucket(paint.Texture)
	s.Frames[i] = Frame{
		Trim: cut.Trim, Size: cut.Size, Ref: gpulayout.Ref(s.Allocate(1)), FullShader: paint.needsFullShader(),
		paint: paint, version: texstate.Version(paint.Texture), next: *bucket,
	}
	*bucket = i
	s.unresolved = append(s.unresolved, i)
	s.unused++
	if len(s.Frames) > len(s.buckets) {
		s.buckets = make([]uint32, 2*len(s.buckets))
		s.rehash()
	}
	return i
}

func (s *Store) rehash() {
	clear(s.buckets)
	for i := range s.Frames {
		if f := &s.Frames[i]; f.paint.Texture != nil {
			bucket := s.bucket(f.paint.Texture)
			f.next, *bucket = *bucket, uint32(i)
		}
	}
}

// Resolve places the textures of new frames, or of all frames, and writes their records. All is for
// when placements may have moved, and to show that they are still in use; it also forgets frames
// with no users. It reports whether a key changed, which makes every span stale. It runs
// on the goroutine that renders.
func (s *Store) Resolve(placer Placer, all bool) (rekeyed bool) {
	unresolved := s.unresolved
	s.unresolved = s.unresolved[:0]
	if !all && s.unused <= 4096+len(s.Frames)/2 {
		for _, i := range unresolved {
			s.resolve(&s.Frames[i], placer)
		}
		return false
	}
	for i := range s.Frames {
		switch f := &s.Frames[i]; {
		case f.users > 0:
			rekeyed = s.resolve(f, placer) || rekeyed
		case f.paint.Texture != nil:
			s.Free(f.Ref.Index(), 1)
			*f, s.freeFrame = Frame{next: s.freeFrame}, uint32(i)
		}
	}
	if s.unused > 0 {
		s.unused = 0
		s.rehash()
	}
	return rekeyed
}

func (s *Store) resolve(f *Frame, placer Placer) (rekeyed bool) {
	located, at := f.paint.Locate(placer), f.Ref.Index()
	if record := located.Record(); !f.resolved || record != s.Records[at] {
		s.Records[at] = record
		s.Touch(at, 1)
	}
	rekeyed = f.resolved && located.Key != f.Key
	f.Key, f.resolved = located.Key, true
	return rekeyed
}

// Outdated reports whether a texture was replaced since records were packed from it.
func (s *Store) Outdated() bool {
	for i := range s.Frames {
		if f := &s.Frames[i]; f.paint.Texture != nil && texstate.Version(f.paint.Texture) != f.version {
			return true
		}
	}
	return false
}
