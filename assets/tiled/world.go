package tiled

import (
	"cmp"
	"path"
	"regexp"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets"
	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

const (
	maxWorldMaps = 1 << 14
	maxPatterns  = 256
	maxPattern   = 1024 // bytes
)

// World is maps that lie side by side. They share their tilesets, and the limits of one map.
type World struct {
	Maps       []WorldMap
	Properties Properties
}

// WorldMap is a map and its place in a world.
type WorldMap struct {
	*Map
	Name     string     // of its file, for the Loader
	Position mgl32.Vec2 // of its origin, in the world's pixels
}

// Rect returns the box around the map in the world's pixels.
func (m WorldMap) Rect() geom.Rect {
	r := m.Bounds()
	return geom.R(r.X+m.Position[0], r.Y+m.Position[1], r.W, r.H)
}

// LoadWorld returns the world in a .world file, with all of its maps. One that finds its maps by
// patterns needs a file system that can list folders.
func LoadWorld(l *assets.Loader, name string) (*World, error) {
	c, err := getWorld(l, name)
	if err != nil {
		return nil, err
	}
	return c.value, nil
}

var getWorld = register(assets.KindWorld, (*reader).readWorld, func(w *World) assets.Info {
	info := assets.Info{Kind: assets.KindMap, Levels: len(w.Maps)}
	counted := map[*Map]int{}
	for _, m := range w.Maps {
		if _, known := counted[m.Map]; !known {
			counted[m.Map] = m.filledCells()
		}
		info.Cells += counted[m.Map]
	}
	return info
})

func (r *reader) readWorld(root *doc.Node) *World {
	expect(root, "world")
	if !root.Has("maps") && !root.Has("patterns") && !root.Has("type") {
		root.Fail(`not a Tiled world: it has neither "maps" nor "patterns"`)
	}
	w := &World{Properties: readProperties(root)}
	for n := range root.Child("maps").Items {
		n.Require("fileName")
		r.addMap(w, n, n.String("fileName"), readPoint(n, "x", "y", 0))
	}
	patterns := root.Child("patterns")
	if patterns.Len() == 0 {
		return w
	}
	files, err := r.loader.ReadDir(path.Dir(root.Document().Name))
	if err != nil {
		patterns.Fail("the folder cannot be listed, so the maps have to be named: %w", err)
	}
	if patterns.Len() > maxPatterns {
		patterns.Fail("the world is over the limit of %d patterns", maxPatterns)
	}
	var names []string
	for _, file := range files {
		if !file.IsDir() {
			names = append(names, file.Name())
		}
	}
	for n := range patterns.Items {
		r.addMatches(w, n, names)
	}
	return w
}

// addMatches adds the maps whose names give their column and row to a pattern.
func (r *reader) addMatches(w *World, n *doc.Node, names []string) {
	if len(n.String("regexp")) > maxPattern {
		n.Fail("the pattern is over the limit of %d bytes", maxPattern)
		return
	}
	pattern, err := regexp.Compile(n.String("regexp"))
	if err != nil {
		n.Fail("%w", err)
		return
	}
	if pattern.NumSubexp() != 2 {
		n.Fail("the pattern has %d groups, and needs one for x and one for y", pattern.NumSubexp())
		return
	}
	step, offset := readPoint(n, "multiplierX", "multiplierY", 1), readPoint(n, "offsetX", "offsetY", 0)
	for _, name := range names {
		match := pattern.FindStringSubmatch(name)
		if match == nil {
			continue
		}
		x, _ := strconv.ParseInt(match[1], 10, 32) // what is no number is 0, as in Tiled
		y, _ := strconv.ParseInt(match[2], 10, 32)
		r.addMap(w, n, name, offset.Add(mgl32.Vec2{float32(x) * step[0], float32(y) * step[1]}))
	}
}

func (r *reader) addMap(w *World, at *doc.Node, file string, position mgl32.Vec2) {
	if len(w.Maps) == maxWorldMaps {
		at.Fail("the world is over the limit of %d maps", maxWorldMaps)
	}
	m := follow(r, at, file, r.maps, func(root *doc.Node) *WorldMap {
		return &WorldMap{Map: r.readMap(root), Name: root.Document().Name}
	})
	if m != nil {
		w.Maps = append(w.Maps, WorldMap{m.Map, m.Name, position})
	}
}

// adopt takes on fresh's contents, and keeps the maps that the game may hold.
func (w *World) adopt(fresh *World) {
	held := map[string]*Map{}
	for _, m := range w.Maps {
		held[m.Name] = m.Map
	}
	for i, m := range fresh.Maps {
		kept := cmp.Or(held[m.Name], m.Map)
		*kept = *m.Map
		fresh.Maps[i].Map = kept
	}
	*w = *fresh
}

// WorldView is a view of each map of a world, in the world's pixels.
type WorldView struct {
	scene.Container
	Views []*View // in the order of the world's Maps
}

// NewWorldView builds the nodes of all the maps. For a world too large for that, place a NewView
// of each map that is near at its Position.
func NewWorldView(w *World) *WorldView {
	v := new(WorldView)
	for _, m := range w.Maps {
		view := NewView(m.Map)
		view.SetLabel(m.Name)
		view.SetPosition(m.Position.Elem())
		v.AddChild(view)
		v.Views = append(v.Views, view)
	}
	return v
}

// Follow has each of the views follow a camera.
func (v *WorldView) Follow(camera *scene.Camera) {
	for _, view := range v.Views {
		view.Follow(camera)
	}
}
