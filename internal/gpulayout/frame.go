package gpulayout

import (
	"image"
	"math"

	"github.com/warren2d/warren/geom"
)

// Key names a texture on the GPU together with its sampler. It is what takes a batch's slot.
// 0 means that there is nothing to draw.
type Key uint32

// Placement says where a source's pixels are on the GPU.
type Placement struct {
	Key    Key
	Layer  int
	Offset image.Point // of the source within the layer
	Extent image.Point // of the layer
	Maps   Mode        // NormalMapped and GlowMapped
}

// Frame is a rectangle of a texture and the way it is read. It lies among the records, which refer
// to it, so a texture can move on the GPU without any of them changing.
type Frame struct {
	Left, Top, Right, Bottom float32 // from 0 to 1 across the layer
	Width, Height            uint16  // of the layer in texels. Samples stay half a texel inside the frame
	Link                     uint32  // the record of its space's Transform, or 0; but see Playback
	Key                      Key
	Mode                     Mode
}

// Mode holds a frame's layer in its low bits, then flags, then the range of a distance field.
type Mode uint32

// The parts of a Mode.
const (
	LayerMask Mode = MaxLayers - 1

	// The source's maps lie at the same place in the layers that follow its own, in this order.
	NormalMapped Mode = MaxLayers << 0
	GlowMapped   Mode = MaxLayers << 1

	Unlit Mode = MaxLayers << 2 // lights leave it as it is

	SwapUV        Mode = 1 << (layerBits + 0)
	FlipU         Mode = 1 << (layerBits + 1)
	FlipV         Mode = 1 << (layerBits + 2)
	StraightAlpha Mode = 1 << (layerBits + 3)
	Repeat        Mode = 1 << (layerBits + 4) // the shader tiles the frame
	Unclamped     Mode = 1 << (layerBits + 5) // the sampler's wrap mode applies
	Nearest       Mode = 1 << (layerBits + 6)
	Mipmapped     Mode = 1 << (layerBits + 7) // it is part of a source with mipmaps, which the shader keeps its neighbours out of
)

// MaxLayers is the most that a texture may have.
const MaxLayers = 256

const (
	layerBits  = 12 // with the flags for lights
	rangeShift = 20
	rangeSteps = 16 // in a texel
)

// DistanceRange returns the bits for a distance field with a range in texels.
func DistanceRange(texels float32) Mode {
	return Mode(min(math.Ceil(float64(texels)*rangeSteps), 1<<(32-rangeShift)-1)) << rangeShift
}

// NewFrame returns the frame for a rectangle of a source's pixels.
func NewFrame(pixels geom.Rect, at Placement) Frame {
	x, y := float32(at.Offset.X)+pixels.X, float32(at.Offset.Y)+pixels.Y
	w, h := float32(at.Extent.X), float32(at.Extent.Y)
	return Frame{
		Left: x / w, Top: y / h, Right: (x + pixels.W) / w, Bottom: (y + pixels.H) / h,
		Width: uint16(at.Extent.X), Height: uint16(at.Extent.Y), Key: at.Key, Mode: Mode(at.Layer) | at.Maps,
	}
}

// Record returns the frame as it lies among the records.
func (f Frame) Record() Record {
	size := uint32(f.Width) | uint32(f.Height)<<16
	return Record{
		Shape: geom.Affine{A: f.Left, B: f.Top, C: f.Right, D: f.Bottom, TX: math.Float32frombits(size), TY: math.Float32frombits(f.Link)},
		Color: uint32(f.Key), Ref: Ref(f.Mode),
	}
}

// Trim returns the record that follows a frame for users' shaders. It has the offset and the scale from
// coordinates in the frame to those in the picture that it was trimmed from.
func Trim(kept geom.Rect, picture [2]float32) Record {
	w, h := picture[0], picture[1]
	return Record{Shape: geom.Affine{A: kept.X / w, B: kept.Y / h, C: kept.W / w, D: kept.H / h}}
}
