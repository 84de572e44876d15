package lights

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// merger joins outlines that touch. Along each line, edges that run opposite ways cancel where they overlap, and those
// that run on from one another become one.
type merger struct{ ends []end }

// end is one of an edge's.
type end struct {
	line   [2]int64 // its slope and its distance from the origin, rounded
	along  int64    // how far along that it is, rounded
	change int      // in the number of edges that run forward, less those that run back
	at     mgl32.Vec2
}

// merge appends the edges that are left of some.
func (m *merger) merge(merged, edges []edge) []edge {
	m.ends = m.ends[:0]
	for _, e := range edges {
		m.add(mgl32.Vec2{e[0], e[1]}, mgl32.Vec2{e[2], e[3]})
	}
	slices.SortFunc(m.ends, func(a, b end) int {
		return cmp.Or(cmp.Compare(a.line[0], b.line[0]), cmp.Compare(a.line[1], b.line[1]), cmp.Compare(a.along, b.along))
	})
	var start mgl32.Vec2
	count, way := 0, 0
	for i, e := range m.ends {
		count += e.change
		if i+1 < len(m.ends) && m.ends[i+1].line == e.line && m.ends[i+1].along == e.along || cmp.Compare(count, 0) == way {
			continue
		}
		if way > 0 {
			merged = append(merged, edge{start[0], start[1], e.at[0], e.at[1]})
		} else if way < 0 {
			merged = append(merged, edge{e.at[0], e.at[1], start[0], start[1]})
		}
		start, way = e.at, cmp.Compare(count, 0)
	}
	return merged
}

func (m *merger) add(from, to mgl32.Vec2) {
	// Rounding steps at no round number, where outlines' own values lie.
	round := func(v, parts float64) int64 { return int64(math.Floor(v*parts + 0.4137)) }
	dx, dy := float64(to[0]-from[0]), float64(to[1]-from[1])
	length := math.Sqrt(dx*dx + dy*dy)
	if dx+0.3719*dy < 0 {
		length = -length
	}
	dx, dy = dx/length, dy/length
	line := [2]int64{round(dy-0.3719*dx, 1024), round(dx*float64(from[1])-dy*float64(from[0]), 32)}
	along := func(p mgl32.Vec2) int64 { return round(dx*float64(p[0])+dy*float64(p[1]), 256) }
	m.ends = append(m.ends, end{line, along(from), 1, from}, end{line, along(to), -1, to})
}

// clip cuts edges to a box, in place.
func clip(edges []edge, to box) []edge {
	kept := edges[:0]
	for _, e := range edges {
		first, last := float32(0), float32(1)
		for axis, limits := range [...][2]float32{{to.left, to.right}, {to.top, to.bottom}} {
			run := e[2+axis] - e[axis]
			switch {
			case run != 0:
				a, b := (limits[0]-e[axis])/run, (limits[1]-e[axis])/run
				first, last = max(first, min(a, b)), min(last, max(a, b))
			case e[axis] < limits[0] || e[axis] >= limits[1]:
				last = 0
			}
		}
		if first < last {
			dx, dy := e[2]-e[0], e[3]-e[1]
			kept = append(kept, edge{e[0] + first*dx, e[1] + first*dy, e[0] + last*dx, e[1] + last*dy})
		}
	}
	return kept
}
