//go:build !js

package browsertest

import (
	"flag"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
)

var pictures = flag.String("pictures", "", "save what the tests see in this `folder`")

// Keep saves a picture for a person to look at, if -pictures is given.
func (p *Page) Keep(name string, picture image.Image) {
	p.t.Helper()
	if *pictures == "" {
		return
	}
	p.must(os.MkdirAll(*pictures, 0o777))
	size := picture.Bounds().Size()
	file, err := os.Create(filepath.Join(*pictures, fmt.Sprintf("%s-%dx%d.png", name, size.X, size.Y)))
	p.must(err)
	defer file.Close()
	p.must(png.Encode(file, picture))
}

// ColorAt returns a pixel.
func ColorAt(picture image.Image, at image.Point) color.RGBA {
	return color.RGBAModel.Convert(picture.At(at.X, at.Y)).(color.RGBA)
}

// Find returns the bounds of the pixels that match within an area.
func Find(picture image.Image, area image.Rectangle, matches func(color.RGBA) bool) (found image.Rectangle) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if matches(ColorAt(picture, image.Pt(x, y))) {
				found = found.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return found
}

// Centre returns the middle of a rectangle.
func Centre(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
