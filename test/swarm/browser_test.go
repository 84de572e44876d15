//go:build linux && !wayland

package swarm_test

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warren2d/warren/test/browsertest"
)

func TestInABrowser(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the game and starts a browser")
	}
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			p := browsertest.Start(t, browsertest.Config{
				Package: game, WebGPU: backend == "gpu", Args: []string{"-backend", backend, "-enemies", "1000", "-verbose"},
			})
			must := func(err error) {
				t.Helper()
				if err != nil {
					t.Fatalf("%v\n%s", err, p.Result().Output)
				}
			}
			do := func(action chromedp.Action[chromedp.Void]) { t.Helper(); must(chromedp.Do(p.Context, action)) }
			touch := func(event cdpinput.DispatchTouchEventParams) {
				t.Helper()
				_, err := chromedp.Call(p.Context, cdpinput.DispatchTouchEvent, event)
				must(err)
			}
			await := func(shows func(image.Image) bool) {
				t.Helper()
				for {
					file, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
					must(err)
					picture, err := png.Decode(bytes.NewReader(file))
					if must(err); shows(picture) {
						return
					}
				}
			}
			click := func(at image.Point) { do(chromedp.MouseClickXY(float64(at.X), float64(at.Y))) }

			do(chromedp.EmulateViewport(width, height))
			await(showsPlay)
			click(pauseButton)
			await(showsMenu)
			p.WaitFor("paused")
			start, _ := lastPause(t, p.Result().Output)

			do(chromedp.KeyEvent(kb.Enter))
			await(showsPlay)
			do(chromedp.KeyEvent(" "))
			touch(cdpinput.DispatchTouchEventParams{Type: cdpinput.DispatchTouchEventTypeTouchStart,
				TouchPoints: []*cdpinput.TouchPoint{{X: float64(rightOfHero.X), Y: float64(rightOfHero.Y)}}})
			for range 4 { // each waits for a frame
				await(showsPlay)
			}
			touch(cdpinput.DispatchTouchEventParams{Type: cdpinput.DispatchTouchEventTypeTouchEnd, TouchPoints: []*cdpinput.TouchPoint{}})
			do(chromedp.KeyEvent(kb.Escape))
			await(showsMenu)
			click(menuButton(2))

			result := p.Wait()
			if result.Exit != 0 || len(result.Errors) > 0 {
				t.Errorf("status %d, and errors %q", result.Exit, result.Errors)
			}
			if at, blasts := lastPause(t, result.Output); at.X() <= start.X() || blasts != 1 {
				t.Errorf("a finger led from %v to %v, and Space made %d blasts", start, at, blasts)
			}
		})
	}
}
