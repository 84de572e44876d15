package tiles

import (
	"cmp"
	"image"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/texstate"
	"github.com/warren2d/warren/texture"
)

// The flags of a cell, which are Tiled's. The other bits number its tile, from 1.
const (
	FlipX        = 1 << 31
	FlipY        = 1 << 30
	FlipDiagonal = 1 << 29
	Turn120      = 1 << 28
	Flags        = FlipX | FlipY | FlipDiagonal | Turn120
)

// Never is when a still tile changes.
const Never = time.Duration(math.MaxInt64)

// Tile is a picture or a loop of them.
type Tile struct {
	Frames       []Frame // at least one
	Offset, Size mgl32.Vec2
	SortOffset   float32
	Shapes       []Shape
}

// Frame is a picture, and the time into the loop at which it ends.
type Frame struct {
	Texture *texture.Texture
	End     time.Duration
}

// At returns the tile's picture at a time that is not negative, and the time of the next.
func (t *Tile) At(now time.Duration) (*texture.Texture, time.Duration) {
	if len(t.Frames) == 1 {
		return t.Frames[0].Texture, Never
	}
	into := now % t.Frames[len(t.Frames)-1].End
	i, _ := slices.BinarySearchFunc(t.Frames, into+1, func(f Frame, end time.Duration) int { return cmp.Compare(f.End, end) })
	return t.Frames[i].Texture, now - into + t.Frames[i].End
}

func (t *Tile) sizeOr(width, height float64) (w, h float64) {
	return cmp.Or(float64(t.Size[0]), width), cmp.Or(float64(t.Size[1]), height)
}

// Layer is the state of a tile layer.
type Layer struct {
	Store
	Grid  Grid
	Tiles []Tile
	// Numbers, unless it is nil, gives the place in Tiles of each number, from 1, or 0 for one with no tile.
	Numbers map[uint32]uint32
	InRows  bool // other nodes draw it
	Turned  bool // a cell has had a flag that changes its tile's box
	// TileSet rises when the tiles are replaced.
	TileSet uint64

	Start     time.Duration                        // of the animated tiles' time
	Stopwatch interface{ Elapsed() time.Duration } // what has passed since; nil while they stand still

	// Of the first so many tiles: how far they reach from cell 0, 0, and the range of their sort offsets.
	reach, shapeReach   geom.Rect
	leastSort, mostSort float32
	measuredTiles       int
	measured            measured

	spareStrips [][]Strip // for Near
}

// measured is what a reach was worked out for.
type measured struct {
	valid, turned bool
	edits         uint64
}

// Time returns the animated tiles' time.
func (l *Layer) Time() time.Duration {
	if l.Stopwatch == nil {
		return l.Start
	}
	return l.Start + l.Stopwatch.Elapsed()
}

// Now is Time for choosing frames. It forgives the rounding of float32 seconds, so that ticks of a
// frame's length each step once.
func (l *Layer) Now() time.Duration { return l.Time().Round(time.Microsecond) }

// SetTiles replaces the tiles.
func (l *Layer) SetTiles(tiles []Tile) {
	l.Tiles, l.Numbers, l.measured.valid = tiles, nil, false
	l.TileSet++
}

// Tile returns the tile of a cell, or nil.
func (l *Layer) Tile(cell uint32) *Tile {
	number := cell &^ Flags
	if l.Numbers != nil {
		number = l.Numbers[number]
	}
	if number == 0 || int(number) > len(l.Tiles) {
		return nil
	}
	return &l.Tiles[number-1]
}

// placement is how a picture lies in a cell.
type placement struct {
	left, top, w, h float64
	flags           uint32
	swap            bool
	turns           int // sixths
}

func (l *Layer) place(cell image.Point, flags uint32, tile *Tile, w, h float64) (p placement) {
	p.flags = flags
	if l.Grid.Hexagonal {
		p.turns = int(flags/FlipDiagonal&1 + flags/Turn120&1*2)
	} else if flags&FlipDiagonal != 0 {
		p.swap, w, h = true, h, w
	}
	left, top := l.Grid.Corner(cell)
	p.left, p.top = left+float64(tile.Offset[0]), top+l.Grid.Height-h+float64(tile.Offset[1])
	p.w, p.h = w, h
	return p
}

// at returns where a point of the picture goes, given from 0 to 1 across it.
func (p *placement) at(u, v float64) (x, y float64) {
	if p.swap {
		u, v = v, u
	}
	if p.flags&FlipX != 0 {
		u = 1 - u
	}
	if p.flags&FlipY != 0 {
		v = 1 - v
	}
	x, y = u*p.w, v*p.h
	if p.turns != 0 {
		sin, cos := math.Sincos(float64(p.turns) * math.Pi / 3)
		x, y = x-p.w/2, y-p.h/2
		x, y = p.w/2+cos*x-sin*y, p.h/2+sin*x+cos*y
	}
	return p.left + x, p.top + y
}

// Corners returns where the corners of a picture's frame go in a cell: its top left, top right,
// bottom left and bottom right. Each is rounded once, so neighbours that touch share them exactly.
func (l *Layer) Corners(cell image.Point, flags uint32, tile *Tile, picture *texture.Texture) (corners [4]mgl32.Vec2) {
	w, h := tile.sizeOr(float64(picture.Width()), float64(picture.Height()))
	p, trim := l.place(cell, flags, tile, w, h), picture.Quad(mgl32.Vec2{})
	us := [2]float64{float64(trim.X / picture.Width()), float64(trim.Right() / picture.Width())}
	vs := [2]float64{float64(trim.Y / picture.Height()), float64(trim.Bottom() / picture.Height())}
	for i := range corners {
		x, y := p.at(us[i&1], vs[i>>1&1])
		corners[i] = mgl32.Vec2{float32(x), float32(y)}
	}
	return corners
}

// Overhang returns how far any tile can stick out of its cell's box on each side.
func (l *Layer) Overhang() (left, top, right, bottom float32) {
	l.remeasure()
	box := l.Grid.Box(image.Point{})
	return box.X - l.reach.X, box.Y - l.reach.Y, l.reach.Right() - box.Right(), l.reach.Bottom() - box.Bottom()
}

// SortOffsets returns a range that holds 0 and every tile's SortOffset.
func (l *Layer) SortOffsets() (least, most float32) {
	l.remeasure()
	return l.leastSort, l.mostSort
}

func (l *Layer) remeasure() {
	now := measured{true, l.Turned, texstate.Replaced.Count()}
	if now != l.measured {
		box := l.Grid.Box(image.Point{})
		l.measured, l.measuredTiles = now, 0
		l.reach, l.shapeReach, l.leastSort, l.mostSort = box, box, 0, 0
	}
	for ; l.measuredTiles < len(l.Tiles); l.measuredTiles++ {
		l.measure(&l.Tiles[l.measuredTiles])
	}
}

func (l *Layer) measure(tile *Tile) {
	l.leastSort, l.mostSort = min(l.leastSort, tile.SortOffset), max(l.mostSort, tile.SortOffset)
	step := uint64(FlipY) // the flips alone, which move a trimmed frame
	if l.Turned {
		step = Turn120
	}
	for flags := uint64(0); flags <= Flags; flags += step {
		for _, frame := range tile.Frames {
			if frame.Texture != nil {
				corners := l.Corners(image.Point{}, uint32(flags), tile, frame.Texture)
				l.reach = l.reach.Union(geom.Around(corners[:]...))
			}
		}
		for i := range tile.Shapes {
			m := l.ShapeTransform(image.Point{}, uint32(flags), tile)
			l.shapeReach = l.shapeReach.Union(tile.Shapes[i].Bounds(&m))
		}
	}
}
