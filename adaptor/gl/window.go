//go:build !js

package gl

import (
	"image"
	"unsafe"

	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
)

// Window is a window with a double-buffered OpenGL 4.1 core context. The methods are those of GLFW,
// where the last two are functions of the package.
type Window interface {
	MakeContextCurrent()
	SwapBuffers()
	// SwapInterval sets how many display refreshes a swap waits for.
	SwapInterval(refreshes int)
	// GetProcAddress returns the address of a GL function, or nil.
	GetProcAddress(name string) unsafe.Pointer
}

// Option changes how New uses a window.
type Option uint8

// Exclusive promises that nothing else uses the window's context, or another context on its thread,
// and that warren.Options.Post runs tasks on that thread. The renderer then records on any
// goroutine, and GL state carries over from frame to frame.
const Exclusive Option = 1

// New returns an adaptor that draws into a window of the caller's, and swaps its buffers. Use the
// renderer only on the thread that owns the context, locked with runtime.LockOSThread.
//
// Unless it is Exclusive, a frame whose background is not opaque is drawn over what the window holds. A
// program that has a picture and a loop of its own is better served by Embed.
//
// The caller may make GL calls of its own between frames, and should have no query, conditional
// rendering, transform feedback, clip distance or clip control in force. Warren saves no state, and
// leaves behind:
//
//   - the window's context current, and no error pending;
//   - no framebuffer, program, vertex array, pixel buffer or sampler of its own bound, texture
//     unit 0 active, all channels writable, and the default polygon mode and pixel store;
//   - off: blending, dithering, sRGB conversion, face culling, and the depth, stencil and scissor
//     tests, along with the rarer switches that change what a draw covers;
//   - with values of its own: the viewport, the scissor box, clear values, blend and stencil
//     functions, the array and buffer textures of all units, the renderbuffer and copy buffer
//     bindings, and uniform buffers 0 and 1.
//
// A lost context is noticed if it was created to be lost on a reset. Init then fails with
// adaptor.ErrDeviceLost until MakeContextCurrent brings a new one.
func New(w Window, options ...Option) *Adaptor {
	if w == nil {
		panic("gl: New called with a nil Window")
	}
	shared := true
	for _, option := range options {
		shared = shared && option != Exclusive
	}
	surface := &window{Window: w, shared: shared}
	if shared {
		return &Adaptor{surface: surface, guest: surface, callerBound: true}
	}
	return &Adaptor{surface: surface}
}

// window is a surface and, if it is shared, a guest that saves no state.
type window struct {
	Window
	compositor
	shared bool
	vsync  cached[bool]
}

func (w *window) open(debug bool) (*glapi.Context, error) {
	w.MakeContextCurrent()
	return glapi.Open(w.GetProcAddress, debug)
}

func (w *window) claim() error {
	if w.shared {
		w.MakeContextCurrent()
	}
	return nil
}

func (w *window) prepare(image.Point) bool { return true }

func (w *window) swap(vsync bool) {
	if w.vsync.change(vsync) {
		w.SwapInterval(index(vsync))
	}
	w.SwapBuffers()
}

func (w *window) close() { w.vsync.known, w.compositor = false, compositor{} }

func (*window) arrive() {}
func (*window) leave()  {}

func (w *window) show(a *Adaptor, frame *texture) error {
	return w.composite(a, frame, 0, image.Rectangle{Max: frame.size})
}
