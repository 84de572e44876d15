package emitter

import (
	"time"

	"github.com/warren2d/warren/scene"
)

// upkeep is an emitter's hooks. One that runs on in its own space has none, and so costs nothing.
type upkeep struct {
	offAdvance, offRender func()
	needed                time.Duration // when they last were
	unfinished            bool          // it has had particles since OnFinish was last due
}

// linger is how long hooks outlast their use, so that an emitter which bursts now and then allocates none.
const linger = 10 * time.Second

// needsUpkeep reports whether anything can happen that the GPU does not see to.
func (e *Emitter) needsUpkeep() bool {
	return e.summary.inWorld || e.summary.firstDeath != never || e.upkeep.unfinished && len(e.streams) == 0
}

// keepUp adds the hooks that the streams need.
func (e *Emitter) keepUp() {
	u := &e.upkeep
	if u.offAdvance == nil && e.needsUpkeep() {
		u.offAdvance = scene.KeepOnAdvance(e, e.advance)
		e.placing.time = e.now()
	}
	if u.offRender == nil && e.summary.inWorld {
		u.offRender = scene.OnRender(e, e.render)
	}
}

func (e *Emitter) render() {
	e.follow()
	e.placing.rendered = true
}

func (e *Emitter) advance(float32) {
	u, p, now := &e.upkeep, &e.placing, e.now()
	if !p.rendered {
		e.followAt(p.time)
	}
	p.time, p.rendered = now, false
	if p.path.forget(now, e.summary.trail) {
		scene.Invalidate(e)
	}
	if e.needsUpkeep() {
		u.needed = now
	} else if now-u.needed > linger {
		u.unhook()
	}
	if now >= e.summary.firstDeath {
		e.dropDead(now)
	}
	if u.unfinished && len(e.streams) == 0 {
		u.unfinished = false
		if e.onFinish != nil {
			e.onFinish()
		}
	}
}

func (u *upkeep) unhook() {
	u.offAdvance()
	if u.offRender != nil {
		u.offRender()
	}
	u.offAdvance, u.offRender = nil, nil
}
