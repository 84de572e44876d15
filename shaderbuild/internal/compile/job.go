// Package compile runs the known shader compilers on jobs that may come from another machine.
package compile

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"time"
	"unicode"

	"github.com/warren2d/warren/internal/shadercode"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// Revision is part of every cache key and queue name. Raise it on any change to how the compilers
// are run, or to what is sent between machines.
const Revision = "2"

// Limits on what is compiled, and on what comes back.
const (
	MaxBatchJobs   = 8
	MaxBatchBytes  = 4 * shaders.MaxSourceBytes // of source; the largest shader fits, in both stages
	MaxOutputBytes = 64 << 10
	maxLabelBytes  = 4 << 10
	maxSlots       = shading.MaxSlots + shadercode.MaxExtras
)

// Compiler names one of the known compilers. It is never a command or a path.
type Compiler string

// The known compilers.
const (
	Glslang Compiler = "glslang"
	WGPU    Compiler = "wgpu-native"
)

// Toolchain is a compiler at one version. Machines with the same one give the same results.
type Toolchain struct {
	Compiler Compiler
	Version  string
}

func (t Toolchain) String() string { return string(t.Compiler) + " " + t.Version }

// Job is one variant in one dialect, with all of its inputs.
type Job struct {
	Label            string // for people; it does not reach the compiler
	Vertex, Fragment []byte `json:",omitempty"` // GLSL
	Module           []byte `json:",omitempty"` // WGSL
	Slots            int
}

// Size returns the bytes of source.
func (j Job) Size() int { return len(j.Vertex) + len(j.Fragment) + len(j.Module) }

// Key hashes all that decides the job's result.
func (j Job) Key(t Toolchain) string {
	h := sha256.New()
	fmt.Fprintf(h, "%s %q %d", Revision, t, j.Slots)
	for _, source := range [][]byte{j.Vertex, j.Fragment, j.Module} {
		fmt.Fprintf(h, " %d:%s", len(source), source)
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// Batch is jobs that run one after another on one core, and travel together.
type Batch struct {
	Toolchain Toolchain
	Jobs      []Job
}

// Check returns an error if the batch is past a limit.
func (b Batch) Check() error {
	if len(b.Jobs) > MaxBatchJobs {
		return fmt.Errorf("a batch of %d jobs is over the limit of %d", len(b.Jobs), MaxBatchJobs)
	}
	size := 0
	for _, j := range b.Jobs {
		size += j.Size()
		switch {
		case size > MaxBatchBytes:
			return fmt.Errorf("the sources are over the limit of %d bytes", MaxBatchBytes)
		case j.Slots < 1 || j.Slots > maxSlots:
			return fmt.Errorf("a job has %d texture slots, not 1 to %d", j.Slots, maxSlots)
		case len(j.Label) > maxLabelBytes:
			return errors.New("a job's label is too long")
		}
	}
	return nil
}

// NoVerdict is the exit code of a compiler that timed out, crashed or could not start. It says
// nothing of the source, so it is neither cached nor accepted from another machine.
const NoVerdict = -1

// Result is what a compiler made of a job.
type Result struct {
	ExitCode int    // 0 if the source is valid
	Output   string // valid UTF-8, free of control characters
	Time     time.Duration
}

func noVerdict(err error) Result { return Result{ExitCode: NoVerdict, Output: err.Error()} }

// Printable bounds a compiler's words, which quote the source, and makes them safe for a terminal.
func Printable(output string) string {
	output = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) && r != '\n' && r != '\t' {
			return -1
		}
		return r
	}, output)
	return strings.TrimSpace(strings.ToValidUTF8(output[:min(len(output), MaxOutputBytes)], ""))
}

// head keeps the start of what a process prints.
type head struct{ text []byte }

func (h *head) Write(p []byte) (int, error) {
	h.text = append(h.text, p[:min(len(p), MaxOutputBytes-len(h.text))]...)
	return len(p), nil
}
