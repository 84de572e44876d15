package warren_test

import (
	"image/color"
	"testing"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func cachedAt(x, y float32, children ...scene.Node) *scene.Container {
	c := scene.NewContainer(children...)
	c.SetPosition(x, y)
	c.CacheAsTexture(0)
	return c
}

func TestCaches(t *testing.T) {
	rt.WithOneRenderer(t, map[string]func(*testing.T, *warren.Renderer){
		"pixel art": testCachedPixelArt, "side by side": testCachesLeaveNoSeam, "a zoom": testCacheFollowsZoom, "a layer": testCachedLayer,
		"also in a cached camera": testCacheSeenInACache,
	})
}

func testCachedPixelArt(t *testing.T, r *warren.Renderer) {
	art := rt.Paint(t, 8, 8, &texture.Options{Filter: texture.Nearest}, func(x, y int) color.Color { return color.Gray{Y: uint8(255 * ((x + y) % 2))} })
	chunk := cachedAt(2, 2, scene.NewSprite(art))
	stage := scene.NewContainer(chunk)
	stage.SetScale(5, 5)
	got := rt.Frame(t, r, stage)
	chunk.Uncache()
	rt.Same(t, got, rt.Frame(t, r, stage))
}

func testCachesLeaveNoSeam(t *testing.T, r *warren.Renderer) {
	world := scene.NewContainer()
	for i := range 16 {
		world.AddChild(cachedAt(float32(i%4*25-20), float32(i/4*25-20), rt.Block(0, 0, 25, 25, green)))
	}
	camera, want := rt.Through(world, 1.13), rt.Frame(t, r, rt.Block(0, 0, 64, 64, green))
	for frame := range 12 {
		camera.Pan(0.37, 0.21)
		if frame > 5 {
			camera.SetZoom(camera.Zoom() * 1.02)
		}
		rt.Same(t, rt.Frame(t, r, camera), want)
		if passes := r.Stats().Passes; passes > 1 && frame > 1 && frame != 6 {
			t.Errorf("frame %d takes %d passes", frame, passes)
		}
	}
}

func testCacheFollowsZoom(t *testing.T, r *warren.Renderer) {
	build := func() scene.Node {
		return scene.NewGraphics().Circle(8, 8, 6).Rect(-500, 1, 1000, 1).FillRGB(0xffffff, 1)
	}
	cached := cachedAt(0, 0, build())
	for _, zoom := range []float64{1, 3, 0.5, 20} {
		want := rt.Frame(t, r, rt.Through(build(), zoom))
		if off := rt.Off(rt.Frame(t, r, rt.Through(scene.NewContainer(cached), zoom)), want, 2); off > 4 {
			t.Errorf("at zoom %v, %d pixels differ", zoom, off)
		}
	}
}

func testCachedLayer(t *testing.T, r *warren.Renderer) {
	bar, layer := rt.Block(0, 0, 8, 8, green), scene.NewRenderLayer()
	layer.Attach(bar)
	layer.CacheAsTexture(0)
	rt.Pixel(t, rt.Frame(t, r, scene.NewContainer(layer, bar)), 4, 4, green)
}

func testCacheSeenInACache(t *testing.T, r *warren.Renderer) {
	world := scene.NewContainer(cachedAt(0, 0, rt.Block(0, 0, 8, 8, green)))
	minimap := cachedAt(32, 0, scene.NewCamera(world, geom.R(0, 0, 32, 32)))
	img := rt.Frame(t, r, scene.NewContainer(scene.NewCamera(world, geom.R(0, 0, 32, 32)), minimap))
	rt.Pixel(t, img, 4, 4, green)
	rt.Pixel(t, img, 36, 4, green)
}

func TestCachesTakeMemoryOnlyNearTheView(t *testing.T) {
	const chunk = 4 << 20
	var now time.Duration
	r, _ := rt.Record(t, warren.Options{Width: 1280, Height: 720, Clock: func() time.Duration { return now }})
	base, world := rt.Render(t, r, rt.Block(0, 0, 1, 1, red)).GPUBytes, scene.NewContainer()
	for i := range 400 {
		world.AddChild(cachedAt(float32(i%20*1024), float32(i/20*1024), rt.Block(0, 0, 1024, 1024, red)))
	}
	camera := scene.NewCamera(world, geom.R(0, 0, 1280, 720))
	holds := func(when string, chunks int) {
		t.Helper()
		if held := rt.Render(t, r, camera).GPUBytes - base; held > chunks*chunk+chunk/2 {
			t.Fatalf("%s, caches hold %d MB", when, held>>20)
		}
	}
	holds("at first", 2)
	for range 60 {
		camera.Pan(300, 300)
		holds("in a pan", 20)
	}
	camera.SetZoom(30)
	holds("zoomed in", 20)
	camera.SetZoom(1)
	world.SetVisible(false)
	for range 4 {
		now += time.Minute
		rt.Render(t, r, camera)
	}
	holds("idle", 0)
	world.SetVisible(true)
	if rt.Render(t, r, camera).Quads == 0 {
		t.Error("the caches did not come back")
	}
}
