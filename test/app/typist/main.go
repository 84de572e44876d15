// Typist is a name field beside a gun, for the tests of input in a window and in a browser.
//
// Its window is 300x120. The field is the top 30 units. From y 60 to 90 lie a button that can be dragged
// and consumes its presses, from x 0 to 100, and a slot from x 200.
// Each line that it prints ends with a semicolon.
package main

import (
	"flag"
	"fmt"
	"image/color"
	"log"
	"time"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/input/action"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/text/field"
)

var (
	backend = flag.String("backend", "", "Config.Backend")
	canvas  = flag.String("canvas", "", "Config.Canvas")
	slow    = flag.Duration("slow", 0, "how long each Update takes")
)

type typist struct {
	label   *text.Text
	name    *field.Field
	actions *action.Map
	printed string
}

func main() {
	flag.Parse()
	t := new(typist)
	config := app.Config{Width: 300, Height: 120, Background: color.White, Backend: app.Backend(*backend), Canvas: *canvas}
	if err := app.Run(config, app.Game{Setup: t.setup, Update: t.update}); err != nil {
		log.Fatal(err)
	}
}

func say(format string, values ...any) { fmt.Printf(format+";\n", values...) }

func (t *typist) setup(a *app.App) error {
	t.label = text.NewText("Ada", text.Style{})
	t.name = field.New(a, t.label, field.Options{
		Width:    300,
		OnSubmit: func(name string) { say("submit %s", name) },
		OnError:  func(err error) { say("error %v", err) },
	})
	button := scene.NewContainer()
	button.SetHitArea(geom.R(0, 60, 100, 30))
	button.On(scene.PointerDown, (*scene.Event).Consume)
	button.On(scene.Click, func(*scene.Event) { say("button") })
	button.On(scene.Drag, func(e *scene.Event) { button.SetPosition(button.Position().Add(e.Delta).Elem()) })
	button.On(scene.DragEnd, func(*scene.Event) { button.SetPosition(0, 0) })
	slot := scene.NewContainer()
	slot.SetHitArea(geom.R(200, 60, 100, 30))
	slot.On(scene.Drop, func(e *scene.Event) {
		say("drop %v %v", e.Dragged == button, a.HitTest(a.Input.Mouse()) == button)
	})
	a.Stage.AddChild(t.name, slot, button)
	t.actions = action.NewMap(a.Input, action.Bindings{"fire": {input.MouseLeft}, "up": {input.KeyW}})
	return nil
}

func (t *typist) update(a *app.App, _ float32) error {
	t.report()
	for _, name := range t.actions.Names() {
		if t.actions.JustPressed(name) {
			say("action %s", name)
		}
	}
	if a.Input.Text() != "" {
		say("text %s", a.Input.Text())
	}
	switch {
	case a.Input.JustPressed(input.KeyF2):
		say("keys %s %s %s %s", a.KeyName(input.KeyW), a.KeyName(input.KeyQ), a.KeyName(input.KeySemicolon), a.KeyName(input.KeySpace))
	case a.Input.JustPressed(input.KeyF4):
		a.SetFullscreen(!a.Fullscreen())
	case a.Input.JustPressed(input.KeyF8):
		copied, err := a.Clipboard()
		say("clipboard %q %v", copied, err)
	case a.Input.JustPressed(input.KeyEscape):
		a.Quit()
	}
	for start := time.Now(); time.Since(start) < *slow; { // sleeping would let a page go on
	}
	return nil
}

// report prints the field, with its selection in brackets, whenever that has changed.
func (t *typist) report() {
	name := t.name.Text()
	start, end := t.name.Selection()
	state := fmt.Sprintf("field %s[%s]%s", name[:start], name[start:end], name[end:])
	if t.label.Text() != name {
		state += " showing " + t.label.Text()
	}
	if !t.name.Focused() {
		state += " idle"
	}
	if state != t.printed {
		t.printed = state
		say("%s", state)
	}
}
