package passes

import (
	"bytes"
	"fmt"
	"math"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/framegraph"
	"github.com/warren2d/warren/internal/gpulayout"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/packing"
	"github.com/warren2d/warren/internal/shading"
	"github.com/warren2d/warren/shaders"
	"github.com/warren2d/warren/texture"
)

// Draw is one draw of a pass.
type Draw struct {
	adaptor.Draw
	Geometry adaptor.Geometry // with no buffers for the encoder's own quads

	firstTexture, endTexture int
	previous, next           int // in its pass, counted from 1
}

// textureRef is a source's key or a resource. Either may get its texture only later in the frame.
type textureRef struct {
	key      gpulayout.Key
	resource framegraph.Resource
}

// AddDraw appends a draw with the surface's state. The caller gives it its geometry, uniforms and
// textures. Both results are valid until the next call.
func (e *Encoder) AddDraw(shader *shaders.Shader, variant shaders.Variant, mode blend.Mode) (*Draw, *gpulayout.Uniforms) {
	e.shareUniforms()
	pass, s := e.openPass(), &e.Surface
	e.draws = append(e.draws, Draw{firstTexture: len(e.textures)})
	d := e.lastDraw()
	d.Stencil, d.StencilRef, d.Blend = e.Stencil, s.StencilRef, fixedBlend(mode)
	d.Scissor = s.scissorInTexture()
	e.link(pass, d)
	if d.Stencil == adaptor.StencilOff && s.Masks > 0 {
		d.Stencil = adaptor.StencilTest
	}
	if d.Stencil != adaptor.StencilOff {
		pass.Stencil = true
		pass.ClearStencil = pass.ClearStencil || !s.stencilCleared
		s.stencilCleared = true
	}
	program, err := e.gpu.Programs.Get(shader.Program(), variant)
	e.Omit(err)
	d.Geometry.Program = program
	if shader != nil {
		e.addParams(d, (*shading.Shader)(shader).Params())
	}
	d.Uniforms = len(e.uniforms) * adaptor.UniformAlign
	e.uniforms = append(e.uniforms, gpulayout.Uniforms{})
	u := &e.uniforms[len(e.uniforms)-1]
	u.ToClip[0], u.ToClip[1] = 2/float32(s.size.X), 2/float32(s.size.Y)
	if s.bottomUp {
		u.Set(gpulayout.BottomUp)
	}
	if shader != nil {
		e.tellOfWorld((*shading.Shader)(shader).Program(), u)
	}
	return d, u
}

func (e *Encoder) lastDraw() *Draw { return &e.draws[len(e.draws)-1] }

var fixedBlends = [...]adaptor.Blend{
	blend.Inherit: adaptor.BlendNormal, blend.Normal: adaptor.BlendNormal, blend.Add: adaptor.BlendAdd,
	blend.Multiply: adaptor.BlendMultiply, blend.Screen: adaptor.BlendScreen, blend.Erase: adaptor.BlendErase,
	blend.Min: adaptor.BlendMin, blend.Max: adaptor.BlendMax, blend.None: adaptor.BlendNone,
}

// fixedBlend returns the blending that the GPU does itself. An advanced mode draws normally, off screen.
func fixedBlend(mode blend.Mode) adaptor.Blend {
	if int(mode) < len(fixedBlends) {
		return fixedBlends[mode]
	}
	return adaptor.BlendNormal
}

// addParams gives a draw its shader's parameters, unless the draw before it has the same.
func (e *Encoder) addParams(d *Draw, params []byte) {
	if d.previous != 0 && bytes.HasPrefix(gpulayout.Bytes(e.uniforms)[d.Params:], params) {
		return
	}
	d.Params = len(e.uniforms) * adaptor.UniformAlign
	e.uniforms = append(e.uniforms, make([]gpulayout.Uniforms, (len(params)+adaptor.UniformAlign-1)/adaptor.UniformAlign)...)
	copy(gpulayout.Bytes(e.uniforms)[d.Params:], params)
}

// link puts the newest draw at the end of its pass. The shapes of outermost masks that do not overlap
// go together instead, where the first of them is, which saves switching to the stencil and back.
func (e *Encoder) link(p *pass, d *Draw) {
	s, self := &e.Surface, len(e.draws)
	d.previous = p.lastDraw
	switch outermost := s.IsTarget && s.Masks == 0; {
	case outermost && d.Stencil == adaptor.StencilIncrement:
		if p.lastShape != 0 {
			d.previous = p.lastShape
		}
		p.lastShape = self
	case outermost && d.Stencil != adaptor.StencilOff:
		p.lastShape = 0
	}
	if d.previous == p.lastDraw {
		p.lastDraw = self
	}
	if d.previous == 0 {
		p.firstDraw = self
		return
	}
	before := &e.draws[d.previous-1]
	d.next, d.Params = before.next, before.Params
	before.next = self
}

// shareUniforms takes back the last draw's uniforms if they are those of the draw before it in its
// pass, which saves uploading and binding them.
func (e *Encoder) shareUniforms() {
	if len(e.draws) == 0 || e.lastDraw().previous == 0 {
		return
	}
	d, all := e.lastDraw(), gpulayout.Bytes(e.uniforms)
	before := e.draws[d.previous-1].Uniforms
	if bytes.Equal(all[d.Uniforms:], all[before:][:adaptor.UniformSize]) {
		d.Uniforms, e.uniforms = before, e.uniforms[:len(e.uniforms)-1]
	}
}

// SetTransform has a draw's records placed by a transform to logical pixels. Far from the origin,
// positions are first made relative to a point near the view, which float32 does exactly; the rest
// is worked out here in float64.
func (e *Encoder) SetTransform(u *gpulayout.Uniforms, toLogical *graph.Matrix) {
	const near = 8192
	m := e.Surface.toTexture.after(toLogical)
	u.Matrix[0], u.Matrix[1], u.Matrix[2], u.Matrix[3] = float32(m.A), float32(m.B), float32(m.C), float32(m.D)
	if math.Abs(m.TX)+math.Abs(m.TY) > near {
		x, y := m.Invert().Apply(0, 0)
		if (x+y)*0 == 0 {
			u.Origin = [2]float32{float32(math.Round(x)), float32(math.Round(y))}
			m.TX, m.TY = m.Apply(float64(u.Origin[0]), float64(u.Origin[1]))
		}
	}
	u.Offset[0], u.Offset[1] = float32(m.TX), float32(m.TY)
	x, y := e.View.Shift(e.Surface.Resolution)
	u.SetShift(float32(x), float32(y))
}

// Bind gives the last draw its next texture.
func (e *Encoder) Bind(key gpulayout.Key) {
	if e.gpu.Atlas.Binding(key).Texture == e.target.Texture {
		e.Fail(fmt.Errorf("%s cannot be drawn into itself", e.target.Label))
	}
	e.bind(textureRef{key: key})
}

func (e *Encoder) bindPicture(p *Picture) {
	e.graph.Read(e.Surface.pass-1, p.resource)
	e.bind(textureRef{resource: p.resource})
}

func (e *Encoder) bind(ref textureRef) {
	e.textures = append(e.textures, ref)
	e.lastDraw().endTexture = len(e.textures)
}

// BindExtras gives the last draw a shader's extra textures, from one on.
func (e *Encoder) BindExtras(shader *shaders.Shader, first int, u *gpulayout.Uniforms) {
	for i := first; i < (*shading.Shader)(shader).Program().Extras(); i++ {
		frame := packing.Paint{Texture: shader.Extra(i)}.Locate(e.gpu.Atlas)
		u.SetExtra(i, frame)
		if frame.Key == 0 {
			e.lastDraw().Geometry.Program = 0 // a destroyed texture draws nothing
			frame = e.white()
		}
		e.Bind(frame.Key)
	}
}

func (e *Encoder) white() gpulayout.Frame {
	return packing.Paint{Texture: texture.White()}.Locate(e.gpu.Atlas)
}
