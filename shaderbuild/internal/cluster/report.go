package cluster

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
)

// State is how far a batch has come.
type State string

// The states of a batch that has left its queue.
const (
	Running  State = "running"
	Done     State = "done"
	Refused  State = "refused"
	Unwanted State = "unwanted" // its build had taken it back, or gone
)

// Report is what an agent says of a batch.
type Report struct {
	State   State
	Batch   string // its id
	Worker  string
	Updated time.Time // by the worker's clock
	Reason  string    `json:",omitempty"` // for a refusal
	Jobs    []Outcome `json:",omitempty"`
}

// Outcome is the result of one job.
type Outcome struct {
	Label string
	compile.Result
}

func done(b compile.Batch, results []compile.Result) Report {
	r := Report{State: Done}
	for i, job := range b.Jobs {
		r.Jobs = append(r.Jobs, Outcome{job.Label, results[i]})
	}
	return r
}

// verdicts returns the report's results, if it has a usable one for each job of the batch.
func (r *Report) verdicts(b compile.Batch) (results []compile.Result, ok bool) {
	for _, o := range r.Jobs {
		results = append(results, o.Result)
	}
	return results, slices.EqualFunc(r.Jobs, b.Jobs, func(o Outcome, _ compile.Job) bool {
		return o.ExitCode != compile.NoVerdict && len(o.Output) <= compile.MaxOutputBytes
	})
}

// publish is best effort: a build that hears nothing compiles the batch itself.
func (c *Cluster) publish(ctx context.Context, id string, r Report) {
	r.Batch, r.Worker, r.Updated = id, c.name, time.Now()
	lifetime := Retention
	if r.State == Running { // so that a dead agent's batch is not shown as its work
		lifetime = maxSilence
	}
	_ = c.store(ctx, reportPrefix+id, r, lifetime)
}

// Work is a batch whose results a build used. Builds record it, so that no job is counted twice.
type Work struct {
	Worker  string // an agent's name, or a build's machine
	ByAgent bool
	Jobs    int
	Time    time.Duration
	Updated time.Time
}

// Outcomes of builds are bounded, as they go to a page.
const (
	maxFaults     = 200
	maxFaultBytes = 8 << 10
)

// Build is the outcome of a build, as its command printed it.
type Build struct {
	Machine string
	Folders []string
	Updated time.Time

	Jobs, Cached, Here, ByAgents int

	Errors int
	Faults []string // the first of them
}

// PublishBuild shows a build on the monitor, in place of this machine's last with the same identity.
func (c *Cluster) PublishBuild(ctx context.Context, identity string, b Build) error {
	b.Machine, b.Updated, b.Errors = c.host, time.Now(), len(b.Faults)
	b.Faults = slices.Clone(b.Faults[:min(len(b.Faults), maxFaults)])
	for i, fault := range b.Faults {
		if len(fault) > maxFaultBytes {
			b.Faults[i] = strings.ToValidUTF8(fault[:maxFaultBytes], "") + "…"
		}
	}
	return c.store(ctx, fmt.Sprintf("%s%x", buildPrefix, sha256.Sum256([]byte(c.host+"\x00"+identity))), b, Retention)
}
