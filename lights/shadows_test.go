package lights_test

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/lights"
	"github.com/warren2d/warren/scene"
)

type point = mgl32.Vec2

func cross(a, b point) float32 { return a[0]*b[1] - a[1]*b[0] }

// crossings counts the edges of a polygon that a segment crosses.
func crossings(polygon []point, from, to point) (count int) {
	for i, a := range polygon {
		b := polygon[(i+1)%len(polygon)]
		if cross(b.Sub(a), from.Sub(a))*cross(b.Sub(a), to.Sub(a)) < 0 && cross(to.Sub(from), a.Sub(from))*cross(to.Sub(from), b.Sub(from)) < 0 {
			count++
		}
	}
	return count
}

func polar(angle, length float32) point {
	sin, cos := geom.Sincos(angle)
	return point{cos, sin}.Mul(length)
}

// One random polygon under one light of any kind, against rays cast to points all across the light's source.
func TestShadowsAreThoseOfRays(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, small)
		for seed := range uint64(60) {
			dice := rand.New(rand.NewPCG(seed, 20))
			between := func(low, high float32) float32 { return low + (high-low)*dice.Float32() }
			corners := make([]point, 3+dice.IntN(5))
			for i := range corners {
				corners[i] = polar(2*math.Pi*float32(i)/float32(len(corners)), 9)
			}
			occluder := at(lights.NewOccluder(corners...), between(20, 44), between(20, 44))
			occluder.SetRotation(between(0, 7))
			occluder.SetScale(between(0.3, 1.4)*float32(1-2*dice.IntN(2)), between(0.3, 1.4))
			selfShadow := seed%4 < 2
			if selfShadow {
				occluder.SetDepth(0)
			}
			for i := range corners {
				corners[i] = occluder.Transform().Apply(corners[i])
			}
			way, size := between(0, 7), float32(seed%2)*between(1, 6)
			source := occluder.Position().Add(polar(way, between(20, 90)))
			lamp := even(source[0], source[1], 500)
			lamp.SetSoftness(size)
			var light scene.Node = lamp
			if seed%3 == 0 {
				sun := lights.NewDirectional(nil)
				sun.SetRotation(way + math.Pi)
				sun.SetShadows(true)
				sun.SetSoftness(size / 30)
				light = sun
			}
			img := rt.Frame(t, r, lights.NewLit(floor(), light, occluder))
			seen := func(p point) (share float32) {
				to, radius := source, size
				if seed%3 == 0 {
					to, radius = p.Add(polar(way, 300)), 300*float32(math.Tan(float64(size/30)))
				}
				along := to.Sub(p).Normalize()
				const rays = 32
				for i := range rays {
					u := (float32(i)+0.5)/rays*2 - 1
					hits := crossings(corners, p, to.Add(point{-along[1], along[0]}.Mul(u*radius)))
					if hits == 0 || hits == 1 && !selfShadow {
						share += 1.5 * (1 - u*u) / rays // its rim is thinner
					}
				}
				return share
			}
			checkAgainst(t, seed, img, seen)
		}
	})
}

// checkAgainst wants each pixel between the least and the most that a function gives about its centre, within
// the pixel and a half over which a rim is smoothed.
func checkAgainst(t *testing.T, seed uint64, img *image.RGBA, seen func(point) float32) {
	t.Helper()
	for i := 0; i < side*side; i += 3 {
		p, got := point{float32(i%side) + 0.5, float32(i/side) + 0.5}, float32(img.Pix[4*i])/255
		low, high := seen(p), seen(p)
		const slack = 0.05
		for turn := 0; turn < 48 && (got < low-slack || got > high+slack); turn++ {
			near := seen(p.Add(polar(float32(turn)*math.Pi/8, 0.5*float32(1+turn/16))))
			low, high = min(low, near), max(high, near)
		}
		if got < low-slack || got > high+slack {
			t.Fatalf("seed %d: the light at %v is %.2f, want %.2f to %.2f (see %s)", seed, p, got, low, high, rt.Save(t, "got", img))
		}
	}
}

func TestDepthLengthAndOpacity(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, small)
		wall, lamp := lights.NewRectOccluder(geom.R(20, -100, 24, 300)), even(4, 32.5, 200)
		wall.SetDepth(17)
		lit := lights.NewLit(floor(), lamp, wall)
		row := func(want map[int]float64) {
			t.Helper()
			img := rt.Frame(t, r, lit)
			for x, share := range want {
				if math.Abs(float64(img.RGBAAt(x, 32).R)/255-share) > 0.03 {
					t.Errorf("at %d the light is %d of 255, want a share of %v", x, img.RGBAAt(x, 32).R, share)
				}
			}
		}
		row(map[int]float64{19: 1, 20: 1, 28: 0.5, 38: 0, 50: 0})
		wall.SetDepth(100) // deeper than it is thick
		row(map[int]float64{20: 1, 44: 0, 63: 0})
		wall.SetDepth(4)
		lamp.SetX(32)
		row(map[int]float64{2: 0, 19: 0, 20: 1, 43: 1, 44: 0, 60: 0})
		lamp.SetX(19)
		lamp.SetSoftness(12) // most of which would be in the wall
		row(map[int]float64{2: 1, 19: 1, 30: 0, 50: 0})
		rt.Pixel(t, rt.Frame(t, r, lit), 19, 2, gray(1))
		rt.Pixel(t, rt.Frame(t, r, lit), 30, 2, gray(0))
		lamp.SetX(4)
		wall.SetAlpha(0.25)
		row(map[int]float64{55: 0.75})
		lamp.SetShadows(false)
		row(map[int]float64{55: 1})

		sun := lights.NewDirectional(nil)
		sun.SetShadows(true)
		sun.SetShadowLength(80)
		lit = lights.NewLit(floor(), sun, lights.NewLineOccluder(point{-30.5, 0}, point{-30.5, side}))
		row(map[int]float64{2: 0, 29: 0.5, 52: 1})
		wall.SetAlpha(1)
		lit = lights.NewLit(floor(), sun, wall)
		row(map[int]float64{30: 1, 43: 1, 44: 0})
		sun.SetShadowLength(float32(math.Inf(1)))
		row(map[int]float64{30: 0, 43: 0, 44: 0})
	})
}

func TestManyLightsKeepTheirOwnShadows(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Width: 160, Height: 160, Background: color.Black})
		lit := lights.NewLit(floor())
		for i := range 64 {
			lamp := even(float32(i%8*20+10), float32(i/8*20+10), float32(6+i%4))
			wall := lights.NewLineOccluder(point{2, -9}, point{2, 9})
			wall.SetRotation(float32(i%2) * math.Pi)
			lamp.AddChild(wall)
			lit.AddChild(lamp)
		}
		img := rt.Frame(t, r, lit)
		for i := range 64 {
			rt.Pixel(t, img, i%8*20+5, i/8*20+10, gray(float64(1-i%2)))
			rt.Pixel(t, img, i%8*20+14, i/8*20+10, gray(float64(i%2)))
		}
	})
}

// cramped is a device whose textures are small.
type cramped struct{ adaptor.Adaptor }

func (c cramped) Init() (adaptor.Info, error) {
	info, err := c.Adaptor.Init()
	info.MaxTextureSize = 2 * side
	return info, err
}

func TestShadowsThatDoNotFitAreCoarser(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		lit := lights.NewLit(floor(), lights.NewRectOccluder(geom.R(24, 24, 12, 16)))
		for i := range 40 {
			lamp := even(4+float32(i%2)*54, 30+float32(i%5), 200)
			lamp.SetColorRGB(0x0c0000 >> (i % 2 * 8))
			lit.AddChild(lamp)
		}
		want := rt.Frame(t, b.Open(t, small), lit)
		got := rt.Frame(t, rt.Backend(func() adaptor.Adaptor { return cramped{b()} }).Open(t, small), lit)
		for _, p := range []image.Point{{0, 0}, {63, 63}, {63, 0}, {0, 32}, {63, 32}, {45, 32}, {15, 32}, {30, 32}} {
			rt.Pixel(t, got, p.X, p.Y, want.RGBAAt(p.X, p.Y))
		}
		if rt.Off(got, want, 8) == 0 || rt.Off(got, want, 128) > side {
			t.Errorf("want the same shadows with softer rims: see %s and %s", rt.Save(t, "got", got), rt.Save(t, "want", want))
		}
	})
}

func TestTilesShadowAsTheirOutlineDoes(t *testing.T) {
	slope := scene.Tile{Shapes: []scene.TileShape{{Points: []point{{0, 8}, {8, 0}, {8, 8}}}}}
	half := scene.Tile{Shapes: []scene.TileShape{scene.BoxShape(geom.R(0, 4, 8, 4))}}
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, small)
		slope.Texture, half.Texture = rt.Solid(t, 8, 8, color.White), rt.Solid(t, 8, 8, color.White)
		same := func(tiles *lights.TileOccluder, outline ...point) {
			t.Helper()
			polygon := lights.NewOccluder(outline...)
			polygon.SetDepth(tiles.Depth())
			var pictures [2]*image.RGBA
			for i, occluder := range []scene.Node{tiles, polygon} {
				lamp := even(-17, -24, 200)
				lamp.SetSoftness(2)
				pictures[i] = rt.Frame(t, r, at(lights.NewLit(floor(), lamp, occluder), 32, 32)) // chunks meet near the origin
			}
			if rt.Off(pictures[0], pictures[1], 12) > 4 {
				t.Errorf("see %s and %s", rt.Save(t, "tiles", pictures[0]), rt.Save(t, "polygon", pictures[1]))
			}
		}
		layer := scene.NewTileLayer(scene.TileGrid{Width: 8, Height: 8}, scene.Tile{}, slope, half)
		layer.SetCells(image.Rect(-2, -1, 2, 1), []scene.Cell{2, 1, 2 | scene.FlipX, 0, 1, 1, 1, 3})
		tiles := lights.NewTileOccluder(layer)
		same(tiles, point{-16, 0}, point{-8, -8}, point{0, -8}, point{8, 0}, point{8, 4}, point{16, 4}, point{16, 8}, point{-16, 8})
		layer.SetCell(1, 0, 0)
		tiles.SetDepth(float32(math.Inf(1)))
		same(tiles, point{-16, 0}, point{-8, -8}, point{0, -8}, point{8, 0}, point{8, 8}, point{-16, 8})
		tiles.SetFilter(func(c scene.Cell) bool { return c&scene.FlipX == 0 })
		tiles.SetShapesOnly(true)
		same(tiles, point{-16, 0}, point{-8, -8}, point{-8, 0})

		far := scene.NewTileLayer(scene.TileGrid{Width: 8, Height: 8}, scene.Tile{})
		far.Fill(image.Rect(-100, -100, -98, -98), 1)
		sun := lights.NewDirectional(nil)
		sun.SetRotation(math.Pi / 4)
		sun.SetShadows(true)
		img := rt.Frame(t, r, lights.NewLit(floor(), sun, lights.NewTileOccluder(far)))
		rt.Pixel(t, img, 30, 30, gray(0))
		rt.Pixel(t, img, 60, 10, gray(1))

		pair := func(grid scene.TileGrid) *lights.TileOccluder {
			layer := scene.NewTileLayer(grid, scene.Tile{})
			layer.Fill(image.Rect(0, 0, 1, 2), 1)
			return lights.NewTileOccluder(layer)
		}
		same(pair(scene.TileGrid{Orientation: scene.Isometric, Width: 16, Height: 8}), point{0, 0}, point{8, 4}, point{-8, 12}, point{-16, 8})
		same(pair(scene.TileGrid{Orientation: scene.Staggered, Width: 16, Height: 8}), point{8, 0}, point{24, 8}, point{16, 12}, point{0, 4})
		same(pair(scene.TileGrid{Orientation: scene.Oblique, Width: 8, Height: 8, Skew: point{-2, 3}}), point{0, 0}, point{8, 3}, point{4, 19}, point{-4, 16})
		same(pair(scene.TileGrid{Orientation: scene.Hexagonal, Width: 12, Height: 8, HexSide: 4, StaggerX: true}),
			point{4, 0}, point{8, 0}, point{12, 4}, point{8, 8}, point{12, 12}, point{8, 16}, point{4, 16}, point{0, 12}, point{4, 8}, point{0, 4})
	})
}
