package assets

import (
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/warren2d/warren/assets/internal/packed"
	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/texture"
)

// WithMaps returns a loader that shares l's cache, and gives each image its normal map and glow map for package lights,
// also when a sheet or a tileset refers to it. Those of hero.png are hero_n.png and hero_glow.png, if they exist, and those
// of hero@2x.png are hero_n@2x.png and so on. A sheet's "normalMap" names its page's instead. In an Aseprite file they
// are the layers or groups called "normal" and "glow", hidden or not.
//
// A packer turns a frame's normals' pixels with it and leaves their colours, so a sheet turns those to match.
func (l *Loader) WithMaps() *Loader {
	view := *l
	view.maps = true
	return &view
}

// mapKinds has the normal map first.
var mapKinds = [...]struct {
	suffix, layer string
	set           func(of, m *texture.Source) error
}{
	{"_n", "normal", (*texture.Source).SetNormalMap},
	{"_glow", "glow", (*texture.Source).SetGlowMap},
}

// forMaps returns the loader of the maps of what l loads.
func (l *Loader) forMaps() *Loader {
	view := *l
	view.maps, view.options.Label = false, ""
	return &view
}

// beside loads the map of an image that has a suffix, in the image's format or else as PNG. It gives nil if there is none.
func beside[T any](l *Loader, name, suffix string, load func(*Loader, string) (*T, error)) (*T, error) {
	folder, base := path.Split(stem(name))
	at := len(base)
	if resolutionInName(base) > 0 {
		at = strings.LastIndex(base, "@")
	}
	for _, ext := range slices.Compact([]string{path.Ext(name), ".png"}) {
		found, err := load(l.forMaps(), folder+base[:at]+suffix+base[at:]+ext)
		if !errors.Is(err, fs.ErrNotExist) {
			return found, err
		}
	}
	return nil, nil
}

// These are set by init, as they lead back to the formats that use them.
var (
	textureOf   func(*Loader, string) (*texture.Texture, error)
	animationOf func(*Loader, string) (*Animation, error)
)

func init() { textureOf, animationOf = getTexture, getAnimation }

func (l *Loader) loadMappedTexture(name string) (*texture.Texture, error) {
	t, err := l.loadTexture(name)
	if err != nil || !l.maps {
		return t, err
	}
	for _, kind := range mapKinds {
		m, err := beside(l, name, kind.suffix, textureOf)
		if err == nil && m != nil {
			err = kind.set(t.Source(), m.Source())
		}
		if err != nil {
			return nil, err
		}
	}
	return t, nil
}

func (l *Loader) loadAnimation(name string) (*Animation, error) {
	a, err := l.decode(name, picture.MaxFrames)
	if err != nil || !l.maps {
		return a, err
	}
	for _, kind := range mapKinds {
		m, err := beside(l, name, kind.suffix, animationOf)
		if err != nil {
			return nil, err
		}
		if m == nil {
			continue
		}
		if len(m.Frames) != len(a.Frames) {
			return nil, fmt.Errorf("it has %d frame(s), and its %s map has %d", len(a.Frames), kind.layer, len(m.Frames))
		}
		for i, t := range a.Frames {
			if err := kind.set(t.Source(), m.Frames[i].Source()); err != nil {
				return nil, err
			}
		}
	}
	return a, nil
}

// paintMaps gives the page of a file that holds its own pixels the maps that are among its layers.
func (b *sheetBuilder) paintMaps(page *packed.Page, t *texture.Texture) error {
	for _, kind := range mapKinds {
		img, err := page.PaintLayer(kind.layer)
		if err == nil && img != nil {
			err = b.addMap(t.Source(), img, kind.set)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addMap gives a page a map that ends with the sheet.
func (b *sheetBuilder) addMap(page *texture.Source, img image.Image, set func(of, m *texture.Source) error) error {
	options := page.Options()
	m, err := texture.New(img, &options)
	if err != nil {
		return err
	}
	b.painted = append(b.painted, m)
	return set(page, m.Source())
}

// fitNormalMap gives a page the normal map that its sheet names, or that lies beside the page's file, turned with its frames.
func (b *sheetBuilder) fitNormalMap(l *Loader, f *packed.File, page *packed.Page, t *texture.Texture, name string) (err error) {
	var normals *texture.Texture
	if page.NormalMap != "" {
		normals, err = l.forMaps().LinkedTexture(ImageLink{From: f.Name, Path: page.NormalMap, Size: page.Size})
	} else if t.Source().NormalMap() != nil {
		// The page may be from the cache, with a map that has been turned already.
		normals, err = beside(l.With(t.Source().Options()), name, mapKinds[0].suffix, textureOf)
	}
	if err != nil || normals == nil {
		return err
	}
	isTurned := func(r packed.Region) bool { return r.Page == page && r.Rotation.Sideways() }
	if !slices.ContainsFunc(f.Regions, isTurned) {
		return t.Source().SetNormalMap(normals.Source())
	}
	var turned *image.RGBA
	picture.View(normals, func(pixels *image.RGBA) {
		turned = &image.RGBA{Pix: slices.Clone(pixels.Pix), Stride: pixels.Stride, Rect: pixels.Rect}
		done := make([]bool, len(pixels.Pix)/4) // frames may be aliases
		for _, r := range f.Regions {
			if isTurned(r) {
				turnNormals(turned, done, r.Frame, normals.Source().Options().Alpha)
			}
		}
	})
	if turned == nil {
		return fmt.Errorf("the normals of rotated frames have to be turned, and %v is compressed: pack the sheet without rotation", normals.Source())
	}
	if normals.Source().Options().Alpha == texture.Straight {
		return b.addMap(t.Source(), (*image.NRGBA)(turned), mapKinds[0].set)
	}
	return b.addMap(t.Source(), turned, mapKinds[0].set)
}

// turnNormals turns the normals in a frame's rectangle as the frame was turned.
func turnNormals(img *image.RGBA, done []bool, frame texture.Frame, alpha texture.AlphaMode) {
	r := frame.Rect
	area := image.Rect(int(r.X), int(r.Y), int(r.Right()), int(r.Bottom())).Intersect(img.Rect)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			at := img.PixOffset(x, y)
			if done[at/4] {
				continue
			}
			done[at/4] = true
			p, full := img.Pix[at:], 255
			if alpha != texture.Straight {
				full = int(p[3])
			}
			negated := func(v uint8) uint8 { return uint8(min(max(full*256/255-int(v), 0), full)) } // about 128
			if frame.Rotation == texture.Clockwise {
				p[0], p[1] = p[1], negated(p[0])
			} else {
				p[0], p[1] = negated(p[1]), p[0]
			}
		}
	}
}
