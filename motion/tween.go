// Package motion has tweens, timers, and a rig that makes a camera follow a node and shake.
//
// All of it runs in scene.Advance, on the time of the node that it was started on. So it stops while
// that node is paused or outside the tree, slows with its time scale, and ends when it is destroyed.
// What happens at a given time does not depend on the frame rate, and nothing allocates once it runs.
package motion

import (
	"time"

	"github.com/warren2d/warren/scene"
)

// Tween is steps that are being played. A nil one is done.
type Tween struct {
	root  runner
	owner *owner        // nil once it is done
	index int           // among its owner's
	began time.Duration // in its node's time
}

// Play plays steps in turn on a node. It changes and calls nothing itself. From a Call or a timer, on a
// node with the same time scale, the steps begin at that call's own time within the frame.
//
// A step that begins to change a node's position, scale, rotation, alpha or tint takes that over from
// any earlier one, which then only takes its time.
func Play(n scene.Node, steps ...Step) *Tween {
	t := &Tween{owner: ownerOf(base(n))}
	if len(steps) == 1 {
		t.root.prepare(t, nil, steps[0])
	} else {
		t.root.prepare(t, nil, Sequence(steps...))
	}
	t.index = len(t.owner.tweens)
	t.owner.tweens = append(t.owner.tweens, t)
	t.began = t.owner.now()
	if l := t.owner.list; l != nil && l.calling {
		t.began = l.calledAt + t.owner.offset
		l.started = append(l.started, t)
	}
	t.root.begin(t.began, false)
	return t
}

// After calls f once, when d has passed for a node.
func After(n scene.Node, d time.Duration, f func()) *Tween { return Play(n, Call(f).Delay(d)) }

// Every calls f each time that d has passed for a node: several times in a frame, if that is longer.
// It panics unless d is positive.
func Every(n scene.Node, d time.Duration, f func()) *Tween {
	return Play(n, Sequence(Wait(d), Call(f)).Forever())
}

// Stop stops all the tweens and timers that were started on a node.
func Stop(n scene.Node) {
	if node := base(n); !node.Destroyed() {
		ownerOf(node).stopAll()
	}
}

// Done reports whether the tween has ended, was stopped, or has lost its node.
func (t *Tween) Done() bool { return t == nil || t.owner == nil }

// Stop ends the tween where it is, and calls nothing more. One that is done stays so.
func (t *Tween) Stop() {
	if !t.Done() {
		t.root.eachActive((*runner).deactivate)
		t.end()
	}
}

func (t *Tween) end() {
	o := t.owner
	last := len(o.tweens) - 1
	o.tweens[t.index] = o.tweens[last]
	o.tweens[last].index = t.index
	o.tweens[last] = nil
	o.tweens, t.owner = o.tweens[:last], nil
}

// owner is what the package keeps for a node.
type owner struct {
	node   *scene.Container
	tweens []*Tween
	// holders are the steps that are changing each of the node's properties, by the bit of its channel.
	holders [properties]*runner

	// The node's own time runs on from one clock to the next.
	list   *list         // of its clock, or nil
	offset time.Duration // from the clock's time to the node's
}

func ownerOf(n *scene.Container) *owner {
	o := scene.FollowerOf[owner](n)
	o.node = n
	return o
}

func (o *owner) now() time.Duration {
	if o.list == nil {
		return o.offset
	}
	return o.list.clock.Now() + o.offset
}

// SetClock implements scene.Follower.
func (o *owner) SetClock(clock *scene.Clock) {
	if o.list != nil && o.list.clock == clock {
		return
	}
	for _, t := range o.tweens {
		t.root.eachActive((*runner).unlist)
	}
	o.offset, o.list = o.now(), nil
	if clock == nil {
		return
	}
	o.list = scene.StepperOf[list](clock)
	o.list.clock = clock
	o.offset -= clock.Now()
	for _, t := range o.tweens {
		t.root.eachActive((*runner).enlist)
	}
}

// End implements scene.Follower.
func (o *owner) End() {
	o.stopAll()
	for bit := range o.holders {
		o.giveUp(bit) // to the tweens of other nodes
	}
}

// giveUp takes a property away from the step that is changing it, if one is.
func (o *owner) giveUp(bit int) {
	r := o.holders[bit]
	if r == nil {
		return
	}
	o.holders[bit] = nil
	r.held &^= 1 << bit
	if r.list != nil {
		r.list.entries[r.slot].action = r.action()
	}
}

func (o *owner) stopAll() {
	for len(o.tweens) > 0 {
		o.tweens[len(o.tweens)-1].Stop()
	}
}
