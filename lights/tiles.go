package lights

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/lightpass"
	"github.com/warren2d/warren/scene"
)

// TileOccluder casts the shadows of a tile layer: those of its tiles' collision shapes and, for tiles with none, of their
// whole cells. Tiles that touch are one solid, so no shadow starts between them. It follows the layer's edits, and
// works only on the parts that a light is near.
//
// Its own space stands for the layer's, so make it the layer's child or, if that is hidden, its sibling.
// At first its depth is two cells, so a wall's face is lit and its core is dark. A light inside a wall lights only that.
type TileOccluder struct {
	solid
	layer      *scene.TileLayer
	filter     func(scene.Cell) bool
	shapesOnly bool

	chunks map[image.Point]*chunk
	views  uint64 // so far

	// Scratch memory.
	closed, open []edge
	points       []mgl32.Vec2
	merger       merger
}

// chunk is the outline in a square of the layer's space, counted from its corner.
type chunk struct {
	edges    []edge
	revision uint64 // of the layer, when it was last looked at
	hash     uint64 // of the shapes that it was made from
	usedIn   uint64 // a view
}

const chunkCells = 16 // along a side

// MaxTileReach is the most cells that the bounds of the shadow-casting lights in one view may span of a layer. Past it
// the layer casts no shadows, and Render returns an error.
const MaxTileReach = 1 << 24

var errTileReach = fmt.Errorf("the lights in view span more than the limit of %d cells of a tile occluder", MaxTileReach)

// NewTileOccluder returns an occluder for a layer, which need not be drawn.
func NewTileOccluder(layer *scene.TileLayer) *TileOccluder {
	if layer == nil {
		panic("lights: the tile layer is nil")
	}
	o := &TileOccluder{layer: layer, chunks: map[image.Point]*chunk{}}
	o.depth = 2 * cmp.Or(o.cellSize(), 16)
	lightpass.InitPart(o)
	return o
}

// SetFilter has only the cells that blocks accepts cast shadows; nil accepts all. The answers are kept, so set it again
// when they change. It is called during Render, and must not change the scene.
func (o *TileOccluder) SetFilter(blocks func(scene.Cell) bool) {
	o.filter = blocks
	clear(o.chunks)
}

// ShapesOnly reports what SetShapesOnly set.
func (o *TileOccluder) ShapesOnly() bool { return o.shapesOnly }

// SetShapesOnly has tiles with no collision shapes cast no shadows, for a layer that has floors or decorations too.
func (o *TileOccluder) SetShapesOnly(on bool) {
	o.shapesOnly = on
	clear(o.chunks)
}

func (o *TileOccluder) cellSize() float32 {
	grid := o.layer.Grid()
	return max(grid.Width, grid.Height)
}

func (o *TileOccluder) addTo(f *frame, p *lightpass.Part) {
	if !o.layer.Destroyed() && o.layer.CellCount() > 0 && o.cellSize() > 0 {
		o.place(f, p, o)
	}
}

func (o *TileOccluder) addEdges(f *frame, at *placed) error {
	side := chunkCells * o.cellSize()
	// Chunks are cut where no edge is likely to run along the cut.
	area := box{0, 0, side, side}.moved(mgl32.Vec2{0.0173 * side, 0.0197 * side})
	toLayer := at.Transform(mgl32.Vec2{}).Invert()
	reach := f.shadows.within.under(&toLayer).cut(boxOf(o.layer.ContentBounds()).pad(side))
	if !toLayer.Finite() || reach.empty() {
		return nil
	}
	if (reach.right-reach.left)/side*(reach.bottom-reach.top)/side > MaxTileReach/(chunkCells*chunkCells) {
		return errTileReach
	}
	index := func(v float32) int { return int(math.Floor(float64(v / side))) }
	o.views++
	at.bounds = f.shadows.within
	used := 0
	for y := index(reach.top - area.top); y <= index(reach.bottom-area.top); y++ {
		for x := index(reach.left - area.left); x <= index(reach.right-area.left); x++ {
			corner := mgl32.Vec2{float32(x) * side, float32(y) * side}
			m := at.Transform(corner)
			if f.searches(area.under(&m)) {
				f.shadows.addOutline(at, o.chunk(image.Pt(x, y), corner, area).edges, &m)
				used++
			}
		}
	}
	if len(o.chunks) > 4*used+1024 {
		maps.DeleteFunc(o.chunks, func(_ image.Point, c *chunk) bool { return c.usedIn != o.views })
	}
	return nil
}

// searches reports whether what is in a box of pixels may cast a shadow.
func (f *frame) searches(b box) bool {
	for i := range f.beams {
		if f.beams[i].search.overlaps(&b) && f.beams[i].passes(b) {
			return true
		}
	}
	return false
}

// passes reports whether a box is in line with the view, if the light is directional.
func (b *beam) passes(c box) bool {
	across := geom.Affine{A: b.source[1], C: -b.source[0]}
	lit, other := b.box.under(&across).pad(b.size+1), c.under(&across)
	return b.shadowLength == 0 || lit.overlaps(&other)
}

var hashSeed = maphash.MakeSeed()

// chunk returns one that is up to date. After an edit elsewhere its shapes are listed again, and found to be the same.
func (o *TileOccluder) chunk(key image.Point, corner mgl32.Vec2, area box) *chunk {
	c, known := o.chunks[key]
	if !known {
		c = new(chunk)
		o.chunks[key] = c
	}
	c.usedIn = o.views
	if known && c.revision == o.layer.Revision() {
		return c
	}
	c.revision = o.layer.Revision()
	o.list(area.moved(corner), corner)
	hash := uint64(len(o.open))
	for _, edges := range [...][]edge{o.closed, o.open} {
		for _, e := range edges {
			hash = hash*31 + maphash.Comparable(hashSeed, e)
		}
	}
	if !known || hash != c.hash {
		c.hash = hash
		c.edges = clip(append(o.merger.merge(c.edges[:0], o.closed), o.open...), area)
	}
	return c
}

// list fills closed and open with the edges of all that blocks light in a box of the layer's space, counted from a point.
func (o *TileOccluder) list(area box, from mgl32.Vec2) {
	o.closed, o.open = o.closed[:0], o.open[:0]
	grid := o.layer.Grid()
	for at, cell := range o.layer.CellsIn(area.rect()) {
		if !o.shapesOnly && !o.layer.HasShapes(cell) && o.blocks(cell) {
			o.points = appendCell(o.points[:0], &grid, at, from)
			o.closed = appendOutline(o.closed, o.points, false)
		}
	}
	for shape := range o.layer.ShapesIn(area.rect()) {
		if !o.blocks(shape.Cell) {
			continue
		}
		o.points = o.points[:0]
		for i := range shape.Len() {
			o.points = append(o.points, shape.Point(i).Sub(from))
		}
		if shape.Open {
			o.open = appendOutline(o.open, o.points, true)
		} else {
			o.closed = appendOutline(o.closed, o.points, false)
		}
	}
}

func (o *TileOccluder) blocks(cell scene.Cell) bool { return o.filter == nil || o.filter(cell) }

func (o *TileOccluder) contains(p mgl32.Vec2) bool {
	o.list(boxAt(p).pad(o.cellSize()/16), p)
	return winding(o.closed, mgl32.Vec2{}) > 0
}

// appendCell appends the corners of a cell, counted from a point.
func appendCell(points []mgl32.Vec2, grid *scene.TileGrid, at image.Point, from mgl32.Vec2) []mgl32.Vec2 {
	r := grid.CellRect(at.X, at.Y)
	corner := mgl32.Vec2{r.X, r.Y}.Sub(from)
	if grid.Orientation == scene.Orthogonal || grid.Orientation == scene.Oblique {
		across, down := mgl32.Vec2{grid.Width, 0}, mgl32.Vec2{0, grid.Height}
		if grid.Orientation == scene.Oblique {
			down[0], across[1] = grid.Skew[0], grid.Skew[1]
			corner = corner.Sub(mgl32.Vec2{min(down[0], 0), min(across[1], 0)})
		}
		return append(points, corner, corner.Add(across), corner.Add(across).Add(down), corner.Add(down))
	}
	// A diamond is a hexagon with no straight side.
	w, h, side := r.W, r.H, float32(0)
	if grid.StaggerX {
		w, h = h, w
	}
	slant := h / 2
	if grid.Orientation == scene.Hexagonal {
		side = grid.HexSide
		slant = float32(math.Floor(float64(h-side) / 2))
	}
	for _, p := range [...]mgl32.Vec2{{w / 2, 0}, {w, slant}, {w, slant + side}, {w / 2, 2*slant + side}, {0, slant + side}, {0, slant}} {
		if grid.StaggerX {
			slices.Reverse(p[:])
		}
		points = append(points, corner.Add(p))
	}
	return points
}
