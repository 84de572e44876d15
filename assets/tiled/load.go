package tiled

import (
	"cmp"
	"fmt"
	"image/color"
	"slices"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/texture"
)

// Load returns the map in a .tmx, .tmj or .json file, with its tilesets, templates and images.
// Reload changes it in place, and views of it then show the new art at once; for the new cells
// and objects, make a new view.
func Load(l *assets.Loader, name string) (*Map, error) { return getMap(l, name) }

// LoadTileset returns the tileset in a .tsx, .tsj or .json file, with its images.
func LoadTileset(l *assets.Loader, name string) (*Tileset, error) {
	m, err := getTileset(l, name)
	if err != nil {
		return nil, err
	}
	return m.Tilesets[0].Tileset, nil
}

var getMap = register(assets.KindMap, (*reader).readMap, func(m *Map) assets.Info {
	info := assets.Info{Width: m.Width, Height: m.Height}
	for l := range m.AllLayers() {
		for range l.Cells() {
			info.Cells++
		}
	}
	return info
})

// A lone tileset is kept as a map of nothing else, so that both reload and unload alike.
var getTileset = register(assets.KindTileset,
	func(r *reader, root *doc.Node) *Map {
		return &Map{Tilesets: []MapTileset{{1, r.readTileset(root)}}}
	},
	func(m *Map) assets.Info { return assets.Info{Frames: m.Tilesets[0].count} })

func register(kind assets.Kind, read func(*reader, *doc.Node) *Map, describe func(*Map) assets.Info) func(*assets.Loader, string) (*Map, error) {
	parse := func(l *assets.Loader, name string, withImages bool) (*Map, error) {
		data, err := l.ReadFile(name)
		if err != nil {
			return nil, err
		}
		options := l.Options()
		options.Resolution = 1 // Tiled measures everything in the pixels of its images
		r := &reader{loader: l.With(options), withImages: withImages, open: []string{name}}
		r.tilesets, r.templates, r.keyed = map[string]*Tileset{}, map[string]*Object{}, map[keyedImage]*texture.Texture{}
		defer r.inflater.close()
		d := doc.New(name, data)
		m := read(r, d.Parse())
		for _, t := range r.keyed {
			m.owned = append(m.owned, t)
		}
		return m, d.Err()
	}
	return assets.Register(assets.Format[*Map]{
		Kind: kind,
		Load: func(l *assets.Loader, name string) (*Map, error) {
			m, err := parse(l, name, true)
			if err != nil {
				return nil, err
			}
			return m, nil
		},
		Inspect: func(l *assets.Loader, name string) (assets.Info, error) {
			m, err := parse(l, name, false)
			if err != nil {
				return assets.Info{}, err
			}
			return describe(m), nil
		},
		Replace: (*Map).replace,
		Release: func(m *Map) {
			for _, t := range m.owned {
				t.Source().Destroy()
			}
		},
	})
}

// replace takes on fresh's contents, but keeps the tile textures that nodes may be showing.
func (m *Map) replace(fresh *Map) {
	held := map[string][]*Tileset{}
	for _, set := range m.Tilesets {
		held[set.Name] = append(held[set.Name], set.Tileset)
	}
	for _, set := range fresh.Tilesets {
		if len(held[set.Name]) == 0 {
			continue
		}
		old := held[set.Name][0]
		held[set.Name] = held[set.Name][1:]
		for id, tile := range set.Tiles {
			if was := old.Tiles[id]; was != nil && was.Texture != nil && tile.Texture != nil {
				was.Texture.Replace(tile.Texture)
				tile.Texture = was.Texture
			}
		}
	}
	*m = *fresh
}

// reader reads one map and the files that it refers to, each of those once.
type reader struct {
	loader     *assets.Loader
	withImages bool
	open       []string // the chain of files being read
	tilesets   map[string]*Tileset
	templates  map[string]*Object
	keyed      map[keyedImage]*texture.Texture
	inflater   inflater

	cells, tiles, inherited int // spent against the limits
}

// follow reads the file that ref names. It returns nil after a fault, which it records at ref.
func follow[T any](r *reader, ref *doc.Node, seen map[string]*T, read func(root *doc.Node) *T) *T {
	from := ref.Document().Name
	asWritten := from + "\x00" + ref.Text
	if value := seen[asWritten]; value != nil || ref.Failed() {
		return value
	}
	name, data, err := r.loader.ReadLinked(from, ref.Text)
	switch {
	case err != nil:
	case slices.Contains(r.open, name):
		err = fmt.Errorf("%s refers back to itself", name)
	case len(r.open) == MaxReferences:
		err = fmt.Errorf("the chain of references is over the limit of %d files", MaxReferences)
	case seen[name] == nil:
		r.open = append(r.open, name)
		d := doc.New(name, data)
		seen[name], err = read(d.Parse()), d.Err()
		r.open = r.open[:len(r.open)-1]
	}
	if err != nil {
		ref.Fail("%w", err)
		return nil
	}
	seen[asWritten] = seen[name]
	return seen[name]
}

type keyedImage struct {
	image *texture.Texture
	key   color.NRGBA
}

// readImage returns the image of a tileset, tile or layer. It is nil if there is none, after a
// fault, and when images are not wanted.
func (r *reader) readImage(owner *doc.Node, sole bool) *texture.Texture {
	n := owner.Child("image")
	if n == nil {
		return nil
	}
	ref, key := n.Text, readColor(owner, "transparentcolor", color.NRGBA{})
	if n.Form == doc.Element {
		ref, key = n.String("source"), readColor(n, "trans", color.NRGBA{})
		if ref == "" && n.Has("data") && r.withImages {
			n.Fail("embedded images are not supported; save the image as a file")
		}
	}
	if ref == "" || !r.withImages || n.Failed() {
		return nil
	}
	t, err := r.loader.LinkedTexture(assets.ImageLink{From: n.Document().Name, Path: ref, Sole: sole})
	if err == nil && key.A != 0 {
		t, err = r.keyOut(keyedImage{t, key})
	}
	if err != nil {
		n.Fail("%w", err)
	}
	return t
}

func (r *reader) keyOut(k keyedImage) (*texture.Texture, error) {
	if t := r.keyed[k]; t != nil {
		return t, nil
	}
	t, err := picture.Recolor(k.image, k.image.Source().Options(), func(p []uint8) {
		if (color.NRGBA{p[0], p[1], p[2], p[3]}) == k.key {
			clear(p)
		}
	})
	if err == nil {
		r.keyed[k] = t
	}
	return t, err
}

// expect fails unless root is of the named type, as XML's element or JSON's "type" gives it.
func expect(root *doc.Node, want string) {
	if got := cmp.Or(root.Name, root.String("type"), want); got != want {
		root.Fail("not a Tiled %s but a %.40q", want, got)
	}
}
