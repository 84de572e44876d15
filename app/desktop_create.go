//go:build !js

package app

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/input"
)

// Everything in this file runs on the main thread.

// createWindow makes a hidden window of about the size that the settings ask for.
func (d *desktop) createWindow(backend Backend) (*glfw.Window, error) {
	d.measureMonitors()
	m := d.monitor()
	size := m.toLogical(m.place(d.config, &d.settings, d.frame()).Size())
	w, err := newWindow(backend, size, d.title, true)
	if err != nil && backend == GL {
		w, err = newWindow(backend, size, d.title, false)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open a window for %s: %w", backend, err)
	}
	return w, nil
}

// adopt makes a new window the game's, and gives it the settings.
func (d *desktop) adopt(w *glfw.Window) {
	d.window, d.shown, d.focused, d.announced = w, false, false, image.Point{}
	d.listenToInput()
	d.listenToWindow()
	d.measureFrame()
	d.setAttributes()
	// X11 tells no frame if it has no window manager, or one that tiles. A window that asks for no
	// place is then left where X11 puts it.
	left := !onWayland && d.decoration == insets{} && d.settings.Position == nil && d.settings.Monitor == 0
	if left {
		d.settings.Position = new(image.Point)
	}
	d.firstSize = d.place(!left)
	d.showIcon()
	d.measure()
}

// newWindow makes a decorated window, so that its frame can be measured. A robust OpenGL context
// reports a reset of the GPU, which another never recovers from; not every driver grants one.
func newWindow(backend Backend, size image.Point, title string, robust bool) (w *glfw.Window, err error) {
	err = catchGLFW(func() error {
		glfw.DefaultWindowHints()
		glfw.WindowHint(glfw.Visible, glfw.False)
		glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
		glfw.WindowHint(glfw.AutoIconify, glfwBool(fullscreenIsTopmost))
		glfw.WindowHint(glfw.FocusOnShow, glfwBool(!onWayland))
		if backend == GPU {
			glfw.WindowHint(glfw.ClientAPI, glfw.NoAPI)
		} else {
			hintOpenGL(robust)
		}
		w, err = glfw.CreateWindow(size.X, size.Y, title, nil, nil)
		return err
	})
	if w == nil {
		return nil, cmp.Or(err, errors.New("the window system refused"))
	}
	return w, nil
}

func hintOpenGL(robust bool) {
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True) // macOS has 4.1 on no other terms
	if robust {
		glfw.WindowHint(glfw.ContextRobustness, glfw.LoseContextOnReset)
	}
	// The renderer draws into targets of its own, and copies the last to the window. Alpha there
	// would have to be filled in every frame.
	glfw.WindowHint(glfw.AlphaBits, 0)
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
}

func (d *desktop) showWindow(fullscreen bool) {
	d.window.Show()
	d.shown, d.stale, d.shownAt = true, true, time.Now()
	d.switchFullscreen(fullscreen)
	d.showCursor()
}

func (d *desktop) showIcon() {
	if d.icon == nil || onWayland {
		return
	}
	var images []image.Image
	for _, picture := range d.icon.images {
		images = append(images, picture)
	}
	d.window.SetIcon(images)
}

// replaceWindow puts a new window in the place of the game's.
func (d *desktop) replaceWindow(w *glfw.Window) {
	shown, fullscreen := d.shown, d.fullscreen()
	d.window.Destroy()
	d.inbox.send(input.Event{Kind: input.Blur}) // what is held will never be seen to come up
	d.adopt(w)
	if shown {
		d.showWindow(fullscreen)
	}
}
