package pipes

import (
	"image"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/spans"
	"github.com/warren2d/warren/internal/tiles"
	"github.com/warren2d/warren/scene"
)

func init() {
	Register(func() Pipe[*scene.TileLayer] { return new(tilePipe) })
	Register(func() Pipe[*scene.TileRow] { return new(tileRowPipe) })
}

// batchedTiles is the most that a layer can have and join the surrounding batch.
const batchedTiles = 512

// tilePipe draws tile layers. A large one keeps each strip that is near a view in a part of its
// drawing. The fields are scratch memory.
type tilePipe struct {
	rects   []geom.Rect
	windows []image.Rectangle
	strips  []tiles.Strip
	old     []packedStrip
	parts   []int
}

// drawnTiles is what was packed of a layer.
type drawnTiles struct {
	tileSet, edits uint64        // the layer's counts of changes
	from, until    time.Duration // the times between which no tile that was packed changes

	windows []image.Rectangle
	strips  []packedStrip // in draw order
	free    []int         // parts of the drawing that are empty
	parts   int
}

// packedStrip is a strip in a part of a drawing.
type packedStrip struct {
	first image.Point
	part  int
	stamp uint64
	until time.Duration
}

// usable reports whether what was packed still shows the right tiles, where no cell has changed and
// no animation has stepped on.
func (d *drawnTiles) usable(layer *tiles.Layer) bool {
	return d.tileSet == layer.TileSet && layer.Now() >= d.from && d.until > 0
}

func (d *drawnTiles) current(layer *tiles.Layer) bool {
	return d.usable(layer) && d.edits == layer.Edits && layer.Now() < d.until
}

func (p *tilePipe) Pack(node *scene.TileLayer, out *Output) {
	layer, drawn := graph.Of(node).Rare().Tiles, State[drawnTiles](out)
	switch {
	case layer.InRows:
		*drawn = drawnTiles{}
		return
	case layer.Count > batchedTiles:
		p.draw(layer, drawn, out)
	case !drawn.current(layer) || !out.Keep():
		*drawn = drawnTiles{}
		drawn.until = p.batch(out, layer, nil, tiles.Everywhere)
	}
	p.finish(layer, drawn, out)
}

// tileRowPipe draws the rows of a layer that sorts with actors: of each, the strips that are near a view.
type tileRowPipe struct{ tilePipe }

func (p *tileRowPipe) Pack(node *scene.TileRow, out *Output) {
	row, drawn := graph.Of(node).Rare().TileRow, State[drawnTiles](out)
	p.findWindows(row.Layer, out)
	for i := range p.windows {
		w := &p.windows[i]
		w.Min.Y, w.Max.Y = row.First, row.Last+1
	}
	if !drawn.current(row.Layer) || !slices.Equal(drawn.windows, p.windows) || !out.Keep() {
		drawn.until = p.batch(out, row.Layer, row, p.windows...)
		drawn.windows = append(drawn.windows[:0], p.windows...)
	}
	p.finish(row.Layer, drawn, out)
}

// batch packs the strips in some windows into the surrounding batch, and returns when they first change.
func (p *tilePipe) batch(out *Output, layer *tiles.Layer, only *tiles.Row, windows ...image.Rectangle) time.Duration {
	until := tiles.Never
	p.strips = layer.Strips(p.strips, windows...)
	for _, strip := range p.strips {
		until = min(until, packStrip(&out.Packer, layer, strip, only, true))
	}
	return until
}

// findWindows lists the spots of the tiles that may be in view.
func (p *tilePipe) findWindows(layer *tiles.Layer, out *Output) {
	left, top, right, bottom := layer.Overhang()
	p.rects, p.windows = out.Visible(p.rects[:0]), p.windows[:0]
	for _, r := range p.rects {
		p.windows = append(p.windows, layer.Grid.Window(geom.R(r.X-right, r.Y-bottom, r.W+left+right, r.H+top+bottom)))
	}
}

// finish notes what has been packed. Animated tiles are then looked at only in the frames that show them.
func (p *tilePipe) finish(layer *tiles.Layer, drawn *drawnTiles, out *Output) {
	drawn.tileSet, drawn.edits, drawn.from = layer.TileSet, layer.Edits, layer.Now()
	if drawn.until != tiles.Never && layer.Stopwatch != nil {
		out.EveryFrame()
	}
	clear(p.strips)
	p.strips = p.strips[:0]
}

func (p *tilePipe) draw(layer *tiles.Layer, drawn *drawnTiles, out *Output) {
	d := out.Drawing()
	if d.Fresh() {
		*drawn = drawnTiles{}
	}
	p.findWindows(layer, out)
	if drawn.current(layer) && slices.Equal(drawn.windows, p.windows) {
		return
	}
	p.strips = layer.Strips(p.strips, p.windows...)
	p.reserve(drawn, d)
	p.merge(layer, drawn, d)
	drawn.windows = append(drawn.windows[:0], p.windows...)
}

// reserve makes room at once for the strips of a view that has grown much, as when it zooms out.
// Growing step by step would allocate several times what they need.
func (p *tilePipe) reserve(drawn *drawnTiles, d *Drawing) {
	more := len(p.strips) - len(drawn.strips)
	if more <= len(drawn.strips) {
		return
	}
	records := 0
	for _, strip := range p.strips {
		records += spans.Room(strip.Len())
	}
	d.parts.Store.Reserve(records + records/64)
	d.parts.Parts = slices.Grow(d.parts.Parts, more)
	drawn.strips, p.parts = slices.Grow(drawn.strips, more), slices.Grow(p.parts[:0], len(p.strips))
}

// merge walks the strips that are wanted beside those that were packed, as both are in draw order.
func (p *tilePipe) merge(layer *tiles.Layer, drawn *drawnTiles, d *Drawing) {
	usable := drawn.usable(layer)
	p.old, p.parts = append(p.old[:0], drawn.strips...), p.parts[:0]
	drawn.strips, drawn.until = drawn.strips[:0], tiles.Never
	old, gone := p.old, p.old[:0]
	for _, strip := range p.strips {
		for len(old) > 0 && tiles.Compare(old[0].first, strip.First) < 0 {
			gone, old = append(gone, old[0]), old[1:]
		}
		packed := packedStrip{first: strip.First}
		if len(old) > 0 && old[0].first == strip.First {
			packed, old = old[0], old[1:]
		} else {
			packed.part = drawn.takePart()
		}
		if !usable || packed.stamp != strip.Stamp() || layer.Now() >= packed.until {
			packed.stamp = strip.Stamp()
			d.Pack(packed.part, func(packer *batcher.Packer) { packed.until = packStrip(packer, layer, strip, nil, false) })
		}
		drawn.strips, drawn.until = append(drawn.strips, packed), min(drawn.until, packed.until)
		p.parts = append(p.parts, packed.part)
	}
	for _, packed := range append(gone, old...) {
		d.Pack(packed.part, func(*batcher.Packer) {})
		drawn.free = append(drawn.free, packed.part)
	}
	d.Show(p.parts...)
}

func (d *drawnTiles) takePart() int {
	if last := len(d.free) - 1; last >= 0 {
		part := d.free[last]
		d.free = d.free[:last]
		return part
	}
	d.parts++
	return d.parts - 1
}

var (
	tileUVs     = []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
	tileIndices = []uint32{0, 1, 3, 0, 3, 2}
)

// packStrip packs a strip's tiles, or only a row's, and returns when the first of them changes. Tiles
// that are transformed on the CPU go as vertices: the far corners of quads would round differently from
// their neighbours' near ones, and now and then leave a seam.
func packStrip(packer *batcher.Packer, layer *tiles.Layer, strip tiles.Strip, only *tiles.Row, asVertices bool) time.Duration {
	now, until := layer.Now(), tiles.Never
	for at, cell := range strip.Cells(&layer.Grid) {
		tile := layer.Tile(cell)
		if tile == nil || only != nil && layer.SortY(at, tile) != only.Y {
			continue
		}
		picture, next := tile.At(now)
		until = min(until, next)
		if picture == nil {
			continue
		}
		paint, c := batcher.Paint{Texture: picture}, layer.Corners(at, cell, tile, picture)
		if asVertices {
			packer.Mesh(paint, batcher.Mesh{Positions: c[:], UVs: tileUVs, Indices: tileIndices}, batcher.White)
		} else {
			u, v := c[1].Sub(c[0]), c[2].Sub(c[0])
			packer.Parallelogram(paint, geom.Affine{A: u[0], B: u[1], C: v[0], D: v[1], TX: c[0][0], TY: c[0][1]}, batcher.White)
		}
	}
	return until
}
