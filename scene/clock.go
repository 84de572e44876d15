package scene

import (
	"time"

	"github.com/warren2d/warren/internal/graph"
)

// Clock is the time that a part of a tree shares: all from a node with a time scale, or that is given
// to Advance, down to the next such nodes. With FollowerOf and StepperOf, a package can keep what it
// moves in one flat array for each clock, as package motion does. A game needs only OnAdvance.
type Clock graph.Clock

// Now returns the time on the clock. It counts from no particular moment.
func (c *Clock) Now() time.Duration { return time.Duration((*graph.Clock)(c).Now()) }

// Follower is a pointer to a value that wants to know which clock a node is on. Its methods must not
// change the scene.
type Follower[T any] interface {
	*T
	// SetClock is called whenever that may have changed. The clock may be nil while the node is in
	// no tree that is advanced.
	SetClock(*Clock)
	// End is called when the node is destroyed.
	End()
}

type follower[T any, P Follower[T]] struct{ value T }

func (f *follower[T, P]) Follow(c *graph.Clock) { P(&f.value).SetClock((*Clock)(c)) }
func (f *follower[T, P]) End()                  { P(&f.value).End() }

// FollowerOf returns a node's one T. The first call makes it, and tells it the node's clock.
func FollowerOf[T any, P Follower[T]](n Node) *T {
	h := handle(n)
	timing := h.EditTiming()
	for _, known := range timing.Followers {
		if f, ok := known.(*follower[T, P]); ok {
			return &f.value
		}
	}
	f := new(follower[T, P])
	timing.Followers = append(timing.Followers, f)
	f.Follow(h.Clock())
	return &f.value
}

// Stepper is a pointer to a value that Advance calls.
type Stepper[T any] interface {
	*T
	// Step is called once all clocks have moved, unless its own stands still. It may change the scene.
	Step()
}

// StepperOf returns a clock's one T, which the first call makes.
func StepperOf[T any, P Stepper[T]](c *Clock) *T {
	for _, known := range c.Steppers {
		if s, ok := known.(P); ok {
			return s
		}
	}
	s := new(T)
	c.Steppers = append(c.Steppers, P(s))
	return s
}
