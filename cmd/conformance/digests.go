package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/internal/conformance"
)

// printDigests prints, for each case, a checksum of every call that reaches the adaptor. A change that
// only moves code leaves them all as they were.
func printDigests(settings conformance.Runner, cases fs.FS, names []string, out io.Writer) error {
	var faults []error
	for _, name := range names {
		sum, err := digest(settings, cases, name)
		if err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", name, err))
			continue
		}
		if _, err := fmt.Fprintf(out, "%08x %s\n", sum, name); err != nil {
			return err
		}
	}
	return errors.Join(faults...)
}

// digest gives the case a renderer of its own and a stopped clock, so that nothing else has a part in it.
func digest(runner conformance.Runner, cases fs.FS, name string) (uint32, error) {
	c, err := conformance.Load(cases, name)
	if err != nil {
		return 0, err
	}
	recorder := record.New()
	runner.Open = func() adaptor.Adaptor { return recorder }
	runner.Clock = func() time.Duration { return 0 }
	_, err = runner.Run(c)
	sum := recorder.Digest() // before Close, which frees things in no fixed order
	return sum, errors.Join(err, runner.Close(), recorder.Err())
}
