//go:build !js

package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/examples/benchmark/workloads"
	"github.com/warren2d/warren/scene"
)

const (
	// fillFrames fill the queues between the game and the GPU. After them a frame takes what its slowest part does.
	fillFrames = 4
	// The frames that are timed: as many as the budget allows, within these.
	fewestFrames, mostFrames = 3, 60
	// quickCount is a workload's size in a quick run.
	quickCount = 20
)

// gameFrame is a frame as the game's goroutine saw it.
type gameFrame struct {
	interval time.Duration // since the last, with no vsync
	stats    warren.Stats
}

// player plays a scene, frame after frame.
type player struct {
	renderer *warren.Renderer
	stage    *scene.Container
	step     func(t int)
	frame    int
}

// play plays between fewest and most frames, as a budget allows.
func (p *player) play(fewest, most int, budget time.Duration) ([]gameFrame, error) {
	frames := make([]gameFrame, 0, most)
	began := time.Now()
	last := began
	for len(frames) < fewest || len(frames) < most && last.Sub(began) < budget {
		scene.Advance(p.stage, 1.0/60)
		p.step(p.frame)
		if err := p.renderer.Render(p.stage); err != nil {
			return nil, err
		}
		p.frame++
		now := time.Now()
		frames, last = append(frames, gameFrame{now.Sub(last), p.renderer.Stats()}), now
	}
	return frames, nil
}

// trial is one run of a workload.
type trial struct {
	workload string
	n        int // 0 for the workload's own number
	options  warren.Options
	budget   time.Duration
}

// run plays the trial on an adaptor, closes that, and returns the timed frames. They are the last that it played.
func (t task) run(a adaptor.Adaptor, trial trial) (frames []gameFrame, err error) {
	deadline := time.Now().Add(trial.budget)
	w, known := workloads.Find(trial.workload)
	if !known {
		return nil, fmt.Errorf("there is no workload %q", trial.workload)
	}
	var n int
	switch {
	case trial.n > 0:
		n = trial.n
	case t.Quick:
		n = quickCount
	default:
		n = w.N
	}
	trial.options.Width, trial.options.Height = workloads.Width, workloads.Height
	p := player{stage: scene.NewContainer()}
	p.renderer, err = warren.NewRenderer(a, trial.options)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, p.renderer.Close()) }()
	p.step, err = w.Build(p.stage, workloads.Options{N: n, Size: workloads.DefaultSize})
	if err != nil {
		return nil, err
	}
	runtime.GC() // of what building left
	if t.Quick {
		deadline = time.Now()
	}
	if _, err := p.play(fillFrames, w.Warmup, time.Until(deadline)/3); err != nil {
		return nil, err
	}
	return p.play(fewestFrames, mostFrames, time.Until(deadline))
}

// milliseconds is a time in a report.
type milliseconds float64

func toMilliseconds(d time.Duration) milliseconds {
	return milliseconds(math.Round(d.Seconds()*1e6) / 1e3)
}

// quantile returns that of one figure of some frames. 1 gives the greatest.
func quantile[F any](frames []F, q float64, figure func(F) time.Duration) milliseconds {
	times := make([]time.Duration, len(frames))
	for i, frame := range frames {
		times[i] = figure(frame)
	}
	slices.Sort(times)
	return toMilliseconds(times[min(int(q*float64(len(times))), len(times)-1)])
}

func median[F any](frames []F, figure func(F) time.Duration) milliseconds {
	return quantile(frames, 0.5, figure)
}

func interval(f gameFrame) time.Duration     { return f.interval }
func recordTime(f gameFrame) time.Duration   { return f.stats.RecordTime }
func uploadTime(f driverFrame) time.Duration { return f.uploads }
func callTime(f driverFrame) time.Duration   { return f.calls }
func gpuTime(f driverFrame) time.Duration    { return f.gpu }
