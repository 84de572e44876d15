package cost

import (
	"image"
	"testing"

	"github.com/warren2d/warren/examples/benchmark/workloads"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
)

func TestLitSpritesCostWhatUnlitOnesDo(t *testing.T) {
	g, frame := playWorkload(t, "bunnies")
	limit := g.worst(5, frame)
	// Each light is a node, and 96 bytes. The draws are the normals, the lights and the colours.
	limit.Nodes, limit.Bytes, limit.Draws = limit.Nodes+1024, limit.Bytes+500*100, 3
	limit.Textures = 3 // white, for the slots that a draw leaves unused
	g, frame = playWorkload(t, "lights")
	within(t, "under 500 lights", g.worst(5, frame), limit)
	if g.renderer.Stats().DrawCalls != 3 {
		t.Errorf("%d draws leave something out", g.renderer.Stats().DrawCalls)
	}
	g.noAllocs(frame)
}

func TestShadowsTakeOneDrawForAnyNumberOfLights(t *testing.T) {
	g, frame := playWorkload(t, "shadows")
	limit := cost{Nodes: 2000, Groups: 1, Textures: 2, Bytes: 128 << 10, Draws: 3, Quads: 1}
	within(t, "64 lights", g.worst(20, frame), limit)
	g.noAllocs(frame)
	for i := range 500 {
		lamp := at(lights.NewPoint(300, nil), float32(i*7%workloads.Width), float32(i*13%workloads.Height))
		lamp.SetShadows(true)
		g.root.Base().ChildAt(0).Base().AddChild(lamp)
	}
	if got := g.frame(frame).Draws; got != limit.Draws {
		t.Errorf("564 lights take %d draws", got)
	}
}

func TestATileOccluderCostsWhatIsInReach(t *testing.T) {
	asked := map[int]int{}
	atBothSizes(t, func(n int) cost {
		layer := scene.NewTileLayer(scene.TileGrid{}, scene.Tile{Texture: solid(t, 16)})
		for x := 0; x < n; x += 3 {
			layer.Fill(image.Rect(x, 0, x+2, 30), 1)
		}
		walls, lamp := lights.NewTileOccluder(layer), at(lights.NewPoint(100, nil), 136, 100)
		walls.SetFilter(func(scene.Cell) bool {
			asked[n]++
			return true
		})
		lamp.SetShadows(true)
		g := start(t, watch(lights.NewLit(layer, walls, lamp)))
		move := func(frame int) { lamp.SetX(128 + 20*wobble(frame)) }
		g.noAllocs(move)
		return g.steady(move)
	})
	if asked[few] == 0 || asked[few] != asked[many] || asked[few] > 2000 {
		t.Errorf("by the layer's width, the cells that were looked at are %v", asked)
	}
}
