package scene

import (
	"math"
	"time"
)

// Direction is the order in which an animation runs through its frames.
type Direction uint8

// The directions. A ping-pong shows the frame at which it turns once: 0 1 2 1 0 1.
const (
	Forward Direction = iota
	Reverse
	PingPong
	PingPongReverse
)

const (
	defaultFrameSeconds = 1.0 / 60
	// earlySeconds forgives the rounding of float32, so that ticks of a frame's length each step once.
	earlySeconds = 1e-6
)

// timeline is an animation's clock. It lays the frames out as steps, in the order of play.
type timeline struct {
	elapsed   float64 // seconds into the step
	step      int     // within one cycle, if it loops
	frames    int
	passes    int // 0 is for ever
	durations []time.Duration
	direction Direction
	parked    bool // it ran off its end or was put there, so all of the last step lies behind it
}

// cycle returns the number of steps after which the frames come again.
func (t *timeline) cycle() int {
	if t.direction >= PingPong {
		return max(2*t.frames-2, 1)
	}
	return t.frames
}

// steps returns the length of a timeline that does not loop.
func (t *timeline) steps() int {
	if t.direction >= PingPong {
		return t.passes*(t.frames-1) + 1
	}
	return t.passes * t.frames
}

func (t *timeline) frameAt(step int) int {
	if step >= t.frames {
		step %= t.cycle()
		if step >= t.frames {
			step = t.cycle() - step
		}
	}
	if t.direction == Reverse || t.direction == PingPongReverse {
		return t.frames - 1 - step
	}
	return step
}

// seek goes to the start of a frame in the first pass, where frameAt is its own inverse.
func (t *timeline) seek(frame int) { t.step, t.elapsed, t.parked = t.frameAt(frame), 0, true }

func (t *timeline) seconds(step int) float64 {
	var d time.Duration
	if len(t.durations) == 1 {
		d = t.durations[0]
	} else if len(t.durations) > 1 {
		d = t.durations[t.frameAt(step)]
	}
	if d <= 0 {
		return defaultFrameSeconds
	}
	return float64(d) / float64(time.Second)
}

// advance moves the clock either way. It reports whether a cycle began again, and whether the clock
// ran off an end. Its cost is at most that of two cycles, however long the time.
func (t *timeline) advance(seconds float64) (looped, ended bool) {
	if t.parked && seconds < 0 && t.passes > 0 && t.step == t.steps()-1 {
		t.elapsed = t.seconds(t.step)
	}
	t.parked = t.parked && seconds == 0
	t.elapsed += seconds
	for walked := 0; ; walked++ {
		length, way := t.seconds(t.step), 1
		if t.elapsed < -earlySeconds {
			way = -1
		} else if t.elapsed < length-earlySeconds || seconds < 0 {
			return looped, false
		}
		cycle, next := t.cycle(), t.step+way
		if t.passes > 0 && (next < 0 || next >= t.steps()) {
			t.elapsed, t.parked = 0, way > 0
			return looped, true
		}
		looped = looped || max(next, t.step)%cycle == 0 && (t.passes == 0 || t.direction < PingPong || max(next, t.step) < t.steps()-1)
		t.step = next
		if t.passes == 0 {
			t.step = (next + cycle) % cycle
		}
		if way > 0 {
			t.elapsed -= length
		} else {
			t.elapsed += t.seconds(t.step)
		}
		if walked == cycle {
			t.skipCycles()
		}
	}
}

// skipCycles takes the whole cycles out of the elapsed time, as far as the timeline has room.
func (t *timeline) skipCycles() {
	cycle, length := t.cycle(), 0.0
	for step := range cycle {
		length += t.seconds(step)
	}
	if t.passes == 0 {
		t.elapsed = math.Mod(t.elapsed, length)
		return
	}
	behind, ahead := t.step/cycle, (t.steps()-1-t.step)/cycle
	skipped := min(max(math.Trunc(t.elapsed/length), float64(-behind)), float64(ahead))
	t.step, t.elapsed = t.step+int(skipped)*cycle, t.elapsed-skipped*length
}
