package edittest

import (
	"fmt"
	"image"
	"image/color"
	"sync"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/graphics"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// shared is what several nodes of a scene may show. Each copy of the scene has its own.
type shared struct {
	textures   []*texture.Texture
	shaders    []*shaders.Shader
	filters    []shaders.Filter
	geometries [2]scene.MeshGeometry
	drawings   [2]*graphics.Context

	// Nodes are drawn into scratch, and that into canvas, which is among the textures. So nothing is ever
	// drawn into a texture that it shows.
	scratch, canvas *texture.Texture
	sources         []*texture.Source // all that were made, to be destroyed with the copy
}

const canvasSize = 24

func newShared() *shared {
	s := &shared{drawings: [2]*graphics.Context{graphics.NewContext(), graphics.NewContext()}}
	s.addTextures()
	s.addMaps()
	d := newDice(0, s)
	for _, program := range programs() {
		for range 2 {
			shader := program.NewShader()
			d.setParams(shader)
			s.shaders = append(s.shaders, shader)
		}
	}
	s.filters = newFilters(d)
	for i := range 2 {
		d.fillGeometry(&s.geometries[i])
		s.drawings[i].Rect(0, 0, 20, 14).FillRGB(d.Uint32(), 1)
	}
	return s
}

// addTextures makes more sources than a batch has slots, with every option, and frames of them.
func (s *shared) addTextures() {
	for i := range 24 {
		options := texture.Options{NoAtlas: i%3 == 0, Mipmaps: i == 7}
		switch i {
		case 5:
			options.Alpha = texture.Straight
		case 11:
			options.Wrap = texture.Repeat
		}
		whole := s.newTexture(paint(11+i%5, 10+i%6, i), &options)
		s.textures = append(s.textures, whole)
		if i%4 == 0 {
			s.textures = append(s.textures, cut(whole.Source(), texture.Rotation(i/2)))
		}
	}
	sheet := s.newTexture(paint(600, 12, 24), nil) // too wide for a page of small textures
	s.scratch = s.keep(texture.NewTarget(canvasSize, canvasSize, nil))
	s.canvas = s.keep(texture.NewTarget(canvasSize, canvasSize, nil))
	s.textures = append(s.textures, cut(sheet.Source(), texture.Upright), s.canvas, s.canvas)
}

func (s *shared) newTexture(img image.Image, options *texture.Options) *texture.Texture {
	return s.keep(texture.New(img, options))
}

func (s *shared) keep(t *texture.Texture, err error) *texture.Texture {
	must(err)
	s.sources = append(s.sources, t.Source())
	return t
}

func (s *shared) destroy() {
	for _, source := range s.sources {
		source.Destroy()
	}
}

// paint returns a gradient, so that a texel out of place shows, in colours that depend on a number.
func paint(width, height, number int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	for y := range height {
		for x := range width {
			img.SetNRGBA(x, y, color.NRGBA{uint8(40 + number*37%200), uint8(30 + 12*x), uint8(30 + 12*y), uint8(255 - number%2*8*x)})
		}
	}
	return img
}

// cut returns a trimmed frame of a source.
func cut(source *texture.Source, rotation texture.Rotation) *texture.Texture {
	frame, err := source.Cut(texture.Frame{
		Rect: geom.R(2, 1, 8, 8), Rotation: rotation, Size: [2]float32{12, 11}, Trim: geom.R(1, 2, 8, 8), Anchor: [2]float32{0.25, 0.5},
	})
	must(err)
	return frame
}

// update paints over a small part of a source.
func (d dice) update(source *texture.Source) {
	if source.Destroyed() {
		return
	}
	width, height := 1+d.IntN(8), 1+d.IntN(8)
	at := image.Pt(d.IntN(11-width), d.IntN(11-height))
	must(source.Update(paint(width, height, d.IntN(100)), at))
}

func init() {
	addShared("texture", dice.texture, edits[*texture.Texture]{
		"Update": func(d dice, t *texture.Texture) { d.update(t.Source()) },
		"Update, many times": func(d dice, t *texture.Texture) {
			for range d.IntN(50) {
				d.update(t.Source())
			}
		},
		"Replace, by a new source": func(d dice, t *texture.Texture) {
			options := &texture.Options{NoAtlas: d.oneIn(3)}
			if t != d.shared.canvas {
				t.Replace(d.shared.newTexture(paint(10+d.IntN(12), 10+d.IntN(12), d.IntN(100)), options))
			}
		},
		"Replace, by another texture": func(d dice, t *texture.Texture) {
			if t != d.shared.canvas {
				t.Replace(d.texture())
			}
		},
		"Destroy": func(d dice, t *texture.Texture) {
			if t.Source() != d.shared.canvas.Source() {
				t.Source().Destroy()
			}
		},
	})
	addShared("shader", dice.shader, edits[*shaders.Shader]{
		"SetParams": dice.setParams,
		"SetExtra": func(d dice, s *shaders.Shader) {
			if s.Program() == programs()[0] {
				s.SetExtra(0, d.texture())
			}
		},
	})
}

func (d dice) shader() *shaders.Shader { return oneOf(d, d.shared.shaders...) }

func (d dice) setParams(s *shaders.Shader) {
	must(shaders.SetParams(s, struct{ Amount float32 }{d.between(0.2, 0.8)}))
}

// dimming is the last program's Attributes.
type dimming struct{ Dim float32 }

// programs returns one that mixes in an extra texture, one that moves vertices, and one with attributes.
var programs = sync.OnceValue(func() []*shaders.Program {
	var parsed []*shaders.Program
	for i, source := range []shaders.Source{{
		GLSL: `vec4 shade(Fragment f) { return mix(sampleTexture(f.uv).gbra, sampleExtra0(f.uv), params.amount) * f.color; }`,
	}, {
		GLSL: `vec2 place(Vertex v) { return v.position + vec2(12.0 * params.amount, 0.0); }
			vec4 shade(Fragment f) { return sampleTexture(f.uv).brga * f.color; }`,
	}, {
		GLSL: `struct Attributes { float dim; };
			vec4 shade(Fragment f) { return sampleTexture(f.uv) * f.color * (1.0 - attributes.dim) * (0.5 + params.amount * f.untrimmed.x / 2.0); }`,
	}} {
		source.Name = fmt.Sprint("edit", i)
		source.GLSL = "struct Params { float amount; };\n" + source.GLSL
		program, err := shaders.Parse(source)
		must(err)
		parsed = append(parsed, program)
	}
	return parsed
})
