// Package filters has the built-in filters, and Custom for a shader of your own.
//
//	node.SetFilters(filters.NewBlur(4), filters.NewColorMatrix(filters.Sepia()))
//
// A filter is a struct whose fields are read in each frame, so changing one needs no call. The New
// functions fill in PixiJS's defaults; a literal works too. Each filter embeds
// shaders.FilterSettings, for padding, resolution and blending. Lengths are logical pixels,
// whatever the node's scale. A camera's zoom magnifies them, unless Pinned is set.
//
// Any number of nodes may share a filter, as long as one goroutine at a time renders them. A filter
// must not be copied once it has been drawn.
package filters

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
)

//go:generate go run ../internal/shadergen

// programs has one for each .glsl file here.
var programs = shading.NewPrograms(translated)

func program(name string) func() *shaders.Program {
	return func() *shaders.Program { return (*shaders.Program)(shading.Named(programs, name)) }
}

// Programs returns the programs behind the built-in filters, for Renderer.WarmUp and for compiling
// ahead of time. Filters use only the variant with one slot.
func Programs() (all []*shaders.Program) {
	for _, p := range programs {
		all = append(all, (*shaders.Program)(p))
	}
	return all
}

// step is a filter's own shader for one program, made on first use.
type step[P any] struct{ shader *shaders.Shader }

// with returns the shader, with new parameters.
func (s *step[P]) with(program func() *shaders.Program, params P) *shaders.Shader {
	if s.shader == nil {
		s.shader = program().NewShader()
	}
	if err := shaders.SetParams(s.shader, params); err != nil {
		panic(err) // this package's Go and shader files disagree
	}
	return s.shader
}

// across converts lengths to the coordinates of a pass's images.
func across(pass shaders.FilterPass, v mgl32.Vec2) mgl32.Vec2 {
	area := pass.Area()
	return mgl32.Vec2{v[0] / area.W, v[1] / area.H}
}

// The default colours are interfaces already, as making one in each frame would allocate.
var (
	white      color.Color = color.White
	black      color.Color = color.Black
	halfBlack  color.Color = color.RGBA{A: 0x80}
	paleYellow color.Color = color.RGBA{0xff, 0xe5, 0x80, 0xff}
	darkGreen  color.Color = color.RGBA{0x33, 0x80, 0x00, 0xff}
)

// premultiplied returns a colour, or a fallback for nil, as a shader takes it.
func premultiplied(c, fallback color.Color) mgl32.Vec4 {
	if c == nil {
		c = fallback
	}
	r, g, b, a := c.RGBA()
	return mgl32.Vec4{float32(r), float32(g), float32(b), float32(a)}.Mul(1.0 / 0xffff)
}

// padded returns settings whose padding, unless the user chose one, is a filter's reach.
func padded(s shaders.FilterSettings, reach float32) shaders.FilterSettings {
	if s.Padding == 0 {
		s.Padding = reach
	}
	return s
}
