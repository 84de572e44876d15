// Package gpu runs Warren on WebGPU: through wgpu-native on Vulkan, Metal and Direct3D 12, and on
// the browser's own WebGPU when built for js/wasm. It needs no cgo.
//
// wgpu-native 27 is loaded by the first Init. It is looked for in the file or folder that
// WARREN_WGPU names, beside the executable, in warren/wgpu-native under os.UserCacheDir, and then
// by the system. WARREN_DEBUG=1 turns on the driver's validation layers, where they are installed,
// and makes each of their messages an error from Submit. It also fills new buffers and textures with garbage.
//
// wgpu-native aborts if it meets a lost device while it submits, waits or presents, or if it gets no swapchain.
// On Linux the adaptor catches that and returns adaptor.ErrDeviceLost. On Windows and macOS it ends the process.
package gpu

import (
	"errors"
	"fmt"
	"os"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

// Adaptor drives a WebGPU device. Its methods are those of adaptor.Adaptor, and are meant for the
// renderer. The zero value is headless.
type Adaptor struct {
	window     wgpu.Window
	recovering bool // the last device was lost, and no other has opened yet
	state
}

var _ adaptor.Adaptor = (*Adaptor)(nil)

// state is all that belongs to one device.
type state struct {
	device *wgpu.Device
	debug  bool
	err    error // the first since the last Submit
	passes int   // recorded, and not yet sent to the GPU

	buffers  []buffer // by handle, as are textures and programs
	textures []texture
	programs []*program

	layouts   layouts
	groups    groupCache
	staging   stagingRing
	scatter   scatterer
	uniforms  uniformBuffer
	noRecords buffer // bound for geometry that has none
	pass      pass
	screen    screen
	frames    [2]wgpu.Submission // the last of each frame that may be unfinished, oldest first
}

// NewHeadless returns an adaptor with no window. Nothing is opened before Init.
func NewHeadless() *Adaptor { return &Adaptor{} }

// CallerBound is true only in a browser.
func (a *Adaptor) CallerBound() bool { return wgpu.CallerBound }

// Init opens the fastest device that can draw to the window, with all of its limits.
func (a *Adaptor) Init() (adaptor.Info, error) {
	a.recovering = a.recovering || a.device != nil && a.device.Lost() != nil
	a.close()
	a.debug = os.Getenv("WARREN_DEBUG") == "1"
	d, err := wgpu.Open(wgpu.Config{Window: a.window, Debug: a.debug})
	if err != nil {
		if a.recovering { // a driver offers nothing while it restarts, so ask to be tried again
			err = fmt.Errorf("%w: %w", wgpu.ErrLost, err)
		}
		return adaptor.Info{}, wrap(err)
	}
	a.recovering = false
	a.device, a.staging.device = d, d
	if d.Surface != nil {
		a.screen.surface = d.Surface
	}
	if err := a.prepare(); err != nil {
		a.close()
		return adaptor.Info{}, wrap(err)
	}
	return adaptor.Info{
		Backend: "gpu", Device: d.Info.Name, Dialect: adaptor.WGSL,
		MaxTextureSize: d.Info.MaxTextureSize, MaxLayers: d.Info.MaxLayers, MaxSlots: d.Info.MaxSampled,
		MaxRecordBytes: d.Info.MaxStorage &^ (adaptor.RecordSize - 1), MaxIndexBytes: d.Info.MaxBuffer &^ 3,
		Features: adaptor.Features{Formats: d.Info.Formats, Discard: true, BlendBehind: true},
	}, nil
}

// prepare makes the objects that every draw needs.
func (a *Adaptor) prepare() (err error) {
	err = a.layouts.create(a.device)
	if err != nil {
		return err
	}
	a.noRecords, err = a.newBuffer(adaptor.BufferDesc{Label: "no records"})
	if err != nil {
		return err
	}
	return a.resizeUniforms(minUniformBytes)
}

// Close frees everything. The adaptor can be opened again with Init.
func (a *Adaptor) Close() error {
	a.close()
	a.recovering = false
	return nil
}

func (a *Adaptor) close() {
	d := a.device
	if d == nil {
		return
	}
	a.groups.clear(d)
	for i := range a.buffers {
		a.buffers[i].release(d)
	}
	for i := range a.textures {
		a.textures[i].release(d)
	}
	for _, p := range a.programs {
		p.release(d)
	}
	a.noRecords.release(d)
	a.uniforms.release(d)
	a.scatter.release(d)
	a.screen.release(d)
	a.layouts.release(d)
	a.staging.release()
	d.Close()
	a.state = state{}
}

// Submit sends the work so far to the GPU, and returns the first error since the previous Submit.
func (a *Adaptor) Submit() error {
	a.flush()
	a.staging.trim()
	a.groups.now++
	err := a.err
	a.err = nil
	lost := a.device.Lost()
	if lost != nil {
		err = lost
	}
	return wrap(err)
}

func (a *Adaptor) flush() {
	a.staging.seal()
	a.ok(a.device.Submit())
	a.staging.recycle()
	a.passes = 0
}

// maxPasses is how many go to the GPU together. On Metal each takes command buffers from a small stock, and
// wgpu hangs once they run out, at about 1,360 passes.
const maxPasses = 256

// countPass precedes each pass, of drawing or of computing, and any use of staging memory for it.
func (a *Adaptor) countPass() {
	if a.passes == maxPasses {
		a.flush()
	}
	a.passes++
}

// ok reports whether err is nil, and otherwise keeps it for Submit.
func (a *Adaptor) ok(err error) bool {
	if a.err == nil {
		a.err = err
	}
	return err == nil
}

// wrap turns an error from the device into one for the caller.
func wrap(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, wgpu.ErrLost):
		return fmt.Errorf("gpu: %w (%w)", adaptor.ErrDeviceLost, err)
	}
	return fmt.Errorf("gpu: %w", err)
}

// at returns the element for a handle, and grows the table to hold it.
func at[T any, H ~uint32 | ~int](table *[]T, handle H) *T {
	missing := int(handle) + 1 - len(*table)
	if missing > 0 {
		*table = append(*table, make([]T, missing)...)
	}
	return &(*table)[handle]
}

// alignUp rounds n up to a multiple of a power of two.
func alignUp(n, align int) int { return (n + align - 1) &^ (align - 1) }
