package workloads

import (
	"image"
	"image/color"
	"math"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// light has what is added from now on lit, and returns the bodies of so many point lights.
func (s *setting) light(count int, radius float32, change func(*lights.Point)) []body {
	world := lights.NewLit(lights.NewAmbient(color.Gray{Y: 30}))
	s.stage.AddChild(world)
	s.stage = world.Base()
	bodies := make([]body, count)
	for i := range bodies {
		lamp := lights.NewPoint(radius, color.RGBA{uint8(40 + i*53%200), uint8(40 + i*97%200), uint8(40 + i*29%200), 255})
		change(lamp)
		world.AddChild(lamp)
		bodies[i] = body{s.motion(), lamp.Base()}
	}
	return bodies
}

// lit is "bunnies" with a normal map, under 500 moving lights.
func lit(s *setting) (func(int), error) {
	lamps := s.light(500, 60, func(*lights.Point) {})
	bodies, _, err := s.populate(1, 1)
	if err != nil {
		return nil, err
	}
	dome := image.NewRGBA(image.Rect(0, 0, s.size, s.size))
	for i := range s.size * s.size {
		x, y := (float64(i%s.size)+0.5)/float64(s.size)-0.5, (float64(i/s.size)+0.5)/float64(s.size)-0.5
		dome.SetRGBA(i%s.size, i/s.size, color.RGBA{uint8(128 + 127*x), uint8(128 - 127*y), uint8(128 + 127*math.Sqrt(1-x*x-y*y)), 255})
	}
	normals, err := texture.New(dome, nil)
	if err != nil {
		return nil, err
	}
	return func(int) {
		moveAll(bodies)
		moveAll(lamps)
	}, s.textures[0].Source().SetNormalMap(normals.Source())
}

// shadowed is 64 moving lights with soft shadows, among scattered boxes that have n edges in all.
func shadowed(s *setting) (func(int), error) {
	lamps := s.light(64, 200, func(lamp *lights.Point) {
		lamp.SetShadows(true)
		lamp.SetSoftness(4)
	})
	floor := scene.NewSprite(texture.White())
	floor.SetScale(width, height)
	s.stage.AddChild(floor)
	for range s.n / 4 {
		box := lights.NewRectOccluder(geom.R(-5, -5, 10, 10))
		box.SetPosition(float32(s.random.next()*width), float32(s.random.next()*height))
		box.SetRotation(float32(s.random.next() * math.Pi))
		s.stage.AddChild(box)
	}
	return func(int) { moveAll(lamps) }, nil
}
