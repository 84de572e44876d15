package cost

import (
	"image"
	"testing"
	"time"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
)

// looks returns how many animations' times an Advance reads, for a world that is all on one clock.
func looks(root scene.Node, world *scene.Container) int {
	schedule := graph.Of(world).Clock().Schedule
	before := schedule.Looks()
	scene.Advance(root, tick)
	return schedule.Looks() - before
}

func TestAdvanceWakesNoMoreInALargerWorld(t *testing.T) {
	for name, grouped := range map[string]bool{"sprites": false, "a render group for each": true} {
		t.Run(name, func(t *testing.T) {
			var read []int
			for _, n := range []int{2 * few, 2 * many} {
				frames := walkCycle(t)
				world, units := spread(n, 64, func() *scene.Container {
					unit := scene.NewContainer(playing(frames, 50*time.Millisecond))
					unit.SetRenderGroup(grouped)
					return unit
				})
				// These end one after another, so something is due in every frame.
				for i, unit := range units[:60] {
					s := unit.ChildAt(0).(*scene.AnimatedSprite)
					s.SetRepeat(2)
					s.SetSpeed(0.5 + float32(i)/30)
				}
				g := start(t, watch(world))
				scene.Advance(g.root, tick)
				most := 0
				for range 60 {
					most = max(most, looks(g.root, world))
				}
				read = append(read, most)
				if last := graph.Of(units[n-1]); last.Clock() != graph.Of(world).Clock() {
					t.Error("a unit has a clock of its own, which Advance must visit")
				}
			}
			if read[0] == 0 || read[1] > read[0]+64 {
				t.Errorf("Advance reads %d animations, and %d in ten times the world", read[0], read[1])
			}
		})
	}
}

func TestCallbacksAreExactInACrowd(t *testing.T) {
	frames := walkCycle(t)
	world, crowd := spread(many, 64, func() *scene.AnimatedSprite { return playing(frames, 10*time.Millisecond) })
	changes := map[int]int{}
	listen := func(i int) { crowd[i].OnFrameChange = func(int) { changes[i]++ } }
	advance := func(ticks int) {
		for range ticks {
			scene.Advance(world, tick)
		}
	}
	advance(3)
	crowd[9000].Restart()
	listen(9000)
	listen(9001)
	crowd[9001].Play()
	advance(1)
	if changes[9000] != 1 || changes[9001] != 1 {
		t.Errorf("callbacks that were set beside a call ran %v times", changes)
	}
	listen(8000)
	advance(1)
	if changes[8000] != 1 {
		t.Errorf("callbacks that were set with no call ran %v times", changes)
	}
}

func TestScaledTimeIsStillTheGPUsToKeep(t *testing.T) {
	frames := walkCycle(t)
	slowed, crowd := spread(few, 2, func() *scene.AnimatedSprite { return playing(frames, 50*time.Millisecond) })
	world := scene.NewContainer(playing(frames, 50*time.Millisecond), slowed)
	slowed.SetTimeScale(0.25)
	g := start(t, watch(world))
	// The world's own scale changes in every frame.
	worst := g.worst(60, func(frame int) {
		world.SetTimeScale(1 + wobble(frame)/2)
		scene.Advance(g.root, tick)
	})
	within(t, "slow motion", worst, cost{Nodes: sweep, Groups: 2, Draws: 1, Quads: few + 1})
	world.SetTimeScale(1)
	scene.Advance(g.root, 0.3) // 1.3 s in all, of which the crowd has had a quarter
	if got := crowd[0].CurrentFrame(); got != 1 {
		t.Errorf("the frame is %d", got)
	}
}

func TestAnimatedTilesOutOfViewCostNothing(t *testing.T) {
	frames := walkCycle(t)
	water := scene.Tile{Frames: []scene.TileFrame{{Texture: frames[0], Duration: 50 * time.Millisecond}, {Texture: frames[1], Duration: 50 * time.Millisecond}}}
	atBothSizes(t, func(n int) cost {
		world, _ := spread(n, 128, func() *scene.TileLayer {
			l := scene.NewTileLayer(scene.TileGrid{}, water)
			l.Fill(image.Rect(0, 0, 2, 2), 1)
			return l
		})
		g := start(t, watch(world))
		return g.steady(func(int) { scene.Advance(g.root, tick) })
	})
}
