//go:build !js

package web_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"image"
	"image/color"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/test/browsertest"
)

var desktop, portrait, landscape = image.Pt(1280, 720), image.Pt(390, 844), image.Pt(844, 390)

func (v *visitor) resize(window image.Point) {
	if window == desktop {
		v.Desktop(window.X, window.Y, 1)
	} else {
		v.Phone(window.X, window.Y, 1)
	}
	v.Await(fmt.Sprintf("innerWidth === %d", window.X)) // a page that overflows a phone would widen it
	v.AwaitFrames(3)
}

func examples(t *testing.T) (names []string) {
	sources, err := filepath.Glob("../../examples/*/main.go")
	rt.Must(t, err)
	for _, source := range sources {
		names = append(names, filepath.Base(filepath.Dir(source)))
	}
	return names
}

func settledState(example string) string {
	if example == "benchmark" || example == "drawcalls" {
		return "ended"
	}
	return "running"
}

func TestHelloIsSmall(t *testing.T) {
	wasm, err := os.ReadFile(filepath.Join(gallerySite(t), "hello", "main.wasm"))
	rt.Must(t, err)
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, err = io.Copy(packer, bytes.NewReader(wasm))
	rt.Must(t, err)
	rt.Must(t, packer.Close())
	t.Logf("%d bytes, and %d gzipped", len(wasm), packed.Len())
	if packed.Len() > 1_800_000 {
		t.Error("that is over 1.8 MB: go build -ldflags=-dumpdep says what links what")
	}
}

func TestTheGallery(t *testing.T) {
	v := visit(t, gallerySite(t), browsertest.Config{})
	v.open("/")
	v.expect(t, `[...document.querySelectorAll("h3")].slice(0, 2).map((h) => h.innerText)`, "Lantern,Swarm")
	v.expect(t, `[...document.querySelectorAll("li img")].filter((i) => i.naturalWidth > 0).length`, fmt.Sprint(len(examples(t))))
	for name, path := range map[string]string{"gallery": "/", "source": "/swarm/source.html"} {
		v.open(path)
		for _, window := range []image.Point{desktop, portrait} {
			v.resize(window)
			v.expect(t, "document.documentElement.scrollWidth <= innerWidth", "true")
			v.Keep(name, v.Screenshot())
		}
		v.expectNoErrors(t)
	}
}

// centred checks that what stands out from a plain or dark background is whole, and in the middle.
func centred(picture image.Image, stage image.Rectangle) error {
	background := browsertest.ColorAt(picture, stage.Min)
	content := browsertest.Find(picture, stage, func(c color.RGBA) bool {
		return max(int(c.R)-int(background.R), int(c.G)-int(background.G), int(c.B)-int(background.B)) > 40
	})
	off := browsertest.Centre(content).Sub(browsertest.Centre(stage))
	if content.Empty() || !content.In(stage.Inset(1)) || 8*max(off.X, -off.X) > stage.Dx() || 8*max(off.Y, -off.Y) > stage.Dy() {
		return fmt.Errorf("the picture is at %v of the stage %v", content, stage)
	}
	return nil
}

func TestEveryExample(t *testing.T) {
	v := visit(t, gallerySite(t), browsertest.Config{Timeout: 10 * time.Minute})
	hasMargins := map[string]bool{"hello": true, "effects": true, "meshes": true, "shapes": true, "sprites": true, "text": true}
	rows := map[string]string{"benchmark": "Draw calls 1", "drawcalls": "256 loose textures 64 63 x texture slots full"}
	for _, name := range examples(t) {
		v.Run(name, func(t *testing.T) {
			v.Desktop(desktop.X, desktop.Y, 1)
			v.open("/" + name + "/?utm_source=x&n=500&enemies=500&frames=2")
			says := v.awaitState(t, settledState(name))
			for _, window := range []image.Point{desktop, portrait, landscape} {
				v.resize(window)
				picture, stage := v.Screenshot(), v.box(t, "#warren-stage")
				v.Keep(name, picture)
				if !stage.In(image.Rectangle{Max: window}) || 2*stage.Dx()*stage.Dy() < window.X*window.Y {
					t.Errorf("in %v the stage is %v", window, stage)
				}
				if hasMargins[name] {
					rt.Must(t, centred(picture, stage))
				}
				if row, ok := rows[name]; ok {
					table := v.box(t, "table")
					if table.Min.X < stage.Min.X || table.Max.X > stage.Max.X || !strings.Contains(says, row) {
						t.Errorf("in %v the table is at %v, and says %q", window, table, says)
					}
				}
			}
			v.expect(t, `document.querySelector("aside p").innerText.length > 20 && document.querySelector("dd").innerText > ""`, "true")
			v.expect(t, `document.querySelector("header a").href`, v.url+"/")
			v.expect(t, `fetch(document.querySelector("header a:last-child").href).then((r) => r.text()).then((s) => s.includes("func main()"))`, "true")
			v.expectNoErrors(t)
		})
	}
}

func TestTheExamplesControls(t *testing.T) {
	v := visit(t, gallerySite(t), browsertest.Config{})
	v.Phone(portrait.X, portrait.Y, 1)

	v.Run("in tiles the wheel zooms in when turned away, as a pinch does", func(t *testing.T) {
		v.play(t, "/tiles/")
		stage := v.box(t, "canvas")
		// The more it zooms in, the fewer pixels differ from their neighbours.
		edges := func(picture image.Image) (n int) {
			var last color.RGBA
			browsertest.Find(picture, stage, func(c color.RGBA) bool {
				if c != last {
					n++
				}
				last = c
				return false
			})
			return n
		}
		before := edges(v.Screenshot())
		v.Wheel(browsertest.Centre(stage), -1500)
		v.AwaitPicture(func(picture image.Image) bool { return 2*edges(picture) < before })

		finger := func(id, x int) browsertest.Finger { return browsertest.Finger{ID: id, At: image.Pt(x, 300)} }
		v.TouchDown(finger(1, 20), finger(2, 370))
		v.AwaitFrames(2)
		v.TouchMove(finger(1, 180), finger(2, 210))
		v.AwaitPicture(func(picture image.Image) bool { return edges(picture) > before })
		v.TouchUp()
	})

	v.Run("the fountain follows a finger", func(t *testing.T) {
		v.play(t, "/particles/?n=3000")
		at := v.box(t, "canvas").Min.Add(image.Pt(40, 150))
		v.TouchDown(browsertest.Finger{At: at})
		v.AwaitPicture(func(picture image.Image) bool { return browsertest.ColorAt(picture, at.Sub(image.Pt(0, 4))).R > 250 })
		v.TouchUp()
	})

	v.Run("bunnymark's title leaves out the overlay's draw call, as the overlay does", func(t *testing.T) {
		v.play(t, "/bunnymark/?n=7")
		v.Await(`document.title.includes("bunnies")`)
		v.expect(t, "document.title", "Bunnymark: 7 bunnies, draw calls: 1, gl (click for more)")
	})
}
