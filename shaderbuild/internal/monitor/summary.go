package monitor

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/warren2d/warren/shaderbuild/internal/cluster"
)

const (
	bars        = 60
	barTime     = cluster.Retention / bars
	maxTroubles = 50
)

// summary is what the page shows.
type summary struct {
	cluster.Snapshot
	Err error
	Now time.Time

	Workers          []*worker      // every machine that has a share of Jobs, and every agent
	AgentsFor        map[string]int // that can work, by toolchain
	Jobs, LastMinute int
	MeanTime         time.Duration
	Bars             [bars]bar // oldest first
	Peak             int
	Errors           int
	Troubles         []trouble
}

type worker struct {
	Name, State string
	Bad         bool
	Agent       *cluster.AgentStatus // nil unless it is a living agent
	Jobs        int
}

type bar struct {
	Jobs   int
	Height float64 // 0 to 1
}

type trouble struct{ Title, Output string }

func summarize(snapshot cluster.Snapshot, now time.Time) summary {
	s := summary{Snapshot: snapshot, Now: now, AgentsFor: map[string]int{}}
	for _, agent := range s.Agents {
		s.addAgent(agent)
	}
	s.addWork()
	slices.SortFunc(s.Workers, func(a, b *worker) int { return strings.Compare(a.Name, b.Name) })
	for _, build := range s.Builds {
		s.Errors += build.Errors
	}
	for _, report := range s.Reports {
		if report.State == cluster.Refused && len(s.Troubles) < maxTroubles {
			s.Troubles = append(s.Troubles, trouble{report.Worker + " gave up a batch", report.Reason})
		}
	}
	return s
}

func (s *summary) addAgent(agent *cluster.AgentStatus) {
	if agent.Dead {
		s.Workers = append(s.Workers, &worker{Name: agent.Name, State: "dead: silent since " + agent.Updated.Local().Format(time.TimeOnly), Bad: true})
		return
	}
	var states []string
	for _, t := range agent.Troubles {
		states = append(states, fmt.Sprintf("failing: %s crashed or timed out on its last %d jobs", t.Compiler, t.Jobs))
		s.Troubles = append(s.Troubles, trouble{fmt.Sprintf("%s on %s", t.Compiler, agent.Name), t.Output})
	}
	if agent.BackingOff {
		states = append(states, "backing off")
	}
	if states == nil {
		states = []string{"taking jobs"}
	}
	s.Workers = append(s.Workers, &worker{Name: agent.Name, State: strings.Join(states, "; "), Bad: agent.Troubles != nil, Agent: agent})
	for _, toolchain := range agent.Toolchains {
		if !slices.ContainsFunc(agent.Troubles, func(t cluster.Trouble) bool { return t.Compiler == toolchain.Compiler }) {
			s.AgentsFor[toolchain.String()]++
		}
	}
}

func (s *summary) addWork() {
	var total time.Duration
	for _, work := range s.Work {
		age := max(s.Now.Sub(work.Updated), 0)
		s.Jobs += work.Jobs
		s.workerOf(work).Jobs += work.Jobs
		if age < time.Minute {
			s.LastMinute += work.Jobs
		}
		b := &s.Bars[bars-1-min(age/barTime, bars-1)]
		b.Jobs += work.Jobs
		s.Peak = max(s.Peak, b.Jobs)
		total += work.Time
	}
	s.MeanTime = (total / time.Duration(max(s.Jobs, 1))).Round(100 * time.Microsecond)
	for i := range s.Bars {
		s.Bars[i].Height = float64(s.Bars[i].Jobs) / float64(max(s.Peak, 1))
	}
}

func (s *summary) workerOf(work *cluster.Work) *worker {
	i := slices.IndexFunc(s.Workers, func(w *worker) bool { return w.Name == work.Worker })
	if i >= 0 {
		return s.Workers[i]
	}
	w := &worker{Name: work.Worker, State: "build machine"}
	if work.ByAgent {
		w.State = "stopped"
	}
	s.Workers = append(s.Workers, w)
	return w
}
