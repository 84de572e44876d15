package main

import (
	"embed"
	"errors"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/bmfont"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

//go:embed art
var artFiles embed.FS

const (
	white  = 0xffffff
	gold   = 0xffd84a
	ember  = 0xff8a3d
	blood  = 0xff4d5e
	silver = 0xb9b5e0
	night  = 0x0b0824
)

// art is all that the game loads.
type art struct {
	*assets.Sheet
	font           *bitmap.Font
	island         *tiled.Map
	glow, vignette *texture.Texture
}

func loadArt() (*art, error) {
	smooth := assets.New(artFiles)
	sharp := smooth.With(texture.Options{Filter: texture.Nearest})
	var a art
	var errs [5]error
	a.Sheet, errs[0] = sharp.Sheet("art/sprites.json")
	a.font, errs[1] = bmfont.Load(sharp, "art/font.fnt")
	a.island, errs[2] = tiled.Load(sharp, "art/island.tmx")
	a.glow, errs[3] = smooth.Texture("art/glow.png")
	a.vignette, errs[4] = smooth.Texture("art/vignette.png")
	return &a, errors.Join(errs[:]...)
}

func (a *art) sprite(frame string) *scene.Sprite { return scene.NewSprite(a.Texture(frame)) }

// light returns a round glow that brightens what is behind it.
func (a *art) light(radius float32, rgb uint32, strength float32) *scene.Sprite {
	s := scene.NewSprite(a.glow)
	s.SetAnchor(0.5, 0.5)
	s.SetSize(2*radius, 2*radius)
	s.SetTintRGB(rgb)
	s.SetAlpha(strength)
	s.SetBlendMode(blend.Add)
	return s
}

func (a *art) box(frame string, x, y, width, height float32) *scene.NineSliceSprite {
	s := scene.NewNineSliceSprite(a.Texture(frame))
	s.SetPosition(x, y)
	s.SetSize(width, height)
	return s
}

// label returns a text that is centred on its position.
func (a *art) label(text string, scale float32, rgb uint32) *bitmap.Text {
	t := bitmap.NewText(text, bitmap.Style{Font: a.font, Align: bitmap.Center})
	t.SetAnchor(0.5, 0.5)
	t.SetScale(scale, scale)
	t.SetTintRGB(rgb)
	return t
}
