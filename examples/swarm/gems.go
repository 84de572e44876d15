package main

import "github.com/warren2d/warren/scene"

const (
	dropChance  = 0.2
	magnetRange = 70
	levelHeals  = 20
)

type gem struct {
	body
	lying  bool
	sprite *scene.Sprite
}

// gems are what enemies drop. When all are in use, the oldest is taken.
type gems struct {
	all  [256]gem
	next int
}

func newGems(art *art, floor *scene.Container) *gems {
	g := new(gems)
	for i := range g.all {
		g.all[i].sprite = art.sprite("gem")
		floor.AddChild(g.all[i].sprite)
	}
	return g
}

func (g *gems) reset() {
	for i := range g.all {
		g.all[i].lying = false
	}
}

func (g *gems) maybeDrop(w *world, at vec) {
	if w.random.Float32() < dropChance {
		g.all[g.next].place(at)
		g.all[g.next].lying = true
		g.next = (g.next + 1) % len(g.all)
	}
}

func (g *gems) tick(w *world, dt float32) {
	for i := range g.all {
		gem := &g.all[i]
		if !gem.lying {
			continue
		}
		toHero, distance := split(w.hero.at.Sub(gem.at))
		gem.moveTo(gem.at.Add(toHero.Mul(5 * max(magnetRange-distance, 0) * dt)))
		if distance < heroRadius {
			gem.lying = false
			collect(w)
		}
	}
}

func collect(w *world) {
	w.score.gems++
	if w.score.gems == w.score.gemsNeeded() {
		w.score.level, w.score.gems = w.score.level+1, 0
		w.hero.health = min(w.hero.health+levelHeals, fullHealth)
		w.sparks.burst(w.hero.at, gold, 80, 160)
	}
}

func (g *gems) show(fraction float32) {
	for i := range g.all {
		gem := &g.all[i]
		gem.sprite.SetVisible(gem.lying)
		if gem.lying {
			gem.sprite.SetPosition(gem.shown(fraction))
		}
	}
}
