package texstate

import (
	"image"
	"slices"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/warren2d/warren/texture/pixel"
)

// Store holds a source's pixels as they are uploaded, and tells its watchers what changes. It may
// be used from any goroutine. The callbacks that it takes run with it locked.
type Store struct {
	// These do not change after Init.
	ID     uint32
	Format pixel.Format
	Size   image.Point
	Levels int // the mip levels that it holds; a renderer makes the rest, if there is but one

	destroyed atomic.Bool
	mu        sync.Mutex
	levels    []pixel.Image // none in a blank target, and after Destroy
	watches   []*Watch
}

var lastStore atomic.Uint32

// Init gives a new store its size and its pixels, which it keeps. With none it is RGBA8 and transparent.
func (s *Store) Init(size image.Point, levels ...pixel.Image) {
	s.ID, s.Size, s.Levels, s.levels = lastStore.Add(1), size, max(len(levels), 1), levels
	if len(levels) > 0 {
		s.Format = levels[0].Format
	}
}

// RGBA shares the bytes of an RGBA8 image.
func RGBA(m pixel.Image) *image.RGBA {
	return &image.RGBA{Pix: m.Pix, Stride: 4 * m.Size.X, Rect: image.Rectangle{Max: m.Size}}
}

// Read lends the levels, unless there are none. use must not keep or change them.
func (s *Store) Read(use func(levels []pixel.Image)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.levels != nil {
		use(s.levels)
	}
}

// View is Read for level 0 of an RGBA8 source, whatever its alpha mode. It skips other formats.
func (s *Store) View(use func(*image.RGBA)) {
	if s.Format == pixel.RGBA8 {
		s.Read(func(levels []pixel.Image) { use(RGBA(levels[0])) })
	}
}

// Edit lets paint change an area of an RGBA8 source of one level. It reports false after Destroy.
func (s *Store) Edit(area image.Rectangle, paint func(pixel.Image)) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.Destroyed() {
		return false
	}
	if s.levels == nil {
		s.levels = []pixel.Image{pixel.NewImage(pixel.RGBA8, s.Size)}
	}
	paint(s.levels[0])
	s.notify(area)
	return true
}

// Destroy frees the pixels, and tells the watchers.
func (s *Store) Destroy() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.levels = nil
	s.destroyed.Store(true)
	s.notify(image.Rectangle{})
}

// Post tells the watchers of a change that is not to the pixels.
func (s *Store) Post() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.notify(image.Rectangle{})
}

// Destroyed reports whether Destroy was called.
func (s *Store) Destroyed() bool { return s.destroyed.Load() }

// Watch is one renderer's interest in one store. It keeps neither alive.
type Watch struct {
	inbox weak.Pointer[Inbox]
	// The store's lock guards these.
	damage damage
	posted bool // it is in the inbox, or was taken from it and is not yet read
}

func (w *Watch) abandoned() bool { return w.inbox.Value() == nil }

// Watch starts collecting the store's changes. The first after each ReadChanges posts the watch.
func (s *Store) Watch(inbox *Inbox) *Watch {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := &Watch{inbox: weak.Make(inbox)}
	s.watches = append(slices.DeleteFunc(s.watches, (*Watch).abandoned), w)
	if s.Destroyed() {
		s.notify(image.Rectangle{})
	}
	return w
}

// Unwatch undoes Watch. The watch may still be in its inbox.
func (s *Store) Unwatch(w *Watch) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.watches = slices.DeleteFunc(s.watches, func(other *Watch) bool { return other == w })
}

func (s *Store) notify(area image.Rectangle) {
	for _, w := range s.watches {
		w.damage.add(area, s.Size)
		if w.posted {
			continue
		}
		w.posted = true
		inbox := w.inbox.Value()
		if inbox != nil {
			inbox.post(w)
		}
	}
}

// ReadChanges lends level 0 with the areas that changed since the last call, if any did. The areas
// do not overlap, and cover exactly the pixels that were written. use may change their list.
func (s *Store) ReadChanges(w *Watch, use func(pixels pixel.Image, areas []image.Rectangle)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	w.posted = false
	areas := w.damage.take()
	if len(areas) > 0 && s.levels != nil {
		use(s.levels[0], areas)
	}
}

// Inbox collects the watches whose stores changed, so that a renderer looks at no others.
type Inbox struct {
	mu      sync.Mutex
	watches []*Watch
}

func (in *Inbox) post(w *Watch) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.watches = append(in.watches, w)
}

// Take empties the inbox onto the end of a list.
func (in *Inbox) Take(list []*Watch) []*Watch {
	in.mu.Lock()
	defer in.mu.Unlock()
	list = append(list, in.watches...)
	clear(in.watches)
	in.watches = in.watches[:0]
	return list
}
