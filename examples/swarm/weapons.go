package main

import "github.com/warren2d/warren/scene"

const (
	volleyEvery = 0.3
	boltSpeed   = 230
	boltLife    = 0.8
	boltPierces = 3
	maxVolley   = 9

	orbitRadius = 34
	maxOrbs     = 8

	blastRecharge = 8.0
	blastTime     = 0.55
	blastRadius   = 135
)

// missile is a bolt or an orb.
type missile struct {
	body
	node     *scene.Container
	velocity vec
	life     float32 // a bolt is spent, and an orb is not yet earned, unless this is positive
	pierces  int
}

// weapons are bolts that aim themselves, orbs that circle the hero, and a blast on command.
type weapons struct {
	bolts    [3 * maxVolley]missile // three volleys may be in the air
	nextBolt int
	reload   float32
	orbs     [maxOrbs]missile

	blastAt  vec
	blastAge float32
	ring     *scene.Sprite
}

func newWeapons(art *art, air *scene.Container) *weapons {
	a := &weapons{ring: art.sprite("ring")}
	for i := range a.bolts {
		a.bolts[i].node = scene.NewContainer(art.light(12, 0xff5a20, 0.4), art.sprite("bolt"))
		air.AddChild(a.bolts[i].node)
	}
	for i := range a.orbs {
		a.orbs[i].node = scene.NewContainer(art.light(17, 0xff5a20, 0.7), art.sprite("orb"))
		air.AddChild(a.orbs[i].node)
	}
	a.ring.SetTintRGB(0xff9a3d)
	air.AddChild(a.ring)
	return a
}

func (a *weapons) reset() {
	a.reload, a.nextBolt, a.blastAge = 0, 0, blastRecharge
	for i := range a.bolts {
		a.bolts[i].life = 0
	}
	for i := range a.orbs {
		a.orbs[i].life = 0
	}
}

// charge returns how ready the blast is, from 0 to 1.
func (a *weapons) charge() float32 { return min(a.blastAge/blastRecharge, 1) }

func (a *weapons) tick(w *world, blast bool, dt float32) {
	damage := 1.4 + 0.15*float32(w.score.level)
	a.reload -= dt
	if a.reload <= 0 {
		a.fire(w)
	}
	a.moveBolts(w, damage, dt)
	a.moveOrbs(w, damage)

	a.blastAge += dt
	if blast && a.charge() == 1 {
		a.blastAt, a.blastAge, w.shake = w.hero.at, 0, 4
		w.score.blasts++
		w.sparks.burst(a.blastAt, ember, 160, 420)
	}
	if a.blastAge < blastTime {
		for _, e := range w.horde.near(a.blastAt, a.blastReach()) {
			e.hurt(w, a.blastAt, damage) // again each time that its flash is over
		}
	}
}

func (a *weapons) blastReach() float32 {
	left := 1 - min(a.blastAge/blastTime, 1)
	return blastRadius * (1 - left*left)
}

// fire sends a fan of bolts at the nearest enemy, if one is in range.
func (a *weapons) fire(w *world) {
	var aim vec
	for _, e := range w.horde.near(w.hero.at, boltSpeed*boltLife) {
		if to := e.at.Sub(w.hero.at); aim == (vec{}) || to.LenSqr() < aim.LenSqr() {
			aim = to
		}
	}
	if aim == (vec{}) {
		return
	}
	a.reload = volleyEvery
	count := min(3+w.score.level/2, maxVolley)
	for i := range count {
		angle := angleOf(aim) + 0.2*(float32(i)-float32(count-1)/2)
		b := &a.bolts[a.nextBolt]
		a.nextBolt = (a.nextBolt + 1) % len(a.bolts)
		b.place(w.hero.at.Add(polar(angle, 2*heroRadius)))
		b.velocity, b.life, b.pierces = polar(angle, boltSpeed), boltLife, boltPierces
		b.node.SetRotation(angle)
	}
}

func (a *weapons) moveBolts(w *world, damage, dt float32) {
	for i := range a.bolts {
		b := &a.bolts[i]
		b.life -= dt
		if b.life <= 0 {
			continue
		}
		b.moveTo(b.at.Add(b.velocity.Mul(dt)))
		b.pierces -= b.strike(w, 7, damage)
		if b.pierces <= 0 {
			b.life = 0
		}
	}
}

func (a *weapons) moveOrbs(w *world, damage float32) {
	count := min(2+w.score.level/3, maxOrbs)
	for i := range count {
		o := &a.orbs[i]
		o.moveTo(w.hero.at.Add(polar(3.6*w.score.seconds+turn*float32(i)/float32(count), orbitRadius)))
		if o.life <= 0 {
			o.was, o.life = o.at, 1
		}
		o.strike(w, 10, damage)
	}
}

// strike leaves a trail, hurts the enemies within a radius, and returns how many.
func (m *missile) strike(w *world, radius, damage float32) (hits int) {
	w.sparks.burst(m.was, ember, 1, 12)
	for _, e := range w.horde.near(m.at, radius) {
		if e.hurt(w, w.hero.at, damage) {
			hits++
		}
	}
	return hits
}

func (a *weapons) show(fraction float32) {
	for _, missiles := range [...][]missile{a.bolts[:], a.orbs[:]} {
		for i := range missiles {
			m := &missiles[i]
			x, y := m.shown(fraction)
			m.node.SetVisible(m.life > 0)
			m.node.SetPosition(x, y-chest)
		}
	}
	a.ring.SetVisible(a.blastAge < blastTime)
	a.ring.SetPosition(a.blastAt[0], a.blastAt[1]-chest)
	a.ring.SetSize(2*a.blastReach(), 2*a.blastReach())
	a.ring.SetAlpha(min(max(2-2*a.blastAge/blastTime, 0), 1))
}
