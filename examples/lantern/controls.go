package main

import (
	"log"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/input/action"
	"github.com/warren2d/warren/input/onscreen"
	"github.com/warren2d/warren/scene"
)

// The game asks about actions, never about keys. So a finger or the autoplay can stand in for a key.
var usualBindings = action.Bindings{
	"left":  {input.KeyLeft, input.KeyA, input.PadLeft, input.PadLeftStickLeft},
	"right": {input.KeyRight, input.KeyD, input.PadRight, input.PadLeftStickRight},
	"jump":  {input.KeySpace, input.KeyZ, input.PadSouth},
	"talk":  {input.KeyE, input.KeyUp, input.PadWest},
	"bag":   {input.KeyI, input.KeyB, input.PadNorth},
}

// menuBindings cannot be changed, so that no choice of keys locks the player out of the menus.
var menuBindings = action.Bindings{
	"pause":    {input.KeyEscape, input.PadStart},
	"previous": {input.KeyUp, input.KeyLeft, input.KeyW, input.PadUp, input.PadLeft, input.PadLeftStickUp, input.PadLeftStickLeft},
	"next":     {input.KeyDown, input.KeyRight, input.KeyS, input.PadDown, input.PadRight, input.PadLeftStickDown, input.PadLeftStickRight},
	"confirm":  {input.KeyEnter, input.KeySpace, input.PadSouth},
	"back":     {input.KeyEscape, input.PadEast, input.PadStart},
}

func (g *game) setUpControls() {
	g.actions = action.NewMap(g.app.Input, usualBindings)
	g.menus = action.NewMap(g.app.Input, menuBindings)
	if g.options.Bindings != nil {
		if err := g.actions.Load(g.options.Bindings); err != nil {
			log.Printf("lantern: using the usual keys, as those in %s are unreadable: %v", g.store, err)
		}
	}
	g.touched = g.app.TouchScreen()
	g.app.OnInput(func(e input.Event) bool {
		if e.Kind == input.TouchStart {
			g.touched = true
		}
		if e.Kind == input.Press {
			g.onPad = e.Button.IsPad()
		}
		return false
	})
	g.app.OnFocus(func(focused bool) {
		if !focused && !g.autoplay && g.playing() {
			g.showPause()
		}
	})
}

// keyName returns what is written on an action's first button, on the device that the player is using.
func (g *game) keyName(name string) string {
	if g.onPad {
		return g.app.KeyName(g.actions.PadButton(name))
	}
	return g.app.KeyName(g.actions.Key(name))
}

// thumbButtons returns the controls for a touch screen.
func (g *game) thumbButtons() *scene.Container {
	all := scene.NewContainer()
	for _, b := range []struct {
		action, icon string
		x            float32
	}{{"left", "left", 24}, {"right", "right", 64}, {"jump", "up", stageW - 28}} {
		button := at(b.x, stageH-22, scene.NewContainer(g.art.sprite("pad"), g.art.sprite(b.icon)))
		button.SetLabel(b.action)
		button.SetHitArea(geom.R(-20, -34, 40, 56)) // thumbs stray
		onscreen.Button(g.app, button, b.action)
		all.AddChild(button)
	}
	all.SetAlpha(0.55)
	return all
}

// onClick makes a node a button.
func onClick(node scene.Node, do func()) {
	node.Base().SetCursor(input.CursorPointer)
	node.Base().On(scene.Click, func(*scene.Event) { do() })
}

// iconButton returns a small picture that is large enough for a finger.
func (g *game) iconButton(icon string, do func()) *scene.Sprite {
	s := g.art.sprite(icon)
	s.SetLabel(icon + " button")
	s.SetHitArea(geom.R(-12, -12, 24, 24))
	onClick(s, do)
	return s
}
