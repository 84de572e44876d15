// Package gl runs Warren on OpenGL 4.1 core, and in a browser on WebGL 2.
//
// NewHeadless needs no window or display. New draws into a window's context, Embed into the loop of a
// program that has its own, and NewCanvas, in a browser, into a canvas. Outside a browser the package needs cgo.
//
// With WARREN_DEBUG=1 in the environment, the driver's errors and warnings come back as errors in
// its own words where it has KHR_debug, and WebGL is checked for errors on every frame. Outside a
// browser, new buffers and textures are also filled with garbage.
package gl

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"os"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl/internal/glapi"
)

// maxBufferBytes keeps sizes and offsets within the 32-bit integers that drivers count in.
const maxBufferBytes = 1 << 30

// surface is where a context comes from, and where frames go.
type surface interface {
	// open returns a context that is current.
	open(debug bool) (*glapi.Context, error)
	// claim makes the context current again, in case the thread has used another.
	claim() error
	// prepare readies a window for a frame, and reports whether there is one.
	prepare(size image.Point) bool
	swap(vsync bool)
	// close is safe when nothing is open.
	close()
}

// guest is what the adaptor does otherwise in a context that has another owner.
type guest interface {
	// arrive and leave surround each run of GL calls.
	arrive()
	leave()
	// show takes the place of the adaptor's own.
	show(a *Adaptor, frame *texture) error
	// free deletes its objects.
	free(a *Adaptor)
}

// Adaptor is an adaptor.Adaptor. Hand it to warren.NewRenderer, which makes all the calls.
type Adaptor struct {
	surface     surface
	callerBound bool
	guest       guest // nil unless other code uses the context between frames

	gl     *glapi.Context // nil unless open
	thread uintptr
	debug  bool
	active bool  // between enter and leave
	lost   bool  // the context is gone
	err    error // the first since the last Submit

	objects
	state   state
	pass    adaptor.Pass
	target  *texture // of the pass
	created bool     // a resource has been made and the driver not asked how that went

	windowChecked, windowHasAlpha bool
}

var _ adaptor.Adaptor = (*Adaptor)(nil)

// CallerBound implements adaptor.Adaptor.
func (a *Adaptor) CallerBound() bool { return a.callerBound }

// Init implements adaptor.Adaptor.
func (a *Adaptor) Init() (adaptor.Info, error) {
	if err := a.Close(); err != nil {
		return adaptor.Info{}, err
	}
	a.debug = os.Getenv("WARREN_DEBUG") == "1"
	gl, err := a.surface.open(a.debug)
	if err != nil {
		return adaptor.Info{}, fmt.Errorf("gl: %w", err)
	}
	a.gl, a.thread = gl, glapi.Thread()
	a.vertexArray = gl.New(glapi.KindVertexArray)
	a.uniforms = gl.New(glapi.KindBuffer)
	a.takeState()
	a.active = true
	info := adaptor.Info{
		Backend: "gl", Device: gl.Device(), Dialect: glapi.Dialect,
		MaxTextureSize: min(gl.Integer(glapi.MaxTextureSize), gl.Integer(glapi.MaxRenderbufferSize)),
		MaxLayers:      gl.Integer(glapi.MaxArrayTextureLayers),
		MaxSlots:       min(gl.Integer(glapi.MaxTextureImageUnits), gl.Integer(glapi.MaxCombinedTextureImageUnits)-firstSlotUnit, maxSlots),
		MaxRecordBytes: int(min(gl.MaxRecordBytes(), maxBufferBytes)),
		MaxIndexBytes:  maxBufferBytes,
		Features:       adaptor.Features{Formats: gl.Formats(), Discard: gl.CanDiscard(), BlendBehind: true},
	}
	return info, a.finish("opening the device", gl.Error())
}

// Close implements adaptor.Adaptor. It leaves a caller's window and context open.
func (a *Adaptor) Close() error {
	if a.gl != nil && a.thread != glapi.Thread() {
		return errWrongThread
	}
	if a.enter() {
		a.releaseState()
		a.deleteObjects()
		if a.guest != nil {
			a.guest.free(a)
			a.guest.leave()
		}
		a.gl.Close()
	}
	a.surface.close()
	*a = Adaptor{surface: a.surface, callerBound: a.callerBound, guest: a.guest}
	return nil
}

// Submit implements adaptor.Adaptor.
func (a *Adaptor) Submit() error {
	if a.enter() {
		a.gl.Flush()
		if glapi.ErrorIsSlow && (a.created || a.debug) {
			a.fail(a.wrap("drawing", a.gl.Error()))
		}
		a.created = false
		a.fail(a.finish("drawing", a.gl.QuickError()))
	}
	err := a.failure()
	if err != nil {
		a.err, a.uniformBytes = nil, a.uniformBytes[:0] // their upload may be what failed
	}
	return err
}

// Present implements adaptor.Adaptor.
func (a *Adaptor) Present(t adaptor.Texture, vsync bool) error {
	if !a.enter() {
		return a.failure()
	}
	var err error
	frame := &a.textures[t]
	if a.surface.prepare(frame.size) {
		err = a.show(frame)
		a.surface.swap(vsync)
	}
	a.gl.Throttle()
	return a.finish("presenting", cmp.Or(a.gl.QuickError(), err))
}

// show copies a target to the window.
func (a *Adaptor) show(frame *texture) error {
	if a.guest != nil {
		return a.guest.show(a, frame)
	}
	a.drawTo(0, frame.size)
	a.readFrom(frame.framebuffer)
	a.gl.Blit(frame.size)
	if !a.windowChecked {
		a.windowChecked, a.windowHasAlpha = true, a.gl.WindowHasAlpha()
	}
	if a.windowHasAlpha { // a compositor would show the desktop through it
		a.setColorMask(false, true)
		a.clear(glapi.ColorBit, [4]float32{3: 1})
	}
	return nil
}

var (
	errNotOpen     = errors.New("gl: the device is not open")
	errWrongThread = errors.New("gl: called on another thread than the one that opened the device; use runtime.LockOSThread")
	errLost        = fmt.Errorf("gl: %w", adaptor.ErrDeviceLost)
)

// enter starts a run of GL calls, unless one is under way, and reports whether they may be made.
// A run lasts until finish, which ends each call after which the caller's own code may run.
func (a *Adaptor) enter() bool {
	switch {
	case a.lost:
	case a.active:
		return true
	case a.gl == nil:
		a.fail(errNotOpen)
	case a.thread != glapi.Thread():
		a.fail(errWrongThread)
	case a.surface.claim() != nil:
		a.lost = true
	default:
		if a.guest != nil {
			// Any error so far is the caller's own, but a loss is ours too.
			a.lost = errors.Is(a.gl.Error(), adaptor.ErrDeviceLost)
			a.takeState()
		}
		a.active = !a.lost
		return a.active
	}
	return false
}

// finish ends a run of GL calls, and returns its result as wrap does.
func (a *Adaptor) finish(doing string, err error) error {
	if a.guest != nil {
		a.releaseState()
		a.guest.leave()
		a.fail(a.wrap(doing, a.gl.Error()))
	}
	a.active = false
	return a.wrap(doing, err)
}

// wrap says what was being done when the driver failed, and notices a loss.
func (a *Adaptor) wrap(doing string, err error) error {
	a.lost = a.lost || errors.Is(err, adaptor.ErrDeviceLost)
	if a.lost {
		return errLost
	}
	if err == nil {
		return nil
	}
	return fmt.Errorf("gl: %s: %w", doing, err)
}

// fail keeps an error for the next Submit.
func (a *Adaptor) fail(err error) { a.err = cmp.Or(a.err, err) }

func (a *Adaptor) failure() error {
	if a.lost {
		return errLost
	}
	return a.err
}
