// Sample is a published game for the tests: a blue 200x100 stage that prints what it hears.
package main

import (
	"errors"
	"flag"
	"fmt"
	"image/color"
	"log"
	"os"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/assets/httpfs"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var (
	canvas = flag.String("canvas", "", "Config.Canvas")
	use    = flag.String("use", "", "the input to read: wheel, wheel-listener, touch, touch-listener, mouse or keys")
	steps  = flag.Bool("steps", false, "report half of Setup, and then fetch a file")
	end    = flag.String("end", "", "how a right click ends the game: with an error, a panic or an exit; else it quits")
	most   = flag.Float64("cap", 0, "Config.MaxResolution")
	say    = flag.String("say", "", "text to print")
	cheat  = flag.Bool("cheat", false, "not among the flags in web.json")
)

func main() {
	flag.Parse()
	config := app.Config{
		Title: "Sample", Width: 200, Height: 100, Background: color.RGBA{B: 255, A: 255},
		Canvas: *canvas, MaxResolution: float32(*most),
	}
	if err := app.Run(config, app.Game{Setup: setup, Resize: resize, Update: update}); err != nil {
		log.Fatal(err)
	}
}

func setup(a *app.App) error {
	fmt.Printf("backend %s, cheat %t, say %q\n", a.Renderer.Info().Backend, *cheat, *say)
	if a.TouchScreen() {
		fmt.Println("touch screen")
	}
	square := scene.NewSprite(texture.White())
	square.SetSize(10, 10)
	a.Stage.AddChild(square)
	switch *use {
	case "wheel-listener":
		square.On(scene.Wheel, func(*scene.Event) {})
	case "touch-listener":
		square.On(scene.Drag, func(*scene.Event) {})
	}
	if !*steps {
		return nil
	}
	a.SetProgress(0.5)
	file, err := httpfs.New(".").Open("web.txt")
	if err != nil {
		return err
	}
	return file.Close()
}

func resize(a *app.App) error {
	width, height := a.WindowSize()
	fmt.Printf("window %.0fx%.0f at %.2g\n", width, height, a.Resolution())
	return nil
}

func update(a *app.App, _ float32) error {
	in := a.Input
	switch *use {
	case "wheel":
		_ = in.Wheel()
	case "touch":
		_ = in.Touches()
	case "mouse":
		if in.JustPressed(input.MouseLeft) {
			fmt.Printf("press %.0f\n", in.Mouse())
		}
	case "keys":
		for _, key := range []input.Button{input.KeyA, input.KeyShiftLeft} {
			if in.JustReleased(key) {
				fmt.Println("release", key)
			}
			if in.JustPressed(key) {
				fmt.Println("press", key)
			}
		}
	}
	if !in.JustPressed(input.MouseRight) {
		return nil
	}
	switch *end {
	case "error":
		return errors.New("the <b>dragon</b> is missing")
	case "panic":
		panic("the <b>dragon</b> is missing")
	case "exit":
		os.Exit(0)
	}
	a.Quit()
	return nil
}
