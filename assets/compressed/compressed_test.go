package compressed_test

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"io/fs"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/warren2d/warren/assets"
	_ "github.com/warren2d/warren/assets/compressed"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

func load(file string) (*texture.Texture, error) {
	return assets.New(fixture.FS(map[string]string{"a": file})).Texture("a")
}

func levelsOf(t *texture.Texture) (levels [][]byte) {
	texstate.Of(t.Source()).Read(func(images []pixel.Image) {
		for _, m := range images {
			levels = append(levels, m.Pix)
		}
	})
	return levels
}

func TestBlocksAndMipmapsAreKeptAsTheyAre(t *testing.T) {
	for format := range pixel.Formats() {
		if !format.Compressed() {
			continue
		}
		spec := format.Spec()
		size := image.Pt(4*spec.Block.X, 2*spec.Block.Y)
		var levels [][]byte
		for level := range pixel.Levels(size) {
			levels = append(levels, bytes.Repeat([]byte{byte(0xff - level)}, format.Bytes(pixel.LevelSize(size, level))))
		}
		var files []string
		for i := range 2 {
			for _, scheme := range []int{0, 2, 3} {
				if spec.Vulkan[i] != 0 {
					files = append(files, ktx2{format: int(spec.Vulkan[i]), width: size.X, height: size.Y, levels: levels, scheme: scheme}.String())
				}
			}
			if spec.DXGI[i] != 0 {
				files = append(files, dds{dxgi: int(spec.DXGI[i]), width: size.X, height: size.Y, levels: levels}.String())
			}
		}
		for i, file := range files {
			tex := fixture.Must(load(file))
			source := tex.Source()
			if source.Format() != format || source.Size() != size || !source.Options().Mipmaps || !slices.EqualFunc(levelsOf(tex), levels, bytes.Equal) {
				t.Errorf("file %d of %v gives %v in %v, or other levels", i, format, source, source.Format())
			}
		}
	}
}

func TestFormatAndAlphaFollowTheFile(t *testing.T) {
	one, half := [][]byte{make([]byte, 16)}, [][]byte{make([]byte, 8)}
	for i, c := range []struct {
		file   interface{ String() string }
		format pixel.Format
		alpha  texture.AlphaMode
	}{
		{dds{fourCC: "DXT1", width: 4, height: 4, levels: half}, pixel.BC1, texture.Premultiply},
		{dds{fourCC: "DXT2", width: 4, height: 4, levels: one}, pixel.BC2, texture.Premultiplied},
		{dds{fourCC: "DXT3", width: 4, height: 4, levels: one}, pixel.BC2, texture.Straight},
		{dds{fourCC: "DXT4", width: 4, height: 4, levels: one}, pixel.BC3, texture.Premultiplied},
		{dds{fourCC: "DXT5", width: 3, height: 1, levels: one}, pixel.BC3, texture.Straight},
		{dds{fourCC: "ATI2", width: 4, height: 4, levels: one}, pixel.BC5, texture.Premultiply},
		{dds{dxgi: 97, width: 4, height: 4, levels: one}, pixel.BC7, texture.Straight},
		{dds{dxgi: 99, alphaMode: 2, width: 4, height: 4, levels: one}, pixel.BC7, texture.Premultiplied},
		{ktx2{format: 157, premultiplied: true, width: 4, height: 4, levels: one}, pixel.ASTC4x4, texture.Premultiplied},
		{ktx2{format: 131, width: 4, height: 4, levels: half}, pixel.BC1, texture.Premultiply}, // no pixel tells it from BC1
	} {
		source := fixture.Must(load(c.file.String())).Source()
		if source.Format() != c.format || source.Options().Alpha != c.alpha {
			t.Errorf("file %d is %v with alpha mode %d", i, source.Format(), source.Options().Alpha)
		}
	}
}

func TestUncompressedPixelsBecomeRGBA(t *testing.T) {
	of := func(pixels string) [][]byte { return [][]byte{[]byte(pixels)} }
	for i, c := range []struct {
		file interface{ String() string }
		want color.RGBA
	}{
		{ktx2{format: 37, width: 1, height: 1, levels: of("\xc8\x64\x00\x33")}, color.RGBA{40, 20, 0, 51}},
		{ktx2{format: 43, width: 1, height: 1, levels: of("\x28\x14\x00\x33"), premultiplied: true}, color.RGBA{40, 20, 0, 51}},
		{ktx2{format: 23, width: 1, levels: of("\x01\x02\x03")}, color.RGBA{1, 2, 3, 255}},
		{ktx2{format: 44, width: 1, height: 1, levels: of("\x01\x02\x03\xff")}, color.RGBA{3, 2, 1, 255}},
		{ktx2{format: 4, width: 1, height: 1, levels: of("\xe0\x07")}, color.RGBA{0, 255, 0, 255}},
		{ktx2{format: 91, width: 1, height: 1, levels: of("\x80\x80\x00\x00\xff\xff\xff\xff")}, color.RGBA{128, 0, 255, 255}},
		{ktx2{format: 9, width: 1, height: 1, levels: of("\x07"), pairs: []string{"KTXo\x00x", "KTXswizzle\x00rrr1"}}, color.RGBA{7, 7, 7, 255}},
		{ktx2{format: 16, width: 1, height: 1, levels: of("\xff\x33"), pairs: []string{"KTXswizzle\x00rrrg"}}, color.RGBA{51, 51, 51, 51}},
		{ktx2{format: 23, width: 1, height: 2, levels: of("aaabbb"), pairs: []string{"KTXorientation\x00ru"}}, color.RGBA{'b', 'b', 'b', 255}},
		{ktx2{format: 37, width: 2, height: 1, levels: of("aaa\xffbbb\xff"), pairs: []string{"KTXorientation\x00ld"}}, color.RGBA{'b', 'b', 'b', 255}},
		{dds{flags: 0x41, bits: 32, masks: [4]int{0xff0000, 0xff00, 0xff, -1 << 24}, width: 1, height: 1, levels: of("\x00\x64\xc8\x33")}, color.RGBA{40, 20, 0, 51}},
		{dds{flags: 0x40, bits: 32, masks: [4]int{0xff0000, 0xff00, 0xff, -1 << 24}, width: 1, height: 1, levels: of("\x01\x02\x03\x00")}, color.RGBA{3, 2, 1, 255}},
		{dds{flags: 0x20000, bits: 8, masks: [4]int{0xff}, width: 1, height: 1, levels: of("\x09")}, color.RGBA{9, 9, 9, 255}},
		{dds{flags: 0x2, bits: 8, masks: [4]int{3: 0xff}, width: 1, height: 1, levels: of("\x09")}, color.RGBA{9, 9, 9, 9}},
		{dds{dxgi: 88, width: 1, height: 1, levels: of("\x01\x02\x03\x00")}, color.RGBA{3, 2, 1, 255}},
	} {
		got := fixture.Pixel(fixture.Must(load(c.file.String())), 0, 0)
		if got != c.want {
			t.Errorf("file %d starts with %v, want %v", i, got, c.want)
		}
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	one := [][]byte{make([]byte, 16)}
	whole := ktx2{format: 145, width: 4, height: 4, levels: one}.String()
	for file, words := range map[string][]string{
		ktx2{width: 4, height: 4, levels: one, scheme: 1}.String():                                          {"Basis", "export it as BC7"},
		ktx2{width: 4, height: 4, levels: one, scheme: 2}.String():                                          {"UASTC", "export it as BC7"},
		ktx2{format: 109, width: 1, height: 1, levels: one}.String():                                        {"VkFormat 109", "export"},
		ktx2{format: 145, width: 4, height: 4, levels: one, faces: 6}.String():                              {"cube map", "2D"},
		ktx2{format: 145, width: 4, height: 4, levels: one, scheme: 9}.String():                             {"scheme 9"},
		ktx2{format: 145, width: 8, height: 4, levels: one, scheme: 2}.String():                             {"level 0", "32 bytes"},
		ktx2{format: 145, width: 1 << 20, height: 4, levels: one}.String():                                  {"limit"},
		ktx2{format: 145, width: 1 << 14, height: 1 << 14, levels: one}.String():                            {"limit"},
		ktx2{format: 145, width: 4, height: 4, levels: one, pairs: []string{"KTXswizzle\x00bgra"}}.String(): {"bgra", "no swizzle"},
		whole[:len(whole)-1]:       {"cut short"},
		whole[:50]:                 {"cut short"},
		"\xabKTX 11\xbb\r\n\x1a\n": {"version 1", "KTX2"},
		dds{fourCC: "UYVY", width: 4, height: 4, levels: one}.String():                {"UYVY", "export"},
		dds{fourCC: "DXT5", width: 4, height: 4, levels: one, shape: 0xfe00}.String(): {"cube map"},
		dds{fourCC: "DXT5", width: 8, height: 8, levels: one}.String():                {"cut short"},
	} {
		_, err := load(file)
		fixture.WantError(t, err, words...)
	}
}

func TestAClaimedSizeTakesNoMemory(t *testing.T) {
	for _, k := range []ktx2{
		{format: 37, width: 1 << 14, height: 1 << 13, levels: [][]byte{make([]byte, 100)}, scheme: 2},
		{format: 37, width: 1, height: 1, levels: [][]byte{make([]byte, 64<<20)}, scheme: 3},
	} {
		file := k.String()
		var err error
		_, size := fixture.Cost(func() { _, err = load(file) })
		if err == nil || size > 4<<20 {
			t.Errorf("%dx%d: %d bytes were taken, and the error is %v", k.width, k.height, size, err)
		}
	}
}

// spy lists the files that are opened.
type spy struct {
	fs.FS
	opened []string
}

func (s *spy) Open(name string) (fs.File, error) {
	s.opened = append(s.opened, name)
	return s.FS.Open(name)
}

func TestTheLoaderPicksTheBestFormatThatTheDeviceHas(t *testing.T) {
	files := fixture.FS(map[string]string{
		"hero.png":       fixture.Blank(8, 8),
		"hero.etc2.ktx2": solidKTX2(pixel.ETC2RGBA, 8, red),
		"hero.astc.ktx2": solidKTX2(pixel.ASTC4x4, 8, red),
		"hero.bc7.dds":   dds{dxgi: 98, width: 8, height: 8, levels: solid(pixel.BC7, 8, 8, red)}.String(),
		"hero.json":      `{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}}, "meta": {"image": "hero.png"}}`,
	})
	var none pixel.Set
	phone := none.With(pixel.ETC2RGB).With(pixel.ETC2RGBA)
	for _, c := range []struct {
		has  pixel.Set
		want pixel.Format
		file string
	}{
		{none, pixel.RGBA8, "hero.png"},
		{phone, pixel.ETC2RGBA, "hero.etc2.ktx2"},
		{phone.With(pixel.ASTC4x4), pixel.ASTC4x4, "hero.astc.ktx2"},
		{^none, pixel.BC7, "hero.bc7.dds"},
	} {
		fsys := &spy{FS: files}
		l := assets.New(fsys)
		l.SetFormats(c.has, ".etc2.ktx2", "astc.ktx2", ".bc7.dds")
		if err := l.Preload(context.Background(), "hero.png").Wait(); err != nil || !slices.Equal(fsys.opened, []string{c.file}) {
			t.Errorf("with %v, preloading opened %v: %v", c.has, fsys.opened, err)
		}
		tex, sheet := fixture.Must(l.Texture("hero.png")), fixture.Must(l.Sheet("hero.json"))
		if tex.Source().Format() != c.want || sheet.Frames[0].Texture.Source() != tex.Source() {
			t.Errorf("with %v, the texture is %v, or the sheet has another", c.has, tex.Source().Format())
		}
	}
}

func TestFilesThatWillNotDoArePassedOverAndDamagedOnesAreNot(t *testing.T) {
	l := assets.New(fixture.FS(map[string]string{
		"a.png": fixture.Blank(4, 4), "a.ktx2": solidKTX2(pixel.ASTC4x4, 4, red),
		"b.png": fixture.Blank(4, 4), "b.ktx2": ktx2{width: 4, height: 4, scheme: 1}.String(),
		"c.png": fixture.Blank(4, 4), "c.dds": "DDS ",
		"d.ktx2": solidKTX2(pixel.BC7, 4, red), "d.dds": dds{fourCC: "DXT1", width: 4, height: 4, levels: solid(pixel.BC1, 4, 4, red)}.String(),
	}))
	l.SetFormats(pixel.Set(0).With(pixel.BC1).With(pixel.BC7), ".dds", ".ktx2")
	for name, want := range map[string]pixel.Format{"a.png": pixel.RGBA8, "b.png": pixel.RGBA8, "d.png": pixel.BC7} {
		got := fixture.Must(l.Texture(name)).Source().Format()
		if got != want {
			t.Errorf("%s is %v", name, got)
		}
	}
	_, err := l.Texture("c.png")
	fixture.WantError(t, err, "c.dds", "cut short")
	_, err = l.Texture("a.ktx2")
	fixture.WantError(t, err, "ASTC 4x4", "export it as PNG, or as one of RGBA8, BC1, BC7")
}

func TestReloadFollowsTheChosenFile(t *testing.T) {
	files := fixture.FS(map[string]string{"a.png": fixture.Blank(4, 4), "a.bc7.ktx2": solidKTX2(pixel.BC7, 4, red)})
	l := assets.New(files)
	l.SetFormats(^pixel.Set(0), ".bc7.ktx2")
	tex := fixture.Must(l.Texture("a.png"))
	files["a.bc7.ktx2"] = &fstest.MapFile{Data: []byte(solidKTX2(pixel.BC7, 8, green)), ModTime: time.Unix(1, 0)}
	synctest.Test(t, func(*testing.T) {
		fixture.Must(l.Reload()) // starts a scan
		synctest.Wait()
		fixture.Must(l.Reload())
	})
	if tex.Width() != 8 || tex.Source().Format() != pixel.BC7 {
		t.Errorf("after reloading it is %v in %v", tex.Source(), tex.Source().Format())
	}
}

func FuzzTexture(f *testing.F) {
	f.Add(solidKTX2(pixel.ASTC6x5, 7, red))
	f.Add(ktx2{format: 131, width: 4, height: 4, levels: [][]byte{make([]byte, 8), make([]byte, 8)}, scheme: 2}.String())
	f.Add(ktx2{format: 16, width: 1, height: 2, levels: [][]byte{{1, 2, 3, 4}}, scheme: 3, pairs: []string{"KTXswizzle\x00rrrg", "KTXorientation\x00lu"}}.String())
	f.Add(dds{dxgi: 98, width: 5, height: 3, levels: [][]byte{make([]byte, 32), make([]byte, 16)}}.String())
	f.Add(dds{flags: 0x41, bits: 16, masks: [4]int{0xf00, 0xf0, 0xf, 0xf000}, width: 2, height: 1, levels: [][]byte{{1, 2, 3, 4}}}.String())
	f.Fuzz(func(t *testing.T, file string) {
		tex, err := load(file)
		if err != nil {
			return
		}
		source := tex.Source()
		for level, pix := range levelsOf(tex) {
			if len(pix) != source.Format().Bytes(pixel.LevelSize(source.Size(), level)) {
				t.Errorf("level %d of %v has %d bytes", level, source, len(pix))
			}
		}
	})
}
