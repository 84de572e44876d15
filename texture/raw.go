package texture

import (
	"fmt"
	"image"

	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture/pixel"
)

// NewRaw copies pixels that are already in a format of the GPU's into a new source, and returns a
// texture of them. Each level is rows of blocks from the top; those after the first are mipmaps,
// each half the size of the one before. options may be nil.
//
// Only RGBA8 is ever converted. For other formats, Premultiply becomes Straight, and Mipmaps says
// whether there are several levels. If the size is not whole blocks, the source is padded, and the
// texture is a frame of it.
func NewRaw(format pixel.Format, size image.Point, levels [][]byte, options *Options) (*Texture, error) {
	s, err := newSource(size, options)
	if err != nil {
		return nil, err
	}
	o := &s.options
	if err := checkLevels(format, size, levels); err != nil {
		return nil, fmt.Errorf("texture: %s %w", o.describe(size), err)
	}
	padded := format.Pad(size)
	if padded != size && o.Wrap != Clamp {
		block := format.Spec().Block
		return nil, fmt.Errorf("texture: %s can wrap only if it is whole blocks of %dx%d", o.describe(size), block.X, block.Y)
	}
	images := make([]pixel.Image, len(levels))
	for level, pix := range levels {
		given := pixel.Image{Format: format, Size: pixel.LevelSize(size, level), Pix: pix}
		if format == pixel.RGBA8 {
			images[level] = converted((*image.NRGBA)(texstate.RGBA(given)), given.Size, o.Alpha)
		} else {
			images[level] = extended(given, pixel.LevelSize(padded, level))
		}
	}
	o.Mipmaps = len(levels) > 1 || o.Mipmaps && format == pixel.RGBA8
	if format != pixel.RGBA8 && format.Spec().Translucent && o.Alpha == Premultiply {
		o.Alpha = Straight
	}
	texstate.Of(s).Init(padded, images...)
	return s.cut(Frame{Rect: s.logical(size)}), nil
}

func checkLevels(format pixel.Format, size image.Point, levels [][]byte) error {
	if !format.Known() {
		return fmt.Errorf("has the unknown format %d", format)
	}
	if len(levels) == 0 || len(levels) > pixel.Levels(size) {
		return fmt.Errorf("has %d levels, not 1 to %d", len(levels), pixel.Levels(size))
	}
	for level, pix := range levels {
		want := format.Bytes(pixel.LevelSize(size, level))
		if len(pix) != want {
			return fmt.Errorf("has %d bytes in level %d, where %v takes %d", len(pix), level, format, want)
		}
	}
	return nil
}

// extended copies a picture into one that may be larger, and fills the rest with its last blocks.
func extended(from pixel.Image, size image.Point) pixel.Image {
	to := pixel.NewImage(from.Format, size)
	blockBytes, lastRow := from.Format.Spec().Bytes, from.Format.Blocks(from.Size).Y-1
	for y := range to.Format.Blocks(size).Y {
		row := to.Pix[y*to.Stride():][:to.Stride()]
		filled := copy(row, from.Pix[min(y, lastRow)*from.Stride():][:from.Stride()])
		for ; filled < len(row); filled += blockBytes {
			copy(row[filled:], row[filled-blockBytes:filled])
		}
	}
	return to
}
