package apptest_test

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// witness is a test that notes its failures, so that they can be tested.
type witness struct {
	testing.TB
	failures strings.Builder
}

func (w *witness) Errorf(format string, args ...any) { fmt.Fprintf(&w.failures, format+"\n", args...) }

func (w *witness) Fatalf(format string, args ...any) {
	w.Errorf(format, args...)
	runtime.Goexit()
}

// failures returns what a test fails with.
func failures(t *testing.T, test func(t testing.TB)) string {
	w, done := &witness{TB: t}, make(chan struct{})
	go func() {
		defer close(done)
		test(w)
	}()
	<-done
	return w.failures.String()
}

func square(x, y, side float32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(side, side)
	return s
}

func TestFramesArePlayedOnlyWhenAsked(t *testing.T) {
	var updates, ticks, renders, cleanups int
	t.Run("game", func(t *testing.T) {
		g := apptest.Start(t, app.Config{Adaptor: record.New(), TickRate: 120}, app.Game{
			Tick:        func(*app.App, float32) error { ticks++; return nil },
			Update:      func(*app.App, float32) error { updates++; return nil },
			AfterRender: func(*app.App) error { renders++; return nil },
			Cleanup:     func(*app.App) error { cleanups++; return nil },
		})
		g.Step(3)
		g.Skip(10)
		g.StepBy(5) // counts as MaxDelta
		g.Until(9, func() bool { return updates == 16 })
		g.Resize(0, 0, 1)
		g.Step(4)
		if updates != 16 || g.App.Frame() != 16 || ticks != 2*15+12 || renders != 7 || cleanups != 0 {
			t.Errorf("%d updates, %d ticks and %d renders in %d frames", updates, ticks, renders, g.App.Frame())
		}
		g.App.Quit()
		if !g.Ended() {
			t.Error("the game goes on after Quit")
		}
	})
	if cleanups != 1 {
		t.Errorf("Cleanup ran %d times", cleanups)
	}
}

func TestFailuresEndTheTest(t *testing.T) {
	broken := errors.New("broken game")
	start := func(t testing.TB, game app.Game) *apptest.Game {
		return apptest.Start(t, app.Config{Adaptor: record.New()}, game)
	}
	for want, test := range map[string]func(t testing.TB){
		"starting the game: broken": func(t testing.TB) { start(t, app.Game{Setup: func(*app.App) error { return broken }}) },
		"after 1 frames: broken":    func(t testing.TB) { start(t, app.Game{AfterRender: func(*app.App) error { return broken }}).Step(5) },
		"after 1 frames: app: the ga": func(t testing.TB) {
			start(t, app.Game{Resize: func(a *app.App) error { a.Quit(); return nil }}).Step(2)
		},
		"does not hold after 3":      func(t testing.TB) { start(t, app.Game{}).Until(3, func() bool { return false }) },
		"neither on the stage":       func(t testing.TB) { start(t, app.Game{}).CenterOf(square(0, 0, 1)) },
		"no frame has been rendered": func(t testing.TB) { start(t, app.Game{}).Screenshot() },
		"not that of a file":         func(t testing.TB) { start(t, app.Game{}).GoldenImage("../x", image.Black) },
	} {
		if got := failures(t, test); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestClicksFindNodesInAnyWindow(t *testing.T) {
	g := apptest.Start(t, app.Config{Adaptor: record.New(), Width: 160, Height: 90, Scaling: app.Letterbox}, app.Game{})
	nodes := []*scene.Sprite{square(10, 10, 2), square(500, 500, 2), square(3, 3, 2)}
	camera := scene.NewCamera(scene.NewContainer(nodes[1]), geom.R(80, 0, 80, 90))
	camera.LookAt(495, 505)
	camera.SetZoom(2)
	g.App.Stage.AddChild(nodes[0], camera)
	g.App.Overlay.AddChild(nodes[2])
	clicked := -1
	for i, node := range nodes {
		node.On(scene.Click, func(*scene.Event) { clicked = i })
	}
	for _, resolution := range []float32{1, 1.25, 3} {
		g.Resize(1000, 700, resolution)
		g.Step(1)
		if size := g.Screenshot().Rect.Size(); size != image.Pt(1000, 700) || g.App.Resolution() != resolution {
			t.Errorf("the window is %v at %v", size, g.App.Resolution())
		}
		for i, node := range nodes {
			for _, click := range []func(mgl32.Vec2){g.Click, g.Touch} {
				clicked = -1
				click(g.CenterOf(node))
				g.Step(1)
				if clicked != i {
					t.Errorf("at resolution %v, aimed at node %d and hit %d", resolution, i, clicked)
				}
			}
		}
	}
}

func TestInputArrives(t *testing.T) {
	g := apptest.Start(t, app.Config{Adaptor: record.New()}, app.Game{})
	in := g.App.Input
	g.Press(input.KeyW, input.PadSouth)
	g.MoveAxis(input.LeftX, -1)
	g.Tap(input.KeyE)
	g.Type("héj")
	g.Scroll(0, 2)
	g.Step(1)
	arrived := []bool{
		in.Down(input.KeyW), in.Down(input.PadSouth), in.JustPressed(input.KeyE), !in.Down(input.KeyE),
		in.Text() == "héj", in.Wheel().Y() == 2, in.Gamepad(0).LeftStick().X() == -1,
	}
	if slices.Contains(arrived, false) {
		t.Errorf("arrived: %v", arrived)
	}

	card := square(10, 10, 20)
	card.On(scene.Drag, func(e *scene.Event) { card.SetPosition(card.Position().Add(e.Delta).Elem()) })
	g.App.Stage.AddChild(card)
	g.Drag(g.CenterOf(card), mgl32.Vec2{120, 60})
	g.Swipe(g.CenterOf(card), mgl32.Vec2{220, 40})
	if !card.Position().ApproxEqual(mgl32.Vec2{210, 30}) {
		t.Errorf("the card was dragged to %v", card.Position())
	}
}

func TestTheWindowsNewsArrives(t *testing.T) {
	g := apptest.Start(t, app.Config{Adaptor: record.New(), Width: 100, Height: 50, Scaling: app.Letterbox}, app.Game{})
	var heard []string
	g.App.OnFocus(func(focused bool) { heard = append(heard, fmt.Sprint("focus ", focused)) })
	g.App.OnDrop(func(d app.Drop) { heard = append(heard, fmt.Sprint("drop ", d.Position)) })
	g.App.OnClose(func() bool {
		heard = append(heard, "close")
		return len(heard) > 3
	})
	g.Resize(400, 200, 2)
	for _, send := range []func(){
		func() { g.App.SendFocus(false) },
		func() { g.App.SendDrop(app.Drop{Position: mgl32.Vec2{20, 10}}) },
		g.App.RequestClose,
		g.App.RequestClose,
	} {
		send()
		g.Step(1)
	}
	if got := strings.Join(heard, ", "); got != "focus false, drop [10 5], close, close" || !g.Ended() {
		t.Errorf("heard %q; ended: %v", got, g.Ended())
	}
}

func TestGoldenPictures(t *testing.T) {
	apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
		t.Chdir(t.TempDir())
		t.Setenv("WARREN_UPDATE", "")
		check := func(x float32, width int, tolerance apptest.Tolerance) string {
			return failures(t, func(t testing.TB) {
				g := apptest.Start(t, app.Config{Backend: backend, Width: width, Height: 20, Background: color.Transparent}, app.Game{})
				box := square(x, 4, 5)
				box.SetAlpha(0.3)
				box.SetTintRGB(0x8040c0)
				g.App.Stage.AddChild(box)
				g.Tolerance = tolerance
				g.Step(1)
				g.Golden("menu/box")
			})
		}
		failed := "testdata/failed/TestGoldenPictures-" + string(backend) + "/menu/box"
		exists := func(path string) bool {
			_, err := os.Stat(path)
			return err == nil
		}
		exact := apptest.Tolerance{}

		if got := check(4, 30, exact); !strings.Contains(got, "is missing") || exists("testdata/menu/box.png") || !exists(failed+".got.png") {
			t.Fatalf("with no golden picture: %q", got)
		}
		rt.Must(t, os.Setenv("WARREN_UPDATE", "1"))
		written := check(4, 30, exact)
		rt.Must(t, os.Setenv("WARREN_UPDATE", ""))
		if got := written + check(4, 30, exact); got != "" || exists(failed+".got.png") {
			t.Fatalf("after an update: %q", got)
		}
		got := check(5, 30, apptest.Tolerance{Pixels: 9})
		if !strings.Contains(got, "10 pixels differ") || !strings.Contains(got, "(4,4)-(10,9)") || !exists(failed+".diff.png") {
			t.Errorf("after a move: %q", got)
		}
		if got := check(5, 30, apptest.Tolerance{Pixels: 10}); got != "" {
			t.Errorf("within the tolerance: %q", got)
		}
		if got := check(4, 31, exact); !strings.Contains(got, "is 31x20") {
			t.Errorf("at another size: %q", got)
		}
	})
}

func TestScalingBringsOutNoParallax(t *testing.T) {
	for _, scaling := range []app.Scaling{app.NoScaling, app.Letterbox} {
		g := apptest.Start(t, app.Config{Width: 64, Height: 64, Scaling: scaling}, app.Game{})
		g.Resize(64, 64, 1)
		hill := rt.Block(8, 8, 4, 4, color.White)
		hill.SetParallax(0.5, 0.5)
		g.App.Stage.AddChild(hill)
		g.Step(1)
		rt.Pixel(t, g.Screenshot(), 10, 10, rt.RGB(0xffffff))
	}
}

func TestCenterOfFollowsParallaxAndExclusion(t *testing.T) {
	g := apptest.Start(t, app.Config{Width: 200, Height: 100, Adaptor: record.New()}, app.Game{})
	sign, clicks := scene.NewSprite(texture.White()), 0
	sign.SetSize(4, 4)
	sign.On(scene.Click, func(*scene.Event) { clicks++ })
	hills := scene.NewContainer(sign)
	hills.SetParallax(0.5, 0.5)
	world := scene.NewContainer(hills)
	minimap, camera := scene.NewCamera(world, geom.R(0, 0, 100, 100)), scene.NewCamera(world, geom.R(100, 0, 100, 100))
	minimap.Exclude(hills)
	camera.LookAt(40, 20)
	g.App.Stage.AddChild(minimap, camera)
	g.Step(1)
	at := g.CenterOf(sign)
	g.Click(at)
	g.Step(1)
	if at != (mgl32.Vec2{132, 42}) || clicks != 1 {
		t.Errorf("%d clicks at %v, want 1 at 132, 42", clicks, at)
	}
}

func TestKeysComeUpWithTheFocusGone(t *testing.T) {
	g := apptest.Start(t, app.Config{Adaptor: record.New()}, app.Game{})
	g.Press(input.KeyA)
	g.Step(1)
	g.App.SendFocus(false)
	g.Step(1)
	if g.App.Input.Down(input.KeyA) {
		t.Error("the key is still down")
	}
}
