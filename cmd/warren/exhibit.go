package main

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/bmfont"
	"github.com/warren2d/warren/assets/font"
	"github.com/warren2d/warren/assets/ldtk"
	"github.com/warren2d/warren/assets/svg"
	"github.com/warren2d/warren/assets/tiled"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// exhibit is the scene that shows a file.
type exhibit struct {
	node       scene.Node
	bounds     geom.Rect
	background color.NRGBA // transparent for the usual one
	warning    error
}

func newExhibit(l *assets.Loader, name string, camera *scene.Camera) (exhibit, error) {
	kind, err := l.Identify(name)
	if err != nil {
		return exhibit{}, err
	}
	// Magnified art should show its pixels.
	art := l.With(texture.Options{Filter: texture.Nearest})
	switch kind {
	case assets.KindImage:
		return present(showImage)(art.Texture(name))
	case assets.KindAnimation:
		return present(showAnimation)(art.Animation(name))
	case assets.KindSheet:
		return present(showSheet)(art.Sheet(name))
	case assets.KindTileset:
		return present(showTileset)(tiled.LoadTileset(art, name))
	case assets.KindFont:
		return present(showFont)(font.Load(l, name))
	case assets.KindBitmapFont:
		return present(showBitmapFont)(bmfont.Load(art, name))
	case assets.KindVector:
		return present(showDrawing)(svg.Load(l, name))
	case assets.KindWorld:
		return present(func(w *tiled.World) exhibit { return showWorld(w, camera) })(tiled.LoadWorld(art, name))
	case assets.KindLDtk:
		return present(func(p *ldtk.Project) exhibit { return showProject(p, camera) })(ldtk.Load(art, name))
	}
	return present(func(m *tiled.Map) exhibit { return showMap(m, camera) })(tiled.Load(art, name))
}

// present makes show take the results of a load.
func present[T any](show func(T) exhibit) func(T, error) (exhibit, error) {
	return func(asset T, err error) (exhibit, error) {
		if err != nil {
			return exhibit{}, err
		}
		return show(asset), nil
	}
}

func showImage(t *texture.Texture) exhibit {
	return exhibit{node: scene.NewSprite(t), bounds: geom.R(0, 0, t.Width(), t.Height())}
}

func showDrawing(d *svg.Drawing) exhibit {
	e := exhibit{node: scene.NewGraphicsFrom(d.Context), bounds: geom.R(0, 0, d.Width, d.Height), background: midGrey}
	if len(d.Unsupported) > 0 {
		e.warning = fmt.Errorf("left out of the drawing: %s", strings.Join(d.Unsupported, ", "))
	}
	return e
}

func showAnimation(a *assets.Animation) exhibit { return gallery([]card{animationCard(a)}, nil) }

func showSheet(s *assets.Sheet) exhibit {
	var animations, frames []card
	for _, a := range s.Animations {
		animations = append(animations, animationCard(a))
	}
	for _, f := range s.Frames {
		frames = append(frames, frameCard(f.Name, f.Texture))
	}
	for _, slice := range s.Slices {
		if len(slice.Keys) > 0 && slice.Keys[0].Texture != nil {
			frames = append(frames, frameCard("slice "+slice.Name, slice.Keys[0].Texture))
		}
	}
	return gallery(animations, frames)
}

func showTileset(s *tiled.Tileset) exhibit {
	var tiles []card
	for _, id := range slices.Sorted(maps.Keys(s.Tiles)) {
		t := s.Tiles[id].Texture
		if t != nil {
			tiles = append(tiles, frameCard(strconv.Itoa(id), t))
		}
	}
	return gallery(nil, tiles)
}

// maxGlyphs keeps a font of all of Chinese from filling the glyph cache.
const maxGlyphs = 2000

// specimen returns a sentence, if the font has its letters, and then the glyphs in rows.
func specimen(has func(rune) bool) string {
	const sentence = "Sphinx of black quartz, judge my vow."
	var b strings.Builder
	if !strings.ContainsFunc(sentence, func(r rune) bool { return !has(r) }) {
		b.WriteString(sentence + "\n\n")
	}
	var runes []rune
	for r := rune(0); r <= unicode.MaxRune && len(runes) < maxGlyphs; r++ {
		if has(r) && !unicode.IsControl(r) && !unicode.IsSpace(r) {
			runes = append(runes, r)
		}
	}
	for row := range slices.Chunk(runes, max(int(1.5*math.Sqrt(float64(len(runes)))), 16)) {
		for _, r := range row {
			fmt.Fprintf(&b, "%c ", r)
		}
		b.WriteByte('\n')
	}
	return strings.TrimSpace(b.String())
}

func showFont(f *text.Font) exhibit {
	t := text.NewText(specimen(f.Has), text.Style{Font: f, FontSize: 32, Fill: color.White, Direction: text.LeftToRight})
	return exhibit{node: t, bounds: t.LocalBounds()}
}

func showBitmapFont(f *bitmap.Font) exhibit {
	t := bitmap.NewText(specimen(f.Has), bitmap.Style{Font: f})
	return exhibit{node: t, bounds: t.LocalBounds(), background: midGrey}
}

// midGrey shows both black art and white.
var midGrey = color.NRGBA{0x60, 0x64, 0x70, 255}
