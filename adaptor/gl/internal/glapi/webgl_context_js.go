package glapi

import (
	"errors"
	"strings"
	"syscall/js"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/texture/pixel"
)

// What is not described here is in opengl_context.go.

const (
	Dialect            = adaptor.GLSLES300
	RecordsTarget Enum = 0x0DE1 // TEXTURE_2D
	ErrorIsSlow        = true   // it is a round trip to the GPU process
)

// Context queues calls to a WebGL 2 context. They are made by Error, QuickError and Close at the
// latest.
type Context struct {
	queue
	gl        js.Value
	lastName  Object
	freeNames []Object
}

// Open takes a canvas's WebGL 2 context.
func Open(canvas js.Value) (*Context, error) {
	// Some platforms must emulate a canvas with no alpha, so it has alpha and Present fills that.
	gl := canvas.Call("getContext", "webgl2", map[string]any{"alpha": true, "antialias": false, "depth": false, "stencil": false})
	if !gl.Truthy() {
		return nil, errors.New("the browser has no WebGL 2, or the canvas already has another kind of context")
	}
	if gl.Call("isContextLost").Bool() {
		return nil, adaptor.ErrDeviceLost
	}
	gl.Call("getError") // an earlier loss is reported once
	// Flat varyings come from a triangle's first vertex on Direct3D and Metal. Under WebGL's rule, the
	// last, ANGLE adds a geometry shader or rewrites the indices. Browsers offer this where it helps.
	extension := gl.Call("getExtension", "WEBGL_provoking_vertex")
	if extension.Truthy() {
		extension.Call("provokingVertexWEBGL", extension.Get("FIRST_VERTEX_CONVENTION_WEBGL"))
	}
	calls, err := newQueue(gl)
	if err != nil {
		return nil, err
	}
	return &Context{queue: calls, gl: gl}, nil
}

func (c *Context) Close() { c.run() }

// Discard gives the context back to the browser, which allows a page only a few.
func (c *Context) Discard() {
	extension := c.gl.Call("getExtension", "WEBGL_lose_context")
	if extension.Truthy() {
		extension.Call("loseContext")
	}
}

func (c *Context) Device() string {
	name := c.gl.Get("RENDERER")
	extension := c.gl.Call("getExtension", "WEBGL_debug_renderer_info")
	if extension.Truthy() {
		name = extension.Get("UNMASKED_RENDERER_WEBGL")
	}
	return text(c.gl.Call("getParameter", name))
}

// Formats also turns their extensions on.
func (c *Context) Formats() pixel.Set {
	// Firefox offers BC4 and BC5, but refuses them in array textures, which all of Warren's are.
	// Finding that out by trying would put a warning in the console of every game.
	navigator := js.Global().Get("navigator")
	firefox := navigator.Truthy() && strings.Contains(navigator.Get("userAgent").String(), "Firefox/")
	return pixel.Select(func(s pixel.Spec) bool {
		if firefox && s.Family == pixel.BC4.Spec().Family {
			return false
		}
		return s.Family.WebGL == "" || c.gl.Call("getExtension", s.Family.WebGL).Truthy()
	})
}

func (*Context) CanDiscard() bool { return true }

func (c *Context) MaxRecordBytes() int64 { return rowBytes * int64(c.Integer(MaxTextureSize)) }

func (c *Context) WindowHasAlpha() bool {
	attributes := c.gl.Call("getContextAttributes")
	return attributes.Truthy() && attributes.Get("alpha").Truthy()
}

// Reset does nothing, as no other code uses the context.
func (*Context) Reset() {}

func (c *Context) Error() error {
	if err := c.QuickError(); err != nil {
		return err
	}
	var err error
	for range 8 {
		next := errorFor(Enum(c.gl.Call("getError").Int()))
		if next == nil {
			break
		}
		err = errors.Join(err, next)
	}
	return err
}

// QuickError reports only a lost context.
func (c *Context) QuickError() error {
	c.run()
	if c.lost() {
		return adaptor.ErrDeviceLost
	}
	return nil
}

// Throttle does nothing: a page may not wait, and the browser holds back animation frames instead.
func (*Context) Throttle() {}

// Thread identifies the only thread.
func Thread() uintptr { return 0 }
