//go:build !js

package glapi

import (
	"image"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/texture/pixel"
)

func (*Context) Enable(feature Enum)                      { gl.Enable(feature) }
func (*Context) Disable(feature Enum)                     { gl.Disable(feature) }
func (*Context) ActiveTexture(unit int)                   { gl.ActiveTexture(gl.TEXTURE0 + uint32(unit)) }
func (*Context) BindTexture(target Enum, texture Object)  { gl.BindTexture(target, texture) }
func (*Context) BindSampler(unit int, sampler Object)     { gl.BindSampler(uint32(unit), sampler) }
func (*Context) BindIndices(buffer Object)                { gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, buffer) }
func (*Context) BindFramebuffer(target Enum, fb Object)   { gl.BindFramebuffer(target, fb) }
func (*Context) BindVertexArray(array Object)             { gl.BindVertexArray(array) }
func (*Context) UseProgram(program Object)                { gl.UseProgram(program) }
func (*Context) Viewport(size image.Point)                { gl.Viewport(0, 0, int32(size.X), int32(size.Y)) }
func (*Context) Scissor(r image.Rectangle)                { gl.Scissor(box(r)) }
func (*Context) ColorMask(color, alpha bool)              { gl.ColorMask(color, color, color, alpha) }
func (*Context) BlendFuncSeparate(sc, dc, sa, da Enum)    { gl.BlendFuncSeparate(sc, dc, sa, da) }
func (*Context) BlendEquation(op Enum)                    { gl.BlendEquation(op) }
func (*Context) StencilFunc(test Enum, ref uint8)         { gl.StencilFunc(test, int32(ref), 0xff) }
func (*Context) StencilOp(pass Enum)                      { gl.StencilOp(Keep, Keep, pass) }
func (*Context) ClearColor(c [4]float32)                  { gl.ClearColor(c[0], c[1], c[2], c[3]) }
func (*Context) Clear(bits Enum)                          { gl.Clear(bits) }
func (*Context) SamplerParameter(s Object, name, to Enum) { gl.SamplerParameteri(s, name, int32(to)) }
func (*Context) UnpackAlignment(bytes int)                { gl.PixelStorei(gl.UNPACK_ALIGNMENT, int32(bytes)) }
func (*Context) Flush()                                   { gl.Flush() }

func box(r image.Rectangle) (x, y, width, height int32) {
	return int32(r.Min.X), int32(r.Min.Y), int32(r.Dx()), int32(r.Dy())
}

func pointer(data []byte) unsafe.Pointer { return unsafe.Pointer(unsafe.SliceData(data)) }

// New makes an object. Programs come from Link.
func (c *Context) New(kind Kind) Object {
	[...]func(int32, *uint32){
		gl.GenBuffers, gl.GenTextures, gl.GenSamplers, gl.GenFramebuffers, gl.GenRenderbuffers, gl.GenVertexArrays,
	}[kind](1, &c.name)
	return c.name
}

// Delete frees an object, unless it is 0.
func (c *Context) Delete(kind Kind, object Object) {
	c.name = object
	switch {
	case object == 0:
	case kind == KindProgram:
		gl.DeleteProgram(object)
	default:
		[...]func(int32, *uint32){
			gl.DeleteBuffers, gl.DeleteTextures, gl.DeleteSamplers, gl.DeleteFramebuffers, gl.DeleteRenderbuffers, gl.DeleteVertexArrays,
		}[kind](1, &c.name)
	}
}

// Integer queries a number.
func (c *Context) Integer(name Enum) int {
	c.number = 0
	gl.GetIntegerv(name, &c.number)
	return int(c.number)
}

// SetUniforms gives a uniform buffer new storage that holds data.
func (*Context) SetUniforms(buffer Object, data []byte) {
	gl.BindBuffer(gl.UNIFORM_BUFFER, buffer)
	gl.BufferData(gl.UNIFORM_BUFFER, len(data), pointer(data), gl.STREAM_DRAW)
}

// BindUniforms binds a range of a uniform buffer.
func (*Context) BindUniforms(binding int, buffer Object, offset, size int) {
	gl.BindBufferRange(gl.UNIFORM_BUFFER, uint32(binding), buffer, offset, size)
}

// DrawElements draws count 32-bit indices from the first.
func (*Context) DrawElements(mode Enum, first, count int) {
	gl.DrawElementsWithOffset(mode, int32(count), gl.UNSIGNED_INT, uintptr(first)*4)
}

// Blit copies the read framebuffer's colour to the draw framebuffer.
func (*Context) Blit(size image.Point) {
	w, h := int32(size.X), int32(size.Y)
	gl.BlitFramebuffer(0, 0, w, h, 0, 0, w, h, ColorBit, Nearest)
}

// TexStorage allocates the bound array texture.
func (*Context) TexStorage(desc adaptor.TextureDesc) {
	gl.TexParameteri(Texture2DArray, gl.TEXTURE_MAX_LEVEL, int32(desc.Levels-1))
	format, layers := desc.Format.Spec().GL, int32(desc.Layers)
	for level := range desc.Levels {
		_, _, w, h := box(image.Rectangle{Max: desc.LevelSize(level)})
		if desc.Format.Compressed() {
			gl.CompressedTexImage3D(Texture2DArray, int32(level), format.Internal, w, h, layers, 0, int32(desc.LevelBytes(level)), nil)
		} else {
			gl.TexImage3D(Texture2DArray, int32(level), int32(format.Internal), w, h, layers, 0, format.Format, format.Type, nil)
		}
	}
}

// TexSubImage writes to the bound array texture.
func (*Context) TexSubImage(f pixel.Format, to adaptor.Region, pixels []byte) {
	x, y, w, h := box(to.Rect)
	format, level, layer := f.Spec().GL, int32(to.Level), int32(to.Layer)
	if f.Compressed() {
		gl.CompressedTexSubImage3D(Texture2DArray, level, x, y, layer, w, h, 1, format.Internal, int32(len(pixels)), pointer(pixels))
	} else {
		gl.TexSubImage3D(Texture2DArray, level, x, y, layer, w, h, 1, format.Format, format.Type, pointer(pixels))
	}
}

// Invalidate says that an attachment of the framebuffer bound at target is not needed. It does
// nothing unless CanDiscard.
func (c *Context) Invalidate(target, attachment Enum) {
	if c.canDiscard {
		c.name = attachment
		gl.InvalidateFramebuffer(target, 1, &c.name)
	}
}

// CopyTexSubImage copies from the read framebuffer to the bound array texture.
func (c *Context) CopyTexSubImage(layer int, at image.Point, from image.Rectangle) {
	c.beforeReading()
	x, y, w, h := box(from)
	gl.CopyTexSubImage3D(Texture2DArray, 0, int32(at.X), int32(at.Y), int32(layer), x, y, w, h)
}

// ReadPixels waits for the read framebuffer and copies from it.
func (c *Context) ReadPixels(r image.Rectangle, pixels []byte) {
	c.beforeReading()
	x, y, w, h := box(r)
	gl.ReadPixels(x, y, w, h, gl.RGBA, gl.UNSIGNED_BYTE, pointer(pixels))
}

// beforeReading works around a race in llvmpipe. Where one queued pass samples a target and a later one draws
// into it, a read waits only for the first.
func (c *Context) beforeReading() {
	if c.llvmpipe {
		gl.Finish()
	}
}

// AttachLayer makes a texture's layer the colour of the framebuffer bound at target.
func (*Context) AttachLayer(target Enum, texture Object, layer int) {
	gl.FramebufferTextureLayer(target, ColorAttachment, texture, 0, int32(layer))
}

// AttachStorage allocates a renderbuffer and attaches it to the draw framebuffer.
func (*Context) AttachStorage(attachment Enum, renderbuffer Object, format Enum, size image.Point, samples int) {
	gl.BindRenderbuffer(gl.RENDERBUFFER, renderbuffer)
	gl.RenderbufferStorageMultisample(gl.RENDERBUFFER, int32(samples), format, int32(size.X), int32(size.Y))
	gl.FramebufferRenderbuffer(DrawFramebuffer, attachment, gl.RENDERBUFFER, renderbuffer)
}

// Link builds a program from its vertex and fragment source.
func (c *Context) Link(sources [2]string) (Object, error) {
	program := gl.CreateProgram()
	for i, stage := range stages {
		shader := gl.CreateShader(stage.kind)
		text, free := gl.Strs(sources[i] + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader) // takes effect with the program's deletion
		log, failed := c.failure(shader, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
		if failed {
			gl.DeleteProgram(program)
			return 0, compileError(stage.name, log)
		}
	}
	gl.LinkProgram(program)
	log, failed := c.failure(program, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	if failed {
		gl.DeleteProgram(program)
		return 0, compileError("linking", log)
	}
	return program, nil
}

func (c *Context) failure(object Object, status Enum, query func(Object, Enum, *int32), read func(Object, int32, *int32, *byte)) (log string, failed bool) {
	c.number = 0
	query(object, status, &c.number)
	if c.number != 0 {
		return "", false
	}
	query(object, gl.INFO_LOG_LENGTH, &c.number)
	text := make([]byte, c.number+1)
	read(object, c.number, nil, &text[0])
	return strings.TrimSpace(gl.GoStr(&text[0])), true
}

// SetBlockBinding ties a uniform block to a binding and returns its size, or 0 if it is absent.
func (c *Context) SetBlockBinding(program Object, name string, binding int) int {
	index := gl.GetUniformBlockIndex(program, gl.Str(name+"\x00"))
	if index == gl.INVALID_INDEX {
		return 0
	}
	gl.UniformBlockBinding(program, index, uint32(binding))
	gl.GetActiveUniformBlockiv(program, index, gl.UNIFORM_BLOCK_DATA_SIZE, &c.number)
	return int(c.number)
}

// SetSamplerUnit ties a sampler of the program in use, if it has it, to a texture unit.
func (*Context) SetSamplerUnit(program Object, name string, unit int) {
	gl.Uniform1i(gl.GetUniformLocation(program, gl.Str(name+"\x00")), int32(unit))
}
