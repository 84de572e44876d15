//go:build !js

package main

import (
	"runtime"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor/record"
)

// scaledWorkloads split their work in different ways: one large group, many groups, and deep or sorted trees.
var scaledWorkloads = []string{"spin", "groups", "rigs", "army"}

type scalingResult struct {
	Error    string        `json:"error,omitempty"`
	Workload string        `json:"workload"`
	Steps    []scalingStep `json:"steps"`
}

type scalingStep struct {
	Workers int          `json:"workers"`
	Record  milliseconds `json:"record_ms"`
}

// workerCounts doubles from one, and ends at all the cores.
func workerCounts(cores int) (counts []int) {
	for workers := 1; workers < cores; workers *= 2 {
		counts = append(counts, workers)
	}
	return append(counts, cores)
}

// scaling times the Record stage with no GPU, and with the driver's thread kept from running beside it.
func (t task) scaling() error {
	result := scalingResult{Workload: t.Name}
	counts := workerCounts(runtime.GOMAXPROCS(0))
	for i, workers := range counts {
		frames, err := t.run(record.New(), trial{
			workload: t.Name, options: warren.Options{Workers: workers, Inline: true}, budget: t.left() / time.Duration(len(counts)-i),
		})
		if err != nil {
			return err
		}
		result.Steps = append(result.Steps, scalingStep{workers, median(frames, recordTime)})
		if err := save(t, result); err != nil {
			return err
		}
	}
	return nil
}
