package mapview_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets/internal/mapview"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

var white = color.NRGBA{255, 255, 255, 255}

func asSprite(t mapview.Placed, size float32) scene.Node {
	s := scene.NewSprite(t.Texture)
	x, y := t.Position.Elem()
	scale := mgl32.Vec2{1, 1}
	if t.Flips&scene.FlipX != 0 {
		x, scale[0] = x+size, -1
	}
	if t.Flips&scene.FlipY != 0 {
		y, scale[1] = y+size, -1
	}
	s.SetPosition(x, y)
	s.SetScale(scale.Elem())
	mapview.Paint(s.Base(), t.Tint, 1)
	return s
}

func TestAStackDrawsAsSpritesInOrder(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{})
		random.Check(t, 24, func(rng random.Source) {
			size, step := random.Pick(rng, 8, 8, 4, 12), random.Pick(rng, 8, 1)
			var art []*texture.Texture
			for i := range 4 {
				art = append(art, rendertest.Paint(t, size, size, &texture.Options{Filter: texture.Nearest}, func(x, y int) color.Color {
					return color.NRGBA{uint8(20 * x), uint8(20 * y), uint8(80 * i), uint8(255 * min((x+y+i)%4, 1))}
				}))
			}
			stack, sprites := mapview.Stack{CellSize: 8, TileSize: float32(size)}, scene.NewContainer()
			for range random.Pick(rng, 20, 200, 1500) { // the last is too deep for the planes
				place := func() float32 { return float32(rng.Between(-8/step, 48/step) * step) }
				tile := mapview.Placed{
					Texture: random.Pick(rng, art...), Position: mgl32.Vec2{place(), place()}, Flips: scene.Cell(rng.IntN(4)) * scene.FlipY,
					Tint: random.Pick(rng, white, white, color.NRGBA{255, 255, 255, 100}, color.NRGBA{G: 255, A: 255}),
				}
				stack.Add(tile)
				sprites.AddChild(asSprite(tile, float32(size)))
			}
			planes := scene.NewContainer()
			stack.AddTo(planes)
			rendertest.Same(t, rendertest.Frame(t, r, planes), rendertest.Frame(t, r, sprites))
		})
	})
}

func TestTilesThatOverlapInDrawOrderShareAPlane(t *testing.T) {
	stack := mapview.Stack{CellSize: 8, TileSize: 8}
	for range 2 {
		for i := range 100 * 100 {
			stack.Add(mapview.Placed{Texture: texture.White(), Position: mgl32.Vec2{float32(i%100*8 + i%3), float32(i/100*8 + i%5)}, Tint: white})
		}
	}
	planes := scene.NewContainer()
	stack.AddTo(planes)
	if planes.ChildCount() != 2 {
		t.Errorf("two coats of tiles took %d nodes", planes.ChildCount())
	}
}
