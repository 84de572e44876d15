// Package adaptor is the one interface between Warren and a graphics API. Implement Adaptor to
// run Warren on another API; package adaptortest checks an implementation.
//
// An adaptor binds and draws. It makes no batching decisions and validates nothing: Warren checks
// every call against this contract first, and passes only live handles and ranges that fit.
package adaptor

import (
	"errors"
	"image"

	"github.com/warren2d/warren/texture/pixel"
)

// ErrDeviceLost is returned, possibly wrapped, once the device or context is gone. The caller
// then forgets every handle and calls Init again.
var ErrDeviceLost = errors.New("the graphics device was lost")

// CompileError is what CreateProgram returns for source that does not compile or link.
type CompileError struct {
	Log string // the compiler's own words, line numbers included
}

func (e *CompileError) Error() string { return e.Log }

// Adaptor drives one graphics device.
//
// All methods but CallerBound are called on one locked thread, and take effect in the order of
// the calls. Slices and pointers are valid only during a call. Methods without an error result,
// and those that only find out later, report failure from the next Submit. After any failure
// other than ErrDeviceLost the adaptor stays usable. None of the calls of a steady frame
// allocate.
//
// Targets are 8-bit RGBA, and no colour space is ever converted. Rows count from a texture's start.
type Adaptor interface {
	// CallerBound reports whether the adaptor works only on the thread that made it, as with a
	// program's own GL context or in a browser. Commands then run inside Render.
	CallerBound() bool
	// Init opens the device. It is called again after ErrDeviceLost, and then first lets go of
	// whatever is left of the old one. If it then fails, it is retried next frame.
	Init() (Info, error)
	// Close frees everything. It is safe after a failed Init.
	Close() error

	// CreateBuffer makes a buffer whose contents are undefined.
	CreateBuffer(Buffer, BufferDesc) error
	// WriteBuffer fills ascending, disjoint ranges from data, which holds their bytes end to end.
	// A frame may bring one range of many megabytes or thousands of tiny ones. It must not wait
	// for earlier frames to finish with the buffer.
	WriteBuffer(b Buffer, ranges []Range, data []byte)
	DestroyBuffer(Buffer)

	// CreateTexture makes a layered texture. A target starts transparent; others are undefined.
	CreateTexture(Texture, TextureDesc) error
	// WriteTexture fills a region from rows of blocks, in the texture's format, that have no padding.
	WriteTexture(to Region, pixels []byte)
	// CopyTexture copies a region of level 0 to another texture. Both are RGBA8.
	CopyTexture(from Region, to Texture, layer int, at image.Point)
	// ReadTexture waits for all earlier work and copies a region of a target into rows that have
	// no padding. It follows a Submit.
	ReadTexture(from Region, pixels []byte) error
	DestroyTexture(Texture)

	// CreateProgram compiles source in Info.Dialect. Bad source gives a *CompileError.
	CreateProgram(Program, ProgramDesc) error
	DestroyProgram(Program)

	// SetUniforms supplies the bytes that the draws up to the next Submit point into. It is called
	// at most once between submits, before the first pass.
	SetUniforms(data []byte)
	// BeginPass starts drawing into a target. Until EndPass only Start and Execute are called.
	BeginPass(*Pass)
	// Start binds a shader and geometry for the draws that follow in this pass.
	Start(*Geometry)
	// Execute binds a batch's textures and state, and issues its indexed draw.
	Execute(*Draw)
	// EndPass finishes the pass, and resolves a multisampled target.
	EndPass()
	// Submit sends the work so far to the GPU without waiting for it, and returns the first error
	// since the previous Submit.
	Submit() error

	// Present shows a target, opaque and pixel for pixel, in the adaptor's window, which has the
	// target's size. Row 0 goes at the bottom, as on a WebGL canvas, so that edges through pixel
	// centres and multisampled edges fall as they do in PixiJS.
	//
	// It follows a Submit, and is where the adaptor waits: for the display if vsync is set, and in any
	// case until at most two frames are unfinished. With no window, or one that cannot be drawn to
	// just now, it only does the latter.
	Present(t Texture, vsync bool) error
}

// Info describes an open device.
type Info struct {
	Backend string // "gl", "gpu", ...
	Device  string // the driver's name for the hardware
	Dialect Dialect

	MaxTextureSize int // pixels a side
	MaxLayers      int // of one texture
	MaxSlots       int // textures that one draw can sample, at least 16
	MaxRecordBytes int // of one Records buffer
	MaxIndexBytes  int // of one Indices buffer

	Features Features
}

// Features says what an adaptor can do beyond the least that Warren needs. Warren uses nothing that
// is not declared here, so the zero value is always right for an adaptor that knows of none.
type Features struct {
	// Formats are the values of TextureDesc.Format that the device can sample and filter.
	Formats pixel.Set
	// Discard asks for Pass.DiscardSamples and Pass.DiscardStencil to be filled in.
	Discard bool
	// BlendBehind says that it has BlendAddBehind and BlendSubtractBehind. Without them, multiplying
	// a translucent target darkens it.
	BlendBehind bool
}
