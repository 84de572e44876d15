package vector

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
)

// cursor is the state of the path being built.
type cursor struct {
	path        int32      // its first shape
	fresh       bool       // it was added to after the last Fill or Stroke
	drawing     bool       // a line is under way
	line, curve int32      // that line's first point and curve
	at          mgl32.Vec2 // where the next line starts
	attached    bool       // an Arc is joined to that point
}

// PushTransform applies m to what is drawn next, inside the transforms that are in force.
func (d *Drawing) PushTransform(m geom.Affine) {
	d.transforms = append(d.transforms, d.transform().Mul(m))
}

// PopTransform undoes the last PushTransform.
func (d *Drawing) PopTransform() {
	if len(d.transforms) == 0 {
		panic("graphics: PopTransform without a PushTransform since Clear")
	}
	d.transforms = d.transforms[:len(d.transforms)-1]
}

func (d *Drawing) transform() geom.Affine {
	if len(d.transforms) == 0 {
		return geom.Identity()
	}
	return d.transforms[len(d.transforms)-1]
}

func (d *Drawing) apply(p mgl32.Vec2) mgl32.Vec2 {
	if len(d.transforms) == 0 {
		return p
	}
	return d.transform().Apply(p)
}

func (d *Drawing) applyToVector(v mgl32.Vec2) mgl32.Vec2 {
	m := d.transform()
	m.TX, m.TY = 0, 0
	return m.Apply(v)
}

// BeginPath drops the path, and puts the pen back at the origin.
func (d *Drawing) BeginPath() {
	d.endLine(false)
	d.shapes = d.shapes[:d.cursor.path]
	d.cursor = cursor{path: d.cursor.path, fresh: d.cursor.fresh}
}

// MoveTo starts a new line.
func (d *Drawing) MoveTo(to mgl32.Vec2) {
	d.beginShape()
	d.cursor.at, d.cursor.attached = d.apply(to), true
}

// LineTo draws a straight side.
func (d *Drawing) LineTo(to mgl32.Vec2) {
	d.continueLine()
	d.points = append(d.points, d.apply(to))
}

// QuadraticTo draws a Bézier curve with one control point.
func (d *Drawing) QuadraticTo(control, to mgl32.Vec2) {
	d.curveTo(tessellate.Curve{Kind: tessellate.Quadratic, A: d.apply(control)}, to)
}

// CubicTo draws a Bézier curve with two control points.
func (d *Drawing) CubicTo(control1, control2, to mgl32.Vec2) {
	d.curveTo(tessellate.Curve{Kind: tessellate.Cubic, A: d.apply(control1), B: d.apply(control2)}, to)
}

// EllipseTo draws part of an ellipse, whose points are centre + spoke cos t + ahead sin t for t
// from 0 to sweep. The line must be at the first of them, and to must be the last.
func (d *Drawing) EllipseTo(spoke, ahead mgl32.Vec2, sweep float32, to mgl32.Vec2) {
	d.curveTo(tessellate.Curve{Kind: tessellate.Arc, A: d.applyToVector(spoke), B: d.applyToVector(ahead), Sweep: sweep}, to)
}

func (d *Drawing) curveTo(c tessellate.Curve, to mgl32.Vec2) {
	d.LineTo(to)
	c.End = int32(len(d.points)) - 1 - d.cursor.line
	d.curves = append(d.curves, c)
}

// Arc draws part of a circle, joined to the line drawn so far if there is one.
func (d *Drawing) Arc(center mgl32.Vec2, radius, start, end float32, counterclockwise bool) {
	direction := float32(1)
	if counterclockwise {
		direction = -1
	}
	spokeAt := func(angle float32) mgl32.Vec2 {
		sin, cos := math.Sincos(float64(angle))
		return mgl32.Vec2{float32(cos), float32(sin)}.Mul(mgl32.Abs(radius))
	}
	sweep := arcSweep(float64(start*direction), float64(end*direction))
	if sweep == 2*math.Pi {
		end = start
	}
	spoke := spokeAt(start)
	if !d.cursor.attached {
		d.MoveTo(center.Add(spoke))
	} else {
		d.LineTo(center.Add(spoke))
	}
	d.EllipseTo(spoke, mgl32.Vec2{-spoke[1], spoke[0]}.Mul(direction), float32(sweep), center.Add(spokeAt(end)))
}

// arcSweep returns the angle from start up to end, at most a turn. Angles that differ by whole
// turns, to within the rounding of a float32, give a whole circle whichever is the greater.
func arcSweep(start, end float64) float64 {
	const turn = 2 * math.Pi
	sweep, rounding := end-start, 2.5e-7*max(math.Abs(start), math.Abs(end))
	switch {
	case sweep*0 != 0:
		return math.NaN()
	case math.Abs(sweep) <= rounding:
		return 0
	case sweep >= turn || math.Abs(math.Remainder(sweep, turn)) <= rounding:
		return turn
	case sweep < 0:
		return math.Mod(sweep, turn) + turn
	}
	return sweep
}

// ArcTo draws the arc that touches both the line to corner, and the line from there to toward.
// Where there is no such arc it draws straight to the corner.
func (d *Drawing) ArcTo(corner, toward mgl32.Vec2, radius float32) {
	d.continueLine()
	from := d.transform().Invert().Apply(d.points[len(d.points)-1])
	in, out := corner.Sub(from).Normalize(), toward.Sub(corner).Normalize()
	sin := float64(in[0])*float64(out[1]) - float64(in[1])*float64(out[0])
	if !(math.Abs(sin) > 1e-6 && radius > 0) {
		d.LineTo(corner)
		return
	}
	sweep := math.Atan2(math.Abs(sin), float64(in.Dot(out)))
	tangent := radius * float32(math.Tan(sweep/2))
	spoke := mgl32.Vec2{in[1], -in[0]}.Mul(float32(math.Copysign(float64(radius), sin)))
	d.LineTo(corner.Sub(in.Mul(tangent)))
	d.EllipseTo(spoke, in.Mul(radius), float32(sweep), corner.Add(out.Mul(tangent)))
}

// ClosePath joins the line back to its start, where the next line will begin.
func (d *Drawing) ClosePath() {
	if d.cursor.attached && !d.cursor.drawing && d.cursor.fresh { // a closed point has caps
		d.continueLine()
	}
	if d.cursor.drawing {
		start := d.points[d.cursor.line]
		d.endLine(true)
		d.cursor.at = start
	}
	d.beginShape()
}

// continueLine makes sure that a line with at least one point is under way.
func (d *Drawing) continueLine() {
	c := &d.cursor
	if !c.drawing {
		c.drawing, c.fresh, c.attached = true, true, true
		c.line, c.curve = int32(len(d.points)), int32(len(d.curves))
		d.points = append(d.points, c.at)
	}
}

func (d *Drawing) endLine(closed bool) {
	if d.cursor.drawing {
		d.cursor.drawing = false
		d.endPolygon(d.cursor.line, shape{closed: closed, curves: spanFrom(d.cursor.curve, d.curves)})
	}
}

// endPath returns the path's shapes, and starts another, to which an Arc trails no line.
func (d *Drawing) endPath() span {
	d.endLine(false)
	path := spanFrom(d.cursor.path, d.shapes)
	d.cursor.path, d.cursor.attached = path.to, false
	return path
}
