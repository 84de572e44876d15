package ldtk

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/mapview"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// View is the nodes that draw a level as the editor does, in the level's pixels. Each layer is a
// container labelled with its name. An IntGrid without a tileset shows its colours, and an entity
// its picture if it has one. The nodes are the game's to change, and several views may show one level.
type View struct {
	scene.Container
	scroller   mapview.Scroller
	background *scene.Container
	layers     map[*Layer]*scene.Container
	tiles      map[*Layer][]*scene.TileLayer
	entities   map[*Entity]scene.Node
}

// NewView builds the nodes of a level. Its cost is linear in the tiles, cells and entities.
func NewView(level *Level) *View {
	if level == nil {
		panic("ldtk: the level is nil; a project gives that for a name that it lacks")
	}
	v := &View{layers: map[*Layer]*scene.Container{}, tiles: map[*Layer][]*scene.TileLayer{}, entities: map[*Entity]scene.Node{}}
	v.addBackground(level)
	for _, l := range level.Layers {
		v.addLayer(level, l)
	}
	v.Look(geom.R(0, 0, level.Size[0], level.Size[1]))
	return v
}

// Background returns the container of the level's colour and image.
func (v *View) Background() *scene.Container { return v.background }

// Layer returns the container of a layer, to which a game may add its own nodes. It panics for another
// level's layer.
func (v *View) Layer(l *Layer) *scene.Container {
	if l == nil {
		panic("ldtk: the layer is nil")
	}
	if v.layers[l] == nil {
		panic(fmt.Sprintf("ldtk: layer %q is not in the view; it is of another level, or was reloaded since NewView", l.Name))
	}
	return v.layers[l]
}

// Entity returns the node that shows an entity's picture, with its position at the pivot, or nil
// if the entity has no picture.
func (v *View) Entity(e *Entity) scene.Node { return v.entities[e] }

// Look gives the parallax layers the positions that they have for a view of the given part of the level. A
// camera needs no such help. It is for a game that scrolls by moving the View, or that asks for the layers' bounds.
func (v *View) Look(shown geom.Rect) { v.scroller.Look(v.Base(), shown) }

// Follow calls Look before each frame with what a camera shows, until it is given nil. The view must be
// the camera's world or lie in it.
func (v *View) Follow(camera *scene.Camera) { v.scroller.Follow(v.Base(), camera) }

func (v *View) addBackground(level *Level) {
	b := level.Background
	v.background = scene.NewContainer()
	v.AddChild(v.background)
	fill := scene.NewSprite(texture.White())
	fill.SetSize(level.Size.Elem())
	mapview.Paint(fill.Base(), b.Color, 1)
	v.background.AddChild(fill)
	switch {
	case b.Image == nil:
	case b.Repeat:
		s := scene.NewTilingSprite(b.Image)
		s.SetSize(level.Size.Elem())
		s.SetTilePosition(b.Rect.X, b.Rect.Y)
		v.background.AddChild(s)
	default:
		s := scene.NewSprite(b.Image)
		s.SetPosition(b.Rect.X, b.Rect.Y)
		s.SetSize(b.Rect.W, b.Rect.H)
		v.background.AddChild(s)
	}
}

func (v *View) addLayer(level *Level, l *Layer) {
	node := mapview.NewLayer(v.Base(), l.Name, l.Visible, l.Offset)
	node.SetAlpha(l.Opacity)
	v.layers[l] = node
	if l.Parallax != (mgl32.Vec2{}) {
		// Either way, the layer's middle lies on the level's when the camera looks at that.
		const smallest = 0.01
		scale := float32(1)
		rest := l.Offset
		if l.Scaled {
			scale = max(1-l.Parallax[0], smallest)
			rest = rest.Mul(scale)
		} else {
			rest = rest.Sub(mgl32.Vec2{level.Size[0] * l.Parallax[0] / 2, level.Size[1] * l.Parallax[1] / 2})
		}
		node.SetScale(scale, scale)
		whole := mgl32.Vec2{1, 1}
		v.scroller.AddParallax(node, rest, whole.Sub(l.Parallax), whole)
	}
	if l.Kind == IntGridLayer && !l.hasRules {
		v.tiles[l] = l.colors().AddTo(node)
	}
	if l.Tileset != nil {
		placed := l.newPlaced()
		v.tiles[l] = slices.Concat(v.tiles[l], l.stack().AddTo(node), []*scene.TileLayer{placed})
		node.AddChild(placed)
	}
	for _, e := range l.Entities {
		picture := e.Picture.Texture()
		if picture == nil {
			continue
		}
		shown := e.newNode(picture)
		shown.Base().SetLabel(e.Name)
		shown.Base().SetAlpha(e.style.opacity)
		shown.Base().SetPosition(e.Position.Elem())
		node.AddChild(shown)
		v.entities[e] = shown
	}
}

func (l *Layer) stack() *mapview.Stack {
	s := &mapview.Stack{CellSize: float32(l.GridSize), TileSize: float32(l.Tileset.TileSize)}
	sortOffsets := map[int]float32{}
	for _, t := range l.Tiles {
		if _, known := sortOffsets[int(t.ID)]; !known {
			sortOffsets[int(t.ID)] = l.Tileset.sortOffset(int(t.ID))
		}
		picture := l.Picture(t).Texture()
		if picture != nil {
			tint := color.NRGBA{255, 255, 255, uint8(math.Round(float64(t.Opacity) * 255))}
			s.Add(mapview.Placed{Texture: picture, Position: t.Position, Flips: t.Flips, Tint: tint, SortOffset: sortOffsets[int(t.ID)]})
		}
	}
	return s
}

func (l *Layer) colors() *mapview.Stack {
	size := float32(l.GridSize)
	s := &mapview.Stack{CellSize: size, TileSize: size, Apart: true}
	for i, number := range l.Values {
		if number == 0 {
			continue
		}
		if value, known := l.Legend[int(number)]; known {
			position := mgl32.Vec2{float32(i%l.Width) * size, float32(i/l.Width) * size}
			s.Add(mapview.Placed{Texture: texture.White(), Position: position, Tint: value.Color})
		}
	}
	return s
}

// newNode fits a picture into the entity's box, around its pivot.
func (e *Entity) newNode(picture *texture.Texture) scene.Node {
	switch e.style.fit {
	case repeat:
		s := scene.NewTilingSprite(picture)
		s.SetSize(e.Size.Elem())
		s.SetAnchor(e.Pivot.Elem())
		return s
	case nineSlice:
		s := scene.NewNineSliceSprite(picture)
		s.SetBorders(e.style.borders)
		s.SetSize(e.Size.Elem())
		s.SetAnchor(e.Pivot.Elem())
		return s
	}
	size := picture.Frame().Size
	x, y := e.Size[0]/size[0], e.Size[1]/size[1]
	switch e.style.fit {
	case fitInside:
		x, y = min(x, y), min(x, y)
	case cover:
		x, y = max(x, y), max(x, y)
	case cropped, uncropped, croppedInOldFiles:
		x, y = 1, 1
	}
	seen := mgl32.Vec2{min(size[0], e.Size[0]/x), min(size[1], e.Size[1]/y)}
	if e.style.fit != uncropped && !seen.ApproxEqualThreshold(size, 1e-4) {
		part, err := picture.Crop(geom.R(e.Pivot[0]*(size[0]-seen[0]), e.Pivot[1]*(size[1]-seen[1]), seen[0], seen[1]))
		picture = part
		if err != nil { // the entity has no size
			picture = texture.Blank(1, 1)
		}
	}
	s := scene.NewSprite(picture)
	s.SetAnchor(e.Pivot.Elem())
	s.SetScale(x, y)
	return s
}

// WorldView is a view of each level of a world, in the world's pixels.
type WorldView struct {
	scene.Container
	Views []*View // in the order of the world's Levels
}

// NewWorldView builds the nodes of all the levels, in the order of their depths. For a world too
// large for that, place a NewView of each level that is near at its Position.
func NewWorldView(w *World) *WorldView {
	v := new(WorldView)
	views := map[*Level]*View{}
	for _, level := range w.Levels {
		view := NewView(level)
		view.SetLabel(level.Name)
		view.SetPosition(level.Position.Elem())
		views[level] = view
		v.Views = append(v.Views, view)
	}
	byDepth := func(a, b *Level) int { return cmp.Compare(a.Depth, b.Depth) }
	for _, level := range slices.SortedStableFunc(slices.Values(w.Levels), byDepth) {
		v.AddChild(views[level])
	}
	return v
}

// Follow has each of the views follow a camera.
func (v *WorldView) Follow(camera *scene.Camera) {
	for _, view := range v.Views {
		view.Follow(camera)
	}
}
