// Package bmfont loads bitmap fonts through an assets.Loader: BMFont files as text, XML and JSON,
// with ordinary pages or distance fields.
package bmfont

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// Load returns the font in a BMFont file. A page that is not a file is looked for among the
// regions of the .atlas files in the same folder, where libGDX skins keep it.
//
// A font never changes: after Reload names the file, call Load again and restyle the texts.
func Load(l *assets.Loader, name string) (*bitmap.Font, error) {
	f, err := get(l, name)
	return f.Font, err
}

// Runes returns the characters of the font that Load returns, in the order of the file.
func Runes(l *assets.Loader, name string) ([]rune, error) {
	f, err := get(l, name)
	return append([]rune(nil), f.runes...), err
}

type loaded struct {
	*bitmap.Font
	runes     []rune
	ownsPages bool
}

var get = assets.Register(assets.Format[loaded]{
	Kind: assets.KindBitmapFont,
	Load: load,
	Inspect: func(l *assets.Loader, name string) (assets.Info, error) {
		f, err := parse(l, name)
		if err != nil {
			return assets.Info{}, err
		}
		return assets.Info{Glyphs: len(f.Glyphs)}, nil
	},
	Release: func(f loaded) {
		if f.ownsPages {
			for _, page := range f.Pages() {
				page.Source().Destroy()
			}
		}
	},
})

func load(l *assets.Loader, name string) (result loaded, err error) {
	f, err := parse(l, name)
	if err != nil {
		return result, err
	}
	options := l.Options()
	if f.Field == bitmap.MSDF || f.namedField() == bitmap.MSDF {
		options.Alpha = texture.Straight // the colours are distances
	}
	if f.Field != bitmap.NoField || f.namedField() != bitmap.NoField {
		options.Filter = texture.Linear
	}
	if err := f.loadPages(l.With(options)); err != nil {
		return result, err
	}
	if result.ownsPages, err = f.settleField(); err != nil {
		return result, err
	}
	f.settleBaseline()
	if len(f.Pages) > 0 {
		f.scale(1 / f.Pages[0].Source().Options().Resolution)
	}
	for i, g := range f.Glyphs {
		result.runes = append(result.runes, g.Rune)
		if g.Rect.Empty() {
			continue
		}
		if page := f.Pages[g.Page]; !geom.R(0, 0, page.Width(), page.Height()).Overlaps(g.Rect) {
			f.chars[i].Fail("character %d lies outside its page, %v", g.Rune, page.Source())
			return result, f.Err()
		}
	}
	result.Font, err = bitmap.NewFont(f.FontData)
	return result, err
}

func (f *file) loadPages(l *assets.Loader) error {
	for _, p := range f.pages {
		t, err := l.LinkedTexture(assets.ImageLink{From: f.Name, Path: p.image, Sole: len(f.pages) == 1})
		if errors.Is(err, fs.ErrNotExist) {
			if t = regionBeside(l, f.Name, p.image); t != nil {
				err = nil
			}
		}
		if err != nil {
			p.at.Fail("%w", err)
			return f.Err()
		}
		f.Pages = append(f.Pages, t)
	}
	return nil
}

// regionBeside returns the atlas region that is named after a page's image, or nil.
func regionBeside(l *assets.Loader, font, image string) *texture.Texture {
	base := path.Base(strings.ReplaceAll(image, `\`, "/"))
	files, _ := l.ReadDir(path.Dir(font)) // not every file system can list
	for _, file := range files {
		if path.Ext(file.Name()) != ".atlas" {
			continue
		}
		// An atlas that has nothing to do with the font must not spoil it.
		if sheet, err := l.Sheet(path.Join(path.Dir(font), file.Name())); err == nil {
			if t := cmp.Or(sheet.Texture(strings.TrimSuffix(base, path.Ext(base))), sheet.Texture(base)); t != nil {
				return t
			}
		}
	}
	return nil
}
