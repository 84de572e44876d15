package record

import (
	"cmp"
	"slices"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/jobs"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/residency"
)

// Config is the part of a renderer's options that recording needs.
type Config struct {
	Workers, MaxTextures   int
	NoCulling, RoundPixels bool
}

// Stage records the groups of a frame on its workers.
type Stage struct {
	config  Config
	gpu     *residency.Manager
	jobs    *jobs.System
	workers []worker
	byCost  []*Recorder
	frame   uint64
}

// worker is the scratch memory of one.
type worker struct {
	walker walker
	call   packing.Call
	_      [64]byte // keeps workers off each other's cache lines
}

// NewStage starts the workers.
func NewStage(gpu *residency.Manager, config Config) *Stage {
	return &Stage{config: config, gpu: gpu, jobs: jobs.New(config.Workers), workers: make([]worker, config.Workers)}
}

// Worker returns the worker that the goroutine which renders is.
func (s *Stage) Worker() *jobs.Worker { return s.jobs.Root() }

// TakeJobs returns how many jobs the workers were offered since it was last called.
func (s *Stage) TakeJobs() int { return s.jobs.TakePieces() }

// Close stops the workers.
func (s *Stage) Close() { s.jobs.Close() }

// Record packs and builds groups, given in scene order, each as a job. Between the two halves serial
// pipes run and textures are placed, on this goroutine and in that order, so the result does not
// depend on the number of workers. The device must have given back the bytes that it was lent.
// It returns the number of nodes that it visited.
func (s *Stage) Record(recorders []*Recorder) (visited int) {
	s.frame++
	s.runJobs(recorders, (*packJob)(s), func(g *graph.Group) bool { return g.Pending })
	for _, r := range recorders {
		r.packSerial(s.jobs.Root())
	}
	s.gpu.Atlas.Refresh() // a pipe may have drawn into a source, as text does with new glyphs
	s.gpu.Atlas.PlaceAll(func() {
		for _, r := range recorders {
			r.resolve(s.jobs.Root())
		}
	})
	s.runJobs(recorders, (*buildJob)(s), func(g *graph.Group) bool { return g.Reordered })
	for _, r := range recorders {
		visited += r.group.Visited
		r.group.Visited = 0
	}
	return visited
}

// Upload queues what changed in the groups' records and indices, and returns the first that did not fit.
func (s *Stage) Upload(recorders []*Recorder) (err error) {
	for _, r := range recorders {
		err = cmp.Or(err, r.Pipe.Upload(s.gpu))
		for d := range r.shownDrawings {
			err = cmp.Or(err, d.Pipe.Upload(s.gpu))
		}
	}
	return err
}

type (
	packJob  Stage
	buildJob Stage
)

func (s *packJob) Run(w *jobs.Worker, first, end int) {
	for _, r := range s.byCost[first:end] {
		r.pack(w)
	}
}

func (s *buildJob) Run(w *jobs.Worker, first, end int) {
	for _, r := range s.byCost[first:end] {
		r.build(w)
	}
}

// runJobs runs a job for each recorder, the costliest first. A frame with little work runs inline.
func (s *Stage) runJobs(recorders []*Recorder, job jobs.Task, busy func(*graph.Group) bool) {
	root, total := s.jobs.Root(), 0
	for _, r := range recorders {
		r.cost = 0
		if root.Count() > 1 && len(recorders) > 1 && busy(r.group) {
			r.cost = r.group.Shown.Count() + contentCost*r.contents.slots.CountShared(r.group.Shown)
		}
		total += r.cost
	}
	s.byCost = append(s.byCost[:0], recorders...)
	size := grain(len(s.byCost), total, root)
	if size < len(s.byCost) {
		slices.SortFunc(s.byCost, func(a, b *Recorder) int { return b.cost - a.cost })
		if s.byCost[0].cost*size > total/4 {
			size = 1 // the first range would be most of the work
		}
	}
	root.For(len(s.byCost), size, job)
	clear(s.byCost)
}

// Costs, in the time that it takes to pack a sprite.
const (
	contentCost   = 16   // calling a pipe
	parallelAbove = 8192 // waking a worker
)

// grain cuts n things, which hold so many sprites' worth of work, into a few ranges for each worker.
func grain(n, sprites int, w *jobs.Worker) int {
	if sprites < parallelAbove {
		return max(n, 1)
	}
	return max(n/min(8*w.Count(), sprites/1024), 1)
}
