package execute

import (
	"image"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/instructions"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/shaders"
)

// observer follows an executor through a plan, and may draw between instructions. It is an interface so
// that only games with a smooth camera link Split.
type observer interface {
	before(x *Executor, in instructions.Instruction)
	after(x *Executor, in instructions.Instruction)
	// again reports, when all has been executed, whether that is to be dropped and done once more.
	again(x *Executor) bool
}

// Split sends what is drawn after a smooth camera to a picture of its own, so that the two can be enlarged
// with different offsets.
//
// The split comes between the outermost masks, filters and cameras, and after the last thing that needs to
// blend with what is behind it. A plan that has such a thing is executed twice: first to find it.
type Split struct {
	Camera   *graph.Node
	Stage    image.Rectangle // the grid of both pictures, without their margins
	Front    passes.Target
	Enlarger *shaders.Shader

	Outcome
	progress
	gap   int   // the one at which to split
	tally Tally // before the plan
}

// Outcome is what a split has drawn.
type Outcome struct {
	FrontUsed bool
	// BadMargin says that the target got more than the camera's world and a backdrop. That may have been
	// made to fit the stage, and so be missing from the margin.
	BadMargin bool
}

// progress is how far one execution has come.
type progress struct {
	begun, passed bool        // the root, and the camera
	depth         int         // of effects and cameras
	filled        int         // batches that are known to have filled the margin
	gaps          int         // places after the camera where the split could be
	blends        int         // the last of them that follows something which needs its backdrop
	mark          passes.Mark // at the last gap
}

// Start has the split follow an executor's next plan.
func (s *Split) Start(x *Executor) {
	x.observer, s.tally = s, x.Tally
	s.restart(1)
}

// Finish follows that plan.
func (s *Split) Finish(x *Executor) {
	x.observer, x.Tally.OnBreak, s.Camera = nil, s.tally.OnBreak, nil
}

func (s *Split) restart(gap int) { s.Outcome, s.progress, s.gap = Outcome{}, progress{}, gap }

// encloses reports whether all that an instruction draws must go to one surface.
func encloses(in instructions.Instruction) bool {
	return in.Pushes() || in.Kind == instructions.Camera || in.Kind == instructions.Group && in.Node.Has(graph.HasEffects)
}

// atTop reports whether draws go straight to the target, with no effect in force.
func (s *Split) atTop(x *Executor) bool {
	return s.depth == 0 && x.tree.root == x.plan.Root && !x.plan.Root.Has(graph.HasEffects)
}

func (s *Split) isCamera(in instructions.Instruction) bool {
	return in.Kind == instructions.Camera && in.Node == s.Camera
}

func (s *Split) before(x *Executor, in instructions.Instruction) {
	if !s.begun && x.tree.root == x.plan.Root { // caches come first
		s.begun, s.filled = true, x.Tally.Batches
	}
	if !encloses(in) {
		return
	}
	if !s.passed && s.atTop(x) && x.Tally.Batches > s.filled && in.Node.Contains(s.Camera) {
		s.fillMargin(x)
	}
	if s.isCamera(in) {
		s.checkMargin(x)
	}
	s.depth++
}

// fillMargin extends a backdrop that is just as large as the stage into the margin, which may come into view.
func (s *Split) fillMargin(x *Executor) {
	whole := passes.Enlargement{Area: x.enc.Surface.Pixels, Scale: 1, Mode: blend.None}
	x.enc.DrawEnlarged(s.Enlarger, x.enc.CopyOut(s.Stage), whole)
	s.filled = x.Tally.Batches
}

func (s *Split) checkMargin(x *Executor) { s.BadMargin = s.BadMargin || x.Tally.Batches > s.filled }

func (s *Split) after(x *Executor, in instructions.Instruction) {
	if encloses(in) {
		s.depth--
	}
	if s.isCamera(in) {
		s.passed, s.filled = true, x.Tally.Batches
	}
	if !s.passed || !s.atTop(x) {
		return
	}
	s.gaps++
	switch {
	case s.gaps == s.gap:
		s.checkMargin(x)
		view := x.enc.View
		x.effects.LeaveTarget()
		x.effects.EnterTarget(&s.Front, view)
	case s.gaps > s.gap && x.enc.Mark() != s.mark:
		s.FrontUsed = true
		if x.enc.NeededBackdrop(s.mark) {
			s.blends = s.gaps
		}
	}
	s.mark = x.enc.Mark()
}

func (s *Split) again(x *Executor) bool {
	if s.gaps < s.gap {
		s.checkMargin(x)
	}
	if s.blends == 0 {
		return false
	}
	s.restart(s.blends)
	x.Tally = s.tally
	x.Tally.OnBreak = nil // it has heard of them all; Finish puts it back
	return true
}
