// Command benchmark times one workload, through the public API with default settings, and prints
// its figures as one JSON object. docs/performance.md describes the workloads and the method.
package main

import (
	"flag"
	"log"
	"runtime"
	"strings"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/examples/benchmark/workloads"
)

const width, height = workloads.Width, workloads.Height

type result struct {
	Engine      string  `json:"engine"`
	Workload    string  `json:"workload"`
	N           int     `json:"n"`
	CPUMS       float64 `json:"cpu_ms"`
	MS          float64 `json:"ms"`
	P99MS       float64 `json:"p99_ms"`
	WorstMS     float64 `json:"worst_ms"`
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
	var options workloads.Options
	name := flag.String("workload", "bunnies", "one of "+strings.Join(workloads.Names(), ", "))
	flag.IntVar(&options.N, "n", 0, "sprites, or the workload's own things (default: the workload's own number)")
	flag.IntVar(&options.Size, "size", workloads.DefaultSize, "sprite edge in pixels")
	flag.BoolVar(&options.Shuffle, "shuffle", false, "add the sprites of world in random order")
	flag.BoolVar(&options.Scatter, "scatter", false, "first churn the scene until its nodes are scattered in memory")
	workers := flag.Int("workers", 0, "goroutines that record (default: one for each core but one)")
	profile := flag.String("cpuprofile", "", "write a profile of the timed frames to `FILE`")
	flags := appflags.Register(flag.CommandLine)
	flag.Parse()

	w, known := workloads.Find(*name)
	if !known || options.N < 0 || options.Size < 1 || flags.Frames < 0 {
		log.Fatalf("benchmark: there is no workload %q, or a count is out of range", *name)
	}
	if !given("n") {
		options.N = w.N
	}
	if flags.Frames == 0 {
		flags.Frames = 60
	}
	m := newMeter(w.Warmup, flags.Frames, *profile)
	flags.Frames += w.Warmup + 1
	var step func(t int)
	err := flags.Run(app.Config{
		Title: "Warren benchmark", Width: width, Height: height, NoVSync: true, FixedSize: true, Options: warren.Options{Workers: *workers},
		Headless: w.Steady && runtime.GOOS != "js", // a page keeps that pace by itself
	}, app.Game{
		Setup: func(a *app.App) (err error) {
			step, err = w.Build(a.Stage, options)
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
		m.Engine, m.Workload, m.N = "warren", *name, options.N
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
