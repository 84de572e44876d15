//go:build linux && !wayland

package swarm_test

import (
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/test/browsertest"
)

func start(t *testing.T, backend string, args ...string) *browsertest.Page {
	if testing.Short() {
		t.Skip("builds the game and starts a browser")
	}
	return browsertest.Start(t, browsertest.Config{
		Package: game, WebGPU: backend == "gpu", Args: append(args, "-backend", backend, "-verbose"),
	})
}

func TestInABrowser(t *testing.T) {
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			p := start(t, backend, "-enemies", "100")
			p.Desktop(width, height, 1)
			p.AwaitPicture(showsPlay)
			p.Click(pauseButton)
			p.AwaitPicture(showsMenu)
			p.WaitFor("paused")
			from, _ := lastPause(t, p.Result().Output)

			p.Do(chromedp.KeyEvent(kb.Enter))
			p.AwaitPicture(showsPlay)
			p.AwaitFrames(3)
			p.Do(chromedp.KeyEvent(" "))
			p.TouchDown(browsertest.Finger{At: rightOfHero})
			p.AwaitFrames(5)
			p.TouchUp()
			p.Do(chromedp.KeyEvent(kb.Escape))
			p.AwaitPicture(showsMenu)
			p.Click(menuButton(2))

			result := p.Wait()
			if result.Exit != 0 || len(result.Errors) > 0 {
				t.Errorf("status %d, and errors %q", result.Exit, result.Errors)
			}
			at, blasts := lastPause(t, result.Output)
			if at.X() <= from.X() || blasts != 1 {
				t.Errorf("a finger led from %v to %v, and Space made %d blasts", from, at, blasts)
			}
		})
	}
}

// phone is the game on a touch screen.
type phone struct {
	*browsertest.Page
	size image.Point
}

func (p *phone) turn(size image.Point) {
	p.size = size
	p.Phone(size.X, size.Y, 1)
	p.AwaitFrames(3)
	p.AwaitPicture(showsHealth)
}

// square returns the corners of a target of 44 pixels.
func square(centre image.Point) []image.Point {
	return []image.Point{centre.Sub(image.Pt(22, 22)), centre.Add(image.Pt(21, 21))}
}

func (p *phone) pauseButton() image.Point { return image.Pt(p.size.X-36, 36) }

// pause taps at a point, and returns the picture of the menu.
func (p *phone) pause(tap image.Point) image.Image {
	p.Forget()
	p.Tap(tap)
	p.WaitFor("paused")
	return p.AwaitPicture(func(picture image.Image) bool { return !litButton(picture).Empty() })
}

func TestOnAPhone(t *testing.T) {
	p := &phone{Page: start(t, "gl", "-enemies", "0")}
	p.Eval(`document.head.insertAdjacentHTML("beforeend", '<meta name="viewport" content="width=device-width">')`)
	p.WaitFor("playing")

	for _, size := range []image.Point{{390, 844}, {844, 390}, {568, 320}} {
		p.Run(fmt.Sprint("targets and letters in ", size), func(t *testing.T) {
			p.turn(size)
			for corner, tap := range square(p.pauseButton()) {
				menu := p.pause(tap)
				p.Keep("menu", menu)
				resume := litButton(menu)
				letters := find(menu, resume, color.RGBA{0xff, 0xff, 0xff, 0xff}) // their upper four rows of seven
				if letters.Dy() < 8 {
					t.Errorf("the letters of RESUME are white for only %d pixels", letters.Dy())
				}
				p.Tap(square(browsertest.Centre(resume))[corner])
				p.WaitFor("playing")
				if strings.Contains(p.Result().Output, "round 2") {
					t.Fatal("a tap on RESUME hit RESTART")
				}
			}
		})
	}

	p.Run("thumbs", func(t *testing.T) {
		p.turn(image.Pt(390, 844))
		// walked plays a gesture, and returns where that took the hero.
		walked := func(gesture func()) (way mgl32.Vec2, blasts int) {
			resume := browsertest.Centre(litButton(p.pause(p.pauseButton())))
			from, _ := lastPause(t, p.Result().Output)
			p.Tap(resume)
			p.WaitFor("playing")
			gesture()
			p.TouchUp()
			p.pause(p.pauseButton())
			to, blasts := lastPause(t, p.Result().Output)
			p.Tap(resume)
			p.WaitFor("playing")
			return to.Sub(from), blasts
		}
		star := browsertest.Finger{ID: 1, At: image.Pt(390-46, 844-60)}
		left := browsertest.Finger{ID: 2, At: image.Pt(20, 422)}
		above := browsertest.Finger{ID: 3, At: image.Pt(195, 200)}

		way, blasts := walked(func() {
			p.TouchDown(star)
			p.AwaitFrames(3)
			p.TouchDown(star, left)
			p.AwaitFrames(5)
		})
		if way.X() > -1 || blasts == 0 {
			t.Errorf("with the star held first, a finger on the left led by %v, with %d blasts", way, blasts)
		}
		way, _ = walked(func() {
			p.TouchDown(left)
			p.TouchDown(left, above)
			p.TouchUp(left)
			p.AwaitFrames(10)
		})
		if way.Y() > -5 {
			t.Errorf("after a swap of thumbs, the one above led by %v", way)
		}
	})
}

func TestAKeyHeldAtDeath(t *testing.T) {
	p := start(t, "gl", "-enemies", "3000", "-handicap", "99")
	p.Desktop(320, 320, 1)
	p.WaitFor("playing")
	hold := func(repeat bool) {
		p.Eval(fmt.Sprintf(`document.querySelector("canvas").dispatchEvent(
			new KeyboardEvent("keydown", {code: "KeyS", key: "s", repeat: %t}))`, repeat))
	}
	hold(false)
	p.WaitFor("game over")
	// The menu takes no input for half a second of the game's time, of which a frame is at most 100 ms.
	p.Eval(`(async () => {
		for (let played = 0, last = await new Promise(requestAnimationFrame); played < 700;) {
			const now = await new Promise(requestAnimationFrame);
			played += Math.min(now - last, 100);
			last = now;
		}
	})()`)
	tryAgain := litButton(p.Screenshot())
	hold(true)
	p.AwaitFrames(3)
	chosen := litButton(p.Screenshot())
	if tryAgain.Empty() || chosen != tryAgain {
		t.Errorf("the choice went from %v to %v", tryAgain, chosen)
	}
}
