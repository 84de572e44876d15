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
// entry once, and goes to a runner only when a pass ends.
type list struct {
	clock   *scene.Clock
	entries []entry
	values  []value
	runners []*runner // nil in a free slot
	free    []int

	endings  endings
	serial   uint64
	stepping bool
}

// entry is all that a frame needs of a step: 48 bytes. A free slot's is never due, and changes nothing.
type entry struct {
	due      time.Duration // when its pass ends
	rate     float32       // progress for each nanosecond
	channels channel
	yoyo     uint8 // 0 or 1
	from, to mgl32.Vec2
	ease     Ease
	node     *scene.Container
}

func (l *list) add(r *runner) {
	slot := len(l.entries)
	if last := len(l.free) - 1; last >= 0 {
		slot, l.free = l.free[last], l.free[:last]
	} else {
		l.entries, l.values, l.runners = append(l.entries, entry{}), append(l.values, nil), append(l.runners, nil)
	}
	l.serial++
	l.values[slot], l.runners[slot] = r.value, r
	r.list, r.slot, r.serial = l, slot, l.serial
}

func (l *list) remove(r *runner) {
	l.entries[r.slot], l.values[r.slot], l.runners[r.slot] = entry{due: math.MaxInt64}, nil, nil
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
	for len(l.endings) > 0 {
		next := l.endings.pop()
		if next.runner.list == l && next.runner.serial == next.serial {
			next.runner.finish()
		}
	}
}

func (l *list) endStep() {
	clear(l.endings)
	l.endings, l.stepping = l.endings[:0], false
}

// catchUp is for a step that has begun part of the way through a frame.
func (l *list) catchUp(slot int) {
	if l.stepping {
		l.update(slot, slot+1)
	}
}

// update gives the steps in some slots their present values, and notes those that are over. A value's
// setter may change the list meanwhile.
func (l *list) update(first, end int) {
	now := l.clock.Now()
	for slot := first; slot < end; slot++ {
		e := &l.entries[slot]
		if e.due <= now+early && !l.nextPass(slot, now+early) || e.channels == 0 {
			continue
		}
		// What is left falls from 1 to 0, or from 2 in a yoyo, whose first half is then mirrored. This has no
		// branch, as one would be mispredicted half of the time.
		left := float32(e.due-now) * e.rate
		t := abs(float32(e.yoyo) - abs(1-left))
		if e.ease != nil {
			t = e.ease(t)
		}
		x, y := e.from[0]+(e.to[0]-e.from[0])*t, e.from[1]+(e.to[1]-e.from[1])*t
		switch {
		case e.channels == other:
			l.values[slot].set(t)
		case e.node.Destroyed():
		case e.channels == position:
			e.node.SetPosition(x, y)
		case e.channels == tint:
			e.node.SetTintRGB(mixColors(uint32(e.from[0]), uint32(e.to[0]), t))
		default:
			e.channels.set(e.node, x, y)
		}
	}
}

// nextPass follows the end of a pass, and reports whether another is under way.
func (l *list) nextPass(slot int, now time.Duration) bool {
	r := l.runners[slot]
	if r.pass != r.repeats {
		r.skipPasses(now + r.tween.owner.offset)
	}
	due := l.entries[slot].due
	if due <= now {
		l.endings.push(ending{due, r.serial, r})
	}
	return due > now
}

// compact closes the free slots, and keeps the order of the rest.
func (l *list) compact() {
	count := 0
	for slot, r := range l.runners {
		if r != nil {
			l.entries[count], l.values[count], l.runners[count] = l.entries[slot], l.values[slot], r
			r.slot = count
			count++
		}
	}
	clear(l.entries[count:])
	clear(l.values[count:])
	clear(l.runners[count:])
	l.entries, l.values, l.runners, l.free = l.entries[:count], l.values[:count], l.runners[:count], l.free[:0]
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
