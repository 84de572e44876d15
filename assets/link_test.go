package assets_test

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/texture"
)

func TestAStaleImageMustHaveTheDeclaredSize(t *testing.T) {
	for format, text := range map[string]string{
		"JSON":  `{"frames":[],"meta":{"image":"old/page.png","size":{"w":2,"h":1}}}`,
		"atlas": "old/page.png\nsize: 2, 1\n",
		"XML":   `<TextureAtlas imagePath="old/page.png" width="2" height="1"/>`,
	} {
		files := map[string]string{"s.txt": text, "page.png": fixture.Letters("nnn")}
		_, err := assets.New(fixture.FS(files)).Sheet("s.txt")
		fixture.WantError(t, err, "page.png is 3x1, not the declared 2x1")
		if !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s: %v is not fs.ErrNotExist", format, err)
		}
		// The image at the stated place may have been resized since, even if it is spelt otherwise.
		for _, better := range [][2]string{{"s.png", "yy"}, {"Old/Page.png", "yyyy"}} {
			files[better[0]] = fixture.Letters(better[1])
			got := fixture.Picture(fixture.Must(assets.New(fixture.FS(files)).Sheet("s.txt")).Pages[0])
			if got != better[1] {
				t.Errorf("%s: with %s, the page is %q", format, better[0], got)
			}
		}
	}
}

// listCounter counts the names that listings give out.
type listCounter struct {
	*studio
	listed int
}

func (c *listCounter) ReadDir(name string) ([]fs.DirEntry, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	entries, err := c.files.ReadDir(name)
	c.listed += len(entries)
	return entries, err
}

func TestFoldersInAnotherCaseAreListedOnce(t *testing.T) {
	const count = 100
	files, names := map[string]string{}, []string(nil)
	for i := range count {
		names = append(names, fmt.Sprintf("sheets/%d.json", i))
		files[names[i]] = sheetOf(fmt.Sprintf("../ART/Pages/p%d.PNG", i), 0)
		files[fmt.Sprintf("Art/pages/P%d.png", i)] = page
	}
	fsys := &listCounter{studio: newStudio(files)}
	if err := assets.New(fsys).Preload(t.Context(), names...).Wait(); err != nil || fsys.listed > count+5 {
		t.Errorf("%d names were listed: %v", fsys.listed, err)
	}
}

func TestAFileThatArrivesLaterIsFound(t *testing.T) {
	dir := t.TempDir()
	fixture.Must(0, os.WriteFile(filepath.Join(dir, "s.json"), []byte(sheetOf("a.png", 0)), 0o644))
	fixture.Must(0, os.Chtimes(dir, time.Time{}, time.Unix(1e9, 0)))
	l := assets.New(os.DirFS(dir))
	fixture.WantError(t, fixture.Error(l.Sheet("s.json")), "cannot find")
	fixture.Must(0, os.WriteFile(filepath.Join(dir, "A.png"), []byte(page), 0o644))
	if _, err := l.Sheet("s.json"); err != nil {
		t.Error(err)
	}
}

func TestASheetCanBeHandedItsImage(t *testing.T) {
	l := assets.New(fixture.FS(map[string]string{"s.json": sheetOf("lost.png", 1), "skin.png": fixture.Letters("wxyz")}))
	whole := fixture.Must(l.Texture("skin.png"))
	for want, page := range map[string]*texture.Texture{"x": whole, "z": fixture.Must(whole.Crop(geom.R(2, 0, 2, 1)))} {
		if got := pictures(fixture.Must(l.SheetWith("s.json", page)).Animation("run").Frames); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	fixture.WantError(t, fixture.Error(l.SheetWith("s.json", whole, whole)), "s.json: the sheet has 1 page(s), and was given 2")
	turned := fixture.Must(whole.Source().Cut(texture.Frame{Rect: geom.R(0, 0, 4, 1), Rotation: texture.Clockwise}))
	fixture.WantError(t, fixture.Error(l.SheetWith("s.json", turned)), "rotated or trimmed")
	fixture.WantError(t, fixture.Error(l.SheetOfLayers("s.json", "hat")), "only an .aseprite file has layers")
}

func TestGenericXML(t *testing.T) {
	tex := fixture.Must(loadSheet(`<TextureAtlas imagePath="page.png"><sprite n="a" x="3" y="0" w="2" h="3" r="y" oX="1" oY="2" oW="4" oH="5" pX="0.5" pY="1"/></TextureAtlas>`)).Texture("a")
	if fixture.Picture(tex) != trimmed || tex.Frame().Anchor != (mgl32.Vec2{0.5, 1}) {
		t.Errorf("got %q with %+v", fixture.Picture(tex), tex.Frame())
	}
}

func TestAtlasRepeat(t *testing.T) {
	for repeat, want := range map[string]texture.Wrap{"none": texture.Clamp, "x": texture.Repeat, "y": texture.Repeat, "xy": texture.Repeat} {
		if got := fixture.Must(loadSheet("page.png\nrepeat: " + repeat)).Pages[0].Source().Options().Wrap; got != want {
			t.Errorf("%s gave %v", repeat, got)
		}
	}
}

func TestXMLInADeclaredEncoding(t *testing.T) {
	for label, name := range map[string]string{"ISO-8859-1": "é", "windows-1251": "ж", "Shift_JIS": "猫", "GB2312": "猫"} {
		encode := fixture.Must(htmlindex.Get(label)).NewEncoder().String
		start := `<?xml version="1.0" encoding="` + label + `"?>` + "\n" + `<TextureAtlas imagePath="page.png"><SubTexture name="` + name + `" x="0" y="0" width="1" height="1"/>`
		if fixture.Must(loadSheet(fixture.Must(encode(start+"</TextureAtlas>")))).Texture(name) == nil {
			t.Errorf("%s: %q was misread", label, name)
		}
		fixture.WantError(t, fixture.Error(loadSheet(fixture.Must(encode(start+"<SubTexture/></TextureAtlas>")))), "s.txt:2:91:")
		if fixture.Must(loadSheet("\uFEFF"+start+"</TextureAtlas>")).Texture(name) == nil {
			t.Errorf("%s overrode a byte-order mark", label)
		}
	}
}

func TestAnUnknownEncodingMustBeUTF8(t *testing.T) {
	const start = `<?xml version="1.0" encoding="ANSI"?><TextureAtlas imagePath="page.png">`
	fixture.Must(loadSheet(start + "</TextureAtlas>"))
	fixture.WantError(t, fixture.Error(loadSheet(start+"\xe9</TextureAtlas>")), "byte 0xe9 is not UTF-8")
}

func TestTooManyValuesAreRefusedBeforeTheyTakeMemory(t *testing.T) {
	for _, text := range []string{
		`{"frames":[` + strings.Repeat(`{},`, assets.MaxValues) + `{}]}`,
		`<TextureAtlas>` + strings.Repeat(`<a b=""/>`, assets.MaxValues/2+1) + `</TextureAtlas>`,
		strings.Repeat("a\n", assets.MaxValues) + "xy:",
	} {
		l := assets.New(fixture.FS(map[string]string{"s.txt": text}))
		fixture.WantCheapError(t, len(text), func() error { return fixture.Error(l.Inspect("s.txt")) }, "limit of 8388608 values")
	}
}
