package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"time"

	"github.com/hibiken/asynq"
	"github.com/redis/go-redis/v9"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
)

const (
	pollInterval = 20 * time.Millisecond
	// An agent that has been silent for six of its heartbeats is taken for dead.
	heartbeat  = 500 * time.Millisecond
	maxSilence = 6 * heartbeat
)

// Session compiles the batches of one build. It offers them all to the agents, who take from the
// front, while its own workers withdraw and compile those at the back. So it needs no agent, nor
// Redis, to finish.
type Session struct {
	Cluster *Cluster // nil to compile everything here; Run makes it nil if Redis fails
	Tools   *compile.Toolbox
	Workers int
	Log     *slog.Logger
	// Finished is called once for each batch, on the goroutine that calls Run.
	Finished func(b compile.Batch, results []compile.Result, byAgent bool)

	wanted  *redis.PubSub // subscribed to the wantedChannel of each offered task
	offered []*task       // in a queue, or with an agent
	mine    []*task       // waiting for a worker here
}

type task struct {
	compile.Batch
	id string

	// When it was first known to be with an agent, and when that last gave a sign of life. Both are
	// by this machine's clock; sign is by the agent's, and only ever compared with itself.
	taken, heard, sign time.Time

	agent   string // that gave the results
	results []compile.Result
	err     error
}

// Run returns once every batch has finished, or ctx has ended.
func (s *Session) Run(ctx context.Context, batches []compile.Batch) error {
	var workers sync.WaitGroup
	defer workers.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if s.Cluster != nil {
		s.wanted = s.Cluster.redis.Subscribe(ctx)
		defer s.wanted.Close()
	}
	defer s.withdrawAll()
	for _, b := range batches {
		s.offer(ctx, &task{Batch: b, id: rand.Text()})
	}

	finished, running := make(chan *task, s.Workers), 0
	poll := time.NewTicker(pollInterval)
	defer poll.Stop()
	for running+len(s.offered)+len(s.mine) > 0 {
		for ; running < s.Workers && s.claim(ctx); running++ {
			t := s.mine[0]
			s.mine = s.mine[1:]
			workers.Go(func() {
				t.results, t.err = s.Tools.Run(ctx, t.Batch)
				finished <- t
			})
		}
		select {
		case <-ctx.Done():
			return context.Cause(ctx)
		case <-poll.C:
			s.collect(ctx)
		case t := <-finished:
			running--
			if t.err != nil {
				return t.err
			}
			s.finish(ctx, t)
		}
	}
	return nil
}

func (s *Session) finish(ctx context.Context, t *task) {
	byAgent := t.agent != ""
	if s.Cluster != nil {
		work := Work{Worker: cmp.Or(t.agent, s.Cluster.host), ByAgent: byAgent, Jobs: len(t.results), Updated: time.Now()}
		for _, r := range t.results {
			work.Time += r.Time
		}
		s.check(ctx, s.Cluster.store(ctx, workPrefix+t.id, work, Retention))
	}
	s.Finished(t.Batch, t.results, byAgent)
}

func (t *task) channel() string { return wantedChannel(queueFor(t.Toolchain), t.id) }

// want returns once Redis knows that the task is wanted.
func (s *Session) want(ctx context.Context, t *task) error {
	if err := s.wanted.Subscribe(ctx, t.channel()); err != nil {
		return err
	}
	_, err := s.wanted.ReceiveTimeout(ctx, redisTimeout)
	return err
}

// release takes a task off the list of those that agents may compile.
func (s *Session) release(ctx context.Context, t *task) {
	s.offered = slices.DeleteFunc(s.offered, func(other *task) bool { return other == t })
	s.check(ctx, s.wanted.Unsubscribe(ctx, t.channel()))
}

func (s *Session) offer(ctx context.Context, t *task) {
	if s.Cluster == nil {
		s.mine = append(s.mine, t)
		return
	}
	s.offered = append(s.offered, t)
	payload, err := json.Marshal(t.Batch)
	if err == nil {
		err = s.want(ctx, t)
	}
	if err == nil {
		_, err = asynq.NewClientFromRedisClient(s.Cluster.redis).EnqueueContext(ctx, asynq.NewTask(taskType, payload),
			asynq.Queue(queueFor(t.Toolchain)), asynq.TaskID(t.id), asynq.MaxRetry(0), asynq.Timeout(Retention))
	}
	s.check(ctx, err)
}

// check gives up on Redis at its first error.
func (s *Session) check(ctx context.Context, err error) {
	if err != nil && ctx.Err() == nil {
		s.Log.Warn("Redis failed; compiling the rest here", "error", err)
		_ = s.wanted.Close() // its connection may be broken already
		s.mine = append(s.mine, s.offered...)
		s.Cluster, s.offered = nil, nil
	}
}

// claim reports whether there is a batch for a worker here, and withdraws one from its queue if need be.
func (s *Session) claim(ctx context.Context) bool {
	for i := len(s.offered) - 1; i >= 0 && len(s.mine) == 0 && ctx.Err() == nil; i-- {
		t := s.offered[i]
		switch {
		case !t.taken.IsZero():
		case s.withdraw(t):
			s.mine = append(s.mine, t)
			s.release(ctx, t)
		default: // an agent was first, unless Redis is gone
			t.taken, t.heard = time.Now(), time.Now()
			s.check(ctx, s.Cluster.Ping(ctx))
		}
	}
	return len(s.mine) > 0
}

func (s *Session) withdraw(t *task) bool {
	return s.Cluster.inspector.DeleteTask(queueFor(t.Toolchain), t.id) == nil
}

// withdrawAll leaves no work behind a build that is interrupted.
func (s *Session) withdrawAll() {
	for _, t := range s.offered {
		if !s.withdraw(t) && s.Cluster.Ping(context.Background()) != nil {
			return
		}
	}
}

// collect takes in the agents' reports, and takes back the batches that they have failed.
func (s *Session) collect(ctx context.Context) {
	keys := make([]string, len(s.offered))
	for i, t := range s.offered {
		keys[i] = reportPrefix + t.id
	}
	reports, err := fetch[Report](ctx, s.Cluster, keys)
	if err != nil {
		s.check(ctx, err)
		return
	}
	for i, t := range slices.Clone(s.offered) {
		if s.Cluster == nil { // the rest are to be compiled here
			return
		}
		failure := t.review(reports[i], time.Now(), s.Tools.Timeout)
		switch {
		case failure != "":
			s.Log.Warn("compiling a batch here, as its agent "+failure, "first", t.Jobs[0].Label)
			s.mine = append(s.mine, t)
			s.release(ctx, t)
		case t.results != nil:
			s.release(ctx, t)
			s.finish(ctx, t)
		}
	}
}

// review notes a report, which may be nil, and says how the agent has failed, if it has.
func (t *task) review(r *Report, now time.Time, jobTimeout time.Duration) (failure string) {
	if r != nil && r.State != Running {
		results, ok := r.verdicts(t.Batch)
		if !ok {
			return "could not finish it"
		}
		t.results = results
		t.agent = cmp.Or(r.Worker, "an agent")
		return ""
	}
	if r != nil && !r.Updated.Equal(t.sign) {
		t.sign, t.heard = r.Updated, now
		if t.taken.IsZero() {
			t.taken = now
		}
	}
	switch {
	case t.taken.IsZero():
	case now.Sub(t.heard) > maxSilence:
		return "fell silent"
	case now.Sub(t.taken) > jobTimeout*time.Duration(len(t.Jobs)):
		return "ran out of time"
	}
	return ""
}
