package scene

import (
	"cmp"
	"fmt"
	"image"
	"iter"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/tiles"
	"github.com/warren2d/warren/texture"
)

// Tile is something that a cell can show. Its bottom left corner lies on that of the cell's box.
type Tile struct {
	Texture *texture.Texture // nil draws nothing
	Frames  []TileFrame      // a loop that is shown instead of Texture
	Offset  mgl32.Vec2       // moves it in every cell
	Size    mgl32.Vec2       // stretches it; zero means the texture's
	Shapes  []TileShape      // for ShapesIn
	// SortOffset moves the y at which the tile sorts with actors. The crown of a tree, a cell above its
	// trunk, has the height of a cell.
	SortOffset float32
}

// TileFrame is one step of an animated tile. One with no duration is skipped.
type TileFrame struct {
	Texture  *texture.Texture
	Duration time.Duration
}

// Cell is what a tile layer holds at a column and row: 0 for nothing, or the number of a tile,
// counted from 1, with flags. The bits are those of a Tiled GID.
type Cell uint32

// The flags of a Cell. The diagonal flip is applied first, so FlipDiagonal|FlipX turns clockwise.
const (
	FlipX        Cell = tiles.FlipX
	FlipY        Cell = tiles.FlipY
	FlipDiagonal Cell = tiles.FlipDiagonal // on a hexagonal grid, a turn of 60 degrees after the flips
	Turn120      Cell = tiles.Turn120      // on a hexagonal grid only
)

// Tile returns the cell without its flags.
func (c Cell) Tile() Cell { return c &^ tiles.Flags }

// The limits of a tile layer.
const (
	MaxTileCoordinate = tiles.Limit // columns and rows are nearer to 0 than this
	MaxTileFill       = 1 << 28     // cells in one call
)

// TileLayer draws a grid of tiles that has no edges. It stores only the chunks that have tiles,
// and a frame pays only for those near the view. The zero value is an empty orthogonal layer.
type TileLayer struct {
	Container
	tiles             tiles.Layer
	grid              TileGrid
	animated, stopped bool
	find              func(Cell) (Tile, bool) // or nil
	sorting           *tileSorting            // or nil
	stopwatch         *Stopwatch              // nil until it has played
}

// NewTileLayer returns an empty layer in which cell n shows set[n-1]. A grid with no size takes
// that of the first tile with a texture.
func NewTileLayer(grid TileGrid, set ...Tile) *TileLayer {
	grid.check()
	l := &TileLayer{grid: grid}
	l.SetTiles(set...)
	return l
}

// NewTileLayerFunc returns an empty layer that asks find for the tile of each number, once, when a cell
// first has it. So the numbers can be any, such as a map's GIDs, and unused tiles cost nothing. A cell
// for which find reports false is left empty. The grid must have a size.
func NewTileLayerFunc(grid TileGrid, find func(Cell) (Tile, bool)) *TileLayer {
	if find == nil || grid.Width == 0 || grid.Height == 0 {
		panic("scene: NewTileLayerFunc needs a function, and a grid with a size")
	}
	l := NewTileLayer(grid)
	l.find, l.tiles.Numbers = find, map[uint32]uint32{}
	return l
}

func (l *TileLayer) layer() *tiles.Layer { return &l.tiles }

func (l *TileLayer) edit() *tiles.Layer {
	n := l.become(l, graph.View)
	n.EditRare().Tiles = &l.tiles
	n.Restyle()
	return l.layer()
}

// Grid returns the grid, which converts between cells and points of the layer's own space.
func (l *TileLayer) Grid() TileGrid { return l.grid }

// SetTiles replaces the tiles with a copy of set, and keeps the cells. Those whose tile is gone
// draw nothing.
func (l *TileLayer) SetTiles(set ...Tile) {
	copied, frames := make([]tiles.Tile, len(set)), make([]tiles.Frame, 0, len(set))
	grid, animated := l.grid, false
	for i, t := range set {
		first := len(frames)
		frames = t.appendFrames(frames)
		copied[i] = t.stored(Cell(i+1), frames[first:])
		animated = animated || len(frames) > first+1
		picture := frames[first].Texture
		if picture != nil {
			grid.Width, grid.Height = cmp.Or(grid.Width, t.Size[0], picture.Width()), cmp.Or(grid.Height, t.Size[1], picture.Height())
		}
	}
	layer := l.edit()
	l.grid, l.animated, layer.Grid = grid, animated, grid.layout()
	l.find = nil
	layer.SetTiles(copied)
	l.SetTime(l.Time())
	if l.sorting != nil {
		l.sorting.rebuild()
	}
}

// stored checks a tile, and returns it as a layer keeps it.
func (t Tile) stored(number Cell, frames []tiles.Frame) tiles.Tile {
	if (t.Offset[0]+t.Offset[1]+t.Size[0]+t.Size[1]+t.SortOffset)*0 != 0 || t.Size[0] < 0 || t.Size[1] < 0 {
		panic(fmt.Sprintf("scene: tile %d has offset %v, size %v and sort offset %v", number, t.Offset, t.Size, t.SortOffset))
	}
	return tiles.Tile{Frames: frames, Offset: t.Offset, Size: t.Size, SortOffset: t.SortOffset, Shapes: copyShapes(t.Shapes)}
}

// learn makes sure that the layer knows what a number shows.
func (l *TileLayer) learn(number Cell) {
	layer := l.layer()
	if l.find == nil && int(number) > len(layer.Tiles) {
		panic(fmt.Sprintf("scene: tile %d is out of range for a layer with %d", number, len(layer.Tiles)))
	}
	if _, known := layer.Numbers[uint32(number)]; known || l.find == nil || number == 0 {
		return
	}
	t, found := l.find(number)
	if !found {
		layer.Numbers[uint32(number)] = 0
		return
	}
	frames := t.appendFrames(nil)
	layer.Tiles = append(layer.Tiles, t.stored(number, frames))
	layer.Numbers[uint32(number)] = uint32(len(layer.Tiles))
	if len(frames) > 1 && !l.animated {
		l.animated = true
		l.SetTime(l.Time())
	}
}

// appendFrames appends the tile's loop, or its one picture.
func (t Tile) appendFrames(frames []tiles.Frame) []tiles.Frame {
	const longest = 1000 * time.Hour // keeps the sum from overflowing
	var end time.Duration
	for _, f := range t.Frames {
		if f.Duration > 0 {
			end += min(f.Duration, longest)
			frames = append(frames, tiles.Frame{Texture: f.Texture, End: end})
		}
	}
	if end > 0 {
		return frames
	}
	if len(t.Frames) > 0 {
		t.Texture = t.Frames[0].Texture
	}
	return append(frames, tiles.Frame{Texture: t.Texture})
}

// Cell returns what is at a column and row.
func (l *TileLayer) Cell(x, y int) Cell {
	layer := l.layer()
	return Cell(layer.Get(layer.Grid.Spot(x, y)))
}

// CellCount returns the number of cells that are not empty.
func (l *TileLayer) CellCount() int { return l.layer().Count }

// Cells yields the cells that are not empty, in draw order. The loop may change or empty them, but
// must fill no others.
func (l *TileLayer) Cells() iter.Seq2[image.Point, Cell] {
	return func(yield func(image.Point, Cell) bool) {
		layer := l.layer()
		for _, strip := range layer.Strips(nil, tiles.Everywhere) {
			for at, cell := range strip.Cells(&layer.Grid) {
				if !yield(at, Cell(cell)) {
					return
				}
			}
		}
	}
}

// SetCell changes one cell. It panics if the number is past the tiles that the layer was given.
func (l *TileLayer) SetCell(x, y int, cell Cell) {
	l.SetCells(image.Rect(x, y, x+1, y+1), []Cell{cell})
}

// SetCells changes a rectangle of cells, given row by row.
func (l *TileLayer) SetCells(r image.Rectangle, cells []Cell) {
	area := checkArea(r)
	if area != len(cells) {
		panic(fmt.Sprintf("scene: %d cells were given for %v, which has %d", len(cells), r, area))
	}
	l.write(r, cells, 1)
}

// Fill sets every cell of a rectangle to the same.
func (l *TileLayer) Fill(r image.Rectangle, cell Cell) {
	checkArea(r)
	l.write(r, []Cell{cell}, 0)
}

// Clear empties every cell.
func (l *TileLayer) Clear() {
	l.edit().Clear()
	if l.sorting != nil {
		l.sorting.dropRows()
	}
}

func checkArea(r image.Rectangle) int {
	near := func(p image.Point, past int) bool {
		return min(p.X, p.Y) > -MaxTileCoordinate && max(p.X, p.Y) < MaxTileCoordinate+past
	}
	if !near(r.Min, 0) || !near(r.Max, 1) {
		panic(fmt.Sprintf("scene: the cells %v are out of range; the limit is %d either way", r, MaxTileCoordinate))
	}
	area := int64(max(r.Dx(), 0)) * int64(max(r.Dy(), 0))
	if area > MaxTileFill {
		panic(fmt.Sprintf("scene: %v has more than %d cells", r, MaxTileFill))
	}
	return int(area)
}

// write fills a rectangle, moving on through cells by stride.
func (l *TileLayer) write(r image.Rectangle, cells []Cell, stride int) {
	var flags Cell
	for _, cell := range cells {
		flags |= cell
		l.learn(cell.Tile())
	}
	layer, i := l.edit(), 0
	layer.Turned = layer.Turned || flags&(FlipDiagonal|Turn120) != 0
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x, i = x+1, i+stride {
			cell := cells[i]
			if layer.Tile(uint32(cell)) == nil {
				cell = 0
			}
			if l.sorting != nil {
				l.sorting.count(image.Pt(x, y), cell, 1)
				l.sorting.count(image.Pt(x, y), l.Cell(x, y), -1)
			}
			layer.Set(layer.Grid.Spot(x, y), uint32(cell))
		}
	}
}

// Time returns how long the animated tiles have played.
func (l *TileLayer) Time() time.Duration { return l.tiles.Time() }

// SetTime moves the animated tiles to a time. Use it to put a new layer in step with others.
func (l *TileLayer) SetTime(t time.Duration) {
	l.tiles.Start, l.tiles.Stopwatch = max(t, 0), nil
	if !l.stopped {
		if l.stopwatch == nil {
			l.stopwatch = NewStopwatch(l, nil)
		}
		l.tiles.Start -= l.stopwatch.Elapsed()
		l.tiles.Stopwatch = l.stopwatch
	}
	if !l.animated {
		return
	}
	l.edit()
	if l.sorting != nil {
		l.sorting.invalidate()
	}
}

// Playing reports whether Advance moves the animated tiles, as it does at first.
func (l *TileLayer) Playing() bool { return !l.stopped }

// Play undoes Stop.
func (l *TileLayer) Play() {
	l.stopped = false
	l.SetTime(l.Time())
}

// Stop holds the animated tiles where they are.
func (l *TileLayer) Stop() {
	l.stopped = true
	l.SetTime(l.Time())
}

// ContentBounds returns the bounds of the filled cells, grown by as much as any of the layer's
// tiles can overhang.
func (l *TileLayer) ContentBounds() geom.Rect {
	layer := l.layer()
	if layer.Count == 0 {
		return geom.Rect{}
	}
	r := layer.Bounds(&layer.Grid)
	left, top, right, bottom := layer.Overhang()
	return geom.R(r.X-left, r.Y-top, r.W+left+right, r.H+top+bottom)
}
