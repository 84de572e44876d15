// Package gif lets an assets.Loader read GIF images, with Texture for the first frame and
// Animation for all of them. Import it for that effect:
//
//	import _ "github.com/warren2d/warren/assets/gif"
package gif

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/gif"
	"time"

	"github.com/warren2d/warren/assets/internal/picture"
)

func init() { picture.Codecs["gif"] = picture.Codec{Header: header, Decode: decode} }

// header counts the frames by skipping from block to block. Package gif can only decode them all,
// and a small file can hold more than fit in memory.
func header(data []byte) (picture.Header, error) {
	const (
		extension, frame, trailer = 0x21, 0x2c, 0x3b
		screenSize, frameSize     = 13, 10
	)
	config, err := gif.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return picture.Header{}, err
	}
	h := picture.Header{Size: image.Pt(config.Width, config.Height), Repeat: 1}
	for at := screenSize + paletteSize(data[10]); at < len(data) && data[at] != trailer; at++ {
		block := data[at:]
		switch {
		case block[0] == extension:
			count, ok := bytes.CutPrefix(block, []byte("\x21\xff\x0bNETSCAPE2.0\x03\x01"))
			if ok && len(count) >= 2 {
				h.Repeat = int(count[0]) | int(count[1])<<8
				if h.Repeat > 0 {
					h.Repeat++ // the file counts the plays after the first
				}
			}
			at += 2
		case block[0] == frame && len(block) >= frameSize:
			h.Frames++
			at += frameSize + paletteSize(block[frameSize-1]) + 1
		default:
			return h, fmt.Errorf("at byte %d: broken GIF block", at)
		}
		for at < len(data) && data[at] != 0 {
			at += 1 + int(data[at])
		}
	}
	return h, nil
}

func paletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}

func decode(data []byte, h picture.Header, yield func(image.Image, time.Duration) bool) error {
	r := bytes.NewReader(data)
	all, err := gif.DecodeAll(r)
	if err != nil {
		return fmt.Errorf("by byte %d: %w", len(data)-r.Len(), err)
	}
	canvas := image.NewRGBA(image.Rectangle{Max: h.Size})
	var before []uint8
	for i, frame := range all.Image {
		if all.Disposal[i] == gif.DisposalPrevious {
			before = append(before[:0], canvas.Pix...)
		}
		draw.Draw(canvas, frame.Rect, frame, frame.Rect.Min, draw.Over)
		if !yield(canvas, picture.Delay(time.Duration(all.Delay[i])*10*time.Millisecond)) {
			break
		}
		switch all.Disposal[i] {
		case gif.DisposalBackground: // browsers clear, whatever the background colour
			draw.Draw(canvas, frame.Rect, image.Transparent, image.Point{}, draw.Src)
		case gif.DisposalPrevious:
			copy(canvas.Pix, before)
		}
	}
	return nil
}
