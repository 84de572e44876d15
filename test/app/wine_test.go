//go:build linux && wine

package app_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/warren2d/warren/internal/testkit/windowtest"
)

// wineProgram is built by scripts/test-windows.sh, which also sets up Wine's prefix.
const wineProgram = "../../build/windows/puppet.exe"

// startWine returns a 1920x1080 display at a scale. A Wine server is tied to its display, so it ends with the test.
func startWine(t *testing.T, dotsPerInch string) *windowtest.Display {
	display := windowtest.NewDisplay(t, 1920, 1080).StartWindowManager()
	setScale := func(dots string) {
		display.Run("wine", "reg", "add", `HKCU\Control Panel\Desktop`, "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f")
		display.Run("wineserver", "-w")
	}
	setScale(dotsPerInch)
	t.Cleanup(func() { setScale("96") })
	return display
}

func TestUnderWineAWindowFitsAScaledScreen(t *testing.T) {
	p := puppet{startWine(t, "144").Start("wine", wineProgram, "-config", `{"Width": 1280, "Height": 720, "Backend": "gl"}`), t}
	s, area := p.state(), workArea(1920, 1080)
	got := p.Bounds()
	t.Logf("the window is at %v", got)
	shape := float64(got.Dx()) / float64(got.Dy())
	offCentre := got.Min.X - (1920 - got.Max.X)
	if s.Resolution != 1.5 || !got.In(p.room(area)) || got.Dy() < 950 || shape < 1.775 || shape > 1.78 || max(offCentre, -offCentre) > 1 {
		t.Errorf("the window is at %v in %v, with the resolution %v", got, area, s.Resolution)
	}
	p.do("size 400 200", "position 100 200")
	p.awaitBounds(at(150, 300, 600, 300))
	p.do("refuse 1")
	p.AskToClose()
	p.AwaitOutput("may close false")
	p.do("quit")
	p.AwaitOutput("done")
}

func TestUnderWineFullscreenCanBeLeft(t *testing.T) {
	display := startWine(t, "96")
	other := puppet{display.Start("wine", wineProgram, "-config", `{"Backend": "gl"}`), t}
	other.state()
	game := puppet{display.Start("wine", wineProgram, "-config", `{"Backend": "gl", "Fullscreen": true}`), t}
	game.awaitBounds(image.Rect(0, 0, 1920, 1080))
	button := other.Bounds().Min.Add(image.Pt(30, 20))
	colorThere := func(want color.RGBA) func() bool {
		return func() bool { return display.Screen().RGBAAt(button.X, button.Y) == want }
	}
	game.Await("the game over the other window", colorThere(color.RGBA{B: 255, A: 255}))

	other.Focus()
	game.awaitProperty("WM_STATE", "Iconic", true)
	other.Await("the other window", colorThere(color.RGBA{R: 255, A: 255}))

	game.Focus()
	game.Await("the game again", colorThere(color.RGBA{B: 255, A: 255}))
	game.awaitBounds(image.Rect(0, 0, 1920, 1080))
	game.do("quit")
	game.AwaitOutput("done")
	other.do("quit")
	other.AwaitOutput("done")
}
