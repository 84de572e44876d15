// Package jpeg lets an assets.Loader read JPEG images. Import it for that effect:
//
//	import _ "github.com/warren2d/warren/assets/jpeg"
//
// A picture is turned upright as its EXIF orientation says. Colour profiles are ignored.
package jpeg

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/draw"
	_ "image/jpeg" // picture.Still reads whatever package image knows
	"time"

	"github.com/warren2d/warren/assets/internal/picture"
)

func init() { picture.Codecs["jpeg"] = picture.Codec{Header: header, Decode: decode} }

// orientation is EXIF's, from 1 for upright to 8.
type orientation int

const upright orientation = 1

// turn converts a size as stored to the size as shown, or back.
func (o orientation) turn(size image.Point) image.Point {
	if o >= 5 {
		return image.Pt(size.Y, size.X)
	}
	return size
}

func header(data []byte) (picture.Header, error) {
	o, err := readSegments(data)
	if err != nil {
		return picture.Header{}, err
	}
	h, err := picture.Still.Header(data)
	h.Size = o.turn(h.Size)
	return h, err
}

func decode(data []byte, h picture.Header, yield func(image.Image, time.Duration) bool) error {
	o, _ := readSegments(data) // header has passed
	h.Size = o.turn(h.Size)
	return picture.Still.Decode(data, h, func(img image.Image, d time.Duration) bool {
		return yield(o.apply(img), d)
	})
}

// readSegments returns the orientation, or an error for a kind of JPEG that package jpeg refuses
// without saying why. It leaves broken segments to that package.
func readSegments(data []byte) (orientation, error) {
	const app1, startOfScan = 0xe1, 0xda
	o := upright
	for len(data) >= 4 && data[0] == 0xff && data[1] != startOfScan {
		marker := data[1]
		switch marker {
		case 0xff: // padding
			data = data[1:]
			continue
		case 0xd8: // the start of the image, which has no length
			data = data[2:]
			continue
		case 0xc3, 0xc5, 0xc6, 0xc7:
			return o, unsupported("lossless or hierarchical")
		case 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf:
			return o, unsupported("arithmetic")
		}
		end := min(2+max(int(binary.BigEndian.Uint16(data[2:])), 2), len(data))
		tiff, isEXIF := bytes.CutPrefix(data[4:end], []byte("Exif\x00\x00"))
		if marker == app1 && isEXIF && o == upright {
			o = readOrientation(tiff)
		}
		data = data[end:]
	}
	return o, nil
}

func unsupported(coding string) error {
	return fmt.Errorf("the JPEG has %s coding, which Go does not decode; save it as baseline or progressive", coding)
}

// readOrientation looks in the first directory of EXIF data. Broken data means upright, as in browsers.
func readOrientation(tiff []byte) orientation {
	const orientationTag, entrySize = 0x112, 12
	if len(tiff) < 8 {
		return upright
	}
	var order binary.ByteOrder = binary.BigEndian
	if tiff[0] == 'I' {
		order = binary.LittleEndian
	}
	start := int64(order.Uint32(tiff[4:]))
	if start+2 > int64(len(tiff)) {
		return upright
	}
	entries := tiff[start+2:]
	for range min(int(order.Uint16(tiff[start:])), len(entries)/entrySize) {
		value := orientation(order.Uint16(entries[8:]))
		if order.Uint16(entries) == orientationTag && value >= 1 && value <= 8 {
			return value
		}
		entries = entries[entrySize:]
	}
	return upright
}

// apply returns the picture upright.
func (o orientation) apply(stored image.Image) image.Image {
	if o == upright {
		return stored
	}
	size := stored.Bounds().Size()
	shown := image.NewRGBA(image.Rectangle{Max: o.turn(size)})
	mirrorX := o == 2 || o == 3 || o == 6 || o == 7
	mirrorY := o == 3 || o == 4 || o == 7 || o == 8
	row := image.NewRGBA(image.Rect(0, 0, size.X, 1))
	for y := range size.Y {
		draw.Draw(row, row.Rect, stored, image.Pt(0, y), draw.Src)
		for x := range size.X {
			to := o.turn(image.Pt(x, y))
			if mirrorX {
				to.X = shown.Rect.Max.X - 1 - to.X
			}
			if mirrorY {
				to.Y = shown.Rect.Max.Y - 1 - to.Y
			}
			shown.SetRGBA(to.X, to.Y, row.RGBAAt(x, 0))
		}
	}
	return shown
}
