package pipes_test

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// eachTileSize runs a test with a function that leaves a layer small, and one that makes it large.
func eachTileSize(t *testing.T, test func(t *testing.T, pad func(*scene.TileLayer))) {
	t.Run("small", func(t *testing.T) { test(t, func(*scene.TileLayer) {}) })
	t.Run("large", func(t *testing.T) {
		test(t, func(l *scene.TileLayer) { l.Fill(image.Rect(9000, 9000, 9030, 9030), 1) })
	})
}

func TestTileFlips(t *testing.T) {
	quarters := [4]color.RGBA{rendertest.RGB(0xff0000), rendertest.RGB(0x00ff00), rendertest.RGB(0x0000ff), rendertest.RGB(0xffffff)}
	const x, y, d = scene.FlipX, scene.FlipY, scene.FlipDiagonal
	// Which quarter of the picture shows at the top left, top right, bottom left and bottom right.
	flips := map[scene.Cell][4]int{
		0: {0, 1, 2, 3}, x: {1, 0, 3, 2}, y: {2, 3, 0, 1}, x | y: {3, 2, 1, 0},
		d: {0, 2, 1, 3}, d | x: {2, 0, 3, 1}, d | y: {1, 3, 0, 2}, d | x | y: {3, 1, 2, 0},
	}
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		tex := rendertest.Paint(t, 8, 16, nil, func(x, y int) color.Color { return quarters[x/4+y/8*2] })
		eachTileSize(t, func(t *testing.T, pad func(*scene.TileLayer)) {
			l := scene.NewTileLayer(scene.TileGrid{Width: 8, Height: 8}, scene.Tile{Texture: tex, Offset: mgl32.Vec2{1, 2}})
			pad(l)
			stage := scene.NewContainer(l)
			for flags, want := range flips {
				l.SetCell(1, 2, 1|flags)
				img, w, h := rendertest.Frame(t, r, stage), 8, 16
				if flags&d != 0 {
					w, h = h, w
				}
				for i, quarter := range want {
					rendertest.Pixel(t, img, 9+i%2*(w-1), 26-h+i/2*(h-1), quarters[quarter])
				}
				rendertest.Pixel(t, img, 9+w, 25, rendertest.RGB(0))
				rendertest.Pixel(t, img, 9, 25-h, rendertest.RGB(0))
			}

			// On a hexagonal grid the top left quarter's middle goes round the tile's, in sixths.
			l = scene.NewTileLayer(scene.TileGrid{Orientation: scene.Hexagonal, HexSide: 16}, scene.Tile{Texture: tex, Size: mgl32.Vec2{32, 32}})
			pad(l)
			for sixths, flags := range []scene.Cell{0, d, scene.Turn120, d | scene.Turn120, d | x | y, scene.Turn120 | x | y} {
				l.SetCell(0, 0, 1|flags)
				at := geom.Rotate(float32(sixths) * math.Pi / 3).Apply(mgl32.Vec2{-8, -8})
				rendertest.Pixel(t, rendertest.Frame(t, r, l), 16+int(at[0]), 16+int(at[1]), quarters[0])
			}
		})
	})
}

var tileGrids = []scene.TileGrid{
	{}, {Order: scene.RightUp}, {Order: scene.LeftDown}, {Order: scene.LeftUp}, {Orientation: scene.Isometric},
	{Orientation: scene.Staggered}, {Orientation: scene.Staggered, StaggerX: true, StaggerEven: true},
	{Orientation: scene.Hexagonal, HexSide: 2, StaggerEven: true}, {Orientation: scene.Hexagonal, HexSide: 4, StaggerX: true},
}

// tilesAsSprites draws cells the plain way: a sprite for each, sorted by where it is.
func tilesAsSprites(grid scene.TileGrid, set []scene.Tile, cells map[image.Point]scene.Cell) *scene.Container {
	var order []image.Point
	for at, cell := range cells {
		if cell != 0 {
			order = append(order, at)
		}
	}
	sign := [...][2]int{scene.RightDown: {1, 1}, scene.RightUp: {1, -1}, scene.LeftDown: {-1, 1}, scene.LeftUp: {-1, -1}}[grid.Order]
	slices.SortFunc(order, func(a, b image.Point) int {
		p, q := grid.CellRect(a.X, a.Y), grid.CellRect(b.X, b.Y)
		return cmp.Or(sign[1]*cmp.Compare(p.Y, q.Y), sign[0]*cmp.Compare(p.X, q.X))
	})
	c := scene.NewContainer()
	for _, at := range order {
		tile, box := set[cells[at]-1], grid.CellRect(at.X, at.Y)
		s := scene.NewSprite(tile.Texture)
		s.SetAnchor(0, 1)
		s.SetPosition(box.X+tile.Offset[0], box.Bottom()+tile.Offset[1])
		c.AddChild(s)
	}
	return c
}

func TestTilesMatchSpritesThroughEditsAndPans(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, art := b.Open(t, warren.Options{}), particleArt(t)
		tall := rendertest.Paint(t, 20, 40, nil, func(x, y int) color.Color { return color.RGBA{uint8(12 * x), 0, uint8(6 * y), 255} })
		set := []scene.Tile{{Texture: art[2]}, {Texture: art[1], Offset: mgl32.Vec2{-30, 25}}, {Texture: art[4]}, {}, {Texture: tall}}
		for seed, grid := range tileGrids {
			for _, reach := range []int{8, 36} {
				grid.Width, grid.Height = 8, 6
				dice := rand.New(rand.NewPCG(uint64(seed), 1))
				l, cells := scene.NewTileLayer(grid, set...), map[image.Point]scene.Cell{}
				stage := scene.NewContainer(l)
				for frame := range 6 {
					for range 2 * reach * reach / (1 + 3*frame) {
						at := image.Pt(dice.IntN(2*reach)-reach, dice.IntN(2*reach)-reach)
						cells[at] = scene.Cell(dice.IntN(5) + dice.IntN(5)/4)
						l.SetCell(at.X, at.Y, cells[at])
					}
					sprites := tilesAsSprites(grid, set, cells)
					x, y := float32(32+frame*(dice.IntN(2*reach)-reach)), float32(32+frame*(dice.IntN(reach)-reach/2))
					sprites.SetPosition(x, y)
					l.SetPosition(x, y)
					rendertest.Same(t, rendertest.Frame(t, r, stage), rendertest.Frame(t, r, sprites))
					if t.Failed() {
						t.Fatalf("%+v, %d cells, frame %d", grid, l.CellCount(), frame)
					}
				}
			}
		}
	})
}

func TestTilesUnderGroupsAndCameras(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, tex := b.Open(t, warren.Options{Background: color.Black}), rendertest.Solid(t, 8, 8, color.White)
		eachTileSize(t, func(t *testing.T, pad func(*scene.TileLayer)) {
			l := scene.NewTileLayer(scene.TileGrid{}, scene.Tile{Texture: tex})
			pad(l)
			l.SetCell(0, 0, 1)
			l.SetCell(-50_000, 70_000, 1)
			parent := scene.NewContainer(l)
			parent.SetPosition(8, 4)
			parent.SetTintRGB(0xff8000)
			l.SetAlpha(0.5)
			world := scene.NewContainer(parent)
			near, far := scene.NewCamera(world, geom.R(0, 0, 32, 64)), scene.NewCamera(world, geom.R(32, 0, 32, 64))
			far.LookAt(-400_000+8, 560_000+4)
			stage := scene.NewContainer(near, far)
			for step := range 5 {
				parent.SetRenderGroup(step&1 != 0)
				l.SetRenderGroup(step&2 != 0)
				img := rendertest.Frame(t, r, stage)
				for _, at := range []image.Point{{8, 4}, {48, 32}} {
					rendertest.Pixel(t, img, at.X, at.Y, rendertest.RGB(0x7f4000))
					rendertest.Pixel(t, img, at.X+7, at.Y+7, rendertest.RGB(0x7f4000))
					rendertest.Pixel(t, img, at.X-1, at.Y, rendertest.RGB(0))
				}
			}
		})
	})
}

func TestTilesHaveNoSeams(t *testing.T) {
	green, magenta := rendertest.RGB(0x00ff00), rendertest.RGB(0xff00ff)
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: magenta})
		want := rendertest.Frame(t, r, scene.NewSprite(rendertest.Solid(t, 64, 64, green)))
		for _, filter := range []texture.Filter{texture.Linear, texture.Nearest} {
			sheet := rendertest.Paint(t, 48, 48, &texture.Options{Filter: filter}, func(x, y int) color.Color {
				return map[bool]color.Color{true: green, false: magenta}[x/16 == 1 && y/16 == 1]
			})
			tex, err := sheet.Source().Cut(texture.Frame{Rect: geom.R(16, 16, 16, 16)})
			rendertest.Must(t, err)
			for _, c := range []struct{ side, origin int }{{22, 0}, {64, 0}, {64, 4000}} {
				l, dice := scene.NewTileLayer(scene.TileGrid{}, scene.Tile{Texture: tex}), rand.New(rand.NewPCG(1, 2))
				for i := range c.side * c.side {
					l.SetCell(c.origin+i%c.side, c.origin+i/c.side, 1|scene.Cell(i%8)<<29)
				}
				stage := scene.NewContainer(l)
				for step := range 40 {
					zoom, middle := 0.3+4*dice.Float32()*dice.Float32(), float32(16*c.origin+8*c.side)
					l.SetScale(zoom, zoom)
					// Every other step puts the edges of tiles on the centres of pixels, or within a hair.
					nudge := 0.5 + float32(step%2)*dice.Float32() + float32(step%5-2)/1024
					l.SetPosition(32-middle*zoom+nudge, 32-middle*zoom+nudge)
					rendertest.Same(t, rendertest.Frame(t, r, stage), want)
					if t.Failed() {
						t.Fatalf("filter %v, %+v, zoom %v", filter, c, zoom)
					}
				}
			}
		}
	})
}

func flickeringTiles(t testing.TB) []scene.Tile {
	red, blue := rendertest.Solid(t, 16, 16, rendertest.RGB(0xff0000)), rendertest.Solid(t, 16, 16, rendertest.RGB(0x0000ff))
	frames := []scene.TileFrame{{Texture: red, Duration: 100 * time.Millisecond}, {Texture: red}, {Texture: blue, Duration: 300 * time.Millisecond}}
	return []scene.Tile{{Texture: red}, {Frames: frames}}
}

func TestAnimatedTiles(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r, set := b.Open(t, warren.Options{Background: color.Black}), flickeringTiles(t)
		eachTileSize(t, func(t *testing.T, pad func(*scene.TileLayer)) {
			l := scene.NewTileLayer(scene.TileGrid{}, set...)
			pad(l)
			l.SetCell(0, 0, 2)
			l.SetCell(300, 0, 2)
			stage := scene.NewContainer(l)
			after := func(dt float32, want uint32) {
				t.Helper()
				scene.Advance(stage, dt)
				rendertest.Pixel(t, rendertest.Frame(t, r, stage), 4, 4, rendertest.RGB(want))
			}
			after(0.099, 0xff0000)
			after(0.001, 0x0000ff)
			after(0.299, 0x0000ff)
			after(40.01, 0xff0000)
			l.Stop()
			after(0.1, 0xff0000)
			l.Play()
			l.SetPosition(-300*16, 0)
			after(0.1, 0x0000ff)
			l.SetTime(0)
			after(0, 0xff0000)
			l.SetTiles(set[0])
			after(0, 0)
			l.SetTiles(set[0], scene.Tile{Texture: set[1].Frames[2].Texture})
			after(0, 0x0000ff)
			l.Clear()
			after(0, 0)
		})
	})
}

func filledTiles(t testing.TB, side int) *scene.TileLayer {
	l := scene.NewTileLayer(scene.TileGrid{}, flickeringTiles(t)...)
	l.Fill(image.Rect(-side/2, -side/2, side/2, side/2), 1)
	return l
}

func TestPanningTilesCostsTheSameAtAnySize(t *testing.T) {
	type cost struct{ bytes, quads, gpuBytes int }
	pan := func(side int, radius float64) (c cost) {
		r, _ := rendertest.Record(t, warren.Options{Width: 320, Height: 240})
		camera := scene.NewCamera(filledTiles(t, side), geom.R(0, 0, 320, 240))
		for frame := range 200 {
			sin, cos := math.Sincos(float64(frame) / 30)
			camera.LookAt(radius*cos, radius*sin)
			s := rendertest.Render(t, r, camera)
			c = (cost{c.bytes + s.UploadBytes(), max(c.quads, s.Quads), max(c.gpuBytes, s.GPUBytes)})
			if s.DrawCalls != 1 {
				t.Fatalf("frame %d takes %d draws", frame, s.DrawCalls)
			}
		}
		return c
	}
	small, large, far := pan(128, 700), pan(4096, 700), pan(4096, 30_000)
	if large != small || small.quads > 64*24 {
		t.Errorf("panning costs %+v at 128 cells a side, and %+v at 4,096", small, large)
	}
	if far.gpuBytes > small.gpuBytes+1<<18 {
		t.Errorf("crossing the whole layer takes %d bytes on the GPU, and staying near its middle %d", far.gpuBytes, small.gpuBytes)
	}
}

func TestTileCosts(t *testing.T) {
	const strip = 32 * adaptor.RecordSize
	r, l := quietRenderer(t), filledTiles(t, 22)
	tex := flickeringTiles(t)[0].Texture
	stage := scene.NewContainer(scene.NewSprite(tex), l, scene.NewSprite(tex))
	if draws := rendertest.Render(t, r, stage).DrawCalls; draws != 1 {
		t.Errorf("a small layer between sprites takes %d draws", draws)
	}
	l.Fill(image.Rect(-256, -256, 256, 256), 1)
	l.SetCell(1, 1, 2)
	l.Fill(image.Rect(200, 200, 256, 256), 2)
	rendertest.Render(t, r, stage)
	expect := func(what string, want int) {
		t.Helper()
		if s := rendertest.Render(t, r, stage); s.RecordBytes < want || s.RecordBytes > want*9/8 {
			t.Errorf("%s uploads %d bytes of records, want %d", what, s.RecordBytes, want)
		}
	}
	expect("a still frame", 0)
	l.SetCell(5, 5, 1|scene.FlipX)
	expect("an edit", strip)
	l.SetCell(-200, 5, 0)
	expect("an edit out of view", 0)
	scene.Advance(stage, 0.05)
	expect("time within a frame", 0)
	scene.Advance(stage, 0.05)
	expect("a new frame", strip)
}

func TestTilesAllocateNothing(t *testing.T) {
	for _, side := range []int{16, 512} {
		r, l, frame := quietRenderer(t), filledTiles(t, side), 0
		stage := scene.NewContainer(l)
		l.SetCell(0, 0, 2)
		step := func() {
			frame++
			l.SetPosition(float32(frame%8*100), float32(frame%4*50))
			l.SetCell(3, 3, scene.Cell(frame%2))
			scene.Advance(stage, 0.1)
			rendertest.Render(t, r, stage)
		}
		for range 100 {
			step()
		}
		rendertest.NoAllocs(t, step)
	}
}

func BenchmarkTilePan(b *testing.B) {
	for _, side := range []int{16, 128, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			r, camera := quietRenderer(b), scene.NewCamera(filledTiles(b, side), geom.R(0, 0, 1280, 720))
			b.ReportAllocs()
			for angle := 0.0; b.Loop(); angle += 0.02 {
				camera.LookAt(200*math.Cos(angle), 400*math.Sin(angle))
				rendertest.Render(b, r, camera)
			}
		})
	}
}

func BenchmarkTileFill(b *testing.B) {
	for _, side := range []int{128, 4096} {
		b.Run(fmt.Sprint(side), func(b *testing.B) {
			for b.Loop() {
				filledTiles(b, side)
			}
		})
	}
}

func TestZoomingOutOfTilesAllocatesWhatTheyNeed(t *testing.T) {
	const side = 512
	r, _ := rendertest.Record(t, warren.Options{Width: 640, Height: 640, Inline: true})
	layer := scene.NewTileLayer(scene.TileGrid{Width: 16, Height: 16}, scene.Tile{Texture: texture.White()})
	layer.Fill(image.Rect(0, 0, side, side), 1)
	camera := scene.NewCamera(layer, geom.R(0, 0, 640, 640))
	camera.LookAt(8*side, 8*side)
	rendertest.Render(t, r, camera)
	camera.SetZoom(0.07)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	stats := rendertest.Render(t, r, camera)
	runtime.ReadMemStats(&after)
	each := (int(after.TotalAlloc-before.TotalAlloc) - stats.GPUBytes) / (side * side) // the recording adaptor's buffers are on the heap
	if stats.Quads != side*side || each > 120 {
		t.Errorf("%d tiles take %d bytes each", stats.Quads, each)
	}
}
