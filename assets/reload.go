package assets

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"time"
)

const scanInterval = 250 * time.Millisecond

// stamp tells one version of a file from the next. It is zero for a file that is missing.
type stamp struct{ size, modified int64 }

func stampOf(info fs.FileInfo, err error) stamp {
	if err != nil {
		return stamp{}
	}
	return stamp{info.Size(), info.ModTime().UnixNano()}
}

type watcher struct {
	busy     bool // a scan is running, or its update is waiting to be applied
	nextScan time.Time
	ready    *update
}

// update is the outcome of a scan: the changed assets, loaded again into a cache of their own.
type update struct {
	fresh    *cache
	stale    map[key]bool
	failures map[key]error
	stamps   map[string]stamp
	removals int
}

// Reload keeps the loaded assets in step with their files, for use during development. Call it
// every frame, on the goroutine that owns the scene and not during Render. Files are checked and
// loaded in the background, four times a second at most, so the call itself is cheap.
//
// Textures, sheets and animations change in place, wherever they are shown. Reload returns the
// sorted names of what changed, so that the game can rebuild what it made from them. A file that
// no longer loads gives its error once, and the old asset stays until the file changes again.
func (l *Loader) Reload() (changed []string, err error) {
	c := l.cache
	c.mu.Lock()
	defer c.mu.Unlock()
	w := &c.watcher
	// A load in progress may be reading the very textures that would be replaced.
	if w.ready != nil && c.loading == 0 {
		changed, err = c.apply(w.ready)
		*w = watcher{nextScan: time.Now().Add(scanInterval)}
	}
	if !w.busy && !time.Now().Before(w.nextScan) {
		w.busy = true
		go func() {
			u := c.scan()
			c.mu.Lock()
			defer c.mu.Unlock()
			w.ready = u
		}()
	}
	return changed, err
}

func (c *cache) scan() *update {
	u := &update{fresh: newCache(c.fsys), stale: map[key]bool{}, failures: map[key]error{}, stamps: map[string]stamp{}}
	u.fresh.choice.Store(c.choice.Load())
	loaded := map[key]*entry{} // only apply changes a loaded entry's value, files and needs
	c.mu.Lock()
	u.removals = c.removals
	for _, variants := range c.byName {
		for _, e := range variants {
			if e.loaded {
				loaded[e.key] = e
			}
		}
	}
	c.mu.Unlock()

	judged := map[key]bool{}
	var isStale func(e *entry) bool
	isStale = func(e *entry) bool {
		if e == nil || judged[e.key] {
			return e != nil && u.stale[e.key]
		}
		judged[e.key] = true
		stale := false
		for name, was := range e.files {
			if _, ok := u.stamps[name]; !ok {
				u.stamps[name] = stampOf(fs.Stat(c.fsys, name))
			}
			stale = stale || u.stamps[name] != was
		}
		for k := range e.needs {
			stale = isStale(loaded[k]) || stale
		}
		if stale {
			u.stale[e.key] = true
		}
		return stale
	}
	u.fresh.borrowed, u.fresh.touched = map[key]*entry{}, map[string]stamp{}
	for k, e := range loaded {
		if !isStale(e) {
			u.fresh.borrowed[k] = e
		}
	}
	l := &Loader{cache: u.fresh, ctx: context.Background()}
	for k := range u.stale {
		if _, err := l.get(k); err != nil {
			u.failures[k] = err
		}
	}
	return u
}

// apply moves an update into the cache, whose mutex is held.
func (c *cache) apply(u *update) (changed []string, err error) {
	if u.removals != c.removals {
		return nil, nil // it may use what was unloaded since; the next scan does it again
	}
	var errs []error
	for k, err := range u.failures {
		// Try again when any file changes that the attempt looked at, even a missing one.
		files := c.find(k).files
		for name := range files {
			files[name] = u.stamps[name]
		}
		maps.Copy(files, u.fresh.touched)
		errs = append(errs, err)
	}
	var added []*entry
	var gained, lost []map[key]bool
	for _, variants := range u.fresh.byName {
		for _, fresh := range variants {
			old := c.find(fresh.key)
			switch {
			case old == nil:
				fresh.users, fresh.wanted = 0, false
				c.insert(fresh)
				added, gained = append(added, fresh), append(gained, fresh.needs)
			case u.stale[fresh.key]:
				gained, lost = append(gained, fresh.needs), append(lost, old.needs)
				old.value, old.files, old.needs = old.format.replace(old.value, fresh.value), fresh.files, fresh.needs
				changed = append(changed, old.name)
			}
		}
	}
	for _, needs := range gained {
		for k := range needs {
			c.find(k).users++
		}
	}
	// What is no longer needed is dropped but not destroyed: frames that the new file lacks may
	// still be on screen.
	for _, needs := range lost {
		c.release(needs, drop)
	}
	for _, e := range added {
		c.collect(e, drop)
	}
	slices.Sort(changed)
	return slices.Compact(changed), errors.Join(errs...)
}
