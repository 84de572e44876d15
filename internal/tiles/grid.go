// Package tiles stores a tile layer's cells in the order in which they are drawn, and works out
// where their tiles go.
//
// Whatever the grid, it is drawn in lines, which are horizontal on the screen or, in an oblique
// grid, its rows. A spot names a cell
// by its place in its line (X) and its line (Y), both rising in draw order. So runs of a line can
// be culled and packed apart, and tiles still overlap rightly whatever their size.
package tiles

import (
	"image"
	"math"

	"github.com/warren2d/warren/geom"
)

// Limit bounds the columns and rows, either way. Past it float32 cannot tell cells apart.
const Limit = 1 << 24

// Grid lays cells out. With none of Diamond and Staggered it is orthogonal, or oblique if it has a skew.
type Grid struct {
	Width, Height         float64
	Diamond               bool // isometric
	Staggered, Hexagonal  bool // the second implies the first
	Side                  float64
	StaggerX, StaggerEven bool
	Leftward, Upward      bool    // the order of an orthogonal or oblique grid
	SkewX, SkewY          float64 // the shift to the next row along x, and to the next column along y
}

// shifted returns 1 for a row or column that is moved by half a cell, else 0.
func (g *Grid) shifted(index int) int {
	if g.StaggerEven {
		index++
	}
	return index & 1
}

// Spot converts a column and row.
func (g *Grid) Spot(x, y int) image.Point {
	switch {
	case g.Diamond:
		return image.Pt((x-y)>>1, x+y)
	case g.Staggered && g.StaggerX:
		return image.Pt(x>>1, 2*y+g.shifted(x))
	}
	return g.mirror(x, y)
}

// Cell undoes Spot.
func (g *Grid) Cell(place, line int) image.Point {
	switch {
	case g.Diamond:
		return image.Pt((line+1)>>1+place, line>>1-place)
	case g.Staggered && g.StaggerX:
		return image.Pt(2*place+g.shifted(line), line>>1)
	}
	return g.mirror(place, line)
}

func (g *Grid) mirror(x, y int) image.Point {
	if g.Leftward {
		x = ^x
	}
	if g.Upward {
		y = ^y
	}
	return image.Pt(x, y)
}

// step returns the distance to the next column and row of a grid that is not a diamond.
func (g *Grid) step() (x, y float64) {
	switch {
	case !g.Staggered:
		return g.Width, g.Height
	case g.StaggerX:
		return math.Floor((g.Width-g.Side)/2) + g.Side, g.Height
	}
	return g.Width, math.Floor((g.Height-g.Side)/2) + g.Side
}

func (g *Grid) oblique() bool { return g.SkewX != 0 || g.SkewY != 0 }

// Corner returns the top left corner of the box of Width and Height that a cell's tile stands in.
// In an oblique grid it shares its bottom left corner with the cell, and elsewhere it is around it.
func (g *Grid) Corner(cell image.Point) (x, y float64) {
	if g.Diamond {
		return float64(cell.X-cell.Y-1) * g.Width / 2, float64(cell.X+cell.Y) * g.Height / 2
	}
	if g.oblique() {
		column, row := float64(cell.X), float64(cell.Y)
		return column*g.Width + (row+1)*g.SkewX, row*g.Height + column*g.SkewY
	}
	stepX, stepY := g.step()
	x, y = float64(cell.X)*stepX, float64(cell.Y)*stepY
	if g.Staggered && g.StaggerX {
		y += float64(g.shifted(cell.X)) * stepY / 2
	} else if g.Staggered {
		x += float64(g.shifted(cell.Y)) * stepX / 2
	}
	return x, y
}

// Box returns the box around a cell.
func (g *Grid) Box(cell image.Point) geom.Rect {
	x, y := g.Corner(cell)
	x -= max(g.SkewX, 0)
	y += min(g.SkewY, 0)
	return geom.R(float32(x), float32(y), float32(g.Width+math.Abs(g.SkewX)), float32(g.Height+math.Abs(g.SkewY)))
}

// unskew returns a point in the columns and rows of an oblique grid. They are not finite if the
// skew flattens the cells into lines.
func (g *Grid) unskew(x, y float64) (column, row float64) {
	area := g.Width*g.Height - g.SkewX*g.SkewY
	return (x*g.Height - y*g.SkewX) / area, (y*g.Width - x*g.SkewY) / area
}

// At returns the cell under a point.
func (g *Grid) At(x, y float64) image.Point {
	if g.Diamond {
		return image.Pt(floor(y/g.Height+x/g.Width), floor(y/g.Height-x/g.Width))
	}
	if g.oblique() {
		column, row := g.unskew(x, y)
		return image.Pt(floor(column), floor(row))
	}
	stepX, stepY := g.step()
	guess := image.Pt(floor(x/stepX), floor(y/stepY))
	if !g.Staggered {
		return guess
	}
	// It is the neighbour of the guess whose outline has to grow least to hold the point.
	best, least := guess, math.Inf(1)
	for i := range 4 {
		cell := guess.Sub(image.Pt(i%2, i/2))
		left, top := g.Corner(cell)
		across, along, slant := math.Abs(2*(x-left)/g.Width-1), math.Abs(2*(y-top)/g.Height-1), 2-2*stepY/g.Height
		if g.StaggerX {
			across, along, slant = along, across, 2-2*stepX/g.Width
		}
		growth := max(across, along+across*slant)
		if growth < least {
			best, least = cell, growth
		}
	}
	return best
}

// floor rounds down. What is far past the limit, or NaN, gives a number just past it.
func floor(v float64) int {
	if !(v > -2*Limit) {
		return -2 * Limit
	}
	return int(math.Floor(min(v, 2*Limit)))
}

// Window returns spots that include those of all cells whose boxes touch a rectangle.
func (g *Grid) Window(r geom.Rect) image.Rectangle {
	if g.oblique() {
		return g.obliqueWindow(r)
	}
	pitchX, pitchY := g.step()
	if g.Diamond {
		pitchY /= 2
	} else if g.Staggered && g.StaggerX {
		pitchX, pitchY = 2*pitchX, pitchY/2
	}
	x, y := float64(r.X), float64(r.Y)
	first := g.mirror(floor(x/pitchX), floor(y/pitchY))
	last := g.mirror(floor((x+float64(r.W))/pitchX), floor((y+float64(r.H))/pitchY))
	window := image.Rectangle{first, last}.Canon()
	window.Max = window.Max.Add(image.Pt(1, 1))
	if g.Diamond || g.Staggered {
		return window.Inset(-2) // these cells interlock
	}
	return window
}

func (g *Grid) obliqueWindow(r geom.Rect) (window image.Rectangle) {
	if g.Width*g.Height == g.SkewX*g.SkewY {
		return Everywhere
	}
	// A cell whose box touches the rectangle lies wholly in it once it has grown by a box.
	box := g.Box(image.Point{})
	r = r.Pad(box.W, box.H)
	for _, x := range [...]float32{r.X, r.Right()} {
		for _, y := range [...]float32{r.Y, r.Bottom()} {
			cell := g.At(float64(x), float64(y))
			spot := g.mirror(cell.X, cell.Y)
			window = window.Union(image.Rectangle{spot, spot.Add(image.Pt(1, 1))})
		}
	}
	return window
}
