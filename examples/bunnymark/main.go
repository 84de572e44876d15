// Bunnymark bounces as many sprites as the machine can draw.
//
// Hold the mouse button or Space to add bunnies, and the right button or Backspace to remove them.
// One finger adds them, and two remove them.
// V switches vsync, F switches fullscreen, and Escape quits.
package main

import (
	"bytes"
	_ "embed"
	"flag"
	"fmt"
	"image/color"
	"image/png"
	"time"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/overlay"
	"github.com/warren2d/warren/texture"
)

//go:embed bunny.png
var bunnyPNG []byte

var initial = flag.Int("n", 300, "the number of bunnies to start with")

const (
	perClick  = 100
	perSecond = 6000 // while a button is held
)

type game struct {
	herd   *herd
	titled time.Time
}

func main() {
	var g game
	appflags.Run(
		app.Config{Title: "Bunnymark", Background: color.RGBA{0x24, 0x3b, 0x55, 0xff}},
		app.Game{Setup: g.setup, Update: g.update, AfterRender: g.showFigures},
	)
}

func (g *game) setup(a *app.App) error {
	if *initial < 0 || *initial > maxBunnies {
		return fmt.Errorf("bunnymark: -n is %d, which is not between 0 and %d", *initial, maxBunnies)
	}
	picture, err := png.Decode(bytes.NewReader(bunnyPNG))
	if err != nil {
		return err
	}
	tex, err := texture.New(picture, &texture.Options{Label: "bunny", Resolution: 2})
	if err != nil {
		return err
	}
	g.herd = newHerd(a.Stage, tex)
	overlay.Show(a)
	width, height := a.Size()
	g.herd.add(*initial, width/2, height/3)
	return nil
}

func (g *game) update(a *app.App, dt float32) error {
	in := a.Input
	amount := func(buttons ...input.Button) int {
		switch {
		case in.JustPressed(buttons...):
			return perClick
		case in.Down(buttons...):
			return max(int(perSecond*dt), 1)
		}
		return 0
	}
	more := amount(input.MouseLeft, input.KeySpace, input.PadSouth)
	fewer := amount(input.MouseRight, input.KeyBackspace, input.PadEast)
	if len(in.Touches()) > 1 {
		more, fewer = 0, more
	}
	g.herd.add(more, in.Mouse().X(), in.Mouse().Y())
	g.herd.remove(fewer)
	switch {
	case in.JustPressed(input.KeyV):
		a.SetVSync(!a.VSync())
	case in.JustPressed(input.KeyF):
		a.SetFullscreen(!a.Fullscreen())
	case in.JustPressed(input.KeyEscape):
		a.Quit()
	}
	width, height := a.Size()
	g.herd.move(dt, width, height)
	return nil
}

// showFigures leaves times to the overlay, and like the overlay leaves out its one draw call.
func (g *game) showFigures(a *app.App) error {
	if time.Since(g.titled) < time.Second/4 {
		return nil
	}
	g.titled = time.Now()
	a.SetTitle(fmt.Sprintf("Bunnymark: %d bunnies, draw calls: %d, %s (click for more)",
		len(g.herd.bunnies), a.Renderer.Stats().DrawCalls-1, a.Renderer.Info().Backend))
	return nil
}
