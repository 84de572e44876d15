package warren_test

import (
	"errors"
	"image/color"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

func TestWarmUpLeavesNothingToCompile(t *testing.T) {
	program, err := shaders.Parse(shaders.Source{Name: "warm", GLSL: "vec4 shade(Fragment f) { return f.color; }"})
	rendertest.Must(t, err)
	programsAfter := func(warm bool) (before, after int) {
		r, _ := rendertest.Record(t, warren.Options{NoAtlas: true, MaxTextures: 8})
		if warm {
			rendertest.Must(t, errors.Join(r.WarmUp(nil), r.WarmUp(program)))
		}
		before = rendertest.Render(t, r, scene.NewContainer()).Programs
		for _, shader := range []*shaders.Shader{nil, program.NewShader()} {
			stage := scene.NewContainer()
			for range 9 {
				sprite := scene.NewSprite(rendertest.Solid(t, 2, 2, color.White))
				sprite.SetShader(shader)
				stage.AddChild(sprite)
				after = rendertest.Render(t, r, stage).Programs
			}
		}
		return before, after
	}
	if before, after := programsAfter(false); after-before != 8 {
		t.Errorf("cold, the scenes compiled %d programs, want 4 slot counts of each shader", after-before)
	}
	if before, after := programsAfter(true); before != 20 || after != before {
		t.Errorf("%d programs after warming up and %d after the scenes, want 20 and 20", before, after)
	}
}

func TestWarmUpBuildsOnlyChosenVariants(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{})
		for range 2 {
			rendertest.Must(t, r.WarmUp(nil, shaders.Variant{Slots: 1}))
		}
		if stats := rendertest.Render(t, r, scene.NewContainer()); stats.Programs != 1 || stats.DrawCalls != 0 {
			t.Errorf("%d programs and %d draws, want 1 and 0", stats.Programs, stats.DrawCalls)
		}
		if err := r.WarmUp(nil, shaders.Variant{Slots: 3}); err == nil {
			t.Error("no error for a variant that does not exist")
		}
		stage, red := scene.NewContainer(), rendertest.RGB(0xff0000)
		stage.AddChild(scene.NewSprite(rendertest.Solid(t, 8, 8, red)))
		rendertest.Pixel(t, rendertest.Frame(t, r, stage), 4, 4, red)
		if n := r.Stats().Programs; n != 1 {
			t.Errorf("%d programs after the first sprite, want 1", n)
		}
	})
}
