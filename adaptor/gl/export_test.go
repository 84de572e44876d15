//go:build !js

package gl

import (
	"cmp"
	"unsafe"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
)

// RotateBuffers makes the buffers from now on as macOS does.
func (a *Adaptor) RotateBuffers() { a.gl.Rotate = true }

// BufferName returns the GL object that draws from a buffer would read.
func (a *Adaptor) BufferName(b adaptor.Buffer) uint32 { return a.buffers[b].Name }

// NewHeadlessWith is NewHeadless, with some of the driver's functions replaced.
func NewHeadlessWith(functions map[string]unsafe.Pointer) *Adaptor {
	return &Adaptor{surface: &patched{functions: functions}}
}

type patched struct {
	offscreen
	functions map[string]unsafe.Pointer
}

func (p *patched) open(debug bool) (*glapi.Context, error) {
	if _, err := p.offscreen.open(debug); err != nil {
		return nil, err
	}
	return glapi.Open(func(name string) unsafe.Pointer { return cmp.Or(p.functions[name], p.context.ProcAddress(name)) }, debug)
}
