package assets

import (
	"context"
	"errors"
	"io/fs"
	"sync"
	"sync/atomic"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/texture"
)

// key identifies an asset.
type key struct {
	name string
	variant
}

// variant tells apart the assets made from one file.
type variant struct {
	format  *format
	options texture.Options
	maps    bool
	part    string // of the file, in the format's own terms; "" for all of it
}

// entry is an asset, loaded or loading. The cache's mutex guards its fields.
type entry struct {
	key
	done   chan struct{} // closed when loading ends
	value  any           // the T of its Format
	err    error
	loaded bool

	files    map[string]stamp // what it read
	needs    map[key]bool     // the assets that it uses
	users    int              // the assets that use it
	wanted   bool             // the game asked for it by name
	waitsFor *entry
}

type cache struct {
	fsys    fs.FS
	folders folderIndex
	choice  atomic.Pointer[choice] // nil until SetFormats

	mu       sync.Mutex
	byName   map[string]map[variant]*entry
	kinds    map[string]Kind // of the files that were preloaded, so that doing it again reads nothing
	loading  int
	removals int
	watcher  watcher

	// A reload fills a cache of its own, which borrows the assets that did not change.
	borrowed map[key]*entry
	touched  map[string]stamp
}

func newCache(fsys fs.FS) *cache {
	return &cache{fsys: fsys, byName: map[string]map[variant]*entry{}, kinds: map[string]Kind{}}
}

func (c *cache) find(k key) *entry { return c.byName[k.name][k.variant] }

func (c *cache) insert(e *entry) {
	if c.byName[e.name] == nil {
		c.byName[e.name] = map[variant]*entry{}
	}
	c.byName[e.name][e.variant] = e
}

// disposal says what becomes of an asset that leaves the cache.
type disposal bool

const (
	free disposal = true  // its textures are destroyed
	drop disposal = false // it is left to the garbage collector
)

func (c *cache) remove(e *entry, how disposal) {
	delete(c.byName[e.name], e.variant)
	if len(c.byName[e.name]) == 0 {
		delete(c.byName, e.name)
	}
	c.release(e.needs, how)
}

func (c *cache) release(needs map[key]bool, how disposal) {
	for k := range needs {
		e := c.find(k)
		if e != nil {
			e.users--
			c.collect(e, how)
		}
	}
}

// collect removes e if nothing holds it any more.
func (c *cache) collect(e *entry, how disposal) {
	if e.loaded && !e.wanted && e.users == 0 {
		e.loaded = false
		if how == free {
			e.format.release(e.value)
		}
		c.removals++
		c.remove(e, how)
	}
}

// get returns the asset, loading it on this goroutine unless another one is at it already.
func (l *Loader) get(k key) (any, error) {
	c := l.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	for {
		if err := l.ctx.Err(); err != nil {
			return nil, doc.In(k.name, err)
		}
		if borrowed, ok := c.borrowed[k]; ok {
			l.parent.needs[k] = true
			return borrowed.value, nil
		}
		e := c.find(k)
		switch {
		case e == nil:
			e = l.load(k)
		case e.loaded:
		case l.parent.isAwaitedBy(e):
			return nil, doc.In(k.name, errors.New("the file refers back to itself"))
		default:
			l.unlocked(e, func() {
				select {
				case <-e.done:
				case <-l.ctx.Done():
				}
			})
			if e.err == nil || errors.Is(e.err, context.Canceled) || errors.Is(e.err, context.DeadlineExceeded) {
				continue // it may have been unloaded since, or cancelled by someone else
			}
		}
		if e.err != nil {
			return nil, e.err
		}
		if l.parent == nil {
			e.wanted = true
		} else if !l.parent.needs[k] {
			l.parent.needs[k] = true
			e.users++
		}
		return e.value, nil
	}
}

// isAwaitedBy reports whether other cannot finish loading before e does.
func (e *entry) isAwaitedBy(other *entry) bool {
	for ; other != nil; other = other.waitsFor {
		if other == e {
			return true
		}
	}
	return false
}

// unlocked runs work, which ends when e is loaded, without the mutex.
func (l *Loader) unlocked(e *entry, work func()) {
	if l.parent != nil {
		l.parent.waitsFor = e
		defer func() { l.parent.waitsFor = nil }()
	}
	l.cache.mu.Unlock()
	defer l.cache.mu.Lock()
	work()
}

var errPanicked = errors.New("loading panicked")

func (l *Loader) load(k key) *entry {
	c := l.cache
	e := &entry{key: k, done: make(chan struct{}), files: map[string]stamp{}, needs: map[key]bool{}}
	c.insert(e)
	c.loading++
	var value any
	err := errPanicked
	defer func() {
		c.loading--
		e.value, e.err, e.loaded = value, doc.In(k.name, err), err == nil
		if err != nil {
			c.remove(e, free)
		}
		close(e.done)
	}()
	inner := &Loader{cache: c, options: k.options, maps: k.maps, ctx: l.ctx, parent: e, first: l.first}
	l.unlocked(e, func() { value, err = k.format.load(inner, k.name) })
	return e
}
