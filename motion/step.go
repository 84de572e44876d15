package motion

import (
	"fmt"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// Step describes a change, a wait or a call, or several of those. It is a plain value: its methods
// return changed copies, and any number of tweens can play one. The zero value does nothing.
//
// A step that changes something starts from whatever that is when the step begins.
type Step struct {
	form     form
	channels channel
	relative bool // to is a distance
	yoyo     bool
	repeats  int // passes after the first, or forever
	duration time.Duration
	delay    time.Duration
	to       mgl32.Vec2
	ease     Ease
	target   *scene.Container
	newValue func() value
	call     func()
	steps    []Step
}

type form uint8

const (
	single form = iota
	inTurn
	atOnce
)

const (
	forever = -1
	// longest keeps sums of times from overflowing.
	longest = 10 * 365 * 24 * time.Hour
)

func timed(d time.Duration) Step { return Step{duration: min(max(d, 0), longest)} }

func change(channels channel, x, y float32, d time.Duration) Step {
	s := timed(d)
	s.channels, s.to = channels, mgl32.Vec2{x, y}
	return s
}

func (s Step) by() Step {
	s.relative = true
	return s
}

// MoveTo changes the node's position.
func MoveTo(x, y float32, d time.Duration) Step { return change(position, x, y, d) }

// MoveBy moves the node by a distance. One along an axis leaves the other to the game or to another step.
func MoveBy(dx, dy float32, d time.Duration) Step {
	switch {
	case dx == 0 && dy != 0:
		return MoveYTo(dy, d).by()
	case dy == 0 && dx != 0:
		return MoveXTo(dx, d).by()
	}
	return MoveTo(dx, dy, d).by()
}

// MoveXTo changes the node's x, and leaves its y to the game or to another step.
func MoveXTo(x float32, d time.Duration) Step { return change(positionX, x, 0, d) }

// MoveYTo is MoveXTo for y.
func MoveYTo(y float32, d time.Duration) Step { return change(positionY, 0, y, d) }

// ScaleTo changes the node's scale.
func ScaleTo(x, y float32, d time.Duration) Step { return change(scale, x, y, d) }

// RotateTo changes the node's rotation, through all the turns that lie between.
func RotateTo(radians float32, d time.Duration) Step { return change(rotation, radians, 0, d) }

// RotateBy turns the node clockwise by an angle.
func RotateBy(radians float32, d time.Duration) Step { return RotateTo(radians, d).by() }

// FadeTo changes the node's alpha, within 0..1.
func FadeTo(opacity float32, d time.Duration) Step { return change(alpha, opacity, 0, d) }

// TintTo changes the node's tint to 0xRRGGBB.
func TintTo(rgb uint32, d time.Duration) Step { return change(tint, float32(rgb&0xffffff), 0, d) }

// Wait lets time pass.
func Wait(d time.Duration) Step { return timed(d) }

// Call calls f, which may change the scene, and start or stop any tween.
func Call(f func()) Step {
	if f == nil {
		panic("motion: the function is nil")
	}
	return Sequence(Step{call: f}) // which is what repeats
}

// Sequence plays steps in turn. Each begins at the very time that the last ended, even within a frame.
func Sequence(steps ...Step) Step { return compound(inTurn, steps) }

// Together plays steps at once, and ends with the last.
func Together(steps ...Step) Step { return compound(atOnce, steps) }

func compound(f form, steps []Step) Step {
	if len(steps) == 0 {
		return Step{}
	}
	return Step{form: f, steps: slices.Clone(steps)}
}

// Ease gives the step a curve in place of Linear. Of several steps, it applies to those that have none.
func (s Step) Ease(e Ease) Step {
	s.ease = e
	return s
}

// On has the step change another node than the one that it is played on. If that node is destroyed,
// the step only takes its time.
func (s Step) On(n scene.Node) Step {
	s.target = base(n)
	return s
}

// Delay has the step wait before it begins, and not again when it repeats.
func (s Step) Delay(d time.Duration) Step {
	s.delay = timed(d).duration
	return s
}

// Yoyo has the step go back to where it began, along the same curve, and so take twice as long. On
// Together it applies to each step. It panics on a Sequence of several, which has no one way back.
func (s Step) Yoyo() Step {
	if s.form == inTurn && len(s.steps) > 1 {
		panic("motion: a sequence cannot yoyo; add the steps that lead back")
	}
	s.yoyo = true
	s.steps = slices.Clone(s.steps)
	for i := range s.steps {
		s.steps[i] = s.steps[i].Yoyo()
	}
	return s
}

// Repeat plays the step so many times in all. One that goes to a value starts over from where it first
// began, while one that goes by a distance, a Sequence and Together go on from where they are.
func (s Step) Repeat(times int) Step {
	if times < 0 {
		panic(fmt.Sprintf("motion: a step cannot repeat %d times", times))
	}
	if times == 0 {
		return Step{delay: s.delay}
	}
	s.repeats = times - 1
	return s
}

// Forever repeats the step until its tween is stopped. It panics if the step takes no time.
func (s Step) Forever() Step {
	if !s.takesTime() {
		panic("motion: a step that takes no time cannot repeat for ever")
	}
	s.repeats = forever
	return s
}

func (s Step) takesTime() bool {
	return s.duration > 0 || slices.ContainsFunc(s.steps, func(part Step) bool { return part.delay > 0 || part.takesTime() })
}

func base(n scene.Node) *scene.Container {
	if n == nil || n.Base() == nil {
		panic("motion: the node is nil")
	}
	return n.Base()
}
