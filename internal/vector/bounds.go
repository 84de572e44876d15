package vector

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
)

// measure adds shapes that a paint covers to the drawing's bounds and its count of curve points.
// As in PixiJS, a stroke pads their box by its outer width, or by its longest miter.
func (d *Drawing) measure(p *paint, shapes span) {
	if shapes.len() == 0 {
		return
	}
	var box geom.Rect
	reach, placed := float32(0), false
	for i := shapes.from; i < shapes.to; i++ {
		s := &d.shapes[i]
		if !p.stroke && s.isPoint() {
			continue
		}
		box, placed = extend(box, placed, s.box), true
		d.curvePoints += float64(s.curvePoints)
		if p.stroke {
			d.curvePoints += float64(s.curvePoints) + p.roundPoints(s)
			reach = max(reach, d.reach(p, s, shapes != p.shapes))
		}
	}
	if !placed {
		return
	}
	p.reach = max(p.reach, reach*p.stretch())
	if p.hasSpace {
		m := p.space
		box = box.Pad(reach*mgl32.Vec2{m.A, m.C}.Len(), reach*mgl32.Vec2{m.B, m.D}.Len())
	} else {
		box = box.Pad(reach, reach)
	}
	d.bounds = d.bounds.Union(box)
}

// extend is Rect.Union for boxes that may be a point at the origin, which is the zero Rect.
func extend(box geom.Rect, placed bool, other geom.Rect) geom.Rect {
	if !placed {
		return other
	}
	x, y := min(box.X, other.X), min(box.Y, other.Y)
	return geom.R(x, y, max(box.Right(), other.Right())-x, max(box.Bottom(), other.Bottom())-y)
}

// roundPoints estimates the vertices that round joins and caps add to a shape.
func (p *paint) roundPoints(s *shape) float64 {
	quarters := 0
	if p.pen.Join == tessellate.JoinRound {
		quarters = s.points.len()
		if s.kind == kindRounded {
			quarters = 4
		}
	}
	if p.pen.Cap == tessellate.CapRound {
		quarters += 4
	}
	if quarters == 0 {
		return 0
	}
	return float64(quarters) * (1 + tessellate.QuarterSteps(float64(p.pen.Width*p.stretch())/2, 1))
}

// reach returns how far past a shape's box its stroke can go, in the pen's space.
func (d *Drawing) reach(p *paint, s *shape, hole bool) float32 {
	// Only a closed shape keeps an inside stroke within itself.
	side := 0.5 - p.pen.Inset
	if !s.closed || hole || s.box.Empty() || p.dashes.len() > 0 && side > 0 {
		side = 0.5 + mgl32.Abs(p.pen.Inset)
	}
	factor := float32(1)
	upright := s.kind == kindRounded && s.turned == 0 && !p.hasSpace
	if p.pen.Join == tessellate.JoinMiter && !upright {
		factor = d.longestMiter(p, s)
	}
	reach := side * factor
	if p.pen.Cap == tessellate.CapSquare && (!s.closed || s.isPoint() || p.dashes.len() > 0) && !p.isLevel(s) {
		reach = max(reach, float32(math.Hypot(float64(side), 0.5)))
	}
	return reach * p.pen.Width
}

// isLevel reports whether a shape lies along an axis, where its square caps have no corner to spare.
func (p *paint) isLevel(s *shape) bool { return s.box.Empty() && !p.hasSpace }

func (d *Drawing) longestMiter(p *paint, s *shape) float32 {
	if s.points.len() == 2 && !s.closed {
		return 1
	}
	return tessellate.LongestMiter(d.outline(&d.scratch.outline, p, s, 1), p.pen.MiterLimit)
}
