package scene

import (
	"image"
	"math"
	"slices"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/internal/tiles"
	"github.com/warren2d/warren/shaders"
)

// SortWith has the layer's tiles drawn among the children of a container, by y: a tile covers those whose
// ZIndex is less than the y at which it stands, in that container's space. So give each actor the y of its
// feet. The container may be the layer itself, and several layers may share one; at equal y the later is on top.
// With nil the layer is drawn in its own place again.
//
// The layer is edited as before, and its transform, colour, visibility, blend mode and shader still apply,
// as does Camera.Exclude. It must be in the container's tree, and is added to the container if it has no
// parent. That gains a TileRow for each y that has tiles, which batches and is culled as its neighbours are.
func (l *TileLayer) SortWith(actors Node) {
	l.edit()
	if actors != nil {
		among := handle(actors)
		if among.Pose().Kind == graph.Layer {
			panic("scene: tiles sort with the children of a container, and a render layer has none")
		}
		if l.Parent() == nil && !l.node().Contains(among) {
			actors.Base().AddChild(l)
		}
	}
	if l.sorting != nil {
		l.sorting.end()
	}
	if actors == nil {
		return
	}
	rare := handle(actors).EditRare()
	s := &tileSorting{layer: l, actors: actors.Base(), rank: min(rare.SortedLayers, lastRank), rows: map[float32]*TileRow{}}
	rare.SortedLayers = s.rank + 1
	s.stop = [2]func(){OnRender(actors, s.follow), OnDestroy(actors, s.release)}
	l.sorting, l.tiles.InRows = s, true
	s.rebuild()
}

// SortedWith returns what SortWith was given, or nil.
func (l *TileLayer) SortedWith() Node {
	if l.sorting == nil {
		return nil
	}
	return l.sorting.actors.Self()
}

// TileRow draws the tiles of a layer that stand at one y; see TileLayer.SortWith. The layer makes and
// places it, so a loop over the container's children should pass it over. It has no bounds, and is never hit.
type TileRow struct {
	Container
	row     tiles.Row
	sorting *tileSorting
	cells   int
}

// ContentBounds is empty, as the layer has the tiles' bounds.
func (r *TileRow) ContentBounds() geom.Rect { return geom.Rect{} }

// DrawnBounds returns a band of the layer, past which nothing is drawn.
func (r *TileRow) DrawnBounds() geom.Rect {
	e := r.sorting.extent
	return geom.R(e.left, r.row.Y-e.above, e.width, e.above+e.below)
}

// lastRank is the most layers in one container, less one, whose order at equal y is kept.
const lastRank = 15

// tileSorting keeps the rows of a layer.
type tileSorting struct {
	layer  *TileLayer
	actors *Container
	rank   uint8
	stop   [2]func()

	rows   map[float32]*TileRow // by y
	look   rowLook
	extent rowExtent
	// The cameras that leave the layer out: as the rows have them, and as lookNow found them.
	excludedBy, found []*graph.Node
}

// rowLook is what the rows take from the layer, and from its ancestors that are not theirs too.
type rowLook struct {
	transform       geom.Affine
	tint            uint32
	alpha           float32
	blend           blend.Mode
	hidden, rounded bool
	shader          *shaders.Shader
}

// rowExtent is how far any row may draw, about its y.
type rowExtent struct{ left, width, above, below float32 }

// release lets go of the layer, and leaves the tree alone.
func (s *tileSorting) release() {
	l := s.layer
	l.sorting, l.tiles.InRows = nil, false
	if !l.Destroyed() {
		l.node().Restyle()
	}
}

func (s *tileSorting) end() {
	for _, off := range s.stop {
		off()
	}
	s.release()
	s.dropRows()
}

func (s *tileSorting) dropRows() {
	for _, row := range s.rows {
		row.Destroy()
	}
	clear(s.rows)
}

func (s *tileSorting) rebuild() {
	s.dropRows()
	s.look, s.extent = s.lookNow(), s.extentNow()
	s.actors.SetSortableChildren(true)
	for at, cell := range s.layer.Cells() {
		s.count(at, cell, 1)
	}
}

// count adds a cell to its row, or with -1 takes it away.
func (s *tileSorting) count(at image.Point, cell Cell, change int) {
	layer := s.layer.layer()
	tile := layer.Tile(uint32(cell))
	if tile == nil {
		return
	}
	y, line := layer.SortY(at, tile), layer.Grid.Spot(at.X, at.Y).Y
	row := s.rows[y]
	if row == nil {
		row = &TileRow{row: tiles.Row{Layer: layer, Y: y, First: line, Last: line}, sorting: s}
		row.become(row, graph.View).EditRare().TileRow = &row.row
		s.rows[y] = row
		s.dress(row)
		s.actors.AddChild(row)
	}
	row.cells += change
	row.row.First, row.row.Last = min(row.row.First, line), max(row.row.Last, line)
	if row.cells == 0 {
		row.Destroy()
		delete(s.rows, y)
	}
	row.invalidate()
}

func (r *TileRow) invalidate() {
	if !r.Destroyed() {
		r.node().Invalidate()
	}
}

func (s *tileSorting) invalidate() {
	for _, row := range s.rows {
		row.invalidate()
	}
}

// follow brings the rows up to date before a frame. Unless the layer has changed it looks at one.
func (s *tileSorting) follow() {
	if s.layer.Destroyed() {
		s.end()
		return
	}
	for _, row := range s.rows {
		if row.Destroyed() || row.Parent() != s.actors { // the game has emptied the container
			s.rebuild()
		}
		break
	}
	s.actors.SetSortableChildren(true)
	look, extent := s.lookNow(), s.extentNow()
	if extent != s.extent {
		s.extent = extent
		s.invalidate()
	}
	if look != s.look || !slices.Equal(s.excludedBy, s.found) {
		s.look, s.excludedBy = look, append(s.excludedBy[:0], s.found...)
		for _, row := range s.rows {
			s.dress(row)
		}
	}
}

func (s *tileSorting) extentNow() rowExtent {
	layer := s.layer.layer()
	bounds, cell := s.layer.ContentBounds(), layer.Grid.Box(image.Point{})
	_, top, _, bottom := layer.Overhang()
	least, most := layer.SortOffsets()
	return rowExtent{bounds.X, bounds.W, cell.H + top + most, cell.H + bottom - least}
}

func (s *tileSorting) lookNow() rowLook {
	n, actors := s.layer.node(), s.actors.node()
	look := rowLook{tint: rgba.White, alpha: 1, rounded: n.Has(graph.Rounded), shader: n.Rare().Shader}
	up, down := graph.Identity, graph.Identity
	s.found = s.found[:0]
	for ; n != nil && !n.Contains(actors); n = n.Parent() {
		pose := n.Pose()
		up = graph.Widen(n.Store.Local(n.Slot)).Mul(up)
		look.tint, look.alpha, look.blend = rgba.Mul(look.tint, pose.Tint), look.alpha*pose.Alpha, look.blend.Under(pose.Blend)
		look.hidden = look.hidden || n.Has(graph.Unseen)
		if p := n.Rare().PerCamera; p != nil {
			s.found = append(s.found, p.ExcludedBy...)
		}
	}
	for ; actors != n; actors = actors.Parent() {
		down = graph.Widen(actors.Store.Local(actors.Slot)).Mul(down)
	}
	look.transform = down.Invert().Mul(up).Affine()
	if n == nil || !look.transform.Finite() {
		return rowLook{transform: geom.Identity(), hidden: true}
	}
	return look
}

// dress gives a row the layer's look, and its place in the order.
func (s *tileSorting) dress(row *TileRow) {
	if row.Destroyed() {
		return
	}
	look := &s.look
	row.SetTransform(look.transform)
	row.setTint(look.tint)
	row.SetAlpha(look.alpha)
	row.SetBlendMode(look.blend)
	row.SetVisible(!look.hidden)
	row.SetRoundPixels(look.rounded)
	if row.Shader() != look.shader {
		row.SetShader(look.shader)
	}
	if n := row.node(); len(s.excludedBy) > 0 || n.Rare().PerCamera != nil {
		n.EditPerCamera().ExcludedBy = slices.Clone(s.excludedBy)
		n.PerCameraChanged()
	}
	// The least steps below its y settle ties, so that the order does not depend on when rows were made.
	z := look.transform.D*row.row.Y + look.transform.TY
	for range lastRank + 1 - s.rank {
		z = math.Nextafter32(z, -math.MaxFloat32)
	}
	row.SetZIndex(z)
}
