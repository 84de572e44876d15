package gpu

import (
	_ "embed"
	"fmt"
	"image"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

//go:embed present.wgsl
var presentSource string

// surface is a *wgpu.Surface, or a test's stand-in.
type surface interface {
	Empty() bool
	Capabilities() wgpu.Capabilities
	Configure(wgpu.SurfaceConfig) bool
	Acquire() (wgpu.TextureView, wgpu.SurfaceState)
	Present() bool
	Reset()
}

// screen keeps a surface configured, and holds the pipeline that draws a target onto it.
type screen struct {
	surface surface
	size    image.Point // as configured; zero if it needs configuring
	vsync   bool

	pipeline wgpu.RenderPipeline
	format   wgpu.TextureFormat // that the pipeline draws in
}

func (s *screen) release(d *wgpu.Device) { wgpu.Release(d, &s.pipeline) }

// Present shows a target in the window, then waits until at most two frames are unfinished. In a
// browser it never waits: requestAnimationFrame sets the pace there.
func (a *Adaptor) Present(target adaptor.Texture, vsync bool) error {
	d := a.device
	var err error
	if a.screen.surface != nil && d.Lost() == nil {
		err = a.show(target, vsync)
	}
	d.Wait(a.frames[0])
	a.frames = [2]wgpu.Submission{a.frames[1], d.Submitted()}
	lost := d.Lost()
	if lost != nil {
		err = lost
	}
	return wrap(err)
}

func (a *Adaptor) show(target adaptor.Texture, vsync bool) error {
	d, s := a.device, &a.screen
	group, err := a.textureGroup([]adaptor.Binding{{Texture: target}})
	if err != nil {
		return err
	}
	view, err := a.acquire(a.textures[target].size, vsync)
	if view == 0 {
		return err
	}
	d.BeginPass(wgpu.PassDesc{Label: "present", Color: view, Clear: true})
	d.SetPipeline(s.pipeline)
	d.SetBindGroup(0, group)
	d.Draw(3)
	d.EndPass()
	a.flush()
	if !s.surface.Present() && d.Lost() == nil {
		s.reset()
	}
	return nil
}

// acquire returns the surface's next picture, or none if this frame cannot be shown. A surface
// that is outdated, lost or without a swapchain gets a second try.
func (a *Adaptor) acquire(size image.Point, vsync bool) (wgpu.TextureView, error) {
	s := &a.screen
	for range 2 {
		if s.surface.Empty() || a.device.Lost() != nil {
			break
		}
		if s.size != size || s.vsync != vsync {
			capabilities := s.surface.Capabilities()
			if len(capabilities.Formats) == 0 {
				s.reset()
				continue
			}
			if err := a.configure(capabilities, size, vsync); err != nil {
				return 0, err
			}
			if s.size != size {
				continue
			}
		}
		view, state := s.surface.Acquire()
		switch state {
		case wgpu.SurfaceOutdated:
			s.size = image.Point{}
		case wgpu.SurfaceLost:
			s.reset()
		default:
			return view, nil
		}
	}
	return 0, nil
}

func (s *screen) reset() {
	s.surface.Reset()
	s.size = image.Point{}
}

// configure leaves the surface unconfigured, with no error, if the driver makes no swapchain.
func (a *Adaptor) configure(c wgpu.Capabilities, size image.Point, vsync bool) error {
	s := &a.screen
	// Formats that store what they are given come first.
	format, ok := prefer(c.Formats, wgpu.TextureFormatBGRA8Unorm, wgpu.TextureFormatRGBA8Unorm)
	if !ok {
		format, ok = prefer(c.Formats, wgpu.TextureFormatRGB10A2Unorm)
	}
	fragment := "plain"
	if !ok {
		format, ok = prefer(c.Formats, wgpu.TextureFormatBGRA8UnormSrgb, wgpu.TextureFormatRGBA8UnormSrgb)
		fragment = "decoded"
	}
	if !ok || len(c.AlphaModes) == 0 {
		return fmt.Errorf("the window offers none of the usual pixel formats, only %#x", c.Formats)
	}
	if format != s.format {
		if err := a.createPresentPipeline(format, fragment); err != nil {
			return err
		}
	}
	config := wgpu.SurfaceConfig{Width: size.X, Height: size.Y, Format: format, PresentMode: wgpu.PresentModeFifo, AlphaMode: c.AlphaModes[0]}
	if slices.Contains(c.AlphaModes, wgpu.CompositeAlphaModeOpaque) {
		config.AlphaMode = wgpu.CompositeAlphaModeOpaque
	}
	if mode, ok := prefer(c.PresentModes, wgpu.PresentModeImmediate, wgpu.PresentModeMailbox); ok && !vsync {
		config.PresentMode = mode
	}
	if s.surface.Configure(config) {
		s.size, s.vsync = size, vsync
	} else {
		s.reset()
	}
	return nil
}

// prefer returns the first of those offered that is among those wanted.
func prefer[T comparable](offered []T, wanted ...T) (choice T, ok bool) {
	for _, o := range offered {
		if slices.Contains(wanted, o) {
			return o, true
		}
	}
	return choice, false
}

func (a *Adaptor) createPresentPipeline(format wgpu.TextureFormat, fragment string) error {
	d, s := a.device, &a.screen
	one, err := a.layouts.forSlots(d, 1)
	if err != nil {
		return err
	}
	layout, err := d.CreatePipelineLayout(one.textures)
	if err != nil {
		return err
	}
	defer wgpu.Release(d, &layout)
	module, err := d.CreateShaderModule("present", presentSource)
	if err != nil {
		return err
	}
	defer wgpu.Release(d, &module)
	pipeline, err := d.CreateRenderPipeline(wgpu.PipelineDesc{
		Label: "present", Layout: layout, Module: module, Vertex: "cover", Fragment: fragment,
		Topology: wgpu.PrimitiveTopologyTriangleList, Format: format, Samples: 1, WriteMask: wgpu.ColorWriteMaskAll,
	})
	if err == nil {
		s.release(d)
		s.pipeline, s.format = pipeline, format
	}
	return err
}
