//go:build !js

package app

import (
	"image"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/input"
)

// Everything in this file runs on the main thread.

// visibilityInterval spaces out the one question that no event answers: whether the window is
// mapped. On X11 asking is a round trip.
const visibilityInterval = 250 * time.Millisecond

func (d *desktop) listenToWindow() {
	resized := func(*glfw.Window, int, int) { d.stale = true }
	d.window.SetSizeCallback(resized)
	d.window.SetFramebufferSizeCallback(resized)
	d.window.SetContentScaleCallback(func(*glfw.Window, float32, float32) { d.stale = true })
	d.window.SetIconifyCallback(func(*glfw.Window, bool) { d.stale = true })
	d.window.SetCloseCallback(func(*glfw.Window) { d.inbox.quit() })
	glfw.SetMonitorCallback(func(*glfw.Monitor, glfw.PeripheralEvent) { d.measureRefreshRate() })
	d.measureRefreshRate()
}

func (d *desktop) poll() {
	if d.window == nil {
		return
	}
	glfw.PollEvents()
	if d.stale || time.Since(d.checked) >= visibilityInterval && d.hidden() != d.state.hidden {
		d.measure()
	}
	if !d.state.hidden {
		d.pads.poll(d.inbox)
	}
}

func (d *desktop) hidden() bool {
	d.checked = time.Now()
	return d.shown && (d.window.GetAttrib(glfw.Visible) == glfw.False || d.window.GetAttrib(glfw.Iconified) == glfw.True)
}

func (d *desktop) measure() {
	d.stale = false
	pixels, size := image.Pt(d.window.GetFramebufferSize()), image.Pt(d.window.GetSize())
	d.state = window{pixels: pixels, hidden: d.hidden(), fullscreen: d.window.GetMonitor() != nil}
	if size.X > 0 && pixels.X > 0 {
		pixelsPerUnit := float32(pixels.X) / float32(size.X)
		d.state.resolution = pixelsPerUnit
		if sizesArePixels {
			d.state.resolution, _ = d.window.GetContentScale()
		}
		d.cursorScale = pixelsPerUnit / d.state.resolution
	}
	d.inbox.setWindow(d.state)
}

func (d *desktop) measureRefreshRate() {
	fastest := 0
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode != nil {
			fastest = max(fastest, mode.RefreshRate)
		}
	}
	d.refreshRate.Store(int32(fastest))
}

func (d *desktop) switchFullscreen(on bool) {
	if on == (d.window.GetMonitor() != nil) {
		return
	}
	d.stale = true
	if !on {
		d.window.SetMonitor(nil, d.windowed.Min.X, d.windowed.Min.Y, d.windowed.Dx(), d.windowed.Dy(), glfw.DontCare)
		return
	}
	d.windowed = image.Rectangle{Max: image.Pt(d.window.GetSize())}.Add(windowPosition(d.window))
	monitor, mode := monitorUnder(d.windowed)
	if monitor != nil {
		d.window.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	}
}

// monitorUnder returns the monitor that shows most of an area, or the primary one if none does.
func monitorUnder(area image.Rectangle) (best *glfw.Monitor, bestMode *glfw.VidMode) {
	most := -1
	for _, monitor := range glfw.GetMonitors() {
		mode := monitor.GetVideoMode()
		if mode == nil {
			continue
		}
		shared := image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos())).Intersect(area)
		covered := shared.Dx() * shared.Dy()
		if covered > most {
			best, bestMode, most = monitor, mode, covered
		}
	}
	return best, bestMode
}

var cursorShapes = map[input.Cursor]glfw.StandardCursor{
	input.CursorPointer:   glfw.HandCursor,
	input.CursorText:      glfw.IBeamCursor,
	input.CursorCrosshair: glfw.CrosshairCursor,
	input.CursorResizeX:   glfw.HResizeCursor,
	input.CursorResizeY:   glfw.VResizeCursor,
}

func (d *desktop) showCursor(cursor input.Cursor) {
	if cursor == input.CursorNone {
		d.window.SetInputMode(glfw.CursorMode, glfw.CursorHidden)
		return
	}
	if shape, ok := cursorShapes[cursor]; ok && d.cursors[cursor] == nil {
		d.cursors[cursor] = glfw.CreateStandardCursor(shape)
	}
	d.window.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
	d.window.SetCursor(d.cursors[cursor]) // nil is the arrow
}
