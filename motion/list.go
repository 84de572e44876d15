package motion

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// early forgives the rounding of float32 seconds, so that sixty sixtieths make a second.
const early = 10 * time.Microsecond

// list is the single steps that are under way on one clock, in flat arrays by slot. A frame reads each
// entry once, and goes to a runner only when its step is over or has to count its passes.
type list struct {
	clock   *scene.Clock
	entries []entry
	floats  []*float32      // for setFloat
	values  []value         // for setValue
	periods []time.Duration // of a step whose passes are all alike and never end, or else 0
	runners []*runner       // nil in a free slot
	free    []int

	over       []int // slots whose passes have ended in this frame
	endings    endings
	serial     uint64
	stepping   bool
	prefetched int // keeps the compiler from dropping those reads

	// While a step ends, tweens that the game starts begin at that time, and catch up afterwards.
	calling  bool
	calledAt time.Duration
	started  []*Tween
}

// entry is all that a frame needs of most steps: 40 bytes. A free slot's is idle, and never due.
//
// It reads its curve's table backwards, by the time that is left: a yoyo all of it, and any other step
// the second half.
type entry struct {
	due          time.Duration // when its pass ends
	rate         float32       // segments for each nanosecond
	start        int16         // the segment at which it ends
	curve        uint8
	action       action
	from, change mgl32.Vec2
	node         *scene.Container
}

type action uint8

const (
	idle action = iota
	setPosition
	setX
	setY
	setScale
	setRotation
	setAlpha
	setTint
	setFloat
	setValue
	askRunner
)

func (l *list) add(r *runner) {
	slot := len(l.entries)
	if last := len(l.free) - 1; last >= 0 {
		slot, l.free = l.free[last], l.free[:last]
	} else {
		l.entries, l.floats, l.values = append(l.entries, entry{}), append(l.floats, nil), append(l.values, nil)
		l.periods, l.runners = append(l.periods, 0), append(l.runners, nil)
	}
	l.serial++
	l.runners[slot] = r
	if r.value != nil {
		l.values[slot] = r.value
	}
	r.list, r.slot, r.serial = l, slot, l.serial
}

func (l *list) remove(r *runner) {
	l.entries[r.slot], l.runners[r.slot] = entry{due: math.MaxInt64}, nil
	if r.value != nil {
		l.floats[r.slot], l.values[r.slot] = nil, nil
	}
	l.free = append(l.free, r.slot)
	r.list = nil
}

// Step implements scene.Stepper. Steps end in the order of their times, whichever tweens they are of.
func (l *list) Step() {
	if l.stepping { // a callback has called Advance
		return
	}
	l.stepping = true
	defer l.endStep()
	if 2*len(l.free) > len(l.entries) {
		l.compact()
	}
	l.update(0, len(l.entries))
	l.prefetch()
	for _, slot := range l.over {
		l.catchUp(slot)
	}
	for len(l.endings) > 0 {
		next := l.endings.pop()
		if next.runner.list == l && next.runner.serial == next.serial {
			l.finish(next)
		}
	}
}

// shortestChain is the least that a tween must have run for those that it starts to begin within the frame.
// Otherwise a timer that starts itself with no delay would never let the frame end.
const shortestChain = time.Millisecond

// finish ends a step, and brings the tweens that it starts up to the present.
func (l *list) finish(e ending) {
	t := e.runner.tween
	l.calling, l.calledAt = e.at+t.owner.offset-t.began >= shortestChain, e.at
	e.runner.finish()
	l.calling = false
	for _, started := range l.started {
		started.root.eachActive(func(r *runner) {
			if r.list == l {
				l.catchUp(r.slot)
			}
		})
	}
	clear(l.started)
	l.started = l.started[:0]
}

func (l *list) endStep() {
	clear(l.endings)
	l.over, l.endings, l.stepping = l.over[:0], l.endings[:0], false
	l.calling = false // after a panic
}

// catchUp is for a step that has begun, or whose pass has ended, part of the way through a frame.
func (l *list) catchUp(slot int) {
	if l.stepping && l.runners[slot] != nil && l.nextPass(slot) {
		l.update(slot, slot+1)
	}
}

// update gives the steps in some slots their present values, apart from those whose passes are over. A
// value's setter may change the list meanwhile.
func (l *list) update(slot, end int) {
	now := l.clock.Now()
	for ; slot < end; slot++ {
		e := &l.entries[slot]
		if e.due <= now+early {
			period := l.periods[slot]
			if period == 0 {
				l.over = append(l.over, slot)
				continue
			}
			e.due += ((now+early-e.due)/period + 1) * period
		}
		switch e.action {
		case setValue:
			l.values[slot].set(e.progress(now))
		case setTint:
			e.node.SetTintRGB(mixColors(uint32(e.from[0]), uint32(e.from[0]+e.change[0]), e.progress(now)))
		case askRunner:
			l.runners[slot].apply(e.progress(now))
		default:
			slot = l.updateQuickly(slot, end, now) - 1
		}
	}
}

// updateQuickly is the loop that most steps take. It makes no call, and returns the first slot that needs
// one, or else end.
func (l *list) updateQuickly(first, end int, now time.Duration) int {
	entries := l.entries[:end]
	for slot := first; slot < len(entries); slot++ {
		e := &entries[slot]
		if e.due <= now+early {
			return slot
		}
		t := e.progress(now)
		x := e.from[0] + e.change[0]*t
		if e.action == setPosition {
			e.node.SetPosition(x, e.from[1]+e.change[1]*t)
			continue
		}
		switch e.action {
		case idle:
		case setX:
			e.node.SetPosition(x, e.node.Position()[1])
		case setY:
			e.node.SetPosition(e.node.Position()[0], e.from[1]+e.change[1]*t)
		case setScale:
			e.node.SetScale(x, e.from[1]+e.change[1]*t)
		case setRotation:
			e.node.SetRotation(x)
		case setAlpha:
			e.node.SetAlpha(mgl32.Clamp(x, 0, 1))
		case setFloat:
			*l.floats[slot] = x
		default:
			return slot
		}
	}
	return end
}

func (e *entry) progress(now time.Duration) float32 {
	return tables[e.curve].at(float32(e.start) + float32(e.due-now)*e.rate)
}

// nextPass moves a step on to the pass that it is in, or notes that it has ended and reports false.
func (l *list) nextPass(slot int) bool {
	e, r, now := &l.entries[slot], l.runners[slot], l.clock.Now()+early
	if e.due > now || l.periods[slot] > 0 {
		return true
	}
	if r.pass != r.repeats {
		r.skipPasses(now + r.tween.owner.offset)
	}
	if e.due <= now {
		l.endings.push(ending{e.due, r.serial, r})
	}
	return e.due > now
}

// prefetch reads what the steps that are over will need. In this short loop the processor waits for many
// of them at once, where it would otherwise wait for each in turn.
func (l *list) prefetch() {
	sum := 0
	for _, slot := range l.over {
		r := l.runners[slot]
		if r == nil || r.parent == nil {
			continue
		}
		siblings := r.parent.parts
		next := &siblings[min(r.parent.ended+1, len(siblings)-1)]
		sum += r.slot + int(r.end) + len(r.tween.owner.tweens) + int(r.tween.owner.offset) + next.pass + int(next.end) + next.slot
	}
	l.prefetched = sum
}

// compact closes the free slots, and keeps the order of the rest.
func (l *list) compact() {
	l.entries, l.floats, l.values = inUse(l.entries, l.runners), inUse(l.floats, l.runners), inUse(l.values, l.runners)
	l.periods = inUse(l.periods, l.runners)
	l.runners, l.free = inUse(l.runners, l.runners), l.free[:0]
	for slot, r := range l.runners {
		r.slot = slot
	}
}

func inUse[T any](column []T, runners []*runner) []T {
	kept := column[:0]
	for slot, r := range runners {
		if r != nil {
			kept = append(kept, column[slot])
		}
	}
	clear(column[len(kept):])
	return kept
}

// endings is a binary heap, soonest first. Package heap would allocate for each.
type endings []ending

type ending struct {
	at     time.Duration
	serial uint64
	runner *runner
}

func (a ending) before(b ending) bool { return a.at < b.at || a.at == b.at && a.serial < b.serial }

func (h *endings) push(e ending) {
	*h = append(*h, e)
	heap, i := *h, len(*h)-1
	for ; i > 0 && e.before(heap[(i-1)/2]); i = (i - 1) / 2 {
		heap[i] = heap[(i-1)/2]
	}
	heap[i] = e
}

func (h *endings) pop() ending {
	heap, size := *h, len(*h)-1
	first, last := heap[0], heap[size]
	i := 0
	for child := 1; child < size; child = 2*i + 1 {
		if child+1 < size && heap[child+1].before(heap[child]) {
			child++
		}
		if !heap[child].before(last) {
			break
		}
		heap[i], i = heap[child], child
	}
	heap[i] = last
	heap[size] = ending{}
	*h = heap[:size]
	return first
}
