package cost

import (
	"image"
	"math"
	"testing"

	"github.com/warren2d/warren/scene"
)

// forest returns a world in which a layer of 10n tall tiles sorts with a hero.
func forest(t *testing.T, n int) (world *scene.Container, trees *scene.TileLayer, hero *scene.Sprite) {
	trees, hero = scene.NewTileLayer(scene.TileGrid{Width: 16, Height: 16}, scene.Tile{Texture: solid(t, 24)}), scene.NewSprite(solid(t, 8))
	across := int(math.Sqrt(float64(10 * n)))
	trees.Fill(image.Rect(0, 0, across, across), 1)
	world = scene.NewContainer(hero)
	trees.SortWith(world)
	return world, trees, hero
}

func TestTilesThatSortCostWhatIsSeenAndChanged(t *testing.T) {
	t.Run("a walk", func(t *testing.T) {
		atBothSizes(t, func(n int) cost {
			world, _, hero := forest(t, n)
			g := start(t, watch(world))
			walk := func(frame int) { at(hero, 100, float32(frame*7%side)).SetZIndex(hero.Y()) }
			c := g.steady(walk)
			g.noAllocs(walk)
			if c.Draws != 1 {
				t.Errorf("%d draws", c.Draws)
			}
			return c
		})
	})
	t.Run("edits and a pan", func(t *testing.T) {
		atBothSizes(t, func(n int) cost {
			world, trees, _ := forest(t, n)
			camera := watch(world)
			return start(t, camera).steady(func(frame int) {
				trees.SetCell(5, 5, scene.Cell(frame%2))
				camera.Pan(4, 4)
			})
		})
	})
}

func TestParallaxUploadsNothingAndWhatIsLeftOutIsNotPacked(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		hills, _ := spread(n, 64, sprites(solid(t, 8)))
		details, _ := spread(n, 64, sprites(solid(t, 8)))
		hills.SetParallax(0.5, 0.5)
		world := scene.NewContainer(hills, details)
		camera, minimap := watch(world), watch(world)
		minimap.SetZoom(0.01)
		minimap.Exclude(hills, details)
		c := start(t, scene.NewContainer(camera, minimap)).steady(func(frame int) { camera.Pan(float64(wobble(frame)), 0) })
		if c.Bytes != 0 || c.Draws != 2 {
			t.Errorf("a pan takes %+v", c)
		}
		return c
	})
}
