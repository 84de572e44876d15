//go:build !js

package main

type workloadResult struct {
	Error       string       `json:"error,omitempty"`
	Workload    string       `json:"workload"`
	N           int          `json:"n"`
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

func (t task) workload() error {
	m := &meter{profiled: backends[t.Backend](), timeGPU: true}
	n, frames, err := t.run(m, trial{workload: t.Name, budget: t.left()})
	if err != nil {
		return err
	}
	driven, last := m.frames[len(m.frames)-len(frames):], frames[len(frames)-1].stats
	result := workloadResult{
		Workload: t.Name, N: n, Frames: len(frames),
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
	return save(t, result)
}
