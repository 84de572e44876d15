//go:build !js

package main

import (
	"encoding/json"
	"fmt"
	"os"
	"time"
)

// kind is a type of measurement.
type kind string

const (
	describeDriver   kind = "driver"
	checkConformance kind = "conformance"
	timeWorkload     kind = "workload"
	findStalls       kind = "uploads"
	findSpriteLimit  kind = "sprites at 60 Hz"
	scaleRecording   kind = "recording"
)

// task is one measurement, as the supervisor hands it to a process.
type task struct {
	Kind    kind
	Backend string
	Name    string // of the workload, or the group of conformance cases
	Quick   bool
	Budget  time.Duration // after which it takes no more samples than it must
	Result  string        // the file to write, as JSON

	began time.Time
}

// perform runs a task in this process.
func perform(encoded string) error {
	t := task{began: time.Now()}
	if err := json.Unmarshal([]byte(encoded), &t); err != nil {
		return err
	}
	switch t.Kind {
	case describeDriver:
		return t.driver()
	case checkConformance:
		return t.conformance()
	case timeWorkload:
		return t.workload()
	case findStalls:
		return t.uploads()
	case findSpriteLimit:
		return t.spriteLimit()
	case scaleRecording:
		return t.scaling()
	}
	return fmt.Errorf("there is no task %q", t.Kind)
}

// left returns what remains of the budget.
func (t task) left() time.Duration { return t.Budget - time.Since(t.began) }

// save writes the result so far, which then outlasts a crash.
func save[R any](t task, result R) error {
	data, err := json.Marshal(result)
	if err != nil {
		return err
	}
	if err := os.WriteFile(t.Result+".new", data, 0o666); err != nil {
		return err
	}
	return os.Rename(t.Result+".new", t.Result)
}
