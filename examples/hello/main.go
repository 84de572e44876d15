// Hello shows a spinning bunny.
package main

import (
	"bytes"
	_ "embed"
	"image/color"
	"image/png"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

//go:embed bunny.png
var bunnyPNG []byte

func main() {
	var bunny *scene.Sprite
	appflags.Run(app.Config{Title: "Hello", Background: color.RGBA{0x2b, 0x8f, 0xa8, 0xff}}, app.Game{
		Setup: func(a *app.App) error {
			picture, err := png.Decode(bytes.NewReader(bunnyPNG))
			if err != nil {
				return err
			}
			tex, err := texture.New(picture, nil)
			if err != nil {
				return err
			}
			bunny = scene.NewSprite(tex)
			bunny.SetAnchor(0.5, 0.5)
			a.Stage.AddChild(bunny)
			return nil
		},
		Update: func(a *app.App, dt float32) error {
			width, height := a.Size()
			scale := min(width/360, height/360, 1)
			bunny.SetScale(scale, scale)
			bunny.SetPosition(width/2, height/2)
			bunny.SetRotation(bunny.Rotation() + dt)
			return nil
		},
	})
}
