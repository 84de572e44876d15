// Package tessellate turns curves into outlines, and outlines into the triangles of their fill or
// stroke.
//
// A detail is the scale for which curves are divided. At a detail of 1 they are divided where
// PixiJS divides them, so that both cover the same pixels.
//
// Everything appends to buffers that the caller keeps, and so allocates nothing once they have grown.
// Points must be finite.
package tessellate

import "github.com/go-gl/mathgl/mgl32"

// Mesh is a growing triangle list. Triangles may wind either way.
type Mesh struct {
	Positions []mgl32.Vec2
	Indices   []uint32
	base      int // the position that index 0 names
}

// Offset is a place in a Mesh. The triangles after it use only the positions after it.
type Offset struct{ Positions, Indices int }

// Reset empties the mesh and keeps its memory.
func (m *Mesh) Reset() { m.Positions, m.Indices, m.base = m.Positions[:0], m.Indices[:0], 0 }

// Rebase makes the indices that follow count from the next position.
func (m *Mesh) Rebase() { m.base = len(m.Positions) }

// End returns where the next triangles will go.
func (m *Mesh) End() Offset { return Offset{len(m.Positions), len(m.Indices)} }

// Remove takes out what lies between two offsets that follow the last Rebase.
func (m *Mesh) Remove(from, to Offset) {
	m.Positions = append(m.Positions[:from.Positions], m.Positions[to.Positions:]...)
	m.Indices = append(m.Indices[:from.Indices], m.Indices[to.Indices:]...)
	for i := from.Indices; i < len(m.Indices); i++ {
		m.Indices[i] -= uint32(to.Positions - from.Positions)
	}
}

func (m *Mesh) nextIndex() uint32 { return uint32(len(m.Positions) - m.base) }

func (m *Mesh) vertex(p vec) uint32 {
	m.Positions = append(m.Positions, p.narrow())
	return m.nextIndex() - 1
}

func (m *Mesh) triangle(a, b, c uint32) { m.Indices = append(m.Indices, a, b, c) }

// Covers reports whether p is in or on any of the triangles that have an area.
func Covers(positions []mgl32.Vec2, indices []uint32, point mgl32.Vec2) bool {
	p := widen(point)
	for ; len(indices) >= 3; indices = indices[3:] {
		a, b, c := widen(positions[indices[0]]), widen(positions[indices[1]]), widen(positions[indices[2]])
		ab, bc, ca := turn(a, b, p), turn(b, c, p), turn(c, a, p)
		if (min(ab, bc, ca) >= 0 || max(ab, bc, ca) <= 0) && turn(a, b, c) != 0 {
			return true
		}
	}
	return false
}
