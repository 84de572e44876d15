// Package picture decodes image files, still and animated, within limits.
package picture

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"strings"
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
var Codecs = map[string]Codec{"png": {Header: pngHeader, Decode: decodePNG}}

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
	case len(data) >= 6 && string(data[4:6]) == "\xe0\xa5" && data[3] < ' ': // a size, where text has letters
		return "aseprite"
	}
	return ""
}

// Foreign names an image format that Warren has no decoder for, or returns "".
func Foreign(data []byte) string {
	start := string(data[:min(len(data), 64)])
	for _, f := range [...]struct {
		offset      int
		magic, name string
	}{
		{0, "8BPS", "a Photoshop file"}, {0, "gimp xcf", "a GIMP file"}, {0, "II*\x00", "a TIFF image"}, {0, "MM\x00*", "a TIFF image"},
		{4, "ftypavi", "an AVIF image"}, {4, "ftyphei", "a HEIC image"}, {0, "\xff\x0a", "a JPEG XL image"}, {4, "JXL ", "a JPEG XL image"},
		{0, "qoif", "a QOI image"}, {0, "PVR\x03", "a PVR texture"}, {0, "sB\x13\x00", "a Basis texture"},
	} {
		if strings.HasPrefix(start[min(f.offset, len(start)):], f.magic) {
			return f.name
		}
	}
	switch {
	case strings.HasPrefix(start, "BM") && len(start) > 10 && start[6:10] == "\x00\x00\x00\x00":
		return "a BMP image"
	case bytes.HasSuffix(data, []byte("TRUEVISION-XFILE.\x00")):
		return "a TGA image"
	}
	return ""
}

func unreadable(data []byte) error {
	switch {
	case Sniff(data) != "":
		return MissingImport(Sniff(data))
	case Foreign(data) != "":
		return fmt.Errorf("this is %s, which Warren does not decode; export it as PNG", Foreign(data))
	case bytes.HasPrefix(data, []byte("version https://git-lfs")):
		return errors.New("this is a Git LFS pointer, and not the image; run git lfs pull")
	}
	return errors.New("not a PNG, JPEG, WebP or GIF image")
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
			err = unreadable(data)
		}
		return Header{Size: image.Pt(config.Width, config.Height), Frames: 1}, err
	},
	Decode: func(data []byte, h Header, yield func(image.Image, time.Duration) bool) error {
		r := bytes.NewReader(data)
		img, _, err := image.Decode(r)
		if err != nil {
			return fmt.Errorf("by byte %d: %w", len(data)-r.Len(), err)
		}
		whole := image.Rectangle{Max: h.Size}
		if img.Bounds() != whole {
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
