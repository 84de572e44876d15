package main

import (
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
)

// meter times frames from the same point of one to that of the next, and allocates nothing meanwhile.
type meter struct {
	result
	warmup                int
	profile               string
	frame, record, driver []time.Duration
	last                  time.Time

	// As they were when the first timed frame began.
	memory runtime.MemStats
	cpu    time.Duration
}

func newMeter(warmup, frames int, profile string) *meter {
	times := func() []time.Duration { return make([]time.Duration, 0, frames) }
	return &meter{warmup: warmup, profile: profile, frame: times(), record: times(), driver: times()}
}

func (m *meter) endFrame(a *app.App) (err error) {
	now, stats := time.Now(), a.Renderer.Stats()
	switch frame := a.Frame(); {
	case frame == 1:
		runtime.GC() // of what building the scene left
	case frame == m.warmup:
		runtime.ReadMemStats(&m.memory)
		err = m.startProfile()
	case frame == m.warmup+1:
		m.cpu, err = cpuTime()
	case frame > m.warmup+1:
		m.frame = append(m.frame, now.Sub(m.last))
		m.record = append(m.record, stats.RecordTime)
		m.driver = append(m.driver, stats.DriverTime)
	}
	m.last = now
	if len(m.frame) == cap(m.frame) {
		return m.finish(stats)
	}
	return err
}

func (m *meter) finish(stats warren.Stats) error {
	cpu, err := cpuTime()
	before := m.memory.Mallocs
	runtime.ReadMemStats(&m.memory)
	pprof.StopCPUProfile()
	m.Allocs = math.Round(100*float64(m.memory.Mallocs-before)/float64(len(m.frame)+1)) / 100
	runtime.GC()
	runtime.ReadMemStats(&m.memory)
	m.HeapBytes = m.memory.HeapAlloc
	m.DrawCalls, m.Quads, m.UploadBytes = stats.DrawCalls, stats.Quads, stats.UploadBytes()
	m.CPUMS = milliseconds((cpu - m.cpu) / time.Duration(len(m.frame)))
	m.MS, m.P99MS, m.WorstMS = quantile(m.frame, 0.5), quantile(m.frame, 0.99), milliseconds(slices.Max(m.frame))
	m.RecordMS, m.DriverMS = quantile(m.record, 0.5), quantile(m.driver, 0.5)
	return err
}

func (m *meter) startProfile() error {
	if m.profile == "" {
		return nil
	}
	file, err := os.Create(m.profile)
	if err != nil {
		return err
	}
	return pprof.StartCPUProfile(file)
}

func quantile(times []time.Duration, q float64) float64 {
	slices.Sort(times)
	return milliseconds(times[int(q*float64(len(times)))])
}

// milliseconds rounds to four places.
func milliseconds(d time.Duration) float64 { return math.Round(d.Seconds()*1e7) / 1e4 }
