package tiled_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/texture"
)

const world = `{"type":"world","maps":[{"fileName":"m","x":-2,"y":2,"width":2,"height":2}],"properties":[{"name":"season","value":"winter"}],
"patterns":[{"regexp":"part_(-?\\d+)_(\\d+)\\.tmx","multiplierX":2,"multiplierY":2,"offsetX":4}]}`

func worldFiles() []string {
	return []string{"maps/w.world", world, "maps/part_-1_0.tmx", finite("csv", 1, 1, []tiled.GID{2}), "maps/part_0_1.tmx", finite("csv", 1, 1, []tiled.GID{3})}
}

func TestWorlds(t *testing.T) {
	l := assets.New(mapFS(finite("csv", 2, 1, []tiled.GID{1, 1}), worldFiles()...)).With(texture.Options{Filter: texture.Nearest})
	w := fixture.Must(tiled.LoadWorld(l, "maps/w.world"))
	if w.Maps[1].Name != "maps/part_-1_0.tmx" || w.Maps[0].Rect() != geom.R(-2, 2, 4, 2) || w.Maps[0].Tile(1) != w.Maps[2].Tile(1) || w.Properties.String("season") != "winter" {
		t.Errorf("got %+v", w)
	}
	if info := fixture.Must(l.Inspect("maps/w.world")); info != (assets.Info{Kind: assets.KindMap, Cells: 4, Levels: 3}) {
		t.Errorf("got %+v", info)
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Width: 6, Height: 4, Background: color.RGBA{R: '.', A: 255}})
		if got := fixture.Spell(6, 4, rendertest.Frame(t, r, tiled.NewWorldView(w)).RGBAAt); got != "..ef.. ..gh.. ab..ij cd..kl" {
			t.Errorf("got %q", got)
		}
	})
	for text, want := range map[string]string{
		`{"maps":[{"fileName":"lost.tmx"}]}`:                                            `w.world:1:10: cannot find "lost.tmx"`,
		`{"maps":[{"fileName":"w.world"}]}`:                                             "refers back",
		`{"patterns":[{"regexp":"(\\d+)"}]}`:                                            "needs one for x and one for y",
		`{"patterns":[{"regexp":"(?<=a)(b"}]}`:                                          "error parsing regexp",
		`{"maps":[` + strings.Repeat(`{"fileName":"m"},`, 1<<14) + `{"fileName":"m"}]}`: "limit of 16384 maps",
	} {
		fixture.WantError(t, fixture.Error(tiled.LoadWorld(assets.New(mapFS(tmx("", ""), "maps/w.world", text)), "maps/w.world")), want)
	}
}

func TestWorldsPreloadAndReload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := mapFS(finite("csv", 1, 1, []tiled.GID{1}), worldFiles()...)
		l := assets.New(fsys)
		fixture.Must(0, l.Preload(t.Context(), "maps/w.world").Wait())
		first := fixture.Must(tiled.LoadWorld(l, "maps/w.world")).Maps[0].Map
		shown := first.Tile(1).Texture
		fsys["art/grid.png"].Data = []byte(fixture.Letters("... .zz .zz"))
		fsys["maps/m"].Data = []byte(finite("csv", 2, 1, []tiled.GID{0, 1}))
		fixture.Must(l.Reload())
		synctest.Wait()
		changed := fixture.Must(l.Reload())
		if !slices.Contains(changed, "maps/w.world") || fixture.Picture(shown) != "zz zz" || first.Layers[0].At(1, 0) != 1 {
			t.Errorf("%q changed, and the tile shows %q", changed, fixture.Picture(shown))
		}
	})
}

func TestWorldCostIsLinear(t *testing.T) {
	fixture.WantLinear(t, 30, func(maps int) func() {
		files := []string{"maps/w.world", world}
		for i := range maps {
			files = append(files, fmt.Sprintf("maps/part_%d_0.tmx", i), finite("csv", 1, 1, []tiled.GID{2}))
		}
		l := assets.New(mapFS(tmx("", ""), files...))
		return func() { tiled.NewWorldView(fixture.Must(tiled.LoadWorld(l, "maps/w.world"))) }
	})
}

func FuzzWorld(f *testing.F) {
	f.Add(world)
	f.Fuzz(func(t *testing.T, text string) {
		w, err := tiled.LoadWorld(assets.New(mapFS(fullXML, append(worldFiles(), "maps/w.world", text)...)), "maps/w.world")
		if err != nil {
			fixture.WantError(t, err, "w.world")
			return
		}
		tiled.NewWorldView(w)
	})
}
