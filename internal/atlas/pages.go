package atlas

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shelf"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

const (
	pageSide  = 1024         // a power of two keeps texture coordinates exact
	maxPacked = pageSide / 2 // the longest side of a source that is packed
)

var pageSize = image.Pt(pageSide, pageSide)

// pages are the layers of one texture, into which small sources are packed with no padding: the
// shader clamps each sample to its frame. A page has a layer for each plane of its sources.
type pages struct {
	packer  shelf.Packer
	texture adaptor.Texture
	count   int
	keys    [texture.Nearest + 1]gpulayout.Key // by filter; 0 until they are first needed
}

func (a *Atlas) pagesOf(e *entry) *pages { return &a.pages[e.maps/gpulayout.NormalMapped] }

// maxLayers returns the most that any texture may have.
func (a *Atlas) maxLayers() int { return min(a.device.Info.MaxLayers, gpulayout.MaxLayers) }

func small(size image.Point) bool { return max(size.X, size.Y) <= maxPacked }

// plain reports whether a source looks the same as a part of something larger.
func plain(source *texture.Source) bool {
	o := source.Options()
	return !o.Mipmaps && o.Wrap == texture.Clamp && source.Format() == pixel.RGBA8
}

// mayShare reports whether a source may be in one texture with others.
func (a *Atlas) mayShare(e *entry, source *texture.Source) bool {
	return a.sharing && !e.target && !source.Options().NoAtlas
}

// pack reports whether the source is in the pages, after putting it there if it belongs.
func (a *Atlas) pack(e *entry, source *texture.Source) bool {
	if e.packed() {
		return true
	}
	if e.unpacked || !small(e.size) || !a.mayShare(e, source) || !plain(source) || a.device.Info.MaxTextureSize < pageSide {
		return false
	}
	p, planes := a.pagesOf(e), len(e.planes)
	p.packer.Size, p.packer.MaxPages = pageSize, a.maxLayers()/planes
	spot, ok := p.packer.Take(e.size)
	if !ok {
		return false
	}
	e.spot = spot
	if p.packer.Pages() > p.count {
		a.resizePages(e.maps, min(max(2*p.count, 1), p.packer.MaxPages))
	}
	for i := range e.planes {
		e.planes[i].read(func(levels []pixel.Image) { a.writePacked(e, i, levels[0], image.Rectangle{Max: e.size}) })
	}
	return true
}

func (a *Atlas) writePacked(e *entry, plane int, pixels pixel.Image, area image.Rectangle) {
	layer := e.spot.Page()*len(e.planes) + plane
	a.device.WriteTexture(adaptor.Region{Texture: a.pagesOf(e).texture, Layer: layer, Rect: area.Add(e.spot.At())}, pixels, area.Min)
}

func (a *Atlas) shrinkPages() {
	for i := range a.pages {
		p := &a.pages[i]
		used := p.packer.Pages()
		if p.count > 0 && used <= p.count/4 {
			a.resizePages(gpulayout.Mode(i)*gpulayout.NormalMapped, used)
		}
	}
}

// resizePages moves the pages of sources with some maps to a texture with room for another number, on the GPU.
func (a *Atlas) resizePages(maps gpulayout.Mode, count int) {
	p, planes := &a.pages[maps/gpulayout.NormalMapped], planeCount(maps)
	old := p.texture
	p.texture = 0
	if count > 0 {
		p.texture = a.create(adaptor.TextureDesc{Label: "the atlas", Width: pageSide, Height: pageSide, Layers: count * planes})
	}
	a.copyLayers(old, 0, p.texture, 0, min(count, p.count)*planes, pageSize)
	a.device.DestroyTexture(old)
	p.count = count
	for filter := range p.keys {
		if p.keys[filter] == 0 {
			p.keys[filter] = a.newKey(adaptor.Binding{Sampler: adaptor.Sampler{Nearest: texture.Filter(filter) == texture.Nearest}}, maps)
		}
		a.bindings[p.keys[filter]].Texture = p.texture
	}
}
