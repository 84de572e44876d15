package main

import (
	"image/color"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
)

// addNight lights the level with the sky and the moon. The ground casts shadows, which keeps the moon out of the cave.
func (w *world) addNight() {
	w.shining, w.particles = scene.NewRenderLayer(), scene.NewRenderLayer()
	for _, node := range []scene.Node{w.layer("night"), w.layer("dawn"), w.shining, w.particles} {
		lights.SetUnlit(node, true)
	}
	w.ambient, w.moon = lights.NewAmbient(color.White), lights.NewDirectional(color.White)
	w.ambient.SetTintRGB(0x484c84) // a tint colours a light too, and the dawn will tween it
	w.moon.SetTintRGB(0x385070)
	w.moon.SetRotation(0.62 * math.Pi)
	w.moon.SetShadows(true)
	w.AddChild(w.ambient, w.moon, w.shining, w.particles)
	w.ground.AddChild(lights.NewTileOccluder(w.ground))
}

// shine has a node drawn in its own colours, over the level.
func (w *world) shine(node scene.Node) scene.Node {
	w.shining.Attach(node)
	return node
}

// lamp is a light, and a halo that shows it in the air.
type lamp struct {
	scene.Container
	light *lights.Point
	halo  *scene.Sprite
}

func (w *world) newLamp(tint uint32, reach float32) *lamp {
	l := &lamp{light: lights.NewPoint(reach, rgb(tint)), halo: w.art.sprite("halo")}
	l.halo.SetBlendMode(blend.Add)
	l.AddChild(l.light, w.shine(l.halo))
	l.burn(tint, reach)
	flicker := motion.Property(l.light.Intensity, l.light.SetIntensity, 0.88, 700*time.Millisecond)
	motion.Play(l, flicker.Ease(motion.InOutSine).Yoyo().Forever())
	return l
}

func (l *lamp) burn(tint uint32, reach float32) {
	l.light.SetColorRGB(tint)
	l.light.SetRadius(reach)
	l.halo.SetTintRGB(tint)
	l.halo.SetAlpha(min(reach/100, 1))
}

// kindle sends the ember up the tower, and calls done when the day has come.
func (w *world) kindle(done func()) {
	const flight, sunrise = 2 * time.Second, 4 * time.Second
	tower := w.tower.Parent()
	top := tower.Position().Add(mgl32.Vec2{0, -84})
	ember := scene.NewContainer(w.newEmitter(embers), w.shine(w.art.sprite("ember")), w.newLamp(w.flame.light, 90))
	w.layer("actors").AddChild(at(w.hero.X(), w.hero.Y()-8, ember))
	w.setFlame(items["candle"])
	w.rig.Target, w.rig.Offset, w.rig.DeadZone, w.rig.Lag = tower, mgl32.Vec2{-56, -36}, mgl32.Vec2{}, time.Second

	motion.Play(ember,
		motion.Together(
			motion.MoveXTo(top.X(), flight).Ease(motion.InBack),
			motion.MoveYTo(top.Y(), flight).Ease(motion.InOutSine),
		),
		motion.Call(func() {
			w.won = true
			w.layer("dawn").SetVisible(true)
			w.tower.SetTexture(w.art.Texture("tower-lit"))
			w.layer("actors").AddChild(at(top.X(), top.Y(), w.newBeacon()))
			w.glitter.BurstAt(90, top.X(), top.Y())
			w.rig.Shake(3, 500*time.Millisecond)
		}),
		motion.FadeTo(0, time.Second),
		motion.Together(
			motion.FadeTo(1, sunrise).On(w.layer("dawn")),
			motion.TintTo(0xb890a8, sunrise).On(w.ambient),
			motion.TintTo(0x906848, sunrise).On(w.moon),
			motion.RotateTo(0.15*math.Pi, sunrise).On(w.moon),
		),
		motion.Call(done),
		motion.Call(ember.Destroy),
	)
}

// newBeacon returns the great lamp. Its beams seem to turn, as they shrink and grow on the other side.
func (w *world) newBeacon() *scene.Container {
	beams := scene.NewContainer()
	for _, way := range []float32{1, -1} {
		beam := w.art.sprite("beam")
		beam.SetScale(way, 1)
		beam.SetTintRGB(gold)
		beam.SetBlendMode(blend.Add)
		beams.AddChild(beam)
	}
	motion.Play(beams, motion.ScaleTo(-1, 1, 4*time.Second).Ease(motion.InOutSine).Yoyo().Forever())
	floodlight := lights.NewSpot(170, 2, rgb(gold))
	floodlight.SetIntensity(0.4)
	floodlight.SetRotation(math.Pi / 2)
	return scene.NewContainer(beams, floodlight, w.newLamp(amber, 64), w.newEmitter(embers))
}
