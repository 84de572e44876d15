package passes

import (
	"image"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/residency"
)

// There are three spaces here. A frame's transforms lead to logical pixels. Times a resolution, those
// are the grid, whose whole numbers are the edges of real pixels. A texture holds a rectangle of the
// grid, perhaps upside down. So pictures of one resolution always line up, pixel for pixel.

// Target is what a frame is drawn into, and how.
type Target struct {
	residency.Target
	Color       [4]float32
	Clear       bool // all of the texture
	BottomUp    bool // its first row is the bottom one, as adaptors present it
	Opaque      bool // its alpha is never looked at
	RoundPixels bool // every node snaps to pixels

	Part   image.Rectangle // of the texture, in its own rows, to draw into; empty means all
	Origin image.Point     // of the grid, at the top left of that part
}

func (t *Target) picture() Picture {
	part := t.Part
	if part.Empty() {
		part = image.Rectangle{Max: t.Size}
	}
	return Picture{Pixels: part.Sub(part.Min).Add(t.Origin), Resolution: t.Resolution, at: part.Min, bottomUp: t.BottomUp}
}

// Bounds returns the logical pixels that the target shows.
func (t *Target) Bounds() geom.Rect {
	p := t.picture()
	return p.Area()
}

// Picture is part of a texture that holds something drawn in this frame. The zero value is none.
type Picture struct {
	Pixels     image.Rectangle // of the grid
	Resolution float32

	resource   framegraph.Resource
	bottomUp   bool
	at         image.Point // in the resource
	sharedPass int         // counted from 1, if it is on a shared target
}

// Exists reports whether the picture has a texture.
func (p *Picture) Exists() bool { return p.resource != 0 }

// Shared reports whether other pictures lie beside this one: see SharedPicture.
func (p *Picture) Shared() bool { return p.sharedPass != 0 }

// Area returns the logical pixels that the picture shows.
func (p *Picture) Area() geom.Rect {
	r := rectOf(p.Pixels)
	return geom.R(r.X/p.Resolution, r.Y/p.Resolution, r.W/p.Resolution, r.H/p.Resolution)
}

// Shape returns the transform from the picture's coordinates, 0..1, to logical pixels.
func (p *Picture) Shape() graph.Matrix {
	logical := func(pixels int) float64 { return float64(pixels) / float64(p.Resolution) }
	return graph.Matrix{A: logical(p.Pixels.Dx()), D: logical(p.Pixels.Dy()), TX: logical(p.Pixels.Min.X), TY: logical(p.Pixels.Min.Y)}
}

// inTexture converts pixels of the grid to the resource's.
func (p *Picture) inTexture(r image.Rectangle) image.Rectangle {
	r = r.Sub(p.Pixels.Min)
	if p.bottomUp {
		r.Min.Y, r.Max.Y = p.Pixels.Dy()-r.Max.Y, p.Pixels.Dy()-r.Min.Y
	}
	return r.Add(p.at)
}

// fromGrid maps the grid of some resolution to the resource's pixels.
func (p *Picture) fromGrid(resolution float32) scaling {
	scale, x := float64(p.Resolution)/float64(resolution), float64(p.at.X-p.Pixels.Min.X)
	if p.bottomUp {
		return scaling{scale, -scale, x, float64(p.at.Y + p.Pixels.Max.Y)}
	}
	return scaling{scale, scale, x, float64(p.at.Y - p.Pixels.Min.Y)}
}

func rectOf(r image.Rectangle) geom.Rect {
	return geom.R(float32(r.Min.X), float32(r.Min.Y), float32(r.Dx()), float32(r.Dy()))
}

// scaling is an upright transform. Unlike a matrix, it is small enough to stay in registers.
type scaling struct{ x, y, dx, dy float64 }

// after returns the transform that applies m and then s.
func (s scaling) after(m *graph.Matrix) graph.Matrix {
	return graph.Matrix{A: s.x * m.A, B: s.y * m.B, C: s.x * m.C, D: s.y * m.D, TX: s.x*m.TX + s.dx, TY: s.y*m.TY + s.dy}
}

// shape returns the transform from the unit square to a rectangle under s.
func (s scaling) shape(r image.Rectangle) geom.Affine {
	return geom.Affine{
		A: float32(s.x * float64(r.Dx())), TX: float32(s.x*float64(r.Min.X) + s.dx),
		D: float32(s.y * float64(r.Dy())), TY: float32(s.y*float64(r.Min.Y) + s.dy),
	}
}
