// Meshes shows a waving flag, a turning card, a repeating rope and a line strip.
package main

import (
	"image"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func main() {
	var (
		flag  *scene.MeshPlane
		card  *scene.PerspectiveMesh
		rope  *scene.MeshRope
		trace *scene.MeshGeometry
	)
	points := make([]mgl32.Vec2, 70)
	night := color.RGBA{0x23, 0x2a, 0x45, 0xff}
	appflags.Run(app.Config{Title: "Meshes", Width: 800, Height: 600, Scaling: app.Letterbox, Background: night, Bars: night}, app.Game{
		Setup: func(a *app.App) error {
			cloth, err := texture.New(checks(), &texture.Options{Mipmaps: true})
			if err != nil {
				return err
			}
			flag = scene.NewMeshPlane(cloth, 24, 8)
			flag.SetPosition(70, 90)

			card = scene.NewPerspectiveMesh(cloth, 20, 20)
			card.SetPosition(580, 170)

			rope = scene.NewMeshRope(cloth, points)
			rope.SetTextureScale(0.25)
			rope.SetPosition(55, 400)

			trace, err = scene.NewMeshGeometry(scene.MeshData{Positions: points, Topology: scene.LineStrip})
			line := scene.NewMesh(nil, trace)
			line.SetPosition(55, 500)
			a.Stage.AddChild(flag, card, rope, line)
			return err
		},
		Update: func(a *app.App, _ float32) error {
			wave := func(phase float32) float32 { return float32(math.Sin(float64(phase) - 3*a.Time())) }

			cloth := flag.Geometry()
			positions := cloth.EditPositions(0, len(cloth.UVs()))
			for i, uv := range cloth.UVs() {
				positions[i] = mgl32.Vec2{256 * uv[0], 160*uv[1] + 18*uv[0]*wave(9*uv[0]+uv[1])}
			}

			sin, cos := math.Sincos(a.Time())
			corner := func(x, y float64) mgl32.Vec2 {
				depth := 1 + x*sin/400
				return mgl32.Vec2{float32(x * cos / depth), float32(y / depth)}
			}
			card.SetCorners([4]mgl32.Vec2{corner(-128, -80), corner(128, -80), corner(128, 80), corner(-128, 80)})

			for i := range points {
				points[i] = mgl32.Vec2{float32(10 * i), 35 * wave(float32(i)/5)}
			}
			rope.SetPoints(points)
			trace.SetPositions(points)
			return nil
		},
	})
}

func checks() image.Image {
	img := image.NewRGBA(image.Rect(0, 0, 256, 160))
	for i := range 256 * 160 {
		x, y := i%256, i/256
		img.Set(x, y, [...]color.RGBA{{0xf4, 0xee, 0xe0, 0xff}, {0xf2, uint8(60 + x/2), 0x4e, 0xff}}[(x/32+y/32)%2])
	}
	return img
}
