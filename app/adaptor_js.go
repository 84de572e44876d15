package app

import (
	"syscall/js"

	"github.com/warren2d/warren/adaptor"
)

// Window is what Config.NewAdaptor makes an adaptor for. On the desktop it has a GLFW window in place of Canvas.
type Window struct {
	// Backend is the API that Default would use. The canvas has no context yet.
	Backend Backend
	// Default is Warren's own adaptor for the canvas, not yet opened, for one that only wraps it.
	Default adaptor.Adaptor
	// Canvas is undefined when headless.
	Canvas js.Value
}

// newAdaptor returns the adaptor for the canvas that the platform has just opened.
func (a *App) newAdaptor(w Window) (adaptor.Adaptor, error) {
	if b, ok := a.platform.(*browser); ok {
		w.Canvas = b.canvas()
	}
	return a.config.adaptorFor(w)
}
