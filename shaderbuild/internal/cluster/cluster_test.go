package cluster

import (
	"context"
	"encoding/json"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hibiken/asynq"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
	"github.com/warren2d/warren/shaderbuild/internal/tooltest"
)

var must = tooltest.Must

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == compile.WGSLCommand {
		os.Exit(1) // so these agents have wgpu-native but, it seems, no driver
	}
	m.Run()
}

// rig is Redis with one agent, whose machine is as busy as the test says.
type rig struct {
	*Cluster
	t       *testing.T
	tools   *compile.Toolbox // a build's
	batch   compile.Batch
	busy    atomic.Bool
	samples atomic.Int32
}

func newRig(t *testing.T, agentTimeout time.Duration) *rig {
	c, err := Open(tooltest.StartRedis(t).URL)
	must(t, err)
	r := &rig{Cluster: c, t: t, tools: &compile.Toolbox{Timeout: time.Minute}}
	r.batch.Toolchain, err = r.tools.Find(t.Context(), compile.Glslang)
	tooltest.Need(t, err)
	source := []byte("#version 410 core\nvoid main() {}\n")
	r.batch.Jobs = []compile.Job{{Label: "empty", Vertex: source, Fragment: source, Slots: 1}}
	agent := Agent{
		Cluster: c, Tools: &compile.Toolbox{Timeout: agentTimeout}, Workers: 1, Log: slog.New(slog.DiscardHandler),
		MaxLoad: 0.5, Interval: 10 * time.Millisecond,
		Load: func() (float64, error) {
			r.samples.Add(1)
			if r.busy.Load() {
				return 0.9, nil
			}
			return 0.1, nil
		},
	}
	ended := make(chan error)
	go func() { ended <- agent.Run(t.Context()) }()
	t.Cleanup(func() {
		must(t, <-ended)
		must(t, c.Close())
	})
	r.awaitSamples(2)
	return r
}

func (r *rig) awaitSamples(n int32) {
	n += r.samples.Load()
	tooltest.Await(r.t, "the agent to measure its load", func() bool { return r.samples.Load() >= n })
}

// enqueue offers a batch as a build does, which wants it until the test ends.
func (r *rig) enqueue(t compile.Toolchain, id string, payload any) {
	wanted := r.redis.Subscribe(r.t.Context(), wantedChannel(queueFor(t), id))
	r.t.Cleanup(func() { _ = wanted.Close() })
	_, err := wanted.Receive(r.t.Context())
	must(r.t, err)
	r.enqueueUnwanted(t, id, payload)
}

func (r *rig) enqueueUnwanted(t compile.Toolchain, id string, payload any) {
	data, err := json.Marshal(payload)
	must(r.t, err)
	_, err = asynq.NewClientFromRedisClient(r.redis).Enqueue(asynq.NewTask(taskType, data), asynq.Queue(queueFor(t)), asynq.TaskID(id))
	must(r.t, err)
}

func (r *rig) awaitReport(id string) (report *Report) {
	tooltest.Await(r.t, "a report", func() bool {
		reports, err := fetch[Report](r.t.Context(), r.Cluster, []string{reportPrefix + id})
		must(r.t, err)
		report = reports[0]
		return report != nil && report.State != Running
	})
	return report
}

func (r *rig) snapshot() (s Snapshot, waiting int) {
	s, err := r.Snapshot(r.t.Context())
	must(r.t, err)
	for _, q := range s.Queues {
		waiting += q.Waiting
	}
	return s, waiting
}

func TestAgentBacksOffAndReportsExpire(t *testing.T) {
	r := newRig(t, time.Minute)
	r.busy.Store(true)
	r.awaitSamples(2)
	r.enqueue(r.batch.Toolchain, "id", r.batch)
	r.awaitSamples(20)
	if s, waiting := r.snapshot(); waiting != 1 || !s.Agents[0].BackingOff {
		t.Fatalf("%d batches wait for %+v", waiting, s.Agents[0])
	}
	r.busy.Store(false)
	if report := r.awaitReport("id"); report.State != Done || report.Jobs[0].ExitCode != 0 || report.Jobs[0].Time == 0 {
		t.Errorf("got %+v", report)
	}
	for _, key := range []string{reportPrefix + "id", agentPrefix + r.name} {
		if ttl := r.redis.TTL(t.Context(), key).Val(); ttl <= 0 || ttl > Retention {
			t.Errorf("%s expires in %v", key, ttl)
		}
	}
	tooltest.Await(t, "the sources to leave Redis", func() bool { return len(r.redis.Keys(t.Context(), "asynq:*:t:id").Val()) == 0 })
}

func TestAgentTakesOnlyItsToolchains(t *testing.T) {
	r := newRig(t, time.Minute)
	other := compile.Toolchain{Compiler: compile.Glslang, Version: "0.1"}
	r.enqueue(other, "other", compile.Batch{Toolchain: other, Jobs: r.batch.Jobs})
	r.enqueue(r.batch.Toolchain, "own", r.batch)
	r.awaitReport("own")
	if s, waiting := r.snapshot(); waiting != 1 || len(s.Reports) != 1 || len(s.Agents[0].Toolchains) != 1 {
		t.Errorf("%d waiting, %d reports, %+v", waiting, len(s.Reports), s.Agents[0])
	}
}

func TestAgentRefusesBadBatches(t *testing.T) {
	r := newRig(t, time.Minute)
	with := func(jobs ...compile.Job) compile.Batch {
		return compile.Batch{Toolchain: r.batch.Toolchain, Jobs: jobs}
	}
	for i, c := range []struct {
		want    string
		payload any
	}{
		{"not a batch", "text"},
		{"no toolchain", compile.Batch{Toolchain: compile.Toolchain{Compiler: "/bin/true"}, Jobs: r.batch.Jobs}},
		{"no toolchain", compile.Batch{Toolchain: compile.Toolchain{Compiler: compile.Glslang, Version: "0.1"}}},
		{"jobs is over the limit", with(make([]compile.Job, compile.MaxBatchJobs+1)...)},
		{"texture slots", with(compile.Job{Slots: 1 << 30})},
		{"label", with(compile.Job{Slots: 1, Label: strings.Repeat("x", 1<<16)})},
		{"sources are over the limit", with(compile.Job{Slots: 1, Vertex: make([]byte, compile.MaxBatchBytes+1)})},
		{"batch is over the limit", strings.Repeat("x", maxPayloadBytes)},
	} {
		r.enqueue(r.batch.Toolchain, strconv.Itoa(i), c.payload)
		if report := r.awaitReport(strconv.Itoa(i)); report.State != Refused || !strings.Contains(report.Reason, c.want) {
			t.Errorf("got %+v, want %q", report, c.want)
		}
	}
}

func TestJobThatTimesOutOnAnAgentIsCompiledHere(t *testing.T) {
	r := newRig(t, time.Nanosecond)
	// The build's one worker is held until the agent has had its try.
	gate := t.TempDir() + "/gate"
	t.Setenv("PATH", tooltest.WrapGlslang(t, "await '"+gate+"'"))
	tools := &compile.Toolbox{Timeout: time.Minute}
	_, err := tools.Find(t.Context(), compile.Glslang)
	must(t, err)
	var log tooltest.Text
	passed, ended := 0, make(chan error)
	s := Session{Cluster: r.Cluster, Tools: tools, Workers: 1, Log: slog.New(slog.NewTextHandler(&log, nil))}
	s.Finished = func(_ compile.Batch, results []compile.Result, byAgent bool) {
		if !byAgent && results[0].ExitCode == 0 {
			passed++
		}
	}
	go func() { ended <- s.Run(t.Context(), []compile.Batch{r.batch, r.batch}) }()
	tooltest.Await(t, "the batch to come back", func() bool { return strings.Contains(log.String(), "could not finish") })
	must(t, os.WriteFile(gate, nil, 0o644))
	if err := <-ended; err != nil || passed != 2 {
		t.Errorf("%d batches passed here: %v", passed, err)
	}
}

func TestInterruptedBuildLeavesNoWork(t *testing.T) {
	r := newRig(t, time.Minute)
	r.busy.Store(true)
	r.awaitSamples(2)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	s := Session{Cluster: r.Cluster, Tools: r.tools, Workers: 1, Finished: func(compile.Batch, []compile.Result, bool) { cancel() }}
	err := s.Run(ctx, []compile.Batch{r.batch, r.batch, r.batch})
	left, listErr := r.inspector.ListPendingTasks(queueFor(r.batch.Toolchain))
	must(t, listErr)
	if err == nil || len(left) != 0 {
		t.Errorf("%d batches wait after %v", len(left), err)
	}
}

// Such a batch is what a killed build leaves, and what Redis reads from its disk after a restart.
func TestBatchThatNoBuildWantsIsNotCompiled(t *testing.T) {
	r := newRig(t, time.Minute)
	r.busy.Store(true)
	r.awaitSamples(2)
	r.enqueueUnwanted(r.batch.Toolchain, "left", r.batch)
	if _, waiting := r.snapshot(); waiting != 0 {
		t.Errorf("%d batches are shown as waiting", waiting)
	}
	r.busy.Store(false)
	if report := r.awaitReport("left"); report.State != Unwanted || report.Jobs != nil {
		t.Errorf("got %+v", report)
	}
}

func TestReview(t *testing.T) {
	at := func(seconds int) time.Time { return time.Unix(int64(1000+seconds), 0) }
	beat := func(seconds int) *Report { return &Report{State: Running, Updated: at(seconds - 500)} } // its clock is wrong
	for _, c := range []struct {
		report  *Report
		seconds int
		want    string
	}{
		{beat(0), 2, ""},
		{beat(9), 9, ""},
		{beat(0), 4, "fell silent"},
		{nil, 4, "fell silent"},
		{beat(11), 11, "ran out of time"},
		{&Report{State: Refused}, 1, "could not finish it"},
		{&Report{State: Done, Jobs: make([]Outcome, 2)}, 1, "could not finish it"},
		{&Report{State: Done, Jobs: make([]Outcome, 1)}, 99, ""},
	} {
		task := task{Batch: compile.Batch{Jobs: make([]compile.Job, 1)}}
		task.review(beat(0), at(0), 10*time.Second)
		if got := task.review(c.report, at(c.seconds), 10*time.Second); got != c.want {
			t.Errorf("%+v after %d s: got %q, want %q", c.report, c.seconds, got, c.want)
		}
	}
}
