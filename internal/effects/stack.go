// Package effects draws masks, filters, advanced blend modes and caches. It knows nothing of
// batches: it sets a surface up, lets its caller draw, and then puts the result in place.
//
// It runs on the goroutine that renders.
package effects

import (
	"image"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/shaders"
)

// Trees draws the masks that are more than a rectangle or a texture.
type Trees interface {
	// Recorded reports whether a mask was recorded for this frame. See NeedsRecording.
	Recorded(mask *graph.Node) bool
	// DrawTree draws a node and its descendants, given the context inside it.
	DrawTree(root *graph.Node, inside graph.Context)
}

// Stack is the effects that are in force on an encoder.
type Stack struct {
	enc   *passes.Encoder
	trees Trees

	roundPixels bool
	viewport    Box               // to which effects are cut: what the target or a camera shows, and what filters pull in
	ended       []image.Rectangle // the scissors of masks that have ended and are still in the target's stencil
	flipped     Offscreen         // stands in for the target: see EnterTarget
	filter      filterPass

	maskShader, blendShader *shaders.Shader // made on first use
}

// NewStack returns a stack with no effect in force.
func NewStack(enc *passes.Encoder, trees Trees) *Stack { return &Stack{enc: enc, trees: trees} }

// EnterTarget starts drawing into a target.
func (s *Stack) EnterTarget(t *passes.Target, view passes.View) {
	enc := s.enc
	enc.EnterTarget(t)
	enc.View = view
	s.roundPixels, s.viewport = t.RoundPixels, pixelBox(enc.Surface.Pixels, t.Resolution)
	s.ended, s.flipped = s.ended[:0], Offscreen{}
	if t.Antialias && t.Clear && !t.BottomUp {
		// A pixel's samples are not symmetric, so edges would look unlike those on the screen.
		s.enter(&s.flipped, t.Label, enc.Temporary(t.Label, enc.Surface.Pixels, t.Resolution, true), true)
		enc.Surface.ClearTo(t.Color)
		enc.Surface.IsTarget = true
	}
}

// LeaveTarget ends it.
func (s *Stack) LeaveTarget() {
	if s.flipped.pushed {
		s.enc.DrawPicture(nil, s.popOffscreen(&s.flipped), passes.Picture{}, blend.None)
	}
	s.enc.Leave(passes.Surface{})
}

func (s *Stack) setting() Setting {
	return Setting{View: s.enc.View, Resolution: s.enc.Surface.Resolution, RoundPixels: s.roundPixels}
}

// Effect is a node's mask and filters, from Push to Pop. The mask is outermost. The zero value is none.
type Effect struct {
	// Shared lets the node's picture lie on a target beside others'. Its content must need no pass
	// of its own.
	Shared bool
	// Unfiltered leaves out the node's filters and blend mode, which are not for a picture of normals.
	Unfiltered bool

	node     *graph.Node
	inside   graph.Context
	mode     blend.Mode // with which the node's picture meets what is behind
	clip     Clip
	masked   Offscreen
	filtered Offscreen
}

// Push starts a node's effects, and reports whether any of the node can be seen. If not, there is no Pop.
func (s *Stack) Push(e *Effect, n *graph.Node, inside *graph.Context) bool {
	if s.enc.Stencil != adaptor.StencilOff {
		return true // a mask's own effects do not change its shape
	}
	if !inside.Matrix.Finite() {
		return false
	}
	setting := s.setting()
	input, err := inputOf(n.Rare().Effects.Filters, &setting)
	if err != nil {
		s.enc.Omit(err)
		return false
	}
	e.node, e.inside = n, *inside
	if e.Unfiltered {
		input, e.inside.Blend = filterInput{}, blend.Normal
	}
	e.mode = input.blend.Under(e.inside.Blend)
	if !s.pushMask(e, &setting, input.enabled) {
		return false
	}
	if input.enabled && !s.pushFilters(e, &setting, input) {
		s.Pop(e)
		return false
	}
	if (e.masked.pushed || e.filtered.pushed) && input.blend == blend.Inherit && !repeats(n, e.mode) {
		s.enc.Surface.Flattened = e.mode
	}
	return true
}

// Pop ends a node's effects, and draws what they make of it.
func (s *Stack) Pop(e *Effect) {
	if e.filtered.pushed {
		mode := e.mode
		if e.masked.pushed {
			mode = blend.Normal
		}
		s.applyFilters(s.popOffscreen(&e.filtered), e, mode)
	}
	if e.masked.pushed {
		s.applyMask(s.popOffscreen(&e.masked), e)
	}
	s.PopClip(&e.clip)
}

// Offscreen is a temporary picture that is being drawn into.
type Offscreen struct {
	pushed   bool
	outer    passes.Surface
	viewport Box // from before
}

// pictureSettings are what an effect needs of the picture that it starts from.
type pictureSettings struct {
	label             string
	resolution        float32
	antialias, shared bool
}

// pushPlain starts a picture, like the surface, of the part of an area that can be drawn to.
func (s *Stack) pushPlain(o *Offscreen, label string, area Box, shared bool) bool {
	surface := &s.enc.Surface
	area = area.cut(pixelBox(surface.Scissor, surface.Resolution))
	return s.pushOffscreen(o, area, pictureSettings{label, surface.Resolution, surface.Antialias, shared})
}

// pushOffscreen starts a picture of an area. It reports false if none of that could be seen.
func (s *Stack) pushOffscreen(o *Offscreen, area Box, settings pictureSettings) bool {
	enc, pixels := s.enc, area.pixels(settings.resolution)
	if pixels.Empty() || !area.Overlaps(pixelBox(enc.Surface.Scissor, enc.Surface.Resolution)) || !enc.Fits(settings.label, pixels) {
		return false
	}
	var p passes.Picture
	shared := settings.shared
	if shared {
		p, shared = enc.SharedPicture(pixels, settings.resolution, settings.antialias)
	}
	if !shared {
		p = enc.Temporary(settings.label, pixels, settings.resolution, settings.antialias)
	}
	s.enter(o, settings.label, p, settings.antialias)
	return true
}

func (s *Stack) enter(o *Offscreen, label string, p passes.Picture, antialias bool) {
	o.pushed, o.viewport = true, s.viewport
	o.outer = s.enc.Enter(label, p, antialias)
}

func (s *Stack) popOffscreen(o *Offscreen) passes.Picture {
	p := s.enc.Surface.Picture
	s.enc.Leave(o.outer)
	s.viewport = o.viewport
	return p
}
