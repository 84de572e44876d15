package effects

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
)

// MaxMaskDepth is how many shape masks can be nested on one target. Upright rectangles do not count.
// The stencil has 8 bits, and the rest of its range is for overlaps within inverse masks.
const MaxMaskDepth = 127

// Clip is a scissor or a shape mask that is in force.
//
// Pixels that every mask lets through hold the surface's StencilRef, and all others hold less. A
// mask raises the pixels inside it by one, and an inverse mask lowers them.
type Clip struct {
	pushed  bool
	scissor image.Rectangle // from before
	raised  bool
	lowered *graph.Node
	context graph.Context // inside lowered
}

// scissorRect returns the pixels of a rectangle under a transform, and whether a scissor gives the same.
func scissorRect(r geom.Rect, toPixels geom.Affine, antialias bool) (image.Rectangle, bool) {
	const tolerance = 1.0 / 256
	skewed := func(along, across float32) bool {
		return math.Abs(float64(along*r.W))+math.Abs(float64(across*r.H)) > tolerance
	}
	exact := !skewed(toPixels.B, toPixels.C) || !skewed(toPixels.A, toPixels.D)
	edge := func(v float32) int {
		whole := math.Ceil(max(min(float64(v), 1e9), -1e9) - 0.5)
		exact = exact && (!antialias || math.Abs(whole-float64(v)) < tolerance)
		return int(whole)
	}
	b := toPixels.ApplyRect(r)
	pixels := image.Rect(edge(b.X), edge(b.Y), edge(b.Right()), edge(b.Bottom()))
	return pixels, exact && toPixels.Finite()
}

// rectangular is a node that may be one plain rectangle, as scene.Graphics can.
type rectangular interface{ AsRect() (geom.Rect, bool) }

// scissorOf returns the scissor that does the work of a node's mask, if there is one.
func scissorOf(n, mask *graph.Node, toPixels geom.Affine, antialias bool) (image.Rectangle, bool) {
	shape, ok := mask.Content().(rectangular)
	if !ok || n.Rare().Effects.Inverse || mask.Links().Children.Len() > 0 || mask.Has(graph.Rounded) {
		return image.Rectangle{}, false
	}
	r, ok := shape.AsRect()
	if !ok {
		return image.Rectangle{}, false
	}
	return scissorRect(r, toPixels, antialias)
}

// NeedsStencil reports whether a node's shape mask must be recorded and drawn, given the transform
// from the mask's space to pixels. If not, a scissor does its work.
func NeedsStencil(n *graph.Node, toPixels geom.Affine, antialias bool) bool {
	_, ok := scissorOf(n, n.Mask(), toPixels, antialias)
	return !ok
}

// MaskContext returns the context inside a node's mask, given that inside the node.
func MaskContext(n *graph.Node, inside graph.Context) graph.Context {
	mask := n.Mask()
	if mask.Parent() == n {
		return inside.Enter(mask)
	}
	inside.Matrix = inside.Matrix.Mul(mask.To(n))
	return inside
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

// PushRect limits drawing to a rectangle under a transform, and reports whether any of that is in view.
func (s *Stack) PushRect(c *Clip, r geom.Rect, m graph.Matrix) bool {
	toPixels := s.enc.Surface.ToPixels.After(&m).Affine()
	pixels, exact := scissorRect(r, toPixels, s.enc.Surface.Antialias)
	if exact || s.enc.Stencil != adaptor.StencilOff {
		return s.narrow(c, pixels)
	}
	if s.narrow(c, pixels.Inset(-1)) {
		s.cleanStencil()
		s.enc.StencilQuad(adaptor.StencilIncrement, gpulayout.QuadShape(toPixels, r))
		s.raise(c)
	}
	return c.pushed
}

// pushShape limits drawing to a node's shape mask, and reports whether any of that is in view.
func (s *Stack) pushShape(c *Clip, n, mask *graph.Node, inside graph.Context) bool {
	surface, inverse := &s.enc.Surface, n.Rare().Effects.Inverse
	if mask.Has(graph.Hidden | graph.Unrenderable) {
		return inverse
	}
	context := MaskContext(n, inside)
	toPixels := surface.ToPixels.After(&context.Matrix).Affine()
	// A rectangle that was exact on the target was not recorded, and may be less so in a filter.
	if pixels, ok := scissorOf(n, mask, toPixels, surface.Antialias); ok || !inverse && !s.shapes.Recorded(mask) {
		return s.narrow(c, pixels)
	}
	if inverse {
		s.narrow(c, surface.Scissor)
		s.cleanStencil()
		s.drawShape(adaptor.StencilDecrementAll, mask, context)
		s.deepen()
		c.lowered, c.context = mask, context
		return true
	}
	around, _ := scissorRect(mask.Bounds(toPixels, true), geom.Identity(), false)
	if s.narrow(c, around.Inset(-2)) {
		s.cleanStencil()
		s.drawShape(adaptor.StencilIncrement, mask, context)
		s.raise(c)
	}
	return c.pushed
}

func (s *Stack) drawShape(op adaptor.Stencil, mask *graph.Node, inside graph.Context) {
	s.enc.Stencil = op
	s.shapes.DrawTree(mask, inside)
	s.enc.Stencil = adaptor.StencilOff
}

// PopClip undoes PushRect.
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
	} else if c.lowered != nil {
		s.drawShape(adaptor.StencilIncrementAll, c.lowered, c.context)
		surface.Masks--
	}
	if c.pushed {
		surface.Scissor = c.scissor
	}
}

// cleanStencil takes the outermost masks that have ended out of the stencil, if a new one is about to
// overlap any. Until then they do no harm, so many are taken out in one draw, and the last never.
func (s *Stack) cleanStencil() {
	const most = 32 // bounds the search
	surface := &s.enc.Surface
	if !surface.IsTarget || surface.Masks > 0 || len(s.ended) < most && !slices.ContainsFunc(s.ended, surface.Scissor.Overlaps) {
		return
	}
	scissor := surface.Scissor
	surface.Scissor, surface.StencilRef = image.Rectangle{Max: surface.Size}, 1
	s.enc.StencilRects(adaptor.StencilDecrement, s.ended...)
	surface.Scissor, surface.StencilRef = scissor, 0
	s.ended = s.ended[:0]
}
