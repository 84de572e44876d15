//go:build !js

package app

import (
	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor"
)

// Window is what Config.NewAdaptor makes an adaptor for. In a browser it has a Canvas in place of GLFW.
type Window struct {
	// Backend is GL if the window has an OpenGL 4.1 context, and GPU if it has none, as other APIs need.
	Backend Backend
	// Default is Warren's own adaptor for the window, not yet opened, for one that only wraps it.
	Default adaptor.Adaptor
	// GLFW is nil when headless. NewAdaptor and the adaptor's methods run on the main thread, so they may call it.
	GLFW *glfw.Window
}

// newAdaptor calls Config.NewAdaptor for the window that the platform has just opened.
func (a *App) newAdaptor(w Window) (made adaptor.Adaptor, err error) {
	d, windowed := a.platform.(*desktop)
	if !windowed {
		return a.config.NewAdaptor(w)
	}
	d.main.call(func() {
		w.GLFW = d.window
		made, err = a.config.NewAdaptor(w)
	})
	return made, err
}
