package main

import (
	"bytes"
	"embed"
	"errors"
	"image/color"
	"image/png"
	"runtime"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/assets"
	_ "github.com/warren2d/warren/assets/aseprite"
	"github.com/warren2d/warren/assets/bmfont"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

//go:embed art
var artFiles embed.FS

const (
	ink   = 0x0f0c20
	cream = 0xfff6e8
	gold  = 0xffe48c
	amber = 0xffb450
	slate = 0x8e88a4
)

func rgb(v uint32) color.Color { return color.RGBA{uint8(v >> 16), uint8(v >> 8), uint8(v), 255} }

// art is all that the game loads.
type art struct {
	*assets.Sheet
	hero   *assets.Sheet
	level  *tiled.Map
	font   *bitmap.Font
	markup bitmap.Markup
}

func loadArt() (*art, error) {
	// WithMaps finds sprites_n.png and sprites_glow.png beside sprites.png, and the hero's layers "normal" and "glow".
	loader := assets.New(artFiles).With(texture.Options{Filter: texture.Nearest}).WithMaps()
	var a art
	var errs [4]error
	a.Sheet, errs[0] = loader.Sheet("art/sprites.json")
	a.level, errs[1] = tiled.Load(loader, "art/level.tmx")
	a.hero, errs[2] = loader.Sheet("art/hero.aseprite")
	a.font, errs[3] = bmfont.Load(loader, "art/font.fnt")
	if err := errors.Join(errs[:]...); err != nil {
		return nil, err
	}
	a.markup.Styles = map[string]bitmap.Span{"b": {Fill: rgb(amber)}}
	a.markup.Icons = map[string]*texture.Texture{}
	for _, frame := range a.Frames {
		a.markup.Icons[frame.Name] = frame.Texture
	}
	return &a, nil
}

func windowIcon() *app.Icon {
	if runtime.GOOS == "js" {
		return nil // the page has an icon of its own
	}
	file := must(artFiles.ReadFile("art/icon.png"))
	return must(app.NewIcon(must(png.Decode(bytes.NewReader(file)))))
}

// at places a node and returns it.
func at[N scene.Node](x, y float32, node N) N {
	node.Base().SetPosition(x, y)
	return node
}

func (a *art) sprite(frame string) *scene.Sprite { return scene.NewSprite(a.Texture(frame)) }

func (a *art) box(frame string, width, height float32) *scene.NineSliceSprite {
	s := scene.NewNineSliceSprite(a.Texture(frame))
	s.SetSize(width, height)
	return s
}

// block returns a plain rectangle.
func block(tint uint32, width, height float32) *scene.Sprite {
	s := scene.NewSprite(texture.White())
	s.SetTintRGB(tint)
	s.SetSize(width, height)
	return s
}

// The anchors of a label.
const flushLeft, centred, flushRight = 0, 0.5, 1

func (a *art) label(text string, tint uint32, anchor float32) *bitmap.Text {
	t := bitmap.NewText(text, bitmap.Style{Font: a.font})
	t.SetAnchor(anchor, 0)
	t.SetTintRGB(tint)
	return t
}

// paragraph returns an empty text that wraps.
func (a *art) paragraph(width float32) *bitmap.Text {
	return bitmap.NewText("", bitmap.Style{Font: a.font, Fill: rgb(cream), WordWrap: true, WordWrapWidth: width})
}

// write fills a text from markup, in which each frame of the sheet is an icon.
func (a *art) write(t *bitmap.Text, markup string) {
	t.SetSpans(must(a.markup.Parse(markup))...)
}

// must is for calls that fail only if the game's own source is wrong.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
