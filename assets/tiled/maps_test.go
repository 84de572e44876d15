package tiled_test

import (
	"testing"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/fixture"
	"github.com/warren2d/warren/assets/tiled"
)

func TestATilesetWithAClearColourKeepsItsNormalMap(t *testing.T) {
	l := assets.New(fixture.FS(map[string]string{
		"hero.png": fixture.Letters("ab"), "hero_n.png": fixture.Letters("nm"),
		"set.tsx": `<tileset name="s" tilewidth="1" tileheight="1" tilecount="2" columns="2"><image source="hero.png" trans="ff00ff" width="2" height="1"/></tileset>`,
	})).WithMaps()
	tile := fixture.Must(tiled.LoadTileset(l, "set.tsx")).Tiles[1].Texture
	if got := fixture.Picture(fixture.Must(tile.Source().NormalMap().Cut(tile.Frame()))); got != "m" {
		t.Errorf("the second tile's normals are %q", got)
	}
}
