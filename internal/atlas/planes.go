package atlas

import (
	"fmt"
	"math/bits"
	"weak"

	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

// A source's normal map and glow map lie at the same place as its own pixels, in the layers that follow.
// So they take no slot in a batch, and every frame that is cut from the source finds them.

// maxPlanes counts a source and its maps.
const maxPlanes = 3

// mapSets is the number of ways to have maps or not. Only sources that have the same share a texture.
const mapSets = 4

// planeCount returns that of a source with some maps.
func planeCount(maps gpulayout.Mode) int { return 1 + bits.OnesCount32(uint32(maps)) }

// plane is one layer's worth of an entry: the source, or one of its maps.
type plane struct {
	source  weak.Pointer[texture.Source]
	watch   *texstate.Watch
	mipmaps mipChain
}

// read lends the plane's levels, unless nothing can draw it any more.
func (p *plane) read(use func(levels []pixel.Image)) {
	source := p.source.Value()
	if source != nil {
		texstate.Of(source).Read(use)
	}
}

// planesOf appends a source and its maps to a list, and says which maps those are.
func planesOf(list []*texture.Source, source *texture.Source) (_ []*texture.Source, maps gpulayout.Mode) {
	list = append(list, source)
	for i, m := range [...]*texture.Source{source.NormalMap(), source.GlowMap()} {
		if m != nil && !m.Destroyed() {
			list = append(list, m)
			maps |= gpulayout.NormalMapped << i
		}
	}
	return list, maps
}

// watch gives a new entry its planes.
func (a *Atlas) watch(e *entry, source *texture.Source) {
	// Its own watch comes first, so that a map that another goroutine sets meanwhile is not missed.
	a.addPlane(e, source)
	planes, maps := planesOf(make([]*texture.Source, 0, maxPlanes), source)
	for _, m := range planes[1:] {
		a.addPlane(e, m)
	}
	e.maps = maps
	if maps&gpulayout.NormalMapped != 0 {
		a.NormalMaps++
	}
}

func (a *Atlas) addPlane(e *entry, source *texture.Source) {
	watch := texstate.Of(source).Watch(a.inbox)
	e.planes = append(e.planes, plane{source: weak.Make(source), watch: watch})
	a.byWatch[watch] = e
}

func (a *Atlas) unwatch(e *entry) {
	for _, p := range e.planes {
		source := p.source.Value()
		if source != nil {
			texstate.Of(source).Unwatch(p.watch)
		}
		delete(a.byWatch, p.watch)
	}
	if e.maps&gpulayout.NormalMapped != 0 {
		a.NormalMaps--
	}
}

// hasPlanesOf reports whether the entry's maps are still its source's.
func (e *entry) hasPlanesOf(source *texture.Source) bool {
	planes, maps := planesOf(make([]*texture.Source, 0, maxPlanes), source)
	if maps != e.maps {
		return false
	}
	for i, p := range planes {
		if p != e.planes[i].source.Value() {
			return false
		}
	}
	return true
}

func mappedTargetError(source *texture.Source) error {
	return fmt.Errorf("texture %v cannot both be drawn into and have a normal or glow map", source)
}
