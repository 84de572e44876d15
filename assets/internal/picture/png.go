package picture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
	"image/draw"
	"image/png"
	"time"
)

// PNG files are split into chunks here, and package png is given only those that make the picture.
// So a fault in any other does no harm, and each frame of an animation can pass as a file of its own.

const (
	pngSignature  = "\x89PNG\r\n\x1a\n"
	chunkOverhead = 12 // length, type and checksum
)

type pngChunk struct {
	offset int
	kind   string
	body   []byte
	whole  []byte
}

func (c pngChunk) number(at int) int { return int(binary.BigEndian.Uint32(c.body[at:]) & (1<<31 - 1)) }

func (c pngChunk) intact() bool {
	end := len(c.whole) - 4
	return crc32.ChecksumIEEE(c.whole[4:end]) == binary.BigEndian.Uint32(c.whole[end:])
}

// bodySizes are the least that the chunks which are read here can hold.
var bodySizes = map[string]int{"IHDR": 13, "acTL": 8, "fcTL": 26, "fdAT": 4, "PLTE": 0, "tRNS": 0, "IDAT": 0}

// eachChunk visits the chunks that make the picture, until visit fails or the file ends, with an
// end chunk or without.
func eachChunk(data []byte, visit func(pngChunk) error) error {
	if !bytes.HasPrefix(data, []byte(pngSignature)) {
		return errors.New("the PNG signature is damaged, as happens to a file that is copied as text")
	}
	for at := len(pngSignature); at+8 <= len(data); {
		c := pngChunk{offset: at, kind: string(data[at+4 : at+8])}
		size := int64(binary.BigEndian.Uint32(data[at:]))
		least, needed := bodySizes[c.kind]
		cutShort := size > int64(len(data)-at-chunkOverhead)
		switch {
		case c.kind == "CgBI":
			return errors.New("this is Apple's variant of PNG, from an iOS app; use the original file")
		case c.kind == "IEND", cutShort && !needed:
			return nil
		case cutShort || size < int64(least):
			return fmt.Errorf("at byte %d: the PNG's %s chunk is cut short", at, c.kind)
		}
		c.whole = data[at : at+chunkOverhead+int(size)]
		c.body = c.whole[8 : 8+size]
		at += len(c.whole)
		if !needed {
			continue
		}
		if err := visit(c); err != nil {
			return err
		}
	}
	return nil
}

func pngHeader(data []byte) (Header, error) {
	var h Header
	animated, hasPixels := false, false
	err := eachChunk(data, func(c pngChunk) error {
		switch {
		case c.offset == len(pngSignature) && c.kind == "IHDR":
			h.Size = image.Pt(c.number(0), c.number(4))
		case c.kind == "IHDR":
			return fmt.Errorf("at byte %d: the PNG's header is out of place", c.offset)
		case c.kind == "acTL" && !hasPixels:
			animated = true
			h.Repeat = c.number(4)
		case c.kind == "fcTL" && animated:
			h.Frames++
		case c.kind == "IDAT":
			hasPixels = true
		}
		return nil
	})
	if err == nil && !hasPixels {
		err = errors.New("the PNG ends before its pixels")
	}
	h.Frames = max(h.Frames, 1)
	return h, err
}

// pngFrame is a part of the canvas, and what to do with it.
type pngFrame struct {
	area     image.Rectangle
	duration time.Duration
	dispose  byte
	over     bool
	pixels   [][]byte // the pieces of its zlib stream
}

// pngFile is the chunks of a file, sorted by their use.
type pngFile struct {
	header []byte // the body of IHDR
	colors []byte // PLTE and tRNS, whole
	still  pngFrame
	frames []*pngFrame

	animated bool
}

func (f *pngFile) add(c pngChunk) error {
	if !c.intact() {
		return fmt.Errorf("at byte %d: the PNG's %s chunk has a bad checksum", c.offset, c.kind)
	}
	last := &f.still
	if len(f.frames) > 0 {
		last = f.frames[len(f.frames)-1]
	}
	switch c.kind {
	case "IHDR":
		f.header = c.body
	case "PLTE", "tRNS":
		f.colors = append(f.colors, c.whole...)
	case "acTL":
		f.animated = f.animated || f.still.pixels == nil
	case "fcTL":
		if f.animated {
			f.frames = append(f.frames, readFrameControl(c))
		}
	case "IDAT": // a frame only if its control chunk comes first
		last.pixels = append(last.pixels, c.body)
	case "fdAT":
		if len(f.frames) > 0 {
			last.pixels = append(last.pixels, c.body[4:])
		}
	}
	return nil
}

func readFrameControl(c pngChunk) *pngFrame {
	side := func(at int) int { return min(c.number(at), 1<<20) } // so that sums cannot overflow
	numerator := time.Duration(binary.BigEndian.Uint16(c.body[20:]))
	denominator := time.Duration(binary.BigEndian.Uint16(c.body[22:]))
	return &pngFrame{
		area:     image.Rect(0, 0, side(4), side(8)).Add(image.Pt(side(12), side(16))),
		duration: Delay(numerator * time.Second / cmp.Or(denominator, 100)),
		dispose:  c.body[24],
		over:     c.body[25] == 1,
	}
}

// decode wraps a frame as a file of its own, for package png.
func (f *pngFile) decode(frame *pngFrame) (image.Image, error) {
	size := len(pngSignature) + len(f.header) + len(f.colors) + 3*chunkOverhead
	for _, piece := range frame.pixels {
		size += len(piece)
	}
	dimensions := binary.BigEndian.AppendUint32(nil, uint32(frame.area.Dx()))
	dimensions = binary.BigEndian.AppendUint32(dimensions, uint32(frame.area.Dy()))
	file := append(make([]byte, 0, size), pngSignature...)
	file = appendChunk(file, "IHDR", dimensions, f.header[len(dimensions):])
	file = append(file, f.colors...)
	file = appendChunk(file, "IDAT", frame.pixels...)
	file = appendChunk(file, "IEND")
	return png.Decode(bytes.NewReader(file))
}

func appendChunk(file []byte, kind string, pieces ...[]byte) []byte {
	start := len(file)
	file = append(file, 0, 0, 0, 0)
	file = append(file, kind...)
	for _, piece := range pieces {
		file = append(file, piece...)
	}
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-8))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+4:]))
}

func decodePNG(data []byte, h Header, yield func(image.Image, time.Duration) bool) error {
	f := &pngFile{still: pngFrame{area: image.Rectangle{Max: h.Size}}}
	if err := eachChunk(data, f.add); err != nil {
		return err
	}
	if len(f.frames) > 0 {
		return f.play(yield)
	}
	img, err := f.decode(&f.still)
	if err == nil {
		yield(img, 0)
	}
	return err
}

func (f *pngFile) play(yield func(image.Image, time.Duration) bool) error {
	const clearAfter, restoreAfter = 1, 2
	canvas := image.NewNRGBA(f.still.area)
	var before []uint8
	for i, frame := range f.frames {
		if frame.area.Empty() || !frame.area.In(canvas.Rect) {
			return fmt.Errorf("frame %d lies outside the image", i+1)
		}
		img, err := f.decode(frame)
		if err != nil {
			return fmt.Errorf("frame %d: %w", i+1, err)
		}
		if frame.dispose == restoreAfter {
			before = append(before[:0], canvas.Pix...)
		}
		op := draw.Src
		if frame.over {
			op = draw.Over
		}
		draw.Draw(canvas, frame.area, img, image.Point{}, op)
		if !yield(canvas, frame.duration) {
			break
		}
		switch frame.dispose {
		case clearAfter:
			draw.Draw(canvas, frame.area, image.Transparent, image.Point{}, draw.Src)
		case restoreAfter:
			copy(canvas.Pix, before)
		}
	}
	return nil
}
