package warren_test

import (
	"image/color"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// These are features that work alone, used together.
func TestCombinations(t *testing.T) {
	rt.WithOneRenderer(t, map[string]func(*testing.T, *warren.Renderer){
		"a cache that shrinks":             testShrinkingCache,
		"a cached world":                   testCachedWorld,
		"a cache on two targets":           testCacheOnTwoTargets,
		"a layer's member in a cache":      testMemberInACache,
		"a layer's member that comes late": testLateMember,
		"a zero camera":                    testZeroCamera,
		"a sprite parked far away":         testParkedSprite,
		"a snapshot at scale zero":         testFlatSnapshot,
		"reading an image":                 testReadingAnImage,
		"a panic in a filter":              testPanicInAFilter,
	})
}

func testShrinkingCache(t *testing.T, r *warren.Renderer) {
	cached, _ := crowd(texture.White(), 5000, 0.01)
	cached.CacheAsTexture(0)
	stage := scene.NewContainer(cached)
	rt.Render(t, r, stage)
	cached.RemoveChildren()
	cached.AddChild(rt.Block(0, 0, 8, 8, red))
	cached.UpdateCache()
	rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, red)
}

func testCachedWorld(t *testing.T, r *warren.Renderer) {
	world := scene.NewContainer(rt.Block(0, 0, 8, 8, red))
	world.CacheAsTexture(0)
	img := rt.Frame(t, r, scene.NewContainer(world, scene.NewCamera(world, geom.R(32, 32, 32, 32))))
	rt.Pixel(t, img, 4, 4, red)
	rt.Pixel(t, img, 36, 36, red)
}

func testCacheOnTwoTargets(t *testing.T, r *warren.Renderer) {
	content := rt.Block(0, 0, 8, 8, red)
	cached := scene.NewContainer(content)
	cached.CacheAsTexture(0)
	stage := scene.NewContainer(cached)
	rt.Render(t, r, stage)
	content.SetTint(green) // shows if the cache is drawn again
	rt.Must(t, r.RenderTo(rt.NewTarget(t, 8, 8, &texture.Options{Resolution: 2}), stage, nil))
	rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, red)
}

func testMemberInACache(t *testing.T, r *warren.Renderer) {
	bar, layer := rt.Block(16, 0, 8, 8, green), scene.NewRenderLayer()
	cached := scene.NewContainer(rt.Block(0, 0, 8, 8, red), bar)
	cached.CacheAsTexture(0)
	layer.Attach(bar)
	stage := scene.NewContainer(cached, layer)
	for range 2 {
		rt.Pixel(t, rt.Frame(t, r, stage), 20, 4, green)
	}
}

func testLateMember(t *testing.T, r *warren.Renderer) {
	bar, layer := rt.Block(0, 0, 8, 8, green), scene.NewRenderLayer()
	enemy, stage := scene.NewContainer(bar), scene.NewContainer(layer)
	enemy.SetRenderGroup(true)
	layer.Attach(bar)
	rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, black)
	stage.AddChild(enemy)
	rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, green)
}

func testZeroCamera(t *testing.T, r *warren.Renderer) {
	var camera scene.Camera
	rt.Render(t, r, &camera)
	camera.SetViewport(geom.R(0, 0, 64, 64))
	if p := camera.ToWorld(mgl32.Vec2{33, 32}); p != (mgl32.Vec2{1, 0}) {
		t.Errorf("a pixel right of the centre is %v in the world", p)
	}
	camera.SetWorld(rt.Block(0, 0, 8, 8, red))
	rt.Pixel(t, rt.Frame(t, r, &camera), 36, 36, red)
}

func testParkedSprite(t *testing.T, r *warren.Renderer) {
	world := scene.NewContainer(rt.Block(-1e10, 0, 8, 8, green), rt.Block(100, 0, 8, 8, red))
	world.SetPosition(-100, 0)
	for range 2 {
		rt.Pixel(t, rt.Frame(t, r, world), 4, 4, red)
	}
}

func testFlatSnapshot(t *testing.T, r *warren.Renderer) {
	node := scene.NewContainer(rt.Block(0, 0, 8, 8, red))
	node.SetScale(0, 0)
	img, err := r.Snapshot(node)
	rt.Must(t, err)
	rt.Pixel(t, img, 4, 4, red)
}

func testReadingAnImage(t *testing.T, r *warren.Renderer) {
	for _, o := range []*texture.Options{nil, {Mipmaps: true}, {Alpha: texture.Straight}} {
		img, err := r.ReadTexture(rt.Paint(t, 4, 4, o, func(int, int) color.Color { return color.NRGBA{255, 0, 0, 128} }))
		rt.Must(t, err)
		rt.Pixel(t, img, 3, 3, color.RGBA{128, 0, 0, 128})
	}
}

func TestUncachingAGroupFreesItsTexture(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	group := scene.NewContainer(rt.Block(0, 0, 8, 8, red))
	group.SetRenderGroup(true)
	stage := scene.NewContainer(group)
	before := rt.Render(t, r, stage).Textures
	group.CacheAsTexture(0)
	rt.Render(t, r, stage)
	group.Uncache()
	if after := rt.Render(t, r, stage).Textures; after != before {
		t.Errorf("%d textures became %d", before, after)
	}
}

// The rectangle lies on whole pixels of the screen, but not on those of the filter's picture.
func TestARectangleMaskInACoarseFilter(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{Antialias: true})
	mask, coarse := scene.NewGraphics().Rect(1, 1, 20, 20).FillRGB(0xffffff, 1), filters.NewAlpha(1)
	coarse.Resolution, coarse.Antialias = 0.5, true
	content := rt.Block(0, 0, 32, 32, red)
	content.SetMask(mask)
	stage := scene.NewContainer(content, mask)
	stage.SetFilters(coarse)
	// A stencil with no mask drawn into it would hide the content, and take a draw more to undo.
	if draws := rt.Render(t, r, stage).DrawCalls; draws != 2 {
		t.Errorf("the content and the filter took %d draws", draws)
	}
}

func TestAStretchedCacheIsTheSameAfterALoss(t *testing.T) {
	r, f := faulty(t, rt.GL, warren.Options{Inline: true})
	cached := scene.NewContainer(rt.Block(0, 0, 5, 5, red))
	cached.CacheAsTexture(0)
	cached.SetScale(10, 10)
	stage := scene.NewContainer(cached)
	want := rt.Frame(t, r, stage)
	f.FailAt(1, warren.ErrDeviceLost)
	rt.ErrorSays(t, r.Render(stage), "lost")
	rt.Same(t, rt.Frame(t, r, stage), want)
}

func TestASharedMaskAllocatesNothing(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	mask, stage := rt.StencilRect(0, 0, 8, 8), scene.NewContainer()
	for range 10 {
		masked := rt.Block(0, 0, 8, 8, red)
		masked.SetMask(mask)
		stage.AddChild(masked)
	}
	rt.NoAllocs(t, func() { rt.Render(t, r, stage) })
}

func TestCullingDoesNotFlipBetweenTargets(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	world, _ := crowd(texture.White(), 10000, 10)
	minimap, options := rt.NewTarget(t, 50, 50, nil), &warren.DrawOptions{Transform: geom.Scale(0.05, 0.05)}
	both := func() warren.Stats {
		rt.Must(t, r.RenderTo(minimap, world, options))
		return rt.Render(t, r, world)
	}
	both()
	if s := both(); s.IndexBytes != 0 {
		t.Errorf("a still world uploads %d bytes of indices", s.IndexBytes)
	}
	for range 10 {
		rt.Render(t, r, world)
	}
	if quads := r.Stats().Quads; quads > 200 {
		t.Errorf("with no minimap, the screen is still given %d quads", quads)
	}
}
