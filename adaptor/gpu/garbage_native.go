//go:build !js

package gpu

import (
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/internal/garbage"
)

// spoilBuffer and spoilTexture fill a new resource with garbage, under WARREN_DEBUG.
func (a *Adaptor) spoilBuffer(b adaptor.Buffer, desc adaptor.BufferDesc) {
	if a.debug {
		garbage.Buffer(a, b, desc)
	}
}

func (a *Adaptor) spoilTexture(t adaptor.Texture, desc adaptor.TextureDesc) {
	if a.debug {
		garbage.Texture(a, t, desc)
	}
}
