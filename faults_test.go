package warren_test

import (
	"errors"
	"image"
	"image/color"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/adaptortest"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/blend"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func faulty(t *testing.T, b rt.Backend, o warren.Options) (*warren.Renderer, *adaptortest.Faulty) {
	f := adaptortest.NewFaulty(b())
	return rt.Backend(func() adaptor.Adaptor { return f }).Open(t, o), f
}

// busyScene needs every kind of call: packed and lone textures, a stencil, a copy, a cache.
func busyScene(t *testing.T) *scene.Container {
	lone := scene.NewSprite(rt.Solid(t, 600, 4, green))
	masked, shape := rt.SpriteAt(rt.Solid(t, 30, 30, red), 10, 10), scene.NewContainer(rt.SpriteAt(rt.Solid(t, 9, 9, white), 14, 14))
	masked.SetMask(shape)
	blended := rt.SpriteAt(rt.Solid(t, 20, 20, blue), 0, 0)
	blended.SetBlendMode(blend.Difference)
	cached := scene.NewContainer(rt.SpriteAt(rt.Solid(t, 5, 5, white), 50, 50))
	cached.CacheAsTexture(0)
	return scene.NewContainer(lone, masked, shape, blended, cached)
}

// Each of the calls of a first frame fails in turn. The failure must come back as an error, and the
// frame after must be whole.
func TestEveryFailureIsAnErrorAndRenderingGoesOn(t *testing.T) {
	outOfMemory := errors.New("out of memory")
	recorded := func() adaptor.Adaptor {
		a := record.New()
		t.Cleanup(func() { rt.Must(t, a.Err()) })
		return a
	}
	for name, c := range map[string]struct {
		backend rt.Backend
		stride  int
	}{"record": {recorded, 1}, "gl": {rt.GL, 7}, "gpu": {rt.GPU, 11}} {
		for _, failure := range []error{outOfMemory, warren.ErrDeviceLost} {
			t.Run(name+"/"+failure.Error(), func(t *testing.T) {
				r, f := faulty(t, c.backend, warren.Options{})
				want, draws := rt.Frame(t, r, busyScene(t)), 0
				for n := 1; ; n += c.stride {
					if name == "record" {
						r, f = faulty(t, c.backend, warren.Options{}) // so that compiling fails too
					}
					stage := busyScene(t)
					f.FailAt(n, failure)
					first := r.Render(stage)
					r.Wait()
					if f.Failed() == "" {
						f.FailAt(0, nil)
						rt.Must(t, first)
						if n < 40 {
							t.Errorf("the frame made fewer than %d calls", n)
						}
						return
					}
					second := r.Render(stage)
					if errors.Is(first, failure) == errors.Is(second, failure) {
						t.Fatalf("call %d, %s: the next two frames gave %v and %v", n, f.Failed(), first, second)
					}
					rt.Render(t, r, stage)
					rt.Same(t, rt.Frame(t, r, stage), want)
					if draws == 0 {
						draws = r.Stats().DrawCalls
					} else if r.Stats().DrawCalls != draws {
						t.Fatalf("after call %d, %s, a frame has %d draws and not %d", n, f.Failed(), r.Stats().DrawCalls, draws)
					}
				}
			})
		}
	}
}

func TestOnlyLosingTheDeviceLosesTargets(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		var lost []*texture.Source
		r, f := faulty(t, b, warren.Options{Inline: true, OnTargetsLost: func(sources []*texture.Source) { lost = sources }})
		target, err := texture.NewTarget(8, 8, &texture.Options{Label: "cached container"}) // as the renderer labels its own
		rt.Must(t, err)
		rt.Must(t, r.RenderTo(target, scene.NewSprite(rt.Solid(t, 8, 8, red)), nil))
		cached := scene.NewContainer(rt.SpriteAt(rt.Solid(t, 8, 8, green), 8, 0))
		cached.CacheAsTexture(0)
		stage := scene.NewContainer(scene.NewSprite(target), cached)

		f.FailAt(2, errors.New("out of memory"))
		if err := r.Render(stage); err == nil || !strings.Contains(err.Error(), "frame 1") {
			t.Errorf("the error does not name its frame: %v", err)
		}
		rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, red)
		if lost != nil {
			t.Errorf("a failed call lost %v", lost)
		}

		f.FailAt(2, warren.ErrDeviceLost)
		if err := r.Render(stage); !errors.Is(err, warren.ErrDeviceLost) || len(lost) != 1 || lost[0] != target.Source() {
			t.Errorf("the loss gave %v, and was said to take %v", err, lost)
		}
		img := rt.Frame(t, r, stage)
		rt.Pixel(t, img, 4, 4, black)
		rt.Pixel(t, img, 12, 4, green)
	})
}

func TestIdleTexturesLeaveTheGPUAndComeBack(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		now := time.Second
		r := b.Open(t, warren.Options{NoAtlas: true, Clock: func() time.Duration { return now }})
		target, err := texture.NewTarget(8, 8, nil)
		rt.Must(t, err)
		brush := scene.NewSprite(rt.Solid(t, 8, 8, blue))
		rt.Must(t, r.RenderTo(target, brush, nil))
		brush.Texture().Source().Destroy()
		away, drawn := rt.SpriteAt(rt.Solid(t, 8, 8, green), 8, 0), rt.SpriteAt(target, 16, 0)
		stage := scene.NewContainer(scene.NewSprite(rt.Solid(t, 8, 8, red)), away, drawn)
		want := rt.Frame(t, r, stage)
		before := r.Stats().Textures

		stage.RemoveChild(away, drawn)
		for range 30 {
			now += 10 * time.Second
			rt.Pixel(t, rt.Frame(t, r, stage), 4, 4, red)
			if r.Stats().TextureBytes > 0 {
				t.Fatal("the texture on screen was uploaded again")
			}
		}
		if r.Stats().Textures != before-1 {
			t.Errorf("%d textures are left of %d", r.Stats().Textures, before)
		}
		stage.AddChild(away, drawn)
		rt.Same(t, rt.Frame(t, r, stage), want)
	})
}

func TestWhatIsDroppedLeaksNothing(t *testing.T) {
	now := time.Second
	r, recorded := rt.Record(t, warren.Options{Inline: true, IdleTime: 1000 * time.Hour, Clock: func() time.Duration { return now }})
	empty := scene.NewContainer()
	rt.Must(t, r.WarmUp(nil)) // programs stay
	rt.Render(t, r, empty)
	now += 2000 * time.Hour
	rt.Render(t, r, empty)
	rt.Render(t, r, empty)
	before := recorded.Live()
	for range 50 {
		stage := scene.NewContainer()
		for range 4 {
			group, sprites := crowd(rt.Solid(t, 300, 300, red), 100, 0)
			group.SetRenderGroup(true)
			sprites[0].SetOnRender(func() { sprites[0].SetAlpha(0.5) })
			stage.AddChild(group)
		}
		target, err := texture.NewTarget(16, 16, nil)
		rt.Must(t, err)
		rt.Must(t, r.RenderTo(target, stage, nil))
	}
	for try := 0; recorded.Live() != before; try++ {
		if try == 200 {
			t.Fatalf("%+v is alive, and %+v was at first", recorded.Live(), before)
		}
		runtime.GC()
		time.Sleep(time.Millisecond) // clean-ups run on a goroutine of their own
		now += 2 * time.Second
		rt.Render(t, r, empty)
	}
	runtime.KeepAlive(empty)
}

func TestLimitsGiveClearErrors(t *testing.T) {
	says := func(err error, words string) {
		t.Helper()
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("the error is %v, want one that says %q", err, words)
		}
	}
	_, err := texture.New(image.NewRGBA(image.Rect(0, 0, 0, 4)), nil)
	says(err, "is empty")
	_, err = texture.New(image.Black, &texture.Options{Label: "endless"})
	says(err, "endless (2000000000x2000000000) is over the limit")
	_, err = warren.NewRenderer(record.New(), warren.Options{Width: 1 << 20})
	says(err, "the screen is 1048576x600")

	small := record.New()
	small.SetInfo(func(i *adaptor.Info) { i.MaxTextureSize, i.MaxRecordBytes = 2048, 32<<10 })
	r := rt.Backend(func() adaptor.Adaptor { return small }).Open(t, warren.Options{})
	wide := rt.Paint(t, 3000, 1, &texture.Options{Label: "panorama"}, func(int, int) color.Color { return red })
	stage := scene.NewContainer(scene.NewSprite(wide), scene.NewSprite(texture.White()))
	says(r.Render(stage), "panorama is 3000x1 pixels, and the device's limit is 1 to 2048")
	if r.Stats().Quads != 1 {
		t.Errorf("the neighbour was not drawn: %+v", r.Stats())
	}
	large, sprites := crowd(texture.White(), 9000, 0)
	says(r.Render(large), "split it into render groups")
	for _, s := range sprites[100:] {
		s.Destroy()
	}
	if stats := rt.Render(t, r, large); stats.Quads != 100 {
		t.Errorf("once it fits: %+v", stats)
	}
	rt.Must(t, r.Close())
	if err := r.Render(stage); !errors.Is(err, warren.ErrClosed) {
		t.Errorf("after Close: %v", err)
	}
}

func TestOneSurvivorDoesNotPinTheAtlas(t *testing.T) {
	now := time.Second
	r := rt.GL.Open(t, warren.Options{Clock: func() time.Duration { return now }})
	stage := scene.NewContainer()
	for i := range 40 {
		stage.AddChild(scene.NewSprite(rt.Solid(t, 500, 500, color.Gray{Y: uint8(i)})))
	}
	want := rt.Frame(t, r, stage)
	for stage.ChildCount() > 1 {
		stage.ChildAt(0).Base().Destroy()
	}
	for range 4 {
		now += time.Hour
		rt.Same(t, rt.Frame(t, r, stage), want)
	}
	if bytes := r.Stats().GPUBytes; bytes > 5<<20 {
		t.Errorf("one texture of 1 MB holds %d bytes", bytes)
	}
}

func TestMaxTexturesIsClampedToTheDevice(t *testing.T) {
	small := record.New()
	small.SetInfo(func(i *adaptor.Info) { i.MaxSlots = 16 })
	r := rt.Backend(func() adaptor.Adaptor { return small }).Open(t, warren.Options{MaxTextures: 32, NoAtlas: true})
	stage := scene.NewContainer()
	for range 32 {
		stage.AddChild(scene.NewSprite(rt.Solid(t, 2, 2, color.White)))
	}
	if draws := rt.Render(t, r, stage).DrawCalls; draws != 2 {
		t.Errorf("32 textures take %d draws", draws)
	}
}
