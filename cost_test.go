package warren_test

import (
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func TestOneEditUploadsLittle(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{NoAtlas: true})
	stage, sprites := crowd(texture.White(), 100000, 0.1)
	stage.SetSortableChildren(true)
	other := rt.Solid(t, 2, 2, red)
	rt.Render(t, r, stage)
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		name string
		edit func(*scene.Sprite)
	}{
		{"moving", func(s *scene.Sprite) { s.SetPosition(1, 1) }},
		{"hiding", func(s *scene.Sprite) { s.SetVisible(false) }},
		{"retexturing", func(s *scene.Sprite) { s.SetTexture(other) }},
		{"sorting", func(s *scene.Sprite) { s.SetZIndex(random.Float32() - 0.5) }},
		{"appending", func(*scene.Sprite) { stage.AddChild(scene.NewSprite(other)) }},
		{"inserting", func(s *scene.Sprite) { stage.AddChildAt(scene.NewSprite(other), stage.ChildIndex(s)) }},
		{"removing", func(s *scene.Sprite) { s.RemoveFromParent() }},
	} {
		for range 20 {
			c.edit(sprites[random.IntN(len(sprites))])
			if stats := rt.Render(t, r, stage); stats.UploadBytes() > 64<<10 || stats.RecordBytes+stats.IndexBytes == 0 || stats.DrawCalls != 1 {
				t.Fatalf("%s one sprite: %+v", c.name, stats)
			}
		}
	}
	if stats := rt.Render(t, r, stage); stats.RecordBytes+stats.IndexBytes+stats.TextureBytes != 0 {
		t.Errorf("an idle frame: %+v", stats)
	}
}

func TestBusyFramesAllocateNothing(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{Workers: 3})
	stage, sprites := crowd(texture.White(), 20000, 0.1)
	limb := scene.NewContainer(scene.NewContainer(sprites[0]))
	stage.AddChild(limb)
	limb.SetOnRender(func() { limb.SetRotation(limb.Rotation() + 1) })
	tick := 0
	rt.NoAllocs(t, func() {
		tick++
		pooled := sprites[5:50]
		for _, s := range pooled {
			s.RemoveFromParent()
		}
		for _, s := range pooled {
			limb.AddChild(s)
		}
		for i, s := range sprites {
			s.SetPosition(float32(i%50), float32((i*7+tick)%50))
			s.SetZIndex(s.Position().Y())
			s.SetTintRGB(uint32(i * tick))
		}
		if stats := rt.Render(t, r, stage); stats.RecordBytes > 33*len(sprites) {
			t.Fatalf("%+v", stats)
		}
	})
}

func TestManySmallTexturesShareADraw(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, stage := b.Open(t, warren.Options{}), scene.NewContainer()
		add := func(i, side int) *texture.Texture {
			tex := rt.Solid(t, side, side, color.Gray{Y: uint8(i)})
			s := rt.SpriteAt(tex, float32(i%16*4), float32(i/16*4))
			s.SetSize(4, 4)
			stage.AddChild(s)
			return tex
		}
		for i := range 240 {
			add(i, 8)
		}
		rt.Render(t, r, stage)
		var large []*texture.Texture
		for i := 240; i < 256; i++ { // these need more pages
			large = append(large, add(i, 400))
			if stats := rt.Render(t, r, stage); stats.TextureBytes != 4*400*400 || stats.DrawCalls != 1 {
				t.Fatalf("texture %d: %+v", i, stats)
			}
		}
		full := r.Stats().GPUBytes
		for i, tex := range large {
			tex.Source().Destroy()
			add(240+i, 400)
		}
		img := rt.Frame(t, r, stage)
		for i := range 256 {
			rt.Pixel(t, img, i%16*4, i/16*4+3, rt.RGB(uint32(i)*0x010101))
		}
		if r.Stats().GPUBytes > full+1<<16 {
			t.Errorf("replacing textures grew the GPU's memory from %d to %d", full, r.Stats().GPUBytes)
		}
	})
}

func TestCamerasShareOneRecording(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		world, sprites := crowd(rt.Solid(t, 16, 16, red), 10000, 16)
		left, right := scene.NewCamera(world, geom.R(0, 0, 30, 64)), scene.NewCamera(world, geom.R(34, 0, 30, 64))
		right.LookAt(1592, 1592)
		stage := scene.NewContainer(left, right)
		rt.Render(t, r, stage)
		sprites[9999].SetTintRGB(0x800000)
		img := rt.Frame(t, r, stage)
		rt.Pixel(t, img, 29, 60, red)
		rt.Pixel(t, img, 32, 32, black)
		rt.Pixel(t, img, 49, 32, rt.RGB(0x800000))
		if stats := r.Stats(); stats.RecordBytes != 32 || stats.DrawCalls != 2 || stats.Quads > 200 {
			t.Errorf("%+v", stats)
		}
	})
}

func TestSmallGroupsOffScreenAreSkipped(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	stage := scene.NewContainer()
	for i := range 10000 {
		chunk, _ := crowd(texture.White(), 4, 8)
		chunk.SetPosition(float32(i%100*50), float32(i/100*50))
		chunk.SetRenderGroup(true)
		stage.AddChild(chunk)
	}
	rt.Render(t, r, stage)
	if stats := rt.Render(t, r, stage); stats.DrawCalls != 4 {
		t.Errorf("%+v", stats)
	}
}

func TestADeepTree(t *testing.T) {
	r := rt.GL.Open(t, warren.Options{})
	for _, fromTheTop := range []bool{true, false} {
		leaf := rt.SpriteAt(rt.Solid(t, 8, 8, red), 0, 0)
		top, bottom := scene.NewContainer(), scene.NewContainer()
		top.AddChild(bottom)
		for range 10000 {
			next := scene.NewContainer()
			next.SetPosition(1.0/512, 0)
			if fromTheTop {
				bottom.AddChild(next)
				bottom = next
			} else {
				next.AddChild(top)
				top = next
			}
		}
		bottom.AddChild(leaf)
		rt.Pixel(t, rt.Frame(t, r, top), 23, 4, red)
		top.ChildAt(0).Base().SetPosition(0, 30)
		rt.Pixel(t, rt.Frame(t, r, top), 23, 34, red)
		top.Destroy()
	}
}

func TestTenThousandTextures(t *testing.T) {
	stage := scene.NewContainer()
	for i := range 10000 {
		stage.AddChild(scene.NewSprite(rt.Solid(t, 4+i%13, 4+i%7, red)))
	}
	for noAtlas, draws := range map[bool]int{false: 1, true: 625} {
		r, _ := rt.Record(t, warren.Options{NoAtlas: noAtlas})
		if stats := rt.Render(t, r, stage); stats.DrawCalls != draws || stats.Quads != 10000 {
			t.Errorf("with NoAtlas %v: %+v", noAtlas, stats)
		}
	}
}
