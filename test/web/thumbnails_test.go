//go:build thumbnails

package web_test

import (
	"image"
	"image/jpeg"
	"os"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/image/draw"

	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/test/browsertest"
)

// TestThumbnails is `make thumbnails`: it takes the examples' pictures for the gallery anew.
func TestThumbnails(t *testing.T) {
	v := visit(t, gallerySite(t), browsertest.Config{Timeout: 15 * time.Minute})
	poses := map[string]struct {
		query  string
		frames int
		window image.Point
	}{
		"lantern":   {"", 70, image.Pt(640, 400)},
		"swarm":     {"autoplay", 110, image.Pt(960, 600)},
		"bunnymark": {"n=400", 60, image.Pt(960, 600)},
		"particles": {"", 80, image.Pt(960, 600)},
		"text":      {"", 200, image.Pt(960, 600)},
		"hello":     {"", 10, image.Pt(320, 200)},
		"benchmark": {"n=10000&frames=100000", 10, image.Pt(960, 600)},
		"drawcalls": {"", 0, image.Pt(480, 300)},
	}
	for _, name := range examples(t) {
		v.Run(name, func(t *testing.T) {
			pose, ok := poses[name]
			if !ok {
				pose.frames, pose.window = 10, image.Pt(960, 600)
			}
			v.replace(t, "/"+name+"/warren.css", text("text/css", v.file(t, "warren.css")+"header, aside, button { display: none }"))
			v.Desktop(pose.window.X, pose.window.Y, 960/float64(pose.window.X))
			v.open("/" + name + "/?" + pose.query)
			if pose.frames > 0 {
				v.awaitState(t, "running")
			} else {
				v.awaitState(t, "ended")
			}
			v.AwaitFrames(pose.frames)
			picture := v.Screenshot()
			small := image.NewRGBA(image.Rect(0, 0, 640, 400))
			draw.CatmullRom.Scale(small, small.Rect, picture, picture.Bounds(), draw.Src, nil)
			file, err := os.Create(filepath.Join("../../examples", name, "thumbnail.jpg"))
			rt.Must(t, err)
			defer file.Close()
			rt.Must(t, jpeg.Encode(file, small, &jpeg.Options{Quality: 80}))
		})
	}
}
