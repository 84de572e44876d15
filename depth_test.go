package warren_test

import (
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

// ladder returns a chain of sortable containers, each a step to the right of the last. Each holds a
// red group that its z-index puts over a green sprite.
func ladder(depth int, step float32) (rungs []*scene.Container) {
	rungs = append(rungs, scene.NewContainer())
	for i := range depth {
		over := rt.Block(0, 0, 1, 8, red)
		over.SetRenderGroup(true)
		over.SetZIndex(1)
		rung := scene.NewContainer(over, rt.Block(0, 0, 1, 8, green))
		rung.SetPosition(step, 0)
		rungs[i].AddChild(rung)
		rungs = append(rungs, rung)
	}
	return rungs
}

// What is remembered of a long path must not outlast a camera, or a frame.
func TestGroupsAtEveryLevelOfADeepWorld(t *testing.T) {
	r, rungs := rt.GL.Open(t, warren.Options{}), ladder(60, 1)
	stage := scene.NewContainer(scene.NewCamera(rungs[0], geom.R(0, 0, 64, 32)), scene.NewCamera(rungs[0], geom.R(0, 32, 64, 32)))
	img := rt.Frame(t, r, stage)
	rt.Pixel(t, img, 60, 4, red)
	rt.Pixel(t, img, 60, 36, red)
	stage.ChildAt(0).Base().Destroy()
	rt.Render(t, r, stage)
	rungs[5].SetPosition(1, 16)
	rt.Pixel(t, rt.Frame(t, r, stage), 60, 52, red)
	rungs[5].SetVisible(false)
	if groups := rt.Render(t, r, stage).Groups; groups != 6 {
		t.Errorf("the stage, the world and four rungs are %d groups", groups)
	}
	rt.NoAllocs(t, func() { rt.Render(t, r, stage) })
}

func BenchmarkLadder(b *testing.B) {
	r, _ := rt.Record(b, warren.Options{})
	for b.Loop() {
		rt.Render(b, r, ladder(10000, 0)[0])
	}
}
