package tessellate

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// FillConvex fills an outline that is known to be convex.
func (m *Mesh) FillConvex(outline []mgl32.Vec2) {
	if len(outline) >= 3 {
		first := m.nextIndex()
		m.Positions = append(m.Positions, outline...)
		m.fan(first, len(outline)-2)
	}
}

// FillAround fills an outline all of which can be seen from center.
func (m *Mesh) FillAround(center mgl32.Vec2, outline []mgl32.Vec2) {
	hub := m.vertex(widen(center))
	m.Positions = append(m.Positions, outline...)
	m.fan(hub, len(outline)-1)
	m.triangle(hub, hub+uint32(len(outline)), hub+1)
}

// fan joins hub to each neighbouring pair of the vertices that follow it.
func (m *Mesh) fan(hub uint32, triangles int) {
	start := len(m.Indices)
	m.Indices = slices.Grow(m.Indices, 3*triangles)[:start+3*triangles]
	for out, rim := m.Indices[start:], hub+1; len(out) >= 3; out, rim = out[3:], rim+1 {
		out[0], out[1], out[2] = hub, rim, rim+1
	}
}

// Convex reports whether an outline always turns the same way, and goes around only once.
func Convex(outline []mgl32.Vec2) bool {
	if len(outline) <= 3 {
		return true
	}
	var heading vec
	var turnsLeft, turnsRight bool
	reversals := 0
	from := widen(outline[len(outline)-1])
	// The second lap ends at the first real side, so that every corner is seen once.
	for i := 0; i < len(outline) || heading != (vec{}); i++ {
		to := widen(outline[i%len(outline)])
		side := to.minus(from)
		if side == (vec{}) {
			continue
		}
		if heading != (vec{}) {
			bend := heading.cross(side)
			turnsLeft, turnsRight = turnsLeft || bend < 0, turnsRight || bend > 0
			if before(vec{}, heading) != before(vec{}, side) {
				reversals++
			}
			if turnsLeft && turnsRight || reversals > 2 {
				return false
			}
		}
		if i >= len(outline) {
			break
		}
		from, heading = to, side
	}
	return true
}
