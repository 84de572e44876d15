package scene

import (
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tiles"
)

// TileOrientation is the shape of a grid.
type TileOrientation uint8

// The orientations, which are those of the Tiled editor.
const (
	Orthogonal TileOrientation = iota
	Isometric                  // diamonds on slanted axes; the top of cell 0, 0 is at the origin
	Staggered                  // diamonds in rows, with every other row or column shifted
	Hexagonal
	Oblique // parallelograms, in rows and columns that are slanted by Skew; the tiles are not slanted
)

// TileOrder is the order in which an orthogonal or oblique grid is drawn, row by row.
type TileOrder uint8

// The orders.
const (
	RightDown TileOrder = iota
	RightUp
	LeftDown
	LeftUp
)

// TileGrid says where the cells of a tile layer are, as Tiled does.
type TileGrid struct {
	Orientation TileOrientation
	// Width and Height are those of the box around a cell. Staggered and hexagonal grids round them
	// down to even numbers, so that shifted cells stay on whole pixels.
	Width, Height float32
	Order         TileOrder // other grids are drawn from the top of the screen down
	HexSide       float32   // the length of a hexagon's straight side
	StaggerX      bool      // columns are shifted, not rows
	StaggerEven   bool      // the even ones are shifted, not the odd ones
	// Skew is how far each row of an oblique grid lies to the right of the one above, and how far
	// each column lies below the one to its left. Width and Height are those before the slant.
	Skew mgl32.Vec2
}

func (g TileGrid) check() {
	length := func(v float32) bool { return v >= 0 && v <= math.MaxFloat32 }
	finite := length(mgl32.Abs(g.Skew[0])) && length(mgl32.Abs(g.Skew[1]))
	if !length(g.Width) || !length(g.Height) || !length(g.HexSide) || !finite || g.Orientation > Oblique || g.Order > LeftUp {
		panic(fmt.Sprintf("scene: the tile grid %+v has a bad length, orientation or order", g))
	}
}

func (g TileGrid) layout() tiles.Grid {
	l := tiles.Grid{Width: float64(g.Width), Height: float64(g.Height)}
	switch g.Orientation {
	case Oblique:
		l.SkewX, l.SkewY = float64(g.Skew[0]), float64(g.Skew[1])
		fallthrough
	case Orthogonal:
		l.Leftward, l.Upward = g.Order == LeftDown || g.Order == LeftUp, g.Order == RightUp || g.Order == LeftUp
	case Isometric:
		l.Diamond = true
	case Hexagonal:
		l.Hexagonal, l.Side = true, float64(g.HexSide)
		fallthrough
	case Staggered:
		l.Width, l.Height = max(2*math.Floor(l.Width/2), 2), max(2*math.Floor(l.Height/2), 2)
		l.Staggered, l.StaggerX, l.StaggerEven = true, g.StaggerX, g.StaggerEven
	}
	return l
}

// CellRect returns the box around the cell at a column and row.
func (g TileGrid) CellRect(x, y int) geom.Rect {
	l := g.layout()
	return l.Box(image.Pt(x, y))
}

// CellAt returns the column and row of the cell whose outline holds a point.
func (g TileGrid) CellAt(p mgl32.Vec2) image.Point {
	l := g.layout()
	return l.At(float64(p[0]), float64(p[1]))
}
