package app

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// Scaling says how a stage of Config.Width by Config.Height fits a window of another size.
type Scaling uint8

// The scalings.
const (
	// NoScaling makes the stage as large as the window: a larger window shows more.
	NoScaling Scaling = iota
	// Letterbox shows exactly the configured size, as large as fits, centred between bars.
	Letterbox
	// Expand scales as Letterbox does, and shows more to the right or below in place of bars.
	Expand
	// Integer is Letterbox at a whole number of screen pixels per unit, for pixel art. Only a window
	// with fewer pixels than the stage has units gets a fraction.
	Integer
)

// layout is where the stage lies in a window.
type layout struct {
	viewport geom.Rect  // in the window's logical coordinates, on whole pixels
	zoom     float32    // window units per stage unit
	size     mgl32.Vec2 // of the stage
}

func (s Scaling) layout(width, height int, w window) layout {
	full := w.logicalSize()
	l := layout{viewport: geom.R(0, 0, full[0], full[1]), zoom: 1, size: full}
	if s == NoScaling {
		return l
	}
	scale := min(float64(w.pixels.X)/float64(width), float64(w.pixels.Y)/float64(height))
	if s == Integer && scale > 1 {
		scale = math.Floor(scale)
	}
	l.zoom = float32(scale) / w.resolution
	if s == Expand {
		l.size = mgl32.Vec2{float32(float64(w.pixels.X) / scale), float32(float64(w.pixels.Y) / scale)}
		return l
	}
	centre := func(units, pixels int) (start, length float32) {
		used := int(math.Round(float64(units) * scale))
		return float32((pixels-used)/2) / w.resolution, float32(used) / w.resolution
	}
	l.viewport.X, l.viewport.W = centre(width, w.pixels.X)
	l.viewport.Y, l.viewport.H = centre(height, w.pixels.Y)
	l.size = mgl32.Vec2{float32(width), float32(height)}
	return l
}

func (l layout) toStage(p mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{(p[0] - l.viewport.X) / l.zoom, (p[1] - l.viewport.Y) / l.zoom}
}

func (l layout) toWindow(p mgl32.Vec2) mgl32.Vec2 {
	return mgl32.Vec2{p[0]*l.zoom + l.viewport.X, p[1]*l.zoom + l.viewport.Y}
}

// bars returns the parts of a window of the given size that lie outside the viewport.
func (l layout) bars(full mgl32.Vec2) [4]geom.Rect {
	v := l.viewport
	return [...]geom.Rect{
		geom.R(0, 0, full[0], v.Y),
		geom.R(0, v.Bottom(), full[0], full[1]-v.Bottom()),
		geom.R(0, v.Y, v.X, v.H),
		geom.R(v.Right(), v.Y, full[0]-v.Right(), v.H),
	}
}
