package main

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/testkit/rendertest"
)

const tickTime = apptest.FrameTime

// start plays the first frame of a game, at a quarter of its size.
func start(t *testing.T, device adaptor.Adaptor, o options) (*game, *apptest.Game) {
	t.Helper()
	g, c := &game{options: o}, config
	c.Adaptor, c.Options.Resolution = device, 0.25
	player := apptest.Start(t, c, g.callbacks())
	player.Step(1)
	return g, player
}

// skip plays on without drawing, until the time is up or the screen changes.
func (g *game) skip(seconds float32) {
	for from := g.screen; seconds > 0 && g.screen == from; seconds -= tickTime {
		_ = g.tick(g.app, tickTime) // it never fails
	}
}

func TestFiveDrawCalls(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		g, player := start(t, b(), options{enemies: 20_000, seed: 1, autoplay: true})
		for range 4 {
			g.skip(1.2)
			player.Step(2)
			if stats := g.app.Renderer.Stats(); stats.DrawCalls > 5 || stats.Quads < maxSparks+1000 {
				t.Errorf("%d draw calls for %d quads", stats.DrawCalls, stats.Quads)
			}
		}
		if g.world.score.kills == 0 {
			t.Error("nothing was fought")
		}
	})
}

func TestEnemiesAreSortedByY(t *testing.T) {
	g, player := start(t, record.New(), options{enemies: 2000, seed: 1})
	player.Step(30)
	var ys []float32
	for actor := range g.world.hero.sprite.Parent().Children() {
		ys = append(ys, actor.Base().Position().Y())
	}
	if len(ys) <= 2000 || !slices.IsSorted(ys) {
		t.Errorf("the %d actors are not in order", len(ys))
	}
}

func TestAutoplayIsReproducible(t *testing.T) {
	run := func(seed uint64) (score, *image.RGBA) {
		g, player := start(t, rendertest.GL(), options{enemies: 3000, seed: seed, autoplay: true})
		g.skip(12)
		player.Step(3)
		return g.world.score, player.Screenshot()
	}
	first, firstPicture := run(7)
	again, againPicture := run(7)
	_, otherPicture := run(8)
	if first != again || first.kills == 0 || rendertest.Off(firstPicture, againPicture, 0) > 0 {
		t.Errorf("one seed gave two games: %v, and %v", first, again)
	}
	if rendertest.Off(firstPicture, otherPicture, 0) == 0 {
		t.Error("two seeds gave one game")
	}
}

func TestSteadyFramesAllocateNothing(t *testing.T) {
	g, player := start(t, record.New(), options{enemies: 3000, seed: 1, autoplay: true})
	g.skip(10)
	player.Step(120)
	kills := g.world.score.kills
	rendertest.NoAllocs(t, func() { player.Step(1) })
	if g.world.score.kills == kills {
		t.Error("the frames had no fight in them")
	}
}

func TestGameOverAndRestart(t *testing.T) {
	g, player := start(t, record.New(), options{enemies: 3000, seed: 1})
	for bites := 0; g.screen == playing && bites < 100; bites++ {
		g.world.horde.enemies[bites].place(g.world.hero.at)
		g.skip(mercyTime + tickTime)
	}
	if g.screen != gameOver || g.best.seconds == 0 {
		t.Fatalf("%s, with a health of %v", g.screen, g.world.hero.health)
	}
	player.Tap(input.KeySpace)
	player.Step(40)
	if g.screen != gameOver {
		t.Fatal("a late blast chose from the menu")
	}
	player.Tap(input.KeyEnter)
	player.Step(1)
	if g.screen != playing || g.world.score != (score{level: 1}) || g.world.hero.health != fullHealth {
		t.Errorf("%s after a restart: %v", g.screen, g.world.score)
	}
}

func TestGamepad(t *testing.T) {
	g, player := start(t, record.New(), options{})
	player.Step(2)
	player.MoveAxis(input.LeftX, -1)
	player.Tap(input.PadSouth)
	player.Step(10)
	player.Tap(input.PadStart)
	player.Step(1)
	at := g.world.hero.at
	player.Step(5)
	if g.screen != paused || g.world.hero.at != at || at.X() > g.world.terrain.start.X()-10 || g.world.score.blasts != 1 {
		t.Fatalf("%s at %v: %v", g.screen, at, g.world.score)
	}
	player.Tap(input.PadDown)
	player.Step(1)
	player.Tap(input.PadSouth)
	player.Step(3)
	if g.screen != playing || g.round != 2 || g.world.score.blasts != 0 {
		t.Errorf("%s in round %d: %v", g.screen, g.round, g.world.score)
	}
}

func TestTouch(t *testing.T) {
	g, player := start(t, record.New(), options{})
	player.TouchStart(1, vec{640, 100})
	player.Step(10)
	player.TouchStart(2, player.CenterOf(g.hud.blast))
	player.Step(10)
	if walked := g.world.hero.at.Sub(g.world.terrain.start); walked.Y() > -20 || math.Abs(float64(walked.X())) > 1 || g.world.score.blasts != 1 {
		t.Errorf("walked %v: %v", walked, g.world.score)
	}
}

func TestTheScreensLookRight(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		g, c := &game{options: options{seed: 1}}, config
		c.Backend = backend
		player := apptest.Start(t, c, g.callbacks())
		player.Resize(480, 320, 1)
		player.Skip(5)
		player.Golden("playing")
		player.Click(player.CenterOf(g.hud.pause))
		player.Skip(20)
		player.GoldenImage("resume", player.Screenshot().SubImage(image.Rect(160, 150, 320, 178)))
	})
}
