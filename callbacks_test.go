package warren_test

import (
	"errors"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

func TestARootMayDestroyItselfInItsCallback(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	stage := scene.NewContainer(rt.Block(0, 0, 8, 8, red))
	stage.SetOnRender(stage.Destroy)
	if draws := rt.Render(t, r, stage).DrawCalls; draws != 0 {
		t.Errorf("a destroyed root took %d draws", draws)
	}
}

func TestACallbackMayDrawItsOwnNode(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	mirror, hero, calls := rt.NewTarget(t, 8, 8, nil), rt.Block(0, 0, 8, 8, red), 0
	hero.SetOnRender(func() {
		calls++
		if calls > 2 {
			t.Fatal("the callback calls itself")
		}
		rt.Must(t, r.RenderTo(mirror, hero, nil))
	})
	stage := scene.NewContainer(hero, scene.NewSprite(mirror))
	rt.Render(t, r, stage)
	rt.Render(t, r, stage)
	if calls != 2 {
		t.Errorf("two frames made %d calls", calls)
	}
}

func TestANodeSeenThroughTwoWorldsAdvancesOnce(t *testing.T) {
	hero, steps := scene.NewContainer(), 0
	scene.OnAdvance(hero, func(float32) { steps++ })
	world, viewport := scene.NewContainer(hero), geom.R(0, 0, 8, 8)
	stage := scene.NewContainer(scene.NewCamera(hero, viewport), scene.NewCamera(world, viewport))
	scene.Advance(stage, 1)
	scene.Advance(stage, 1)
	if steps != 2 {
		t.Errorf("two frames took %d steps", steps)
	}
}

func TestLostTargetsMayBeDrawnAgainAtOnce(t *testing.T) {
	var r *warren.Renderer
	target, redrawn := rt.NewTarget(t, 8, 8, nil), 0
	paint := func([]*texture.Source) {
		rt.Must(t, r.RenderTo(target, rt.Block(0, 0, 8, 8, red), nil))
		redrawn++
	}
	r, f := faulty(t, func() adaptor.Adaptor { return record.New() }, warren.Options{Inline: true, OnTargetsLost: paint})
	paint(nil)
	f.FailAt(1, warren.ErrDeviceLost)
	if err := r.Render(scene.NewSprite(target)); !errors.Is(err, warren.ErrDeviceLost) || redrawn != 2 {
		t.Errorf("the loss gave %v, and the target was drawn %d times", err, redrawn)
	}
}

func TestAPassMayRemoveItself(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	ran, once := "", new(warren.Pass)
	once.Execute = func(*warren.PassContext) error {
		r.RemovePass(once)
		ran += "a"
		return nil
	}
	r.AddPass(once)
	r.AddPass(&warren.Pass{Execute: func(*warren.PassContext) error { ran += "b"; return nil }})
	rt.Render(t, r, scene.NewContainer())
	rt.Render(t, r, scene.NewContainer())
	if ran != "abb" {
		t.Errorf("the passes ran as %q", ran)
	}
}

type panicking struct{ shaders.FilterSettings }

func (*panicking) Apply(shaders.FilterPass, shaders.Image, shaders.Image) error { panic("a bug") }

// The frame that panics has queued indices that it only lent, and the next one builds others.
func testPanicInAFilter(t *testing.T, r *warren.Renderer) {
	stage, _ := crowd(texture.White(), 4000, 0.01)
	stage.ChildAt(0).Base().SetPosition(60, 30)
	top := rt.Block(0, 0, 20, 20, red)
	stage.AddChild(top)
	top.SetFilters(new(panicking))
	func() {
		defer func() { _ = recover() }()
		t.Errorf("Render returned %v", r.Render(stage))
	}()
	top.SetFilters()
	rt.Pixel(t, rt.Frame(t, r, stage), 60, 30, white)
}
