package lights_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lights"
)

// 64 moving lights among 2,000 scattered edges, from lights that reach few to those that reach all.
func BenchmarkShadows(b *testing.B) {
	for _, edges := range []int{1, 4} { // of an occluder
		for _, radius := range []float32{200, 2000} {
			b.Run(fmt.Sprintf("edges=%d/radius=%v", edges, radius), func(b *testing.B) {
				dice := rand.New(rand.NewPCG(1, 2))
				lit := lights.NewLit(floor())
				for range 2000 / edges {
					occluder := lights.NewRectOccluder(geom.R(0, 0, 9, 9))
					if edges == 1 {
						occluder = lights.NewLineOccluder(point{}, point{9, 9})
					}
					lit.AddChild(at(occluder, 1280*dice.Float32(), 720*dice.Float32()))
				}
				var lamps []*lights.Point
				for i := range 64 {
					lamps = append(lamps, even(0, 0, radius))
					lit.AddChild(lamps[i])
				}
				r, _ := rt.Record(b, warren.Options{Width: 1280, Height: 720, Inline: true})
				for b.Loop() {
					for _, lamp := range lamps {
						lamp.SetPosition(1280*dice.Float32(), 720*dice.Float32())
					}
					rt.Render(b, r, lit)
				}
				b.ReportMetric(float64(r.Stats().UploadBytes()), "bytes/frame")
			})
		}
	}
}
