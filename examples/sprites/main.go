// Sprites shows a scrolling background, a nine-slice panel, an animation in each direction and a hit
// flash, all in one draw call.
package main

import (
	"math"
	"time"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/scene"
)

func main() {
	var (
		floor *scene.TilingSprite
		panel *scene.NineSliceSprite
		hurt  *scene.Sprite
	)
	appflags.Run(app.Config{Title: "Sprites", Width: 800, Height: 600, Scaling: app.Expand}, app.Game{
		Setup: func(a *app.App) error {
			art, err := drawArt()
			if err != nil {
				return err
			}
			floor = scene.NewTilingSprite(art.tile)
			floor.SetTileRotation(0.3)

			panel = scene.NewNineSliceSprite(art.panel)

			hurt = scene.NewSprite(art.clock[5])
			hurt.SetPosition(0, 60)
			panel.AddChild(hurt)

			for i, direction := range []scene.Direction{scene.Forward, scene.Reverse, scene.PingPong, scene.PingPongReverse} {
				clock := scene.NewAnimatedSprite(art.clock, 120*time.Millisecond)
				clock.SetDirection(direction)
				clock.SetPosition(float32(100*i-150), -50)
				clock.Play()
				panel.AddChild(clock)
			}
			a.Stage.AddChild(floor, panel)
			return nil
		},
		Update: func(a *app.App, _ float32) error {
			now := a.Time()
			width, height := a.Size()
			floor.SetSize(width, height)
			floor.SetTilePosition(float32(40*now), 0)
			panel.SetPosition(width/2, height/2)
			panel.SetSize(float32(520+80*math.Sin(now)), float32(320+50*math.Cos(now)))
			hurt.SetFlashRGB(0x010101 * uint32(255*max(1-3*math.Mod(now, 1), 0)))
			return nil
		},
	})
}
