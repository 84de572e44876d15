package tiled

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// origin returns where the grid's own origin lies. Tiled moves an isometric map to the right, so
// that its left corner is at zero.
func (m *Map) origin() mgl32.Vec2 {
	if m.Grid.Orientation != scene.Isometric {
		return mgl32.Vec2{}
	}
	return mgl32.Vec2{float32(m.Height) * m.Grid.Width / 2, 0}
}

// CellRect returns the box around the cell at a column and row, in the map's pixels.
func (m *Map) CellRect(x, y int) geom.Rect {
	r := m.Grid.CellRect(x, y)
	r.X += m.origin().X()
	return r
}

// CellAt returns the column and row under a point in the map's pixels.
func (m *Map) CellAt(p mgl32.Vec2) image.Point { return m.Grid.CellAt(p.Sub(m.origin())) }

// Project turns an object's position into the map's pixels. They differ only on an isometric or
// oblique map, whose objects are measured along the grid's slanted axes.
func (m *Map) Project(p mgl32.Vec2) mgl32.Vec2 {
	g := m.Grid
	switch g.Orientation {
	case scene.Isometric:
		return m.origin().Add(mgl32.Vec2{(p[0] - p[1]) * g.Width / g.Height / 2, (p[0] + p[1]) / 2})
	case scene.Oblique:
		return p.Add(mgl32.Vec2{p[1] * g.Skew[0] / g.Height, p[0] * g.Skew[1] / g.Width})
	}
	return p
}

// Bounds returns the box around the grid in the map's pixels: around all chunks if it is infinite.
func (m *Map) Bounds() (box geom.Rect) {
	cells := image.Rect(0, 0, m.Width, m.Height)
	if m.Infinite {
		cells = image.Rectangle{}
		for l := range m.AllLayers() {
			cells = cells.Union(l.Bounds())
		}
	}
	// Two cells deep at each corner, for the shifted rows and columns.
	for _, x := range [...]int{cells.Min.X, cells.Min.X + 1, cells.Max.X - 2, cells.Max.X - 1} {
		for _, y := range [...]int{cells.Min.Y, cells.Min.Y + 1, cells.Max.Y - 2, cells.Max.Y - 1} {
			if image.Pt(x, y).In(cells) {
				box = box.Union(m.CellRect(x, y))
			}
		}
	}
	return box
}
