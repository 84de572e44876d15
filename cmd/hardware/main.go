//go:build !js

// Command hardware checks and times Warren on this machine's GPU, and writes a report as Markdown and as
// JSON. It needs no display. `make hardware` builds it, with all that it reads inside it, and runs it.
// docs/hardware.md explains the report.
//
// Each measurement runs in a process of its own, so a driver that crashes or hangs costs only that one.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"time"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gpu"
)

// profiled is an adaptor that can be measured.
type profiled interface {
	adaptor.Adaptor
	adaptor.Profiler
}

var backends = map[string]func() profiled{
	"gl":  func() profiled { return gl.NewHeadless() },
	"gpu": func() profiled { return gpu.NewHeadless() },
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("hardware: ")
	out := flag.String("out", ".", "write hardware.md and hardware.json into `folder`")
	names := flag.String("backends", "gl,gpu", "the back ends to run, with commas between")
	limit := flag.Duration("limit", 280*time.Second, "the longest that the run may take")
	quick := flag.Bool("quick", false, "try each part once and small, to see that it works; the figures mean nothing")
	job := flag.String("task", "", "used by the program itself, to run one measurement")
	flag.Parse()

	var err error
	if *job != "" {
		err = perform(*job)
	} else {
		err = survey(*out, strings.Split(*names, ","), *limit, *quick)
	}
	if err != nil {
		log.Fatal(err)
	}
}

// survey measures everything and writes the report, also when it is interrupted.
func survey(out string, names []string, limit time.Duration, quick bool) error {
	for _, name := range names {
		if backends[name] == nil {
			return fmt.Errorf("there is no back end %q: there are gl and gpu", name)
		}
	}
	if flag.NArg() > 0 || limit <= 0 {
		return errors.New("it takes only flags, and a positive -limit: see -help")
	}
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	s, err := newSupervisor(interrupted, quick)
	if err != nil {
		return err
	}
	defer s.close()

	r := s.measureAll(names, limit)
	if err := r.write(out); err != nil {
		return err
	}
	log.Println("the report is", filepath.Join(out, markdownName))
	problems := r.problems()
	if len(problems) > 0 {
		return fmt.Errorf("it lists problems: %d", len(problems))
	}
	return nil
}
