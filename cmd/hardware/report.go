//go:build !js

package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"time"
)

const markdownName, jsonName = "hardware.md", "hardware.json"

// report is the contents of hardware.json.
type report struct {
	Machine   machine         `json:"machine"`
	Quick     bool            `json:"quick"`
	Seconds   float64         `json:"seconds"`
	Backends  []backendReport `json:"backends"`
	Recording []scalingResult `json:"recording"`
}

type machine struct {
	Warren string `json:"warren,omitempty"`
	Date   string `json:"date"`
	System string `json:"system"`
	CPU    string `json:"cpu,omitempty"`
	Cores  int    `json:"cores"`
	Go     string `json:"go"`
}

// backendReport has only the driver if that did not open.
type backendReport struct {
	Backend     string              `json:"backend"`
	Driver      driverResult        `json:"driver"`
	Conformance []conformanceResult `json:"conformance,omitempty"`
	Workloads   []workloadResult    `json:"workloads,omitempty"`
	Uploads     *uploadsResult      `json:"uploads,omitempty"`
	Sprites     *spritesResult      `json:"sprites_at_60_hz,omitempty"`
}

// revision is Warren's, as ./pack found it.
var revision string

func describeMachine() machine {
	m := machine{
		Warren: revision, Date: time.Now().UTC().Format(time.DateOnly),
		System: runtime.GOOS + "/" + runtime.GOARCH, Cores: runtime.GOMAXPROCS(0), Go: runtime.Version(),
	}
	processors, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	found := regexp.MustCompile(`model name\s*: (.*)`).FindSubmatch(processors)
	if found != nil {
		m.CPU = string(found[1])
	}
	return m
}

// problems lists what failed or could not be measured. A slow figure or a stall is a finding, and not among them.
func (r report) problems() (list []string) {
	note := func(where, problem string) {
		if problem != "" {
			list = append(list, where+": "+problem)
		}
	}
	for _, b := range r.Backends {
		note(b.Backend+", opening the driver", b.Driver.Error)
		for _, group := range b.Conformance {
			if group.Running != "" {
				note(b.Backend+", conformance, stopped in "+group.Running, group.Error)
			} else {
				note(b.Backend+", conformance, "+group.Group, group.Error)
			}
			for _, failure := range group.Failures {
				note(b.Backend+", conformance, "+failure.Case, failure.Fault)
			}
		}
		for _, w := range b.Workloads {
			note(b.Backend+", "+w.Workload, w.Error)
		}
		if b.Driver.Error == "" {
			note(fmt.Sprint(b.Backend, ", ", findStalls), b.Uploads.Error)
			note(fmt.Sprint(b.Backend, ", ", findSpriteLimit), b.Sprites.Error)
		}
	}
	for _, s := range r.Recording {
		note("recording, "+s.Workload, s.Error)
	}
	return list
}

func (r report) write(folder string) error {
	data, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile(filepath.Join(folder, jsonName), append(data, '\n'), 0o666),
		os.WriteFile(filepath.Join(folder, markdownName), []byte(r.markdown()), 0o666),
	)
}
