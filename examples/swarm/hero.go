package main

import (
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/scene"
)

const (
	heroSpeed  = 72
	heroRadius = 8
	fullHealth = 100
	biteDamage = 7
	mercyTime  = 0.35 // after a bite, before the next can hurt
)

type hero struct {
	body
	health, mercy float32

	sprite              *scene.AnimatedSprite
	lantern             *scene.Sprite
	idle, walk, playing *assets.Animation
}

func newHero(art *art, actors, floor *scene.Container) *hero {
	h := &hero{idle: art.Animation("hero-idle"), walk: art.Animation("hero-walk"), lantern: art.light(120, 0xff9040, 0.26)}
	h.sprite = h.idle.NewSprite()
	h.sprite.SetAutoUpdate(false) // so that it stops when the game does
	actors.AddChild(h.sprite)
	floor.AddChild(h.lantern)
	return h
}

func (h *hero) reset(at vec) {
	h.place(at)
	h.health, h.mercy = fullHealth, 0
}

func (h *hero) tick(w *world, walk vec, dt float32) {
	h.moveTo(w.terrain.slide(h.at, walk.Mul(heroSpeed*dt), false))
	h.mercy -= dt
	if h.mercy <= 0 && len(w.horde.near(h.at, heroRadius)) > 0 {
		h.health, h.mercy = max(h.health-biteDamage, 0), mercyTime
		w.shake = max(w.shake, 2.5)
		w.sparks.burst(h.at, blood, 14, 70)
	}
}

func (h *hero) show(fraction, dt float32) {
	animation := h.walk
	if h.at == h.was {
		animation = h.idle
	}
	if animation != h.playing {
		h.playing = animation
		animation.PlayOn(h.sprite)
	}
	h.sprite.Update(dt)
	x, y := h.shown(fraction)
	stand(&h.sprite.Sprite, x, y, h.at[0]-h.was[0], h.mercy > mercyTime/2)
	h.lantern.SetPosition(x, y-chest)
}

// stand puts a creature's feet at a point, in front of all that is further up the screen. It turns
// the creature the way that it moves, and flashes it if it was just hit.
func stand(s *scene.Sprite, x, y, movedX float32, hit bool) {
	s.SetPosition(x, y)
	s.SetZIndex(y)
	if facing := s.Scale().X(); movedX*facing < -0.1 {
		s.SetScale(-facing, 1)
	}
	var flash uint32
	if hit {
		flash = 0xe09058
	}
	s.SetFlashRGB(flash)
}
