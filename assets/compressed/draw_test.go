package compressed_test

import (
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/adaptor"
	"github.com/warren2d/warren/adaptor/record"
	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

func near(t *testing.T, what string, img *image.RGBA, x, y int, want color.RGBA) {
	t.Helper()
	got := img.RGBAAt(x, y)
	gap := func(a, b uint8) uint8 { return max(a, b) - min(a, b) }
	if max(gap(got.R, want.R), gap(got.G, want.G), gap(got.B, want.B), gap(got.A, want.A)) > 3 {
		t.Errorf("%s: pixel (%d, %d) is %v, want %v", what, x, y, got, want)
	}
}

// Browsers run this too, and between them and the desktop's drivers every family is drawn.
func TestDrawing(t *testing.T) {
	rt.Each(t, func(t *testing.T, b rt.Backend) {
		r := b.Open(t, warren.Options{Width: 64, Height: 64, Background: blue})
		formats := r.Info().Features.Formats
		if !formats.Has(pixel.BC7) && !formats.Has(pixel.ASTC4x4) {
			t.Fatalf("the device has only %v", formats)
		}
		for _, format := range []pixel.Format{pixel.RGBA8, pixel.BC3, pixel.BC7, pixel.ETC2RGBA, pixel.ASTC4x4, pixel.ASTC6x6} {
			if formats.Has(format) {
				t.Run(format.String(), func(t *testing.T) { checkDrawing(t, r, format) })
			}
		}
	})
}

func checkDrawing(t *testing.T, r *warren.Renderer, format pixel.Format) {
	// Not whole blocks: red above, and below it green that is half clear, then all clear.
	size := image.Pt(23, 22)
	k := ktx2{format: int(format.Spec().Vulkan[0]), width: size.X, height: size.Y, scheme: 2}
	k.levels = [][]byte{blocks(format, size, func(x, y int) color.NRGBA {
		return []color.NRGBA{red, red, {0, 255, 0, 128}, {0, 255, 0, 0}}[x/12+y/12*2]
	})}
	upsideDown, mipmapped := k, k
	upsideDown.pairs = []string{"KTXorientation\x00ru"}
	for level := 1; level < pixel.Levels(size); level++ {
		small := pixel.LevelSize(size, level)
		mipmapped.levels = append(mipmapped.levels, solid(format, small.X, small.Y, green)...)
	}
	l := assets.New(fixture.FS(map[string]string{
		"a.ktx2": k.String(), "up.ktx2": upsideDown.String(), "mips.ktx2": mipmapped.String(),
		"a.json": `{"frames": {"a": {"frame": {"x": 0, "y": 12, "w": 12, "h": 10}}}, "meta": {"image": "a.ktx2"}}`,
	}))
	tex := fixture.Must(l.Texture("a.ktx2"))
	opaque, halfGreen := func(c color.NRGBA) color.RGBA { return color.RGBA(c) }, color.RGBA{0, 128, 127, 255}

	img := rt.Frame(t, r, scene.NewContainer(scene.NewSprite(tex)))
	near(t, "opaque", img, 22, 0, opaque(red))
	near(t, "past the edge", img, 23, 0, opaque(blue))
	near(t, "half clear", img, 0, 21, halfGreen)
	near(t, "clear", img, 22, 21, opaque(blue))

	img = rt.Frame(t, r, scene.NewContainer(scene.NewSprite(fixture.Must(l.Texture("up.ktx2")))))
	near(t, "stored upside down", img, 0, 0, halfGreen)
	near(t, "stored upside down", img, 0, 10, opaque(red))

	img = rt.Frame(t, r, scene.NewContainer(scene.NewSprite(fixture.Must(l.Sheet("a.json")).Frames[0].Texture)))
	near(t, "a sheet's frame", img, 11, 0, halfGreen)

	tiling := scene.NewTilingSprite(tex)
	tiling.SetSize(64, 64)
	near(t, "the second tile", rt.Frame(t, r, scene.NewContainer(tiling)), 23, 22, opaque(red))

	small := scene.NewSprite(fixture.Must(l.Texture("mips.ktx2")))
	small.SetScale(0.2, 0.2)
	near(t, "the file's own mipmaps", rt.Frame(t, r, scene.NewContainer(small)), 1, 1, opaque(green))

	read := fixture.Must(r.ReadTexture(tex))
	near(t, "read back", read, 0, 0, opaque(red))
	near(t, "read back", read, 0, 21, color.RGBA{0, 128, 0, 128})
	if err := r.RenderTo(tex, scene.NewContainer(), nil); (err != nil) != format.Compressed() {
		t.Errorf("drawing into it: %v", err)
	}
}

func TestBC7TakesAQuarterOfTheMemory(t *testing.T) {
	gpuBytes := func(tex *texture.Texture) int {
		r, _ := rt.Record(t, warren.Options{})
		sprite := scene.NewSprite(fixture.Must(texture.NewTarget(1, 1, nil)))
		root := scene.NewContainer(sprite)
		before := rt.Render(t, r, root).GPUBytes
		root.AddChild(scene.NewSprite(tex))
		return rt.Render(t, r, root).GPUBytes - before
	}
	png, bc7 := gpuBytes(fixture.Must(load(fixture.Blank(1024, 1024)))), gpuBytes(fixture.Must(load(solidKTX2(pixel.BC7, 1024, red))))
	if png != 4<<20 || bc7 != 1<<20 {
		t.Errorf("the PNG takes %d bytes, and BC7 %d", png, bc7)
	}
}

func TestADeviceThatLacksAFormatSaysWhatToExport(t *testing.T) {
	a := record.New()
	a.SetInfo(func(i *adaptor.Info) { i.Features = adaptor.Features{} })
	r := fixture.Must(warren.NewRenderer(a, warren.Options{}))
	err := r.Render(scene.NewContainer(scene.NewSprite(fixture.Must(load(solidKTX2(pixel.BC7, 4, red)))), scene.NewSprite(texture.White())))
	if err == nil || !strings.Contains(err.Error(), "BC7, which this device lacks: export it as PNG") || r.Stats().DrawCalls != 1 {
		t.Errorf("%d draws, and the error is %v", r.Stats().DrawCalls, err)
	}
	rt.Must(t, r.Close())
}
