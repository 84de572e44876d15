// Package webp lets an assets.Loader read WebP images, lossy, lossless and animated, with Texture
// for the first frame and Animation for all of them. Import it for that effect:
//
//	import _ "github.com/warren2d/warren/assets/webp"
package webp

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	"time"

	"golang.org/x/image/webp"

	"github.com/warren2d/warren/assets/internal/picture"
)

func init() { picture.Codecs["webp"] = picture.Codec{Header: header, Decode: decode} }

const (
	fileHeaderSize  = 12
	chunkHeaderSize = 8
	frameHeaderSize = 16
)

// eachChunk visits the top-level chunks of a file while visit returns true.
func eachChunk(data []byte, visit func(id string, body []byte) bool) error {
	end := min(int64(len(data)), chunkHeaderSize+int64(binary.LittleEndian.Uint32(data[4:])))
	for at := int64(fileHeaderSize); at+chunkHeaderSize <= end; {
		size := int64(binary.LittleEndian.Uint32(data[at+4:]))
		id, body := string(data[at:at+4]), data[at+chunkHeaderSize:end]
		if size > int64(len(body)) || id == "ANMF" && size < frameHeaderSize {
			return fmt.Errorf("at byte %d: the %q chunk is cut short", at, id)
		}
		if !visit(id, body[:size]) {
			break
		}
		at += chunkHeaderSize + size + size&1
	}
	return nil
}

func header(data []byte) (picture.Header, error) {
	h, err := picture.Still.Header(data)
	if err != nil {
		return h, err
	}
	frames := 0
	err = eachChunk(data, func(id string, body []byte) bool {
		if id == "ANIM" && len(body) >= 6 {
			h.Repeat = int(binary.LittleEndian.Uint16(body[4:]))
		} else if id == "ANMF" {
			frames++
		}
		return true
	})
	h.Frames = max(frames, 1)
	return h, err
}

func decode(data []byte, h picture.Header, yield func(image.Image, time.Duration) bool) (err error) {
	const disposeAfter, noBlending = 1, 2
	var canvas *image.NRGBA
	count := 0
	// header has been through the chunks already, so they cannot fail here.
	_ = eachChunk(data, func(id string, frame []byte) bool {
		if id != "ANMF" {
			return true
		}
		count++
		if canvas == nil {
			canvas = image.NewNRGBA(image.Rectangle{Max: h.Size})
		}
		area := image.Rect(0, 0, uint24(frame[6:])+1, uint24(frame[9:])+1).Add(image.Pt(2*uint24(frame), 2*uint24(frame[3:])))
		if !area.In(canvas.Rect) {
			err = fmt.Errorf("frame %d lies outside the image", count)
			return false
		}
		var img image.Image
		img, err = decodeStill(standalone(frame))
		if err != nil {
			err = fmt.Errorf("frame %d: %w", count, err)
			return false
		}
		op := draw.Over
		if frame[15]&noBlending != 0 {
			op = draw.Src
		}
		draw.Draw(canvas, area, img, image.Point{}, op)
		more := yield(canvas, picture.Delay(time.Duration(uint24(frame[12:]))*time.Millisecond))
		if frame[15]&disposeAfter != 0 {
			draw.Draw(canvas, area, image.Transparent, image.Point{}, draw.Src)
		}
		return more
	})
	if count == 0 {
		var img image.Image
		img, err = decodeStill(data)
		if err == nil {
			yield(img, 0)
		}
	}
	return err
}

func uint24(b []byte) int { return int(b[0]) | int(b[1])<<8 | int(b[2])<<16 }

// standalone wraps a frame of an animation as a file of its own, as package webp reads no others.
func standalone(frame []byte) []byte {
	const hasAlpha, flagsAt = 0x10, 20
	file := []byte("RIFF....WEBPVP8X\x0a\x00\x00\x00\x00\x00\x00\x00")
	if bytes.HasPrefix(frame[frameHeaderSize:], []byte("ALPH")) {
		file[flagsAt] = hasAlpha
	}
	file = append(append(file, frame[6:12]...), frame[frameHeaderSize:]...)
	binary.LittleEndian.PutUint32(file[4:], uint32(len(file)-chunkHeaderSize))
	return file
}

func decodeStill(data []byte) (image.Image, error) {
	img, err := webp.Decode(bytes.NewReader(data))
	switch img := img.(type) {
	case *image.YCbCr:
		return fromVideoRange(img, nil, 0), err
	case *image.NYCbCrA:
		return fromVideoRange(&img.YCbCr, img.A, img.AStride), err
	}
	return img, err
}

// fromVideoRange converts a lossy picture by BT.601, with black at 16 and white at 235. Package
// image would take it for JPEG's full range, and wash it out.
func fromVideoRange(src *image.YCbCr, alpha []uint8, alphaStride int) *image.NRGBA {
	dst := image.NewNRGBA(src.Rect)
	level := func(v int32) uint8 { return uint8(min(max((v+1<<15)>>16, 0), 255)) }
	for y := range src.Rect.Dy() {
		for x := range src.Rect.Dx() {
			c := src.YCbCrAt(x, y)
			luma, blue, red := 76309*(int32(c.Y)-16), int32(c.Cb)-128, int32(c.Cr)-128
			p := dst.Pix[dst.PixOffset(x, y):]
			p[0], p[1], p[2], p[3] = level(luma+104597*red), level(luma-25675*blue-53279*red), level(luma+132201*blue), 255
			if alpha != nil {
				p[3] = alpha[y*alphaStride+x]
			}
		}
	}
	return dst
}
