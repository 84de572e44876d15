//go:build !js

package app

import (
	"image"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// monitor is a screen that GLFW knows, or with a nil handle, the stand-in for a desktop that has none.
type monitor struct {
	display
	handle *glfw.Monitor
	mode   *glfw.VidMode
}

// measureMonitors runs on the main thread. No event tells of a new mode or work area, so it is also
// called when the window moves or gains the focus.
func (d *desktop) measureMonitors() {
	d.monitorsStale = false
	d.screens = d.screens[:0]
	fastest := 0
	for _, handle := range glfw.GetMonitors() {
		mode := handle.GetVideoMode()
		if mode != nil && mode.Width > 0 && mode.Height > 0 {
			d.screens = append(d.screens, monitor{measureDisplay(handle, mode), handle, mode})
			fastest = max(fastest, mode.RefreshRate)
		}
	}
	d.refreshRate.Store(int32(fastest))
	if len(d.screens) == 0 {
		all := image.Rectangle{Max: headlessMonitor}
		d.screens = append(d.screens, monitor{display: display{Monitor{Width: all.Dx(), Height: all.Dy(), Resolution: 1}, all, all, 1}})
	}
}

func measureDisplay(handle *glfw.Monitor, mode *glfw.VidMode) display {
	resolution, _ := handle.GetContentScale()
	if !(resolution > 0) {
		resolution = 1
	}
	s := display{scale: 1}
	if sizesArePixels {
		s.scale = float64(resolution)
	}
	x, y, width, height := handle.GetWorkarea()
	s.workArea = image.Rect(0, 0, max(width, 0), max(height, 0)).Add(image.Pt(x, y))
	s.bounds = image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(handle.GetPos()))
	if onWayland { // which measures monitors in pixels and windows in logical units, and tells no work area
		s.bounds = image.Rect(0, 0, mode.Width, mode.Height)
		s.bounds.Max = s.bounds.Max.Div(max(int(resolution), 1))
		s.workArea = s.bounds
	}
	logical := func(units int) int { return int(math.Round(float64(units) / s.scale)) }
	s.Monitor = Monitor{
		Name: handle.GetName(), Width: logical(s.bounds.Dx()), Height: logical(s.bounds.Dy()),
		Resolution: resolution, RefreshRate: mode.RefreshRate,
	}
	return s
}

// monitor returns the monitor that the settings name, after making them name one that is there.
func (d *desktop) monitor() *monitor {
	if d.settings.Monitor < 0 || d.settings.Monitor >= len(d.screens) {
		d.settings.Monitor = 0
	}
	return &d.screens[d.settings.Monitor]
}

// monitorUnder returns the index of the monitor that shows most of an area, or 0 if none does.
func (d *desktop) monitorUnder(area image.Rectangle) (best int) {
	most := 0
	for i := range d.screens {
		shared := d.screens[i].bounds.Intersect(area)
		covered := shared.Dx() * shared.Dy()
		if covered > most {
			best, most = i, covered
		}
	}
	return best
}

func (d *desktop) monitors() (monitors []Monitor) {
	d.main.call(func() {
		for i := range d.screens {
			monitors = append(monitors, d.screens[i].Monitor)
		}
	})
	return monitors
}

func (d *desktop) largestWindowSize() (size image.Point) {
	d.main.call(func() { size = d.monitor().largest(d.frame()) })
	return size
}
