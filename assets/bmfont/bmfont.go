// Package bmfont loads bitmap fonts through an assets.Loader: BMFont files as text, XML, JSON and
// binary, and msdf-atlas-gen's JSON, with ordinary pages or distance fields.
package bmfont

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/bitmap"
	"github.com/warren2d/warren/texture"
)

// Load returns the font in a file. A page that is not a file is looked for among the regions of
// the .atlas files in the same folder, where libGDX skins keep it.
//
// A font never changes: after Reload names the file, call Load again and restyle the texts.
func Load(l *assets.Loader, name string) (*bitmap.Font, error) {
	f, err := get(l, name)
	return f.Font, err
}

type loaded struct {
	*bitmap.Font
	owned []*texture.Texture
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
		for _, page := range f.owned {
			page.Source().Destroy()
		}
	},
})

func load(l *assets.Loader, name string) (loaded, error) {
	f, err := parse(l, name)
	if err != nil {
		return loaded{}, err
	}
	options := l.Options()
	if f.Field != bitmap.NoField || f.namedField() != bitmap.NoField {
		options.Filter = texture.Linear
		options.Alpha = texture.Straight // the colours are distances
	}
	if f.isPacked() {
		options.Alpha = texture.Straight // the colours are other glyphs
	}
	if err := f.loadPages(l.With(options)); err != nil {
		return loaded{}, err
	}
	if err := f.settlePages(); err != nil {
		return loaded{}, err
	}
	f.settleBaseline()
	if len(f.Pages) > 0 {
		f.scale(1 / f.Pages[0].Source().Options().Resolution)
	}
	for i, g := range f.Glyphs {
		if g.Rect.Empty() {
			continue
		}
		page := f.Pages[g.Page]
		if !geom.R(0, 0, page.Width(), page.Height()).Overlaps(g.Rect) {
			f.FailAt(f.chars[i].offset, "character %d lies outside its page, %v", g.Rune, page.Source())
			return loaded{}, f.Err()
		}
	}
	font, err := bitmap.NewFont(f.FontData)
	return loaded{font, f.owned}, err
}

// settlePages brings the pages into one of the forms that package bitmap draws.
func (f *file) settlePages() error {
	if f.isPacked() {
		if err := f.unpackChannels(); err != nil {
			return err
		}
		return f.settleField()
	}
	if err := f.settleField(); err != nil || f.Field != bitmap.NoField {
		return err
	}
	return f.settleCoverage()
}

// recolor makes a page that the font owns.
func (f *file) recolor(page *texture.Texture, options texture.Options, change func(pixel []uint8)) (*texture.Texture, error) {
	size := page.Source().Size()
	f.ownedPixels += int64(size.X) * int64(size.Y)
	if f.ownedPixels > assets.MaxPixels {
		return nil, fmt.Errorf("the pages that have to be converted are over the limit of %d pixels", assets.MaxPixels)
	}
	t, err := picture.Recolor(page, options, change)
	if err == nil {
		f.owned = append(f.owned, t)
	}
	return t, err
}

func (f *file) loadPages(l *assets.Loader) error {
	var atlases []*assets.Sheet
	for i, p := range f.pages {
		t, err := l.LinkedTexture(assets.ImageLink{From: f.Name, Path: p.image, Size: f.pageSize, Sole: len(f.pages) == 1})
		if errors.Is(err, fs.ErrNotExist) {
			if atlases == nil {
				atlases = atlasesIn(l, path.Dir(f.Name))
			}
			t = f.regionOf(atlases, i)
		}
		if t == nil {
			f.FailAt(p.offset, "%w", err)
			return f.Err()
		}
		f.Pages = append(f.Pages, t)
	}
	return nil
}

func atlasesIn(l *assets.Loader, dir string) (atlases []*assets.Sheet) {
	files, _ := l.ReadDir(dir) // not every file system can list
	for _, file := range files {
		if !strings.EqualFold(path.Ext(file.Name()), ".atlas") {
			continue
		}
		sheet, err := l.Sheet(path.Join(dir, file.Name()))
		if err == nil { // an atlas that has nothing to do with the font must not spoil it
			atlases = append(atlases, sheet)
		}
	}
	return atlases
}

// regionOf returns the region that holds a page, or nil. A skin names it after the font's file,
// and other programs after the page's.
func (f *file) regionOf(atlases []*assets.Sheet, page int) *texture.Texture {
	stem := func(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }
	font, image := stem(path.Base(f.Name)), path.Base(strings.ReplaceAll(f.pages[page].image, `\`, "/"))
	names := []string{fmt.Sprintf("%s_%d", font, page), stem(image), image}
	if len(f.pages) == 1 {
		names = append([]string{font}, names...)
	}
	for _, name := range names {
		for _, sheet := range atlases {
			t := sheet.Texture(name)
			if t != nil {
				return t
			}
		}
	}
	return nil
}
