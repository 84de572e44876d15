//go:build !js

package wgpu

import (
	"slices"
	"unsafe"
)

// Surface is the part of a window that a device presents to.
type Surface struct {
	device   *Device
	window   Window
	handle   uintptr
	acquired surfaceTexture
	view     TextureView
	failures int // of Configure, in a row
}

// Reset makes the surface anew, unconfigured.
func (s *Surface) Reset() {
	d := s.device
	d.Wait(d.submitted)
	s.release()
	s.handle = d.call(lib.InstanceCreateSurface, d.instance, ref(d, &surfaceDescriptor{nextInChain: s.window.chain()}))
}

// release frees the surface, unless a loss has left a picture of it unpresented: wgpu-native would abort.
func (s *Surface) release() {
	if s.view == 0 {
		s.device.drop(lib.SurfaceRelease, &s.handle)
	}
}

// Empty reports whether the window has no pixels just now.
func (s *Surface) Empty() bool { return s.window.empty() }

// Capabilities lists what the surface supports: nothing, if it is lost.
func (s *Surface) Capabilities() Capabilities {
	d := s.device
	var c surfaceCapabilities
	if status(d.call(lib.SurfaceGetCapabilities, s.handle, d.adapter, ref(d, &c))) != statusSuccess {
		return Capabilities{}
	}
	defer callWith(d, lib.SurfaceCapabilitiesFreeMembers, &c)
	return Capabilities{
		Formats:      slices.Clone(unsafe.Slice(c.formats, c.formatCount)),
		PresentModes: slices.Clone(unsafe.Slice(c.presentModes, c.presentModeCount)),
		AlphaModes:   slices.Clone(unsafe.Slice(c.alphaModes, c.alphaModeCount)),
	}
}

// Configure sets the surface up. The size must not be zero. It reports false if the driver made no swapchain,
// and the surface then needs a Reset. A second such failure in a row counts as the loss of the device.
func (s *Surface) Configure(c SurfaceConfig) bool {
	d := s.device
	if s.window.source == sTypeSurfaceSourceMetalLayer {
		matchScale(s.window.display, s.window.handle)
	}
	configuration := &surfaceConfiguration{
		device: d.device, format: c.Format, usage: TextureUsageRenderAttachment,
		width: uint32(c.Width), height: uint32(c.Height), alphaMode: c.AlphaMode, presentMode: c.PresentMode,
	}
	_, aborted := d.try(lib.SurfaceConfigure, s.handle, ref(d, configuration))
	if !aborted {
		s.failures = 0
		return true
	}
	s.failures++
	if !d.askIfLost() && s.failures > 1 {
		d.faults.lose("the driver cannot make a swapchain for the window")
	}
	return false
}

// callOrLose is call, for a function that aborts if the swapchain or the device fails. Both are then given up.
func (s *Surface) callOrLose(function uintptr, args ...uintptr) uintptr {
	d := s.device
	result, aborted := d.try(function, args...)
	if aborted && !d.askIfLost() {
		d.faults.lose("the window's swapchain failed")
	}
	return result
}

// Acquire returns a view of the next picture of a configured surface. If the state is
// SurfaceReady, Present must follow. It may wait for the display.
func (s *Surface) Acquire() (TextureView, SurfaceState) {
	d := s.device
	s.acquired = surfaceTexture{}
	s.callOrLose(lib.SurfaceGetCurrentTexture, s.handle, ref(d, &s.acquired))
	switch s.acquired.status {
	case surfaceGetCurrentTextureStatusSuccessOptimal, surfaceGetCurrentTextureStatusSuccessSuboptimal:
		s.view = TextureView(d.call(lib.TextureCreateView, uintptr(s.acquired.texture), 0))
		return s.view, SurfaceReady
	case surfaceGetCurrentTextureStatusTimeout:
		return 0, SurfaceBusy
	case surfaceGetCurrentTextureStatusOutdated:
		return 0, SurfaceOutdated
	}
	return 0, SurfaceLost
}

// Present shows the acquired picture, and reports false if the surface is lost.
func (s *Surface) Present() bool {
	d := s.device
	if d.faults.loss() != nil {
		return false
	}
	Release(d, &s.view)
	// Releasing a texture that was not presented discards it, and aborts if that fails too.
	if status(s.callOrLose(lib.SurfacePresent, s.handle)) != statusSuccess {
		return false
	}
	Release(d, &s.acquired.texture)
	return true
}
