package effects

import (
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

// inputOf returns what a list of filters needs of its input. It reports false if none is enabled.
func inputOf(filters []shaders.Filter, resolution float32) (input pictureSettings, enabled bool) {
	input = pictureSettings{resolution: math.MaxFloat32, antialias: true}
	for _, filter := range filters {
		s := filter.Settings()
		if s.Disabled {
			continue
		}
		if !(s.Resolution > 0) {
			s.Resolution = resolution
		}
		if s.Padding > 0 {
			input.padding += s.Padding
		}
		input.resolution = min(input.resolution, s.Resolution)
		input.antialias = input.antialias && s.Antialias
		enabled = true
	}
	input.padding = float32(math.Floor(float64(input.padding)))
	return input, enabled
}

// Padding returns how far, in logical pixels, a node's filters can carry what it draws.
func Padding(n *graph.Node) float32 {
	input, _ := inputOf(n.Rare().Effects.Filters, 1)
	return input.padding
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
	node     *graph.Node
	inside   graph.Context
}

// applyFilters draws a picture onto the surface through a node's filters. Each step writes a new
// picture, and the frame graph finds that two or three textures hold them all.
func (s *Stack) applyFilters(input passes.Picture, n *graph.Node, inside graph.Context) {
	f := &s.filter
	*f = filterPass{stack: s, pictures: append(f.pictures[:0], passes.Picture{}, input), latest: input, node: n, inside: inside}
	filters := n.Rare().Effects.Filters
	for len(filters) > 0 && filters[len(filters)-1].Settings().Disabled {
		filters = filters[:len(filters)-1]
	}
	from := inputImage
	for i, filter := range filters {
		settings, isLast := filter.Settings(), i+1 == len(filters)
		if settings.Disabled {
			continue
		}
		f.mode = settings.Blend
		to := surfaceImage
		if !isLast || f.mode.Advanced() {
			to = f.Temporary()
		}
		if err := filter.Apply(f, from, to); err != nil {
			s.enc.Omit(fmt.Errorf("filter %T: %w", filter, err))
			break
		}
		if isLast {
			f.finish(to)
		}
		from = to
	}
	f.node = nil
}

// finish puts the last image on the surface, if an advanced blend mode kept it off.
func (f *filterPass) finish(last shaders.Image) {
	if f.pictures[last].Exists() {
		f.stack.blendOver(f.pictures[last], f.mode)
	}
}

func (f *filterPass) Temporary() shaders.Image {
	f.pictures = append(f.pictures, passes.Picture{}) // it gets its memory when it is written
	return shaders.Image(len(f.pictures) - 1)
}

func (f *filterPass) Draw(s *shaders.Shader, from, to shaders.Image) { f.draw(s, from, 0, to) }

func (f *filterPass) Recolor(s *shaders.Shader, from, to shaders.Image) {
	p := &f.pictures[from]
	if !p.Shared() { // those are never stretched
		p.Soft = softEdges(p.Area, f.stack.enc.Surface.Viewport, p.Resolution)
	}
	f.draw(s, from, 0, to)
	p.Soft = [2]bool{}
}

// softEdges says whether a picture's right and bottom edges fade over their last half pixel when it
// is stretched. They do in PixiJS, unless the picture fills its pooled texture, whose sides are a
// power of two or the screen's.
func softEdges(area, screen geom.Rect, resolution float32) [2]bool {
	soft := func(side, screenSide float32) bool {
		pixels := int(passes.Outward(0, 0, side*resolution, 0).W)
		return pixels&(pixels-1) != 0 && pixels != int(passes.Outward(0, 0, screenSide*resolution, 0).W)
	}
	return [2]bool{soft(area.W, screen.W), soft(area.H, screen.H)}
}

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
		enc.DrawPicture(s, f.pictures[from], f.pictures[extra], f.mode)
	default:
		next, shared := enc.NextSharedPicture(f.latest)
		if !shared || (*shading.Shader)(s).Program().ReadsPosition() {
			next = enc.Temporary("filter step", f.Area(), f.pictures[inputImage].Resolution, false)
		}
		outer := enc.Enter("filter step", next, false)
		enc.Surface.Scissor = image.Rectangle{Max: enc.Surface.Size} // the quad stays in its own pixels
		enc.DrawPicture(s, f.pictures[from], f.pictures[extra], blend.None)
		enc.Leave(outer)
		f.pictures[to], f.latest = next, next
	}
}

func (f *filterPass) Area() geom.Rect { return f.pictures[inputImage].Area }

func (f *filterPass) ToGlobal() geom.Affine {
	return f.node.Global().Mul(f.inside.Matrix.Invert()).Mul(unitTo(f.Area())).Affine()
}

// Shade draws one whole target into another through a shader, with perhaps a second as its extra texture.
func (s *Stack) Shade(target *passes.Target, shader *shaders.Shader, mode blend.Mode, sources []passes.Target) {
	s.EnterTarget(target)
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
	to := surfaceImage
	if mode.Advanced() {
		to = f.Temporary()
	}
	f.draw(shader, inputImage, secondInputImage, to)
	f.finish(to)
	s.enc.Leave(passes.Surface{})
}
