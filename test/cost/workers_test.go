package cost

import (
	"testing"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

// None of these frames packs enough sprites for that to be what gives the workers their jobs.
func TestLargeFramesUseAllWorkers(t *testing.T) {
	const workers = 4
	art := solid(t, 2)
	kinds := map[string]func(n int) (scene.Node, func(frame int)){
		"bending": func(n int) (scene.Node, func(int)) {
			world, planes := spread(n/16, 1, func() *scene.MeshPlane { return scene.NewMeshPlane(art, 4, 4) })
			return world, func(frame int) {
				for _, plane := range planes {
					plane.Geometry().EditPositions(0, 16)[5][0] += wobble(frame)
				}
			}
		},
		"turning": func(n int) (scene.Node, func(int)) {
			// One sprite at the tip of each chain keeps it in view.
			var joints []*scene.Container
			world, _ := spread(n/16, 1, func() *scene.Container {
				chain := scene.NewContainer(scene.NewSprite(art))
				for range 16 {
					joints = append(joints, chain)
					chain = scene.NewContainer(chain)
				}
				return chain
			})
			return world, func(frame int) {
				for _, joint := range joints {
					joint.SetRotation(float32(frame) / 1000)
				}
			}
		},
		"sorting": func(n int) (scene.Node, func(int)) {
			world, all := spread(n, 0.5, sprites(art))
			return world, func(frame int) {
				for i, s := range all {
					s.SetZIndex(float32((i + frame) * 7919 % 1009))
				}
			}
		},
	}
	for name, build := range kinds {
		for n, shared := range map[int]bool{few: false, 8 * many: true} {
			r, _ := rt.Record(t, warren.Options{Width: side, Height: side, Workers: workers})
			root, edit := build(n)
			jobs := 0
			for frame := range 3 {
				edit(frame)
				jobs = rt.Render(t, r, root).Jobs
			}
			if shared && jobs < 2*workers || !shared && jobs > 0 {
				t.Errorf("%s %d gives %d workers %d jobs", name, n, workers, jobs)
			}
		}
	}
}
