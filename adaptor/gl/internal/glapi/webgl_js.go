package glapi

import (
	"image"
	"math"
	"strings"
	"syscall/js"

	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/texture/pixel"
)

var (
	opEnable             = define("enable")
	opDisable            = define("disable")
	opActiveTexture      = define("activeTexture")
	opBindTexture        = define("bindTexture")
	opBindSampler        = define("bindSampler")
	opBindIndices        = define("bindIndices")
	opBindFramebuffer    = define("bindFramebuffer")
	opBindVertexArray    = define("bindVertexArray")
	opUseProgram         = define("useProgram")
	opViewport           = define("viewport")
	opScissor            = define("scissor")
	opColorMask          = define("colorMask")
	opBlendFunc          = define("blendFunc")
	opBlendEquation      = define("blendEquation")
	opStencilFunc        = define("stencilFunc")
	opStencilOp          = define("stencilOp")
	opClearColor         = define("clearColor")
	opClear              = define("clear")
	opSamplerParameter   = define("samplerParameter")
	opNew                = define("new")
	opDelete             = define("delete")
	opSetUniforms        = define("setUniforms")
	opBindUniforms       = define("bindUniforms")
	opDrawElements       = define("drawElements")
	opBlit               = define("blit")
	opTexStorage         = define("texStorage")
	opTexSubImage        = define("texSubImage")
	opCompressedSubImage = define("compressedTexSubImage")
	opInvalidate         = define("invalidate")
	opUnpackAlignment    = define("unpackAlignment")
	opCopyTexSubImage    = define("copyTexSubImage")
	opReadPixels         = define("readPixels")
	opAttachLayer        = define("attachLayer")
	opAttachStorage      = define("attachStorage")
	opResize             = define("resize")
)

func (c *Context) Enable(feature Enum)                      { c.put(opEnable, feature) }
func (c *Context) Disable(feature Enum)                     { c.put(opDisable, feature) }
func (c *Context) ActiveTexture(unit int)                   { c.put(opActiveTexture, uint32(unit)) }
func (c *Context) BindTexture(target Enum, texture Object)  { c.put(opBindTexture, target, texture) }
func (c *Context) BindSampler(unit int, sampler Object)     { c.put(opBindSampler, uint32(unit), sampler) }
func (c *Context) BindIndices(buffer Object)                { c.put(opBindIndices, buffer) }
func (c *Context) BindFramebuffer(target Enum, fb Object)   { c.put(opBindFramebuffer, target, fb) }
func (c *Context) BindVertexArray(array Object)             { c.put(opBindVertexArray, array) }
func (c *Context) UseProgram(program Object)                { c.put(opUseProgram, program) }
func (c *Context) Viewport(size image.Point)                { c.put(opViewport, uint32(size.X), uint32(size.Y)) }
func (c *Context) Scissor(r image.Rectangle)                { c.put(opScissor, box(r)[:]...) }
func (c *Context) ColorMask(color, alpha bool)              { c.put(opColorMask, bit(color), bit(alpha)) }
func (c *Context) BlendFuncSeparate(sc, dc, sa, da Enum)    { c.put(opBlendFunc, sc, dc, sa, da) }
func (c *Context) BlendEquation(op Enum)                    { c.put(opBlendEquation, op) }
func (c *Context) StencilFunc(test Enum, ref uint8)         { c.put(opStencilFunc, test, uint32(ref)) }
func (c *Context) StencilOp(pass Enum)                      { c.put(opStencilOp, pass) }
func (c *Context) Clear(bits Enum)                          { c.put(opClear, bits) }
func (c *Context) SamplerParameter(s Object, name, to Enum) { c.put(opSamplerParameter, s, name, to) }
func (c *Context) Invalidate(target, attachment Enum)       { c.put(opInvalidate, target, attachment) }
func (c *Context) UnpackAlignment(bytes int)                { c.put(opUnpackAlignment, uint32(bytes)) }

// Resize gives the canvas a size in pixels, unless it has it.
func (c *Context) Resize(size image.Point) { c.put(opResize, uint32(size.X), uint32(size.Y)) }

func box(r image.Rectangle) *[4]uint32 {
	return &[4]uint32{uint32(r.Min.X), uint32(r.Min.Y), uint32(r.Dx()), uint32(r.Dy())}
}

func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// The methods below are described in opengl.go.

func (c *Context) ClearColor(color [4]float32) {
	bits := math.Float32bits
	c.put(opClearColor, bits(color[0]), bits(color[1]), bits(color[2]), bits(color[3]))
}

func (c *Context) New(kind Kind) (name Object) {
	last := len(c.freeNames) - 1
	if last >= 0 {
		name, c.freeNames = c.freeNames[last], c.freeNames[:last]
	} else {
		c.lastName++
		name = c.lastName
	}
	c.put(opNew, uint32(kind), name)
	return name
}

func (c *Context) Delete(kind Kind, object Object) {
	if object != 0 {
		c.freeNames = append(c.freeNames, object)
		c.put(opDelete, uint32(kind), object)
	}
}

func (c *Context) Integer(name Enum) int { return integer(c.gl.Call("getParameter", name)) }

// integer and text read the answer to a query, which is null once the context is lost.
func integer(v js.Value) int {
	if v.IsNull() {
		return 0
	}
	return v.Int()
}

func text(v js.Value) string {
	if v.IsNull() {
		return ""
	}
	return strings.Trim(v.String(), "\x00\n ")
}

func (c *Context) SetUniforms(buffer Object, data []byte) {
	c.put(opSetUniforms, buffer, c.attach(data), uint32(len(data)))
}

func (c *Context) BindUniforms(binding int, buffer Object, offset, size int) {
	c.put(opBindUniforms, uint32(binding), buffer, uint32(offset), uint32(size))
}

func (c *Context) DrawElements(mode Enum, first, count int) {
	c.put(opDrawElements, mode, uint32(first), uint32(count))
}

func (c *Context) Blit(size image.Point) {
	c.put(opBlit, uint32(size.X), uint32(size.Y))
}

func (c *Context) TexStorage(desc adaptor.TextureDesc) {
	c.put(opTexStorage, uint32(desc.Width), uint32(desc.Height), uint32(desc.Layers), uint32(desc.Levels), desc.Format.Spec().GL.Internal)
}

func (c *Context) TexSubImage(f pixel.Format, to adaptor.Region, pixels []byte) {
	b, format, level, layer := box(to.Rect), f.Spec().GL, uint32(to.Level), uint32(to.Layer)
	if f.Compressed() {
		c.put(opCompressedSubImage, b[0], b[1], b[2], b[3], level, layer, format.Internal, c.attach(pixels), uint32(len(pixels)))
	} else {
		c.put(opTexSubImage, b[0], b[1], b[2], b[3], level, layer, format.Format, format.Type, c.attach(pixels))
	}
}

func (c *Context) CopyTexSubImage(layer int, at image.Point, from image.Rectangle) {
	b := box(from)
	c.put(opCopyTexSubImage, b[0], b[1], b[2], b[3], uint32(at.X), uint32(at.Y), uint32(layer))
}

func (c *Context) ReadPixels(r image.Rectangle, pixels []byte) {
	b := box(r)
	c.put(opReadPixels, b[0], b[1], b[2], b[3], c.lend(pixels))
}

func (c *Context) AttachLayer(target Enum, texture Object, layer int) {
	c.put(opAttachLayer, target, texture, uint32(layer))
}

func (c *Context) AttachStorage(attachment Enum, renderbuffer Object, format Enum, size image.Point, samples int) {
	c.put(opAttachStorage, attachment, renderbuffer, format, uint32(size.X), uint32(size.Y), uint32(samples))
}

func (c *Context) Link(sources [2]string) (Object, error) {
	name := c.New(KindProgram)
	program := c.object(name)
	var shaders [2]js.Value
	for i, stage := range stages {
		shaders[i] = c.gl.Call("createShader", stage.kind)
		if c.lost() || !program.Truthy() || shaders[i].IsNull() {
			return 0, errorFor(contextLost)
		}
		c.gl.Call("shaderSource", shaders[i], sources[i])
		c.gl.Call("compileShader", shaders[i])
		c.gl.Call("attachShader", program, shaders[i])
		defer c.gl.Call("deleteShader", shaders[i])
	}
	// Each query waits for the GPU process, so the shaders are asked only after a failure.
	c.gl.Call("linkProgram", program)
	if c.gl.Call("getProgramParameter", program, c.gl.Get("LINK_STATUS")).Truthy() {
		return name, nil
	}
	defer c.Delete(KindProgram, name)
	for i, shader := range shaders {
		if !c.gl.Call("getShaderParameter", shader, c.gl.Get("COMPILE_STATUS")).Truthy() {
			return 0, compileError(stages[i].name, text(c.gl.Call("getShaderInfoLog", shader)))
		}
	}
	return 0, compileError("linking", text(c.gl.Call("getProgramInfoLog", program)))
}

func (c *Context) SetBlockBinding(program Object, name string, binding int) int {
	p := c.object(program)
	index := c.gl.Call("getUniformBlockIndex", p, name)
	if index.Equal(c.gl.Get("INVALID_INDEX")) {
		return 0
	}
	c.gl.Call("uniformBlockBinding", p, index, binding)
	return integer(c.gl.Call("getActiveUniformBlockParameter", p, index, c.gl.Get("UNIFORM_BLOCK_DATA_SIZE")))
}

func (c *Context) SetSamplerUnit(program Object, name string, unit int) {
	c.gl.Call("uniform1i", c.gl.Call("getUniformLocation", c.object(program), name), unit)
}

// Flush makes the queued calls. The browser sends them on to the GPU when the frame's callback ends,
// and asking it sooner costs the page up to a millisecond.
func (c *Context) Flush() { c.run() }
