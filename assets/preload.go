package assets

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// Batch is a set of files loading in the background. Its methods may be called from any goroutine.
type Batch struct {
	total    int
	finished atomic.Int64
	done     chan struct{}
	err      error
}

// Preload starts to load files of any kind into the cache, in parallel, and returns at once.
// Asking for one of them meanwhile waits for just that one. Once ctx ends no more files are
// read, and those that have loaded stay cached.
func (l *Loader) Preload(ctx context.Context, names ...string) *Batch {
	const minWorkers = 6 // loading waits for disks and networks as well as for cores
	b := &Batch{total: len(names), done: make(chan struct{})}
	view, names := &Loader{cache: l.cache, options: l.options, maps: l.maps, ctx: ctx}, slices.Clone(names)
	errs := make([]error, len(names))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(len(names), max(minWorkers, runtime.GOMAXPROCS(0))) {
		workers.Go(func() {
			for i := next.Add(1) - 1; i < int64(len(names)); i = next.Add(1) - 1 {
				err := view.loadAnyKind(names[i])
				if err != nil && errors.Is(err, ctx.Err()) {
					return
				}
				errs[i] = err
				b.finished.Add(1)
			}
		})
	}
	go func() {
		workers.Wait()
		if b.finished.Load() < int64(b.total) {
			errs = append(errs, fmt.Errorf("assets: preloading stopped: %w", ctx.Err()))
		}
		b.err = errors.Join(errs...)
		close(b.done)
	}()
	return b
}

func (l *Loader) loadAnyKind(name string) (err error) {
	l = l.readingOnce()
	c := l.cache
	c.mu.Lock()
	kind, known := c.kinds[name]
	c.mu.Unlock()
	l.first.spent = known
	if !known {
		kind, err = l.identifyOnce(name)
		if err != nil {
			return err
		}
	}
	f, err := formatOf(kind, name)
	if err != nil {
		return err
	}
	if _, err := f.get(l, name, ""); err != nil {
		return err
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.kinds[name] = kind
	return nil
}

// Progress returns the share of the files that have loaded or failed, from 0 to 1.
func (b *Batch) Progress() float32 {
	if b.total == 0 {
		return 1
	}
	return float32(b.finished.Load()) / float32(b.total)
}

// Done reports whether the batch has ended, so that Wait will not block.
func (b *Batch) Done() bool {
	select {
	case <-b.done:
		return true
	default:
		return false
	}
}

// Wait blocks until the batch has ended, and returns the errors of all the files that failed,
// and the context's if that cut it short.
func (b *Batch) Wait() error {
	<-b.done
	return b.err
}
