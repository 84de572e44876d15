package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"github.com/hibiken/asynq"

	"github.com/warren2d/warren/shaderbuild/internal/compile"
)

const maxBackOff = 16 // intervals

// Agent compiles other machines' batches while its own is idle.
type Agent struct {
	Cluster *Cluster
	Tools   *compile.Toolbox
	Workers int
	Log     *slog.Logger

	// Load returns the share of the processors that other programs used since its previous call. It
	// is called every Interval, and above MaxLoad the agent takes no batch.
	Load     func() (float64, error)
	MaxLoad  float64
	Interval time.Duration

	toolchains []compile.Toolchain
	server     *asynq.Server // nil while it takes no batches
	health     health
}

// AgentStatus is what an agent says of itself.
type AgentStatus struct {
	Name       string
	Toolchains []compile.Toolchain
	Workers    int
	Load       float64
	BackingOff bool
	Troubles   []Trouble
	Updated    time.Time
	Dead       bool `json:"-"` // it fell silent without saying goodbye; set by Snapshot
}

// Run works until ctx ends. Once started, it outlasts Redis going away.
func (a *Agent) Run(ctx context.Context) error {
	if err := a.Cluster.Ping(ctx); err != nil {
		return err
	}
	if err := a.findToolchains(ctx); err != nil {
		return err
	}
	a.Tools.Observe = a.health.observe
	name := a.Cluster.name
	defer a.Cluster.redis.Del(context.WithoutCancel(ctx), agentPrefix+name, alivePrefix+name)
	// Its status outlives it, and this sign of life does not. That goes on while it finishes its batches.
	stop := beat(func() { _ = a.Cluster.store(context.WithoutCancel(ctx), alivePrefix+name, true, maxSilence) })
	defer stop()
	defer a.pause()
	var calm backOff
	for said := ""; ; {
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(a.Interval):
		}
		load, err := a.Load()
		if err != nil {
			return fmt.Errorf("measuring this machine's load: %w", err)
		}
		status := AgentStatus{
			Name: name, Toolchains: a.toolchains, Workers: a.Workers, Load: load,
			BackingOff: calm.wait(load > a.MaxLoad), Troubles: a.health.troubles(), Updated: time.Now(),
		}
		news := "taking jobs"
		if err := a.Cluster.store(ctx, agentPrefix+status.Name, status, Retention); err != nil {
			news = "waiting for Redis: " + err.Error()
			a.pause()
		} else if status.BackingOff {
			news = "backing off: this machine is busy"
			a.pause()
		} else if err := a.resume(); err != nil {
			return err
		}
		a.sweep()
		if news != said && ctx.Err() == nil {
			said = news
			a.Log.Info(news)
		}
	}
}

// backOff asks for a longer quiet spell, the longer the machine has been busy.
type backOff struct{ spell, left int }

func (b *backOff) wait(busy bool) bool {
	if busy {
		b.spell = min(max(2*b.spell, 1), maxBackOff)
		b.left = b.spell
		return true
	}
	b.left = max(b.left-1, 0)
	if b.left == 0 {
		b.spell = 0
	}
	return b.left > 0
}

// findToolchains keeps those that run: wgpu-native may be there without a driver.
func (a *Agent) findToolchains(ctx context.Context) error {
	for _, compiler := range []compile.Compiler{compile.Glslang, compile.WGPU} {
		toolchain, err := a.Tools.Find(ctx, compiler)
		if err == nil && compiler == compile.WGPU {
			var results []compile.Result
			results, err = a.Tools.Run(ctx, compile.Batch{Toolchain: toolchain, Jobs: []compile.Job{{Slots: 1}}})
			if err == nil && results[0].ExitCode == compile.NoVerdict {
				err = errors.New(results[0].Output)
			}
		}
		if err != nil {
			a.Log.Warn("taking no jobs for "+string(compiler), "error", err)
			continue
		}
		a.Log.Info("found " + toolchain.String())
		a.toolchains = append(a.toolchains, toolchain)
	}
	if a.toolchains == nil {
		return errors.New("this machine has no compiler")
	}
	return nil
}

func (a *Agent) resume() error {
	if a.server != nil {
		return nil
	}
	queues := map[string]int{}
	for _, t := range a.toolchains {
		queues[queueFor(t)] = 1
	}
	a.server = asynq.NewServerFromRedisClient(a.Cluster.redis, asynq.Config{
		Concurrency: a.Workers, Queues: queues, TaskCheckInterval: 50 * time.Millisecond, LogLevel: asynq.FatalLevel,
	})
	return a.server.Start(asynq.HandlerFunc(a.handle))
}

// pause gives the batches in hand a few seconds to finish, and puts back those that do not.
func (a *Agent) pause() {
	if a.server != nil {
		a.server.Shutdown()
		a.server = nil
	}
}

// sweep deletes the batches of dead agents, which asynq would keep for months.
func (a *Agent) sweep() {
	for _, t := range a.toolchains {
		_, _ = a.Cluster.inspector.DeleteAllArchivedTasks(queueFor(t)) // the queue may not exist yet
	}
}

// handle fails no task, as its build would not wait for a retry: the report says what went wrong.
func (a *Agent) handle(ctx context.Context, t *asynq.Task) error {
	id, _ := asynq.GetTaskID(ctx)
	queue, _ := asynq.GetQueueName(ctx)
	channel := wantedChannel(queue, id)
	if a.Cluster.redis.PubSubNumSub(ctx, channel).Val()[channel] == 0 {
		a.Cluster.publish(ctx, id, Report{State: Unwanted})
		return nil
	}
	stop := beat(func() { a.Cluster.publish(ctx, id, Report{State: Running}) })
	report, err := a.compile(ctx, t.Payload())
	stop()
	if err != nil {
		a.Log.Warn("gave up a batch", "error", err)
		report = Report{State: Refused, Reason: err.Error()}
	}
	a.Cluster.publish(context.WithoutCancel(ctx), id, report)
	return nil
}

func (a *Agent) compile(ctx context.Context, payload []byte) (Report, error) {
	if len(payload) > maxPayloadBytes {
		return Report{}, fmt.Errorf("the batch is over the limit of %d bytes", maxPayloadBytes)
	}
	var batch compile.Batch
	if err := json.Unmarshal(payload, &batch); err != nil {
		return Report{}, fmt.Errorf("not a batch: %.200w", err)
	}
	results, err := a.Tools.Run(ctx, batch)
	if err != nil {
		return Report{}, err
	}
	return done(batch, results), nil
}

// beat gives a sign of life at once, and then at every heartbeat until stop has returned.
func beat(sign func()) (stop func()) {
	var beating sync.WaitGroup
	stopped := make(chan struct{})
	beating.Go(func() {
		for {
			sign()
			select {
			case <-stopped:
				return
			case <-time.After(heartbeat):
			}
		}
	})
	return func() {
		close(stopped)
		beating.Wait()
	}
}
