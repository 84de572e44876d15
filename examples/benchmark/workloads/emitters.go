package workloads

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/emitter"
)

// blizzard is one still emitter that has n particles alive.
func blizzard(s *setting) (func(int), error) {
	if err := s.paint(1); err != nil {
		return nil, err
	}
	const life = 2
	snow, err := emitter.New(emitter.Settings{
		Rate: float32(s.n) / life, Life: emitter.Range{life, life}, WarmUp: life,
		Shape: emitter.Shape{Kind: emitter.Rectangle, Width: width, Height: height},
		Speed: emitter.Range{10, 40}, Spread: 2 * math.Pi, Gravity: mgl32.Vec2{10, 30}, Drag: 1,
		Size: emitter.Range{0.1, 0.3}, Spin: emitter.Range{-2, 2}, AlphaOverLife: []float32{0, 1, 1, 0},
	}, s.textures[0])
	if err != nil {
		return nil, err
	}
	snow.SetPosition(width/2, height/2)
	s.stage.AddChild(snow)
	return func(int) {}, nil
}

// trails is n emitters that fly about and leave about 50 particles each in the world. No two have the same
// settings, and they have 64 textures and two blend modes between them.
func trails(s *setting) (func(int), error) {
	if err := s.paint(64); err != nil {
		return nil, err
	}
	between := func(least, most float32) float32 { return least + (most-least)*float32(s.random.next()) }
	bodies := make([]body, s.n)
	for i := range bodies {
		trail, err := emitter.New(emitter.Settings{
			Rate: between(40, 80), Seed: uint32(i), Space: emitter.World, Life: emitter.Range{0.5, between(0.8, 1.2)},
			Speed: emitter.Range{0, between(10, 50)}, Spread: 2 * math.Pi, Gravity: mgl32.Vec2{0, between(-40, 40)}, Drag: between(0, 2),
			SizeOverLife: []float32{between(0.4, 0.8), 0.1}, AlphaOverLife: []float32{1, 0},
		}, s.textures[i%len(s.textures)])
		if err != nil {
			return nil, err
		}
		if i%3 == 0 {
			trail.SetBlendMode(blend.Add)
		}
		bodies[i] = body{s.motion(), trail.Base()}
		trail.SetPosition(bodies[i].advance())
		s.stage.AddChild(trail)
	}
	return func(int) {
		for i := range bodies {
			bodies[i].node.SetPosition(bodies[i].advance())
		}
	}, nil
}
