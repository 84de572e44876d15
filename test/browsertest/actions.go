//go:build !js

package browsertest

import (
	"bytes"
	"image"
	"image/png"
	"testing"
	"time"

	cdpinput "github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// The methods here need Chromium, and fail the test on an error. Positions are in CSS pixels.

func (p *Page) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatalf("browsertest: %v\n%s", err, p.Result().Output)
	}
}

// Run runs a subtest that has the page to itself, which saves starting a browser for each.
func (p *Page) Run(name string, test func(t *testing.T)) {
	parent := p.t.(*testing.T)
	defer func() { p.t = parent }()
	parent.Run(name, func(t *testing.T) {
		p.t = t
		test(t)
	})
}

// Do runs chromedp actions.
func (p *Page) Do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	p.must(chromedp.Do(p.Context, actions...))
}

// Navigate opens an address, and forgets what the last page printed.
func (p *Page) Navigate(url string) {
	p.t.Helper()
	p.Do(chromedp.Navigate("about:blank"))
	p.Forget()
	p.Do(chromedp.Navigate(url))
}

// Eval returns the value of an expression as a string, and waits for it if it is a promise.
func (p *Page) Eval(expression string) string {
	p.t.Helper()
	result, err := p.eval(expression)
	p.must(err)
	return result
}

func (p *Page) eval(expression string) (string, error) {
	script := "Promise.resolve((" + expression + ")).then(String)"
	return chromedp.Run(p.Context, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

// Await waits until an expression is truthy. The page may be replaced meanwhile.
func (p *Page) Await(expression string) {
	p.t.Helper()
	for {
		result, err := p.eval("Boolean(" + expression + ")")
		if result == "true" {
			return
		}
		if p.Context.Err() != nil {
			p.t.Fatalf("browsertest: %s never held: %v\n%s", expression, err, p.Result().Output)
		}
		time.Sleep(30 * time.Millisecond)
	}
}

// AwaitFrames waits for so many animation frames.
func (p *Page) AwaitFrames(count int) {
	p.t.Helper()
	for range count {
		p.Eval("new Promise(requestAnimationFrame)")
	}
}

// Screenshot returns what the page shows, in the screen's pixels.
func (p *Page) Screenshot() image.Image {
	p.t.Helper()
	file, err := chromedp.Run(p.Context, chromedp.CaptureScreenshot())
	p.must(err)
	picture, err := png.Decode(bytes.NewReader(file))
	p.must(err)
	return picture
}

// AwaitPicture waits for a screenshot that shows something, and returns it.
func (p *Page) AwaitPicture(shows func(image.Image) bool) image.Image {
	p.t.Helper()
	for {
		picture := p.Screenshot()
		if shows(picture) {
			return picture
		}
	}
}

// Phone emulates a touch screen.
func (p *Page) Phone(width, height int, pixelRatio float64) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(int64(width), int64(height),
		chromedp.EmulateScale(pixelRatio), chromedp.EmulateMobile, chromedp.EmulateTouch))
}

// Desktop emulates a window with a mouse.
func (p *Page) Desktop(width, height int, pixelRatio float64) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(int64(width), int64(height), chromedp.EmulateScale(pixelRatio)))
}

// Click clicks the left mouse button.
func (p *Page) Click(at image.Point) {
	p.t.Helper()
	p.Do(chromedp.MouseClickXY(float64(at.X), float64(at.Y)))
}

// Wheel turns the mouse wheel. Positive pixels scroll down.
func (p *Page) Wheel(at image.Point, pixels float64) {
	p.t.Helper()
	p.Do(chromedp.MouseEvent(cdpinput.DispatchMouseEventTypeMouseWheel, float64(at.X), float64(at.Y),
		func(e *cdpinput.DispatchMouseEventParams) { e.DeltaX, e.DeltaY = 1, pixels })) // a zero would be left out
}

// Finger is a touch.
type Finger struct {
	ID int
	At image.Point
}

// TouchDown puts down the fingers that are not down yet.
func (p *Page) TouchDown(fingers ...Finger) {
	p.t.Helper()
	p.touch(cdpinput.DispatchTouchEventTypeTouchStart, fingers)
}

// TouchMove moves fingers that are down.
func (p *Page) TouchMove(fingers ...Finger) {
	p.t.Helper()
	p.touch(cdpinput.DispatchTouchEventTypeTouchMove, fingers)
}

// TouchUp lifts the fingers that it is given, or all of them if it is given none.
func (p *Page) TouchUp(fingers ...Finger) {
	p.t.Helper()
	p.touch(cdpinput.DispatchTouchEventTypeTouchEnd, fingers)
}

// Tap puts a finger down and lifts it.
func (p *Page) Tap(at image.Point) {
	p.t.Helper()
	p.TouchDown(Finger{1, at})
	p.TouchUp()
}

func (p *Page) touch(kind cdpinput.DispatchTouchEventType, fingers []Finger) {
	p.t.Helper()
	event := cdpinput.DispatchTouchEventParams{Type: kind, TouchPoints: []*cdpinput.TouchPoint{}}
	for _, f := range fingers {
		event.TouchPoints = append(event.TouchPoints, &cdpinput.TouchPoint{ID: new(float64(f.ID)), X: float64(f.At.X), Y: float64(f.At.Y)})
	}
	_, err := chromedp.Call(p.Context, cdpinput.DispatchTouchEvent, event)
	p.must(err)
}
