package passes

import (
	"image"
	"math"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/residency"
)

// Target is what a frame is drawn into, and how.
type Target struct {
	residency.Target
	Color    [4]float32
	Clear    bool
	BottomUp bool // its first row is the bottom one, as adaptors present it
	Opaque   bool // its alpha is never looked at
}

// Bounds returns the target's logical pixels.
func (t *Target) Bounds() geom.Rect {
	return geom.R(0, 0, float32(t.Size.X)/t.Resolution, float32(t.Size.Y)/t.Resolution)
}

// Picture is part of a texture that holds something drawn in this frame. The zero value is none.
type Picture struct {
	Area       geom.Rect // that it shows, in the logical pixels of the frame's target
	Resolution float32
	Soft       [2]bool // see gpulayout.Placement

	resource   framegraph.Resource
	bottomUp   bool
	at         image.Point // in the resource
	sharedPass int         // counted from 1, if it is on a shared target
}

// Exists reports whether the picture has a texture.
func (p *Picture) Exists() bool { return p.resource != 0 }

// Shared reports whether other pictures lie beside this one: see SharedPicture.
func (p *Picture) Shared() bool { return p.sharedPass != 0 }

func (p *Picture) pixels() geom.Rect {
	return geom.R(float32(p.at.X), float32(p.at.Y), p.Area.W*p.Resolution, p.Area.H*p.Resolution)
}

func (p *Picture) size() image.Point {
	r := Outward(0, 0, p.Area.W*p.Resolution, p.Area.H*p.Resolution)
	return image.Pt(max(int(min(r.W, 1e9)), 1), max(int(min(r.H, 1e9)), 1))
}

// toPixels maps the logical pixels of the frame's target to the resource's own.
func (p *Picture) toPixels() Scaling {
	scale := float64(p.Resolution)
	x, y := float64(p.at.X)-scale*float64(p.Area.X), scale*float64(p.Area.Y)
	if p.bottomUp {
		return Scaling{scale, -scale, x, float64(p.size().Y) + y}
	}
	return Scaling{scale, scale, x, float64(p.at.Y) - y}
}

// Outward moves the edges of a rectangle out to whole numbers. It forgives the rounding of float32,
// so that what is meant to be whole stays so.
func Outward(left, top, right, bottom float32) geom.Rect {
	const slack = 1.0 / 1024
	x, y := math.Floor(float64(left)+slack), math.Floor(float64(top)+slack)
	return geom.R(float32(x), float32(y), float32(math.Ceil(float64(right)-slack)-x), float32(math.Ceil(float64(bottom)-slack)-y))
}

// RectOf converts a rectangle of pixels.
func RectOf(r image.Rectangle) geom.Rect {
	return geom.R(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()))
}

// Scaling is an upright transform. Unlike a matrix, it is small enough to stay in registers.
type Scaling struct{ x, y, dx, dy float64 }

// After returns the transform that applies m and then s.
func (s Scaling) After(m *graph.Matrix) graph.Matrix {
	return graph.Matrix{A: s.x * m.A, B: s.y * m.B, C: s.x * m.C, D: s.y * m.D, TX: s.x*m.TX + s.dx, TY: s.y*m.TY + s.dy}
}

// Invert returns the scaling that undoes s.
func (s Scaling) Invert() Scaling { return Scaling{1 / s.x, 1 / s.y, -s.dx / s.x, -s.dy / s.y} }

// edges maps a rectangle. If y is flipped, the height comes out negative.
func (s Scaling) edges(r geom.Rect) geom.Rect {
	return geom.R(float32(s.x*float64(r.X)+s.dx), float32(s.y*float64(r.Y)+s.dy), float32(s.x)*r.W, float32(s.y)*r.H)
}

// Rect maps a rectangle.
func (s Scaling) Rect(r geom.Rect) geom.Rect {
	r = s.edges(r)
	if r.H < 0 {
		r.Y, r.H = r.Y+r.H, -r.H
	}
	return r
}

// Surface is the picture that is being drawn into, and the masks that are in force on it.
type Surface struct {
	Picture
	Size              image.Point // of the whole texture
	Viewport          geom.Rect   // of the frame's target, to which effects are cut
	Opaque, Antialias bool
	IsTarget          bool    // and no temporary picture
	ToPixels          Scaling // from logical pixels

	Scissor    image.Rectangle
	Masks      int // in the stencil
	StencilRef uint8

	label          string
	pass           int  // its last, counted from 1
	clear          bool // is still to be done
	color          [4]float32
	stencilCleared bool
}

// Visible returns the logical pixels that can still be drawn to, and a little more.
func (s *Surface) Visible() geom.Rect { return s.ToPixels.Invert().Rect(RectOf(s.Scissor).Pad(2, 2)) }

// Import returns a picture of all that a target holds.
func (e *Encoder) Import(t *Target) Picture {
	resource := e.graph.Import(t.Label, t.Texture, framegraph.Desc{Size: t.Size, Antialias: t.Antialias})
	return Picture{resource: resource, Area: t.Bounds(), Resolution: t.Resolution, bottomUp: t.BottomUp}
}

// EnterTarget starts drawing into a target. Leave, with the zero Surface, ends it.
func (e *Encoder) EnterTarget(t *Target) {
	p := e.Import(t)
	e.Surface = Surface{
		Picture: p, Size: t.Size, Viewport: t.Bounds(), Opaque: t.Opaque, Antialias: t.Antialias, IsTarget: true, ToPixels: p.toPixels(),
		Scissor: image.Rectangle{Max: t.Size}, label: t.Label, clear: t.Clear, color: t.Color,
	}
	e.shared = sharedTargets{}
}

// Temporary returns a picture that lives for part of the frame.
func (e *Encoder) Temporary(label string, area geom.Rect, resolution float32, antialias bool) Picture {
	p := Picture{Area: area, Resolution: resolution}
	size, limit := p.size(), e.gpu.Device.Info.MaxTextureSize
	e.Fail(e.gpu.Device.CheckTexture(label, size))
	size = image.Pt(min(framegraph.Round(size.X), limit), min(framegraph.Round(size.Y), limit))
	p.resource = e.graph.Create(label, framegraph.Desc{Size: size, Antialias: antialias})
	return p
}

// Enter starts drawing into a temporary picture, and returns the surface to go back to.
func (e *Encoder) Enter(label string, p Picture, antialias bool) Surface {
	outer := e.Surface
	e.Surface = Surface{
		Picture: p, Size: e.graph.Size(p.resource), Viewport: outer.Viewport, Antialias: antialias, ToPixels: p.toPixels(),
		Scissor: image.Rectangle{Min: p.at, Max: p.at.Add(p.size())}, label: label, pass: p.sharedPass, clear: !p.Shared(),
	}
	return outer
}

// Leave ends drawing into the surface, and goes back to another.
func (e *Encoder) Leave(to Surface) {
	e.ensureCleared()
	e.Surface = to
}

// ensureCleared clears the surface if that is still due because nothing was drawn.
func (e *Encoder) ensureCleared() {
	if e.Surface.clear {
		e.openPass()
	}
}
