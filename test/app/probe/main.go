// Probe prints what it hears, for the tests in a window and in a browser.
//
// Its 200x100 stage is letterboxed and blue, with a red 40x20 button at (20, 10).
package main

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"os"
	"os/signal"
	"runtime"
	"time"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var (
	canvas    = flag.String("canvas", "", "Config.Canvas")
	elsewhere = flag.Bool("elsewhere", false, "call Run from another goroutine")
	explode   = flag.Bool("explode", false, "panic in Update")
	load      = flag.Bool("load", false, "give the button textures that another goroutine keeps making")
	late      = flag.Bool("late", false, "quit at once, and then ask about the window")
	backend   = flag.String("backend", "", "Config.Backend")
)

func main() {
	flag.Parse()
	var err error
	if *elsewhere {
		result := make(chan error)
		go func() { result <- run() }()
		err = <-result
	} else {
		err = run()
	}
	if err != nil {
		fmt.Println(err)
		os.Exit(1)
	}
	if ended != nil {
		ended.WindowConfig()
	}
	fmt.Println("done")
}

var ended *app.App

func run() error {
	return app.Run(app.Config{
		Title: "Probe", Width: 200, Height: 100, Scaling: app.Letterbox, Window: app.WindowConfig{Width: 200},
		Background: color.RGBA{B: 255, A: 255}, Backend: app.Backend(*backend), Canvas: *canvas,
	}, app.Game{Setup: setup, Resize: resize, Update: update})
}

func setup(a *app.App) error {
	button := scene.NewSprite(texture.White())
	button.SetPosition(20, 10)
	button.SetScale(40, 20)
	button.SetTint(color.RGBA{R: 255, A: 255})
	button.SetCursor(input.CursorPointer)
	for name, kind := range map[string]scene.EventType{"over": scene.PointerOver, "out": scene.PointerOut, "click": scene.Click, "drop": scene.DragEnd} {
		button.On(kind, func(e *scene.Event) { fmt.Printf("%s %.0f\n", name, e.Global) })
	}
	a.Stage.AddChild(button)
	fmt.Println("backend", a.Renderer.Info().Backend)
	go reportPauses()
	go func() {
		interrupts := make(chan os.Signal, 1)
		signal.Notify(interrupts, os.Interrupt)
		<-interrupts
		a.Quit()
	}()
	if *late {
		ended = a
		a.Quit()
	}
	if *load {
		loadInBackground(a, button)
	}
	return nil
}

func loadInBackground(a *app.App, button *scene.Sprite) {
	textures := make(chan *texture.Texture)
	go func() {
		for {
			white, err := texture.New(&image.Gray{Pix: []byte{255}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}, nil)
			if err != nil {
				panic(err)
			}
			textures <- white
		}
	}()
	a.OnFrame(func(float32) { button.SetTexture(<-textures) })
}

var beat = make(chan struct{}, 1)

func reportPauses() {
	<-beat
	for silence := time.NewTimer(time.Second); ; silence.Reset(time.Second) {
		select {
		case <-beat:
		case <-silence.C:
			fmt.Println("paused")
			<-beat
			fmt.Println("resumed")
		}
	}
}

func resize(a *app.App) error {
	width, height := a.WindowSize()
	fmt.Printf("window %vx%v at %v\n", width, height, a.Resolution())
	return nil
}

func update(a *app.App, _ float32) error {
	if *explode {
		panic("boom")
	}
	select {
	case beat <- struct{}{}:
	default:
	}
	in := a.Input
	for b := input.KeyA; b <= input.PadGuide; b++ {
		if in.JustPressed(b) {
			fmt.Printf("press %v %.0f\n", b, in.Mouse())
		}
		if in.JustReleased(b) {
			fmt.Println("release", b)
		}
	}
	if text := in.Text(); text != "" {
		fmt.Println("text", text)
	}
	if wheel := in.Wheel(); wheel.Len() > 0 {
		fmt.Println("wheel", wheel.Y())
	}
	for _, touch := range in.Touches() {
		if touch.JustPressed {
			fmt.Printf("touch %.0f\n", touch.Position)
		}
	}
	switch {
	case in.JustPressed(input.PadSouth):
		fmt.Println("stick", in.Gamepad(0).LeftStick())
	case in.JustPressed(input.KeyT):
		a.SetTitle("Bönny <b>")
	case in.JustPressed(input.KeyF):
		a.SetFullscreen(!a.Fullscreen())
	case in.JustPressed(input.KeyV):
		a.SetVSync(!a.VSync())
	case in.JustPressed(input.KeyM):
		countAllocations(a)
	case in.JustPressed(input.KeyEscape):
		a.Quit()
	}
	return nil
}

// countAllocations prints the whole process's allocations a frame, rounded down, over 50 frames.
func countAllocations(a *app.App) {
	const warmUp, frames = 10, 50
	var before, after runtime.MemStats
	start := a.Frame()
	a.OnFrame(func(float32) {
		switch a.Frame() - start {
		case warmUp:
			runtime.ReadMemStats(&before)
		case warmUp + frames:
			runtime.ReadMemStats(&after)
			fmt.Printf("allocations: %d.\n", (after.Mallocs-before.Mallocs)/frames)
		}
	})
}
