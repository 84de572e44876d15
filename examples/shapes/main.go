// Shapes shows vector graphics: fills, holes, gradients, even translucent strokes, marching dashes,
// a dial that is redrawn in every frame, and an SVG file that stays round as it grows.
package main

import (
	_ "embed"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/assets/svg"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/scene"
)

var (
	night = color.RGBA{0x1d, 0x26, 0x3b, 0xff}
	coral = color.RGBA{0xff, 0x6b, 0x5e, 0xff}
	gold  = color.RGBA{0xff, 0xc9, 0x4d, 0xff}
	teal  = color.RGBA{0x3d, 0xd6, 0xc0, 0xff}
)

//go:embed rabbit.svg
var rabbitFile []byte

func main() {
	config := app.Config{
		Title: "Shapes", Width: 800, Height: 600, Scaling: app.Letterbox, Background: night, Bars: night,
		Options: warren.Options{Antialias: true},
	}
	dial, ants, rabbit, wheel := scene.NewGraphics(), scene.NewGraphics(), scene.NewGraphics(), petals()
	dashes := []float32{14, 10}
	var seconds float32
	appflags.Run(config, app.Game{
		Setup: func(a *app.App) error {
			picture, err := svg.Parse(rabbitFile, nil)
			if err != nil {
				return err
			}
			rabbit.SetContext(picture.Context)
			rabbit.SetPivot(picture.Width/2, picture.Height/2)
			for i, node := range []*scene.Graphics{dial, ants, wheel, rabbit} {
				node.SetPosition(130+182*float32(i), 490)
			}
			a.Stage.AddChild(fills(), strokes(), dial, ants, wheel, rabbit)
			return nil
		},
		Update: func(_ *app.App, dt float32) error {
			seconds += dt
			level := 0.55 + 0.4*float32(math.Cos(float64(seconds)))
			dial.Clear().Circle(0, 0, 60).StrokeRGB(0xffffff, 0.15, 18)
			dial.Arc(0, 0, 60, -math.Pi/2, (2*level-0.5)*math.Pi, false).
				Stroke(graphics.Stroke{Color: &teal, Width: 18, Cap: graphics.CapRound})
			ants.Clear().RoundRect(-62, -62, 124, 124, 28).
				Stroke(graphics.Stroke{Color: &gold, Width: 5, Cap: graphics.CapRound, Dash: dashes, DashOffset: -40 * seconds})
			wheel.SetRotation(seconds / 2)
			rabbit.SetScale(6.5*level, 6.5*level)
			return nil
		},
	})
}

// petals draws one ellipse six times, each under a further turn. A single stroke covers each pixel once.
func petals() *scene.Graphics {
	g := scene.NewGraphics()
	for i := range 6 {
		g.PushTransform(geom.Rotate(float32(i)*math.Pi/3)).Ellipse(28, 0, 40, 20).PopTransform()
	}
	return g.StrokeRGB(0xffffff, 0.45, 7)
}

func fills() *scene.Graphics {
	stops := []graphics.Stop{{Offset: 0, Color: gold}, {Offset: 1, Color: coral}}
	sunset := graphics.NewLinearGradient(graphics.Linear{Stops: stops})
	ball := graphics.NewRadialGradient(graphics.Radial{Center: &mgl32.Vec2{0.35, 0.3}, OuterCenter: &mgl32.Vec2{0.5, 0.5}, Stops: stops})

	g := scene.NewGraphics()
	g.RoundRect(50, 50, 160, 140, 24).Fill(graphics.Fill{Gradient: sunset})
	g.Circle(320, 120, 70).Fill(graphics.Fill{Gradient: ball})
	g.RegularPoly(500, 120, 72, 6, 0).Fill(graphics.Fill{Color: teal}).Stroke(graphics.Stroke{Width: 4})
	g.Circle(500, 120, 30).Cut()
	g.MoveTo(680, 185).BezierCurveTo(555, 100, 640, 20, 680, 90).BezierCurveTo(720, 20, 805, 100, 680, 185)
	return g.Fill(graphics.Fill{Color: coral})
}

func strokes() *scene.Graphics {
	g := scene.NewGraphics()
	for i, style := range []graphics.Stroke{
		{Color: coral, Width: 24},
		{Color: gold, Width: 24, Join: graphics.JoinRound, Cap: graphics.CapRound},
		{Color: teal, Width: 24, Join: graphics.JoinBevel, Cap: graphics.CapSquare},
	} {
		x := 70 + 245*float32(i)
		g.MoveTo(x, 350).LineTo(x+55, 270).LineTo(x+110, 350).LineTo(x+165, 270).Stroke(style)
	}
	return g
}
