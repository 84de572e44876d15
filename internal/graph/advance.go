package graph

import (
	"math"
	"slices"
)

const (
	// longestTick is the most seconds by which a clock moves at once.
	longestTick = 1e6
	// drivenFor is the number of ticks from around it after which a clock no longer counts as driven.
	drivenFor = 60
)

// work is what one Advance has to do. All clocks move before any of it is called, as that may change
// the scene.
type work struct {
	tops     []top
	woken    []Player
	players  []withTime[Player]
	steppers []Stepper
	timings  []withTime[*Timing]
	rested   []*Node // whose clocks are no longer driven
}

type withTime[T any] struct {
	value T
	dt    float32
}

// top is the root of an Advance, or a world that it reaches.
type top struct {
	node   *Node
	rate   float64 // of the fastest camera that shows it
	camera *Node
	open   bool // its own cameras are being looked for
}

// Advance moves time on at and under the node, and in the worlds of its cameras.
func (n *Node) Advance(dt float32) {
	n.Home()
	clock := n.drive()
	w := clock.work
	clock.work = nil // in case a callback advances the same tree
	if w == nil {
		w = new(work)
	}
	defer func() {
		w.reset()
		clock.work = w
	}()

	w.reach(top{node: n, rate: 1})
	for _, t := range w.tops {
		if !w.holds(t.node) {
			w.start(t, float64(dt))
		}
	}
	for _, n := range w.rested {
		n.ownClock().driven = false
		n.settleClock()
	}
	w.call()
}

// drive returns the node's own clock, for Advance to move.
func (n *Node) drive() *Clock {
	c := n.editClock()
	c.idle = 0
	if !c.driven {
		c.driven = true
		n.settleClock()
	}
	return c
}

// holds reports whether a node gets its time from a top that is above it.
func (w *work) holds(n *Node) bool {
	return n.Parent() != nil && slices.ContainsFunc(w.tops, func(t top) bool { return t.node != n && t.node.Contains(n) })
}

// reach adds a top, and the worlds that its cameras show.
func (w *work) reach(t top) {
	i := slices.IndexFunc(w.tops, func(known top) bool { return known.node == t.node })
	switch {
	case i < 0 && !w.holds(t.node):
		i = len(w.tops)
		w.tops = append(w.tops, t)
	case i < 0 || w.tops[i].open || w.tops[i].rate >= t.rate:
		return
	}
	t.open = true
	w.tops[i] = t
	w.reachWorlds(Part{t.node.Home(), t.node}, t)
	w.tops[i].open = false
}

func (w *work) reachWorlds(p Part, from top) {
	for slot := range p.Group.Cameras.All() {
		camera := p.Group.Node(slot)
		if camera.World() != nil && p.Holds(slot) {
			w.reach(top{node: camera.World(), rate: from.rate * camera.rateUnder(from.node), camera: camera})
		}
	}
	for nested := range p.Group.NestedWith(HasCameras) {
		if p.Holds(nested.standIn) {
			w.reachWorlds(Part{nested, nested.Root}, from)
		}
	}
}

// rateUnder multiplies the time scales from the node up to an ancestor, with both.
func (n *Node) rateUnder(ancestor *Node) float64 {
	rate := 1.0
	for ; n != ancestor.Parent(); n = n.Parent() {
		if c := n.ownClock(); c != nil {
			rate *= c.rate()
		}
	}
	return rate
}

// start moves a top's clock.
func (w *work) start(t top, dt float64) {
	c := t.node.drive()
	if !c.started && t.camera != nil {
		c.epoch = t.camera.Clock().ShaderTime(0)
		c.epoch -= min(c.epoch, nanoseconds(dt*t.rate)) // the camera has had this tick
	}
	c.started = true
	rate := t.rate * c.rate()
	if rate > 0 {
		w.tick(c, c.now+nanoseconds(dt*rate), dt*rate)
		c.rebase()
	}
}

// fitsClock reports whether a clock can move by so many seconds. It only goes forwards.
func fitsClock(seconds float64) bool { return seconds >= 0 && seconds < longestTick }

func nanoseconds(seconds float64) uint64 {
	if !fitsClock(seconds) {
		return 0
	}
	return uint64(math.Round(seconds * 1e9))
}

// tick moves a clock and those in it, and notes what is to be called for them.
func (w *work) tick(c *Clock, now uint64, dt float64) {
	if c.Schedule != nil {
		if fitsClock(dt) {
			w.woken = c.Schedule.Wake(w.woken, now)
		} else {
			now = c.now
			w.woken = c.Schedule.AppendAll(w.woken)
		}
		for _, player := range w.woken {
			w.players = append(w.players, withTime[Player]{player, float32(dt)})
		}
		w.woken = emptied(w.woken)
	}
	c.now, c.started = now, true
	w.steppers = append(w.steppers, c.Steppers...)
	for _, t := range c.ticking {
		if t != nil {
			w.timings = append(w.timings, withTime[*Timing]{t, float32(dt)})
		}
	}
	for _, inner := range c.inner {
		if inner.driven {
			inner.idle++
			if inner.idle == drivenFor {
				w.rested = append(w.rested, inner.node)
			}
		}
		if inner.rate() > 0 {
			w.tick(inner, max(inner.fromOuter(), inner.now), dt*inner.rate())
		}
	}
}

func (w *work) call() {
	for _, p := range w.players {
		p.value.Step(p.dt)
	}
	for _, s := range w.steppers {
		s.Step()
	}
	for _, t := range w.timings {
		if t.value.adrift && t.value.ticksOn != nil {
			t.value.tell(t.value.ticksOn)
		}
		for f := range t.value.OnAdvance.All() {
			f(t.dt)
		}
	}
}

func (w *work) reset() {
	w.tops, w.rested = emptied(w.tops), emptied(w.rested)
	w.players, w.steppers, w.timings = emptied(w.players), emptied(w.steppers), emptied(w.timings)
}

// emptied returns a slice's memory, with nothing kept alive by it.
func emptied[T any](s []T) []T {
	clear(s)
	return s[:0]
}
