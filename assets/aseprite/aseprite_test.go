package aseprite_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/aseprite"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func loaderOf(data string) *assets.Loader {
	return assets.New(fixture.FS(map[string]string{"hero.aseprite": data}))
}

func shown(s *assets.Sheet) string {
	var frames []string
	for _, f := range s.Frames {
		frames = append(frames, fixture.Picture(f.Texture))
	}
	return strings.Join(frames, "|")
}

func framesOf(data string) string { return shown(fixture.Must(loaderOf(data).Sheet("hero.aseprite"))) }

// hero has a bit of everything.
func hero(s sprite) string {
	properties := fields(dword(2), dword(7), dword(1), name("theirs"), 1, "\x01", dword(0), dword(9),
		name("solid"), 1, "\x01", name("hp"), 4, -5, name("big"), 9, uint64(1<<63), name("half"), 10, dword(1<<15), name("speed"), 11, float32(1.5),
		name("say"), 13, name("hi"), name("at"), 14, []int32{3, -4}, name("mixed"), 17, dword(2), 0, 3, "\x07", 12, 0.25, name("table"), 18, dword(1), name("in"), 2, int8(-1))
	return s.file(
		frame(40, letterPalette(), note("sprite"),
			layer{name: "body"}.chunk(), chunk(0x2020, dword(7), name("main"), []byte{1, 2, 3, 4}, dword(4+len(properties)), properties),
			layer{name: "gear", kind: groupKind}.chunk(), layer{name: "hat", level: 1}.chunk(), layer{name: "cape", level: 1, hidden: true}.chunk(),
			layer{name: "spare", kind: groupKind, hidden: true}.chunk(), layer{name: "hat", level: 1}.chunk(),
			layer{name: "sketch", flags: 64}.chunk(),
			chunk(0x2018, 3, zeros(8), tag("gone", 9, 9, 0, 0), tag("run", 0, 1, 2, 3), tag("end", 2, 9, 3, 0)), note(""), note("fast"), note("slow"),
			chunk(0x2022, []dword{1, 3, 0}, name("face"), []int32{1, 1, 0, 2, 2, 0, 1, 2, 1, 1, 2}), note("hit"),
			cel{x: -1}.showing(s, "xabc xde."), chunk(0x2006, zeros(36)), note("step"),
			cel{layer: 2}.showing(s, "h."), cel{layer: 3, y: 1}.showing(s, "kk"), cel{layer: 5, x: 2}.showing(s, "s"), cel{layer: 6}.showing(s, "zzz")),
		frame(0, cel{x: -1}.linkedTo(0)),
		frame(90, cel{x: 1, y: 1}.linkedTo(1), cel{layer: 2, x: 2, y: 1}.chunk(0, 1, 1, s.pixels("r")), cel{layer: 2}.linkedTo(7)))
}

func Example() {
	loader := assets.New(fixture.FS(map[string]string{"hero.aseprite": hero(rgba(3, 2))}))
	sheet, err := loader.Sheet("hero.aseprite")
	if err != nil {
		log.Fatal(err)
	}
	running := sheet.Animation("run").NewSprite() // add it to the stage
	fmt.Println(running.Width(), sheet.Frames[1].Name, sheet.Animation("run").Duration())
	// Output: 3 hero 1.aseprite 110ms
}

func TestEveryDepthGivesTheFrames(t *testing.T) {
	const want = "hbc de.|abc de.|... .xr"
	for _, depth := range []int{8, 16, 32} {
		data := hero(sprite{3, 2, depth, layerOpacity})
		l := loaderOf(data)
		a := fixture.Must(l.Animation("hero.aseprite"))
		if got := framesOf(data); got != want || fixture.Picture(a.Frames[2]) != "... .xr" || fixture.Picture(fixture.Must(l.Texture("hero.aseprite"))) != "hbc de." {
			t.Errorf("%d bits: got %q", depth, got)
		}
		if info := fixture.Must(l.Inspect("hero.aseprite")); info != (assets.Info{Kind: assets.KindSheet, Frames: 3}) {
			t.Errorf("%d bits: got %+v", depth, info)
		}
	}
}

func TestTagsSlicesAndUserData(t *testing.T) {
	l := loaderOf(hero(rgba(3, 2)))
	sheet, s := fixture.Must(l.Sheet("hero.aseprite")), fixture.Must(aseprite.Load(l, "hero.aseprite"))
	run, end, face := sheet.Animation("run"), sheet.Animation("end"), sheet.Slice("face")
	body, cut := s.Layers[0].Data, face.Keys[0].Texture
	p := body.Properties
	for pair := range slices.Chunk([]any{
		len(sheet.Animations), 2, run.Direction, scene.PingPong, run.Repeat, 3, run.Data, "fast", end.Direction, scene.PingPongReverse, end.Data, "slow",
		run.Durations, []time.Duration{40 * time.Millisecond, 70 * time.Millisecond}, len(end.Frames), 1,
		face.Data, "hit", fixture.Picture(cut), "bc e.", cut.Frame().Anchor, mgl32.Vec2{0.5, 1}, cut.Frame().Borders, texture.Borders{Top: 1},
		s.Data.Text, "sprite", body.Text, "main", body.Color, color.NRGBA{1, 2, 3, 4}, s.Tags[0].Data.Text, "fast", s.Slices[0].Data.Text, "hit",
		len(p), 9, p.Bool("solid"), true, p.Int("hp"), -5, p.String("big"), "9223372036854775808", p.Float("half"), 0.5, p.Float("speed"), 1.5,
		p.String("say"), "hi", p["at"].Items[1].Value, "-4", p["mixed"].Items[0].Value, "7", p["mixed"].Items[1].Value, "0.25", p["table"].Members.Int("in"), -1,
		s.Layers[3].Parent == s.Layers[1], true, s.Layers[3].Visible, false, s.Layers[4].Group, true,
		s.Frames[2].Cels[0].Bounds, image.Rect(1, 1, 5, 3), s.Frames[1].Cels[0].Data.Text, "step",
	}, 2) {
		if !reflect.DeepEqual(pair[0], pair[1]) {
			t.Errorf("got %#v, want %#v", pair[0], pair[1])
		}
	}
}

func TestChosenLayers(t *testing.T) {
	for _, flags := range []dword{layerOpacity, layerOpacity | wholeGroups} {
		l := loaderOf(hero(sprite{3, 2, 32, flags}))
		for layers, want := range map[string]string{
			"": "hbc de.", "body": "abc de.", "gear": "h.. ...", "cape body": "abc kk.", "spare": "..s ...", "hat": "h.s ...", "spare/hat": "..s ...",
		} {
			s := fixture.Must(l.SheetOfLayers("hero.aseprite", strings.Fields(layers)...))
			if got := fixture.Picture(s.Frames[0].Texture); got != want {
				t.Errorf("%q: got %q, want %q", layers, got, want)
			}
		}
		first, second := fixture.Must(l.SheetOfLayers("hero.aseprite", "body", "cape")), fixture.Must(l.SheetOfLayers("hero.aseprite", "cape", "body"))
		l.Unload("hero.aseprite")
		if first != second || !first.Pages[0].Source().Destroyed() {
			t.Error("a choice of layers was not cached, or not unloaded")
		}
		fixture.WantError(t, fixture.Error(l.SheetOfLayers("hero.aseprite", "gear/body")), `no layer "gear/body"`)
	}
}

func TestLayersCalledNormalAndGlowAreMaps(t *testing.T) {
	s := rgba(2, 1)
	l := loaderOf(s.file(frame(40,
		layer{name: "body"}.chunk(), layer{name: "Normal", hidden: true}.chunk(), layer{name: "glow", hidden: true}.chunk(),
		cel{}.showing(s, "ab"), cel{layer: 1}.showing(s, "nm"), cel{layer: 2}.showing(s, ".g"))))
	art := fixture.Must(l.WithMaps().Sheet("hero.aseprite")).Frames[0].Texture
	normals, glow := fixture.Must(art.Source().NormalMap().Cut(art.Frame())), fixture.Must(art.Source().GlowMap().Cut(art.Frame()))
	if got := fixture.Picture(art) + fixture.Picture(normals) + fixture.Picture(glow); got != "abnm.g" {
		t.Errorf("the picture and its maps are %q", got)
	}
}

func TestPalettes(t *testing.T) {
	s := sprite{2, 1, 8, 0}
	old := func(kind int, red byte) string {
		return chunk(kind, 2, ".\x01", []byte{'p', 0, 0}, []byte{'a' - '.' - 1, 1, red, 0, 0})
	}
	for want, data := range map[string]string{
		"q.|r.": s.file(frame(1, old(4, 'q'), layer{}.chunk(), cel{}.showing(s, "a.")), frame(1, old(4, 'r'), cel{}.linkedTo(0))),
		"a.":    s.file(frame(1, letterPalette(), old(4, 'q'), layer{}.chunk(), cel{}.showing(s, "a."))),
		"qp":    s.file(frame(1, old(4, 'q'), layer{flags: 8}.chunk(), cel{}.showing(s, "a."))), // a background has no transparent index
		"u.":    s.file(frame(1, old(0x11, 'u'>>2), layer{}.chunk(), cel{}.showing(s, "a."))),
	} {
		if got := framesOf(data); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func tilemap(s sprite) string {
	return s.file(frame(1, letterPalette(), tileset(5, 2, 2, s.pixels("zzzz abcd")), layer{kind: tilemapKind, tiling: 5}.chunk(),
		cel{x: -1}.tiles(4, 1, 1|flipX, 1|flipY, 0, 9, 1|flipDiagonal, 1|flipDiagonal|flipX, 1)))
}

func TestTileMaps(t *testing.T) {
	for _, depth := range []int{8, 16, 32} {
		if got := framesOf(tilemap(sprite{6, 4, depth, 0})); got != "bbacd. ddcab. .accaa .bddbc" {
			t.Errorf("%d bits: got %q", depth, got)
		}
	}
}

func TestZIndex(t *testing.T) {
	s := rgba(1, 1)
	for zs, want := range map[[3]int]string{{0, 0, 0}: "c", {2, 0, 0}: "a", {1, 0, 0}: "c", {0, 0, -1}: "b", {0, 1, 0}: "b"} {
		chunks := []string{layer{}.chunk(), layer{}.chunk(), layer{}.chunk()}
		for i, z := range zs {
			chunks = append(chunks, cel{layer: i, z: z}.showing(s, "abc"[i:i+1]))
		}
		if got := framesOf(s.file(frame(1, chunks...))); got != want {
			t.Errorf("%v: got %q, want %q", zs, got, want)
		}
	}
}

// straightPixel returns the first pixel of a file, not premultiplied.
func straightPixel(data string) color.RGBA {
	return fixture.Pixel(fixture.Must(loaderOf(data).With(texture.Options{Alpha: texture.Straight}).Texture("hero.aseprite")), 0, 0)
}

func TestOpacityAndGroups(t *testing.T) {
	chunks := frame(1, layer{}.chunk(), layer{kind: groupKind, transparency: 127, mode: 2}.chunk(), layer{level: 1}.chunk(), layer{level: 1, transparency: 127}.chunk(),
		cel{}.of(0, 0, 200, 255), cel{layer: 2}.of(200, 0, 0, 255), cel{layer: 3, transparency: 127}.of(0, 200, 0, 255))
	for flags, want := range map[dword]color.RGBA{0: {100, 100, 0, 255}, layerOpacity: {150, 50, 0, 255}, layerOpacity | wholeGroups: {75, 25, 200, 255}} {
		if got := straightPixel(sprite{1, 1, 32, flags}.file(chunks)); got != want {
			t.Errorf("flags %d: got %v, want %v", flags, got, want)
		}
	}
}

func blended(mode int, under, over color.NRGBA) color.RGBA {
	return straightPixel(rgba(1, 1).file(frame(1, layer{}.chunk(), layer{mode: mode}.chunk(),
		cel{}.of(under.R, under.G, under.B, under.A), cel{layer: 1}.of(over.R, over.G, over.B, over.A))))
}

// TestSeparableModes holds the modes to their definitions in real numbers.
func TestSeparableModes(t *testing.T) {
	hard := func(u, o float64) float64 {
		return map[bool]float64{true: 2 * u * o, false: 1 - 2*(1-u)*(1-o)}[o <= 0.5]
	}
	modes := map[int]func(under, over float64) float64{
		0: func(_, o float64) float64 { return o }, 1: func(u, o float64) float64 { return u * o }, 2: func(u, o float64) float64 { return 1 - (1-u)*(1-o) },
		3: func(u, o float64) float64 { return hard(o, u) }, 4: math.Min, 5: math.Max,
		6: func(u, o float64) float64 { return u / (1 - o) }, 7: func(u, o float64) float64 { return 1 - (1-u)/o }, 8: hard,
		9: func(u, o float64) float64 {
			if o <= 0.5 {
				return 2*u*o + u*u*(1-2*o)
			}
			return u + (2*o-1)*(map[bool]float64{true: 16*u*u*u - 12*u*u + 4*u, false: math.Sqrt(u)}[u <= 0.25]-u)
		},
		10: func(u, o float64) float64 { return math.Abs(u - o) }, 11: func(u, o float64) float64 { return u*(1-o) + o*(1-u) },
		16: func(u, o float64) float64 { return u + o }, 17: func(u, o float64) float64 { return u - o }, 18: func(u, o float64) float64 { return u / o },
	}
	random.Check(t, 30, func(rng random.Source) {
		under, over, alpha := uint8(rng.Between(1, 254)), uint8(rng.Between(1, 254)), random.Pick[uint8](rng, 255, 100)
		for mode, formula := range modes {
			full := 255 * min(max(formula(float64(under)/255, float64(over)/255), 0), 1)
			want := float64(under) + (full-float64(under))*float64(alpha)/255
			if got := blended(mode, color.NRGBA{G: under, A: 255}, color.NRGBA{G: over, A: alpha}); math.Abs(float64(got.G)-want) > 1.5 || got.A != 255 {
				t.Errorf("mode %d, %d over %d at %d: got %v, want %v", mode, over, under, alpha, got, want)
			}
			if got := blended(mode, color.NRGBA{}, color.NRGBA{G: over, A: alpha}); got != (color.RGBA{G: over, A: alpha}) {
				t.Errorf("mode %d over nothing: got %v", mode, got)
			}
		}
	})
}

func TestModesOfHueAndLuminosity(t *testing.T) {
	// Under has a luma of 124.5 and a spread of 150, and over 85.6 and 60.
	under, over := color.NRGBA{200, 100, 50, 255}, color.NRGBA{60, 90, 120, 255}
	for mode, want := range map[int]color.RGBA{12: {63, 138, 213, 255}, 13: {154, 114, 94, 255}, 14: {100, 130, 160, 255}, 15: {159, 59, 9, 255}} {
		if got := blended(mode, under, over); got != want {
			t.Errorf("mode %d: got %v, want %v", mode, got, want)
		}
	}
}

func TestManyLargeFramesTakeSeveralPages(t *testing.T) {
	s := rgba(3000, 1)
	frames := []string{frame(1, layer{}.chunk())}
	for len(frames) < 2050 {
		frames = append(frames, frame(1))
	}
	frames[2049] = frame(1, cel{x: 2999}.showing(s, "a"))
	sheet := fixture.Must(loaderOf(s.file(frames...)).Sheet("hero.aseprite"))
	if len(sheet.Pages) != 2 || sheet.Pages[0].Height() > 4096 || fixture.Pixel(sheet.Frames[2049].Texture, 2999, 0).R != 'a' {
		t.Errorf("%d pages, the first of %v", len(sheet.Pages), sheet.Pages[0].Source())
	}
}

func TestPreloadReloadAndTilesets(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := rgba(3, 2)
		fsys := fixture.FS(map[string]string{"hero.aseprite": hero(s), "t.tsx": `<tileset tilewidth="1" tileheight="2"><image source="hero.aseprite"/></tileset>`})
		l := assets.New(fsys)
		fixture.Must(0, l.Preload(t.Context(), "hero.aseprite", "t.tsx").Wait())
		whole, body := fixture.Must(l.Sheet("hero.aseprite")).Frames[0].Texture, fixture.Must(l.SheetOfLayers("hero.aseprite", "body")).Frames[0].Texture
		tile := fixture.Must(tiled.LoadTileset(l, "t.tsx")).Tiles[1].Texture
		if fixture.Picture(tile) != "b e" {
			t.Errorf("the tile is %q", fixture.Picture(tile))
		}
		fsys["hero.aseprite"].Data = []byte(s.file(frame(1, layer{name: "body"}.chunk(), layer{}.chunk(), cel{}.showing(s, "uv"), cel{layer: 1}.showing(s, "w")), frame(1)))
		fixture.Must(l.Reload())
		synctest.Wait()
		fixture.Must(l.Reload())
		if got := fixture.Picture(whole) + "|" + fixture.Picture(body) + "|" + fixture.Picture(tile); got != "wv. ...|uv. ...|v ." {
			t.Errorf("got %q", got)
		}
	})
}

func TestBrokenAndHugeFilesAreRefusedCheaply(t *testing.T) {
	s, big, plain := rgba(2, 1), sprite{8000, 8000, 32, wholeGroups}, layer{name: "L"}.chunk()
	good := s.file(frame(1, plain, cel{}.showing(s, "ab")))
	var nested []string
	for level := range 130 {
		nested = append(nested, layer{kind: groupKind, level: level}.chunk())
	}
	withProperty := func(value string) string {
		return s.file(frame(1, plain, chunk(0x2020, []dword{4, 0, 1, 0, 1}, name("p"), value)))
	}
	tiles := layer{name: "T", kind: tilemapKind}.chunk()
	for want, data := range map[string]string{
		"byte 0: the file is cut":      good[:100],
		"the file is cut short":        good[:len(good)-1],
		"colour depth is 24":           sprite{2, 1, 24, 0}.file(frame(1)),
		"magic number":                 s.file(fields(dword(16), zeros(12))),
		"invalid checksum":             good[:len(good)-1] + "?",
		`layer "L": unexpected EOF`:    s.file(frame(1, plain, cel{}.chunk(2, 30000, 30000, deflate("")))),
		"unknown blend mode 40":        s.file(frame(1, layer{mode: 40}.chunk())),
		"with no group above it":       s.file(frame(1, plain, layer{level: 1}.chunk())),
		"which is missing":             s.file(frame(1, cel{layer: 3}.of(1, 2, 3, 4))),
		"and no tileset":               s.file(frame(1, tiles, cel{}.tiles(1, 1))),
		"is in another file":           s.file(frame(1, chunk(0x2023, []dword{0, 1, 1}, 1, 1, zeros(16), name(""), zeros(8)), tiles, cel{}.tiles(1, 1))),
		`layer "T" is cut short`:       s.file(frame(1, tileset(0, 1<<20, 8, ""), tiles, cel{}.tiles(1, 1))),
		"tilesets are over the limit":  s.file(frame(1, tileset(0, 1<<31, 8, ""), tiles, cel{}.tiles(1, 1))),
		"limit of 16384 pixels a side": rgba(20000, 1).file(frame(1)),
		"3 frame(s) of 8000x8000":      big.file(frame(1), frame(1), frame(1)),
		"3 levels of groups":           big.file(frame(1, nested[0], nested[1], layer{level: 2}.chunk(), cel{layer: 2}.of(1, 2, 3, 4))),
		"limit of 2147483648 pixels":   big.file(frame(1, append([]string{plain}, slices.Repeat([]string{cel{}.chunk(2, 8000, 8000)}, 40)...)...)),
		"limit of 1048576 chunks":      s.file(frame(1, slices.Repeat([]string{chunk(0)}, 1<<20+1)...)),
		"groups are over the limit":    s.file(frame(1, nested...)),
		"properties are over the":      withProperty(fields(17, strings.Repeat(fields(dword(1), 17), 200))),
		"keys of slices and prop":      withProperty(fields(17, dword(1<<21), 1, zeros(1<<21))),
	} {
		l := loaderOf(data)
		fixture.WantCheapError(t, len(data), func() error { return fixture.Error(l.Sheet("hero.aseprite")) }, "hero.aseprite: ", want)
		fixture.WantError(t, fixture.Error(l.Inspect("hero.aseprite")), want)
	}
}

func longSprite(frames, layers int) string {
	s := rgba(32, 32)
	var first, links []string
	for i := range layers {
		first = append(first, layer{mode: i % 19}.chunk(), cel{layer: i, x: i % 16}.showing(s, strings.Repeat("abcdefghijklmnop ", 16)))
		links = append(links, cel{layer: i, y: i % 16}.linkedTo(0))
	}
	return s.file(append([]string{frame(1, first...)}, slices.Repeat([]string{frame(1, links...)}, frames-1)...)...)
}

func TestCostIsLinear(t *testing.T) {
	for _, write := range []func(int) string{func(n int) string { return longSprite(n, 4) }, func(n int) string { return longSprite(4, n) }} {
		fixture.WantLinear(t, 50, func(size int) func() {
			l := loaderOf(write(size))
			return func() { fixture.Must(l.Sheet("hero.aseprite")) }
		})
	}
}

func BenchmarkSheet(b *testing.B) {
	for _, frames := range []int{100, 1000} {
		b.Run(fmt.Sprint(frames), func(b *testing.B) {
			data := longSprite(frames, 8)
			b.ReportAllocs()
			for b.Loop() {
				fixture.Must(loaderOf(data).Sheet("hero.aseprite"))
			}
		})
	}
}

func FuzzSprite(f *testing.F) {
	for _, s := range []sprite{{3, 2, 8, 0}, {3, 2, 16, layerOpacity}, {3, 2, 32, wholeGroups}} {
		f.Add([]byte(hero(s)))
		f.Add([]byte(tilemap(s)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		data = slices.Clone(data)
		if len(data) > 12 {
			data[7], data[9], data[11] = 0, 0, 0 // large sprites only slow the search down
		}
		l := loaderOf(string(data))
		sheet, err := l.Sheet("hero.aseprite")
		if err != nil {
			fixture.WantError(t, err, "hero.aseprite")
			return
		}
		s, err := aseprite.Load(l, "hero.aseprite")
		if err == nil && len(s.Frames) != len(sheet.Frames) {
			t.Errorf("%d frames gave a sheet of %d", len(s.Frames), len(sheet.Frames))
		}
	})
}
