// Package picture decodes image files, still and animated, within limits.
package picture

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	_ "image/png" // the one format that every game has
	"time"

	"github.com/warren2d/warren/texture"
)

// The limits on one file. MaxPixels is over all of its frames.
const (
	MaxPixels = 1 << 27
	MaxFrames = 1 << 14
)

// Header is what can be known of a file without decoding its pixels.
type Header struct {
	Size   image.Point
	Frames int
	Repeat int // how often an animation plays; 0 is for ever
}

// Codec reads a format that may be animated.
type Codec struct {
	Header func(data []byte) (Header, error)
	// Decode yields each whole picture in turn. The image is valid only during the call.
	Decode func(data []byte, h Header, yield func(image.Image, time.Duration) bool) error
	// Texture is set instead of Decode for a format that goes to the GPU as it is. Header has
	// passed the limits by then. The texture may keep data.
	Texture func(data []byte, options *texture.Options) (*texture.Texture, error)
}

// Codecs holds the codecs by the name that Sniff gives. Only init functions write to it.
var Codecs = map[string]Codec{}

// Sniff names the format of data, which is also the name of the package that reads it, or
// returns "".
func Sniff(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\x89PNG")):
		return "png"
	case bytes.HasPrefix(data, []byte("\xff\xd8\xff")):
		return "jpeg"
	case bytes.HasPrefix(data, []byte("GIF8")):
		return "gif"
	case len(data) >= 12 && string(data[:4]) == "RIFF" && string(data[8:12]) == "WEBP":
		return "webp"
	case bytes.HasPrefix(data, []byte("\xabKTX ")), bytes.HasPrefix(data, []byte("DDS ")):
		return "compressed"
	}
	return ""
}

// MissingImport is the error for a format whose package is not linked.
func MissingImport(pkg string) error {
	return fmt.Errorf(`this kind of file needs: import _ "github.com/warren2d/warren/assets/%s"`, pkg)
}

// Still reads any format that package image knows, as one frame.
var Still = Codec{
	Header: func(data []byte) (Header, error) {
		config, _, err := image.DecodeConfig(bytes.NewReader(data))
		if errors.Is(err, image.ErrFormat) {
			err = errors.New("not a PNG, JPEG, WebP or GIF image")
			if format := Sniff(data); format != "" && format != "png" {
				err = MissingImport(format)
			}
		}
		return Header{Size: image.Pt(config.Width, config.Height), Frames: 1}, err
	},
	Decode: func(data []byte, h Header, yield func(image.Image, time.Duration) bool) error {
		r := bytes.NewReader(data)
		img, _, err := image.Decode(r)
		if err != nil {
			return fmt.Errorf("by byte %d: %w", len(data)-r.Len(), err)
		}
		if whole := (image.Rectangle{Max: h.Size}); img.Bounds() != whole {
			canvas := image.NewNRGBA(whole)
			draw.Draw(canvas, whole, img, image.Point{}, draw.Src)
			img = canvas
		}
		yield(img, 0)
		return nil
	},
}

func codecOf(data []byte) Codec {
	if c, ok := Codecs[Sniff(data)]; ok {
		return c
	}
	return Still
}

// ReadHeader returns the header of a file, or an error if the file is past a limit.
func ReadHeader(data []byte) (Header, error) {
	h, err := codecOf(data).Header(data)
	switch {
	case err != nil:
		return h, err
	case h.Size.X <= 0 || h.Size.Y <= 0 || h.Frames == 0:
		return h, errors.New("the image is empty")
	case max(h.Size.X, h.Size.Y) > texture.MaxSize:
		return h, fmt.Errorf("%dx%d is over the limit of %d pixels a side", h.Size.X, h.Size.Y, texture.MaxSize)
	case h.Frames > MaxFrames:
		return h, fmt.Errorf("%d frames are over the limit of %d", h.Frames, MaxFrames)
	case h.Size.X*h.Size.Y > MaxPixels/h.Frames:
		return h, fmt.Errorf("%d frame(s) of %dx%d are over the limit of %d pixels", h.Frames, h.Size.X, h.Size.Y, MaxPixels)
	}
	return h, nil
}

// Textures checks the limits, and then yields each frame, of which there is at least one.
func Textures(data []byte, options *texture.Options, yield func(*texture.Texture, time.Duration) bool) (Header, error) {
	h, err := ReadHeader(data)
	if err != nil {
		return h, err
	}
	codec := codecOf(data)
	if codec.Texture != nil {
		t, err := codec.Texture(data, options)
		if err == nil {
			yield(t, 0)
		}
		return h, err
	}
	var refused error
	err = codec.Decode(data, h, func(img image.Image, d time.Duration) bool {
		var t *texture.Texture
		t, refused = texture.New(img, options)
		return refused == nil && yield(t, d)
	})
	return h, cmp.Or(err, refused)
}

// Delay returns how long browsers show a frame that asks for d.
func Delay(d time.Duration) time.Duration {
	if d <= 10*time.Millisecond {
		return 100 * time.Millisecond
	}
	return d
}
