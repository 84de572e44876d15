package assets_test

import (
	"image/color"
	"testing"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/texture"
)

// mapOf returns a texture's frame of one of its maps.
func mapOf(t *texture.Texture, m *texture.Source) *texture.Texture {
	if m == nil {
		return nil
	}
	return fixture.Must(m.Cut(t.Frame()))
}

func mapsOf(t *texture.Texture) string {
	return fixture.Picture(mapOf(t, t.Source().NormalMap())) + " " + fixture.Picture(mapOf(t, t.Source().GlowMap()))
}

func TestMapsAreLoadedBesideImages(t *testing.T) {
	plain := assets.New(fixture.FS(map[string]string{
		"a/hero.png": fixture.Letters("ab"), "a/hero_n.png": fixture.Letters("nm"), "a/hero_glow.png": fixture.Letters("g."),
		"big@2x.png": fixture.Letters("ab"), "big_glow@2x.png": fixture.Letters("hi"),
		"bare.png": fixture.Letters("ab"), "odd.png": fixture.Letters("ab"), "odd_n.png": fixture.Letters("n"),
	}))
	l := plain.WithMaps()
	hero := fixture.Must(l.Texture("a/hero.png"))
	for want, got := range map[string]*texture.Texture{
		"nm g.": hero, "<nil> <nil>": fixture.Must(l.Texture("bare.png")),
	} {
		if mapsOf(got) != want {
			t.Errorf("the maps of %v are %q, want %q", got.Source(), mapsOf(got), want)
		}
	}
	if fixture.Must(l.Texture("big@2x.png")).Source().GlowMap() == nil || fixture.Must(l.Animation("a/hero.png")).Frames[0].Source().GlowMap() == nil {
		t.Error("an image with a resolution, or an animation, has no map")
	}
	if fixture.Must(plain.Texture("a/hero.png")).Source().NormalMap() != nil {
		t.Error("a map was loaded unasked")
	}
	fixture.WantError(t, fixture.Error(l.Texture("odd.png")), "odd_n.png", "sizes differ")
	l.Unload("a/hero.png", "set.tsx")
	if !hero.Source().NormalMap().Destroyed() {
		t.Error("a map outlasted its image")
	}
}

func TestASheetTurnsTheNormalsOfItsRotatedFrames(t *testing.T) {
	leaning := color.RGBA{200, 160, 220, 255}
	normals := fixture.PNG(2, 1, func(int, int) color.NRGBA { return color.NRGBA(leaning) })
	const frames = `"frames": {"up": {"frame": {"x":0,"y":0,"w":1,"h":1}},
		"turned": {"frame": {"x":1,"y":0,"w":1,"h":1}, "rotated": true}, "alias": {"frame": {"x":1,"y":0,"w":1,"h":1}, "rotated": true}}`
	l := assets.New(fixture.FS(map[string]string{
		"page.png": fixture.Letters("ab"), "page_n.png": normals, "other.png": fixture.Letters("ab"), "bumps.png": normals,
		"beside.json": `{` + frames + `, "meta": {"image": "page.png"}}`,
		"again.json":  `{` + frames + `, "meta": {"image": "page.png"}}`,
		"named.json":  `{"textures": [{"image": "other.png", "normalMap": "bumps.png", ` + frames + `}]}`,
		"lost.json":   `{` + frames + `, "meta": {"image": "other.png", "normalMap": "gone.png"}}`,
	})).WithMaps()
	for _, name := range []string{"beside.json", "again.json", "named.json"} {
		sheet := fixture.Must(l.Sheet(name))
		// What leant right leans down once it is turned clockwise, and what leant up leans right.
		for frame, want := range map[string]color.RGBA{"up": leaning, "turned": {160, 56, 220, 255}} {
			art := sheet.Texture(frame)
			if got := fixture.Pixel(mapOf(art, art.Source().NormalMap()), 0, 0); got != want {
				t.Errorf("%s, %s: the normal is %v, want %v", name, frame, got, want)
			}
		}
	}
	fixture.WantError(t, fixture.Error(l.Sheet("lost.json")), "lost.json", "gone.png")
}
