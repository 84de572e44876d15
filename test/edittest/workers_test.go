package edittest_test

import (
	"testing"

	"github.com/warren2d/warren"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/test/edittest"
)

func TestOutputDoesNotDependOnWorkers(t *testing.T) {
	digest := func(workers int, seed uint64) uint32 {
		r, recorded := rt.Record(t, warren.Options{Width: 96, Height: 96, Workers: workers, NoAtlas: seed == 1, MaxTextures: 4})
		edited, stage := edittest.New(edittest.Config{Seed: seed}), scene.NewContainer()
		var all []*scene.Sprite
		for _, size := range []int{30000, 3000, 2000, 9000, 10} {
			group, tex := scene.NewContainer(), rt.Solid(t, 3, 3, rt.RGB(0xff0000))
			for i := range size {
				s := scene.NewSprite(tex)
				s.SetPosition(0.2*float32(i%174), 0.2*float32(i/174))
				group.AddChild(s)
				all = append(all, s)
			}
			group.SetRenderGroup(true)
			stage.AddChild(group)
		}
		for frame := range 6 {
			stage.AddChild(edited.Step())
			for i := frame; i < len(all); i += 1 + frame%3 {
				all[i].SetRotation(float32(i + frame))
				all[i].SetZIndex(float32(i * frame % 1000))
			}
			rt.Render(t, r, stage)
		}
		r.Wait()
		return recorded.Digest()
	}
	for seed := range uint64(3) {
		digest(1, seed) // fonts keep their glyphs between scenes, so the first drawing uploads in another way
		one := digest(1, seed)
		if digest(2, seed) != one || digest(5, seed) != one {
			t.Errorf("seed %d: the commands differ from one worker's", seed)
		}
	}
}
