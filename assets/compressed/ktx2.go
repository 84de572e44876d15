package compressed

import (
	"bytes"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klauspost/compress/zstd"

	"github.com/warren2d/warren/texture/pixel"
)

const ktx2Magic = "\xabKTX 20\xbb\r\n\x1a\n"

// ktx2Header is the start of a file, which the index of its levels follows.
type ktx2Header struct {
	Magic                 [12]byte
	Format, TypeSize      uint32
	Width, Height, Depth  uint32
	Layers, Faces, Levels uint32
	Compression           compressor
	Descriptor, Pairs     struct{ Offset, Length uint32 }
	_                     [2]uint64 // data for Basis
}

type ktx2Level struct{ Offset, Length, _ uint64 }

// vulkanLayouts are by VkFormat.
var vulkanLayouts = map[uint32]layout{
	2: masked(2, 0xf000, 0x0f00, 0x00f0, 0x000f), 3: masked(2, 0x00f0, 0x0f00, 0xf000, 0x000f),
	4: rgb565, 5: masked(2, 0x001f, 0x07e0, 0xf800, 0), 6: masked(2, 0xf800, 0x07c0, 0x003e, 1), 8: argb1555,
	9: r8, 15: r8, 16: rg8, 22: rg8, 23: rgb8, 29: rgb8, 30: bgr8, 36: bgr8, 37: rgba8, 43: rgba8, 44: bgra8, 50: bgra8,
	64: rgb10a2, 70: r16, 77: rg16, 84: masked(6, 0xffff, 0xffff<<16, 0xffff<<32, 0), 91: rgba16,
}

func parseKTX2(data []byte) (*file, error) {
	if bytes.HasPrefix(data, []byte("\xabKTX 11")) {
		return nil, unsupported{"KTX version 1", "convert it with ktx2ktx2, or export it as KTX2"}
	}
	var h ktx2Header
	index, err := decode(data, &h)
	switch {
	case err != nil:
		return nil, err
	case string(h.Magic[:]) != ktx2Magic:
		return nil, errors.New("the KTX2 identifier is damaged, as by a transfer in text mode")
	case h.Format == 0 || h.Compression == basisLZ:
		return nil, unsupported{"a Basis Universal texture (ETC1S or UASTC)", `run "ktx transcode", or ` + exportFormat}
	case h.Compression > deflate:
		return nil, unsupported{fmt.Sprint("KTX2 with supercompression scheme ", h.Compression), "export it with zstd or with none"}
	case h.Depth > 1 || h.Layers > 1 || h.Faces > 1:
		return nil, unsupported{"a cube map, an array or a volume", exportFlat}
	}
	f := &file{compression: h.Compression, wantsMipmaps: h.Levels == 0}
	var known bool
	f.encoding, known = lookUp(h.Format, func(s pixel.Spec) [2]uint32 { return s.Vulkan }, vulkanLayouts)
	if !known {
		return nil, unsupported{fmt.Sprint("a texture in VkFormat ", h.Format), exportFormat}
	}
	levels, err := f.setSize(h.Width, max(h.Height, 1), h.Levels) // a 1D texture has no height
	if err != nil {
		return nil, err
	}
	for range levels {
		var level ktx2Level
		if index, err = decode(index, &level); err != nil {
			return nil, err
		}
		stored, err := section(data, level.Offset, level.Length)
		if err != nil {
			return nil, err
		}
		f.levels = append(f.levels, stored)
	}

	descriptor, err := section(data, uint64(h.Descriptor.Offset), uint64(h.Descriptor.Length))
	if err != nil {
		return nil, err
	}
	const flagsAt, premultipliedFlag = 15, 1
	f.premultiplied = len(descriptor) > flagsAt && descriptor[flagsAt]&premultipliedFlag != 0
	pairs, err := section(data, uint64(h.Pairs.Offset), uint64(h.Pairs.Length))
	if err != nil {
		return nil, err
	}
	orientation := valueOf(pairs, "KTXorientation")
	f.flipX, f.flipY = strings.HasPrefix(orientation, "l"), len(orientation) > 1 && orientation[1] == 'u'
	return f, f.swizzle(valueOf(pairs, "KTXswizzle"), h.Format)
}

func section(data []byte, offset, length uint64) ([]byte, error) {
	if offset > uint64(len(data)) || length > uint64(len(data))-offset {
		return nil, errCut
	}
	return data[offset:][:length], nil
}

// valueOf returns the text for a key, or "". Each pair is its length, the key, a zero and the value,
// padded to four bytes.
func valueOf(pairs []byte, key string) string {
	for len(pairs) >= 4 {
		pair, err := section(pairs, 4, uint64(le.Uint32(pairs)))
		if err != nil {
			break
		}
		if value, ok := bytes.CutPrefix(pair, []byte(key+"\x00")); ok {
			return string(bytes.TrimRight(value, "\x00"))
		}
		pairs = pairs[min(4+(len(pair)+3)&^3, len(pairs)):]
	}
	return ""
}

// swizzle applies a rule such as "rrr1", which says where each channel of the picture comes from.
func (f *file) swizzle(rule string, vkFormat uint32) error {
	if rule == "" || rule == "rgba" {
		return nil
	}
	if len(rule) != 4 || strings.Trim(rule, "rgba01") != "" {
		return fmt.Errorf("KTXswizzle is %.20q, and not four of r, g, b, a, 0 and 1", rule)
	}
	from, convertible := vulkanLayouts[vkFormat]
	if !convertible {
		if rule == "rgb1" { // what tools write for a picture with no alpha, whose blocks are then opaque
			return nil
		}
		return unsupported{fmt.Sprintf("%v with its channels rearranged as %s", f.format, rule), "export it with no swizzle"}
	}
	to := layout{bytes: from.bytes}
	for channel := range to.masks {
		i := strings.IndexByte("rgba", rule[channel])
		switch {
		case i >= 0:
			to.masks[channel], to.fill[channel] = from.masks[i], from.fill[i]
		case rule[channel] == '1':
			to.fill[channel] = 255
		}
	}
	f.encoding = encoding{layout: &to}
	return nil
}

// compressor is one of KTX2's supercompression schemes.
type compressor uint32

const (
	uncompressed compressor = iota
	basisLZ
	zstandard
	deflate
)

// maxWindow is the most history that zstd's own encoder keeps, at its highest level.
const maxWindow = 1 << 27

// expand returns the bytes of a level, which must be size of them. It takes memory as they come, so a
// size that is only claimed costs nothing.
func (c compressor) expand(level []byte, size int) ([]byte, error) {
	if c != uncompressed {
		r, err := c.open(level)
		if err != nil {
			return nil, err
		}
		defer r.Close()
		if level, err = io.ReadAll(io.LimitReader(r, int64(size)+1)); err != nil {
			return nil, err
		}
	}
	if len(level) != size {
		return nil, fmt.Errorf("it does not have the %d bytes that its size and format take", size)
	}
	return level, nil
}

func (c compressor) open(level []byte) (io.ReadCloser, error) {
	if c == deflate {
		return zlib.NewReader(bytes.NewReader(level))
	}
	r, err := zstd.NewReader(bytes.NewReader(level), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return nil, err
	}
	return r.IOReadCloser(), nil
}
