package tiled_test

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"image"
	"image/color"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/klauspost/compress/zstd"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/random"
	"github.com/warren2d/warren/scene"
)

var support = map[string]string{
	"art/grid.png": fixture.Letters("....... .ab.ef. .cd.gh. ....... .ij.mn. .kl.op. ......."),
	"art/tree.png": fixture.Letters("qrs tuv wxy"),
	"art/grid.tsx": `<tileset name="grid" tilewidth="2" tileheight="2" margin="1" spacing="1" tilecount="4" columns="2"><image source="grid.png"/>
<tile id="3" type="water"><objectgroup><object id="1" x="1" y="0" width="1" height="2"/></objectgroup>
<animation><frame tileid="3" duration="100"/><frame tileid="2" duration="300"/></animation></tile></tileset>`,
	"art/chest.tx": `<template><tileset firstgid="7" source="grid.tsx"/><object name="chest" gid="8" width="4" height="4" rotation="90">
<properties><property name="gold" type="int" value="5"/><property name="locked" type="bool" value="true"/></properties></object></template>`,
}

func mapFS(text string, more ...string) fstest.MapFS {
	files := maps.Clone(support)
	files["maps/m"] = text
	for pair := range slices.Chunk(more, 2) {
		files[pair[0]] = pair[1]
	}
	return fixture.FS(files)
}

func load(text string, more ...string) (*tiled.Map, error) {
	return tiled.Load(assets.New(mapFS(text, more...)), "maps/m")
}

// tmx returns a map of 2x2 pixel cells, with the grid tileset.
func tmx(attributes, body string) string {
	return `<map tilewidth="2" tileheight="2" ` + attributes + `><tileset firstgid="1" source="../art/grid.tsx"/>` + "\n" + body + `</map>`
}

const (
	fullXML = `<map orientation="orthogonal" renderorder="left-up" width="2" height="1" tilewidth="2" tileheight="2" backgroundcolor="#102030" parallaxoriginx="3">
<properties><property name="story">one
two</property><property name="music" type="file" value="../a.ogg"/><property name="fog" type="color" value="#80010203"/>
<property name="boss" type="class" propertytype="Enemy"><properties><property name="speed" type="float" value="1.5"/></properties></property></properties>
<tileset firstgid="1" source="../art/grid.tsx"/>
<tileset firstgid="5" name="props" tilewidth="3" tileheight="3"><tileoffset x="1" y="-1"/><tile id="9" x="1" y="1" width="2" height="2"><image source="../art/tree.png"/></tile></tileset>
<group name="g" opacity="0.5" offsetx="4" parallaxy="0.25" tintcolor="#ff0000">
<layer name="ground" width="2" height="1" visible="0"><data encoding="csv">2147483652,14</data></layer>
<imagelayer name="sky" repeatx="1"><image source="../art/tree.png" trans="750000"/></imagelayer></group>
<objectgroup name="things" draworder="index">
<object id="1" template="../art/chest.tx" x="1" y="2" width="6"><properties><property name="gold" type="int" value="9"/></properties></object>
<object id="2" name="pond" gid="1073741828"/><object id="3"><ellipse/></object><object id="4"><point/></object>
<object id="5" name="fence"><polyline points="0,0 1.5,-2"/></object><object id="6" name="sign"><text wrap="1" halign="center">Hi</text></object></objectgroup></map>`
	fullJSON = `{"type":"map","orientation":"orthogonal","renderorder":"left-up","width":2,"height":1,"tilewidth":2,"tileheight":2,"backgroundcolor":"#102030","parallaxoriginx":3,
"properties":[{"name":"story","type":"string","value":"one\ntwo"},{"name":"music","type":"file","value":"../a.ogg"},{"name":"fog","type":"color","value":"#80010203"},
{"name":"boss","type":"class","propertytype":"Enemy","value":{"speed":1.5}}],
"tilesets":[{"firstgid":1,"source":"../art/grid.tsx"},
{"firstgid":5,"name":"props","tilewidth":3,"tileheight":3,"tileoffset":{"x":1,"y":-1},"tiles":[{"id":9,"x":1,"y":1,"width":2,"height":2,"image":"../art/tree.png"}]}],
"layers":[{"type":"group","name":"g","opacity":0.5,"offsetx":4,"parallaxy":0.25,"tintcolor":"#ff0000","layers":[
{"type":"tilelayer","name":"ground","width":2,"height":1,"visible":false,"data":[2.147483652e9, 14.0]},
{"type":"imagelayer","name":"sky","repeatx":true,"image":"../art/tree.png","transparentcolor":"#750000"}]},
{"type":"objectgroup","name":"things","draworder":"index","objects":[
{"id":1,"template":"../art/chest.tx","x":1,"y":2,"width":6,"properties":[{"name":"gold","type":"int","value":9}]},
{"id":2,"name":"pond","gid":1073741828},{"id":3,"ellipse":true},{"id":4,"point":true,"ellipse":false},
{"id":5,"name":"fence","polyline":[{"x":0,"y":0},{"x":1.5,"y":-2}]},{"id":6,"name":"sign","text":{"text":"Hi","wrap":true,"halign":"center"}}]}]}`
)

func TestEverythingInBothSyntaxes(t *testing.T) {
	for syntax, text := range map[string]string{"XML": fullXML, "JSON": fullJSON} {
		m := fixture.Must(load(text))
		same := func(what string, pairs ...any) {
			for pair := range slices.Chunk(pairs, 2) {
				if !reflect.DeepEqual(pair[0], pair[1]) {
					t.Errorf("%s, %s: got %#v, want %#v", syntax, what, pair[0], pair[1])
				}
			}
		}
		p, group, ground, sky := m.Properties, m.Layer("g"), m.Layer("ground"), m.Layer("sky")
		same("map", m.Grid.Order, scene.LeftUp, m.Background, color.NRGBA{0x10, 0x20, 0x30, 255}, m.ParallaxOrigin, mgl32.Vec2{3, 0})
		same("properties", p.String("story"), "one\ntwo", p.String("music"), "a.ogg", p.Color("fog"), color.NRGBA{1, 2, 3, 0x80}, p.Class("boss").Float("speed"), 1.5, p["boss"].CustomType, "Enemy")
		same("group", group.Opacity, float32(0.5), group.Offset, mgl32.Vec2{4, 0}, group.Parallax, mgl32.Vec2{1, 0.25}, group.Tint, color.NRGBA{R: 255, A: 255}, len(group.Layers), 2)
		same("cells", ground.Visible, false, ground.At(0, 0), scene.FlipX|4, ground.At(2, 0), tiled.GID(0), m.Tile(5) == nil, true)
		same("image", fixture.Picture(sky.Image), "qrs t.v wxy", sky.RepeatX, true, sky.RepeatY, false)
		water, tree := m.Tile(ground.At(0, 0)), m.Tile(ground.At(1, 0))
		same("grid tile", fixture.Picture(water.Texture), "mn op", water.Shapes[0].Size, mgl32.Vec2{1, 2}, water.Animation[1].Duration, 300*time.Millisecond, water.Animation[1].Tile == m.Tile(3), true)
		same("collection tile", fixture.Picture(tree.Texture), "uv xy", tree.Tileset.Offset, mgl32.Vec2{1, -1})
		chest, pond := m.Object("chest"), m.Object("pond")
		same("template", chest.Tile == m.Tile(2), true, chest.Size, mgl32.Vec2{6, 4}, chest.Rotation, float32(math.Pi/2), chest.Properties.Int("gold"), 9, chest.Properties.Bool("locked"), true)
		same("tile object", pond.Class, "water", pond.Flags, scene.FlipY, pond.Size, mgl32.Vec2{2, 2})
		same("shapes", m.Object("fence").Points, []mgl32.Vec2{{}, {1.5, -2}}, m.Object("sign").Text.Text, "Hi", m.Object("sign").Text.HAlign, "center", m.Layer("things").TopDown, false)
		for i, want := range []tiled.Shape{tiled.TileShape, tiled.TileShape, tiled.EllipseShape, tiled.PointShape, tiled.PolylineShape, tiled.TextShape} {
			same("shape", m.Layer("things").Objects[i].Shape, want)
		}
		fsys := mapFS(text)
		delete(fsys, "art/grid.png")
		same("info", fixture.Must(assets.New(fsys).Inspect("maps/m")), assets.Info{Kind: assets.KindMap, Width: 2, Height: 1, Cells: 2})
	}
}

var storages = []string{"csv", "xml", "", "zlib", "gzip", "zstd"}

// store returns the attributes and the content of a <data>.
func store(storage string, cells []tiled.GID) (attributes, content string) {
	switch storage {
	case "csv":
		return `encoding="csv"`, strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", ",\n")
	case "xml":
		return "", `<tile gid="` + strings.ReplaceAll(strings.Trim(fmt.Sprint(cells), "[]"), " ", `"/><tile gid="`) + `"/>`
	}
	raw := fixture.Must(binary.Append(nil, binary.LittleEndian, cells))
	var packed bytes.Buffer
	var w io.WriteCloser
	switch storage {
	case "zlib":
		w = fixture.Must(zlib.NewWriterLevel(&packed, zlib.BestSpeed))
	case "gzip":
		w = fixture.Must(gzip.NewWriterLevel(&packed, gzip.BestSpeed))
	case "zstd":
		w = fixture.Must(zstd.NewWriter(&packed, zstd.WithWindowSize(1<<16), zstd.WithEncoderConcurrency(1)))
	}
	if w != nil {
		fixture.Must(w.Write(raw))
		fixture.Must(0, w.Close())
		raw = packed.Bytes()
	}
	return `encoding="base64" compression="` + storage + `"`, "\n   " + base64.StdEncoding.EncodeToString(raw) + "\n  "
}

func finite(storage string, width, height int, cells []tiled.GID) string {
	attributes, content := store(storage, cells)
	return tmx(fmt.Sprintf(`width="%d" height="%d"`, width, height), `<layer name="L"><data `+attributes+`>`+content+`</data></layer>`)
}

func TestCellsSurviveEveryStorage(t *testing.T) {
	random.Check(t, 100, func(rng random.Source) {
		storage, width := random.Pick(rng, storages...), rng.Between(1, 4)
		shift := rng.Between(0, 1)
		want := map[image.Point]tiled.GID{}
		var attributes, chunks string
		for _, at := range []image.Point{{-width, -2}, {0, -2}, {5*width + shift, 4}} {
			cells := random.Picks[tiled.GID](rng, 2*width, 0, 1, 77, scene.FlipX|scene.Turn120|3)
			for i, gid := range cells {
				if gid != 0 {
					want[at.Add(image.Pt(i%width, i/width))] = gid
				}
			}
			var content string
			attributes, content = store(storage, cells)
			chunks += fmt.Sprintf(`<chunk x="%d" y="%d" width="%d" height="2">%s</chunk>`, at.X, at.Y, width, content)
		}
		m := fixture.Must(load(tmx(`infinite="1"`, `<layer><data `+attributes+`>`+chunks+`</data></layer><layer width="9" height="9"><data encoding="csv"/></layer>`)))
		if got := maps.Collect(m.Layers[0].Cells()); !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		for i := range 40 * 12 {
			if p := image.Pt(i%40-8, i/40-4); m.Layers[0].At(p.X, p.Y) != want[p] {
				t.Fatalf("At%v is %d, want %d", p, m.Layers[0].At(p.X, p.Y), want[p])
			}
		}
	})
}

func TestBrokenMapsNameThePlace(t *testing.T) {
	chain := []string{"maps/self.tsx", `<tileset source="self.tsx"/>`, "maps/a.tx", `<template><tileset firstgid="1" source="a.tsx"/><object/></template>`,
		"maps/a.tsx", `<tileset tilewidth="1" tileheight="1"><tile id="0"><objectgroup><object template="a.tx"/></objectgroup></tile></tileset>`,
		"maps/big.png", fixture.Blank(1100, 1000)}
	for i := range 40 {
		chain = append(chain, fmt.Sprintf("maps/%d.tsx", i), fmt.Sprintf(`<tileset source="%d.tsx"/>`, i+1))
	}
	cases := map[string]string{
		`<map tilewidth="0" tileheight="1"/>`: "m:1:1: the tile size is 0x1",
		`{"type":"tileset"}`:                  "not a Tiled map",
		tmx(`orientation="round"`, ""):        `orientation is "round"`,
		tmx(`width="1" height="2"`, `<layer><data encoding="csv">1,-2</data></layer>`):              `m:2:8: layer "", 1x2 cells: cell 2: "-2"`,
		tmx(`width="1" height="1"`, `<layer><data encoding="base64">!!</data></layer>`):             "m:2:8",
		tmx("", `<layer><data encoding="base64" compression="lzma"/></layer>`):                      `m:2:8: compression is "lzma"`,
		tmx(`width="1" height="1"`, `<layer/>`):                                                     `m:2:1: "data" is missing`,
		finite("zlib", 100000, 100000, nil):                                                         "m:2:1: layer \"L\": 100000x100000 cells take the map over the limit",
		finite("csv", 8000, 8000, []tiled.GID{1}):                                                   "ends after 1",
		tmx("", `<tileset firstgid="9" source="../../grid.tsx"/>`):                                  `m:2:1: cannot find "../../grid.tsx"`,
		tmx("", `<tileset firstgid="9" source="self.tsx"/>`):                                        "m:2:1: maps/self.tsx:1:1: maps/self.tsx refers back",
		tmx("", `<objectgroup><object template="a.tx"/></objectgroup>`):                             "maps/a.tx refers back",
		tmx("", `<tileset firstgid="9" source="0.tsx"/>`):                                           "limit of 32 files",
		tmx("", `<tileset tilewidth="1" tileheight="1"><image source="big.png"/></tileset>`):        "limit of 1048576 tiles",
		tmx("", `<objectgroup><object><polygon points="1,NaN"/></object></objectgroup>`):            `m:2:22: "1,NaN" is not a point`,
		tmx("", `<properties><property name="n" type="int" value="x"/></properties>`):               `m:2:13: property "n"`,
		tmx("", `<layer><data><chunk x="-268435456" width="1" height="1">1</chunk></data></layer>`): "m:2:14: layer \"\" has cells past the limit",
		tmx("", strings.Repeat("<group>", 300)):                                                     "limit of 256 levels",
	}
	for _, storage := range storages {
		cases[finite(storage, 2, 2, []tiled.GID{1, 2, 3})] = `m:2:17: layer "L", 2x2 cells: the data ends after 3`
		cases[finite(storage, 1, 2, []tiled.GID{1, 2, 3})] = "holds more than 2"
	}
	for _, storage := range storages[3:] {
		cases[finite(storage, 1, 1, make([]tiled.GID, 1<<23))] = "holds more than 1"
	}
	for text, want := range cases {
		if _, size := fixture.Cost(func() {
			_, err := load(text, chain...)
			fixture.WantError(t, err, want)
		}); size > 16<<20 {
			t.Errorf("%q took %d bytes", want, size)
		}
	}
}

func TestCellGeometry(t *testing.T) {
	for _, c := range []struct {
		grid         scene.TileGrid
		cell, bounds geom.Rect // of the cell 1,1 and of a 3x2 map of 16x8 cells
	}{
		{scene.TileGrid{}, geom.R(16, 8, 16, 8), geom.R(0, 0, 48, 16)},
		{scene.TileGrid{Orientation: scene.Isometric}, geom.R(8, 8, 16, 8), geom.R(0, 0, 40, 20)},
		{scene.TileGrid{Orientation: scene.Staggered}, geom.R(24, 4, 16, 8), geom.R(0, 0, 56, 12)},
		{scene.TileGrid{Orientation: scene.Staggered, StaggerX: true, StaggerEven: true}, geom.R(8, 8, 16, 8), geom.R(0, 0, 32, 20)},
		{scene.TileGrid{Orientation: scene.Hexagonal, HexSide: 4, StaggerEven: true}, geom.R(16, 6, 16, 8), geom.R(0, 0, 56, 14)},
		{scene.TileGrid{Orientation: scene.Hexagonal, HexSide: 8, StaggerX: true}, geom.R(12, 12, 16, 8), geom.R(0, 0, 40, 20)},
	} {
		m := tiled.Map{Grid: c.grid, Width: 3, Height: 2}
		m.Grid.Width, m.Grid.Height = 16, 8
		if m.CellRect(1, 1) != c.cell || m.Bounds() != c.bounds {
			t.Errorf("%+v: the cell is %v and the bounds are %v", m, m.CellRect(1, 1), m.Bounds())
		}
		random.Check(t, 100, func(rng random.Source) {
			// The diamond inside a cell's box is inside the cell, whatever its shape.
			cell := image.Pt(rng.Between(-9, 9), rng.Between(-9, 9))
			u, v := rng.Float(-0.49, 0.49), rng.Float(-0.49, 0.49)
			r := m.CellRect(cell.X, cell.Y)
			if got := m.CellAt(mgl32.Vec2{r.X + r.W*(1+u-v)/2, r.Y + r.H*(1+u+v)/2}); got != cell {
				t.Fatalf("%+v: got %v", m, got)
			}
		})
	}
}

func TestReloadKeepsTileTextures(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := mapFS(finite("csv", 1, 1, []tiled.GID{1}))
		l := assets.New(fsys)
		m, set := fixture.Must(tiled.Load(l, "maps/m")), fixture.Must(tiled.LoadTileset(l, "art/grid.tsx"))
		shown := m.Tile(1).Texture
		fsys["art/grid.png"].Data, fsys["maps/m"].Data = []byte(fixture.Letters("... .zz .zz")), []byte(finite("csv", 2, 1, []tiled.GID{0, 1}))
		fixture.Must(l.Reload())
		synctest.Wait()
		changed := fixture.Must(l.Reload())
		if len(changed) != 3 || fixture.Picture(shown) != "zz zz" || m.Layers[0].At(1, 0) != 1 || m.Tile(1).Texture != shown || fixture.Picture(set.Tiles[0].Texture) != "zz zz" {
			t.Errorf("%q changed, and the tile shows %q", changed, fixture.Picture(shown))
		}
	})
}

func bigMap(storage string, side int) fstest.MapFS {
	cells := make([]tiled.GID, side*side)
	for i := range cells {
		cells[i] = tiled.GID(1 + i*i%7%3)
	}
	return mapFS(finite(storage, side, side, cells))
}

func TestMapCostIsLinear(t *testing.T) {
	for _, storage := range []string{"csv", "zlib"} {
		cost := func(side int) (count, size uint64) {
			fsys := bigMap(storage, side)
			return fixture.Cost(func() {
				if fixture.Must(tiled.Load(assets.New(fsys), "maps/m")).Layers[0].At(side-1, side-1) == 0 {
					t.Error("the last cell is empty")
				}
			})
		}
		smallCount, smallSize := cost(250)
		if count, size := cost(1000); count > 2*smallCount || size > 17*smallSize {
			t.Errorf("%s: 250x250 takes %d allocations and %d bytes, and 1000x1000 takes %d and %d", storage, smallCount, smallSize, count, size)
		}
	}
}

func BenchmarkLoad(b *testing.B) {
	for _, storage := range []string{"csv", "zlib", "zstd"} {
		for _, side := range []int{250, 1000} {
			b.Run(fmt.Sprintf("%s/%d", storage, side), func(b *testing.B) {
				fsys := bigMap(storage, side)
				b.ReportAllocs()
				for b.Loop() {
					fixture.Must(tiled.Load(assets.New(fsys), "maps/m"))
				}
			})
		}
	}
}

func FuzzMap(f *testing.F) {
	f.Add(fullXML, support["art/grid.tsx"])
	f.Add(fullJSON, `{"tilewidth":2,"tileheight":2,"image":"grid.png","properties":{"a":1},"tiles":{"1":{"animation":[{"tileid":0,"duration":1}]}}}`)
	f.Add(`{"infinite":true,"tilewidth":2,"tileheight":2,"orientation":"hexagonal","layers":[{"chunks":[{"x":-1,"y":0,"width":1,"height":1,"data":[1]}]}]}`, "")
	for _, storage := range storages {
		f.Add(finite(storage, 2, 1, []tiled.GID{1, 4}), support["art/grid.tsx"])
	}
	f.Fuzz(func(t *testing.T, text, tileset string) {
		m, err := load(text, "art/grid.tsx", tileset)
		if err != nil {
			fixture.WantError(t, err, "maps/m")
			return
		}
		tiled.NewView(m).Look(geom.R(-5, -5, 50, 50))
		for l := range m.AllLayers() {
			for _, c := range l.Chunks {
				if len(c.Cells) != c.Bounds.Dx()*c.Bounds.Dy() {
					t.Errorf("%d cells in %v", len(c.Cells), c.Bounds)
				}
			}
		}
	})
}
