//go:build !js

package app_test

import (
	"image"
	"image/color"
	"os/exec"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/internal/testkit/need"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func requireBackend(t *testing.T, backend string) {
	t.Helper()
	quit := func(a *app.App) error { a.Quit(); return nil }
	if err := app.Run(app.Config{Backend: app.Backend(backend), Headless: true}, app.Game{Setup: quit}); err != nil {
		need.Missing(t, err)
	}
}

func TestHeadlessNeedsNoDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	t.Setenv("WAYLAND_DISPLAY", "")
	for _, backend := range []string{"gl", "gpu"} {
		t.Run(backend, func(t *testing.T) {
			requireBackend(t, backend)
			t.Setenv("WARREN_BACKEND", backend)
			red, green, blue := color.RGBA{R: 255, A: 255}, color.RGBA{G: 255, A: 255}, color.RGBA{B: 255, A: 255}
			square := func(size float32, tint color.Color) *scene.Sprite {
				s := scene.NewSprite(texture.White())
				s.SetScale(size, size)
				s.SetTint(tint)
				return s
			}
			var picture *image.RGBA
			config := app.Config{Width: 30, Height: 20, Background: blue, Headless: true, Options: warren.Options{Resolution: 2}}
			err := app.Run(config, app.Game{
				Setup: func(a *app.App) error {
					if got := a.Renderer.Info().Backend; got != backend {
						t.Errorf("the back end is %s", got)
					}
					a.Overlay.AddChild(square(5, green))
					a.Stage.AddChild(square(10, red))
					return nil
				},
				AfterRender: func(a *app.App) (err error) {
					a.Quit()
					picture, err = a.Renderer.Screenshot()
					return err
				},
			})
			if err != nil {
				t.Fatal(err)
			}
			if picture.Rect != image.Rect(0, 0, 60, 40) {
				t.Errorf("the picture is %v", picture.Rect)
			}
			for at, want := range map[int]color.RGBA{9: green, 10: red, 19: red, 20: blue} {
				if got := picture.RGBAAt(at, at); got != want {
					t.Errorf("pixel %d,%d is %v, want %v", at, at, got, want)
				}
			}
		})
	}
}

func TestHelloLinksNoTextOrFileFormats(t *testing.T) {
	out, err := exec.Command("go", "list", "-deps", "../examples/hello").CombinedOutput()
	if err != nil || !strings.Contains(string(out), "warren/app\n") {
		t.Fatalf("%v\n%s", err, out)
	}
	for _, heavy := range []string{"warren/assets", "warren/text\n", "go-text", "klauspost", "x/image", "encoding/xml", "encoding/json", "net/http"} {
		if strings.Contains(string(out), heavy) {
			t.Errorf("hello depends on %s", heavy)
		}
	}
}
