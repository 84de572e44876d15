//go:build linux && !wayland

// Command custom shows green in a window, through an adaptor of its own that refuses OpenGL's kind
// of window. Escape quits.
package main

import (
	"errors"
	"fmt"
	"image/color"
	"log"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/input"
)

// own wraps an adaptor, and declares none of its features.
type own struct{ adaptor.Adaptor }

func (o own) Init() (adaptor.Info, error) {
	info, err := o.Adaptor.Init()
	info.Backend, info.Features = "own", adaptor.Features{}
	return info, err
}

func newAdaptor(w app.Window) (adaptor.Adaptor, error) {
	if w.Backend != app.GPU {
		return nil, errors.New("the window has a context")
	}
	return own{gpu.New(gpu.X11Surface(unsafe.Pointer(glfw.GetX11Display()), uintptr(w.GLFW.GetX11Window())))}, nil
}

func main() {
	err := app.Run(app.Config{Width: 160, Height: 120, Background: color.RGBA{0, 255, 0, 255}, NewAdaptor: newAdaptor}, app.Game{
		Setup: func(a *app.App) error {
			fmt.Println("drawing with", a.Renderer.Info().Backend)
			return nil
		},
		Update: func(a *app.App, _ float32) error {
			if a.Input.JustPressed(input.KeyEscape) {
				a.Quit()
			}
			return nil
		},
	})
	if err != nil {
		log.Fatal(err)
	}
}
