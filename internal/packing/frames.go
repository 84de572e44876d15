package packing

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// Store is records, and a hash table of the frames that they refer to. The zero value is empty.
type Store struct {
	spans.Store
	Frames []Frame // entry 0 is unused

	// MayDeform lets parts whose vertices move keep their positions apart. Deformed counts those that do.
	MayDeform bool
	Deformed  int
	Bent      int // vertices that have moved while the rest of their part stayed, since it was cleared

	// CycleSplit is set when a Cycle stops being Clocked.
	CycleSplit bool

	buckets    []uint32
	freeFrame  uint32
	unused     int      // frames that are kept in case they are wanted again, as an animation's are
	unresolved []uint32 // frames that are new since the last Resolve
	cycles     map[*graph.Cycle]*Cycle
	replacements
}

// Frame is a paint in use by the records of one space of a store.
type Frame struct {
	Trim       geom.Rect
	Size       mgl32.Vec2
	Ref        gpulayout.Ref // to its record, with no flags
	Key        gpulayout.Key // 0 until it is resolved
	FullShader bool
	Outdated   bool // what was packed with it before the last Refresh must be packed again

	resolved bool
	drafted  bool // the draft in hand has listed it
	inParts  bool // a draft has used it
	inCycle  bool // it is a step, and not in the hash table
	shaded   bool // it is for users' shaders, so its record is followed by a gpulayout.Trim
	paint    Paint
	link     uint32 // see gpulayout.Frame
	source   uint32 // the ID of its texture's
	version  uint32
	users    int32
	next     uint32 // in its hash bucket, or among the free
}

// Texture returns the frame's texture.
func (f *Frame) Texture() *texture.Texture { return f.paint.Texture }

// Acquire returns the index of a paint's frame in a space, and counts one more user of it. The space
// is given by its transform's record, or 0 for the group's own.
func (s *Store) Acquire(paint Paint, space uint32) uint32 { return s.hold(s.find(paint, space, false)) }

// hold counts one more user of a frame.
func (s *Store) hold(i uint32) uint32 {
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

func (s *Store) bucket(t *texture.Texture, space uint32) *uint32 {
	return &s.buckets[int(texstate.ID(t)+space*0x9e3779b9>>8)&(len(s.buckets)-1)]
}

func (s *Store) find(paint Paint, space uint32, shaded bool) uint32 {
	if s.buckets == nil {
		s.buckets = make([]uint32, 2)
	}
	bucket := s.bucket(paint.Texture, space)
	for i := *bucket; i != 0; i = s.Frames[i].next {
		if f := &s.Frames[i]; f.paint == paint && f.link == space && f.shaded == shaded {
			return i
		}
	}
	i := s.add(paint, space, s.Allocate(frameRecords(shaded)))
	s.Frames[i].shaded = shaded
	s.Frames[i].next, *bucket = *bucket, i
	s.unused++
	if len(s.Frames) > len(s.buckets) {
		s.buckets = make([]uint32, 2*len(s.buckets))
		s.rehash()
	}
	return i
}

func frameRecords(shaded bool) int {
	if shaded {
		return 2
	}
	return 1
}

// add makes a frame for a record.
func (s *Store) add(paint Paint, link, record uint32) uint32 {
	if s.Frames == nil {
		s.Frames, s.replaced = make([]Frame, 1, 2), texstate.Replaced.Count()
	}
	i := s.freeFrame
	if i == 0 {
		i, s.Frames = uint32(len(s.Frames)), append(s.Frames, Frame{})
	}
	s.freeFrame = s.Frames[i].next
	s.Frames[i] = Frame{Ref: gpulayout.Ref(record), paint: paint, link: link}
	s.describe(i)
	s.listFrame(i)
	return i
}

// describe fills a frame in from its texture, and has it resolved.
func (s *Store) describe(i uint32) {
	f := &s.Frames[i]
	t := f.paint.Texture
	f.Trim, f.Size, f.FullShader = t.Frame().Trim, t.Frame().Size, f.paint.needsFullShader()
	f.source, f.version = texstate.Of(t.Source()).ID, texstate.Version(t)
	s.unresolved = append(s.unresolved, i)
}

func (s *Store) remove(i uint32) { s.Frames[i], s.freeFrame = Frame{next: s.freeFrame}, i }

func (s *Store) rehash() {
	clear(s.buckets)
	for i := range s.Frames {
		if f := &s.Frames[i]; f.paint.Texture != nil && !f.inCycle {
			bucket := s.bucket(f.paint.Texture, f.link)
			f.next, *bucket = *bucket, uint32(i)
		}
	}
}

// Resolve places the textures of new frames and writes their records. It does the same for the frames
// of the sources that have moved, or for all, which shows that they are still in use.
// It reports whether a key changed, which makes every span stale. It runs on the goroutine that renders.
func (s *Store) Resolve(placer Placer, moved []uint32, all bool) (rekeyed bool) {
	all = all || s.unused > 4096+len(s.Frames)/2
	if !all && len(moved) == 0 && len(s.unresolved) == 0 {
		return false
	}
	if all || len(moved) > 0 {
		rekeyed = s.resolveOld(placer, moved, all)
	}
	for _, i := range s.unresolved {
		if f := &s.Frames[i]; f.paint.Texture != nil {
			rekeyed = s.resolve(f, placer) || rekeyed
		}
	}
	s.unresolved = s.unresolved[:0]
	s.checkCycles()
	return rekeyed
}

// resolveOld forgets the frames that it would otherwise place for no user.
func (s *Store) resolveOld(placer Placer, moved []uint32, all bool) (rekeyed bool) {
	s.dropUnusedCycles()
	unused, gone := s.unused, make(map[uint32]bool, len(moved))
	for _, source := range moved {
		gone[source] = true
	}
	for i := range s.Frames {
		f := &s.Frames[i]
		hasMoved := gone[f.source]
		switch {
		case f.paint.Texture == nil || !all && !hasMoved:
		case f.users == 0:
			s.Free(f.Ref.Index(), frameRecords(f.shaded))
			s.remove(uint32(i))
			s.unused--
		case f.resolved:
			rekeyed = s.resolve(f, placer) || rekeyed
		}
	}
	if s.unused != unused {
		s.rehash()
	}
	return rekeyed
}

func (s *Store) resolve(f *Frame, placer Placer) (rekeyed bool) {
	located, at := f.paint.Locate(placer), f.Ref.Index()
	located.Link = f.link
	write := func(at uint32, record gpulayout.Record) {
		if !f.resolved || !record.Same(&s.Records[at]) {
			s.Records[at] = record
			s.Touch(at, 1)
		}
	}
	write(at, located.Record())
	if f.shaded {
		write(at+1, gpulayout.Trim(f.Trim, f.Size))
	}
	rekeyed = f.resolved && located.Key != f.Key
	f.Key, f.resolved = located.Key, true
	return rekeyed
}
