package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/emitter"
)

const upwards = -math.Pi / 2

// effect is an emitter's settings, and its pictures.
type effect struct {
	emitter.Settings
	from int // the first frame of the sheet's speck, which shrinks from a ball to a dot
}

var (
	dust = effect{from: 1, Settings: emitter.Settings{
		Life: emitter.Range{0.2, 0.45}, Speed: emitter.Range{20, 50}, Drag: 4,
		Direction: upwards, Spread: 3,
		ColorOverLife: []emitter.Color{0xbcb4c4, 0x666284},
	}}
	glitter = effect{from: 1, Settings: emitter.Settings{
		Life: emitter.Range{0.4, 1}, Speed: emitter.Range{30, 110}, Drag: 3,
		Spread: 2 * math.Pi, Gravity: mgl32.Vec2{0, 50},
		ColorOverLife: []emitter.Color{0xfffbe0, gold, 0xf47840},
	}}
	embers = effect{from: 2, Settings: emitter.Settings{
		Rate: 24, Life: emitter.Range{0.6, 1.6}, Speed: emitter.Range{6, 24},
		Spread: 2 * math.Pi, Gravity: mgl32.Vec2{-6, -14}, Space: emitter.World,
		ColorOverLife: []emitter.Color{gold, 0xf47840, 0xd23c3c},
	}}
	fireflies = effect{from: 2, Settings: emitter.Settings{
		Rate: 4, WarmUp: 5, Life: emitter.Range{3, 5}, Speed: emitter.Range{2, 7},
		Spread: 2 * math.Pi, Shape: emitter.Shape{Kind: emitter.Rectangle, Width: 220, Height: 64},
		ColorOverLife: []emitter.Color{0xe0f890}, AlphaOverLife: []float32{0, 1, 0.2, 1, 0.3, 1, 0},
	}}
	smoke = effect{Settings: emitter.Settings{
		Rate: 4, WarmUp: 5, Life: emitter.Range{3, 4.5}, Speed: emitter.Range{8, 11},
		Direction: upwards, Spread: 0.5, Gravity: mgl32.Vec2{2, 0},
		ColorOverLife: []emitter.Color{0x7c98c4}, AlphaOverLife: []float32{0, 0.6, 0.5, 0.4, 0.3, 0},
	}}
	soot = effect{from: 2, Settings: emitter.Settings{
		Rate: 5, Life: emitter.Range{0.6, 1.1}, Speed: emitter.Range{8, 14},
		Direction: upwards, Spread: 1, Space: emitter.World,
		Shape:         emitter.Shape{Kind: emitter.Rectangle, Width: 8, Height: 2},
		ColorOverLife: []emitter.Color{0xac58cc, 0x38205c},
	}}
)

func (w *world) newEmitter(e effect) *emitter.Emitter {
	e.Seed = w.random.Uint32()
	node := must(emitter.New(e.Settings, w.art.Animation("speck").Frames[e.from:]...))
	w.particles.Attach(node)
	return node
}
