// Package pixel describes the formats in which a texture's pixels can lie on the GPU.
//
// One table, in this file, holds all that Warren knows of each: the back ends, the atlas and the
// readers of KTX2 and DDS take everything from it.
package pixel

import "image"

// Format is a way to store pixels. None converts a colour space: shaders see what is stored.
type Format uint8

// The formats. Every device has RGBA8, and adaptor.Features lists the others that it has.
const (
	RGBA8     Format = iota
	BC1              // DXT1: colour, and alpha that is on or off
	BC1Opaque        // BC1 with black where that has transparency
	BC2              // DXT3
	BC3              // DXT5
	BC4              // red
	BC5              // red and green
	BC6H             // unsigned floating-point colour
	BC7
	ETC2RGB // also reads ETC1
	ETC2RGBA1
	ETC2RGBA
	EACR
	EACRG
	ASTC4x4
	ASTC5x4
	ASTC5x5
	ASTC6x5
	ASTC6x6
	ASTC8x5
	ASTC8x6
	ASTC8x8
	ASTC10x5
	ASTC10x6
	ASTC10x8
	ASTC10x10
	ASTC12x10
	ASTC12x12
)

// Spec is a format's row of the table.
type Spec struct {
	Name   string
	Family Family      // zero unless it is compressed
	Block  image.Point // the pixels that are stored together; 1x1 unless it is compressed
	Bytes  int         // of a block
	// Translucent says that a pixel can have colour and less than full alpha, so that it matters
	// whether the one was multiplied by the other.
	Translucent bool

	GL     GL
	WebGPU WebGPU    // zero if WebGPU lacks the format
	Vulkan [2]uint32 // the VkFormat in a KTX2 file, linear and sRGB; 0 for none
	DXGI   [2]uint32 // the DXGI_FORMAT in a DDS file, likewise
}

// GL is a format in OpenGL's and WebGL's constants. A compressed one has only Internal.
type GL struct{ Internal, Format, Type uint32 }

// WebGPU is a format or a feature, by its name in a browser and its number in webgpu.h.
type WebGPU struct {
	Name   string
	Number uint32
}

// Family is a group of compressed formats that a device has all or none of.
type Family struct {
	Rank          int    // of several that a device has, the highest looks best or is likeliest native
	OpenGL, WebGL string // the extension; "" if it is built in
	WebGPU        WebGPU // the feature
}

var (
	bc = WebGPU{"texture-compression-bc", 4}

	bptc = Family{4, "GL_ARB_texture_compression_bptc", "EXT_texture_compression_bptc", bc}
	astc = Family{3, "GL_KHR_texture_compression_astc_ldr", "WEBGL_compressed_texture_astc", WebGPU{"texture-compression-astc", 7}}
	s3tc = Family{2, "GL_EXT_texture_compression_s3tc", "WEBGL_compressed_texture_s3tc", bc}
	rgtc = Family{2, "", "EXT_texture_compression_rgtc", bc}
	// Desktop drivers often offer ETC2 and then unpack it, which saves nothing.
	etc2 = Family{1, "GL_ARB_ES3_compatibility", "WEBGL_compressed_texture_etc", WebGPU{"texture-compression-etc2", 6}}
)

type (
	block = image.Point
	codes = [2]uint32
)

var specs = [...]Spec{
	RGBA8: {"RGBA8", Family{}, block{X: 1, Y: 1}, 4, true, GL{0x8058, 0x1908, 0x1401}, WebGPU{"rgba8unorm", 0x12}, codes{37, 43}, codes{28, 29}},

	BC1:       {"BC1", s3tc, block{X: 4, Y: 4}, 8, false, GL{Internal: 0x83F1}, WebGPU{"bc1-rgba-unorm", 0x2C}, codes{133, 134}, codes{71, 72}},
	BC1Opaque: {"BC1 without alpha", s3tc, block{X: 4, Y: 4}, 8, false, GL{Internal: 0x83F0}, WebGPU{}, codes{131, 132}, codes{}},
	BC2:       {"BC2", s3tc, block{X: 4, Y: 4}, 16, true, GL{Internal: 0x83F2}, WebGPU{"bc2-rgba-unorm", 0x2E}, codes{135, 136}, codes{74, 75}},
	BC3:       {"BC3", s3tc, block{X: 4, Y: 4}, 16, true, GL{Internal: 0x83F3}, WebGPU{"bc3-rgba-unorm", 0x30}, codes{137, 138}, codes{77, 78}},
	BC4:       {"BC4", rgtc, block{X: 4, Y: 4}, 8, false, GL{Internal: 0x8DBB}, WebGPU{"bc4-r-unorm", 0x32}, codes{139}, codes{80}},
	BC5:       {"BC5", rgtc, block{X: 4, Y: 4}, 16, false, GL{Internal: 0x8DBD}, WebGPU{"bc5-rg-unorm", 0x34}, codes{141}, codes{83}},
	BC6H:      {"BC6H", bptc, block{X: 4, Y: 4}, 16, false, GL{Internal: 0x8E8F}, WebGPU{"bc6h-rgb-ufloat", 0x36}, codes{143}, codes{95}},
	BC7:       {"BC7", bptc, block{X: 4, Y: 4}, 16, true, GL{Internal: 0x8E8C}, WebGPU{"bc7-rgba-unorm", 0x38}, codes{145, 146}, codes{98, 99}},

	ETC2RGB:   {"ETC2 RGB", etc2, block{X: 4, Y: 4}, 8, false, GL{Internal: 0x9274}, WebGPU{"etc2-rgb8unorm", 0x3A}, codes{147, 148}, codes{}},
	ETC2RGBA1: {"ETC2 RGBA1", etc2, block{X: 4, Y: 4}, 8, false, GL{Internal: 0x9276}, WebGPU{"etc2-rgb8a1unorm", 0x3C}, codes{149, 150}, codes{}},
	ETC2RGBA:  {"ETC2 RGBA", etc2, block{X: 4, Y: 4}, 16, true, GL{Internal: 0x9278}, WebGPU{"etc2-rgba8unorm", 0x3E}, codes{151, 152}, codes{}},
	EACR:      {"EAC R", etc2, block{X: 4, Y: 4}, 8, false, GL{Internal: 0x9270}, WebGPU{"eac-r11unorm", 0x40}, codes{153}, codes{}},
	EACRG:     {"EAC RG", etc2, block{X: 4, Y: 4}, 16, false, GL{Internal: 0x9272}, WebGPU{"eac-rg11unorm", 0x42}, codes{155}, codes{}},

	ASTC4x4:   {"ASTC 4x4", astc, block{X: 4, Y: 4}, 16, true, GL{Internal: 0x93B0}, WebGPU{"astc-4x4-unorm", 0x44}, codes{157, 158}, codes{}},
	ASTC5x4:   {"ASTC 5x4", astc, block{X: 5, Y: 4}, 16, true, GL{Internal: 0x93B1}, WebGPU{"astc-5x4-unorm", 0x46}, codes{159, 160}, codes{}},
	ASTC5x5:   {"ASTC 5x5", astc, block{X: 5, Y: 5}, 16, true, GL{Internal: 0x93B2}, WebGPU{"astc-5x5-unorm", 0x48}, codes{161, 162}, codes{}},
	ASTC6x5:   {"ASTC 6x5", astc, block{X: 6, Y: 5}, 16, true, GL{Internal: 0x93B3}, WebGPU{"astc-6x5-unorm", 0x4A}, codes{163, 164}, codes{}},
	ASTC6x6:   {"ASTC 6x6", astc, block{X: 6, Y: 6}, 16, true, GL{Internal: 0x93B4}, WebGPU{"astc-6x6-unorm", 0x4C}, codes{165, 166}, codes{}},
	ASTC8x5:   {"ASTC 8x5", astc, block{X: 8, Y: 5}, 16, true, GL{Internal: 0x93B5}, WebGPU{"astc-8x5-unorm", 0x4E}, codes{167, 168}, codes{}},
	ASTC8x6:   {"ASTC 8x6", astc, block{X: 8, Y: 6}, 16, true, GL{Internal: 0x93B6}, WebGPU{"astc-8x6-unorm", 0x50}, codes{169, 170}, codes{}},
	ASTC8x8:   {"ASTC 8x8", astc, block{X: 8, Y: 8}, 16, true, GL{Internal: 0x93B7}, WebGPU{"astc-8x8-unorm", 0x52}, codes{171, 172}, codes{}},
	ASTC10x5:  {"ASTC 10x5", astc, block{X: 10, Y: 5}, 16, true, GL{Internal: 0x93B8}, WebGPU{"astc-10x5-unorm", 0x54}, codes{173, 174}, codes{}},
	ASTC10x6:  {"ASTC 10x6", astc, block{X: 10, Y: 6}, 16, true, GL{Internal: 0x93B9}, WebGPU{"astc-10x6-unorm", 0x56}, codes{175, 176}, codes{}},
	ASTC10x8:  {"ASTC 10x8", astc, block{X: 10, Y: 8}, 16, true, GL{Internal: 0x93BA}, WebGPU{"astc-10x8-unorm", 0x58}, codes{177, 178}, codes{}},
	ASTC10x10: {"ASTC 10x10", astc, block{X: 10, Y: 10}, 16, true, GL{Internal: 0x93BB}, WebGPU{"astc-10x10-unorm", 0x5A}, codes{179, 180}, codes{}},
	ASTC12x10: {"ASTC 12x10", astc, block{X: 12, Y: 10}, 16, true, GL{Internal: 0x93BC}, WebGPU{"astc-12x10-unorm", 0x5C}, codes{181, 182}, codes{}},
	ASTC12x12: {"ASTC 12x12", astc, block{X: 12, Y: 12}, 16, true, GL{Internal: 0x93BD}, WebGPU{"astc-12x12-unorm", 0x5E}, codes{183, 184}, codes{}},
}

// Known reports whether f is one of the formats. The other methods need that it is.
func (f Format) Known() bool { return int(f) < len(specs) }

// Spec returns the format's row of the table.
func (f Format) Spec() Spec { return specs[f] }

func (f Format) String() string {
	if !f.Known() {
		return "an unknown format"
	}
	return specs[f].Name
}

// Compressed reports whether pixels are stored in blocks of several.
func (f Format) Compressed() bool { return specs[f].Block != block{X: 1, Y: 1} }

// Blocks returns how many blocks across and down cover a size.
func (f Format) Blocks(size image.Point) image.Point {
	b := specs[f].Block
	return image.Pt((size.X+b.X-1)/b.X, (size.Y+b.Y-1)/b.Y)
}

// Pad rounds a size up to whole blocks.
func (f Format) Pad(size image.Point) image.Point {
	n, b := f.Blocks(size), specs[f].Block
	return image.Pt(n.X*b.X, n.Y*b.Y)
}

// Bytes returns the length of a picture of a size.
func (f Format) Bytes(size image.Point) int {
	n := f.Blocks(size)
	return n.X * n.Y * specs[f].Bytes
}
