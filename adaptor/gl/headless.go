//go:build !js

package gl

import (
	"image"

	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
	"github.com/warren2d/warren/adaptor/gl/internal/headless"
)

// NewHeadless returns an adaptor that draws off screen, in a context of its own. It needs no
// display, and opens nothing until Init. A process may have several, beside any windows.
//
// The context comes from EGL, from CGL on macOS, and from a window that is never shown on Windows.
// EGL takes a GPU before a software driver, unless LIBGL_ALWAYS_SOFTWARE is set.
func NewHeadless() *Adaptor { return &Adaptor{surface: &offscreen{}} }

type offscreen struct{ context *headless.Context }

func (o *offscreen) open(debug bool) (_ *glapi.Context, err error) {
	o.context, err = headless.Open(debug)
	if err != nil {
		return nil, err
	}
	return glapi.Open(o.context.ProcAddress, debug)
}

func (o *offscreen) claim() error             { return o.context.MakeCurrent() }
func (o *offscreen) prepare(image.Point) bool { return false }
func (o *offscreen) swap(bool)                {}

func (o *offscreen) close() {
	if o.context != nil {
		o.context.Close()
		o.context = nil
	}
}
