package texture_test

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"strings"
	"testing"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

func Example() {
	sheet, err := texture.New(image.NewRGBA(image.Rect(0, 0, 128, 64)), &texture.Options{Resolution: 2})
	if err != nil {
		log.Fatal(err)
	}
	frame, err := sheet.Source().Cut(texture.Frame{Rect: geom.R(0, 0, 24, 16), Rotation: texture.Clockwise})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(sheet.Width(), sheet.Height(), frame.Width(), frame.Height())
	// Output: 64 32 16 24
}

func TestAlphaModes(t *testing.T) {
	faint := color.NRGBA{200, 100, 0, 51}
	direct := image.NewNRGBA(image.Rect(-3, 2, 1, 5))
	direct.SetNRGBA(-2, 3, faint)
	indexed := image.NewPaletted(direct.Rect, color.Palette{color.Black, faint})
	indexed.SetColorIndex(-2, 3, 1)
	for mode, want := range map[texture.AlphaMode]color.RGBA{
		texture.Premultiply: {40, 20, 0, 51}, texture.Premultiplied: color.RGBA(faint), texture.Straight: color.RGBA(faint),
	} {
		for _, img := range []image.Image{direct, indexed} {
			tex, err := texture.New(img, &texture.Options{Alpha: mode})
			if err != nil {
				t.Fatal(err)
			}
			var got color.RGBA
			texstate.Of(tex.Source()).View(func(pixels *image.RGBA) { got = pixels.RGBAAt(1, 1) })
			if got != want {
				t.Errorf("mode %d, %T: got %v, want %v", mode, img, got, want)
			}
		}
	}
}

func TestUpdatesThatCannotBeAreRefused(t *testing.T) {
	one := image.NewGray(image.Rect(0, 0, 1, 1))
	raw := func(format pixel.Format, levels ...[]byte) *texture.Source {
		tex, err := texture.NewRaw(format, image.Pt(2, 2), levels, nil)
		if err != nil {
			t.Fatal(err)
		}
		return tex.Source()
	}
	destroyed := raw(pixel.RGBA8, make([]byte, 16))
	destroyed.Destroy()
	for words, err := range map[string]error{
		"outside":   raw(pixel.RGBA8, make([]byte, 16)).Update(one, image.Pt(2, 0)),
		"destroyed": destroyed.Update(one, image.Point{}),
		"shared":    texture.White().Source().Update(one, image.Point{}),
		"BC7":       raw(pixel.BC7, make([]byte, 16)).Update(one, image.Point{}),
		"2 mip":     raw(pixel.RGBA8, make([]byte, 16), make([]byte, 4)).Update(one, image.Point{}),
	} {
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want an error with %q", err, words)
		}
	}
}

func TestRawTexturesArePaddedToWholeBlocks(t *testing.T) {
	size := image.Pt(17, 6) // padded, level 1 is a block wider
	levels := [][]byte{make([]byte, 5*2*16), bytes.Repeat([]byte{7}, 2*1*16)}
	tex, err := texture.NewRaw(pixel.BC3, size, levels, nil)
	if err != nil {
		t.Fatal(err)
	}
	o := tex.Source().Options()
	if tex.Width() != 17 || tex.Height() != 6 || tex.Source().Size() != image.Pt(20, 8) || !o.Mipmaps || o.Alpha != texture.Straight {
		t.Errorf("%v of %v, with %+v", tex.Frame(), tex.Source(), o)
	}
	texstate.Of(tex.Source()).Read(func(levels []pixel.Image) {
		if !bytes.Equal(levels[1].Pix, bytes.Repeat([]byte{7}, 3*1*16)) {
			t.Errorf("level 1 is %v", levels[1].Pix)
		}
	})
	for words, err := range map[string]error{
		"whole blocks": second(texture.NewRaw(pixel.BC3, size, levels, &texture.Options{Wrap: texture.Repeat})),
		"level 0":      second(texture.NewRaw(pixel.BC1, size, levels, nil)),
		"0 levels":     second(texture.NewRaw(pixel.BC1, size, nil, nil)),
		"unknown":      second(texture.NewRaw(200, size, levels, nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), words) {
			t.Errorf("got %v, want an error with %q", err, words)
		}
	}
}

func second(_ *texture.Texture, err error) error { return err }

func TestBadFramesAreRefused(t *testing.T) {
	for _, frame := range []texture.Frame{
		{}, {Rect: geom.R(0, 0, 2, 1)}, {Rect: geom.R(float32(math.NaN()), 0, 1, 1)}, {Rect: geom.R(0, 0, 1, 1), Rotation: 3},
	} {
		if _, err := texture.White().Source().Cut(frame); err == nil {
			t.Errorf("%+v was accepted", frame)
		}
	}
}
