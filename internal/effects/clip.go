package effects

import (
	"fmt"
	"image"
	"math"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
)

// MaxMaskDepth is how many shape masks can be nested on one target. Upright rectangles do not count.
const MaxMaskDepth = 127

// Clip is a scissor or a shape mask that is in force.
//
// Pixels that every mask lets through hold the surface's StencilRef, and no others do. Every draw
// into the stencil changes only pixels that hold one value, so shapes may overlap any number of times.
// A mask raises the pixels inside it by one. An inverse mask raises all, and then lowers those inside
// it; if it is the outermost, lowering them from 0 to 255 is enough.
type Clip struct {
	pushed  bool
	scissor image.Rectangle // from before
	raised  bool
	lowered image.Rectangle // holds the pixels at 255

	isCamera bool
	view     passes.View // from before a camera
	viewport Box
}

// scissorRect returns the pixels of the grid whose centres are in a box, and whether drawing a
// rectangle with those bounds under a transform gives the same.
func scissorRect(b Box, r geom.Rect, m *graph.Matrix, resolution float32, antialias bool) (image.Rectangle, bool) {
	const tolerance = 1.0 / 256
	scale := float64(resolution)
	skewed := func(along, across float64) bool {
		return (math.Abs(along*float64(r.W))+math.Abs(across*float64(r.H)))*scale > tolerance
	}
	exact := !skewed(m.B, m.C) || !skewed(m.A, m.D)
	edge := func(v float64, axis int) float64 {
		whole := passes.Edge(v*scale, axis)
		exact = exact && (!antialias || math.Abs(whole-v*scale) < tolerance)
		return whole
	}
	pixels := Box{edge(b.left, 0), edge(b.top, 1), edge(b.right, 0), edge(b.bottom, 1)}.pixels(1)
	return pixels, exact
}

// rectangular is a node that may be one plain rectangle, as scene.Graphics can.
type rectangular interface{ AsRect() (geom.Rect, bool) }

func rectangleOf(n *graph.Node) (geom.Rect, bool) {
	if shape, ok := n.Content().(rectangular); ok {
		return shape.AsRect()
	}
	return geom.Rect{}, false
}

func isRectangle(n *graph.Node) bool {
	_, ok := rectangleOf(n)
	return ok
}

// scissorOf returns the scissor that does the work of a node's shape mask, if there is one, given the
// transform inside the mask.
func (s *Setting) scissorOf(n *graph.Node, m *graph.Matrix, antialias bool) (image.Rectangle, bool) {
	mask := n.Mask()
	if n.Rare().Effects.Inverse || mask.Links().Children.Len() > 0 {
		return image.Rectangle{}, false
	}
	r, ok := rectangleOf(mask)
	if !ok {
		return image.Rectangle{}, false
	}
	b := BoxOf(r, m)
	if s.rounds(mask) {
		b = s.roundCorners(b, m)
	}
	return scissorRect(b, r, m, s.Resolution, antialias)
}

// NeedsRecording reports whether a node's mask must be recorded and drawn, given the transform inside
// the mask. If not, a scissor or a texture does its work.
func (s *Setting) NeedsRecording(n *graph.Node, m *graph.Matrix, antialias bool) bool {
	kind := MaskKindOf(n)
	if kind != ShapeMask {
		return kind == PictureMask
	}
	_, ok := s.scissorOf(n, m, antialias)
	return !ok
}

// narrow cuts the scissor, and reports whether anything is left.
func (s *Stack) narrow(c *Clip, to image.Rectangle) bool {
	surface := &s.enc.Surface
	to = to.Intersect(surface.Scissor)
	if !to.Empty() {
		c.pushed, c.scissor = true, surface.Scissor
		surface.Scissor = to
	}
	return c.pushed
}

func (s *Stack) deepen() {
	s.enc.Surface.Masks++
	if s.enc.Surface.Masks > MaxMaskDepth {
		s.enc.Fail(fmt.Errorf("shape masks are nested more than %d deep", MaxMaskDepth))
	}
}

func (s *Stack) raise(c *Clip) {
	s.deepen()
	s.enc.Surface.StencilRef++
	c.raised = true
}

// PushCamera limits drawing to a camera's viewport, given the transforms inside the camera and inside
// its world, and reports whether any of that is in view.
func (s *Stack) PushCamera(c *Clip, camera *graph.Node, m, world *graph.Matrix) bool {
	enc, r := s.enc, camera.Own()
	bounds := BoxOf(r, m)
	pixels, exact := scissorRect(bounds, r, m, enc.Surface.Resolution, enc.Surface.Antialias)
	if exact || enc.Stencil != adaptor.StencilOff {
		s.narrow(c, pixels)
	} else if s.narrow(c, pixels.Inset(-1)) {
		s.cleanStencil()
		enc.StencilQuad(adaptor.StencilIncrement, r, m)
		s.raise(c)
	}
	if c.pushed {
		c.isCamera, c.view, c.viewport = true, enc.View, s.viewport
		enc.View, s.viewport = enc.View.Through(camera, m, world), s.viewport.cut(bounds)
	}
	return c.pushed
}

// pushShape limits drawing to a node's shape mask, and reports whether any of that is in view.
func (s *Stack) pushShape(c *Clip, n *graph.Node, inside *graph.Context, setting *Setting) bool {
	surface, mask, inverse := &s.enc.Surface, n.Mask(), n.Rare().Effects.Inverse
	context := *inside
	EnterMask(&context, n)
	pixels, exact := setting.scissorOf(n, &context.Matrix, surface.Antialias)
	// A rectangle that was exact on the target was not recorded, and may be less so in a filter.
	if exact || !inverse && !s.trees.Recorded(mask) {
		return s.narrow(c, pixels)
	}
	shapes := *setting
	shapes.shapesOnly = true
	around := s.under(shapes.drawn(mask, &context.Matrix).Pad(2 / float64(surface.Resolution)))
	switch {
	case around.Empty():
		return inverse
	case !inverse:
		s.narrow(c, around)
		s.cleanStencil()
		s.drawShape(adaptor.StencilIncrement, mask, context)
		s.raise(c)
	case surface.Masks == 0:
		s.cleanStencil()
		scissor := surface.Scissor
		surface.Scissor, c.lowered = around, around
		s.drawShape(adaptor.StencilDecrement, mask, context)
		surface.Scissor = scissor
		s.deepen()
	default:
		s.enc.StencilRects(adaptor.StencilIncrement, surface.Scissor)
		s.raise(c)
		s.drawShape(adaptor.StencilDecrement, mask, context)
	}
	return true
}

func (s *Stack) drawShape(op adaptor.Stencil, mask *graph.Node, inside graph.Context) {
	s.enc.Stencil = op
	s.trees.DrawTree(mask, inside)
	s.enc.Stencil = adaptor.StencilOff
}

// PopClip undoes PushCamera.
func (s *Stack) PopClip(c *Clip) {
	surface := &s.enc.Surface
	if c.raised {
		if surface.IsTarget && surface.Masks == 1 {
			s.ended = append(s.ended, surface.Scissor)
		} else {
			s.enc.StencilRects(adaptor.StencilDecrement, surface.Scissor)
		}
		surface.StencilRef--
		surface.Masks--
	} else if !c.lowered.Empty() {
		surface.StencilRef = math.MaxUint8
		s.enc.StencilRects(adaptor.StencilIncrement, c.lowered)
		surface.StencilRef, surface.Masks = 0, 0
	}
	if c.pushed {
		surface.Scissor = c.scissor
	}
	if c.isCamera {
		s.enc.View, s.viewport = c.view, c.viewport
	}
}

// cleanStencil takes the outermost masks that have ended out of the stencil, if a new one is about to
// overlap any. Until then they do no harm, so many are taken out in one draw, and the last never.
func (s *Stack) cleanStencil() {
	const most = 32 // bounds the search
	surface := &s.enc.Surface
	if !surface.IsTarget || surface.Masks > 0 || len(s.ended) < most && !overlapsAny(surface.Scissor, s.ended) {
		return
	}
	scissor := surface.Scissor
	surface.Scissor, surface.StencilRef = surface.Pixels, 1
	s.enc.StencilRects(adaptor.StencilDecrement, s.ended...)
	surface.Scissor, surface.StencilRef = scissor, 0
	s.ended = s.ended[:0]
}

func overlapsAny(r image.Rectangle, others []image.Rectangle) bool {
	for i := range others {
		if o := &others[i]; r.Min.X < o.Max.X && o.Min.X < r.Max.X && r.Min.Y < o.Max.Y && o.Min.Y < r.Max.Y {
			return true
		}
	}
	return false
}
