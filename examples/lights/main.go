// Lights shows a courtyard at night, with normal maps, glow maps and soft shadows. The lantern follows the pointer.
package main

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/appflags"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

const width, height = 960, 600

type courtyard struct {
	lantern *lights.Point
	wisps   []*lights.Point
	beacon  *lights.Spot
	steered bool
}

func main() {
	var c courtyard
	config := app.Config{Title: "Lights", Width: width, Height: height, Scaling: app.Letterbox}
	appflags.Run(config, app.Game{Setup: c.setup, Update: c.update})
}

func (c *courtyard) setup(a *app.App) error {
	var art [4]*texture.Texture
	for i, surface := range []func(x, y float64) spot{cobbles, block, pillar, spark} {
		var err error
		art[i], err = carve([]int{cobblesSide, blockSide, 2 * pillarRadius, sparkSide}[i], surface)
		if err != nil {
			return err
		}
	}
	floor := scene.NewTilingSprite(art[0])
	floor.SetSize(width, height)
	world := lights.NewLit(lights.NewAmbient(color.RGBA{20, 24, 46, 255}), floor, newWalls(art[1]))
	for i := range 8 {
		world.AddChild(newPillar(art[2], around(float64(i)*math.Pi/4+math.Pi/8, 190, 150)))
	}

	c.lantern = newLamp(art[3], 430, color.RGBA{255, 176, 96, 255})
	c.lantern.SetIntensity(2.2)
	c.wisps = []*lights.Point{newLamp(art[3], 260, color.RGBA{60, 200, 255, 255}), newLamp(art[3], 260, color.RGBA{255, 80, 170, 255})}
	c.beacon = lights.NewSpot(900, 0.5, color.RGBA{170, 200, 255, 255})
	c.beacon.SetPosition(width/2, -40)
	c.beacon.SetShadows(true)
	c.beacon.SetIntensity(1.2)
	world.AddChild(c.lantern, c.wisps[0], c.wisps[1], c.beacon)
	a.Stage.AddChild(world)
	return nil
}

func (c *courtyard) update(a *app.App, _ float32) error {
	t := a.Time()
	c.steered = c.steered || a.Input.MouseDelta() != mgl32.Vec2{}
	c.lantern.SetPosition(around(0.5*t+2, 70, 50).Elem())
	if c.steered {
		c.lantern.SetPosition(a.Input.Mouse().Elem())
	}
	c.lantern.SetAlpha(float32(0.94 + 0.03*math.Sin(11*t) + 0.03*math.Sin(17.3*t)))
	for i, wisp := range c.wisps {
		wisp.SetPosition(around(-0.3*t+math.Pi*float64(i), 290, 205).Elem())
	}
	c.beacon.SetRotation(float32(math.Pi/2 + 0.9*math.Sin(0.4*t-0.35)))
	return nil
}

// around returns a point of an ellipse about the middle.
func around(angle, across, down float64) mgl32.Vec2 {
	return mgl32.Vec2{float32(width/2 + across*math.Cos(angle)), float32(height/2 + down*math.Sin(angle))}
}

// newLamp returns a light with a spark on it. Being additive, the spark is never darkened.
func newLamp(spark *texture.Texture, radius float32, c color.Color) *lights.Point {
	sprite := scene.NewSprite(spark)
	sprite.SetAnchor(0.5, 0.5)
	sprite.SetTint(c)
	sprite.SetBlendMode(blend.Add)
	lamp := lights.NewPoint(radius, c)
	lamp.SetIntensity(1.6)
	lamp.SetShadows(true)
	lamp.SetSoftness(9)
	lamp.AddChild(sprite)
	return lamp
}

func newPillar(t *texture.Texture, at mgl32.Vec2) *scene.Sprite {
	var outline []mgl32.Vec2
	for i := range 20 {
		sin, cos := geom.Sincos(float32(i) * math.Pi / 10)
		outline = append(outline, mgl32.Vec2{cos, sin}.Mul(pillarRadius-0.5))
	}
	sprite := scene.NewSprite(t)
	sprite.SetAnchor(0.5, 0.5)
	sprite.SetPosition(at.Elem())
	sprite.AddChild(lights.NewOccluder(outline...))
	return sprite
}

var plan = []string{
	"##########....##########",
	"###..................###",
	"#......................#",
	"#..##..............##..#",
	"#..#................#..#",
	"#......................#",
	"#......................#",
	"##....................##",
	"#......................#",
	"#......................#",
	"#..#................#..#",
	"#..##..............##..#",
	"#......................#",
	"###..................###",
	"########################",
}

func newWalls(t *texture.Texture) *scene.TileLayer {
	walls := scene.NewTileLayer(scene.TileGrid{}, scene.Tile{Texture: t})
	for y, row := range plan {
		for x, mark := range row {
			if mark == '#' {
				walls.SetCell(x, y, 1)
			}
		}
	}
	walls.AddChild(lights.NewTileOccluder(walls))
	return walls
}
