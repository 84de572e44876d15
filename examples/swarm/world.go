package main

import (
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// world is the island and all that is on it, in pixels of the art. Its tick methods change the state
// of play, and its show methods copy that to the nodes. Every node is made once, and reused.
type world struct {
	camera  *scene.Camera
	terrain *terrain
	hero    *hero
	horde   *horde
	weapons *weapons
	gems    *gems
	sparks  *sparks

	score  score
	random *rand.Rand // for the rules alone: what is only seen has its own
	focus  body       // trails the hero
	shake  float32    // of the camera, in pixels
}

func newWorld(art *art, enemies int) *world {
	island := art.island
	view := tiled.NewView(island)
	floor, actors, air := view.Layer(island.Layer("floor")), view.Layer(island.Layer("actors")), scene.NewContainer()
	for _, prop := range island.Layer("actors").Objects {
		if prop.Tile.Properties.Bool("light") {
			light := art.light(60, 0xff7020, 0.5)
			light.SetPosition(prop.Position.X(), prop.Position.Y()-4)
			floor.AddChild(light)
		}
	}
	w := &world{
		camera:  scene.NewCamera(view, geom.Rect{}),
		terrain: newTerrain(island),
		hero:    newHero(art, actors, floor),
		horde:   newHorde(art, actors, enemies),
		weapons: newWeapons(art, air),
		gems:    newGems(art, floor),
		sparks:  newSparks(art),
	}
	air.SetBlendMode(blend.Add)
	view.AddChild(air, w.sparks.node)
	return w
}

func (w *world) resize(width, height, zoom float32) {
	w.camera.SetZoom(float64(zoom))
	screen := geom.R(0, 0, width, height)
	w.camera.SetViewport(screen)
	w.camera.SetHitArea(screen)
	w.camera.SetFilterArea(screen)
}

func (w *world) reset(seed, round uint64) {
	w.score, w.random, w.shake = score{level: 1}, rand.New(rand.NewPCG(seed, round)), 0
	w.focus.place(w.terrain.start)
	w.hero.reset(w.terrain.start)
	w.horde.reset(w)
	w.weapons.reset()
	w.gems.reset()
	w.sparks.reset()
}

func (w *world) tick(wish wish, dt float32) {
	w.score.seconds += dt
	w.hero.tick(w, wish.walk, dt)
	w.horde.tick(w, dt)
	w.weapons.tick(w, wish.blast, dt)
	w.gems.tick(w, dt)
	w.focus.moveTo(w.focus.at.Add(w.hero.at.Sub(w.focus.at).Mul(5 * dt)))
	w.shake = max(w.shake-12*dt, 0)
}

// show places the nodes at a fraction of the way from the last tick but one to the last.
func (w *world) show(fraction, dt float32) {
	w.hero.show(fraction, dt)
	w.horde.show(fraction, dt)
	w.weapons.show(fraction)
	w.gems.show(fraction)
	w.sparks.show(dt)

	x, y := w.focus.shown(fraction)
	view, bounds, jolt := w.camera.Shown(), w.terrain.bounds, polar(140*w.score.seconds, w.shake)
	w.camera.LookAt(
		float64(mgl32.Clamp(x+jolt[0], view.W/2, bounds.W-view.W/2)),
		float64(mgl32.Clamp(y+jolt[1], view.H/2, bounds.H-view.H/2)))
}
