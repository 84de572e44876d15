package main

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/testkit/rendertest"
)

const tickTime = 1.0 / 60

// play runs a game headless, at a quarter of its size. The script calls step for each frame that it wants.
func play(t *testing.T, device adaptor.Adaptor, o options, script func(g *game, step func(frames int))) {
	t.Helper()
	g, c := &game{options: o}, config
	c.Adaptor, c.Options.Resolution = device, 0.25
	rendered, wanted, ended := make(chan struct{}), make(chan struct{}), make(chan error, 1)
	callbacks := g.callbacks()
	callbacks.AfterRender = func(a *app.App) error {
		rendered <- struct{}{}
		if _, more := <-wanted; !more {
			a.Quit()
		}
		return nil
	}
	go func() { ended <- app.Run(c, callbacks) }()
	await := func() {
		select {
		case <-rendered:
		case err := <-ended:
			ended <- nil
			t.Fatalf("the game ended early: %v", err)
		}
	}
	defer func() {
		close(wanted)
		rendertest.Must(t, <-ended)
	}()
	await()
	script(g, func(frames int) {
		for range frames {
			wanted <- struct{}{}
			await()
		}
	})
}

// skip plays on without drawing, until the time is up or the screen changes.
func (g *game) skip(seconds float32) {
	for from := g.screen; seconds > 0 && g.screen == from; seconds -= tickTime {
		_ = g.tick(g.app, tickTime) // it never fails
	}
}

func TestFiveDrawCalls(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		_ = b.Open(t, warren.Options{}) // skips if the back end is missing
		play(t, b(), options{enemies: 20_000, seed: 1, autoplay: true}, func(g *game, step func(int)) {
			for range 4 {
				g.skip(1.2)
				step(2)
				if stats := g.app.Renderer.Stats(); stats.DrawCalls > 5 || stats.Quads < maxSparks+1000 {
					t.Errorf("%d draw calls for %d quads", stats.DrawCalls, stats.Quads)
				}
			}
			if g.world.score.kills == 0 {
				t.Error("nothing was fought")
			}
		})
	})
}

func TestEnemiesAreSortedByY(t *testing.T) {
	play(t, record.New(), options{enemies: 2000, seed: 1}, func(g *game, step func(int)) {
		step(30)
		var ys []float32
		for actor := range g.world.hero.sprite.Parent().Children() {
			ys = append(ys, actor.Base().Position().Y())
		}
		if len(ys) <= 2000 || !slices.IsSorted(ys) {
			t.Errorf("the %d actors are not in order", len(ys))
		}
	})
}

func TestAutoplayIsReproducible(t *testing.T) {
	_ = rendertest.GL.Open(t, warren.Options{})
	run := func(seed uint64) (result score, picture *image.RGBA) {
		play(t, rendertest.GL(), options{enemies: 3000, seed: seed, autoplay: true}, func(g *game, step func(int)) {
			g.skip(12)
			step(3)
			var err error
			result = g.world.score
			picture, err = g.app.Renderer.Screenshot()
			rendertest.Must(t, err)
		})
		return result, picture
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
	play(t, record.New(), options{enemies: 3000, seed: 1, autoplay: true}, func(g *game, step func(int)) {
		g.skip(10)
		step(120)
		kills := g.world.score.kills
		rendertest.NoAllocs(t, func() { step(1) })
		if g.world.score.kills == kills {
			t.Error("the frames had no fight in them")
		}
	})
}

func TestGameOverAndRestart(t *testing.T) {
	play(t, record.New(), options{enemies: 3000, seed: 1}, func(g *game, step func(int)) {
		for bites := 0; g.screen == playing && bites < 100; bites++ {
			g.world.horde.enemies[bites].place(g.world.hero.at)
			g.skip(mercyTime + tickTime)
		}
		if g.screen != gameOver || g.best.seconds == 0 {
			t.Fatalf("%s, with a health of %v", g.screen, g.world.hero.health)
		}
		g.tap(input.KeySpace)
		step(40)
		if g.screen != gameOver {
			t.Fatal("a late blast chose from the menu")
		}
		g.tap(input.KeyEnter)
		step(1)
		if g.screen != playing || g.world.score != (score{level: 1}) || g.world.hero.health != fullHealth {
			t.Errorf("%s after a restart: %v", g.screen, g.world.score)
		}
	})
}

func (g *game) tap(b input.Button) {
	g.app.Send(input.Event{Kind: input.Press, Button: b})
	g.app.Send(input.Event{Kind: input.Release, Button: b})
}

func TestGamepad(t *testing.T) {
	play(t, record.New(), options{}, func(g *game, step func(int)) {
		g.app.Send(input.Event{Kind: input.PadConnect})
		step(2)
		g.app.Send(input.Event{Kind: input.PadMove, Axis: input.LeftX, Value: -1})
		g.tap(input.PadSouth)
		step(10)
		g.tap(input.PadStart)
		step(1)
		at := g.world.hero.at
		step(5)
		if g.screen != paused || g.world.hero.at != at || at.X() > g.world.terrain.start.X()-10 || g.world.score.blasts != 1 {
			t.Fatalf("%s at %v: %v", g.screen, at, g.world.score)
		}
		g.tap(input.PadDown)
		step(1)
		g.tap(input.PadSouth)
		step(3)
		if g.screen != playing || g.round != 2 || g.world.score.blasts != 0 {
			t.Errorf("%s in round %d: %v", g.screen, g.round, g.world.score)
		}
	})
}

func TestTouch(t *testing.T) {
	play(t, record.New(), options{}, func(g *game, step func(int)) {
		star := g.hud.blast.ToGlobal(vec{9, 9})
		g.app.Send(input.Event{Kind: input.TouchStart, ID: 1, Position: vec{640, 100}})
		step(10)
		g.app.Send(input.Event{Kind: input.TouchStart, ID: 2, Position: star})
		step(10)
		if walked := g.world.hero.at.Sub(g.world.terrain.start); walked.Y() > -20 || math.Abs(float64(walked.X())) > 1 || g.world.score.blasts != 1 {
			t.Errorf("walked %v: %v", walked, g.world.score)
		}
	})
}
