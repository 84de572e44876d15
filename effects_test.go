package warren_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

func TestEffects(t *testing.T) {
	rt.WithOneRenderer(t, map[string]func(*testing.T, *warren.Renderer){
		"up is up": testUpIsUp, "a filter between masks": testFilterBetweenMasks, "an inverse mask in another": testInverseStaysInside,
		"a cache in a filter": testCacheInFilter, "ending a cache": testUncachingKeepsColour, "translucent blending": testTranslucentBlending,
		"a filtered group": testFilteredGroupKeepsItsPlace, "the deepest masks": testDeepestMasks, "snapshots": testSnapshot, "targets": testTargets,
	})
}

func testUpIsUp(t *testing.T, r *warren.Renderer) {
	canvas := rt.Solid(t, 32, 32, black)
	rt.Must(t, r.RenderTo(canvas, rt.Block(0, 0, 16, 4, white), &warren.DrawOptions{Keep: true}))
	read, err := r.ReadTexture(canvas)
	rt.Must(t, err)
	for _, img := range []*image.RGBA{read, rt.Frame(t, r, scene.NewSprite(canvas)), rt.Frame(t, r, rt.MaskedBy(scene.NewSprite(canvas), rt.Block(0, 0, 64, 64, white)))} {
		rt.Pixel(t, img, 2, 1, white)
		rt.Pixel(t, img, 2, 30, black)
		rt.Pixel(t, img, 30, 1, black)
	}
}

func testFilterBetweenMasks(t *testing.T, r *warren.Renderer) {
	cuts := []image.Rectangle{image.Rect(8, 0, 64, 64), image.Rect(0, 10, 64, 64), image.Rect(0, 0, 50, 64), image.Rect(0, 0, 64, 40)}
	masks := []func(x, y, w, h float32) scene.Node{
		func(x, y, w, h float32) scene.Node { return rt.StencilRect(x, y, w, h) },
		func(x, y, w, h float32) scene.Node { return rt.Block(x, y, w, h, white) },
		func(x, y, w, h float32) scene.Node { return scene.NewGraphics().Rect(x, y, w, h).FillRGB(0, 1) },
	}
	for mix := range len(masks) + 1 { // each kind alone, then all in turn
		for depth := range len(cuts) + 1 {
			node, shown := scene.NewContainer(rt.MaskedBy(rt.StencilRect(4, 4, 54, 50), rt.Block(0, 0, 64, 64, red))), image.Rect(4, 4, 58, 54)
			node.SetFilters(filters.NewColorMatrix(filters.Hue(120)))
			for i, cut := range cuts[:depth] {
				kind := mix
				if mix == len(masks) {
					kind = i % len(masks)
				}
				node, shown = rt.MaskedBy(masks[kind](float32(cut.Min.X), float32(cut.Min.Y), float32(cut.Dx()), float32(cut.Dy())), node), shown.Intersect(cut)
			}
			want := rt.Block(float32(shown.Min.X), float32(shown.Min.Y), float32(shown.Dx()), float32(shown.Dy()), green)
			rt.Same(t, rt.Frame(t, r, scene.NewContainer(node, rt.Block(0, 30, 64, 2, blue))), rt.Frame(t, r, scene.NewContainer(want, rt.Block(0, 30, 64, 2, blue))))
		}
	}
}

func testInverseStaysInside(t *testing.T, r *warren.Renderer) {
	inner := rt.MaskedBy(rt.StencilRect(16, 0, 32, 64), rt.Block(0, 0, 64, 64, red))
	inner.SetMaskOptions(scene.MaskOptions{Inverse: true})
	got := rt.Frame(t, r, rt.MaskedBy(rt.StencilRect(8, 8, 24, 48), inner, rt.Block(0, 30, 64, 2, blue)))
	rt.Same(t, got, rt.Frame(t, r, scene.NewContainer(rt.Block(8, 8, 8, 48, red), rt.Block(8, 30, 24, 2, blue))))
}

func testCacheInFilter(t *testing.T, r *warren.Renderer) {
	cached := scene.NewContainer(rt.Block(4, 4, 10, 10, red))
	cached.SetPosition(20, 10)
	cached.CacheAsTexture(0)
	filtered := scene.NewContainer(cached)
	filtered.SetFilters(filters.NewColorMatrix(filters.Hue(120)))
	for range 2 {
		rt.Same(t, rt.Frame(t, r, scene.NewContainer(filtered)), rt.Frame(t, r, rt.Block(24, 14, 10, 10, green)))
	}
}

func testUncachingKeepsColour(t *testing.T, r *warren.Renderer) {
	node := scene.NewContainer(rt.Block(0, 0, 8, 8, white))
	node.SetTint(red)
	node.SetAlpha(0.5)
	stage := scene.NewContainer(node)
	node.CacheAsTexture(0)
	rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, rt.RGB(0x800000))
	node.Uncache()
	rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, rt.RGB(0x800000))
}

func testTranslucentBlending(t *testing.T, r *warren.Renderer) {
	top := rt.Block(0, 0, 8, 8, white)
	top.SetAlpha(0.5)
	stage := scene.NewContainer(rt.Block(0, 0, 8, 8, rt.RGB(0xc0c0c0)), top)
	for mode, want := range map[blend.Mode]uint32{blend.Darken: 0xc0c0c0, blend.Lighten: 0xe0e0e0, blend.Difference: 0x808080} {
		top.SetBlendMode(mode)
		rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, rt.RGB(want))
	}
}

// PixiJS measures such a group as if it had no transform, and so crops it.
func testFilteredGroupKeepsItsPlace(t *testing.T, r *warren.Renderer) {
	group := scene.NewContainer(rt.Block(0, 0, 10, 10, red))
	group.SetPosition(30, 30)
	group.SetRenderGroup(true)
	group.SetFilters(filters.NewAlpha(1))
	outer := scene.NewContainer(group)
	outer.SetFilters(filters.NewAlpha(1))
	rt.Same(t, rt.Frame(t, r, outer), rt.Frame(t, r, rt.Block(30, 30, 10, 10, red)))
}

func testDeepestMasks(t *testing.T, r *warren.Renderer) {
	node := rt.MaskedBy(rt.StencilRect(8, 8, 16, 16), rt.Block(0, 0, 64, 64, red))
	for range pipes.MaxMaskDepth - 1 {
		node = rt.MaskedBy(rt.StencilRect(0, 0, 16, 16), node)
	}
	rt.Same(t, rt.Frame(t, r, node), rt.Frame(t, r, rt.Block(8, 8, 8, 8, red)))
	rt.ErrorSays(t, r.Render(rt.MaskedBy(rt.StencilRect(0, 0, 16, 16), node)), "nested more than 127 deep")
	rt.Pixel(t, rt.Frame(t, r, rt.Block(0, 0, 8, 8, green)), 1, 1, green)
}

func testSnapshot(t *testing.T, r *warren.Renderer) {
	node := scene.NewContainer(rt.Block(-4, -2, 4, 2, red), rt.Block(0, 0, 6, 4, green))
	node.SetPosition(100, 100)
	node.SetRotation(1)
	node.SetFilters(filters.NewAlpha(0.5))
	scene.NewContainer(node).SetTint(blue)
	img, err := r.Snapshot(node)
	rt.Must(t, err)
	if img.Rect != image.Rect(0, 0, 10, 6) || node.IsRenderGroup() {
		t.Fatalf("the picture is %v, and the node is a group: %v", img.Rect, node.IsRenderGroup())
	}
	rt.Pixel(t, img, 1, 1, color.RGBA{0x80, 0, 0, 0x80})
	rt.Pixel(t, img, 9, 5, color.RGBA{0, 0x80, 0, 0x80})
	rt.Pixel(t, img, 9, 0, color.RGBA{})
	_, err = r.Snapshot(scene.NewContainer())
	rt.ErrorSays(t, err, "empty")
}

func testTargets(t *testing.T, r *warren.Renderer) {
	target := rt.NewTarget(t, 8, 8, &texture.Options{Label: "mirror", Resolution: 2, Antialias: true})
	rt.Must(t, r.RenderTo(target, rt.Block(0, 0, 4.25, 8, white), &warren.DrawOptions{Background: black}))
	rt.ErrorSays(t, r.RenderTo(target, scene.NewSprite(target), nil), "mirror cannot be drawn into itself")
	rt.ErrorSays(t, r.RenderTo(target, rt.MaskedBy(scene.NewSprite(target), rt.Block(0, 0, 8, 8, red)), nil), "into itself")
	img, err := r.ReadTexture(target) // as the first drawing left it
	rt.Must(t, err)
	for x, want := range map[int]uint32{7: 0xffffff, 8: 0x808080, 9: 0} {
		rt.Pixel(t, img, x, 15, rt.RGB(want))
	}
}

func TestEffectsDoNotDependOnEarlierFrames(t *testing.T) {
	ramp := rt.Paint(t, 20, 20, nil, func(x, y int) color.Color { return color.Gray{Y: uint8(255 * ((x + y) % 2))} })
	masked := func() scene.Node { return rt.MaskedBy(rt.SpriteAt(ramp, 3, 3), rt.SpriteAt(ramp, 3.5, 3)) }
	filtered := func(side, resolution float32) scene.Node {
		node, blur, alpha := rt.Block(20, 20, side, side, red), filters.NewBlur(1), filters.NewAlpha(0.9)
		blur.RepeatEdgePixels, alpha.Resolution = true, resolution
		node.SetFilters(blur, alpha)
		return node
	}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		used, fresh := b.Open(t, warren.Options{}), b.Open(t, warren.Options{Resolution: 2})
		stage := masked()
		rt.Render(t, used, stage)
		used.Resize(128, 128, 2)
		rt.Same(t, rt.Frame(t, used, stage), rt.Frame(t, fresh, masked()))
		for _, resolution := range []float32{1, 2} {
			rt.Render(t, used, filtered(32, resolution))
			textures := used.Stats().Textures
			rt.Same(t, rt.Frame(t, used, filtered(19, resolution)), rt.Frame(t, fresh, filtered(19, resolution)))
			if used.Stats().Textures > textures {
				t.Error("the smaller node did not get the larger one's textures")
			}
		}
	})
}

func TestThrowAwayRootsAndTargets(t *testing.T) {
	r, recorded := rt.Record(t, warren.Options{Inline: true})
	empty := scene.NewContainer()
	churn := func(times int) (record.Live, uint64) {
		for range times {
			root, target := scene.NewContainer(rt.Block(0, 0, 8, 8, red)), rt.NewTarget(t, 16, 16, nil)
			rt.Must(t, r.RenderTo(target, root, nil))
			root.Destroy()
			target.Source().Destroy()
		}
		rt.Render(t, r, empty)
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return recorded.Live(), memory.HeapAlloc
	}
	before, heap := churn(10)
	if after, grown := churn(1000); after != before || grown > heap+200<<10 {
		t.Errorf("%+v is alive and was %+v; the heap went from %d to %d", after, before, heap, grown)
	}
}

func TestARectangleMaskTakesNoStencil(t *testing.T) {
	r, recorded := rt.Record(t, warren.Options{Inline: true})
	mask := scene.NewGraphics().Rect(4, 4, 10, 20).FillRGB(0, 1)
	stage := rt.MaskedBy(mask, rt.Block(0, 0, 64, 64, red))
	rt.Render(t, r, stage)
	if draws := recorded.Draws(); len(draws) != 1 || draws[0].Pass.Stencil || draws[0].Scissor != image.Rect(4, 40, 14, 60) { // the screen is bottom up
		t.Errorf("the draws are %+v", draws)
	}
	mask.SetRotation(0.2)
	rt.Render(t, r, stage)
	if !recorded.Draws()[0].Pass.Stencil {
		t.Error("a turned rectangle took no stencil")
	}
}

func TestSteadyEffectsAllocateNothing(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	inverse, cached, blended := rt.MaskedBy(rt.StencilRect(0, 0, 4, 4), rt.Block(0, 0, 9, 9, red)), scene.NewContainer(rt.Block(0, 0, 9, 9, red)), rt.Block(0, 0, 9, 9, red)
	inverse.SetMaskOptions(scene.MaskOptions{Inverse: true})
	cached.CacheAsTexture(0)
	blended.SetBlendMode(blend.Overlay)
	target, stamp := rt.NewTarget(t, 8, 8, nil), rt.Block(0, 0, 4, 4, green)
	moving := rt.MaskedBy(rt.Block(0, 0, 20, 20, white), rt.MaskedBy(rt.StencilRect(0, 0, 16, 16), inverse, cached, blended, scene.NewSprite(target)))
	moving.SetFilters(filters.NewBlur(2))
	r.AddPass(&warren.Pass{
		Setup:   func(s *warren.PassSetup) { s.Read(warren.Screen) },
		Execute: func(c *warren.PassContext) error { return c.Shade(nil, blend.Add, warren.Screen) },
	})
	stage, frame := scene.NewContainer(moving), 0
	rt.NoAllocs(t, func() {
		frame++
		moving.SetPosition(float32(frame%8), 0)
		cached.UpdateCache()
		rt.Must(t, r.RenderTo(target, stamp, nil))
		rt.Render(t, r, stage)
	})
}

func TestTargetsPastTheDevicesLimit(t *testing.T) {
	small := record.New()
	small.SetInfo(func(i *adaptor.Info) { i.MaxTextureSize = 2048 })
	r := rt.Backend(func() adaptor.Adaptor { return small }).Open(t, warren.Options{})
	rt.ErrorSays(t, r.RenderTo(rt.NewTarget(t, 3000, 8, &texture.Options{Label: "banner"}), rt.Block(0, 0, 8, 8, red), nil), "banner is 3000x8 pixels, and the device's limit")
	node := rt.Block(0, 0, 64, 64, red)
	fine := filters.NewAlpha(1)
	fine.Resolution = 100
	node.SetFilters(fine)
	rt.ErrorSays(t, r.Render(node), "filter input is 6400x6400 pixels")
	cached := scene.NewContainer(rt.Block(0, 0, 4096, 8, red))
	cached.CacheAsTexture(0)
	rt.Render(t, r, scene.NewContainer(cached)) // it holds only what is near the view
	if got := r.Stats().Batches; got != 2 {
		t.Errorf("a cache wider than the device's limit took %d batches, want its own and its sprite's", got)
	}
	rt.Must(t, small.Err())
}

func TestAMaskCyclePanics(t *testing.T) {
	a, b, c := scene.NewContainer(), scene.NewContainer(), scene.NewContainer()
	parent := scene.NewContainer(c)
	a.SetMask(b)
	b.SetMask(c)
	for name, mask := range map[string]scene.Node{"itself": c, "its parent": parent, "through two others": a} {
		func() {
			defer func() {
				if message, _ := recover().(string); !strings.Contains(message, "cycle") || c.Mask() != nil {
					t.Errorf("%s: the panic is %q, and the mask %v", name, message, c.Mask())
				}
			}()
			c.SetMask(mask)
		}()
	}
}

// Many effects in one group share passes and stencil work. Each in a group of its own, or under a
// filter, they do not.
func TestManyEffectsLookAsEachDoesAlone(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Width: 200, Height: 200})
		art := rt.Paint(t, 21, 17, nil, func(x, y int) color.Color { return color.RGBA{uint8(12 * x), uint8(15 * y), 200, 255} })
		sepia, long := filters.NewColorMatrix(filters.Sepia()), filters.NewBlur(1)
		long.Quality = 8 // more steps than there are sheets
		kinds := [][]shaders.Filter{{sepia}, {filters.NewBlur(2), sepia}, {filters.NewGlow(3, green)}, {long}}
		random, stage := rand.New(rand.NewPCG(5, 5)), scene.NewContainer()
		for i := range 400 {
			node := scene.NewContainer(scene.NewSprite(art))
			node.SetPosition(float32(random.IntN(220)-20), float32(random.IntN(220)-20))
			var mask scene.Node = scene.NewGraphics().Circle(10, 8, 7.3).FillRGB(0, 1)
			if i%8 < len(kinds) {
				node.SetFilters(kinds[i%8]...)
			} else if i%8 == 4 {
				mask = rt.SpriteAt(art, 5, 5)
			}
			if i%8 >= 3 {
				node.AddChild(mask)
				node.SetMask(mask)
				node.SetMaskOptions(scene.MaskOptions{Inverse: i%40 == 7})
			}
			stage.AddChild(node)
		}
		shared := rt.Frame(t, r, stage)
		passes := r.Stats().Passes
		for node := range stage.Children() {
			node.Base().SetRenderGroup(true)
		}
		stage.SetFilters(filters.NewAlpha(1))
		if off := rt.Off(shared, rt.Frame(t, r, stage), 4); off > 0 || passes > r.Stats().Passes/3 {
			t.Errorf("%d pixels differ; sharing took %d passes of %d", off, passes, r.Stats().Passes)
		}
	})
}

func TestAdditiveSpritesShareADrawUnderAShapeMask(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	lit := rt.Block(0, 0, 9, 9, green)
	lit.SetBlendMode(blend.Add)
	panel := scene.NewContainer(rt.Block(0, 0, 9, 9, red), lit)
	stage := rt.MaskedBy(scene.NewGraphics().Rect(0, 0, 8, 8).FillRGB(0, 1), panel)
	if stats := rt.Render(t, r, stage); stats.Batches != 1 {
		t.Errorf("under a mask: %+v", stats)
	}
	panel.SetFilters(filters.NewAlpha(0.5)) // off screen their alpha matters
	if stats := rt.Render(t, r, stage); stats.Batches != 2 {
		t.Errorf("under a filter: %+v", stats)
	}
}
