package conformance

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/filters"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

type effectProps struct {
	Mask, MaskChannel           *string
	MaskInverse, CacheAsTexture *bool
	CacheResolution             float32
	Filters                     []filterSpec
	FilterArea                  *rect
}

func (s *stage) setEffects(n scene.Node, p *effectProps) {
	c := n.Base()
	if p.Mask != nil && *p.Mask == "" {
		c.SetMask(nil)
	} else if p.Mask != nil {
		c.SetMask(s.node(*p.Mask))
	}
	options := c.MaskOptions()
	if p.MaskInverse != nil || p.MaskChannel != nil {
		set(p.MaskChannel, func(channel string) { options.AlphaChannel = channel == "alpha" })
		options.Inverse = or(p.MaskInverse, options.Inverse)
		c.SetMaskOptions(options)
	}
	if p.Filters != nil {
		s.filters[n] = nil
		var list []shaders.Filter
		for i := range p.Filters {
			f := s.newFilter(&p.Filters[i])
			s.filters[n], list = append(s.filters[n], f), append(list, f.Filter)
		}
		c.SetFilters(list...)
	}
	if p.FilterArea != nil {
		c.SetFilterArea(p.FilterArea.geom())
	}
	if or(p.CacheAsTexture, false) {
		c.CacheAsTexture(p.CacheResolution)
	} else if p.CacheAsTexture != nil {
		c.Uncache()
	}
}

type filterSpec struct {
	Type, Sprite                   string
	Enabled, RepeatEdgePixels      *bool
	Resolution, Padding, Alpha     *float32
	BlendMode                      blend.Mode
	Strength, StrengthX, StrengthY *float32
	Quality, KernelSize            int
	Matrix                         *filters.Matrix
	Scale                          *mgl32.Vec2
}

// filter is a live filter, and the way to change its fields.
type filter struct {
	shaders.Filter
	settings *shaders.FilterSettings
	tuneOwn  func(*filterSpec)
}

func (s *stage) newFilter(spec *filterSpec) (f filter) {
	switch spec.Type {
	case "alpha":
		alpha := filters.NewAlpha(1)
		f = filter{alpha, &alpha.FilterSettings, func(p *filterSpec) { alpha.Alpha = or(p.Alpha, alpha.Alpha) }}
	case "blur":
		f = newBlur(spec)
	case "colorMatrix":
		matrix := filters.NewColorMatrix()
		f = filter{matrix, &matrix.FilterSettings, func(p *filterSpec) {
			matrix.Matrix, matrix.Fade = or(p.Matrix, matrix.Matrix), 1-or(p.Alpha, 1-matrix.Fade)
		}}
	case "displacement":
		displacement := filters.NewDisplacement(s.node(spec.Sprite).(*scene.Sprite))
		f = filter{displacement, &displacement.FilterSettings, func(p *filterSpec) { displacement.Scale = or(p.Scale, displacement.Scale) }}
	default:
		panic(fmt.Errorf("no filter type %q", spec.Type))
	}
	f.settings.Resolution, f.settings.Blend = or(spec.Resolution, 1), spec.BlendMode.Under(blend.Normal) // PixiJS's defaults
	f.tune(spec)
	return f
}

func (f filter) tune(p *filterSpec) {
	f.tuneOwn(p)
	f.settings.Disabled = !or(p.Enabled, !f.settings.Disabled)
	f.settings.Padding = or(p.Padding, f.settings.Padding)
}

// newBlur follows PixiJS, where a padding that was set lasts until the blur works out its own again.
func newBlur(spec *filterSpec) filter {
	blur, repeat := filters.NewBlur(8), false
	blur.Quality, blur.KernelSize = spec.Quality, spec.KernelSize
	return filter{blur, &blur.FilterSettings, func(p *filterSpec) {
		set(p.Strength, blur.SetStrength)
		blur.StrengthX, blur.StrengthY, repeat = or(p.StrengthX, blur.StrengthX), or(p.StrengthY, blur.StrengthY), or(p.RepeatEdgePixels, repeat)
		if p.Padding != nil {
			blur.RepeatEdgePixels = true
		} else if p.Strength != nil || p.StrengthX != nil || p.StrengthY != nil || p.RepeatEdgePixels != nil {
			blur.RepeatEdgePixels, blur.Padding = repeat, 0
		}
	}}
}
