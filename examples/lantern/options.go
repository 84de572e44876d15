package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// options are saved as JSON whenever the player changes one.
type options struct {
	Zoom       int             `json:"zoom,omitempty"` // the window's size in stages; 0 leaves it to Warren
	Fullscreen bool            `json:"fullscreen,omitempty"`
	Bindings   json.RawMessage `json:"bindings,omitempty"`
}

const maxZoom = 24

func (g *game) loadOptions(from store) {
	g.store = from
	if from == "" {
		return
	}
	data, err := from.read()
	if err == nil && data != nil {
		text := transform.NewReader(bytes.NewReader(data), unicode.BOMOverride(transform.Nop)) // as an editor may save it
		err = json.NewDecoder(text).Decode(&g.options)
	}
	if err != nil {
		log.Printf("lantern: cannot read the options in %s: %v", from, err)
	}
	g.options.Zoom = min(max(g.options.Zoom, 0), maxZoom)
}

func (g *game) saveOptions() {
	if g.store == "" {
		return
	}
	g.options.Bindings = g.actions.Save()
	if err := g.store.write(must(json.MarshalIndent(g.options, "", "\t"))); err != nil {
		log.Printf("lantern: cannot save the options: %v", err)
	}
}

// rebindable is the actions that the player may give other buttons.
var rebindable = []struct{ action, title string }{
	{"left", "Run left"}, {"right", "Run right"}, {"jump", "Jump"}, {"talk", "Talk"}, {"bag", "Bag"},
}

func (g *game) showOptions(back func()) {
	s := g.open("options")
	m := g.newMenu(160)
	var waiting string // the action that gets the next button

	if width, _ := g.app.LargestWindowSize(); width > 0 { // a page has no window to resize
		m.add("Window", g.nextZoom).value = func() string {
			width, height := g.app.WindowSize()
			return fmt.Sprintf("%.0f × %.0f", width, height)
		}
	}
	m.add("Full screen", g.toggleFullscreen).value = func() string {
		if g.app.Fullscreen() {
			return "On"
		}
		return "Off"
	}
	for _, r := range rebindable {
		m.add(r.title, func() { waiting = r.action }).value = func() string {
			if waiting == r.action {
				return "Press a key..."
			}
			return g.keyName(r.action)
		}
	}
	m.add("Usual keys", func() {
		g.actions.Reset()
		g.saveOptions()
	})
	m.add("Back", back)
	s.AddChild(g.window("Options", m, back))
	s.On(scene.PointerDown, func(*scene.Event) { waiting = "" })

	s.tick = func(float32) {
		button, pressed := g.app.Input.AnyPressed()
		switch {
		case waiting == "" && g.menus.JustPressed("back"):
			back()
		case waiting == "":
			m.tick()
		case g.menus.JustPressed("pause"):
			waiting = ""
		case pressed && button != input.MouseLeft:
			g.actions.Rebind(waiting, button)
			g.saveOptions()
			waiting = ""
		}
	}
}

// nextZoom makes the window one stage larger, or as small as can be if the monitor has no room for that.
func (g *game) nextZoom() {
	width, _ := g.app.WindowSize()
	roomW, roomH := g.app.LargestWindowSize()
	zoom := int(width)/stageW + 1
	if zoom*stageW > roomW || zoom*stageH > roomH {
		zoom = 1
	}
	g.options.Zoom, g.options.Fullscreen = zoom, false
	g.app.SetFullscreen(false)
	g.app.SetWindowSize(zoom*stageW, zoom*stageH)
	g.saveOptions()
}

func (g *game) toggleFullscreen() {
	g.options.Fullscreen = !g.app.Fullscreen()
	g.app.SetFullscreen(g.options.Fullscreen)
	g.saveOptions()
}
