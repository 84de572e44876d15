// Command operations times Warren's one-off operations at a size, and prints their milliseconds as
// JSON. bench/pixijs/operations.js does the same for PixiJS.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"image/png"
	"log"
	"math"
	"os"
	"runtime"
	"strings"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor/gl"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/texture"
)

var (
	n     = flag.Int("n", 100000, "the size")
	times = map[string]float64{}
	seed  = uint32(1)
)

func random(below int) int {
	seed = seed*1664525 + 1013904223
	return int(float64(seed>>8) / (1 << 24) * float64(below))
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// measure keeps the best time of an operation, which lets PixiJS's compiler warm up too.
func measure(name string, repeats int, operation func()) {
	runtime.GC()
	began := time.Now()
	for range repeats {
		operation()
	}
	if ms := time.Since(began).Seconds() * 1000; times[name] == 0 || ms < times[name] {
		times[name] = ms
	}
}

func main() {
	flag.Parse()
	var r *warren.Renderer
	measure("start-up to the first frame", 1, func() {
		r = must(warren.NewRenderer(gl.NewHeadless(), warren.Options{Width: 1280, Height: 720, Inline: true}))
		check(r.Render(scene.NewSprite(texture.White())))
	})
	for range 3 {
		tree(r)
		pixels(r)
		content()
	}
	check(json.NewEncoder(os.Stdout).Encode(times))
}

func tree(r *warren.Renderer) {
	parent, other, sprites := scene.NewContainer(), scene.NewContainer(), make([]*scene.Sprite, *n)
	stage := scene.NewContainer(parent, other)
	check(r.Render(stage))
	build := func() {
		for i := range sprites {
			sprites[i] = scene.NewSprite(texture.White())
			sprites[i].SetPosition(float32(random(1280)), float32(random(720)))
			parent.AddChild(sprites[i])
		}
	}
	pick := func() *scene.Sprite { return sprites[random(*n)] }
	measure("build n sprites", 1, build)
	measure("their first frame", 1, func() { check(r.Render(stage)) })
	measure("bounds of n, 10 times", 10, func() { parent.Bounds() })
	measure("local to global, n times", *n, func() { pick().ToGlobal(mgl32.Vec2{}) })
	measure("index of a child, 1,000 times", 1000, func() { parent.ChildIndex(pick()) })
	measure("child at an index, n times", *n, func() { parent.ChildAt(random(*n)) })
	measure("swap, 1,000 times", 1000, func() { parent.SwapChildren(pick(), pick()) })
	measure("move to an index, 1,000 times", 1000, func() { parent.AddChildAt(pick(), random(*n)) })
	measure("reparent and back, 1,000 times", 1000, func() {
		s := pick()
		other.ReparentChild(s)
		parent.ReparentChild(s)
	})
	for _, s := range sprites {
		s.On(scene.PointerDown, func(*scene.Event) {})
	}
	events := scene.NewEventSystem(stage)
	measure("hit test among n listeners, 20 times", 20, func() { events.HitTest(mgl32.Vec2{float32(random(1280)), float32(random(720))}) })
	measure("remove n children", 1, parent.RemoveChildren)
	build()
	measure("destroy n children", 1, parent.Destroy)
}

func pixels(r *warren.Renderer) {
	side := int(math.Sqrt(float64(*n)) * 6)
	img := image.NewRGBA(image.Rect(0, 0, side, side))
	var t *texture.Texture
	measure("upload 36n pixels", 1, func() {
		t = must(texture.New(img, nil))
		sprite := scene.NewSprite(t)
		sprite.SetScale(0.01, 0.01)
		check(r.Render(sprite))
	})
	target := must(texture.NewTarget(side, side, nil))
	check(r.RenderTo(target, scene.NewContainer(), nil))
	measure("read 36n pixels back", 1, func() { must(r.ReadTexture(target)) })
	t.Source().Destroy()
	target.Source().Destroy()
}

func content() {
	points := make([]mgl32.Vec2, *n/10)
	for i := range points {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
		radius := float64(len(points) + random(20))
		points[i] = mgl32.Vec2{float32(radius * cos), float32(radius * sin)}
	}
	measure("fill and stroke n/10 points", 1, func() { scene.NewGraphics().Poly(points, true).FillRGB(0, 1).StrokeRGB(0, 1, 2).Contains(mgl32.Vec2{}) })

	var words strings.Builder
	for range *n / 50 {
		for range 2 + random(7) {
			words.WriteByte(byte('a' + random(26)))
		}
		words.WriteByte(' ')
	}
	measure("wrap n/50 words", 1, func() { text.Style{WordWrap: true, WordWrapWidth: 600}.Measure(words.String()) })

	var page bytes.Buffer
	check(png.Encode(&page, image.NewGray(image.Rect(0, 0, 64, 64))))
	frames := make([]string, *n/20)
	for i := range frames {
		frames[i] = fmt.Sprintf(`"f%d":{"frame":{"x":%d,"y":0,"w":8,"h":8},"rotated":false,"trimmed":false,"spriteSourceSize":{"x":0,"y":0,"w":8,"h":8},"sourceSize":{"w":8,"h":8}}`, i, i%56)
	}
	files := fstest.MapFS{"s.png": {Data: page.Bytes()}, "s.json": {Data: []byte(`{"frames":{` + strings.Join(frames, ",") + `},"meta":{"image":"s.png","scale":"1"}}`)}}
	measure("load a sheet of n/20 frames", 1, func() { must(assets.New(files).Sheet("s.json")) })
}
