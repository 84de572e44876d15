// Package atlas keeps texture sources on the GPU, in as few textures as it can without wasting
// memory, since each takes a slot in a batch. Small sources are packed into pages, and others become
// layers of array textures. It drops those that fall idle, and brings them back when they are wanted.
package atlas

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"time"
	"weak"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shelf"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

// Atlas places sources for one device. It is used on the goroutine that renders.
type Atlas struct {
	// Epoch counts the placements that ended or moved. Whoever holds one must then ask again.
	Epoch uint64
	// Moved has the ID of the source's texstate.Store for each step of Epoch.
	Moved texstate.Journal
	// Now is the time that a use is stamped with.
	Now time.Duration
	// Err is the first source that could not be placed since it was cleared.
	Err error
	// Slots is how many textures a batch can bind. Sources share arrays once they would fill half.
	Slots int
	// NormalMaps counts the sources on the GPU that have one.
	NormalMaps int
	// Visited counts the sources that Place and Refresh looked at, since it was cleared.
	Visited int

	device  *device.Device
	sharing bool

	bySource map[weak.Pointer[texture.Source]]*entry
	byWatch  map[*texstate.Watch]*entry
	entries  []*entry // a list too, so that Collect's order is reproducible
	arrivals uint64
	inbox    *texstate.Inbox
	// For Refresh and dropIf.
	posted  []*texstate.Watch
	changed []*entry

	bindings []adaptor.Binding // by key
	keyMaps  []gpulayout.Mode  // the same
	freeKeys []gpulayout.Key

	pages [mapSets]pages // by their sources' maps
	arrays
}

// entry is a source on the GPU. It does not keep the source alive.
type entry struct {
	source  weak.Pointer[texture.Source]
	id      uint32 // of its store
	size    image.Point
	planes  []plane        // its own pixels, then those of its maps
	maps    gpulayout.Mode // which those are
	index   int            // in Atlas.entries
	arrival uint64         // orders uploads, whichever goroutine updated first
	used    time.Duration

	// A source that is also repeated can be in more than one of these.
	spot  shelf.Spot // in the pages
	home  *array
	place int    // among home's members
	tile  *array // a copy to repeat, if home's layers are larger than the source

	unpacked bool // it was drawn from home without repeating, so it stays out of the pages
	target   bool // its contents exist only on the GPU
}

func (e *entry) packed() bool { return e.spot != shelf.Spot{} }

// New returns an empty atlas. Without sharing, every source has a texture of its own.
func New(d *device.Device, sharing bool) *Atlas {
	return &Atlas{
		Slots: 16, device: d, sharing: sharing, inbox: new(texstate.Inbox),
		bySource: map[weak.Pointer[texture.Source]]*entry{}, byWatch: map[*texstate.Watch]*entry{},
		bindings: make([]adaptor.Binding, 1), keyMaps: make([]gpulayout.Mode, 1), // key 0 is none
		arrays: arrays{pools: map[pool][]*array{}, maxBytes: maxArrayBytes, opened: d.Opened},
	}
}

// Binding returns what a key stands for now.
func (a *Atlas) Binding(key gpulayout.Key) adaptor.Binding { return a.bindings[key] }

// HasNormals reports whether the sources that a key stands for have normal maps.
func (a *Atlas) HasNormals(key gpulayout.Key) bool { return a.keyMaps[key]&gpulayout.NormalMapped != 0 }

func (a *Atlas) newKey(binding adaptor.Binding, maps gpulayout.Mode) gpulayout.Key {
	last := len(a.freeKeys) - 1
	if last < 0 {
		a.bindings, a.keyMaps = append(a.bindings, binding), append(a.keyMaps, maps)
		return gpulayout.Key(len(a.bindings) - 1)
	}
	key := a.freeKeys[last]
	a.freeKeys, a.bindings[key], a.keyMaps[key] = a.freeKeys[:last], binding, maps
	return key
}

func (a *Atlas) entry(source *texture.Source) *entry {
	pointer := weak.Make(source)
	e := a.bySource[pointer]
	if e == nil {
		store := texstate.Of(source)
		a.arrivals++
		e = &entry{
			source: pointer, id: store.ID, size: store.Size,
			index: len(a.entries), arrival: a.arrivals, target: source.IsTarget(),
		}
		a.watch(e, source)
		a.bySource[pointer] = e
		a.entries = append(a.entries, e)
	}
	e.used = a.Now
	return e
}

// Place puts a source on the GPU if it is not there. A source that cannot be has no key.
func (a *Atlas) Place(source *texture.Source, repeat bool) gpulayout.Placement {
	a.Visited++
	if source.Destroyed() {
		return gpulayout.Placement{}
	}
	e, options := a.entry(source), source.Options()
	if !repeat && a.pack(e, source) {
		key := a.pagesOf(e).keys[options.Filter]
		return gpulayout.Placement{Key: key, Layer: e.spot.Page() * len(e.planes), Offset: e.spot.At(), Extent: pageSize, Maps: e.maps}
	}
	if err := a.house(e, source, repeat); err != nil {
		a.Err = cmp.Or(a.Err, err)
		return gpulayout.Placement{}
	}
	in, place, wrap := e.home, e.place, adaptor.Wrap(options.Wrap)
	switch {
	case !repeat:
		e.unpacked = true
	case in.size == e.size:
		in.exact, wrap = true, adaptor.WrapRepeat
	default:
		in, place, wrap = a.tileOf(e, source), 0, adaptor.WrapRepeat
	}
	return gpulayout.Placement{Key: a.keyOf(in, wrap), Layer: place * len(e.planes), Extent: in.size, Maps: e.maps}
}

// Target returns the texture in which to draw into a source. From then on it shares none.
func (a *Atlas) Target(source *texture.Source) (adaptor.Texture, error) {
	o := source.Options()
	if source.Destroyed() || o.Mipmaps || o.Alpha == texture.Straight || source.Format() != pixel.RGBA8 || source == texture.White().Source() {
		return 0, fmt.Errorf("texture %v cannot be drawn into: it is destroyed, shared or not RGBA8, or has mipmaps or straight alpha", source)
	}
	e := a.entry(source)
	if e.maps != 0 {
		return 0, mappedTargetError(source)
	}
	if !e.target {
		a.vacate(e)
		e.target = true
	}
	if err := a.house(e, source, false); err != nil {
		return 0, err
	}
	return e.home.texture, nil
}

// IsTarget reports whether a source was made to be drawn into, or has been.
func (a *Atlas) IsTarget(source *texture.Source) bool {
	e := a.bySource[weak.Make(source)]
	return source.IsTarget() || e != nil && e.target
}

// Refresh uploads what was updated in the sources, and drops those that were destroyed. It looks
// at no others. It may submit, so it cannot be called among a frame's passes.
func (a *Atlas) Refresh() {
	a.posted = a.inbox.Take(a.posted[:0])
	if len(a.posted) == 0 {
		return
	}
	for _, watch := range a.posted {
		e := a.byWatch[watch]
		if e != nil {
			a.changed = append(a.changed, e)
		}
	}
	slices.SortFunc(a.changed, func(x, y *entry) int { return cmp.Compare(x.arrival, y.arrival) })
	for _, e := range slices.Compact(a.changed) { // each of its planes may have posted it
		a.Visited++
		source := e.source.Value()
		switch {
		case source == nil || source.Destroyed():
			a.drop(e)
		case e.hasPlanesOf(source):
			a.uploadChanges(e)
		case e.target:
			a.Err = cmp.Or(a.Err, mappedTargetError(source))
			a.uploadChanges(e)
		default:
			a.drop(e) // it comes back with room for its new maps
		}
	}
	clear(a.posted)
	clear(a.changed)
	a.changed = a.changed[:0]
	a.shrink()
}

// Collect drops the sources that were last used before a time, or that the garbage collector has
// freed. Targets stay while they exist. It looks at every source, so it is not for every frame.
func (a *Atlas) Collect(before time.Duration) {
	var packedArea [mapSets]int
	a.dropIf(func(e *entry, _ *texture.Source) bool {
		idle := !e.target && e.used < before
		if !idle && e.packed() {
			packedArea[e.maps/gpulayout.NormalMapped] += e.spot.Area()
		}
		return idle
	})
	// A few survivors must not pin many pages. Dropped, they come back onto the first ones.
	for i := range a.pages {
		p, needed := &a.pages[i], packedArea[i]/(pageSide*pageSide)+1
		if p.packer.Pages() >= 8*needed {
			a.dropIf(func(e *entry, _ *texture.Source) bool {
				return e.packed() && a.pagesOf(e) == p && e.spot.Page() >= needed
			})
		}
	}
}

// Reset drops every source after a driver failure, apart from the targets that survived it, and
// returns the targets that did not. The device's queue must be empty.
func (a *Atlas) Reset() (lost []*texture.Source) {
	a.noteFailure()
	a.dropIf(func(e *entry, source *texture.Source) bool {
		if !e.target || e.home == nil {
			return true
		}
		alive := a.device.Alive(e.home.texture)
		if !alive {
			lost = append(lost, source)
		}
		return !alive
	})
	return lost
}

// dropIf ends the entries whose sources are gone, and those that unwanted picks.
func (a *Atlas) dropIf(unwanted func(*entry, *texture.Source) bool) {
	for _, e := range a.entries {
		source := e.source.Value()
		if source == nil || source.Destroyed() || unwanted(e, source) {
			a.changed = append(a.changed, e)
		}
	}
	for _, e := range a.changed {
		a.drop(e)
	}
	clear(a.changed)
	a.changed = a.changed[:0]
	a.shrink()
}

func (a *Atlas) drop(e *entry) {
	a.vacate(e)
	a.unwatch(e)
	delete(a.bySource, e.source)
	last := a.entries[len(a.entries)-1]
	a.entries[e.index], last.index = last, e.index
	a.entries = slices.Delete(a.entries, len(a.entries)-1, len(a.entries))
}

// vacate gives up all of an entry's places.
func (a *Atlas) vacate(e *entry) {
	if !e.packed() && e.home == nil {
		return
	}
	if e.packed() {
		a.pagesOf(e).packer.Give(e.spot)
	}
	if e.home != nil {
		a.leave(e)
	}
	if e.tile != nil {
		a.release(e.tile)
	}
	e.spot, e.tile, e.planes[0].mipmaps, e.unpacked = shelf.Spot{}, nil, nil, false
	a.noteMoved(e)
}

func (a *Atlas) noteMoved(e *entry) {
	a.Epoch++
	a.Moved.Add(e.id)
}

// shrink gives back the memory that dropped sources have left unused, where that is much.
func (a *Atlas) shrink() {
	a.shrinkPages()
	a.shrinkArrays()
}
