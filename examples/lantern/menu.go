package main

import (
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
)

const rowHeight = 16

// menu is a column of buttons, for keys, a gamepad, the mouse or a finger.
type menu struct {
	scene.Container
	game   *game
	width  float32
	rows   []*row
	chosen int
}

// row is one button. It is labelled with its title.
type row struct {
	scene.Container
	face         *scene.NineSliceSprite
	title, shown *bitmap.Text
	do           func()
	value        func() string // what to show on the right, if not nil
}

func (g *game) newMenu(width float32) *menu {
	m := &menu{game: g, width: width}
	m.SetOnRender(m.refresh)
	return m
}

func (m *menu) add(title string, do func()) *row {
	art, index := m.game.art, len(m.rows)
	r := &row{
		face:  art.box("button", m.width, rowHeight-1),
		title: at(m.width/2, 1, art.label(title, cream, centred)),
		shown: at(m.width-7, 1, art.label("", gold, flushRight)),
		do:    do,
	}
	r.SetLabel(title)
	r.AddChild(r.face, r.title, r.shown)
	r.On(scene.PointerMove, func(*scene.Event) { m.chosen = index })
	r.On(scene.PointerDown, func(*scene.Event) { m.chosen = index })
	onClick(r, do)
	m.AddChild(at(0, float32(index*rowHeight), r))
	m.rows = append(m.rows, r)
	return r
}

func (m *menu) tick() {
	m.chosen = m.game.moveChoice(m.chosen, len(m.rows))
	if m.game.menus.JustPressed("confirm") {
		m.rows[m.chosen].do()
	}
}

// refresh runs in every frame. Setting what a node already shows costs next to nothing.
func (m *menu) refresh() {
	for i, r := range m.rows {
		face := "button"
		if i == m.chosen {
			face = "button-lit"
		}
		r.face.SetTexture(m.game.art.Texture(face))
		if r.value != nil {
			r.title.SetAnchor(flushLeft, 0)
			r.title.SetX(7)
			r.shown.SetText(r.value())
		}
	}
}

// moveChoice lets the player step through a list, and round from its end to its start.
func (g *game) moveChoice(chosen, count int) int {
	if g.menus.Repeated("next") {
		chosen++
	}
	if g.menus.Repeated("previous") {
		chosen--
	}
	return (chosen + count) % count
}

// window puts a frame and a title around something, in the middle of the stage, and dims the world.
func (g *game) window(title string, content scene.Node, close func()) *scene.Container {
	const margin, heading = 8, 20
	size := content.Base().LocalBounds()
	width, height := size.Right()+2*margin, size.Bottom()+heading+margin
	content.Base().SetPosition(margin, heading)
	frame := scene.NewContainer(
		g.art.box("panel", width, height),
		at(width/2, 4, g.art.label(title, gold, centred)),
		at(width-12, 10, g.iconButton("cross", close)),
		content,
	)
	frame.SetPosition(float32(int(stageW-width)/2), float32(int(stageH-height)/2))
	veil := block(ink, stageW, stageH)
	veil.SetAlpha(0.55)
	return scene.NewContainer(veil, frame)
}
