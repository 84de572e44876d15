package edittest

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/emitter"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// source is an emitter that counts how often it has finished.
//
// A fresh scene knows nothing of where its nodes have been, so each emitter is its own world. Package emitter
// has a test of its own for those that leave particles in another.
type source struct {
	*emitter.Emitter
	finishes int
}

func init() {
	k := addKind("emitter", newSource, edits[*source]{
		"SetSettings": func(d dice, e *source) { must(e.SetSettings(d.emitterSettings())) },
		"SetSettings, of the rate": func(d dice, e *source) {
			settings := e.Settings()
			settings.Rate = d.between(0, 40)
			must(e.SetSettings(settings))
		},
		"SetFrames": func(d dice, e *source) { must(e.SetFrames(d.particleFrames()...)) },
		"Start":     func(_ dice, e *source) { e.Start() },
		"Stop":      func(_ dice, e *source) { e.Stop() },
		"Clear":     func(_ dice, e *source) { e.Clear() },
		"Jump":      func(_ dice, e *source) { e.Jump() },
		"Burst":     func(d dice, e *source) { e.Burst(d.IntN(12)) },
		"BurstAt":   func(d dice, e *source) { e.BurstAt(d.IntN(6), d.between(-20, 20), d.between(-20, 20)) },
		"OnFinish":  func(_ dice, e *source) { e.OnFinish(func() { e.finishes++ }) },
		"OnRender":  func(_ dice, e *source) { scene.OnRender(e, e.Jump) },
	})
	k.advance = func(n scene.Node, dt float32) { scene.Advance(n, dt) }
	k.state = func(n scene.Node) string {
		e := n.(*source)
		return fmt.Sprintf("%d particles, emitting %v, finished %v and %d times before", e.Count(), e.Emitting(), e.Finished(), e.finishes)
	}
}

func newSource(d dice) *source {
	e, err := emitter.New(d.emitterSettings(), d.particleFrames()...)
	must(err)
	e.SetWorld(e)
	return &source{Emitter: e}
}

func (d dice) particleFrames() []*texture.Texture {
	frames := make([]*texture.Texture, oneOf(d, 0, 1, 1, 3))
	for i := range frames {
		frames[i] = d.texture()
	}
	return frames
}

func (d dice) emitterSettings() emitter.Settings {
	s := emitter.Settings{
		Rate: d.between(4, 20), Duration: oneOf[float32](d, 0, 0, 1.2), WarmUp: oneOf[float32](d, 0.1, 1), Seed: d.Uint32(), Space: emitter.Space(d.IntN(2)),
		Shape: emitter.Shape{Kind: emitter.ShapeKind(1 + d.IntN(3)), Width: d.between(0, 20), Height: d.between(0, 20)},
		Life:  emitter.Range{0.3, d.between(0.3, 1)}, Speed: emitter.Range{0, d.between(0, 30)}, Direction: d.between(-3, 3), Spread: d.between(0, 6),
		Gravity: mgl32.Vec2{0, d.between(-30, 30)}, Drag: d.between(0, 2), Size: emitter.Range{0.4, d.between(0.4, 1)},
		Colors: []emitter.Color{0xffffff, emitter.Color(d.IntN(1 << 24))}, AlphaOverLife: []float32{1, d.Float32()},
	}
	if d.oneIn(2) {
		s.Spin, s.Align = emitter.Range{-2, 2}, d.oneIn(2)
	}
	if d.oneIn(3) {
		s.Bursts = []emitter.Burst{{Count: 5, At: d.between(0, 1), Every: oneOf[float32](d, 0, 0.3)}}
	}
	if d.oneIn(12) { // enough quads for a draw of its own, of which few are alive
		s.Bursts = append(s.Bursts, emitter.Burst{Count: 2500, At: 1000})
	}
	return s
}
