// Package rendertest has what tests that draw have in common.
package rendertest

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/adaptor/gpu"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/internal/testkit/need"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Backend makes headless adaptors of one kind.
type Backend func() adaptor.Adaptor

// The real back ends.
var (
	GL  Backend = func() adaptor.Adaptor { return gl.NewHeadless() }
	GPU Backend = func() adaptor.Adaptor { return gpu.NewHeadless() }
)

// Each runs a test on both real back ends.
func Each(t *testing.T, test func(t *testing.T, b Backend)) {
	t.Run("gl", func(t *testing.T) { test(t, GL) })
	t.Run("gpu", func(t *testing.T) { test(t, GPU) })
}

// Open returns a renderer, 64 by 64 by default, that is closed with the test. A back end that is
// missing ends the test: see [need.Missing].
func (b Backend) Open(t testing.TB, o warren.Options) *warren.Renderer {
	t.Helper()
	o.Width, o.Height = cmp.Or(o.Width, 64), cmp.Or(o.Height, 64)
	if o.Clock == nil {
		o.Clock = func() time.Duration { return 0 } // so that nothing depends on how fast the test runs
	}
	r, err := warren.NewRenderer(b(), o)
	need.Present(t, err)
	t.Cleanup(func() {
		if err := r.Close(); err != nil {
			t.Error(err)
		}
	})
	return r
}

// Record returns a renderer with no GPU, which fails the test if it breaks the adaptor's contract.
func Record(t testing.TB, o warren.Options) (*warren.Renderer, *record.Adaptor) {
	t.Helper()
	a := record.New()
	t.Cleanup(func() {
		if err := a.Err(); err != nil {
			t.Error(err)
		}
	})
	return Backend(func() adaptor.Adaptor { return a }).Open(t, o), a
}

// Must fails the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Render renders a frame and returns its statistics.
func Render(t testing.TB, r *warren.Renderer, root scene.Node) warren.Stats {
	t.Helper()
	Must(t, r.Render(root))
	return r.Stats()
}

// Frame renders a frame and returns its pixels.
func Frame(t testing.TB, r *warren.Renderer, root scene.Node) *image.RGBA {
	t.Helper()
	Render(t, r, root)
	img, err := r.Screenshot()
	Must(t, err)
	return img
}

// Paint returns a texture whose pixels are given by a function.
func Paint(t testing.TB, w, h int, o *texture.Options, at func(x, y int) color.Color) *texture.Texture {
	t.Helper()
	img := image.NewNRGBA(image.Rect(0, 0, w, h))
	for i := range w * h {
		img.Set(i%w, i/w, at(i%w, i/w))
	}
	tex, err := texture.New(img, o)
	Must(t, err)
	return tex
}

// Solid returns a texture of one colour.
func Solid(t testing.TB, w, h int, c color.Color) *texture.Texture {
	return Paint(t, w, h, nil, func(int, int) color.Color { return c })
}

// RGB returns the opaque colour 0xRRGGBB.
func RGB(rgb uint32) color.RGBA {
	return color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}
}

func distance(a, b color.RGBA) uint8 {
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	return max(gap(a.R, b.R), gap(a.G, b.G), gap(a.B, b.B), gap(a.A, b.A))
}

// Pixel checks one pixel, allowing 2 of 255 for rounding.
func Pixel(t testing.TB, img *image.RGBA, x, y int, want color.RGBA) {
	t.Helper()
	if got := img.RGBAAt(x, y); distance(got, want) > 2 {
		t.Errorf("pixel %d,%d is %v, want %v (see %s)", x, y, got, want, Save(t, "got", img))
	}
}

// Off counts the pixels that differ by more than a threshold.
func Off(a, b *image.RGBA, threshold uint8) int {
	if a.Rect != b.Rect {
		return max(len(a.Pix), len(b.Pix))
	}
	off := 0
	for i := range a.Rect.Dx() * a.Rect.Dy() {
		if x, y := i%a.Rect.Dx(), i/a.Rect.Dx(); distance(a.RGBAAt(x, y), b.RGBAAt(x, y)) > threshold {
			off++
		}
	}
	return off
}

// Same checks that two pictures match, allowing 2 of 255 for rounding.
func Same(t testing.TB, got, want *image.RGBA) {
	t.Helper()
	if off := Off(got, want, 2); off > 0 {
		t.Errorf("%d pixels differ (see %s and %s)", off, Save(t, "got", got), Save(t, "want", want))
	}
}

// Save writes a picture where it outlasts the test, and returns the path.
func Save(t testing.TB, name string, img image.Image) string {
	t.Helper()
	path := filepath.Join(os.TempDir(), fmt.Sprintf("warren-%s-%s.png", strings.ReplaceAll(t.Name(), "/", "-"), name))
	file, err := os.Create(path)
	Must(t, err)
	Must(t, cmp.Or(png.Encode(file, img), file.Close()))
	return path
}

// NoAllocs checks that a frame, once warm, allocates nothing on any goroutine.
func NoAllocs(t testing.TB, frame func()) {
	t.Helper()
	for range 10 {
		frame()
	}
	// The count is of the whole process, where earlier tests' clean-ups may still be at work. What the
	// frame itself allocates shows in every try.
	allocs := testing.AllocsPerRun(20, frame)
	for try := 0; try < 2 && allocs > 0; try++ {
		allocs = testing.AllocsPerRun(20, frame)
	}
	if allocs > 0 && !raceDetector {
		t.Errorf("a steady frame makes %v allocations", allocs)
	}
}
