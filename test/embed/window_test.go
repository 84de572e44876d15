//go:build linux && !wayland

// Package embed_test runs the embedding example in a window.
package embed_test

import (
	"image"
	"image/color"
	"testing"

	"github.com/warren2d/warren/internal/testkit/windowtest"
	"github.com/warren2d/warren/test/browsertest"
)

func near(got, want color.RGBA) bool {
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(gap(got.R, want.R), gap(got.G, want.G), gap(got.B, want.B)) <= 2
}

func TestTheExampleSharesAWindow(t *testing.T) {
	t.Setenv("WARREN_DEBUG", "1")
	w := windowtest.NewDisplay(t, 800, 500).Start(windowtest.Build(t, "../../examples/embed"))
	sky, shadedSky := color.RGBA{R: 51, G: 102, B: 153}, color.RGBA{R: 26, G: 51, B: 77}
	isDial := func(c color.RGBA) bool { return c.R > 170 && c.B > 150 && c.R > c.B+10 }
	minimap := image.Rect(28, 28, 156, 156)
	for _, size := range []image.Point{{640, 400}, {750, 333}} {
		w.Resize(size.X, size.Y)
		w.Await("a HUD over the host's cube, with dials on both", func() bool {
			picture := w.Screenshot()
			cube := browsertest.Find(picture, image.Rect(200, 0, size.X, size.Y), isDial)
			return picture.Rect.Max == size && near(picture.RGBAAt(size.X-2, 2), sky) &&
				near(picture.RGBAAt(22, 100), shadedSky) && near(picture.RGBAAt(30, 30), sky) &&
				size.Div(2).In(cube) && browsertest.Find(picture, minimap, isDial).Dx() > 30
		})
	}
	w.Key("Escape")
	w.Wait()
}
