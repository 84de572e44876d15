package main

import (
	"time"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/text/bitmap"
)

const lettersPerSecond = 45

// Speech goes in a box over the dark ground.
const speechLeft, speechTop, speechW, speechH = 20, stageH - 48, stageW - 40, 44

// say shows pages of markup, letter by letter, beside a picture of who or what they are about.
func (g *game) say(picture string, pages ...string) {
	s := g.open("dialogue")
	portrait := at(speechLeft+24, speechTop+speechH/2, g.art.sprite(picture))
	portrait.SetAnchor(0.5, 0.5)
	if portrait.Width() < 16 {
		portrait.SetScale(2, 2)
	}
	words := at(speechLeft+46, speechTop+9, g.art.paragraph(speechW-62))
	words.SetLabel("words")
	more := at(speechLeft+speechW-12, speechTop+speechH-10, g.art.sprite("more"))
	motion.Play(more, motion.MoveBy(0, 2, 400*time.Millisecond).Yoyo().Forever())
	s.AddChild(
		at(speechLeft, speechTop, g.art.box("panel", speechW, speechH)),
		at(speechLeft+8, speechTop+6, g.art.box("well", 32, 32)),
		portrait, words, more,
	)

	var letters float32 // how many are shown
	show := func(count float32) {
		letters = count
		words.SetVisibleChars(int(count))
		more.SetVisible(int(count) >= words.CharCount())
	}
	turnPage := func() {
		g.art.write(words, pages[0])
		pages = pages[1:]
		show(0)
	}
	goOn := func() {
		switch {
		case !more.Visible():
			show(float32(words.CharCount()))
		case len(pages) > 0:
			turnPage()
		default:
			g.showPlay()
		}
	}
	turnPage()
	s.SetHitArea(geom.R(0, 0, stageW, stageH))
	onClick(s, goOn)
	s.tick = func(dt float32) {
		g.world.hero.rest(dt)
		show(letters + lettersPerSecond*dt)
		if g.menus.JustPressed("confirm") || g.actions.JustPressed("talk") || g.actions.JustPressed("jump") {
			goOn()
		}
	}
}

// escapedName keeps a bracket in the player's name from being taken for markup.
func (g *game) escapedName() string { return bitmap.Escape(g.name) }

// prompt names the way to do something: a button on the screen, or else a key.
func (g *game) prompt(action, icon string) string {
	if g.touched {
		return "[icon=" + icon + "]"
	}
	return "[b]" + bitmap.Escape(g.keyName(action)) + "[/b]"
}

func (g *game) hearOwl() {
	g.say("owl-0",
		"There you are, [b]"+g.escapedName()+"[/b]! The beacon is out, and the sun cannot find us.",
		"Take your [icon=lantern] lantern under the hill, and bring the [icon=ember] [b]Sun Ember[/b] up to the tower.",
		"Jump with "+g.prompt("jump", "up")+". Gather [icon=spark-0] sparks, and land on any gloom that you meet. Hoo!",
	)
}

func (g *game) findMoonstone() {
	g.say("moonstone",
		"A [icon=moonstone] [b]Moonstone[/b]. Its light shows ways that no candle can.",
		"Open your bag with "+g.prompt("bag", "bag")+", and put the stone in your [icon=lantern] lantern.",
	)
}

func (g *game) findEmber() {
	g.say("ember", "The [icon=ember] [b]Sun Ember[/b], and it is still warm! Now for the climb.")
}

func (g *game) findBeaconCold() {
	g.say("lantern", "The beacon will take no common flame. Put the [icon=ember] [b]Sun Ember[/b] in your lantern.")
}
