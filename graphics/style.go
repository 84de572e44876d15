package graphics

import (
	"cmp"
	"image/color"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/tessellate"
	"github.com/warren2d/warren/internal/vector"
	"github.com/warren2d/warren/texture"
)

// Fill says how to paint an area. The zero Fill is opaque white.
//
// Go allocates to put a computed colour into an interface. A constant, a color.Color made earlier
// and a pointer to a colour that lives on all cost nothing, and so does [Context.FillRGB].
type Fill struct {
	Color    color.Color      // tints a Texture; with a Gradient only its alpha counts
	Gradient *Gradient        // takes the place of Texture, Matrix and Space
	Texture  *texture.Texture // repeats in all directions
	Matrix   geom.Affine      // places the Texture in its Space; zero means no change
	Space    Space
	Rule     Rule
}

// Rule says which points a path's shapes enclose.
type Rule uint8

// The rules. With the last two the path is one area, which a Local texture or gradient spans.
const (
	EachShape = Rule(vector.EachShape) // fills each shape by itself, by the non-zero rule
	NonZero   = Rule(vector.NonZero)   // fills what the path goes around: a shape drawn the other way is a hole
	EvenOdd   = Rule(vector.EvenOdd)   // fills what the path goes around an odd number of times
)

// Stroke says how to paint a line. The zero Stroke is opaque white, 1 wide and centred, with
// mitered corners and no caps. The first five fields are as in [Fill].
type Stroke struct {
	Color    color.Color
	Gradient *Gradient
	Texture  *texture.Texture
	Matrix   geom.Affine
	Space    Space

	Width      float32 // 0 means 1
	Alignment  Alignment
	Join       Join
	Cap        Cap
	MiterLimit float32 // a corner longer than this many widths is bevelled; 0 means 10

	// Dash is the lengths of dashes and gaps in turn, repeated along each shape; an odd number of
	// them is taken twice. Each dash has the Cap, so one of length 0 is a dot. The lengths are
	// copied. Go allocates a slice that is written in the call, so for a redraw keep it in a variable.
	Dash       []float32
	DashOffset float32 // how far into the pattern each shape starts
}

// Space is the coordinate system of a texture or gradient.
type Space uint8

// The spaces.
const (
	Local  Space = iota // runs from 0 to 1 across each shape, which one copy of a texture covers
	Global              // the drawing's own coordinates, in which a texture has its own size
)

// Alignment moves a stroke towards the inside of its shape, in widths.
// It is PixiJS's alignment minus 0.5, and may lie between the constants. On a closed shape, Inside
// covers nothing outside it however thin it is, and Outside nothing inside.
type Alignment float32

// The usual alignments.
const (
	Outside  Alignment = -0.5
	Centered Alignment = 0
	Inside   Alignment = 0.5
)

// Join is the shape of a stroke's corners.
type Join uint8

// The joins.
const (
	JoinMiter = Join(tessellate.JoinMiter)
	JoinRound = Join(tessellate.JoinRound)
	JoinBevel = Join(tessellate.JoinBevel)
)

// Cap is the shape of an open stroke's ends.
type Cap uint8

// The caps. Round and square ones reach half a width past the end.
const (
	CapButt   = Cap(tessellate.CapButt)
	CapRound  = Cap(tessellate.CapRound)
	CapSquare = Cap(tessellate.CapSquare)
)

const defaultMiterLimit = 10

func (s *Stroke) pen() tessellate.Pen {
	if s.Join > JoinBevel || s.Cap > CapSquare {
		panic("graphics: unknown Join or Cap in a Stroke")
	}
	pen := tessellate.Pen{
		Width: cmp.Or(s.Width, 1), Inset: float32(s.Alignment), MiterLimit: defaultMiterLimit,
		Join: tessellate.Join(s.Join), Cap: tessellate.Cap(s.Cap),
	}
	if s.MiterLimit > 0 {
		pen.MiterLimit = s.MiterLimit
	}
	return pen
}

func (f *Fill) brush() vector.Brush {
	b := vector.Brush{Color: straight(f.Color)}
	switch {
	case f.Gradient != nil:
		alpha := b.Color.A
		b = f.Gradient.brush
		b.Color = color.NRGBA{255, 255, 255, alpha}
	case f.Texture != nil && f.Texture != texture.White():
		b.Texture, b.Local, b.Repeat = f.Texture, f.Space == Local, true
		b.ToUV = cmp.Or(f.Matrix, geom.Identity()).Invert()
		if f.Space == Global {
			b.ToUV = geom.Scale(1/f.Texture.Width(), 1/f.Texture.Height()).Mul(b.ToUV)
		}
	}
	return b
}

func straight(c color.Color) color.NRGBA { return rgba.Unpack(rgba.Pack(c)) }
