package main

import (
	"time"

	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
)

// actor is something in the level that has rules of its own.
type actor interface{ tick(dt float32) }

// spawn makes what a point of the map stands for. The point's class says what that is.
func (w *world) spawn(o *tiled.Object) {
	node := at(o.Position.X(), o.Position.Y(), scene.NewContainer())
	w.layer("actors").AddChild(node)
	switch o.Class {
	case "start":
		w.checkpoint = o.Position
	case "owl":
		w.addOwl(node)
	case "post":
		w.addPost(node)
	case "spark":
		w.addSpark(node)
	case "item":
		w.addItem(node, items[o.Name])
	case "toadstool":
		w.addToadstool(node)
	case "gloom":
		w.addGloom(node)
	case "beacon":
		w.addBeacon(node)
	case "window":
		node.AddChild(w.newLamp(0xc07838, 60))
	case "crystal":
		node.AddChild(w.art.sprite(o.Class), at(0, -12, w.newLamp(0x38a8d8, 85)))
	case "amethyst":
		node.AddChild(w.art.sprite(o.Class), at(0, -9, w.newLamp(0xac58cc, 75)))
	case "chimney":
		node.AddChild(w.newEmitter(smoke))
	case "fireflies":
		node.AddChild(w.newEmitter(fireflies))
	default:
		panic("lantern: the map has an actor of the unknown class " + o.Class)
	}
}

// zone is an area that does something in each tick in which the hero is in it.
type zone struct {
	hero   *hero
	area   geom.Rect
	inside func()
	spent  bool
}

func (z *zone) tick(float32) {
	if !z.spent && z.area.Intersects(z.hero.box()) {
		z.inside()
	}
}

// near adds a zone that reaches so far from a node to each side, and up and down.
func (w *world) near(node *scene.Container, across, up float32, inside func()) *zone {
	z := &zone{hero: w.hero, area: geom.R(node.X(), node.Y(), 0, 0).Pad(across, up), inside: inside}
	w.actors = append(w.actors, z)
	return z
}

// once adds a zone that works only the first time.
func (w *world) once(node *scene.Container, across, up float32, inside func()) {
	var z *zone
	z = w.near(node, across, up, func() {
		z.spent = true
		inside()
	})
}

// hover lets a node drift up and down, out of step with others.
func (w *world) hover(node scene.Node) {
	period := time.Second + time.Duration(w.random.IntN(400))*time.Millisecond
	motion.Play(node, motion.MoveBy(0, -3, period).Ease(motion.InOutSine).Yoyo().Forever())
}

func (w *world) addOwl(node *scene.Container) {
	g := w.game
	bubble := at(0, -29, g.iconButton("talk", g.hearOwl))
	w.hover(bubble)
	node.AddChild(w.art.Animation("owl").NewSprite(), w.shine(bubble))
	w.once(node, 24, 60, g.hearOwl)
	talk := w.near(node, 30, 30, func() {
		if g.actions.JustPressed("talk") {
			g.hearOwl()
		}
	})
	node.SetOnRender(func() { bubble.SetVisible(g.playing() && talk.area.Intersects(w.hero.box())) })
}

func (w *world) addPost(node *scene.Container) {
	post := w.art.sprite("post-0")
	node.AddChild(post)
	w.near(node, 8, 48, func() { w.checkpoint = node.Position() })
	w.once(node, 8, 48, func() {
		post.SetTexture(w.art.Texture("post-1"))
		lamp := at(4, -20, w.newLamp(amber, 90))
		lamp.SetAlpha(0)
		motion.Play(lamp, motion.FadeTo(1, 400*time.Millisecond))
		node.AddChild(lamp)
		w.glitter.BurstAt(10, node.X()+lamp.X(), node.Y()+lamp.Y())
	})
}

// addPickup makes a node vanish in glitter when the hero touches it.
func (w *world) addPickup(node *scene.Container, taken func()) {
	w.hover(node)
	w.once(node, 7, 8, func() {
		w.glitter.BurstAt(14, node.X(), node.Y())
		node.Destroy()
		taken()
	})
}

func (w *world) addSpark(node *scene.Container) {
	w.allSparks++
	lamp := w.newLamp(amber, 30)
	lamp.SetAlpha(0.6)
	node.AddChild(w.shine(w.art.Animation("spark").NewSprite()), lamp)
	w.addPickup(node, func() { w.sparks++ })
}

func (w *world) addItem(node *scene.Container, it *item) {
	node.AddChild(w.shine(w.art.sprite(it.id)))
	if it.light != 0 {
		node.AddChild(w.newLamp(it.light, it.reach/2))
	}
	w.addPickup(node, func() {
		w.bag = append(w.bag, it)
		if it.found != nil {
			it.found(w.game)
		} else {
			w.game.announce("[icon=" + it.id + "] " + it.name)
		}
	})
}

func (w *world) addBeacon(node *scene.Container) {
	w.tower = w.art.sprite("tower")
	node.AddChild(w.tower)
	told := false
	w.near(node, 30, 4, func() {
		switch {
		case w.flame.id == "ember":
			w.game.showEnding()
		case !told:
			told = true
			w.game.findBeaconCold()
		}
	})
}
