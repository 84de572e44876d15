package scene

// HasShapes reports whether a cell's tile has any.
func (l *TileLayer) HasShapes(cell Cell) bool {
	tile := l.layer().Tile(uint32(cell))
	return tile != nil && len(tile.Shapes) > 0
}
