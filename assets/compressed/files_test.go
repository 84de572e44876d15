package compressed_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"image"
	"image/color"

	"github.com/klauspost/compress/zstd"

	"github.com/warren2d/warren/texture/pixel"
)

func words(data []byte, values ...int) []byte {
	for _, v := range values {
		data = binary.LittleEndian.AppendUint32(data, uint32(v))
	}
	return data
}

// ktx2 describes a file to write.
type ktx2 struct {
	format, width, height int
	levels                [][]byte
	scheme, faces         int
	premultiplied         bool
	pairs                 []string // each a key, a zero and a value
}

func (k ktx2) String() string {
	var pairs []byte
	for _, pair := range k.pairs {
		pairs = append(words(pairs, len(pair)+1), pair...)
		pairs = append(pairs, make([]byte, 4-len(pair)%4)...)
	}
	descriptor := words(nil, 28, 0, 2|24<<16, 1, 0, 0, 0)
	if k.premultiplied {
		descriptor[15] = 1
	}
	at := 80 + 24*len(k.levels)
	data := words([]byte("\xabKTX 20\xbb\r\n\x1a\n"), k.format, 1, k.width, k.height, 0, 0, max(k.faces, 1), len(k.levels), k.scheme,
		at, len(descriptor), at+len(descriptor), len(pairs), 0, 0, 0, 0)
	rest := append(descriptor, pairs...)
	index := make([][]byte, len(k.levels))
	for level := len(k.levels) - 1; level >= 0; level-- { // the smallest comes first
		stored := k.compress(k.levels[level])
		index[level] = words(nil, at+len(rest), 0, len(stored), 0, len(k.levels[level]), 0)
		rest = append(rest, stored...)
	}
	return string(data) + string(bytes.Join(index, nil)) + string(rest)
}

func (k ktx2) compress(level []byte) []byte {
	switch k.scheme {
	case 2:
		return zstd.EncodeTo(nil, level)
	case 3:
		var out bytes.Buffer
		w := zlib.NewWriter(&out)
		_, _ = w.Write(level) // a buffer cannot fail
		_ = w.Close()
		return out.Bytes()
	}
	return level
}

// dds describes a file to write.
type dds struct {
	width, height          int
	levels                 [][]byte
	fourCC                 string
	flags, bits            int // with no fourCC
	masks                  [4]int
	dxgi, alphaMode, shape int
}

func (d dds) String() string {
	data := append(words([]byte("DDS "), 124, 0x1007, d.height, d.width, 0, 0, len(d.levels)), make([]byte, 44)...)
	if d.dxgi != 0 {
		d.fourCC = "DX10"
	}
	if d.fourCC != "" {
		data = append(words(data, 32, 4), d.fourCC...)
	} else {
		data = words(data, 32, d.flags, 0)
	}
	data = words(words(words(data, d.bits), d.masks[:]...), 0x1000, d.shape, 0, 0, 0)
	if d.dxgi != 0 {
		data = words(data, d.dxgi, 3, 0, 1, d.alphaMode)
	}
	return string(data) + string(bytes.Join(d.levels, nil))
}

// block returns a block of one colour, whose red, green and blue are each 0 or 255. Formats get
// within 2 of it.
func block(format pixel.Format, c color.NRGBA) []byte {
	rgb565 := uint16(c.R>>3)<<11 | uint16(c.G>>2)<<5 | uint16(c.B>>3)
	bc1 := words(nil, int(rgb565), 0)
	alpha := []byte{c.A, 0, 0, 0, 0, 0, 0, 0}
	switch format {
	case pixel.RGBA8:
		return []byte{c.R, c.G, c.B, c.A}
	case pixel.BC1:
		return bc1
	case pixel.BC3:
		return append(alpha, bc1...)
	case pixel.BC7: // mode 6, with every pixel at the first end
		ends := uint64(1)<<6 | uint64(c.R>>1)<<7 | uint64(c.G>>1)<<21 | uint64(c.B>>1)<<35 | uint64(c.A>>1)<<49 | uint64(c.A&1)<<63
		return words(binary.LittleEndian.AppendUint64(nil, ends), 0, 0)
	case pixel.ETC2RGBA:
		return append(alpha, c.R&0xf8, c.G&0xf8, c.B&0xf8, 2, 0, 0, 0, 0)
	}
	return append([]byte("\xfc\xfd\xff\xff\xff\xff\xff\xff"), c.R, c.R, c.G, c.G, c.B, c.B, c.A, c.A) // ASTC
}

// blocks returns a level whose blocks take their colours from their top left pixels.
func blocks(format pixel.Format, size image.Point, at func(x, y int) color.NRGBA) (level []byte) {
	step := format.Spec().Block
	for y := 0; y < size.Y; y += step.Y {
		for x := 0; x < size.X; x += step.X {
			level = append(level, block(format, at(x, y))...)
		}
	}
	return level
}

func solid(format pixel.Format, width, height int, c color.NRGBA) [][]byte {
	return [][]byte{blocks(format, image.Pt(width, height), func(int, int) color.NRGBA { return c })}
}

// solidKTX2 returns a file of one colour.
func solidKTX2(format pixel.Format, side int, c color.NRGBA) string {
	return ktx2{format: int(format.Spec().Vulkan[0]), width: side, height: side, levels: solid(format, side, side, c)}.String()
}

var (
	red   = color.NRGBA{255, 0, 0, 255}
	green = color.NRGBA{0, 255, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
)
