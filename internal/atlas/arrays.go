package atlas

import (
	"cmp"
	"image"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

// An array holds at most maxArrayBytes, which bounds what one regrouping copies. The limit is halved,
// down to minArrayBytes, each time that the driver has no room for an array.
const (
	maxArrayBytes = 256 << 20
	minArrayBytes = 8 << 20
)

// array is a texture with one plane of a source at the top left corner of each layer. It is made with
// exactly the layers that it needs; most have one.
type array struct {
	desc    adaptor.TextureDesc // apart from its size and layers
	size    image.Point
	maps    gpulayout.Mode // that each member has
	nearest bool
	exact   bool // a member repeats, so the size must stay

	texture adaptor.Texture                       // 0 while it waits for the end of PlaceAll
	members []*entry                              // in the order of their layers; nil where one has left
	keys    [adaptor.WrapMirror + 1]gpulayout.Key // by wrap; 0 until it is needed

	shared bool
	pool   pool // if it is shared
}

// pool is what sources must have in common to be layers of one array. One with no size is for large,
// plain sources, which can be in layers larger than themselves.
type pool struct {
	maps   gpulayout.Mode
	size   image.Point
	format pixel.Format
	levels int
	wrap   texture.Wrap
}

// arrays is the part of an Atlas that keeps track of them.
type arrays struct {
	pools    map[pool][]*array // those that are shared
	pooled   int               // their number
	placing  bool              // inside PlaceAll
	waiting  []*array          // for its end
	thinned  []*array          // have lost a member since the last shrink
	maxBytes int
	opened   int // the device's count when the last failure was seen
}

// PlaceAll calls place, which is to Place the sources of a frame. New ones that would crowd a batch's
// slots are then grouped into arrays, before any is uploaded. If that moves any, place is called
// again, and must ask anew for whatever Epoch says has moved.
func (a *Atlas) PlaceAll(place func()) {
	epoch := a.Epoch
	a.gather(place)
	if a.Epoch != epoch {
		place()
	}
}

func (a *Atlas) gather(place func()) {
	a.placing = true
	defer func() { // even after a panic, no key may be left without a texture
		a.placing = false
		for _, in := range a.waiting {
			if in.texture == 0 && len(in.members) > 0 {
				a.regroup(in.pool)
			}
		}
		clear(a.waiting)
		a.waiting = a.waiting[:0]
	}()
	place()
}

// house gives an entry a layer, unless it has one.
func (a *Atlas) house(e *entry, source *texture.Source, repeat bool) error {
	if e.home != nil {
		return nil
	}
	in := newArray(e, source)
	if err := cmp.Or(a.device.CheckTexture(in.desc.Label, e.size), a.device.CheckFormat(in.desc.Label, in.desc.Format)); err != nil {
		return err
	}
	in.shared = a.mayShare(e, source)
	if in.shared {
		in.pool.maps = in.maps
		if small(e.size) || !plain(source) {
			in.pool = pool{in.maps, e.size, in.desc.Format, in.desc.Levels, source.Options().Wrap}
		}
		if a.fillVacancy(e, in, repeat) {
			return nil
		}
		a.pools[in.pool] = append(a.pools[in.pool], in)
		a.pooled++
	}
	e.home, e.place = in, 0
	if in.shared && a.placing && a.pooled > a.Slots/2 {
		a.waiting = append(a.waiting, in)
	} else {
		a.build(in)
	}
	return nil
}

// newArray describes an array for one source.
func newArray(e *entry, source *texture.Source) *array {
	o, store := source.Options(), texstate.Of(source)
	desc := adaptor.TextureDesc{
		Label: "texture " + cmp.Or(o.Label, "image"), Format: store.Format, Levels: store.Levels,
		Target: e.target, Antialias: source.IsTarget() && o.Antialias,
	}
	if o.Mipmaps && store.Levels == 1 {
		desc.Levels = pixel.Levels(e.size)
	}
	return &array{desc: desc, size: e.size, maps: e.maps, nearest: o.Filter == texture.Nearest, members: []*entry{e}}
}

// fillVacancy puts an entry in a layer that another has left, if one suits it as well as an array of its own.
func (a *Atlas) fillVacancy(e *entry, own *array, repeat bool) bool {
	for _, in := range a.pools[own.pool] {
		snug := !repeat && e.size.X <= in.size.X && e.size.Y <= in.size.Y && !wasteful(area(in.size), area(e.size), littleWaste)
		if in.nearest != own.nearest || in.size != e.size && !snug {
			continue
		}
		place := slices.Index(in.members, nil)
		if place >= 0 {
			in.members[place], e.home, e.place = e, in, place
			a.uploadAll(e, in, place)
			return true
		}
	}
	return false
}

// tileOf returns an array that holds just the entry's source, for a sampler to repeat.
func (a *Atlas) tileOf(e *entry, source *texture.Source) *array {
	if e.tile == nil {
		e.tile = newArray(e, source)
		a.build(e.tile)
	}
	return e.tile
}

// keyOf returns the key of an array with a wrap mode.
func (a *Atlas) keyOf(in *array, wrap adaptor.Wrap) gpulayout.Key {
	if in.keys[wrap] == 0 {
		in.keys[wrap] = a.newKey(adaptor.Binding{Texture: in.texture, Sampler: adaptor.Sampler{Nearest: in.nearest, Wrap: wrap}}, in.maps)
	}
	return in.keys[wrap]
}

// create makes a texture whose size and format the device is known to allow.
func (a *Atlas) create(desc adaptor.TextureDesc) adaptor.Texture {
	t, err := a.device.CreateTexture(desc)
	a.Err = cmp.Or(a.Err, err)
	return t
}

// allocate gives an array a new, empty texture for its size and members.
func (a *Atlas) allocate(in *array) {
	desc := in.desc
	desc.Width, desc.Height, desc.Layers = in.size.X, in.size.Y, len(in.members)*planeCount(in.maps)
	if len(in.members) > 1 {
		desc.Label = "an array of textures"
	}
	in.texture = a.create(desc)
	for _, key := range in.keys {
		if key != 0 {
			a.bindings[key].Texture = in.texture
		}
	}
}

// build makes and fills the texture of a new array.
func (a *Atlas) build(in *array) {
	a.allocate(in)
	a.uploadAll(in.members[0], in, 0)
}

// merge moves the members of some arrays to one new texture with no spare layer or margin. It takes
// over the keys of the first, and the others end.
func (a *Atlas) merge(parts []*array) {
	first := parts[0]
	merged := &array{desc: first.desc, maps: first.maps, nearest: first.nearest, keys: first.keys, shared: true, pool: first.pool}
	first.keys = [len(first.keys)]gpulayout.Key{}
	for _, part := range parts {
		merged.exact = merged.exact || part.exact
		for _, e := range part.members {
			if e != nil {
				merged.members = append(merged.members, e)
				merged.size = larger(merged.size, e.size)
			}
		}
	}
	a.allocate(merged)
	copyable := merged.desc.Format == pixel.RGBA8 && merged.desc.Levels == 1
	for place, e := range merged.members {
		if copyable && e.home.texture != 0 {
			a.copyLayers(e.home.texture, e.place*len(e.planes), merged.texture, place*len(e.planes), len(e.planes), e.size)
		} else {
			a.uploadAll(e, merged, place)
		}
		e.home, e.place = merged, place
		a.noteMoved(e)
	}
	a.pools[merged.pool] = append(a.pools[merged.pool], merged)
	a.pooled++
	for _, part := range parts {
		a.release(part)
	}
}

// copyLayers copies the top left part of some layers, on the GPU.
func (a *Atlas) copyLayers(from adaptor.Texture, first int, to adaptor.Texture, at, count int, size image.Point) {
	for i := range count {
		a.device.CopyTexture(adaptor.Region{Texture: from, Layer: first + i, Rect: image.Rectangle{Max: size}}, to, at+i, image.Point{})
	}
}

// leave takes an entry out of its home.
func (a *Atlas) leave(e *entry) {
	in := e.home
	in.members[e.place], e.home = nil, nil
	if slices.ContainsFunc(in.members, func(m *entry) bool { return m != nil }) {
		a.thinned = append(a.thinned, in)
	} else {
		a.release(in)
	}
}

// release ends an array. It is left with no members.
func (a *Atlas) release(in *array) {
	a.device.DestroyTexture(in.texture)
	for _, key := range in.keys {
		if key != 0 {
			a.freeKeys = append(a.freeKeys, key)
		}
	}
	if in.shared {
		a.pooled--
		a.pools[in.pool] = slices.DeleteFunc(a.pools[in.pool], func(other *array) bool { return other == in })
		if len(a.pools[in.pool]) == 0 {
			delete(a.pools, in.pool)
		}
	}
	*in = array{}
}

// shrinkArrays rebuilds the arrays that are a quarter empty. Until then new sources can fill them.
func (a *Atlas) shrinkArrays() {
	for _, in := range a.thinned {
		vacant := len(in.members) - groupOf(in).layers
		if vacant > 0 && 4*vacant >= len(in.members) {
			a.merge([]*array{in})
		}
	}
	clear(a.thinned)
	a.thinned = a.thinned[:0]
}

// noteFailure lowers the limit on arrays if the driver could not make one, so that it is not asked again.
func (a *Atlas) noteFailure() {
	lostDevice := a.opened != a.device.Opened
	a.opened = a.device.Opened
	failed := func(e *entry) bool {
		return e.home != nil && len(e.home.members) > 1 && !a.device.Alive(e.home.texture)
	}
	if !lostDevice && slices.ContainsFunc(a.entries, failed) {
		a.maxBytes = max(a.maxBytes/2, minArrayBytes)
	}
}
