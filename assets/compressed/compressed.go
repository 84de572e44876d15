// Package compressed lets an assets.Loader read KTX2 and DDS textures, with their mipmaps. Import it
// for that effect:
//
//	import _ "github.com/warren2d/warren/assets/compressed"
//
// BC, ETC2 and ASTC blocks go to the GPU as they are, so the device must have the file's format. See
// Loader.SetFormats for choosing among several files. Uncompressed pixels become RGBA8.
//
// The limits are those of any image: assets.MaxFileSize, assets.MaxPixels and texture.MaxSize.
package compressed

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

func init() {
	picture.Codecs["compressed"] = picture.Codec{Header: header, Texture: load}
}

var le = binary.LittleEndian

// file is what both containers come down to. Parsing one takes no memory for its pixels.
type file struct {
	size image.Point
	encoding
	levels      [][]byte   // as stored, the largest first
	compression compressor // of each level, on top of its encoding

	premultiplied bool
	wantsMipmaps  bool // it has none, and asks for them to be made
	flipX, flipY  bool // its first pixel is at the right, or at the bottom
}

// encoding is how pixels are stored: in a format of the GPU's, or else in a layout that is converted.
type encoding struct {
	format pixel.Format
	layout *layout
}

func (e encoding) bytes(size image.Point) int {
	if e.layout != nil {
		return size.X * size.Y * e.layout.bytes
	}
	return e.format.Bytes(size)
}

// lookUp finds a container's code among layouts, or else in the table of formats. So a file that is
// read as RGBA8, which can be updated and packed, stays so when a format is added.
func lookUp(code uint32, codes func(pixel.Spec) [2]uint32, layouts map[uint32]layout) (encoding, bool) {
	if l, ok := layouts[code]; ok {
		return encoding{layout: &l}, true
	}
	for format := range pixel.Formats() {
		known := codes(format.Spec())
		if code != 0 && slices.Contains(known[:], code) {
			return encoding{format: format}, true
		}
	}
	return encoding{}, false
}

// unsupported is the error for a sound file of a kind that Warren does not read.
type unsupported struct{ what, advice string }

func (u unsupported) Error() string {
	return fmt.Sprintf("this is %s, which Warren does not read; %s", u.what, u.advice)
}

func (unsupported) Is(target error) bool { return target == errors.ErrUnsupported }

const (
	exportFormat = "export it as BC7, ASTC, ETC2 or RGBA8 in KTX2 or DDS, or as PNG"
	exportFlat   = "export each picture as a 2D texture"
)

var errCut = errors.New("the file is cut short")

func parse(data []byte) (*file, error) {
	if bytes.HasPrefix(data, []byte("DDS ")) {
		return parseDDS(data)
	}
	return parseKTX2(data)
}

// setSize checks a size before anything is computed from it, and returns how many levels to read.
func (f *file) setSize(width, height, levels uint32) (int, error) {
	if width == 0 || height == 0 || max(width, height) > texture.MaxSize {
		return 0, fmt.Errorf("%dx%d is not within the limit of 1 to %d pixels a side", width, height, texture.MaxSize)
	}
	f.size = image.Pt(int(width), int(height))
	// Some tools go on past one pixel.
	return int(min(max(levels, 1), uint32(pixel.Levels(f.size)))), nil
}

func header(data []byte) (picture.Header, error) {
	f, err := parse(data)
	if err != nil {
		return picture.Header{}, err
	}
	return picture.Header{Size: f.size, Frames: 1}, nil
}

func load(data []byte, options *texture.Options) (*texture.Texture, error) {
	f, err := parse(data)
	if err != nil {
		return nil, err
	}
	for level, stored := range f.levels {
		size := pixel.LevelSize(f.size, level)
		if f.levels[level], err = f.compression.expand(stored, f.bytes(size)); err != nil {
			return nil, fmt.Errorf("level %d: %w", level, err)
		}
	}
	if f.format == pixel.RGBA8 && (f.layout != nil || f.flipX || f.flipY) {
		f.convert()
	}
	if f.format == pixel.BC1Opaque && !slices.ContainsFunc(f.levels, usesBlackOfBC1) {
		f.format = pixel.BC1 // the same here, and WebGPU has no other
	}
	o := *cmp.Or(options, new(texture.Options))
	o.Mipmaps = o.Mipmaps || f.wantsMipmaps
	if f.premultiplied {
		o.Alpha = cmp.Or(o.Alpha, texture.Premultiplied)
	}
	t, err := texture.NewRaw(f.format, f.size, f.levels, &o)
	if err != nil || !f.flipX && !f.flipY {
		return t, err
	}
	return t.Source().Cut(texture.Frame{Rect: t.Frame().Rect, Rotation: f.rotation()})
}

// rotation says how the picture lies in its blocks, which cannot be turned without unpacking them.
func (f *file) rotation() texture.Rotation {
	switch {
	case f.flipX && f.flipY:
		return texture.HalfTurn
	case f.flipX:
		return texture.FlippedX
	}
	return texture.FlippedY
}

// usesBlackOfBC1 reports whether any pixel is the fourth colour of a block whose first end is not the
// greater. It is transparent in BC1, and black in BC1Opaque.
func usesBlackOfBC1(blocks []byte) bool {
	const lowBits = 0x55555555
	for block := range slices.Chunk(blocks, 8) {
		choices := le.Uint32(block[4:])
		if le.Uint16(block) <= le.Uint16(block[2:]) && choices&(choices>>1)&lowBits != 0 {
			return true
		}
	}
	return false
}

// decode fills a struct from the start of data, and returns the rest.
func decode[T any](data []byte, into *T) ([]byte, error) {
	n, err := binary.Decode(data, le, into)
	if err != nil {
		return nil, errCut
	}
	return data[n:], nil
}
