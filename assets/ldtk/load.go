package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"io/fs"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
)

// The limits on one project, with its level files. Each is checked before the memory is taken.
const (
	maxLevels = 1 << 14
	maxCells  = 1 << 26 // of IntGrids
	maxTiles  = 1 << 24
	maxThings = 1 << 20
	maxReach  = 1 << 23 // pixels from a layer's corner to a tile, which float32 holds exactly

	thingsInError = "layers, entities and items of arrays"
)

// Load returns the project in an .ldtk file, with its level files and images. For an .ldtkl file
// it returns the project with that level alone.
//
// Reload changes the project and its levels in place, and views of them then show the new art at
// once; for the new tiles and entities, make a new view.
func Load(l *assets.Loader, name string) (*Project, error) { return getProject(l, name) }

var getProject = assets.Register(assets.Format[*Project]{
	Kind:    assets.KindLDtk,
	Load:    func(l *assets.Loader, name string) (*Project, error) { return read(l, name, true) },
	Inspect: inspect,
	Replace: (*Project).replace,
})

func inspect(l *assets.Loader, name string) (assets.Info, error) {
	p, err := read(l, name, false)
	if err != nil {
		return assets.Info{}, err
	}
	info := assets.Info{Kind: assets.KindMap}
	for level := range p.Levels() {
		info.Levels++
		for _, layer := range level.Layers {
			info.Cells += len(layer.Tiles)
		}
	}
	return info, nil
}

// reader reads one project.
type reader struct {
	definitions
	loader     *assets.Loader
	withImages bool
	root       *doc.Document
	only       *doc.Node // the one level that is wanted, if the name was a level's
	onlyName   string

	project    *Project
	files      map[string]bool   // the level files that were read
	levels     map[string]*Level // by IID, and by UID for old files
	neighbours []neighbourLink

	levelCount, cells, tiles, things int // spent against the limits
}

type neighbourLink struct {
	from     *Level
	to, side string
}

func parseFile(l *assets.Loader, name string) (*doc.Node, error) {
	data, err := l.ReadFile(name)
	if err != nil {
		return nil, err
	}
	d := doc.New(name, data)
	return d.Parse(), d.Err()
}

func read(l *assets.Loader, name string, withImages bool) (*Project, error) {
	options := l.Options()
	options.Resolution = 1 // LDtk measures everything in the pixels of its images
	r := &reader{loader: l.With(options), withImages: withImages, files: map[string]bool{}, levels: map[string]*Level{}}
	root, err := parseFile(l, name)
	if err == nil && root.Has("layerInstances") {
		r.only, r.onlyName = root, name
		root, err = parseProjectOf(l, name)
	}
	if err != nil {
		return nil, err
	}
	r.root = root.Document()
	r.readProject(root)
	if r.root.Err() != nil {
		return nil, r.root.Err()
	}
	if r.only != nil && r.levelCount == 0 {
		return nil, fmt.Errorf("%s does not list this level", r.root.Name)
	}
	return r.project, nil
}

// parseProjectOf finds the project of a level's file, which is in a folder named after it.
func parseProjectOf(l *assets.Loader, level string) (*doc.Node, error) {
	for _, ext := range []string{".ldtk", ".json"} {
		root, err := parseFile(l, path.Dir(level)+ext)
		if !errors.Is(err, fs.ErrNotExist) {
			return root, err
		}
	}
	return nil, fmt.Errorf("a level needs its project, %s.ldtk: %w", path.Dir(level), fs.ErrNotExist)
}

// spend adds to a count, and reports whether the file is still without fault.
func (r *reader) spend(spent *int, limit int, at *doc.Node, count int, what string) bool {
	if count > limit-*spent {
		at.Fail("the project is over the limit of %d %s", limit, what)
		return false
	}
	*spent += count
	return !at.Failed()
}

func (r *reader) readProject(root *doc.Node) {
	if !root.Has("defs") {
		root.Fail(`not an LDtk project: "defs" is missing`)
	}
	r.project = &Project{Background: root.Color("bgColor", color.NRGBA{}), entities: map[string]*Entity{}}
	r.readDefinitions(root.Child("defs"))
	for n := range root.Child("worlds").Items {
		r.readWorld(n, n.String("identifier"), n.String("iid"))
	}
	if len(r.project.Worlds) == 0 {
		r.readWorld(root, "World", root.String("dummyWorldIid"))
	}
	for _, link := range r.neighbours {
		if to, loaded := r.levels[link.to]; loaded {
			link.from.Neighbours = append(link.from.Neighbours, Neighbour{to, link.side})
		}
	}
	for level := range r.project.Levels() {
		level.Fields.resolve(r.project.entities)
		for e := range level.Entities("") {
			e.Fields.resolve(r.project.entities)
		}
	}
}

func (r *reader) readWorld(n *doc.Node, name, iid string) {
	const horizontal, vertical = 2, 3
	w := &World{Name: name, IID: iid}
	r.project.Worlds = append(r.project.Worlds, w)
	layout := n.Choice("worldLayout", "Free", "GridVania", "LinearHorizontal", "LinearVertical")
	var next mgl32.Vec2
	for entry := range n.Child("levels").Items {
		position := mgl32.Vec2{entry.Float("worldX"), entry.Float("worldY")}
		switch layout {
		case horizontal:
			position = next
			next[0] += entry.Float("pxWid")
		case vertical:
			position = next
			next[1] += entry.Float("pxHei")
		}
		level := r.readListedLevel(entry)
		if level != nil {
			level.Position = position
			w.Levels = append(w.Levels, level)
		}
	}
}

// readListedLevel reads a level from the project's entry or from the file that that names. It
// returns nil after a fault, and for a level that is not wanted.
func (r *reader) readListedLevel(entry *doc.Node) *Level {
	ref := entry.String("externalRelPath")
	if r.only != nil && !strings.EqualFold(path.Base(ref), path.Base(r.onlyName)) {
		return nil
	}
	if !r.spend(&r.levelCount, maxLevels, entry, 1, "levels") {
		return nil
	}
	if ref == "" || entry.Has("layerInstances") {
		return r.readLevel(entry, entry)
	}
	n, err := r.parseLevelFile(ref)
	if err != nil {
		entry.Child("externalRelPath").Fail("%w", err)
		return nil
	}
	level := r.readLevel(entry, n)
	if n.Failed() {
		entry.Child("externalRelPath").Fail("%w", n.Document().Err())
	}
	return level
}

func (r *reader) parseLevelFile(ref string) (*doc.Node, error) {
	name, n := r.onlyName, r.only
	if n == nil {
		found, data, err := r.loader.ReadLinked(r.root.Name, ref)
		if err != nil {
			return nil, err
		}
		name, n = found, doc.New(found, data).Parse()
	}
	if r.files[name] {
		return nil, fmt.Errorf("%s is the file of two levels", name)
	}
	r.files[name] = true
	return n, n.Document().Err()
}

// replace takes on fresh's contents, but keeps the levels that the game may hold and the textures
// that nodes may be showing.
func (p *Project) replace(fresh *Project) {
	tilesets := map[int]*Tileset{}
	for _, set := range p.Tilesets {
		tilesets[set.uid] = set
	}
	for _, set := range fresh.Tilesets {
		if old, ok := tilesets[set.uid]; ok {
			set.keepParts(old)
		}
	}
	levels, kept := map[string]*Level{}, map[*Level]*Level{}
	for l := range p.Levels() {
		levels[cmp.Or(l.IID, l.Name)] = l
	}
	for _, w := range fresh.Worlds {
		for i, l := range w.Levels {
			old, ok := levels[cmp.Or(l.IID, l.Name)]
			if !ok {
				continue
			}
			delete(levels, cmp.Or(l.IID, l.Name))
			if old.Background.Image != nil && l.Background.Image != nil {
				old.Background.Image.Replace(l.Background.Image)
				l.Background.Image = old.Background.Image
			}
			*old = *l
			w.Levels[i], kept[l] = old, old
		}
	}
	for l := range fresh.Levels() {
		for i, n := range l.Neighbours {
			l.Neighbours[i].Level = cmp.Or(kept[n.Level], n.Level)
		}
	}
	*p = *fresh
}

func (s *Tileset) keepParts(old *Tileset) {
	for rect, part := range s.parts {
		held := old.parts[rect]
		if held != nil && part != nil {
			held.Replace(part)
			s.parts[rect] = held
		}
	}
}
