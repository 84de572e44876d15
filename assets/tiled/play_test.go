package tiled_test

import (
	"fmt"
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func crisp(text string) *tiled.Map {
	return fixture.Must(tiled.Load(assets.New(mapFS(text)).With(texture.Options{Filter: texture.Nearest}), "maps/m"))
}

// spell checks a stage's picture, of 6 by 4 pixels.
func spell(t *testing.T, r *warren.Renderer, stage scene.Node, what, want string) {
	t.Helper()
	if got := fixture.Spell(6, 4, rendertest.Frame(t, r, stage).RGBAAt); got != want {
		t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

var tiny = warren.Options{Width: 6, Height: 4, Background: color.RGBA{R: '.', A: 255}}

// tree is a tileset whose one tile, GID 900000, is 3 pixels square.
func tree(inTileset, inTile string) string {
	return `<tileset firstgid="900000" tilewidth="3" tileheight="3">` + inTileset + `<tile id="0"><image source="../art/tree.png"/>` + inTile + `</tile></tileset>`
}

func TestAnyGIDCanBePlaced(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		m := crisp(tmx(`width="3" height="2"`, tree("", "")+layerOf("2147483651,77,0,0,0,0")))
		view, r := tiled.NewView(m), b.Open(t, tiny)
		cells := view.Tiles(m.Layers[0])
		for at, gid := range m.Layers[0].Cells() {
			cells.SetCell(at.X, at.Y, gid)
		}
		spell(t, r, view, "with its own GIDs", "ji.... lk.... ...... ......")
		cells.SetCell(0, 1, 4) // which is animated
		cells.SetCell(1, 1, 900000|scene.FlipY)
		scene.Advance(view, 0.2)
		spell(t, r, view, "with tiles that it never had", "ji.... lkwxy. ijtuv. klqrs.")
		if got := []scene.Cell{cells.Cell(0, 0), cells.Cell(1, 0), cells.Cell(1, 1)}; !slices.Equal(got, []scene.Cell{3 | scene.FlipX, 0, 900000 | scene.FlipY}) {
			t.Errorf("the cells are %x", got)
		}
	})
}

func TestTilesSortWithAnObjectLayer(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, tiny)
		for offset, want := range map[string]string{"0": "...... .aqrs. .ctef. ..wgh.", "0.5": "...... .aqrs. .ctuv. ..wxy."} {
			m := crisp(tmx(`width="3" height="2"`, tree("", `<properties><property name="sortOffset" type="float" value="`+offset+`"/></properties>`)+
				`<objectgroup><object gid="1" x="1" y="3"/><object gid="2" x="3" y="4"/></objectgroup>`+layerOf("0,0,0,0,900000,0")))
			view := tiled.NewView(m)
			view.Tiles(m.Layers[1]).SortWith(view.Layer(m.Layers[0]))
			spell(t, r, view, "with a sort offset of "+offset, want)
		}
	})
}

func TestEachCameraHasItsOwnParallax(t *testing.T) {
	const sky = `<group parallaxx="0.5" offsetx="1"><imagelayer parallaxx="0.5" parallaxy="0" repeatx="1"><image source="../art/tree.png"/></imagelayer></group>`
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		for _, noCulling := range []bool{false, true} {
			options := tiny
			options.NoCulling = noCulling
			view, r := tiled.NewView(crisp(tmx(`width="3" height="1" parallaxoriginy="2"`, sky))), b.Open(t, options)
			left, right := scene.NewCamera(view, geom.R(0, 0, 2, 4)), scene.NewCamera(view, geom.R(2, 0, 4, 4))
			left.LookAt(8, 70)       // so the image's x is 2 - 1 in the middle,
			right.LookAt(-12000, -9) // and here -3000 - 1
			stage := scene.NewContainer(left, right)
			spell(t, r, stage, "alone", "qrqrsq tutuvt wxwxyw ......")
			view.Follow(left)
			spell(t, r, stage, "following one", "qrqrsq tutuvt wxwxyw ......")
		}
	})
}

func TestCollisionShapes(t *testing.T) {
	const isometric = `<grid orientation="isometric" width="4" height="2"/>`
	for _, c := range []struct {
		grid, object string
		points       int
		bounds       geom.Rect // in the picture, before the cell flips it
		box, open    bool
	}{
		{"", `x="0" y="1" width="2" height="1">`, 4, geom.R(0, 1, 2, 1), true, false},
		{"", `x="1" y="1" width="2" height="1" rotation="90">`, 4, geom.R(0, 1, 1, 2), true, false},
		{"", `x="1" width="2" height="1"><ellipse/>`, 16, geom.R(1, 0, 2, 1), false, false},
		{"", `width="3" height="1"><capsule/>`, 18, geom.R(0, 0, 3, 1), false, false},
		{"", `x="1" y="2"><point/>`, 1, geom.R(1, 2, 0, 0), false, true},
		{"", `x="1" y="1"><polygon points="0,0 2,2 -1,2"/>`, 3, geom.R(0, 1, 3, 2), false, false},
		{"", `y="1"><polyline points="0,0 2,0"/>`, 2, geom.R(0, 1, 2, 0), false, true},
		{isometric, `width="2" height="2">`, 4, geom.R(0, 1, 4, 2), false, false},
	} {
		m := crisp(tmx(`width="2" height="1"`, tree(c.grid, `<objectgroup><object name="hull" `+c.object+`</object></objectgroup>`)+layerOf("0,2148383648")))
		found := slices.Collect(tiled.NewView(m).Tiles(m.Layers[0]).ShapesIn(geom.R(-9, -9, 30, 30)))
		if len(found) != 1 {
			t.Fatalf("%s: %d shapes", c.object, len(found))
		}
		s, corner := found[0], mgl32.Vec2{2, -1}
		want := geom.R(corner.X()+3-c.bounds.Right(), corner.Y()+c.bounds.Y, c.bounds.W, c.bounds.H)
		if s.Len() != c.points || s.Bounds != want || s.Box != c.box || s.Open != c.open || s.Data.(*tiled.Object).Name != "hull" {
			t.Errorf("%s: got %+v, want the bounds %v", c.object, s, want)
		}
	}
}

func TestAWrongLayerSaysSo(t *testing.T) {
	m, other := fixture.Must(load(fullXML)), fixture.Must(load(fullXML))
	view := tiled.NewView(m)
	for want, misuse := range map[string]func(){
		`no layer "grund"; it has ["g" "ground" "sky" "things"]`: func() { view.Layer(m.Layer("grund")) },
		`no layer "Sky", but it has "sky"`:                       func() { m.Layer("Sky") },
		`"things" is not a tile layer`:                           func() { view.Tiles(m.Layer("things")) },
		`"sky" is not in the view`:                               func() { view.Layer(other.Layer("sky")) },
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
	if l, found := m.LookupLayer("grund"); l != nil || found {
		t.Error("a layer that is not there was found")
	}
}
