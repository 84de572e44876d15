package tiled_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func TestPropertiesFromBeforeTiled12(t *testing.T) {
	m := fixture.Must(load(`{"tilewidth":2,"tileheight":2,"properties":{"music":"a.ogg"},"propertytypes":{"music":"file"},
		"tilesets":[{"firstgid":1,"tilewidth":1,"tileheight":1,"image":"../art/tree.png","tiles":{"3":{"type":"wall"}},
		"tileproperties":{"3":{"solid":true,"hp":5},"4":{"solid":"true"}},"tilepropertytypes":{"3":{"solid":"bool","hp":"int"}}}]}`))
	wall := m.Tile(4)
	if !wall.Properties.Bool("solid") || wall.Properties["hp"].Type != "int" || wall.Class != "wall" || !m.Tile(5).Properties.Bool("solid") || m.Properties.String("music") != "maps/a.ogg" {
		t.Errorf("the wall is %+v, and the map has %+v", wall, m.Properties)
	}
}

func TestLayersBlend(t *testing.T) {
	flat := func(red uint8) string {
		return fixture.PNG(2, 2, func(int, int) color.NRGBA { return color.NRGBA{R: red, A: 255} })
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{})
		for mode, want := range map[string]uint32{"normal": 51, "add": 153, "multiply": 20, "darken": 51, "lighten": 102, "difference": 51, "screen": 133} {
			m := fixture.Must(load(tmx(`width="1" height="1"`, `<tileset firstgid="9" tilewidth="2" tileheight="2"><image source="over.png"/></tileset>
				<imagelayer><image source="under.png"/></imagelayer><layer mode="`+mode+`"><data encoding="csv">9</data></layer>`), "maps/under.png", flat(102), "maps/over.png", flat(51)))
			rendertest.Pixel(t, rendertest.Frame(t, r, tiled.NewView(m)), 1, 1, rendertest.RGB(want<<16))
		}
	})
	fixture.WantError(t, fixture.Error(load(tmx("", `<group mode="glow"/>`))), `mode is "glow"`)
}

func TestObliqueGeometry(t *testing.T) {
	m := fixture.Must(load(`<map orientation="oblique" width="3" height="2" tilewidth="16" tileheight="8" skewx="4" skewy="-2"/>`))
	if m.CellRect(1, 1) != geom.R(20, 4, 20, 10) || m.Bounds() != geom.R(0, -6, 56, 22) || m.Project(mgl32.Vec2{16, 8}) != (mgl32.Vec2{20, 6}) {
		t.Errorf("the cell is %v and the bounds are %v", m.CellRect(1, 1), m.Bounds())
	}
	random.Check(t, 100, func(rng random.Source) {
		cell := image.Pt(rng.Between(-9, 9), rng.Between(-9, 9))
		inside := mgl32.Vec2{16 * (float32(cell.X) + rng.Float(0.01, 0.99)), 8 * (float32(cell.Y) + rng.Float(0.01, 0.99))}
		if got := m.CellAt(m.Project(inside)); got != cell {
			t.Errorf("got %v, want %v", got, cell)
		}
	})
}

// A large layer draws only the cells that it takes to be in view.
func TestLargeObliqueLayersMissNoCell(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{})
		tile := rendertest.Paint(t, 8, 12, &texture.Options{Filter: texture.Nearest}, func(x, y int) color.Color { return color.RGBA{uint8(30 * x), uint8(20 * y), 0, 255} })
		random.Check(t, 8, func(rng random.Source) {
			skew := random.Pick(rng, mgl32.Vec2{4, 0}, mgl32.Vec2{-20, 2}, mgl32.Vec2{3, -9}, mgl32.Vec2{8, 8}, mgl32.Vec2{0, 5})
			order := scene.TileOrder(rng.IntN(4))
			layer := scene.NewTileLayer(scene.TileGrid{Orientation: scene.Oblique, Width: 8, Height: 8, Skew: skew, Order: order}, scene.Tile{Texture: tile})
			layer.Fill(image.Rect(-40, -40, 40, 40), 1)
			sprites := scene.NewContainer()
			for at := range layer.Cells() {
				s := scene.NewSprite(tile)
				s.SetAnchor(0, 1)
				s.SetPosition(float32(8*at.X)+float32(at.Y+1)*skew[0], float32(8*(at.Y+1))+float32(at.X)*skew[1])
				sprites.AddChild(s)
			}
			x, y := float32(rng.Between(-100, 100)), float32(rng.Between(-100, 100))
			layer.SetPosition(x, y)
			sprites.SetPosition(x, y)
			rendertest.Same(t, rendertest.Frame(t, r, scene.NewContainer(layer)), rendertest.Frame(t, r, scene.NewContainer(sprites)))
		})
	})
}

func TestAStaleTilesetImageMustHaveItsSize(t *testing.T) {
	_, err := load(tmx("", `<tileset firstgid="9" tilewidth="1" tileheight="1"><image source="/old/x.png" width="8" height="8"/></tileset>`), "maps/x.png", fixture.Blank(4, 8))
	fixture.WantError(t, err, "maps/x.png is 4x8, not the declared 8x8")
}

func TestCellsPastTheLimitAreRefusedBeforeAnyAreDecoded(t *testing.T) {
	attributes, content := store("zlib", make([]tiled.GID, 2048*2048))
	text := tmx(`width="2048" height="2048"`, strings.Repeat(`<layer><data `+attributes+`>`+content+`</data></layer>`, 17))
	l := assets.New(mapFS(text))
	fixture.WantCheapError(t, 4*len(text), func() error { return fixture.Error(tiled.Load(l, "maps/m")) }, "over the limit of 67108864")
}
