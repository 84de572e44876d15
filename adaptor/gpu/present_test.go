package gpu

import (
	"bytes"
	"errors"
	"image"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/internal/wgpu"
)

// fakeWindow is the texture that holds a fakeSurface's picture.
const fakeWindow adaptor.Texture = 9

// fakeSurface presents to a texture, and answers as a test tells it to.
type fakeSurface struct {
	rig          *rig
	empty        bool
	failPresent  bool
	capabilities wgpu.Capabilities
	states       []wgpu.SurfaceState // for the next calls of Acquire
	config       wgpu.SurfaceConfig
	calls        []string
}

func newFakeSurface(r *rig) *fakeSurface {
	f := &fakeSurface{rig: r, capabilities: wgpu.Capabilities{
		Formats:      []wgpu.TextureFormat{wgpu.TextureFormatRGBA8Unorm},
		PresentModes: []wgpu.PresentMode{wgpu.PresentModeFifo, wgpu.PresentModeImmediate},
		AlphaModes:   []wgpu.CompositeAlphaMode{wgpu.CompositeAlphaModePremultiplied, wgpu.CompositeAlphaModeOpaque},
	}}
	r.screen.surface = f
	return f
}

func (f *fakeSurface) Empty() bool                     { return f.empty }
func (f *fakeSurface) Capabilities() wgpu.Capabilities { return f.capabilities }
func (f *fakeSurface) Reset()                          { f.calls = append(f.calls, "reset") }

func (f *fakeSurface) Configure(c wgpu.SurfaceConfig) bool {
	f.calls, f.config = append(f.calls, "configure"), c
	f.rig.DestroyTexture(fakeWindow)
	f.rig.must(f.rig.textures[fakeWindow].viewed.create(f.rig.device, wgpu.TextureDesc{
		Width: c.Width, Height: c.Height, Layers: 1, Levels: 1, Samples: 1,
		Format: c.Format, Usage: wgpu.TextureUsageRenderAttachment | wgpu.TextureUsageCopySrc,
	}, wgpu.TextureViewDimension2D))
	return true
}

func (f *fakeSurface) Acquire() (wgpu.TextureView, wgpu.SurfaceState) {
	f.calls = append(f.calls, "acquire")
	if len(f.states) > 0 {
		state := f.states[0]
		f.states = f.states[1:]
		return 0, state
	}
	return f.rig.textures[fakeWindow].view, wgpu.SurfaceReady
}

func (f *fakeSurface) Present() bool {
	f.calls = append(f.calls, "present")
	return !f.failPresent
}

func TestPresentingConvertsNoColour(t *testing.T) {
	const rgba, srgb = wgpu.TextureFormatRGBA8Unorm, wgpu.TextureFormatRGBA8UnormSrgb
	for _, c := range []struct {
		offered []wgpu.TextureFormat
		want    wgpu.TextureFormat
	}{
		{[]wgpu.TextureFormat{srgb, wgpu.TextureFormatRGBA16Float, wgpu.TextureFormatRGB10A2Unorm, rgba}, rgba},
		{[]wgpu.TextureFormat{wgpu.TextureFormatBGRA8UnormSrgb, wgpu.TextureFormatBGRA8Unorm, rgba}, wgpu.TextureFormatBGRA8Unorm},
		{[]wgpu.TextureFormat{wgpu.TextureFormatRGBA16Float, srgb}, srgb},
	} {
		if c.want == srgb && runtime.GOOS == "js" {
			continue // a canvas never has an sRGB format
		}
		r := newRig(t, NewHeadless(), 1)
		f := newFakeSurface(r)
		f.capabilities.Formats = c.offered
		var greys, want []byte
		for level := range rigWidth {
			grey := byte(level)
			greys, want = append(greys, grey, grey, grey, 200), append(want, grey, grey, grey, 255)
		}
		r.WriteBuffer(rigRecords, []adaptor.Range{{Size: r.size}}, greys)
		r.frame()
		if f.config.Format != c.want || f.config.AlphaMode != wgpu.CompositeAlphaModeOpaque {
			t.Errorf("offered %#x: configured %+v, want format %#x and opaque", c.offered, f.config, c.want)
		}
		if got := r.read(fakeWindow); !bytes.Equal(got, want) {
			t.Errorf("offered %#x: the window shows %v", c.offered, got)
		}
	}
}

func TestASurfaceWithNoUsableFormat(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	newFakeSurface(r).capabilities.Formats = []wgpu.TextureFormat{wgpu.TextureFormatRGBA16Float}
	r.must(r.Submit())
	if err := r.Present(rigTarget, true); err == nil || !strings.Contains(err.Error(), "pixel formats") {
		t.Errorf("got %v", err)
	}
}

func TestSurfacesThatComeAndGo(t *testing.T) {
	r := newRig(t, NewHeadless(), 1)
	f := newFakeSurface(r)
	target, vsync := rigTarget, true
	expect := func(situation, calls string) {
		t.Helper()
		f.calls = nil
		r.must(r.Submit())
		r.must(r.Present(target, vsync))
		if !slices.Equal(f.calls, strings.Fields(calls)) {
			t.Errorf("%s: got %v, want [%s]", situation, f.calls, calls)
		}
	}
	f.empty = true
	expect("empty from the start", "")
	f.empty = false
	expect("first shown", "configure acquire present")
	expect("steady", "acquire present")
	f.empty = true
	expect("minimised", "")
	f.empty, f.states = false, []wgpu.SurfaceState{wgpu.SurfaceBusy}
	expect("hidden", "acquire")
	f.states = []wgpu.SurfaceState{wgpu.SurfaceOutdated}
	expect("outdated", "acquire configure acquire present")
	f.states = []wgpu.SurfaceState{wgpu.SurfaceLost}
	expect("lost", "acquire reset configure acquire present")
	f.states = []wgpu.SurfaceState{wgpu.SurfaceOutdated, wgpu.SurfaceOutdated}
	expect("outdated twice", "acquire configure acquire")
	expect("after that", "configure acquire present")
	f.failPresent = true
	expect("lost while presenting", "acquire present reset")
	working := f.capabilities
	f.failPresent, f.capabilities = false, wgpu.Capabilities{}
	expect("still lost", "reset reset")
	f.capabilities = working
	expect("back again", "configure acquire present")

	if f.config.PresentMode != wgpu.PresentModeFifo {
		t.Errorf("with vsync the mode is %d", f.config.PresentMode)
	}
	vsync = false
	expect("vsync off", "configure acquire present")
	if f.config.PresentMode != wgpu.PresentModeImmediate {
		t.Errorf("without vsync the mode is %d", f.config.PresentMode)
	}
	target, f.capabilities.PresentModes = 3, []wgpu.PresentMode{wgpu.PresentModeFifo}
	r.must(r.CreateTexture(target, adaptor.TextureDesc{Width: 7, Height: 5, Layers: 1, Levels: 1, Target: true}))
	expect("resized", "configure acquire present")
	if image.Pt(f.config.Width, f.config.Height) != image.Pt(7, 5) || f.config.PresentMode != wgpu.PresentModeFifo {
		t.Errorf("configured %+v", f.config)
	}

	r.device.Lose()
	f.calls = nil
	if err := r.Present(target, vsync); !errors.Is(err, adaptor.ErrDeviceLost) || len(f.calls) > 0 {
		t.Errorf("on a lost device: %v after %v", err, f.calls)
	}
}
