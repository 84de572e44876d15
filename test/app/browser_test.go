//go:build linux && !wayland

package app_test

import (
	"bytes"
	"image"
	"image/png"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/warren2d/warren/test/browsertest"
)

// tab is the probe in a browser.
type tab struct {
	*browsertest.Page
	t *testing.T
}

func openTab(t *testing.T, config browsertest.Config) tab {
	if testing.Short() {
		t.Skip("builds a program and starts a browser")
	}
	config.Package, config.Timeout = "./probe", 90*time.Second
	return tab{browsertest.Start(t, config), t}
}

func (p tab) do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.Context, steps...); err != nil {
		p.t.Fatal(err)
	}
}

func (p tab) eval(script string) string {
	p.t.Helper()
	result, err := chromedp.Run(p.Context, chromedp.Evaluate[string](script))
	if err != nil {
		p.t.Fatal(err)
	}
	return result
}

func (p tab) awaitPicture(stage image.Rectangle) {
	p.t.Helper()
	for {
		file, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
		if err != nil {
			p.t.Fatalf("the stage never showed in %v: %v\n%s", stage, err, p.Result().Output)
		}
		if picture, err := png.Decode(bytes.NewReader(file)); err == nil && shows(picture, stage) {
			return
		}
	}
}

func (p tab) quit() {
	p.t.Helper()
	p.do(chromedp.KeyEvent(kb.Escape))
	result := p.Wait()
	// Chromium warns of this when it is asked for a WebGPU that it lacks, before WebGL 2 takes over.
	unexpected := slices.DeleteFunc(result.Errors, func(text string) bool { return text == "No available adapters." })
	if result.Exit != 0 || len(unexpected) > 0 {
		p.t.Errorf("status %d, errors %q", result.Exit, unexpected)
	}
}

const plugInAPad = `
	const buttons = Array.from({length: 17}, (_, i) => ({pressed: i === 0, value: +(i === 0)}));
	navigator.getGamepads = () => [{connected: true, mapping: 'standard', axes: [0, -1, 0, 0], buttons}];
	String(dispatchEvent(new Event('gamepadconnected')))`

func TestInABrowser(t *testing.T) {
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			p := openTab(t, browsertest.Config{WebGPU: backend == "gpu"})
			p.WaitFor("backend " + backend)
			p.do(chromedp.EmulateViewport(400, 300))
			p.WaitFor("window 400x300 at 1")
			p.awaitPicture(image.Rect(0, 50, 400, 250))
			p.do(chromedp.EmulateViewport(400, 300, chromedp.EmulateScale(2)))
			p.WaitFor("window 400x300 at 2")
			p.awaitPicture(image.Rect(0, 100, 800, 500))

			p.do(chromedp.MouseClickXY(60, 90))
			p.WaitFor("click [30 20]")
			if cursor := p.eval(`document.querySelector('canvas').style.cursor`); cursor != "pointer" {
				t.Errorf("the cursor is %q", cursor)
			}
			p.do(chromedp.MouseEvent(cdpinput.DispatchMouseEventTypeMouseWheel, 60, 90, func(e *cdpinput.DispatchMouseEventParams) { e.DeltaX, e.DeltaY = 1, -200 }))
			p.WaitFor("wheel -")
			for _, touch := range []cdpinput.DispatchTouchEventParams{
				{Type: cdpinput.DispatchTouchEventTypeTouchStart, TouchPoints: []*cdpinput.TouchPoint{{X: 100, Y: 80}}},
				{Type: cdpinput.DispatchTouchEventTypeTouchEnd, TouchPoints: []*cdpinput.TouchPoint{}},
			} {
				if _, err := chromedp.Call(p.Context, cdpinput.DispatchTouchEvent, touch); err != nil {
					t.Fatal(err)
				}
			}
			p.WaitFor("touch [50 15]")
			p.WaitFor("click [50 15]")

			p.do(chromedp.KeyEvent(kb.ArrowLeft + "t"))
			p.WaitFor("press ArrowLeft")
			p.WaitFor("text t")
			if title := p.eval("document.title"); title != "Bönny <b>" {
				t.Errorf("the title is %q", title)
			}
			p.eval(plugInAPad)
			p.WaitFor("stick [0 -1]")

			p.do(chromedp.KeyEvent("m"))
			p.WaitFor("allocations: ")
			// Three are Go's own, for any call from JavaScript.
			if out := p.Result().Output; !regexp.MustCompile(`allocations: [0-3]\.`).MatchString(out) {
				t.Errorf("steady frames allocate:\n%s", out)
			}
			p.quit()
		})
	}
}

func TestOnThePagesCanvas(t *testing.T) {
	p := openTab(t, browsertest.Config{
		WebGPU: true, Args: []string{"-canvas", "game"}, Flags: map[string]string{"force-device-scale-factor": "2"},
		Body: `<h1 style="margin: 0; height: 50px"></h1><canvas id="game" style="display: block"></canvas>
			<script>history.replaceState(null, '', '?backend=gl')</script>`,
	})
	p.WaitFor("backend gl")
	p.WaitFor("window 200x100 at 2")
	p.do(chromedp.MouseClickXY(30, 70))
	p.WaitFor("click [30 20]")
	p.eval(`game.style.display = 'none'`)
	p.WaitFor("paused")
	p.eval(`game.style.display = 'block'; game.focus(); ''`)
	p.WaitFor("resumed")
	p.quit()
	if out := p.Result().Output; strings.Count(out, "window ") != 1 {
		t.Errorf("the canvas did not keep its size:\n%s", out)
	}
}
