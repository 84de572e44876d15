package tiled_test

import (
	"fmt"
	"image/color"
	"log"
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

func Example() {
	art := fixture.FS(map[string]string{
		"tiles.png": fixture.Blank(32, 16),
		"level.tmx": `<map width="2" height="1" tilewidth="16" tileheight="16">
			<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="tiles.png"/><tile id="1" type="lava"/></tileset>
			<layer name="ground"><data encoding="csv">1,2</data></layer>
			<objectgroup><object name="start" x="20" y="8"><point/></object></objectgroup>
		</map>`,
	})
	level, err := tiled.Load(assets.New(art), "level.tmx")
	if err != nil {
		log.Fatal(err)
	}
	view := tiled.NewView(level)

	cell := level.CellAt(level.Object("start").Position)
	fmt.Println(cell, level.Tile(level.Layer("ground").At(cell.X, cell.Y)).Class, view.Width())
	// Output: (1,0) lava 32
}

func layerOf(cells string) string { return `<layer><data encoding="csv">` + cells + `</data></layer>` }

func TestViewsShowWhatTiledShows(t *testing.T) {
	const (
		row   = `width="3" height="1"`
		trees = `<tileset firstgid="5" tilewidth="3" tileheight="3" %s<tile id="0"><image source="../art/tree.png"/></tile></tileset>`
		sky   = `<image source="../art/tree.png"/></imagelayer>`
	)
	objects := func(list string) string { return `<objectgroup>` + list + `</objectgroup>` }
	cases := []struct {
		name, text, want string
		pan              mgl32.Vec2
		seconds          float32
	}{
		{name: "flips", text: tmx(`width="3" height="2"`, layerOf("1,2147483649,1073741825,536870913,2684354561,99")), want: "abbacd cddcab acca.. bddb.."},
		{name: "hidden and offset", text: tmx(row, `<group offsetx="1"><group offsety="2">`+layerOf("2,0,0")+`</group></group><group visible="0">`+layerOf("1,1,1")+`</group>`), want: "...... ...... .ef... .gh..."},
		{name: "animation", text: tmx(row, layerOf("4,1,0")+objects(`<object gid="4" x="4" y="4"/>`)), seconds: 0.2, want: "ijab.. klcd.. ....ij ....kl"},
		{name: "tall tile", text: tmx(row, fmt.Sprintf(trees, `><tileoffset x="1" y="2"/>`)+layerOf("0,5,0")), want: "...... ...qrs ...tuv ...wxy"},
		{name: "grid-sized tile", text: tmx(row, fmt.Sprintf(trees, `tilerendersize="grid">`)+layerOf("0,5,0")), want: "..qs.. ..wy.. ...... ......"},
		{name: "isometric", text: tmx(`orientation="isometric" width="2" height="1"`, layerOf("1,0")+objects(`<object gid="2" x="8" y="0"/>`)), want: "ab.... cd.... ....ef ....gh"},
		{name: "objects", text: tmx(row, objects(`<object gid="2147483649" x="0" y="2" width="4" height="2"/><object gid="2" x="4" y="2" rotation="90"/>`)), want: "bbaa.. ddcc.. ....ge ....hf"},
		{name: "diagonal objects", text: tmx(row, objects(`<object gid="536870913" x="0" y="4" width="4" height="2"/><object gid="2684354562" x="3" y="2"/>`)), want: "ac.ge. ac.hf. bd.... bd...."},
		{name: "old position", text: tmx(row, `<layer x="1" y="1" width="1" height="1"><data encoding="csv">2</data></layer>`), want: "...... ...... ..ef.. ..gh.."},
		{name: "oblique", text: tmx(`orientation="oblique" skewx="1" skewy="1" width="2" height="1"`, layerOf("1,2")+objects(`<object gid="3" x="0" y="4"/>`)), want: ".ab... .cdef. ..ijh. ..kl.."},
		{name: "top down", text: tmx(row, objects(`<object gid="1" x="0" y="3"/><object gid="2" x="1" y="2"/>`)), want: ".ef... abh... cd.... ......"},
		{name: "alignment", text: tmx(row, fmt.Sprintf(trees, `objectalignment="topright"><tileoffset x="1" y="0"/>`)+objects(`<object gid="1073741829" x="4" y="1"/>`)), want: "...... ..wxy. ..tuv. ..qrs."},
		{name: "repeat", text: tmx(row, `<imagelayer repeatx="1" offsetx="1">`+sky), pan: mgl32.Vec2{-300, 0}, want: "sqrsqr vtuvtu ywxywx ......"},
		{name: "parallax", text: tmx(row+` parallaxoriginx="3" parallaxoriginy="2"`, `<group parallaxx="0.5"><imagelayer parallaxx="0.5" parallaxy="0">`+sky+`</group>`), pan: mgl32.Vec2{-8, 50}, want: "..qrs. ..tuv. ..wxy. ......"},
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Width: 6, Height: 4, Background: color.RGBA{R: '.', A: 255}})
		for _, c := range cases {
			view := tiled.NewView(fixture.Must(tiled.Load(assets.New(mapFS(c.text)).With(texture.Options{Filter: texture.Nearest}), "maps/m")))
			camera := scene.NewCamera(view, geom.R(0, 0, 6, 4))
			stage := scene.NewContainer(camera)
			view.Follow(camera)
			rendertest.Render(t, r, stage)
			camera.Pan(float64(c.pan[0]), float64(c.pan[1]))
			scene.Advance(stage, c.seconds)
			if got := fixture.Spell(6, 4, rendertest.Frame(t, r, stage).RGBAAt); got != c.want {
				t.Errorf("%s: got %q, want %q", c.name, got, c.want)
			}
		}
	})
}

func TestViewKeepsLayerSettingsAndPansWithoutGarbage(t *testing.T) {
	m := fixture.Must(load(fullXML))
	view := tiled.NewView(m)
	if g := view.Layer(m.Layer("g")); g.Alpha() != 0.5 || g.Tint() != (color.NRGBA{R: 255, A: 255}) || g.Label() != "g" {
		t.Errorf("the group has alpha %v and tint %v", g.Alpha(), g.Tint())
	}
	if view.Tiles(m.Layer("ground")).CellCount() != 2 || view.Sprite(m.Object("chest")).Label() != "chest" || view.Sprite(m.Object("fence")) != nil {
		t.Error("the nodes do not match the map")
	}
	r, _ := rendertest.Record(t, warren.Options{})
	camera := scene.NewCamera(view, geom.R(0, 0, 64, 64))
	stage := scene.NewContainer(camera)
	view.Follow(camera)
	rendertest.Render(t, r, stage)
	step := float32(0)
	if allocs := testing.AllocsPerRun(100, func() { step++; view.Look(geom.R(step, step, 64, 64)) }); allocs != 0 {
		t.Errorf("%v allocations a call", allocs)
	}
}

func BenchmarkNewView(b *testing.B) {
	m := fixture.Must(tiled.Load(assets.New(bigMap("zlib", 1000)), "maps/m"))
	b.ReportAllocs()
	for b.Loop() {
		tiled.NewView(m)
	}
}
