package texture

import (
	"image"
	"image/color"

	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture/pixel"
)

// converted returns an image as a source of that alpha mode stores it.
func converted(img image.Image, size image.Point, mode AlphaMode) pixel.Image {
	to := pixel.NewImage(pixel.RGBA8, size)
	convert(to, image.Rectangle{Max: size}, img, mode)
	return to
}

// convert fills an area of RGBA8 pixels with an image of its size.
func convert(to pixel.Image, area image.Rectangle, img image.Image, mode AlphaMode) {
	pixels := *texstate.RGBA(to)
	_, premultiplied := img.(*image.RGBA)
	if mode == Premultiply || mode == Premultiplied && premultiplied {
		premultiply(&pixels, area, img)
		return
	}
	// Going through premultiplied colour would lose what is under low alpha.
	asSaved := image.NRGBA(pixels)
	shift := img.Bounds().Min.Sub(area.Min)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		if rows, ok := img.(*image.NRGBA); ok {
			copy(asSaved.Pix[asSaved.PixOffset(area.Min.X, y):][:4*area.Dx()], rows.Pix[rows.PixOffset(rows.Rect.Min.X, y+shift.Y):])
			continue
		}
		for x := area.Min.X; x < area.Max.X; x++ {
			asSaved.Set(x, y, color.NRGBAModel.Convert(img.At(x+shift.X, y+shift.Y)))
		}
	}
}

// premultiply fills an area with an image of its size. It gives what draw.Draw gives, without linking
// all of that function's other cases into every game.
func premultiply(to *image.RGBA, area image.Rectangle, img image.Image) {
	from := img.Bounds().Min
	for y := range area.Dy() {
		row := to.Pix[to.PixOffset(area.Min.X, area.Min.Y+y):][:4*area.Dx()]
		set := func(x int, r, g, b, a uint32) {
			*(*[4]uint8)(row[4*x:]) = [4]uint8{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), uint8(a >> 8)}
		}
		switch img := img.(type) {
		case *image.RGBA:
			copy(row, img.Pix[img.PixOffset(from.X, from.Y+y):])
		case *image.NRGBA:
			straight := img.Pix[img.PixOffset(from.X, from.Y+y):]
			for x := range area.Dx() {
				p := (*[4]uint8)(straight[4*x:])
				r, g, b, a := color.NRGBA{p[0], p[1], p[2], p[3]}.RGBA()
				set(x, r, g, b, a)
			}
		case image.RGBA64Image: // At would allocate
			for x := range area.Dx() {
				r, g, b, a := img.RGBA64At(from.X+x, from.Y+y).RGBA()
				set(x, r, g, b, a)
			}
		default:
			for x := range area.Dx() {
				r, g, b, a := img.At(from.X+x, from.Y+y).RGBA()
				set(x, r, g, b, a)
			}
		}
	}
}
