package main

import (
	"cmp"
	"runtime"
	"strings"
	"time"

	"github.com/warren2d/warren/motion"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/field"
)

const usualName = "Pip"

// showTitle starts a new night, and shows the title over it.
func (g *game) showTitle() {
	if g.world != nil {
		g.world.destroy()
	}
	g.world = newWorld(g)
	g.showTitleMenu()
}

func (g *game) showTitleMenu() {
	s := g.open("title")
	logo := at(84, 34, g.art.sprite("logo"))
	motion.Play(logo, motion.MoveBy(0, 3, 2*time.Second).Ease(motion.InOutSine).Yoyo().Forever())

	const width, gap = 64, 8
	m := g.newMenu(width)
	m.add("Begin", g.askName)
	m.add("Options", func() { g.showOptions(g.showTitleMenu) })
	if runtime.GOOS != "js" {
		m.add("Quit", g.app.Quit)
	}
	for i, r := range m.rows { // side by side, which leaves the picture clear
		r.SetPosition(float32(i*(width+gap)), 0)
	}
	s.AddChild(logo, at((stageW-m.Width())/2, stageH-28, m))
	s.tick = func(float32) { m.tick() }
}

func (g *game) askName() {
	const width = 120
	s := g.open("name")
	var name *field.Field
	begin := func() {
		name.Blur()
		g.name = cmp.Or(strings.TrimSpace(name.Text()), usualName)
		g.fade(g.showPlay)
	}
	name = field.New(g.app, g.art.label("", cream, flushLeft), field.Options{
		Width: width - 34, MaxLength: 12, Color: rgb(amber),
		OnSubmit: func(string) { begin() },
	})
	name.SetLabel("name field")
	name.SetText(cmp.Or(g.name, usualName))
	name.SelectAll()

	portrait := g.art.hero.Animation("idle").NewSprite()
	m := g.newMenu(width)
	m.add("Set out", begin)
	s.AddChild(g.window("Your name", scene.NewContainer(
		at(-6, -8, portrait), at(26, 4, g.art.box("well", width-26, 19)), at(31, 7, name), at(0, 28, m),
	), g.showTitleMenu))
	name.Focus()

	s.tick = func(float32) {
		if g.menus.JustPressed("back") {
			g.showTitleMenu()
			return
		}
		m.tick()
	}
}
