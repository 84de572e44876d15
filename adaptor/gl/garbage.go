//go:build !js

package gl

import (
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/internal/garbage"
)

// spoilBuffer and spoilTexture fill a new resource with garbage, under WARREN_DEBUG.
func (a *Adaptor) spoilBuffer(b adaptor.Buffer, desc adaptor.BufferDesc) {
	if a.debug {
		garbage.Buffer(a, b, desc)
		a.buffers[b].ForgetWrites()
		a.fail(a.finish("filling a buffer", nil))
	}
}

func (a *Adaptor) spoilTexture(t adaptor.Texture, desc adaptor.TextureDesc) {
	if a.debug {
		garbage.Texture(a, t, desc)
		a.fail(a.finish("filling a texture", nil))
	}
}
