package atlas_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/internal/testkit/random"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// checks returns an opaque picture of squares in random colours.
func checks(rng random.Source, size image.Point, square int) *image.RGBA {
	img := image.NewRGBA(image.Rectangle{Max: size})
	for y := 0; y < size.Y; y += square {
		for x := 0; x < size.X; x += square {
			draw.Draw(img, image.Rect(x, y, x+square, y+square), image.NewUniform(rt.RGB(rng.Uint32())), image.Point{}, draw.Src)
		}
	}
	return img
}

func TestSharingChangesNoPixel(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		shared := b.Open(t, warren.Options{Width: 256, Height: 128})
		apart := b.Open(t, warren.Options{Width: 256, Height: 128, NoAtlas: true})
		rng := random.New(2)
		var cells [32]*texture.Texture
		fewer := 0
		for round := range 8 {
			for i := range cells {
				switch {
				case cells[i] != nil && rng.OneIn(2):
					size := cells[i].Source().Size()
					rt.Must(t, cells[i].Source().Update(checks(rng, image.Pt(40, 9), 5), size.Sub(image.Pt(40, 9))))
				case cells[i] != nil && rng.OneIn(2):
					cells[i].Source().Destroy()
					cells[i] = nil
				case cells[i] == nil && (round > 0 || i < 12):
					size, o := image.Pt(rng.Between(520, 560), rng.Between(60, 64)), texture.Options{Filter: texture.Filter(i % 2)}
					if rng.OneIn(4) {
						size, o.Mipmaps = image.Pt(75, 51), true
					}
					cells[i] = must(texture.New(checks(rng, size, 7), &o))
				}
			}
			// Each cell shows the far corner of its source, where a larger layer goes on.
			build := func() *scene.Container {
				root := scene.NewContainer()
				for i, tex := range cells {
					if tex == nil {
						continue
					}
					x, y := float32(i%8*32), float32(i/8*32)
					if (i+round)%7 == 0 {
						tiles := scene.NewTilingSprite(tex)
						tiles.SetSize(30, 30)
						tiles.SetTilePosition(15, 15)
						tiles.SetPosition(x, y)
						root.AddChild(tiles)
						continue
					}
					corner := tex.Frame().Rect
					corner.X, corner.Y, corner.W, corner.H = corner.W-45, corner.H-15, 45, 15
					s := scene.NewSprite(must(tex.Crop(corner)))
					s.SetPosition(x, y)
					s.SetScale(2.0/3, 2)
					root.AddChild(s)
				}
				return root
			}
			off := rt.Off(rt.Frame(t, shared, build()), rt.Frame(t, apart, build()), 2)
			if off != 0 {
				t.Errorf("round %d: %d pixels differ", round, off)
			}
			if shared.Stats().Textures < apart.Stats().Textures-8 {
				fewer++
			}
		}
		if fewer < 4 {
			t.Errorf("sources shared textures in only %d rounds", fewer)
		}
	})
}

func TestSpritesFromManySheetsAreOneDrawFromTheFirstFrame(t *testing.T) {
	for _, count := range []int{20, 60} {
		r, _ := rt.Record(t, warren.Options{})
		var sheets []*texture.Texture
		for range count {
			sheets = append(sheets, must(texture.New(image.NewRGBA(image.Rect(0, 0, 600, 64)), nil)))
		}
		root := scene.NewContainer()
		for i := range 1000 {
			root.AddChild(scene.NewSprite(sheets[i%count]))
		}
		stats := rt.Render(t, r, root)
		if stats.DrawCalls != 1 || stats.TextureBytes > count*600*64*4+4 {
			t.Errorf("%d sheets: %d draws, and %d bytes uploaded", count, stats.DrawCalls, stats.TextureBytes)
		}
	}
}

// A target is drawn into and updated at random, beside a picture to which the same is done.
func TestUpdatesAndDrawingNeverUndoEachOther(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{})
		size := image.Pt(70, 40)
		for kind := range 3 {
			t.Run(fmt.Sprint([]string{"target", "antialiased", "image"}[kind]), func(t *testing.T) {
				random.Check(t, 4, func(rng random.Source) {
					want := image.NewRGBA(image.Rectangle{Max: size})
					canvas := must(texture.NewTarget(size.X, size.Y, &texture.Options{Antialias: kind == 1}))
					if kind == 2 {
						want = checks(rng, size, 9)
						canvas = must(texture.New(want, nil))
					}
					somewhere := func(most int) image.Rectangle {
						area := image.Rect(0, 0, rng.Between(1, most), rng.Between(1, most))
						return area.Add(image.Pt(rng.IntN(size.X-area.Dx()+1), rng.IntN(size.Y-area.Dy()+1)))
					}
					for range 5 {
						for range random.Pick(rng, 0, 1, 33, 200) {
							area := somewhere(3)
							patch := image.NewRGBA(area)
							c := random.Pick(rng, rt.RGB(rng.Uint32()), color.RGBA{9, 8, 7, 99}, color.RGBA{})
							draw.Draw(patch, area, image.NewUniform(c), image.Point{}, draw.Src)
							draw.Draw(want, area, patch, area.Min, draw.Src)
							rt.Must(t, canvas.Source().Update(patch, area.Min))
						}
						area, rgb := somewhere(40), rng.Uint32()&0xffffff
						box := scene.NewSprite(texture.White())
						box.SetPosition(float32(area.Min.X), float32(area.Min.Y))
						box.SetScale(float32(area.Dx()), float32(area.Dy()))
						box.SetTintRGB(rgb)
						draw.Draw(want, area, image.NewUniform(rt.RGB(rgb)), image.Point{}, draw.Src)
						rt.Must(t, r.RenderTo(canvas, scene.NewContainer(box), &warren.DrawOptions{Keep: true}))
						rt.Same(t, must(r.ReadTexture(canvas)), want)
					}
				})
			})
		}
	})
}

func TestUpdatedMipmapsEqualFreshOnes(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r, rng, o := b.Open(t, warren.Options{}), random.New(3), &texture.Options{Mipmaps: true}
		img := checks(rng, image.Pt(255, 150), 16)
		show := func(tex *texture.Texture) *image.RGBA {
			s := scene.NewSprite(tex)
			s.SetScale(0.15, 0.15)
			return rt.Frame(t, r, scene.NewContainer(s))
		}
		updated := must(texture.New(img, o))
		show(updated)
		for range 3 {
			for range 40 {
				patch, at := checks(rng, image.Pt(11, 11), 11), image.Pt(rng.IntN(245), rng.IntN(140))
				draw.Draw(img, patch.Rect.Add(at), patch, image.Point{}, draw.Src)
				rt.Must(t, updated.Source().Update(patch, at))
			}
			rt.Same(t, show(updated), show(must(texture.New(img, o))))
		}
	})
}
