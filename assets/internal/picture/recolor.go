package picture

import (
	"fmt"
	"image"
	"slices"

	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// Recolor returns t's frame of a new source, in which change has edited each RGBA pixel.
func Recolor(t *texture.Texture, options texture.Options, change func(pixel []uint8)) (*texture.Texture, error) {
	var pixels *image.RGBA
	texstate.Of(t.Source()).View(func(p *image.RGBA) {
		pixels = &image.RGBA{Pix: slices.Clone(p.Pix), Stride: p.Stride, Rect: p.Rect}
	})
	if pixels == nil {
		return nil, fmt.Errorf("%v is destroyed", t.Source())
	}
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		change(pixel)
	}
	img := image.Image(pixels)
	if options.Alpha == texture.Straight {
		img = &image.NRGBA{Pix: pixels.Pix, Stride: pixels.Stride, Rect: pixels.Rect}
	}
	whole, err := texture.New(img, &options)
	if err != nil {
		return nil, err
	}
	return whole.Source().Cut(t.Frame())
}
