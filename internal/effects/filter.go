package effects

import (
	"errors"
	"fmt"
	"math"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

const (
	// MaxPadding is the most that a node's filters can have, in their own units. Past it the node is left out.
	MaxPadding = 1 << 16
	// maxPaddingPixels bounds a picture's memory. Filters that reach further run at a lower resolution.
	maxPaddingPixels = 1280
)

var errPadding = fmt.Errorf("a node's filters reach further than the limit of %d, or by a length that is NaN", MaxPadding)

// filterInput is what a list of filters needs of its input.
type filterInput struct {
	enabled    bool    // any is
	resolution float32 // pixels per logical pixel
	padding    float64 // whole pixels
	antialias  bool
	blend      blend.Mode // Inherit, unless one names a mode
}

func inputOf(filters []shaders.Filter, setting *Setting) (input filterInput, err error) {
	var magnified, pinned float64 // padding
	input.resolution = math.MaxFloat32
	for _, filter := range filters {
		s := filter.Settings()
		if s.Disabled {
			continue
		}
		if s.Pinned {
			pinned += float64(max(s.Padding, 0))
		} else {
			magnified += float64(max(s.Padding, 0))
		}
		input.enabled, input.antialias = true, input.antialias || s.Antialias
		input.resolution = min(input.resolution, resolutionOf(&s, setting))
		input.blend = s.Blend.Under(input.blend)
	}
	if !(magnified+pinned <= MaxPadding) {
		return filterInput{}, errPadding
	}
	if magnified+pinned > 0 {
		scale := float64(input.resolution)
		input.padding = wholePadding(magnified, scale*float64(setting.View.Zoom)) + wholePadding(pinned, scale)
	}
	if input.padding > maxPaddingPixels {
		input.resolution *= float32(maxPaddingPixels / input.padding)
		input.padding = maxPaddingPixels
	}
	return input, nil
}

// wholePadding converts a padding to pixels. It drops a fraction of a unit, as PixiJS does, unless that is whole pixels.
func wholePadding(padding, scale float64) float64 {
	return max(math.Ceil(math.Floor(padding)*scale-slack), math.Floor(padding*scale+slack))
}

// unitOf returns the logical pixels in one unit of a filter's lengths.
func unitOf(s *shaders.FilterSettings, view passes.View) float32 {
	if s.Pinned {
		return 1
	}
	return view.Zoom
}

// resolutionOf returns the pixels per logical pixel that a filter asks for. Zooming out does not
// raise it far above the surface's.
func resolutionOf(s *shaders.FilterSettings, setting *Setting) float32 {
	resolution := min(s.Resolution/unitOf(s, setting.View), max(s.Resolution, 1)*setting.Resolution)
	if !(resolution > 0) || nearly(float64(resolution), float64(setting.Resolution)) {
		return setting.Resolution
	}
	return resolution
}

// nearly reports whether two scales differ by no more than the rounding of float32.
func nearly(a, b float64) bool { return math.Abs(a-b) <= 1e-6*math.Abs(b) }

// Padding returns how far a node's own filters can carry what it draws. Times the view's zoom, or 1 if
// that is more, it is enough logical pixels. It is 0 for a node that is left out.
func Padding(filters []shaders.Filter) (padding float32) {
	for _, filter := range filters {
		s := filter.Settings()
		if !s.Disabled {
			padding += max(s.Padding, 0)
			if s.Resolution > 0 && s.Resolution < 1 {
				padding += 2 / s.Resolution // its picture is rounded out to its own pixels
			}
		}
	}
	if !(padding <= MaxPadding) {
		return 0
	}
	return padding
}

// pushFilters starts the picture that a node's filters are given, and reports whether the result can be seen.
func (s *Stack) pushFilters(e *Effect, setting *Setting, input filterInput) bool {
	m := &e.inside.Matrix
	area := setting.filtered(e.node, m, input, setting.maskBounds(e.node, m).cut(s.viewport))
	settings := pictureSettings{"filter input", input.resolution, input.antialias || s.enc.Surface.Antialias, e.Shared}
	if !s.pushOffscreen(&e.filtered, area, settings) {
		return false
	}
	scale := float64(input.resolution)
	s.viewport = s.viewport.times(scale).outward().Pad(input.padding).times(1 / scale)
	return true
}

// The images that every filter pass has.
const (
	surfaceImage shaders.Image = iota
	inputImage
	secondInputImage // of Shade only
)

// filterPass is the shaders.FilterPass for one node's filters.
type filterPass struct {
	stack    *Stack
	pictures []passes.Picture // by image
	latest   passes.Picture   // the last that was written
	mode     blend.Mode
	sparing  bool    // see composite
	unit     float32 // of the filter in hand
	node     *graph.Node
	inside   graph.Matrix
}

// applyFilters draws a picture onto the surface through a node's filters. Each step writes a new
// picture, and the frame graph finds that two or three textures hold them all.
func (s *Stack) applyFilters(input passes.Picture, e *Effect, mode blend.Mode) {
	f := &s.filter
	*f = filterPass{
		stack: s, pictures: append(f.pictures[:0], passes.Picture{}, input), latest: input,
		mode: mode, sparing: mode == e.inside.Blend, node: e.node, inside: e.inside.Matrix,
	}
	filters := e.node.Rare().Effects.Filters
	for len(filters) > 0 && filters[len(filters)-1].Settings().Disabled {
		filters = filters[:len(filters)-1]
	}
	from := inputImage
	for i, filter := range filters {
		settings := filter.Settings()
		if settings.Disabled {
			continue
		}
		to := surfaceImage
		if i+1 < len(filters) {
			to = f.Temporary()
		}
		f.unit = unitOf(&settings, s.enc.View)
		if err := filter.Apply(f, from, to); err != nil {
			s.enc.Omit(fmt.Errorf("filter %T: %w", filter, err))
			break
		}
		from = to
	}
	f.node = nil
}

func (f *filterPass) Temporary() shaders.Image {
	f.pictures = append(f.pictures, passes.Picture{}) // it gets its memory when it is written
	return shaders.Image(len(f.pictures) - 1)
}

func (f *filterPass) Draw(s *shaders.Shader, from, to shaders.Image) { f.draw(s, from, 0, to) }

func (f *filterPass) DrawWith(s *shaders.Shader, from, extra, to shaders.Image) {
	if f.readable(extra, to) {
		f.draw(s, from, extra, to)
	}
}

var errFilterImage = errors.New("a filter read an image that it had not written, or was writing")

func (f *filterPass) readable(from, to shaders.Image) bool {
	if !f.pictures[from].Exists() || from == to {
		f.stack.enc.Fail(errFilterImage)
	}
	return !f.stack.enc.Failed()
}

func (f *filterPass) draw(s *shaders.Shader, from, extra, to shaders.Image) {
	switch enc := f.stack.enc; {
	case !f.readable(from, to):
	case s != nil && (*shading.Shader)(s).Program().AttributeFloats() > 0:
		enc.Fail(fmt.Errorf("shader %s has attributes, which a filter cannot give it", s.Program().Name()))
	case to == surfaceImage:
		f.stack.composite(s, f.pictures[from], f.pictures[extra], f.mode, f.sparing)
	default:
		input := &f.pictures[inputImage]
		next, shared := enc.NextSharedPicture(f.latest)
		if !shared || (*shading.Shader)(s).Program().ReadsPosition() {
			next = enc.Temporary("filter step", input.Pixels, input.Resolution, false)
		}
		f.stack.shadeInto(next, "filter step", s, f.pictures[from], f.pictures[extra])
		f.pictures[to], f.latest = next, next
	}
}

func (f *filterPass) Area() geom.Rect {
	r := f.pictures[inputImage].Area()
	return geom.R(r.X/f.unit, r.Y/f.unit, r.W/f.unit, r.H/f.unit)
}

func (f *filterPass) ToGlobal() geom.Affine {
	return f.node.Global().Mul(f.inside.Invert()).Mul(f.pictures[inputImage].Shape()).Affine()
}

// Shade draws one target into another through a shader, with perhaps a second as its extra texture.
func (s *Stack) Shade(target *passes.Target, shader *shaders.Shader, mode blend.Mode, sources []passes.Target) {
	s.EnterTarget(target, passes.View{Zoom: 1})
	var inputs [2]passes.Picture
	for i, source := range sources {
		if source.Texture == target.Texture {
			inputs[i] = s.enc.CopyOut(s.enc.Surface.Scissor)
		} else {
			inputs[i] = s.enc.Import(&source)
		}
	}
	f := &s.filter
	*f = filterPass{stack: s, pictures: append(f.pictures[:0], passes.Picture{}, inputs[0], inputs[1]), mode: mode}
	f.draw(shader, inputImage, secondInputImage, surfaceImage)
	s.LeaveTarget()
}
