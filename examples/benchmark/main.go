// Command benchmark times one workload, through the public API with default settings, and prints
// its figures as one JSON object. docs/performance.md describes the workloads and the method.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"os"
	"runtime"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
)

const (
	width, height = 1280, 720
	warmup        = 20
)

type result struct {
	Engine      string  `json:"engine"`
	Workload    string  `json:"workload"`
	N           int     `json:"n"`
	MS          float64 `json:"ms"`
	P99MS       float64 `json:"p99_ms"`
	RecordMS    float64 `json:"record_ms"`
	DriverMS    float64 `json:"driver_ms"`
	DrawCalls   int     `json:"draw_calls"`
	Quads       int     `json:"quads"`
	UploadBytes int     `json:"upload_bytes"`
	Allocs      float64 `json:"allocs"`
	HeapBytes   uint64  `json:"heap_bytes"`
}

func main() {
	log.SetFlags(0)
	var s setting
	name := flag.String("workload", "bunnies", "one of "+strings.Join(slices.Sorted(maps.Keys(workloads)), ", "))
	flag.IntVar(&s.n, "n", 0, "sprites, or the workload's own things (default 100000, or the workload's own)")
	flag.IntVar(&s.size, "size", 8, "sprite edge in pixels")
	flag.BoolVar(&s.shuffle, "shuffle", false, "add the sprites of world in random order")
	flag.BoolVar(&s.scatter, "scatter", false, "first churn the scene until its nodes are scattered in memory")
	workers := flag.Int("workers", 0, "goroutines that record (default: one for each core)")
	profile := flag.String("cpuprofile", "", "write a profile of the timed frames to `FILE`")
	flags := appflags.Register(flag.CommandLine)
	flag.Parse()

	w, known := workloads[*name]
	if !known || s.n < 0 || s.size < 1 || flags.Frames < 0 {
		log.Fatalf("benchmark: there is no workload %q, or a count is out of range", *name)
	}
	if !given("n") {
		s.n = w.n
	}
	if flags.Frames == 0 {
		flags.Frames = 60
	}
	m := newMeter(flags.Frames, *profile)
	flags.Frames += warmup + 1
	var step func(t int)
	err := flags.Run(app.Config{
		Title: "Warren benchmark", Width: width, Height: height, NoVSync: true, FixedSize: true, Options: warren.Options{Workers: *workers},
	}, app.Game{
		Setup: func(a *app.App) (err error) {
			s.stage, s.random = a.Stage, 1
			step, err = w.build(&s)
			return err
		},
		Update: func(a *app.App, _ float32) error {
			step(a.Frame())
			return nil
		},
		Resize:      fit,
		AfterRender: m.endFrame,
	})
	if err == nil {
		m.Engine, m.Workload, m.N = "warren", *name, s.n
		err = m.print()
	}
	if err != nil {
		log.Fatal(err)
	}
}

func given(name string) (found bool) {
	flag.Visit(func(f *flag.Flag) { found = found || f.Name == name })
	return found
}

// meter times frames from the same point of one to that of the next, and allocates nothing meanwhile.
type meter struct {
	result
	frame, record, driver []time.Duration
	last                  time.Time
	memory                runtime.MemStats
	profile               string
}

func newMeter(frames int, profile string) *meter {
	times := func() []time.Duration { return make([]time.Duration, 0, frames) }
	return &meter{frame: times(), record: times(), driver: times(), profile: profile}
}

func (m *meter) endFrame(a *app.App) error {
	now, stats := time.Now(), a.Renderer.Stats()
	switch frame := a.Frame(); {
	case frame == 1:
		runtime.GC() // of what building the scene left
	case frame == warmup:
		if err := m.startProfile(); err != nil {
			return fmt.Errorf("benchmark: %w", err)
		}
		runtime.ReadMemStats(&m.memory)
	case frame > warmup+1:
		m.frame, m.record, m.driver = append(m.frame, now.Sub(m.last)), append(m.record, stats.RecordTime), append(m.driver, stats.DriverTime)
	}
	if m.last = now; len(m.frame) < cap(m.frame) {
		return nil
	}
	before := m.memory.Mallocs
	runtime.ReadMemStats(&m.memory)
	pprof.StopCPUProfile()
	m.Allocs = math.Round(100*float64(m.memory.Mallocs-before)/float64(len(m.frame)+1)) / 100
	runtime.GC()
	runtime.ReadMemStats(&m.memory)
	m.HeapBytes, m.DrawCalls, m.Quads, m.UploadBytes = m.memory.HeapAlloc, stats.DrawCalls, stats.Quads, stats.UploadBytes()
	m.MS, m.P99MS, m.RecordMS, m.DriverMS = quantile(m.frame, 0.5), quantile(m.frame, 0.99), quantile(m.record, 0.5), quantile(m.driver, 0.5)
	return nil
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

// quantile returns milliseconds, to four places.
func quantile(times []time.Duration, q float64) float64 {
	slices.Sort(times)
	return math.Round(times[int(q*float64(len(times)))].Seconds()*1e7) / 1e4
}
