package execute

import (
	"image"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/visibility"
	"github.com/warren2d/warren/shaders"
)

// observer follows an executor through a plan, and may draw between instructions. It is an interface so
// that only pixel-art games link Slicer.
type observer interface {
	// before is given the context inside the instruction's group.
	before(x *Executor, g *visibility.Group, in instructions.Instruction, inside graph.Context)
	after(x *Executor, in instructions.Instruction)
	// again reports, when all has been executed, whether that is to be dropped and done once more.
	again(x *Executor) bool
}

// Slide is how far a slice is moved as it is enlarged: the part of a pixel that rounding took from it.
type Slide struct {
	Moves bool // with the smooth camera, and so only within its viewport
	By    [2]float64
}

// Slice is a run of a stage's draws that slide alike, in a picture of their own.
type Slice struct {
	SmallPicture
	Slide Slide
}

// maxSlices bounds their memory, and the times that the screen is drawn over.
const maxSlices = 12

// Slicer cuts the drawing of a stage with a smooth camera into slices: a backdrop, each parallax layer, the
// world, a HUD. The first is the plan's target, and the others start transparent.
//
// A cut can come only where draws go straight to the target, and not into a filter or through a stencil.
// What needs to blend with all that is behind it, as Multiply does, must share a slice with that, which then
// slides with the world. A plan that has such a draw is executed twice: first to find it.
type Slicer struct {
	Scope
	Slices []Slice // after a plan, those that it used
	// BadMargin says that something which may have been made to fit the stage is in a slice that moves. So the
	// margin may lack it.
	BadMargin bool

	enlarger *shaders.Shader
	tally    Tally // before the plan
	merged   int   // the instructions up to this one all go into the first slice
	entered  []entered
	progress
}

// Scope is what a slicer needs to know of a frame.
type Scope struct {
	Camera *graph.Node
	World  Slide           // of the camera's world
	Stage  image.Rectangle // the grid of the pictures, without their margins
	// Whole keeps all up to the end of the camera in the first slice, for passes to work on.
	Whole bool
}

// entered is a camera or a group that is being drawn, and how what is in it slides.
type entered struct {
	node  *graph.Node
	kind  instructions.Kind
	slide Slide
}

// progress is how far one execution has come.
type progress struct {
	begun, passed bool        // the root, and the camera
	unfilled      bool        // the first slice has a backdrop that fillMargin has not seen
	count         int         // of instructions
	blends        int         // the last that needed its backdrop, and did not have it
	mark          passes.Mark // up to which that is known
}

// Start has the slicer follow an executor's next plan.
func (s *Slicer) Start(x *Executor, scope Scope, enlarger *shaders.Shader) {
	x.observer, s.tally, s.Scope, s.enlarger = s, x.Tally, scope, enlarger
	s.restart(0)
}

// Finish follows that plan.
func (s *Slicer) Finish(x *Executor) {
	x.observer, x.Tally.OnBreak, s.Camera = nil, s.tally.OnBreak, nil
}

func (s *Slicer) restart(merged int) {
	s.progress, s.merged, s.BadMargin = progress{}, merged, false
	s.Slices, s.entered = s.Slices[:0], s.entered[:0]
	s.extend().Slide = s.World
}

// extend adds a slice, which keeps the picture that it had in earlier frames.
func (s *Slicer) extend() *Slice {
	if s.Slices == nil {
		s.Slices = make([]Slice, 0, maxSlices)
	}
	s.Slices = s.Slices[:len(s.Slices)+1]
	return s.current()
}

func (s *Slicer) current() *Slice { return &s.Slices[len(s.Slices)-1] }

// canCut reports whether draws go straight to the target.
func (s *Slicer) canCut(x *Executor) bool {
	return x.enc.Surface.IsTarget && x.enc.Surface.Masks == 0 && !x.masking
}

func (s *Slicer) before(x *Executor, g *visibility.Group, in instructions.Instruction, inside graph.Context) {
	s.begun = s.begun || x.tree.root == x.plan.Root // caches come first
	if !s.begun || in.Pops() {
		return
	}
	s.count++
	s.enter(x, g, in, inside)
	if in.Kind == instructions.Group && !in.Node.Has(graph.HasEffects) {
		return // it draws nothing itself
	}
	own := s.slideOf(in)
	if s.canCut(x) {
		s.cutFor(x, own)
	}
	s.watchMargin(x, in, own)
}

// enter notes an instruction inside which things slide otherwise than around it.
func (s *Slicer) enter(x *Executor, g *visibility.Group, in instructions.Instruction, inside graph.Context) {
	slide := s.World
	switch {
	case in.Kind == instructions.Camera && in.Node == s.Camera:
	case in.Kind != instructions.Group:
		return
	case len(s.entered) == 0 && in.Node.Has(graph.Layered) && s.Camera.World().Contains(in.Node):
		// A layer outside the camera draws it.
	case len(s.entered) > 0 && x.tree.root == s.Camera.World() && in.Node.HasParallax():
		context, _ := x.plan.Descents.Shown(inside, g.Scene.Root, in.Node)
		shiftX, shiftY := x.enc.View.Shift(1)
		atX, atY := context.Matrix.TX, context.Matrix.TY
		slide.By = [2]float64{atX - passes.Round(atX+shiftX), atY - passes.Round(atY+shiftY)}
	default:
		return
	}
	s.entered = append(s.entered, entered{in.Node, in.Kind, slide})
}

// slideOf returns how an instruction should slide.
func (s *Slicer) slideOf(in instructions.Instruction) Slide {
	switch {
	case len(s.entered) > 0:
		return s.entered[len(s.entered)-1].slide
	case in.Kind != instructions.Batch && in.Kind != instructions.Drawing && in.Node.Contains(s.Camera):
		return s.World // its filter or mask may leave no chance to cut
	}
	return Slide{}
}

// cutFor makes sure that the next draws go into a slice which slides as they should, if they can have one.
func (s *Slicer) cutFor(x *Executor, slide Slide) {
	if s.count <= s.merged || s.Whole && !s.passed {
		slide = s.World
	}
	spare := maxSlices - len(s.Slices)
	switch {
	case slide == s.current().Slide:
	case x.enc.Surface.Untouched() && (len(s.Slices) > 1 || !s.Whole):
		s.current().Slide = slide
	case spare > 2 || spare == 2 && slide == s.World || spare > 0 && !slide.Moves: // the last two are kept for the world and a HUD
		next := s.extend()
		next.Slide = slide
		x.enc.Fail(next.Ready(x, "a slice of the stage", x.enc.Surface.Pixels, x.plan.Target.Opaque))
		x.enc.Redirect(&next.Target)
	}
}

// watchMargin follows what stays still, and yet goes into a slice that moves.
func (s *Slicer) watchMargin(x *Executor, in instructions.Instruction, own Slide) {
	surface := &x.enc.Surface
	clipped := surface.IsTarget && (surface.Masks > 0 || surface.Scissor != surface.Pixels)
	switch {
	case !own.Moves && s.current().Slide.Moves:
		s.unfilled = s.unfilled || in.Kind == instructions.Batch || in.Kind == instructions.Drawing
	case own.Moves && s.unfilled && !s.passed && s.canCut(x) && !clipped:
		s.fillMargin(x.enc)
	case in.Kind == instructions.Camera && in.Node == s.Camera:
		s.BadMargin = s.BadMargin || s.unfilled || clipped
	}
}

// fillMargin extends a backdrop into the margin, which may come into view.
func (s *Slicer) fillMargin(enc *passes.Encoder) {
	enc.DrawEnlarged(s.enlarger, enc.CopyOut(s.Stage), passes.Enlargement{Area: enc.Surface.Pixels, Scale: 1, Mode: blend.None})
	s.unfilled, s.mark = false, enc.Mark()
}

func (s *Slicer) after(x *Executor, in instructions.Instruction) {
	last := len(s.entered) - 1
	if last >= 0 && s.entered[last].node == in.Node && s.entered[last].kind == in.Kind {
		s.entered = s.entered[:last]
		s.passed = s.passed || in.Node == s.Camera && !x.normals
	}
	if !s.begun || !s.canCut(x) {
		return
	}
	if len(s.Slices) > 1 && x.enc.NeededBackdrop(s.mark) {
		s.blends = s.count
	}
	s.mark = x.enc.Mark()
}

func (s *Slicer) again(x *Executor) bool {
	s.BadMargin = s.BadMargin || s.unfilled
	if s.blends <= s.merged {
		return false
	}
	s.restart(s.blends)
	x.Tally = s.tally
	x.Tally.OnBreak = nil // it has heard of them all; Finish puts it back
	return true
}
