package app

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// screen is an adaptor that notes what is presented.
type screen struct {
	adaptor.Adaptor
	presents atomic.Int32
	loseAt   int32
	broken   error
	gate     chan struct{} // if set, a present waits for a token
}

func (s *screen) Init() (adaptor.Info, error) {
	if s.broken != nil {
		return adaptor.Info{}, s.broken
	}
	return s.Adaptor.Init()
}

func (s *screen) Present(t adaptor.Texture, vsync bool) error {
	if s.gate != nil {
		<-s.gate
	}
	runtime.Gosched() // lets a loop that does not wait run ahead
	if s.presents.Add(1) == s.loseAt {
		return adaptor.ErrDeviceLost
	}
	return s.Adaptor.Present(t, vsync)
}

// fake is a platform that a test scripts.
type fake struct {
	headless
	screen  screen
	broken  map[Backend]error
	script  func(wait int) // runs in awaitFrame
	elapsed float64
	waits   int
	calls   []string
	cursor  input.Cursor
}

func (f *fake) open(backend Backend, _ *warren.Options) (adaptor.Adaptor, error) {
	f.calls = append(f.calls, "open "+string(backend))
	f.inbox.setWindow(f.config.window())
	f.screen.Adaptor, f.screen.broken = record.New(), f.broken[backend]
	return &f.screen, nil
}

func (f *fake) show()                    { f.calls = append(f.calls, fmt.Sprint("show after ", f.screen.presents.Load())) }
func (f *fake) close()                   { f.calls = append(f.calls, "close") }
func (f *fake) setCursor(c input.Cursor) { f.cursor = c }

func (f *fake) awaitFrame(bool) float64 {
	if f.script != nil {
		f.script(f.waits)
	}
	f.waits++
	return cmp.Or(f.elapsed, nominalDelta)
}

// run plays until the game has rendered the frames.
func (f *fake) run(config Config, game Game, frames int) error {
	if err := config.complete(); err != nil {
		return err
	}
	a := newApp(config, game)
	a.platform, f.config, f.inbox = f, &a.config, a.inbox
	a.OnFrame(func(float32) {
		if a.Frame() == frames-1 {
			a.Quit()
		}
	})
	return a.playAside(func(done <-chan struct{}) { <-done })
}

func (f *fake) mustRun(t interface{ Fatal(...any) }, config Config, game Game, frames int) {
	if err := f.run(config, game, frames); err != nil {
		t.Fatal(err)
	}
}

func TestOrderOfCalls(t *testing.T) {
	var f fake
	note := func(name string) func(*App) error {
		return func(*App) error { f.calls = append(f.calls, name); return nil }
	}
	timed := func(name string) func(*App, float32) error {
		return func(a *App, _ float32) error { return note(name)(a) }
	}
	f.mustRun(t, Config{Backend: GL}, Game{
		Setup: func(a *App) error {
			var remove func()
			a.OnFrame(func(float32) { _ = note("hook")(a); remove() })
			remove = a.OnFrame(func(float32) { t.Error("a removed hook ran") })
			return note("setup")(a)
		},
		Resize: note("resize"), Tick: timed("tick"), Update: timed("update"),
		BeforeRender: note("before"), AfterRender: note("after"), Cleanup: note("cleanup"),
	}, 2)
	want := "open gl, show after 0, setup, resize, tick, update, hook, before, after, tick, update, hook, before, after, cleanup, close"
	if got := strings.Join(f.calls, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestErrorsEndTheGame(t *testing.T) {
	failure := errors.New("failure")
	fail := func(*App) error { return failure }
	failTimed := func(*App, float32) error { return failure }
	for i, game := range []Game{{Setup: fail}, {Resize: fail}, {Tick: failTimed}, {Update: failTimed}, {BeforeRender: fail}, {AfterRender: fail}} {
		var f fake
		cleaned := false
		game.Cleanup = func(*App) error { cleaned = true; return nil }
		if err := f.run(Config{}, game, 9); !errors.Is(err, failure) || cleaned != (game.Setup == nil) || f.waits > 1 {
			t.Errorf("game %d: %v after %d frames; cleaned: %v", i, err, f.waits, cleaned)
		}
	}
	if err := new(fake).run(Config{}, Game{Setup: func(*App) error { runtime.Goexit(); return nil }}, 1); err == nil {
		t.Error("Goexit went unnoticed")
	}
}

func explode(*App, float32) error { panic(errors.ErrUnsupported) }

func TestPanicKeepsItsStack(t *testing.T) {
	var f fake
	defer func() {
		err, _ := recover().(error)
		if !errors.Is(err, errors.ErrUnsupported) || !strings.Contains(err.Error(), "app.explode(") || !slices.Contains(f.calls, "close") {
			t.Errorf("recovered %v after %v", err, f.calls)
		}
	}()
	f.mustRun(t, Config{}, Game{Update: explode}, 1)
}

func TestBadConfigs(t *testing.T) {
	nan := float32(math.NaN())
	for want, config := range map[string]Config{
		"size -1x600": {Width: -1}, "size 800x99999": {Height: 99999}, "tick rate": {TickRate: -5},
		"MaxDelta": {MaxDelta: nan}, "MaxResolution": {MaxResolution: -1}, "scaling": {Scaling: 9}, "back end": {Backend: "metal"},
		"resolution": {Options: warren.Options{Resolution: nan}},
	} {
		if err := Run(config, Game{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %q", err, want)
		}
	}
}

func TestFirstBackendThatWorks(t *testing.T) {
	t.Setenv("WARREN_BACKEND", "")
	first, second := preferredBackends[0], preferredBackends[1]
	f := fake{broken: map[Backend]error{first: errors.New("no driver")}}
	f.mustRun(t, Config{}, Game{}, 1)
	if want := []string{"open " + string(first), "close", "open " + string(second)}; !slices.Equal(f.calls[:3], want) {
		t.Errorf("calls %v", f.calls)
	}
	if err := f.run(Config{Backend: first}, Game{}, 1); !errors.Is(err, f.broken[first]) {
		t.Errorf("a chosen back end that fails gave %v", err)
	}
	f.broken[second] = errors.New("no library")
	if err := f.run(Config{}, Game{}, 1); !errors.Is(err, f.broken[first]) || !errors.Is(err, f.broken[second]) {
		t.Errorf("want both reasons, got %v", err)
	}
}

func TestDeviceLossCarriesOn(t *testing.T) {
	var f fake
	f.screen.loseAt = 2
	f.mustRun(t, Config{}, Game{}, 8)
	if got := f.screen.presents.Load(); got < 7 {
		t.Errorf("%d of 8 frames were presented", got)
	}
}

func TestVSyncAddsNoLag(t *testing.T) {
	var f fake
	f.script = func(wait int) {
		if presented := int(f.screen.presents.Load()); presented != wait {
			t.Errorf("input for frame %d is read after %d presents", wait, presented)
		}
	}
	f.mustRun(t, Config{}, Game{}, 50)
}

func TestUpdateOverlapsDrawingWithoutVSync(t *testing.T) {
	var f fake
	f.screen.gate = make(chan struct{})
	f.mustRun(t, Config{NoVSync: true}, Game{Update: func(a *App, _ float32) error {
		if a.Frame() == 1 {
			close(f.screen.gate) // never reached by a loop that waits for frame 0
		}
		return nil
	}}, 3)
}

func TestUndrawableWindowsNeitherPresentNorSpin(t *testing.T) {
	shown := window{pixels: image.Pt(80, 60), resolution: 1}
	for name, w := range map[string]window{
		"hidden": {pixels: shown.pixels, resolution: 1, hidden: true}, "no width": {pixels: image.Pt(0, 60), resolution: 1}, "zero": {},
	} {
		t.Run(name, func(t *testing.T) {
			f := fake{elapsed: 0.05}
			later := func(do func()) {
				for range 1000 {
					runtime.Gosched()
				}
				do()
			}
			var deltas []float32
			f.script = func(wait int) {
				if wait == 2 {
					f.inbox.setWindow(w)
					go later(func() { f.inbox.setWindow(shown) })
				}
			}
			f.mustRun(t, Config{}, Game{
				Update: func(a *App, dt float32) error { deltas = append(deltas, dt); return nil },
				AfterRender: func(a *App) error {
					if width, _ := a.Size(); width != 800 && width != 80 {
						t.Errorf("a frame %v wide was drawn", width)
					}
					if a.Frame() == 3 {
						f.inbox.setWindow(w)
						go later(a.Quit)
					}
					return nil
				},
			}, 1000)
			if presents := int(f.screen.presents.Load()); presents != len(deltas) || f.waits > presents+5 || presents > 100 {
				t.Errorf("%d updates, %d presents, %d turns of the loop", len(deltas), presents, f.waits)
			}
		})
	}
}

func TestMovingBetweenMonitors(t *testing.T) {
	scales := []float32{2, 1, 1.25}
	for scaling := NoScaling; scaling <= Expand; scaling++ {
		var f fake
		f.script = func(wait int) {
			f.inbox.setWindow(window{pixels: image.Pt(int(80*scales[wait]), int(40*scales[wait])), resolution: scales[wait]})
			f.inbox.send(input.Event{Kind: input.MouseMove, Position: mgl32.Vec2{30, 10}})
		}
		f.mustRun(t, Config{Width: 80, Height: 40, Scaling: scaling}, Game{AfterRender: func(a *App) error {
			picture, err := a.Renderer.Screenshot()
			if err != nil {
				return err
			}
			scale := scales[a.Frame()-1]
			if width, height := a.Size(); width != 80 || height != 40 || picture.Rect.Dx() != int(80*scale) || a.Input.Mouse() != (mgl32.Vec2{30, 10}) {
				t.Errorf("at scale %v: %vx%v in %v, the mouse at %v", scale, width, height, picture.Rect, a.Input.Mouse())
			}
			return nil
		}}, len(scales))
	}
}

func TestEveryTapReachesOneTickAndOneUpdate(t *testing.T) {
	random.Check(t, 100, func(rng random.Source) {
		rate := random.Pick(rng, 20, 60, 144, 240)
		lengths := make([]float64, rng.Between(1, 12))
		for i := range lengths {
			lengths[i] = float64(rng.Float(0.001, random.Pick[float32](rng, 0.01, 0.2)))
		}
		lengths = append(lengths, 0.1, 0.1)
		var f fake
		f.script = func(wait int) {
			f.elapsed = lengths[wait]
			if wait < len(lengths)-2 {
				f.inbox.send(input.Event{Kind: input.Press, Button: input.KeyA + input.Button(wait)})
				f.inbox.send(input.Event{Kind: input.Release, Button: input.KeyA + input.Button(wait)})
			}
		}
		var ticks int
		var inTicks, inUpdates []input.Button
		pressed := func(a *App, seen []input.Button) []input.Button {
			for key := input.KeyA; key <= input.KeyZ; key++ {
				if a.Input.JustPressed(key) {
					seen = append(seen, key)
				}
			}
			return seen
		}
		var drift float64
		f.mustRun(t, Config{TickRate: rate}, Game{
			Tick: func(a *App, _ float32) error { ticks++; inTicks = pressed(a, inTicks); return nil },
			Update: func(a *App, dt float32) error {
				inUpdates = pressed(a, inUpdates)
				drift = max(drift, math.Abs(float64(ticks)+float64(a.TickFraction())-a.Time()*float64(rate)))
				if dt > 0.1 || a.TickFraction() >= 1 {
					return fmt.Errorf("dt %v, fraction %v", dt, a.TickFraction())
				}
				return nil
			},
		}, len(lengths))
		if len(inUpdates) != len(lengths)-2 || !slices.Equal(inTicks, inUpdates) || drift > 1e-4 {
			t.Fatalf("ticks saw %v, updates saw %v; ticks drifted by %v", inTicks, inUpdates, drift)
		}
	})
}

func TestLayouts(t *testing.T) {
	w := window{pixels: image.Pt(1000, 700), resolution: 1}
	for scaling, want := range map[Scaling]layout{
		NoScaling: {geom.R(0, 0, 1000, 700), 1, mgl32.Vec2{1000, 700}},
		Letterbox: {geom.R(0, 68, 1000, 563), 3.125, mgl32.Vec2{320, 180}},
		Expand:    {geom.R(0, 0, 1000, 700), 3.125, mgl32.Vec2{320, 224}},
		Integer:   {geom.R(20, 80, 960, 540), 3, mgl32.Vec2{320, 180}},
	} {
		if got := scaling.layout(320, 180, w); got != want {
			t.Errorf("scaling %d: %+v, want %+v", scaling, got, want)
		}
	}
	w.resolution = 1.25
	if got := Integer.layout(320, 180, w); got.zoom != float32(3)/1.25 {
		t.Errorf("a whole multiple at scale 1.25 has zoom %v", got.zoom)
	}
}

func TestPointerFollowsTheScaling(t *testing.T) {
	var f fake
	var clicks []mgl32.Vec2
	f.script = func(wait int) {
		f.inbox.setWindow(window{pixels: image.Pt(400, 300), resolution: 1})
		at := []mgl32.Vec2{{60, 20}, {60, 90}}[wait] // on a bar, then on the stage
		f.inbox.send(input.Event{Kind: input.Press, Button: input.MouseLeft, Position: at})
		f.inbox.send(input.Event{Kind: input.Release, Button: input.MouseLeft, Position: at})
	}
	f.mustRun(t, Config{Width: 200, Height: 100, Scaling: Letterbox}, Game{Setup: func(a *App) error {
		sheet := scene.NewSprite(texture.White())
		sheet.SetPosition(-500, -500)
		sheet.SetScale(1000, 1000)
		sheet.SetCursor(input.CursorText)
		sheet.On(scene.Click, func(e *scene.Event) { clicks = append(clicks, e.Global, a.Input.Mouse()) })
		a.Stage.AddChild(sheet)
		return nil
	}}, 2)
	if want := []mgl32.Vec2{{30, 20}, {30, 20}}; !slices.Equal(clicks, want) || f.cursor != input.CursorText {
		t.Errorf("clicks at %v with cursor %d", clicks, f.cursor)
	}
}

func TestPadReadingsBecomeEvents(t *testing.T) {
	in, pad := newInbox(), padState{}
	held := padState{connected: true, buttons: padBit(input.PadStart), axes: [6]float32{input.RightY: 1}}
	for _, reading := range []padState{held, held, {}} {
		pad.update(2, reading, in)
	}
	want := []input.Event{
		{Kind: input.PadConnect, ID: 2}, {Kind: input.Press, ID: 2, Button: input.PadStart},
		{Kind: input.PadMove, ID: 2, Axis: input.RightY, Value: 1}, {Kind: input.Release, ID: 2, Button: input.PadStart},
		{Kind: input.PadMove, ID: 2, Axis: input.RightY}, {Kind: input.PadDisconnect, ID: 2},
	}
	if got := in.takeEvents(nil); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}

func BenchmarkEmptyFrame(b *testing.B) {
	b.ReportAllocs()
	new(fake).mustRun(b, Config{NoVSync: true}, Game{Setup: func(*App) error { b.ResetTimer(); return nil }}, b.N)
}
