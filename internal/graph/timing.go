package graph

import "slices"

// Timing is what a node has to do with time, apart from a sprite's animation.
type Timing struct {
	OnAdvance Hooks[func(dt float32)]
	Followers []Follower
	// Paced has the followers told of each Advance for as long as the node's Pace is not steady.
	Paced bool

	first   [1]Follower // apart, it would be allocated between the nodes, which are of its size
	own     *Clock
	ticksOn *Clock // whose list it is in, or nil
	index   int
	adrift  bool // it is Paced, and not steady
}

// Follower keeps a node's time. It must not change the tree.
type Follower interface {
	// Follow is called whenever the node's clock, group or Pace may have changed.
	Follow(*Clock)
	// End is called when the node is destroyed.
	End()
}

// EditTiming returns the node's timing for writing. Call Retick after changing OnAdvance or Paced.
func (n *Node) EditTiming() *Timing {
	r := n.EditRare()
	if r.Timing == nil {
		r.Timing = new(Timing)
		r.Timing.Followers = r.Timing.first[:0]
		n.Rewatch()
	}
	return r.Timing
}

// Retick has Advance visit the node only if it has something to call.
func (n *Node) Retick() {
	t, clock := n.Rare().Timing, n.Clock()
	t.adrift = false
	if t.Paced && clock != nil {
		_, steady := n.Pace()
		t.adrift = !steady
	}
	if len(t.OnAdvance) == 0 && !t.adrift {
		clock = nil
	}
	t.tickOn(clock)
}

func (n *Node) followTiming() {
	t := n.Rare().Timing
	if t.own != nil {
		t.own.nestIn(n.parentClock())
	}
	n.Retick()
	t.tell(n.Clock())
}

func (t *Timing) tell(c *Clock) {
	for _, f := range t.Followers {
		f.Follow(c)
	}
}

func (t *Timing) tickOn(c *Clock) {
	if t.ticksOn == c {
		return
	}
	if old := t.ticksOn; old != nil {
		old.ticking[t.index] = nil
		old.holes++
		if 2*old.holes > len(old.ticking) {
			old.closeHoles()
		}
	}
	t.ticksOn = c
	if c != nil {
		t.index = len(c.ticking)
		c.ticking = append(c.ticking, t)
	}
}

func (c *Clock) closeHoles() {
	c.ticking = slices.DeleteFunc(c.ticking, func(t *Timing) bool { return t == nil })
	c.holes = 0
	for i, t := range c.ticking {
		t.index = i
	}
}
