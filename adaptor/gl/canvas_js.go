package gl

import (
	"errors"
	"image"
	"syscall/js"

	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
)

// NewCanvas returns an adaptor that draws with WebGL 2 into a canvas or an OffscreenCanvas, and
// sets its width and height to each frame's. Nothing else may use the canvas's context. Render
// once for each animation frame: the browser paces those, and the vsync setting has no effect.
//
// A frame's calls reach JavaScript together. After a loss of the context, Init fails with
// adaptor.ErrDeviceLost until the browser restores it.
func NewCanvas(canvas js.Value) *Adaptor {
	if canvas.Type() != js.TypeObject || canvas.Get("getContext").Type() != js.TypeFunction {
		panic("gl: NewCanvas called with something that is not a canvas")
	}
	return &Adaptor{surface: &visibleCanvas{canvas: canvas}, callerBound: true}
}

// NewHeadless returns an adaptor that draws off screen, in a canvas of its own. It opens nothing
// until Init.
func NewHeadless() *Adaptor { return &Adaptor{surface: &offscreen{}, callerBound: true} }

// page has the methods that a browser leaves nothing to do for.
type page struct{ context *glapi.Context }

func (page) claim() error { return nil }
func (page) swap(bool)    {}

type visibleCanvas struct {
	page
	canvas js.Value
}

// allowRestore answers webglcontextlost: a browser restores a context only if that is cancelled.
// A canvas takes the same listener once, however often it is added.
var allowRestore = js.FuncOf(func(_ js.Value, args []js.Value) any { return args[0].Call("preventDefault") })

func (v *visibleCanvas) open(bool) (_ *glapi.Context, err error) {
	v.canvas.Call("addEventListener", "webglcontextlost", allowRestore)
	v.context, err = glapi.Open(v.canvas)
	return v.context, err
}

func (v *visibleCanvas) prepare(size image.Point) bool {
	v.context.Resize(size)
	return true
}

func (v *visibleCanvas) close() {
	v.canvas.Call("removeEventListener", "webglcontextlost", allowRestore)
}

type offscreen struct{ page }

func (o *offscreen) open(bool) (_ *glapi.Context, err error) {
	err = errors.New("drawing off screen needs a page, or a browser with OffscreenCanvas")
	class := js.Global().Get("OffscreenCanvas")
	if class.Truthy() {
		o.context, err = glapi.Open(class.New(1, 1))
	}
	// Some builds of WebKit have no WebGL in an OffscreenCanvas, and a worker has no document.
	document := js.Global().Get("document")
	if err != nil && document.Truthy() {
		o.context, err = glapi.Open(document.Call("createElement", "canvas"))
	}
	return o.context, err
}

func (o *offscreen) prepare(image.Point) bool { return false }

func (o *offscreen) close() {
	if o.context != nil {
		o.context.Discard()
		o.context = nil
	}
}
