package wgpu

// Surface is a canvas's WebGPU context. The browser never calls it outdated or lost.
type Surface struct {
	device *Device
	view   TextureView
}

// Reset does nothing.
func (s *Surface) Reset() {}

// Empty is false, since Acquire gives the canvas its configured size.
func (s *Surface) Empty() bool { return false }

// Capabilities lists the browser's preferred format.
func (s *Surface) Capabilities() Capabilities {
	return Capabilities{
		Formats:      []TextureFormat{TextureFormat(s.device.script.Get("format").Int())},
		PresentModes: []PresentMode{PresentModeFifo},
		AlphaModes:   []CompositeAlphaMode{CompositeAlphaModeOpaque},
	}
}

// Configure sets the canvas up.
func (s *Surface) Configure(c SurfaceConfig) bool {
	s.device.record(opConfigure, c.Width, c.Height, int(c.Format))
	return true
}

// Acquire returns a view of the canvas's next picture. Present must follow.
func (s *Surface) Acquire() (TextureView, SurfaceState) {
	s.view = TextureView(s.device.create(opAcquire))
	return s.view, SurfaceReady
}

// Present lets go of the picture, which the browser shows when control returns to it.
func (s *Surface) Present() bool {
	Release(s.device, &s.view)
	return true
}
