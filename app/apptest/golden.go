package apptest

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// updateVariable is the environment variable that has Golden write its pictures.
const updateVariable = "WARREN_UPDATE"

// Tolerance says how far two pictures may differ and still match.
type Tolerance struct {
	Channel uint8 // a pixel differs if any of its channels is further off than this
	Pixels  int   // so many may differ
}

// DefaultTolerance allows for drivers' rounding of colours, and for nothing else.
var DefaultTolerance = Tolerance{Channel: 2}

// Golden compares the last frame with the picture testdata/NAME.png. If they differ or the file is
// missing the test fails and goes on, and the frame and its differences are left in testdata/failed.
//
// With WARREN_UPDATE=1 in the environment it writes the file instead, unless that matches already.
func (g *Game) Golden(name string) {
	g.t.Helper()
	g.GoldenImage(name, g.Screenshot())
}

// GoldenImage is Golden for any picture, such as a part of a screenshot or a node's snapshot.
func (g *Game) GoldenImage(name string, picture image.Image) {
	g.t.Helper()
	if !filepath.IsLocal(name) {
		g.t.Fatalf("apptest: the name %q is not that of a file inside testdata", name)
	}
	name = strings.TrimSuffix(name, ".png")
	golden := goldenFile{
		path:    filepath.Join("testdata", name+".png"),
		failure: filepath.Join("testdata", "failed", fileName(g.t.Name()), name),
	}
	if err := golden.check(toRGBA(picture), g.Tolerance); err != nil {
		g.t.Errorf("apptest: %v", err)
	}
}

// fileName replaces the characters that some system's file names cannot have.
func fileName(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) {
			return '-'
		}
		return r
	}, name)
}

// goldenFile is where a picture is kept, and how the names of a failure's pictures start.
type goldenFile struct{ path, failure string }

func (f goldenFile) check(got *image.RGBA, tolerance Tolerance) error {
	gotPath, diffPath := f.failure+".got.png", f.failure+".diff.png"
	// An earlier run's would mislead. If they cannot be removed, nothing is lost.
	_, _ = os.Remove(gotPath), os.Remove(diffPath)

	diff, mismatch := f.compare(got, tolerance)
	if mismatch == nil {
		return nil
	}
	if os.Getenv(updateVariable) == "1" {
		return writePNG(f.path, got)
	}
	report := fmt.Sprintf("\n\tgot:        %s", gotPath)
	err := writePNG(gotPath, got)
	if diff != nil {
		report += fmt.Sprintf("\n\tdifference: %s", diffPath)
		err = errors.Join(err, writePNG(diffPath, diff))
	}
	return errors.Join(fmt.Errorf("%w%s\nIf that is right, run the test with %s=1", mismatch, report, updateVariable), err)
}

// compare returns why a picture does not match the file, and a picture of the differences if it can.
func (f goldenFile) compare(got *image.RGBA, tolerance Tolerance) (diff *image.RGBA, mismatch error) {
	want, err := readPNG(f.path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("the golden picture %s is missing", f.path)
	case err != nil:
		return nil, fmt.Errorf("reading %s: %w", f.path, err)
	case got.Rect != want.Rect:
		return nil, fmt.Errorf("the picture is %dx%d, and %s is %dx%d", got.Rect.Dx(), got.Rect.Dy(), f.path, want.Rect.Dx(), want.Rect.Dy())
	}
	diff, count, area := differences(storable(got), want, tolerance.Channel)
	if count <= tolerance.Pixels {
		return nil, nil
	}
	return diff, fmt.Errorf("%d pixels differ from %s, within %v", count, f.path, area)
}

// differences returns a dim copy of want on which the pixels that differ are magenta, with their
// number and their bounds.
func differences(got, want *image.RGBA, allowed uint8) (diff *image.RGBA, count int, area image.Rectangle) {
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	diff = image.NewRGBA(want.Rect)
	for y := range want.Rect.Dy() {
		for x := range want.Rect.Dx() {
			a, b := got.RGBAAt(x, y), want.RGBAAt(x, y)
			if max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A)) <= allowed {
				diff.SetRGBA(x, y, color.RGBA{b.R / 4, b.G / 4, b.B / 4, 0xff})
				continue
			}
			diff.SetRGBA(x, y, color.RGBA{0xff, 0, 0xff, 0xff})
			count++
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return diff, count, area
}

// toRGBA returns a copy that starts at 0,0.
func toRGBA(picture image.Image) *image.RGBA {
	bounds := picture.Bounds()
	out := image.NewRGBA(image.Rectangle{Max: bounds.Size()})
	draw.Draw(out, out.Rect, picture, bounds.Min, draw.Src)
	return out
}

// storable returns a picture as it comes back from a PNG file, whose colours are not premultiplied.
func storable(picture *image.RGBA) *image.RGBA {
	if picture.Opaque() {
		return picture
	}
	straight := image.NewNRGBA(picture.Rect)
	draw.Draw(straight, straight.Rect, picture, image.Point{}, draw.Src)
	return toRGBA(straight)
}

func readPNG(path string) (*image.RGBA, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return toRGBA(picture), nil
}

func writePNG(path string, picture image.Image) error {
	var file bytes.Buffer
	if err := png.Encode(&file, picture); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, file.Bytes(), 0o666)
}
