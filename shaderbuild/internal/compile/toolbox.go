package compile

import (
	"context"
	"fmt"
	"os/exec"
	"sync/atomic"
	"time"

	"github.com/warren2d/warren/internal/wgpu"
)

// Toolbox is the compilers of this machine. Each runs as a child process, so that it can be stopped
// and its crash costs one job. Once the calls to Find are over, any goroutine may use it.
type Toolbox struct {
	Timeout time.Duration // for one job
	// Observe, if set, is told of each job as it ends, on the goroutine that ran it.
	Observe func(Compiler, Result)

	versions map[Compiler]string
	glslang  string // its path
	cpuTime  atomic.Int64
}

// Find looks for a compiler. If it is missing, the error says how to get it.
func (t *Toolbox) Find(ctx context.Context, c Compiler) (Toolchain, error) {
	if version, found := t.versions[c]; found {
		return Toolchain{c, version}, nil
	}
	version, err := "", fmt.Errorf("%q is not a known compiler", c)
	switch c {
	case Glslang:
		version, err = t.findGlslang(ctx)
	case WGPU:
		version, err = wgpu.Version()
	}
	if err != nil {
		return Toolchain{}, err
	}
	if t.versions == nil {
		t.versions = map[Compiler]string{}
	}
	t.versions[c] = version
	return Toolchain{c, version}, nil
}

// Run compiles a batch, and returns a result for each job. It fails if the batch is past a limit,
// if its toolchain is not one that was found, or if ctx ends.
func (t *Toolbox) Run(ctx context.Context, b Batch) ([]Result, error) {
	version, found := t.versions[b.Toolchain.Compiler]
	if !found || version != b.Toolchain.Version {
		return nil, fmt.Errorf("this machine has no toolchain %.80q", b.Toolchain)
	}
	if err := b.Check(); err != nil {
		return nil, err
	}
	run := t.runGlslang
	if b.Toolchain.Compiler == WGPU {
		child := wgslChild{toolbox: t}
		defer child.stop()
		run = child.run
	}
	results := make([]Result, len(b.Jobs))
	for i, job := range b.Jobs {
		start := time.Now()
		limited, cancel := context.WithTimeout(ctx, t.Timeout)
		result := run(limited, job)
		if result.ExitCode == NoVerdict && limited.Err() != nil {
			result = noVerdict(fmt.Errorf("%s was stopped at the time limit of %v", b.Toolchain.Compiler, t.Timeout))
		}
		cancel()
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		results[i] = Result{result.ExitCode, Printable(result.Output), time.Since(start)}
		if t.Observe != nil {
			t.Observe(b.Toolchain.Compiler, results[i])
		}
	}
	return results, nil
}

// CPUTime returns the processor time of the compilers that have ended.
func (t *Toolbox) CPUTime() time.Duration { return time.Duration(t.cpuTime.Load()) }

func (t *Toolbox) charge(cmd *exec.Cmd) {
	s := cmd.ProcessState
	if s != nil {
		t.cpuTime.Add(int64(s.UserTime() + s.SystemTime()))
	}
}
