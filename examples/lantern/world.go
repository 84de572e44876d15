package main

import (
	"math/rand/v2"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/emitter"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
)

// world is one night: the level, all that is in it, and how far the hero has come.
type world struct {
	*lights.Lit
	game   *game
	art    *art
	random *rand.Rand
	view   *tiled.View
	bounds geom.Rect
	camera *scene.Camera
	rig    *motion.Rig

	ground, planks, bridge, water, thorns *scene.TileLayer

	// What is on these layers is unlit. Drawn together, it takes one draw for each layer.
	shining, particles *scene.RenderLayer

	ambient       *lights.Ambient
	moon          *lights.Directional
	dust, glitter *emitter.Emitter
	hero          *hero
	actors        []actor
	tower         *scene.Sprite

	bag               []*item
	flame, chosen     *item // in the lantern, and marked in the bag
	checkpoint        mgl32.Vec2
	sparks, allSparks int
	falls             int
	elapsed           float32
	won               bool
}

func newWorld(g *game) *world {
	level := g.art.level
	w := &world{game: g, art: g.art, random: rand.New(rand.NewPCG(g.seed, 0)), view: tiled.NewView(level), bounds: level.Bounds()}
	w.Lit = lights.NewLit(w.view)
	tiles := func(name string) *scene.TileLayer { return w.view.Tiles(level.Layer(name)) }
	w.ground, w.planks, w.bridge = tiles("ground"), tiles("planks"), tiles("bridge")
	w.water, w.thorns = tiles("water"), tiles("thorns")
	w.addNight()

	w.hero = newHero(w)
	for _, object := range level.Layer("actors").Objects {
		w.spawn(object)
	}
	w.hero.standAt(w.checkpoint)
	w.dust, w.glitter = w.newEmitter(dust), w.newEmitter(glitter)
	w.layer("actors").AddChild(w.hero, w.hero.focus, w.dust, w.glitter)
	w.bag = []*item{items["candle"], items["letter"], items["carrot"]}
	w.chosen = w.bag[0]
	w.setFlame(w.bag[0])

	w.addCamera()
	return w
}

func (w *world) layer(name string) *scene.Container { return w.view.Layer(w.art.level.Layer(name)) }

func (w *world) addCamera() {
	w.camera = scene.NewCamera(w, geom.R(0, 0, stageW, stageH))
	w.camera.SetZIndex(-1)
	w.rig = motion.Follow(w.camera, w.hero.focus)
	w.rig.Offset = mgl32.Vec2{0, -34}
	w.rig.DeadZone = mgl32.Vec2{20, 0}
	w.rig.Lag = 150 * time.Millisecond
	w.rig.Bounds = w.bounds
	w.rig.PixelArt = true
	w.rig.Snap()
	w.game.app.Stage.AddChild(w.camera)
}

func (w *world) destroy() {
	w.camera.Destroy()
	w.Destroy()
}

// tick runs the rules of the level once.
func (w *world) tick(dt float32) {
	w.elapsed += dt
	w.hero.steer(dt)
	for _, a := range w.actors {
		a.tick(dt)
	}
	if w.deadly(w.hero.box().Pad(-2, -7)) {
		w.hurt()
	}
}

// firstCell returns the box of a filled cell that an area reaches into.
func firstCell(layer *scene.TileLayer, area geom.Rect) (geom.Rect, bool) {
	for cell := range layer.CellsIn(area) {
		return layer.Grid().CellRect(cell.X, cell.Y), true
	}
	return geom.Rect{}, false
}

// floorIn returns the height of something to stand on whose top is in an area. As only tops count,
// the hero can jump up through planks.
func (w *world) floorIn(area geom.Rect) (y float32, found bool) {
	for _, layer := range [...]*scene.TileLayer{w.ground, w.planks, w.bridge} {
		if layer == w.bridge && !w.bridged() {
			continue
		}
		for cell := range layer.CellsIn(area) {
			top := layer.Grid().CellRect(cell.X, cell.Y).Y
			if top >= area.Y {
				return top, true
			}
		}
	}
	return 0, false
}

func (w *world) deadly(area geom.Rect) bool {
	_, wet := firstCell(w.water, area)
	_, pricked := firstCell(w.thorns, area)
	return wet || pricked || area.Y > w.bounds.H
}

// hurt sends the hero back to the last lamp post.
func (w *world) hurt() {
	if w.game.fading() {
		return
	}
	w.falls++
	w.hero.play("hurt")
	w.dust.BurstAt(16, w.hero.feet.X(), w.hero.feet.Y()-heroH/2)
	w.rig.Shake(3, 300*time.Millisecond)
	w.game.fade(func() {
		w.hero.standAt(w.checkpoint)
		w.rig.Snap()
	})
}

// bridged reports whether the moon bridge bears the hero.
func (w *world) bridged() bool { return w.flame.id == "moonstone" }

func (w *world) setFlame(it *item) {
	w.flame = it
	w.hero.lamp.burn(it.light, it.reach)
	alpha := float32(0.12)
	if w.bridged() {
		alpha = 1
	}
	motion.Stop(w.bridge)
	motion.Play(w.bridge, motion.FadeTo(alpha, 600*time.Millisecond))
}
