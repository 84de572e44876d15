package compressed

import (
	"fmt"
	"strings"

	"github.com/warren2d/warren/texture/pixel"
)

// ddsHeader is the start of a file. The levels follow it, or a ddsExtension and then the levels.
type ddsHeader struct {
	_             [3]uint32 // the magic, the header's length, and flags that writers often get wrong
	Height, Width uint32
	_             [2]uint32
	Levels        uint32
	_             [12]uint32
	PixelFlags    uint32
	FourCC        [4]byte
	Bits          uint32
	R, G, B, A    uint32 // masks
	_             uint32
	Shape         uint32
	_             [3]uint32
}

type ddsExtension struct{ Format, Dimension, Flags, Layers, AlphaMode uint32 }

const (
	// Of PixelFlags.
	ddsAlpha     = 0x1
	ddsAlphaOnly = 0x2
	ddsFourCC    = 0x4
	ddsRGB       = 0x40
	ddsLuminance = 0x20000
	// Of Shape.
	ddsCubeOrVolume = 0x200 | 0x200000
	// Of the extension.
	ddsVolume        = 4
	ddsCube          = 0x4
	ddsPremultiplied = 2
)

// dxgiOfFourCC gives the DXGI_FORMAT for the older names. DXT2 and DXT4 are premultiplied.
var dxgiOfFourCC = map[string]uint32{
	"DXT1": 71, "DXT2": 74, "DXT3": 74, "DXT4": 77, "DXT5": 77, "ATI1": 80, "BC4U": 80, "ATI2": 83, "BC5U": 83, "$\x00\x00\x00": 11,
}

// typedOf gives the format to read in place of a typeless one.
var typedOf = map[uint32]uint32{27: 28, 70: 71, 73: 74, 76: 77, 79: 80, 82: 83, 90: 87, 92: 88, 94: 95, 97: 98}

// dxgiLayouts are by DXGI_FORMAT.
var dxgiLayouts = map[uint32]layout{
	11: rgba16, 24: rgb10a2, 35: rg16, 49: rg8, 56: r16, 61: r8, 65: alphaOnly(1, 0xff), 85: rgb565, 86: argb1555,
	87: bgra8, 91: bgra8, 88: bgrx8, 93: bgrx8, 115: masked(2, 0x0f00, 0x00f0, 0x000f, 0xf000),
}

// alphaOnly is white, so that it can be tinted.
func alphaOnly(bytes int, mask uint64) layout {
	return layout{bytes, [4]uint64{3: mask}, [4]uint8{255, 255, 255, 255}}
}

func parseDDS(data []byte) (*file, error) {
	var h ddsHeader
	data, err := decode(data, &h)
	if err != nil {
		return nil, err
	}
	f := new(file)
	fourCC, flat := string(h.FourCC[:]), h.Shape&ddsCubeOrVolume == 0
	switch {
	case h.PixelFlags&ddsFourCC == 0:
		err = f.setMasks(&h)
	case fourCC == "DX10":
		var e ddsExtension
		if data, err = decode(data, &e); err != nil {
			return nil, err
		}
		flat = flat && e.Dimension != ddsVolume && e.Flags&ddsCube == 0 && e.Layers <= 1
		f.premultiplied = e.AlphaMode&7 == ddsPremultiplied
		err = f.setDXGI(e.Format, fmt.Sprint("DXGI format ", e.Format))
	default:
		f.premultiplied = fourCC == "DXT2" || fourCC == "DXT4"
		err = f.setDXGI(dxgiOfFourCC[fourCC], fmt.Sprintf("the format %q", strings.TrimRight(fourCC, "\x00")))
	}
	if err != nil {
		return nil, err
	}
	if !flat {
		return nil, unsupported{"a cube map, an array or a volume", exportFlat}
	}
	levels, err := f.setSize(h.Width, h.Height, h.Levels)
	if err != nil {
		return nil, err
	}
	for level := range levels {
		length := f.bytes(pixel.LevelSize(f.size, level))
		if length > len(data) {
			return nil, fmt.Errorf("level %d: %w", level, errCut)
		}
		f.levels, data = append(f.levels, data[:length]), data[length:]
	}
	return f, nil
}

func (f *file) setDXGI(code uint32, name string) error {
	if typed, ok := typedOf[code]; ok {
		code = typed
	}
	var known bool
	f.encoding, known = lookUp(code, func(s pixel.Spec) [2]uint32 { return s.DXGI }, dxgiLayouts)
	if !known {
		return unsupported{"a texture in " + name, exportFormat}
	}
	return nil
}

// setMasks reads the older description of uncompressed pixels.
func (f *file) setMasks(h *ddsHeader) error {
	if h.Bits%8 != 0 || h.Bits < 8 || h.Bits > 32 || h.PixelFlags&(ddsRGB|ddsLuminance|ddsAlphaOnly) == 0 {
		return unsupported{fmt.Sprintf("a texture of %d-bit pixels with the flags %#x", h.Bits, h.PixelFlags), exportFormat}
	}
	bytes, r, a := int(h.Bits/8), uint64(h.R), uint64(h.A)
	if h.PixelFlags&(ddsAlpha|ddsAlphaOnly) == 0 {
		a = 0
	}
	l := alphaOnly(bytes, a)
	switch {
	case h.PixelFlags&ddsLuminance != 0:
		l = masked(bytes, r, r, r, a)
	case h.PixelFlags&ddsRGB != 0:
		l = masked(bytes, r, uint64(h.G), uint64(h.B), a)
	}
	f.layout = &l
	return nil
}
