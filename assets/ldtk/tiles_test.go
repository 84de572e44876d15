package ldtk_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/ldtk"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

func TestAnIntGridCanBeQueried(t *testing.T) {
	grid := fixture.Must(load(project(town))).Level("Town").Layer("IntGrid").NewGrid()
	found := slices.Collect(grid.ShapesIn(geom.R(0, 0, 4, 4)))
	if len(found) != 1 || found[0].Cell != 3 || found[0].Bounds != geom.R(2, 2, 2, 2) || found[0].Data.(ldtk.Value).Name != "wall" || grid.X() != 1 {
		t.Errorf("found %+v", found)
	}
}

func TestTilesCanBePlacedAndSorted(t *testing.T) {
	hero := layer("Entities", `"entityInstances":[{"__identifier":"Hero","px":[1,1],"width":2,"height":2,"__pivot":[0,0],"__tile":{"tilesetUid":1,"x":4,"y":0,"w":2,"h":2}}]`)
	text := project(level(`"identifier":"L","__bgColor":"#2e0000",`, hero, tiles("", tile(0, 0, 0, 0), tile(4, 0, 0, 0), tile(4, 0, 2, 0), tile(2, 2, 0, 0))))
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Width: 6, Height: 4, Background: color.Black})
		level := fixture.Must(load(strings.Replace(text, `"spiky"`, `"{\"sortOffset\": 2}"`, 1))).Level("L")
		view, ground := ldtk.NewView(level), level.Layer("Tiles")
		for _, c := range []struct {
			edit func()
			want string
		}{
			{func() {}, "ab..ij cij.kl .klb.. ..cd.."},
			{func() { view.SortWith(ground, level.Layer("Entities")) }, "ab..ij cij.kl .kab.. ..cd.."},
			{func() { view.SetTile(ground, 2, 0, 1, scene.FlipX) }, "ab...e cij.h. .kab.. ..cd.."},
			{func() { view.SetTile(ground, 0, 0, 1, 0); view.SetTile(ground, 1, 1, -1, 0) }, "e....e .hj.h. .kl... ......"},
		} {
			c.edit()
			if got := fixture.Spell(6, 4, rendertest.Frame(t, r, view).RGBAAt); got != c.want {
				t.Errorf("got %q, want %q", got, c.want)
			}
		}
	})
}

func TestMisuseOfLayersSaysWhy(t *testing.T) {
	level := fixture.Must(load(project(cave))).Level("Cave")
	view := ldtk.NewView(level)
	for want, misuse := range map[string]func(){
		`level "Cave" has no layer "Walls"; it has ["AutoLayer" "Tiles" "Entities"]`: func() { view.Layer(level.Layer("Walls")) },
		`"Tiles" is not an IntGrid`: func() { level.Layer("Tiles").NewGrid() },
		`"Set" has no tile 3`:       func() { view.SetTile(level.Layer("Tiles"), 0, 0, 3, 0) },
		`"Entities" has no tileset`: func() { view.SetTile(level.Layer("Entities"), 0, 0, 0, 0) },
	} {
		func() {
			defer func() {
				if got := fmt.Sprint(recover()); !strings.Contains(got, want) {
					t.Errorf("got %q, want %q", got, want)
				}
			}()
			misuse()
		}()
	}
}
