package vector

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
)

// Limits. Package graphics documents them.
const (
	MaxCoordinate = 1e12
	MaxSides      = 1 << 16
	MaxDashes     = 1 << 18
)

type kind uint8

const (
	kindLine    kind = iota
	kindStar         // a polygon all of which can be seen from its hub
	kindRounded      // a box with elliptical corners; it has no points until it is tessellated
)

type shape struct {
	kind           kind
	closed         bool
	turned         int32 // 1 more than an index of the drawing's turned boxes, or 0
	box            geom.Rect
	radii, hub     mgl32.Vec2
	points, curves span
	curvePoints    float32
}

// turnedBox is a rounded box under a transform that does not keep it upright.
type turnedBox struct {
	box       geom.Rect
	transform geom.Affine
}

func (s *shape) isPoint() bool { return s.box.W == 0 && s.box.H == 0 }

// Rounded adds a box whose corners are quarter ellipses, each at most half of its size. The box
// may have a negative size. A line that follows starts at origin.
func (d *Drawing) Rounded(origin mgl32.Vec2, box geom.Rect, rx, ry float32) {
	d.beginShape()
	d.cursor.at = d.apply(origin)
	if box.W < 0 || box.H < 0 {
		box = geom.Identity().ApplyRect(box)
	}
	if !d.accept(box.Pad(rx*0, 0)) || box.Empty() { // a NaN radius spoils the box
		return
	}
	s := shape{kind: kindRounded, closed: true, box: box, radii: mgl32.Vec2{rx, ry}}
	radius := (rx + ry) / 2
	if len(d.transforms) > 0 {
		m := d.transform()
		if !d.transformRounded(&s, m) {
			return
		}
		radius *= stretch(m)
	}
	if radius > 0 {
		s.curvePoints = 4 * float32(tessellate.QuarterSteps(float64(radius), 1))
	}
	d.shapes = append(d.shapes, s)
}

// transformRounded reports whether anything is left of the shape.
func (d *Drawing) transformRounded(s *shape, m geom.Affine) bool {
	box, rx, ry := s.box, s.radii[0], s.radii[1]
	if m.B == 0 && m.C == 0 {
		s.box = m.ApplyRect(box)
		s.radii = mgl32.Vec2{min(rx*mgl32.Abs(m.A), s.box.W/2), min(ry*mgl32.Abs(m.D), s.box.H/2)}
	} else {
		d.turned = append(d.turned, turnedBox{box, m})
		s.turned = int32(len(d.turned))
		s.box = m.ApplyRect(box.Pad(-rx, -ry)).Pad(mgl32.Vec2{m.A * rx, m.C * ry}.Len(), mgl32.Vec2{m.B * rx, m.D * ry}.Len())
	}
	return d.accept(s.box) && !s.box.Empty()
}

// Poly adds a polygon, and copies its points.
func (d *Drawing) Poly(points []mgl32.Vec2, closed bool) {
	start := d.beginShape()
	d.points = append(d.points, points...)
	d.transformPoints(start)
	d.endPolygon(start, shape{closed: closed})
}

// Radial adds a polygon of equal sectors around hub. Its points, of which each sector has 1 or 2,
// lie at the two radii in turn; direction is 1 for clockwise or -1.
func (d *Drawing) Radial(hub mgl32.Vec2, sectors, pointsEach int, radii [2]float32, rotation float32, direction float64) {
	start := d.beginShape()
	if sectors > MaxSides {
		d.fail(fmt.Errorf("graphics: %d sides or points are over the limit of %d", sectors, MaxSides))
		return
	}
	d.points = tessellate.AppendStar(d.points, hub, sectors*pointsEach, radii, rotation, direction)
	d.transformPoints(start)
	s := shape{closed: true, hub: d.apply(hub)}
	if radii[0]*radii[1] > 0 {
		s.kind = kindStar
	}
	d.endPolygon(start, s)
}

func (d *Drawing) transformPoints(start int32) {
	if len(d.transforms) > 0 {
		points := tessellate.Outline{Points: d.points[start:]}
		points.Transform(d.transform())
	}
}

// beginShape ends any line being drawn, and returns where the next points will go.
func (d *Drawing) beginShape() int32 {
	d.endLine(false)
	d.cursor.fresh, d.cursor.attached = true, false
	return int32(len(d.points))
}

// endPolygon makes a shape of the points from start on.
func (d *Drawing) endPolygon(start int32, s shape) {
	points := d.points[start:]
	if len(points) == 0 {
		return
	}
	d.cursor.at = points[len(points)-1]
	s.points, s.box = spanFrom(start, d.points), geom.Around(points...)
	for i := s.curves.from; i < s.curves.to; i++ {
		c := &d.curves[i]
		from, to := points[c.End-1], points[c.End]
		s.box = extend(s.box, true, c.Bounds(from, to))
		s.curvePoints += float32(c.Steps(from, to))
	}
	if d.accept(s.box) {
		d.shapes = append(d.shapes, s)
	} else {
		d.points = d.points[:start]
	}
}

func (d *Drawing) accept(box geom.Rect) bool {
	ok := inRange(box.X) && inRange(box.Y) && inRange(box.Right()) && inRange(box.Bottom())
	if !ok {
		d.fail(fmt.Errorf("graphics: a shape with bounds %v is not within %g of the origin", box, MaxCoordinate))
	}
	return ok
}

func inRange(x float32) bool { return x >= -MaxCoordinate && x <= MaxCoordinate }

// outline divides a shape's curves into o, in the space of a paint, and returns o.
func (d *Drawing) outline(o *tessellate.Outline, p *paint, s *shape, detail float64) *tessellate.Outline {
	switch {
	case s.kind != kindRounded:
		o.Flatten(within(d.points, s.points), within(d.curves, s.curves), detail)
	case s.turned == 0:
		o.Reset()
		o.Points = tessellate.AppendRounded(o.Points, s.box, s.radii[0], s.radii[1], detail)
	default:
		turned := &d.turned[s.turned-1]
		o.Reset()
		o.Points = tessellate.AppendRounded(o.Points, turned.box, s.radii[0], s.radii[1], detail*float64(stretch(turned.transform)))
		o.Transform(turned.transform)
	}
	o.Closed, o.Smooth = s.closed, s.radii != mgl32.Vec2{}
	if p.hasSpace {
		o.Transform(p.space.Invert())
	}
	return o
}
