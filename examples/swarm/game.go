package main

import (
	"fmt"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// screen is what the player is looking at.
type screen string

const (
	playing  screen = "playing"
	paused   screen = "paused"
	gameOver screen = "game over"
)

const (
	menuBlur     = 10  // its strength
	menuDelay    = 0.5 // seconds for which a late blast or step cannot choose from the game over menu
	autoplayRest = 2.5 // seconds for which autoplay shows that it lost
)

// game joins the world, the HUD and the menus, and goes from one screen to another.
type game struct {
	options
	app         *app.App
	world       *world
	panels      *scene.Container // the HUD and the menus, in pixels of the art
	hud         *hud
	controls    controls
	pause, over *menu
	blur        *filters.Blur

	screen    screen
	screenAge float32 // in seconds
	round     uint64
	best      score
}

func (g *game) callbacks() app.Game {
	return app.Game{Setup: g.setup, Resize: g.resize, Tick: g.tick, Update: g.update}
}

func (g *game) setup(a *app.App) error {
	art, err := loadArt()
	if err != nil {
		return err
	}
	g.app, g.world = a, newWorld(art, g.enemies)
	g.controls.listen(g.world.camera)
	g.hud = newHUD(art, func() { g.show(paused) }, g.controls.pressBlast)
	g.pause = newMenu(art, "PAUSED", gold, choice{"RESUME", g.resume}, choice{"RESTART", g.restart}, choice{"QUIT", a.Quit})
	g.over = newMenu(art, "GAME OVER", blood, choice{"TRY AGAIN", g.restart}, choice{"QUIT", a.Quit})

	g.blur = filters.NewBlur(0)
	g.blur.Resolution, g.blur.Quality, g.blur.RepeatEdgePixels = 0.5, 3, true
	g.world.camera.SetFilters(g.blur)
	g.panels = scene.NewContainer(g.hud, g.pause, g.over)
	a.Stage.AddChild(g.world.camera, g.panels)
	g.hud.hintFor(a.TouchScreen())
	g.restart()
	return nil
}

func (g *game) resize(a *app.App) error {
	g.layOut(a.Size())
	return nil
}

func (g *game) layOut(width, height float32) {
	worldZoom, hudZoom := zooms(width, height)
	g.world.resize(width, height, worldZoom)
	g.panels.SetScale(hudZoom, hudZoom)
	width, height = width/hudZoom, height/hudZoom
	g.hud.resize(width, height)
	g.pause.resize(width, height)
	g.over.resize(width, height)
}

func (g *game) resume() { g.show(playing) }

func (g *game) restart() {
	g.round++
	g.world.reset(g.seed, g.round)
	g.world.hero.health -= float32(g.handicap)
	g.hud.reset()
	g.show(playing)
}

func (g *game) show(s screen) {
	g.screen, g.screenAge = s, 0
	g.controls.reset()
	g.blur.Disabled = s == playing
	g.hud.activate(s == playing)
	g.pause.SetVisible(false)
	g.over.SetVisible(false)
	score := g.world.score
	switch s {
	case paused:
		g.pause.open(fmt.Sprintf("LEVEL %d\n%d SLAIN", score.level, score.kills))
	case gameOver:
		if score.seconds > g.best.seconds {
			g.best = score
		}
		g.over.open(fmt.Sprintf("%d SLAIN IN %s\nBEST TIME %s", score.kills, score.appendTime(nil), g.best.appendTime(nil)))
	}
	if g.journal != nil {
		fmt.Fprintf(g.journal, "%s at %.0f: %v, round %d\n", s, g.world.hero.at, score, g.round)
	}
}

// tick runs the rules at a fixed rate, so that a seed gives the same game at any frame rate.
func (g *game) tick(a *app.App, dt float32) error {
	g.screenAge += dt
	switch {
	case g.screen == playing:
		wish := g.controls.read(a.Input, g.world)
		wish.blast = wish.blast && g.screenAge > dt // not the press that closed a menu
		if g.autoplay {
			wish = autoplay(g.world)
		}
		g.world.tick(wish, dt)
		if g.world.hero.health <= 0 {
			g.show(gameOver)
		}
	case g.screen == gameOver && g.autoplay && g.screenAge > autoplayRest:
		g.restart()
	}
	return nil
}

func (g *game) update(a *app.App, dt float32) error {
	g.followDevice(a.Input)
	step := g.controls.menuStep(a.Input)
	g.over.SetPointerEvents(g.screenAge > menuDelay)
	toggled := a.Input.JustPressed(input.KeyEscape, input.KeyP, input.PadStart)
	switch {
	case g.screen == playing && toggled:
		g.show(paused)
	case g.screen == paused && toggled:
		g.resume()
	case g.screen == paused:
		g.pause.steer(a.Input, step)
	case g.screen == gameOver && g.screenAge > menuDelay:
		g.over.steer(a.Input, step)
	}
	if g.screen == playing {
		g.world.show(a.TickFraction(), dt)
	}
	g.blur.SetStrength(menuBlur * min(0.2+6*g.screenAge, 1))
	g.hud.show(g.world, dt)
	return nil
}

// followDevice keeps the hint to what the player last used.
func (g *game) followDevice(in *input.State) {
	switch {
	case len(in.Touches()) > 0:
		g.hud.hintFor(true)
	case in.JustPressed(input.MouseLeft, input.KeyW, input.KeyA, input.KeyS, input.KeyD, input.KeySpace):
		g.hud.hintFor(false)
	}
}
