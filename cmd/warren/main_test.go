package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/image/font/gofont/goregular"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

var ink = color.RGBA{255, 0, 255, 255}

// inFolder writes a file of each kind, all showing ink, and makes their folder the current one.
func inFolder(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 16, 8))
	draw.Draw(img, img.Rect, image.NewUniform(ink), image.Point{}, draw.Src)
	var picture bytes.Buffer
	if err := png.Encode(&picture, img); err != nil {
		t.Fatal(err)
	}
	root := t.TempDir()
	for name, data := range map[string]string{
		"tiles/ink.png":   picture.String(),
		"tiles/set.tsx":   `<tileset tilewidth="8" tileheight="8" tilecount="2"><image source="ink.png"/></tileset>`,
		"work/map.tmx":    `<map width="3" height="1" tilewidth="8" tileheight="8"><tileset firstgid="1" source="../tiles/set.tsx"/><layer><data encoding="csv">1,0,2</data></layer></map>`,
		"work/empty.json": `{"width":1,"height":1,"tilewidth":8,"tileheight":8,"layers":[]}`,
		"work/hero.atlas": "../tiles/ink.png\nrun\nbounds:0,0,8,8\nindex:0\nrun\nbounds:8,0,8,8\nindex:1",
		"work/lost.atlas": "lost.png\nrun\nbounds:0,0,8,8",
		"work/tiny.fnt":   "common lineHeight=8\npage id=0 file=../tiles/ink.png\nchar id=65 x=0 y=0 width=8 height=8 xadvance=9",
		"work/all.world":  `{"maps":[{"fileName":"map.tmx"},{"fileName":"map.tmx","y":8}]}`,
		"work/game.ldtk": `{"defs":{"tilesets":[{"uid":1,"tileGridSize":8,"relPath":"../tiles/ink.png"}]},"levels":[{"pxWid":16,"pxHei":8,"layerInstances":[
			{"__type":"Entities","__gridSize":8,"__cWid":2,"__cHei":1,"entityInstances":[{"px":[8,0],"width":8,"height":8}]},
			{"__type":"Tiles","__gridSize":8,"__cWid":2,"__cHei":1,"__tilesetDefUid":1,"gridTiles":[{"px":[0,0],"src":[0,0]}]}]}]}`,
		"work/ink.svg":  `<svg viewBox="0 0 16 8"><rect width="16" height="8" fill="#f0f"/></svg>`,
		"work/go.ttf":   string(goregular.TTF),
		"work/bad.json": "{\n,",
	} {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(data), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	t.Chdir(filepath.Join(root, "work"))
}

func TestCommandLine(t *testing.T) {
	inFolder(t)
	for _, c := range []struct {
		args   string
		status int
		output string // all of stdout after a success, and a part of stderr otherwise
	}{
		{"info -json map.tmx", 0, `{"cells":2,"height":1,"kind":"map","width":3}`},
		{"info empty.json --json", 0, `{"cells":0,"height":1,"kind":"map","width":1}`},
		{"info -json lost.atlas", 0, `{"frames":1,"kind":"sheet"}`},
		{"info -json ../tiles/ink.png", 0, `{"height":8,"kind":"image","width":16}`},
		{"info -json ../tiles/set.tsx", 0, `{"frames":2,"kind":"tileset"}`},
		{"info -json all.world", 0, `{"cells":4,"kind":"map","levels":2}`},
		{"info -json game.ldtk", 0, `{"cells":1,"kind":"map","levels":1}`},
		{"info -json ink.svg", 0, `{"height":8,"kind":"vector","width":16}`},
		{"info tiny.fnt", 0, "kind    bitmap-font\nglyphs  1"},
		{"info -json bad.json", 1, filepath.Join("work", "bad.json") + ":2:1: invalid character"},
		{"info none.png", 1, "none.png"},
		{"view -headless lost.atlas", 1, `lost.atlas:1:1: cannot find "lost.png"`},
		{"info", 2, "takes one FILE"},
		{"info a b", 2, "takes one FILE"},
		{"info a -x", 2, "not defined: -x"},
		{"paint", 2, "unknown command"},
		{"", 2, "Usage"},
	} {
		var stdout, stderr strings.Builder
		status := run(strings.Fields(c.args), &stdout, &stderr)
		right := stdout.String() == c.output+"\n" && stderr.Len() == 0
		if c.status != 0 {
			right = stdout.Len() == 0 && strings.Contains(stderr.String(), c.output)
		}
		if status != c.status || !right {
			t.Errorf("warren %s: status %d, stdout %q, stderr %q", c.args, status, &stdout, &stderr)
		}
	}
}

func TestViewShowsEachKind(t *testing.T) {
	rendertest.GL.Open(t, warren.Options{}) // skips where there is no driver
	inFolder(t)
	for file, want := range map[string]color.RGBA{
		"../tiles/ink.png": ink, "../tiles/set.tsx": ink, "map.tmx": ink, "ink.svg": ink, "all.world": ink, "game.ldtk": ink, "hero.atlas": ink, "tiny.fnt": ink, "go.ttf": {255, 255, 255, 255},
	} {
		var output strings.Builder
		if status := run([]string{"view", "-headless", file, "-backend", "gl", "-frames", "2", "-screenshot", "shot.png"}, &output, &output); status != 0 {
			t.Fatalf("%s: status %d: %s", file, status, &output)
		}
		data, err := os.ReadFile("shot.png")
		rendertest.Must(t, err)
		shot, err := png.Decode(bytes.NewReader(data))
		rendertest.Must(t, err)
		count := 0
		for i := range windowWidth * windowHeight {
			if color.RGBAModel.Convert(shot.At(i%windowWidth, i/windowWidth)) == want {
				count++
			}
		}
		if count < 1000 {
			t.Errorf("%s: only %d pixels show the art", file, count)
		}
	}
}

func TestSteering(t *testing.T) {
	v := &viewer{camera: scene.NewCamera(nil, geom.R(0, 0, 200, 100)), fitted: true}
	var in input.State
	frame := func(events ...input.Event) {
		in.Advance()
		for _, e := range events {
			in.Apply(e)
		}
		v.steer(&in, 0.1)
	}
	from, to := mgl32.Vec2{30, 20}, mgl32.Vec2{70, 90}
	frame(input.Event{Kind: input.MouseMove, Position: from})
	if !v.fitted {
		t.Error("moving the mouse gave up the fit")
	}
	frame(input.Event{Kind: input.Wheel, Position: from, Delta: mgl32.Vec2{0, -4}})
	frame(input.Event{Kind: input.Press, Button: input.MouseLeft, Position: from})
	frame(input.Event{Kind: input.MouseMove, Position: to})
	if held := v.camera.ToWorld(to); v.camera.Zoom() != 2 || !held.ApproxEqualThreshold(from, 1e-3) || v.fitted {
		t.Errorf("the zoom is %v, and the pointer has slid from %v to %v", v.camera.Zoom(), from, held)
	}
	frame(input.Event{Kind: input.Press, Button: input.Key0})
	if !v.fitted {
		t.Error("0 did not fit the view")
	}
}
