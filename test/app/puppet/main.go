// Puppet calls the window's API as it is told, a line at a time, and prints what it hears.
//
// Its stage is blue, with a red 40x20 button at (20, 10) whose cursor is a green 8x6 image.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"io/fs"
	"log"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var (
	settings = flag.String("config", "{}", "fields of app.Config, as JSON")
	iconSide = flag.Int("icon", 0, "the size of a green icon to start with")
	faults   = flag.Bool("faults", false, "wrap the adaptor in one that can lose its device")
)

func main() {
	flag.Parse()
	config := app.Config{Title: "Puppet", Width: 200, Height: 100, Background: color.RGBA{B: 255, A: 255}}
	check(json.Unmarshal([]byte(*settings), &config))
	config.Icon = icon(*iconSide)
	if *faults {
		config.NewAdaptor = newFragile
	}
	check(app.Run(config, app.Game{Setup: setup, Update: update}))
	fmt.Println("done")
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func green(width, height int) image.Image {
	picture := image.NewRGBA(image.Rect(5, 5, 5+width, 5+height))
	draw.Draw(picture, picture.Rect, image.NewUniform(color.RGBA{G: 255, A: 255}), image.Point{}, draw.Src)
	return picture
}

func icon(side int) *app.Icon {
	if side == 0 {
		return nil
	}
	made, err := app.NewIcon(green(side, side))
	check(err)
	return made
}

func setup(a *app.App) error {
	cursor, err := a.NewCursor(green(8, 6), image.Pt(3, 2))
	button := scene.NewSprite(texture.White())
	button.SetPosition(20, 10)
	button.SetScale(40, 20)
	button.SetTint(color.RGBA{R: 255, A: 255})
	button.SetCursor(cursor)
	a.Stage.AddChild(button)
	a.OnFocus(func(focused bool) { fmt.Println("focus", focused, a.Focused()) })
	a.OnDrop(printDrop)
	listen()
	fmt.Println("backend", a.Renderer.Info().Backend)
	return err
}

func printDrop(drop app.Drop) {
	fmt.Printf("drop %.0f\n", drop.Position)
	for _, file := range drop.Files {
		fmt.Printf("path %q\n", file.Path)
		check(fs.WalkDir(file.FS, file.Name, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(file.FS, name)
			fmt.Printf("file %s: %s\n", name, data)
			return err
		}))
	}
}

// state is printed as JSON whenever it changes.
type state struct {
	Window                        app.WindowConfig
	Monitors                      []app.Monitor
	Width, Height, Resolution     float32
	Largest, Mouse, Moved         image.Point
	Fullscreen, Focused, Captured bool
	Pad                           string // the buttons that are down
}

var (
	moved   image.Point // while captured
	printed string
)

func update(a *app.App, _ float32) error {
	for len(commands) > 0 {
		obey(a, <-commands)
	}
	if a.CursorCaptured() {
		moved = moved.Add(image.Pt(int(a.Input.MouseDelta().X()), int(a.Input.MouseDelta().Y())))
	}
	s := state{
		Window: a.WindowConfig(), Monitors: a.Monitors(), Resolution: a.Resolution(),
		Largest: image.Pt(a.LargestWindowSize()), Mouse: image.Pt(int(a.Input.Mouse().X()), int(a.Input.Mouse().Y())), Moved: moved,
		Fullscreen: a.Fullscreen(), Focused: a.Focused(), Captured: a.CursorCaptured(),
	}
	s.Width, s.Height = a.WindowSize()
	for b := input.PadSouth; b <= input.PadGuide; b++ {
		if a.Input.Down(b) {
			s.Pad += b.String()
		}
	}
	text, err := json.Marshal(s)
	if string(text) != printed {
		printed = string(text)
		fmt.Println("state", printed)
	}
	return err
}
