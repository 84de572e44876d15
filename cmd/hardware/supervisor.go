//go:build !js

package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/warren2d/warren/examples/benchmark/workloads"
)

// supervisor runs tasks, each in a process of its own, and shares the time among them. It opens no driver.
type supervisor struct {
	interrupted context.Context
	quick       bool
	program     string
	folder      string // temporary
	environment []string
	groups      []string // of conformance cases
}

func newSupervisor(interrupted context.Context, quick bool) (*supervisor, error) {
	cases, err := carried("cases")
	if err != nil {
		return nil, err
	}
	s := &supervisor{interrupted: interrupted, quick: quick}
	s.groups, err = fs.Glob(cases, "*")
	if err != nil {
		return nil, err
	}
	s.program, err = os.Executable()
	if err != nil {
		return nil, err
	}
	s.folder, err = os.MkdirTemp("", "warren-hardware-")
	if err != nil {
		return nil, err
	}
	s.environment, err = unpackLibraries(s.folder)
	if err != nil {
		s.close()
		return nil, err
	}
	return s, nil
}

func (s *supervisor) close() {
	if err := os.RemoveAll(s.folder); err != nil {
		log.Println(err)
	}
}

// Each task's claim on the time. What one leaves goes to those after it.
const (
	driverWeight    = 2
	groupWeight     = 15 // of conformance cases
	uploadsWeight   = 10
	spritesWeight   = 15
	workloadsWeight = 60 // all together
	backendWeight   = 6  // against recording's 1
)

// grace is how far past its share a task may run before it is taken to hang. A driver's first start is slow.
const grace = 20 * time.Second

// schedule shares the time up to a deadline by weight.
type schedule struct {
	deadline time.Time
	weight   float64 // of all that has not had its share
}

func (s *schedule) share(weight float64) time.Duration {
	share := float64(time.Until(s.deadline)) * min(weight/s.weight, 1)
	s.weight = max(s.weight-weight, 0)
	return time.Duration(share)
}

// part returns a schedule for the next share, whose own tasks weigh so much together.
func (s *schedule) part(weight, total float64) *schedule {
	return &schedule{time.Now().Add(s.share(weight)), total}
}

func (s *supervisor) measureAll(backends []string, limit time.Duration) report {
	began := time.Now()
	r := report{Machine: describeMachine(), Quick: s.quick}
	whole := schedule{began.Add(limit), float64(backendWeight*len(backends) + 1)}
	groups, names, scaled := s.groups, workloads.Names(), scaledWorkloads
	if s.quick {
		groups, names, scaled = []string{"core"}, []string{"bunnies", "filters"}, scaled[:1]
	}
	for _, backend := range backends {
		total := driverWeight + groupWeight*len(groups) + uploadsWeight + spritesWeight + workloadsWeight
		r.Backends = append(r.Backends, s.measureBackend(backend, groups, names, whole.part(backendWeight, float64(total))))
	}
	last := whole.part(1, float64(len(scaled)))
	for _, name := range scaled {
		result := scalingResult{Workload: name}
		result.Error = supervise(s, task{Kind: scaleRecording, Name: name}, last, 1, &result)
		r.Recording = append(r.Recording, result)
	}
	r.Seconds = time.Since(began).Round(time.Second).Seconds()
	return r
}

func (s *supervisor) measureBackend(backend string, groups, names []string, plan *schedule) backendReport {
	b := backendReport{Backend: backend}
	b.Driver.Error = supervise(s, task{Kind: describeDriver, Backend: backend}, plan, driverWeight, &b.Driver)
	if b.Driver.Error != "" {
		return b
	}
	for _, group := range groups {
		result := conformanceResult{Group: group}
		result.Error = supervise(s, task{Kind: checkConformance, Backend: backend, Name: group}, plan, groupWeight, &result)
		b.Conformance = append(b.Conformance, result)
	}
	b.Uploads, b.Sprites = new(uploadsResult), new(spritesResult)
	b.Uploads.Error = supervise(s, task{Kind: findStalls, Backend: backend}, plan, uploadsWeight, b.Uploads)
	b.Sprites.Error = supervise(s, task{Kind: findSpriteLimit, Backend: backend}, plan, spritesWeight, b.Sprites)
	for _, name := range names {
		result := workloadResult{Workload: name}
		result.Error = supervise(s, task{Kind: timeWorkload, Backend: backend, Name: name}, plan, workloadsWeight/float64(len(names)), &result)
		b.Workloads = append(b.Workloads, result)
	}
	return b
}

// supervise runs a task, fills in as much of the result as it saved, and returns what went wrong, if anything.
func supervise[R any](s *supervisor, t task, plan *schedule, weight float64, result *R) (problem string) {
	share := plan.share(weight)
	patience := min(share+grace, time.Until(plan.deadline))
	if s.interrupted.Err() != nil {
		return "not run: interrupted"
	}
	if patience <= 0 {
		return "not run: no time was left"
	}
	log.Println(strings.TrimSpace(fmt.Sprint(t.Backend, " ", t.Kind, " ", t.Name)))
	// Starting and closing take some of the share too.
	t.Budget, t.Quick, t.Result = share*2/3, s.quick, filepath.Join(s.folder, "result.json")
	err := s.run(t, patience)
	data, readErr := os.ReadFile(t.Result)
	if readErr == nil {
		err = errors.Join(err, json.Unmarshal(data, result), os.Remove(t.Result))
	} else if err == nil {
		err = readErr
	}
	if err != nil {
		return err.Error()
	}
	return ""
}

func (s *supervisor) run(t task, patience time.Duration) error {
	encoded, err := json.Marshal(t)
	if err != nil {
		return err
	}
	limited, cancel := context.WithTimeout(s.interrupted, patience)
	defer cancel()
	var output head
	process := exec.CommandContext(limited, s.program, "-task", string(encoded))
	process.Env = append(os.Environ(), s.environment...)
	process.Stdout, process.Stderr, process.WaitDelay = &output, &output, time.Second
	if err := process.Start(); err != nil {
		return err
	}
	// A process that is stuck in a driver's kernel code may not die, so its end is not awaited for long.
	ended := make(chan error, 1)
	go func() { ended <- process.Wait() }()
	select {
	case err = <-ended:
	case <-time.After(patience + 2*time.Second):
		return errors.New("it hung, and could not be stopped")
	}
	switch {
	case err == nil:
		return nil
	case s.interrupted.Err() != nil:
		return errors.New("interrupted")
	case limited.Err() != nil:
		return fmt.Errorf("stopped after %v, as it hung or the time was up", patience.Round(time.Second/10))
	}
	return fmt.Errorf("%w: %s", err, strings.TrimSpace(string(output)))
}

// head keeps the start of what is written to it, which is where a crash gives its cause.
type head []byte

func (h *head) Write(data []byte) (int, error) {
	const most = 1500
	*h = append(*h, data[:min(len(data), most-len(*h))]...)
	return len(data), nil
}
