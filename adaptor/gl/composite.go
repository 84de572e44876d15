//go:build !js

package gl

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
)

// compositor draws frames and textures in a context that has another owner.
type compositor struct{ copier glapi.Copier }

// composite draws a frame into part of a framebuffer, over what is there unless the frame is opaque.
func (c *compositor) composite(a *Adaptor, frame *texture, framebuffer glapi.Object, area image.Rectangle) error {
	copying := glapi.Copy{Target: glapi.Texture2DArray, Texture: frame.name, Area: area}
	if frame.translucent {
		return c.copy(a, framebuffer, copying, adaptor.BlendNormal)
	}
	copying.Alpha = glapi.MakeOpaque
	return c.copy(a, framebuffer, copying, adaptor.BlendNone)
}

func (c *compositor) copy(a *Adaptor, framebuffer glapi.Object, copying glapi.Copy, blend adaptor.Blend) error {
	a.bindTarget(framebuffer)
	a.setScissor(copying.Area)
	a.setBlend(blend)
	a.setStencil(adaptor.StencilOff, 0)
	defer a.forgetState()
	return c.copier.Draw(a.gl, copying)
}

func (c *compositor) free(a *Adaptor) { c.copier.Close(a.gl) }
