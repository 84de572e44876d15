package emitter

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/texture"
)

// summary is what an emitter needs to know of its streams in each frame, so that it need not visit them.
type summary struct {
	inWorld bool          // some stream is
	trail   time.Duration // the longest life of those that are born along the path, or 0

	firstDeath, lastDeath, lastBirth time.Duration

	size         float32 // of the largest particle
	local, world box     // around the centres of particles in each space, but for those on the path
	stretch      float32 // the most of the axes that those in world were born with
	launch, fall box     // of the looks on the path
}

var noStreams = summary{lastBirth: math.MinInt64, firstDeath: never, lastDeath: math.MinInt64, local: nowhere, world: nowhere, launch: nowhere}

func (all *summary) include(s *stream) {
	l, death, lastBirth := s.look, s.death(), never
	if s.beats != endless {
		lastBirth = s.timeOf(s.beats - 1)
	}
	all.lastBirth = max(all.lastBirth, lastBirth)
	all.firstDeath, all.lastDeath = min(all.firstDeath, death), max(all.lastDeath, death)
	all.inWorld, all.size = all.inWorld || l.world, max(all.size, l.size)
	switch {
	case !l.world:
		all.local = all.local.union(l.flight.plus(spot(s.origin.TX, s.origin.TY)))
	case s.kind == askedStream:
		all.world = all.world.union(l.launch.under(s.origin).plus(l.fall))
		all.stretch = max(all.stretch, stretchOf(s.origin))
	default:
		all.trail = max(all.trail, l.lifetime, 1)
		all.launch, all.fall = all.launch.union(l.launch), all.fall.union(l.fall)
	}
}

// summarize follows any change to the streams but a new one.
func (e *Emitter) summarize() {
	e.summary = noStreams
	for i := range e.streams {
		e.summary.include(&e.streams[i])
	}
	if e.summary.trail == 0 {
		e.placing.tracing = false
		e.placing.path.clear()
	}
	e.changed()
}

// ContentBounds is empty: particles take no part in layout, in a parent's Bounds or in hit tests.
func (e *Emitter) ContentBounds() geom.Rect { return geom.Rect{} }

// DrawnBounds returns a rectangle that holds every particle for all of its life. The emitter is culled by it.
func (e *Emitter) DrawnBounds() geom.Rect {
	const spare = 1.001 // for the GPU's rounding
	all, p := &e.summary, &e.placing
	var radius float32
	for _, t := range e.frames {
		r := quadOf(t)
		radius = max(radius, all.size*box{r.X, r.Y, r.Right(), r.Bottom()}.radius())
	}
	bounds := all.local.pad(radius)
	if all.inWorld {
		world := all.world.pad(radius * all.stretch).union(p.path.sweep(all.launch.pad(radius)).plus(all.fall))
		if fromWorld := p.toWorld.Invert(); fromWorld.Finite() {
			bounds = bounds.union(world.under(fromWorld))
		}
	}
	return bounds.pad((spare - 1) * (bounds.right - bounds.left + bounds.bottom - bounds.top)).rect()
}

// quadOf returns a frame's pixels around a particle's place.
func quadOf(t *texture.Texture) geom.Rect {
	anchor := t.Frame().Anchor
	if anchor == (mgl32.Vec2{}) {
		anchor = mgl32.Vec2{0.5, 0.5}
	}
	return t.Quad(anchor)
}
