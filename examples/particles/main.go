// Particles is a fountain of sparks in one particle container. It follows the mouse, or a finger.
package main

import (
	"flag"
	"image"
	"image/color"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const gravity = 500

var count = flag.Int("n", 30_000, "the number of sparks")

func main() {
	sparks := scene.NewParticleContainer()
	var velocities []mgl32.Vec2
	appflags.Run(app.Config{Title: "Particles", Scaling: app.Expand, Background: color.RGBA{0x10, 0x10, 0x1c, 0xff}}, app.Game{
		Setup: func(a *app.App) error {
			glow, err := texture.New(drawGlow(), nil)
			if err != nil {
				return err
			}
			_, height := a.Size()
			for range *count {
				spark := scene.NewParticle(glow, -100, height-600-600*rand.Float32()) // they fall out of sight at first
				spark.Anchor, spark.Color = mgl32.Vec2{0.5, 0.5}, color.NRGBA{0xff, 40 + rand.N[uint8](130), 30, 140}
				sparks.AddParticle(spark)
				velocities = append(velocities, mgl32.Vec2{0, 300 + 2000*rand.Float32()})
			}
			sparks.SetBlendMode(blend.Add)
			a.Stage.AddChild(sparks)
			return nil
		},
		Update: func(a *app.App, dt float32) error {
			width, height := a.Size()
			nozzle := mgl32.Vec2{width / 2, height * 0.8}
			if a.Input.MouseInside() || len(a.Input.Touches()) > 0 {
				nozzle = a.Input.Mouse()
			}
			positions := sparks.Positions() // they are dynamic, so writing them is enough
			for i := range positions {
				p, v := &positions[i], &velocities[i]
				v[1] += gravity * dt
				*p = p.Add(v.Mul(dt))
				if p[1] > height {
					*v = geom.Rotate(float32(rand.NormFloat64()) / 4).Apply(mgl32.Vec2{0, -300 - 350*rand.Float32()})
					*p = nozzle.Add(v.Mul(dt * rand.Float32()))
				}
			}
			return nil
		},
	})
}

func drawGlow() image.Image {
	img := image.NewAlpha(image.Rect(0, 0, 6, 6))
	for i := range img.Pix {
		img.Pix[i] = uint8(255 * max(1-math.Hypot(float64(i%6)-2.5, float64(i/6)-2.5)/3, 0))
	}
	return img
}
