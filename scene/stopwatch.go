package scene

import (
	"math"
	"time"

	"github.com/warren2d/warren/internal/graph"
)

// Stopwatch tells how much time Advance has given to a node, through pauses, time scales and changes of
// parent. It costs nothing in a frame, and a pipe may read it.
type Stopwatch struct {
	node    *graph.Node
	changed func()
	clock   *graph.Clock
	since   uint64 // the time on that clock at which banked had passed
	banked  time.Duration
}

// NewStopwatch returns one that starts at 0 and lasts as long as the node. If changed is not nil, it is
// called whenever Pace may give something else. It must not change the tree.
func NewStopwatch(n Node, changed func()) *Stopwatch {
	h := handle(n)
	w := &Stopwatch{node: h, changed: changed, clock: h.Clock(), since: h.Clock().Now()}
	timing := h.EditTiming()
	timing.Followers = append(timing.Followers, (*stopwatchFollower)(w))
	timing.Paced = timing.Paced || changed != nil
	h.Retick()
	return w
}

// Elapsed returns the time so far.
func (w *Stopwatch) Elapsed() time.Duration { return w.banked + time.Duration(w.clock.Now()-w.since) }

// Pace is for content that works out its own time on the GPU, from the clock of its render group:
// Elapsed is offset + rate × that clock.
func (w *Stopwatch) Pace() (offset time.Duration, rate float64) {
	if w.clock == nil {
		return w.banked, 0
	}
	rate, _ = w.node.Pace()
	group := time.Duration(w.node.Store.Group.Clock.Now())
	if rate == 1 {
		return w.Elapsed() - group, 1
	}
	return w.Elapsed() - time.Duration(math.Round(rate*float64(group))), rate
}

type stopwatchFollower Stopwatch

func (f *stopwatchFollower) End() { f.Follow(nil) }

func (f *stopwatchFollower) Follow(c *graph.Clock) {
	w := (*Stopwatch)(f)
	w.banked = w.Elapsed()
	w.clock, w.since = c, c.Now()
	if w.changed != nil {
		w.changed()
	}
}
