//go:build !js

package gl

import (
	"fmt"
	"image"
	"unsafe"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
	textures "github.com/warren2d/warren/texture"
)

// Embedded is an adaptor that lives in a host's own OpenGL loop.
type Embedded struct {
	Adaptor
	host hostContext
}

// Embed returns an adaptor for the OpenGL 4.1 context that is current whenever the renderer is called. Use the
// renderer only on that context's thread, locked with runtime.LockOSThread. getProcAddress is the window
// system's, such as glfw.GetProcAddress.
//
// Render draws into the viewport of the framebuffer that is bound for drawing, and over what is there if
// the renderer's background is not opaque. It never swaps buffers or waits for the display.
//
// Every call leaves the context's state as it was, but clears its error flags. No query, conditional
// rendering, transform feedback or upper-left clip origin may be in force.
func Embed(getProcAddress func(name string) unsafe.Pointer) *Embedded {
	if getProcAddress == nil {
		panic("gl: Embed called with a nil getProcAddress")
	}
	e := &Embedded{host: hostContext{getProcAddress: getProcAddress}}
	e.Adaptor = Adaptor{surface: &e.host, guest: &e.host, callerBound: true}
	return e
}

// hostContext is the surface of an Embedded, and its guest.
type hostContext struct {
	compositor
	getProcAddress func(string) unsafe.Pointer
	saved          glapi.HostState
}

func (h *hostContext) open(debug bool) (*glapi.Context, error) {
	return glapi.Open(h.getProcAddress, debug)
}

func (*hostContext) claim() error             { return nil }
func (*hostContext) prepare(image.Point) bool { return true }
func (*hostContext) swap(bool)                {}
func (h *hostContext) close()                 { h.compositor = compositor{} }

func (h *hostContext) arrive() { h.saved.Save() }
func (h *hostContext) leave()  { h.saved.Restore() }

func (h *hostContext) show(a *Adaptor, frame *texture) error {
	return h.composite(a, frame, h.saved.Framebuffer(), h.saved.Viewport())
}

// HostTexture is a GL_TEXTURE_2D of the host's, with normalised or floating-point colours.
type HostTexture struct {
	Name uint32
	// TopDown says that its first row is the picture's top, as in one that was filled from an image file.
	// By default it is the bottom, as in one that OpenGL has drawn into.
	TopDown bool
	// StraightAlpha says that its colours are not multiplied by their alpha.
	StraightAlpha bool
}

// Renderer is a *warren.Renderer.
type Renderer interface {
	TargetHandle(*textures.Texture) (adaptor.Texture, error)
}

// Import fills a render texture of the adaptor's renderer with a texture of the host's. It is one draw on the
// GPU, which stretches the picture if the sizes differ. Call it again when the host's has changed.
func (e *Embedded) Import(r Renderer, to *textures.Texture, from HostTexture) error {
	own, err := e.begin(r, to)
	if err != nil {
		return err
	}
	return e.end("importing", from, e.importTo(own, from))
}

// Export is Import the other way: it fills the first level of the host's texture, which must have storage.
func (e *Embedded) Export(r Renderer, to HostTexture, from *textures.Texture) error {
	own, err := e.begin(r, from)
	if err != nil {
		return err
	}
	return e.end("exporting to", to, e.exportFrom(own, to))
}

// begin starts a run of GL calls that share a texture.
func (e *Embedded) begin(r Renderer, t *textures.Texture) (*texture, error) {
	handle, err := r.TargetHandle(t)
	if err != nil {
		return nil, err
	}
	if int(handle) >= len(e.textures) || e.textures[handle].framebuffer == 0 {
		panic("gl: the renderer is not the one that has this adaptor")
	}
	if !e.enter() {
		return nil, e.failure()
	}
	return &e.textures[handle], nil
}

func (e *Embedded) end(doing string, t HostTexture, err error) error {
	if err == nil {
		err = e.gl.Error()
	}
	if err != nil {
		doing = fmt.Sprintf("%s texture %d", doing, t.Name)
	}
	return e.finish(doing, err)
}

func (e *Embedded) importTo(own *texture, from HostTexture) error {
	if _, err := e.gl.SizeOf(from.Name); err != nil {
		return err
	}
	copying := glapi.Copy{Target: glapi.Texture2D, Texture: from.Name, Area: image.Rectangle{Max: own.size}, Flip: !from.TopDown}
	if from.StraightAlpha {
		copying.Alpha = glapi.Premultiply
	}
	if own.canvas != own.framebuffer { // later draws start from its samples
		if err := e.host.copy(&e.Adaptor, own.canvas, copying, adaptor.BlendNone); err != nil {
			return err
		}
	}
	return e.host.copy(&e.Adaptor, own.framebuffer, copying, adaptor.BlendNone)
}

func (e *Embedded) exportFrom(own *texture, to HostTexture) error {
	size, err := e.gl.SizeOf(to.Name)
	if err != nil {
		return err
	}
	// A framebuffer that stayed would keep the texture's memory after its deletion.
	framebuffer := e.gl.New(glapi.KindFramebuffer)
	defer e.gl.Delete(glapi.KindFramebuffer, framebuffer)
	e.bindTarget(framebuffer)
	if err := e.gl.AttachTexture(to.Name); err != nil {
		return err
	}
	copying := glapi.Copy{Target: glapi.Texture2DArray, Texture: own.name, Area: image.Rectangle{Max: size}, Flip: !to.TopDown}
	if to.StraightAlpha {
		copying.Alpha = glapi.Unpremultiply
	}
	return e.host.copy(&e.Adaptor, framebuffer, copying, adaptor.BlendNone)
}
