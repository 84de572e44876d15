//go:build !js

package app

import (
	"image"
	"os"
	"path/filepath"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// Everything in this file runs on the main thread.

const (
	// visibilityInterval spaces out the one question that no event answers: whether the window is
	// mapped. On X11 asking is a round trip.
	visibilityInterval = 250 * time.Millisecond
	// focusGrace is how long a new window counts as focused while it waits to be, so that a game that
	// pauses without the focus does not start paused.
	focusGrace = time.Second
)

// listenToWindow follows listenToInput.
func (d *desktop) listenToWindow() {
	d.window.SetSizeCallback(func(_ *glfw.Window, width, height int) { d.stale, d.announced = true, image.Pt(width, height) })
	d.window.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { d.stale = true })
	d.window.SetPosCallback(func(*glfw.Window, int, int) { d.moved, d.monitorsStale = true, true })
	d.window.SetMaximizeCallback(func(*glfw.Window, bool) { d.moved = true })
	d.window.SetIconifyCallback(func(*glfw.Window, bool) { d.stale = true })
	d.window.SetContentScaleCallback(func(*glfw.Window, float32, float32) { d.stale, d.monitorsStale = true, true })
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { d.stale, d.moved, d.monitorsStale = true, true, true })
	d.window.SetCloseCallback(func(*glfw.Window) { d.app.RequestClose() })
	d.window.SetDropCallback(func(_ *glfw.Window, paths []string) { d.drop(paths) })

	inputFocused := d.window.SetFocusCallback(nil)
	d.window.SetFocusCallback(func(w *glfw.Window, focused bool) {
		inputFocused(w, focused)
		d.focused, d.monitorsStale = focused, true
		d.shownAt = time.Time{}
	})
	d.listenToCapture()
}

func (d *desktop) poll() {
	if d.window == nil {
		return
	}
	glfw.PollEvents()
	d.cursor.entered = false
	d.followEntry()
	if d.monitorsStale {
		d.measureMonitors()
	}
	if d.stale || d.visibilityChanged() {
		d.measure()
	}
	if d.moved && d.shown && !d.state.hidden && !d.changing.Load() {
		d.followWindow()
	}
	if d.focused != d.toldFocused && d.shown && time.Since(d.shownAt) > focusGrace {
		d.toldFocused = d.focused
		d.app.postFocus(d.focused)
	}
	if !d.state.hidden {
		d.pads.poll(d.inbox)
	}
}

func (d *desktop) visibilityChanged() bool {
	due := time.Since(d.checked) >= visibilityInterval || d.shown && covered(d.window) != d.covered
	return due && d.hidden() != d.state.hidden
}

func (d *desktop) hidden() bool {
	d.checked = time.Now()
	if !d.shown {
		return false
	}
	d.covered = covered(d.window)
	return d.covered || d.window.GetAttrib(glfw.Visible) == glfw.False || d.window.GetAttrib(glfw.Iconified) == glfw.True
}

func (d *desktop) measure() {
	size := image.Pt(d.window.GetSize())
	pixels := image.Pt(d.window.GetFramebufferSize())
	// An X11 window manager may announce a size before it sets it, and GLFW reports each size once.
	if size == d.announced {
		d.announced = image.Point{}
	}
	d.stale, d.moved = d.announced != image.Point{}, true
	if !d.shown && sizesArePixels {
		pixels, size = d.firstSize, d.firstSize // an X11 window manager may not have got to it yet
	}
	d.state = window{pixels: pixels, hidden: d.hidden(), fullscreen: d.fullscreen()}
	if size.X > 0 && pixels.X > 0 && pixels.Y > 0 {
		pixelsPerUnit := float32(pixels.X) / float32(size.X)
		resolution := pixelsPerUnit
		if sizesArePixels {
			resolution, _ = d.window.GetContentScale()
		}
		if d.keepsLogicalSize() && !d.state.fullscreen {
			resolution = resolutionToShow(d.config.limitedSize(&d.settings), pixels, resolution)
		}
		d.state.resolution, d.cursorScale = resolution, pixelsPerUnit/resolution
	}
	d.inbox.setWindow(d.state)
}

// resolutionToShow lowers a resolution until a logical size fits, unless it misses only by rounding.
func resolutionToShow(size, pixels image.Point, resolution float32) float32 {
	width, height := float32(size.X), float32(size.Y)
	if width*resolution < float32(pixels.X+1) && height*resolution < float32(pixels.Y+1) {
		return resolution
	}
	return min(float32(pixels.X)/width, float32(pixels.Y)/height)
}

func (d *desktop) drop(paths []string) {
	drop := Drop{Position: d.cursorAt.Mul(d.cursorScale)}
	for _, path := range paths {
		if !filepath.IsAbs(path) {
			continue // X11 and Wayland pass on links from a web browser too
		}
		path = filepath.Clean(path)
		folder, name := filepath.Split(path)
		drop.Files = append(drop.Files, DroppedFile{FS: os.DirFS(folder), Name: filepath.Clean(name), Path: path})
	}
	if len(drop.Files) > 0 {
		d.app.SendDrop(drop)
	}
}
