package main

import (
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// A menu's layout, in pixels of the art.
const (
	menuWidth, menuHeading = 190, 72 // the title and the summary are above the buttons
	menuPadding, buttonGap = 8, 6
	rowButtonWidth         = 72 // where the buttons are side by side
)

type choice struct {
	name   string
	action func()
}

// menu is a panel of buttons, for any pointer, the keyboard or a gamepad.
type menu struct {
	scene.Container
	choices        []choice
	buttons        []*scene.NineSliceSprite
	selected       int
	panel          *scene.NineSliceSprite
	title, summary *bitmap.Text
	labels         []*bitmap.Text
	plain, lit     *texture.Texture
}

func newMenu(art *art, title string, rgb uint32, choices ...choice) *menu {
	m := &menu{
		choices: choices, plain: art.Texture("button"), lit: art.Texture("button-lit"),
		panel: art.box("panel", 0, 0, menuWidth, menuHeading), title: art.label(title, 2, rgb), summary: art.label("", 1, silver),
	}
	m.AddChild(m.panel, m.title, m.summary)
	for i, c := range choices {
		button, label := art.box("button", 0, 0, rowButtonWidth, target), art.label(c.name, 1, white)
		button.AddChild(label)
		button.SetCursor(input.CursorPointer)
		button.On(scene.PointerDown, func(*scene.Event) { m.choose(i) })
		button.On(scene.PointerMove, func(e *scene.Event) {
			if !e.Touch { // a finger here may still be steering
				m.choose(i)
			}
		})
		button.On(scene.Click, func(*scene.Event) { c.action() })
		m.buttons, m.labels = append(m.buttons, button), append(m.labels, label)
		m.AddChild(button)
	}
	return m
}

// resize centres the menu. Its buttons are in a column, or in a row if the window is too low for that.
func (m *menu) resize(width, height float32) {
	count := float32(len(m.buttons))
	panel := vec{min(menuWidth, width-4), menuHeading + count*(target+buttonGap) - buttonGap + menuPadding}
	buttonWidth := panel.X() - 2*menuPadding
	pitch := vec{0, target + buttonGap}
	rowWidth := max(count*(rowButtonWidth+buttonGap)-buttonGap+2*menuPadding, menuWidth)
	if panel.Y() > height && rowWidth <= width {
		panel = vec{rowWidth, menuHeading + target + menuPadding}
		buttonWidth = (rowWidth-2*menuPadding+buttonGap)/count - buttonGap
		pitch = vec{buttonWidth + buttonGap, 0}
	}
	scale := min(height/panel.Y(), 1) // a tiny window has room for neither
	m.SetScale(scale, scale)
	m.SetPosition((width-scale*panel.X())/2, (height-scale*panel.Y())/2)
	m.panel.SetSize(panel.Elem())
	m.title.SetPosition(panel.X()/2, 22)
	m.summary.SetPosition(panel.X()/2, 50)
	for i, button := range m.buttons {
		button.SetPosition(vec{menuPadding, menuHeading}.Add(pitch.Mul(float32(i))).Elem())
		button.SetSize(buttonWidth, target)
		m.labels[i].SetPosition(buttonWidth/2, target/2)
	}
}

func (m *menu) open(summary string) {
	m.summary.SetText(summary)
	m.choose(0)
	m.SetVisible(true)
}

func (m *menu) choose(i int) {
	m.buttons[m.selected].SetTexture(m.plain)
	m.selected = (i + len(m.buttons)) % len(m.buttons)
	m.buttons[m.selected].SetTexture(m.lit)
}

func (m *menu) steer(in *input.State, step int) {
	switch {
	case step != 0:
		m.choose(m.selected + step)
	case in.JustPressed(input.KeyEnter, input.KeySpace, input.PadSouth):
		m.choices[m.selected].action()
	}
}
