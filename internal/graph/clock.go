package graph

import (
	"cmp"
	"math"
)

// Clock is the time of a part of a tree. A node has one of its own if it has a time scale, is paused,
// or is given to Advance; any other is on its parent's. Render groups play no part in that, so time
// costs the same however many there are. A node in no group is on no clock.
type Clock struct {
	Schedule Schedule  // nil until an animation plays
	Steppers []Stepper // of other packages

	node   *Node  // nil for the clock of a tree that has never been advanced
	now    uint64 // nanoseconds
	scale  float32
	paused bool
	// driven is set while Advance is called on the node itself, so that the clock does not follow from
	// those around it. idle counts the ticks that have come from them since.
	driven bool
	idle   int

	outer        *Clock
	inner        []*Clock
	placeInOuter int
	// Time is worked out from a moment that both clocks shared, so that roundings do not add up.
	base, outerBase uint64

	started bool   // Advance has reached it
	epoch   uint64 // what shaders add: the time of the camera that first showed it

	ticking []*Timing // in order of arrival; nil where one has left
	holes   int
	work    *work
}

// Stepper is called in each Advance that reaches its clock.
type Stepper interface{ Step() }

// Now returns the nanoseconds on the clock, which may be nil.
func (c *Clock) Now() uint64 {
	if c == nil {
		return 0
	}
	return c.now
}

// ShaderTime returns the time for the shaders of a tree or a world, given that of the scene around it.
func (c *Clock) ShaderTime(around uint64) uint64 {
	if c == nil || !c.started {
		return around
	}
	return c.epoch + c.now
}

// rate returns how fast the clock runs against the one around it.
func (c *Clock) rate() float64 {
	if c.paused {
		return 0
	}
	return float64(c.scale)
}

// rebase must follow any change to how the clock stands to the one around it.
func (c *Clock) rebase() { c.base, c.outerBase = c.now, c.outer.Now() }

// fromOuter returns the time that goes with the outer clock's.
func (c *Clock) fromOuter() uint64 {
	return c.base + uint64(math.Round(float64(c.outer.now-c.outerBase)*c.rate()))
}

func (c *Clock) nestIn(outer *Clock) {
	if c.outer == outer {
		return
	}
	if old := c.outer; old != nil {
		last := len(old.inner) - 1
		old.inner[c.placeInOuter] = old.inner[last]
		old.inner[last].placeInOuter = c.placeInOuter
		old.inner[last] = nil
		old.inner = old.inner[:last]
	}
	c.outer = outer
	if outer != nil {
		c.placeInOuter = len(outer.inner)
		outer.inner = append(outer.inner, c)
	}
	c.rebase()
}

func (n *Node) ownClock() *Clock {
	if t := n.Rare().Timing; t != nil {
		return t.own
	}
	return nil
}

// Clock returns the clock that the node is on, or nil.
func (n *Node) Clock() *Clock {
	g := n.Store.Group
	if g == nil {
		return nil
	}
	// A node that is being destroyed has lost its parent.
	for ; g.withClocks.Len > 0 && n != g.Root && n != nil; n = n.Parent() {
		if own := n.ownClock(); own != nil {
			return own
		}
	}
	return g.Clock
}

func (n *Node) parentClock() *Clock {
	if n.Parent() == nil {
		return nil
	}
	return n.Parent().Clock()
}

// Pace returns how fast the node's clock runs against its group's, which is the one that the GPU has.
// It reports false if one does not follow from the other. The node must be in a group.
func (n *Node) Pace() (rate float64, steady bool) {
	rate = 1
	for c := n.Clock(); c != n.Store.Group.Clock; c = c.outer {
		if c.driven {
			return 0, false
		}
		rate *= c.rate()
	}
	return rate, true
}

// TimeScale returns the node's own factor on time, and whether it is paused.
func (n *Node) TimeScale() (scale float32, paused bool) {
	if c := n.ownClock(); c != nil {
		return c.scale, c.paused
	}
	return 1, false
}

// SetTimeScale changes both. For a group's root that has a clock it visits nothing, and otherwise the
// descendants.
func (n *Node) SetTimeScale(scale float32, paused bool) {
	oldScale, oldPaused := n.TimeScale()
	if scale == oldScale && paused == oldPaused {
		return
	}
	c := n.editClock()
	c.scale, c.paused = scale, paused
	c.rebase()
	n.settleClock()
}

// editClock returns the node's own clock. If that is new, settleClock must follow.
func (n *Node) editClock() *Clock {
	t := n.EditTiming()
	if t.own != nil {
		return t.own
	}
	if g := n.Rooted(); g != nil && g.outer == nil {
		t.own, g.loneClock = g.Clock, nil
	} else {
		around := n.Clock()
		t.own = &Clock{scale: 1, now: around.Now()}
		if around != nil {
			t.own.started, t.own.epoch = around.started, around.epoch
		}
	}
	t.own.node = n
	return t.own
}

// settleClock follows a change to the node's own clock. One that has come to make no difference ends,
// so that Advance need not visit it, unless starting it again would be costly.
func (n *Node) settleClock() {
	t, children := n.Rare().Timing, n.Links().Children
	large := children != nil && children.weight > smallSize
	if c := t.own; c.rate() == 1 && !c.driven && !large && !n.Rare().IsWorld {
		c.nestIn(nil)
		t.own = nil
	}
	n.Rewatch()
	n.retime()
}

// retime tells all that keeps time at and under the node which clock it is on.
func (n *Node) retime() {
	if g := n.Rooted(); g != nil {
		g.retime()
		return
	}
	n.followClock()
	for child := range n.Links().Children.All() {
		child.retime()
	}
}

// retime costs nothing unless the group's clock has changed.
func (g *Group) retime() {
	old, around := g.Clock, g.Root.parentClock()
	own := g.Root.ownClock()
	if own != nil {
		own.nestIn(around)
	}
	g.setClock(cmp.Or(own, around))
	if g.Clock == old {
		return
	}
	// Pace climbs from clock to clock, so those must be linked before anything asks.
	for slot := range g.withClocks.All() {
		n := g.Node(slot)
		n.ownClock().nestIn(n.parentClock())
	}
	for slot := range g.timed.All() {
		g.Node(slot).followTiming()
	}
	for slot, playback := range g.playbacks {
		if playback != nil {
			playback.Player.Retime(g.Node(uint32(slot)).Clock())
		}
	}
	for _, nested := range g.Nested {
		nested.retime()
	}
}

// setClock puts the group's root on a clock. For nil it has one to itself, so that its animations can
// be recorded before the first Advance.
func (g *Group) setClock(c *Clock) {
	if c == nil && g.loneClock == nil {
		g.loneClock = &Clock{scale: 1}
	}
	g.Clock = cmp.Or(c, g.loneClock)
}

// followClock is retime for one node, after that of its ancestors.
func (n *Node) followClock() {
	if n.Rare().Timing != nil {
		n.followTiming()
	}
	if playback := n.Store.Playback(n.Slot); playback != nil {
		playback.Player.Retime(n.Clock())
	}
}

// leaveClock is for a node that is being destroyed.
func (n *Node) leaveClock() {
	if t := n.Rare().Timing; t != nil {
		t.OnAdvance.Clear()
		t.tickOn(nil)
		for _, f := range t.Followers {
			f.End()
		}
		if t.own != nil {
			t.own.nestIn(nil)
		}
	}
	if playback := n.Store.Playback(n.Slot); playback != nil {
		playback.Player.Retime(nil)
	}
}
