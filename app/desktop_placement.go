//go:build !js

package app

import (
	"image"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// The desktop's settings are what the game last asked for, until the window system reports
// something else. A new window made from them takes the old one's place exactly.

func (d *desktop) windowConfig() (w WindowConfig) {
	d.main.call(func() { w = d.settings })
	return w
}

func (d *desktop) changeWindow(edit func(*WindowConfig)) {
	d.main.call(func() {
		d.changing.Store(true)
		before := d.settings
		edit(&d.settings)
		d.arrange(before)
	})
}

// The rest of this file runs on the main thread.

// arrange makes the window follow its settings.
func (d *desktop) arrange(before WindowConfig) {
	d.measureMonitors()
	d.measureFrame()
	d.setAttributes()
	before.AlwaysOnTop = d.settings.AlwaysOnTop
	sameMonitor := before.Monitor == d.settings.Monitor
	switch {
	case before == d.settings: // a window that the player left half off the screen stays there
		d.limitSize()
	case d.fullscreen():
		if !sameMonitor {
			d.place(true) // an X11 window manager moves no window while it fills a monitor
			d.fillMonitor()
		}
	case before.Maximized && d.settings.Maximized && sameMonitor:
		d.limitSize()
	default:
		if before.Maximized {
			d.window.Restore()
		}
		d.place(!sameMonitor)
	}
}

func (d *desktop) setAttributes() {
	d.settings.Maximized = d.settings.Maximized && !d.config.FixedSize
	d.window.SetAttrib(glfw.Decorated, glfwBool(!d.settings.Undecorated))
	if !onWayland {
		d.window.SetAttrib(glfw.Resizable, glfwBool(!d.config.FixedSize))
		d.window.SetAttrib(glfw.Floating, glfwBool(d.settings.AlwaysOnTop))
	}
}

func glfwBool(b bool) int {
	if b {
		return glfw.True
	}
	return glfw.False
}

// measureFrame keeps the last frame that the window had, since it has none to measure just before it gets one.
func (d *desktop) measureFrame() {
	var frame insets
	frame.left, frame.top, frame.right, frame.bottom = d.window.GetFrameSize()
	if frame != (insets{}) && d.window.GetAttrib(glfw.Maximized) == glfw.False {
		d.decoration = frame
	}
}

func (d *desktop) frame() insets {
	if d.settings.Undecorated {
		return insets{}
	}
	return d.decoration
}

// place gives the window its size and position, leaving fullscreen if need be, and returns the size.
func (d *desktop) place(moveFirst bool) image.Point {
	area := d.monitor().place(d.config, &d.settings, d.frame())
	d.note(area)
	d.limitSize()
	if moveFirst && !onWayland {
		// Windows resizes a window as it reaches a monitor of another scale, and X11 heeds only this
		// call before a window is shown.
		d.window.SetPos(area.Min.X, area.Min.Y)
	}
	d.window.SetMonitor(nil, area.Min.X, area.Min.Y, area.Dx(), area.Dy(), glfw.DontCare)
	if d.settings.Maximized {
		d.window.Maximize()
	}
	return area.Size()
}

func (d *desktop) limitSize() {
	least, most := d.monitor().limits(&d.settings, d.frame())
	if d.settings.MaxWidth == 0 && d.settings.MaxHeight == 0 {
		most = image.Pt(glfw.DontCare, glfw.DontCare) // some systems will not maximise a window that has a maximum
	}
	if onWayland && d.config.FixedSize { // where GLFW has no other way
		least = image.Pt(d.settings.Width, d.settings.Height)
		most = least
	}
	d.window.SetSizeLimits(least.X, least.Y, most.X, most.Y)
}

// note writes where the window is on its monitor into the settings.
func (d *desktop) note(area image.Rectangle) {
	m, w := d.monitor(), &d.settings
	size := m.toLogical(area.Size())
	if d.keepsLogicalSize() {
		size = d.config.limitedSize(w)
	}
	w.Width, w.Height = size.X, size.Y
	if !onWayland {
		w.Position = new(m.toLogical(area.Min.Sub(m.bounds.Min)))
	}
}

// keepsLogicalSize reports whether the game counts on its size, as neither it nor the player adapts the
// stage. If such a window has to shrink, its resolution does instead.
func (d *desktop) keepsLogicalSize() bool {
	return d.config.FixedSize && d.config.Scaling == NoScaling
}

// followWindow brings the settings up to date with what the player or the system has done.
func (d *desktop) followWindow() {
	d.moved = false
	area := image.Rectangle{Max: image.Pt(d.window.GetSize())}
	if !onWayland {
		area = area.Add(image.Pt(d.window.GetPos()))
	}
	if d.fullscreen() {
		for i, m := range d.screens {
			if m.handle != nil && *m.handle == *d.window.GetMonitor() {
				d.settings.Monitor = i
			}
		}
		return
	}
	scale := d.monitor().scale
	if !onWayland {
		d.settings.Monitor = d.monitorUnder(area)
	}
	if d.monitor().scale != scale {
		d.limitSize()
		d.showCursor()
	}
	d.settings.Maximized = d.window.GetAttrib(glfw.Maximized) == glfw.True
	// For a moment after fullscreen, X11 still has the window at the monitor's size.
	if !d.settings.Maximized && area.Size() != d.monitor().bounds.Size() {
		d.note(area)
	}
}

func (d *desktop) fullscreen() bool { return d.window.GetMonitor() != nil }

func (d *desktop) switchFullscreen(on bool) {
	if on == d.fullscreen() {
		return
	}
	d.stale = true
	d.measureMonitors()
	if on {
		d.fillMonitor()
	} else {
		d.place(false)
	}
}

func (d *desktop) fillMonitor() {
	m := d.monitor()
	if m.handle != nil {
		d.window.SetMonitor(m.handle, 0, 0, m.mode.Width, m.mode.Height, m.mode.RefreshRate)
	}
}
