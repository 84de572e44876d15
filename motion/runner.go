package motion

import (
	"math/bits"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

// runner is the state of a step in one tween. Only single steps are ever active; one that is, and whose
// tween's node is on a clock, has an entry in that clock's list.
type runner struct {
	tween  *Tween
	parent *runner
	form   form
	active bool

	repeats, pass int

	// Of a Sequence or Together.
	parts []runner
	ended int // how many of those have, in this pass

	// Of a single step.
	channels, held channel // those that it changes, and those that no later step has taken
	relative, yoyo bool
	length, end    time.Duration // of a pass; the end is in the time of the tween's node
	given          mgl32.Vec2
	from, to       mgl32.Vec2
	curve          uint8
	ease           Ease // the game's own, or nil
	target         *owner
	value          value
	call           func()

	list   *list
	slot   int
	serial uint64 // orders steps that end together
}

// prepare makes all the memory that playing a step will need.
func (r *runner) prepare(t *Tween, parent *runner, s Step) {
	if s.delay > 0 {
		delay := Wait(s.delay)
		s.delay = 0
		s = Sequence(delay, s)
	}
	if s.form != single && len(s.steps) == 1 && s.repeats == 0 {
		r.prepare(t, parent, s.steps[0].within(s))
		return
	}
	*r = runner{
		tween: t, parent: parent, form: s.form, repeats: s.repeats, parts: make([]runner, len(s.steps)),
		channels: s.channels, relative: s.relative, yoyo: s.yoyo, length: s.duration, given: s.to,
		target: t.owner, call: s.call,
	}
	r.curve, r.ease = curveOf(s.ease)
	if s.yoyo {
		r.length *= 2
	}
	if s.target != nil && s.target.Destroyed() {
		r.channels &= other
	} else if s.target != nil {
		r.target = ownerOf(s.target)
	}
	if s.newValue != nil {
		r.value = s.newValue()
	}
	for i, part := range s.steps {
		r.parts[i].prepare(t, r, part.within(s))
	}
}

// within returns a step with what it takes from the one around it.
func (s Step) within(outer Step) Step {
	if s.ease == nil {
		s.ease = outer.ease
	}
	if s.target == nil {
		s.target = outer.target
	}
	return s
}

// begin starts the step at a time of its tween's node. late says that the frame has gone past that time.
func (r *runner) begin(at time.Duration, late bool) {
	r.pass = 0
	if r.form == single {
		r.activate(at, late)
	} else {
		r.beginPass(at, late)
	}
}

func (r *runner) beginPass(at time.Duration, late bool) {
	r.ended = 0
	parts := r.parts
	if r.form == inTurn {
		parts = parts[:1]
	}
	for i := 0; i < len(parts) && !r.tween.Done(); i++ {
		parts[i].begin(at, late)
	}
}

// ends passes on that the step is over.
func (r *runner) ends(at time.Duration) {
	p := r.parent
	if p == nil {
		r.tween.end()
		return
	}
	p.ended++
	switch {
	case p.ended < len(p.parts) && p.form == inTurn:
		p.parts[p.ended].begin(at, true)
	case p.ended < len(p.parts):
	case p.pass != p.repeats:
		p.pass++
		p.beginPass(at, true)
	default:
		p.ends(at)
	}
}

func (r *runner) activate(at time.Duration, late bool) {
	r.held = r.channels
	switch {
	case r.value != nil:
		r.value.begin()
	case r.channels == 0:
	case r.target.node.Destroyed():
		r.held = 0
	default:
		r.takeOver()
	}
	if r.tween.Done() { // a getter has stopped it
		return
	}
	r.active, r.end = true, at+r.length
	r.enlist()
	if late && r.list != nil {
		r.list.catchUp(r.slot)
	}
}

// takeOver starts changing properties of a node.
func (r *runner) takeOver() {
	r.from, r.to = r.channels.get(r.target.node), r.given
	if r.relative {
		r.to = r.from.Add(r.given)
	}
	for rest := r.channels; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros8(uint8(rest))
		r.target.giveUp(bit)
		r.target.holders[bit] = r
	}
}

func (r *runner) deactivate() {
	for rest := r.held &^ other; rest != 0; rest &= rest - 1 {
		r.target.holders[bits.TrailingZeros8(uint8(rest))] = nil
	}
	r.unlist()
	r.active = false
}

// finish ends a single step's last pass, with exactly its last value.
func (r *runner) finish() {
	r.deactivate()
	last, progress := r.to, float32(1)
	if r.yoyo {
		last, progress = r.from, 0
	}
	switch {
	case r.call != nil:
		r.call()
	case r.value != nil:
		r.value.set(progress)
	case r.held != 0:
		r.held.set(r.target.node, last[0], last[1])
	}
	if !r.tween.Done() {
		r.ends(r.end)
	}
}

// skipPasses moves a single step on to the pass that it is in at a time, or to its last.
func (r *runner) skipPasses(now time.Duration) {
	passes := r.repeats - r.pass
	if r.length > 0 {
		over := int((now-r.end)/r.length) + 1
		if r.repeats == forever || over < passes {
			passes = over
		}
	}
	r.pass += passes
	r.end += time.Duration(passes) * r.length
	if r.relative && !r.yoyo {
		r.from = r.to.Add(r.given.Mul(float32(passes - 1)))
		r.to = r.from.Add(r.given)
	}
	r.publish()
}

func (r *runner) eachActive(f func(*runner)) {
	if r.active {
		f(r)
	}
	for i := range r.parts {
		r.parts[i].eachActive(f)
	}
}

func (r *runner) enlist() {
	if l := r.tween.owner.list; l != nil {
		l.add(r)
		r.publish()
	}
}

func (r *runner) unlist() {
	if r.list != nil {
		r.end = r.list.entries[r.slot].due + r.tween.owner.offset // the list may have moved it on
		r.list.remove(r)
	}
}

// publish writes what the list needs of a step that is in it.
func (r *runner) publish() {
	e := entry{due: r.end - r.tween.owner.offset, from: r.from, change: r.to.Sub(r.from), node: r.target.node, curve: r.curve, action: r.action()}
	if r.length > 0 {
		e.rate = segments / float32(r.length)
	}
	if r.yoyo {
		e.rate *= 2
	} else {
		e.start = segments
	}
	l := r.list
	if n, plain := r.value.(*number[float32]); plain {
		e.from[0], e.change[0], l.floats[r.slot] = n.from, n.to-n.from, n.p
	}
	l.entries[r.slot], l.periods[r.slot] = e, 0
	if r.repeats == forever && (r.yoyo || !r.relative) {
		l.periods[r.slot] = r.length
	}
}

// action returns the quickest way for the list to apply the step.
func (r *runner) action() action {
	_, plain := r.value.(*number[float32])
	switch {
	case r.held == 0:
		return idle
	case r.ease != nil:
		return askRunner
	case plain:
		return setFloat
	}
	switch r.held {
	case position:
		return setPosition
	case positionX:
		return setX
	case positionY:
		return setY
	case scale:
		return setScale
	case rotation:
		return setRotation
	case alpha:
		return setAlpha
	case tint:
		return setTint
	}
	return setValue
}

// apply is what the list does, for a step with a curve of the game's own.
func (r *runner) apply(t float32) {
	t = r.ease(t)
	switch r.held {
	case other:
		r.value.set(t)
	case tint:
		r.target.node.SetTintRGB(mixColors(uint32(r.from[0]), uint32(r.to[0]), t))
	default:
		now := r.from.Add(r.to.Sub(r.from).Mul(t))
		r.held.set(r.target.node, now[0], now[1])
	}
}
