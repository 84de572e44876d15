//go:build !js

package main

import (
	"errors"
	"io/fs"
	"regexp"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/conformance"
)

type conformanceResult struct {
	Error    string        `json:"error,omitempty"`
	Group    string        `json:"group"`
	Cases    int           `json:"cases"`
	Passed   int           `json:"passed"`
	Failures []caseFailure `json:"failures,omitempty"`
	Running  string        `json:"stopped_in,omitempty"` // the case that a crash or a hang ended
}

type caseFailure struct {
	Case  string `json:"case"`
	Fault string `json:"fault"`
}

// conformance compares one group's frames with PixiJS's. It matters most, so it goes on past its budget.
func (t task) conformance() error {
	cases, casesErr := carried("cases")
	assets, assetsErr := carried("assets")
	frames, framesErr := carried("expected")
	if err := errors.Join(casesErr, assetsErr, framesErr); err != nil {
		return err
	}
	expected, err := conformance.LoadExpected(frames)
	if err != nil {
		return err
	}
	names, err := conformance.Names(cases, regexp.MustCompile("^"+regexp.QuoteMeta(t.Name)+"/"))
	if err != nil {
		return err
	}
	if t.Quick {
		names = names[:min(len(names), 5)]
	}
	runner := conformance.Runner{Open: func() adaptor.Adaptor { return backends[t.Backend]() }, Assets: assets}
	result := conformanceResult{Group: t.Name, Cases: len(names)}
	for _, name := range names {
		result.Running = name
		if err := save(t, result); err != nil {
			return err
		}
		if err := checkCase(&runner, cases, expected, name); err != nil {
			result.Failures = append(result.Failures, caseFailure{name, err.Error()})
		} else {
			result.Passed++
		}
	}
	result.Running = ""
	return errors.Join(save(t, result), runner.Close())
}

func checkCase(runner *conformance.Runner, cases fs.FS, expected *conformance.Expected, name string) error {
	c, err := conformance.Load(cases, name)
	if err != nil {
		return err
	}
	frames, err := runner.Run(c)
	if err != nil {
		return err
	}
	return expected.Check(name, frames)
}
