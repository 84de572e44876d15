//go:build !js

package glapi

import (
	"errors"
	"fmt"
	"image"

	"github.com/go-gl/gl/v4.1-core/gl"
)

// Texture2D is the kind of texture that a host has. The adaptor's own are arrays.
const Texture2D Enum = gl.TEXTURE_2D

// Copy describes a draw of all of a texture.
type Copy struct {
	Target, Texture Object          // Target is Texture2D or Texture2DArray
	Area            image.Rectangle // of the draw framebuffer
	Flip            bool
	Alpha           AlphaChange
}

// AlphaChange is what a copy does to colours, by their alpha. The copying shader has the same numbers.
type AlphaChange int32

// The changes.
const (
	KeepAlpha AlphaChange = iota
	MakeOpaque
	Premultiply
	Unpremultiply
)

// Copier draws textures. Unlike a blit it can blend, and fill a multisampled framebuffer. The zero value is ready.
type Copier struct {
	flat, array copyProgram
	sampler     Object
}

type copyProgram struct {
	name        Object
	flip, alpha int32
}

const copyVertex = `#version 410 core
uniform bool flip;
out vec2 uv;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
    uv = vec2(corner.x, flip ? 1.0 - corner.y : corner.y);
}`

const copyFragment = `#version 410 core
uniform %s picture;
uniform int alpha;
in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    color = textureLod(picture, %s, 0.0);
    if (alpha == 1) color.a = 1.0;
    if (alpha == 2) color.rgb *= color.a;
    if (alpha == 3 && color.a > 0.0) color.rgb /= color.a;
}`

// Draw makes a copy with the blending and the scissor that are in force. It changes the program, the
// viewport, the colour masks and unit 0, which it leaves active and with no sampler.
func (p *Copier) Draw(c *Context, copying Copy) error {
	program, sampler, at := &p.flat, "sampler2D", "uv"
	if copying.Target == Texture2DArray {
		program, sampler, at = &p.array, "sampler2DArray", "vec3(uv, 0.0)"
	}
	if program.name == 0 {
		name, err := c.Link([2]string{copyVertex, fmt.Sprintf(copyFragment, sampler, at)})
		if err != nil {
			return err
		}
		*program = copyProgram{name, gl.GetUniformLocation(name, gl.Str("flip\x00")), gl.GetUniformLocation(name, gl.Str("alpha\x00"))}
	}
	if p.sampler == 0 {
		p.sampler = c.newCopySampler()
	}
	var flip int32
	if copying.Flip {
		flip = 1
	}
	gl.UseProgram(program.name)
	gl.Uniform1i(program.flip, flip)
	gl.Uniform1i(program.alpha, int32(copying.Alpha))
	gl.ActiveTexture(gl.TEXTURE0)
	gl.BindTexture(copying.Target, copying.Texture)
	gl.BindSampler(0, p.sampler)
	gl.Viewport(box(copying.Area))
	gl.ColorMask(false, false, false, false) // a host's further draw buffers would get undefined colours
	gl.ColorMaski(0, true, true, true, true)
	gl.DrawArrays(Triangles, 0, 3)
	gl.BindSampler(0, 0)
	return nil
}

func (c *Context) newCopySampler() Object {
	const srgbDecode, skipDecode = 0x8A48, 0x8A4A
	s := c.New(KindSampler)
	c.SamplerParameter(s, MinFilter, Linear)
	c.SamplerParameter(s, WrapS, ClampToEdge)
	c.SamplerParameter(s, WrapT, ClampToEdge)
	if c.extensions["GL_EXT_texture_sRGB_decode"] { // Warren works on the stored values
		c.SamplerParameter(s, srgbDecode, skipDecode)
	}
	return s
}

// Close frees the copier's objects.
func (p *Copier) Close(c *Context) {
	c.Delete(KindProgram, p.flat.name)
	c.Delete(KindProgram, p.array.name)
	c.Delete(KindSampler, p.sampler)
}

// SizeOf binds a host's texture to the active unit, and returns its size.
func (c *Context) SizeOf(texture Object) (image.Point, error) {
	if !gl.IsTexture(texture) {
		return image.Point{}, errors.New("the context has no such texture")
	}
	gl.BindTexture(Texture2D, texture)
	if err := c.Error(); err != nil {
		return image.Point{}, fmt.Errorf("it is not a GL_TEXTURE_2D: %w", err)
	}
	side := func(name Enum) int {
		gl.GetTexLevelParameteriv(Texture2D, 0, name, &c.number)
		return int(c.number)
	}
	size := image.Pt(side(gl.TEXTURE_WIDTH), side(gl.TEXTURE_HEIGHT))
	if size.X == 0 || size.Y == 0 {
		return size, errors.New("it has no storage")
	}
	return size, nil
}

// AttachTexture makes a host's texture the colour of the draw framebuffer.
func (*Context) AttachTexture(texture Object) error {
	gl.FramebufferTexture2D(DrawFramebuffer, ColorAttachment, Texture2D, texture, 0)
	if gl.CheckFramebufferStatus(DrawFramebuffer) != gl.FRAMEBUFFER_COMPLETE {
		return errors.New("its format cannot be drawn into")
	}
	return nil
}
