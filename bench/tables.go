package main

import (
	"cmp"
	"fmt"
	"log"
	"slices"
	"strings"
)

type workload struct {
	name       string
	n          int
	target     float64 // times the faster peer's speed; 0 if it is held to its worst frame
	ebitengine bool
}

var (
	flat = []workload{
		{"bunnies", 100000, 15, true}, {"spin", 100000, 12, true}, {"static", 100000, 15, true}, {"churn", 100000, 30, true},
		{"ysort", 100000, 15, true}, {"rigs", 100000, 15, true}, {"textures", 100000, 20, true}, {"particles", 100000, 6, true},
	}
	games = []workload{
		{"army", 20000, 25, false}, {"bigmap", 20000, 20, false}, {"animated", 100000, 50, false}, {"list", 3000, 50, false},
		{"sheets", 50000, 8, false}, {"skins", 5000, 4, false}, {"flyover", 200000, 0, false},
	}
	others = []workload{
		{"crowd", 50000, 2, false}, {"parallax", 100000, 2, false}, {"ropes", 3000, 2, false}, {"charts", 40, 2, false},
		{"bullets", 20000, 2, false}, {"damage", 2000, 2, false}, {"labels", 2000, 5, false}, {"shapes", 2000, 5, false},
		{"hud", 100000, 5, false}, {"masks", 500, 3, false}, {"filters", 200, 3, false},
	}
)

func chosen(from []workload) []workload {
	return slices.DeleteFunc(slices.Clone(from), func(w workload) bool {
		return *match != "" && !slices.Contains(strings.Split(*match, ","), w.name)
	})
}

func header(columns ...string) {
	fmt.Printf("| %s |\n|%s\n", strings.Join(columns, " | "), strings.Repeat("---|", len(columns)))
}

func ms(time float64) string {
	if time == 0 {
		return ""
	}
	return fmt.Sprintf("%.3g", time)
}

func faster(a, b figures) float64 { return min(a.MS, cmp.Or(b.MS, a.MS)) }

// few keeps the runs on software rasterisers short.
var few = []string{"-frames", "15"}

func cpuTable() {
	header("Workload", "n", "PixiJS ms", "Ebitengine ms", "Warren CPU ms", "Ratio", "Target", "Median ms", "Worst ms", "Draws", "Upload kB", "Allocations")
	var bars []bar
	for _, w := range chosen(slices.Concat(games, flat, others)) {
		p, e, own := pixi(w), ebitengine(noop, w), warren(noop, w)
		ratio, target := "", "2 ms at worst"
		if w.target > 0 {
			ratio, target = fmt.Sprintf("%.1fx", faster(p, e)/own.CPUMS), fmt.Sprintf("%vx", w.target)
			bars = append(bars, bar{w.name, faster(p, e), own.CPUMS})
		}
		fmt.Printf("| `%s` | %d | %s | %s | %s | %s | %s | %s | %s | %d | %.0f | %v |\n", w.name, w.n, ms(p.MS), ms(e.MS), ms(own.CPUMS),
			ratio, target, ms(own.MS), ms(own.WorstMS), own.DrawCalls, float64(own.UploadBytes)/1000, own.Allocs)
	}
	if *chart != "" {
		if err := drawChart(*chart, bars); err != nil {
			log.Fatal(err)
		}
	}
}

// ownTable has the workloads with no peer, whose targets are times.
func ownTable() {
	header("Workload", "n", "CPU ms", "Target", "Draws", "Upload kB", "Allocations")
	bunnies := warren(noop, flat[0]).CPUMS
	for _, w := range chosen([]workload{
		{"blizzard", 1000000, 0.1, false}, {"trails", 1000, 1, false}, {"lights", 100000, 1.5 * bunnies, false},
		{"shadows", 2000, 1, false}, {"tweens", 100000, 1, false},
	}) {
		own := warren(noop, w)
		fmt.Printf("| `%s` | %d | %s | %s | %d | %.1f | %v |\n", w.name, w.n, ms(own.CPUMS), ms(w.target), own.DrawCalls, float64(own.UploadBytes)/1000, own.Allocs)
	}
}

func smallTable() {
	header("Workload", "n", "PixiJS ms", "Ebitengine ms", "Warren CPU ms", "Ratio")
	for _, w := range chosen(append(flat[:7:7], workload{name: "bunnies", ebitengine: true})) {
		w.n /= 10
		e, own := ebitengine(noop, w), warren(noop, w)
		var p figures
		if w.n > 0 {
			p = pixi(w)
		}
		fmt.Printf("| `%s` | %d | %s | %s | %s | %.1fx |\n", w.name, w.n, ms(p.MS), ms(e.MS), ms(own.CPUMS), faster(e, p)/own.CPUMS)
	}
}

func wholeTable() {
	header("Workload", "Ebitengine, llvmpipe ms", "OpenGL, llvmpipe ms", "WebGPU, lavapipe ms", "Of that, in the adaptor")
	for _, w := range chosen(slices.Concat(games, flat)) {
		e, gl, gpu := ebitengine(raster, w, few...), warren(raster, w, few...), warren(raster, w, append(few, "-backend", "gpu")...)
		fmt.Printf("| `%s` | %s | %s | %s | %s |\n", w.name, ms(e.MS), ms(gl.MS), ms(gpu.MS), ms(gpu.DriverMS))
	}
}

func workersTable() {
	header("Workload", "Record ms, 1 worker", "2 workers", "Speed-up")
	for _, w := range chosen([]workload{{name: "groups", n: 100000}, {name: "spin", n: 100000}}) {
		one, two := warren(noop, w, "-frames", "600", "-workers", "1"), warren(noop, w, "-frames", "600", "-workers", "2")
		fmt.Printf("| `%s` | %s | %s | %.2fx |\n", w.name, ms(one.RecordMS), ms(two.RecordMS), one.RecordMS/two.RecordMS)
	}
}

func scaleTable() {
	header("Workload", "From n", "ms", "At 1,000,000 ms", "Growth", "Draws", "Heap a sprite, B")
	for _, c := range []struct {
		workload
		note, env, flag string
	}{
		{workload{name: "bunnies", n: 100000}, "", noop, "-frames=120"},
		{workload{name: "world", n: 10000}, "", noop, "-frames=600"},
		{workload{name: "world", n: 10000}, ", shuffled", noop, "-shuffle"},
		{workload{name: "world", n: 10000}, ", whole frame", raster, "-frames=60"},
		{workload{name: "world", n: 10000}, ", shuffled, whole frame", raster, "-shuffle"},
	} {
		small, large := warren(c.env, c.workload, c.flag), warren(c.env, workload{name: c.name, n: 1000000}, c.flag)
		fmt.Printf("| `%s`%s | %d | %s | %s | %.1fx | %d | %d |\n", c.name, c.note, c.n, ms(small.MS), ms(large.MS), large.MS/small.MS, large.DrawCalls, large.HeapBytes/1000000)
	}
}

func scatterTable() {
	header("Workload", "Fresh CPU ms", "Scattered")
	for _, w := range chosen(flat[:5]) {
		fmt.Printf("| `%s` | %s | %s |\n", w.name, ms(warren(noop, w).CPUMS), ms(warren(noop, w, "-scatter").CPUMS))
	}
}
