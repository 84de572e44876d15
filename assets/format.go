package assets

import (
	"sync"

	"github.com/warren2d/warren/texture"
)

// Format says how to make a T from a file. The packages under this one are built on it, and so
// can be a game's own formats, which then share the cache, Unload and Reload.
type Format[T any] struct {
	// Kind, if set, makes Preload and Inspect use this format for files of that kind.
	Kind Kind
	// Load makes the asset. What it reads and loads through l, on this goroutine, is watched by
	// Reload and released by Unload. It must not keep l.
	Load func(l *Loader, name string) (T, error)
	// Inspect describes the file without loading its images. It is needed only with Kind.
	Inspect func(l *Loader, name string) (Info, error)
	// Replace updates old in place after a change. If it is nil, Reload swaps the cached value
	// instead, and the game loads the file again. It must not call the Loader.
	Replace func(old, fresh T)
	// Release frees what the asset made itself. It may be nil, and must not call the Loader.
	Release func(T)
	// NoTextures says that the asset is the same whatever the texture options.
	NoTextures bool
}

// format is a Format without its type, for the cache.
type format struct {
	load    func(*Loader, string) (any, error)
	inspect func(*Loader, string) (Info, error)
	replace func(old, fresh any) (kept any)
	release func(any)
	get     func(l *Loader, name, part string) (any, error)
}

var formats sync.Map // from Kind to *format

// Register returns the function that loads a format through a Loader's cache. Call it once for
// each format, to initialise a package-level variable.
func Register[T any](f Format[T]) func(l *Loader, name string) (T, error) {
	get := register(f)
	return func(l *Loader, name string) (T, error) { return get(l, name, "") }
}

// register is Register for a format that can load a part of a file, which Load finds in l.parent.
func register[T any](f Format[T]) func(l *Loader, name, part string) (T, error) {
	if f.Load == nil || f.Kind != "" && f.Inspect == nil {
		panic("assets: a Format needs Load, and with a Kind it needs Inspect")
	}
	untyped := &format{
		load:    func(l *Loader, name string) (any, error) { return f.Load(l, name) },
		inspect: f.Inspect,
		replace: func(old, fresh any) any {
			if f.Replace == nil {
				return fresh
			}
			f.Replace(old.(T), fresh.(T))
			return old
		},
		release: func(value any) {
			if f.Release != nil {
				f.Release(value.(T))
			}
		},
	}
	untyped.get = func(l *Loader, name, part string) (any, error) {
		name, err := cleanName(name)
		if err != nil {
			return nil, err
		}
		k := key{name, variant{untyped, l.options, l.maps, part}}
		if f.NoTextures {
			k.options, k.maps = texture.Options{}, false
		} else if f.Kind == KindImage || f.Kind == KindAnimation {
			k.options = imageOptions(k.options, name)
		}
		return l.get(k)
	}
	if f.Kind != "" {
		formats.Store(f.Kind, untyped)
	}
	return func(l *Loader, name, part string) (T, error) {
		value, err := untyped.get(l, name, part)
		typed, _ := value.(T)
		return typed, err
	}
}
