package tiled

import (
	"fmt"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/assets/internal/doc"
	"github.com/warren2d/warren/assets/internal/mapview"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// View is the nodes that draw a map, in the map's pixels. Each layer is a container labelled with
// its name, and each tile object a sprite labelled with its own. Other objects draw nothing.
// The nodes are the game's to change, and several views may show one map.
type View struct {
	scene.Container
	scroller mapview.Scroller
	layers   map[*Layer]*scene.Container
	tiles    map[*Layer]*scene.TileLayer
	objects  map[*Object]*scene.Sprite
	loops    map[*Tile]tileLoop
}

// tileLoop is a tile's animation in the form that all of its sprites share.
type tileLoop struct {
	textures  []*texture.Texture
	durations []time.Duration
}

// NewView builds the nodes of a map. Its cost is linear in the cells and objects.
func NewView(m *Map) *View {
	v := &View{
		layers: map[*Layer]*scene.Container{}, tiles: map[*Layer]*scene.TileLayer{},
		objects: map[*Object]*scene.Sprite{}, loops: map[*Tile]tileLoop{},
	}
	v.addLayers(m, m.Layers, v.Base(), mgl32.Vec2{1, 1})
	v.Look(geom.Rect{X: m.ParallaxOrigin.X(), Y: m.ParallaxOrigin.Y()})
	return v
}

// Layer returns the container of a layer, to which a game may add its own nodes. That of a top-down
// object layer sorts its children by ZIndex, which is an object's y. It panics for another map's layer.
func (v *View) Layer(l *Layer) *scene.Container {
	if l == nil {
		panic("tiled: the layer is nil")
	}
	if v.layers[l] == nil {
		panic(fmt.Sprintf("tiled: layer %q is not in the view; it is of another map, or was reloaded since NewView", l.Name))
	}
	return v.layers[l]
}

// Tiles returns the node that draws a tile layer, and panics for any other. Its cells are GIDs, and it
// takes that of any tile of the map. Its tiles' shapes have their *Object as Data. Changes to it leave the
// Map as it is.
func (v *View) Tiles(l *Layer) *scene.TileLayer {
	v.Layer(l)
	if l.Kind != TileLayer {
		panic(fmt.Sprintf("tiled: layer %q is not a tile layer", l.Name))
	}
	return v.tiles[l]
}

// Sprite returns the sprite of a tile object, or nil for any other.
func (v *View) Sprite(o *Object) *scene.Sprite { return v.objects[o] }

// Look gives the parallax layers the positions that they have for a view of the given part of the map. A
// camera needs no such help. It is for a game that scrolls by moving the View, or that asks for the layers' bounds.
func (v *View) Look(shown geom.Rect) { v.scroller.Look(v.Base(), shown) }

// Follow calls Look before each frame with what a camera shows, until it is given nil. The view must be
// the camera's world or lie in it.
func (v *View) Follow(camera *scene.Camera) { v.scroller.Follow(v.Base(), camera) }

// addLayers adds layers to a parent whose parallax, with that of the groups around it, is outer.
func (v *View) addLayers(m *Map, layers []*Layer, parent *scene.Container, outer mgl32.Vec2) {
	for _, l := range layers {
		node := mapview.NewLayer(parent, l.Name, l.Visible, l.Offset)
		v.layers[l] = node
		mapview.Paint(node, l.Tint, l.Opacity)
		node.SetBlendMode(l.Blend)

		parallax := times(outer, l.Parallax)
		v.scroller.AddParallax(node, l.Offset.Sub(times(m.ParallaxOrigin, outer.Sub(parallax))), l.Parallax, outer)
		switch {
		case l.Kind == TileLayer:
			v.tiles[l] = newTileLayer(m, l)
			node.AddChild(v.tiles[l])
		case l.Kind == ObjectLayer:
			v.addObjects(m, l, node)
		case l.Kind == GroupLayer:
			v.addLayers(m, l.Layers, node, parallax)
		case l.Image == nil:
		case l.RepeatX || l.RepeatY:
			node.AddChild(mapview.NewRepeating(l.Image, l.RepeatX, l.RepeatY))
		default:
			node.AddChild(scene.NewSprite(l.Image))
		}
	}
}

func times(a, b mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{a[0] * b[0], a[1] * b[1]} }

func (v *View) addObjects(m *Map, l *Layer, parent *scene.Container) {
	parent.SetSortableChildren(l.TopDown)
	for _, o := range l.Objects {
		if o.Tile == nil || o.Tile.Texture == nil {
			continue
		}
		node, s := v.newTileSprite(o.Tile)
		v.objects[o] = s
		parent.AddChild(node)
		place(s, m, o)
		if l.TopDown {
			s.SetZIndex(s.Position().Y())
		}
	}
}

func (v *View) newTileSprite(t *Tile) (scene.Node, *scene.Sprite) {
	if len(t.Animation) == 0 {
		s := scene.NewSprite(t.Texture)
		return s, s
	}
	loop, made := v.loops[t]
	if !made {
		for _, f := range t.Animation {
			loop.textures, loop.durations = append(loop.textures, f.Tile.Texture), append(loop.durations, f.Duration)
		}
		v.loops[t] = loop
	}
	s := scene.NewAnimatedSprite(loop.textures, loop.durations...)
	s.Play()
	return s, &s.Sprite
}

// place has a sprite fill an object's box, with its anchor at the object's position.
func place(s *scene.Sprite, m *Map, o *Object) {
	set, size := o.Tile.Tileset, o.Tile.Texture.Frame().Size
	scale, _ := set.fit(size, o.Size)
	// The picture flips and turns about its middle, which lies here from the position.
	middle := times(mgl32.Vec2{0.5, 0.5}.Sub(set.anchor(m.Grid.Orientation)), o.Size).Add(times(set.Offset, scale))
	flips, turn := [2]bool{o.Flags&scene.FlipX != 0, o.Flags&scene.FlipY != 0}, float32(0)
	switch {
	case m.Grid.Orientation == scene.Hexagonal:
		sixths := o.Flags/scene.FlipDiagonal&1 + o.Flags/scene.Turn120&1*2
		turn = float32(sixths) * math.Pi / 3
	case o.Flags&scene.FlipDiagonal != 0:
		// The box swaps its sides too, and keeps its bottom left corner.
		flips, turn = [2]bool{flips[1], !flips[0]}, math.Pi/2
		middle = middle.Add(mgl32.Vec2{1, 1}.Mul((o.Size[1] - o.Size[0]) / 2))
	}
	middle = geom.Rotate(-turn).Apply(middle)
	var anchor mgl32.Vec2
	for axis, flipped := range flips {
		if flipped {
			scale[axis] = -scale[axis]
		}
		if scale[axis] != 0 {
			anchor[axis] = 0.5 - middle[axis]/scale[axis]/size[axis]
		}
	}
	s.SetLabel(o.Name)
	s.SetVisible(o.Visible)
	s.SetAlpha(o.Opacity)
	s.SetAnchor(anchor.Elem())
	s.SetScale(scale.Elem())
	s.SetRotation(o.Rotation + turn)
	s.SetPosition(m.Project(o.Position).Elem())
}

// fit returns the scale that puts a tile of one size into a box, and the gap left on each side.
func (s *Tileset) fit(size, box mgl32.Vec2) (scale, gap mgl32.Vec2) {
	scale = mgl32.Vec2{box[0] / size[0], box[1] / size[1]}
	if !s.KeepAspect {
		return scale, gap
	}
	least := min(scale[0], scale[1])
	return mgl32.Vec2{least, least}, box.Sub(size.Mul(least)).Mul(0.5)
}

func newTileLayer(m *Map, l *Layer) *scene.TileLayer {
	node := scene.NewTileLayerFunc(m.Grid, func(gid GID) (scene.Tile, bool) {
		t := m.Tile(gid)
		if t == nil {
			return scene.Tile{}, false
		}
		return t.onGrid(m.Grid), true
	})
	node.SetPosition(m.origin().Elem())
	for _, c := range l.Chunks {
		node.SetCells(c.Bounds, c.Cells)
	}
	return node
}

func (t *Tile) onGrid(grid scene.TileGrid) scene.Tile {
	drawn := scene.Tile{Texture: t.Texture, Offset: t.Tileset.Offset, Shapes: t.outlines()}
	if offset := t.Properties.Float("sortOffset"); math.Abs(offset) <= doc.MaxNumber {
		drawn.SortOffset = float32(offset)
	}
	if t.Texture == nil {
		return drawn
	}
	for _, f := range t.Animation {
		drawn.Frames = append(drawn.Frames, scene.TileFrame{Texture: f.Tile.Texture, Duration: f.Duration})
	}
	if t.Tileset.GridSized {
		size := t.Texture.Frame().Size
		scale, gap := t.Tileset.fit(size, mgl32.Vec2{grid.Width, grid.Height})
		drawn.Size = mgl32.Vec2{size[0] * scale[0], size[1] * scale[1]}
		drawn.Offset = mgl32.Vec2{drawn.Offset[0]*scale[0] + gap[0], drawn.Offset[1]*scale[1] - gap[1]}
	}
	return drawn
}
