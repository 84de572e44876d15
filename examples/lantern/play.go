package main

import (
	"fmt"
	"time"

	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
)

// showPlay gives the player the hero, under a HUD.
func (g *game) showPlay() {
	s, w := g.open("play"), g.world
	w.SetPaused(false)
	sparks := at(19, 5, g.art.label("", gold, flushLeft))
	thumbs := g.thumbButtons()
	s.AddChild(
		at(11, 11, g.art.sprite("spark-0")), sparks,
		at(stageW-36, 12, g.iconButton("bag", g.showBag)),
		at(stageW-12, 12, g.iconButton("pause", g.showPause)),
		thumbs,
	)
	s.SetOnRender(func() {
		sparks.SetNumber(w.sparks)
		thumbs.SetVisible(g.touched)
	})

	s.tick = func(dt float32) {
		switch {
		case g.menus.JustPressed("pause"):
			g.showPause()
		case g.actions.JustPressed("bag"):
			g.showBag()
		default:
			w.tick(dt)
		}
	}
}

// playing reports whether the player has the hero.
func (g *game) playing() bool { return g.screen.Label() == "play" && !g.fading() }

func (g *game) showPause() {
	s := g.open("pause")
	g.world.SetPaused(true)
	m := g.newMenu(96)
	m.add("Go on", g.showPlay)
	m.add("Options", func() { g.showOptions(g.showPause) })
	m.add("Give up", func() { g.fade(g.showTitle) })
	s.AddChild(g.window("Paused", m, g.showPlay))
	s.tick = func(float32) {
		if g.menus.JustPressed("back") {
			g.showPlay()
			return
		}
		m.tick()
	}
}

// announce lets a line of markup drop in from the top of the screen for a moment.
func (g *game) announce(markup string) {
	if last := g.screen.Find("news"); last != nil {
		last.Base().Destroy()
	}
	text := g.art.paragraph(stageW)
	g.art.write(text, markup)
	half := float32(int(text.Metrics().Width)/2 + 9)
	news := at(stageW/2, -24, scene.NewContainer(at(-half, 0, g.art.box("panel", 2*half, 22)), at(9-half, 5, text)))
	news.SetLabel("news")
	g.screen.AddChild(news)
	motion.Play(news,
		motion.MoveYTo(4, 300*time.Millisecond).Ease(motion.OutBack),
		motion.MoveYTo(-24, 300*time.Millisecond).Delay(2*time.Second),
		motion.Call(news.Destroy),
	)
}

// showEnding lights the beacon, brings the dawn, and gives the score.
func (g *game) showEnding() {
	s, w := g.open("dawn"), g.world
	s.tick = w.hero.rest
	w.kindle(func() {
		s := g.open("ending")
		seconds := int(w.elapsed)
		words := g.art.paragraph(speechW)
		g.art.write(words, fmt.Sprintf("The sun has found us. Thank you, [b]%s[/b].\nYou gathered [icon=spark-0] %d of %d, in %d:%02d.",
			g.escapedName(), w.sparks, w.allSparks, seconds/60, seconds%60))
		m := g.newMenu(56)
		m.add("The end", func() { g.fade(g.showTitle) })
		s.AddChild(
			at(speechLeft, speechTop, g.art.box("panel", speechW, speechH)),
			at(speechLeft+12, speechTop+8, words),
			at(speechLeft+speechW-63, speechTop+23, m),
		)
		s.SetAlpha(0)
		motion.Play(s, motion.FadeTo(1, time.Second))
		s.tick = func(float32) { m.tick() }
	})
}
