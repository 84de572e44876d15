package cost

import (
	"math/rand/v2"
	"testing"

	"github.com/warren2d/warren/scene"
)

func TestEditingAContainerCostsNoneOfItsDescendants(t *testing.T) {
	edits := map[string]func(c *scene.Container, by float32){
		"moving":  func(c *scene.Container, by float32) { c.SetPosition(by, by) },
		"turning": func(c *scene.Container, by float32) { c.SetRotation(by / 100) },
		"scaling": func(c *scene.Container, by float32) { c.SetScale(1+by/100, 1) },
		"tinting": func(c *scene.Container, by float32) { c.SetTintRGB(uint32(0x8080 + by)) },
		"fading":  func(c *scene.Container, by float32) { c.SetAlpha(0.5 + by/4) },
	}
	for name, stageOf := range map[string]func(edited *scene.Container) *scene.Container{
		"on the stage": func(c *scene.Container) *scene.Container { return scene.NewContainer(c) },
		"nested": func(c *scene.Container) *scene.Container {
			return scene.NewContainer(at(scene.NewContainer(at(scene.NewContainer(c), 3, 3)), 2, 2))
		},
		"under a mask": func(c *scene.Container) *scene.Container {
			return masked(c, scene.NewGraphics().Rect(0, 0, 200, 200))
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, n := range []int{few, many} {
				tex := solid(t, 8)
				near, _ := spread(n/2, 1, sprites(tex))
				far, _ := spread(n/10, 1, func() *scene.Container { return unit(tex, 5) })
				edited := scene.NewContainer(near, scene.NewSprite(tex), scene.NewContainer(far))
				g := start(t, stageOf(edited))
				for what, edit := range edits {
					step := func(frame int) { edit(edited, wobble(frame)) }
					c := g.steady(step)
					within(t, what, c, cost{Nodes: sweep, Groups: 1, Bytes: 1024, Draws: 1, Quads: n + 1})
					if c.Quads != n+1 || c.Bytes == 0 {
						t.Errorf("%s %d sprites drew %d and sent %d bytes", what, n+1, c.Quads, c.Bytes)
					}
					g.noAllocs(step)
				}
			}
		})
	}
}

func TestParallaxLayersShareADraw(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		tex, stage := solid(t, 32), scene.NewContainer()
		for range 5 {
			layer, _ := spread(n, 64, sprites(tex))
			stage.AddChild(layer)
		}
		c := start(t, stage).steady(func(frame int) {
			for i := range 5 {
				stage.ChildAt(i).Base().SetX(-float32(frame * i))
			}
		})
		if c.Draws != 1 {
			t.Errorf("five layers take %d draws", c.Draws)
		}
		return c
	})
}

func TestAScrollingListCostsTheRowsThatShow(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		tex, list := solid(t, 8), scene.NewContainer()
		for i := range n {
			list.AddChild(at(unit(tex, 5), 0, float32(10*i)))
		}
		g := start(t, masked(list, scene.NewGraphics().Rect(0, 0, 50, 50)))
		c := g.worst(100, func(frame int) { list.SetY(-3 * float32(frame)) })
		within(t, "scrolling", c, cost{Nodes: 1000, Groups: 1, Bytes: 8 << 10, Draws: 1, Quads: 5 * 12})
		return c
	})
}

func TestSortingUnitsCostsAsSortingSpritesDoes(t *testing.T) {
	sorting := func(n, moving int, step float32, parts int) cost {
		tex, dice := solid(t, 8), rand.New(rand.NewPCG(1, 2))
		world, units := spread(n, step, func() scene.Node {
			if parts == 1 {
				return scene.NewSprite(tex)
			}
			return unit(tex, parts)
		})
		world.SetSortableChildren(true)
		g := start(t, watch(world))
		return g.steady(func(int) {
			for _, u := range units[:moving] {
				u.Base().SetZIndex(u.Base().Y() + 4*step*dice.Float32())
			}
		})
	}
	for _, n := range []int{few, many} {
		for name, c := range map[string]struct {
			moving int
			step   float32
		}{"all, in view": {n, 2}, "a few, in view": {20, 2}, "all, in a wide world": {n, 64}, "a few, in a wide world": {20, 64}} {
			one := sorting(n, c.moving, c.step, 1)
			// Only the indices, which list each quad, may be five times as many.
			limit := cost{Nodes: one.Nodes*5/4 + 64, Groups: one.Groups, Bytes: 6 * one.Bytes, Draws: 1, Quads: 5 * one.Quads}
			within(t, name, sorting(n, c.moving, c.step, 5), limit)
		}
	}
}
