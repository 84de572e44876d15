package svg

import (
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/vector"
)

// The work that groups may take. Past it their shapes are faded one by one, which is reported.
const (
	maxComparisons = 1 << 24 // of two paints' bounds
	maxOverlaps    = 1 << 14 // of one paint over another
)

// fading fades a group as a whole, with no picture in between: each of its paints is faded, and
// leaves out what later opaque ones cover. That is exact unless a translucent paint lies over another.
type fading struct {
	paints                []painted
	trims                 []vector.Trim // one for each paint
	groups                int
	comparisons, overlaps int
}

type painted struct {
	group  int  // the innermost translucent one
	opaque bool // within that group
}

// group is an element whose opacity is under 1.
type group struct{ id, firstPaint int }

func (p *painter) beginGroup(s *state) group {
	p.groups++
	s.group = p.groups
	s.alpha *= s.opacity
	return group{s.group, len(p.paints)}
}

// note records a paint that is about to be drawn, and fades its brush by the groups around it.
func (p *painter) note(brush *vector.Brush, s *state) {
	p.paints = append(p.paints, painted{s.group, brush.Opaque()})
	p.trims = append(p.trims, vector.Trim{Windows: s.windows})
	brush.Color = faded(brush.Color, s.alpha)
	if !p.sheet.spend(len(s.windows)) {
		p.FailAt(0, "nested viewports clip shapes over the limit of %d times", MaxStyleMatches)
	}
}

func (p *painter) endGroup(g group) {
	count := len(p.paints) - g.firstPaint
	if count < 2 {
		return
	}
	if count > maxComparisons/count || p.comparisons > maxComparisons {
		p.report("opacity of a large group")
		return
	}
	p.comparisons += count * count / 2
	boxes := make([]geom.Rect, count)
	for i := range boxes {
		boxes[i] = p.out.PaintBounds(g.firstPaint + i)
	}
	for upper := range boxes {
		for lower := range upper {
			if !boxes[upper].Intersect(boxes[lower]).Empty() {
				p.overlap(g, g.firstPaint+lower, g.firstPaint+upper)
			}
		}
	}
}

// overlap deals with two paints of a group that may overlap.
func (p *painter) overlap(g group, lower, upper int) {
	above, below := p.paints[upper], p.paints[lower]
	switch {
	case above.group == below.group && above.group != g.id: // their own group has dealt with them
	case above.group != g.id || !above.opaque || len(p.trims[upper].Windows) > len(p.trims[lower].Windows):
		p.report("opacity of a group with translucent shapes over others")
	case p.overlaps == maxOverlaps:
		p.report("opacity of a large group")
	default:
		p.overlaps++
		p.trims[lower].Under = append(p.trims[lower].Under, upper)
	}
}
