package shaders_test

import (
	"encoding/base64"
	"flag"
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets/httpfs"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/shaders"
)

var (
	pictures = flag.String("shaders", "testdata/pictures", "a `folder` of shaders that sample the first extra texture, to compare between back ends")
	printed  = flag.String("print", "", "in a browser, the `names` of those shaders")
)

const pictureSize = 64

// draw returns a shader's picture, with one smooth texture as its own and another as its first extra.
func draw(t *testing.T, r *warren.Renderer, fsys fs.FS, name string) *image.RGBA {
	t.Helper()
	text, err := fs.ReadFile(fsys, name)
	rt.Must(t, err)
	shader, err := r.NewShader(shaders.Source{Name: strings.TrimSuffix(name, ".glsl"), GLSL: string(text)})
	rt.Must(t, err)
	own := rt.Paint(t, pictureSize, pictureSize, nil, func(x, y int) color.Color { return color.RGBA{uint8(4 * x), uint8(4 * y), 40, 255} })
	extra := rt.Paint(t, pictureSize, pictureSize, nil, func(x, y int) color.Color { return color.RGBA{200, uint8(255 - 4*x), uint8(4 * y), 255} })
	shader.SetExtra(0, extra)
	sprite := scene.NewSprite(own)
	sprite.SetShader(shader)
	return rt.Frame(t, r, scene.NewContainer(sprite))
}

// In a browser, this prints pictures for TestInABrowser to compare.
func TestPicturesAgree(t *testing.T) {
	if runtime.GOOS == "js" {
		rt.Each(t, func(t *testing.T, b rt.Backend) {
			r := b.Open(t, warren.Options{})
			for name := range strings.SplitSeq(*printed, ",") {
				fmt.Println("picture", name, base64.StdEncoding.EncodeToString(draw(t, r, httpfs.New("pictures"), name).Pix))
			}
		})
		return
	}
	r := rt.GPU.Open(t, warren.Options{})
	for name, want := range openGLPictures(t) {
		comparePictures(t, name, draw(t, r, os.DirFS(*pictures), name).Pix, want.Pix)
	}
}

func openGLPictures(t *testing.T) map[string]*image.RGBA {
	names, err := fs.Glob(os.DirFS(*pictures), "*.glsl")
	if err != nil || len(names) == 0 {
		t.Fatalf("no shaders in %s: %v", *pictures, err)
	}
	r := rt.GL.Open(t, warren.Options{})
	all := map[string]*image.RGBA{}
	for _, name := range names {
		all[name] = draw(t, r, os.DirFS(*pictures), name)
	}
	return all
}

// comparePictures allows for rounding, and for one pixel in a hundred on the other side of an edge.
func comparePictures(t *testing.T, name string, got, want []byte) {
	t.Helper()
	if len(got) != len(want) {
		t.Fatalf("%s: %d bytes, want %d", name, len(got), len(want))
	}
	differing := 0
	for i := 0; i < len(want); i += 4 {
		if !slices.EqualFunc(got[i:i+4], want[i:i+4], func(a, b byte) bool { return max(a, b)-min(a, b) <= 3 }) {
			differing++
		}
	}
	if differing > pictureSize*pictureSize/100 {
		t.Errorf("%s: %d pixels differ from GL's", name, differing)
	}
}
