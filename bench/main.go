// Command bench runs Warren and its peers in turn and prints the tables of docs/performance.md.
// Run it with make bench, which builds the programs that it starts.
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

var (
	only   = flag.String("only", "cpu,own,small,whole,workers,scale,scatter,operations,browser", "the tables to print")
	match  = flag.String("workloads", "", "only these workloads, separated by commas")
	repeat = flag.Int("repeat", 3, "runs of each figure, of which the median is taken")
	frames = flag.Int("frames", 120, "timed frames, for every engine, where rasterising is left out")
	chart  = flag.String("chart", "", "also draw the cpu table as an SVG in `FILE`")
)

// figures are what every engine prints. The peers have only some.
type figures struct {
	CPUMS       float64 `json:"cpu_ms"`
	MS          float64 `json:"ms"`
	WorstMS     float64 `json:"worst_ms"`
	RecordMS    float64 `json:"record_ms"`
	DriverMS    float64 `json:"driver_ms"`
	DrawCalls   int     `json:"draw_calls"`
	UploadBytes int     `json:"upload_bytes"`
	Allocs      float64 `json:"allocs"`
	HeapBytes   int     `json:"heap_bytes"`
}

// noop selects Mesa's driver that takes every call and draws nothing. In 22.3 it crashes unless its thread is off.
const noop, raster = "GALLIUM_NOOP=1", "GALLIUM_NOOP=0"

// run reads the JSON on the last line of a command's output.
func run[T figures | map[string]float64](result *T, env string, command ...string) {
	var stderr bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), env, "GALLIUM_THREAD=0"), &stderr
	out, err := cmd.Output()
	lines := bytes.Split(bytes.TrimSpace(out), []byte("\n"))
	if err = cmp.Or(err, json.Unmarshal(lines[len(lines)-1], result)); err != nil {
		log.Fatalf("%s: %v\n%s", strings.Join(command, " "), err, &stderr)
	}
}

// median runs a command several times, and returns the run in the middle by one figure.
func median(by func(figures) float64, env string, command ...string) figures {
	runs := make([]figures, max(*repeat, 1))
	for i := range runs {
		run(&runs[i], env, command...)
	}
	slices.SortFunc(runs, func(a, b figures) int { return cmp.Compare(by(a), by(b)) })
	return runs[len(runs)/2]
}

func frameTime(f figures) float64 { return f.MS }
func cpuTime(f figures) float64   { return f.CPUMS }

// arguments are those that every engine takes. Later ones override them.
func (w workload) arguments() []string {
	return []string{"--workload", w.name, "--n", strconv.Itoa(w.n), "--frames", strconv.Itoa(*frames)}
}

func warren(env string, w workload, more ...string) figures {
	by := cpuTime
	if env == raster {
		by = frameTime
	}
	return median(by, env, slices.Concat([]string{"build/bench/warren", "-backend", "gl"}, w.arguments(), more)...)
}

// pixiFigures has those measured so far, which the tables of one run share.
var pixiFigures = map[workload]figures{}

func pixi(w workload) figures {
	if _, measured := pixiFigures[w]; !measured {
		pixiFigures[w] = inChromium("bench/pixijs/run.mjs", w)
	}
	return pixiFigures[w]
}

func inChromium(script string, w workload) figures {
	return median(frameTime, raster, append([]string{"node", script}, w.arguments()...)...)
}

// ebitengine returns zeros for a workload that it does not have.
func ebitengine(env string, w workload, more ...string) figures {
	if !w.ebitengine {
		return figures{}
	}
	return median(frameTime, env, slices.Concat([]string{"build/bench/ebitengine"}, w.arguments(), more)...)
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	tables := map[string]func(){"cpu": cpuTable, "own": ownTable, "small": smallTable, "whole": wholeTable, "workers": workersTable, "scale": scaleTable, "scatter": scatterTable, "operations": operationsTable, "browser": browserTable}
	for name := range strings.SplitSeq(*only, ",") {
		if tables[name] == nil {
			log.Fatalf("there is no table %q", name)
		}
		tables[name]()
		fmt.Println()
	}
}
