//go:build !js

package main

import (
	"fmt"
	"time"

	"github.com/warren2d/warren/examples/benchmark/workloads"
)

type workloadResult struct {
	Error       string       `json:"error,omitempty"`
	Workload    string       `json:"workload"`
	N           int          `json:"n"`
	FullN       int          `json:"full_n"` // more than N on a driver too slow for it
	Frames      int          `json:"frames"`
	Frame       milliseconds `json:"frame_ms"`
	WorstFrame  milliseconds `json:"worst_frame_ms"`
	GPU         milliseconds `json:"gpu_ms,omitempty"`
	WorstGPU    milliseconds `json:"worst_gpu_ms,omitempty"`
	NoGPUTime   string       `json:"no_gpu_time,omitempty"` // why
	Record      milliseconds `json:"record_ms"`
	Driver      milliseconds `json:"driver_ms"`
	DrawCalls   int          `json:"draw_calls"`
	UploadBytes int          `json:"upload_bytes"`
}

// probeDivisor is how much smaller a workload's first try is.
const probeDivisor = 16

// divisorFor returns by how much a workload must shrink for its fewest frames to fit a budget, given the time
// of a frame at the size of the probe.
func divisorFor(probe milliseconds, budget time.Duration) int {
	divisor := 1
	for divisor < probeDivisor && (fillFrames+fewestFrames)*probe*probeDivisor/milliseconds(divisor) > toMilliseconds(budget) {
		divisor *= 2
	}
	return divisor
}

// workload times one at its own size, or on a driver too slow for that, at the largest that fits the budget.
func (t task) workload() error {
	w, known := workloads.Find(t.Name)
	if !known {
		return fmt.Errorf("there is no workload %q", t.Name)
	}
	if t.Quick {
		_, err := t.timeAt(quickCount, w.N, 0)
		return err
	}
	probe, err := t.timeAt(max(w.N/probeDivisor, 1), w.N, 0)
	if err != nil {
		return err
	}
	divisor := divisorFor(probe, t.Budget)
	if divisor < probeDivisor {
		_, err = t.timeAt(max(w.N/divisor, 1), w.N, t.left())
	}
	return err
}

// timeAt saves the result for one size, and returns the time of a frame.
func (t task) timeAt(n, fullN int, budget time.Duration) (milliseconds, error) {
	m := &meter{profiled: backends[t.Backend](), timeGPU: true}
	frames, err := t.run(m, trial{workload: t.Name, n: n, budget: budget})
	if err != nil {
		return 0, err
	}
	driven, last := m.frames[len(m.frames)-len(frames):], frames[len(frames)-1].stats
	result := workloadResult{
		Workload: t.Name, N: n, FullN: fullN, Frames: len(frames),
		Frame: median(frames, interval), WorstFrame: quantile(frames, 1, interval),
		Record: median(frames, recordTime), Driver: median(driven, callTime),
		DrawCalls: last.DrawCalls, UploadBytes: last.UploadBytes(),
	}
	switch {
	case m.timerErr != nil:
		result.NoGPUTime = m.timerErr.Error()
	case median(driven, gpuTime) <= 0:
		result.NoGPUTime = "the driver's timers stand still"
	default:
		result.GPU, result.WorstGPU = median(driven, gpuTime), quantile(driven, 1, gpuTime)
	}
	return max(result.Frame, result.GPU), save(t, result)
}
