// Command sample is a pixel-art stage of 40x30 under a smooth camera and a pass. A click on the red
// square pans by a quarter of a pixel, and Escape quits.
package main

import (
	"fmt"
	"image/color"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func box(x, y, width, height float32, rgb uint32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetPosition(x, y)
	s.SetScale(width, height)
	s.SetTintRGB(rgb)
	return s
}

func setup(a *app.App) error {
	square, tag := box(10, 10, 4, 4, 0xff0000), box(10.25, 8, 0.5, 0.25, 0xffff00)
	disc := scene.NewGraphics().Circle(28, 15, 6).FillRGB(0x00ff00, 1)
	camera := scene.NewCamera(scene.NewContainer(box(-9, -9, 99, 99, 0x404040), square, tag, disc), geom.R(0, 0, 40, 30))
	square.On(scene.Click, func(e *scene.Event) {
		fmt.Printf("click %.1f\n", e.Global)
		camera.Pan(0.25, 0)
	})
	a.Stage.AddChild(camera, box(1, 1, 5, 2, 0xffffff))
	a.SetSmoothCamera(camera)
	a.Crisp().Attach(tag)
	stamp := box(2, 20, 3, 3, 0xff00ff)
	a.Renderer.AddPass(&warren.Pass{Execute: func(c *warren.PassContext) error { return c.Draw(stamp, nil) }})
	fmt.Println("backend", a.Renderer.Info().Backend)
	return nil
}

func main() {
	config := app.Config{Width: 40, Height: 30, Rendering: app.PixelArt, Background: color.RGBA{B: 255, A: 255}}
	appflags.Run(config, app.Game{
		Setup: setup,
		Update: func(a *app.App, _ float32) error {
			if a.Input.JustPressed(input.KeyEscape) {
				a.Quit()
			}
			return nil
		},
	})
}
