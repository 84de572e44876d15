package cost

import (
	"image"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// Every sprite has a texture of its own, and all are in view.
func TestChangingOneTextureLooksAtNoOther(t *testing.T) {
	patch := image.NewRGBA(image.Rect(0, 0, 2, 2))
	for name, change := range map[string]func(s *scene.Sprite, alike, larger *texture.Texture){
		"setting":   func(s *scene.Sprite, alike, _ *texture.Texture) { s.SetTexture(alike) },
		"replacing": func(s *scene.Sprite, alike, _ *texture.Texture) { s.Texture().Replace(alike) },
		"resizing":  func(s *scene.Sprite, _, larger *texture.Texture) { s.Texture().Replace(larger) },
		"updating": func(s *scene.Sprite, _, _ *texture.Texture) {
			rt.Must(t, s.Texture().Source().Update(patch, image.Point{}))
		},
		"destroying": func(s *scene.Sprite, _, _ *texture.Texture) {
			s.Texture().Source().Destroy()
			s.Destroy()
		},
	} {
		t.Run(name, func(t *testing.T) {
			for _, n := range []int{few, many} {
				world, all := spread(n, 2, func() *scene.Sprite { return scene.NewSprite(solid(t, 4)) })
				c := start(t, world).steady(func(frame int) { change(all[frame], solid(t, 4), solid(t, 6)) })
				within(t, name, c, cost{Nodes: 1000, Groups: 1, Textures: 4, Bytes: 4 << 10, Draws: 1, Quads: n})
			}
		})
	}
}

func TestResizingATextureLeavesOtherContentAlone(t *testing.T) {
	atBothSizes(t, func(n int) cost {
		frames, icon := walkCycle(t), scene.NewSprite(solid(t, 4))
		world, _ := spread(n/4, 2, func() scene.Node { return scene.NewContainer(playing(frames), scene.NewNineSliceSprite(frames[0])) })
		world.AddChild(icon)
		c := start(t, world).steady(func(frame int) { icon.Texture().Replace(solid(t, 4+frame%2)) })
		c.Quads = 0 // all are in view
		return c
	})
}

func TestATileEditCostsItsChunk(t *testing.T) {
	for name, x := range map[string]int{"in view": 3, "out of view": 150} {
		t.Run(name, func(t *testing.T) {
			atBothSizes(t, func(n int) cost {
				frames, columns := walkCycle(t), int(math.Sqrt(float64(50*n)))
				layer := scene.NewTileLayer(scene.TileGrid{Width: 8, Height: 8}, scene.Tile{Texture: frames[0]}, scene.Tile{Texture: frames[1]})
				layer.Fill(image.Rect(0, 0, columns, columns), 1)
				g := start(t, watch(scene.NewContainer(layer)))
				edit := func(frame int) { layer.SetCell(x, 3, scene.Cell(frame%3)) }
				c := g.steady(edit)
				g.noAllocs(edit)
				return c
			})
		})
	}
}

// What a hit test visits is counted with the next frame.
func TestAHitTestLooksOnlyNearThePointer(t *testing.T) {
	tex := solid(t, 16)
	with := func(parts int, set func(*scene.Container)) func() scene.Node {
		return func() scene.Node {
			c := unit(tex, parts)
			set(c)
			return c
		}
	}
	for name, node := range map[string]func() scene.Node{
		"sprites":          func() scene.Node { return scene.NewSprite(tex) },
		"containers":       with(4, func(*scene.Container) {}),
		"containers of 12": with(12, func(*scene.Container) {}),
		"large containers": with(34, func(*scene.Container) {}),
		"groups":           with(4, func(c *scene.Container) { c.SetRenderGroup(true) }),
		"hit rectangles":   with(1, func(c *scene.Container) { c.SetHitArea(geom.R(0, 0, 20, 20)) }),
		"buttons in panels": func() scene.Node {
			button := scene.NewSprite(tex)
			button.On(scene.Click, func(*scene.Event) {})
			return scene.NewContainer(unit(tex, 10), button)
		},
	} {
		t.Run(name, func(t *testing.T) {
			atBothSizes(t, func(n int) cost {
				world, all := spread(n, 100, node)
				for _, listener := range all {
					listener.Base().On(scene.Click, func(*scene.Event) {})
				}
				g := start(t, watch(world))
				events := scene.NewEventSystem(g.root)
				point := func(int) {
					if hit := events.HitTest(mgl32.Vec2{108, 8}); hit != all[1] && (hit == nil || hit.Base().Parent() != all[1].Base()) {
						t.Fatalf("the hit is on %v", hit)
					}
				}
				c := g.steady(point)
				g.noAllocs(point)
				return c
			})
		})
	}
}

// measured is a view that draws nothing, and counts the times that its bounds are asked for.
type measured struct {
	scene.Container
	times int
}

func (m *measured) ContentBounds() geom.Rect { return m.DrawnBounds() }

func (m *measured) DrawnBounds() geom.Rect {
	m.times++
	return geom.R(0, 0, 10, 10)
}

func TestAnEffectOnAWideWorldMeasuresOnlyWhatIsNearTheView(t *testing.T) {
	for name, apply := range map[string]func(*scene.Container){
		"a filter":      func(c *scene.Container) { c.SetFilters(filters.NewAlpha(0.5)) },
		"a sprite mask": func(c *scene.Container) { c.SetMask(scene.NewSprite(solid(t, 100))) },
	} {
		for _, n := range []int{few, many} {
			world, _ := spread(n, 32, sprites(solid(t, 32)))
			far := new(measured)
			scene.InitView(far)
			world.AddChild(at(far, 900, 900))
			panel := scene.NewContainer(at(world, -100, -100))
			apply(panel)
			g := start(t, scene.NewContainer(panel))
			if far.times == 0 {
				t.Fatal("the node was never measured")
			}
			far.times = 0
			if c := g.worst(10, still); far.times > 0 || c.Draws != 2 {
				t.Errorf("under %s, among %d, ten frames measure a node out of view %d times, and one takes %+v", name, n, far.times, c)
			}
			g.noAllocs(still)
		}
	}
}

// asked is a filter that counts the times that its settings are asked for.
type asked struct {
	*filters.Alpha
	times int
}

func (f *asked) Settings() shaders.FilterSettings {
	f.times++
	return f.Alpha.Settings()
}

func TestASharedFilterIsNotAskedForEachNodeOutOfView(t *testing.T) {
	times := func(n int) int {
		filter := &asked{Alpha: filters.NewAlpha(0.5)}
		world, all := spread(n, 1000, sprites(solid(t, 8)))
		for i, s := range all {
			s.SetFilters(filter)
			s.SetRenderGroup(i%2 == 1)
		}
		g := start(t, watch(world))
		filter.times = 0
		g.frame(still)
		return filter.times
	}
	if small, large := times(few), times(many); small == 0 || large != small {
		t.Errorf("a frame asks %d times in a small world, and %d in a large one", small, large)
	}
}
