package scene

import (
	"math"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/texture"
)

// animation is the state of an AnimatedSprite. It lies apart, so that a schedule's look at each sprite
// reads little memory.
//
// While a clock drives it, the timeline is as of a past time. Whatever reads or changes that
// calls catchUp first, and after a change, sleep.
type animation struct {
	sprite   *AnimatedSprite
	timeline timeline
	textures []*texture.Texture
	speed    float32

	playing, manual, updateAnchor bool
	unlike                        bool // its frames are known to differ in shape

	playback graph.Playback
	clock    *graph.Clock // whose schedule it is in, or nil
	since    uint64       // the time on that when the timeline was last right
	cycle    *sharedCycle // while the GPU chooses the frame
	list     *sleepers
	index    int
}

const second = 1e9 // on a clock

func (a *animation) frame() int {
	switch {
	case len(a.textures) == 0:
		return 0
	case a.cycle != nil:
		return a.timeline.frameAt(a.playback.Step(a.sprite.node().Store.Group.Clock.Now()))
	}
	return a.timeline.frameAt(a.timeline.step)
}

// catchUp brings the timeline and the sprite's own texture up to the clock. No callback is
// due on the way, or the animation would have been woken.
func (a *animation) catchUp() {
	if a.clock == nil {
		return
	}
	elapsed := a.clock.Now() - a.since
	if elapsed > 0 && a.moves() {
		a.timeline.advance(float64(elapsed) / second * float64(a.speed))
	}
	a.since = a.clock.Now()
	if a.cycle != nil {
		scheduleOf(a.clock).release(a.cycle)
		a.cycle, a.playback.Cycle = nil, nil
		n := a.sprite.node()
		n.Links().Texture = a.textures[a.frame()]
		n.Restyle()
	}
}

func (a *animation) moves() bool { return len(a.textures) > 0 && a.speed != 0 && a.speed*0 == 0 }

// Retime implements graph.Player.
func (a *animation) Retime(to *graph.Clock) {
	a.catchUp()
	a.unlike = false
	a.sleepOn(to)
}

// sleep has the sprite's clock drive it, if it plays, until it next needs the game.
func (a *animation) sleep() {
	n := a.sprite.node()
	if a.playing && !a.manual {
		n.Store.SetPlayback(n.Slot, &a.playback)
		a.sleepOn(n.Clock())
	} else {
		n.Store.SetPlayback(n.Slot, nil)
		a.sleepOn(nil)
	}
}

func (a *animation) sleepOn(clock *graph.Clock) {
	a.clock = clock
	if clock == nil {
		a.leaveList()
		return
	}
	a.since = clock.Now()
	s, t := scheduleOf(clock), &a.timeline
	switch {
	case !a.moves():
		s.stepped.put(a, never)
	case a.speed < 0:
		s.stepped.put(a, a.since)
	case a.startClock(s):
		s.clocked.put(a, a.after(t.secondsToLastStep()))
	default:
		s.stepped.put(a, a.after(t.seconds(t.step)-t.elapsed))
	}
}

// after returns a time on the clock that is just before the timeline has moved on by so much.
func (a *animation) after(seconds float64) uint64 {
	wait := (seconds - 2*earlySeconds) / float64(a.speed) * second
	if wait > 1e18 {
		return never
	}
	return a.since + uint64(max(wait, 0))
}

// secondsToLastStep is infinite for a timeline that loops.
func (t *timeline) secondsToLastStep() float64 {
	if t.passes == 0 {
		return math.Inf(1)
	}
	steps, cycle := t.steps()-1-t.step, t.cycle()
	seconds := float64(steps/cycle)*t.secondsOf(0, cycle) - t.elapsed
	return seconds + t.secondsOf(t.step, steps%cycle)
}

// secondsOf returns the length of so many steps, from one on.
func (t *timeline) secondsOf(first, steps int) (seconds float64) {
	for step := first; step < first+steps; step++ {
		seconds += t.seconds(step)
	}
	return seconds
}

// startClock makes the frame a function of the group's clock, and reports whether it could.
func (a *animation) startClock(s *schedule) bool {
	sprite, t := a.sprite, &a.timeline
	if a.unlike || a.updateAnchor || sprite.listens() || t.passes > 0 && t.step+2 >= t.steps() {
		return false
	}
	n := sprite.node()
	if n.Has(graph.HasShader) || n.Pose().Kind != graph.Sprite || n.Links().Texture != a.textures[a.frame()] {
		return false
	}
	pace, steady := n.Pace()
	a.unlike = !alike(a.textures)
	speed := float64(a.speed) * pace
	steps := t.cycle()
	length := t.secondsOf(0, steps)
	// Outside these bounds the 32 bits of a place in the cycle, or the 64 of the rate, are too few.
	if !steady || a.unlike || length > 1000 || length/speed > 1000 || length/speed < 1e-6 {
		return false
	}
	a.draftCycle(&s.draft, length)
	a.cycle = s.share()
	p := &a.playback
	place := (t.secondsOf(0, t.step%steps) + t.elapsed + earlySeconds) / length
	p.Cycle, p.Rate = &a.cycle.Cycle, uint64(math.Ceil(speed/length/second*(1<<64)))
	p.Phase = uint32(max(min(place*(1<<32), math.MaxUint32), 0)) - uint32(p.Rate*n.Store.Group.Clock.Now()>>32)
	n.Restyle()
	return true
}

// alike reports whether any of some textures gives a sprite the same quad.
func alike(textures []*texture.Texture) bool {
	for _, t := range textures {
		if t == nil || t.Frame().Size != textures[0].Frame().Size || t.Frame().Trim != textures[0].Frame().Trim {
			return false
		}
	}
	return true
}

func (a *animation) draftCycle(c *graph.Cycle, length float64) {
	t := &a.timeline
	c.Steps, c.Ends = c.Steps[:0], c.Ends[:0]
	end, even := 0.0, true
	for step := range t.cycle() {
		end += t.seconds(step)
		even = even && t.seconds(step) == t.seconds(0)
		c.Steps = append(c.Steps, a.textures[t.frameAt(step)])
		c.Ends = append(c.Ends, uint32(max(min(math.Ceil(end/length*(1<<32))-1, math.MaxUint32), 0)))
	}
	c.Ends[len(c.Ends)-1] = math.MaxUint32
	if even {
		c.Ends = c.Ends[:0]
	}
}

// Step implements graph.Player.
func (a *animation) Step(dt float32) {
	if !a.manual {
		a.sprite.Update(dt)
	}
}
