// Package jobs runs a frame's work on persistent workers, after Filament's job system: jobs form
// a tree, whoever waits for a job works meanwhile, and idle workers take from busy ones.
package jobs

import (
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Task is work that can be cut into contiguous ranges. Hot callers implement it on a long-lived
// pointer, so that starting a job allocates nothing.
type Task interface {
	Run(w *Worker, first, end int)
}

// Panic carries a job's panic, with the stack that raised it, to the goroutine that waits.
type Panic struct {
	Value any
	Stack []byte
}

func (p *Panic) Error() string { return fmt.Sprintf("%v\n\nin a recording job:\n%s", p.Value, p.Stack) }

// Unwrap returns the value that the job panicked with, if that is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// job is a parallel-for in progress. Workers claim its pieces in ascending order.
type job struct {
	task       Task
	end, grain int
	next       int          // guarded by System.mu
	unfinished atomic.Int64 // pieces
	failure    atomic.Pointer[Panic]
}

// System is a set of workers. One goroutine at a time drives it, through Root.
type System struct {
	workers []Worker
	stopped sync.WaitGroup
	offered atomic.Int32 // len(open), for looking without the lock

	mu     sync.Mutex
	wake   sync.Cond
	open   []*job // those with unclaimed pieces, parents before children
	closed bool
	pieces int // offered since TakePieces
}

// Worker is the identity of a goroutine that runs jobs.
type Worker struct {
	Index  int // from 0, which is the goroutine that drives the system
	system *System
	spare  []*job
}

// New starts count-1 goroutines; the caller is the other worker. They sleep until there is work.
func New(count int) *System {
	s := &System{workers: make([]Worker, max(count, 1))}
	s.wake.L = &s.mu
	for i := range s.workers {
		s.workers[i] = Worker{Index: i, system: s}
		if i > 0 {
			s.stopped.Go(s.workers[i].serve)
		}
	}
	return s
}

// Close stops the workers.
func (s *System) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.wake.Broadcast()
	s.stopped.Wait()
}

// TakePieces returns how many pieces of work were offered to the workers since it was last called. No
// job may be running.
func (s *System) TakePieces() int {
	pieces := s.pieces
	s.pieces = 0
	return pieces
}

// Root returns the driving goroutine's worker.
func (s *System) Root() *Worker { return &s.workers[0] }

// Count returns the number of workers in w's system.
func (w *Worker) Count() int { return len(w.system.workers) }

// For runs task over 0..n in pieces of grain, lowest first, as children of the job that w is
// running. It works on them too, and returns when all are done. If one panics, For panics with a
// *Panic once the rest have finished. A single piece, or a single worker, runs inline.
func (w *Worker) For(n, grain int, task Task) {
	s := w.system
	if n <= grain || len(s.workers) == 1 {
		if n > 0 {
			task.Run(w, 0, n)
		}
		return
	}
	if len(w.spare) == 0 {
		w.spare = append(w.spare, new(job))
	}
	j := w.spare[len(w.spare)-1]
	w.spare = w.spare[:len(w.spare)-1]
	j.task, j.end, j.grain, j.next = task, n, grain, 0
	j.unfinished.Store(int64((n + grain - 1) / grain))

	s.mu.Lock()
	s.open = append(s.open, j)
	s.offered.Add(1)
	s.pieces += (n + grain - 1) / grain
	s.mu.Unlock()
	s.wake.Broadcast()

	for j.unfinished.Load() > 0 {
		if !w.runPiece(j) {
			w.idle(j)
		}
	}
	j.task = nil
	w.spare = append(w.spare, j)
	failure := j.failure.Swap(nil)
	if failure != nil {
		panic(failure)
	}
}

func (w *Worker) serve() {
	for w.runPiece(nil) || w.idle(nil) {
	}
}

// spins is how often a worker looks for work before it sleeps, about 20 µs in all. A frame's
// stages follow one another faster than a sleeping thread wakes.
const spins = 200

// idle returns once there may be work, or awaited is finished. It reports false after Close.
func (w *Worker) idle(awaited *job) bool {
	s := w.system
	ready := func() bool { return s.offered.Load() > 0 || awaited != nil && awaited.unfinished.Load() == 0 }
	for range spins {
		if ready() {
			return true
		}
		runtime.Gosched()
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for !ready() && !s.closed {
		s.wake.Wait()
	}
	return !s.closed
}

// runPiece runs one piece of own if it has any left, or else of the oldest open job, which has the
// largest pieces. It reports whether there was one.
func (w *Worker) runPiece(own *job) bool {
	s := w.system
	s.mu.Lock()
	j := own
	if own == nil || own.next >= own.end {
		if len(s.open) == 0 {
			s.mu.Unlock()
			return false
		}
		j = s.open[0]
	}
	first := j.next
	j.next += j.grain
	if j.next >= j.end {
		s.withdraw(j)
	}
	s.mu.Unlock()
	defer w.finishPiece(j)
	j.task.Run(w, first, min(first+j.grain, j.end))
	return true
}

func (s *System) withdraw(j *job) {
	for i, open := range s.open {
		if open == j {
			s.open = append(s.open[:i], s.open[i+1:]...)
			s.offered.Add(-1)
			return
		}
	}
}

func (w *Worker) finishPiece(j *job) {
	if value := recover(); value != nil {
		failure, ok := value.(*Panic)
		if !ok {
			failure = &Panic{value, debug.Stack()}
		}
		j.failure.CompareAndSwap(nil, failure)
	}
	if j.unfinished.Add(-1) == 0 {
		// Taking the lock keeps the wake-up from falling between a waiter's check and its sleep.
		w.system.mu.Lock()
		w.system.wake.Broadcast()
		w.system.mu.Unlock()
	}
}
