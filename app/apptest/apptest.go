// Package apptest tests a game: it plays it headless, a frame at a time, sends it input, and compares
// what it draws with golden pictures.
//
//	g := apptest.Start(t, config, game)
//	g.Tap(input.KeyEnter)
//	g.Step(30)
//	g.Golden("first level")
//
// The game's callbacks run on the test's goroutine, inside the call that plays the frame. So between
// calls a test may read and change anything, and a callback may call t.Fatal.
package apptest

import (
	"image"
	"testing"

	"github.com/warren2d/warren/app"
)

// FrameTime is the seconds that a frame takes, unless it is played with StepBy.
const FrameTime = 1.0 / 60

// Game is a game under test. Its methods end the test on any error.
type Game struct {
	App *app.App
	// Tolerance says how far a picture may be from its golden one. It starts as DefaultTolerance.
	Tolerance Tolerance

	t        testing.TB
	stepper  *app.Stepper
	mouse    point // where the last event left it
	padFrame int   // the frame in which gamepad 0 was last plugged in
}

// Start opens a game with no window and calls its Setup. No frame has been played yet. The game is
// closed with the test.
//
// It draws on Config.Backend, and fails if that is missing. With record.New() as Config.Adaptor it
// needs no driver, and has no pictures.
func Start(t testing.TB, config app.Config, game app.Game) *Game {
	t.Helper()
	stepper, err := app.NewStepper(config, game)
	if err != nil {
		t.Fatalf("apptest: starting the game: %v", err)
	}
	t.Cleanup(func() {
		if err := stepper.Close(); err != nil {
			t.Errorf("apptest: closing the game: %v", err)
		}
	})
	return &Game{App: stepper.App(), Tolerance: DefaultTolerance, t: t, stepper: stepper}
}

// EachBackend runs a subtest for OpenGL and one for WebGPU.
func EachBackend(t *testing.T, test func(t *testing.T, backend app.Backend)) {
	t.Helper()
	for _, backend := range []app.Backend{app.GL, app.GPU} {
		t.Run(string(backend), func(t *testing.T) { test(t, backend) })
	}
}

// Resize gives the game a window of so many pixels from the next frame on. The resolution is the
// pixels in a logical unit: 2 on a typical HiDPI screen. A window with no area pauses the game.
func (g *Game) Resize(pixelWidth, pixelHeight int, resolution float32) {
	g.stepper.Resize(pixelWidth, pixelHeight, resolution)
}

// Step plays frames. The game may quit in the last, but not before.
func (g *Game) Step(frames int) {
	for range frames {
		if err := g.stepper.Step(FrameTime); err != nil {
			g.t.Helper() // only here, as it is slow beside an empty frame
			g.stop(err)
		}
	}
}

// StepBy plays one frame that took so many seconds, as on a slower or faster machine.
func (g *Game) StepBy(seconds float64) {
	g.t.Helper()
	if err := g.stepper.Step(seconds); err != nil {
		g.stop(err)
	}
}

// Skip plays frames and draws only the last, which is far quicker on a software driver. The others
// leave out BeforeRender and AfterRender too.
func (g *Game) Skip(frames int) {
	g.t.Helper()
	for range frames - 1 {
		if err := g.stepper.Skip(FrameTime); err != nil {
			g.stop(err)
		}
	}
	g.Step(min(frames, 1))
}

// Until plays frames until a condition holds, and fails the test if so many do not bring it about.
func (g *Game) Until(maxFrames int, condition func() bool) {
	g.t.Helper()
	for frames := 0; !condition(); frames++ {
		if frames >= maxFrames {
			g.t.Fatalf("apptest: the condition does not hold after %d frames", maxFrames)
		}
		g.Step(1)
	}
}

// Ended reports whether the game has quit.
func (g *Game) Ended() bool { return g.stepper.Ended() }

// Screenshot returns the window's pixels in the last frame that was drawn.
func (g *Game) Screenshot() *image.RGBA {
	g.t.Helper()
	picture, err := g.App.Screenshot()
	if err != nil {
		g.stop(err)
	}
	return picture
}

func (g *Game) stop(err error) {
	g.t.Helper()
	g.t.Fatalf("apptest: after %d frames: %v", g.App.Frame(), err)
}
