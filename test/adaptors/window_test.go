//go:build linux && !wayland

package adaptors_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/warren2d/warren/internal/testkit/windowtest"
)

func TestWebGPUPresentsInAWindow(t *testing.T) {
	display := windowtest.NewDisplay(t, 400, 300)
	w := display.Start(windowtest.Build(t, "./window"))
	shows := func(size image.Point) {
		w.Await("grey with a red bottom left", func() bool {
			picture := w.Screenshot()
			grey := color.RGBA{128, 128, 128, 255}
			return picture.Rect.Max == size && picture.RGBAAt(0, size.Y-1) == color.RGBA{200, 0, 0, 255} &&
				picture.RGBAAt(1, size.Y-1) == grey && picture.RGBAAt(size.X-1, 0) == grey
		})
	}
	shows(image.Pt(160, 120))
	w.Resize(333, 211)
	shows(image.Pt(333, 211))
	w.Key("i")
	w.AwaitOutput("opened", "opened")
	w.Resize(90, 250)
	shows(image.Pt(90, 250))
	w.Key("Escape")
	w.Wait()
}

func TestAUsersAdaptorHasAWindow(t *testing.T) {
	t.Setenv("WARREN_BACKEND", "")
	w := windowtest.NewDisplay(t, 400, 300).Start(windowtest.Build(t, "./custom"))
	w.AwaitOutput("drawing with own")
	w.Resize(200, 150)
	w.Await("green", func() bool { return w.Screenshot().RGBAAt(199, 149) == color.RGBA{0, 255, 0, 255} })
	w.Key("Escape")
	w.Wait()
}
