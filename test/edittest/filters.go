package edittest

import (
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/shaders"
)

func init() {
	filterKinds = append(filterKinds,
		func(d dice) shaders.Filter {
			f := filters.NewAlpha(d.between(0.3, 1))
			f.Disabled, f.Blend = d.oneIn(6), []blend.Mode{blend.Normal, blend.Normal, blend.Add, blend.Difference}[d.IntN(4)]
			return f
		},
		func(d dice) shaders.Filter {
			return &filters.Blur{StrengthX: d.between(0, 3), StrengthY: d.between(0, 3), Quality: 1 + d.IntN(2), RepeatEdgePixels: d.oneIn(3)}
		},
		func(d dice) shaders.Filter { return filters.NewColorMatrix(filters.Hue(d.between(0, 360))) },
		func(d dice) shaders.Filter { return &filters.Noise{Amount: d.between(0, 0.5), Seed: d.Int32()} },
		func(d dice) shaders.Filter { return filters.NewOutline(d.between(0, 3), d.color()) },
		func(d dice) shaders.Filter {
			f := filters.NewDropShadow(d.between(-5, 5), d.between(-5, 5))
			f.Quality = 1
			return f
		},
		func(d dice) shaders.Filter {
			return &filters.Glow{Distance: d.between(2, 6), Color: d.color(), OuterStrength: 1, InnerStrength: d.between(0, 1), Quality: 1}
		},
		func(d dice) shaders.Filter { return &filters.Bloom{Intensity: d.between(0, 1), Blur: 2, Quality: 1} },
	)
}
