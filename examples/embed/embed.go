//go:build !js

// Embed is a program with a window and an OpenGL loop of its own, which draws a cube and has Warren draw a
// HUD over it. Textures go both ways: Warren paints the cube's faces, and shows the host's view from
// above as a sprite. Escape quits.
package main

import (
	"errors"
	"flag"
	"log"
	"runtime"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"
)

func init() { runtime.LockOSThread() } // the context, and so the renderer, belong to one thread

func main() {
	frames := flag.Int("frames", 0, "stop after `N` frames (default: never)")
	flag.Parse()
	if err := run(*frames); err != nil {
		log.Fatal(err)
	}
}

func run(frames int) (err error) {
	if err := glfw.Init(); err != nil {
		return err
	}
	defer glfw.Terminate()
	window, err := openWindow()
	if err != nil {
		return err
	}
	world, err := newWorld()
	if err != nil {
		return err
	}
	hud, err := newHUD()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, hud.renderer.Close()) }()

	for frame := 1; !window.ShouldClose(); frame++ {
		seconds := float32(glfw.GetTime())
		width, height := window.GetFramebufferSize()
		scale, _ := window.GetContentScale()
		if err := hud.paintFace(world.face, seconds); err != nil {
			return err
		}
		world.draw(width, height, seconds)
		if err := hud.draw(world.overhead, width, height, scale); err != nil {
			return err
		}
		window.SwapBuffers()
		glfw.PollEvents()
		if frame == frames {
			break
		}
	}
	return nil
}

func openWindow() (*glfw.Window, error) {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	glfw.WindowHint(glfw.Samples, 4)
	window, err := glfw.CreateWindow(640, 400, "Embed", nil, nil)
	if err != nil {
		return nil, err
	}
	window.SetKeyCallback(func(w *glfw.Window, key glfw.Key, _ int, _ glfw.Action, _ glfw.ModifierKey) {
		if key == glfw.KeyEscape {
			w.SetShouldClose(true)
		}
	})
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	return window, gl.Init()
}
