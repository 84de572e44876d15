package tiled

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/picture"
	"github.com/warren2d/warren/texture"
)

// Load returns the map in a .tmx, .tmj or .json file, with its tilesets, templates and images.
// Reload changes it in place, and views of it then show the new art at once; for the new cells
// and objects, make a new view.
func Load(l *assets.Loader, name string) (*Map, error) {
	c, err := getMap(l, name)
	if err != nil {
		return nil, err
	}
	return c.value, nil
}

// LoadTileset returns the tileset in a .tsx, .tsj or .json file, with its images.
func LoadTileset(l *assets.Loader, name string) (*Tileset, error) {
	c, err := getTileset(l, name)
	if err != nil {
		return nil, err
	}
	return c.value, nil
}

var getMap = register(assets.KindMap, (*reader).readMap, func(m *Map) assets.Info {
	return assets.Info{Width: m.Width, Height: m.Height, Cells: m.filledCells()}
})

var getTileset = register(assets.KindTileset, (*reader).readTileset, func(s *Tileset) assets.Info {
	return assets.Info{Frames: s.count}
})

// asset is a map, a tileset or a world, which takes on a fresh one's contents after a change.
type asset[T any] interface{ adopt(fresh T) }

func (m *Map) adopt(fresh *Map)         { *m = *fresh }
func (s *Tileset) adopt(fresh *Tileset) { *s = *fresh }

// cached is an asset with the textures that were made for it.
type cached[T asset[T]] struct {
	value    T
	tilesets []*Tileset
	keyed    map[keyedImage]*texture.Texture
}

func register[T asset[T]](kind assets.Kind, read func(*reader, *doc.Node) T, describe func(T) assets.Info) func(*assets.Loader, string) (*cached[T], error) {
	parse := func(l *assets.Loader, name string, withImages bool) (*cached[T], error) {
		data, err := l.ReadFile(name)
		if err != nil {
			return nil, err
		}
		r := newReader(l, name, withImages)
		defer r.inflater.close()
		d := doc.New(name, data)
		value := read(r, d.Parse())
		return &cached[T]{value, r.allTilesets, r.keyed}, d.Err()
	}
	return assets.Register(assets.Format[*cached[T]]{
		Kind: kind,
		Load: func(l *assets.Loader, name string) (*cached[T], error) { return parse(l, name, true) },
		Inspect: func(l *assets.Loader, name string) (assets.Info, error) {
			c, err := parse(l, name, false)
			if err != nil {
				return assets.Info{}, err
			}
			return describe(c.value), nil
		},
		Replace: func(old, fresh *cached[T]) {
			keepTextures(old.tilesets, fresh.tilesets)
			old.value.adopt(fresh.value)
			old.tilesets, old.keyed = fresh.tilesets, fresh.keyed
		},
		Release: func(c *cached[T]) {
			for _, t := range c.keyed {
				t.Source().Destroy()
			}
		},
	})
}

// keepTextures gives fresh tilesets the tile textures that nodes may be showing, with the new art in them.
func keepTextures(old, fresh []*Tileset) {
	type identity struct{ file, name string }
	held := map[identity][]*Tileset{}
	for _, set := range old {
		id := identity{set.file, set.Name}
		held[id] = append(held[id], set)
	}
	for _, set := range fresh {
		id := identity{set.file, set.Name}
		if len(held[id]) == 0 {
			continue
		}
		before := held[id][0]
		held[id] = held[id][1:]
		for number, tile := range set.Tiles {
			was := before.Tiles[number]
			if was != nil && was.Texture != nil && tile.Texture != nil {
				was.Texture.Replace(tile.Texture)
				tile.Texture = was.Texture
			}
		}
	}
}

// reader reads one file and those that it refers to, each of them once.
type reader struct {
	loader     *assets.Loader
	withImages bool
	open       []string // the chain of files being read

	// What was read, by the name of its file and by the references to that.
	maps      map[string]*WorldMap
	tilesets  map[string]*Tileset
	templates map[string]*Object

	allTilesets []*Tileset // those within maps too
	keyed       map[keyedImage]*texture.Texture
	pending     []pendingChunk
	inflater    inflater

	cells, tiles, inherited int // spent against the limits
}

func newReader(l *assets.Loader, name string, withImages bool) *reader {
	options := l.Options()
	options.Resolution = 1 // Tiled measures everything in the pixels of its images
	return &reader{
		loader: l.With(options), withImages: withImages, open: []string{name},
		maps: map[string]*WorldMap{}, tilesets: map[string]*Tileset{}, templates: map[string]*Object{},
		keyed: map[keyedImage]*texture.Texture{},
	}
}

// follow reads the file that ref names. It returns nil after a fault, which it records at the node.
func follow[T any](r *reader, at *doc.Node, ref string, seen map[string]*T, read func(root *doc.Node) *T) *T {
	from := at.Document().Name
	asWritten := from + "\x00" + ref
	if seen[asWritten] != nil || at.Failed() {
		return seen[asWritten]
	}
	name, data, err := r.loader.ReadLinked(from, ref)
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
		at.Fail("%w", err)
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
	ref, key := n.Text, owner.Color("transparentcolor", color.NRGBA{})
	size := mgl32.Vec2{owner.Float("imagewidth"), owner.Float("imageheight")}
	if n.Form == doc.Element {
		size = readPoint(n, "width", "height", 0)
		ref, key = n.String("source"), n.Color("trans", color.NRGBA{})
		if ref == "" && n.Has("data") && r.withImages {
			n.Fail("embedded images are not supported; save the image as a file")
		}
	}
	if ref == "" || !r.withImages || n.Failed() {
		return nil
	}
	t, err := r.loader.LinkedTexture(assets.ImageLink{From: n.Document().Name, Path: ref, Size: image.Pt(int(size[0]), int(size[1])), Sole: sole})
	if err == nil && key.A != 0 {
		t, err = r.keyOut(keyedImage{t, key})
	}
	if err != nil {
		n.Fail("%w", err)
	}
	return t
}

func (r *reader) keyOut(k keyedImage) (*texture.Texture, error) {
	if t, made := r.keyed[k]; made {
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
	got := cmp.Or(root.Name, root.String("type"), want)
	if got != want {
		root.Fail("not a Tiled %s but a %.40q", want, got)
	}
}
