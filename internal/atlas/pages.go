package atlas

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/shelf"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

const (
	pageSide  = 1024         // a power of two keeps texture coordinates exact
	maxPacked = pageSide / 2 // the longest side of a source that is packed
	maxLayers = 256          // of any texture
)

var pageSize = image.Pt(pageSide, pageSide)

// The keys of the pages, by filter.
const (
	linearPages gpulayout.Key = 1 + iota
	nearestPages
)

// pages are the layers of one texture, into which small sources are packed with no padding: the
// shader clamps each sample to its frame.
type pages struct {
	packer      shelf.Packer
	pageTexture adaptor.Texture
	pageCount   int
}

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
	info := &a.device.Info
	if e.unpacked || !small(e.size) || !a.mayShare(e, source) || !plain(source) || info.MaxTextureSize < pageSide {
		return false
	}
	a.packer.Size, a.packer.MaxPages = pageSize, min(info.MaxLayers, maxLayers)
	spot, ok := a.packer.Take(e.size)
	if !ok {
		return false
	}
	e.spot = spot
	if a.packer.Pages() > a.pageCount {
		a.resizePages(min(max(2*a.pageCount, 1), info.MaxLayers))
	}
	texstate.Of(source).Read(func(levels []pixel.Image) { a.writePacked(e, levels[0], image.Rectangle{Max: e.size}) })
	return true
}

func (a *Atlas) writePacked(e *entry, pixels pixel.Image, area image.Rectangle) {
	a.device.WriteTexture(adaptor.Region{Texture: a.pageTexture, Layer: e.spot.Page(), Rect: area.Add(e.spot.At())}, pixels, area.Min)
}

func (a *Atlas) shrinkPages() {
	used := a.packer.Pages()
	if a.pageCount > 0 && used <= a.pageCount/4 {
		a.resizePages(used)
	}
}

// resizePages moves the pages to a texture with another number of layers, on the GPU.
func (a *Atlas) resizePages(count int) {
	old := a.pageTexture
	a.pageTexture = 0
	if count > 0 {
		a.pageTexture = a.create(adaptor.TextureDesc{Label: "the atlas", Width: pageSide, Height: pageSide, Layers: count})
	}
	for layer := range min(count, a.pageCount) {
		a.device.CopyTexture(adaptor.Region{Texture: old, Layer: layer, Rect: image.Rectangle{Max: pageSize}}, a.pageTexture, layer, image.Point{})
	}
	a.device.DestroyTexture(old)
	a.pageCount = count
	a.bindings[linearPages].Texture, a.bindings[nearestPages].Texture = a.pageTexture, a.pageTexture
}
