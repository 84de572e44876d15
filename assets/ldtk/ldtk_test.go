package ldtk_test

import (
	"fmt"
	"image"
	"image/color"
	"log"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"testing/synctest"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/ldtk"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// The tiles are "ab cd", "e. .h" and "ij kl". Entity 20 and up have the fits in their order.
var definitions = `"jsonVersion":"1.5.3","defs":{"tilesets":[
{"uid":1,"identifier":"Set","relPath":"art/set.png","pxWid":6,"pxHei":2,"tileGridSize":2,"customData":[{"tileId":1,"data":"spiky"}],"enumTags":[{"enumValueId":"Solid","tileIds":[0,2]}]},
{"uid":2,"relPath":null,"embedAtlas":"LdtkIcons","tileGridSize":16},{"uid":3,"relPath":"unused.png","tileGridSize":16}],
"layers":[{"uid":10,"intGridValues":[{"value":3,"identifier":"wall","color":"#770000"},{"value":1,"color":"#780000"}]},{"uid":11,"tilesetDefUid":1},
{"uid":12,"parallaxFactorX":0.5,"parallaxFactorY":1,"parallaxScaling":false},{"uid":13,"parallaxFactorX":-1,"parallaxFactorY":-1},{"uid":14,"tilePivotX":1,"tilePivotY":0.5}],
"entities":[{"uid":20,"tileRenderMode":"FitInside"},{"uid":21,"tileRenderMode":"Cover"},{"uid":22,"tileRenderMode":"Repeat"},{"uid":23,"tileRenderMode":"Stretch"},
{"uid":24,"tileRenderMode":"FullSizeCropped"},{"uid":25,"tileRenderMode":"FullSizeUncropped"},{"uid":26,"tileRenderMode":"NineSlice","nineSliceBorders":[0,1,0,2]}]}`

func project(levels ...string) string {
	return `{` + definitions + `,"worldLayout":"LinearHorizontal","worlds":[],"levels":[` + strings.Join(levels, ",") + `]}`
}

func level(members string, layers ...string) string {
	return `{` + members + `"pxWid":6,"pxHei":4,"layerInstances":[` + strings.Join(layers, ",") + `]}`
}

func layer(kind, members string) string {
	return `{` + members + `,"__identifier":"` + kind + `","__type":"` + kind + `","__gridSize":2,"__cWid":3,"__cHei":2}`
}

func tiles(members string, list ...string) string {
	return layer("Tiles", members+`"__tilesetDefUid":1,"gridTiles":[`+strings.Join(list, ",")+`]`)
}

func tile(x, y, id, flips int) string {
	return fmt.Sprintf(`{"px":[%d,%d],"src":[%d,0],"f":%d,"t":%d,"d":[0],"a":1}`, x, y, 2*id, flips, id)
}

var art = fixture.Letters("abe.ij cd.hkl")

func files(text string, more ...string) fstest.MapFS {
	all := map[string]string{"game/p.ldtk": text, "game/art/set.png": art}
	for pair := range slices.Chunk(more, 2) {
		all[pair[0]] = pair[1]
	}
	return fixture.FS(all)
}

func load(text string, more ...string) (*ldtk.Project, error) {
	return ldtk.Load(assets.New(files(text, more...)).With(texture.Options{Filter: texture.Nearest}), "game/p.ldtk")
}

var (
	town = level(`"identifier":"Town","iid":"L1","uid":0,"worldX":-1,"__bgColor":"#102030","__neighbours":[{"levelIid":"L2","dir":"e"}],
"fieldInstances":[{"__identifier":"music","__type":"FilePath","__value":"../a.ogg"}],`,
		layer("Entities", `"entityInstances":[{"__identifier":"Player","iid":"E1","px":[3,4],"width":2,"height":4,"__pivot":[0.5,1],"__tags":["actor"],
"__tile":{"tilesetUid":2,"x":0,"y":0,"w":16,"h":16},"fieldInstances":[
{"__identifier":"gold","__type":"Int","__value":2000000000},{"__identifier":"speed","__type":"Float","__value":1.5},{"__identifier":"brave","__type":"Bool","__value":true},
{"__identifier":"name","__type":"String","__value":""},{"__identifier":"pet","__type":"String","__value":null},{"__identifier":"tint","__type":"Color","__value":"#FF8000"},
{"__identifier":"item","__type":"LocalEnum.Item","__value":"Key","__tile":{"tilesetUid":1,"x":4,"y":0,"w":2,"h":1}},
{"__identifier":"home","__type":"Point","__value":{"cx":1,"cy":2}},{"__identifier":"exit","__type":"EntityRef","__value":{"entityIid":"E2"}},
{"__identifier":"rolls","__type":"Array<Int>","__value":[4,null,-6]},{"__identifier":"path","__type":"Array<Point>","__value":[null,{"cx":2,"cy":0}]},
{"__identifier":"friends","__type":"Array<EntityRef>","__value":[{"entityIid":"E2"}]},{"__identifier":"face","__type":"Tile","__value":{"tilesetUid":1,"x":0,"y":0,"w":3,"h":1}}]}]`),
		layer("IntGrid", `"layerDefUid":10,"__pxTotalOffsetX":1,"__opacity":0.5,"intGridCsv":[0,0,0,
0,3.0,1],"autoLayerTiles":[]`))
	cave = level(`"identifier":"Cave","iid":"L2","fieldInstances":[{"__identifier":"music","__type":"FilePath","__value":"b.ogg"}],`,
		layer("Entities", `"entityInstances":[{"__identifier":"Door","iid":"E2","px":[0,0]}]`),
		tiles("", tile(0, 0, 0, 0), tile(0, 0, 1, 3)), layer("AutoLayer", `"layerDefUid":11,"autoLayerTiles":[`+tile(2, 0, 2, 0)+`]`))
	caveEntry = `{"identifier":"Cave","pxWid":6,"pxHei":4,"externalRelPath":"p/Cave.ldtkl","layerInstances":null}`
)

func Example() {
	game, err := ldtk.Load(assets.New(files(project(town, cave))), "game/p.ldtk")
	if err != nil {
		log.Fatal(err)
	}
	level := game.Level("Town")
	view := ldtk.NewView(level)
	view.Follow(scene.NewCamera(view, geom.R(0, 0, 800, 600))) // add the camera to the stage

	player, ground := level.Entity("Player"), level.Layer("IntGrid")
	cell := ground.CellAt(player.Position.Sub(mgl32.Vec2{0, 1}))
	fmt.Println(player.Fields.Float("speed"), ground.Legend[ground.At(cell.X, cell.Y)].Name)
	// Output: 1.5 wall
}

func TestEverythingInEveryLayout(t *testing.T) {
	for what, text := range map[string]string{
		"one file":       project(town, cave),
		"separate files": project(town, caveEntry),
		"several worlds": `{` + definitions + `,"levels":[],"worlds":[{"identifier":"Empty"},{"worldLayout":"LinearHorizontal","levels":[` + town + "," + caveEntry + `]}]}`,
	} {
		fsys := files(text, "game/p/Cave.ldtkl", cave)
		p := fixture.Must(ldtk.Load(assets.New(fsys), "game/p.ldtk"))
		town, cave := p.Level("Town"), p.Level("L2")
		player, grid, stacked := town.Entity("Player"), town.Layers[0], cave.Layer("Tiles")
		f, door := player.Fields, cave.Entity("Door")
		delete(fsys, "game/art/set.png")
		fsys["game/p.json"] = fsys["game/p.ldtk"]
		for pair := range slices.Chunk([]any{
			town.Rect(), geom.R(0, 0, 6, 4), cave.Rect(), geom.R(6, 0, 6, 4), town.Background.Color, color.NRGBA{16, 32, 48, 255},
			town.Neighbours[0] == ldtk.Neighbour{Level: cave, Side: "e"}, true, town.Fields.String("music"), "a.ogg", cave.Fields.String("music"), "game/b.ogg",
			grid.Kind, ldtk.IntGridLayer, grid.At(1, 1), 3, grid.At(3, 0), 0, grid.At(-1, 1), 0, grid.Opacity, float32(0.5), grid.CellRect(1, 1), geom.R(3, 2, 2, 2),
			stacked.Tiles[1].Flips, scene.FlipX | scene.FlipY, stacked.Tiles[1].ID, int32(1), fixture.Picture(stacked.Picture(stacked.Tiles[1]).Texture()), "e. .h",
			stacked.Tileset.Data[1], "spiky", stacked.Tileset.Tags[2], []string{"Solid"}, cave.Layers[0].Tileset == stacked.Tileset, true,
			player.Rect(), geom.R(2, 0, 2, 4), player.Tags, []string{"actor"}, player.Picture.Texture() == nil, true, p.Entity("E2") == door, true,
			f.Int("gold"), 2000000000, f.Bool("brave"), true, f["name"].Null, false, f["pet"].Null, true, f.Color("tint"), color.NRGBA{255, 128, 0, 255},
			f.String("item"), "Key", fixture.Picture(f["item"].Picture.Texture()), "ij", fixture.Picture(f["face"].Picture.Texture()), "abe",
			f.Point("home"), image.Pt(1, 2), f.Entity("exit") == door, true, f.Items("friends")[0].Entity == door, true,
			f.Items("rolls"), []ldtk.Field{{Type: "Int", Value: "4"}, {Type: "Int", Null: true}, {Type: "Int", Value: "-6"}},
			f.Items("path"), []ldtk.Field{{Type: "Point", Null: true}, {Type: "Point", Point: image.Pt(2, 0)}},
			fixture.Must(assets.New(fsys).Inspect("game/p.json")), assets.Info{Kind: assets.KindMap, Cells: 3, Levels: 2},
		}, 2) {
			if !reflect.DeepEqual(pair[0], pair[1]) {
				t.Errorf("%s: got %#v, want %#v", what, pair[0], pair[1])
			}
		}
	}
}

func TestOneLevelFileLoadsAlone(t *testing.T) {
	l := assets.New(files(project(town, caveEntry), "game/p/Cave.ldtkl", cave, "game/p/Old.ldtkl", cave, "game/q/Cave.ldtkl", cave))
	levels := slices.Collect(fixture.Must(ldtk.Load(l, "game/p/Cave.ldtkl")).Levels())
	if len(levels) != 1 || levels[0].Position.X() != 6 || levels[0].Entity("Door") == nil {
		t.Errorf("got %+v", levels)
	}
	fixture.WantError(t, fixture.Error(ldtk.Load(l, "game/p/Old.ldtkl")), "does not list this level")
	fixture.WantError(t, fixture.Error(ldtk.Load(l, "game/q/Cave.ldtkl")), "needs its project, game/q.ldtk")
}

const old = `{"jsonVersion":"0.7.0","defs":{"tilesets":[{"uid":1,"relPath":"art/set.png","tileGridSize":2}],
"layers":[{"uid":10,"autoTilesetDefUid":1,"intGridValues":[{"identifier":"wall"},{"identifier":"lava"}]}],"entities":[{"uid":20,"width":4,"height":2,"pivotX":1,"tileRenderMode":"Crop"}]},
"levels":[{"uid":5,"worldX":7,"pxWid":6,"pxHei":4,"__neighbours":[{"levelUid":5,"dir":"n"}],"layerInstances":[
{"__type":"Entities","__gridSize":2,"__cWid":3,"__cHei":2,"entityInstances":[{"defUid":20,"px":[4,0],"__tile":{"tilesetUid":1,"srcRect":[4,0,2,2]}}]},
{"__type":"IntGrid","layerDefUid":10,"__gridSize":2,"__cWid":3,"__cHei":2,"intGrid":[{"coordId":4,"v":1}]}]}]}`

func TestFilesFromBeforeVersion1(t *testing.T) {
	l := fixture.Must(load(old)).Worlds[0].Levels[0]
	grid, e := l.Layers[0], l.Entity("")
	if grid.Legend[grid.At(1, 1)].Name != "lava" || grid.Tileset == nil || e.Rect() != geom.R(0, 0, 4, 2) || fixture.Picture(e.Picture.Texture()) != "ij kl" || l.Position.X() != 7 || l.Neighbours[0].Level != l {
		t.Errorf("got %+v and %+v", grid, e)
	}
}

func TestViewsShowWhatLDtkShows(t *testing.T) {
	entity := func(definition, width, height, pictureWidth int) string {
		return level("", layer("Entities", fmt.Sprintf(`"entityInstances":[{"defUid":%d,"px":[6,4],"__pivot":[1,1],"width":%d,"height":%d,
			"__tile":{"tilesetUid":1,"x":0,"y":0,"w":%d,"h":2}}]`, definition, width, height, pictureWidth)))
	}
	background := func(mode, place string) string {
		return level(`"__bgColor":"#7A0000","bgRelPath":"art/set.png","bgPos":"` + mode + `","__bgPos":{` + place + `},`)
	}
	cases := []struct {
		name, level, want string
		pan               mgl32.Vec2
	}{
		{name: "flips", level: level("", tiles("", tile(0, 0, 0, 1), tile(2, 0, 0, 2), tile(4, 2, 0, 3))), want: "bacd.. dcab.. ....dc ....ba"},
		{name: "stacked and shifted", level: level("", tiles("", tile(2, 2, 2, 0), tile(1, 1, 0, 0), tile(2, 2, 1, 0), tile(-1, -1, 2, 0))), want: "l..... .ab... .cej.. ..kh.."},
		{name: "the first layer is on top", level: level("", tiles(`"visible":false,`, tile(4, 0, 0, 0)), tiles(`"__pxTotalOffsetX":1,`, tile(0, 0, 1, 0)), tiles("", tile(0, 0, 0, 0))), want: "ae.... cdh... ...... ......"},
		{name: "faded", level: level("", tiles("", tile(0, 0, 0, 0), strings.Replace(tile(0, 0, 2, 0), `"a":1`, `"a":0.25`, 1))), want: "cd.... ef.... ...... ......"},
		{name: "pivot", level: level("", strings.Replace(tiles(`"layerDefUid":14,`, tile(0, 0, 0, 0)), `"__gridSize":2`, `"__gridSize":4`, 1)), want: "...... ..ab.. ..cd.. ......"},
		{name: "colours", level: level("", layer("IntGrid", `"layerDefUid":10,"intGridCsv":[3,0,9,0,1,0]`)), want: "ww.... ww.... ..xx.. ..xx.."},
		{name: "rules", level: level("", layer("IntGrid", `"layerDefUid":11,"intGridCsv":[1,1,1,1,1,1],"autoLayerTiles":[`+tile(2, 0, 0, 0)+`]`)), want: "..ab.. ..cd.. ...... ......"},
		{name: "background", level: background("Cover", `"topLeftPx":[1,0],"scale":[2,1],"cropRect":[4,0,2,2]`), want: "ziijjz zkkllz zzzzzz zzzzzz"},
		{name: "repeated background", level: background("Repeat", `"topLeftPx":[1,0],"scale":[1,1],"cropRect":[0,0,2,2]`), want: "bababa dcdcdc bababa dcdcdc"},
		{name: "parallax", level: level("", tiles(`"layerDefUid":12,`, tile(2, 2, 0, 0))), pan: mgl32.Vec2{-4, 90}, want: "...... ...... ....ab ....cd"},
		{name: "scaled parallax", level: level("", tiles(`"layerDefUid":13,"__pxTotalOffsetX":1,`, tile(2, 2, 0, 0))), pan: mgl32.Vec2{1, 1}, want: ".aabb. .aabb. .ccdd. .ccdd."},
		{name: "fit inside", level: entity(20, 6, 4, 2), want: "..aabb ..aabb ..ccdd ..ccdd"},
		{name: "cover", level: entity(21, 4, 2, 2), want: "...... ...... ..ccdd ..ccdd"},
		{name: "repeat", level: entity(22, 4, 2, 2), want: "...... ...... ..abab ..cdcd"},
		{name: "stretch", level: entity(23, 4, 2, 2), want: "...... ...... ..aabb ..ccdd"},
		{name: "cropped", level: entity(24, 1, 4, 2), want: "...... ...... .....b .....d"},
		{name: "uncropped", level: entity(25, 1, 1, 2), want: "...... ...... ....ab ....cd"},
		{name: "nine-slice", level: entity(26, 6, 2, 4), want: "...... ...... abeee. cd...h"},
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Width: 6, Height: 4, Background: color.RGBA{R: '.', A: 255}})
		for _, c := range cases {
			view := ldtk.NewWorldView(fixture.Must(load(project(c.level))).Worlds[0])
			camera := scene.NewCamera(view, geom.R(0, 0, 6, 4))
			view.Follow(camera)
			camera.Pan(float64(c.pan[0]), float64(c.pan[1]))
			if got := fixture.Spell(6, 4, rendertest.Frame(t, r, scene.NewContainer(camera)).RGBAAt); got != c.want {
				t.Errorf("%s: got %q, want %q", c.name, got, c.want)
			}
		}
	})
}

func TestPreloadReloadAndUnload(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		fsys := files(project(town, caveEntry), "game/p/Cave.ldtkl", cave)
		l := assets.New(fsys)
		fixture.Must(0, l.Preload(t.Context(), "game/p.ldtk").Wait())
		p := fixture.Must(ldtk.Load(l, "game/p.ldtk"))
		held := p.Level("Cave")
		shown := held.Layer("Tiles").Picture(held.Layer("Tiles").Tiles[0]).Texture()
		fsys["game/art/set.png"].Data = []byte(fixture.Letters("zy xw"))
		fsys["game/p/Cave.ldtkl"].Data = []byte(strings.Replace(cave, "Door", "Ladder", 1))
		fixture.Must(l.Reload())
		synctest.Wait()
		changed := fixture.Must(l.Reload())
		if !slices.Contains(changed, "game/p.ldtk") || fixture.Picture(shown) != "zy xw" || held.Entity("Ladder") == nil || p.Level("Town").Neighbours[0].Level != held {
			t.Errorf("%q changed, and the tile shows %q", changed, fixture.Picture(shown))
		}
		l.Unload("game/p.ldtk")
		if !shown.Source().Destroyed() {
			t.Error("the image outlived the project")
		}
	})
}

func TestBrokenAndHugeProjectsAreRefusedCheaply(t *testing.T) {
	grid := func(size, members string) string {
		return project(level("", strings.Replace(layer("IntGrid", members), `"__cWid":3,"__cHei":2`, size, 1)))
	}
	for want, text := range map[string]string{
		`"defs" is missing`:                    `{"levels":[]}`,
		`__type is "Paint"`:                    project(level("", layer("Paint", `"a":1`))),
		"has 2 values for 8000x8000 cells":     grid(`"__cWid":8000,"__cHei":8000`, `"intGridCsv":[1,2]`),
		"limit of 67108864 cells":              grid(`"__cWid":9000,"__cHei":9000`, `"intGrid":[{"coordId":0}]`),
		`cell 2: "1.5" is not a value`:         grid(`"__cWid":2,"__cHei":1`, `"intGridCsv":[1,1.5]`),
		"has no cell 7":                        grid(`"__cWid":2,"__cHei":1`, `"intGrid":[{"coordId":7}]`),
		"px is not a list of 2 numbers":        project(level("", tiles("", `{"px":[1],"src":[0,0]}`))),
		"pixels from its corner":               project(level("", tiles("", tile(1<<27, 0, 0, 0)))),
		`cannot find "unused.png"`:             project(level("", layer("Tiles", `"__tilesetDefUid":3,"gridTiles":[`+tile(0, 0, 0, 0)+`]`))),
		`cannot find "p/Lost.ldtkl"`:           project(strings.Replace(caveEntry, "p/Cave", "p/Lost", 1)),
		`game/p/Bad.ldtkl:2:1: "pxWid" is mis`: project(strings.Replace(caveEntry, "p/Cave", "p/Bad", 1)),
		"is the file of two levels":            project(caveEntry, caveEntry),
		"limit of 1048576 layers, entities":    project(level(`"fieldInstances":[{"__value":[` + strings.Repeat("1,", 1<<20) + `1]}],`)),
	} {
		l := assets.New(files(text, "game/p/Cave.ldtkl", cave, "game/p/Bad.ldtkl", "\n{}"))
		fixture.WantCheapError(t, len(text), func() error { return fixture.Error(ldtk.Load(l, "game/p.ldtk")) }, "game/p.ldtk:", want)
	}
}

func bigProject(levels, count int) string {
	var list []string
	for i := range count {
		list = append(list, tile(i/2%100*2+i%2, i/200*2, i%3, i%4))
	}
	return project(slices.Repeat([]string{level("", tiles("", list...))}, levels)...)
}

func TestCostIsLinear(t *testing.T) {
	for _, write := range []func(int) string{func(n int) string { return bigProject(1, 100*n) }, func(n int) string { return bigProject(n, 100) }} {
		fixture.WantLinear(t, 30, func(size int) func() {
			text := write(size)
			return func() { ldtk.NewWorldView(fixture.Must(load(text)).Worlds[0]) }
		})
	}
}

func BenchmarkLoadAndView(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			text := bigProject(1, count)
			b.ReportAllocs()
			for b.Loop() {
				ldtk.NewWorldView(fixture.Must(load(text)).Worlds[0])
			}
		})
	}
}

func FuzzProject(f *testing.F) {
	f.Add(project(town, caveEntry), cave)
	f.Add(old, "")
	f.Add(project(caveEntry), level(`"bgRelPath":"art/set.png","bgPos":"Repeat","__bgPos":{"topLeftPx":[1,0],"scale":[1,1],"cropRect":[0,0,2,2]},`,
		layer("Entities", `"layerDefUid":13,"entityInstances":[{"defUid":21,"px":[6,4],"width":3,"height":1,"__tile":{"tilesetUid":1,"x":0,"y":0,"w":2,"h":2}}]`)))
	f.Fuzz(func(t *testing.T, text, level string) {
		p, err := load(text, "game/p/Cave.ldtkl", level)
		if err != nil {
			fixture.WantError(t, err, "game/p.ldtk")
			return
		}
		for _, w := range p.Worlds {
			ldtk.NewWorldView(w)
		}
	})
}
