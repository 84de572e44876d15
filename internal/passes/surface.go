package passes

import (
	"image"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/framegraph"
)

// Surface is the picture that is being drawn into, and the masks that are in force on it.
type Surface struct {
	Picture
	Opaque, Antialias bool
	IsTarget          bool       // and no temporary picture
	Flattened         blend.Mode // is drawn as Normal, since it applies to the picture as a whole

	Scissor    image.Rectangle // of the grid
	Masks      int             // in the stencil
	StencilRef uint8

	size           image.Point // of the whole texture
	toTexture      scaling     // from logical pixels
	label          string
	pass           int  // its last, counted from 1
	clear          bool // is still to be done
	color          [4]float32
	stencilCleared bool
}

// Visible returns the logical pixels that can still be drawn to, and as many more as rounding can
// move something by.
func (s *Surface) Visible() geom.Rect {
	around := Picture{Pixels: s.Scissor.Inset(-RoundingReach), Resolution: s.Resolution}
	return around.Area()
}

func (s *Surface) scissorInTexture() image.Rectangle {
	return s.inTexture(s.Scissor).Intersect(image.Rectangle{Max: s.size})
}

// Mode returns the blend mode with which to draw something that has another.
func (s *Surface) Mode(mode blend.Mode) blend.Mode {
	if mode == s.Flattened || mode == blend.Inherit {
		return blend.Normal
	}
	return mode
}

// ClearTo has a surface that nothing was drawn into yet start from a colour.
func (s *Surface) ClearTo(color [4]float32) { s.color = color }

// Keep has a surface that was just entered go on from what its picture holds.
func (s *Surface) Keep() { s.clear = false }

// Import returns a picture of what a target holds.
func (e *Encoder) Import(t *Target) Picture {
	p := t.picture()
	p.resource = e.graph.Import(t.Label, t.Texture, framegraph.Desc{Size: t.Size, Antialias: t.Antialias})
	return p
}

// EnterTarget starts drawing into a target. Leave, with the zero Surface, ends it.
func (e *Encoder) EnterTarget(t *Target) {
	e.Enter(t.Label, e.Import(t), t.Antialias)
	s := &e.Surface
	s.Opaque, s.IsTarget, s.clear, s.color = t.Opaque, true, t.Clear, t.Color
	e.shared = sharedTargets{}
}

// Temporary returns a picture that lives for part of the frame. It is bottom up, as the screen is,
// so that multisampling takes its samples at the same places.
func (e *Encoder) Temporary(label string, pixels image.Rectangle, resolution float32, antialias bool) Picture {
	limit := e.gpu.Device.Info.MaxTextureSize
	size := image.Pt(min(framegraph.Round(pixels.Dx()), limit), min(framegraph.Round(pixels.Dy()), limit))
	return Picture{
		Pixels: pixels, Resolution: resolution, bottomUp: true, at: image.Pt(0, size.Y-pixels.Dy()),
		resource: e.graph.Create(label, framegraph.Desc{Size: size, Antialias: antialias}),
	}
}

// Fits reports whether the device can hold a picture. If not, that is noted as an omission.
func (e *Encoder) Fits(label string, pixels image.Rectangle) bool {
	err := e.gpu.Device.CheckTexture(label, pixels.Size())
	e.Omit(err)
	return err == nil
}

// Enter starts drawing into a temporary picture, and returns the surface to go back to.
func (e *Encoder) Enter(label string, p Picture, antialias bool) Surface {
	outer := e.Surface
	e.Surface = Surface{
		Picture: p, Antialias: antialias, Scissor: p.Pixels,
		size: e.graph.Size(p.resource), toTexture: p.fromGrid(1), label: label, pass: p.sharedPass, clear: !p.Shared(),
	}
	return outer
}

// Leave ends drawing into the surface, and goes back to another.
func (e *Encoder) Leave(to Surface) {
	e.ensureCleared()
	e.Surface = to
}

// Unclip lets draws reach all of the surface's texture. Those that stay inside their own picture
// can then share a scissor.
func (e *Encoder) Unclip() {
	e.Surface.Scissor = e.Surface.Pixels.Inset(-max(e.Surface.size.X, e.Surface.size.Y))
}

// ensureCleared clears the surface if that is still due because nothing was drawn.
func (e *Encoder) ensureCleared() {
	if e.Surface.clear {
		e.openPass()
	}
}
