package adaptor

import (
	"image"

	"github.com/warren2d/warren/texture/pixel"
)

// Handles are issued by the caller, so that creation never waits for the driver. They count up
// from 1 and are reused after destruction, which makes them good slice indices. 0 means none.
type (
	// Buffer names a buffer.
	Buffer uint32
	// Texture names a texture.
	Texture uint32
	// Program names a compiled shader.
	Program uint32
)

// BufferKind says what a buffer holds.
type BufferKind uint8

const (
	// Records are read by the vertex stage as an array of 16-byte unsigned vectors. Sizes and
	// written ranges are multiples of RecordSize.
	Records BufferKind = iota
	// Indices are 32 bits each. There are no vertex attributes: a shader finds its record from
	// the index.
	Indices
)

// RecordSize is the bytes in one record: two vectors.
const RecordSize = 32

// RecordRowLength is the width in vectors of the 2D texture that holds records in GLSLES300.
const RecordRowLength = 2048

// BufferDesc describes a buffer.
type BufferDesc struct {
	Label string
	Kind  BufferKind
	Size  int // bytes
}

// Range is a run of bytes in a buffer. Both fields are multiples of 4.
type Range struct{ Offset, Size int }

// TextureDesc describes a texture. Shaders see every texture as a 2D array, even with one layer.
type TextureDesc struct {
	Label         string
	Width, Height int
	Layers        int  // at least 1
	Levels        int  // mip levels, at least 1; the caller writes each
	Target        bool // can be drawn into; has one layer and one level
	// Antialias gives a target a 4x multisampled attachment. It keeps its samples between passes,
	// and is not affected by WriteTexture or CopyTexture.
	Antialias bool
	// Transient says that each submission that draws into the target starts it afresh.
	Transient bool
	// Format is RGBA8 for a target, and otherwise one of Features.Formats. Width and Height are whole blocks of it.
	Format pixel.Format
}

// LevelSize returns the size of a mip level.
func (t TextureDesc) LevelSize(level int) image.Point {
	return pixel.LevelSize(image.Pt(t.Width, t.Height), level)
}

// LevelBytes returns the length of a mip level, over all layers.
func (t TextureDesc) LevelBytes(level int) int { return t.Layers * t.Format.Bytes(t.LevelSize(level)) }

// Region is a rectangle of one layer and level of a texture. In a compressed format it is all of
// the level, whose last blocks may reach past it.
type Region struct {
	Texture      Texture
	Layer, Level int
	Rect         image.Rectangle
}

// Dialect is a shading language, with the bindings that programs in it use.
type Dialect uint8

const (
	// GLSL410 programs have std140 uniform blocks named WarrenDraw and Params, a usamplerBuffer
	// warren_records, and sampler2DArray uniforms warren_texture0, warren_texture1 and so on.
	// Any may be absent. Clip-space y = -1 is row 0 of the target.
	GLSL410 Dialect = iota
	// GLSLES300 is like GLSL410, but warren_records is a usampler2D, RecordRowLength wide.
	GLSLES300
	// WGSL programs have entry points warren_vertex and warren_fragment. Group 0 has the draw's
	// uniforms at binding 0 and its parameters at binding 1. Group 1 has the records, a read-only
	// storage array<vec4u>, at binding 0. Group 2 has texture i, a texture_2d_array<f32>, at
	// binding 2i and its sampler at 2i+1. Clip-space y = +1 is row 0 of the target.
	WGSL
)

func (d Dialect) String() string { return [...]string{"glsl410", "glsles300", "wgsl"}[d] }

// ProgramDesc is the source of a program.
type ProgramDesc struct {
	Label            string
	Vertex, Fragment string // GLSL
	Module           string // WGSL
	Slots            int    // how many textures each of its draws binds, at least 1
}
