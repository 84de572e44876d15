// Package glapi is the thin layer of calls beneath adaptor/gl: OpenGL 4.1 through go-gl, or
// WebGL 2 in a browser. Both have a Context with the same methods, and one that is named after a
// GL function does what that function does.
package glapi

import (
	"errors"
	"fmt"

	"github.com/warren2d/warren/adaptor"
)

// Enum is a GL constant.
type Enum = uint32

// Object names a GL object. 0 means none.
type Object = uint32

// Kind is a type of object.
type Kind uint8

// The kinds.
const (
	KindBuffer Kind = iota
	KindTexture
	KindSampler
	KindFramebuffer
	KindRenderbuffer
	KindVertexArray
	KindProgram
)

// The constants that OpenGL and WebGL share, as far as Warren uses them.
const (
	Points, Lines, Triangles Enum = 0x0000, 0x0001, 0x0004

	Blend, ScissorTest, StencilTest, Dither Enum = 0x0BE2, 0x0C11, 0x0B90, 0x0BD0
	ColorBit, DepthBit, StencilBit          Enum = 0x4000, 0x0100, 0x0400

	Zero, One, OneMinusSrcColor, OneMinusSrcAlpha, DstColor Enum = 0, 1, 0x0301, 0x0303, 0x0306
	FuncAdd, Min, Max                                       Enum = 0x8006, 0x8007, 0x8008
	OneMinusDstAlpha, FuncReverseSubtract                   Enum = 0x0305, 0x800b

	Equal, Always, Keep, IncrWrap, DecrWrap Enum = 0x0202, 0x0207, 0x1E00, 0x8507, 0x8508

	Texture2DArray, RGBA8, Depth24Stencil8   Enum = 0x8C1A, 0x8058, 0x88F0
	MagFilter, MinFilter, WrapS, WrapT       Enum = 0x2800, 0x2801, 0x2802, 0x2803
	Nearest, Linear                          Enum = 0x2600, 0x2601
	NearestMipmapNearest, LinearMipmapLinear Enum = 0x2700, 0x2703
	ClampToEdge, Repeat, MirroredRepeat      Enum = 0x812F, 0x2901, 0x8370

	ReadFramebuffer, DrawFramebuffer        Enum = 0x8CA8, 0x8CA9
	ColorAttachment, DepthStencilAttachment Enum = 0x8CE0, 0x821A

	MaxTextureSize, MaxRenderbufferSize, MaxArrayTextureLayers Enum = 0x0D33, 0x84E8, 0x88FF
	MaxTextureImageUnits, MaxCombinedTextureImageUnits         Enum = 0x8872, 0x8B4D
)

const contextLost Enum = 0x0507

// errorFor turns what glGetError returned into an error.
func errorFor(code Enum) error {
	switch code {
	case 0:
		return nil
	case 0x0500:
		return errors.New("the driver reported GL_INVALID_ENUM")
	case 0x0501:
		return errors.New("the driver reported GL_INVALID_VALUE")
	case 0x0502:
		return errors.New("the driver reported GL_INVALID_OPERATION")
	case 0x0505:
		return errors.New("the graphics device is out of memory")
	case 0x0506:
		return errors.New("the driver reported GL_INVALID_FRAMEBUFFER_OPERATION")
	case contextLost, 0x9242: // the second is WebGL's own
		return adaptor.ErrDeviceLost
	}
	return fmt.Errorf("the driver reported error %#x", code)
}

// stages are the shaders of a program, in the order that Link takes them.
var stages = [2]struct {
	name string
	kind Enum
}{{"vertex shader", 0x8B31}, {"fragment shader", 0x8B30}}

func compileError(what, log string) error {
	return &adaptor.CompileError{Log: what + ": " + log}
}
