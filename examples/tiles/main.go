// Tiles flies over a million isometric cells. The wheel or a pinch zooms, and the left button or a
// finger plants trees.
package main

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"time"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const (
	grass scene.Cell = 1 + iota
	tree
	water
)

func main() {
	var land *scene.TileLayer
	var fingers pinch
	camera := scene.NewCamera(nil, geom.Rect{})
	appflags.Run(app.Config{Title: "Tiles"}, app.Game{
		Setup: func(a *app.App) error {
			var art [4]*texture.Texture
			for i, ground := range []color.RGBA{{96, 168, 72, 255}, {96, 168, 72, 255}, {48, 112, 200, 255}, {60, 128, 212, 255}} {
				var err error
				art[i], err = texture.New(drawTile(ground, i == 1), &texture.Options{Filter: texture.Nearest})
				if err != nil {
					return err
				}
			}
			waves := []scene.TileFrame{{Texture: art[2], Duration: time.Second / 2}, {Texture: art[3], Duration: time.Second / 2}}
			land = scene.NewTileLayer(scene.TileGrid{Orientation: scene.Isometric, Width: 32, Height: 16},
				scene.Tile{Texture: art[0]}, scene.Tile{Texture: art[1]}, scene.Tile{Frames: waves})
			for i := range 1000 * 1000 {
				x, y := i%1000-500, i/1000-500
				land.SetCell(x, y, terrain(float64(x), float64(y)))
			}
			camera.SetWorld(land)
			a.Stage.AddChild(camera)
			return nil
		},
		Update: func(a *app.App, _ float32) error {
			width, height := a.Size()
			camera.SetViewport(geom.R(0, 0, width, height))
			camera.LookAt(3000*math.Sin(a.Time()/40), 2000*math.Sin(a.Time()/50))
			wheel := math.Pow(1.1, -float64(a.Input.Wheel().Y())) // turning it away zooms in
			zoom := camera.Zoom() * wheel * fingers.growth(a.Input.Touches())
			camera.SetZoom(min(max(zoom, 0.25), 4))
			if a.Input.Down(input.MouseLeft) && len(a.Input.Touches()) < 2 {
				at := land.Grid().CellAt(camera.ToWorld(a.Input.Mouse()))
				land.SetCell(at.X, at.Y, tree)
			}
			return nil
		},
	})
}

// pinch follows the distance between two fingers.
type pinch struct{ apart float32 }

// growth returns how many times further apart they are than in the last frame.
func (p *pinch) growth(touches []input.Touch) float64 {
	before := p.apart
	p.apart = 0
	if len(touches) == 2 {
		p.apart = touches[0].Position.Sub(touches[1].Position).Len()
	}
	if before == 0 || p.apart == 0 {
		return 1
	}
	return float64(p.apart / before)
}

func terrain(x, y float64) scene.Cell {
	level := math.Sin(x/7+math.Sin(y/11)) + math.Cos(y/9+math.Sin(x/5))
	switch {
	case level < -0.4:
		return water
	case level > 0.3+3*rand.Float64():
		return tree
	}
	return grass
}

// drawTile draws a diamond of ground at the bottom of a picture three cells high.
func drawTile(ground color.RGBA, withTree bool) image.Image {
	img := image.NewRGBA(image.Rect(0, 0, 32, 48))
	for i := range 32 * 48 {
		x, y := i%32, i/32
		across := math.Abs(float64(x) - 15.5)
		switch {
		case withTree && y < 36 && across < float64(y)/3:
			img.Set(x, y, color.RGBA{20, uint8(130 - 2*x), 56, 255})
		case withTree && y >= 36 && y < 42 && across < 2:
			img.Set(x, y, color.RGBA{96, 64, 32, 255})
		case across/2+math.Abs(float64(y)-39.5) < 8.5:
			img.Set(x, y, ground)
		}
	}
	return img
}
