package assets_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"hash/crc32"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
)

func bigEndian(values ...any) string {
	var b bytes.Buffer
	for _, v := range values {
		fixture.Must(0, binary.Write(&b, binary.BigEndian, v))
	}
	return b.String()
}

func chunk(kind, body string) string {
	return bigEndian(uint32(len(body))) + kind + body + bigEndian(crc32.ChecksumIEEE([]byte(kind+body)))
}

func damaged(chunk string) string { return chunk[:len(chunk)-4] + "oops" }

// indexedStart begins a PNG in which a letter's index is its code, and a dot is transparent.
func indexedStart(width, height uint32) string {
	palette, alpha := make([]byte, 3*128), bytes.Repeat([]byte{255}, 128)
	for i := range 128 {
		palette[3*i] = byte(i)
	}
	alpha['.'] = 0
	return "\x89PNG\r\n\x1a\n" + chunk("IHDR", bigEndian(width, height)+"\x08\x03\x00\x00\x00") + chunk("PLTE", string(palette)) + chunk("tRNS", string(alpha))
}

func deflated(picture string) string {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	for row := range strings.FieldsSeq(picture) {
		fixture.Must(w.Write([]byte("\x00" + row)))
	}
	fixture.Must(0, w.Close())
	return b.String()
}

func frameControl(x, width uint32, numerator, denominator uint16, dispose, over uint8) string {
	return chunk("fcTL", bigEndian(uint32(0), width, uint32(1), x, uint32(0), numerator, denominator, dispose, over))
}

func frameData(picture string) string {
	data := deflated(picture)
	return chunk("fdAT", "...."+data[:3]) + chunk("fdAT", "...."+data[3:])
}

func imageLoader(data string) *assets.Loader {
	return assets.New(fixture.FS(map[string]string{"a.png": data}))
}

func TestPNGSurvivesWhatDrawsNothing(t *testing.T) {
	start, pixels, end := indexedStart(2, 1), chunk("IDAT", deflated("a.")), chunk("IEND", "")
	for what, data := range map[string]string{
		"a bad profile": start + damaged(chunk("iCCP", "x")) + pixels + end, "a bad text after": start + pixels + damaged(chunk("tEXt", "x")) + end,
		"no end": start + pixels, "half an end": start + pixels + end[:6], "a bad end": start + pixels + damaged(end),
		"a cut text": start + pixels + chunk("tEXt", "comment")[:11], "bytes after the end": start + pixels + end + "junk",
	} {
		tex, err := imageLoader(data).Texture("a.png")
		if err != nil || fixture.Picture(tex) != "a." {
			t.Errorf("%s: got %q, %v", what, fixture.Picture(tex), err)
		}
	}
	for want, data := range map[string]string{
		"IDAT chunk has a bad checksum": start + damaged(pixels) + end, "ends before its pixels": start + end,
		"Apple's variant": start[:8] + chunk("CgBI", "....") + start[8:] + pixels, "copied as text": strings.Replace(start, "\r\n", "\n", 1) + pixels,
		"a BMP image": "BM....\x00\x00\x00\x00....", "a Photoshop file": "8BPS", "Git LFS pointer": "version https://git-lfs.github.com/spec/v1",
		`assets/aseprite"`: "\x80\x00\x00\x00\xe0\xa5",
	} {
		fixture.WantError(t, fixture.Error(imageLoader(data).Texture("a.png")), want)
	}
}

func animatedPNG(stillIsAFrame bool) string {
	const keep, clear, restore = 0, 1, 2
	first := chunk("IDAT", deflated("zzz")) + frameControl(0, 3, 1, 20, keep, 0) + frameData("abc")
	if stillIsAFrame {
		first = frameControl(0, 3, 1, 20, keep, 0) + chunk("IDAT", deflated("abc"))
	}
	return indexedStart(3, 1) + chunk("acTL", bigEndian(uint32(5), uint32(2))) + first +
		frameControl(1, 2, 3, 0, restore, 1) + frameData("d.") +
		frameControl(0, 2, 0, 1, clear, 0) + frameData(".e") +
		frameControl(0, 1, 1, 1, keep, 1) + frameData("f") + chunk("IEND", "")
}

func TestAnimatedPNG(t *testing.T) {
	for _, stillIsAFrame := range []bool{true, false} {
		files := newStudio(map[string]string{"a.png": animatedPNG(stillIsAFrame)})
		l := assets.New(files)
		fixture.Must(0, l.Preload(t.Context(), "a.png").Wait())
		a := fixture.Must(l.Animation("a.png"))
		durations := []time.Duration{50 * time.Millisecond, 30 * time.Millisecond, 100 * time.Millisecond, time.Second}
		if pictures(a.Frames) != "abc"+"adc"+".ec"+"f.c" || !slices.Equal(a.Durations, durations) || a.Repeat != 2 || files.opens["a.png"] != 1 {
			t.Errorf("got %q in %+v, with %d opens", pictures(a.Frames), a, files.opens["a.png"])
		}
		info := fixture.Must(l.Inspect("a.png"))
		if info != (assets.Info{Kind: assets.KindAnimation, Width: 3, Height: 1, Frames: 4}) || fixture.Picture(fixture.Must(l.Texture("a.png"))) != "abc" {
			t.Errorf("got %+v", info)
		}
	}
	start := indexedStart(8000, 8000) + chunk("acTL", bigEndian(uint64(0))) + chunk("IDAT", "")
	l := imageLoader(start + strings.Repeat(frameControl(0, 1, 1, 1, 0, 0), 3))
	fixture.WantCheapError(t, 0, func() error { return fixture.Error(l.Animation("a.png")) }, "limit of 134217728 pixels")
	outside := strings.Replace(animatedPNG(true), frameControl(1, 2, 3, 0, 2, 1), frameControl(2, 2, 3, 0, 2, 1), 1)
	fixture.WantError(t, fixture.Error(imageLoader(outside).Animation("a.png")), "frame 2 lies outside")
}

// FuzzPNG mends the checksums, which would otherwise stop nearly every change at the door.
func FuzzPNG(f *testing.F) {
	f.Add([]byte(animatedPNG(true)))
	f.Add([]byte(animatedPNG(false)))
	f.Fuzz(func(t *testing.T, data []byte) {
		data = slices.Clone(data)
		if len(data) > 24 {
			clear(data[16:19]) // large images only slow the search down
			clear(data[20:23])
		}
		for at := 8; at+12 <= len(data); {
			end := at + 8 + int(binary.BigEndian.Uint32(data[at:])&0xffff)
			if end+4 <= len(data) {
				binary.BigEndian.PutUint32(data[end:], crc32.ChecksumIEEE(data[at+4:end]))
			}
			at = end + 4
		}
		a, err := imageLoader(string(data)).Animation("a.png")
		if err != nil {
			fixture.WantError(t, err, "a.png")
		} else if len(a.Frames) == 0 {
			t.Error("no frames and no error")
		}
	})
}
