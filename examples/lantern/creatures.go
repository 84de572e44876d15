package main

import (
	"time"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
)

// toadstool throws up a hero who lands on it.
type toadstool struct {
	*scene.Container
	world  *world
	sprite *scene.AnimatedSprite
}

const bounceSpeed = 430

func (w *world) addToadstool(node *scene.Container) {
	t := &toadstool{Container: node, world: w, sprite: w.art.Animation("toadstool").NewSprite()}
	t.sprite.SetLoop(false)
	t.AddChild(t.sprite, at(0, -10, w.newLamp(0xac58cc, 50)))
	w.actors = append(w.actors, t)
}

func (t *toadstool) tick(float32) {
	hero := t.world.hero
	if hero.velocity.Y() > 0 && hero.box().Intersects(geom.R(t.X()-8, t.Y()-11, 16, 11)) {
		hero.launch(bounceSpeed)
		t.sprite.Restart()
		t.world.glitter.BurstAt(6, t.X(), t.Y()-10)
	}
}

// gloom paces about its home. It hurts the hero, who can land on it.
type gloom struct {
	*scene.Container
	world     *world
	home, way float32
	gone      bool
}

func (w *world) addGloom(node *scene.Container) {
	node.AddChild(w.art.Animation("gloom").NewSprite(), at(0, -8, w.newEmitter(soot)))
	g := &gloom{Container: node, world: w, home: node.X(), way: 1}
	g.SetX(g.home + gloomRange*(2*w.random.Float32()-1))
	w.actors = append(w.actors, g)
}

const gloomRange, gloomSpeed = 14, 16

func (g *gloom) box() geom.Rect { return geom.R(g.X()-5, g.Y()-9, 10, 9) }

func (g *gloom) tick(dt float32) {
	if g.gone {
		return
	}
	if (g.X()-g.home)*g.way > gloomRange {
		g.way = -g.way
		g.SetScale(g.way, 1)
	}
	g.SetX(g.X() + g.way*gloomSpeed*dt)

	w := g.world
	switch {
	case !g.box().Intersects(w.hero.box()):
	case w.hero.velocity.Y() > 0:
		w.hero.launch(jumpSpeed * 0.7)
		w.glitter.BurstAt(12, g.X(), g.Y()-4)
		w.rig.Shake(1.5, 150*time.Millisecond)
		g.gone = true
		motion.Play(g, motion.ScaleTo(1.6*g.way, 0, 150*time.Millisecond), motion.Call(g.Destroy))
	default:
		w.hurt()
	}
}
