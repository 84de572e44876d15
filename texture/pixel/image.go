package pixel

import (
	"image"
	"math/bits"
)

// Image is a picture in some format: rows of blocks from the top, with nothing between them.
type Image struct {
	Format Format
	Size   image.Point // in pixels; the last blocks may reach past it
	Pix    []byte
}

// NewImage returns a picture whose bytes are zero.
func NewImage(f Format, size image.Point) Image {
	return Image{f, size, make([]byte, f.Bytes(size))}
}

// Stride returns the bytes in a row of blocks.
func (m Image) Stride() int { return m.Format.Bytes(image.Pt(m.Size.X, 1)) }

// Offset returns where in Pix the block of a pixel starts.
func (m Image) Offset(at image.Point) int {
	s := &specs[m.Format]
	return at.Y/s.Block.Y*m.Stride() + at.X/s.Block.X*s.Bytes
}

// Levels returns the length of a whole chain of mipmaps, from a size down to one pixel.
func Levels(size image.Point) int { return bits.Len(uint(max(size.X, size.Y))) }

// LevelSize returns the size of a mip level, given that of level 0.
func LevelSize(size image.Point, level int) image.Point {
	return image.Pt(max(size.X>>level, 1), max(size.Y>>level, 1))
}
