package jpeg_test

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"testing"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
)

// photo returns blocks of 8x8 pixels in six greys, as "abc def", after the given segments.
func photo(segments string) string {
	img := image.NewGray(image.Rect(0, 0, 24, 16))
	for i := range img.Pix {
		img.Pix[i] = uint8(20 + 40*(i%24/8+i/24/8*3))
	}
	var file bytes.Buffer
	fixture.Must(0, jpeg.Encode(&file, img, nil))
	return "\xff\xd8" + segments + file.String()[2:]
}

func exif(mark string, order binary.ByteOrder, orientation uint16) string {
	tiff := fixture.Must(binary.Append([]byte(mark), order, struct {
		Magic          uint16
		Start          uint32
		Count          uint16
		Other, Entries [6]uint16
	}{42, 8, 2, [6]uint16{0x10f}, [6]uint16{0x112, 3, 0, 0, orientation}}))
	return "\xff\xe1\x00" + string([]byte{byte(8 + len(tiff))}) + "Exif\x00\x00" + string(tiff)
}

func loaderOf(data string) *assets.Loader {
	return assets.New(fixture.FS(map[string]string{"a.jpg": data}))
}

func TestOrientation(t *testing.T) {
	for orientation, want := range []string{"abc def", "abc def", "cba fed", "fed cba", "def abc", "ad be cf", "da eb fc", "fc eb da", "cf be ad", "abc def"} {
		for mark, order := range map[string]binary.ByteOrder{"II": binary.LittleEndian, "MM": binary.BigEndian} {
			l := loaderOf(photo("\xff\xe1\x00\x05XMP" + exif(mark, order, uint16(orientation))))
			tex, info := fixture.Must(l.Texture("a.jpg")), fixture.Must(l.Inspect("a.jpg"))
			got := fixture.Spell(info.Width/8, info.Height/8, func(x, y int) color.RGBA {
				return color.RGBA{R: 'a' + fixture.Pixel(tex, 8*x+4, 8*y+4).R/40, A: 255}
			})
			if got != want || int(tex.Width()) != info.Width {
				t.Errorf("orientation %d in %s: got %q, want %q", orientation, mark, got, want)
			}
		}
	}
}

func TestOtherCodingsAreNamed(t *testing.T) {
	fixture.WantError(t, fixture.Error(loaderOf(photo("\xff\xc9\x00\x02")).Texture("a.jpg")), "arithmetic coding")
}

func FuzzSegments(f *testing.F) {
	f.Add(exif("MM", binary.BigEndian, 6))
	f.Fuzz(func(t *testing.T, segments string) {
		if _, err := loaderOf(photo(segments)).Texture("a.jpg"); err != nil {
			fixture.WantError(t, err, "a.jpg")
		}
	})
}
