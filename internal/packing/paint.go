// Package packing turns what a pipe gives for a node into records. It is the working side of
// batcher.Packer and pipes.Output.
//
// A Store belongs to one render group or drawing, and so to one job at a time.
package packing

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/texture"
)

// Paint has the fields of batcher.Paint, which explains them.
type Paint struct {
	Texture       *texture.Texture
	Repeat        bool
	Untrimmed     bool
	Unlit         bool
	DistanceRange float32
}

// Placer puts sources on the GPU. With repeat set, the placement's sampler must wrap around.
type Placer interface {
	Place(source *texture.Source, repeat bool) gpulayout.Placement
}

// wraps reports whether the GPU's sampler can do the repeating.
func (p Paint) wraps() bool { return p.Repeat && !p.Untrimmed && p.Texture.IsWhole() }

func (p Paint) needsFullShader() bool {
	o := p.Texture.Source().Options()
	return p.Repeat && !p.wraps() || p.Untrimmed || p.DistanceRange > 0 || o.Mipmaps || o.Alpha == texture.Straight
}

// untrim turns the coordinates of every stride-th vertex from the picture's into the frame's, if the
// paint is Untrimmed.
func (p Paint) untrim(vertices []gpulayout.Record, stride int) {
	if !p.Untrimmed {
		return
	}
	f := p.Texture.Frame()
	w, h, left, top := f.Size[0]/f.Trim.W, f.Size[1]/f.Trim.H, f.Trim.X/f.Trim.W, f.Trim.Y/f.Trim.H
	for i := 0; i < len(vertices); i += stride {
		u, v := vertices[i].UV()
		vertices[i].SetUV(u*w-left, v*h-top)
		vertices[i].SetMargins(w, h)
	}
}

var rotationModes = [...]gpulayout.Mode{
	texture.Clockwise:        gpulayout.SwapUV | gpulayout.FlipU,
	texture.HalfTurn:         gpulayout.FlipU | gpulayout.FlipV,
	texture.CounterClockwise: gpulayout.SwapUV | gpulayout.FlipV,
	texture.FlippedY:         gpulayout.FlipV,
	texture.Transposed:       gpulayout.SwapUV,
	texture.FlippedX:         gpulayout.FlipU,
	texture.AntiTransposed:   gpulayout.SwapUV | gpulayout.FlipU | gpulayout.FlipV,
}

// Locate places the paint's source and returns its frame, which is zero if there is nothing to draw.
func (p Paint) Locate(placer Placer) gpulayout.Frame {
	source, cut := p.Texture.Source(), p.Texture.Frame()
	options, at := source.Options(), placer.Place(source, p.wraps())
	if at.Key == 0 {
		return gpulayout.Frame{}
	}
	pixels := geom.Scale(options.Resolution, options.Resolution).ApplyRect(cut.Rect)
	if options.Filter == texture.Nearest {
		// A pixel centre on the edge between texels takes the same one wherever the frame was placed.
		pixels.X, pixels.Y = pixels.X+1.0/512, pixels.Y+1.0/512
	}
	frame := gpulayout.NewFrame(pixels, at)
	frame.Mode |= rotationModes[cut.Rotation] | gpulayout.DistanceRange(p.DistanceRange)
	if options.Filter == texture.Nearest {
		frame.Mode |= gpulayout.Nearest
	}
	if options.Mipmaps && !p.Texture.IsWhole() {
		frame.Mode |= gpulayout.Mipmapped
	}
	if p.Unlit {
		frame.Mode |= gpulayout.Unlit
	}
	if options.Alpha == texture.Straight {
		frame.Mode |= gpulayout.StraightAlpha
	}
	if p.Texture.IsWhole() && !p.Untrimmed && (p.Repeat || options.Wrap != texture.Clamp) {
		frame.Mode |= gpulayout.Unclamped
	} else if p.Repeat {
		frame.Mode |= gpulayout.Repeat
	}
	return frame
}

// Flags returns the flags of a record with a blend mode and rounding.
func Flags(mode blend.Mode, rounded bool) (flags gpulayout.Ref) {
	if mode == blend.Add {
		flags = gpulayout.Additive
	}
	if rounded {
		flags |= gpulayout.Rounded
	}
	return flags
}
