// Package wgpu declares just the WebGPU calls that Warren makes. On the desktop they go to
// wgpu-native, loaded at run time without cgo; in a browser they go to its own WebGPU. Both
// forms have the same Go API.
//
// A Device is used by one goroutine at a time. It has one command encoder, opened on demand, and
// at most one open pass. Recording and submitting allocate nothing.
package wgpu

import (
	"errors"

	"github.com/warren2d/warren/texture/pixel"
)

// ErrLost is returned, wrapped, by every call that can fail once the device is gone.
var ErrLost = errors.New("WebGPU device lost")

// ErrOutOfMemory is returned, wrapped, when the device has no room for an object.
var ErrOutOfMemory = errors.New("out of GPU memory")

// Config says what to open.
type Config struct {
	Window Window
	Debug  bool // run the driver's validation layers, and report their messages from Submit
}

// Info describes an open device.
type Info struct {
	Name                      string
	MaxTextureSize, MaxLayers int
	MaxSampled                int // pairs of texture and sampler in a bind group
	MaxBuffer, MaxStorage     int // bytes in a buffer, and in one that shaders bind
	Formats                   pixel.Set
}

// Submission names a call of Submit. Zero is before the first.
type Submission uint64

// RowAlign is what the pitch of pixel rows in a buffer must be a multiple of.
const RowAlign = 256

// TextureDesc describes a 2D texture.
type TextureDesc struct {
	Label                                  string
	Width, Height, Layers, Levels, Samples int
	Format                                 TextureFormat
	Usage                                  TextureUsage
}

// SlotKind says what a binding holds.
type SlotKind uint32

// The kinds of binding.
const (
	SlotUniform SlotKind = iota // with a dynamic offset
	SlotReadOnlyStorage
	SlotStorage
	SlotTextureArray
	SlotSampler
)

// Slot is one binding of a layout. Its number is its place in the list.
type Slot struct {
	Kind   SlotKind
	Stages ShaderStage
}

// Entry fills a Slot with the first Size bytes of a buffer, or a view, or a sampler.
type Entry struct {
	Buffer  Buffer
	Size    int
	View    TextureView
	Sampler Sampler
}

// PipelineDesc describes a render pipeline with one colour target and no vertex buffers.
type PipelineDesc struct {
	Label            string
	Layout           PipelineLayout
	Module           ShaderModule
	Vertex, Fragment string // entry points
	Topology         PrimitiveTopology
	Format           TextureFormat
	Samples          int
	Blend            BlendState // the zero value replaces the target's pixels
	WriteMask        ColorWriteMask
	// StencilCompare is zero for passes that have no stencil attachment.
	StencilCompare CompareFunction
	StencilPass    StencilOperation
}

// PassDesc describes a render pass. Resolve and Stencil are optional.
type PassDesc struct {
	Label                   string
	Color, Resolve, Stencil TextureView
	Clear, ClearStencil     bool
	Discard, DiscardStencil bool // do not store the attachment; Resolve is still written
	ClearColor              [4]float32
}

// Texel is a position in a texture.
type Texel struct {
	Texture            Texture
	Level, X, Y, Layer int
}

// Rows locates rows of pixels in a buffer.
type Rows struct {
	Buffer        Buffer
	Offset, Pitch int
}

// Capabilities lists what a surface supports, its preferred choices first.
type Capabilities struct {
	Formats      []TextureFormat
	PresentModes []PresentMode
	AlphaModes   []CompositeAlphaMode
}

// SurfaceConfig sets up a surface to be drawn into. Each choice comes from its Capabilities.
type SurfaceConfig struct {
	Width, Height int
	Format        TextureFormat
	PresentMode   PresentMode
	AlphaMode     CompositeAlphaMode
}

// SurfaceState is the outcome of asking a surface for its next picture.
type SurfaceState uint32

// The surface states.
const (
	SurfaceReady    SurfaceState = iota
	SurfaceBusy                  // hidden, or slow to answer: try again next frame
	SurfaceOutdated              // needs configuring again
	SurfaceLost                  // needs a Reset
)

// Object is any handle.
type Object interface {
	Buffer | Texture | TextureView | Sampler | BindGroupLayout | BindGroup | PipelineLayout |
		ShaderModule | RenderPipeline | ComputePipeline
}

// Release lets go of an object, if there is one, and zeroes its handle. Work that is already
// recorded can still use it.
func Release[T Object](d *Device, object *T) {
	if *object != 0 {
		release(d, *object)
		*object = 0
	}
}
