package pipes_test

import (
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// card is a picture of 8 by 6 texels, each of its own colour, in one of the ways to store it.
type card struct {
	*texture.Texture
	ink image.Rectangle // the rest is clear
}

// at returns a texel as it shows over black.
func (c card) at(x, y int) color.RGBA {
	if !image.Pt(x, y).In(c.ink) {
		return rendertest.RGB(0)
	}
	return color.RGBA{uint8(30 + 30*x), uint8(40 + 40*y), 0, 0xff}
}

// wrapped is at for a point of an endless pattern.
func (c card) wrapped(x, y float64) color.RGBA {
	return c.at(int(x-8*math.Floor(x/8)), int(y-6*math.Floor(y/6)))
}

// newCards returns the picture as a whole source, and as frames among blue: upright and rotated,
// whole and trimmed.
func newCards(t testing.TB, filter texture.Filter) (cards []card) {
	options, all := &texture.Options{Filter: filter}, image.Rect(0, 0, 8, 6)
	cards = append(cards, card{rendertest.Paint(t, 8, 6, options, func(x, y int) color.Color { return card{ink: all}.at(x, y) }), all})
	for i := range 4 {
		c := card{ink: [...]image.Rectangle{all, image.Rect(1, 2, 6, 5)}[i/2]}
		w, h := c.ink.Dx(), c.ink.Dy()
		frame := texture.Frame{Rect: geom.R(3, 3, float32(w), float32(h)), Size: mgl32.Vec2{8, 6}}
		frame.Trim = geom.R(float32(c.ink.Min.X), float32(c.ink.Min.Y), float32(w), float32(h))
		if i%2 == 1 {
			frame.Rect.W, frame.Rect.H, frame.Rotation = frame.Rect.H, frame.Rect.W, texture.Clockwise
		}
		sheet := rendertest.Paint(t, 16, 16, options, func(x, y int) color.Color {
			x, y = x-3, y-3
			if i%2 == 1 {
				x, y = y, h-1-x
			}
			if p := c.ink.Min.Add(image.Pt(x, y)); p.In(c.ink) {
				return c.at(p.X, p.Y)
			}
			return rendertest.RGB(0x0000ff)
		})
		var err error
		c.Texture, err = sheet.Source().Cut(frame)
		rendertest.Must(t, err)
		cards = append(cards, c)
	}
	return cards
}

// expectScreen checks a frame against a function that gives the pixels of an area. The rest is black.
func expectScreen(t *testing.T, r *warren.Renderer, n scene.Node, area image.Rectangle, at func(x, y int) color.RGBA) {
	t.Helper()
	stage := scene.NewContainer(n)
	got := rendertest.Frame(t, r, stage)
	want := image.NewRGBA(got.Rect)
	for i := range len(want.Pix) / 4 {
		p := image.Pt(i%want.Rect.Dx(), i/want.Rect.Dx())
		want.SetRGBA(p.X, p.Y, rendertest.RGB(0))
		if p.In(area) {
			want.SetRGBA(p.X, p.Y, at(p.X-area.Min.X, p.Y-area.Min.Y))
		}
	}
	rendertest.Same(t, got, want)
}

func TestStretchedPixels(t *testing.T) {
	rendertest.Each(t, func(t *testing.T, b rendertest.Backend) {
		r := b.Open(t, warren.Options{Background: color.Black})
		for name, test := range map[string]func(*testing.T, *warren.Renderer, card){
			"nine-slice": checkNineSlice, "tiling": checkTiling, "plane": checkPlane, "rope": checkRope,
		} {
			t.Run(name, func(t *testing.T) {
				for _, c := range newCards(t, texture.Nearest) {
					test(t, r, c)
				}
			})
		}
		t.Run("no bleeding", func(t *testing.T) { checkNoBleeding(t, r) })
		t.Run("source keeps its wrap", func(t *testing.T) { checkSourceKeepsItsWrap(t, r) })
		t.Run("topologies", func(t *testing.T) { checkTopologies(t, r) })
		t.Run("edits", func(t *testing.T) { checkMeshEdits(t, r) })
		t.Run("render group", func(t *testing.T) { checkStretchedInGroup(t, r) })
		t.Run("replaced texture", func(t *testing.T) { checkStretchedReplace(t, r) })
		t.Run("degenerate", func(t *testing.T) { checkDegenerate(t, r) })
	})
}

func checkNineSlice(t *testing.T, r *warren.Renderer, c card) {
	s := scene.NewNineSliceSprite(c.Texture)
	s.SetBorders(texture.Borders{Left: 2, Top: 1, Right: 3, Bottom: 3})
	s.SetSize(5+3*7, 4+2*5)
	s.SetAnchor(0.5, 1)
	s.SetPosition(20, 30)
	slice := func(at, before, middle, stretch int) int {
		inside := min(max(at-before, 0), middle*stretch)
		return at - inside + inside/stretch
	}
	expectScreen(t, r, s, image.Rect(7, 16, 33, 30), func(x, y int) color.RGBA { return c.at(slice(x, 2, 3, 7), slice(y, 1, 2, 5)) })

	// With half the width that the borders need, all four are halved.
	s.SetSize(2.5, 12)
	s.SetScale(2, 2)
	s.SetAnchor(0, 0)
	expectScreen(t, r, s, image.Rect(20, 30, 25, 54), func(x, y int) color.RGBA { return c.at(x+min(x/2, 1)*3, slice(y, 1, 2, 10)) })
}

func checkTiling(t *testing.T, r *warren.Renderer, c card) {
	s, area := scene.NewTilingSprite(c.Texture), image.Rect(4, 8, 54, 48)
	s.SetSize(50, 40)
	s.SetAnchor(0.5, 0.25)
	s.SetPosition(29, 18)
	s.SetTilePosition(-8_000_003, 6_000_001)
	expectScreen(t, r, s, area, func(x, y int) color.RGBA { return c.wrapped(float64(x+3), float64(y-1)) })

	s.SetTilePosition(3, 0)
	s.SetTileScale(2, -1)
	s.SetTileRotation(math.Pi / 2)
	s.SetApplyAnchorToTexture(true)
	expectScreen(t, r, s, area, func(x, y int) color.RGBA { return c.wrapped((float64(y)-9.5)/2, float64(x)-27.5) })
}

func checkPlane(t *testing.T, r *warren.Renderer, c card) {
	for _, side := range []int{0, 40} {
		plane, tilted := scene.NewMeshPlane(c.Texture, side, side), scene.NewPerspectiveMesh(c.Texture, side, side)
		plane.SetScale(5, 3)
		expectScreen(t, r, plane, image.Rect(0, 0, 40, 18), func(x, y int) color.RGBA { return c.at(x/5, y/3) })
		tilted.SetCorners([4]mgl32.Vec2{{30, 2}, {30, 34}, {6, 34}, {6, 2}})
		expectScreen(t, r, tilted, image.Rect(6, 2, 30, 34), func(x, y int) color.RGBA { return c.at(y/4, 5-x/4) })
	}
}

func checkRope(t *testing.T, r *warren.Renderer, c card) {
	rope := scene.NewMeshRope(c.Texture, []mgl32.Vec2{{4, 20}, {12, 20}, {52, 20}})
	expectScreen(t, r, rope, image.Rect(4, 17, 52, 23), func(x, y int) color.RGBA { return c.at(min(x/2, 4+max(x-8, 0)/10), y) })

	// Each repeat keeps the texture's shape.
	rope.SetTextureScale(2)
	rope.SetPoints([]mgl32.Vec2{{20, 4}, {20, 9}, {20, 30}, {20, 60}})
	expectScreen(t, r, rope, image.Rect(14, 4, 26, 60), func(x, y int) color.RGBA { return c.at(y/2%8, 5-x/2) })
}

// stretchedNodes returns one of each kind, about 24 units wide.
func stretchedNodes(tex *texture.Texture) []scene.Node {
	nine, tiling, tilted := scene.NewNineSliceSprite(tex), scene.NewTilingSprite(tex), scene.NewPerspectiveMesh(tex, 0, 0)
	nine.SetBorders(texture.Borders{Left: 2, Top: 2, Right: 2, Bottom: 2})
	nine.SetSize(24, 16)
	tiling.SetSize(24, 16)
	tiling.SetTileScale(1.5, 1.25)
	tilted.SetCorners([4]mgl32.Vec2{{4, 0}, {20, 0}, {24, 16}, {0, 16}})
	rope, large := scene.NewMeshRope(tex, []mgl32.Vec2{{0, 8}, {12, 8}, {24, 8}}), scene.NewMeshPlane(tex, 40, 40)
	rope.SetTextureScale(1.25)
	large.SetScale(3, 2)
	nodes := []scene.Node{scene.NewAnimatedSprite([]*texture.Texture{tex}), nine, tiling, tilted, rope, large}
	for i, n := range nodes {
		n.Base().SetPosition(float32(i%2*28), float32(i/2*18))
	}
	return nodes
}

func checkNoBleeding(t *testing.T, r *warren.Renderer) {
	for _, c := range newCards(t, texture.Linear) {
		stage := scene.NewContainer(stretchedNodes(c.Texture)...)
		stage.SetPosition(2.3, 1.7)
		stage.SetRotation(0.05)
		img, inked := rendertest.Frame(t, r, stage), 0
		for i := 0; i < len(img.Pix); i += 4 {
			inked += min(int(img.Pix[i]), 1)
			if img.Pix[i+2] > 0 {
				t.Fatalf("a neighbour in the sheet shows (see %s)", rendertest.Save(t, "got", img))
			}
		}
		if inked < 400 {
			t.Errorf("only %d pixels were drawn", inked)
		}
	}
}

func checkSourceKeepsItsWrap(t *testing.T, r *warren.Renderer) {
	c := newCards(t, texture.Nearest)[0]
	tiling, rope, plane := scene.NewTilingSprite(c.Texture), scene.NewMeshRope(c.Texture, []mgl32.Vec2{{0, 9}, {24, 9}}), scene.NewMeshPlane(c.Texture, 2, 2)
	tiling.SetWidth(24)
	rope.SetTextureScale(1)
	plane.Geometry().SetUVs([]mgl32.Vec2{{0, 0}, {3, 0}, {0, 1}, {3, 1}})
	plane.SetScale(3, 1)
	plane.SetPosition(0, 12)
	expectScreen(t, r, scene.NewContainer(tiling, rope, plane), image.Rect(0, 0, 24, 18), func(x, y int) color.RGBA {
		if y >= 12 {
			x = min(x, 7)
		}
		return c.at(x%8, y%6)
	})
}

func checkStretchedInGroup(t *testing.T, r *warren.Renderer) {
	box := scene.NewContainer(stretchedNodes(newCards(t, texture.Linear)[0].Texture)...)
	box.SetPosition(5, 7)
	box.SetTintRGB(0x80ff40)
	box.SetAlpha(0.6)
	stage := scene.NewContainer(box)
	want := rendertest.Frame(t, r, stage)
	rendertest.Pixel(t, want, 5, 7, color.RGBA{9, 24, 0, 0xff})
	for _, on := range []bool{true, false} {
		box.SetRenderGroup(on)
		rendertest.Same(t, rendertest.Frame(t, r, stage), want)
	}
}

func checkStretchedReplace(t *testing.T, r *warren.Renderer) {
	for i := range stretchedNodes(nil) {
		cards := newCards(t, texture.Linear)
		tex := cards[0].Texture
		stage := scene.NewContainer(stretchedNodes(tex)[i])
		rendertest.Render(t, r, stage)
		for _, c := range cards[1:] {
			tex.Replace(c.Texture)
			rendertest.Same(t, rendertest.Frame(t, r, stage), rendertest.Frame(t, r, scene.NewContainer(stretchedNodes(c.Texture)[i])))
		}
	}
}

func checkDegenerate(t *testing.T, r *warren.Renderer) {
	tex, nan := texture.White(), float32(math.NaN())
	stage := scene.NewContainer(
		scene.NewNineSliceSprite(nil), scene.NewTilingSprite(nil), scene.NewAnimatedSprite(nil), scene.NewMesh(tex, nil),
		scene.NewMeshRope(tex, nil), scene.NewMeshRope(tex, []mgl32.Vec2{{9, 9}}), scene.NewMeshRope(tex, []mgl32.Vec2{{9, 9}, {9, 9}}),
		scene.NewMeshRope(tex, []mgl32.Vec2{{0, 9}, {30, 9}, {nan, 9}}),
	)
	for _, bad := range []float32{0, nan, float32(math.Inf(1))} {
		nine, tiling, tilted := scene.NewNineSliceSprite(tex), scene.NewTilingSprite(tex), scene.NewPerspectiveMesh(tex, 0, 0)
		nine.SetSize(bad, 30)
		tiling.SetSize(30, 30)
		tiling.SetTileScale(bad*0, 1)
		tilted.SetCorners([4]mgl32.Vec2{{0, 0}, {bad, 0}, {30, 30}, {0, 30}})
		stage.AddChild(nine, tiling, tilted)
	}
	expectScreen(t, r, stage, image.Rectangle{}, nil)
}
