package glyphs

import (
	"cmp"
	"hash/maphash"
	"image"
	"slices"
	"sync"
	"weak"

	"github.com/warren2d/warren/internal/shelf"
	"github.com/warren2d/warren/texture"
)

// Areas are in pixels.
const (
	// pageSide is small enough for the renderer's automatic atlas, so that glyphs batch with sprites.
	pageSide = 512
	// An atlas keeps minSpare of the pictures that no text uses, and up to maxSpare if it finds
	// itself making the same ones again, as it does for text that pulses.
	minSpare = 2 * pageSide * pageSide
	maxSpare = 32 * pageSide * pageSide
	// overhead is what a picture costs besides its pixels, so that eviction bounds blanks too.
	overhead = 64
	// frameBudget is how much may be rasterised in a frame before Busy says so.
	frameBudget = 1 << 17
	// maxEvicted is how many evicted pictures an atlas remembers.
	maxEvicted = 1 << 14
)

// Atlas caches pictures. From time to time it evicts the oldest of those that no lease holds. A
// picture never moves, so text on show is never disturbed. The zero value is empty.
type Atlas struct {
	mu       sync.Mutex
	pictures map[Key]*Picture
	pages    []*page
	clock    uint64 // counts the uses of pictures

	area      int // of all pictures
	added     int // since the last eviction
	bonus     int // what is kept beyond minSpare
	evicted   map[uint64]bool
	regretted bool // an evicted picture was made again since the last eviction

	frame     uint64
	frameArea int // made in that frame

	leases  []weak.Pointer[Lease] // weak, so that a text that is simply dropped lets go of its pictures
	pruneAt int

	raster    rasteriser
	flattener flattener
	upload    image.RGBA
}

// Picture is a glyph, its stroke or shadow, or a tile of flattened text.
type Picture struct {
	Bounds    image.Rectangle // from the glyph's origin; empty for a blank
	OwnColors bool
	Texture   *texture.Texture // nil until a lease holds it, and for a blank

	// One of these keeps a glyph's pixels, for flattening.
	mask   *image.Alpha
	colors *image.RGBA

	name uint64 // the hash of its key
	used uint64 // by the atlas's clock
	page *page
	spot shelf.Spot
}

func (p *Picture) cost() int { return p.Bounds.Dx()*p.Bounds.Dy() + overhead }

type page struct {
	source   *texture.Source
	packer   shelf.Packer
	pictures int
}

// Lease is the pictures that one text shows.
type Lease struct {
	atlas    *Atlas
	pictures []*Picture
}

// Begin locks the atlas and empties a lease, which may be nil or another atlas's, for a text to
// take its pictures anew. The returned lease's End unlocks the atlas.
func (a *Atlas) Begin(l *Lease) *Lease {
	l.Release()
	a.mu.Lock()
	if l != nil && l.atlas == a {
		return l
	}
	if len(a.leases) >= a.pruneAt {
		a.pruneLeases()
	}
	l = &Lease{atlas: a}
	a.leases = append(a.leases, weak.Make(l))
	return l
}

// End unlocks the atlas. It evicts only once a fair share of the atlas is new, so that one that is
// all in use does not search itself for every text.
func (l *Lease) End() {
	a := l.atlas
	defer a.mu.Unlock()
	if a.added >= max(minSpare/4, a.area/8) {
		a.evict()
	}
}

// Release lets the atlas evict the lease's pictures. A nil lease has none.
func (l *Lease) Release() {
	if l == nil {
		return
	}
	l.atlas.mu.Lock()
	defer l.atlas.mu.Unlock()
	clear(l.pictures)
	l.pictures = l.pictures[:0]
}

// Busy reports whether so much has been rasterised in a frame that what can wait should.
func (a *Atlas) Busy(frame uint64) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if frame != a.frame {
		a.frame, a.frameArea = frame, 0
	}
	return a.frameArea >= frameBudget
}

// Picture returns the picture of a key, which is valid until End.
func (l *Lease) Picture(key Key) *Picture {
	p := l.atlas.find(key)
	if p == nil {
		p = l.atlas.raster.draw(key)
		l.atlas.add(key, p)
	}
	return p
}

// Hold gives a picture that is not blank a texture, which stays as it is until Release.
func (l *Lease) Hold(p *Picture) {
	a := l.atlas
	switch {
	case p.Texture != nil:
	case p.colors != nil:
		a.store(p, p.colors)
	default:
		white := a.blank(p.Bounds)
		for i, cover := range p.mask.Pix {
			*(*[4]uint8)(white.Pix[4*i:]) = [4]uint8{cover, cover, cover, cover}
		}
		a.store(p, white)
	}
	l.pictures = append(l.pictures, p)
}

func (a *Atlas) blank(area image.Rectangle) *image.RGBA {
	a.upload = image.RGBA{Pix: zeroed(a.upload.Pix, 4*area.Dx()*area.Dy()), Stride: 4 * area.Dx(), Rect: area}
	return &a.upload
}

func (a *Atlas) find(key Key) *Picture {
	a.clock++
	p := a.pictures[key]
	if p != nil {
		p.used = a.clock
	}
	return p
}

var seed = maphash.MakeSeed()

// nameOf hashes a key. It takes the face's serial number, as its address may outlive it.
func nameOf(key Key) uint64 {
	var serial uint64
	if key.Face != nil {
		serial, key.Face = key.Face.Serial(), nil
	}
	return maphash.Comparable(seed, [2]uint64{serial, maphash.Comparable(seed, key)})
}

func (a *Atlas) add(key Key, p *Picture) {
	if a.pictures == nil {
		a.pictures, a.evicted = map[Key]*Picture{}, map[uint64]bool{}
	}
	p.name, p.used = nameOf(key), a.clock
	a.pictures[key] = p
	a.area += p.cost()
	a.added += p.cost()
	a.frameArea += p.cost()
	if a.evicted[p.name] {
		delete(a.evicted, p.name)
		a.bonus = min(a.bonus+2*p.cost(), maxSpare-minSpare)
		a.regretted = true
	}
}

// store puts pixels on a page, as the texture of p.
func (a *Atlas) store(p *Picture, pixels *image.RGBA) {
	size := pixels.Rect.Size()
	p.page, p.spot = a.reserve(size)
	p.page.pictures++
	at := p.spot.At()
	must(p.page.source.Update(pixels, at))
	var err error
	p.Texture, err = p.page.source.Cut(texture.Frame{Rect: RectOf(image.Rectangle{Min: at, Max: at.Add(size)})})
	must(err)
}

func (a *Atlas) reserve(size image.Point) (*page, shelf.Spot) {
	for _, p := range a.pages {
		if spot, ok := p.packer.Take(size); ok {
			return p, spot
		}
	}
	pageSize := image.Pt(max(size.X, pageSide), max(size.Y, pageSide))
	whole, err := texture.New(image.NewRGBA(image.Rectangle{Max: pageSize}), &texture.Options{Label: "glyphs"})
	must(err)
	p := &page{source: whole.Source(), packer: shelf.Packer{Size: pageSize, MaxPages: 1}}
	a.pages = append(a.pages, p)
	spot, _ := p.packer.Take(size)
	return p, spot
}

// must is for texture calls whose arguments the atlas has made valid.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func (a *Atlas) pruneLeases() {
	a.leases = slices.DeleteFunc(a.leases, func(l weak.Pointer[Lease]) bool { return l.Value() == nil })
	a.pruneAt = 2*len(a.leases) + 64
}

// evict forgets the unused pictures that there is no room to keep, and frees empty pages.
func (a *Atlas) evict() {
	if !a.regretted {
		a.bonus -= a.bonus / 8
	}
	a.added, a.regretted = 0, false
	room := minSpare + a.bonus
	if a.area <= room {
		return
	}
	if len(a.evicted) > maxEvicted {
		clear(a.evicted)
	}
	for _, u := range a.unused() {
		room -= u.cost()
		if room < 0 {
			a.remove(u.key, u.Picture)
		}
	}
	a.pages = slices.DeleteFunc(a.pages, func(p *page) bool {
		if p.pictures == 0 {
			p.source.Destroy()
		}
		return p.pictures == 0
	})
}

type keyedPicture struct {
	*Picture
	key Key
}

// unused returns the pictures that no lease holds, the most recently used first.
func (a *Atlas) unused() []keyedPicture {
	held := a.clock
	a.pruneLeases()
	for _, pointer := range a.leases {
		l := pointer.Value()
		if l == nil {
			continue
		}
		for _, p := range l.pictures {
			a.clock++
			p.used = a.clock
		}
	}
	var list []keyedPicture
	for key, p := range a.pictures {
		if p.used <= held {
			list = append(list, keyedPicture{p, key})
		}
	}
	slices.SortFunc(list, func(a, b keyedPicture) int { return cmp.Compare(b.used, a.used) })
	return list
}

func (a *Atlas) remove(key Key, p *Picture) {
	delete(a.pictures, key)
	a.evicted[p.name] = true
	a.area -= p.cost()
	if p.page != nil {
		p.page.packer.Give(p.spot)
		p.page.pictures--
	}
}

// Usage returns how many pictures the atlas has, and the area of its pages in pixels.
func (a *Atlas) Usage() (pictures, pageArea int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, p := range a.pages {
		pageArea += p.source.Size().X * p.source.Size().Y
	}
	return len(a.pictures), pageArea
}
