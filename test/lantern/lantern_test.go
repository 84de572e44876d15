//go:build linux && !wayland

// Package lantern_test plays the Lantern example in a window and in a browser.
package lantern_test

import (
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/internal/testkit/windowtest"
	"github.com/warren2d/warren/test/browsertest"
)

const (
	game = "../../examples/lantern"
	zoom = 2 // the tests' windows are twice the stage
)

// at returns where a point of the stage is in the window.
func at(x, y int) image.Point { return image.Pt(x, y).Mul(zoom) }

// showsTitle reports whether the land under the title is that of the golden picture, which also means
// that the curtain is up. Only fireflies and the flicker of lamps may differ.
func showsTitle(t *testing.T) func(image.Image) bool {
	file, err := os.Open(filepath.Join(game, "testdata/title.png"))
	rt.Must(t, err)
	defer file.Close()
	golden, err := png.Decode(file)
	rt.Must(t, err)
	return func(picture image.Image) bool {
		far := func(a, b uint8) bool { return max(a, b)-min(a, b) > 24 }
		differing := 0
		for y := 80; y < 150; y++ {
			for x := range 160 {
				got, want := browsertest.ColorAt(picture, at(x, y)), browsertest.ColorAt(golden, image.Pt(x, y))
				if far(got.R, want.R) || far(got.G, want.G) || far(got.B, want.B) {
					differing++
				}
			}
		}
		return differing < 300 && showsMenu(picture)
	}
}

// showsButton reports whether a chosen button is at a point, with no curtain over it.
func showsButton(p image.Point) func(image.Image) bool {
	return func(picture image.Image) bool {
		return browsertest.ColorAt(picture, p) == color.RGBA{0xd2, 0x3c, 0x3c, 0xff}
	}
}

// showsMenu reports whether the title's first button is chosen. A browser has no third, so it lies further right.
func showsMenu(picture image.Image) bool { return showsButton(at(110, 163))(picture) }

func showsHUD(picture image.Image) bool {
	return browsertest.ColorAt(picture, at(11, 11)) == color.RGBA{0xff, 0xfb, 0xe0, 0xff}
}

// heroAt returns the hero's place when a screen was last opened.
func heroAt(t *testing.T, p *browsertest.Page, screen string) (feet image.Point) {
	t.Helper()
	p.WaitFor(screen + ": ")
	output := p.Result().Output
	_, place, _ := strings.Cut(output[strings.LastIndex(output, screen+": "):], " at ")
	_, err := fmt.Sscanf(place, "%d, %d", &feet.X, &feet.Y)
	rt.Must(t, err)
	return feet
}

func TestOnAPhone(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the game and starts a browser")
	}
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			p := browsertest.Start(t, browsertest.Config{Package: game, WebGPU: backend == "gpu", Args: []string{"-backend", backend, "-verbose"}})
			p.Eval(`document.head.insertAdjacentHTML("beforeend", '<meta name="viewport" content="width=device-width">')`)
			p.Phone(320*zoom, 180*zoom, 1)
			p.Keep("title", p.AwaitPicture(showsTitle(t)))
			p.AwaitFrames(2)

			p.Tap(at(196, 159))
			p.WaitFor("options: ")
			p.AwaitFrames(2)
			p.Tap(at(160, 82)) // Jump
			p.AwaitFrames(2)
			p.Do(chromedp.KeyEvent("j"))
			p.Await(`/"jump": \[\s*"KeyJ"/.test(localStorage.getItem("warren-lantern"))`)
			p.Do(chromedp.KeyEvent(kb.Escape))
			p.AwaitPicture(showsMenu)

			p.Tap(at(124, 159))
			p.Await(`document.activeElement.matches("input, textarea")`) // which brings up a phone's keyboard
			p.Do(chromedp.KeyEvent("Zoë"))
			p.Tap(at(160, 109))
			start := heroAt(t, p, "play")
			p.WaitFor("play: Zoë at")
			p.AwaitPicture(showsHUD)
			p.AwaitFrames(2)

			left, jump := browsertest.Finger{ID: 1, At: at(24, 158)}, browsertest.Finger{ID: 2, At: at(292, 158)}
			p.TouchDown(left)
			p.AwaitFrames(3)
			p.TouchDown(left, jump)
			p.AwaitFrames(3)
			p.Do(chromedp.KeyEvent(kb.Escape))
			if feet := heroAt(t, p, "pause"); feet.X >= start.X || feet.Y >= start.Y {
				t.Errorf("thumbs on left and jump led from %v to %v", start, feet)
			}
			p.TouchUp()
			p.Do(chromedp.KeyEvent(kb.Escape))
			p.Keep("play", p.AwaitPicture(showsHUD))

			p.Tap(at(284, 12))
			p.WaitFor("bag: ")
			p.AwaitFrames(2)
			p.TouchDown(browsertest.Finger{At: at(90, 52)})
			for _, to := range []image.Point{at(110, 54), at(110, 72), at(110, 92)} {
				p.TouchMove(browsertest.Finger{At: to})
				p.AwaitFrames(2)
			}
			p.TouchUp()
			p.Keep("bag", p.AwaitPicture(showsButton(at(140, 92)))) // the candle is now third
			if errors := p.Result().Errors; len(errors) > 0 {
				t.Errorf("the page had errors: %q", errors)
			}
		})
	}
}

func TestTheWindowKeepsItsSize(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the game and starts an X server")
	}
	program := windowtest.Build(t, game)
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			options := filepath.Join(t.TempDir(), "options.json")
			rt.Must(t, os.WriteFile(options, []byte(`{"zoom": 2}`), 0o644))
			display := windowtest.NewDisplay(t, 1100, 700).StartWindowManager()
			args := []string{"-backend", backend, "-options", options, "-verbose"}
			w, isTitle := display.Start(program, args...), showsTitle(t)
			w.Await("the title", func() bool { return isTitle(w.Screenshot()) })
			w.Click(160*zoom, 159*zoom)
			w.AwaitOutput("options: ")
			w.Key("Return")
			isLarger := func() bool { return w.Bounds().Size() == image.Pt(960, 540) }
			w.Await("a larger window", isLarger)
			w.AskToClose()
			w.Wait()

			w = display.Start(program, args...)
			w.Await("that size again", isLarger)
		})
	}
}
