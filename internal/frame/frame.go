// Package frame orders the stages of a frame, and does nothing else. Start reading at Draw.
package frame

import (
	"cmp"
	"time"

	"github.com/warren2d/warren/internal/device"
	"github.com/warren2d/warren/internal/execute"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/record"
	"github.com/warren2d/warren/internal/residency"
	"github.com/warren2d/warren/internal/visibility"
	"github.com/warren2d/warren/texture"
)

// Config is the part of a renderer's options that the stages need.
type Config struct {
	Workers, MaxTextures            int
	NoAtlas, NoCulling, RoundPixels bool
	IdleTime                        time.Duration
}

// Stages are those of one renderer. They are used on the goroutine that renders.
type Stages struct {
	GPU      *residency.Manager
	Encoder  *passes.Encoder
	Executor *execute.Executor
	Cost     Cost

	finder   *visibility.Finder
	recorder *record.Stage
}

// Cost adds up what the stages have taken since it was last reset.
type Cost struct {
	Prepare, Record, Upload, Execute time.Duration
	Nodes, Groups                    int // visited
	Jobs                             int
}

// New starts the workers.
func New(d *device.Device, c Config) *Stages {
	s := &Stages{GPU: residency.New(d, !c.NoAtlas, c.IdleTime)}
	s.GPU.Atlas.Slots = c.MaxTextures
	s.recorder = record.NewStage(s.GPU, record.Config{Workers: c.Workers, MaxTextures: c.MaxTextures, NoCulling: c.NoCulling, RoundPixels: c.RoundPixels})
	s.finder = visibility.NewFinder(s.GPU, s.recorder, c.NoCulling)
	s.Encoder = passes.NewEncoder(s.GPU)
	s.Executor = execute.New(s.GPU, s.Encoder, execute.Config{MaxTextures: c.MaxTextures})
	return s
}

// Draw queues the commands that draw a tree into a target. If part of it had to be left out, the
// rest is drawn and the error says what. The caller submits the queue to the driver's thread.
func (s *Stages) Draw(request visibility.Request) error {
	clock := stopwatch{time.Now()}

	// Prepare: take in what the setters marked, sort, cull, and find the render groups in view.
	plan, prepareErr := s.finder.Find(request)
	s.Cost.Groups += len(plan.Groups)
	s.Cost.Prepare += clock.lap()

	// The driver may still be reading the last frame's records, which are about to change.
	s.GPU.Device.Reclaim()
	clock.lap()

	// Record, on the workers: pack what changed, then for each group's BatcherPipe run BuildStart,
	// AddToBatch over the spans that changed, BuildEnd and Break.
	s.Cost.Nodes += s.recorder.Record(plan.Recorders)
	s.Cost.Jobs += s.recorder.TakeJobs()
	s.Cost.Record += clock.lap()

	// Upload: queue the records and indices that changed.
	uploadErr := s.recorder.Upload(plan.Recorders)
	s.Cost.Upload += clock.lap()

	// Execute: run the instruction sets into passes, and queue those that reach the target.
	drawn, executeErr := s.Executor.Execute(plan)
	plan.Finish(drawn)
	s.Cost.Execute += clock.lap()

	return cmp.Or(executeErr, prepareErr, uploadErr, s.GPU.TakeError())
}

// Detour has the searches of later drawings take one, or with nil none.
func (s *Stages) Detour(d visibility.Detour) { s.finder.Detour = d }

// Collect frees what has fallen idle, on the GPU and in the stages. It follows each frame.
func (s *Stages) Collect() {
	if s.GPU.Collect() {
		s.finder.Trim()
		s.Encoder.Trim()
	}
}

// Recover follows a driver failure, and returns the game's targets that lost their contents.
func (s *Stages) Recover(deviceLost bool) []*texture.Source {
	s.Encoder.Recover()
	return s.GPU.Recover(deviceLost)
}

// Close stops the workers. GPU memory goes with the device.
func (s *Stages) Close() { s.recorder.Close() }

type stopwatch struct{ last time.Time }

// lap returns the time since the last lap.
func (w *stopwatch) lap() time.Duration {
	now := time.Now()
	elapsed := now.Sub(w.last)
	w.last = now
	return elapsed
}
