//go:build linux && !wayland

// Command window presents grey with one red pixel to an X11 window, switching vsync as it goes.
// The I key opens the device again, as a loss does, and Escape quits.
package main

import (
	"errors"
	"fmt"
	"image"
	"log"
	"runtime"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gpu"
)

func init() { runtime.LockOSThread() }

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	check(glfw.Init())
	defer glfw.Terminate()
	glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
	window, err := glfw.CreateWindow(160, 120, "window", nil, nil)
	check(err)
	a := gpu.New(gpu.X11Surface(unsafe.Pointer(glfw.GetX11Display()), uintptr(window.GetX11Window())))
	defer a.Close()
	open := func() {
		_, err := a.Init()
		check(err)
		fmt.Println("opened")
	}
	open()
	window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, _ glfw.ModifierKey) {
		if action == glfw.Press && key == glfw.KeyI {
			open()
		}
		window.SetShouldClose(key == glfw.KeyEscape)
	})
	for frame := 0; !window.ShouldClose(); frame++ {
		width, height := window.GetFramebufferSize()
		err := show(a, width, height, frame/5%2 == 0)
		if errors.Is(err, adaptor.ErrDeviceLost) {
			open()
		} else {
			check(err)
		}
		glfw.WaitEventsTimeout(0.01)
	}
}

func show(a adaptor.Adaptor, width, height int, vsync bool) error {
	const target, grey = 1, 128.0 / 255
	if err := a.CreateTexture(target, adaptor.TextureDesc{Width: width, Height: height, Layers: 1, Levels: 1, Target: true}); err != nil {
		return err
	}
	defer a.DestroyTexture(target)
	a.BeginPass(&adaptor.Pass{Target: target, Clear: true, Color: [4]float32{grey, grey, grey, 0.75}})
	a.EndPass()
	a.WriteTexture(adaptor.Region{Texture: target, Rect: image.Rect(0, 0, 1, 1)}, []byte{200, 0, 0, 255})
	return errors.Join(a.Submit(), a.Present(target, vsync))
}
