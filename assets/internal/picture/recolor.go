package picture

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// View calls look with the pixels of t's source, unless it is destroyed or compressed. It must not
// keep or change them.
func View(t *texture.Texture, look func(*image.RGBA)) {
	texstate.Of(t.Source()).View(look)
}

// Recolor returns t's frame of a new source, in which change has edited each RGBA pixel. It has t's maps.
func Recolor(t *texture.Texture, options texture.Options, change func(pixel []uint8)) (*texture.Texture, error) {
	var pixels *image.RGBA
	View(t, func(p *image.RGBA) {
		pixels = &image.RGBA{Pix: slices.Clone(p.Pix), Stride: p.Stride, Rect: p.Rect}
	})
	if pixels == nil {
		return nil, fmt.Errorf("the colours of %v have to be changed, and it is compressed or destroyed", t.Source())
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
	err = errors.Join(whole.Source().SetNormalMap(live(t.Source().NormalMap())), whole.Source().SetGlowMap(live(t.Source().GlowMap())))
	if err != nil {
		return nil, err
	}
	return whole.Source().Cut(t.Frame())
}

// live returns nil for a source that is destroyed.
func live(s *texture.Source) *texture.Source {
	if s == nil || s.Destroyed() {
		return nil
	}
	return s
}
