package emitter

import (
	"time"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// placing is where an emitter is and has been in its world. It is kept up only while particles are there.
type placing struct {
	chosen  *scene.Container // by SetWorld
	world   *scene.Container // at the last look
	toWorld geom.Affine
	path    path
	tracing bool // births are still to come along the path

	// The emitter's place at a time is where it is rendered then. In a frame that is not rendered, it is
	// where the next Advance finds it.
	time     time.Duration // at the last Advance or start
	rendered bool          // since then
}

// World returns the ancestor that SetWorld named, or nil.
func (e *Emitter) World() *scene.Container { return e.placing.chosen }

// SetWorld names the ancestor in which particles stay behind, when the Space is World. With nil that is
// the nearest stage or camera's world, and failing either the top of the tree. So only a game that scrolls by
// moving a container needs this. When the world changes, particles come along with the emitter.
func (e *Emitter) SetWorld(ancestor scene.Node) {
	e.placing.chosen = nil
	if ancestor != nil {
		e.placing.chosen = ancestor.Base()
	}
}

// Jump says that a move, made just before the call or after it, is a leap. Otherwise births in World space
// are spread along the way.
func (e *Emitter) Jump() {
	e.placing.path.cut(e.now())
	e.placing.rendered = false
}

// findWorld returns the emitter's world, which is nil if it has no parent, and its transform to that.
func (e *Emitter) findWorld() (world *scene.Container, toWorld geom.Affine) {
	chosen := e.placing.chosen
	if chosen == &e.Container {
		return chosen, geom.Identity()
	}
	world, toWorld = e.Parent(), e.Transform()
	for world != nil && world != chosen {
		above := world.Parent()
		if above == nil || chosen == nil && world.IsWorld() {
			break
		}
		world, toWorld = above, world.Transform().Mul(toWorld)
	}
	return world, toWorld
}

// locate notes where the emitter is in its world.
func (e *Emitter) locate() {
	p := &e.placing
	world, toWorld := e.findWorld()
	if !toWorld.Finite() { // it is not drawn, and must not spoil the path
		return
	}
	if world != p.world && e.summary.inWorld {
		e.carry(toWorld.Mul(p.toWorld.Invert()))
	}
	p.world = world
	if toWorld != p.toWorld {
		p.toWorld = toWorld
		scene.Invalidate(e)
	}
}

// carry takes the particles that are in world space to another world.
func (e *Emitter) carry(m geom.Affine) {
	if !m.Finite() {
		return
	}
	e.placing.path.transform(m)
	for i := range e.streams {
		if s := &e.streams[i]; s.look.world && s.kind == askedStream {
			s.origin = m.Mul(s.origin)
		}
	}
	e.summarize()
}

// followAt notes where the emitter is, as of a time.
func (e *Emitter) followAt(now time.Duration) {
	if !e.summary.inWorld {
		return
	}
	e.locate()
	if p := &e.placing; p.tracing && p.path.sample(now, p.toWorld) {
		scene.Invalidate(e)
	}
}

func (e *Emitter) follow() { e.followAt(e.now()) }

// startTracing starts the path, if births that have just begun need one.
func (e *Emitter) startTracing() {
	p := &e.placing
	p.tracing = e.look.world && e.summary.trail > 0
	p.time, p.rendered = e.now(), false
	e.follow()
}

// stopTracing ends the path, so that a move after the last births does not take them along.
func (e *Emitter) stopTracing() {
	if !e.placing.rendered {
		e.follow()
	}
	e.placing.tracing = false
}
