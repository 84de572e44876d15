package emitter

import (
	"time"

	"github.com/warren2d/warren/geom"
)

// path is where an emitter has been in its world, for as long as particles that were born there live. It
// gains a key in each frame that the emitter moves, and the vertex stage finds a birth's place between two.
// The zero value is empty.
type path struct {
	keys       []key       // a ring, whose length is a power of two
	first, end uint32      // keys are numbered as they come
	last       geom.Affine // of the last key, which saves a look at the ring
	version    int         // rises when a key changes

	sampled, before time.Duration // the last two times that it was told of
	forgetAt        time.Duration

	// These hold every key, and as many as there are that have gone.
	spots   box
	axes    geom.Affine // of them all, unless turned
	turned  bool
	stretch float32
	dropped uint32
}

type key struct {
	time time.Duration
	at   geom.Affine
}

func (p *path) len() uint32 { return p.end - p.first }

func (p *path) key(number uint32) *key { return &p.keys[number&uint32(len(p.keys)-1)] }

func (p *path) clear() {
	p.first = p.end
	p.version++
}

// sample notes where the emitter is at a time, in place of any earlier note for that time. It reports
// whether that changed the path.
func (p *path) sample(now time.Duration, at geom.Affine) (changed bool) {
	if now != p.sampled {
		p.before, p.sampled = p.sampled, now
	}
	switch {
	case p.len() == 0:
	case p.last == at:
		return false
	case p.key(p.end-1).time >= now:
		p.end--
		p.version++
	default:
		p.restUntil(p.before)
	}
	p.add(key{now, at})
	return true
}

// restUntil notes that the emitter has stayed at the last key up to a time.
func (p *path) restUntil(until time.Duration) {
	if p.key(p.end-1).time >= until {
		return
	}
	if p.len() == 1 { // which may be too old for its ticks
		p.clear()
	}
	p.add(key{until, p.last})
}

// cut has the next sample be reached in a leap just before now, with no births on the way.
func (p *path) cut(now time.Duration) {
	p.before, p.sampled = now-2*slack, now
	if p.len() > 0 {
		last := p.key(p.end - 1)
		last.time = min(last.time, p.before)
		p.version++
	}
}

func (p *path) add(k key) {
	if int(p.len()) == len(p.keys) {
		old := *p
		p.keys = make([]key, max(2*len(p.keys), 2))
		for i := p.first; i != p.end; i++ {
			*p.key(i) = *old.key(i)
		}
	}
	*p.key(p.end) = k
	p.end++
	p.last = k.at
	if p.len() == 1 {
		p.measure()
	} else {
		p.include(k.at)
	}
}

// forget drops the keys that no birth of the last lifetime lies beside. It does so a few times in one, as
// old keys have left the cache. It reports whether the bounds have shrunk.
func (p *path) forget(now, lifetime time.Duration) (shrunk bool) {
	if now < p.forgetAt {
		return false
	}
	p.forgetAt = now + lifetime/8
	for p.len() > 1 && p.key(p.first+1).time < now-lifetime-slack {
		p.first++
		p.dropped++
	}
	if p.dropped == 0 || p.dropped < p.len() {
		return false
	}
	p.measure()
	return true
}

// transform takes the path to another space.
func (p *path) transform(m geom.Affine) {
	for i := p.first; i != p.end; i++ {
		p.key(i).at = m.Mul(p.key(i).at)
	}
	p.last = m.Mul(p.last)
	p.version++
	if p.len() > 0 {
		p.measure()
	}
}

func (p *path) measure() {
	p.spots, p.turned, p.dropped = nowhere, false, 0
	p.axes = axesOf(p.key(p.first).at)
	p.stretch = stretchOf(p.axes)
	for i := p.first; i != p.end; i++ {
		p.include(p.key(i).at)
	}
}

func (p *path) include(at geom.Affine) {
	p.spots = p.spots.union(spot(at.TX, at.TY))
	if axesOf(at) != p.axes {
		p.turned, p.stretch = true, max(p.stretch, stretchOf(at))
	}
}

// sweep returns where in the world a box of the emitter's has been.
func (p *path) sweep(b box) box {
	switch {
	case p.len() == 0 || b.empty():
		return nowhere
	case p.turned:
		return p.spots.pad(b.radius() * p.stretch)
	}
	return p.spots.plus(b.under(p.axes))
}

const keyRows = 2

// rows gives the time in ticks of 1,024 nanoseconds, which wrap only after an hour.
func (k *key) rows() [keyRows]row {
	place := floatRow(k.at.TX, k.at.TY, 0, 0)
	place[2] = uint32(k.time >> 10)
	return [keyRows]row{floatRow(k.at.A, k.at.B, k.at.C, k.at.D), place}
}
