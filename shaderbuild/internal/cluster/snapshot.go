package cluster

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// Snapshot is all that Redis knows of agents and builds.
type Snapshot struct {
	Agents  []*AgentStatus // by name
	Queues  []Queue        // by toolchain
	Reports []*Report      // newest first
	Builds  []*Build       // newest first
	Work    []*Work
}

// Queue counts the batches that need one toolchain, and that a build is waiting for.
type Queue struct {
	Toolchain       string
	Waiting, Active int
}

// Snapshot reads the present state, and changes nothing.
func (c *Cluster) Snapshot(ctx context.Context) (Snapshot, error) {
	var s Snapshot
	var err error
	s.Agents, err = c.agents(ctx)
	if err != nil {
		return s, err
	}
	var errs [4]error
	s.Reports, errs[0] = fetchAll[Report](ctx, c, reportPrefix)
	s.Builds, errs[1] = fetchAll[Build](ctx, c, buildPrefix)
	s.Work, errs[2] = fetchAll[Work](ctx, c, workPrefix)
	s.Queues, errs[3] = c.queues(ctx, s.Reports)
	slices.SortFunc(s.Reports, func(a, b *Report) int { return b.Updated.Compare(a.Updated) })
	slices.SortFunc(s.Builds, func(a, b *Build) int { return b.Updated.Compare(a.Updated) })
	return s, errors.Join(errs[:]...)
}

func (c *Cluster) agents(ctx context.Context) ([]*AgentStatus, error) {
	agents, err := fetchAll[AgentStatus](ctx, c, agentPrefix)
	if err != nil {
		return nil, err
	}
	keys := make([]string, len(agents))
	for i, a := range agents {
		keys[i] = alivePrefix + a.Name
	}
	alive, err := fetch[bool](ctx, c, keys)
	for i := range alive {
		agents[i].Dead = alive[i] == nil
	}
	return agents, err
}

// queues goes by what builds want and agents say. asynq's own counts include the batches of the dead.
func (c *Cluster) queues(ctx context.Context, reports []*Report) (queues []Queue, err error) {
	names, err := c.inspector.Queues()
	if err != nil {
		return nil, err
	}
	wanted, err := c.redis.PubSubChannels(ctx, prefix+"*").Result()
	if err != nil {
		return nil, err
	}
	states := map[string]State{}
	for _, r := range reports {
		states[r.Batch] = r.State
	}
	slices.Sort(names)
	for _, name := range names {
		toolchain, ours := strings.CutPrefix(name, prefix)
		if !ours {
			continue
		}
		q := Queue{Toolchain: toolchain}
		for _, channel := range wanted {
			id, ok := strings.CutPrefix(channel, wantedChannel(name, ""))
			if ok && states[id] == "" {
				q.Waiting++
			} else if ok && states[id] == Running {
				q.Active++
			}
		}
		queues = append(queues, q)
	}
	return queues, nil
}

func fetchAll[T any](ctx context.Context, c *Cluster, keyPrefix string) ([]*T, error) {
	scan := c.redis.Scan(ctx, 0, keyPrefix+"*", 1000).Iterator()
	keys := slices.Sorted(scan.Vals(ctx))
	if err := scan.Err(); err != nil {
		return nil, err
	}
	values, err := fetch[T](ctx, c, slices.Compact(keys)) // a scan may repeat a key
	return slices.DeleteFunc(values, func(v *T) bool { return v == nil }), err
}
