package compressed

import (
	"math/bits"

	"github.com/warren2d/warren/texture/pixel"
)

// layout is uncompressed pixels that are little-endian integers of up to 8 bytes.
type layout struct {
	bytes int
	masks [4]uint64 // the bits of red, green, blue and alpha
	fill  [4]uint8  // for a channel that has none
}

// masked returns the layout in which a missing colour is 0, and a missing alpha opaque.
func masked(bytes int, r, g, b, a uint64) layout {
	return layout{bytes, [4]uint64{r, g, b, a}, [4]uint8{3: 255}}
}

var (
	r8       = masked(1, 0xff, 0, 0, 0)
	rg8      = masked(2, 0xff, 0xff00, 0, 0)
	rgb8     = masked(3, 0xff, 0xff00, 0xff0000, 0)
	bgr8     = masked(3, 0xff0000, 0xff00, 0xff, 0)
	rgba8    = masked(4, 0xff, 0xff00, 0xff0000, 0xff000000)
	bgra8    = masked(4, 0xff0000, 0xff00, 0xff, 0xff000000)
	bgrx8    = masked(4, 0xff0000, 0xff00, 0xff, 0)
	r16      = masked(2, 0xffff, 0, 0, 0)
	rg16     = masked(4, 0xffff, 0xffff<<16, 0, 0)
	rgba16   = masked(8, 0xffff, 0xffff<<16, 0xffff<<32, 0xffff<<48)
	rgb565   = masked(2, 0xf800, 0x07e0, 0x001f, 0)
	argb1555 = masked(2, 0x7c00, 0x03e0, 0x001f, 0x8000)
	rgb10a2  = masked(4, 0x3ff, 0x3ff<<10, 0x3ff<<20, 3<<30)
)

// convert turns the file's levels into upright RGBA8.
func (f *file) convert() {
	from := rgba8
	if f.layout != nil {
		from = *f.layout
	}
	for level, stored := range f.levels {
		out := pixel.NewImage(pixel.RGBA8, pixel.LevelSize(f.size, level))
		for y := range out.Size.Y {
			for x := range out.Size.X {
				at := 4 * (flip(y, out.Size.Y, f.flipY)*out.Size.X + flip(x, out.Size.X, f.flipX))
				from.read(out.Pix[at:], stored)
				stored = stored[from.bytes:]
			}
		}
		f.levels[level] = out.Pix
	}
	f.layout, f.flipX, f.flipY = nil, false, false
}

func flip(i, length int, flipped bool) int {
	if flipped {
		return length - 1 - i
	}
	return i
}

// read converts one pixel.
func (l *layout) read(rgba, stored []byte) {
	var word [8]byte
	copy(word[:], stored[:l.bytes])
	value := le.Uint64(word[:])
	for channel, mask := range l.masks {
		if mask == 0 {
			rgba[channel] = l.fill[channel]
			continue
		}
		shift := bits.TrailingZeros64(mask)
		most, part := mask>>shift, value&mask>>shift
		if most != 255 {
			part = (part*255 + most/2) / most
		}
		rgba[channel] = uint8(part)
	}
}
