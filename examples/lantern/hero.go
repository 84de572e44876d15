package main

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// Lengths are pixels, and times are seconds.
const (
	heroW, heroH = 8, 16
	runSpeed     = 92
	grip         = 900 // how fast the hero gets going, and stops
	gravity      = 860
	fallSpeed    = 300
	jumpSpeed    = 300
	hopSpeed     = 110  // what is left of a jump when the button is let go
	grace        = 0.09 // a jump counts this long after leaving a ledge, or before landing
)

// hero is the rabbit. The node shows what feet and velocity work out.
type hero struct {
	scene.Container
	world   *world
	sprite  *scene.AnimatedSprite
	playing string
	lamp    *lamp
	focus   *scene.Container // what the camera follows

	feet, before mgl32.Vec2 // after this tick, and after the last
	velocity     mgl32.Vec2
	level        float32 // the height of the focus, which a plain jump does not raise
	inAir        float32 // for how long
	wantsJump    float32 // for how much longer
	jumping      bool    // rising by a jump, which letting go cuts short
}

func newHero(w *world) *hero {
	h := &hero{world: w, focus: scene.NewContainer(), sprite: w.art.hero.Animation("idle").NewSprite()}
	h.sprite.SetPosition(-16, -31)
	h.lamp = at(9, -6, w.newLamp(amber, 100))
	h.lamp.light.SetShadows(true)
	h.lamp.light.SetSoftness(3)
	h.AddChild(h.sprite, h.lamp)
	return h
}

func (h *hero) box() geom.Rect { return geom.R(h.feet.X()-heroW/2, h.feet.Y()-heroH, heroW, heroH) }

func (h *hero) onGround() bool { return h.inAir == 0 }

func (h *hero) standAt(feet mgl32.Vec2) {
	h.feet, h.before, h.velocity = feet, feet, mgl32.Vec2{}
	h.level = feet.Y()
	h.place(0)
	h.play("idle")
}

// place shows the hero a fraction of the way from the last tick to this one.
func (h *hero) place(fraction float32) {
	h.SetPosition(h.before.Add(h.feet.Sub(h.before).Mul(fraction)).Elem())
	h.focus.SetPosition(h.X(), h.level)
}

// steer moves the hero by one tick, as the player asks.
func (h *hero) steer(dt float32) {
	actions := h.world.game.actions
	h.wantsJump -= dt
	if actions.JustPressed("jump") {
		h.wantsJump = grace
	}
	if h.wantsJump > 0 && h.inAir < grace {
		h.launch(jumpSpeed)
		h.jumping = true
		h.world.dust.BurstAt(4, h.feet.X(), h.feet.Y())
	}
	if h.jumping && !actions.Down("jump") {
		h.velocity[1] = max(h.velocity.Y(), -hopSpeed)
	}
	h.move(actions.Axis("left", "right"), dt)
}

// rest lets the hero come to a stop, while the player reads.
func (h *hero) rest(dt float32) { h.move(0, dt) }

func (h *hero) launch(speed float32) {
	h.velocity[1] = -speed
	h.inAir, h.wantsJump, h.jumping = grace, 0, false
}

// move goes across and then down, so that the hero slides along what it meets.
func (h *hero) move(way, dt float32) {
	h.velocity[0] += mgl32.Clamp(way*runSpeed-h.velocity.X(), -grip*dt, grip*dt)
	h.velocity[1] = min(h.velocity.Y()+gravity*dt, fallSpeed)
	h.moveAcross(h.velocity.X() * dt)
	h.inAir += dt
	h.moveDown(h.velocity.Y() * dt)
	h.level = mgl32.Clamp(h.level, h.feet.Y(), h.feet.Y()+56)
	if h.onGround() {
		h.level = h.feet.Y()
	}
	h.animate(way)
}

func (h *hero) moveAcross(step float32) {
	h.feet[0] = mgl32.Clamp(h.feet.X()+step, heroW, h.world.bounds.W-heroW)
	wall, hit := firstCell(h.world.ground, h.box())
	switch {
	case hit && step > 0:
		h.feet[0], h.velocity[0] = wall.X-heroW/2, 0
	case hit:
		h.feet[0], h.velocity[0] = wall.Right()+heroW/2, 0
	}
}

func (h *hero) moveDown(step float32) {
	from := h.feet.Y()
	h.feet[1] += step
	if step < 0 {
		if ceiling, hit := firstCell(h.world.ground, h.box()); hit {
			h.feet[1], h.velocity[1] = ceiling.Bottom()+heroH, 0
		}
		return
	}
	floor, hit := h.world.floorIn(geom.R(h.box().X, from, heroW, step))
	if !hit {
		return
	}
	if h.velocity.Y() > 150 {
		h.world.dust.BurstAt(6, h.feet.X(), floor)
	}
	h.feet[1], h.velocity[1], h.inAir = floor, 0, 0
}

func (h *hero) animate(way float32) {
	if way > 0 {
		h.SetScale(1, 1)
	} else if way < 0 {
		h.SetScale(-1, 1)
	}
	switch {
	case h.velocity.Y() < 0:
		h.play("jump")
	case !h.onGround():
		h.play("fall")
	case h.world.won:
		h.play("cheer")
	case h.velocity.X() != 0:
		h.play("run")
	default:
		h.play("idle")
	}
}

// play starts one of the Aseprite file's tags, unless it is playing already.
func (h *hero) play(tag string) {
	if tag != h.playing {
		h.playing = tag
		h.world.art.hero.Animation(tag).PlayOn(h.sprite)
	}
}
