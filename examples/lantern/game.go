package main

import (
	"fmt"
	"io"
	"time"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/input/action"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
)

// game is what lasts from the start of the program to its end. The stage has three things on it:
// the world's camera, one screen, and a curtain for fades.
type game struct {
	seed     uint64
	autoplay bool
	journal  io.Writer // told of each change of screen, if not nil
	options  options
	store    store

	app     *app.App
	art     *art
	actions *action.Map // of the hero
	menus   *action.Map
	touched bool // the player uses a finger
	onPad   bool // the last button was a gamepad's
	name    string
	pilot   *pilot

	world   *world
	screen  *screen
	curtain *scene.Sprite
}

// screen is what lies over the world and takes the player's input: the title, the HUD, the bag.
// Its label is its name.
type screen struct {
	scene.Container
	tick func(dt float32)
}

func (g *game) callbacks() app.Game {
	return app.Game{Setup: g.setup, Tick: g.tick, Update: g.update, Cleanup: g.cleanup}
}

func (g *game) setup(a *app.App) (err error) {
	g.app = a
	g.art, err = loadArt()
	if err != nil {
		return err
	}
	g.setUpControls()
	if g.autoplay {
		g.pilot = newPilot(g)
	}
	g.curtain = block(ink, stageW, stageH)
	g.curtain.SetZIndex(1)
	g.curtain.On(scene.PointerDown, (*scene.Event).Consume) // nothing is clicked through it
	a.Stage.AddChild(g.curtain)
	g.showTitle()
	motion.Play(g.curtain, g.raiseCurtain(time.Second))
	return nil
}

// tick runs the rules, sixty times a second.
func (g *game) tick(_ *app.App, dt float32) error {
	if g.pilot != nil {
		g.pilot.tick()
	}
	g.world.hero.before = g.world.hero.feet
	if !g.fading() {
		g.screen.tick(dt)
	}
	return nil
}

// update runs once a frame, and shows the hero between two ticks.
func (g *game) update(a *app.App, _ float32) error {
	g.world.hero.place(a.TickFraction())
	return nil
}

func (g *game) cleanup(*app.App) error {
	if g.pilot != nil {
		g.pilot.stop()
	}
	return nil
}

// open replaces the screen with an empty one. Destroying the old one ends its tweens and listeners.
func (g *game) open(name string) *screen {
	if g.screen != nil {
		g.screen.Destroy()
	}
	g.screen = &screen{}
	g.screen.SetLabel(name)
	g.app.Stage.AddChild(g.screen)
	if g.journal != nil {
		w := g.world
		fmt.Fprintf(g.journal, "%s: %s at %.0f, %.0f with the %s\n", name, g.name, w.hero.feet.X(), w.hero.feet.Y(), w.flame.id)
	}
	return g.screen
}

// fade goes to black, makes a change, and comes back. The rules stand still meanwhile.
func (g *game) fade(change func()) {
	const half = 350 * time.Millisecond
	g.curtain.SetPointerEvents(true)
	motion.Play(g.curtain, motion.FadeTo(1, half), motion.Call(change), g.raiseCurtain(half))
}

func (g *game) raiseCurtain(d time.Duration) motion.Step {
	return motion.Sequence(motion.FadeTo(0, d), motion.Call(func() { g.curtain.SetPointerEvents(false) }))
}

func (g *game) fading() bool { return g.curtain.PointerEvents() }
