//go:build !js

package emitter_test

import (
	"image/color"
	"testing"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/emitter"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
)

func TestATrailIsFixedToTheStageInEveryMode(t *testing.T) {
	for name, c := range map[string]struct {
		config app.Config
		zoom   int
	}{
		"unscaled":  {app.Config{}, 1},
		"scaled":    {app.Config{Scaling: app.Letterbox}, 3},
		"pixel art": {app.Config{Scaling: app.Integer, Rendering: app.PixelArt}, 3},
	} {
		t.Run(name, func(t *testing.T) {
			apptest.EachBackend(t, func(t *testing.T, backend app.Backend) {
				e, err := emitter.New(emitter.Settings{Rate: 6, Life: emitter.Range{9, 9}, Size: emitter.Range{2, 2}, Space: emitter.World})
				rt.Must(t, err)
				config := c.config
				config.Width, config.Height, config.Backend, config.Background = 64, 32, backend, color.Black
				g := apptest.Start(t, config, app.Game{})
				g.Resize(64*c.zoom, 32*c.zoom, 1)
				e.SetPosition(10, 10)
				g.App.Stage.AddChild(e)
				g.Step(5)
				e.SetPosition(30, 10)
				g.Step(7)
				g.App.Stage.SetPosition(5, 8)
				g.Step(1)

				picture := g.Screenshot()
				for y := range picture.Rect.Dy() {
					for x := range picture.Rect.Dx() {
						column, row, want := x/c.zoom, y/c.zoom, rt.RGB(0)
						if (row == 17 || row == 18) && (column == 14 || column == 15 || column == 34 || column == 35) {
							want = rt.RGB(0xffffff)
						}
						if picture.RGBAAt(x, y) != want {
							t.Fatalf("pixel %d, %d is not %v: %s", x, y, want, rt.Save(t, "trail", picture))
						}
					}
				}
			})
		})
	}
}
