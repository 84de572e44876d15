package assets

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/texture"
	"github.com/warren2d/warren/texture/pixel"
)

// SetFormats tells the loader, and all that share its cache, which formats the device has. They are in
// Renderer.Info().Features.Formats. A texture in another then fails to load, instead of to draw.
//
// Endings such as ".bc7.dds" and ".astc.ktx2" name other files of the same picture. Whenever a texture
// such as hero.png is wanted, by the game or by a sheet or map, the loader takes the best of hero.bc7.dds
// and hero.astc.ktx2 that exists and that the device has, or else hero.png itself. It is still known
// by that name. A file whose ending has bc, dxt, s3tc, etc or astc in it is read only if it can be chosen.
//
// Call it before loading. The files need package compressed imported.
func (l *Loader) SetFormats(formats pixel.Set, endings ...string) {
	c := &choice{formats: formats}
	for _, text := range endings {
		e := ending{text: "." + strings.TrimPrefix(text, "."), rank: math.MaxInt}
		format, named := formatNamedIn(text)
		if named {
			e.rank = format.Spec().Family.Rank
		}
		if formats.Has(format) {
			c.endings = append(c.endings, e)
		}
	}
	slices.SortStableFunc(c.endings, func(a, b ending) int { return cmp.Compare(b.rank, a.rank) })
	l.cache.choice.Store(c)
}

// choice is what SetFormats was given. It does not change.
type choice struct {
	formats pixel.Set
	endings []ending // the most promising first, without those that the device lacks
}

type ending struct {
	text string
	rank int // the highest that its files can have
}

// formatNamedIn returns a format of the family that an ending names.
func formatNamedIn(ending string) (pixel.Format, bool) {
	for _, name := range [...]struct {
		word   string
		format pixel.Format
	}{
		{"astc", pixel.ASTC4x4}, {"etc", pixel.ETC2RGB}, {"bc7", pixel.BC7}, {"bc6", pixel.BC6H}, {"bc4", pixel.BC4}, {"bc5", pixel.BC5},
		{"bc1", pixel.BC1}, {"bc2", pixel.BC2}, {"bc3", pixel.BC3}, {"dxt", pixel.BC3}, {"s3tc", pixel.BC3},
	} {
		if strings.Contains(strings.ToLower(ending), name.word) {
			return name.format, true
		}
	}
	return pixel.RGBA8, false
}

// mayReplace reports whether other files can stand in for an image.
func (c *choice) mayReplace(name string) bool {
	ext := strings.ToLower(path.Ext(name))
	return c != nil && len(c.endings) > 0 && slices.Contains([]string{".png", ".jpg", ".jpeg", ".webp"}, ext)
}

// loadTexture loads the best file of an image.
func (l *Loader) loadTexture(name string) (*texture.Texture, error) {
	c := l.cache.choice.Load()
	if c.mayReplace(name) {
		t, err := l.bestOther(c, name)
		if t != nil || err != nil {
			return t, err
		}
	}
	t, err := l.firstFrame(name)
	if err == nil && c != nil && !c.formats.Has(t.Source().Format()) {
		return nil, fmt.Errorf("it is %v, which this device lacks: export it as PNG, or as one of %v", t.Source().Format(), c.formats)
	}
	return t, err
}

// bestOther returns the best texture that the endings lead to, or nil. A damaged file is an error, and not passed over.
func (l *Loader) bestOther(c *choice, name string) (best *texture.Texture, _ error) {
	bestRank := -1
	for _, e := range c.endings {
		if e.rank <= bestRank {
			break
		}
		other := stem(name) + e.text
		t, err := l.firstFrame(other)
		if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errors.ErrUnsupported) {
			continue
		}
		if err != nil {
			return nil, doc.In(other, err)
		}
		format := t.Source().Format()
		rank := format.Spec().Family.Rank
		if c.formats.Has(format) && rank > bestRank {
			best, bestRank = t, rank
		}
	}
	return best, nil
}

func (l *Loader) firstFrame(name string) (*texture.Texture, error) {
	a, err := l.decode(name, 1)
	if err != nil {
		return nil, err
	}
	return a.Frames[0], nil
}
