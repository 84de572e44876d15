// Package effects draws masks, filters, advanced blend modes and caches. It knows nothing of
// batches: it sets a surface up, lets its caller draw, and then puts the result in place.
//
// It runs on the goroutine that renders.
package effects

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/shaders"
)

// Shapes draws the masks that go into the stencil.
type Shapes interface {
	// Recorded reports whether a mask was recorded for this frame. See NeedsStencil.
	Recorded(mask *graph.Node) bool
	// DrawTree draws a node and its descendants, given the context inside it.
	DrawTree(root *graph.Node, inside graph.Context)
}

// Stack is the effects that are in force on an encoder.
type Stack struct {
	enc    *passes.Encoder
	shapes Shapes

	ended  []image.Rectangle // the scissors of masks that have ended and are still in the target's stencil
	filter filterPass

	maskShader, blendShader *shaders.Shader // made on first use
}

// NewStack returns a stack with no effect in force.
func NewStack(enc *passes.Encoder, shapes Shapes) *Stack { return &Stack{enc: enc, shapes: shapes} }

// EnterTarget starts drawing into a target.
func (s *Stack) EnterTarget(t *passes.Target) {
	s.enc.EnterTarget(t)
	s.ended = s.ended[:0]
}

// Effect is a node's mask and filters, from Push to Pop. The mask is outermost. The zero value is none.
type Effect struct {
	// Shared lets the node's picture lie on a target beside others'. Its content must need no pass
	// of its own.
	Shared bool

	node     *graph.Node
	inside   graph.Context
	clip     Clip
	masked   Offscreen
	filtered Offscreen
}

// Push starts a node's effects, and reports whether any of the node can be seen. If not, there is no Pop.
func (s *Stack) Push(e *Effect, n *graph.Node, inside graph.Context) bool {
	if s.enc.Stencil != adaptor.StencilOff {
		return true // a mask's own effects do not change its shape
	}
	e.node, e.inside = n, inside
	effects, m := n.Rare().Effects, inside.Matrix.Affine()
	if !m.Finite() {
		return false
	}
	input, filtered := inputOf(effects.Filters, s.enc.Surface.Resolution)
	switch mask := n.Mask(); {
	case mask == nil:
	case mask.Pose().Kind != graph.Sprite:
		if !s.pushShape(&e.clip, n, mask, inside) {
			return false
		}
	case mask.Texture() == nil || mask.Texture().Source().Destroyed():
		if !effects.Inverse {
			return false
		}
	case !s.pushOffscreen(&e.masked, "masked", n.Bounds(m, true), s.likeSurface(), e.Shared && !filtered):
		return false
	}
	if !filtered {
		return true
	}
	area := m.ApplyRect(effects.FilterArea)
	if effects.FilterArea == (geom.Rect{}) {
		area = n.Bounds(m, true)
	}
	input.antialias = input.antialias && s.enc.Surface.Antialias
	if !s.pushOffscreen(&e.filtered, "filter input", area, input, e.Shared) {
		s.Pop(e)
		return false
	}
	return true
}

// Pop ends a node's effects, and draws what they make of it.
func (s *Stack) Pop(e *Effect) {
	if e.filtered.pushed {
		s.applyFilters(s.popOffscreen(&e.filtered), e.node, e.inside)
	}
	if e.masked.pushed {
		s.maskWithSprite(s.popOffscreen(&e.masked), e.node, e.inside)
	}
	s.PopClip(&e.clip)
}

// Offscreen is a temporary picture that is being drawn into.
type Offscreen struct {
	pushed bool
	outer  passes.Surface
}

// pictureSettings are what an effect needs of the picture that it starts from.
type pictureSettings struct {
	padding, resolution float32
	antialias           bool
}

func (s *Stack) likeSurface() pictureSettings {
	return pictureSettings{resolution: s.enc.Surface.Resolution, antialias: s.enc.Surface.Antialias}
}

// pushOffscreen starts a picture of an area, cut to what is on screen and then padded. It reports
// false if none of the result could be seen.
func (s *Stack) pushOffscreen(o *Offscreen, label string, area geom.Rect, settings pictureSettings, shared bool) bool {
	view, scale := s.enc.Surface.Viewport, settings.resolution
	if area == (geom.Rect{}) {
		return false
	}
	area = passes.Outward(scale*max(area.X, view.X), scale*max(area.Y, view.Y), scale*min(area.Right(), view.Right()), scale*min(area.Bottom(), view.Bottom()))
	area = geom.R(area.X/scale, area.Y/scale, area.W/scale, area.H/scale).Pad(settings.padding, settings.padding)
	if area.Empty() || !area.Overlaps(s.enc.Surface.Visible()) {
		return false
	}
	var p passes.Picture
	shared = shared && !settings.antialias
	if shared {
		p, shared = s.enc.SharedPicture(area, scale)
	}
	if !shared {
		p = s.enc.Temporary(label, area, scale, settings.antialias)
	}
	o.pushed, o.outer = true, s.enc.Enter(label, p, settings.antialias)
	return true
}

func (s *Stack) popOffscreen(o *Offscreen) passes.Picture {
	p := s.enc.Surface.Picture
	s.enc.Leave(o.outer)
	return p
}

// unitTo returns the transform from the unit square to a rectangle.
func unitTo(r geom.Rect) graph.Matrix {
	return graph.Matrix{A: float64(r.W), D: float64(r.H), TX: float64(r.X), TY: float64(r.Y)}
}
