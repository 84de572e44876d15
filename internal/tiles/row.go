package tiles

import "image"

// Row is the tiles of a layer that sort at one y.
type Row struct {
	Layer *Layer
	Y     float32
	// First and Last are lines that hold all of them.
	First, Last int
}

// SortY returns the y at which a cell's tile stands: the bottom of a rectangle, or the middle of any other
// shape of cell, as its neighbours in front reach up to there.
func (l *Layer) SortY(cell image.Point, tile *Tile) float32 {
	_, y := l.Grid.Corner(cell)
	if l.Grid.Diamond || l.Grid.Staggered {
		y -= l.Grid.Height / 2
	}
	return float32(y + l.Grid.Height + float64(tile.SortOffset))
}
