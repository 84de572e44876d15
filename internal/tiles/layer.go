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

func (t *Tile) size(picture *texture.Texture) (w, h float64) {
	return float64(cmp.Or(t.Size[0], picture.Width())), float64(cmp.Or(t.Size[1], picture.Height()))
}

// Layer is the state of a tile layer.
type Layer struct {
	Store
	Grid   Grid
	Tiles  []Tile
	Turned bool // a cell has had a flag that changes its tile's box
	// TileSet rises when the tiles are replaced.
	TileSet uint64

	Start     time.Duration                        // of the animated tiles' time
	Stopwatch interface{ Elapsed() time.Duration } // what has passed since; nil while they stand still

	reach    geom.Rect
	measured measured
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
	l.Tiles, l.measured.valid = tiles, false
	l.TileSet++
}

// Corners returns where the corners of a picture's frame go in a cell: its top left, top right,
// bottom left and bottom right. Each is rounded once, so neighbours that touch share them exactly.
func (l *Layer) Corners(cell image.Point, flags uint32, tile *Tile, picture *texture.Texture) (corners [4]mgl32.Vec2) {
	w, h := tile.size(picture)
	swap, turns := flags&FlipDiagonal != 0, 0
	if l.Grid.Hexagonal {
		swap, turns = false, int(flags/FlipDiagonal&1+flags/Turn120&1*2)
	} else if swap {
		w, h = h, w
	}
	left, top := l.Grid.Corner(cell)
	left, top = left+float64(tile.Offset[0]), top+l.Grid.Height-h+float64(tile.Offset[1])
	trim := picture.Quad(mgl32.Vec2{})
	us := [2]float64{float64(trim.X / picture.Width()), float64(trim.Right() / picture.Width())}
	vs := [2]float64{float64(trim.Y / picture.Height()), float64(trim.Bottom() / picture.Height())}
	for i := range corners {
		u, v := us[i&1], vs[i>>1&1]
		if swap {
			u, v = v, u
		}
		if flags&FlipX != 0 {
			u = 1 - u
		}
		if flags&FlipY != 0 {
			v = 1 - v
		}
		x, y := u*w, v*h
		if turns != 0 {
			sin, cos := math.Sincos(float64(turns) * math.Pi / 3)
			x, y = w/2+cos*(x-w/2)-sin*(y-h/2), h/2+sin*(x-w/2)+cos*(y-h/2)
		}
		corners[i] = mgl32.Vec2{float32(left + x), float32(top + y)}
	}
	return corners
}

// Overhang returns how far any tile can stick out of its cell's box on each side.
func (l *Layer) Overhang() (left, top, right, bottom float32) {
	box := l.Grid.Box(image.Point{})
	now := measured{true, l.Turned, texstate.Replaced.Count()}
	if now != l.measured {
		l.measured, l.reach = now, box
		for i := range l.Tiles {
			l.measure(&l.Tiles[i])
		}
	}
	return box.X - l.reach.X, box.Y - l.reach.Y, l.reach.Right() - box.Right(), l.reach.Bottom() - box.Bottom()
}

func (l *Layer) measure(tile *Tile) {
	step := uint64(FlipY) // the flips alone, which move a trimmed frame
	if l.Turned {
		step = Turn120
	}
	for _, frame := range tile.Frames {
		for flags := uint64(0); flags <= Flags && frame.Texture != nil; flags += step {
			corners := l.Corners(image.Point{}, uint32(flags), tile, frame.Texture)
			l.reach = l.reach.Union(geom.Around(corners[:]...))
		}
	}
}
