// Package assets loads textures, sprite sheets and animations from any fs.FS, and caches them.
//
// It reads PNG, and the sheets of TexturePacker, Phaser, free-tex-packer, Aseprite, Starling,
// libGDX and Spine. So that a game links only what it uses, every heavier format is a package
// that works through the same Loader: jpeg, webp, gif, compressed, aseprite, svg, font, bmfont, tiled
// and ldtk, all under this one.
package assets

import (
	"context"
	"io/fs"
	"path"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/texture"
)

// The limits on one file. Each is checked before the memory is taken.
const (
	MaxFileSize = 1 << 28           // bytes
	MaxPixels   = picture.MaxPixels // over all frames; a side is limited to texture.MaxSize
	MaxNesting  = doc.MaxDepth      // levels of JSON or XML
	MaxValues   = doc.MaxNodes      // values, attributes and elements; lists of numbers count as one
	MaxPacks    = 1 << 10           // files linked into one sheet
	MaxSteps    = 1 << 22           // frames over all the animations of a sheet
)

// Error is a fault in a file. File names it, and Line and Column, which count from 1, give the
// place in a text file. Err is the cause, such as fs.ErrNotExist or a fault in another file.
type Error = doc.Error

// Loader loads each file once and hands out the same value from then on. Failures are not
// cached. Its methods may be called from any goroutine, except where they say otherwise.
type Loader struct {
	cache   *cache
	options texture.Options
	maps    bool // see WithMaps
	ctx     context.Context
	parent  *entry // the asset being loaded, when a Format was given this Loader
	first   *firstRead
}

// New returns a loader of the files in fsys. Names are slash-separated and relative to its root.
func New(fsys fs.FS) *Loader {
	if fsys == nil {
		panic("assets: New was given a nil fs.FS")
	}
	return &Loader{cache: newCache(fsys), ctx: context.Background()}
}

// With returns a loader that shares l's cache and makes its textures with the given options. One
// file with equal options is one source. Where an option is zero, a file may fill it in.
func (l *Loader) With(options texture.Options) *Loader {
	view := *l
	view.options = options
	return &view
}

// Options returns what With was given.
func (l *Loader) Options() texture.Options { return l.options }

// Unload forgets the named files, whatever options they were loaded with, and destroys their
// textures. An image that another loaded asset uses lasts until that asset is unloaded too, and
// one that the game asked for by name lasts until it is unloaded by name. A name that is not
// loaded, or is still loading, is ignored.
func (l *Loader) Unload(names ...string) {
	c := l.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, name := range names {
		name = path.Clean(name)
		delete(c.kinds, name)
		for _, e := range c.byName[name] {
			if e.loaded {
				e.wanted = false
				c.collect(e, free)
			}
		}
	}
}
