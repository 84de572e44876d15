package atlas

import (
	"cmp"
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

// uploadAll fills a layer with an entry's source, at every level.
func (a *Atlas) uploadAll(e *entry, in *array, layer int) {
	source := e.source.Value()
	if source == nil {
		return // nothing can draw it any more
	}
	texstate.Of(source).Read(func(levels []pixel.Image) {
		if len(levels) < in.desc.Levels {
			levels = newMipChain(levels[0])
		}
		for level, pixels := range levels {
			a.write(in, layer, level, pixels, []image.Rectangle{{Max: pixels.Size}})
		}
	})
}

func (a *Atlas) write(in *array, layer, level int, pixels pixel.Image, areas []image.Rectangle) {
	if in.desc.Antialias {
		// A plain write would last only until the samples are next resolved over it.
		a.Err = cmp.Or(a.Err, a.device.DrawPixels(in.texture, pixels, areas))
		return
	}
	for _, area := range areas {
		a.device.WriteTexture(adaptor.Region{Texture: in.texture, Layer: layer, Level: level, Rect: area}, pixels, area.Min)
	}
}

// uploadChanges sends what was updated in a source to each of its places.
func (a *Atlas) uploadChanges(e *entry, source *texture.Source) {
	texstate.Of(source).ReadChanges(e.watch, func(pixels pixel.Image, areas []image.Rectangle) {
		if !e.target { // whose other pixels are out of date
			areas = coalesce(areas)
		}
		if e.packed() {
			for _, area := range areas {
				a.writePacked(e, pixels, area)
			}
		}
		if e.tile != nil {
			a.write(e.tile, 0, 0, pixels, areas)
		}
		if e.home != nil && e.home.texture != 0 {
			a.write(e.home, e.layer, 0, pixels, areas)
			a.updateMipmaps(e, pixels, areas)
		}
	})
}

// updateMipmaps makes and sends the part of each smaller level that some areas of level 0 reach.
func (a *Atlas) updateMipmaps(e *entry, pixels pixel.Image, areas []image.Rectangle) {
	if e.home.desc.Levels == 1 {
		return
	}
	// The levels take a third more memory, so only a source that changes keeps them.
	if e.mipmaps == nil {
		e.mipmaps = newMipChain(pixels)
	}
	e.mipmaps[0] = pixels
	for level := 1; level < len(e.mipmaps); level++ {
		from, to := e.mipmaps[level-1], e.mipmaps[level]
		for i, area := range areas {
			areas[i] = reach(area, from.Size, to.Size)
		}
		areas = coalesce(areas)
		for _, area := range areas {
			reduce(to, area, from)
		}
		a.write(e.home, e.layer, level, to, areas)
	}
	e.mipmaps[0] = pixel.Image{} // the source's to free
}

// callPixels is about how many pixels can be sent in the time of one more call to the driver.
const callPixels = 64

// coalesce replaces many areas by their bounds, if that is no dearer to send.
func coalesce(areas []image.Rectangle) []image.Rectangle {
	var bounds image.Rectangle
	separate := 0
	for _, r := range areas {
		bounds = bounds.Union(r)
		separate += callPixels + area(r.Size())
	}
	if separate < callPixels+area(bounds.Size()) {
		return areas
	}
	return append(areas[:0], bounds)
}
