// Emitters shows fire, snow, fireworks and a comet. The comet follows the mouse or a finger, and a click
// sets a firework off.
package main

import (
	"embed"
	"errors"
	"flag"
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/emitter"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/texture"
)

const width, height = 800, 600

//go:embed fire.json
var files embed.FS

var flakes = flag.Int("n", 3000, "the number of snowflakes")

var smoke = emitter.Settings{
	Rate: 14, WarmUp: 4, Life: emitter.Range{2.5, 4}, Speed: emitter.Range{50, 80}, Direction: -math.Pi / 2, Spread: 0.4,
	Gravity: mgl32.Vec2{14, 0}, Drag: 0.2, SizeOverLife: []float32{1.5, 6}, Colors: []emitter.Color{0x606070, 0x807878},
	AlphaOverLife: []float32{0, 0.35, 0.2, 0.1, 0},
}

var firework = emitter.Settings{
	Life: emitter.Range{1.2, 2}, Speed: emitter.Range{60, 260}, Spread: 2 * math.Pi, Gravity: mgl32.Vec2{0, 70}, Drag: 2,
	Size: emitter.Range{0.15, 0.3}, Colors: []emitter.Color{0xff5070, 0xffd060, 0xc080ff}, AlphaOverLife: []float32{1, 1, 1, 0},
}

var comet = emitter.Settings{
	Rate: 600, Space: emitter.World, Life: emitter.Range{0.4, 1.4}, Speed: emitter.Range{0, 30}, Spread: 2 * math.Pi,
	SizeOverLife: []float32{0.6, 0.25, 0.1}, ColorOverLife: []emitter.Color{0xa0e8ff, 0x3060ff}, AlphaOverLife: []float32{0.7, 0},
}

func snow() emitter.Settings {
	const life = 8
	return emitter.Settings{
		Rate: float32(*flakes) / life, WarmUp: life, Life: emitter.Range{life, life},
		Shape: emitter.Shape{Kind: emitter.Rectangle, Width: 1.5 * width, Height: 1.5 * height},
		Speed: emitter.Range{15, 45}, Direction: 1.3, Spread: 0.7, Size: emitter.Range{0.05, 0.14}, AlphaOverLife: []float32{0, 0.7, 0.7, 0},
	}
}

func main() {
	var fireworks, leader *emitter.Emitter
	var time, nextFirework float64
	appflags.Run(app.Config{Title: "Emitters", Width: width, Height: height, Scaling: app.Letterbox, Background: color.RGBA{0x0c, 0x0e, 0x1c, 0xff}}, app.Game{
		Setup: func(a *app.App) error {
			glow, err := texture.New(drawGlow(), nil)
			if err != nil {
				return err
			}
			fire, faults := emitter.Load(files, "fire.json")
			add := func(settings emitter.Settings, mode blend.Mode, x, y float32) *emitter.Emitter {
				e, err := emitter.New(settings, glow)
				if err != nil {
					faults = errors.Join(faults, err)
					return nil
				}
				e.SetBlendMode(mode)
				e.SetPosition(x, y)
				a.Stage.AddChild(e)
				return e
			}
			add(snow(), blend.Normal, width/2, height/3)
			add(smoke, blend.Normal, width/2, height-130)
			add(fire, blend.Add, width/2, height-70)
			fireworks = add(firework, blend.Add, 0, 0)
			leader = add(comet, blend.Add, width/2, height/2)
			return faults
		},
		Update: func(a *app.App, dt float32) error {
			time += float64(dt)
			if a.Input.MouseInside() || len(a.Input.Touches()) > 0 {
				leader.SetPosition(a.Input.Mouse().Elem())
			} else {
				leader.SetPosition(width/2+wave(1.7*time, 300), height/2+wave(3.4*time, 90))
			}
			if a.Input.JustPressed(input.MouseLeft) {
				fireworks.BurstAt(400, a.Input.Mouse().X(), a.Input.Mouse().Y())
			}
			if time >= nextFirework {
				nextFirework = time + 0.7
				fireworks.BurstAt(400, width/2-wave(1+7*time, 260), 150+wave(3*time, 40))
			}
			return nil
		},
	})
}

func wave(angle, size float64) float32 { return float32(size * math.Sin(angle)) }

func drawGlow() image.Image {
	const side = 32
	img := image.NewAlpha(image.Rect(0, 0, side, side))
	for i := range img.Pix {
		near := max(1-math.Hypot(float64(i%side)-15.5, float64(i/side)-15.5)/16, 0)
		img.Pix[i] = uint8(255 * near * near * (3 - 2*near))
	}
	return img
}
