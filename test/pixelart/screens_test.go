//go:build linux && !wayland

package pixelart_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/warren2d/warren/internal/testkit/failingvulkan"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/internal/testkit/windowtest"
	"github.com/warren2d/warren/test/browsertest"
)

func extent(picture image.Image, rgb uint32) image.Rectangle {
	return browsertest.Find(picture, picture.Bounds(), func(c color.RGBA) bool { return c == rt.RGB(rgb) })
}

// atEight reports whether a picture of 320x240 shows the sample, panned by so many of its pixels.
func atEight(picture image.Image, pan int) bool {
	moved := image.Pt(-pan, 0)
	for rgb, want := range map[uint32]image.Rectangle{
		0xff0000: image.Rect(80, 80, 112, 112).Add(moved),
		0xffff00: image.Rect(82, 64, 86, 66).Add(moved),
		0xff00ff: image.Rect(16, 160, 40, 184).Add(moved),
		0xffffff: image.Rect(8, 8, 48, 24),
		0x404040: image.Rect(0, 0, 320, 240),
		0x0000ff: {},
	} {
		if extent(picture, rgb) != want {
			return false
		}
	}
	for y := 64; y < 176; y++ { // the disc is made of the art's pixels
		for x := 168; x < 280; x++ {
			if browsertest.ColorAt(picture, image.Pt(x, y).Add(moved)) != browsertest.ColorAt(picture, image.Pt(x&^7, y&^7).Add(moved)) {
				return false
			}
		}
	}
	return extent(picture, 0x00ff00).Dx() == 96
}

// atSevenAndAQuarter reports whether the HUD of a picture 290 wide has one mixed pixel at its left edge.
func atSevenAndAQuarter(picture image.Image) bool {
	edge := browsertest.ColorAt(picture, image.Pt(7, 14)).R
	return extent(picture, 0xffffff) == image.Rect(8, 8, 43, 21) && edge > 204 && edge < 211 && browsertest.ColorAt(picture, image.Pt(6, 14)).R == 0x40
}

func TestInAWindow(t *testing.T) {
	program := windowtest.Build(t, "./sample")
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			w := windowtest.NewDisplay(t, 400, 300).Start(program, "-backend", backend)
			w.Do("windowmove", w.ID, "0", "0")
			w.Resize(320, 240)
			w.Await("the stage at 8x", func() bool { return atEight(w.Screenshot(), 0) })
			w.Click(84, 100)
			w.AwaitOutput("click [10.5 12.5]")
			w.Await("a pan of two pixels", func() bool { return atEight(w.Screenshot(), 2) })
			w.Resize(290, 218)
			w.Await("the stage at 7.25x", func() bool { return atSevenAndAQuarter(w.Screenshot()) })
			w.Key("Escape")
			w.Wait()
		})
	}
}

func TestThePictureIsBackAfterARealLoss(t *testing.T) {
	driver := failingvulkan.Install(t)
	w := windowtest.NewDisplay(t, 600, 500).Start(windowtest.Build(t, "./sample"), "-backend", "gpu")
	w.Do("windowmove", w.ID, "0", "0")
	w.Resize(320, 240)
	w.Await("the stage", func() bool { return atEight(w.Screenshot(), 0) })
	driver.Fail("vkCreateDevice", failingvulkan.InitializationFailed, failingvulkan.InitializationFailed)
	driver.Fail("vkQueueSubmit", failingvulkan.DeviceLost)
	w.Await("the loss, and two tries at a new device", func() bool { return !driver.Pending("vkCreateDevice") })
	w.Await("the stage again", func() bool { return atEight(w.Screenshot(), 0) })
	w.Click(84, 100)
	w.Await("a pan", func() bool { return atEight(w.Screenshot(), 2) })
}

func TestInABrowser(t *testing.T) {
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			p := browsertest.Start(t, browsertest.Config{Package: "./sample", WebGPU: backend == "gpu", Args: []string{"-backend", backend}})
			p.WaitFor("backend " + backend)
			p.Desktop(160, 120, 2)
			p.AwaitPicture(func(picture image.Image) bool { return atEight(picture, 0) })
			p.Click(image.Pt(42, 50))
			p.WaitFor("click [10.5 12.5]")
			p.AwaitPicture(func(picture image.Image) bool { return atEight(picture, 2) })
			p.Desktop(290, 218, 1)
			p.AwaitPicture(atSevenAndAQuarter)
			if errors := p.Result().Errors; len(errors) > 0 {
				t.Errorf("the page reported %q", errors)
			}
		})
	}
}
