package cost

import (
	"testing"
	"time"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// The nodes that a replaced texture matters to are found by an index in a large group, and by a look at
// each in a small one.
func inSmallAndLargeGroups(t *testing.T, test func(t *testing.T, r *warren.Renderer, stage, parent *scene.Container)) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		for _, n := range []int{1, few} {
			for _, nested := range []bool{false, true} {
				parent, _ := spread(n, 100, sprites(nil))
				parent.SetRenderGroup(nested)
				test(t, r, scene.NewContainer(parent), parent)
			}
		}
	})
}

func TestASpritesSizeHoldsThroughAReload(t *testing.T) {
	inSmallAndLargeGroups(t, func(t *testing.T, r *warren.Renderer, stage, parent *scene.Container) {
		art := rt.Solid(t, 8, 8, red)
		sized, wide, plain := scene.NewSprite(art), at(scene.NewSprite(art), 0, 24), at(scene.NewSprite(nil), 32, 0)
		sized.SetSize(20, 20)
		wide.SetWidth(20)
		parent.AddChild(sized, wide, plain)
		for i, size := range []int{16, 4, 24, 12} {
			rt.Render(t, r, stage)
			if i > 0 {
				plain.SetTexture(art) // after the first reload has listed who shows what
			}
			art.Replace(rt.Solid(t, size, size, green))
			img := rt.Frame(t, r, stage)
			for _, corner := range [][2]int{{19, 19}, {19, 23 + size}, {31 + size, size - 1}}[:min(2+i, 3)] {
				rt.Pixel(t, img, corner[0], corner[1], green)
				rt.Pixel(t, img, corner[0]+1, corner[1], black)
				rt.Pixel(t, img, corner[0], corner[1]+1, black)
			}
			if w, h := sized.Width(), sized.Height(); w != 20 || h != 20 {
				t.Errorf("with a texture of %d, the sprite is %v by %v", size, w, h)
			}
		}
	})
}

func TestWhatGrowsByAReloadComesIntoView(t *testing.T) {
	for name, node := range map[string]func(*texture.Texture) scene.Node{
		"a sprite": func(art *texture.Texture) scene.Node { return scene.NewSprite(art) },
		"an animation": func(art *texture.Texture) scene.Node {
			return playing([]*texture.Texture{solid(t, 4), art}, 100*time.Millisecond)
		},
		"particles": func(art *texture.Texture) scene.Node {
			return scene.NewParticleContainer(scene.NewParticle(art, 0, 0))
		},
		"tiles": func(art *texture.Texture) scene.Node {
			layer := scene.NewTileLayer(scene.TileGrid{Width: 4, Height: 64}, scene.Tile{Texture: art})
			layer.SetCell(0, 0, 1)
			return layer
		},
	} {
		t.Run(name, func(t *testing.T) {
			inSmallAndLargeGroups(t, func(t *testing.T, r *warren.Renderer, stage, parent *scene.Container) {
				art := solid(t, 4)
				parent.AddChild(at(node(art), -200, 0))
				scene.Advance(stage, 0.15)
				rt.Pixel(t, rt.Frame(t, r, stage), 8, 8, black)
				art.Replace(rt.Solid(t, 256, 64, green))
				rt.Pixel(t, rt.Frame(t, r, stage), 8, 8, green)
			})
		})
	}
}

func TestAReplacementReachesEveryUserAmongManyTextures(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		stage, others := spread(300, 1, func() *scene.Sprite { return scene.NewSprite(solid(t, 2)) })
		for range 4 { // the later textures come after the first replacement has listed the frames
			art := rt.Solid(t, 8, 8, red)
			stage.AddChild(at(scene.NewSprite(art), 0, 32), at(scene.NewMeshPlane(art, 2, 2), 16, 32), at(playing([]*texture.Texture{art, art}), 32, 32))
			for _, other := range others {
				other.SetTexture(solid(t, 2))
			}
			rt.Pixel(t, rt.Frame(t, r, stage), 4, 36, red)
			art.Replace(rt.Solid(t, 8, 8, green))
			img := rt.Frame(t, r, stage)
			for _, x := range []int{4, 20, 36} {
				rt.Pixel(t, img, x, 36, green)
			}
		}
	})
}
