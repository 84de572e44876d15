package scene_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
)

// A stopwatch, a hook and the time that the GPU would work out must agree, however the tree is changed.
func TestAllWaysToTellTimeAgree(t *testing.T) {
	type watch struct {
		*scene.Stopwatch
		hooked, offset time.Duration
		rate           float64
	}
	for seed := range uint64(200) {
		d := rand.New(rand.NewPCG(seed, 5))
		nodes, watches := []*scene.Container{scene.NewContainer()}, []*watch{nil}
		for i := 1; i < 12; i++ {
			n, w := scene.NewContainer(), new(watch)
			w.Stopwatch = scene.NewStopwatch(n, func() { w.offset, w.rate = w.Pace() })
			scene.OnAdvance(n, func(dt float32) { w.hooked += time.Duration(float64(dt) * 1e9) })
			nodes[d.IntN(i)].AddChild(n)
			nodes, watches = append(nodes, n), append(watches, w)
		}
		for step := range 300 {
			i := 1 + d.IntN(len(nodes)-1)
			switch n := nodes[i]; d.IntN(16) {
			case 0:
				n.SetTimeScale([]float32{1, 1, 0.5, 2}[d.IntN(4)])
			case 1:
				n.SetPaused(d.IntN(3) == 0)
			case 2:
				n.SetRenderGroup(!n.IsRenderGroup())
			case 3, 4:
				nodes[d.IntN(i)].AddChild(n)
			case 5:
				n.RemoveFromParent()
			case 6:
				scene.Advance(n, 0.25)
			default:
				scene.Advance(nodes[0], 0.25)
			}
			for i, w := range watches[1:] {
				onGPU := w.offset
				if g := graph.Of(nodes[i+1]).Store.Group; g != nil {
					onGPU += time.Duration(w.rate * float64(g.Clock.Now()))
				}
				if (w.Elapsed()-w.hooked).Abs() > time.Microsecond || (onGPU-w.hooked).Abs() > time.Microsecond {
					t.Fatalf("seed %d, step %d: the hook has had %v, the stopwatch %v and the GPU %v", seed, step, w.hooked, w.Elapsed(), onGPU)
				}
			}
		}
	}
}

func TestAWorldHasTheTimeOfItsFastestCamera(t *testing.T) {
	world := scene.NewContainer()
	game, hud := scene.NewCamera(world, geom.R(0, 0, 9, 9)), scene.NewCamera(world, geom.R(0, 0, 9, 9))
	stage, watch := scene.NewContainer(game, hud), scene.NewStopwatch(world, nil)
	for _, c := range []struct {
		edit func()
		want time.Duration
	}{
		{func() {}, 4},
		{func() { game.SetPaused(true) }, 4},
		{func() { hud.SetTimeScale(0.5) }, 2},
		{func() { world.SetTimeScale(3) }, 6},
		{func() { stage.SetPaused(true) }, 0},
	} {
		c.edit()
		before := watch.Elapsed()
		scene.Advance(stage, 4)
		if got := watch.Elapsed() - before; got != c.want*time.Second {
			t.Errorf("%v have passed, want %d s", got, c.want)
		}
	}
}
