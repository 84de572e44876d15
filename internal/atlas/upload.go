package atlas

import (
	"cmp"
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture/pixel"
)

// uploadAll fills an entry's layers at a place in an array, at every level.
func (a *Atlas) uploadAll(e *entry, in *array, place int) {
	for i := range e.planes {
		e.planes[i].read(func(levels []pixel.Image) {
			if len(levels) < in.desc.Levels {
				levels = newMipChain(levels[0])
			}
			for level, pixels := range levels {
				a.write(in, place*len(e.planes)+i, level, pixels, []image.Rectangle{{Max: pixels.Size}})
			}
		})
	}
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

// uploadChanges sends what was updated in a source and its maps to each of its places.
func (a *Atlas) uploadChanges(e *entry) {
	for i := range e.planes {
		source := e.planes[i].source.Value()
		if source != nil {
			texstate.Of(source).ReadChanges(e.planes[i].watch, func(pixels pixel.Image, areas []image.Rectangle) {
				a.uploadAreas(e, i, pixels, areas)
			})
		}
	}
}

func (a *Atlas) uploadAreas(e *entry, plane int, pixels pixel.Image, areas []image.Rectangle) {
	if !e.target { // whose other pixels are out of date
		areas = coalesce(areas)
	}
	if e.packed() {
		for _, area := range areas {
			a.writePacked(e, plane, pixels, area)
		}
	}
	if e.tile != nil {
		a.write(e.tile, plane, 0, pixels, areas)
	}
	if e.home != nil && e.home.texture != 0 {
		layer := e.place*len(e.planes) + plane
		a.write(e.home, layer, 0, pixels, areas)
		a.updateMipmaps(&e.planes[plane], e.home, layer, pixels, areas)
	}
}

// updateMipmaps makes and sends the part of each smaller level that some areas of level 0 reach.
func (a *Atlas) updateMipmaps(p *plane, in *array, layer int, pixels pixel.Image, areas []image.Rectangle) {
	if in.desc.Levels == 1 {
		return
	}
	// The levels take a third more memory, so only a source that changes keeps them.
	if p.mipmaps == nil {
		p.mipmaps = newMipChain(pixels)
	}
	p.mipmaps[0] = pixels
	for level := 1; level < len(p.mipmaps); level++ {
		from, to := p.mipmaps[level-1], p.mipmaps[level]
		for i, area := range areas {
			areas[i] = reach(area, from.Size, to.Size)
		}
		areas = coalesce(areas)
		for _, area := range areas {
			reduce(to, area, from)
		}
		a.write(in, layer, level, to, areas)
	}
	p.mipmaps[0] = pixel.Image{} // the source's to free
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
