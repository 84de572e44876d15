package edittest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

// newFilters returns a filter of each type. Blurs have a low quality, to save the driver's time.
func newFilters(d dice) []shaders.Filter {
	shadow := filters.NewDropShadow(3, -4)
	shadow.Quality = 1
	return []shaders.Filter{
		filters.NewAlpha(0.6),
		&filters.Blur{StrengthX: 2, StrengthY: 1, Quality: 1},
		filters.NewColorMatrix(filters.Hue(100)),
		&filters.Noise{Amount: 0.3},
		filters.NewOutline(2, d.color()),
		shadow,
		&filters.Glow{Distance: 4, Color: d.color(), OuterStrength: 1, Quality: 1},
		&filters.Bloom{Intensity: 0.7, Blur: 2, Quality: 1},
		&filters.Displacement{Map: d.displacementMap(), Scale: mgl32.Vec2{4, 4}},
		filters.NewCustom(d.shared.shaders[0]),
	}
}

func (d dice) displacementMap() *scene.Sprite {
	s := scene.NewSprite(d.texture())
	s.SetScale(d.between(4, 9), d.between(4, 9))
	return s
}

// addFilter adds the edits of a type's own fields, and of the settings that it embeds.
func addFilter[F shaders.Filter](name string, settings func(F) *shaders.FilterSettings, table edits[F]) {
	table["settings"] = func(d dice, f F) { d.changeSettings(settings(f)) }
	addShared("filter "+name, func(d dice) F {
		for _, f := range d.shared.filters {
			if typed, ok := f.(F); ok {
				return typed
			}
		}
		panic("newFilters makes no " + name)
	}, table)
}

func (d dice) changeSettings(s *shaders.FilterSettings) {
	s.Disabled = d.oneIn(4)
	s.Padding = oneOf[float32](d, 0, 0, 5)
	s.Resolution = oneOf[float32](d, 0, 0, 0.5, 2)
	s.Antialias = d.oneIn(2)
	s.Blend = oneOf(d, blend.Normal, blend.Normal, blend.Add, blend.Difference)
}

func init() {
	type settings = *shaders.FilterSettings
	addFilter("Alpha", func(f *filters.Alpha) settings { return &f.FilterSettings }, edits[*filters.Alpha]{
		"fields": func(d dice, f *filters.Alpha) { f.Alpha = d.between(0.3, 1) },
	})
	addFilter("Blur", func(f *filters.Blur) settings { return &f.FilterSettings }, edits[*filters.Blur]{
		"SetStrength": func(d dice, f *filters.Blur) { f.SetStrength(d.between(0, 3)) },
		"fields": func(d dice, f *filters.Blur) {
			f.StrengthX, f.StrengthY = d.between(0, 3), d.between(0, 3)
			f.Quality, f.KernelSize = oneOf(d, 1, 2), oneOf(d, 0, 7)
			f.RepeatEdgePixels = d.oneIn(3)
		},
	})
	addFilter("ColorMatrix", func(f *filters.ColorMatrix) settings { return &f.FilterSettings }, edits[*filters.ColorMatrix]{
		"fields": func(d dice, f *filters.ColorMatrix) {
			f.Matrix, f.Fade = filters.Hue(d.between(0, 360)), d.between(0, 0.5)
		},
	})
	addFilter("Noise", func(f *filters.Noise) settings { return &f.FilterSettings }, edits[*filters.Noise]{
		"fields": func(d dice, f *filters.Noise) { f.Amount, f.Seed = d.between(0, 0.5), d.Int32() },
	})
	addFilter("Outline", func(f *filters.Outline) settings { return &f.FilterSettings }, edits[*filters.Outline]{
		"fields": func(d dice, f *filters.Outline) {
			f.Thickness, f.Color, f.Knockout = d.between(0, 3), d.color(), d.oneIn(4)
		},
	})
	addFilter("DropShadow", func(f *filters.DropShadow) settings { return &f.FilterSettings }, edits[*filters.DropShadow]{
		"fields": func(d dice, f *filters.DropShadow) {
			f.Offset = mgl32.Vec2{d.between(-8, 8), d.between(-8, 8)}
			f.Blur, f.Quality = d.between(0, 2), oneOf(d, 1, 2)
			f.Color, f.ShadowOnly = d.color(), d.oneIn(4)
		},
	})
	addFilter("Glow", func(f *filters.Glow) settings { return &f.FilterSettings }, edits[*filters.Glow]{
		"fields": func(d dice, f *filters.Glow) {
			f.Distance, f.Quality = d.between(2, 6), oneOf(d, 1, 2)
			f.OuterStrength, f.InnerStrength = d.between(0, 2), d.between(0, 1)
			f.Color, f.Knockout = d.color(), d.oneIn(4)
		},
	})
	addFilter("Bloom", func(f *filters.Bloom) settings { return &f.FilterSettings }, edits[*filters.Bloom]{
		"fields": func(d dice, f *filters.Bloom) {
			f.Threshold, f.Intensity = d.between(0, 0.6), d.between(0, 1)
			f.Blur, f.Quality = d.between(1, 3), oneOf(d, 1, 2)
		},
	})
	addFilter("Displacement", func(f *filters.Displacement) settings { return &f.FilterSettings }, edits[*filters.Displacement]{
		"fields": func(d dice, f *filters.Displacement) {
			f.Map, f.Scale = d.displacementMap(), mgl32.Vec2{d.between(-6, 6), d.between(-6, 6)}
		},
	})
	addFilter("Custom", func(f *filters.Custom) settings { return &f.FilterSettings }, edits[*filters.Custom]{
		"fields": func(d dice, f *filters.Custom) { f.Shader = oneOf(d, nil, d.shared.shaders[0], d.shared.shaders[1]) },
	})
}
