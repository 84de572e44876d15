package app

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/input"
)

// platform is what the loop needs of a window system. Its methods are called on the game's
// goroutine, and what the system has to say comes back through an inbox.
type platform interface {
	// open makes a window that suits the back end, not yet shown, and tells the inbox its size.
	// It may change the options to suit its threads.
	open(Backend, *warren.Options) (adaptor.Adaptor, error)
	// show makes the window visible.
	show()
	// close undoes open, which may then be called again.
	close()

	// awaitFrame returns when the next frame is due, with the seconds since it last returned.
	awaitFrame(vsync bool) (elapsed float64)

	setTitle(string)
	setFullscreen(bool)
	setCursor(input.Cursor)
	windowSystem
}

// window is the state of a window or canvas.
type window struct {
	pixels     image.Point
	resolution float32 // pixels per logical unit
	hidden     bool
	fullscreen bool
}

func (w window) drawable() bool {
	return !w.hidden && w.pixels.X > 0 && w.pixels.Y > 0 && w.resolution > 0
}

func (w window) logicalSize() mgl32.Vec2 {
	return mgl32.Vec2{float32(w.pixels.X) / w.resolution, float32(w.pixels.Y) / w.resolution}
}
