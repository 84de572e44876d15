package main

import (
	"iter"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
)

// pilot plays the game from the title to the end. It looks at the world, and acts only by sending
// input. It is a coroutine, so that its script reads from top to bottom.
type pilot struct {
	game      *game
	random    *rand.Rand
	held      map[string]bool
	next      int // of the route's points
	jumpTicks int // for how much longer to hold the button

	resume func() (struct{}, bool)
	stop   func()
	yield  func(struct{}) bool
	ended  bool
}

func newPilot(g *game) *pilot {
	p := &pilot{game: g, random: rand.New(rand.NewPCG(g.seed, 1)), held: map[string]bool{}}
	p.resume, p.stop = iter.Pull(func(yield func(struct{}) bool) {
		p.yield = yield
		for !p.ended {
			p.act()
		}
	})
	return p
}

func (p *pilot) tick() { p.resume() }

func (p *pilot) wait(ticks int) {
	for ; ticks > 0 && !p.ended; ticks-- {
		p.ended = !p.yield(struct{}{})
	}
}

func (p *pilot) hold(action string, down bool) {
	if p.held[action] == down {
		return
	}
	p.held[action] = down
	e := input.Event{Kind: input.ControlMove, Text: action}
	if down {
		e.Value = 1
	}
	p.game.app.Send(e)
}

// press lets go of everything, thinks for a moment, and taps a button.
func (p *pilot) press(action string, thought int) {
	p.letGo()
	p.wait(thought + p.random.IntN(thought))
	p.hold(action, true)
	p.wait(2)
	p.hold(action, false)
	p.wait(8)
}

func (p *pilot) letGo() {
	for _, action := range []string{"left", "right", "jump"} {
		p.hold(action, false)
	}
}

// act does the next thing that the screen calls for.
func (p *pilot) act() {
	g, w := p.game, p.game.world
	switch screen := g.screen.Label(); {
	case g.fading() && screen == "play":
		p.letGo()
		p.next = p.pointAfter(w.checkpoint)
		p.wait(1)
	case g.fading():
		p.wait(1)
	case screen == "title":
		p.press("confirm", 30)
	case screen == "name":
		p.typeName()
	case screen == "dialogue":
		p.press("confirm", 50)
	case screen == "bag" && w.flame == p.bestFlame():
		p.press("back", 20)
	case screen == "bag" && w.chosen == p.bestFlame():
		p.press("confirm", 20)
	case screen == "bag":
		p.press("next", 3)
	case screen == "play" && w.flame != p.bestFlame() && w.hero.onGround():
		p.press("bag", 10)
	case screen == "play":
		p.run()
		p.wait(1)
	default:
		p.letGo()
		p.wait(1)
	}
}

func (p *pilot) typeName() {
	names := []string{"Hazel", "Bramble", "Clover", "Zoë", "Thistle"}
	for _, letter := range names[p.random.IntN(len(names))] {
		p.wait(6 + p.random.IntN(8))
		p.game.app.Send(input.Event{Kind: input.Type, Rune: letter})
	}
	p.press("confirm", 20)
}

// bestFlame is what the lantern should hold by now.
func (p *pilot) bestFlame() *item {
	w := p.game.world
	for _, id := range []string{"ember", "moonstone"} {
		if slices.Contains(w.bag, items[id]) {
			return items[id]
		}
	}
	return items["candle"]
}

// route is a line in the map, through places to stand.
func (p *pilot) route() []mgl32.Vec2 { return p.game.art.level.Object("route").Points }

func (p *pilot) pointAfter(place mgl32.Vec2) int {
	return slices.IndexFunc(p.route(), func(point mgl32.Vec2) bool { return point.X() > place.X() })
}

// run heads for the next point of the route.
func (p *pilot) run() {
	h := p.game.world.hero
	way := p.route()[p.next].Sub(h.feet)
	thrown := h.velocity.Y() < 0 && way.Y() > 70 // by a toadstool
	if mgl32.Abs(way.X()) < 6 && (h.onGround() && way.Y() == 0 || thrown) {
		p.next = min(p.next+1, len(p.route())-1)
		return
	}
	drift := h.velocity.X() * 0.07
	p.hold("right", way.X()-drift > 2)
	p.hold("left", way.X()-drift < -2)
	p.jumpTicks--
	if p.jumpTicks < 0 && h.onGround() && p.mustJump(way) {
		p.jumpTicks = 22
	}
	p.hold("jump", p.jumpTicks > 0)
}

func (p *pilot) mustJump(way mgl32.Vec2) bool {
	w := p.game.world
	feet, side := w.hero.feet, mgl32.Clamp(way.X(), -1, 1)
	ahead := func(pixels float32) geom.Rect { return geom.R(feet.X()+side*pixels, feet.Y()-4, 1, 3) }
	for _, a := range w.actors {
		switch a := a.(type) {
		case *gloom:
			if !a.gone && a.box().Pad(8, 0).Intersects(ahead(14)) {
				return true
			}
		case *toadstool:
			if a.Position() == p.route()[p.next] && mgl32.Abs(way.X()) < 40 {
				return true
			}
		}
	}
	_, wall := firstCell(w.ground, ahead(12))
	_, floor := w.floorIn(ahead(3).Pad(0, 4))
	mayDrop := way.Y() > mgl32.Abs(way.X())
	climb := way.Y() < 0 && mgl32.Abs(way.X()) < 36
	return wall || climb || !floor && !mayDrop
}
