//go:build !js

package app

import (
	"fmt"
	"unsafe"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gpu"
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

// newAdaptor returns the adaptor for the window that the platform has just opened.
func (a *App) newAdaptor(w Window) (made adaptor.Adaptor, err error) {
	d, windowed := a.platform.(*desktop)
	if !windowed {
		return a.config.adaptorFor(w)
	}
	d.main.call(func() {
		w.GLFW = d.window
		made, err = a.config.adaptorFor(w)
	})
	if made == nil || err != nil || w.Backend != GL {
		return made, err
	}
	return &renewing{Adaptor: made, desktop: d}, nil
}

func defaultAdaptor(backend Backend, w *glfw.Window) adaptor.Adaptor {
	if backend == GPU {
		return gpu.New(nativeSurface(w))
	}
	return gl.New(glWindow{w}, gl.Exclusive)
}

// glWindow completes a GLFW window as a gl.Window.
type glWindow struct{ *glfw.Window }

func (glWindow) SwapInterval(refreshes int)                { glfw.SwapInterval(refreshes) }
func (glWindow) GetProcAddress(name string) unsafe.Pointer { return glfw.GetProcAddress(name) }

// renewing is the adaptor of whichever OpenGL window the game has. A lost context stays dead, and GLFW
// makes a new one only with a new window.
type renewing struct {
	adaptor.Adaptor
	desktop *desktop
	opened  bool
}

// Init runs on the main thread. The old window stays until a new one has a device that works.
func (r *renewing) Init() (adaptor.Info, error) {
	if !r.opened {
		r.opened = true
		return r.Adaptor.Init()
	}
	_ = r.Close() // a dead device has nothing to add to its loss
	w, err := r.desktop.createWindow(GL)
	if err != nil {
		return adaptor.Info{}, fmt.Errorf("%w: %w", adaptor.ErrDeviceLost, err)
	}
	info, err := r.openIn(w)
	if err != nil {
		_ = r.Close() // the first failure says more
		w.Destroy()
		return adaptor.Info{}, fmt.Errorf("%w: %w", adaptor.ErrDeviceLost, err)
	}
	r.desktop.replaceWindow(w)
	return info, nil
}

func (r *renewing) openIn(w *glfw.Window) (adaptor.Info, error) {
	made, err := r.desktop.config.adaptorFor(Window{Backend: GL, Default: defaultAdaptor(GL, w), GLFW: w})
	if err != nil {
		return adaptor.Info{}, err
	}
	r.Adaptor = made
	return made.Init()
}

// Close closes each adaptor once. Until an Init succeeds, nothing else is called.
func (r *renewing) Close() error {
	closing := r.Adaptor
	r.Adaptor = nil
	if closing == nil {
		return nil
	}
	return closing.Close()
}
