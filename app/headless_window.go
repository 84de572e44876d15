package app

import (
	"image"
	"math"

	"github.com/warren2d/warren/input"
)

// A headless game has a window in name, so that its menus can be tested. The window takes any size
// within its limits, even one larger than the monitor, and keeps its other settings in the config.

var headlessMonitor = image.Point{X: 1920, Y: 1080}

func (h *headless) windowConfig() WindowConfig {
	w, size := h.config.Window, h.inbox.currentWindow().logicalSize()
	w.Width, w.Height = int(math.Round(float64(size.X()))), int(math.Round(float64(size.Y())))
	w.Monitor = 0
	return w
}

func (h *headless) changeWindow(edit func(*WindowConfig)) {
	before := h.windowConfig()
	after := before
	edit(&after)
	h.config.Window = after
	size := h.config.limitedSize(&after)
	if size != image.Pt(before.Width, before.Height) {
		w := h.inbox.currentWindow()
		w.pixels = toPixels(size, w.resolution)
		h.inbox.setWindow(w)
	}
}

func toPixels(size image.Point, resolution float32) image.Point {
	convert := func(units int) int { return max(int(math.Round(float64(units)*float64(resolution))), 1) }
	return image.Pt(convert(size.X), convert(size.Y))
}

func (h *headless) monitors() []Monitor {
	return []Monitor{{
		Name: "headless", Width: headlessMonitor.X, Height: headlessMonitor.Y,
		Resolution: h.inbox.currentWindow().resolution, RefreshRate: 1 / nominalDelta,
	}}
}

func (*headless) largestWindowSize() image.Point { return headlessMonitor }
func (h *headless) setCaptured(on bool)          { h.isCaptured = on }
func (h *headless) captured() bool               { return h.isCaptured }

func (*headless) minimize()                           {}
func (*headless) requestFocus()                       {}
func (*headless) requestAttention()                   {}
func (*headless) setIcon(*Icon)                       {}
func (*headless) addCursor(input.Cursor, cursorImage) {}
