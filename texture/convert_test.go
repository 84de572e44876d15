package texture

import (
	"bytes"
	"image"
	"image/draw"
	"math/rand/v2"
	"testing"
)

func TestPremultiplyEqualsDraw(t *testing.T) {
	bounds, random := image.Rect(3, -2, 40, 19), rand.NewChaCha8([32]byte{})
	rgba, nrgba, gray := image.NewRGBA(bounds), image.NewNRGBA(bounds), image.NewGray(bounds)
	photo := image.NewYCbCr(bounds, image.YCbCrSubsampleRatio420)
	for _, pixels := range [][]byte{rgba.Pix, nrgba.Pix, gray.Pix, photo.Y, photo.Cb, photo.Cr} {
		_, _ = random.Read(pixels)
	}
	for _, img := range []image.Image{rgba, nrgba, gray, photo, struct{ image.Image }{nrgba}} {
		area := bounds.Add(image.Pt(2, 9))
		got, want := image.NewRGBA(image.Rect(0, 0, 50, 30)), image.NewRGBA(image.Rect(0, 0, 50, 30))
		premultiply(got, area, img)
		draw.Draw(want, area, img, bounds.Min, draw.Src)
		if !bytes.Equal(got.Pix, want.Pix) {
			t.Errorf("%T differs", img)
		}
	}
}
